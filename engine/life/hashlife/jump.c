/* Gosper's algorithm: a node's middle, some generations on, comes from those of nine overlapping
 * nodes of half its side and then of four more, and is remembered.
 *
 * It is bound by cache misses. So nodes of one level are stepped in batches, and each stage asks
 * for the memory of the whole batch before it reads any.
 *
 * The work is done among the worker's kept nodes, where a collection spares it. Stepping one of
 * those replaces it by its result, which is a level lower. */
#include "core/machine.h"
#include "life/hashlife/tree.h"

enum { NODES_BETWEEN_CHECKS = 512, MOST_PLACES = LF_BATCH_NODES * 9 };
/* Values of `result_step` that no result has. A node in a batch has IN_BATCH plus its number. */
enum { NO_SUCH_STEP = 100, IN_BATCH };

/* Nodes of one level, side by side: at first a node's quarters' quarters. */
typedef struct square {
    uint32_t at[4][4];
} square;

typedef struct jump {
    lf_worker *worker;
    const lf_run *whole;
    int step;
    bool late;
    int computed; /* since the last check */

    /* For the batch at hand. No level needs these after it has called the next, and 60 levels of
     * them would overflow a small stack. */
    square squares[LF_BATCH_NODES];
    const lf_node *homes[LF_BATCH_NODES][9];
    const uint32_t *tops[MOST_PLACES];
    lf_quarters quarters[LF_BATCH_NODES];
    lf_leaf middles[LF_BATCH_NODES * LF_MOST_PLANES];
} jump;

/* An index into the worker's kept nodes. */
typedef uint16_t place_number;
_Static_assert(LF_MOST_KEPT <= UINT16_MAX, "a place's number must fit");

/* Distinct nodes of one level that have no result yet. */
typedef struct batch {
    int count;
    uint32_t indices[LF_BATCH_NODES];
    place_number places[LF_BATCH_NODES];
} batch;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static void check_in(jump *run) {
    lf_worker *worker = run->worker;
    run->computed = 0;
    lf_expect_work(worker->job->kernels, run->whole->compiled, NODES_BETWEEN_CHECKS * 256);
    run->late = lf_wall_seconds() > run->whole->deadline;
    worker->status =
        run->late ? LF_CANCELLED : lf_report_run(worker->job, run->whole, &worker->failure);
}

/* A node cannot go further than a quarter of its side. */
static uint32_t result_step(const jump *run, int level) {
    return (uint32_t)lf_min(run->step, level - 2) + 1;
}

static void record_result(jump *run, place_number number, uint32_t result) {
    lf_kept *place = &run->worker->kept[number];
    lf_node *node = lf_node_at(run->worker->table, place->index);
    lf_node *slot = lf_slot_of(&run->worker->table->nodes, node);
    node->result = slot->result = result;
    node->result_step = slot->result_step =
        run->worker->status == LF_OK ? result_step(run, place->level) : 0;
    *place = (lf_kept){result, place->level - 1};
}

static lf_quarters quarters_of(const lf_nodes *table, uint32_t block) {
    lf_quarters quarters;
    for (int i = 0; i < 4; i++)
        quarters.rows[i / 2][i % 2] =
            lf_leaf_at(table, lf_node_at(table, block)->quarters[i])->rows;
    return quarters;
}

static void step_blocks(jump *run, const batch *blocks) {
    lf_worker *worker = run->worker;
    for (int i = 0; i < blocks->count; i++)
        run->quarters[i] = quarters_of(worker->table, blocks->indices[i]);
    int generations = 1 << (result_step(run, LF_BLOCK_LEVEL) - 1);
    const lf_kernels *kernels = worker->job->kernels;
    const lf_compiled_rule *rule = run->whole->compiled;
    (rule->goes_by_lines ? kernels->step_middles_by_lines : kernels->step_middles)(
        run->quarters, blocks->count, generations, rule, run->middles);
    for (int i = 0; i < blocks->count; i++)
        record_result(run, blocks->places[i],
                      lf_worker_leaf(worker, &run->middles[(ptrdiff_t)i * worker->table->planes]));
}

/* Of the overlapping nodes that a square's parts make, `side` to a side, the ith. */
ALWAYS_INLINE const uint32_t *top_of(const square *parts, int side, int i) {
    return &parts->at[i / side][i % side];
}

