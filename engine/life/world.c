#include "life/world.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "kernels/code/loops.h"
#include "life/rules/automaton.h"
#include "life/states.h"

struct lf_world {
    lf_any_rule rule;
    lf_topology topology;
    uint64_t generation;
    lf_store *store;
    const lf_chooser *chooser;
    lf_engine engine, last_engine;
    lf_notes notes;
    lf_job job;
    lf_compiled_rule compiled; /* last, since it is large and need not be cleared */
};

const char *lf_engine_name(lf_engine engine) {
    static const char *const names[] = {[LF_ENGINE_AUTO] = "auto",
                                        [LF_ENGINE_DENSE] = "dense",
                                        [LF_ENGINE_TILES] = "tiles",
                                        [LF_ENGINE_HASHLIFE] = "hashlife",
                                        [LF_ENGINE_STREAMLIFE] = "streamlife"};
    return (size_t)engine < LF_COUNT(names) ? names[engine] : NULL;
}

lf_status lf_world_new(lf_world **world, const lf_chooser *chooser, const lf_settings *settings,
                       lf_error *error) {
    *world = malloc(sizeof **world);
    if (!*world) return LF_FAIL_NO_MEMORY(error);
    memset(*world, 0, offsetof(lf_world, compiled));
    (*world)->chooser = chooser;
    (*world)->notes = (lf_notes){.format = LF_FORMAT_MATRIX, .frame = LF_EMPTY_BOX};
    (*world)->rule.counts = LF_CONWAY;
    lf_any_rule_compile(&(*world)->rule, &(*world)->compiled);
    return lf_world_keep_if(lf_job_init(&(*world)->job, settings, error), world);
}

lf_status lf_world_keep_if(lf_status status, lf_world **world) {
    if (status == LF_OK) return LF_OK;
    lf_world_free(*world);
    *world = NULL;
    return status;
}

void lf_world_free(lf_world *world) {
    if (!world) return;
    lf_store_free(world->store);
    lf_drop_loops(&world->compiled);
    lf_list_free(&world->notes.comments, &world->job.budget);
    free(world);
}

lf_status lf_check_grid_size(int64_t width, int64_t height, lf_error *error) {
    if (width < 1 || height < 1)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a grid must be at least 1x1, not %" PRId64 "x%" PRId64, width, height);
    return LF_OK;
}

lf_status lf_world_create_with(const lf_chooser *chooser, lf_world **world, int64_t width,
                               int64_t height, const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, chooser, settings, error));
    LF_TRY(lf_world_keep_if(lf_check_grid_size(width, height, error), world));
    return lf_world_keep_if(
        lf_world_start(*world, (lf_topology){LF_EDGES_DEAD, width, height}, error), world);
}

static lf_status new_like(lf_world **made, const lf_world *model, lf_error *error) {
    LF_TRY(lf_world_new(made, model->chooser, &model->job.settings, error));
    lf_world_assume_rule(*made, &model->rule);
    (*made)->job.planes = model->job.planes;
    (*made)->generation = model->generation;
    (*made)->engine = model->engine;
    (*made)->notes.format = model->notes.format;
    return LF_OK;
}

static lf_status copy_contents(lf_world *copy, const lf_world *world, lf_error *error) {
    copy->topology = world->topology;
    copy->notes = world->notes;
    LF_TRY(lf_block_copy(&copy->notes.comments.block, &world->notes.comments.block,
                         &copy->job.budget, error));
    return world->store->type->copy(&copy->store, world->store, &copy->job, error);
}

lf_status lf_world_copy(lf_world **copy, const lf_world *world, lf_error *error) {
    LF_TRY(new_like(copy, world, error));
    return lf_world_keep_if(copy_contents(*copy, world, error), copy);
}

lf_status lf_world_assign(lf_world *world, const lf_world *from, lf_error *error) {
    lf_store *copy = NULL;
    lf_status status = from->store->type->copy(&copy, from->store, &world->job, error);
    lf_store_free(status == LF_OK ? world->store : copy);
    LF_TRY(status);
    world->store = copy;
    world->generation = from->generation;
    world->last_engine = from->last_engine;
    return LF_OK;
}

static lf_status start_with(lf_world *world, lf_store_maker *create, lf_topology topology,
                            lf_error *error) {
    lf_store_free(world->store);
    world->store = NULL;
    world->topology = topology;
    return create(&world->store, &world->job, topology, error);
}

lf_status lf_world_start(lf_world *world, lf_topology topology, lf_error *error) {
    return start_with(world, world->chooser->create, topology, error);
}

