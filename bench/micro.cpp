// Google Benchmark over each kernel's loops, on data that stays in the level 1 cache.
#include <benchmark/benchmark.h>

#include "micro_jobs.h"

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
int main(int argc, char **argv) {
    micro_job job{};
    for (int index = 0; micro_job_at(index, &job); index++) {
        benchmark::RegisterBenchmark(job.name, [job](benchmark::State &state) {
            int64_t cells = 0;
            while (state.KeepRunning())
                cells += job.run(job.kernels);
            state.SetItemsProcessed(cells);
        });
    }
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
