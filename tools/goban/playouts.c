/* Plays random games from an empty board or from a position, and sums them up. */
#include <inttypes.h>
#include <math.h>

#include "boards.h"
#include "common/program.h"
#include "common/progress_bar.h"
#include "core/list.h"
#include "io/npy.h"

enum { MOST_POINTS = LF_MAX_GAMES_SIDE * LF_MAX_GAMES_SIDE, DEFAULT_SIDE = 19 };
enum { ROUND_GAMES = 4096, MOVES_A_POINT = 3, NPY_HEADER_SIZE = 128 };
static const double DEFAULT_KOMI = 7.5;

typedef struct playouts {
    session *run;
    lf_games_rules rules;
    lf_games *games;
    lf_budget budget;
    lf_block owners;
    double scores[ROUND_GAMES];
    int64_t numbers[ROUND_GAMES]; /* lengths, or moves */

    uint64_t moves, black_wins;
    double total_score;
    int64_t ownership[MOST_POINTS];
} playouts;

static lf_status write_game(const playouts *all, int64_t index, lf_error *error) {
    lf_game *game = NULL;
    LF_TRY(lf_games_copy_game(all->games, index, &game, error));
    lf_status status = lf_game_write_sgf(game, all->rules.komi, all->run->output, error);
    lf_game_free(game);
    return status;
}

/* A playout leaves no record, but the same seed gives the same games move by move. */
static lf_status write_games(playouts *all, int64_t count, int64_t longest, uint64_t seed,
                             lf_error *error) {
    for (int64_t move = 0; move < longest; move++) {
        lf_games_random_moves(all->games, seed, all->numbers);
        LF_TRY(lf_games_play(all->games, all->numbers, NULL, NULL, error));
    }
    for (int64_t i = 0; i < count; i++)
        LF_TRY(write_game(all, i, error));
    lf_games_reset(all->games, NULL);
    return LF_OK;
}

static lf_status play_round(playouts *all, int64_t count, uint64_t seed, lf_error *error) {
    int points = all->rules.width * all->rules.height;
    int8_t *owners = all->owners.data;
    LF_TRY(lf_games_playouts(all->games, seed, all->scores, all->numbers, owners, error));
    int64_t longest = 0;
    for (int64_t i = 0; i < count; i++) {
        all->moves += (uint64_t)all->numbers[i];
        all->black_wins += all->scores[i] > 0;
        all->total_score += all->scores[i];
        longest = lf_max(longest, all->numbers[i]);
        for (int point = 0; owners && point < points; point++)
            all->ownership[point] += owners[i * points + point];
    }
    return all->run->chosen->keeps_games ? write_games(all, count, longest, seed, error) : LF_OK;
}

static lf_status play_all(playouts *all, lf_error *error) {
    const options *chosen = all->run->chosen;
    lf_settings settings = chosen->settings;
    settings.on_progress = NULL;
    int64_t made = 0;
    for (uint64_t done = 0; done < chosen->count; done += ROUND_GAMES) {
        int64_t count = lf_min((int64_t)(chosen->count - done), ROUND_GAMES);
        if (count != made) {
            lf_games_free(all->games);
            LF_TRY(lf_games_create(&all->games, made = count, &all->rules, &settings, error));
        }
        if (chosen->ownership)
            LF_TRY(lf_block_reserve(&all->owners, (double)(count * MOST_POINTS), &all->budget,
                                    "the ownership", error));
        progress_bar_update(&(lf_progress){LF_ACTIVITY_PLAYING, done, chosen->count});
        LF_TRY(program_check_signals());
        /* The first round has the seed itself, as a batch of games would. */
        LF_TRY(play_round(all, count, chosen->seed + done * 0x9e3779b97f4a7c15, error));
    }
    return LF_OK;
}

static lf_status write_means(const playouts *all, const double *means, lf_output *output,
                             lf_error *error) {
    char header[NPY_HEADER_SIZE];
    lf_npy_header(header, sizeof header,
                  "{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }",
                  all->rules.height, all->rules.width);
    LF_TRY(lf_output_write(output, header, sizeof header, error));
    for (int i = 0; i < all->rules.width * all->rules.height; i++)
        LF_TRY(lf_output_write(output, &(uint64_t){lf_load_little_endian(&means[i])}, 8, error));
    return LF_OK;
}

