#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/machine.h"
#include "kernels/bytes.h"
#include "kernels/code/loops.h"
#include "life/batch/batch.h"
#include "life/rules/automaton.h"
#include "life/soup.h"

/* All worlds take a slice of the run before any takes the next, so that it can end between two. */
static const double SECONDS_A_SLICE = 0.1;
static const double CELLS_A_FIRST_SLICE = 1e9;
static const uint64_t MOST_BYTES = UINT64_C(1) << 50;
/* Reading, writing or counting a world costs about as much as this many generations. */
enum { LOOK_GENERATIONS = 16 };

static lf_status check_shape(const lf_worlds_shape *shape, lf_error *error) {
    LF_TRY(lf_check_grid_size(shape->width, shape->height, error));
    if (shape->count < 0)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a batch's count cannot be negative");
    if (shape->edges != LF_EDGES_DEAD && shape->edges != LF_EDGES_WRAP)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a batch's edges must be dead or wrap");
    for (int i = 0; i < shape->rule_count; i++)
        if (lf_has_edges(shape->rules[i]->topology))
            return LF_FAIL(error, LF_ERROR_ARGUMENT,
                           "the rule %s names a grid, but a batch has its own size and edges",
                           shape->rules[i]->text);
    for (int64_t i = 0; shape->choices && i < shape->count; i++)
        if (shape->choices[i] < 0 || shape->choices[i] >= shape->rule_count)
            return LF_FAIL(error, LF_ERROR_ARGUMENT,
                           "world %" PRId64 " has no rule number %" PRId32, i, shape->choices[i]);
    return LF_OK;
}

static lf_status take_rules(lf_worlds *batch, const lf_worlds_shape *shape, const char *purpose,
                            lf_error *error) {
    lf_budget *budget = &batch->job.budget;
    batch->rule_count = shape->choices && shape->rule_count > 1 ? shape->rule_count : 1;
    LF_TRY(lf_block_resize(&batch->rules, (double)batch->rule_count * sizeof(lf_any_rule), budget,
                           purpose, error));
    for (int i = 0; i < batch->rule_count; i++)
        ((lf_any_rule *)batch->rules.data)[i] =
            i < shape->rule_count ? shape->rules[i]->rule : (lf_any_rule){LF_CONWAY};
    if (!shape->choices || batch->rule_count == 1 || batch->count == 0) return LF_OK;
    LF_TRY(lf_block_resize(&batch->choices, (double)batch->count * sizeof(int32_t), budget, purpose,
                           error));
    memcpy(batch->choices.data, shape->choices, batch->choices.size);
    return LF_OK;
}

static lf_status start(lf_worlds *batch, const lf_worlds_shape *shape, lf_error *error) {
    lf_budget *budget = &batch->job.budget;
    char purpose[96];
    snprintf(purpose, sizeof purpose, "a batch of %" PRId64 " worlds of %" PRId64 "x%" PRId64,
             shape->count, shape->width, shape->height);
    /* No machine holds more, and below this no size can overflow. */
    double least =
        (double)shape->width * (double)shape->height * (double)lf_max(shape->count, 1) / 8;
    lf_budget most = {budget->limit < MOST_BYTES ? budget->limit : MOST_BYTES};
    if (least > (double)MOST_BYTES) return lf_budget_check(&most, least, purpose, error);
    batch->count = shape->count;
    batch->cells = shape->width * shape->height;
    batch->grid = (lf_topology){shape->edges, shape->width, shape->height};
    LF_TRY(take_rules(batch, shape, purpose, error));
    bool is_naive = batch->job.settings.kernel == LF_KERNEL_REFERENCE;
    batch->layout = !is_naive && lf_suits_lanes(batch) ? &lf_lane_layout : &lf_byte_layout;
    LF_TRY(batch->layout->prepare(batch, error));
    batch->unit_count = lf_ceil_div(batch->count, batch->worlds_a_unit);
    batch->hand_count = (int)lf_max(lf_min(batch->job.settings.threads, batch->unit_count), 1);
    LF_TRY(lf_block_reserve(
        &batch->units, (double)batch->unit_count * (double)batch->unit_words * sizeof(uint64_t),
        budget, purpose, error));
    return lf_block_resize(&batch->hands, (double)batch->hand_count * sizeof(lf_hand), budget,
                           purpose, error);
}

