/* Larger than Life, a generation at a time and in place.
 *
 * Each row becomes running sums, so that the live cells of any span are one subtraction. Going down
 * a row, a count gains the spans that its neighbourhood takes in, and loses those that it leaves.
 * For a square that is one span each way, whatever the range; other shapes take a number that grows
 * with it.
 */
#include "life/dense/schedule.h"

enum { STEPS_A_WORD = 40, WORDS_BETWEEN_REPORTS = 1 << 16 };

/* The cells within `half_width` of a count's column, in the row that lies `age` above the newest.
 */
typedef struct span {
    int age, half_width;
} span;

/* Lengths are in words of 64 cells. */
typedef struct range_pass {
    lf_plane *plane;
    const lf_compiled_rule *rule;
    const lf_kernels *kernels;
    const lf_range_kernels *counting;
    bool wrap;
    int bands, count_bytes;
    int64_t words; /* of a row, in whole vectors */
    int64_t margin, ring_rows;
    span (*changes)[2]; /* each is a span that is gained, and one that is lost */
    int change_count;
    uint64_t *scratch;
} range_pass;

/* A band's share of the scratch space. */
typedef struct room {
    uint64_t *halos; /* the live cells of the rows above the band, and then of those below */
    uint64_t *line;  /* those of one row, with a margin at either end */
    uint64_t *cells; /* the planes of one row */
    uint64_t *counts;
    uint64_t *ring; /* of sums, each as long as the line */
    uint64_t *end;
} room;

static int64_t line_words(const range_pass *pass) {
    return pass->words + 2 * pass->margin;
}

static int64_t count_words(const range_pass *pass, int64_t words) {
    return words * 8 * pass->count_bytes;
}

static double room_words(const range_pass *pass) {
    double rows = 2 * pass->rule->range.reach + pass->rule->states.planes + 8 * pass->count_bytes;
    return rows * (double)pass->words +
           (double)line_words(pass) * (double)(1 + count_words(pass, pass->ring_rows));
}

static room room_of(const range_pass *pass, int64_t band) {
    room own = {pass->scratch + band * (int64_t)room_words(pass)};
    own.line = own.halos + 2 * pass->words * pass->rule->range.reach;
    own.cells = own.line + line_words(pass);
    own.counts = own.cells + pass->words * pass->rule->states.planes;
    own.ring = own.counts + count_words(pass, pass->words);
    own.end = own.halos + (int64_t)room_words(pass);
    return own;
}

static void list_changes(range_pass *pass) {
    const lf_range *range = &pass->rule->range;
    int counts[2] = {0};
    for (int dy = range->reach; dy >= -range->reach - 1; dy--) {
        int widths[2] = {lf_half_width(range, dy), lf_half_width(range, dy + 1)};
        for (int i = 0; i < 2 && widths[0] != widths[1]; i++)
            if (widths[i] >= 0)
                pass->changes[counts[i]++][i] = (span){range->reach - dy, widths[i]};
    }
    pass->change_count = counts[0];
}

/* With more than two states, it leaves the row's planes in own->cells. */
static void find_alive(const range_pass *pass, const room *own, int64_t y, uint64_t *alive) {
    const lf_plane *plane = pass->plane;
    size_t bytes = (size_t)plane->row_words * sizeof *alive;
    const uint64_t *row = lf_plane_row(plane, y);
    if (!plane->upper_planes) {
        memcpy(alive, row, bytes);
        return;
    }
    for (int i = 0; i <= plane->upper_planes; i++)
        memcpy(own->cells + i * pass->words, row + i * plane->row_words, bytes);
    pass->kernels->find_alive(&pass->rule->states, alive, own->cells, pass->words, pass->words);
}

static int64_t top_of(const range_pass *pass, int64_t band) {
    return lf_part_start(pass->plane->height, pass->bands, band);
}

/* It also clears the rest of the room. */
static void save_halos(void *context, int64_t band, int thread) {
    (void)thread;
    const range_pass *pass = context;
    room own = room_of(pass, band);
    int64_t reach = pass->rule->range.reach;
    int64_t height = pass->plane->height;
    memset(own.halos, 0, (size_t)(own.end - own.halos) * sizeof *own.halos);
    for (int64_t i = 0; i < 2 * reach; i++) {
        int64_t y = top_of(pass, band + (i >= reach)) + i - reach;
        if (pass->wrap || (y >= 0 && y < height))
            find_alive(pass, &own, lf_modulo(y, height), own.halos + i * pass->words);
    }
}

static void fill_margins(const range_pass *pass, uint64_t *row) {
    int64_t width = pass->plane->width;
    for (int64_t i = -pass->margin; i < 0; i++)
        row[i] = lf_wrapped_word(row, width, i * 64);
    /* Backwards, since the row's last word must have no spare bits until the end. */
    for (int64_t i = pass->plane->row_words + pass->margin - 1; i >= width / 64; i--)
        row[i] = lf_wrapped_word(row, width, i * 64);
}

static uint64_t *sums_of(const range_pass *pass, const room *own, int64_t turn) {
    return own->ring +
           (turn + 2 * pass->ring_rows) % pass->ring_rows * count_words(pass, line_words(pass));
}

