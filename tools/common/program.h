/* What every program shares: messages, exit codes, signals and the progress bar. */
#ifndef TOOLS_PROGRAM_H
#define TOOLS_PROGRAM_H

#include <lifefast/lifefast.h>

#include "core/bits.h"
#include "core/machine.h"
#include "io/output.h"

enum { EXIT_WRONG_CALL = 2 };

/* Call first, since it may replace the arguments. The settings show warnings and progress, and
 * cancel on Ctrl-C. */
lf_settings program_start(const char *name, char ***argv);

const char *program_name(void);

/* Prints the failure, if there is one, and returns the exit code. */
int program_finish(lf_status status, const lf_error *error);

_Noreturn LF_PRINTF(1, 2) void program_wrong_call(const char *format, ...);

/* To standard error in one write, which stdio does not promise: a console needs whole characters.
 */
LF_PRINTF(1, 2) void program_say(const char *format, ...);

LF_PRINTF(1, 2) void program_warn(const char *format, ...);

/* Adds a check to the progress callback, which cancels if it is false; NULL removes it. */
void program_on_progress(bool (*may_go_on)(void *context), void *context);

/* Makes the progress callback cancel stepping from this time on, once a generation is done. The
 * second tells whether that was the only cause. */
void program_stop_stepping_at(double seconds);
bool program_stopped_stepping(void);

/* While shielded, the progress callback cancels nothing. */
void program_shield(bool is_shielded);

/* After an ending signal the program has two seconds. With this it has until a second Ctrl-C. */
void program_wind_up_patiently(void);

/* Go round results for a terminal, which gets them at once, and with no bar in between. */
void program_begin_showing(const lf_output *output);
lf_status program_end_showing(lf_output *output, lf_error *error);

/* On a terminal. */
lf_terminal_size program_terminal_size(int stream);
bool program_may_use_colour(void);
bool program_may_move_cursor(void);

/* Whether writing `path` would destroy `other`, for which "-" is `stream`. Either may be NULL. */
bool program_would_overwrite(const char *path, const char *other, int stream);

/* What messages call an input. */
const char *program_input_name(const char *path);

/* LF_CANCELLED once Ctrl-C or another ending signal has come. */
lf_status program_check_signals(void);

/* 0 if none has come. */
int program_ending_signal(void);

/* Ends early, and is then LF_CANCELLED, on such a signal. */
lf_status program_sleep(double seconds);

#endif
