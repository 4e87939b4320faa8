/* Each format's reader and writer. To add a format, give it a file and a row in formats.c. */
#ifndef LF_LIFE_FORMATS_FORMATS_H
#define LF_LIFE_FORMATS_FORMATS_H

#include "drawn/grid.h"
#include "io/output.h"
#include "io/reader.h"
#include "life/cells.h"

enum { LF_RECORD_SIZE = 512 };

/* Starts the world, fills it, and sets whatever else the format keeps. */
typedef lf_status lf_format_reader(lf_reader *reader, lf_world *world);
lf_format_reader lf_read_matrix, lf_read_ascii, lf_read_json, lf_read_pbm, lf_read_rle,
    lf_read_cells, lf_read_life10x, lf_read_macrocell, lf_read_npy, lf_read_mcell;

typedef struct lf_writing {
    const lf_world *world;
    const lf_world *grid; /* for formats of whole rows: the world, or its bounding box */
    lf_output *output;
    lf_format format;
    lf_budget room;              /* for what writing needs */
    char record[LF_RECORD_SIZE]; /* empty, except for a checkpoint */
} lf_writing;

/* It may leave a failure in the output, where it sticks. */
typedef lf_status lf_format_writer(const lf_writing *to, lf_error *error);
lf_format_writer lf_write_matrix, lf_write_ascii, lf_write_json, lf_write_pbm, lf_write_rle,
    lf_write_cells, lf_write_life106, lf_write_macrocell, lf_write_npy;

/* By the table, for the format in the world's notes and the one in `to`. */
lf_format_reader lf_read_any_format;
lf_format_writer lf_write_any_format;

/* For a chooser whose stores have a faster way with some formats. */
typedef struct lf_file_calls {
    lf_format_reader *read;
    lf_format_writer *write;
} lf_file_calls;

/* lf_world_load_for(), into the stores that this chooser gives. */
lf_status lf_world_load_with(const lf_chooser *chooser, lf_world **world, const char *path,
                             lf_format format, const lf_automaton *automaton,
                             const lf_settings *settings, lf_error *error);

lf_status lf_check_format(lf_format format, lf_error *error);
lf_status lf_check_writable(const lf_world *world, lf_format format, lf_error *error);

/* A whole number below `states`, as in 2, 2.0 or 2e+00; LF_BAD_CELL for any other text. */
int lf_numeric_state(lf_span text, int states);

/* Whether the text starts with nothing but rows of numbers and comments. Such a matrix may hold
 * more states than two. */
bool lf_is_rows_of_numbers(lf_span text);
lf_format_reader lf_read_state_matrix;

/* Appends a row of so many states to a grid, which it starts with the first. */
lf_status lf_add_state_row(lf_reader *reader, lf_rows *rows, lf_place place, const lf_list *states,
                           int64_t row_bytes);

/* Tells the format by content, or fails if it is empty or not text. `by_name` breaks a tie. */
lf_status lf_sniff_format(lf_reader *reader, lf_format by_name, lf_format *format);

/* Python's, JavaScript's, and a Markdown fence: each runs to the end of its line. */
static inline bool lf_starts_json_comment(int c) {
    return c == '#' || c == '/' || c == '`';
}

bool lf_is_rle_header(lf_span line);

/* The header's line number, with perhaps a title above it; 0 if there is none near the top. */
int64_t lf_find_rle_header(lf_span text);

/* Starts the world as a grid with dead edges. */
lf_status lf_read_life_drawing(lf_reader *reader, lf_drawing *drawing, lf_world *world);

/* Whether it is drawn as LifeWiki draws patterns, and so lies on the infinite plane. */
bool lf_is_plaintext(const lf_drawing *drawing);

/* A line such as "3 -4", "3,-4" or "(3, -4)". */
bool lf_parse_point(lf_span line, int64_t *x, int64_t *y);

/* The heading of a list of such lines. */
static inline bool lf_names_x_and_y(lf_span line) {
    return lf_is_word(line, "x y") || lf_is_word(line, "x,y") || lf_is_word(line, "x, y");
}

/* Rows that go into a world which is not yet started. */
lf_rows lf_rows_into(lf_world *world);

/* lf_world_finish(), with a failure told as the reader's. */
static inline lf_status lf_finish_reading(lf_reader *reader, lf_world *world) {
    lf_error cause;
    return lf_reader_check(reader, lf_world_finish(world, &cause), &cause);
}

#endif