static void add_row(const range_pass *pass, const room *own, int64_t turn) {
    if (pass->wrap) fill_margins(pass, own->line + pass->margin);
    pass->counting->sum_row(sums_of(pass, own, turn), own->line, line_words(pass));
    for (int i = 0; i < pass->change_count; i++) {
        const void *ends[4];
        for (int lost = 0; lost < 2; lost++) {
            span part = pass->changes[i][lost];
            const char *sums = (const char *)sums_of(pass, own, turn - part.age);
            int64_t middle = pass->margin * 64;
            ends[lost ? 3 : 0] = sums + (middle + part.half_width) * pass->count_bytes;
            ends[lost ? 2 : 1] = sums + (middle - part.half_width - 1) * pass->count_bytes;
        }
        pass->counting->add_spans(own->counts, ends, pass->plane->row_words);
    }
}

static void finish_row(const range_pass *pass, const room *own, int64_t y) {
    const lf_plane *plane = pass->plane;
    const lf_states *states = &pass->rule->states;
    uint64_t *alive = own->line + pass->margin;
    find_alive(pass, own, y, alive);
    pass->counting->judge_counts(alive, own->counts, &pass->rule->range, plane->row_words);
    alive[plane->row_words - 1] &= lf_plane_last_mask(plane);
    if (states->planes > 1)
        pass->kernels->age_cells(states, own->cells, own->cells, pass->words, alive, pass->words);
    for (int i = 0; i < states->planes; i++)
        memcpy(lf_plane_row(plane, y) + i * plane->row_words,
               states->planes > 1 ? own->cells + i * pass->words : alive,
               (size_t)plane->row_words * sizeof *alive);
}

static void step_band(void *context, int64_t band, int thread) {
    (void)thread;
    const range_pass *pass = context;
    room own = room_of(pass, band);
    int64_t reach = pass->rule->range.reach;
    int64_t top = top_of(pass, band);
    int64_t rows = top_of(pass, band + 1) - top;
    uint64_t *alive = own.line + pass->margin;
    for (int64_t row = -reach; row < rows + reach; row++) {
        if (row >= 0 && row < rows)
            find_alive(pass, &own, top + row, alive);
        else
            memcpy(alive, own.halos + (reach + (row < 0 ? row : row - rows)) * pass->words,
                   (size_t)pass->words * sizeof *alive);
        add_row(pass, &own, row);
        if (row >= reach) finish_row(pass, &own, top + row - reach);
    }
}

static lf_status make_room(range_pass *pass, lf_block *scratch, lf_job *job, lf_error *error) {
    const lf_plane *plane = pass->plane;
    int threads = lf_team_size_for(&job->team,
                                   (double)plane->row_words * (double)plane->height * STEPS_A_WORD);
    /* A band first takes in a whole neighbourhood's rows, which a thin one would not repay. */
    pass->bands = (int)lf_max(lf_min(threads, plane->height / pass->ring_rows), 1);
    double changes = (double)lf_ceil_div(pass->ring_rows * (int64_t)sizeof *pass->changes, 64) * 64;
    double left = (double)lf_budget_left(&job->budget) + (double)scratch->size;
    while (pass->bands > 1 && changes + pass->bands * room_words(pass) * 8 > left)
        pass->bands /= 2;
    LF_TRY(lf_block_reserve(scratch, changes + pass->bands * room_words(pass) * 8, &job->budget,
                            "stepping this grid", error));
    pass->changes = scratch->data;
    pass->scratch = (uint64_t *)scratch->data + (size_t)changes / 8;
    list_changes(pass);
    return LF_OK;
}

static int64_t in_whole_vectors(int64_t cells) {
    return lf_ceil_div(cells, (int64_t)64 * LF_MAX_VECTOR_WORDS) * LF_MAX_VECTOR_WORDS;
}

lf_status lf_run_range(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                       uint64_t target, lf_error *error) {
    const lf_range *range = &run->compiled->range;
    /* A limit may be one more than the cells, and the highest number means none. */
    int most = lf_range_cells(range) + 2;
    int size = (most > UINT8_MAX) + (most > UINT16_MAX);
    range_pass pass = {plane,
                       run->compiled,
                       job->kernels,
                       &job->kernels->ranges[size],
                       run->topology.edges == LF_EDGES_WRAP,
                       .count_bytes = 1 << size,
                       .words = in_whole_vectors(plane->width),
                       .margin = lf_ceil_div(range->reach + 1, 64),
                       .ring_rows = 2 * range->reach + 2};
    for (int64_t unreported = 0; run->generation < target; run->generation++) {
        if (unreported >= WORDS_BETWEEN_REPORTS) LF_TRY(lf_report_run(job, run, error));
        unreported %= WORDS_BETWEEN_REPORTS;
        LF_TRY(make_room(&pass, scratch, job, error));
        lf_team_run(&job->team, pass.bands, pass.bands, save_halos, &pass);
        lf_team_run(&job->team, pass.bands, pass.bands, step_band, &pass);
        unreported += pass.words * (plane->height + pass.ring_rows);
    }
    return LF_OK;
}
