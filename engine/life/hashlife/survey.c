#include "life/hashlife/survey.h"

#include "life/hashlife/drift.h"
#include "life/patch.h"

enum { SAMPLES = 64, ENOUGH_OPPOSED = SAMPLES / 8, LARGE_LEVEL = 14, BLOCKS_A_NODE = 8, RIM = 8 };

static uint64_t draw(uint64_t *seed, uint64_t count) {
    return lf_mix(++*seed) % count;
}

static uint32_t some_part(const lf_nodes *table, uint32_t index, int level, uint64_t *seed) {
    for (const lf_node *node; (node = lf_node_at(table, index))->level > level;)
        for (index = 0; !index;)
            index = node->quarters[draw(seed, 4)];
    return index;
}

/* What some of a node's blocks hold, inside their rims. */
typedef struct traffic {
    int ways; /* of the ships */
    bool has_others;
} traffic;

static bool has_inner_cell(const uint64_t rows[64]) {
    uint64_t columns = 0;
    for (int y = RIM; y < 64 - RIM; y++)
        columns |= rows[y];
    return columns >> RIM << 2 * RIM;
}

static void add_traffic(traffic *seen, const lf_stepper *run, uint32_t block) {
    lf_block_phases phases;
    lf_find_phases(run, block, &phases);
    uint64_t others[64];
    memcpy(others, phases.rows[0], sizeof others);
    for (int axis = 0; axis < LF_AXES; axis++) {
        for (int way = LF_FORWARDS; way <= LF_BACKWARDS; way++) {
            uint64_t ships[64] = {0};
            lf_find_ships(phases.rows[0], phases.rows[LF_DRIFT_GENERATIONS],
                          lf_heading_times(lf_heading_of(axis, way), -1), RIM - LF_SHIP_MARGIN,
                          ships);
            if (has_inner_cell(ships)) seen->ways |= way << 2 * axis;
            for (int y = 0; y < 64; y++)
                others[y] &= ~ships[y];
        }
    }
    seen->has_others |= has_inner_cell(others);
}

bool lf_tree_has_ships(const lf_stepper *run, uint32_t root) {
    traffic seen = {0};
    uint64_t seed = 0;
    for (int i = 0; root && !seen.ways && i < SAMPLES; i++)
        add_traffic(&seen, run, some_part(run->worker.table, root, LF_BLOCK_LEVEL, &seed));
    return seen.ways;
}

static bool are_opposed(int ways) {
    for (int axis = 0; axis < LF_AXES; axis++)
        if (ways == (LF_FORWARDS | LF_BACKWARDS) << 2 * axis) return true;
    return false;
}

typedef struct poll {
    uint64_t seed;
    int only_ships, opposed;
} poll;

static void ask(poll *taken, const lf_stepper *run, uint32_t node) {
    traffic seen = {0};
    for (int i = 0; i < BLOCKS_A_NODE && !seen.has_others; i++)
        add_traffic(&seen, run, some_part(run->worker.table, node, LF_BLOCK_LEVEL, &taken->seed));
    taken->only_ships += !seen.has_others && seen.ways;
    taken->opposed += !seen.has_others && are_opposed(seen.ways);
}

/* Streams that fly one way cost HashLife little, and less than two layers would. Opposed ones may
 * show in the work so far, or else in the large squares of the tree, which are stepped last. */
bool lf_streams_would_pay(const lf_stepper *run, uint32_t root) {
    const lf_nodes *table = run->worker.table;
    poll work = {table->nodes.capacity + table->collections};
    for (int i = 0; i < SAMPLES; i++) {
        uint32_t index = (uint32_t)draw(&work.seed, table->nodes.capacity);
        if (index && *lf_live_at(&table->nodes, index) &&
            lf_node_at(table, index)->level < LF_OVERLAY)
            ask(&work, run, index);
    }
    if (work.only_ships <= SAMPLES / 2) return false;
    poll tree = {0};
    for (int i = 0; root && work.opposed < ENOUGH_OPPOSED && i < SAMPLES; i++)
        ask(&tree, run, some_part(table, root, LARGE_LEVEL, &tree.seed));
    return work.opposed >= ENOUGH_OPPOSED || tree.opposed >= ENOUGH_OPPOSED;
}
