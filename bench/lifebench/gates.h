#ifndef BENCH_GATES_H
#define BENCH_GATES_H

#include <stdint.h>

/* Runs bare gates, and returns how many cell updates that many would be enough for. */
typedef double gate_loop(int64_t turns);

gate_loop gates_scalar, gates_sse2, gates_avx2, gates_avx512, gates_avx512_quad, gates_neon;

#endif