lf_status lf_worlds_create(lf_worlds **worlds, const lf_worlds_shape *shape,
                           const lf_settings *settings, lf_error *error) {
    *worlds = NULL;
    LF_TRY(check_shape(shape, error));
    lf_worlds *batch = calloc(1, sizeof *batch);
    if (!batch) return LF_FAIL_NO_MEMORY(error);
    lf_status status = lf_job_init(&batch->job, settings, error);
    if (status == LF_OK) status = start(batch, shape, error);
    if (status == LF_OK)
        *worlds = batch;
    else
        lf_worlds_free(batch);
    return status;
}

void lf_worlds_free(lf_worlds *worlds) {
    if (!worlds) return;
    for (size_t i = 0; i < worlds->hands.size / sizeof(lf_hand); i++)
        lf_world_free(((lf_hand *)worlds->hands.data)[i].world);
    lf_block *blocks[] = {&worlds->rules, &worlds->choices, &worlds->units,
                          &worlds->terms, &worlds->spares,  &worlds->hands};
    for (size_t i = 0; i < LF_COUNT(blocks); i++)
        lf_block_free(blocks[i], &worlds->job.budget);
    lf_drop_loops(&worlds->compiled);
    free(worlds);
}

static void write_unit(lf_hand *hand, lf_unit unit, void *cells) {
    const lf_worlds *batch = hand->batch;
    if (!batch->layout->write(batch, unit, (const uint8_t *)cells + unit.first * batch->cells))
        hand->status =
            LF_FAIL(&hand->failure, LF_ERROR_INPUT, "the cells changed while they were read");
}

lf_status lf_worlds_write(lf_worlds *worlds, const uint8_t *cells, lf_error *error) {
    lf_status status = lf_for_each_unit(
        worlds,
        (lf_unit_run){write_unit, (void *)cells, 0, LOOK_GENERATIONS, true, LF_ACTIVITY_READING},
        error);
    /* Threads may find any bad cell, but the message names the first. */
    for (int64_t world = 0; status == LF_ERROR_INPUT && world < worlds->count;
         world++, cells += worlds->cells) {
        int last = lf_states_of(lf_rule_of_world(worlds, world)) - 1;
        int64_t bad = lf_find_byte_over(cells, worlds->cells, (uint8_t)last);
        if (bad < worlds->cells)
            return LF_FAIL(error, status,
                           "world %" PRId64 ", row %" PRId64 ", column %" PRId64
                           ": expected 0 %s %d, found %d",
                           world, bad / worlds->grid.width, bad % worlds->grid.width,
                           last > 1 ? "to" : "or", last, cells[bad]);
    }
    return status;
}

typedef struct soup {
    double density;
    uint64_t seed;
} soup;

/* The spare room holds the unit's bytes, and then one world's bits. */
static void fill_unit(lf_hand *hand, lf_unit unit, void *context) {
    const soup *how = context;
    const lf_worlds *batch = hand->batch;
    int64_t width = batch->grid.width;
    uint8_t *cells = (uint8_t *)hand->spare;
    lf_patch rows = {lf_box_moved(lf_extent_of(batch->grid), 0, unit.first * batch->grid.height),
                     hand->spare + lf_ceil_div(batch->worlds_a_unit * batch->cells, 8),
                     lf_ceil_div(width, 64)};
    lf_job alone = {.settings.threads = 1, .team.most = 1};
    for (int world = 0; world < unit.count; world++) {
        lf_soup_fill(&rows, how->density, how->seed, &alone, 0, 1);
        for (int64_t y = rows.box.ymin; y <= rows.box.ymax; y++, cells += width)
            for (int64_t x = 0; x < width; x += 64)
                lf_bits_to_bytes(cells + x, lf_patch_row(&rows, y)[x / 64], 0,
                                 lf_min(width - x, 64));
        rows.box = lf_box_moved(rows.box, 0, batch->grid.height);
    }
    batch->layout->write(batch, unit, (uint8_t *)hand->spare);
}

