/* Runs a jump in attempts. An attempt ends early when a pool is full, or when more threads are
 * wanted. The next one starts from the top again, and since results are remembered, is soon where
 * that one stopped. So the table is only ever grown or collected while no thread is using it. */
#include <math.h>

#include "core/machine.h"
#include "life/hashlife/collect.h"
#include "life/hashlife/streams.h"
#include "life/hashlife/survey.h"
#include "life/hashlife/tree.h"

/* Some milliseconds of work, in nodes. */
enum { LEAST_FOR_THREADS = 1 << 15, LEAST_FOR_A_SURVEY = 1 << 16 };
/* A shorter jump would not win back the time for sorting the cells into layers. */
enum { LEAST_STEP_FOR_LAYERS = 8 };
enum { BUDGET_A_STACK = 16, WORDS_OF_WORK_A_NODE = 256 };

typedef struct jump {
    const lf_tree *tree;
    lf_worker *worker;
    lf_run *whole;
    int step, level; /* of the padded root */
    bool has_layers;

    lf_block steppers, stacks;
    lf_budget scratch;
    size_t stack_size;
    int threads, most_threads;

    lf_collector collector;
    _Atomic bool is_over, is_done;
    lf_tree made;
    bool is_late;
    lf_status status;
    lf_error *error;
} jump;

static lf_stepper *stepper_of(const jump *run, int thread) {
    return (lf_stepper *)run->steppers.data + thread;
}

static int threads_wanted(const jump *run) {
    if (run->worker->table->nodes.capacity < LEAST_FOR_THREADS) return 1;
    return (int)lf_min(lf_team_size(&run->worker->job->team), run->most_threads);
}

/* With too little to share, a thread would only crowd the others' caches. */
static bool is_in_the_way(const lf_stepper *helper) {
    return helper->computed > LEAST_FOR_THREADS && helper->repeated > helper->computed / 4 * 3;
}

/* Only the calling thread may report. A rule's own code cannot be made while others step it. */
static void check_in(lf_stepper *own) {
    jump *run = own->context;
    lf_job *job = run->worker->job;
    if (run->threads > 1) lf_team_keep_apart(&job->team, own->thread);
    if (own->thread > 0) {
        if (is_in_the_way(own)) own->worker.status = LF_CANCELLED;
        return;
    }
    if (run->threads == 1)
        lf_expect_work(job->kernels, run->whole->compiled,
                       LF_NODES_BETWEEN_CHECKS * WORDS_OF_WORK_A_NODE);
    run->is_late = lf_wall_seconds() > run->whole->deadline;
    run->status = lf_report_run(job, run->whole, run->error);
    if (run->is_late || run->status != LF_OK || threads_wanted(run) > run->threads)
        run->is_over = true;
}

static bool step_root(const jump *run, lf_stepper *own, lf_tree *made) {
    uint32_t *roots = lf_stack_take(own, 2);
    roots[0] = run->tree->root;
    for (int level = run->tree->level; level < run->level; level++)
        roots[0] = lf_worker_pad(&own->worker, roots[0], level);
    if (own->worker.status != LF_OK) return false;
    if (!(run->has_layers ? lf_step_streams(own, roots[0], &roots[1], run->level)
                          : lf_step_nodes(own, &roots[0], &roots[1], 1, run->level)))
        return false;
    *made = lf_tree_trimmed(&own->worker, roots[1], run->level - 1);
    return own->worker.status == LF_OK;
}

static void take_part(void *context, int64_t index, int thread) {
    (void)thread;
    jump *run = context;
    lf_stepper *own = stepper_of(run, (int)index);
    lf_tree made;
    if (step_root(run, own, &made) && !atomic_exchange(&run->is_done, true)) run->made = made;
    if (own->worker.status != LF_CANCELLED) run->is_over = true;
}

/* The steppers' size does not depend on the job, so it is left out of the budget. */
static lf_status prepare(jump *run, int threads) {
    run->threads = threads;
    LF_TRY(lf_block_reserve(&run->steppers, (double)threads * sizeof(lf_stepper), &run->scratch,
                            "HashLife", run->error));
    LF_TRY(lf_block_reserve(&run->stacks, (double)(threads * run->stack_size) * sizeof(uint32_t),
                            &run->scratch, "HashLife", run->error));
    for (int i = 0; i < threads; i++) {
        lf_stepper *own = stepper_of(run, i);
        own->worker = i ? (lf_worker){run->worker->table, run->worker->job} : *run->worker;
        own->worker.has_company = threads > 1;
        own->worker.is_in_jump = true;
        own->rule = run->whole->compiled;
        own->step = run->step;
        own->thread = i;
        own->threads = threads;
        own->is_over = &run->is_over;
        own->check_in = check_in;
        own->context = run;
        own->computed = own->repeated = 0;
        own->next_check = LF_NODES_BETWEEN_CHECKS;
        own->top = (uint32_t *)run->stacks.data + (size_t)i * run->stack_size;
        *lf_stack_take(own, 1) = run->tree->root;
    }
    run->is_over = false;
    return LF_OK;
}

