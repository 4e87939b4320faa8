/* Portable C with AVX-512's three-input gate, so that its circuits are proven on any CPU. */
#include "kernels/isa/scalar.h"

#define VEC_GATE(table, a, b, c) any_gate(table, a, b, c)

LF_INLINE vec any_gate(int table, vec a, vec b, vec c) {
    vec result = {0};
    LF_UNROLL
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

LF_INLINE vec vec_keep(vec v) {
    return v;
}

#define VEC_HAS_SELECT

LF_INLINE vec vec_select(vec mask, vec ones, vec zeros) {
    return VEC_GATE(0xe2, ones, mask, zeros);
}
