/* Logic gates as fast as one core can issue them. Compiled once for each build of the kernels.
 *
 * As in a real circuit, every operand is the fresh result of another gate. Gates that read constant
 * registers run faster on some cores, and would give a ceiling that no circuit can reach. */
#include "gates.h"

#include "kernels/isa/vector.h"

/* Enough that no gate waits for its operands, and few enough to stay in registers. With 12, Zen 5
 * runs these gates slower than the real circuit. */
#ifdef VEC_GATE
enum { WIRES = 24 };
#else
enum { WIRES = 12 };
#endif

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
    vec wires[WIRES];
    LF_UNROLL
    for (int i = 0; i < WIRES; i++)
        wires[i] = opaque(vec_splat(0x9e3779b97f4a7c15));
    for (int64_t turn = 0; turn < turns; turn++) {
        LF_UNROLL
        for (int round = 0; round < ROUNDS; round++) {
            LF_UNROLL
            for (int i = 0; i < WIRES; i++)
                wires[i] = gate(round * WIRES + i, wires[i], wires[(i + 1) % WIRES],
                                wires[(i + 2) % WIRES]);
        }
    }
    return (double)turns * ROUNDS * WIRES / GATES * 2 * VEC_WORDS * 64;
}
