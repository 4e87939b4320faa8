/* A world from afar: the share of live cells in squares of it. */
#include "life/world.h"

/* Pixels counted at a time, so that their counts stay in cache. */
enum { BAND_PIXELS = 1 << 15, BYTE_SHIFT = 3, MOST_BYTE_ROWS = 31, STRIP_WORDS = 64 };

typedef struct shading {
    lf_box pixels;
    int shift;
    double *counts;
    bool is_grid;
    int64_t dy; /* pixels that are larger than a block take whole blocks, and so lie lower */
} shading;

static void add_to_pixel(const shading *band, int64_t x, int64_t y, double count) {
    const lf_box *box = &band->pixels;
    if (x >= box->xmin && x <= box->xmax && y >= box->ymin && y <= box->ymax)
        band->counts[(y - box->ymin) * lf_box_width(*box) + x - box->xmin] += count;
}

/* Each field of 2^shift bits, up to a byte, becomes the count of its ones. */
static uint64_t count_fields(uint64_t word, int shift) {
    if (shift >= 1) word -= word >> 1 & 0x5555555555555555;
    if (shift >= 2) word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    if (shift >= 3) word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return word;
}

/* `rows` words, `stride` apart, that lie one under the other from (x, y) on. */
static void add_column(const shading *band, int64_t x, int64_t y, const uint64_t *words,
                       int64_t stride, int64_t rows) {
    int shift = band->shift;
    int field = 1 << lf_min(shift, BYTE_SHIFT);
    for (int64_t row = 0; row < rows;) {
        /* Bytes have room for the sums of several rows. */
        int64_t pixel_y = (y + row) >> shift;
        int64_t end = lf_min(rows, row + (shift >= BYTE_SHIFT ? MOST_BYTE_ROWS : 1));
        uint64_t sums = 0;
        for (; row < end && (y + row) >> shift == pixel_y; row++)
            sums += count_fields(words[row * stride], shift);
        while (sums) {
            int bit = __builtin_ctzll(sums) & -field;
            uint64_t count = sums >> bit & lf_low_bits(field);
            add_to_pixel(band, (x + bit) >> shift, pixel_y, (double)(int)count);
            sums ^= count << bit;
        }
    }
}

static lf_box cells_of(const shading *band) {
    const lf_box *box = &band->pixels;
    int64_t side = INT64_C(1) << band->shift;
    return (lf_box){box->xmin * side, box->ymin * side, box->xmax * side + (side - 1),
                    box->ymax * side + (side - 1)};
}

/* What add_column() does for pixels of whole bytes, in loops that can be vectorised. The rows lie
 * in one row of pixels. */
static void add_strip(const shading *band, const lf_patch *patch, int64_t first_word, int64_t words,
                      int64_t y, int64_t rows) {
    uint64_t sums[STRIP_WORDS] = {0};
    for (int64_t row = 0; row < rows; row++) {
        const uint64_t *cells = lf_patch_row(patch, y + row) + first_word;
        for (int64_t i = 0; i < words; i++)
            sums[i] += count_fields(cells[i], BYTE_SHIFT);
    }
    for (int64_t i = 0; i < words; i++)
        sums[i] = lf_little_endian(sums[i]);
    lf_box cells = cells_of(band);
    int to_pixels = band->shift - BYTE_SHIFT;
    double *counts =
        band->counts + ((y >> band->shift) - band->pixels.ymin) * lf_box_width(band->pixels);
    int64_t last = lf_min((first_word + words) * 8 - 1, cells.xmax >> BYTE_SHIFT);
    for (int64_t byte = lf_max(first_word * 8, cells.xmin >> BYTE_SHIFT); byte <= last; byte++)
        counts[(byte >> to_pixels) - band->pixels.xmin] += ((uint8_t *)sums)[byte - first_word * 8];
}

static void add_rows(const shading *band, const lf_patch *patch) {
    lf_box cells = lf_box_overlap(cells_of(band), patch->box);
    int64_t end_word = (cells.xmax >> 6) + 1;
    int64_t together = band->shift > BYTE_SHIFT ? 16 : 8;
    bool in_strips = band->shift >= BYTE_SHIFT;
    for (int64_t y = cells.ymin, rows; y <= cells.ymax; y += rows) {
        rows = lf_min(together - y % together, cells.ymax + 1 - y);
        for (int64_t i = cells.xmin >> 6; i < end_word; i += in_strips ? STRIP_WORDS : 1) {
            if (in_strips)
                add_strip(band, patch, i, lf_min(STRIP_WORDS, end_word - i), y, rows);
            else
                add_column(band, i * 64, y, lf_patch_row(patch, y) + i, patch->row_words, rows);
        }
    }
}

