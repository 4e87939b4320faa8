/* Writes the formats that spell out every cell: matrix, ascii, json and cells. */
#include "life/formats/pattern.h"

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

static void write_text(const lf_plane *plane, lf_output *output, const text_style *style) {
    size_t cell_bytes = 1 + strlen(style->between_cells);
    spellings table;
    spell_all(&table, style, cell_bytes);
    lf_output_expect(output, (uint64_t)plane->width * (uint64_t)plane->height * cell_bytes);

    lf_output_text(output, style->start);
    for (int64_t y = 0; y < plane->height && lf_output_is_good(output); y++) {
        write_row(output, lf_plane_fetch(plane, y), plane->width, &table, cell_bytes);
        lf_output_text(output, y + 1 < plane->height ? style->between_rows : style->end);
    }
}

void lf_write_matrix(const lf_world *world, const lf_plane *plane, lf_output *output) {
    (void)world;
    if (!lf_write_in_parallel(plane, LF_FORMAT_MATRIX, output))
        write_text(plane, output, &(text_style){'0', '1', " ", "\n", "", "\n"});
}

void lf_write_ascii(const lf_world *world, const lf_plane *plane, lf_output *output) {
    (void)world;
    if (!lf_write_in_parallel(plane, LF_FORMAT_ASCII, output))
        write_text(plane, output, &(text_style){'.', '#', "", "\n", "", "\n"});
}

void lf_write_json(const lf_world *world, const lf_plane *plane, lf_output *output) {
    (void)world;
    write_text(plane, output, &(text_style){'0', '1', ", ", "], [", "[[", "]]\n"});
}

void lf_write_cells(const lf_world *world, const lf_plane *plane, lf_output *output) {
    lf_write_comments(world, output, "!Name: ", "!Author: ", "!");
    /* Nothing but dots at the start would read back as ascii. */
    lf_box box;
    if (world->comments.count == 0 && lf_plane_bounding_box(plane, &box) &&
        box.ymin * (plane->width + 1) + box.xmax >= LF_SNIFFED_BYTES)
        lf_output_text(output, "!Plaintext\n");
    write_text(plane, output, &(text_style){'.', 'O', "", "\n", "", "\n"});
}
