/* The only place that asks what CPU this is. */
#include "core/bits.h"
#include "kernels/code/loops.h"
#include "kernels/kernels.h"

extern const lf_kernels lf_kernels_scalar;

static bool always(void) {
    return true;
}

#if defined(__x86_64__)
#include <cpuid.h>

extern const lf_kernels lf_kernels_sse2, lf_kernels_avx2, lf_kernels_avx512, lf_kernels_avx512_quad;

enum { IS_KNOWN = 1, HAS_AVX2 = 2, HAS_AVX512 = 4, IS_AMD = 8 };

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* Not every toolchain has what __builtin_cpu_supports() links to. */
static int ask_cpu(void) {
    enum { SAVES_256_BITS = 0x06, SAVES_512_BITS = 0xe6 };
    unsigned unused[3];
    unsigned vendor = 0;
    unsigned basic = 0;
    unsigned extended = 0;
    unsigned saved = 0; /* the registers that the system keeps for each thread */
    if (__get_cpuid_max(0, &vendor) < 7) return 0;
    __cpuid(1, unused[0], unused[1], basic, unused[2]);
    __cpuid_count(7, 0, unused[0], extended, unused[1], unused[2]);
    if (!has_all(basic, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused[0]) : "c"(0));
    if (!has_all(saved, SAVES_256_BITS) || !has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2))
        return 0;
    bool is_wide = has_all(saved, SAVES_512_BITS) && has_all(extended, bit_AVX512F | bit_AVX512BW);
    return HAS_AVX2 | (is_wide ? HAS_AVX512 : 0) | (vendor == signature_AMD_ebx ? IS_AMD : 0);
}

/* Asking traps in a virtual machine, so the answer is kept. */
static bool cpu_has(int trait) {
    static _Atomic int traits;
    if (!traits) traits = IS_KNOWN | ask_cpu();
    return traits & trait;
}

static bool has_avx2(void) {
    return cpu_has(HAS_AVX2);
}

static bool has_avx512(void) {
    return cpu_has(HAS_AVX512);
}

/* AMD's cores have four vector pipes, which run two-input gates faster than three-input ones. */
static bool has_four_pipes(void) {
    return cpu_has(IS_AMD);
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
