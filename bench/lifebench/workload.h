#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "common/arguments.h"
#include "go/inputs.h"

typedef struct bench_options {
    lf_settings settings;
    int workload;
    grid_size size;
    uint64_t steps, seed;
    const lf_automaton *rule; /* NULL for Life */
    lf_edges edges;
    board_shape shape;
    uint64_t count; /* of worlds, soups, boards or games */
    bool has_size, json, skips_ceiling;
} bench_options;

/* Times one job and prints what it measured. */
typedef lf_status workload(const bench_options *chosen, lf_output *output, lf_error *error);

workload bench_life, bench_single_steps, bench_worlds, bench_soups, bench_groups, bench_batch,
    bench_replay, bench_playouts;

#endif
