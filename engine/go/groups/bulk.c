/* The bulk pass, band by band: count the runs, link them, then label and tally row by row. */
#include "core/settings.h"
#include "go/groups/groups.h"

static const char PURPOSE[] = "finding the groups";

/* With its context, a band then has fewer than 2^32 points. */
static const int64_t MOST_BAND_POINTS = LF_MAX_GOBAN_WIDTH;

/* Several bands to a thread even out boards whose parts differ. */
enum { STEPS_A_WORD = 500, BANDS_A_THREAD = 4, LEAST_BAND_ROWS = 64 };

/* Progress and cancelling wait for the bands at hand, so a band is some 50 ms of work. */
enum { BRIEF_BAND_POINTS = 1 << 24 };

typedef struct bulk_pass {
    lf_groups *groups;
    lf_job *job;
    int threads;
    int first_band;        /* of those at hand */
    lf_block point_labels; /* three rows for each thread */
} bulk_pass;

static int threads_for(const lf_plane *plane, lf_job *job) {
    return lf_team_size_for(&job->team,
                            (double)plane->row_words * (double)plane->height * STEPS_A_WORD);
}

int lf_choose_bands(const lf_plane planes[2], lf_job *job) {
    int64_t height = planes->height;
    int64_t threads = threads_for(planes, job);
    int64_t bands = threads;
    if (threads > 1 && height >= threads * BANDS_A_THREAD * LEAST_BAND_ROWS)
        bands *= BANDS_A_THREAD;
    int64_t most_rows = lf_min(lf_max(BRIEF_BAND_POINTS / planes->width, LEAST_BAND_ROWS),
                               MOST_BAND_POINTS / planes->width);
    return (int)lf_min(lf_max(bands, lf_ceil_div(height, most_rows)), height);
}

void lf_groups_free(lf_groups *groups, lf_budget *budget) {
    lf_block *blocks[] = {&groups->band_block, &groups->word_block, &groups->run_block,
                          &groups->tally_block, &groups->spanning_block};
    for (size_t i = 0; i < LF_COUNT(blocks); i++)
        lf_block_free(blocks[i], budget);
}

static lf_status cut_into_bands(lf_groups *groups, lf_budget *budget, lf_error *error) {
    const lf_plane *planes = groups->planes;
    int64_t count = groups->band_count;
    int64_t words = (planes->height + count * LF_CONTEXT_ROWS) * planes->row_words + count;
    LF_TRY(lf_block_resize(&groups->band_block, (double)count * sizeof(lf_go_band), budget, PURPOSE,
                           error));
    LF_TRY(lf_block_resize(&groups->word_block, (double)words * sizeof(uint32_t), budget, PURPOSE,
                           error));
    groups->bands = groups->band_block.data;

    uint32_t *runs_before = groups->word_block.data;
    for (int64_t i = 0; i < count; i++) {
        lf_go_band *band = &groups->bands[i];
        int64_t own_top = lf_part_start(planes->height, count, i);
        band->context_rows = lf_min(own_top, LF_CONTEXT_ROWS);
        band->top = own_top - band->context_rows;
        band->row_count = lf_part_start(planes->height, count, i + 1) - band->top;
        band->rows =
            (lf_go_rows){lf_plane_row(&planes[0], band->top), lf_plane_row(&planes[1], band->top),
                         planes->row_words, runs_before, NULL};
        runs_before += band->row_count * planes->row_words + 1;
    }
    return LF_OK;
}

static void count_band(void *context, int64_t index, int thread) {
    (void)thread;
    const bulk_pass *pass = context;
    lf_go_band *band = &pass->groups->bands[pass->first_band + index];
    band->run_count = pass->job->kernels->count_runs(&band->rows, band->row_count);
}

/* The runs between their margins, and then `labels_before`. */
static int64_t run_entries(const lf_go_band *band) {
    return (int64_t)band->run_count + 2 * LF_GO_MARGIN + band->run_count / LF_RUNS_A_BLOCK + 1;
}

static lf_status allocate_runs(lf_groups *groups, lf_budget *budget, lf_error *error) {
    double entries = 0;
    for (int i = 0; i < groups->band_count; i++)
        entries += (double)run_entries(&groups->bands[i]);
    LF_TRY(lf_block_resize(&groups->run_block, entries * sizeof(uint32_t), budget, PURPOSE, error));
    uint32_t *next = groups->run_block.data;
    for (int i = 0; i < groups->band_count; i++) {
        lf_go_band *band = &groups->bands[i];
        band->rows.runs = next + LF_GO_MARGIN;
        band->labels_before = band->rows.runs + band->run_count + LF_GO_MARGIN;
        next += run_entries(band);
    }
    return LF_OK;
}

static void link_band(void *context, int64_t index, int thread) {
    (void)thread;
    const bulk_pass *pass = context;
    lf_go_band *band = &pass->groups->bands[pass->first_band + index];
    band->label_count = pass->job->kernels->link_rows(&band->rows, band->row_count);
}

static int64_t label_row_entries(const lf_groups *groups) {
    return groups->planes->row_words * 64 + 2 * LF_GO_MARGIN;
}

