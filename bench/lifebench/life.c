/* The Life workloads. */
#include <inttypes.h>

#include "ceiling.h"
#include "common/program.h"
#include "common/progress_bar.h"
#include "workload.h"

typedef struct measured {
    double seconds, rate;
    double ceiling; /* 0 if it was not measured */
    uint64_t population;
    lf_settings settings;
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    lf_edges edges;
    grid_size size;
} measured;

static lf_status print_json(const bench_options *chosen, const measured *run, lf_output *output,
                            lf_error *error) {
    LF_TRY(lf_output_printf(
        output, error,
        "{\"seconds\":%.9f,\"cell_updates_per_second\":%.0f,\"population\":%" PRIu64
        ",\"kernel\":\"%s\",\"threads\":%d,\"width\":%" PRId64 ",\"height\":%" PRId64
        ",\"steps\":%" PRIu64 ",\"rule\":\"%s\",\"edges\":\"%s\"",
        run->seconds, run->rate, run->population, lf_kernel_name(run->settings.kernel),
        run->settings.threads, run->size.width, run->size.height, chosen->steps, run->rule,
        lf_edges_name(run->edges)));
    if (run->ceiling > 0)
        LF_TRY(lf_output_printf(output, error,
                                ",\"ceiling_cell_updates_per_second\":%.0f,\"ceiling_share\":%.4f",
                                run->ceiling, run->rate / run->ceiling));
    return lf_output_printf(output, error, "}\n");
}

static lf_status print_table(const bench_options *chosen, const measured *run, lf_output *output,
                             lf_error *error) {
    LF_TRY(lf_output_printf(output, error,
                            "%" PRId64 "x%" PRId64 ", %" PRIu64 " generations of %s, %s edges\n"
                            "seconds                  %.6f\n"
                            "cell updates per second  %.4g billion\n"
                            "population               %" PRIu64 "\n"
                            "kernel                   %s\n"
                            "threads                  %d\n",
                            run->size.width, run->size.height, chosen->steps, run->rule,
                            lf_edges_name(run->edges), run->seconds, run->rate / 1e9,
                            run->population, lf_kernel_name(run->settings.kernel),
                            run->settings.threads));
    if (run->ceiling == 0) return LF_OK;
    return lf_output_printf(output, error, "share of logic ceiling   %.1f%% of %.4g billion\n",
                            100 * run->rate / run->ceiling, run->ceiling / 1e9);
}

static lf_status measure(lf_world *world, const bench_options *chosen, uint64_t steps_a_call,
                         measured *run, lf_error *error) {
    LF_TRY(lf_world_randomize(world, 0.5, chosen->seed, error));
    LF_TRY(lf_world_set_engine(world, LF_ENGINE_DENSE, error));
    LF_TRY(lf_world_set_edges(world, chosen->edges, error));
    if (chosen->rule) LF_TRY(lf_world_set_automaton(world, chosen->rule, error));

    double start = lf_wall_seconds();
    for (uint64_t done = 0; done < chosen->steps; done += steps_a_call) {
        progress_bar_set_run(done, chosen->steps);
        LF_TRY(program_check_signals());
        LF_TRY(lf_world_step(world, steps_a_call, error));
    }
    run->seconds = lf_wall_seconds() - start;
    progress_bar_hide(true);

    run->size = lf_world_width(world) ? (grid_size){lf_world_width(world), lf_world_height(world)}
                                      : chosen->size;
    double updates = (double)run->size.width * (double)run->size.height * (double)chosen->steps;
    run->rate = updates > 0 ? updates / run->seconds : 0;
    run->population = lf_world_population(world);
    run->settings = lf_world_settings(world);
    lf_world_rule_text(world, run->rule);
    run->edges = lf_world_edges(world);
    if (!chosen->skips_ceiling)
        run->ceiling = measure_ceiling(run->settings.kernel, run->settings.threads);
    return LF_OK;
}

static lf_status bench(const bench_options *chosen, uint64_t steps_a_call, lf_output *output,
                       lf_error *error) {
    lf_world *world = NULL;
    LF_TRY(
        lf_world_create(&world, chosen->size.width, chosen->size.height, &chosen->settings, error));
    measured run = {0};
    lf_status status = measure(world, chosen, steps_a_call, &run, error);
    lf_world_free(world);
    LF_TRY(status);
    return (chosen->json ? print_json : print_table)(chosen, &run, output, error);
}

lf_status bench_life(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, chosen->steps, output, error);
}

lf_status bench_single_steps(const bench_options *chosen, lf_output *output, lf_error *error) {
    return bench(chosen, 1, output, error);
}
