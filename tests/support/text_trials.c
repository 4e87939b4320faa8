#include "text_trials.h"

#include <inttypes.h>

#include "core/bits.h"
#include "core/error.h"
#include "random.h"

enum { MOST_WORDS = 19 };

static const char *check(const lf_kernels *kernels, rng *random) {
    static const lf_spelling spellings[] = {{{'0', '1'}, ' '},       {{'0', '1'}, ','},
                                            {{'0', '1'}, '\0'},      {{'.', '#'}, '\t'},
                                            {{'.', '#', 'o'}, '\0'}, {{'.', 'X', 'O'}, ' '}};
    lf_spelling spelling = RNG_PICK(random, spellings);
    int64_t count = rng_between(random, 1, MOST_WORDS);
    char text[MOST_WORDS * 128] = "";
    uint64_t expected[2][MOST_WORDS] = {{0}};
    uint64_t words[2][MOST_WORDS] = {{0}};
    uint64_t *second = spelling.symbols[2] ? words[1] : NULL;
    int64_t length = 0;
    for (int64_t x = 0; x < count * 64; x++) {
        int64_t value = rng_between(random, 0, second ? 2 : 1);
        if (value > 0) expected[value - 1][x / 64] |= UINT64_C(1) << (x % 64);
        text[length++] = spelling.symbols[value];
        if (spelling.separator) text[length++] = spelling.separator;
    }
    if (!kernels->pack_text(words[0], second, count, text, spelling))
        return "good text was refused";
    if (memcmp(words, expected, sizeof words) != 0) return "wrong bits";

    for (int64_t at = 0; at < length; at++) {
        char good = text[at];
        char misplaced =
            (char)(good == spelling.separator ? spelling.symbols[1] : spelling.separator);
        char bad[] = {misplaced, '2', '/', (char)(good ^ 0x80)};
        text[at] = RNG_PICK(random, bad);
        if (kernels->pack_text(words[0], second, count, text, spelling))
            return "a bad byte was accepted";
        text[at] = good;
    }
    return NULL;
}

bool text_trial(const lf_kernels *kernels, uint64_t seed, lf_error *failure) {
    const char *wrong = check(kernels, &(rng){seed});
    if (wrong) lf_describe(failure, "%s: kernel %s, seed %" PRIu64, wrong, kernels->name, seed);
    return !wrong;
}
