/* The loops that are compiled once for each instruction set, and the table that picks a set. */
#ifndef LF_KERNELS_KERNELS_H
#define LF_KERNELS_KERNELS_H

#include "kernels/go/go.h"
#include "kernels/go/play.h"
#include "kernels/life/life.h"
#include "kernels/text/spelling.h"
#include "lifefast/goban.h"
#include "lifefast/settings.h"

typedef struct lf_kernels {
    const char *name; /* of the build, for tests and benchmarks */
    int vector_words, panel_vectors;
    bool can_make_loops;

    void (*step_band)(const lf_band *band, const lf_compiled_rule *rule);

    /* Turns a row of plain words into a panel row, or back. */
    void (*transpose)(uint64_t *row);
    /* Overwrites each of `count` panel rows with the next generation of the row after it.
     * Reads count + 2 rows. */
    void (*step_panel)(uint64_t *rows, int64_t count, const lf_compiled_rule *rule,
                       const lf_panel_walls *walls);
    /* Copies a panel row with its cells moved right by `words`, or left if that is negative.
     * What comes in at the other end is arbitrary. */
    void (*move_lanes)(uint64_t *to, const uint64_t *from, int words);
    /* Copies `count` words of cells from one panel row to another, and keeps the rest. */
    void (*splice_lanes)(uint64_t *to, int to_word, const uint64_t *from, int from_word, int count);
    void (*clear_lanes)(uint64_t *row, const lf_lanes *lanes);

    /* Overwrites `next`, and says how it changed. */
    lf_square_change (*step_square)(const lf_square *square, uint64_t *next,
                                    const lf_compiled_rule *rule);
    /* The middle of each block, up to 16 generations on. */
    void (*step_middles)(const lf_quarters *blocks, int count, int generations,
                         const lf_compiled_rule *rule, lf_leaf *middles);

    /* Those three for a rule that goes by lines. A panel row has its planes one after another. */
    void (*step_panel_by_lines)(uint64_t *rows, int64_t count, const lf_compiled_rule *rule,
                                const lf_panel_walls *walls);
    lf_square_change (*step_tile_by_lines)(const lf_tile_view *tile, uint64_t *next,
                                           const lf_compiled_rule *rule);
    void (*step_middles_by_lines)(const lf_quarters *blocks, int count, int generations,
                                  const lf_compiled_rule *rule, lf_leaf *middles);

    /* For a two-state rule. The pane starts `shift` bits into the pond's word at `strip`. The
     * second writes all but its rim there. */
    void (*step_pane)(lf_pane *pane, const uint64_t *strip, int shift, int generations,
                      const lf_compiled_rule *rule);
    void (*put_pane)(uint64_t *strip, int shift, const lf_pane *pane);

    /* See life/states.h. */
    void (*find_alive)(const lf_states *states, uint64_t *alive, const uint64_t *cells,
                       int64_t apart, int64_t words);
    void (*age_cells)(const lf_states *states, uint64_t *to, const uint64_t *cells, int64_t apart,
                      const uint64_t *verdicts, int64_t words);
    lf_range_kernels ranges[3]; /* for counts of 8, 16 and 32 bits */
    lf_lane_kernels lanes;

    uint64_t (*count_bits)(const uint64_t *words, int64_t count);

    /* Packs text into `count` words of 64 cells, in one plane or, unless `second` is NULL, two.
     * False if it is spelt any other way. */
    bool (*pack_text)(uint64_t *first, uint64_t *second, int64_t count, const char *text,
                      lf_spelling spelling);

    /* The Go pass, in order. Fills in `runs_before`, and returns the number of runs. */
    uint32_t (*count_runs)(const lf_go_rows *rows, int64_t row_count);
    /* Gives each run a parent, and returns the number of groups. */
    uint32_t (*link_rows)(const lf_go_rows *rows, int64_t row_count);
    /* Labels runs [first, end), with new groups from `next` on; returns the next after them. */
    uint32_t (*label_runs)(uint32_t *runs, uint32_t first, uint32_t end, uint32_t next);
    /* Gives each point of a row its run's label, in whole words. */
    void (*spread_row)(const lf_go_rows *rows, int64_t row, uint32_t *labels);
    void (*tally_row)(const lf_go_rows *rows, const lf_go_count *count);

    /* All of that for boards [first, end). Returns `end`, or the first with a bad point. */
    size_t (*group_boards)(const lf_go_flat *shape, const lf_batch *batch, size_t first,
                           size_t end);

    lf_go_play_kernels games;
} lf_kernels;

static inline int lf_panel_words(const lf_kernels *kernels) {
    return kernels->vector_words * kernels->panel_vectors;
}

static inline void lf_step_middles(const lf_kernels *kernels, const lf_quarters *blocks, int count,
                                   int generations, const lf_compiled_rule *rule,
                                   lf_leaf *middles) {
    (rule->goes_by_lines ? kernels->step_middles_by_lines
                         : kernels->step_middles)(blocks, count, generations, rule, middles);
}

/* Call before stepping about so many words. Once there have been enough to pay for it, the rule
 * gets loops of its own, for these kernels alone. */
void lf_expect_work(const lf_kernels *kernels, lf_compiled_rule *rule, double words);

static inline void lf_lanes_add(lf_lanes *lanes, int64_t lane, const lf_kernels *kernels) {
    int64_t elements = kernels->vector_words * 64 / kernels->panel_vectors;
    int64_t bit = lane % elements * kernels->panel_vectors + lane / elements;
    lanes->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

typedef struct lf_kernel_entry {
    lf_kernel id;
    const lf_kernels *kernels;
    bool (*runs_here)(void);
    bool (*suits_here)(void); /* NULL if it suits every CPU that runs it */
} lf_kernel_entry;

/* From slowest to fastest, and ended by an entry without kernels. */
extern const lf_kernel_entry lf_kernel_table[];

/* NULL if this CPU lacks it. The reference gets portable C, for all but its own stepping. */
const lf_kernel_entry *lf_kernel_find(lf_kernel id);

#endif