lf_status lf_world_start_tree(lf_world *world, lf_error *error) {
    return start_with(world, world->chooser->create_tree, LF_INFINITE_PLANE, error);
}

lf_status lf_world_like(lf_world **made, const lf_world *model, lf_topology topology, bool as_tree,
                        lf_error *error) {
    LF_TRY(new_like(made, model, error));
    lf_store_maker *create = as_tree ? model->chooser->create_tree : model->chooser->create;
    return lf_world_keep_if(start_with(*made, create, topology, error), made);
}

lf_status lf_world_add_row(lf_world *world, int64_t expected_height, lf_error *error) {
    LF_TRY(world->store->type->grid->add_row(world->store, expected_height, error));
    world->topology.height++;
    return LF_OK;
}

lf_status lf_world_move(lf_world *world, lf_topology topology, int64_t dx, int64_t dy,
                        lf_error *error) {
    /* Moving on the spot from one plane to another makes a tree into blocks. */
    bool stays = (lf_has_edges(topology) || lf_has_edges(world->topology)) && !dx && !dy &&
                 topology.width == world->topology.width &&
                 topology.height == world->topology.height;
    if (!stays)
        LF_TRY(lf_store_replace(&world->store, world->chooser->create, topology,
                                (lf_pouring){.dx = dx, .dy = dy}, error));
    world->topology = topology;
    return LF_OK;
}

static lf_status derive(lf_world **made, const lf_world *world, lf_store_maker *create,
                        lf_topology topology, lf_pouring how, lf_budget room, lf_error *error) {
    LF_TRY(lf_world_new(made, world->chooser, &world->job.settings, error));
    (*made)->job.budget = room;
    (*made)->topology = topology;
    (*made)->rule = world->rule;
    (*made)->job.planes = world->job.planes;
    return lf_world_keep_if(lf_store_convert(&(*made)->store, world->store, create, &(*made)->job,
                                             topology, how, error),
                            made);
}

lf_status lf_world_crop(lf_world **made, const lf_world *world, lf_box window, lf_budget room,
                        lf_error *error) {
    lf_topology grid = {LF_EDGES_DEAD, lf_box_width(window), lf_box_height(window)};
    return derive(made, world, world->chooser->create, grid,
                  (lf_pouring){.dx = -window.xmin, .dy = -window.ymin}, room, error);
}

lf_status lf_world_recast(lf_world **made, const lf_world *world, bool as_tree, lf_budget room,
                          lf_error *error) {
    lf_pouring centred = {.dx = -(world->topology.width / 2), .dy = -(world->topology.height / 2)};
    return derive(made, world, as_tree ? world->chooser->create_tree : world->chooser->create,
                  LF_INFINITE_PLANE, centred, room, error);
}

static lf_status check_engine(const lf_world *world, lf_engine engine, lf_error *error) {
    if (lf_needs_tree(engine) && lf_is_grid(world->topology) && !world->rule.range.reach)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "the %s engine needs infinite edges",
                       lf_engine_name(engine));
    if (engine == LF_ENGINE_STREAMLIFE && lf_states_of(&world->rule) > 2)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "the streamlife engine needs a rule of two states");
    bool is_plain = lf_is_plain(world->topology);
    char topology[LF_TOPOLOGY_TEXT_SIZE];
    if (world->rule.range.reach && !is_plain)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "Larger than Life runs with dead, wrapped or infinite edges, but not on %s",
                       lf_topology_text(world->topology, topology));
    if (engine == LF_ENGINE_AUTO || engine == LF_ENGINE_DENSE ||
        !lf_needs_dense(&world->rule, world->topology))
        return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "the %s engine cannot run %s%s; the dense engine can",
                   lf_engine_name(engine), is_plain ? "Larger than Life" : "the topology ",
                   is_plain ? "" : lf_topology_text(world->topology, topology));
}

lf_status lf_world_step(lf_world *world, uint64_t generations, lf_error *error) {
    uint64_t now = world->generation;
    if (generations > LF_MAX_GENERATION - now)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a world cannot go past generation 2^62");
    LF_TRY(check_engine(world, world->engine, error));
    if (generations == 0) return LF_OK;
    if (!lf_is_grid(world->topology) && lf_has_b0(&world->rule))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "a rule with B0 would fill the infinite plane; give it a grid with dead or "
                       "wrapped edges");
    lf_run run = {.rule = &world->rule,
                  .compiled = &world->compiled,
                  .topology = world->topology,
                  .engine = world->engine,
                  .last_engine = world->last_engine,
                  .start = now,
                  .generation = now,
                  .end = now + generations,
                  .deadline = INFINITY};
    lf_status status = world->chooser->step(&world->store, &run, error);
    world->generation = run.generation;
    world->last_engine = run.last_engine;
    return status;
}

