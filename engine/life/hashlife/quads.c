#include "life/hashlife/quads.h"

/* A square smaller than our leaves keeps its cells, 16 to a row. */
typedef struct entry {
    int level;
    uint32_t node;
    uint16_t rows[16];
} entry;

static void combine(lf_worker *worker, const entry *const quarters[4], entry *made) {
    if (made->level > LF_LEAF_LEVEL) {
        made->node = lf_worker_join(worker, made->level, quarters[0]->node, quarters[1]->node,
                                    quarters[2]->node, quarters[3]->node);
        return;
    }
    int half = 1 << (made->level - 1);
    lf_leaf leaf = {{0}};
    for (int i = 0; i < 4; i++)
        for (int y = 0; y < half; y++)
            leaf.rows[i / 2 * half + y] |= (uint32_t)quarters[i]->rows[y] << (i % 2 * half);
    if (made->level == LF_LEAF_LEVEL) made->node = lf_worker_leaf(worker, &leaf);
    for (int y = 0; y < 16; y++)
        made->rows[y] = (uint16_t)leaf.rows[y];
}

lf_status lf_quads_add(lf_list *added, lf_worker *worker, const lf_quad *quad, lf_error *error) {
    static const entry dead;
    LF_TRY(lf_list_reserve(added, 1, sizeof(entry), &worker->job->budget, "reading it", error));
    entry *entries = LF_LIST_ITEMS(entry, added);
    entry *made = &entries[added->count++];
    *made = (entry){.level = (int)quad->level};
    for (int y = 0; y < 8; y++)
        made->rows[y] = quad->cells >> 8 * y & 0xff;
    if (quad->cells) return LF_OK;
    const entry *quarters[4];
    for (int i = 0; i < 4; i++)
        quarters[i] = quad->quarters[i] ? &entries[quad->quarters[i] - 1] : &dead;
    combine(worker, quarters, made);
    return lf_worker_finish(worker, error);
}

int64_t lf_quads_level(const lf_list *added, uint64_t number) {
    return LF_LIST_ITEMS(entry, added)[number - 1].level;
}

/* The block that has a square of up to a leaf's size in its middle. */
static uint32_t block_around(lf_worker *worker, const entry *small) {
    lf_leaf leaves[4] = {{{0}}};
    int half = 1 << (small->level - 1);
    for (int y = 0; y < 2 * half; y++) {
        uint64_t row = small->level == LF_LEAF_LEVEL
                           ? lf_leaf_at(worker->table, small->node)->rows[y]
                           : small->rows[y];
        int at = 32 - half + y;
        for (int right = 0; right < 2; right++)
            leaves[at / 32 * 2 + right].rows[at % 32] =
                (uint32_t)(row << (32 - half) >> 32 * right);
    }
    uint32_t made[4];
    for (int i = 0; i < 4; i++)
        made[i] = lf_worker_leaf(worker, &leaves[i]);
    return lf_worker_join(worker, LF_BLOCK_LEVEL, made[0], made[1], made[2], made[3]);
}

lf_status lf_quads_plant(lf_list *added, lf_tree *tree, lf_worker *worker, lf_error *error) {
    entry root = LF_LIST_ITEMS(entry, added)[added->count - 1];
    lf_list_free(added, &worker->job->budget);
    if (root.level > LF_LEAF_LEVEL)
        return lf_tree_plant(tree, worker, root.node, root.level, error);
    return lf_tree_plant(tree, worker, block_around(worker, &root), LF_BLOCK_LEVEL, error);
}

/* A quad that has been listed: by its node, its cells or its quarters. */
typedef struct listed {
    uint64_t key[3];
    uint64_t number;
} listed;

typedef struct listing {
    const lf_nodes *table;
    lf_quad_visitor *visit;
    void *context;
    lf_budget *budget;
    lf_error *error;
    lf_pool known;
    lf_status status;
    uint64_t count;
} listing;

/* The entry for this key, whose number is 0 if it is new. NULL after a failure. */
static listed *look_up(listing *list, uint64_t kind, uint64_t first, uint64_t second) {
    if (list->status == LF_OK)
        list->status = lf_pool_make_room(&list->known, list->budget, list->error);
    if (list->status != LF_OK) return NULL;
    listed wanted = {{kind, first, second}, 0};
    uint32_t index = lf_pool_intern(&list->known, &wanted, sizeof wanted, sizeof wanted.key);
    return (listed *)list->known.items.data + index;
}

static uint32_t number_of(listing *list, listed *found, const lf_quad *quad) {
    if (found && !found->number) {
        list->status = list->visit(list->context, quad, list->error);
        found->number = ++list->count;
    }
    return found ? (uint32_t)found->number : 0;
}

static uint32_t list_picture(listing *list, const lf_leaf *leaf, int left, int top) {
    lf_quad quad = {LF_PICTURE_LEVEL};
    for (int y = 0; y < 8; y++)
        quad.cells |= (uint64_t)(leaf->rows[top + y] >> left & 0xff) << (8 * y);
    return quad.cells ? number_of(list, look_up(list, LF_PICTURE_LEVEL, quad.cells, 0), &quad) : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static uint32_t list_square(listing *list, uint32_t index, int level, int left, int top) {
    enum { BY_INDEX = 1 << 16 };
    if (index == 0) return 0;
    if (level <= LF_PICTURE_LEVEL)
        return list_picture(list, lf_leaf_at(list->table, index), left, top);
    listed *found =
        level >= LF_LEAF_LEVEL ? look_up(list, BY_INDEX + (uint64_t)level, index, 0) : NULL;
    if (found && found->number) return (uint32_t)found->number;
    if (list->status != LF_OK) return 0;

    uint32_t parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] =
            level > LF_LEAF_LEVEL
                ? list_square(list, lf_node_at(list->table, index)->quarters[i], level - 1, 0, 0)
                : list_square(list, index, level - 1, left + (i % 2 << (level - 1)),
                              top + (i / 2 << (level - 1)));
    if (!(parts[0] | parts[1] | parts[2] | parts[3])) return 0;
    found = level >= LF_LEAF_LEVEL ? look_up(list, BY_INDEX + (uint64_t)level, index, 0)
                                   : look_up(list, (uint64_t)level, lf_pair(parts[0], parts[1]),
                                             lf_pair(parts[2], parts[3]));
    return number_of(list, found, &(lf_quad){level, 0, {parts[0], parts[1], parts[2], parts[3]}});
}

lf_status lf_quads_list(const lf_tree *tree, const lf_nodes *table, lf_quad_visitor *visit,
                        void *context, lf_budget *budget, lf_error *error) {
    listing list = {table,   visit,
                    context, budget,
                    error,   {"writing a macrocell", sizeof(listed), offsetof(listed, number)}};
    list_square(&list, tree->root, tree->level, 0, 0);
    lf_pool_free(&list.known, budget);
    return list.status;
}