static lf_status write_ownership(const playouts *all, lf_goban *start, lf_error *error) {
    const options *chosen = all->run->chosen;
    double means[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++)
        means[i] = (double)all->ownership[i] / (double)chosen->count;
    lf_output *output = NULL;
    LF_TRY(lf_output_open(&output, chosen->ownership, &chosen->settings, error));
    lf_status status = chosen->picture ? draw_board(chosen, start, means, output, error)
                                       : write_means(all, means, output, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}

static lf_status print_summary(const playouts *all, double seconds, lf_error *error) {
    const options *chosen = all->run->chosen;
    lf_output *output = all->run->output;
    if (chosen->keeps_games) {
        LF_TRY(lf_output_flush(output, error));
        LF_TRY(lf_output_open(&output, "-", &chosen->settings, error));
    }
    progress_bar_clear();
    lf_status status =
        lf_output_printf(output, error,
                         "{\"playouts\":%" PRIu64 ",\"moves\":%" PRIu64 ",\"black_wins\":%" PRIu64
                         ",\"mean_score\":%.6f,\"seconds\":%.6f}\n",
                         chosen->count, all->moves, all->black_wins,
                         all->total_score / (double)chosen->count, seconds);
    if (!chosen->keeps_games) return status;
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}

static lf_status play_from(session *run, lf_goban *position, const lf_game *start,
                           lf_error *error) {
    const options *chosen = run->chosen;
    int width = (int)lf_min(lf_goban_width(position), INT32_MAX);
    int height = (int)lf_min(lf_goban_height(position), INT32_MAX);
    if (lf_min(width, height) < 2 || lf_max(width, height) > LF_MAX_GAMES_SIDE)
        return LF_FAIL(error, start ? LF_ERROR_INPUT : LF_ERROR_ARGUMENT,
                       "goban: playouts take boards of 2 to %d points a side, not %dx%d",
                       LF_MAX_GAMES_SIDE, width, height);
    playouts all = {run,
                    {width, height, isnan(run->komi) ? DEFAULT_KOMI : run->komi,
                     .max_moves = MOVES_A_POINT * width * height, .start = start},
                    .budget.limit = lf_goban_settings(position).max_memory};
    double began = lf_wall_seconds();
    lf_status status = play_all(&all, error);
    double seconds = lf_wall_seconds() - began;
    lf_games_free(all.games);
    lf_block_free(&all.owners, &all.budget);
    LF_TRY(status);
    if (chosen->ownership) LF_TRY(write_ownership(&all, position, error));
    return print_summary(&all, seconds, error);
}

static lf_status visit_start(session *run, lf_goban *goban, uint64_t number, void *context,
                             lf_error *error) {
    (void)number, (void)context;
    grid_size size = run->chosen->size;
    if (size.width &&
        (size.width != lf_goban_width(goban) || size.height != lf_goban_height(goban)))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "goban: --size differs from the file's board, which is %" PRId64 "x%" PRId64,
                       lf_goban_width(goban), lf_goban_height(goban));
    lf_game *start = NULL;
    LF_TRY(lf_records_copy_game(run->records, &start, error));
    lf_status status = play_from(run, goban, start, error);
    lf_game_free(start);
    return status;
}

lf_status run_playouts(session *run, lf_error *error) {
    const options *chosen = run->chosen;
    if (chosen->paths[0]) return visit_boards(run, false, visit_start, NULL, error);
    grid_size size = chosen->size.width ? chosen->size : (grid_size){DEFAULT_SIDE, DEFAULT_SIDE};
    lf_goban *empty = NULL;
    LF_TRY(lf_goban_create(&empty, size.width, size.height, &chosen->settings, error));
    lf_status status = play_from(run, empty, NULL, error);
    lf_goban_free(empty);
    return status;
}