static lf_status add_piece(void *context, const lf_patch *piece, lf_error *error) {
    (void)error;
    const shading *band = context;
    add_column(band, piece->box.xmin, piece->box.ymin - band->dy, piece->words, 1,
               lf_box_height(piece->box));
    return LF_OK;
}

static lf_status add_patch(void *context, const lf_patch *patch, lf_error *error) {
    const shading *band = context;
    if (patch->upper_planes)
        return lf_patch_visit_pieces(patch, lf_box_moved(cells_of(band), 0, band->dy), true,
                                     add_piece, context, error);
    if (!band->is_grid) return add_piece(context, patch, error);
    add_rows(band, patch);
    return LF_OK;
}

static void add_square(void *context, int64_t x, int64_t y, double population) {
    const shading *band = context;
    int to_pixels = band->shift - LF_BLOCK_LEVEL;
    add_to_pixel(band, x >> to_pixels, y >> to_pixels, population);
}

static lf_status count_band(const lf_store *store, shading *band, lf_budget *budget,
                            lf_error *error) {
    lf_box cells = lf_box_moved(cells_of(band), 0, band->dy);
    if (!store->type->tree || band->shift <= LF_BLOCK_LEVEL)
        return store->type->read(store, cells, add_patch, band, error);
    return store->type->tree->count_squares(store, band->shift, lf_blocks_of(cells, LF_BLOCK_DY),
                                            add_square, band, budget, error);
}

static void write_shades(const shading *band, int64_t count, uint8_t *shades) {
    double side = (double)(INT64_C(1) << band->shift);
    double scale = 254 / (side * side);
    for (int64_t i = 0; i < count; i++)
        shades[i] = (uint8_t)(band->counts[i] > 0 ? 1 + (int)(band->counts[i] * scale) : 0);
}

static bool is_valid(lf_box pixels, int shift) {
    if (shift < 0 || shift > LF_MAX_SHADE_SHIFT) return false;
    int64_t most = (LF_MAX_COORDINATE >> shift) + (LF_MAX_COORDINATE >> shift) / 2;
    return pixels.xmin <= pixels.xmax && pixels.ymin <= pixels.ymax &&
           lf_min(pixels.xmin, pixels.ymin) >= -most && lf_max(pixels.xmax, pixels.ymax) <= most &&
           pixels.xmax - INT32_MAX < pixels.xmin && pixels.ymax - INT32_MAX < pixels.ymin;
}

lf_status lf_world_read_shades(const lf_world *world, lf_box pixels, int shift, uint8_t *shades,
                               lf_error *error) {
    if (!is_valid(pixels, shift))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a view must hold a pixel, and lie near the range of coordinates");
    int64_t width = lf_box_width(pixels);
    int64_t height = lf_box_height(pixels);
    bool is_grid = lf_is_grid(lf_world_topology(world));
    bool takes_blocks = !is_grid && shift > LF_BLOCK_LEVEL;
    int64_t rows = takes_blocks ? height : lf_min(lf_ceil_div(BAND_PIXELS, width), height);
    lf_budget budget = lf_world_job(world)->budget;
    lf_block counts = {0};
    LF_TRY(lf_block_resize(&counts, (double)width * (double)rows * sizeof(double), &budget,
                           "the picture", error));
    lf_status status = LF_OK;
    for (int64_t top = 0; top < height && status == LF_OK; top += rows) {
        rows = lf_min(rows, height - top);
        shading band = {{pixels.xmin, pixels.ymin + top, pixels.xmax, pixels.ymin + top + rows - 1},
                        shift,
                        memset(counts.data, 0, counts.size),
                        is_grid,
                        takes_blocks ? LF_BLOCK_DY : 0};
        status = count_band(lf_world_store(world), &band, &budget, error);
        write_shades(&band, width * rows, shades + top * width);
    }
    lf_block_free(&counts, &budget);
    return status;
}
