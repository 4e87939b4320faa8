#include "life/hashlife/quads.h"

/* A square smaller than our leaves keeps its cells, 16 to a row. */
typedef struct entry {
    int level;
    uint32_t node;
    uint16_t rows[][16]; /* for each plane */
} entry;

static size_t entry_bytes(const lf_nodes *table) {
    return sizeof(entry) + (size_t)table->planes * sizeof(uint16_t[16]);
}

static entry *entry_of(const lf_list *added, const lf_nodes *table, uint64_t number) {
    return (entry *)(LF_LIST_ITEMS(char, added) + (number - 1) * entry_bytes(table));
}

/* An empty quarter is NULL. */
static void combine(lf_worker *worker, const entry *const quarters[4], entry *made) {
    if (made->level > LF_LEAF_LEVEL) {
        uint32_t nodes[4];
        for (int i = 0; i < 4; i++)
            nodes[i] = quarters[i] ? quarters[i]->node : 0;
        made->node = lf_worker_join(worker, made->level, nodes[0], nodes[1], nodes[2], nodes[3]);
        return;
    }
    int half = 1 << (made->level - 1);
    lf_leaf leaf[LF_MOST_PLANES];
    for (int plane = 0; plane < worker->table->planes; plane++) {
        leaf[plane] = (lf_leaf){{0}};
        for (int i = 0; i < 4; i++)
            for (int y = 0; quarters[i] && y < half; y++)
                leaf[plane].rows[i / 2 * half + y] |= (uint32_t)quarters[i]->rows[plane][y]
                                                      << (i % 2 * half);
        for (int y = 0; y < 16; y++)
            made->rows[plane][y] = (uint16_t)leaf[plane].rows[y];
    }
    if (made->level == LF_LEAF_LEVEL) made->node = lf_worker_leaf(worker, leaf);
}

lf_status lf_quads_add(lf_list *added, lf_worker *worker, const lf_quad *quad, lf_error *error) {
    const lf_nodes *table = worker->table;
    LF_TRY(
        lf_list_reserve(added, 1, entry_bytes(table), &worker->job->budget, "reading it", error));
    entry *made = memset(entry_of(added, table, ++added->count), 0, entry_bytes(table));
    made->level = (int)quad->level;
    for (int y = 0; y < 8; y++)
        made->rows[0][y] = quad->cells >> 8 * y & 0xff;
    for (int i = 0; quad->level == 1 && i < 4 * table->planes; i++)
        made->rows[i / 4][i % 4 / 2] |= (uint16_t)((quad->quarters[i % 4] >> i / 4 & 1) << i % 2);
    if (quad->cells || quad->level == 1) return LF_OK;
    const entry *quarters[4];
    for (int i = 0; i < 4; i++)
        quarters[i] = quad->quarters[i] ? entry_of(added, table, quad->quarters[i]) : NULL;
    combine(worker, quarters, made);
    return lf_worker_finish(worker, error);
}

int64_t lf_quads_level(const lf_list *added, const lf_nodes *table, uint64_t number) {
    return entry_of(added, table, number)->level;
}

/* The block that has a square of up to a leaf's size in its middle. */
static uint32_t block_around(lf_worker *worker, const entry *small) {
    lf_leaf leaves[4][LF_MOST_PLANES] = {{{{0}}}};
    int half = 1 << (small->level - 1);
    for (int plane = 0; plane < worker->table->planes; plane++) {
        for (int y = 0; y < 2 * half; y++) {
            uint64_t row = small->level == LF_LEAF_LEVEL
                               ? lf_leaf_at(worker->table, small->node)[plane].rows[y]
                               : small->rows[plane][y];
            int at = 32 - half + y;
            for (int right = 0; right < 2; right++)
                leaves[at / 32 * 2 + right][plane].rows[at % 32] =
                    (uint32_t)(row << (32 - half) >> 32 * right);
        }
    }
    uint32_t made[4];
    for (int i = 0; i < 4; i++)
        made[i] = lf_worker_leaf(worker, leaves[i]);
    return lf_worker_join(worker, LF_BLOCK_LEVEL, made[0], made[1], made[2], made[3]);
}

lf_status lf_quads_plant(lf_list *added, lf_tree *tree, lf_worker *worker, lf_error *error) {
    const entry *last = entry_of(added, worker->table, added->count);
    uint32_t root = last->level > LF_LEAF_LEVEL ? last->node : block_around(worker, last);
    int level = (int)lf_max(last->level, LF_BLOCK_LEVEL);
    lf_list_free(added, &worker->job->budget);
    return lf_tree_plant(tree, worker, root, level, error);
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

static uint32_t state_in_leaf(const lf_nodes *table, uint32_t index, int x, int y) {
    uint32_t state = 0;
    for (int plane = 0; plane < table->planes; plane++)
        state |= (lf_leaf_at(table, index)[plane].rows[y] >> x & 1) << plane;
    return state;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static uint32_t list_square(listing *list, uint32_t index, int level, int left, int top) {
    enum { BY_INDEX = 1 << 16 };
    if (index == 0) return 0;
    if (level <= 0) return state_in_leaf(list->table, index, left, top);
    if (level == LF_PICTURE_LEVEL && list->table->planes == 1)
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
