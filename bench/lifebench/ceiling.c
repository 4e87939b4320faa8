#include "ceiling.h"

#include <string.h>

#include "common/program.h"
#include "gates.h"
#include "kernels/kernels.h"

/* About 10 ms a try, so that waking the threads is lost in it. */
enum { TURNS = 1 << 19, TRIES = 7 };

static gate_loop *gates_of(lf_kernel kernel) {
    switch (kernel) {
#if defined(__x86_64__)
    case LF_KERNEL_SSE2: return gates_sse2;
    case LF_KERNEL_AVX2: return gates_avx2;
    case LF_KERNEL_AVX512:
        return strstr(lf_kernel_find(kernel)->kernels->name, "quad") ? gates_avx512_quad
                                                                     : gates_avx512;
#elif defined(__AARCH64EL__)
    case LF_KERNEL_NEON: return gates_neon;
#endif
    default: return gates_scalar;
    }
}

double measure_ceiling(lf_kernel kernel, int threads) {
    gate_loop *gates = gates_of(kernel);
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        double updates = 0;
        double start = lf_wall_seconds();
#pragma omp parallel num_threads(threads)
        {
            double own = gates(TURNS);
#pragma omp atomic
            updates += own;
        }
        double rate = updates / (lf_wall_seconds() - start);
        if (rate > best) best = rate;
    }
    return best;
}