lf_status lf_worlds_randomize(lf_worlds *worlds, double density, uint64_t seed, lf_error *error) {
    if (!(density >= 0 && density <= 1))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "density must be from 0 to 1, not %g", density);
    int64_t words = lf_ceil_div(worlds->worlds_a_unit * worlds->cells, 8) +
                    lf_ceil_div(worlds->grid.width, 64) * worlds->grid.height;
    int spares = (int)lf_ceil_div(words, worlds->unit_words);
    lf_status status =
        lf_for_each_unit(worlds,
                         (lf_unit_run){fill_unit, &(soup){density, seed}, spares,
                                       4 * LOOK_GENERATIONS, true, LF_ACTIVITY_READING},
                         error);
    lf_block_free(&worlds->spares, &worlds->job.budget);
    return status;
}

void lf_expect_batch_work(lf_worlds *batch, double generations) {
    if (batch->compiled.goes_by_lines)
        lf_expect_work(batch->job.kernels, &batch->compiled,
                       (double)batch->units.size / 8 * generations);
}

static void step_unit(lf_hand *hand, lf_unit unit, void *generations) {
    hand->batch->layout->step(hand, unit, *(uint64_t *)generations);
}

lf_status lf_worlds_step(lf_worlds *worlds, uint64_t generations, lf_error *error) {
    if (generations > LF_MAX_GENERATION - worlds->generation)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a world cannot go past generation 2^62");
    lf_expect_batch_work(worlds, (double)generations);
    uint64_t slice =
        2 + 2 * (uint64_t)(CELLS_A_FIRST_SLICE / 2 / (64 * (double)worlds->units.size + 1e4));
    for (uint64_t done = 0; done < generations;) {
        if (done > 0)
            LF_TRY(lf_report_progress(&worlds->job.settings, LF_ACTIVITY_STEPPING, done,
                                      generations, error));
        uint64_t now = generations - done < slice ? generations - done : slice;
        double start = lf_wall_seconds();
        LF_TRY(lf_for_each_unit(
            worlds, (lf_unit_run){step_unit, &now, worlds->layout == &lf_lane_layout, (double)now},
            error));
        if (lf_wall_seconds() - start < SECONDS_A_SLICE / 2 && slice < generations) slice *= 2;
        done += now;
        worlds->generation += now;
    }
    return LF_OK;
}

uint64_t lf_worlds_generation(const lf_worlds *worlds) {
    return worlds->generation;
}

typedef struct frame {
    void *all;
    int64_t index, count;
} frame;

static void read_unit(lf_hand *hand, lf_unit unit, void *context) {
    const frame *now = context;
    const lf_worlds *batch = hand->batch;
    batch->layout->read(batch, unit,
                        (uint8_t *)now->all + (unit.first * now->count + now->index) * batch->cells,
                        now->count * batch->cells);
}

static void count_unit(lf_hand *hand, lf_unit unit, void *context) {
    const frame *now = context;
    hand->batch->layout->count(
        hand->batch, unit, (int64_t *)now->all + unit.first * now->count + now->index, now->count);
}

static lf_status look(lf_worlds *batch, lf_unit_task *task, frame now, uint64_t every,
                      lf_error *error) {
    for (; now.index < now.count; now.index++) {
        if (now.index > 0) {
            LF_TRY(lf_report_progress(&batch->job.settings, LF_ACTIVITY_STEPPING,
                                      (uint64_t)(now.index - 1) * every,
                                      (uint64_t)(now.count - 1) * every, error));
            LF_TRY(lf_worlds_step(batch, every, error));
        }
        LF_TRY(lf_for_each_unit(
            batch, (lf_unit_run){task, &now, 0, LOOK_GENERATIONS, true, LF_ACTIVITY_WRITING},
            error));
    }
    return LF_OK;
}

lf_status lf_worlds_read(lf_worlds *worlds, int64_t frames, uint64_t every, uint8_t *cells,
                         lf_error *error) {
    return look(worlds, read_unit, (frame){cells, 0, frames}, every, error);
}

lf_status lf_worlds_count(lf_worlds *worlds, int64_t frames, uint64_t every, int64_t *populations,
                          lf_error *error) {
    return look(worlds, count_unit, (frame){populations, 0, frames}, every, error);
}
