/* The only place that asks what CPU this is. */
#include "core/bits.h"
#include "kernels/code/loops.h"
#include "kernels/kernels.h"

extern const lf_kernels lf_kernels_scalar;

static bool always(void) {
    return true;
}

#if defined(__x86_64__)
extern const lf_kernels lf_kernels_sse2, lf_kernels_avx2, lf_kernels_avx512, lf_kernels_avx512_quad;

static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}

/* AMD's cores have four vector pipes, which run two-input gates faster than three-input ones. */
static bool has_four_pipes(void) {
    return __builtin_cpu_is("amd");
}
#elif defined(__AARCH64EL__)
extern const lf_kernels lf_kernels_neon;
#endif

const lf_kernel_entry lf_kernel_table[] = {
    {LF_KERNEL_SCALAR, &lf_kernels_scalar, always, NULL},
#if defined(__x86_64__)
    {LF_KERNEL_SSE2, &lf_kernels_sse2, always, NULL},
    {LF_KERNEL_AVX2, &lf_kernels_avx2, has_avx2, NULL},
    {LF_KERNEL_AVX512, &lf_kernels_avx512, has_avx512, NULL},
    {LF_KERNEL_AVX512, &lf_kernels_avx512_quad, has_avx512, has_four_pipes},
#elif defined(__AARCH64EL__)
    {LF_KERNEL_NEON, &lf_kernels_neon, always, NULL},
#endif
    {LF_KERNEL_AUTO, NULL, NULL, NULL},
};

const lf_kernel_entry *lf_kernel_find(lf_kernel id) {
    if (id == LF_KERNEL_REFERENCE) id = LF_KERNEL_SCALAR;
    const lf_kernel_entry *best = NULL;
    for (const lf_kernel_entry *entry = lf_kernel_table; entry->kernels; entry++) {
        if (id != LF_KERNEL_AUTO && id != entry->id) continue;
        if (entry->runs_here() && (!entry->suits_here || entry->suits_here())) best = entry;
    }
    return best;
}

void lf_expect_work(const lf_kernels *kernels, lf_compiled_rule *rule, double words) {
    enum { WORDS_TO_PAY = 1 << 21, SLOWDOWN_BY_LINES = 16 };
    if (rule->is_life || !kernels->can_make_loops || rule->words_stepped >= WORDS_TO_PAY) return;
    rule->words_stepped += words * (rule->goes_by_lines ? SLOWDOWN_BY_LINES : 1);
    if (rule->words_stepped >= WORDS_TO_PAY)
        lf_make_loops(rule, kernels->vector_words, kernels->panel_vectors);
}

bool lf_kernel_available(lf_kernel kernel) {
    return lf_kernel_find(kernel) != NULL;
}

const char *lf_kernel_name(lf_kernel kernel) {
    static const char *const names[] = {
        [LF_KERNEL_AUTO] = "auto",     [LF_KERNEL_REFERENCE] = "reference",
        [LF_KERNEL_SCALAR] = "scalar", [LF_KERNEL_SSE2] = "sse2",
        [LF_KERNEL_AVX2] = "avx2",     [LF_KERNEL_AVX512] = "avx512",
        [LF_KERNEL_NEON] = "neon",
    };
    return (size_t)kernel < LF_COUNT(names) ? names[kernel] : NULL;
}