static lf_status allocate_tallies(bulk_pass *pass, lf_error *error) {
    lf_groups *groups = pass->groups;
    lf_budget *budget = &pass->job->budget;
    double labels = 1;
    for (int i = 0; i < groups->band_count; i++)
        labels += groups->bands[i].label_count;
    LF_TRY(
        lf_block_resize(&groups->tally_block, labels * sizeof(lf_tally), budget, PURPOSE, error));
    lf_tally *next = groups->tally_block.data;
    for (int i = 0; i < groups->band_count; i++) {
        groups->bands[i].tallies = next;
        next += groups->bands[i].label_count;
    }
    double entries = 3 * (double)label_row_entries(groups) * pass->threads;
    return lf_block_resize(&pass->point_labels, entries * sizeof(uint32_t), budget, PURPOSE, error);
}

static void sum_band(lf_go_band *band) {
    lf_group_totals totals = {0};
    for (uint32_t label = band->foreign_labels; label < band->label_count; label++)
        lf_add_to_totals(&totals, lf_tally_stones(band->tallies[label]),
                         lf_tally_liberties(band->tallies[label]));
    band->totals = totals;
}

/* Labelling keeps just ahead of the rows, so that each run is fetched from memory once. */
static void tally_band(void *context, int64_t index, int thread) {
    const bulk_pass *pass = context;
    const lf_kernels *kernels = pass->job->kernels;
    const lf_plane *plane = pass->groups->planes;
    lf_go_band *band = &pass->groups->bands[pass->first_band + index];
    int64_t row_entries = label_row_entries(pass->groups);
    uint32_t *ring = (uint32_t *)pass->point_labels.data + 3 * row_entries * thread + LF_GO_MARGIN;
    lf_go_count count = {.last_mask = lf_plane_last_mask(plane), .tallies = band->tallies};

    uint32_t labelled = 0;
    uint32_t next_label = 0;
    for (count.row = 0; count.row < band->row_count; count.row++) {
        while (labelled < lf_runs_before_row(band, count.row + 1)) {
            uint32_t end = (uint32_t)lf_min((int64_t)labelled + LF_RUNS_A_BLOCK, band->run_count);
            band->labels_before[labelled / LF_RUNS_A_BLOCK] = next_label;
            next_label = kernels->label_runs(band->rows.runs, labelled, end, next_label);
            labelled = end;
        }
        for (int back = 0; back < 3; back++)
            count.labels[back] = ring + (count.row + 3 - back) % 3 * row_entries;
        kernels->spread_row(&band->rows, count.row, count.labels[0]);
        count.rows_above = (int)lf_min(count.row, 2);
        count.has_row_below = band->top + count.row + 1 < plane->height;
        if (count.row >= band->context_rows) kernels->tally_row(&band->rows, &count);
    }
    sum_band(band);
}

/* The stage takes the whole pass from the share `from` of its work to `to`. */
static lf_status run_stage(bulk_pass *pass, lf_task *stage, double from, double to,
                           lf_error *error) {
    const lf_plane *plane = pass->groups->planes;
    uint64_t points = (uint64_t)(plane->width * plane->height);
    int bands = pass->groups->band_count;
    int round = pass->threads > 1 ? pass->threads * BANDS_A_THREAD : 1;
    for (pass->first_band = 0; pass->first_band < bands; pass->first_band += round) {
        double share = from + (to - from) * pass->first_band / bands;
        if (points > BRIEF_BAND_POINTS)
            LF_TRY(lf_report_progress(&pass->job->settings, LF_ACTIVITY_GO,
                                      (uint64_t)(share * (double)points), points, error));
        lf_team_run(&pass->job->team, pass->threads, lf_min(round, bands - pass->first_band), stage,
                    pass);
    }
    return LF_OK;
}

static lf_status run_pass(bulk_pass *pass, lf_error *error) {
    static const double COUNTED = 0.02;
    static const double LINKED = 0.3;
    lf_groups *groups = pass->groups;
    lf_job *job = pass->job;
    LF_TRY(cut_into_bands(groups, &job->budget, error));
    LF_TRY(run_stage(pass, count_band, 0, COUNTED, error));
    LF_TRY(allocate_runs(groups, &job->budget, error));
    LF_TRY(run_stage(pass, link_band, COUNTED, LINKED, error));
    LF_TRY(lf_join_seams(groups, &job->budget, error));
    LF_TRY(allocate_tallies(pass, error));
    LF_TRY(run_stage(pass, tally_band, LINKED, 1, error));
    return lf_gather_spanning(groups, &job->budget, error);
}

lf_status lf_find_groups(lf_groups *groups, const lf_plane planes[2], int bands, lf_job *job,
                         lf_error *error) {
    *groups = (lf_groups){.planes = planes, .band_count = bands};
    bulk_pass pass = {groups, job, bands > 1 ? (int)lf_min(lf_team_size(&job->team), bands) : 1};
    lf_status status = run_pass(&pass, error);
    lf_block_free(&pass.point_labels, &job->budget);
    if (status != LF_OK) lf_groups_free(groups, &job->budget);
    return status;
}
