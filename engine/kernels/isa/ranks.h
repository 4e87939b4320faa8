#ifndef LF_KERNELS_ISA_RANKS_H
#define LF_KERNELS_ISA_RANKS_H

#include <stdint.h>

#define RANKS(n)                                                                                   \
    (((((n)*0x0101010101010101U & 0x8040201008040201U) + 0x7f7f7f7f7f7f7f7fU) >> 7 &               \
      0x0101010101010101U) *                                                                       \
     0x0101010101010101U)
#define RANKS_4(n) RANKS(n), RANKS((n) + 1), RANKS((n) + 2), RANKS((n) + 3)
#define RANKS_16(n) RANKS_4(n), RANKS_4((n) + 4), RANKS_4((n) + 8), RANKS_4((n) + 12)
#define RANKS_64(n) RANKS_16(n), RANKS_16((n) + 16), RANKS_16((n) + 32), RANKS_16((n) + 48)

/* Byte i of BYTE_RANKS[n] counts the bits of n up to bit i. */
static const uint64_t BYTE_RANKS[] = {RANKS_64(0), RANKS_64(64), RANKS_64(128), RANKS_64(192)};

#endif
