/* A unit is a grid of vectors, with a ring of ghost cells that stand for what lies beyond the
 * edges. Its rows are stepped as one long run, ghosts and all, and then the ghosts are put right.
 */
#include "life/batch/batch.h"
#include "life/rules/notation.h"

/* With fewer worlds most lanes would be idle, and larger ones would not stay in the cache. */
enum { LEAST_WORLDS = 16, MOST_CELLS = 1 << (LF_LANE_DIGITS - 1) };

static bool all_count_neighbours(const lf_worlds *batch) {
    for (int i = 0; i < batch->rule_count; i++)
        if (((const lf_any_rule *)batch->rules.data)[i].family != LF_FAMILY_COUNTS) return false;
    return true;
}

bool lf_suits_lanes(const lf_worlds *batch) {
    const lf_any_rule *rule = batch->rules.data;
    bool is_one_table = batch->rule_count == 1 && !rule->extra_states && !rule->range.reach;
    return batch->count >= LEAST_WORLDS && batch->cells <= MOST_CELLS &&
           (is_one_table || all_count_neighbours(batch));
}

static int64_t vector_words(const lf_worlds *batch) {
    return batch->job.kernels->vector_words;
}

static int64_t pitch_of(const lf_worlds *batch) {
    return (batch->grid.width + 2) * vector_words(batch);
}

static int64_t place_of(const lf_worlds *batch, int64_t x, int64_t y) {
    return (y + 1) * pitch_of(batch) + (x + 1) * vector_words(batch);
}

static lf_status spell_out_rules(lf_worlds *batch, lf_error *error) {
    int64_t words = vector_words(batch);
    double units = (double)lf_ceil_div(batch->count, batch->worlds_a_unit);
    LF_TRY(lf_block_resize(&batch->terms, units * LF_LANE_TERMS * (double)words * sizeof(uint64_t),
                           &batch->job.budget, "the batch", error));
    for (int64_t world = 0; world < batch->count; world++) {
        lf_rule rule = lf_rule_of_world(batch, world)->counts;
        uint64_t *word = (uint64_t *)batch->terms.data +
                         world / batch->worlds_a_unit * LF_LANE_TERMS * words + world / 64 % words;
        for (uint32_t terms = lf_lane_terms(rule.birth, rule.survival); terms; terms &= terms - 1)
            word[__builtin_ctz(terms) * words] |= UINT64_C(1) << world % 64;
    }
    return LF_OK;
}

static lf_status prepare(lf_worlds *batch, lf_error *error) {
    int64_t words =
        place_of(batch, 0, batch->grid.height + 1) + (LF_LANE_STEP_UNIT + 1) * vector_words(batch);
    batch->worlds_a_unit = 64 * vector_words(batch);
    batch->unit_words = lf_ceil_div(words, LF_MAX_VECTOR_WORDS) * LF_MAX_VECTOR_WORDS;
    if (batch->rule_count > 1) return spell_out_rules(batch, error);
    lf_any_rule rule = *lf_rule_of_world(batch, 0);
    lf_any_rule_compile(&rule, &batch->compiled);
    if (batch->compiled.is_life || batch->compiled.goes_by_lines) return LF_OK;
    /* As a table it can get a loop by lines. Until then it goes by its terms. */
    lf_counts counts = lf_counts_of_rule(rule.counts);
    lf_any_rule_compile(
        &(lf_any_rule){.family = LF_FAMILY_TABLE, .table = lf_table_of_counts(&counts)},
        &batch->compiled);
    return spell_out_rules(batch, error);
}

static void renew_ghosts(const lf_worlds *batch, uint64_t *words) {
    int64_t width = batch->grid.width;
    int64_t height = batch->grid.height;
    const int64_t copies[4][2] = {{place_of(batch, -1, 0), place_of(batch, width - 1, 0)},
                                  {place_of(batch, width, 0), place_of(batch, 0, 0)},
                                  {0, place_of(batch, -1, height - 1)},
                                  {place_of(batch, -1, height), place_of(batch, -1, 0)}};
    for (int i = 0; i < 4; i++)
        batch->job.kernels->lanes.copy_vectors(
            words + copies[i][0], batch->grid.edges == LF_EDGES_WRAP ? words + copies[i][1] : NULL,
            i < 2 ? height : width + 2, i < 2 ? pitch_of(batch) : vector_words(batch));
}

