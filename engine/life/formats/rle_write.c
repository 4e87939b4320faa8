/* Writes Golly's extended RLE. */
#include <inttypes.h>

#include "life/formats/pattern.h"

enum { LONGEST_LINE = 70 };

typedef struct rle_writer {
    lf_output *output;
    size_t column;
    int64_t left;
    int64_t x, y;     /* just after the last live cell */
    uint64_t pending; /* cells of one state before that, not yet written */
    int state;
    char dead;
} rle_writer;

/* `prefix` goes before the tag, unless it is 0. */
static inline __attribute__((always_inline)) void put_tagged(rle_writer *writer, uint64_t count,
                                                             char prefix, char tag) {
    if (count == 0) return;
    /* Whether a count is 1 is a coin toss in a soup, so no branch asks. */
    size_t digits = count > 1;
    for (uint64_t rest = count; rest >= 10; rest /= 10)
        digits++;
    size_t length = digits + (prefix != 0) + 1;
    if (writer->column + length > LONGEST_LINE) {
        lf_output_text(writer->output, "\n");
        writer->column = 0;
    }
    char *text = lf_output_room(writer->output);
    for (size_t i = digits; count >= 10; count /= 10)
        text[--i] = (char)('0' + count % 10);
    text[0] = (char)('0' + count);
    text[digits] = prefix;
    text[length - 1] = tag;
    lf_output_advance(writer->output, length);
    writer->column += length;
}

static void put_run(rle_writer *writer, uint64_t count, char tag) {
    put_tagged(writer, count, 0, tag);
}

static inline __attribute__((always_inline)) void put_pending(rle_writer *writer) {
    int above = writer->state - 1;
    if (writer->dead == 'b')
        put_run(writer, writer->pending, 'o');
    else
        put_tagged(writer, writer->pending, (char)(above < 24 ? 0 : 'o' + above / 24),
                   (char)('A' + above % 24));
    writer->pending = 0;
}

static inline __attribute__((always_inline)) void put_runs(rle_writer *writer, int64_t x, int64_t y,
                                                           uint64_t word, const uint64_t *planes) {
    while (word && lf_output_is_good(writer->output)) {
        int first = __builtin_ctzll(word);
        int state = lf_state_in(planes, first);
        uint64_t others = ~word;
        for (int plane = 0; planes && plane < LF_MOST_PLANES; plane++)
            others |= planes[plane] ^ -(uint64_t)(state >> plane & 1);
        uint64_t after = others & ~lf_low_bits(first);
        int end = after ? __builtin_ctzll(after) : 64;
        word &= ~lf_low_bits(end);
        if (y != writer->y || x + first != writer->x || state != writer->state) {
            put_pending(writer);
            put_run(writer, (uint64_t)y - (uint64_t)writer->y, '$');
            put_run(writer,
                    (uint64_t)(x + first) - (uint64_t)(y == writer->y ? writer->x : writer->left),
                    writer->dead);
        }
        writer->pending += (uint64_t)(end - first);
        writer->state = state;
        writer->x = x + end;
        writer->y = y;
    }
}

/* Two states get a copy of the loop without the others. */
static void put_word(void *writer, int64_t x, int64_t y, uint64_t word, const uint64_t *planes) {
    if (planes)
        put_runs(writer, x, y, word, planes);
    else
        put_runs(writer, x, y, word, NULL);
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
    rle_writer writer = {.output = output,
                         .left = box.xmin,
                         .x = box.xmin,
                         .y = box.ymin,
                         .state = 1,
                         .dead = lf_world_states(world) > 2 ? '.' : 'b'};
    LF_TRY(lf_world_visit_words(world, put_word, &writer, to->room, error));
    put_pending(&writer);
    put_run(&writer, 1, '!');
    lf_output_text(output, "\n");
    return LF_OK;
}
