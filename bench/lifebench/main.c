#include "common/program.h"
#include "workload.h"

static const char help[] =
    "Usage: lifebench [flags]\n"
    "Times life-fast on a random start.\n"
    "\n"
    "      --workload W       life (the default): all generations in one call\n"
    "                         single-steps: one generation a call\n"
    "                         go-groups: the bulk pass over one large goban\n"
    "                         go-batch: a batch of 19x19 positions in mid-game\n"
    "                         go-replay: parsing and playing SGF from memory\n"
    "      --size N | WxH     default 8192\n"
    "      --steps N          default 1000\n"
    "      --seed S           default 1\n"
    "      --rule R           default B3/S23\n"
    "      --edges E          dead (the default), wrap or infinite\n"
    "      --shape S          go-groups: random, spiral, comb, checkerboard or giant\n"
    "      --count N          go-batch, go-replay: boards or games; default 20000\n"
    "      --json             print one JSON line\n"
    "      --no-ceiling       do not measure the logic ceiling\n" ARGUMENTS_COMMON_HELP "\n"
    "Examples:\n"
    "  lifebench --size 8192 --steps 1000\n"
    "  lifebench --size 1000x1000 --kernel avx2 --threads 1 --json\n";

static const struct {
    const char *name;
    workload *run;
} workloads[] = {{"life", bench_life},        {"single-steps", bench_single_steps},
                 {"go-groups", bench_groups}, {"go-batch", bench_batch},
                 {"go-replay", bench_replay}, {NULL, NULL}};

static const char *workload_name(int index) {
    return workloads[index].name;
}

static bench_options parse_options(char **argv, lf_settings settings) {
    bench_options chosen = {.settings = settings,
                            .size = {8192, 8192},
                            .steps = 1000,
                            .seed = 1,
                            .count = 20000,
                            .ceiling = true};
    lf_rule_parse("Life", &chosen.rule, NULL);
    for (arguments args = arguments_start(argv, help); arguments_next(&args);) {
        if (argument_is(&args, "--workload", 0))
            chosen.workload = argument_choice(&args, workload_name);
        else if (argument_is(&args, "--size", 0))
            chosen.size = argument_size(&args);
        else if (argument_is(&args, "--steps", 0))
            chosen.steps = argument_count(&args, 0, LF_MAX_GENERATION);
        else if (argument_is(&args, "--seed", 0))
            chosen.seed = argument_count(&args, 0, UINT64_MAX);
        else if (argument_is(&args, "--rule", 0))
            chosen.rule = argument_rule(&args);
        else if (argument_is(&args, "--edges", 0))
            chosen.edges = argument_edges(&args);
        else if (argument_is(&args, "--shape", 0))
            chosen.shape = (board_shape)argument_choice(&args, shape_name);
        else if (argument_is(&args, "--count", 0))
            chosen.count = argument_count(&args, 1, 1000000);
        else if (argument_is(&args, "--json", 0))
            chosen.json = true;
        else if (argument_is(&args, "--no-ceiling", 0))
            chosen.ceiling = false;
        else
            argument_common(&args, &chosen.settings);
    }
    return chosen;
}

int main(int argc, char **argv) {
    (void)argc;
    bench_options chosen = parse_options(argv, program_start("lifebench"));
    lf_output *output = NULL;
    lf_error error;
    lf_status status = lf_output_open(&output, "-", &chosen.settings, &error);
    if (status == LF_OK) status = workloads[chosen.workload].run(&chosen, output, &error);
    if (status == LF_OK) status = lf_output_commit(output, &error);
    lf_output_free(output);
    return program_finish(status, &error);
}
