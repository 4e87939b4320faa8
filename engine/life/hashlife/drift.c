#include "life/hashlife/drift.h"

#include "life/patch.h"

/* A set of lanes is a ring of 1024 bits, and so is kept as a leaf. A bit stands for 8 lanes. Cells
 * that are over 4 lanes apart have no neighbour in common, so each takes 2 on either side. A
 * node has a set for each axis, and they are kept as the quarters of a block. */
enum { RING_WORDS = 32, RING_BITS = 32 * RING_WORDS, LANES_A_BIT = 8, LANE_MARGIN = 2 };

void lf_find_phases(const lf_stepper *run, uint32_t block, lf_block_phases *phases) {
    static const uint64_t dead[64];
    uint64_t whole[64];
    memset(whole, 0xff, sizeof whole);
    memset(phases, 0, sizeof *phases);
    lf_rows_of_block(run->worker.table, block, phases->rows[0]);
    const lf_kernels *kernels = run->worker.job->kernels;
    for (int i = 0; i < LF_DRIFT_GENERATIONS; i++) {
        const uint64_t *now = phases->rows[i];
        if (run->rule->goes_by_lines)
            kernels->step_tile_by_lines(
                &(lf_tile_view){
                    {dead, dead, dead, dead, now, dead, dead, dead, dead}, whole, 63, 63, 64, 63},
                phases->rows[i + 1], run->rule);
        else
            kernels->step_square(&(lf_square){{dead, now, dead}, {{0}}, whole, 63, 63},
                                 phases->rows[i + 1], run->rule);
    }
}

static uint64_t row_moved(uint64_t row, int dx) {
    return row << lf_max(dx, 0) >> lf_max(-dx, 0);
}

static uint64_t inside_rim(int rim) {
    return UINT64_MAX << 2 * rim >> rim;
}

/* Where a row is not that of another time, moved. */
static uint64_t surprises(const uint64_t *rows, const uint64_t *other, lf_heading moved, int y) {
    return rows[y] ^ row_moved(other[y - moved.dy], moved.dx);
}

void lf_find_ships(const uint64_t rows[64], const uint64_t other[64], lf_heading moved, int rim,
                   uint64_t ships[restrict 64]) {
    uint64_t unlike[64];
    unlike[rim - 2] = unlike[rim - 1] = unlike[64 - rim] = unlike[65 - rim] = 0;
    for (int y = rim; y < 64 - rim; y++)
        unlike[y] = surprises(rows, other, moved, y) & inside_rim(rim);
    for (int y = rim; y < 64 - rim; y++) {
        uint64_t near = unlike[y - 2] | unlike[y - 1] | unlike[y] | unlike[y + 1] | unlike[y + 2];
        near |= near << 1 | near >> 1;
        ships[y] = rows[y] & ~(near | near << 1 | near >> 1);
    }
}

/* It is the same all along the axis, and wraps round. */
static uint64_t lane_of(int axis, uint64_t x, uint64_t y) {
    lf_heading along = lf_heading_of(axis, LF_FORWARDS);
    return (along.dy ? x : 0) - (uint64_t)((along.dx > 0) - (along.dx < 0)) * y;
}

static void add_lane(lf_leaf *lanes, uint64_t lane) {
    uint64_t bit = lane / LANES_A_BIT % RING_BITS;
    lanes->rows[bit / 32] |= UINT32_C(1) << bit % 32;
}

static bool drifts_on(int ways, int axis) {
    return ways >> 2 * axis & (LF_FORWARDS | LF_BACKWARDS);
}

static bool block_drifts(const lf_block_phases *phases, lf_heading heading) {
    for (int y = LF_DRIFT_GENERATIONS; y < 64 - LF_DRIFT_GENERATIONS; y++)
        if (surprises(phases->rows[LF_DRIFT_GENERATIONS], phases->rows[0], heading, y) &
            inside_rim(LF_DRIFT_GENERATIONS))
            return false;
    return true;
}

static void find_lanes_of_block(const lf_block_phases *phases, int axis, lf_leaf *ring) {
    for (int y = 0; y < 64; y++) {
        uint64_t cells = 0;
        for (int i = 0; i < LF_DRIFT_GENERATIONS && i <= y && y < 64 - i; i++)
            cells |= phases->rows[i][y] & inside_rim(i);
        for (; cells; cells &= cells - 1) {
            uint64_t lane = lane_of(axis, (uint64_t)__builtin_ctzll(cells), (uint64_t)y);
            add_lane(ring, lane - LANE_MARGIN);
            add_lane(ring, lane + LANE_MARGIN);
        }
    }
}

static uint32_t join_rings(lf_stepper *run, const uint32_t rings[LF_AXES]) {
    return lf_worker_join(&run->worker, LF_BLOCK_LEVEL, rings[0], rings[1], rings[2], rings[3]);
}

/* Not inlined, like lanes_of_nine(), which would put its rows on the stack at every level. */
__attribute__((noinline)) static int drift_of_block(lf_stepper *run, uint32_t block,
                                                    uint32_t *lanes) {
    lf_block_phases phases;
    lf_find_phases(run, block, &phases);
    int ways = 0;
    uint32_t rings[LF_AXES] = {0};
    for (int axis = 0; axis < LF_AXES; axis++) {
        for (int way = LF_FORWARDS; way <= LF_BACKWARDS; way++)
            if (block_drifts(&phases, lf_heading_of(axis, way))) ways |= way << 2 * axis;
        if (!drifts_on(ways, axis)) continue;
        lf_leaf ring = {{0}};
        find_lanes_of_block(&phases, axis, &ring);
        rings[axis] = lf_worker_leaf(&run->worker, &ring);
    }
    *lanes = join_rings(run, rings);
    return ways;
}

