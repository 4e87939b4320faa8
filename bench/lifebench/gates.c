/* Logic gates as fast as one core can issue them. Compiled once for each instruction set. */
#include "gates.h"

#include "kernels/isa/vector.h"

/* Enough independent chains to fill four pipes with a latency of two or three, and few enough to
 * stay in 16 registers. With 8, Zen 5 shows only 70% of its rate. */
enum { CHAINS = 12, GATES_A_TURN = 8 * CHAINS };

#if VEC_WORDS == 1
#define IN_REGISTER "+r"
#elif defined(__aarch64__)
#define IN_REGISTER "+w"
#else
#define IN_REGISTER "+v"
#endif

/* The empty assembly keeps the compiler from folding one gate into the next. */
LF_INLINE vec opaque(vec v) {
    __asm__ volatile("" : IN_REGISTER(v));
    return v;
}

/* Gates a cell. Eight is the usual yardstick for three inputs, although our circuit has 7.5. */
#ifdef VEC_GATE
#define LIFE_GATES 8
#define GATE(v) ((v) = opaque(VEC_GATE(0x96, v, p, q)))
#else
#define LIFE_GATES 15
#define GATE(v) ((v) = opaque((v) ^ p))
#endif

double GATES_NAME(int64_t turns) {
    vec p = opaque(vec_splat(0x9e3779b97f4a7c15));
    __attribute__((unused)) vec q = opaque(vec_splat(0xbf58476d1ce4e5b9));
    /* Named one by one: an array would be kept in memory. */
    vec a = opaque(p), b = opaque(p), c = opaque(p), d = opaque(p), e = opaque(p), f = opaque(p);
    vec g = opaque(p), h = opaque(p), i = opaque(p), j = opaque(p), k = opaque(p), l = opaque(p);
    for (int64_t turn = 0; turn < turns; turn++) {
        LF_UNROLL
        for (int round = 0; round < GATES_A_TURN / CHAINS; round++) {
            GATE(a), GATE(b), GATE(c), GATE(d), GATE(e), GATE(f);
            GATE(g), GATE(h), GATE(i), GATE(j), GATE(k), GATE(l);
        }
    }
    return (double)turns * GATES_A_TURN * VEC_WORDS * 64 / LIFE_GATES;
}
