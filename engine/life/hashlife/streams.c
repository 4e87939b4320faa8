/* The world is kept as two layers. The second has the ships that fly backwards along any axis, and
 * the first has all else. Where the layers provably pass each other, each is simply moved.
 * Elsewhere they go through Gosper's algorithm together, down to single blocks, which are stepped
 * as one and then sorted into layers again. A cell in the wrong layer costs time, but changes no
 * result.
 *
 * A list of layers has all the first ones, and then all the second ones. */
#include "life/hashlife/streams.h"

#include "life/hashlife/drift.h"
#include "life/patch.h"

/* What an overlay's result is for. */
enum { TO_SORT = 1, TO_STEP, TO_MERGE };
/* In a quarter of a node's side in generations, ships go whole sixteenths of that side. */
enum { SIXTEENTH = 4, MOST_PAIRS = LF_BATCH_NODES / 2 };

static bool make_overlays(lf_stepper *run, const uint32_t *layers, uint32_t *overlays, int pairs,
                          int level, uint32_t purpose) {
    lf_joining *end = run->joins;
    for (int i = 0; i < pairs; i++) {
        uint64_t both = lf_pair(layers[i], layers[pairs + i]);
        end = lf_ask_to_join(end, run->worker.table, &overlays[i], both,
                             both ? lf_pair(purpose, 0) : 0);
    }
    return lf_worker_join_all(&run->worker, level + LF_OVERLAY, run->joins, end);
}

static uint32_t purpose_of(const lf_stepper *run) {
    return run->step == LF_NO_TIME ? TO_SORT : TO_STEP;
}

static uint32_t merged_blocks(lf_worker *worker, uint32_t first, uint32_t second) {
    if (!first || !second) return first | second;
    uint32_t made[4];
    for (int i = 0; i < 4; i++) {
        uint32_t a = lf_node_at(worker->table, first)->quarters[i];
        uint32_t b = lf_node_at(worker->table, second)->quarters[i];
        made[i] = a | b;
        if (!a || !b) continue;
        lf_leaf both;
        for (int y = 0; y < 32; y++)
            both.rows[y] =
                lf_leaf_at(worker->table, a)->rows[y] | lf_leaf_at(worker->table, b)->rows[y];
        made[i] = lf_worker_leaf(worker, &both);
    }
    return lf_worker_join(worker, LF_BLOCK_LEVEL, made[0], made[1], made[2], made[3]);
}

/* Gives the block at another time than its result, and how many moves a ship makes from then to
 * the result. The present serves, unless a ship has had no time to move. A jump of 1 or 2
 * generations is sorted badly, but is too short for layers to be moved apart anyway. */
static int find_other_time(const lf_stepper *run, uint32_t block, uint64_t rows[64]) {
    int generations = run->step == LF_NO_TIME ? 0 : 1 << lf_step_at_level(run, LF_BLOCK_LEVEL);
    if (generations >= LF_DRIFT_GENERATIONS) {
        lf_rows_of_block(run->worker.table, block, rows);
        return generations / LF_DRIFT_GENERATIONS;
    }
    lf_block_phases phases;
    lf_find_phases(run, block, &phases);
    memcpy(rows, phases.rows[LF_DRIFT_GENERATIONS], sizeof *phases.rows);
    return -1;
}

/* Moves to the second leaf those cells of the first, the block's result, that fly backwards. */
__attribute__((noinline)) static void sort_result(lf_stepper *run, uint32_t block, uint32_t *first,
                                                  uint32_t *second) {
    enum { RIM = 16 }; /* of a block, round its result */
    uint64_t other[64];
    int moves = find_other_time(run, block, other);
    lf_leaf layers[2] = {*lf_leaf_at(run->worker.table, *first)};
    uint64_t result[64];
    for (int y = 0; y < 32; y++)
        result[RIM + y] = (uint64_t)layers[0].rows[y] << RIM;
    uint32_t columns = 0;
    for (int axis = 0; axis < LF_AXES; axis++) {
        uint64_t ships[64];
        lf_find_ships(result, other, lf_heading_times(lf_heading_of(axis, LF_BACKWARDS), moves),
                      RIM, ships);
        for (int y = 0; y < 32; y++) {
            columns |= layers[1].rows[y] |= (uint32_t)(ships[RIM + y] >> RIM);
            layers[0].rows[y] &= ~layers[1].rows[y];
        }
    }
    if (!columns) return;
    *first = lf_worker_leaf(&run->worker, &layers[0]);
    *second = lf_worker_leaf(&run->worker, &layers[1]);
}

