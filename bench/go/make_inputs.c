/* Writes the files that the Go benchmarks and tests read. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sgf_text.h"

static const char usage[] = "Usage: go-inputs SHAPE SIDE             a diagram\n"
                            "       go-inputs positions COUNT        19x19 diagrams in mid-game\n"
                            "       go-inputs games COUNT SIDE MOVES FOLDER\n";

static void print_board(const uint8_t *points, board_shape shape, int64_t side) {
    for (int64_t y = 0; y < side; y++) {
        for (int64_t x = 0; x < side; x++)
            putchar(".#o"[points ? points[y * side + x] : shape_point(shape, side, side, 1, x, y)]);
        putchar('\n');
    }
}

static bool print_positions(const lf_goban *empty, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        uint8_t points[19 * 19];
        if (play_random_game(empty, 1 + (uint64_t)i, MID_GAME_MOVES, NULL, points, NULL) != LF_OK)
            return false;
        print_board(points, RANDOM, 19);
        putchar('\n');
    }
    return true;
}

static bool write_games(const lf_goban *empty, int64_t count, int moves, const char *folder) {
    for (int64_t i = 0; i < count; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%06ld.sgf", folder, (long)i);
        lf_output *file = NULL;
        bool is_written = lf_output_open(&file, path, NULL, NULL) == LF_OK &&
                          print_random_game(file, empty, 1 + (uint64_t)i, moves, NULL) == LF_OK &&
                          lf_output_commit(file, NULL) == LF_OK;
        lf_output_free(file);
        if (!is_written) return false;
    }
    return true;
}

static bool make(int argc, char **argv) {
    int64_t count = argc > 2 ? strtoll(argv[2], NULL, 10) : 0;
    if (count < 1) return false;
    for (int shape = 0; shape_name(shape); shape++) {
        if (strcmp(argv[1], shape_name(shape)) != 0) continue;
        print_board(NULL, (board_shape)shape, count);
        return true;
    }
    bool games = argc == 6 && strcmp(argv[1], "games") == 0;
    int64_t side = games ? strtoll(argv[3], NULL, 10) : 19;
    int64_t moves = games ? strtoll(argv[4], NULL, 10) : 0;
    lf_goban *empty = NULL;
    bool made = side <= 26 && moves <= MOST_GAME_MOVES &&
                lf_goban_create(&empty, side, side, NULL, NULL) == LF_OK &&
                (games ? write_games(empty, count, (int)moves, argv[5])
                       : strcmp(argv[1], "positions") == 0 && print_positions(empty, count));
    lf_goban_free(empty);
    return made;
}

int main(int argc, char **argv) {
    if (make(argc, argv) && fflush(stdout) == 0) return 0;
    fputs(usage, stderr);
    return 1;
}
