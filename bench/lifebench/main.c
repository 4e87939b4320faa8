#include "common/program.h"
#include "workload.h"

static const struct {
    const char *name;
    workload *run;
} workloads[] = {
    {"life", bench_life},        {"single-steps", bench_single_steps}, {"batch", bench_worlds},
    {"soups", bench_soups},      {"go-groups", bench_groups},          {"go-batch", bench_batch},
    {"go-replay", bench_replay}, {"go-playouts", bench_playouts},      {NULL, NULL}};

static const char *workload_name(int index) {
    return workloads[index].name;
}

#define AT(member) offsetof(bench_options, member)

static const flag flags[] = {
    {"--workload", "W",
     "life (the default): all generations in one call\n"
     "single-steps: one generation a call\n"
     "batch: many small worlds, by default of 32x32\n"
     "soups: a census, whose root is the seed\n"
     "go-groups: the bulk pass over one large goban\n"
     "go-batch: a batch of 19x19 positions in mid-game\n"
     "go-replay: parsing and playing SGF from memory\n"
     "go-playouts: light playouts, by default on 19x19",
     read_choice, AT(workload), .choices = workload_name},
    {"--size", "N | WxH", "default 8192", read_size, AT(size), .given = AT(has_size)},
    {"--steps", "N", "default 1000", read_count, AT(steps), .most = LF_MAX_GENERATION},
    {"--seed", "S", "default 1", read_count, AT(seed), .most = UINT64_MAX},
    {"--rule", "R", "of any family, perhaps with a topology; default B3/S23", read_rule, AT(rule)},
    {"--edges", "E", "dead (the default), wrap or infinite", read_choice, AT(edges),
     .choices = edges_name},
    {"--shape", "S", "go-groups: random, spiral, comb, checkerboard or giant", read_choice,
     AT(shape), .choices = shape_name},
    {"--count", "N", "worlds, soups, boards or games; default 20000", read_count, AT(count),
     .least = 1, .most = 1000000},
    {"--json", NULL, "print one JSON line", read_true, AT(json)},
    {"--no-ceiling", NULL, "do not measure the logic ceiling", read_true, AT(skips_ceiling)},
    {0},
};

static const manual program = {
    .usage = "[flags]",
    .summary = "Times life-fast on a random start.",
    .tables = {flags, common_flags},
    .examples = "lifebench --size 8192 --steps 1000\n"
                "lifebench --size 1000x1000 --kernel avx2 --threads 1 --json",
};

static bench_options parse_options(char **argv, lf_settings settings) {
    bench_options chosen = {
        .settings = settings, .size = {8192, 8192}, .steps = 1000, .seed = 1, .count = 20000};
    for (arguments args = arguments_start(argv, &program); arguments_next(&args);)
        arguments_read(&args, &chosen);
    return chosen;
}

int main(int argc, char **argv) {
    (void)argc;
    lf_settings settings = program_start("lifebench", &argv);
    bench_options chosen = parse_options(argv, settings);
    lf_output *output = NULL;
    lf_error error;
    lf_status status = lf_output_open(&output, "-", &chosen.settings, &error);
    if (status == LF_OK) status = workloads[chosen.workload].run(&chosen, output, &error);
    if (status == LF_OK) status = lf_output_commit(output, &error);
    lf_output_free(output);
    return program_finish(status, &error);
}