ALWAYS_INLINE uint32_t join_parts(lf_worker *worker, int level, const uint32_t *top) {
    return lf_worker_join(worker, level, top[0], top[1], top[4], top[5]);
}

ALWAYS_INLINE const lf_node *fetch_home(const lf_pool *nodes, const uint32_t *top) {
    const lf_node *home = lf_node_home(nodes, lf_half(top), lf_half(top + 4));
    __builtin_prefetch(home);
    return home;
}

/* Whether the node is in its home line with this result, which goes in *result, or is empty.
 * It has no branch, since any would often be mispredicted. */
ALWAYS_INLINE bool glance(const lf_node *home, const uint32_t *top, uint64_t level_and_step,
                          uint32_t *result) {
    uint64_t halves[2] = {lf_half(top), lf_half(top + 4)};
    const lf_node *slot = home + (lf_node_difference(home, halves[0], halves[1]) != 0);
    bool found = !(lf_node_difference(slot, halves[0], halves[1]) |
                   (lf_pair(slot->level, slot->result_step) ^ level_and_step));
    *result = slot->result & -(uint32_t)found;
    return found | !(halves[0] | halves[1]);
}

/* Of nine, the four at the corners are the whole's own quarters, and need no search. */
ALWAYS_INLINE bool is_corner(int side, int i) {
    return side == 3 && i % 2 == 0 && i != 4;
}

/* Keeps, for each overlapping node, its result for `step` if that is at hand, and else the node.
 * Lists the places of those, and returns how many. */
ALWAYS_INLINE int keep_results(jump *run, const batch *wholes, int side, int level, uint32_t step,
                               place_number *unknown) {
    lf_worker *worker = run->worker;
    const lf_pool nodes = worker->table->nodes;
    const int each = side * side;
    const int end = wholes->count;
    for (int n = 0; n < end; n++) {
#pragma GCC unroll 9
        for (int i = 0; i < each; i++)
            if (!is_corner(side, i))
                run->homes[n][i] = fetch_home(&nodes, top_of(&run->squares[n], side, i));
    }

    size_t count = 0;
    size_t place = worker->kept_count;
    for (int n = 0; n < end; n++) {
        const uint32_t *corners = lf_node_at(worker->table, wholes->indices[n])->quarters;
#pragma GCC unroll 9
        for (int i = 0; i < each; i++, place++) {
            const uint32_t *top = run->tops[count] = top_of(&run->squares[n], side, i);
            unknown[count] = (place_number)place;
            lf_kept *kept = &worker->kept[place];
            kept->level = level - 1;
            if (is_corner(side, i)) {
                const lf_node *corner = lf_node_at(worker->table, *corners++);
                kept->index = corner->result;
                count += (size_t)((corner->result_step != step) & (corner->index != 0));
            } else {
                count +=
                    !glance(run->homes[n][i], top, lf_pair((uint32_t)level, step), &kept->index);
            }
        }
    }
    worker->kept_count = place;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = join_parts(worker, level, run->tops[i]);
        worker->kept[unknown[i]] = (lf_kept){node, level};
        __builtin_prefetch(lf_node_at(worker->table, node));
    }
    return (int)count;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than the root's level.
static void advance(jump *run, const place_number *places, int count, int level);

/* Replaces each square's parts by those nodes' middles, now or after the jump, which stay kept. */
ALWAYS_INLINE void take_middles(jump *run, const batch *wholes, int side, int level, bool in_time) {
    lf_worker *worker = run->worker;
    const lf_kept *middle = worker->kept + worker->kept_count;
    place_number unknown[MOST_PLACES];
    uint32_t step = in_time ? result_step(run, level) : NO_SUCH_STEP;
    int count = keep_results(run, wholes, side, level, step, unknown);
    if (in_time) advance(run, unknown, count, level);
    for (int i = 0; i < count && !in_time; i++) {
        lf_kept *place = &worker->kept[unknown[i]];
        *place = (lf_kept){lf_worker_middle(worker, place->index, level), level - 1};
    }
    for (square *parts = run->squares, *end = parts + wholes->count; parts < end; parts++) {
#pragma GCC unroll 9
        for (int i = 0; i < side * side; i++)
            parts->at[i / side][i % side] = middle++->index;
    }
}

