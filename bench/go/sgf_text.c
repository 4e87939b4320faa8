#include "sgf_text.h"

lf_status print_random_game(lf_output *file, const lf_goban *empty, uint64_t seed, int count,
                            lf_error *error) {
    lf_move moves[MOST_GAME_MOVES];
    lf_status status = play_random_game(empty, seed, count, moves, NULL, error);
    if (status != LF_OK) return status;
    lf_output_printf(
        file, NULL,
        "(;GM[1]FF[4]CA[UTF-8]SZ[%d]KM[6.5]RU[Japanese]\nPB[Black]BR[1d]PW[White]WR[1d]RE[?]DT["
        "2020-01-01]\n",
        (int)lf_goban_width(empty));
    for (int i = 0; i < count; i++) {
        char point[] = {(char)('a' + moves[i].x), (char)('a' + moves[i].y), '\0'};
        lf_output_printf(file, NULL, ";%c[%s]%s", moves[i].colour == LF_POINT_BLACK ? 'B' : 'W',
                         moves[i].x == LF_PASS ? "" : point, i % 10 == 9 ? "\n" : "");
    }
    return lf_output_printf(file, error, ")\n");
}