/* Between one word of each of these cells' vectors and a row of words. */
static void move_piece(const lf_worlds *batch, uint64_t *lane, int64_t first, int64_t count,
                       uint64_t *piece, bool into_unit) {
    int64_t width = batch->grid.width;
    int64_t words = vector_words(batch);
    for (int64_t x = first % width, y = first / width, run; count > 0;
         count -= run, piece += run, x = 0, y++) {
        uint64_t *row = lane + place_of(batch, x, y);
        run = lf_min(count, width - x);
        for (int64_t i = 0; i < run && into_unit; i++)
            row[i * words] = piece[i];
        for (int64_t i = 0; i < run && !into_unit; i++)
            piece[i] = row[i * words];
    }
}

static bool write_unit(const lf_worlds *batch, lf_unit unit, const uint8_t *cells) {
    uint64_t piece[LF_LANE_PIECE];
    bool is_good = true;
    for (int world = 0; world < unit.count && is_good; world += 64) {
        for (int64_t at = 0; at < batch->cells && is_good; at += LF_LANE_PIECE) {
            int64_t count = lf_min(batch->cells - at, LF_LANE_PIECE);
            is_good = batch->job.kernels->lanes.pack(piece, cells + world * batch->cells + at,
                                                     batch->cells,
                                                     (int)lf_min(unit.count - world, 64), count);
            if (is_good) move_piece(batch, unit.words + world / 64, at, count, piece, true);
        }
    }
    renew_ghosts(batch, unit.words);
    return is_good;
}

static void read_unit(const lf_worlds *batch, lf_unit unit, uint8_t *cells, int64_t apart) {
    uint64_t piece[LF_LANE_PIECE] = {0};
    for (int world = 0; world < unit.count; world += 64) {
        for (int64_t at = 0; at < batch->cells; at += LF_LANE_PIECE) {
            int64_t count = lf_min(batch->cells - at, LF_LANE_PIECE);
            move_piece(batch, unit.words + world / 64, at, count, piece, false);
            batch->job.kernels->lanes.unpack(cells + world * apart + at, apart,
                                             (int)lf_min(unit.count - world, 64), count, piece);
        }
    }
}

static void count_unit(const lf_worlds *batch, lf_unit unit, int64_t *populations, int64_t apart) {
    uint64_t digits[LF_LANE_DIGITS][LF_MAX_VECTOR_WORDS];
    batch->job.kernels->lanes.count(digits, unit.words + place_of(batch, 0, 0), batch->grid.width,
                                    batch->grid.height, pitch_of(batch));
    for (int world = 0; world < unit.count; world++) {
        uint64_t population = 0;
        for (int digit = 0; batch->cells >> digit; digit++)
            population |= (digits[digit][world / 64] >> world % 64 & 1) << digit;
        populations[world * apart] = (int64_t)population;
    }
}

static void step_unit(lf_hand *hand, lf_unit unit, uint64_t generations) {
    const lf_worlds *batch = hand->batch;
    int64_t turn = LF_LANE_STEP_UNIT * vector_words(batch);
    int64_t words = lf_ceil_div(batch->grid.height * pitch_of(batch), turn) * turn;
    const uint64_t *terms = batch->terms.data;
    if (terms) terms += unit.first / 64 * LF_LANE_TERMS;
    uint64_t *both[2] = {unit.words, hand->spare};
    for (uint64_t i = 0; i < generations; i++) {
        batch->job.kernels->lanes.step(both[~i & 1] + place_of(batch, 0, 0), both[i & 1],
                                       pitch_of(batch), words, &batch->compiled, terms);
        renew_ghosts(batch, both[~i & 1]);
    }
    if (generations & 1)
        memcpy(unit.words, hand->spare, (size_t)batch->unit_words * sizeof(uint64_t));
}

static lf_lanes compare_units(const lf_worlds *batch, const uint64_t *first,
                              const uint64_t *second) {
    lf_lanes differing = {{0}};
    batch->job.kernels->lanes.find_differences(&differing, first, second,
                                               place_of(batch, -1, batch->grid.height));
    return differing;
}

static void copy_worlds(const lf_worlds *batch, uint64_t *to, const uint64_t *from,
                        const lf_lanes *which) {
    batch->job.kernels->lanes.copy_lanes(to, from, which, batch->unit_words);
}

const lf_layout lf_lane_layout = {prepare,   write_unit,    read_unit,  count_unit,
                                  step_unit, compare_units, copy_worlds};
