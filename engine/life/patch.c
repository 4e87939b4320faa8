#include "life/patch.h"

#include "core/error.h"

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

static void copy_plane(const lf_patch *to, const lf_patch *from, lf_box both, lf_merge merge) {
    for (lf_box part = both; part.ymin <= both.ymax; part.ymin += GROUP_ROWS) {
        part.ymax = lf_min(part.ymin + GROUP_ROWS - 1, both.ymax);
        for (part.xmin = both.xmin; part.xmin <= both.xmax; part.xmin = part.xmax + 1) {
            part.xmax = lf_min(to->box.xmin + ((part.xmin - to->box.xmin) | 63), both.xmax);
            copy_column(to, from, part, merge);
        }
    }
}

static void clear_plane(const lf_patch *plane, lf_box box) {
    box = lf_box_moved(box, -plane->box.xmin, 0);
    for (; !lf_box_is_empty(box); box.xmin = (box.xmin | 63) + 1)
        for (int64_t y = box.ymin; y <= box.ymax; y++)
            lf_patch_row(plane, y)[box.xmin >> 6] &=
                ~(lf_low_bits(lf_box_width(box)) << (box.xmin & 63));
}

static void copy_planes(const lf_patch *to, const lf_patch *from, lf_box both, lf_merge merge) {
    copy_plane(to, from, both, merge);
    for (int plane = 1; plane <= to->upper_planes; plane++) {
        lf_patch target = lf_patch_plane(to, plane);
        if (plane <= from->upper_planes) {
            lf_patch source = lf_patch_plane(from, plane);
            copy_plane(&target, &source, both, merge);
        } else if (merge == LF_MERGE_REPLACE) {
            clear_plane(&target, both);
        }
    }
}

void lf_patch_copy(const lf_patch *to, const lf_patch *from, lf_merge merge) {
    copy_planes(to, from, lf_box_overlap(to->box, from->box), merge);
}

void lf_patch_copy_box(const lf_patch *to, const lf_patch *from, lf_box box) {
    copy_planes(to, from, box, LF_MERGE_REPLACE);
}

lf_status lf_patch_visit_pieces(const lf_patch *patch, lf_box window, bool flat,
                                lf_patch_visitor *visit, void *context, lf_error *error) {
    window = lf_box_overlap(window, patch->box);
    if (lf_box_is_empty(window)) return LF_OK;
    for (int64_t y = window.ymin; y <= window.ymax; y += 64) {
        for (int64_t i = (window.xmin - patch->box.xmin) >> 6;
             i <= (window.xmax - patch->box.xmin) >> 6; i++) {
            int64_t x = patch->box.xmin + i * 64;
            uint64_t rows[LF_MOST_BLOCK_WORDS];
            lf_patch piece = {{x, y, lf_min(x + 63, patch->box.xmax), lf_min(y + 63, window.ymax)},
                              rows,
                              1,
                              flat ? 0 : patch->upper_planes,
                              64};
            memset(rows, 0, (size_t)(1 + piece.upper_planes) * 64 * sizeof *rows);
            for (ptrdiff_t plane = 0; plane <= patch->upper_planes; plane++)
                for (int64_t row = 0; row <= piece.box.ymax - y; row++)
                    rows[(flat ? 0 : plane * 64) + row] |=
                        lf_patch_row(patch, y + row)[plane * patch->plane_words + i];
            LF_TRY(visit(context, &piece, error));
        }
    }
    return LF_OK;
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
        for (int plane = 0; plane <= patch->upper_planes; plane++)
            for (int64_t y = box.ymin; y <= box.ymax; y++)
                if (lf_patch_row(patch, y)[plane * patch->plane_words + (box.xmin >> 6)] & mask)
                    return true;
    }
    return false;
}

static lf_box extend_by_plane(const lf_patch *patch, lf_box known) {
    if (lf_box_holds(known, patch->box)) return known;
    int64_t left = patch->box.xmin;
    int64_t rows = lf_box_height(patch->box);
    if (patch->row_words == 1 && rows <= 64)
        return lf_box_union(
            known, lf_box_moved(lf_box_of_rows(patch->words, (int)rows), left, patch->box.ymin));
    for (int64_t y = patch->box.ymin; y <= patch->box.ymax; y++) {
        const uint64_t *row = lf_patch_row(patch, y);
        int64_t first = 0;
        int64_t last = lf_patch_words_a_row(patch) - 1;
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

lf_box lf_patch_extend_box(const lf_patch *patch, lf_box known) {
    for (int i = 0; i <= patch->upper_planes; i++) {
        lf_patch plane = lf_patch_plane(patch, i);
        known = extend_by_plane(&plane, known);
    }
    return known;
}

void lf_patch_visit_row(const lf_patch *patch, int64_t y, lf_word_visitor *visit, void *context) {
    const uint64_t *row = lf_patch_row(patch, y);
    int64_t words = lf_patch_words_a_row(patch);
    for (int64_t i = 0; i < words && !patch->upper_planes; i++)
        if (row[i]) visit(context, patch->box.xmin + i * 64, y, row[i], NULL);
    for (int64_t i = 0; i < words && patch->upper_planes; i++) {
        uint64_t planes[LF_MOST_PLANES] = {0};
        uint64_t any = 0;
        for (int plane = 0; plane <= patch->upper_planes; plane++)
            any |= planes[plane] = row[plane * patch->plane_words + i];
        if (any) visit(context, patch->box.xmin + i * 64, y, any, planes);
    }
}

void lf_patch_visit_words(const lf_patch *patch, lf_word_visitor *visit, void *context) {
    for (int64_t y = patch->box.ymin; y <= patch->box.ymax; y++)
        lf_patch_visit_row(patch, y, visit, context);
}
