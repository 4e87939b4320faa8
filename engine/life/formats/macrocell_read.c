/* Reads a macrocell file into a tree, or into lines that wait for a remote grid. */
#include <inttypes.h>

#include "life/formats/macrocell.h"

enum { MOST_FILE_LEVEL = 1000 };

/* A square smaller than our leaves keeps its cells, 16 to a row. */
typedef struct entry {
    int level;
    uint32_t node;
    uint16_t rows[16];
} entry;

typedef struct macrocell_reader {
    lf_pattern pattern;
    uint64_t count; /* of the squares so far */
    lf_tree *tree;
    lf_list entries;
    lf_waiting_lines *waiting; /* in place of those two, or NULL */
} macrocell_reader;

static lf_status parse_picture(lf_reader *reader, lf_span line, int64_t number,
                               lf_macrocell_line *made) {
    *made = (lf_macrocell_line){.level = LF_PICTURE_LEVEL};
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

static void combine(lf_tree *tree, const entry *const quarters[4], entry *made) {
    if (made->level > LF_LEAF_LEVEL) {
        made->node = lf_tree_join(tree, made->level, quarters[0]->node, quarters[1]->node,
                                  quarters[2]->node, quarters[3]->node);
        return;
    }
    int half = 1 << (made->level - 1);
    lf_leaf leaf = {{0}};
    for (int i = 0; i < 4; i++)
        for (int y = 0; y < half; y++)
            leaf.rows[i / 2 * half + y] |= (uint32_t)quarters[i]->rows[y] << (i % 2 * half);
    if (made->level == LF_LEAF_LEVEL) made->node = lf_tree_leaf(tree, &leaf);
    for (int y = 0; y < 16; y++)
        made->rows[y] = (uint16_t)leaf.rows[y];
}

static lf_status add_to_tree(macrocell_reader *file, const lf_macrocell_line *line,
                             lf_error *cause) {
    static const entry dead;
    LF_TRY(lf_list_reserve(&file->entries, 1, sizeof(entry), &file->tree->job->budget, "reading it",
                           cause));
    entry *entries = LF_LIST_ITEMS(entry, &file->entries);
    entry *made = &entries[file->entries.count++];
    *made = (entry){.level = (int)line->level};
    for (int y = 0; y < 8; y++)
        made->rows[y] = line->cells >> 8 * y & 0xff;
    if (line->cells) return LF_OK;
    const entry *quarters[4];
    for (int i = 0; i < 4; i++)
        quarters[i] = line->quarters[i] ? &entries[line->quarters[i] - 1] : &dead;
    combine(file->tree, quarters, made);
    return LF_OK;
}

static int64_t level_of(const macrocell_reader *file, uint64_t number) {
    return file->waiting ? lf_waiting_lines_level(file->waiting, number)
                         : LF_LIST_ITEMS(entry, &file->entries)[number - 1].level;
}

static lf_status parse_node(macrocell_reader *file, lf_span line, int64_t number,
                            lf_macrocell_line *made) {
    lf_reader *reader = file->pattern.reader;
    lf_place place = {number, 0};
    int64_t fields[5];
    for (int i = 0; i < 5; i++)
        if (!lf_take_integer(&line, &fields[i]) || fields[i] < (i == 0) ||
            fields[0] > MOST_FILE_LEVEL || (i == 4 && line.at < line.end))
            return lf_reader_fail(reader, place, "expected a level and four nodes");
    *made = (lf_macrocell_line){.level = fields[0]};

    for (int i = 0; i < 4; i++) {
        uint64_t named = (uint64_t)fields[i + 1];
        /* Files of many states go down to single cells. */
        if (made->level == 1) {
            if (named > 1 && !file->pattern.is_history)
                return lf_reader_fail(reader, place,
                                      "a cell has state %" PRIu64 ", but the rule has two", named);
            made->cells |= named % 2 << (i / 2 * 8 + i % 2);
            continue;
        }
        if (named > file->count)
            return lf_reader_fail(reader, place, "node %" PRIu64 " is not defined before this line",
                                  named);
        if (named > 0 && level_of(file, named) != made->level - 1)
            return lf_reader_fail(reader, place,
                                  "node %" PRIu64 " is not half the size of this one", named);
        made->quarters[i] = named;
    }
    return LF_OK;
}

static lf_status read_line(macrocell_reader *file, lf_span line, int64_t number) {
    lf_reader *reader = file->pattern.reader;
    if (line.at == line.end || *line.at == '[') return LF_OK;
    if (lf_starts_with(line, "#R"))
        return lf_pattern_rule(&file->pattern, (lf_span){line.at + 2, line.end}, number);
    if (lf_starts_with(line, "#G"))
        return lf_pattern_generation(&file->pattern, (lf_span){line.at + 2, line.end}, number);
    if (*line.at == '#') return lf_pattern_hash_line(&file->pattern, line);
    lf_macrocell_line made = {0};
    LF_TRY(*line.at >= '0' && *line.at <= '9' ? parse_node(file, line, number, &made)
                                              : parse_picture(reader, line, number, &made));
    lf_error cause;
    file->count++;
    return lf_reader_check(reader,
                           file->waiting ? lf_waiting_lines_add(file->waiting, &made, &cause)
                                         : add_to_tree(file, &made, &cause),
                           &cause);
}

/* The last line is the root. One smaller than a block is put in place cell by cell. */
static lf_status plant_root(macrocell_reader *file, lf_error *cause) {
    lf_world *world = file->pattern.world;
    if (file->entries.count == 0) return lf_tree_finish(file->tree, 0, LF_LEAST_ROOT_LEVEL, cause);
    entry root = LF_LIST_ITEMS(entry, &file->entries)[file->entries.count - 1];
    if (root.level > LF_LEAF_LEVEL) return lf_tree_finish(file->tree, root.node, root.level, cause);
    LF_TRY(lf_tree_finish(file->tree, 0, LF_LEAST_ROOT_LEVEL, cause));
    int half = 1 << (root.level - 1);
    lf_leaf leaf = *lf_leaf_at(file->tree, root.node);
    LF_TRY(lf_world_into_tiles(world, cause));
    for (int y = 0; y < 2 * half; y++)
        LF_TRY(lf_world_add_word(world, -half, y - half + LF_SPARSE_DY,
                                 root.level == LF_LEAF_LEVEL ? leaf.rows[y] : root.rows[y], cause));
    return LF_OK;
}

lf_status lf_read_macrocell(lf_reader *reader, lf_world *world) {
    macrocell_reader file = {.pattern = {.reader = reader, .world = world, .has_position = true}};
    lf_error cause;
    LF_TRY(lf_pattern_start(&file.pattern));
    LF_TRY(lf_reader_check(reader,
                           world->job.remote ? lf_waiting_lines_create(&file.waiting, world, &cause)
                                             : lf_world_into_tree(world, &cause),
                           &cause));
    file.tree = world->tree;
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number) &&
                         read_line(&file, lf_trimmed(line), number) == LF_OK;)
        continue;
    if (reader->status == LF_OK && file.tree)
        lf_reader_check(reader, plant_root(&file, &cause), &cause);
    lf_list_free(&file.entries, &reader->job->budget);
    return lf_pattern_finish(&file.pattern);
}