static void step_nodes(jump *run, const batch *nodes, int level) {
    lf_worker *worker = run->worker;
    square *squares = run->squares;
    for (int n = 0; n < nodes->count; n++) {
        const lf_node *node = lf_node_at(worker->table, nodes->indices[n]);
#pragma GCC unroll 8
        for (size_t half = 0; half < 8; half++)
            memcpy(&squares[n].at[half / 4 * 2 + half % 2][half & 2],
                   &lf_node_at(worker->table, node->quarters[half / 2])->quarters[half % 2 * 2],
                   2 * sizeof(uint32_t));
    }
    size_t kept = worker->kept_count;
    take_middles(run, nodes, 3, level - 1, run->step >= level - 2);
    take_middles(run, nodes, 2, level - 1, true);
    for (int n = 0; n < nodes->count; n++)
        fetch_home(&worker->table->nodes, squares[n].at[0]);
    for (int n = 0; n < nodes->count; n++)
        record_result(run, nodes->places[n], join_parts(worker, level - 1, squares[n].at[0]));
    worker->kept_count = kept;
}

static void enlist(batch *nodes, const lf_worker *worker, place_number place, int level) {
    lf_node *node = lf_node_at(worker->table, worker->kept[place].index);
    node->result_step = IN_BATCH + (uint32_t)nodes->count;
    nodes->indices[nodes->count] = node->index;
    nodes->places[nodes->count++] = place;

    __builtin_prefetch(
        lf_node_home(&worker->table->nodes, lf_half(node->quarters), lf_half(node->quarters + 2)));
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (level > LF_BLOCK_LEVEL) {
            __builtin_prefetch(lf_node_at(worker->table, node->quarters[i]));
        } else {
            __builtin_prefetch(&lf_leaf_at(worker->table, node->quarters[i])->rows[0]);
            __builtin_prefetch(&lf_leaf_at(worker->table, node->quarters[i])->rows[16]);
        }
    }
}

/* Steps nodes that are not empty. After a failure, what the places hold is of no use. */
static void advance(jump *run, const place_number *places, int count, int level) {
    lf_worker *worker = run->worker;
    uint32_t step = result_step(run, level);
    for (int first = 0, end = 0; first < count && worker->status == LF_OK; first = end) {
        batch nodes;
        nodes.count = 0;
        place_number sources[MOST_PLACES];
        for (; end < count && nodes.count < LF_BATCH_NODES; end++) {
            lf_kept *place = &worker->kept[places[end]];
            const lf_node *node = lf_node_at(worker->table, place->index);
            sources[end] = places[end];
            if (node->result_step == step)
                *place = (lf_kept){node->result, level - 1};
            else if (node->result_step >= IN_BATCH)
                sources[end] = nodes.places[node->result_step - IN_BATCH];
            else
                enlist(&nodes, worker, places[end], level);
        }
        if (level == LF_BLOCK_LEVEL)
            step_blocks(run, &nodes);
        else
            step_nodes(run, &nodes, level);
        for (int i = first; i < end; i++)
            worker->kept[places[i]] = worker->kept[sources[i]];
        run->computed += nodes.count;
        if (run->computed >= NODES_BETWEEN_CHECKS && worker->status == LF_OK) check_in(run);
    }
}
// NOLINTEND(misc-no-recursion)

lf_status lf_tree_jump(lf_tree *tree, lf_worker *worker, lf_run *run, int step, lf_error *error) {
    jump state = {.worker = worker, .whole = run, .step = step};
    worker->may_collect = true;
    uint32_t root = lf_worker_keep(worker, tree->root, tree->level);
    /* The result is the middle half, and must have room for all that the pattern can grow. */
    int wanted = (int)lf_max(tree->level, step + 1) + 2;
    for (int level = tree->level; level < wanted; level++)
        root = lf_worker_pad(worker, root, level);
    place_number place = (place_number)worker->kept_count;
    lf_worker_keep(worker, root, wanted);
    advance(&state, &place, root ? 1 : 0, wanted);
    root = worker->status == LF_OK ? worker->kept[place].index : 0;
    lf_status status = lf_tree_plant(tree, worker, root, wanted - 1, error);
    if (status == LF_OK) run->generation += UINT64_C(1) << step;
    return state.late ? LF_OK : status;
}
