/* Puts the reference's groups in the form that the bulk pass gives. */
#include "core/error.h"
#include "go/groups/groups.h"
#include "reference/go_groups.h"

static const char PURPOSE[] = "the reference kernel";

static void take_over(lf_groups *groups, const lf_reference_board *board, int64_t count) {
    lf_go_band *band = groups->bands;
    for (int64_t i = 0; i < count; i++) {
        band->tallies[i] = board->groups[i].liberties << 32 | board->groups[i].stones;
        lf_add_to_totals(&groups->totals, board->groups[i].stones, board->groups[i].liberties);
    }
    uint32_t *runs_before = band->rows.runs_before;
    for (int64_t i = 0; i < board->width * board->height; i++) {
        int64_t x = i % board->width;
        if (x % 64 == 0) *runs_before++ = band->run_count;
        if (board->points[i] == LF_POINT_EMPTY ||
            (x > 0 && board->points[i - 1] == board->points[i]))
            continue;
        if (band->run_count % LF_RUNS_A_BLOCK == 0)
            band->labels_before[band->run_count / LF_RUNS_A_BLOCK] = band->label_count;
        band->rows.runs[band->run_count++] = (uint32_t)board->group_at[i];
        band->label_count += board->group_at[i] == band->label_count;
    }
}

static lf_status find(lf_groups *groups, lf_block *scratch, lf_budget *budget, lf_error *error) {
    const lf_plane *planes = groups->planes;
    int64_t points = planes->width * planes->height;
    if (points > UINT32_MAX)
        return LF_FAIL(error, LF_ERROR_UNSUPPORTED, "the reference kernel takes under 2^32 points");
    double size = (double)points;
    LF_TRY(lf_block_resize(scratch, size * (LF_REFERENCE_POINT_BYTES + 1), budget, PURPOSE, error));
    LF_TRY(lf_block_resize(&groups->band_block, sizeof(lf_go_band), budget, PURPOSE, error));
    LF_TRY(
        lf_block_resize(&groups->run_block, 3 * size * sizeof(uint32_t), budget, PURPOSE, error));
    LF_TRY(lf_block_resize(&groups->tally_block, size * sizeof(lf_tally), budget, PURPOSE, error));
    uint32_t *runs = groups->run_block.data;
    groups->bands = groups->band_block.data;
    *groups->bands = (lf_go_band){.rows = {planes[0].block.data, planes[1].block.data,
                                           planes->row_words, runs + points, runs},
                                  .row_count = planes->height,
                                  .labels_before = runs + 2 * points,
                                  .tallies = groups->tally_block.data};

    uint8_t *bytes = (uint8_t *)scratch->data + (size_t)points * LF_REFERENCE_POINT_BYTES;
    for (int64_t i = 0; i < points; i++)
        bytes[i] = (uint8_t)lf_stone_at(planes, i % planes->width, i / planes->width);
    lf_reference_board board =
        lf_reference_board_in(scratch->data, bytes, planes->width, planes->height);
    take_over(groups, &board, lf_reference_groups(&board));
    return LF_OK;
}

lf_status lf_find_groups_naively(lf_groups *groups, const lf_plane planes[2], lf_job *job,
                                 lf_error *error) {
    *groups = (lf_groups){.planes = planes, .band_count = 1};
    lf_block scratch = {0};
    lf_status status = find(groups, &scratch, &job->budget, error);
    lf_block_free(&scratch, &job->budget);
    if (status != LF_OK) lf_groups_free(groups, &job->budget);
    return status;
}
