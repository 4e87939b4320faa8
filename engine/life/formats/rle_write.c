/* Writes Golly's extended RLE. */
#include <inttypes.h>

#include "life/formats/pattern.h"

enum { LONGEST_LINE = 70 };

typedef struct rle_writer {
    lf_output *output;
    size_t column;
    int64_t left;
    int64_t x, y;     /* just after the last live cell */
    uint64_t pending; /* live cells before that, not yet written */
} rle_writer;

static void put_run(rle_writer *writer, uint64_t count, char tag) {
    if (count == 0) return;
    size_t length = 1;
    for (uint64_t rest = count; count > 1 && rest > 0; rest /= 10)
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

static void put_word(void *context, int64_t x, int64_t y, uint64_t word) {
    rle_writer *writer = context;
    while (word && lf_output_is_good(writer->output)) {
        int first = __builtin_ctzll(word);
        uint64_t after = ~word & ~lf_low_bits(first);
        int end = after ? __builtin_ctzll(after) : 64;
        word &= ~lf_low_bits(end);
        if (y != writer->y || x + first != writer->x) {
            put_run(writer, writer->pending, 'o');
            writer->pending = 0;
            put_run(writer, (uint64_t)y - (uint64_t)writer->y, '$');
            put_run(writer,
                    (uint64_t)(x + first) - (uint64_t)(y == writer->y ? writer->x : writer->left),
                    'b');
        }
        writer->pending += (uint64_t)(end - first);
        writer->x = x + end;
        writer->y = y;
    }
}

lf_status lf_write_rle(const lf_writing *to, lf_error *error) {
    const lf_world *world = to->world;
    lf_output *output = to->output;
    /* Golly counts a bounded grid's positions from its middle. */
    int64_t middle_x = lf_world_width(world) / 2;
    int64_t middle_y = lf_world_height(world) / 2;
    lf_box box = {middle_x, middle_y, middle_x - 1, middle_y - 1};
    lf_world_bounding_box(world, &box);

    lf_output_printf(output, NULL, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\n",
                     box.xmin - middle_x, box.ymin - middle_y, lf_world_generation(world));
    lf_write_comments(to, "#N ", "#O ", "#C ");
    lf_output_printf(output, NULL, "x = %" PRIu64 ", y = %" PRIu64 ", rule = ",
                     (uint64_t)box.xmax - (uint64_t)box.xmin + 1,
                     (uint64_t)box.ymax - (uint64_t)box.ymin + 1);
    lf_write_rule(to);
    lf_output_text(output, "\n");
    rle_writer writer = {.output = output, .left = box.xmin, .x = box.xmin, .y = box.ymin};
    LF_TRY(lf_world_visit_words(world, put_word, &writer, to->room, error));
    put_run(&writer, writer.pending, 'o');
    put_run(&writer, 1, '!');
    lf_output_text(output, "\n");
    return LF_OK;
}
