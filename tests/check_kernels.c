/* The kernel trials without Criterion, whose workers leave an emulator and upset ThreadSanitizer.
 *
 * Usage: check-kernels TRIALS [KERNEL], where KERNEL is the one that `auto` must choose, and the
 * only one that is checked. It may be `auto` itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life/rules/family.h"
#include "support/automaton_trials.h"
#include "support/diagram_trials.h"
#include "support/engine_trials.h"
#include "support/games_trials.h"
#include "support/go_trials.h"
#include "support/life_trials.h"
#include "support/pane_trials.h"
#include "support/text_trials.h"

static bool check(const lf_kernels *kernels, uint64_t trials, lf_error *failure) {
    if (!life_neighbourhoods(kernels, LF_CONWAY, failure)) return false;
    int verdicts[LF_VERDICT_SUPERKO + 1] = {0};
    for (uint64_t seed = 0; seed < trials / 5; seed++)
        if (!games_trial(kernels, 2 + (int)(seed * 7 % 24), seed, verdicts, failure)) return false;
    for (uint64_t seed = 0; seed < trials / 20; seed++)
        if (!diagram_trial(kernels, seed, NULL, &(int){0}, failure)) return false;
    for (uint64_t seed = 0; seed < trials; seed++)
        if (!life_trial(kernels, seed, failure) || !text_trial(kernels, seed, failure) ||
            !engine_trial(kernels, seed, failure) || !go_trial(kernels, seed, failure) ||
            !go_batch_trial(kernels, seed, failure) || !automaton_trial(kernels, seed, failure) ||
            !pane_trial(kernels, seed, failure))
            return false;
    return true;
}

int main(int argc, char **argv) {
    uint64_t trials = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    if (trials == 0) {
        fputs("Usage: check-kernels TRIALS [KERNEL]\n", stderr);
        return 2;
    }
    const char *chosen = lf_kernel_name(lf_kernel_find(LF_KERNEL_AUTO)->id);
    if (argc > 2 && strcmp(chosen, argv[2]) != 0 && strcmp(argv[2], "auto") != 0) {
        fprintf(stderr, "auto chose %s, not %s\n", chosen, argv[2]);
        return 1;
    }
    for (const lf_kernel_entry *entry = lf_kernel_table; entry->kernels; entry++) {
        if (!entry->runs_here() || (argc > 2 && strcmp(lf_kernel_name(entry->id), chosen) != 0))
            continue;
        lf_error failure;
        if (!check(entry->kernels, trials, &failure)) {
            fprintf(stderr, "%s\n", failure.message);
            return 1;
        }
        printf("%s agrees with the reference\n", entry->kernels->name);
    }
    return 0;
}
