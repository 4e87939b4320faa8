#include "micro_jobs.h"

#include <stdio.h>

#include "core/bits.h"
#include "kernels/kernels.h"
#include "life/rules/family.h"

enum { ROWS = 16, ROW_WORDS = LF_MAX_PANEL_WORDS, ROW_CELLS = ROW_WORDS * 64 };

/* No kernel branches on its data, so what the cells are makes no difference. */
static _Alignas(64) uint64_t rows[ROWS + 2][ROW_WORDS];
static _Alignas(64) uint64_t scratch[4 * ROW_WORDS];
static char text[2 * ROW_CELLS];
static lf_compiled_rule life, day_and_night;

static int64_t panel_cells(const lf_kernels *kernels) {
    return (int64_t)lf_panel_words(kernels) * 64;
}

static int64_t step_panel(const lf_kernels *kernels, const lf_compiled_rule *rule) {
    static const lf_panel_walls no_walls;
    kernels->step_panel(&rows[0][0], ROWS, rule, &no_walls);
    return ROWS * panel_cells(kernels);
}

static int64_t panel_life(const lf_kernels *kernels) {
    return step_panel(kernels, &life);
}

static int64_t panel_any_rule(const lf_kernels *kernels) {
    return step_panel(kernels, &day_and_night);
}

static int64_t band_life(const lf_kernels *kernels) {
    lf_band band = {&rows[0][0], ROWS,       ROW_CELLS, ROW_WORDS,
                    rows[ROWS],  rows[ROWS], false,     scratch};
    kernels->step_band(&band, &life);
    return (int64_t)ROWS * ROW_CELLS;
}

static int64_t transpose(const lf_kernels *kernels) {
    for (int row = 0; row < ROWS; row++)
        kernels->transpose(rows[row]);
    return ROWS * panel_cells(kernels);
}

static int64_t pack_matrix(const lf_kernels *kernels) {
    return kernels->pack_text(rows[0], NULL, ROW_WORDS, text, (lf_spelling){{'0', '1'}, ' '})
               ? ROW_CELLS
               : 0;
}

static const struct {
    const char *name;
    int64_t (*run)(const lf_kernels *kernels);
} jobs[] = {{"panel_life", panel_life},
            {"panel_any_rule", panel_any_rule},
            {"band_life", band_life},
            {"transpose", transpose},
            {"pack_matrix", pack_matrix}};

static void prepare(void) {
    lf_rule other;
    lf_rule_parse("B3678/S34678", &other, NULL);
    lf_any_rule_compile(&(lf_any_rule){LF_CONWAY}, &life);
    lf_any_rule_compile(&(lf_any_rule){other}, &day_and_night);
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "0 1 1 "[i % 6];
}

bool micro_job_at(int index, micro_job *job) {
    prepare();
    for (size_t i = 0; i < LF_COUNT(jobs); i++) {
        for (const lf_kernel_entry *entry = lf_kernel_table; entry->kernels; entry++) {
            if (!entry->runs_here() || index-- > 0) continue;
            *job = (micro_job){.kernels = entry->kernels, .run = jobs[i].run};
            snprintf(job->name, sizeof job->name, "%s/%s", jobs[i].name, entry->kernels->name);
            return true;
        }
    }
    return false;
}
