#include "life/motion.h"

/* The lower of each two runs of `width` bits. */
static uint64_t lower_halves(int width) {
    return UINT64_MAX / ((UINT64_C(1) << width) + 1);
}

static void transpose(uint64_t *rows, int side) {
    for (int width = side / 2; width > 0; width /= 2) {
        uint64_t mask = lower_halves(width);
        for (int y = 0; y < side; y = (y + width + 1) & ~width) {
            uint64_t differing = (rows[y] >> width ^ rows[y + width]) & mask;
            rows[y] ^= differing << width;
            rows[y + width] ^= differing;
        }
    }
}

static void mirror(uint64_t *rows, int side) {
    for (int width = side / 2; width > 0; width /= 2) {
        uint64_t mask = lower_halves(width);
        for (int y = 0; y < side; y++)
            rows[y] = (rows[y] & mask) << width | (rows[y] >> width & mask);
    }
}

void lf_turn_rows(uint64_t *rows, int side, lf_orientation orientation) {
    if (orientation & LF_SWAP_AXES) transpose(rows, side);
    if (orientation & LF_FLIP_X) mirror(rows, side);
    for (int y = 0; (orientation & LF_FLIP_Y) && y < side / 2; y++) {
        uint64_t upper = rows[y];
        rows[y] = rows[side - 1 - y];
        rows[side - 1 - y] = upper;
    }
}

void lf_combine_rows(uint64_t *first, lf_operation operation, const uint64_t *second, int side,
                     int planes) {
    for (int y = 0; y < side; y++) {
        uint64_t in_first = 0;
        uint64_t in_second = 0;
        for (int at = y; at < side * planes; at += side) {
            in_first |= first[at];
            in_second |= second[at];
        }
        uint64_t kept = operation == LF_UNION          ? UINT64_MAX
                        : operation == LF_INTERSECTION ? in_second
                                                       : ~in_second;
        uint64_t taken = lf_takes_second(operation) ? ~in_first : 0;
        for (int at = y; at < side * planes; at += side)
            first[at] = operation == LF_MISMATCH ? first[at] ^ second[at]
                                                 : (first[at] & kept) | (second[at] & taken);
    }
}
