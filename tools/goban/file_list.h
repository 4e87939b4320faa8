/* Reads what --files-from names: paths, one to a line, or rows of the CSV that `info` prints. */
#ifndef TOOLS_GOBAN_FILE_LIST_H
#define TOOLS_GOBAN_FILE_LIST_H

#include "core/list.h"
#include "io/reader.h"

typedef struct file_list {
    lf_source source;
    lf_reader reader;
    lf_budget budget;
    lf_error failure;
    lf_list fields;               /* of the current line, each ended by a zero */
    int file_column, game_column; /* -1 unless a header has named it */
    char separator;
} file_list;

/* It must stay where it is. `settings` has its defaults worked out. */
void file_list_open(file_list *list, const char *path, const lf_settings *settings);

/* *name lasts until the next call, and *game is 0 for all games. False at the end or on a failure.
 */
bool file_list_next(file_list *list, const char **name, uint64_t *game);

/* Tells any failure. */
lf_status file_list_close(file_list *list, lf_error *error);

/* A spreadsheet would take such a field for a formula, so `info` puts a ' before it. That also
 * happens after any ' that it starts with, so that it can be undone. */
static inline bool needs_apostrophe(const char *text) {
    text += strspn(text, "'");
    return *text && strchr("=+-@", *text);
}

#define INFO_HEADER                                                                                \
    "file,game,size,komi,handicap,result,black,white,black_rank,white_rank,date,moves,legal,"      \
    "hash\n"
enum { INFO_COLUMNS = 14 };

#endif
