/* Each format's reader and writer. A reader makes the world's plane, and sets whatever else the
 * format keeps. A writer leaves its failures in the output, where they stick. */
#ifndef LF_LIFE_FORMATS_FORMATS_H
#define LF_LIFE_FORMATS_FORMATS_H

#include "io/output.h"
#include "io/reader.h"
#include "life/world.h"

enum { LF_SNIFFED_BYTES = 32 << 10 };

/* Tells the format by content, or fails if it is empty or not text. `by_name` breaks a tie. */
lf_status lf_sniff_format(lf_reader *reader, lf_format by_name, lf_format *format);

/* Fails if the input is empty or not text. */
lf_status lf_expect_text(lf_reader *reader);

/* Python's, JavaScript's, and a Markdown fence: each runs to the end of its line. */
static inline bool lf_starts_json_comment(int c) {
    return c == '#' || c == '/' || c == '`';
}

lf_status lf_read_matrix(lf_reader *reader, lf_world *world);
lf_status lf_read_ascii(lf_reader *reader, lf_world *world);
lf_status lf_read_json(lf_reader *reader, lf_world *world);
lf_status lf_read_pbm(lf_reader *reader, lf_world *world);

lf_status lf_read_rle(lf_reader *reader, lf_world *world);
lf_status lf_read_cells(lf_reader *reader, lf_world *world);
lf_status lf_read_life10x(lf_reader *reader, lf_world *world);
lf_status lf_read_macrocell(lf_reader *reader, lf_world *world);

bool lf_is_rle_header(lf_span line);

/* The header's line number, with perhaps a title above it; 0 if there is none near the top. */
int64_t lf_find_rle_header(lf_span text);

/* These write a grid: the world's own, or its bounding box. */
typedef void lf_grid_writer(const lf_world *world, const lf_plane *plane, lf_output *output);
lf_grid_writer lf_write_matrix, lf_write_ascii, lf_write_json, lf_write_cells, lf_write_pbm;

void lf_write_pbm_rows(const lf_plane *plane, lf_output *output);

/* Matrix, ascii and PBM have rows of one length, so parts of a grid can be written apart. */
int64_t lf_row_bytes(int64_t width, lf_format format);
void lf_write_rows(const lf_plane *plane, lf_format format, lf_output *output);

/* Has those that hold a remote plane write its rows. False if it or the output does not allow that.
 */
bool lf_write_in_parallel(const lf_plane *plane, lf_format format, lf_output *output);

/* lf_world_load(), with its grids elsewhere unless `remote` is NULL. */
lf_status lf_world_load_at(const lf_remote_calls *remote, lf_world **world, const char *path,
                           lf_format format, const lf_settings *settings, lf_error *error);

typedef lf_status lf_pattern_writer(const lf_world *world, lf_output *output, lf_error *error);
lf_pattern_writer lf_write_rle, lf_write_life106, lf_write_macrocell;

#endif