static void use_streams(jump *run, bool are_used) {
    run->whole->last_engine = are_used ? LF_ENGINE_STREAMLIFE : LF_ENGINE_HASHLIFE;
    run->worker->table->has_streams = are_used;
    run->has_layers = are_used && (run->step >= LEAST_STEP_FOR_LAYERS ||
                                   run->whole->engine == LF_ENGINE_STREAMLIFE);
}

/* `auto` takes up StreamLife when the work is mostly streams, and keeps it while there are ships.
 */
static void choose_at_start(jump *run) {
    lf_engine engine = run->whole->engine;
    use_streams(run, engine == LF_ENGINE_STREAMLIFE ||
                         (engine == LF_ENGINE_AUTO && run->worker->table->has_streams &&
                          lf_tree_has_ships(stepper_of(run, 0), run->tree->root)));
}

static void choose_when_full(jump *run) {
    const lf_nodes *table = run->worker->table;
    if (run->whole->engine == LF_ENGINE_AUTO && table->planes == 1 && !table->has_streams &&
        table->nodes.capacity >= LEAST_FOR_A_SURVEY)
        use_streams(run, lf_streams_would_pay(stepper_of(run, 0), run->tree->root));
}

static lf_status make_room(jump *run) {
    lf_nodes *table = run->worker->table;
    lf_shared_pool *full = NULL;
    for (int i = 0; !full && i < run->threads; i++)
        full = stepper_of(run, i)->worker.full;
    if (!full) return LF_OK;
    if (full == &table->nodes) choose_when_full(run);
    uint64_t collections = table->collections;
    run->collector.kept = run->stacks.data;
    run->collector.count = (size_t)run->threads * run->stack_size;
    lf_status status = lf_make_room(&run->collector, full, run->error);
    if (table->collections > collections) run->worker->leaves = run->worker->nodes = (lf_stock){0};
    return status;
}

static lf_status attempt(jump *run) {
    lf_nodes *table = run->worker->table;
    lf_job *job = run->worker->job;
    LF_TRY(prepare(run, threads_wanted(run)));
    if (run->threads > 1) lf_expect_work(job->kernels, run->whole->compiled, INFINITY);
    double lanes = (double)table->nodes.capacity * sizeof(uint32_t);
    if (run->has_layers && lanes > (double)table->lanes.size &&
        lf_block_resize(&table->lanes, lanes, &job->budget, "StreamLife", run->error) != LF_OK) {
        if (run->whole->engine == LF_ENGINE_STREAMLIFE) return LF_ERROR_MEMORY;
        use_streams(run, false);
    }
    lf_team_run(&job->team, run->threads, run->threads, take_part, run);
    run->worker->leaves = stepper_of(run, 0)->worker.leaves;
    run->worker->nodes = stepper_of(run, 0)->worker.nodes;
    LF_TRY(run->status);
    return run->is_done || run->is_late ? LF_OK : make_room(run);
}

static lf_status attempt_until_done(jump *run) {
    LF_TRY(prepare(run, 1));
    choose_at_start(run);
    while (!run->is_done && !run->is_late)
        LF_TRY(attempt(run));
    return LF_OK;
}

lf_status lf_tree_jump(lf_tree *tree, lf_worker *worker, lf_run *run, int step, lf_error *error) {
    /* The result is the middle half, and must have room for all that the pattern can grow. */
    jump state = {tree,
                  worker,
                  run,
                  step,
                  (int)lf_max(tree->level, step + 1) + 2,
                  .scratch.limit = UINT64_MAX,
                  .collector = {worker->table, worker->job},
                  .error = error};
    state.stack_size = (size_t)(state.level - LF_LEAF_LEVEL + 2) * LF_STACK_A_LEVEL;
    uint64_t stacks =
        worker->job->budget.limit / BUDGET_A_STACK / (state.stack_size * sizeof(uint32_t));
    state.most_threads = (int)lf_min((int64_t)stacks + 1, LF_MAX_THREADS);
    lf_status status = attempt_until_done(&state);
    lf_block_free(&state.steppers, &state.scratch);
    lf_block_free(&state.stacks, &state.scratch);
    if (status != LF_OK || !state.is_done) return status;
    LF_TRY(lf_tree_plant(tree, worker, state.made.root, state.made.level, error));
    run->generation += lf_low_bits(step) + 1;
    return LF_OK;
}
