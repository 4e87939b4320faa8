/* A pattern as the lines of a macrocell file, which are turned into rows of cells. */
#include "core/list.h"
#include "ledger.h"
#include "life/checksum.h"
#include "patterns.h"

enum { MOST_LEVEL = 62 };

/* Up to the picture level it has only cells. The box and checksum count from its top left. */
typedef struct square {
    lf_quad line;
    lf_box box;
    uint64_t checksum;
} square;

/* Most lines are pictures, which need no more than this. */
typedef struct brief_line {
    int64_t level;
    uint64_t content; /* its cells, or above the picture level its index among the squares */
} brief_line;

typedef struct quad_store {
    lf_store base;
    ledger all, squares;
    square root;
} quad_store;

/* One of a row of squares, with the content of its brief line. */
typedef struct placed_square {
    int64_t x;
    uint64_t content;
} placed_square;

typedef struct walk {
    quad_store *lines;
    lf_patch_visitor *visit;
    void *context;
    lf_error *error;
    lf_list rows[MOST_LEVEL + 1]; /* the one at hand, for each level */
} walk;

static quad_store *lines_of(const lf_store *store) {
    return (quad_store *)store;
}

static brief_line line_at(quad_store *lines, uint64_t number) {
    brief_line found;
    ledger_get(&lines->all, number - 1, &found);
    return found;
}

static square square_at(quad_store *lines, uint64_t index) {
    square found;
    ledger_get(&lines->squares, index, &found);
    return found;
}

static square square_of(const lf_quad *line) {
    uint64_t rows[8];
    for (int y = 0; y < 8; y++)
        rows[y] = line->cells >> 8 * y & 0xff;
    return (square){*line, lf_box_of_rows(rows, 8),
                    lf_patch_checksum(&(lf_patch){{0, 0, 7, 7}, rows, 1})};
}

static lf_status status_of(const quad_store *lines, lf_error *error) {
    LF_TRY(ledger_status(&lines->all, error));
    return ledger_status(&lines->squares, error);
}

static int64_t quad_level(lf_store *store, uint64_t number) {
    return line_at(lines_of(store), number).level;
}

static int64_t half_of(int64_t level) {
    return INT64_C(1) << level >> 1;
}

static lf_status add_to_row(walk *run, int64_t level, int64_t x, uint64_t number) {
    lf_list *row = &run->rows[level];
    LF_TRY(lf_list_reserve(row, 1, sizeof(placed_square), &run->lines->base.job->budget,
                           "a row of the pattern", run->error));
    placed_square *squares = LF_LIST_ITEMS(placed_square, row);
    squares[row->count++] = (placed_square){x, line_at(run->lines, number).content};
    return LF_OK;
}

