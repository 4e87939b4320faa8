/* The commands status, taken, score and groups. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "boards.h"
#include "common/program.h"
#include "go/records/sgf_write.h"
#include "io/span.h"

enum { GROUPS_A_PIECE = 256, LONGEST_LINE = 128 };

static lf_status visit_status(session *run, lf_goban *goban, uint64_t number, void *context,
                              lf_error *error) {
    (void)number, (void)context;
    lf_point point = lf_goban_point(goban, run->chosen->x, run->chosen->y);
    return lf_output_printf(run->output, error, "%s\n", lf_point_name(point));
}

lf_status print_status(session *run, lf_error *error) {
    return visit_boards(run, false, visit_status, NULL, error);
}

static lf_status visit_taken(session *run, lf_goban *goban, uint64_t number, void *context,
                             lf_error *error) {
    (void)number, (void)context;
    bool taken = false;
    LF_TRY(lf_goban_is_taken(goban, run->chosen->x, run->chosen->y, &taken, error));
    return lf_output_printf(run->output, error, "%s\n", taken ? "true" : "false");
}

lf_status print_taken(session *run, lf_error *error) {
    return visit_boards(run, false, visit_taken, NULL, error);
}

static lf_status visit_score(session *run, lf_goban *goban, uint64_t number, void *context,
                             lf_error *error) {
    (void)goban, (void)number, (void)context;
    lf_game *game = NULL;
    LF_TRY(lf_records_copy_game(run->records, &game, error));
    char result[LF_RESULT_SIZE];
    lf_result_text(lf_game_score(game, isnan(run->komi) ? 0 : run->komi), result);
    lf_game_free(game);
    return lf_output_printf(run->output, error, "%s\n", result);
}

lf_status print_score(session *run, lf_error *error) {
    return visit_boards(run, false, visit_score, NULL, error);
}

/* Several times faster than printf(), which a board of millions of groups would notice. */
static char *put_field(char *text, uint64_t value, char after) {
    char digits[20];
    int count = 0;
    do
        digits[count++] = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    while (count > 0)
        *text++ = digits[--count];
    *text++ = after;
    return text;
}

static lf_status write_rows(lf_output *output, const lf_groups *groups, uint64_t board,
                            lf_error *error) {
    lf_group list[GROUPS_A_PIECE];
    char text[GROUPS_A_PIECE * LONGEST_LINE];
    for (uint64_t first = 0, count; (count = lf_groups_list(groups, first, list, GROUPS_A_PIECE));
         first += count) {
        char *end = text;
        for (const lf_group *group = list; group < list + count; group++) {
            end = lf_put_text(put_field(end, board, ','), lf_point_name(group->colour));
            *end++ = ',';
            end = put_field(put_field(end, (uint64_t)group->x, ','), (uint64_t)group->y, ',');
            end = put_field(put_field(end, group->stones, ','), group->liberties, '\n');
        }
        LF_TRY(lf_output_write(output, text, (size_t)(end - text), error));
    }
    return LF_OK;
}

typedef struct group_sums {
    uint64_t boards;
    lf_group_totals totals;
} group_sums;

static lf_status visit_groups(session *run, lf_goban *goban, uint64_t number, void *context,
                              lf_error *error) {
    group_sums *sums = context;
    const lf_groups *groups = NULL;
    LF_TRY(lf_goban_groups(goban, &groups, error));
    lf_group_totals totals = lf_groups_totals(groups);
    sums->boards++;
    sums->totals.groups += totals.groups;
    sums->totals.stones += totals.stones;
    sums->totals.liberties += totals.liberties;
    sums->totals.taken_groups += totals.taken_groups;
    sums->totals.taken_stones += totals.taken_stones;
    if (run->chosen->summary) return LF_OK;
    if (sums->boards == 1)
        LF_TRY(lf_output_printf(run->output, error, "board,colour,x,y,stones,liberties\n"));
    program_begin_showing(run->output);
    LF_TRY(write_rows(run->output, groups, number, error));
    return program_end_showing(run->output, error);
}

lf_status print_groups(session *run, lf_error *error) {
    group_sums sums = {0};
    LF_TRY(visit_boards(run, true, visit_groups, &sums, error));
    if (!run->chosen->summary) return LF_OK;
    return lf_output_printf(
        run->output, error,
        "{\"boards\":%" PRIu64 ",\"groups\":%" PRIu64 ",\"stones\":%" PRIu64
        ",\"liberties\":%" PRIu64 ",\"taken_groups\":%" PRIu64 ",\"taken_stones\":%" PRIu64 "}\n",
        sums.boards, sums.totals.groups, sums.totals.stones, sums.totals.liberties,
        sums.totals.taken_groups, sums.totals.taken_stones);
}
