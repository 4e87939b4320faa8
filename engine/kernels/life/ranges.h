/* The kernels of Larger than Life, for counts of 8, 16 and 32 bits. */
#ifndef LF_KERNELS_LIFE_RANGES_H
#define LF_KERNELS_LIFE_RANGES_H

#include "core/bits.h"
#include "kernels/isa/ranks.h"
#include "kernels/isa/vector.h"
#include "kernels/life/life.h"

#ifndef VEC_HAS_RANKS
/* The bits of each byte, counted in all eight bytes. */
#define TOTALS_4(n) ONES(n), ONES((n) + 1), ONES((n) + 1), ONES((n) + 2)
#define TOTALS_16(n) TOTALS_4(n), TOTALS_4((n) + 1), TOTALS_4((n) + 1), TOTALS_4((n) + 2)
#define TOTALS_64(n) TOTALS_16(n), TOTALS_16((n) + 1), TOTALS_16((n) + 1), TOTALS_16((n) + 2)
#define ONES(n) ((n)*0x0101010101010101U)
static const uint64_t BYTE_TOTALS[] = {TOTALS_64(0), TOTALS_64(1), TOTALS_64(1), TOTALS_64(2)};

/* Byte i of the result counts the bits of `word` up to bit i. */
LF_INLINE void vec_rank_bits(uint64_t ranks[8], uint64_t word) {
    uint64_t before = 0;
    LF_UNROLL
    for (int byte = 0; byte < 8; byte++, word >>= 8) {
        ranks[byte] = lf_little_endian(BYTE_RANKS[word & 0xff] + before);
        before += BYTE_TOTALS[word & 0xff];
    }
}
#endif

#define COUNT uint8_t
#define NAMED(name) name##_8
#include "kernels/life/step_range.h"

#define COUNT uint16_t
#define NAMED(name) name##_16
#include "kernels/life/step_range.h"

#define COUNT uint32_t
#define NAMED(name) name##_32
#include "kernels/life/step_range.h"

#endif
