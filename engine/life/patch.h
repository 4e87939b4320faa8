/* A patch is a rectangle of a world as rows of words. Cells enter and leave every store in these.
 */
#ifndef LF_LIFE_PATCH_H
#define LF_LIFE_PATCH_H

#include "kernels/life/automaton.h"
#include "life/box.h"

/* Each row starts at the lowest bit of a word, and its spare bits are zero. */
typedef struct lf_patch {
    lf_box box;
    uint64_t *words;
    int64_t row_words;   /* from one row to the next */
    int upper_planes;    /* that hold the higher bits of the cells' states */
    int64_t plane_words; /* from one plane to the next */
} lf_patch;

typedef enum lf_merge { LF_MERGE_REPLACE, LF_MERGE_ADD } lf_merge;

typedef lf_status lf_patch_visitor(void *context, const lf_patch *patch, lf_error *error);

/* Gets a word with a bit for each cell that is not in state 0, and the place of its lowest bit.
 * `planes` is for lf_state_in(). */
typedef void lf_word_visitor(void *context, int64_t x, int64_t y, uint64_t word,
                             const uint64_t *planes);

/* Of a cell that is not in state 0. `planes` has LF_MOST_PLANES words, or is NULL for two states.
 */
static inline int lf_state_in(const uint64_t *planes, int bit) {
    int state = !planes;
    for (int plane = 0; planes && plane < LF_MOST_PLANES; plane++)
        state |= (int)(planes[plane] >> bit & 1) << plane;
    return state;
}

/* Copies the cells where the two overlap, as far as `to` has planes for them. */
void lf_patch_copy(const lf_patch *to, const lf_patch *from, lf_merge merge);

/* Replaces the cells of a box that both hold. */
void lf_patch_copy_box(const lf_patch *to, const lf_patch *from, lf_box box);

/* A visitor that copies what it gets into the patch that is its context. */
lf_patch_visitor lf_patch_take;

void lf_patch_visit_row(const lf_patch *patch, int64_t y, lf_word_visitor *visit, void *context);
void lf_patch_visit_words(const lf_patch *patch, lf_word_visitor *visit, void *context);

/* Visits its part in the window in pieces of at most a block, which last only for the visit. If
 * they are `flat` they have one plane, with a bit for each cell that is not in state 0. */
lf_status lf_patch_visit_pieces(const lf_patch *patch, lf_box window, bool flat,
                                lf_patch_visitor *visit, void *context, lf_error *error);

/* Whether it has a live cell in the box. */
bool lf_patch_lives_in(const lf_patch *patch, lf_box box);

/* The union of `known` and the box of the patch's live cells. */
lf_box lf_patch_extend_box(const lf_patch *patch, lf_box known);

static inline uint64_t *lf_patch_row(const lf_patch *patch, int64_t y) {
    return patch->words + (y - patch->box.ymin) * patch->row_words;
}

/* Those that hold cells. */
static inline int64_t lf_patch_words_a_row(const lf_patch *patch) {
    return ((patch->box.xmax - patch->box.xmin) >> 6) + 1;
}

static inline lf_patch lf_patch_plane(const lf_patch *patch, int plane) {
    return (lf_patch){patch->box, patch->words + plane * patch->plane_words, patch->row_words};
}

/* The part of a patch that lies level with the window, which must meet it. */
static inline lf_patch lf_patch_rows_in(const lf_patch *patch, lf_box window) {
    lf_box box = patch->box;
    box.ymin = lf_max(box.ymin, window.ymin);
    box.ymax = lf_min(box.ymax, window.ymax);
    return (lf_patch){box, lf_patch_row(patch, box.ymin), patch->row_words, patch->upper_planes,
                      patch->plane_words};
}

/* A block is a patch of 64x64 cells, at multiples of 64. On the infinite plane blocks lie this
 * many rows lower, as the squares of a macrocell file do. */
enum { LF_BLOCK_LEVEL = 6, LF_BLOCK_DY = 1 };

/* The places, counted in blocks, of those that a box meets. */
static inline lf_box lf_blocks_of(lf_box cells, int64_t dy) {
    return (lf_box){cells.xmin >> 6, (cells.ymin - dy) >> 6, cells.xmax >> 6,
                    (cells.ymax - dy) >> 6};
}

static inline lf_box lf_cells_of(lf_box blocks, int64_t dy) {
    return (lf_box){blocks.xmin * 64, blocks.ymin * 64 + dy, blocks.xmax * 64 + 63,
                    blocks.ymax * 64 + 63 + dy};
}

enum { LF_MOST_BLOCK_WORDS = 64 * LF_MOST_PLANES };

/* `rows` has 64 words for each plane. */
static inline lf_patch lf_block_at(int64_t x, int64_t y, int64_t dy, uint64_t *rows, int planes) {
    return (lf_patch){lf_cells_of((lf_box){x, y, x, y}, dy), rows, 1, planes - 1, 64};
}

#endif
