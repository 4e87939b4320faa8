/* Golly's macrocell format: a quadtree with a line to each distinct node, and 8x8 leaves. */
#include <inttypes.h>

#include "formats/checkpoint.h"
#include "formats/pattern.h"

enum { LINE_LEVEL = 3, MOST_FILE_LEVEL = 1000 };

/* A square smaller than our leaves keeps its cells, 16 to a row. */
typedef struct entry {
    int level;
    uint32_t node;
    uint16_t rows[16];
} entry;

typedef struct macrocell_reader {
    lf_pattern pattern;
    lf_tree *tree;
    lf_list entries;
} macrocell_reader;

static lf_status parse_picture(lf_reader *reader, lf_span line, int64_t number, entry *made) {
    *made = (entry){.level = LINE_LEVEL};
    int x = 0;
    int y = 0;
    for (const char *c = line.at; c < line.end; c++) {
        if ((*c != '$' && (x == 8 || (*c != '.' && *c != '*'))) || y == 8)
            return lf_reader_fail(reader, (lf_place){number, c - line.at + 1},
                                  "expected 8 rows of up to 8 '.' and '*'");
        made->rows[y] |= (uint16_t)((*c == '*') << x);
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

static lf_status parse_node(macrocell_reader *file, lf_span line, int64_t number, entry *made) {
    static const entry dead;
    static const entry alive = {.rows = {1}};
    lf_reader *reader = file->pattern.reader;
    lf_place place = {number, 0};
    int64_t fields[5];
    for (int i = 0; i < 5; i++)
        if (!lf_take_integer(&line, &fields[i]) || fields[i] < (i == 0) ||
            fields[0] > MOST_FILE_LEVEL || (i == 4 && line.at < line.end))
            return lf_reader_fail(reader, place, "expected a level and four nodes");
    *made = (entry){.level = (int)fields[0]};

    const entry *quarters[4];
    for (int i = 0; i < 4; i++) {
        int64_t named = fields[i + 1];
        /* Files of many states go down to single cells. */
        if (made->level == 1 && named > 1 && !file->pattern.is_history)
            return lf_reader_fail(reader, place,
                                  "a cell has state %" PRId64 ", but the rule has two", named);
        if (made->level > 1 && (size_t)named > file->entries.count)
            return lf_reader_fail(reader, place, "node %" PRId64 " is not defined before this line",
                                  named);
        quarters[i] = made->level == 1 ? (named % 2 ? &alive : &dead)
                      : named == 0     ? &dead
                                       : &LF_LIST_ITEMS(entry, &file->entries)[named - 1];
        if (made->level > 1 && named > 0 && quarters[i]->level != made->level - 1)
            return lf_reader_fail(reader, place,
                                  "node %" PRId64 " is not half the size of this one", named);
    }
    combine(file->tree, quarters, made);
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
    entry made;
    LF_TRY(*line.at >= '0' && *line.at <= '9' ? parse_node(file, line, number, &made)
                                              : parse_picture(reader, line, number, &made));
    lf_error cause;
    LF_TRY(lf_reader_check(
        reader,
        lf_list_reserve(&file->entries, 1, sizeof made, &reader->job->budget, "reading it", &cause),
        &cause));
    LF_LIST_ITEMS(entry, &file->entries)[file->entries.count++] = made;
    return LF_OK;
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
    LF_TRY(lf_reader_check(reader, lf_world_into_tree(world, &cause), &cause));
    file.tree = world->tree;
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number) &&
                         read_line(&file, lf_trimmed(line), number) == LF_OK;)
        continue;
    if (reader->status == LF_OK) lf_reader_check(reader, plant_root(&file, &cause), &cause);
    lf_list_free(&file.entries, &reader->job->budget);
    return lf_pattern_finish(&file.pattern);
}

/* A line of the file, by what it holds: a picture, or a level and four earlier lines. */
typedef struct written {
    uint64_t content[3];
    uint64_t line;
} written;

typedef struct macrocell_writer {
    const lf_tree *tree;
    lf_output *output;
    lf_pool known;
    lf_budget budget;
    lf_status status;
    lf_error *error;
    uint64_t lines;
} macrocell_writer;

