#include "life/checksum.h"

#include "core/error.h"

/* 2^64 is WRAP more than the prime. */
enum { WRAP = 59 };
static const uint64_t PRIME = UINT64_MAX - (WRAP - 1);
static const uint64_t ROW_BASE = 0x9e3779b97f4a7c15;

/* `a` must be below the prime. */
uint64_t lf_checksum_add(uint64_t a, uint64_t b) {
    uint64_t sum = a + b;
    return sum < a || sum >= PRIME ? sum + WRAP : sum;
}

static inline uint64_t high_product(uint64_t a, uint64_t b) {
    uint64_t cross = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t other = (uint32_t)a * (b >> 32) + (uint32_t)cross;
    return (a >> 32) * (b >> 32) + (cross >> 32) + (other >> 32);
}

/* high * 2^64 + low */
static inline uint64_t reduce(uint64_t high, uint64_t low) {
    return lf_checksum_add(lf_checksum_add(high_product(high, WRAP) * WRAP, high * WRAP), low);
}

static uint64_t multiply(uint64_t a, uint64_t b) {
    return reduce(high_product(a, b), a * b);
}

static uint64_t power(uint64_t base, int64_t exponent) {
    uint64_t result = 1;
    for (uint64_t left = exponent < 0 ? PRIME - 1 + (uint64_t)exponent : (uint64_t)exponent; left;
         left >>= 1, base = multiply(base, base))
        if (left & 1) result = multiply(result, base);
    return result;
}

uint64_t lf_checksum_moved(uint64_t sum, int64_t dx, int64_t dy) {
    return sum ? multiply(multiply(sum, power(2, dx)), power(ROW_BASE, dy)) : 0;
}

uint64_t lf_checksum_rows(const uint64_t *words, int64_t row_words, int64_t height) {
    uint64_t sum = 0;
    for (int64_t y = height - 1; y >= 0; y--) {
        uint64_t row = 0;
        for (int64_t i = row_words - 1; i >= 0; i--)
            row = reduce(row, words[y * row_words + i]);
        sum = lf_checksum_add(multiply(sum, ROW_BASE), row);
    }
    return sum;
}

uint64_t lf_plane_checksum(const lf_plane *plane, int64_t top) {
    return lf_checksum_moved(lf_checksum_rows(plane->block.data, plane->row_words, plane->height),
                             0, top);
}

/* A short way to the right of the last word is cheap. */
void lf_checksum_word(void *running_checksum, int64_t x, int64_t y, uint64_t word) {
    lf_running_checksum *run = running_checksum;
    uint64_t onwards = (uint64_t)x - (uint64_t)run->x;
    run->factor = y == run->y && onwards <= UINT32_MAX
                      ? lf_checksum_moved(run->factor, (int64_t)onwards, 0)
                      : lf_checksum_moved(1, x, y);
    run->x = x;
    run->y = y;
    run->sum = lf_checksum_add(run->sum, multiply(word, run->factor));
}

static lf_status add_block(void *context, int64_t x, int64_t y, const uint64_t rows[64]) {
    uint64_t *sum = context;
    *sum = lf_checksum_add(
        *sum, lf_checksum_moved(lf_checksum_rows(rows, 1, 64), x * 64, y * 64 + LF_SPARSE_DY));
    return LF_OK;
}

typedef struct tree_sum {
    const lf_tree *tree;
    uint64_t *known;                         /* by node, plus one */
    uint64_t factors[LF_MOST_ROOT_LEVEL][4]; /* by a quarter's level and place */
} tree_sum;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static uint64_t sum_node(const tree_sum *run, uint32_t index, int level) {
    if (index == 0) return 0;
    if (level == LF_LEAF_LEVEL) {
        uint64_t rows[32];
        for (int y = 0; y < 32; y++)
            rows[y] = lf_leaf_at(run->tree, index)->rows[y];
        return lf_checksum_rows(rows, 1, 32);
    }
    if (run->known[index]) return run->known[index] - 1;
    uint64_t sum = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t part = sum_node(run, lf_node_at(run->tree, index)->quarters[i], level - 1);
        sum = lf_checksum_add(sum, multiply(part, run->factors[level - 1][i]));
    }
    run->known[index] = sum + 1;
    return sum;
}

static lf_status sum_tree(const lf_tree *tree, uint64_t *checksum, lf_error *error) {
    /* Outside the budget, which a full tree has used up just when it most needs saving. */
    lf_budget budget = {.limit = UINT64_MAX};
    lf_block known = {0};
    LF_TRY(lf_block_resize(&known, (double)tree->nodes.capacity * sizeof(uint64_t), &budget,
                           "the checksum", error));
    tree_sum run = {.tree = tree, .known = known.data};
    uint64_t across = 2;
    uint64_t down = ROW_BASE;
    for (int level = 0; level < LF_MOST_ROOT_LEVEL; level++) {
        memcpy(run.factors[level], (uint64_t[]){1, across, down, multiply(across, down)},
               sizeof run.factors[level]);
        across = multiply(across, across);
        down = multiply(down, down);
    }
    int64_t corner = -2 * (INT64_C(1) << (tree->level - 2));
    *checksum =
        lf_checksum_moved(sum_node(&run, tree->root, tree->level), corner, corner + LF_SPARSE_DY);
    lf_block_free(&known, &budget);
    return LF_OK;
}

lf_status lf_world_checksum(const lf_world *world, uint64_t *checksum, lf_error *error) {
    const lf_plane *plane = &world->plane;
    if (world->waiting) return world->waiting->checksum(world->waiting, checksum, error);
    if (world->tree) return sum_tree(world->tree, checksum, error);
    *checksum = plane->remote ? plane->remote->calls->checksum(plane) : lf_plane_checksum(plane, 0);
    return lf_tiles_visit(&world->tiles, add_block, checksum);
}
