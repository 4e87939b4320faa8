/* Each format's reader and writer. A reader makes the world's plane, and sets whatever else the
 * format keeps. A writer leaves its failures in the output, where they stick. */
#ifndef LF_FORMATS_FORMATS_H
#define LF_FORMATS_FORMATS_H

#include "formats/output.h"
#include "formats/reader.h"
#include "life/world.h"

/* Tells the format by content, or fails if it is empty or none that we read. */
lf_status lf_sniff_format(lf_reader *reader, lf_format *format);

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

void lf_write_matrix(const lf_world *world, lf_output *output);
void lf_write_ascii(const lf_world *world, lf_output *output);
void lf_write_json(const lf_world *world, lf_output *output);
void lf_write_pbm(const lf_world *world, lf_output *output);
void lf_write_rle(const lf_world *world, lf_output *output);

#endif