/* The entry for this content, whose line is 0 if it is new. NULL after a failure. */
static written *look_up(macrocell_writer *file, uint64_t kind, uint64_t first, uint64_t second) {
    if (file->status == LF_OK)
        file->status = lf_pool_make_room(&file->known, &file->budget, file->error);
    if (file->status != LF_OK) return NULL;
    written key = {{kind, first, second}, 0};
    uint32_t index = lf_pool_intern(&file->known, &key, sizeof key, sizeof key.content);
    return (written *)file->known.items.data + index;
}

static uint32_t write_picture(macrocell_writer *file, const lf_leaf *leaf, int left, int top) {
    uint64_t cells = 0;
    for (int y = 0; y < 8; y++)
        cells |= (uint64_t)(leaf->rows[top + y] >> left & 0xff) << (8 * y);
    written *found = cells ? look_up(file, LINE_LEVEL, cells, 0) : NULL;
    if (!found || found->line) return found ? (uint32_t)found->line : 0;
    char text[8 * 9 + 1];
    size_t length = 0;
    for (; cells; cells >>= 8) {
        for (uint64_t row = cells & 0xff; row; row >>= 1)
            text[length++] = row & 1 ? '*' : '.';
        text[length++] = '$';
    }
    text[length++] = '\n';
    lf_output_write(file->output, text, length, NULL);
    return (uint32_t)(found->line = ++file->lines);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static uint32_t write_square(macrocell_writer *file, uint32_t index, int level, int left, int top) {
    enum { BY_INDEX = 1 << 16 };
    if (index == 0) return 0;
    if (level <= LINE_LEVEL) return write_picture(file, lf_leaf_at(file->tree, index), left, top);
    written *found =
        level >= LF_LEAF_LEVEL ? look_up(file, BY_INDEX + (uint64_t)level, index, 0) : NULL;
    if (found && found->line) return (uint32_t)found->line;
    if (file->status != LF_OK) return 0;

    uint32_t lines[4];
    for (int i = 0; i < 4; i++)
        lines[i] =
            level > LF_LEAF_LEVEL
                ? write_square(file, lf_node_at(file->tree, index)->quarters[i], level - 1, 0, 0)
                : write_square(file, index, level - 1, left + (i % 2 << (level - 1)),
                               top + (i / 2 << (level - 1)));
    if (!(lines[0] | lines[1] | lines[2] | lines[3])) return 0;
    found = level >= LF_LEAF_LEVEL ? look_up(file, BY_INDEX + (uint64_t)level, index, 0)
                                   : look_up(file, (uint64_t)level, lf_pair(lines[0], lines[1]),
                                             lf_pair(lines[2], lines[3]));
    if (!found || found->line) return found ? (uint32_t)found->line : 0;
    lf_output_printf(file->output, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", level,
                     lines[0], lines[1], lines[2], lines[3]);
    return (uint32_t)(found->line = ++file->lines);
}

/* A copy of the cells as a tree. A grid's count from its middle, as in Golly. */
static lf_status make_tree(lf_world *copy, const lf_world *world, lf_error *error) {
    copy->edges = LF_EDGES_INFINITE;
    copy->job.budget = world->job.budget;
    LF_TRY(lf_world_add_plane(copy, &world->plane, -(world->plane.width / 2),
                              -(world->plane.height / 2), error));
    LF_TRY(lf_tiles_visit(&world->tiles, lf_tiles_put,
                          &(lf_tiles_target){&copy->tiles, &copy->job.budget, error}));
    return lf_world_into_tree(copy, error);
}

lf_status lf_write_macrocell(const lf_world *world, lf_output *output, lf_error *error) {
    lf_world *copy = NULL;
    macrocell_writer file = {
        .output = output,
        .known = {.item_size = sizeof(written), .key_size = offsetof(written, line)},
        .budget = world->job.budget,
        .error = error};
    if (!world->tree) {
        LF_TRY(lf_world_new(&copy, &world->job.settings, error));
        file.status = make_tree(copy, world, error);
    }
    file.tree = copy ? copy->tree : world->tree;
    if (file.status == LF_OK && file.tree) {
        lf_output_printf(output, "%s\n#R ",
                         world->record ? LF_CHECKPOINT_MACROCELL : "[M2] (life-fast)");
        lf_write_rule(world, output);
        lf_output_printf(output, "\n#G %" PRIu64 "\n", world->generation);
        lf_write_comments(world, output, "#N ", "#O ", "#C ");
        write_square(&file, file.tree->root, file.tree->level, 0, 0);
    }
    lf_pool_free(&file.known, &file.budget);
    lf_world_free(copy);
    return file.status;
}
