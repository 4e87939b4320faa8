/* Writes the formats that spell out every cell: matrix, ascii, json and cells. */
#include "life/formats/pattern.h"

#include "io/span.h"

enum { MOST_CELL_BYTES = 3, CELLS_A_PIECE = 64 * 64 };
_Static_assert(CELLS_A_PIECE *MOST_CELL_BYTES <= LF_MOST_OUTPUT_ROOM, "a piece must fit");

typedef struct text_style {
    char dead, alive;
    const char *between_cells, *between_rows, *start, *end;
} text_style;

/* The text of every run of eight cells, each with its separator. */
typedef struct spellings {
    _Alignas(32) char of[256][32];
} spellings;

static void spell_all(spellings *table, const text_style *style, size_t cell_bytes) {
    for (size_t cell = 0; cell < 8; cell++) {
        table->of[0][cell * cell_bytes] = style->dead;
        memcpy(&table->of[0][cell * cell_bytes + 1], style->between_cells, cell_bytes - 1);
    }
    for (unsigned cells = 1; cells < 256; cells++) {
        memcpy(table->of[cells], table->of[cells & (cells - 1)], 8 * cell_bytes);
        table->of[cells][(size_t)__builtin_ctz(cells) * cell_bytes] = style->alive;
    }
}

/* Inlined with a constant `cell_bytes`, which makes each copy one or two vector moves. */
static inline __attribute__((always_inline)) void spell_words(char *to, const uint64_t *words,
                                                              int64_t count, const spellings *table,
                                                              size_t cell_bytes) {
    for (int64_t i = 0; i < count; i++) {
        uint64_t word = words[i];
#pragma GCC unroll 8
        for (int byte = 0; byte < 8; byte++, word >>= 8, to += 8 * cell_bytes)
            memcpy(to, table->of[word & 0xff], 8 * cell_bytes);
    }
}

static void write_row(lf_output *output, const uint64_t *row, int64_t width, const spellings *table,
                      size_t cell_bytes) {
    for (int64_t x = 0; x < width; x += CELLS_A_PIECE) {
        int64_t cells = lf_min(width - x, CELLS_A_PIECE);
        int64_t words = lf_ceil_div(cells, 64);
        char *to = lf_output_room(output);
        switch (cell_bytes) {
        case 1: spell_words(to, row + x / 64, words, table, 1); break;
        case 2: spell_words(to, row + x / 64, words, table, 2); break;
        default: spell_words(to, row + x / 64, words, table, MOST_CELL_BYTES); break;
        }
        size_t unwanted = x + cells == width ? cell_bytes - 1 : 0;
        lf_output_advance(output, (size_t)cells * cell_bytes - unwanted);
    }
}

static void write_states(lf_output *output, const lf_world *grid, int64_t y, const char *between) {
    enum { CELLS = 1024 };
    int64_t width = lf_world_width(grid);
    for (int64_t x = 0; x < width; x += CELLS) {
        uint8_t states[CELLS];
        int64_t count = lf_min(width - x, CELLS);
        lf_world_read_window(grid, (lf_box){x, y, x + count - 1, y}, states, NULL);
        char *start = lf_output_room(output);
        char *to = start;
        for (int64_t i = 0; i < count; i++) {
            if (x + i > 0) to = lf_put_text(to, between);
            if (states[i] >= 100) *to++ = (char)('0' + states[i] / 100);
            if (states[i] >= 10) *to++ = (char)('0' + states[i] / 10 % 10);
            *to++ = (char)('0' + states[i] % 10);
        }
        lf_output_advance(output, (size_t)(to - start));
    }
}

static lf_status write_text(const lf_writing *to, const text_style *style, lf_error *error) {
    lf_output *output = to->output;
    lf_topology grid = lf_world_topology(to->grid);
    size_t cell_bytes = 1 + strlen(style->between_cells);
    spellings table;
    spell_all(&table, style, cell_bytes);
    lf_output_expect(output, (uint64_t)grid.width * (uint64_t)grid.height * cell_bytes);

    lf_output_text(output, style->start);
    for (int64_t y = 0; y < grid.height && lf_output_is_good(output); y++) {
        if (lf_world_states(to->grid) > 2)
            write_states(output, to->grid, y, style->between_cells);
        else
            write_row(output, lf_world_row(to->grid, y), grid.width, &table, cell_bytes);
        lf_output_text(output, y + 1 < grid.height ? style->between_rows : style->end);
    }
    return lf_output_status(output, error);
}

lf_status lf_write_matrix(const lf_writing *to, lf_error *error) {
    return write_text(to, &(text_style){'0', '1', " ", "\n", "", "\n"}, error);
}

lf_status lf_write_ascii(const lf_writing *to, lf_error *error) {
    return write_text(to, &(text_style){'.', '#', "", "\n", "", "\n"}, error);
}

lf_status lf_write_json(const lf_writing *to, lf_error *error) {
    return write_text(to, &(text_style){'0', '1', ", ", "], [", "[[", "]]\n"}, error);
}

lf_status lf_write_cells(const lf_writing *to, lf_error *error) {
    lf_write_comments(to, "!Name: ", "!Author: ", "!");
    /* Nothing but dots at the start would read back as ascii. */
    lf_box box;
    if (lf_world_notes(to->world)->comments.count == 0 && lf_world_bounding_box(to->grid, &box) &&
        box.ymin * (lf_world_width(to->grid) + 1) + box.xmax >= LF_SNIFFED_BYTES)
        lf_output_text(to->output, "!Plaintext\n");
    return write_text(to, &(text_style){'.', 'O', "", "\n", "", "\n"}, error);
}
