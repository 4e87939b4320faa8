/* Writes Golly's extended RLE. */
#include <inttypes.h>

#include "formats/formats.h"

enum { LONGEST_LINE = 70 };

typedef struct rle_writer {
    lf_output *output;
    size_t column;
} rle_writer;

static void put_run(rle_writer *writer, int64_t count, char tag) {
    if (count == 0) return;
    size_t length = 1;
    for (int64_t rest = count; count > 1 && rest > 0; rest /= 10)
        length++;
    if (writer->column + length > LONGEST_LINE) {
        lf_output_text(writer->output, "\n");
        writer->column = 0;
    }
    char *text = lf_output_room(writer->output);
    text[length - 1] = tag;
    for (size_t i = length - 1; i > 0; i--, count /= 10)
        text[i - 1] = (char)('0' + count % 10);
    lf_output_advance(writer->output, length);
    writer->column += length;
}

static void put_cells(rle_writer *writer, const lf_plane *plane, lf_box box) {
    int64_t written_y = box.ymin;
    for (int64_t y = box.ymin; y <= box.ymax && lf_output_is_good(writer->output); y++) {
        int64_t x = box.xmin;
        for (int64_t start; (start = lf_plane_find(plane, x, y, true)) < plane->width;) {
            put_run(writer, y - written_y, '$');
            written_y = y;
            put_run(writer, start - x, 'b');
            x = lf_plane_find(plane, start, y, false);
            put_run(writer, x - start, 'o');
        }
    }
}

void lf_write_rle(const lf_world *world, lf_output *output) {
    const lf_plane *plane = &world->plane;
    /* Golly counts a bounded grid's positions from its middle. */
    int64_t middle_x = plane->width / 2;
    int64_t middle_y = plane->height / 2;
    lf_box box = {middle_x, middle_y, middle_x - 1, middle_y - 1};
    lf_plane_bounding_box(plane, &box);

    char rule[LF_RULE_TEXT_SIZE];
    lf_output_printf(output, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\n",
                     box.xmin - middle_x, box.ymin - middle_y, world->generation);
    lf_output_printf(
        output, "x = %" PRId64 ", y = %" PRId64 ", rule = %s:%c%" PRId64 ",%" PRId64 "\n",
        box.xmax - box.xmin + 1, box.ymax - box.ymin + 1, lf_rule_text(world->rule, rule),
        world->edges == LF_EDGES_WRAP ? 'T' : 'P', plane->width, plane->height);
    rle_writer writer = {output, 0};
    put_cells(&writer, plane, box);
    put_run(&writer, 1, '!');
    lf_output_text(output, "\n");
}