const lf_any_rule *lf_world_any_rule(const lf_world *world) {
    return &world->rule;
}

void lf_world_assume_rule(lf_world *world, const lf_any_rule *rule) {
    if (memcmp(rule, &world->rule, sizeof *rule) == 0) return;
    world->rule = *rule;
    lf_drop_loops(&world->compiled);
    lf_any_rule_compile(rule, &world->compiled);
    if (world->store && world->store->type->forget_rule)
        world->store->type->forget_rule(world->store);
}

lf_status lf_world_use_rule(lf_world *world, const lf_any_rule *rule, lf_error *error) {
    const lf_any_rule *old = &world->rule;
    int planes = world->job.planes;
    world->job.planes = lf_planes_for(lf_states_of(rule));
    bool keeps_states = world->job.planes == planes && rule->extra_states >= old->extra_states &&
                        rule->is_history >= old->is_history;
    lf_status status =
        world->store && !keeps_states
            ? lf_store_restate(&world->store, world->chooser, world->topology, old, rule, error)
            : LF_OK;
    if (status == LF_OK)
        lf_world_assume_rule(world, rule);
    else
        world->job.planes = planes;
    return status;
}

int lf_world_states(const lf_world *world) {
    return lf_states_of(&world->rule);
}

const char *lf_world_rule_text(const lf_world *world, char text[LF_WORLD_RULE_TEXT_SIZE]) {
    _Static_assert(LF_ANY_RULE_TEXT_SIZE + LF_TOPOLOGY_TEXT_SIZE <= LF_WORLD_RULE_TEXT_SIZE,
                   "any rule fits");
    lf_any_rule_text(&world->rule, text);
    if (!lf_is_plain(world->topology)) lf_topology_text(world->topology, text + strlen(text));
    return text;
}

lf_compiled_rule *lf_world_compiled_rule(lf_world *world) {
    return &world->compiled;
}

lf_rule lf_world_rule(const lf_world *world) {
    return world->rule.counts;
}

lf_status lf_world_set_rule(lf_world *world, lf_rule rule, lf_error *error) {
    if ((rule.birth | rule.survival) >> 9)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a rule counts from 0 to 8 neighbours");
    return lf_world_use_rule(world, &(lf_any_rule){rule}, error);
}

lf_status lf_world_automaton(const lf_world *world, lf_automaton **automaton, lf_error *error) {
    return lf_automaton_create(automaton, &world->rule, world->topology, error);
}

lf_engine lf_world_engine(const lf_world *world) {
    if (world->last_engine != LF_ENGINE_AUTO) return world->last_engine;
    if (world->engine != LF_ENGINE_AUTO) return world->engine;
    return lf_needs_dense(&world->rule, world->topology) ? LF_ENGINE_DENSE
                                                         : world->store->type->engine;
}

lf_engine lf_world_asked_engine(const lf_world *world) {
    return world->engine;
}

lf_status lf_world_set_engine(lf_world *world, lf_engine engine, lf_error *error) {
    if (!lf_engine_name(engine))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no engine number %d", (int)engine);
    LF_TRY(check_engine(world, engine, error));
    world->engine = engine;
    return LF_OK;
}

lf_topology lf_world_topology(const lf_world *world) {
    return world->topology;
}

int64_t lf_world_width(const lf_world *world) {
    return world->topology.width;
}

int64_t lf_world_height(const lf_world *world) {
    return world->topology.height;
}

lf_edges lf_world_edges(const lf_world *world) {
    return world->topology.edges;
}

uint64_t lf_world_generation(const lf_world *world) {
    return world->generation;
}

void lf_world_set_generation(lf_world *world, uint64_t generation) {
    world->generation = generation;
}

lf_store *lf_world_store(const lf_world *world) {
    return world->store;
}

const lf_chooser *lf_world_chooser(const lf_world *world) {
    return world->chooser;
}

lf_notes *lf_world_notes(const lf_world *world) {
    return (lf_notes *)&world->notes;
}

lf_job *lf_world_job(const lf_world *world) {
    return (lf_job *)&world->job;
}

uint64_t lf_world_memory(const lf_world *world) {
    return world->job.budget.used;
}

lf_settings lf_world_settings(const lf_world *world) {
    return world->job.settings;
}