static const lf_leaf *lanes_of(const lf_nodes *table, uint32_t node, int axis) {
    uint32_t rings = atomic_load_explicit(lf_lanes_at(table, node), memory_order_relaxed);
    return lf_leaf_at(table, lf_node_at(table, rings)->quarters[axis]);
}

/* Few of its words have a lane. */
static void add_turned(lf_leaf *ring, const lf_leaf *part, uint64_t bits) {
    for (uint64_t word = 0; word < RING_WORDS; word += 2) {
        if (!lf_half(&part->rows[word])) continue;
        for (uint64_t from = word, to = word + bits / 32; from < word + 2; from++, to++) {
            uint64_t moved = (uint64_t)part->rows[from] << bits % 32;
            ring->rows[to % RING_WORDS] |= (uint32_t)moved;
            ring->rows[(to + 1) % RING_WORDS] |= (uint32_t)(moved >> 32);
        }
    }
}

__attribute__((noinline)) static uint32_t lanes_of_nine(lf_stepper *run, const uint32_t nine[9],
                                                        int level, int ways) {
    uint64_t quarter = level - 2 < 64 ? UINT64_C(1) << (level - 2) : 0;
    uint32_t rings[LF_AXES] = {0};
    for (int axis = 0; axis < LF_AXES; axis++) {
        if (!drifts_on(ways, axis)) continue;
        lf_leaf ring = {{0}};
        for (uint64_t i = 0; i < 9; i++)
            if (nine[i])
                add_turned(&ring, lanes_of(run->worker.table, nine[i], axis),
                           lane_of(axis, i % 3 * quarter, i / 3 * quarter) / LANES_A_BIT);
        rings[axis] = lf_worker_leaf(&run->worker, &ring);
    }
    return join_rings(run, rings);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
static int drift_of(lf_stepper *run, uint32_t index, int level);

static int drift_of_all(lf_stepper *run, const uint32_t *nodes, int count, int level) {
    for (int i = 0; i < count; i++) {
        __builtin_prefetch(&lf_node_at(run->worker.table, nodes[i])->drift);
        __builtin_prefetch(lf_lanes_at(run->worker.table, nodes[i]));
    }
    int ways = LF_ALL_WAYS;
    for (int i = 0; ways && i < count; i++)
        ways &= drift_of(run, nodes[i], level);
    return ways;
}

/* The quarters alone rule out most nodes, and then no others need be made. */
static int drift_by_parts(lf_stepper *run, uint32_t index, int level, uint32_t *lanes) {
    const lf_nodes *table = run->worker.table;
    if (!drift_of_all(run, lf_node_at(table, index)->quarters, 4, level - 1)) return 0;
    uint32_t *nine = lf_stack_take(run, 9);
    lf_joining *end = lf_ask_for_nine(run->joins, table, index, nine);
    if (!lf_worker_join_all(&run->worker, level - 1, run->joins, end)) return 0;
    int ways = drift_of_all(run, nine, 9, level - 1);
    if (ways) *lanes = lanes_of_nine(run, nine, level, ways);
    run->top = nine;
    return ways;
}

static int drift_of(lf_stepper *run, uint32_t index, int level) {
    if (!index) return LF_ALL_WAYS;
    lf_node *node = lf_node_at(run->worker.table, index);
    int known = atomic_load_explicit(&node->drift, memory_order_acquire);
    if (known) return known == LF_NO_DRIFT ? 0 : known;
    uint32_t lanes = 0;
    int ways = level == LF_BLOCK_LEVEL ? drift_of_block(run, index, &lanes)
                                       : drift_by_parts(run, index, level, &lanes);
    if (run->worker.status != LF_OK) return 0;
    atomic_store_explicit(lf_lanes_at(run->worker.table, index), lanes, memory_order_relaxed);
    atomic_store_explicit(&node->drift, (uint8_t)(ways ? ways : LF_NO_DRIFT), memory_order_release);
    return ways == LF_NO_DRIFT ? 0 : ways;
}
// NOLINTEND(misc-no-recursion)

static bool share_a_lane(const lf_leaf *first, const lf_leaf *second) {
    uint32_t shared = 0;
    for (int word = 0; word < RING_WORDS; word++)
        shared |= first->rows[word] & second->rows[word];
    return shared;
}

int lf_axis_of_passing(lf_stepper *run, uint32_t first, uint32_t second, int level) {
    const lf_nodes *table = run->worker.table;
    int ways = drift_of(run, first, level);
    /* The shift puts each axis's backward bit on its forward one. */
    if (ways) ways &= drift_of(run, second, level) >> 1;
    for (int axis = 0; axis < LF_AXES; axis++)
        if (ways >> 2 * axis & LF_FORWARDS &&
            !share_a_lane(lanes_of(table, first, axis), lanes_of(table, second, axis)))
            return axis;
    return LF_NO_AXIS;
}
