#include "life/grid_quads.h"

#include "core/pool.h"

enum { MOST_LEVEL = 64, LEAST_ROOT_LEVEL = 4, WAYS = 4 };

typedef struct listed_quad {
    lf_quad content;
    uint64_t number;
} listed_quad;

/* Places count from the root's top left. */
typedef struct cutter {
    const lf_store *grid;
    lf_topology size;
    lf_quad_visitor *visit;
    void *context;
    lf_error *error;
    lf_status status;
    uint64_t left, top;
    uint64_t *rows[MOST_LEVEL][2]; /* numbers: a row of squares, and the one below it */
    listed_quad *recent;
    uint64_t recent_count, count;
} cutter;

/* The squares of a level that the grid's columns reach: the first, and how many. */
static uint64_t first_square(const cutter *cut, int level) {
    return cut->left >> level;
}

static uint64_t square_count(const cutter *cut, int level) {
    return ((cut->left + (uint64_t)cut->size.width - 1) >> level) - first_square(cut, level) + 1;
}

/* A new quad takes the place of the oldest of the few that share its hash. */
static uint64_t number_of(cutter *cut, const lf_quad *content) {
    uint64_t hash = (uint32_t)lf_pool_hash(content, sizeof *content);
    listed_quad *ways = &cut->recent[(hash * (cut->recent_count / WAYS) >> 32) * WAYS];
    listed_quad *oldest = ways;
    for (listed_quad *known = ways; known < ways + WAYS; known++) {
        if (cut->count - known->number < LF_QUAD_REACH &&
            memcmp(&known->content, content, sizeof *content) == 0)
            return known->number;
        if (known->number < oldest->number) oldest = known;
    }
    if (cut->status == LF_OK) cut->status = cut->visit(cut->context, content, cut->error);
    *oldest = (listed_quad){*content, ++cut->count};
    return oldest->number;
}

static void add_cells(const cutter *cut, const uint64_t *row, int line, uint64_t *pictures) {
    int shift = (int)(cut->left % 8);
    int64_t row_words = lf_ceil_div(cut->size.width, 64);
    for (int64_t i = 0; i < row_words; i++) {
        uint64_t *picture = pictures + 8 * i;
        uint64_t spilt = row[i] >> 1 >> (63 - shift);
        if (spilt) picture[8] |= spilt << 8 * line;
        for (uint64_t cells = row[i] << shift; cells; cells >>= 8)
            *picture++ |= (cells & 0xff) << 8 * line;
    }
}

static void list_pictures(cutter *cut, uint64_t top, uint64_t *numbers) {
    for (int line = 0; line < 8; line++) {
        uint64_t y = top + (uint64_t)line - cut->top;
        if (y < (uint64_t)cut->size.height)
            add_cells(cut, cut->grid->type->grid->row(cut->grid, (int64_t)y, false), line, numbers);
    }
    for (uint64_t i = 0; i < square_count(cut, LF_PICTURE_LEVEL); i++)
        if (numbers[i]) numbers[i] = number_of(cut, &(lf_quad){LF_PICTURE_LEVEL, numbers[i]});
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static void list_row(cutter *cut, int level, uint64_t top, uint64_t *numbers) {
    uint64_t count = square_count(cut, level);
    uint64_t side = UINT64_C(1) << level;
    memset(numbers, 0, count * sizeof *numbers);
    if (top + side <= cut->top || top >= cut->top + (uint64_t)cut->size.height ||
        cut->status != LF_OK)
        return;
    if (level == LF_PICTURE_LEVEL) {
        list_pictures(cut, top, numbers);
        return;
    }
    uint64_t *const *halves = cut->rows[level - 1];
    list_row(cut, level - 1, top, halves[0]);
    list_row(cut, level - 1, top + side / 2, halves[1]);
    uint64_t parts = square_count(cut, level - 1);
    for (uint64_t i = 0; i < count; i++) {
        lf_quad node = {.level = level};
        for (unsigned quarter = 0; quarter < 4; quarter++) {
            uint64_t part = 2 * i + quarter % 2 - first_square(cut, level - 1) % 2;
            if (part < parts) node.quarters[quarter] = halves[quarter / 2][part];
        }
        if (node.quarters[0] | node.quarters[1] | node.quarters[2] | node.quarters[3])
            numbers[i] = number_of(cut, &node);
    }
}

lf_status lf_list_grid_quads(const lf_store *grid, lf_topology size, lf_quad_visitor *visit,
                             void *context, lf_budget *budget, lf_error *error) {
    int root = LEAST_ROOT_LEVEL;
    while (INT64_C(1) << (root - 1) <= lf_max(size.width, size.height) / 2 + LF_BLOCK_DY)
        root++;
    uint64_t half = UINT64_C(1) << (root - 1);
    cutter cut = {grid,
                  size,
                  visit,
                  context,
                  error,
                  LF_OK,
                  half - (uint64_t)(size.width / 2),
                  half - (uint64_t)(size.height / 2 + LF_BLOCK_DY)};
    cut.recent_count = (uint64_t)lf_min(4 * lf_ceil_div(size.width, 64) * (size.height + 64),
                                        (int64_t)2 * LF_QUAD_REACH);
    uint64_t numbers = 0;
    for (int level = LF_PICTURE_LEVEL; level < root; level++)
        numbers += 2 * square_count(&cut, level);
    lf_block memory = {0};
    LF_TRY(lf_block_resize(&memory,
                           (double)(cut.recent_count * sizeof(listed_quad)) +
                               (double)numbers * sizeof(uint64_t),
                           budget, "writing a macrocell", error));
    cut.recent = memory.data;
    uint64_t *next = (uint64_t *)(cut.recent + cut.recent_count);
    for (int level = LF_PICTURE_LEVEL; level < root; level++)
        for (int i = 0; i < 2; i++, next += square_count(&cut, level))
            cut.rows[level][i] = next;
    list_row(&cut, root, 0, &(uint64_t){0});
    lf_block_free(&memory, budget);
    return cut.status;
}
