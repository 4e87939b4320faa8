/* Logic gates as fast as one core can issue them. Compiled once for each build of the kernels.
 *
 * As in a real circuit, every operand is the fresh result of another gate. Gates that read constant
 * registers run faster on some cores, and would give a ceiling that no circuit can reach. */
#include "gates.h"

#include "kernels/isa/vector.h"

/* Enough to fill four pipes with a latency of two, and few enough to stay in 16 registers. */
enum { WIRES = 12 };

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

/* The gates that the Life circuit takes for a pair of cells, and how many have three inputs. */
#if defined(LF_FOUR_PIPES)
enum { GATES = 18, WIDE_GATES = 11 };
#elif defined(VEC_GATE)
enum { GATES = 15, WIDE_GATES = 15 };
#else
enum { GATES = 30, WIDE_GATES = 0 };
#endif

LF_INLINE vec gate(int number, vec a, __attribute__((unused)) vec b, vec c) {
#ifdef VEC_GATE
    if (number * WIDE_GATES % GATES < WIDE_GATES) return opaque(VEC_GATE(0x96, a, b, c));
#endif
    (void)number;
    return opaque(a ^ c);
}

double GATES_NAME(int64_t turns) {
    enum { ROUNDS = 15 };
    vec p = vec_splat(0x9e3779b97f4a7c15);
    /* Named one by one: an array would be kept in memory. */
    vec a = opaque(p), b = opaque(p), c = opaque(p), d = opaque(p), e = opaque(p), f = opaque(p);
    vec g = opaque(p), h = opaque(p), i = opaque(p), j = opaque(p), k = opaque(p), l = opaque(p);
    for (int64_t turn = 0; turn < turns; turn++) {
        LF_UNROLL
        for (int n = 0; n < ROUNDS * WIRES; n += WIRES) {
            a = gate(n, a, b, c), b = gate(n + 1, b, c, d), c = gate(n + 2, c, d, e);
            d = gate(n + 3, d, e, f), e = gate(n + 4, e, f, g), f = gate(n + 5, f, g, h);
            g = gate(n + 6, g, h, i), h = gate(n + 7, h, i, j), i = gate(n + 8, i, j, k);
            j = gate(n + 9, j, k, l), k = gate(n + 10, k, l, a), l = gate(n + 11, l, a, b);
        }
    }
    return (double)turns * ROUNDS * WIRES / GATES * 2 * VEC_WORDS * 64;
}
