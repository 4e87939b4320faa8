/* Writes a grid as macrocell lines from the top down, a row of squares at a time. */
#include "life/formats/macrocell.h"

enum { MOST_LEVEL = 64, LEAST_ROOT_LEVEL = 4, WAYS = 4 };

typedef struct written_line {
    lf_macrocell_line content;
    uint64_t number;
} written_line;

/* Places count from the root's top left. */
typedef struct grid_writer {
    const lf_plane *plane;
    lf_output *output;
    uint64_t left, top;
    uint64_t *rows[MOST_LEVEL][2]; /* line numbers: a row of squares, and the one below it */
    written_line *recent;
    uint64_t recent_count, lines;
} grid_writer;

/* The squares of a level that the grid's columns reach: the first, and how many. */
static uint64_t first_square(const grid_writer *file, int level) {
    return file->left >> level;
}

static uint64_t square_count(const grid_writer *file, int level) {
    return ((file->left + (uint64_t)file->plane->width - 1) >> level) - first_square(file, level) +
           1;
}

/* A new line takes the place of the oldest of the few that share its hash. */
static uint64_t number_of(grid_writer *file, const lf_macrocell_line *content) {
    uint64_t hash = lf_pool_hash(content, sizeof *content);
    written_line *ways = &file->recent[(hash * (file->recent_count / WAYS) >> 32) * WAYS];
    written_line *oldest = ways;
    for (written_line *known = ways; known < ways + WAYS; known++) {
        if (file->lines - known->number < LF_MACROCELL_REACH &&
            memcmp(&known->content, content, sizeof *content) == 0)
            return known->number;
        if (known->number < oldest->number) oldest = known;
    }
    lf_write_macrocell_line(file->output, content);
    *oldest = (written_line){*content, ++file->lines};
    return oldest->number;
}

static void add_cells(const grid_writer *file, const uint64_t *row, int line, uint64_t *pictures) {
    int shift = (int)(file->left % 8);
    for (int64_t i = 0; i < file->plane->row_words; i++) {
        uint64_t *picture = pictures + 8 * i;
        uint64_t spilt = row[i] >> 1 >> (63 - shift);
        if (spilt) picture[8] |= spilt << 8 * line;
        for (uint64_t cells = row[i] << shift; cells; cells >>= 8)
            *picture++ |= (cells & 0xff) << 8 * line;
    }
}

static void write_pictures(grid_writer *file, uint64_t top, uint64_t *numbers) {
    for (int line = 0; line < 8; line++) {
        uint64_t y = top + (uint64_t)line - file->top;
        if (y < (uint64_t)file->plane->height)
            add_cells(file, lf_plane_fetch(file->plane, (int64_t)y), line, numbers);
    }
    for (uint64_t i = 0; i < square_count(file, LF_PICTURE_LEVEL); i++)
        if (numbers[i])
            numbers[i] = number_of(file, &(lf_macrocell_line){LF_PICTURE_LEVEL, numbers[i]});
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the root's level.
static void write_row(grid_writer *file, int level, uint64_t top, uint64_t *numbers) {
    uint64_t count = square_count(file, level);
    uint64_t side = UINT64_C(1) << level;
    memset(numbers, 0, count * sizeof *numbers);
    if (top + side <= file->top || top >= file->top + (uint64_t)file->plane->height ||
        !lf_output_is_good(file->output))
        return;
    if (level == LF_PICTURE_LEVEL) {
        write_pictures(file, top, numbers);
        return;
    }
    uint64_t *const *halves = file->rows[level - 1];
    write_row(file, level - 1, top, halves[0]);
    write_row(file, level - 1, top + side / 2, halves[1]);
    uint64_t parts = square_count(file, level - 1);
    for (uint64_t i = 0; i < count; i++) {
        lf_macrocell_line node = {.level = level};
        for (unsigned quarter = 0; quarter < 4; quarter++) {
            uint64_t part = 2 * i + quarter % 2 - first_square(file, level - 1) % 2;
            if (part < parts) node.quarters[quarter] = halves[quarter / 2][part];
        }
        if (node.quarters[0] | node.quarters[1] | node.quarters[2] | node.quarters[3])
            numbers[i] = number_of(file, &node);
    }
}

/* The grid's middle is at (0, 0), as in Golly. */
lf_status lf_write_macrocell_grid(const lf_plane *plane, lf_output *output, lf_budget *budget,
                                  lf_error *error) {
    int root = LEAST_ROOT_LEVEL;
    while (INT64_C(1) << (root - 1) <= lf_max(plane->width, plane->height) / 2 + LF_SPARSE_DY)
        root++;
    uint64_t half = UINT64_C(1) << (root - 1);
    grid_writer file = {plane, output, half - (uint64_t)(plane->width / 2),
                        half - (uint64_t)(plane->height / 2 + LF_SPARSE_DY)};
    file.recent_count = (uint64_t)lf_min(4 * plane->row_words * (plane->height + 64),
                                         (int64_t)2 * LF_MACROCELL_REACH);
    uint64_t numbers = 0;
    for (int level = LF_PICTURE_LEVEL; level < root; level++)
        numbers += 2 * square_count(&file, level);
    lf_block memory = {0};
    LF_TRY(lf_block_resize(&memory,
                           (double)(file.recent_count * sizeof(written_line)) +
                               (double)numbers * sizeof(uint64_t),
                           budget, "writing a macrocell", error));
    file.recent = memory.data;
    uint64_t *next = (uint64_t *)(file.recent + file.recent_count);
    for (int level = LF_PICTURE_LEVEL; level < root; level++)
        for (int i = 0; i < 2; i++, next += square_count(&file, level))
            file.rows[level][i] = next;
    write_row(&file, root, 0, &(uint64_t){0});
    lf_block_free(&memory, budget);
    return LF_OK;
}
