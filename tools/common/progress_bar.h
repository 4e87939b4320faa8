/* The bar on standard error. It shows only on a terminal, once the run has lasted a second. */
#ifndef TOOLS_PROGRESS_BAR_H
#define TOOLS_PROGRESS_BAR_H

#include <lifefast/lifefast.h>

void progress_bar_start(void);

/* The library reports on its current call. */
void progress_bar_update(const lf_progress *progress);

/* For a run made of many stepping calls: the next one starts at `done` of `total` generations.
 * Until the run is done, the bar stays on it and ignores what is written along the way. */
void progress_bar_set_run(uint64_t done, uint64_t total);

/* The same for a run over many files. */
void progress_bar_set_files(uint64_t done, uint64_t total);

bool progress_bar_is_enabled(void);

void progress_bar_clear(void);

/* Hides the bar while results go to the terminal, where it would land among them. */
void progress_bar_hide(bool hidden);

#endif
