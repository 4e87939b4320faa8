/* A unit is one world, as a byte a cell. It takes any rule and size. */
#include "kernels/bytes.h"
#include "life/batch/batch.h"

static lf_status prepare(lf_worlds *batch, lf_error *error) {
    (void)error;
    batch->worlds_a_unit = 1;
    batch->unit_words = lf_ceil_div(batch->cells, sizeof(uint64_t));
    return LF_OK;
}

static bool write_unit(const lf_worlds *batch, lf_unit unit, const uint8_t *cells) {
    int last = lf_states_of(lf_rule_of_world(batch, unit.first)) - 1;
    if (lf_find_byte_over(cells, batch->cells, (uint8_t)last) < batch->cells) return false;
    memcpy(unit.words, cells, (size_t)batch->cells);
    return true;
}

static void read_unit(const lf_worlds *batch, lf_unit unit, uint8_t *cells, int64_t apart) {
    (void)apart;
    memcpy(cells, unit.words, (size_t)batch->cells);
}

static void count_unit(const lf_worlds *batch, lf_unit unit, int64_t *populations, int64_t apart) {
    (void)apart;
    int64_t population = 0;
    for (int64_t i = 0; i < batch->cells; i++)
        population += ((const uint8_t *)unit.words)[i] != 0;
    *populations = population;
}

/* The threads and the memory that are left are split among the hands. */
static lf_status make_world(lf_hand *hand) {
    const lf_worlds *batch = hand->batch;
    lf_settings settings = {
        .threads = batch->job.settings.threads / batch->hand_count,
        .kernel = batch->job.settings.kernel,
        .max_memory = lf_budget_left(&batch->job.budget) / (uint64_t)batch->hand_count + 1};
    LF_TRY(lf_world_create(&hand->world, batch->grid.width, batch->grid.height, &settings,
                           &hand->failure));
    return lf_world_set_edges(hand->world, batch->grid.edges, &hand->failure);
}

static lf_status step_as_world(lf_hand *hand, lf_unit unit, uint64_t generations) {
    lf_box all = lf_extent_of(hand->batch->grid);
    if (!hand->world) LF_TRY(make_world(hand));
    LF_TRY(
        lf_world_use_rule(hand->world, lf_rule_of_world(hand->batch, unit.first), &hand->failure));
    LF_TRY(lf_world_write_window(hand->world, all, (uint8_t *)unit.words, &hand->failure));
    lf_world_set_generation(hand->world, 0);
    LF_TRY(lf_world_step(hand->world, generations, &hand->failure));
    return lf_world_read_window(hand->world, all, (uint8_t *)unit.words, &hand->failure);
}

static void step_unit(lf_hand *hand, lf_unit unit, uint64_t generations) {
    if (hand->status == LF_OK) hand->status = step_as_world(hand, unit, generations);
}

static lf_lanes compare_units(const lf_worlds *batch, const uint64_t *first,
                              const uint64_t *second) {
    return (lf_lanes){{memcmp(first, second, (size_t)batch->cells) != 0}};
}

static void copy_worlds(const lf_worlds *batch, uint64_t *to, const uint64_t *from,
                        const lf_lanes *which) {
    if (which->words[0] & 1) memcpy(to, from, (size_t)batch->cells);
}

const lf_layout lf_byte_layout = {prepare,   write_unit,    read_unit,  count_unit,
                                  step_unit, compare_units, copy_worlds};
