#include "text_trials.h"

#include <inttypes.h>

#include "core/bits.h"
#include "core/error.h"
#include "random.h"

enum { MOST_WORDS = 19 };

static const char *check(const lf_kernels *kernels, rng *random) {
    static const lf_spelling spellings[] = {
        {'0', '1', ' '}, {'0', '1', ','}, {'0', '1', '\0'}, {'.', '#', '\0'}, {'.', '#', '\t'}};
    lf_spelling spelling = RNG_PICK(random, spellings);
    int64_t count = rng_between(random, 1, MOST_WORDS);
    char text[MOST_WORDS * 128] = "";
    uint64_t expected[MOST_WORDS] = {0};
    uint64_t words[MOST_WORDS];
    int64_t length = 0;
    for (int64_t x = 0; x < count * 64; x++) {
        bool alive = rng_between(random, 0, 1);
        expected[x / 64] |= (uint64_t)alive << (x % 64);
        text[length++] = (char)(alive ? spelling.alive : spelling.dead);
        if (spelling.separator) text[length++] = spelling.separator;
    }
    if (!kernels->pack_text(words, count, text, spelling)) return "good text was refused";
    if (memcmp(words, expected, (size_t)count * sizeof *words) != 0) return "wrong bits";

    for (int64_t at = 0; at < length; at++) {
        char good = text[at];
        char misplaced = (char)(good == spelling.separator ? spelling.alive : spelling.separator);
        char bad[] = {misplaced, '2', '/', (char)(good ^ 0x80)};
        text[at] = RNG_PICK(random, bad);
        if (kernels->pack_text(words, count, text, spelling)) return "a bad byte was accepted";
        text[at] = good;
    }
    return NULL;
}

bool text_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    const char *wrong = check(kernels, &(rng){seed});
    if (wrong) lf_describe(failure, "%s: kernel %s, seed %" PRIu64, wrong, kernels->name, seed);
    return !wrong;
}
