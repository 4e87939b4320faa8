/* Golly's macrocell format: a quadtree with a line to each distinct node, and 8x8 leaves. */
#include <inttypes.h>

#include "life/formats/checkpoint.h"
#include "life/formats/pattern.h"

enum { MOST_FILE_LEVEL = 1000 };

typedef struct macrocell_reader {
    lf_pattern pattern;
    uint64_t count; /* of the squares so far */
    lf_list used;   /* a bit for each, set once a later one holds it */
    uint64_t used_count;
} macrocell_reader;

static lf_status parse_picture(lf_reader *reader, lf_span line, int64_t number, lf_quad *made) {
    *made = (lf_quad){.level = LF_PICTURE_LEVEL};
    int x = 0;
    int y = 0;
    for (const char *c = line.at; c < line.end; c++) {
        if ((*c != '$' && (x == 8 || (*c != '.' && *c != '*'))) || y == 8)
            return lf_reader_fail(reader, (lf_place){number, c - line.at + 1},
                                  "expected 8 rows of up to 8 '.' and '*'");
        if (*c == '*') made->cells |= UINT64_C(1) << (8 * y + x);
        x = *c == '$' ? 0 : x + 1;
        y += *c == '$';
    }
    return LF_OK;
}

static void mark_used(macrocell_reader *file, uint64_t index) {
    uint8_t *byte = LF_LIST_ITEMS(uint8_t, &file->used) + index / 8;
    file->used_count += !(*byte >> index % 8 & 1);
    *byte |= (uint8_t)(1 << index % 8);
}

static lf_status parse_node(macrocell_reader *file, lf_span line, int64_t number, lf_quad *made) {
    lf_reader *reader = file->pattern.reader;
    lf_place place = {number, 0};
    int64_t fields[5];
    for (int i = 0; i < 5; i++)
        if (!lf_take_integer(&line, &fields[i]) || fields[i] < (i == 0) ||
            fields[0] > MOST_FILE_LEVEL || (i == 4 && line.at < line.end))
            return lf_reader_fail(reader, place, "expected a level and four nodes");
    *made = (lf_quad){.level = fields[0]};

    for (int i = 0; i < 4; i++) {
        uint64_t named = (uint64_t)fields[i + 1];
        /* Files of many states go down to single cells. */
        if (made->level == 1) {
            LF_TRY(lf_pattern_state(&file->pattern, &fields[i + 1], place));
            if (lf_world_states(file->pattern.world) > 2)
                made->quarters[i] = (uint64_t)fields[i + 1];
            else
                made->cells |= (uint64_t)fields[i + 1] << (i / 2 * 8 + i % 2);
            continue;
        }
        if (named > file->count)
            return lf_reader_fail(reader, place, "node %" PRIu64 " is not defined before this line",
                                  named);
        if (named > 0 && lf_world_quad_level(file->pattern.world, named) != made->level - 1)
            return lf_reader_fail(reader, place,
                                  "node %" PRIu64 " is not half the size of this one", named);
        made->quarters[i] = named;
        if (named > 0) mark_used(file, named - 1);
    }
    return LF_OK;
}

static lf_status read_hash_line(macrocell_reader *file, lf_span line, int64_t number) {
    if (lf_starts_with(line, "#R"))
        return lf_pattern_rule(&file->pattern, (lf_span){line.at + 2, line.end}, number);
    if (lf_starts_with(line, "#G"))
        return lf_pattern_generation(&file->pattern, (lf_span){line.at + 2, line.end}, number);
    return lf_pattern_hash_line(&file->pattern, line, number);
}

static lf_status read_line(macrocell_reader *file, lf_span line, int64_t number) {
    lf_reader *reader = file->pattern.reader;
    if (line.at == line.end || *line.at == '[') return LF_OK;
    if (*line.at == '#') {
        int states = lf_world_states(file->pattern.world);
        bool was_history = lf_world_any_rule(file->pattern.world)->is_history;
        LF_TRY(read_hash_line(file, line, number));
        if (file->count == 0 || (states == lf_world_states(file->pattern.world) &&
                                 was_history == lf_world_any_rule(file->pattern.world)->is_history))
            return LF_OK;
        return lf_reader_fail(reader, (lf_place){number, 0},
                              "this rule must come before the nodes");
    }
    lf_quad made = {0};
    LF_TRY(*line.at >= '0' && *line.at <= '9' ? parse_node(file, line, number, &made)
                                              : parse_picture(reader, line, number, &made));
    lf_error cause;
    file->used.count = ++file->count / 8;
    LF_TRY(lf_reader_check(
        reader, lf_list_reserve(&file->used, 1, 1, reader->budget, "reading it", &cause), &cause));
    return lf_reader_check(reader, lf_world_add_quad(file->pattern.world, &made, &cause), &cause);
}

lf_status lf_read_macrocell(lf_reader *reader, lf_world *world) {
    macrocell_reader file = {.pattern = {.reader = reader, .world = world, .has_position = true}};
    LF_TRY(lf_pattern_start(&file.pattern, true));
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number);)
        read_line(&file, lf_trimmed(line), number);
    lf_list_free(&file.used, reader->budget);
    LF_TRY(reader->status);
    if (file.used_count + 1 < file.count)
        lf_reader_warn(reader, (lf_place){0},
                       "the file may be cut short: its last node leaves out %" PRIu64
                       " of the others, whose cells are lost",
                       file.count - 1 - file.used_count);
    bool is_tiny = file.count > 0 && lf_world_quad_level(world, file.count) < LF_BLOCK_LEVEL;
    LF_TRY(lf_pattern_finish(&file.pattern));
    if (!is_tiny || lf_has_edges(lf_world_topology(world))) return LF_OK;
    /* A tree of less than a block would only cost memory. */
    lf_error cause;
    return lf_reader_check(reader, lf_world_move(world, LF_INFINITE_PLANE, 0, 0, &cause), &cause);
}

static lf_status write_line(void *output, const lf_quad *quad, lf_error *error) {
    const uint64_t *quarters = quad->quarters;
    if (!quad->cells)
        return lf_output_printf(output, error,
                                "%" PRId64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                                quad->level, quarters[0], quarters[1], quarters[2], quarters[3]);
    char text[8 * 9 + 1];
    size_t length = 0;
    for (uint64_t cells = quad->cells; cells; cells >>= 8) {
        for (uint64_t row = cells & 0xff; row; row >>= 1)
            text[length++] = row & 1 ? '*' : '.';
        text[length++] = '$';
    }
    text[length++] = '\n';
    return lf_output_write(output, text, length, error);
}

lf_status lf_write_macrocell(const lf_writing *to, lf_error *error) {
    lf_output_printf(to->output, NULL, "%s\n#R ",
                     to->record[0] ? LF_CHECKPOINT_MACROCELL : "[M2] (life-fast)");
    lf_write_rule(to);
    lf_output_printf(to->output, NULL, "\n#G %" PRIu64 "\n", lf_world_generation(to->world));
    lf_write_comments(to, "#N ", "#O ", "#C ");
    return lf_world_list_quads(to->world, write_line, to->output, to->room, error);
}
