/* A code is a kind, a number, and the cells in extended Wechsler format. That cuts them into strips
 * of five rows, parted by 'z'. Each column of a strip is a digit in base 32, whose lowest bit is
 * its top cell. "w", "x", and "y" with a digit in base 36 are two, three, and 4 to 39 empty
 * columns. Of all phases and orientations the shortest text is taken, and of those the first in
 * ASCII order. */
#include "life/census/apgcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { STRIP_ROWS = 5, LONGEST_GAP = 39, PREFIX_ROOM = 24 };
enum { LONGEST_TEXT = LF_APGCODE_SIZE - PREFIX_ROOM, MOST_CELLS = STRIP_ROWS * LONGEST_TEXT };

/* A length of LONGEST_TEXT means that it did not fit. */
typedef struct spelling {
    int length;
    char text[LONGEST_TEXT];
} spelling;

static bool put(spelling *out, char letter) {
    if (out->length < LONGEST_TEXT) out->text[out->length++] = letter;
    return out->length < LONGEST_TEXT;
}

static void put_gap(spelling *out, int64_t columns) {
    for (; columns > 3 && put(out, 'y'); columns -= LONGEST_GAP)
        put(out, DIGITS[lf_min(columns, LONGEST_GAP) - 4]);
    if (columns > 0 && columns <= 3) put(out, "0wx"[columns - 1]);
}

static int compare_columns(const void *first, const void *second) {
    const lf_cell *a = first;
    const lf_cell *b = second;
    if (a->y / STRIP_ROWS != b->y / STRIP_ROWS) return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

/* The cells start from (0, 0), and are sorted here. */
static void spell_cells(spelling *out, lf_cell *cells, size_t count) {
    qsort(cells, count, sizeof *cells, compare_columns);
    out->length = 0;
    int64_t strip = 0;
    int64_t x = 0;
    for (size_t first = 0, i = 0; first < count; first = i) {
        for (; strip < cells[first].y / STRIP_ROWS && put(out, 'z'); strip++)
            x = 0;
        int digit = 0;
        for (; i < count && compare_columns(&cells[i], &cells[first]) == 0; i++)
            digit |= 1 << cells[i].y % STRIP_ROWS;
        put_gap(out, cells[first].x - x);
        put(out, DIGITS[digit]);
        x = cells[first].x + 1;
    }
    if (count == 0) put(out, '0');
}

/* `cells` is scratch space. */
static lf_status try_phase(const lf_world *world, lf_list *cells, lf_budget *budget, spelling *best,
                           lf_error *error) {
    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    size_t count = (size_t)lf_world_population(world);
    if (count > MOST_CELLS || lf_box_area(box) > 0x1p60) return LF_OK;
    cells->count = 0;
    LF_TRY(lf_trial_list(world, cells, budget, error));
    LF_TRY(lf_list_reserve(cells, count, sizeof(lf_cell), budget, "an apgcode", error));
    lf_cell *turned = LF_LIST_ITEMS(lf_cell, cells) + count;
    for (lf_orientation way = 0; way < (lf_orientation)LF_ORIENTATIONS; way++) {
        lf_box frame = lf_box_turned(box, way);
        for (size_t i = 0; i < count; i++) {
            lf_cell cell = lf_cell_turned(LF_LIST_ITEMS(lf_cell, cells)[i], way);
            turned[i] = (lf_cell){cell.x - frame.xmin, cell.y - frame.ymin};
        }
        spelling tried;
        spell_cells(&tried, turned, count);
        if (tried.length < best->length ||
            (tried.length == best->length &&
             memcmp(tried.text, best->text, (size_t)best->length) < 0))
            *best = tried;
    }
    return LF_OK;
}

lf_status lf_apgcode_of(lf_world *trial, lf_cells cells, uint64_t most, char code[LF_APGCODE_SIZE],
                        lf_error *error) {
    code[0] = '\0';
    lf_period found;
    LF_TRY(lf_trial_return(trial, cells, most, &found, error));
    if (found.period == 0) return LF_OK;
    spelling best = {LONGEST_TEXT};
    lf_list scratch = {0};
    lf_budget *budget = &lf_world_job(trial)->budget;
    lf_status status = LF_OK;
    for (uint64_t phase = 0; status == LF_OK && phase < found.period; phase++) {
        status = try_phase(trial, &scratch, budget, &best, error);
        if (status == LF_OK) status = lf_trial_step(trial, 1, error);
    }
    lf_list_free(&scratch, budget);
    int kind = found.dx || found.dy ? 'q' : found.period > 1 ? 'p' : 's';
    uint64_t number = kind == 's' ? cells.count : found.period;
    if (best.length < LONGEST_TEXT)
        snprintf(code, LF_APGCODE_SIZE, "x%c%" PRIu64 "_%.*s", kind, number, best.length,
                 best.text);
    else
        snprintf(code, LF_APGCODE_SIZE, "ov_%c%" PRIu64, kind, number);
    return status;
}

static lf_status find_code(const lf_world *world, uint64_t most, char code[LF_APGCODE_SIZE],
                           lf_error *error) {
    lf_world *trial = NULL;
    LF_TRY(
        lf_trial_create(&trial, lf_world_any_rule(world), &lf_world_job(world)->settings, error));
    lf_budget *budget = &lf_world_job(trial)->budget;
    lf_list cells = {0};
    lf_status status = lf_trial_list(world, &cells, budget, error);
    if (status == LF_OK) status = lf_apgcode_of(trial, lf_cells_in(&cells), most, code, error);
    lf_list_free(&cells, budget);
    lf_world_free(trial);
    return status;
}

lf_status lf_world_apgcode(const lf_world *world, uint64_t most_generations,
                           char code[LF_APGCODE_SIZE], lf_error *error) {
    code[0] = '\0';
    LF_TRY(lf_check_isotropic(lf_world_any_rule(world), "apgcode", NULL, error));
    bool may_fit = lf_world_population(world) <= MOST_CELLS;
    if (may_fit) LF_TRY(find_code(world, most_generations, code, error));
    if (code[0] == 'x') return LF_OK;
    if (may_fit && !code[0])
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern has no apgcode: on the infinite plane it does not come back "
                       "within %" PRIu64 " generations",
                       most_generations);
    code[0] = '\0';
    return LF_FAIL(error, LF_ERROR_INPUT, "the pattern is too large for an apgcode");
}

