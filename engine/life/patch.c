#include "life/patch.h"

/* Rows are taken in groups, so that going down each column of words in turn stays in the cache. */
enum { GROUP_ROWS = 64 };

/* `part` lies in one word of `to`'s rows, and so in one or two of `from`'s. */
static void copy_column(const lf_patch *to, const lf_patch *from, lf_box part, lf_merge merge) {
    int64_t up = (part.xmin - to->box.xmin) & 63;
    int64_t down = (part.xmin - from->box.xmin) & 63;
    int64_t second = down + lf_box_width(part) > 64;
    uint64_t mask = lf_low_bits(lf_box_width(part)) << up;
    uint64_t kept = merge == LF_MERGE_ADD ? UINT64_MAX : ~mask;
    uint64_t *out = lf_patch_row(to, part.ymin) + ((part.xmin - to->box.xmin) >> 6);
    const uint64_t *in = lf_patch_row(from, part.ymin) + ((part.xmin - from->box.xmin) >> 6);
    const int64_t rows = lf_box_height(part);
    const int64_t out_step = to->row_words;
    const int64_t in_step = from->row_words;
    if (!kept && !down) {
        for (int64_t row = 0; row < rows; row++)
            out[row * out_step] = in[row * in_step];
        return;
    }
    for (int64_t row = 0; row < rows; row++) {
        uint64_t cells = in[row * in_step] >> down | in[row * in_step + second] << 1 << (63 - down);
        out[row * out_step] = (out[row * out_step] & kept) | (cells << up & mask);
    }
}

void lf_patch_copy(const lf_patch *to, const lf_patch *from, lf_merge merge) {
    lf_box both = lf_box_overlap(to->box, from->box);
    for (lf_box part = both; part.ymin <= both.ymax; part.ymin += GROUP_ROWS) {
        part.ymax = lf_min(part.ymin + GROUP_ROWS - 1, both.ymax);
        for (part.xmin = both.xmin; part.xmin <= both.xmax; part.xmin = part.xmax + 1) {
            part.xmax = lf_min(to->box.xmin + ((part.xmin - to->box.xmin) | 63), both.xmax);
            copy_column(to, from, part, merge);
        }
    }
}

lf_status lf_patch_take(void *context, const lf_patch *patch, lf_error *error) {
    (void)error;
    lf_patch_copy(context, patch, LF_MERGE_REPLACE);
    return LF_OK;
}

bool lf_patch_lives_in(const lf_patch *patch, lf_box box) {
    box = lf_box_moved(lf_box_overlap(box, patch->box), -patch->box.xmin, 0);
    for (; !lf_box_is_empty(box); box.xmin = (box.xmin | 63) + 1) {
        uint64_t mask = lf_low_bits(lf_box_width(box)) << (box.xmin & 63);
        for (int64_t y = box.ymin; y <= box.ymax; y++)
            if (lf_patch_row(patch, y)[box.xmin >> 6] & mask) return true;
    }
    return false;
}

lf_box lf_patch_extend_box(const lf_patch *patch, lf_box known) {
    if (lf_box_holds(known, patch->box)) return known;
    int64_t left = patch->box.xmin;
    int64_t rows = lf_box_height(patch->box);
    if (patch->row_words == 1 && rows <= 64)
        return lf_box_union(
            known, lf_box_moved(lf_box_of_rows(patch->words, (int)rows), left, patch->box.ymin));
    for (int64_t y = patch->box.ymin; y <= patch->box.ymax; y++) {
        const uint64_t *row = lf_patch_row(patch, y);
        int64_t first = 0;
        int64_t last = patch->row_words - 1;
        while (first <= last && !row[first])
            first++;
        if (first > last) continue;
        while (!row[last])
            last--;
        known =
            lf_box_union(known, (lf_box){left + first * 64 + __builtin_ctzll(row[first]), y,
                                         left + last * 64 + 63 - __builtin_clzll(row[last]), y});
    }
    return known;
}

void lf_patch_visit_words(const lf_patch *patch, lf_word_visitor *visit, void *context) {
    for (int64_t y = patch->box.ymin; y <= patch->box.ymax; y++) {
        const uint64_t *row = lf_patch_row(patch, y);
        for (int64_t i = 0; i < patch->row_words; i++)
            if (row[i]) visit(context, patch->box.xmin + i * 64, y, row[i]);
    }
}
