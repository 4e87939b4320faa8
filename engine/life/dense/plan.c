#include "life/dense/plan.h"

#include <math.h>

#include "kernels/kernels.h"

/* Costs are in units of one generation of one panel row, and were measured roughly. */
static const double CONVERSION_COST = 2;   /* a row into a panel, or out of it */
static const double PIECE_COST = 0.12;     /* the same, more for each piece in the row */
static const double GENERATION_COST = 0.5; /* starting a generation of a chunk */
static const double SWAP_COST = 3;         /* between the folds of a resident slab */
static const double RELAY_COST = 3;        /* a row of halo each way, between rounds */
static const double SLAB_COST = 30;
static const double MEETING_COST = 400;    /* threads starting and ending a pass */
static const double SHIFT_COST = 3;        /* a panel row's worth of the shifting kernel */
static const double SHIFT_ROW_COST = 0.15; /* and each row's two ends */

/* About a second of a thread's work: progress and cancelling wait for the end of a pass. */
static const double MOST_WORDS_A_PASS = 8e9;
enum { SLOWDOWN_BY_LINES = 8, MOST_ROUNDS = 32 };
enum { DEPTH_ALWAYS_ALLOWED = 16, LEAST_DEPTH = 3, CUTS_A_THREAD = 3, LEAST_DEEP_CHUNK_ROWS = 10 };

/* The halo rows above a slab, or below it: only the dead row if there is no other slab. */
static int64_t halo_rows(const lf_plan *plan, int pieces) {
    return plan->halo_words == 0 && plan->bands == 1 && pieces == 1 ? 1 : plan->depth;
}

static double conversion_cost(double rows, int folds) {
    return SLAB_COST + rows * (CONVERSION_COST + folds * PIECE_COST);
}

static double streamed_cost(const lf_plan *plan, int folds) {
    double rows = (double)lf_ceil_div(plan->band_rows, folds);
    double halo = (double)halo_rows(plan, folds);
    double chunks = 1 + (rows + 2 * halo) / plan->chunk_rows;
    return (rows + halo + chunks * GENERATION_COST) * plan->depth +
           conversion_cost(2 * rows + 3 * halo, folds);
}

static int64_t resident_rows(const lf_plan *plan, int folds) {
    return lf_ceil_div(plan->band_rows + 2 * halo_rows(plan, 1), folds);
}

static double resident_cost(const lf_plan *plan, int folds) {
    int64_t rows = resident_rows(plan, folds);
    if (folds == 1 || rows > plan->most_resident_rows) return INFINITY;
    return ((double)rows + SWAP_COST) * plan->depth + conversion_cost(2 * (double)rows, folds);
}

static double slab_cost(const lf_plan *plan, int folds) {
    double streamed = streamed_cost(plan, folds);
    double resident = resident_cost(plan, folds);
    return resident < streamed ? resident : streamed;
}

static void add_strips(lf_plan *plan, int64_t count, int words, int folds) {
    bool resident = resident_cost(plan, folds) < streamed_cost(plan, folds);
    plan->strips[plan->kinds++] = (lf_strips){count, words, folds, resident};
    /* A resident slab has a swapped row at either end, and every ring repeats its first two. */
    int64_t rows = resident ? resident_rows(plan, folds) + 2 : lf_plan_stream_rows(plan);
    plan->ring_words = lf_max(plan->ring_words, (rows + 2) * plan->panel_words * plan->planes);
}

/* A resident slab folds its halo too, which is a row or more at either end. */
static int most_folds(const lf_plan *plan, int64_t words) {
    int64_t fitting = plan->panel_words / (words + 2 * (int64_t)plan->halo_words);
    return (int)lf_max(lf_min(fitting, plan->band_rows + 2), 1);
}

static int widest_strip(const lf_plan *plan, int folds) {
    return plan->panel_words / folds - 2 * plan->halo_words;
}

/* Covers the last `words` of the width. While it pays, a strip that fills its panel with one more
 * fold is split off, and leaves a narrower rest. */
static void add_narrow_strips(lf_plan *plan, int words) {
    while (plan->kinds + 1 < LF_MAX_STRIP_KINDS) {
        int folds = most_folds(plan, words) + 1;
        int filling = widest_strip(plan, folds);
        if (filling < 1 || folds > plan->band_rows) break;
        double split = slab_cost(plan, folds) + slab_cost(plan, most_folds(plan, words - filling));
        if (split >= slab_cost(plan, folds - 1)) break;
        add_strips(plan, 1, filling, folds);
        words -= filling;
    }
    add_strips(plan, 1, words, most_folds(plan, words));
}

static double pass_cost(const lf_plan *plan) {
    double cost = plan->bands > 1 ? MEETING_COST : 0;
    for (int i = 0; i < plan->kinds; i++)
        cost += (double)plan->strips[i].count * slab_cost(plan, plan->strips[i].folds);
    return cost;
}

/* Of a round after the first. */
static double round_cost(const lf_plan *plan) {
    double rows = (double)resident_rows(plan, plan->strips[0].folds);
    return MEETING_COST / 2 + SLAB_COST + (rows + SWAP_COST + RELAY_COST) * plan->depth;
}

static double generation_cost(const lf_plan *plan) {
    double later = plan->rounds > 1 ? (plan->rounds - 1) * round_cost(plan) : 0;
    return (pass_cost(plan) + later) / plan->rounds / plan->depth;
}