static lf_status refuse(const char *code, const char *at, const char *expected, lf_error *error) {
    lf_span rest = {at, at + strlen(at)};
    char found[LF_QUOTE_SIZE];
    return LF_FAIL(error, LF_ERROR_INPUT, "apgcode, character %td: expected %s, found %s",
                   at - code + 1, expected, *at ? lf_quote(rest, found) : "the end");
}

/* -1 if it is none. */
static int digit_of(char letter) {
    const char *found = letter ? strchr(DIGITS, letter) : NULL;
    return found ? (int)(found - DIGITS) : -1;
}

static lf_status read_cells(lf_world *world, const char *code, const char *at, lf_error *error) {
    lf_cell place = {0, 0};
    do {
        char sign = *at;
        at += sign == 'y';
        int digit = digit_of(*at);
        if (digit < 0) return refuse(code, at, "a digit or a small letter", error);
        for (int row = 0; sign < 'w' && row < STRIP_ROWS; row++)
            if (digit >> row & 1)
                LF_TRY(lf_world_set_cell(world, place.x, place.y + row, true, error));
        place.x += sign == 'y' ? digit + 4 : sign == 'x' ? 3 : sign == 'w' ? 2 : 1;
        if (sign == 'z') place = (lf_cell){0, place.y + STRIP_ROWS};
    } while (*++at);
    return LF_OK;
}

static lf_status read_code(lf_world *world, const char *code, lf_error *error) {
    if (code[0] != 'x' || !code[1] || !strchr("spq", code[1]))
        return refuse(code, code, "xs, xp or xq, since only those codes hold cells", error);
    const char *end = code + 2 + strspn(code + 2, "0123456789");
    if (end == code + 2) return refuse(code, end, "a number", error);
    if (*end != '_') return refuse(code, end, "'_'", error);
    LF_TRY(read_cells(world, code, end + 1, error));
    uint64_t population = lf_world_population(world);
    if (code[1] != 's' || population == strtoull(code + 2, NULL, 10)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "the apgcode is of a still life of %.*s cells, but holds %" PRIu64,
                   (int)(end - code - 2), code + 2, population);
}

lf_status lf_world_from_apgcode(lf_world **world, const char *code, const lf_settings *settings,
                                lf_error *error) {
    LF_TRY(lf_trial_create(world, &(lf_any_rule){LF_CONWAY}, settings, error));
    lf_world_notes(*world)->format = LF_FORMAT_RLE;
    return lf_world_keep_if(read_code(*world, code, error), world);
}