/* One line of a row of pictures, of which a word holds eight. */
static lf_status visit_line(const walk *run, const placed_square *row, size_t count, int line,
                            int64_t y) {
    for (size_t i = 0; i < count;) {
        uint64_t cells = 0;
        lf_patch word = word_patch(row[i].x, y, &cells);
        for (; i < count && row[i].x < word.box.xmax; i++)
            cells |= (row[i].content >> 8 * line & 0xff) << (row[i].x - word.box.xmin);
        if (cells) LF_TRY(run->visit(run->context, &word, run->error));
    }
    return LF_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status visit_row(walk *run, int64_t level, int64_t y) {
    const placed_square *row = LF_LIST_ITEMS(placed_square, &run->rows[level]);
    size_t count = run->rows[level].count;
    for (int line = 0; level <= LF_PICTURE_LEVEL && line < 8; line++)
        LF_TRY(visit_line(run, row, count, line, y + line));

    for (int half = 0; level > LF_PICTURE_LEVEL && count > 0 && half < 2; half++) {
        run->rows[level - 1].count = 0;
        for (size_t i = 0; i < count; i++) {
            square whole = square_at(run->lines, row[i].content);
            for (int side = 0; side < 2; side++)
                if (whole.line.quarters[half * 2 + side])
                    LF_TRY(add_to_row(run, level - 1, row[i].x + side * half_of(level),
                                      whole.line.quarters[half * 2 + side]));
        }
        LF_TRY(visit_row(run, level - 1, y + half * half_of(level)));
    }
    return status_of(run->lines, run->error);
}

static lf_box box_of(const square *root) {
    return lf_box_moved(root->box, -half_of(root->line.level),
                        LF_BLOCK_DY - half_of(root->line.level));
}

static lf_status read_words(const lf_store *store, lf_box window, lf_patch_visitor *visit,
                            void *context, lf_error *error) {
    (void)window;
    walk run = {lines_of(store), visit, context, error};
    if (lf_box_is_empty(run.lines->root.box)) return LF_OK;
    int64_t level = run.lines->root.line.level;
    lf_status status = add_to_row(&run, level, -half_of(level), run.lines->all.count);
    if (status == LF_OK) status = visit_row(&run, level, LF_BLOCK_DY - half_of(level));
    for (size_t i = 0; i < LF_COUNT(run.rows); i++)
        lf_list_free(&run.rows[i], &store->job->budget);
    return status;
}

static lf_status measure(const lf_store *store, lf_measure wanted, lf_measures *found,
                         lf_error *error) {
    (void)wanted, (void)error;
    const square *root = &lines_of(store)->root;
    int64_t half = half_of(root->line.level);
    *found =
        (lf_measures){.box = box_of(root),
                      .checksum = lf_checksum_moved(root->checksum, -half, LF_BLOCK_DY - half)};
    return LF_OK;
}

static void release(lf_store *store) {
    ledger_free(&lines_of(store)->all);
    ledger_free(&lines_of(store)->squares);
}

static void add_quarter(square *whole, int i, const square *part) {
    int64_t x = i % 2 * half_of(whole->line.level);
    int64_t y = i / 2 * half_of(whole->line.level);
    whole->box = lf_box_union(whole->box, lf_box_moved(part->box, x, y));
    whole->checksum = lf_checksum_add(whole->checksum, lf_checksum_moved(part->checksum, x, y));
    if (whole->line.level <= LF_PICTURE_LEVEL) whole->line.cells |= part->line.cells << (8 * y + x);
    /* Or the walk could go through 2^62 empty squares. */
    if (lf_box_is_empty(part->box)) whole->line.quarters[i] = 0;
}

static lf_status add_quad(lf_store *store, const lf_quad *line, lf_error *error) {
    quad_store *lines = lines_of(store);
    if (line->level > MOST_LEVEL)
        return LF_FAIL(error, LF_ERROR_INPUT, "a macrocell for a grid has at most %d levels",
                       MOST_LEVEL);
    square made = square_of(line);
    for (int i = 0; i < 4; i++) {
        if (!line->quarters[i]) continue;
        brief_line brief = line_at(lines, line->quarters[i]);
        square part = brief.level > LF_PICTURE_LEVEL
                          ? square_at(lines, brief.content)
                          : square_of(&(lf_quad){brief.level, brief.content});
        add_quarter(&made, i, &part);
    }
    bool is_picture = line->level <= LF_PICTURE_LEVEL;
    ledger_add(&lines->all,
               &(brief_line){line->level, is_picture ? made.line.cells : lines->squares.count});
    if (!is_picture) ledger_add(&lines->squares, &made);
    lines->root = made;
    return status_of(lines, error);
}

static const lf_store_type quads = {.read = read_words,
                                    .measure = measure,
                                    .free = release,
                                    .tree = &(lf_tree_calls){add_quad, quad_level}};

lf_status quad_store_create(lf_store **store, lf_job *job, lf_topology topology, lf_error *error) {
    (void)topology;
    LF_TRY(lf_store_new(store, sizeof(quad_store), &quads, job, error));
    quad_store *lines = lines_of(*store);
    lines->root.box = LF_EMPTY_BOX;
    LF_TRY(ledger_init(&lines->all, job, sizeof(brief_line), (size_t)2 * LF_QUAD_REACH, error));
    return ledger_init(&lines->squares, job, sizeof(square), LF_QUAD_REACH, error);
}
