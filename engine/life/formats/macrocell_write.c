/* Writes a macrocell file, and in it the tree of an infinite world. */
#include <inttypes.h>

#include "life/formats/checkpoint.h"
#include "life/formats/macrocell.h"

void lf_write_macrocell_line(lf_output *output, const lf_macrocell_line *line) {
    if (!line->cells) {
        const uint64_t *quarters = line->quarters;
        lf_output_printf(output, NULL,
                         "%" PRId64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                         line->level, quarters[0], quarters[1], quarters[2], quarters[3]);
        return;
    }
    char text[8 * 9 + 1];
    size_t length = 0;
    for (uint64_t cells = line->cells; cells; cells >>= 8) {
        for (uint64_t row = cells & 0xff; row; row >>= 1)
            text[length++] = row & 1 ? '*' : '.';
        text[length++] = '$';
    }
    text[length++] = '\n';
    lf_output_write(output, text, length, NULL);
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
    written *found = cells ? look_up(file, LF_PICTURE_LEVEL, cells, 0) : NULL;
    if (!found || found->line) return found ? (uint32_t)found->line : 0;
    lf_write_macrocell_line(file->output, &(lf_macrocell_line){LF_PICTURE_LEVEL, cells});
    return (uint32_t)(found->line = ++file->lines);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static uint32_t write_square(macrocell_writer *file, uint32_t index, int level, int left, int top) {
    enum { BY_INDEX = 1 << 16 };
    if (index == 0) return 0;
    if (level <= LF_PICTURE_LEVEL)
        return write_picture(file, lf_leaf_at(file->tree, index), left, top);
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
    lf_write_macrocell_line(
        file->output, &(lf_macrocell_line){level, 0, {lines[0], lines[1], lines[2], lines[3]}});
    return (uint32_t)(found->line = ++file->lines);
}

static lf_status write_tree(const lf_tree *tree, lf_output *output, lf_budget budget,
                            lf_error *error) {
    macrocell_writer file = {
        .tree = tree,
        .output = output,
        .known = {"writing a macrocell", sizeof(written), offsetof(written, line)},
        .budget = budget,
        .error = error};
    write_square(&file, tree->root, tree->level, 0, 0);
    lf_pool_free(&file.known, &file.budget);
    return file.status;
}

static lf_status write_tiles(const lf_world *world, lf_output *output, lf_error *error) {
    lf_world *copy = NULL;
    LF_TRY(lf_world_new(&copy, &world->job.settings, error));
    copy->edges = LF_EDGES_INFINITE;
    copy->job.budget = world->job.budget;
    lf_status status = lf_tiles_visit(&world->tiles, lf_tiles_put,
                                      &(lf_tiles_target){&copy->tiles, &copy->job.budget, error});
    if (status == LF_OK) status = lf_world_into_tree(copy, error);
    if (status == LF_OK) status = write_tree(copy->tree, output, world->job.budget, error);
    lf_world_free(copy);
    return status;
}

lf_status lf_write_macrocell(const lf_world *world, lf_output *output, lf_error *error) {
    lf_output_printf(output, NULL, "%s\n#R ",
                     world->record ? LF_CHECKPOINT_MACROCELL : "[M2] (life-fast)");
    lf_write_rule(world, output);
    lf_output_printf(output, NULL, "\n#G %" PRIu64 "\n", world->generation);
    lf_write_comments(world, output, "#N ", "#O ", "#C ");
    lf_budget budget = world->job.budget;
    if (world->edges != LF_EDGES_INFINITE)
        return lf_write_macrocell_grid(&world->plane, output, &budget, error);
    return world->tree ? write_tree(world->tree, output, budget, error)
                       : write_tiles(world, output, error);
}
