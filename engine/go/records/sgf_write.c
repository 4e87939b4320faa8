#include "go/records/sgf_write.h"

#include <inttypes.h>
#include <stdio.h>

#include "go/play/game.h"
#include "go/records/sgf.h"
#include "io/output.h"
#include "io/span.h"

enum { MOVES_A_LINE = 12, MOST_CELLS = (LF_MOST_SGF_SIDE + 2) * (LF_MOST_SGF_SIDE + 1) + 1 };

const char *lf_points_text(double points, char text[LF_RESULT_SIZE]) {
    const int64_t million = 1000000;
    double size = points < 0 ? -points : points;
    int64_t parts = (int64_t)((size < LF_MAX_KOMI * 2 ? size : LF_MAX_KOMI * 2) * 1e6 + 0.5);
    char *end = text + snprintf(text, LF_RESULT_SIZE, "%s%" PRId64 ".%06" PRId64,
                                points < 0 && parts ? "-" : "", parts / million, parts % million);
    while (end[-1] == '0')
        end--;
    end[-(end[-1] == '.')] = '\0';
    return text;
}

const char *lf_result_text(double score, char text[LF_RESULT_SIZE]) {
    char margin[LF_RESULT_SIZE];
    lf_points_text(score < 0 ? -score : score, margin);
    lf_put_text(lf_put_text(text, strcmp(margin, "0") == 0 ? "" : score > 0 ? "B+" : "W+"), margin);
    return text;
}

static char letter_of(int64_t coordinate) {
    return (char)(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}

static void write_point(lf_output *output, int64_t x, int64_t y) {
    lf_output_text(output,
                   x == LF_PASS ? "[]" : (char[]){'[', letter_of(x), letter_of(y), ']', '\0'});
}

/* The position that the text has come to, and the one that the game's log has. */
typedef struct writer {
    const lf_board *board;
    lf_output *output;
    uint8_t written[MOST_CELLS], wanted[MOST_CELLS];
    size_t changes;
} writer;

static void follow_log(writer *text, size_t changes, bool is_written) {
    for (; text->changes < changes; text->changes++) {
        lf_change change = LF_LIST_ITEMS(lf_change, &text->board->log)[text->changes];
        text->wanted[change.at] = change.after;
        if (is_written) text->written[change.at] = change.after;
    }
}

static void write_setup(writer *text) {
    static const char *const names[] = {"AE", "AB", "AW"};
    for (int point = LF_POINT_EMPTY; point <= LF_POINT_WHITE; point++) {
        const char *name = names[point];
        for (int64_t y = 0; y < text->board->height; y++) {
            for (int64_t x = 0; x < text->board->width; x++) {
                uint32_t at = lf_board_index(text->board, x, y);
                if (text->wanted[at] != point || text->written[at] == point) continue;
                text->written[at] = (uint8_t)point;
                lf_output_text(text->output, name);
                write_point(text->output, x, y);
                name = "";
            }
        }
    }
}

static void write_later_setup(writer *text, size_t changes) {
    if (text->changes == changes) return;
    follow_log(text, changes, false);
    lf_output_text(text->output, ";");
    write_setup(text);
}

static void write_root(writer *text, lf_game *game, double komi) {
    const lf_board *board = &game->board;
    const lf_turn *turns = LF_LIST_ITEMS(lf_turn, &game->turns);
    size_t count = game->turns.count;
    char number[LF_RESULT_SIZE];
    lf_output_printf(text->output, NULL, "(;GM[1]FF[4]CA[UTF-8]SZ[%d", board->width);
    if (board->height != board->width) lf_output_printf(text->output, NULL, ":%d", board->height);
    lf_output_printf(text->output, NULL, "]KM[%s]", lf_points_text(komi, number));
    if (count >= 2 && turns[count - 1].x == LF_PASS && turns[count - 2].x == LF_PASS)
        lf_output_printf(text->output, NULL, "RE[%s]",
                         lf_result_text(lf_game_score(game, komi), number));
    if ((count ? turns->colour : game->state.turn) == LF_POINT_WHITE)
        lf_output_text(text->output, "PL[W]");

    for (uint32_t at = 0; at < lf_board_index(board, 0, board->height); at++)
        text->wanted[at] = (uint8_t)lf_board_point(board, at);
    for (text->changes = board->log.count; count && text->changes > turns->before.changes;) {
        lf_change change = LF_LIST_ITEMS(lf_change, &board->log)[--text->changes];
        text->wanted[change.at] = change.before;
    }
    write_setup(text);
}

lf_status lf_game_write_sgf(lf_game *game, double komi, lf_output *output, lf_error *error) {
    const lf_board *board = &game->board;
    if (board->width > LF_MOST_SGF_SIDE || board->height > LF_MOST_SGF_SIDE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "SGF takes boards up to %dx%d, not %dx%d",
                       LF_MOST_SGF_SIDE, LF_MOST_SGF_SIDE, board->width, board->height);
    LF_TRY(lf_check_komi(komi, error));
    writer text = {board, output};
    write_root(&text, game, komi);
    for (size_t i = 0; i < game->turns.count; i++) {
        const lf_turn *turn = LF_LIST_ITEMS(lf_turn, &game->turns) + i;
        if (i % MOVES_A_LINE == 0) lf_output_text(output, "\n");
        write_later_setup(&text, turn->before.changes);
        lf_output_text(output, turn->colour == LF_POINT_BLACK ? ";B" : ";W");
        write_point(output, turn->x, turn->y);
        follow_log(&text, turn->changes_after, true);
    }
    write_later_setup(&text, board->log.count);
    lf_output_text(output, ")\n");
    return lf_output_status(output, error);
}
