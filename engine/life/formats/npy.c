/* NumPy's .npy: a magic word, a header that is a Python dictionary, and the array's bytes. */
#include <inttypes.h>
#include <stdio.h>

#include "io/npy.h"
#include "kernels/bytes.h"
#include "life/formats/formats.h"

enum { LONGEST_HEADER = 1 << 16, WRITTEN_HEADER = 128, CELLS_A_PIECE = 4096, LONGEST_ITEM = 8 };

typedef struct npy_array {
    lf_reader *reader;
    int64_t height, width, item_size;
    bool by_column;
    bool is_boolean, is_signed, is_float, is_big_endian;
    int states;
    /* An item's bytes as a little-endian number, when it is 1 and when it is minus zero. */
    uint64_t one, minus_zero;
} npy_array;

static lf_status fail(const npy_array *array, const char *cause) {
    return lf_reader_fail(array->reader, (lf_place){0}, "%s", cause);
}

/* What follows "'key':" in the header, which is nothing if that is missing. */
static lf_span value_of(lf_span header, const char *key) {
    const char *found = lf_find(header, key);
    const char *colon = found ? memchr(found, ':', (size_t)(header.end - found)) : NULL;
    return lf_trimmed((lf_span){colon ? colon + 1 : header.end, header.end});
}

/* Such as '<i8'. */
static lf_status take_type(npy_array *array, lf_span type) {
    static const uint64_t float_ones[] = {[2] = 0x3c00, [4] = 0x3f800000, [8] = 0x3ff0000000000000};
    int64_t size = lf_span_size(type) > 4 && type.at[4] == type.at[0] ? type.at[3] - '0' : 0;
    bool is_float = size > 1 && type.at[2] == 'f';
    if ((size != 1 && size != 2 && size != 4 && size != 8) ||
        !(is_float || lf_is_among((lf_span){type.at + 2, type.at + 3}, "biu")))
        return fail(array, "the array must hold booleans, integers or floats; numpy.save(name, "
                           "array.astype('uint8')) writes one");
    array->item_size = size;
    array->is_signed = type.at[2] == 'i';
    array->is_float = is_float;
    array->is_big_endian = type.at[1] == '>';
    array->is_boolean = type.at[2] == 'b';
    array->one = is_float ? float_ones[size] : 1;
    array->minus_zero = is_float ? UINT64_C(1) << (8 * size - 1) : 0;
    if (type.at[1] != '>') return LF_OK;
    array->one = __builtin_bswap64(array->one) >> (64 - 8 * size);
    array->minus_zero = __builtin_bswap64(array->minus_zero) >> (64 - 8 * size);
    return LF_OK;
}

static lf_status take_shape(npy_array *array, lf_span shape) {
    int64_t sides[3] = {0};
    int count = 0;
    for (shape.at += lf_starts_with(shape, "("); lf_take_integer(&shape, &sides[lf_min(count, 2)]);
         count++) {
        shape.at += lf_starts_with(shape, "L");
        shape.at += lf_starts_with(shape, ",");
    }
    if (count != 2)
        return lf_reader_fail(array->reader, (lf_place){0},
                              "the array must have 2 dimensions, not %d", count);
    array->height = sides[0];
    array->width = sides[1];
    return sides[0] > 0 && sides[1] > 0 ? LF_OK : fail(array, "the array has no cells");
}

static lf_status read_header(npy_array *array) {
    lf_reader *reader = array->reader;
    lf_span start = lf_reader_window(reader, 12);
    if (!lf_starts_with(start, LF_NPY_MAGIC)) return fail(array, "this is not a NumPy .npy file");
    if (lf_span_size(start) < 12)
        return fail(array, "the file is cut short: it ends in its header");
    /* The header's length has two bytes in version 1, and four after that. */
    int64_t length_bytes = start.at[6] == 1 ? 2 : 4;
    int64_t length =
        (int64_t)(lf_load_little_endian(start.at + 4) >> 32 & lf_low_bits(8 * length_bytes));
    if (length > LONGEST_HEADER)
        return fail(array, "the header is too long for an array of numbers");
    lf_reader_skip(reader, 8 + length_bytes);
    lf_span header = lf_reader_window(reader, length);
    if (lf_span_size(header) < length)
        return fail(array, "the file is cut short: it ends in its header");
    lf_reader_skip(reader, length);
    array->by_column = lf_starts_with(value_of(header, "fortran_order"), "True");
    LF_TRY(take_type(array, value_of(header, "descr")));
    return take_shape(array, value_of(header, "shape"));
}

/* Inlined with a constant `size`. Anything but 0 and 1 becomes 2. */
static inline __attribute__((always_inline)) void
narrow(const npy_array *array, const char *items, int64_t count, size_t size, uint8_t *cells) {
    uint64_t one = array->one;
    uint64_t minus_zero = array->minus_zero;
    uint8_t other = array->is_boolean ? 1 : 2;
    for (int64_t i = 0; i < count; i++) {
        uint64_t item = 0;
        memcpy(&item, items + (size_t)i * size, size);
        item = lf_little_endian(item);
        cells[i] = item == one ? 1 : item == 0 || item == minus_zero ? 0 : other;
    }
}

