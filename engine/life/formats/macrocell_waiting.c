/* A macrocell file's lines, held by other processes, and turned into rows of cells. */
#include <stdlib.h>

#include "core/ledger.h"
#include "life/checksum.h"
#include "life/formats/macrocell.h"

enum { MOST_LEVEL = 62 };

/* Up to the picture level it has only cells. The box and checksum count from its top left. */
typedef struct square {
    lf_macrocell_line line;
    lf_box box;
    uint64_t checksum;
} square;

/* Most lines are pictures, which need no more than this. */
typedef struct brief_line {
    int64_t level;
    uint64_t content; /* its cells, or above the picture level its index among the squares */
} brief_line;

struct lf_waiting_lines {
    lf_waiting base;
    lf_ledger all, squares;
    square root;
    lf_budget *budget;
};

/* One of a row of squares, with the content of its brief line. */
typedef struct placed_square {
    int64_t x;
    uint64_t content;
} placed_square;

typedef struct walk {
    lf_waiting_lines *lines;
    lf_word_visitor *visit;
    void *context;
    lf_error *error;
    lf_list rows[MOST_LEVEL + 1]; /* the one at hand, for each level */
} walk;

static brief_line line_at(lf_waiting_lines *lines, uint64_t number) {
    brief_line found;
    lf_ledger_get(&lines->all, number - 1, &found);
    return found;
}

static square square_at(lf_waiting_lines *lines, uint64_t index) {
    square found;
    lf_ledger_get(&lines->squares, index, &found);
    return found;
}

static square square_of(const lf_macrocell_line *line) {
    uint64_t rows[8];
    for (int y = 0; y < 8; y++)
        rows[y] = line->cells >> 8 * y & 0xff;
    return (square){*line, lf_box_of_rows(rows, 8), lf_checksum_rows(rows, 1, 8)};
}

static lf_status status_of(const lf_waiting_lines *lines, lf_error *error) {
    LF_TRY(lf_ledger_status(&lines->all, error));
    return lf_ledger_status(&lines->squares, error);
}

int64_t lf_waiting_lines_level(lf_waiting_lines *lines, uint64_t number) {
    return line_at(lines, number).level;
}

static int64_t half_of(int64_t level) {
    return INT64_C(1) << level >> 1;
}

static lf_status add_to_row(walk *run, int64_t level, int64_t x, uint64_t number) {
    lf_list *row = &run->rows[level];
    LF_TRY(lf_list_reserve(row, 1, sizeof(placed_square), run->lines->budget,
                           "a row of the pattern", run->error));
    placed_square *squares = LF_LIST_ITEMS(placed_square, row);
    squares[row->count++] = (placed_square){x, line_at(run->lines, number).content};
    return LF_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static lf_status visit_row(walk *run, int64_t level, int64_t y) {
    const placed_square *row = LF_LIST_ITEMS(placed_square, &run->rows[level]);
    size_t count = run->rows[level].count;
    for (int line = 0; level <= LF_PICTURE_LEVEL && line < 8; line++)
        for (size_t i = 0; i < count; i++)
            if (row[i].content >> 8 * line & 0xff)
                run->visit(run->context, row[i].x, y + line, row[i].content >> 8 * line & 0xff);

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

static lf_status visit_lines(lf_waiting *cells, lf_word_visitor *visit, void *context,
                             lf_error *error) {
    if (lf_box_is_empty(cells->box)) return LF_OK;
    walk run = {(lf_waiting_lines *)cells, visit, context, error};
    int64_t level = run.lines->root.line.level;
    lf_status status = add_to_row(&run, level, -half_of(level), run.lines->all.count);
    if (status == LF_OK) status = visit_row(&run, level, LF_SPARSE_DY - half_of(level));
    for (size_t i = 0; i < LF_COUNT(run.rows); i++)
        lf_list_free(&run.rows[i], run.lines->budget);
    return status;
}

static lf_status sum_lines(lf_waiting *cells, uint64_t *checksum, lf_error *error) {
    (void)error;
    const square *root = &((lf_waiting_lines *)cells)->root;
    int64_t half = half_of(root->line.level);
    *checksum = lf_checksum_moved(root->checksum, -half, LF_SPARSE_DY - half);
    return LF_OK;
}

static void free_lines(lf_waiting *cells) {
    lf_ledger_free(&((lf_waiting_lines *)cells)->all);
    lf_ledger_free(&((lf_waiting_lines *)cells)->squares);
    free(cells);
}

lf_status lf_waiting_lines_create(lf_waiting_lines **lines, lf_world *world, lf_error *error) {
    lf_waiting_lines *made = *lines = calloc(1, sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    made->base = (lf_waiting){LF_EMPTY_BOX, visit_lines, sum_lines, free_lines};
    made->budget = &world->job.budget;
    world->waiting = &made->base;
    const lf_remote_calls *remote = world->job.remote;
    LF_TRY(lf_ledger_init(&made->all, remote, sizeof(brief_line), (size_t)2 * LF_MACROCELL_REACH,
                          error));
    return lf_ledger_init(&made->squares, remote, sizeof(square), LF_MACROCELL_REACH, error);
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

lf_status lf_waiting_lines_add(lf_waiting_lines *lines, const lf_macrocell_line *line,
                               lf_error *error) {
    if (line->level > MOST_LEVEL)
        return LF_FAIL(error, LF_ERROR_INPUT, "a macrocell for a grid has at most %d levels",
                       MOST_LEVEL);
    square made = square_of(line);
    for (int i = 0; i < 4; i++) {
        if (!line->quarters[i]) continue;
        brief_line brief = line_at(lines, line->quarters[i]);
        square part = brief.level > LF_PICTURE_LEVEL
                          ? square_at(lines, brief.content)
                          : square_of(&(lf_macrocell_line){brief.level, brief.content});
        add_quarter(&made, i, &part);
    }
    bool is_picture = line->level <= LF_PICTURE_LEVEL;
    lf_ledger_add(&lines->all,
                  &(brief_line){line->level, is_picture ? made.line.cells : lines->squares.count});
    if (!is_picture) lf_ledger_add(&lines->squares, &made);
    lines->root = made;
    lines->base.box =
        lf_box_moved(made.box, -half_of(line->level), LF_SPARSE_DY - half_of(line->level));
    return status_of(lines, error);
}