static bool step_blocks_as_one(lf_stepper *run, const uint32_t *layers, uint32_t *results,
                               int count, int level) {
    int pairs = count / 2;
    uint32_t *blocks = lf_stack_take(run, pairs);
    for (int i = 0; i < pairs; i++)
        blocks[i] = merged_blocks(&run->worker, layers[i], layers[pairs + i]);
    if (run->worker.status != LF_OK) return false;
    if (run->step != LF_NO_TIME && !lf_step_nodes(run, blocks, results, pairs, level)) return false;
    for (int i = 0; i < pairs; i++) {
        if (run->step == LF_NO_TIME)
            results[i] = lf_worker_middle(
                &run->worker, lf_node_at(run->worker.table, blocks[i])->quarters, level);
        results[pairs + i] = 0;
        if (results[i]) sort_result(run, blocks[i], &results[i], &results[pairs + i]);
    }
    run->top = blocks;
    return run->worker.status == LF_OK;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
/* The square of 2^size sixteenths of a node's side, whose top left is at (x, y) in those. */
static uint32_t square_within(lf_worker *worker, uint32_t node, int level, int x, int y, int size) {
    if (((x | y) & ((1 << size) - 1)) == 0) {
        for (int bit = SIXTEENTH - 1; bit >= size; bit--)
            node = lf_node_at(worker->table, node)->quarters[(y >> bit & 1) * 2 + (x >> bit & 1)];
        return node;
    }
    uint32_t parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = square_within(worker, node, level, x + (i % 2 << (size - 1)),
                                 y + (i / 2 << (size - 1)), size - 1);
    return lf_worker_join(worker, level - SIXTEENTH + size, parts[0], parts[1], parts[2], parts[3]);
}

static bool step_apart(lf_stepper *run, const uint32_t *layers, uint32_t *results, int count,
                       int level) {
    if (level - SIXTEENTH < LF_LEAF_LEVEL) return lf_step_nodes(run, layers, results, count, level);
    for (int i = 0, pairs = count / 2; i < pairs; i++) {
        int axis = lf_axis_of_passing(run, layers[i], layers[pairs + i], level);
        for (int way = LF_FORWARDS, at = i; way <= LF_BACKWARDS; way++, at += pairs) {
            lf_heading move = lf_heading_of(axis, way);
            results[at] = layers[at] ? square_within(&run->worker, layers[at], level, 4 - move.dx,
                                                     4 - move.dy, SIXTEENTH - 1)
                                     : 0;
        }
    }
    return run->worker.status == LF_OK;
}

static lf_stepping step_layers;

static bool step_together(lf_stepper *run, const uint32_t *layers, uint32_t *results, int count,
                          int level) {
    if (level == LF_BLOCK_LEVEL) return step_blocks_as_one(run, layers, results, count, level);
    return lf_step_by_parts(run, layers, results, count, level, step_layers);
}

/* Steps the overlays whose bits are set in `chosen`. */
static bool step_chosen(lf_stepper *run, const uint32_t *overlays, uint32_t *results,
                        uint32_t chosen, int level, lf_stepping *how) {
    int pairs = __builtin_popcount(chosen);
    if (pairs == 0) return true;
    uint32_t *layers = lf_stack_take(run, 2 * pairs);
    uint32_t *stepped = lf_stack_take(run, 2 * pairs);
    for (uint32_t left = chosen, *layer = layers; left; left &= left - 1, layer++) {
        const lf_node *overlay = lf_node_at(run->worker.table, overlays[__builtin_ctz(left)]);
        layer[0] = overlay->quarters[0];
        layer[pairs] = overlay->quarters[1];
    }
    if (!how(run, layers, stepped, 2 * pairs, level) ||
        !make_overlays(run, stepped, layers, pairs, level - 1, purpose_of(run)))
        return false;
    for (uint32_t left = chosen, *made = layers; left; left &= left - 1)
        results[__builtin_ctz(left)] = *made++;
    run->top = layers;
    return true;
}

static bool step_overlays(lf_stepper *run, const uint32_t *overlays, uint32_t *results, int count,
                          int level) {
    uint32_t apart = 0;
    for (int i = 0; i < count && run->step >= level - 2; i++) {
        const uint32_t *layers = lf_node_at(run->worker.table, overlays[i])->quarters;
        apart |= (uint32_t)(lf_axis_of_passing(run, layers[0], layers[1], level) != LF_NO_AXIS)
                 << i;
    }
    return run->worker.status == LF_OK &&
           step_chosen(run, overlays, results, apart, level, step_apart) &&
           step_chosen(run, overlays, results, (uint32_t)lf_low_bits(count) & ~apart, level,
                       step_together);
}

/* It leaves its overlays on the stack, so that a collection spares their results. */
static bool step_layers(lf_stepper *run, const uint32_t *layers, uint32_t *results, int count,
                        int level) {
    int pairs = count / 2;
    uint32_t *overlays = lf_stack_take(run, pairs);
    if (!make_overlays(run, layers, overlays, pairs, level, purpose_of(run)) ||
        !lf_step_remembered(run, overlays, results, pairs, level, step_overlays, MOST_PAIRS))
        return false;
    for (int i = 0; i < pairs; i++) {
        const uint32_t *stepped = lf_node_at(run->worker.table, results[i])->quarters;
        results[i] = stepped[0];
        results[pairs + i] = stepped[1];
    }
    return true;
}

static lf_stepping merge_overlays;

/* Gives half as many results. */
static bool merge_layers(lf_stepper *run, uint32_t *layers, uint32_t *results, int pairs,
                         int level) {
    uint32_t *overlays = lf_stack_take(run, pairs);
    uint32_t *alone = lf_stack_take(run, pairs);
    for (int i = 0; i < pairs; i++) {
        alone[i] = layers[i] && layers[pairs + i] ? 0 : layers[i] | layers[pairs + i];
        if (alone[i]) layers[i] = layers[pairs + i] = 0;
    }
    if (!make_overlays(run, layers, overlays, pairs, level, TO_MERGE) ||
        !lf_step_remembered(run, overlays, results, pairs, level, merge_overlays, LF_BATCH_NODES))
        return false;
    for (int i = 0; i < pairs; i++)
        results[i] |= alone[i];
    run->top = overlays;
    return true;
}

static bool merge_overlays(lf_stepper *run, const uint32_t *overlays, uint32_t *results, int count,
                           int level) {
    const lf_nodes *table = run->worker.table;
    if (level == LF_BLOCK_LEVEL) {
        for (int i = 0; i < count; i++) {
            const uint32_t *layers = lf_node_at(table, overlays[i])->quarters;
            results[i] = merged_blocks(&run->worker, layers[0], layers[1]);
        }
        return run->worker.status == LF_OK;
    }
    uint32_t *quarters = lf_stack_take(run, 8 * count);
    uint32_t *merged = lf_stack_take(run, 4 * count);
    for (ptrdiff_t i = 0; i < 2 * count; i++) {
        uint32_t layer = lf_node_at(table, overlays[i % count])->quarters[i / count];
        memcpy(quarters + 4 * i, lf_node_at(table, layer)->quarters, 4 * sizeof *quarters);
    }
    if (!merge_layers(run, quarters, merged, 4 * count, level - 1)) return false;
    lf_joining *end = run->joins;
    for (ptrdiff_t i = 0; i < count; i++)
        end = lf_ask_to_join(end, table, &results[i], lf_half(merged + 4 * i),
                             lf_half(merged + 4 * i + 2));
    run->top = quarters;
    return lf_worker_join_all(&run->worker, level, run->joins, end);
}
// NOLINTEND(misc-no-recursion)

/* A jump of no time sorts the cells into layers. */
bool lf_step_streams(lf_stepper *run, uint32_t node, uint32_t *result, int level) {
    uint32_t *layers = lf_stack_take(run, 6);
    layers[0] = lf_worker_pad(&run->worker, node, level);
    layers[1] = 0;
    const int steps[] = {LF_NO_TIME, run->step};
    for (int pass = 0; pass < 2; pass++, layers += 2) {
        run->step = steps[pass];
        if (!step_layers(run, layers, layers + 2, 2, level + 1 - pass)) return false;
    }
    run->step = LF_NO_TIME;
    return merge_layers(run, layers, result, 1, level - 1);
}
