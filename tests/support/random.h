/* Seeded choices for tests. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint32_t rng_next(rng *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (random->state ^ random->state >> 29) * 0xd6e8feb86659fd93U;
    return (uint32_t)(mixed >> 32);
}

/* Both ends included. */
static inline int64_t rng_between(rng *random, int64_t least, int64_t most) {
    return least + (int64_t)(rng_next(random) % (uint64_t)(most - least + 1));
}

#define RNG_PICK(random, array) ((array)[rng_next(random) % (sizeof(array) / sizeof((array)[0]))])

/* The reference is many times slower under AddressSanitizer, and the plain build runs them all. */
#ifdef __SANITIZE_ADDRESS__
#define SEEDS(count) ((count) / 5)
#else
#define SEEDS(count) (count)
#endif

#endif