lf_plan lf_plan_make(const lf_plane *plane, bool wrap, int depth, int bands,
                     const lf_plan_limits *limits) {
    int planes = 1 + plane->upper_planes;
    int64_t row_bytes = limits->panel_words * (int64_t)sizeof(uint64_t) * planes;
    lf_plan lone = {.depth = depth,
                    .rounds = 1,
                    .panel_words = limits->panel_words,
                    .planes = planes,
                    /* Each chunk reads two rows more, which would weigh on a very short one. */
                    .chunk_rows = (int)lf_max(limits->level1_bytes * 2 / 3 / row_bytes,
                                              planes > 1 ? LEAST_DEEP_CHUNK_ROWS : 1),
                    .most_resident_rows = limits->level2_bytes * 2 / 3 / row_bytes,
                    .bands = bands,
                    .most_cuts = (bands - 1) * CUTS_A_THREAD,
                    .band_rows = lf_ceil_div(plane->height, bands)};

    lf_plan haloed = lone;
    haloed.halo_words = (int)lf_ceil_div(depth, 64);
    int full = widest_strip(&haloed, 1);
    if (plane->row_words >= full) add_strips(&haloed, plane->row_words / full, full, 1);
    if (plane->row_words % full) add_narrow_strips(&haloed, (int)(plane->row_words % full));
    if (wrap || plane->row_words > lone.panel_words) return haloed;

    add_strips(&lone, 1, (int)plane->row_words, most_folds(&lone, plane->row_words));
    if (lone.strips[0].resident && bands > 1 && plane->height / bands >= depth)
        lone.rounds = MOST_ROUNDS;
    return pass_cost(&lone) <= pass_cost(&haloed) ? lone : haloed;
}

int64_t lf_plan_shorten(lf_plan *plan, int64_t generations) {
    plan->depth = (int)lf_min(plan->depth, generations);
    plan->rounds = (int)lf_min(plan->rounds, generations / plan->depth);
    return (int64_t)plan->rounds * plan->depth;
}

double lf_plan_slab_cost(const lf_plan *plan, const lf_strips *strips) {
    return slab_cost(plan, strips->folds);
}

/* In whole cache lines, so that the fronts after them are aligned. */
int64_t lf_plan_band_words(const lf_plan *plan) {
    int64_t words = 0;
    for (int i = 0; i < plan->kinds; i++)
        words += plan->strips[i].count * lf_plan_halo_words(plan, &plan->strips[i]);
    return lf_ceil_div(words, LF_MAX_VECTOR_WORDS) * LF_MAX_VECTOR_WORDS;
}

int64_t lf_plan_words(const lf_plan *plan) {
    return plan->bands * (plan->ring_words + LF_FRONT_WORDS) +
           plan->planes * lf_plan_saved_words(plan);
}

static double shift_cost(const lf_plane *plane, const lf_plan_limits *limits) {
    int64_t words = lf_ceil_div(plane->row_words, limits->vector_words) * limits->vector_words;
    double row = (double)words * SHIFT_COST / limits->panel_words + SHIFT_ROW_COST;
    double alone = row * (double)plane->height;
    double together = alone / limits->threads + MEETING_COST / 2;
    return alone < together ? alone : together;
}

/* The ring should stay in the level 2 cache, and a pass should not last too long. */
static int64_t deepest_pass(const lf_plane *plane, const lf_plan_limits *limits) {
    int64_t cached = limits->level2_bytes / 4 / (limits->panel_words * (int64_t)sizeof(uint64_t)) /
                     (1 + plane->upper_planes);
    double words = (double)plane->row_words * (double)plane->height / limits->threads;
    int64_t brief =
        (int64_t)(MOST_WORDS_A_PASS / words / (limits->needs_panels ? SLOWDOWN_BY_LINES : 1));
    return lf_min(lf_max(lf_min(cached, brief), DEPTH_ALWAYS_ALLOWED), LF_MAX_DEPTH);
}

bool lf_plan_choose(lf_plan *plan, const lf_plane *plane, bool wrap, uint64_t generations,
                    const lf_plan_limits *limits) {
    static const int depths[] = {4, 6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128, 192, 256};
    if (generations < LEAST_DEPTH && !limits->needs_panels) return false;
    double least = limits->needs_panels ? INFINITY : shift_cost(plane, limits);
    int64_t deepest = deepest_pass(plane, limits);
    bool found = false;

    for (int bands = (int)lf_min(limits->threads, plane->height); bands > 0; bands /= 2) {
        for (size_t i = 0; i < LF_COUNT(depths) && depths[i] <= deepest; i++) {
            /* Passes of equal depth, so that the last is not a stub. */
            int64_t passes = lf_ceil_div((int64_t)generations, depths[i]);
            int depth = (int)lf_ceil_div((int64_t)generations, passes);
            lf_plan tried = lf_plan_make(plane, wrap, depth, bands, limits);
            tried.rounds = (int)lf_min(tried.rounds, passes);
            double cost = generation_cost(&tried);
            if (cost < least && lf_plan_bytes(&tried) <= limits->scratch_bytes) {
                *plan = tried;
                least = cost;
                found = true;
            }
            if (passes == 1) break;
        }
    }
    if (!found && limits->needs_panels) *plan = lf_plan_make(plane, wrap, 1, 1, limits);
    return found || limits->needs_panels;
}
