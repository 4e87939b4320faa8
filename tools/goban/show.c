/* Draws a board as text: each stone with its group's liberties. */
#include <inttypes.h>
#include <stdio.h>

#include "boards.h"
#include "common/program.h"

typedef struct drawing {
    lf_output *output;
    const lf_goban *goban;
    const lf_groups *groups;
    int label_width, cell_width;
    bool coloured;
} drawing;

static int digits_of(int64_t value) {
    return snprintf(NULL, 0, "%" PRId64, value);
}

/* Room for a stone, its liberties or their mark, and the column's number. */
static int find_cell_width(const lf_goban *goban, const lf_groups *groups, uint64_t *ataris) {
    uint64_t most = 10;
    lf_group list[64];
    for (uint64_t first = 0, count; (count = lf_groups_list(groups, first, list, 64));
         first += count) {
        for (size_t i = 0; i < count; i++) {
            if (list[i].liberties > most) most = list[i].liberties;
            *ataris += list[i].liberties == 1;
        }
    }
    return (int)lf_max(1 + digits_of((int64_t)most), digits_of(lf_goban_width(goban) - 1));
}

static lf_status draw_point(const drawing *page, int64_t x, int64_t y, lf_error *error) {
    static const char *const marks[] = {"x", "!", ""};
    static const char *const colours[] = {"\033[1;31m", "\033[1;33m", "\033[1m", "\033[2m"};
    int64_t liberties = lf_groups_liberties_at(page->groups, x, y);
    int64_t state = liberties < 0 ? 3 : liberties > 2 ? 2 : liberties;
    char text[32] = ".";
    if (liberties >= 0)
        snprintf(text, sizeof text, "%c%" PRId64 "%s",
                 lf_goban_point(page->goban, x, y) == LF_POINT_BLACK ? '#' : 'o', liberties,
                 marks[state]);
    int width = x + 1 < lf_goban_width(page->goban) ? page->cell_width : 0;
    return lf_output_printf(page->output, error, " %s%-*s%s", page->coloured ? colours[state] : "",
                            width, text, page->coloured ? "\033[0m" : "");
}

static lf_status draw_rows(const drawing *page, lf_error *error) {
    int64_t width = lf_goban_width(page->goban);
    LF_TRY(lf_output_printf(page->output, error, "%*s ", page->label_width, ""));
    for (int64_t x = 0; x < width; x++)
        LF_TRY(lf_output_printf(page->output, error, " %-*" PRId64,
                                x + 1 < width ? page->cell_width : 0, x));
    for (int64_t y = 0; y < lf_goban_height(page->goban); y++) {
        LF_TRY(lf_output_printf(page->output, error, "\n%*" PRId64 " ", page->label_width, y));
        for (int64_t x = 0; x < width; x++)
            LF_TRY(draw_point(page, x, y, error));
    }
    return LF_OK;
}

static lf_status visit_show(session *run, lf_goban *goban, uint64_t number, void *context,
                            lf_error *error) {
    (void)number, (void)context;
    drawing page = {.output = run->output,
                    .goban = goban,
                    .label_width = digits_of(lf_goban_height(goban) - 1),
                    .coloured = lf_output_is_terminal(run->output) && program_may_use_colour()};
    LF_TRY(lf_goban_groups(goban, &page.groups, error));
    uint64_t ataris = 0;
    page.cell_width = find_cell_width(goban, page.groups, &ataris);
    program_begin_showing(run->output);
    LF_TRY(draw_rows(&page, error));
    lf_group_totals totals = lf_groups_totals(page.groups);
    return lf_output_printf(run->output, error,
                            "\n\n# black, o white, each with its group's liberties\n"
                            "groups: %" PRIu64 ", in atari (!): %" PRIu64 ", taken (x): %" PRIu64
                            "\n",
                            totals.groups, ataris, totals.taken_groups);
}

lf_status show_board(session *run, lf_error *error) {
    return visit_boards(run, false, run->chosen->picture ? draw_picture : visit_show, NULL, error);
}
