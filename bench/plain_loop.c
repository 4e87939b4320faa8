/* The baseline: what a good programmer writes first, left to the compiler to vectorise.
 * 64-bit adders, one generation a pass, OpenMP over rows, dead edges. It uses nothing of the
 * engine.
 *
 * Usage: plain-loop WIDTH HEIGHT STEPS; threads come from OMP_NUM_THREADS. */
#include <inttypes.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baseline_memory.h"

/* Rows start on a cache line, with dead words on both sides and dead rows above and below. */
enum { LINE_WORDS = 8 };

typedef struct shape {
    int64_t height, words, stride;
    uint64_t last_mask;
} shape;

typedef struct sum {
    uint64_t low, high;
} sum;

static inline sum add3(uint64_t a, uint64_t b, uint64_t c) {
    return (sum){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

static inline uint64_t west(const uint64_t *word) {
    return word[0] << 1 | word[-1] >> 63;
}

static inline uint64_t east(const uint64_t *word) {
    return word[0] >> 1 | word[1] << 63;
}

static void step_row(uint64_t *restrict next, const uint64_t *restrict row, shape grid) {
    for (int64_t i = 0; i < grid.words; i++) {
        const uint64_t *here = row + i;
        const uint64_t *up = here - grid.stride;
        const uint64_t *down = here + grid.stride;
        sum above = add3(west(up), *up, east(up));
        sum below = add3(west(down), *down, east(down));
        sum beside = add3(west(here), 0, east(here));
        sum ones = add3(above.low, below.low, beside.low);
        sum twos = add3(above.high, below.high, beside.high);
        next[i] = (ones.low | *here) & (ones.high ^ twos.low) & ~twos.high;
    }
    next[grid.words - 1] &= grid.last_mask;
}

static uint64_t *row_of(uint64_t *cells, shape grid, int64_t y) {
    return cells + (y + 1) * grid.stride + LINE_WORDS;
}

static void fill_randomly(uint64_t *cells, shape grid) {
    uint64_t state = 1;
    for (int64_t y = 0; y < grid.height; y++) {
        uint64_t *row = row_of(cells, grid, y);
        for (int64_t i = 0; i < grid.words; i++) {
            uint64_t z = state += 0x9e3779b97f4a7c15;
            z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
            z = (z ^ z >> 27) * 0x94d049bb133111eb;
            row[i] = z ^ z >> 31;
        }
        row[grid.words - 1] &= grid.last_mask;
    }
}

static uint64_t *allocate(shape grid) {
    size_t bytes = (size_t)((grid.height + 3) * grid.stride) * sizeof(uint64_t);
    return memset(allocate_huge(bytes), 0, bytes);
}

int main(int argc, char **argv) {
    int64_t width = argc == 4 ? strtoll(argv[1], NULL, 10) : 0;
    int64_t height = argc == 4 ? strtoll(argv[2], NULL, 10) : 0;
    if (width < 1 || height < 1) {
        fputs("Usage: plain-loop WIDTH HEIGHT STEPS\n", stderr);
        return 2;
    }
    int64_t steps = strtoll(argv[3], NULL, 10);
    shape grid = {height, (width + 63) / 64, 0, UINT64_MAX >> (-width & 63)};
    grid.stride = (grid.words + LINE_WORDS) / LINE_WORDS * LINE_WORDS;
    uint64_t *cells[2] = {allocate(grid), allocate(grid)};
    fill_randomly(cells[0], grid);

    double start = omp_get_wtime();
    for (int64_t step = 0; step < steps; step++) {
#pragma omp parallel for schedule(static)
        for (int64_t y = 0; y < height; y++)
            step_row(row_of(cells[(step + 1) % 2], grid, y), row_of(cells[step % 2], grid, y),
                     grid);
    }
    double seconds = omp_get_wtime() - start;

    int64_t population = 0;
    for (int64_t y = 0; y < height; y++)
        for (int64_t i = 0; i < grid.words; i++)
            population += __builtin_popcountll(row_of(cells[steps % 2], grid, y)[i]);
    printf("{\"seconds\":%.9f,\"cell_updates_per_second\":%.0f,\"population\":%" PRId64 "}\n",
           seconds, (double)width * (double)height * (double)steps / seconds, population);
    return 0;
}
