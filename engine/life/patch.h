/* A patch is a rectangle of a world as rows of words. Cells enter and leave every store in these.
 */
#ifndef LF_LIFE_PATCH_H
#define LF_LIFE_PATCH_H

#include "life/box.h"

/* Each row starts at the lowest bit of a word, and its spare bits are zero. */
typedef struct lf_patch {
    lf_box box;
    uint64_t *words;
    int64_t row_words;
} lf_patch;

typedef enum lf_merge { LF_MERGE_REPLACE, LF_MERGE_ADD } lf_merge;

typedef lf_status lf_patch_visitor(void *context, const lf_patch *patch, lf_error *error);

/* Gets a word that has a live cell, with the place of its lowest bit. */
typedef void lf_word_visitor(void *context, int64_t x, int64_t y, uint64_t word);

/* Copies the cells where the two overlap. */
void lf_patch_copy(const lf_patch *to, const lf_patch *from, lf_merge merge);

/* A visitor that copies what it gets into the patch that is its context. */
lf_patch_visitor lf_patch_take;

void lf_patch_visit_words(const lf_patch *patch, lf_word_visitor *visit, void *context);

/* Whether it has a live cell in the box. */
bool lf_patch_lives_in(const lf_patch *patch, lf_box box);

/* The union of `known` and the box of the patch's live cells. */
lf_box lf_patch_extend_box(const lf_patch *patch, lf_box known);

static inline uint64_t *lf_patch_row(const lf_patch *patch, int64_t y) {
    return patch->words + (y - patch->box.ymin) * patch->row_words;
}

/* The part of a patch that lies level with the window, which must meet it. */
static inline lf_patch lf_patch_rows_in(const lf_patch *patch, lf_box window) {
    lf_box box = patch->box;
    box.ymin = lf_max(box.ymin, window.ymin);
    box.ymax = lf_min(box.ymax, window.ymax);
    return (lf_patch){box, lf_patch_row(patch, box.ymin), patch->row_words};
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

static inline lf_patch lf_block_at(int64_t x, int64_t y, int64_t dy, uint64_t rows[64]) {
    return (lf_patch){lf_cells_of((lf_box){x, y, x, y}, dy), rows, 1};
}

#endif
