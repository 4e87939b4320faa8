#include "run.h"

#include <inttypes.h>

#include "checkpoints.h"
#include "common/program.h"
#include "common/progress_bar.h"
#include "life/formats/formats.h"
#include "life/rules/automaton.h"
#include "rectangle.h"
#include "report.h"

/* The grid grows after it has its states, so that it is made only once. */
static lf_status make_soup(lf_world **world, const options *chosen, const world_maker *maker,
                           lf_error *error) {
    grid_size size = chosen->random;
    bool has_states = chosen->rule && lf_automaton_states(chosen->rule) > 2;
    LF_TRY(maker->create(world, has_states ? 1 : size.width, has_states ? 1 : size.height,
                         &chosen->settings, error));
    if (has_states) {
        LF_TRY(lf_world_use_rule(*world, &chosen->rule->rule, error));
        LF_TRY(lf_world_resize(*world, size.width, size.height, error));
    }
    LF_TRY(lf_world_randomize(*world, chosen->density, chosen->seed, error));
    return chosen->rule ? lf_world_set_automaton(*world, chosen->rule, error) : LF_OK;
}

static lf_status make_object(lf_world **world, const options *chosen, const world_maker *maker,
                             lf_error *error) {
    if (maker->ranks > 0)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "ranks start from a file: life-fast --apgcode CODE -n 0 writes one");
    LF_TRY(lf_world_from_apgcode(world, chosen->apgcode, &chosen->settings, error));
    return chosen->rule ? lf_world_set_automaton(*world, chosen->rule, error) : LF_OK;
}

static lf_status make_start(lf_world **world, const options *chosen, const world_maker *maker,
                            lf_error *error) {
    LF_TRY(chosen->input     ? maker->load(world, chosen->input, chosen->input_format, chosen->rule,
                                           &chosen->settings, error)
           : chosen->apgcode ? make_object(world, chosen, maker, error)
                             : make_soup(world, chosen, maker, error));
    if (chosen->size.width > 0)
        LF_TRY(lf_world_resize(*world, chosen->size.width, chosen->size.height, error));
    if (chosen->has_edges) LF_TRY(lf_world_set_edges(*world, chosen->edges, error));
    if (maker->ranks > 0 && !lf_has_edges(lf_world_topology(*world)))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "%s is on the infinite plane: give --size WxH, or --edges dead or wrap",
                       chosen->input ? program_input_name(chosen->input) : "the rule");
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    if (maker->ranks > 0 && lf_needs_dense(lf_world_any_rule(*world), lf_world_topology(*world)))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "ranks cannot share %s: they take only rules of the 3x3, with dead edges or "
                       "on a plain torus; life-fast runs it",
                       lf_world_rule_text(*world, rule));
    LF_TRY(lf_check_writable(*world, chosen->format, error));
    return lf_world_set_engine(*world, chosen->engine, error);
}

static lf_status count_steps(const lf_world *world, const options *chosen, uint64_t *steps,
                             lf_error *error) {
    uint64_t start = lf_world_generation(world);
    if (chosen->steps_are_absolute && chosen->steps < start)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "%s is already at generation %" PRIu64 ", after --until-generation %" PRIu64,
                       chosen->input, start, chosen->steps);
    *steps = chosen->steps - (chosen->steps_are_absolute ? start : 0);
    return LF_OK;
}

/* Sets *steps to what is still to run. Where generations are shown, a copy finds how many. */
static lf_status find_period(lf_world *world, const options *chosen, report *out, uint64_t *steps,
                             lf_error *error) {
    lf_world *searched = world;
    if (options_show_frames(chosen)) LF_TRY(lf_world_copy(&searched, world, error));
    lf_status status = (chosen->find_period ? lf_world_find_period : lf_world_verify_period)(
        searched, *steps, &out->period, error);
    *steps = lf_world_generation(searched) - lf_world_generation(world);
    if (searched != world) lf_world_free(searched);
    return status;
}

static lf_status run(lf_world *world, const options *chosen, int ranks, report *out,
                     checkpoints *saver, lf_error *error) {
    uint64_t steps = 0;
    LF_TRY(count_steps(world, chosen, &steps, error));
    LF_TRY(report_open(out, chosen, world, error));
    LF_TRY(checkpoints_start(saver, chosen, world, steps, ranks, error));
    rectangle_check(world, chosen, steps);
    double began = lf_wall_seconds();
    if (options_ask_for_period(chosen)) LF_TRY(find_period(world, chosen, out, &steps, error));
    double seconds = lf_wall_seconds() - began;
    LF_TRY(report_plan(out, world, steps, error));
    uint64_t stride = options_show_frames(chosen) ? chosen->every : steps;
    for (uint64_t done = 0;;) {
        progress_bar_set_run(done, steps);
        LF_TRY(program_check_signals());
        LF_TRY(report_generation(out, world, error));
        if (done == steps || out->viewer.quit) break;
        uint64_t now = steps - done < stride ? steps - done : stride;
        double start = lf_wall_seconds();
        lf_status status = checkpoints_step(saver, world, now, done, steps, error);
        if (status != LF_OK && !out->viewer.quit) return status;
        seconds += lf_wall_seconds() - start;
        done += now;
    }
    rectangle_check(world, chosen, 0);
    /* Neither failure may cost the other file. */
    lf_error unsaved;
    lf_status saving = checkpoints_save(saver, world, &unsaved);
    LF_TRY(report_finish(out, world, seconds, error));
    if (saving != LF_OK) *error = unsaved;
    return saving;
}

int run_life(const options *chosen, const world_maker *maker) {
    if (chosen->has_every && !options_show_frames(chosen))
        program_warn("--every does nothing without --verbose, --watch, --trace or a GIF%s",
                     chosen->checkpoint ? "; --checkpoint-every spaces checkpoints" : "");
    lf_world *world = NULL;
    report out = {0};
    checkpoints saver = {0};
    lf_error error;
    lf_status status = make_start(&world, chosen, maker, &error);
    if (status == LF_OK) status = run(world, chosen, maker->ranks, &out, &saver, &error);
    report_close(&out);
    lf_error unsaved;
    /* After a failure, ranks may be at different generations. */
    bool is_whole = status == LF_CANCELLED || (status == LF_ERROR_MEMORY && maker->ranks == 0);
    if (is_whole && checkpoints_rescue(&saver, world, &unsaved) != LF_OK)
        program_warn("%s", unsaved.message);
    int code = program_finish(status, &error);
    if (status != LF_OK) checkpoints_advise(&saver, world);
    lf_world_free(world);
    return code;
}