/* -1 unless it is a whole number below 256. */
static int state_of_item(const npy_array *array, const char *item) {
    int size = (int)array->item_size;
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | (uint8_t)item[array->is_big_endian ? i : size - 1 - i];
    if (!array->is_float)
        return bits < (size == 1 && array->is_signed ? 128 : 256) ? (int)bits : -1;
    int fraction_bits = size == 2 ? 10 : size == 4 ? 23 : 52;
    int64_t power = (int64_t)(bits >> fraction_bits) - (size == 2 ? 15 : size == 4 ? 127 : 1023);
    if (power < 0 || power > 7 || (bits & lf_low_bits(fraction_bits - power))) return -1;
    return 1 << power | (int)((bits & lf_low_bits(fraction_bits)) >> (fraction_bits - power));
}

/* Gives the cells that narrow() could not their states. Returns the first that has none. */
static int64_t find_states(const npy_array *array, const char *items, int64_t count,
                           uint8_t *cells) {
    for (int64_t i = lf_find_byte_over(cells, count, 1); i < count; i++) {
        int state = cells[i] > 1 ? state_of_item(array, items + i * array->item_size) : cells[i];
        if (state < 0 || state >= array->states) return i;
        cells[i] = (uint8_t)state;
    }
    return count;
}

/* A line is a row, or a column if the array is kept so. */
static lf_status read_line(const npy_array *array, int64_t line, uint8_t *states) {
    lf_reader *reader = array->reader;
    int64_t length = array->by_column ? array->height : array->width;
    for (int64_t at = 0; at < length; at += CELLS_A_PIECE) {
        int64_t count = lf_min(length - at, CELLS_A_PIECE);
        lf_span items = lf_reader_window(reader, count * array->item_size);
        if (lf_span_size(items) < count * array->item_size)
            return fail(array, "the file is cut short: it has fewer cells than its header says");
        uint8_t *cells = states + at;
        switch (array->item_size) {
        case 1: narrow(array, items.at, count, 1, cells); break;
        case 2: narrow(array, items.at, count, 2, cells); break;
        case 4: narrow(array, items.at, count, 4, cells); break;
        default: narrow(array, items.at, count, LONGEST_ITEM, cells); break;
        }
        int64_t bad = find_states(array, items.at, count, cells);
        if (bad < count)
            return lf_reader_fail(
                reader, (lf_place){0}, "row %" PRId64 ", column %" PRId64 ": expected 0 %s %d",
                array->by_column ? at + bad : line, array->by_column ? line : at + bad,
                array->states > 2 ? "to" : "or", array->states - 1);
        lf_reader_skip(reader, lf_span_size(items));
    }
    return LF_OK;
}

/* Columns go 64 at a time, so that each word of the grid is visited once. */
static lf_status read_lines(const npy_array *array, lf_world *world, uint8_t *lines) {
    for (int64_t y = 0; !array->by_column && y < array->height; y++) {
        LF_TRY(read_line(array, y, lines));
        lf_world_write_window(world, (lf_box){0, y, array->width - 1, y}, lines, NULL);
    }
    for (int64_t left = 0; array->by_column && left < array->width; left += 64) {
        int64_t count = lf_min(array->width - left, 64);
        for (int64_t x = 0; x < count; x++)
            LF_TRY(read_line(array, left + x, lines + x * array->height));
        for (int64_t y = 0; y < array->height; y++) {
            uint8_t cells[64];
            for (int64_t x = 0; x < count; x++)
                cells[x] = lines[x * array->height + y];
            lf_world_write_window(world, (lf_box){left, y, left + count - 1, y}, cells, NULL);
        }
    }
    return LF_OK;
}

lf_status lf_read_npy(lf_reader *reader, lf_world *world) {
    npy_array array = {reader, .states = lf_world_states(world)};
    LF_TRY(read_header(&array));
    lf_error cause;
    LF_TRY(lf_reader_check(
        reader,
        lf_world_start(world, (lf_topology){LF_EDGES_DEAD, array.width, array.height}, &cause),
        &cause));
    lf_block lines = {0};
    double bytes = array.by_column ? (double)lf_min(array.width, 64) * (double)array.height
                                   : (double)array.width;
    LF_TRY(lf_reader_check(
        reader, lf_block_resize(&lines, bytes, reader->budget, "reading it", &cause), &cause));
    read_lines(&array, world, lines.data);
    lf_block_free(&lines, reader->budget);
    LF_TRY(reader->status);
    if (lf_reader_peek(reader) != LF_END_OF_INPUT)
        lf_reader_warn(reader, (lf_place){0}, "what follows the first array is skipped");
    LF_TRY(reader->status);
    return lf_finish_reading(reader, world);
}

lf_status lf_write_npy(const lf_writing *to, lf_error *error) {
    lf_topology grid = lf_world_topology(to->grid);
    char header[WRITTEN_HEADER];
    lf_npy_header(header, sizeof header,
                  "{'descr': '|u1', 'fortran_order': False, 'shape': (%" PRId64 ", %" PRId64 "), }",
                  grid.height, grid.width);
    lf_output_write(to->output, header, sizeof header, NULL);
    lf_output_expect(to->output, (uint64_t)grid.width * (uint64_t)grid.height);
    for (int64_t y = 0; y < grid.height && lf_output_is_good(to->output); y++) {
        for (int64_t x = 0; x < grid.width; x += CELLS_A_PIECE) {
            int64_t count = lf_min(grid.width - x, CELLS_A_PIECE);
            lf_world_read_window(to->grid, (lf_box){x, y, x + count - 1, y},
                                 (uint8_t *)lf_output_room(to->output), NULL);
            lf_output_advance(to->output, (size_t)count);
        }
    }
    return lf_output_status(to->output, error);
}
