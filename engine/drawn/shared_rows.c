/* Reads the rows of a large grid on all threads. Most are as long as the one before, which tells
 * where each starts. The first line that turns out to be anything else is left to the caller. */
#include <stdatomic.h>

#include "drawn/text_grid.h"

/* A piece is parsed from the level 2 cache. Progress and cancelling wait for a round. */
enum { PIECE_BYTES = 128 << 10, ROUND_BYTES = 64 << 20, BYTES_A_WORD_OF_WORK = 2 };

typedef struct round_of_rows {
    const lf_text_grid *grid;
    int64_t line_bytes, piece_rows;
    lf_block pieces;            /* one for each thread */
    _Atomic int64_t plain_rows; /* before the first line that was found not to be one */
} round_of_rows;

static void stop_at(round_of_rows *round, int64_t row) {
    for (int64_t known = round->plain_rows; row < known;)
        if (atomic_compare_exchange_weak(&round->plain_rows, &known, row)) break;
}

static bool pack_line(const round_of_rows *round, const char *text, int64_t row) {
    lf_text_grid grid = *round->grid;
    grid.line = grid.whole = (lf_span){text, text + round->line_bytes - 1};
    const lf_plane *planes = grid.rows->planes;
    int64_t y = grid.rows->height + row;
    uint64_t *words[2] = {lf_plane_row(&planes[0], y), lf_plane_row(&planes[1], y)};
    return *grid.line.end == '\n' && lf_pack_text_row(&grid, words) && lf_line_holds_cells(&grid);
}

static void read_piece(void *context, int64_t index, int thread) {
    round_of_rows *round = context;
    int64_t row = index * round->piece_rows;
    int64_t end = lf_min(row + round->piece_rows, round->plain_rows);
    char *text = (char *)round->pieces.data + thread * round->piece_rows * round->line_bytes;
    if (row < end && lf_reader_fetch(round->grid->reader, row * round->line_bytes, text,
                                     (end - row) * round->line_bytes))
        for (; row < end && pack_line(round, text, row); row++)
            text += round->line_bytes;
    if (row < end) stop_at(round, row);
}

/* Only the room that the planes have already is used, so a wrong guess takes no memory. */
static int64_t rows_to_try(const lf_text_grid *grid, int64_t line_bytes) {
    const lf_plane *planes = grid->rows->planes;
    int64_t room = lf_min(lf_plane_spare_rows(&planes[0]), lf_plane_spare_rows(&planes[1]));
    return lf_min(room, lf_min(lf_reader_fetchable(grid->reader), ROUND_BYTES) / line_bytes);
}

bool lf_read_rows_together(lf_text_grid *grid) {
    int64_t line_bytes = lf_span_size(grid->whole) + 1;
    int64_t count = rows_to_try(grid, line_bytes);
    lf_job *job = grid->job;
    int threads = lf_team_size_for(&job->team, (double)(count * line_bytes) / BYTES_A_WORD_OF_WORK);
    round_of_rows round = {grid, line_bytes, lf_ceil_div(PIECE_BYTES, line_bytes), {0}, count};
    if (threads < 2 ||
        lf_block_resize(&round.pieces, (double)(threads * round.piece_rows * line_bytes),
                        &job->budget, "reading it", NULL) != LF_OK)
        return false;
    lf_team_run(&job->team, threads, lf_ceil_div(count, round.piece_rows), read_piece, &round);
    lf_block_free(&round.pieces, &job->budget);

    int64_t taken = round.plain_rows;
    grid->rows->height += taken;
    for (int i = 0; i < 2; i++)
        grid->rows->planes[i].height += taken;
    lf_reader_jump(grid->reader, taken * line_bytes, taken);
    return taken == count;
}
