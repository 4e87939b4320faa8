/* Makes games, copies them, and plays the moves that a caller gives. */
#include "go/play/games.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "go/play/game.h"

enum { BLOCKS_A_TASK = 8, WORDS_OF_WORK_A_NANOSECOND = 2 };

typedef struct block_run {
    lf_games *games;
    int64_t first, end;
    lf_block_work *work;
    void *context;
} block_run;

static void run_blocks(void *context, int64_t task, int thread) {
    (void)thread;
    const block_run *run = context;
    int64_t first = run->first + task * BLOCKS_A_TASK;
    for (int64_t block = first; block < lf_min(first + BLOCKS_A_TASK, run->end); block++)
        run->work(run->games, block, run->context);
}

void lf_games_work(lf_games *games, int64_t first, int64_t end, double nanoseconds_a_game,
                   lf_block_work *work, void *context) {
    double nanoseconds = (double)(end - first) * LF_GO_LANES * nanoseconds_a_game;
    lf_team *team = &games->job.team;
    lf_team_run(team, lf_team_size_for(team, nanoseconds * WORDS_OF_WORK_A_NANOSECOND),
                lf_ceil_div(end - first, BLOCKS_A_TASK), run_blocks,
                &(block_run){games, first, end, work, context});
}

static void reset_block(lf_games *games, int64_t block, void *context) {
    const uint8_t *mask = context;
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        if (mask && !mask[block * LF_GO_LANES + lane]) continue;
        lf_seat seat = lf_seat_of(games, block * LF_GO_LANES + lane);
        for (int i = 0; i < games->shape.block_words; i++)
            lf_words_of(seat.block)[i][lane] = games->shape.start[i];
        if (!seat.past) continue;
        memset(seat.past, 0, games->shape.past_room * sizeof *seat.past);
        lf_forbid_repeats(&seat);
    }
}

void lf_games_reset(lf_games *games, const uint8_t *mask) {
    lf_games_work(games, 0, lf_block_count(games), mask ? 1 : 30, reset_block, (void *)mask);
}

static lf_status make_room(lf_games *games, lf_error *error) {
    const lf_games_shape *shape = &games->shape;
    if (games->count < 0) return LF_FAIL(error, LF_ERROR_ARGUMENT, "a count cannot be negative");
    if (games->count == 0) return LF_OK;
    lf_budget *budget = &games->job.budget;
    double blocks = (double)lf_block_count(games) * shape->block_words * sizeof(lf_go_word);
    double logs = (double)games->count * (double)(shape->log_room * sizeof(lf_log_entry));
    double pasts = (double)games->count * (double)(shape->past_room * sizeof(uint64_t));
    const char *purpose = "this batch of games";
    LF_TRY(lf_budget_check(budget, blocks + logs + pasts, purpose, error));
    LF_TRY(lf_block_reserve(&games->blocks, blocks, budget, purpose, error));
    LF_TRY(lf_block_reserve(&games->logs, logs, budget, purpose, error));
    LF_TRY(lf_block_reserve(&games->pasts, pasts, budget, purpose, error));
    /* The spare lanes hold games that have ended. */
    for (int64_t lane = (games->count - 1) % LF_GO_LANES + 1; lane < LF_GO_LANES; lane++)
        lf_block_at(games, lf_block_count(games) - 1)->turns.passes[lane] = 2;
    return LF_OK;
}

static lf_status keep_if_made(lf_games **games, lf_status status) {
    if (status == LF_OK) return LF_OK;
    lf_games_free(*games);
    *games = NULL;
    return status;
}

static lf_status start_games(lf_games *games, const lf_games_rules *rules,
                             const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_job_init(&games->job, settings, error));
    LF_TRY(lf_games_shape_init(&games->shape, rules, games->job.kernels, error));
    LF_TRY(make_room(games, error));
    lf_games_reset(games, NULL);
    return LF_OK;
}

lf_status lf_games_create(lf_games **games, int64_t count, const lf_games_rules *rules,
                          const lf_settings *settings, lf_error *error) {
    *games = calloc(1, sizeof **games);
    if (!*games) return LF_FAIL_NO_MEMORY(error);
    (*games)->count = count;
    return keep_if_made(games, start_games(*games, rules, settings, error));
}

void lf_games_free(lf_games *games) {
    if (!games) return;
    lf_block_free(&games->blocks, &games->job.budget);
    lf_block_free(&games->logs, &games->job.budget);
    lf_block_free(&games->pasts, &games->job.budget);
    free(games);
}

static lf_status check_index(const lf_games *games, int64_t index, lf_error *error) {
    if (index >= 0 && index < games->count) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no game %" PRId64 " among %" PRId64, index,
                   games->count);
}

typedef struct taking {
    const lf_games *from;
    const int64_t *indices;
} taking;

static void take_block(lf_games *games, int64_t block, void *context) {
    const taking *given = context;
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        lf_seat to = lf_seat_of(games, block * LF_GO_LANES + lane);
        lf_seat from = lf_seat_of(given->from, given->indices[block * LF_GO_LANES + lane]);
        for (int i = 0; i < games->shape.block_words; i++)
            lf_words_of(to.block)[i][lane] = lf_words_of(from.block)[i][from.lane];
        memcpy(to.log, from.log, to.block->log_lengths[lane] * sizeof *to.log);
        if (to.past && from.past)
            memcpy(to.past, from.past, games->shape.past_room * sizeof *to.past);
    }
}

lf_status lf_games_take(lf_games **taken, const lf_games *games, const int64_t *indices,
                        int64_t count, lf_error *error) {
    *taken = NULL;
    for (int64_t i = 0; i < count; i++)
        LF_TRY(check_index(games, indices[i], error));
    lf_games *made = *taken = malloc(sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    *made = (lf_games){games->job, games->shape, count};
    made->job.budget.used = 0;
    LF_TRY(keep_if_made(taken, make_room(made, error)));
    lf_games_work(made, 0, lf_block_count(made), 300, take_block, &(taking){games, indices});
    return LF_OK;
}

static void note(const lf_seat *seat, int point, lf_point colour, bool is_removal) {
    if (point < seat->shape->points) seat->block->hashes[seat->lane] ^= lf_stone_key(point, colour);
    if (seat->log)
        seat->log[seat->block->log_lengths[seat->lane]++] =
            (lf_log_entry){(uint16_t)point, (uint16_t)colour, is_removal};
}

static void note_move(const lf_seat *seat, int place, const lf_go_word *removed, bool has_removed) {
    const lf_games_shape *shape = seat->shape;
    lf_go_turns *turns = &seat->block->turns;
    int lane = seat->lane;
    lf_point mover = lf_seat_turn(seat);
    note(seat, shape->point_at[place], mover, false);
    bool is_suicide = place != LF_NO_PLACE && removed[place / 64][lane] >> place % 64 & 1;
    lf_point loser = is_suicide ? mover : lf_opponent(mover);
    for (int i = 0; has_removed && i < shape->layout.words; i++)
        for (uint64_t bits = removed[i][lane]; bits; bits &= bits - 1)
            note(seat, shape->point_at[i * 64 + __builtin_ctzll(bits)], loser, true);
    turns->is_whites[lane] = ~turns->is_whites[lane];
    turns->moves[lane]++;
    turns->passes[lane] = place == LF_NO_PLACE ? turns->passes[lane] + 1 : 0;
}

void lf_games_advance(const lf_kernels *kernels, const lf_seat seats[LF_GO_LANES], int count,
                      uint64_t places[LF_GO_LANES]) {
    lf_games_block *block = seats->block;
    for (int lane = 0; lane < LF_GO_LANES; lane++)
        if (lane >= count || lf_seat_is_done(&seats[lane])) places[lane] = LF_NO_PLACE;
    lf_go_word removed[LF_MOST_GO_WORDS];
    kernels->games.play(&seats->shape->layout, block->boards, &block->turns, places, removed);
    lf_go_word any_removed = {0};
    for (int i = 0; i < seats->shape->layout.words; i++)
        for (int lane = 0; lane < LF_GO_LANES; lane++)
            any_removed[lane] |= removed[i][lane];
    for (const lf_seat *seat = seats; seat < seats + count; seat++) {
        if (lf_seat_is_done(seat)) continue;
        note_move(seat, (int)places[seat->lane], (const lf_go_word *)removed,
                  any_removed[seat->lane]);
        if (!seat->past) continue;
        for (int i = 0, words = seat->shape->layout.words; i < words; i++)
            block->boards[LF_VACATED * words + i][seat->lane] |= removed[i][seat->lane];
        lf_forbid_repeats(seat);
    }
}

static lf_verdict judge(const lf_seat *seat, int64_t move) {
    if (move == seat->shape->points || lf_seat_is_done(seat)) return LF_VERDICT_LEGAL;
    if (move < 0 || move > seat->shape->points) return LF_VERDICT_OFF_BOARD;
    int place = seat->shape->place_of[move];
    if (lf_seat_has(seat, LF_LEGAL_POINTS, place)) return LF_VERDICT_LEGAL;
    if (lf_seat_has(seat, LF_BLACK_STONES, place) || lf_seat_has(seat, LF_WHITE_STONES, place))
        return LF_VERDICT_OCCUPIED;
    if (lf_seat_has(seat, LF_KO_POINT, place)) return LF_VERDICT_KO;
    return lf_is_forbidden_suicide(seat, place) ? LF_VERDICT_SUICIDE : LF_VERDICT_SUPERKO;
}

typedef struct turn {
    const int64_t *moves;
    atomic_bool has_illegal;
} turn;

static void judge_block(lf_games *games, int64_t block, void *context) {
    turn *given = context;
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        lf_seat seat = lf_seat_of(games, block * LF_GO_LANES + lane);
        if (judge(&seat, given->moves[block * LF_GO_LANES + lane]) != LF_VERDICT_LEGAL)
            given->has_illegal = true;
    }
}

static void play_block(lf_games *games, int64_t block, void *context) {
    const int64_t *moves = ((turn *)context)->moves + block * LF_GO_LANES;
    lf_seat seats[LF_GO_LANES];
    uint64_t places[LF_GO_LANES];
    int count = lf_games_in_block(games, block);
    int lane = 0;
    do {
        seats[lane] = lf_seat_of(games, block * LF_GO_LANES + lane);
        __builtin_prefetch(seats[lane].log + seats[lane].block->log_lengths[lane], 1);
        places[lane] = games->shape.place_of[lf_min(lf_max(moves[lane], 0), games->shape.points)];
    } while (++lane < count);
    lf_games_advance(games->job.kernels, seats, count, places);
}

lf_status lf_games_play(lf_games *games, const int64_t *moves, int64_t *culprit,
                        lf_verdict *verdict, lf_error *error) {
    turn given = {moves};
    lf_games_work(games, 0, lf_block_count(games), 20, judge_block, &given);
    for (int64_t game = 0; given.has_illegal && game < games->count; game++) {
        lf_seat seat = lf_seat_of(games, game);
        lf_verdict found = judge(&seat, moves[game]);
        if (found == LF_VERDICT_LEGAL) continue;
        if (culprit) *culprit = game;
        if (verdict) *verdict = found;
        return LF_FAIL(error, LF_ERROR_INPUT, "game %" PRId64 ": move %" PRId64 " is illegal: %s",
                       game, moves[game], lf_verdict_name(found));
    }
    lf_games_work(games, 0, lf_block_count(games), 60, play_block, &given);
    return LF_OK;
}

static lf_status replay(const lf_seat *seat, lf_game *game, lf_error *error) {
    const lf_games_shape *shape = seat->shape;
    int width = shape->rules.width;
    LF_TRY(lf_game_reset(game, width, shape->rules.height, error));
    lf_games_block start = {0};
    for (int i = 0; i < shape->block_words; i++)
        lf_words_of(&start)[i][0] = shape->start[i];
    lf_seat first = {shape, &start};
    for (int point = 0; point < shape->points; point++)
        for (int white = 0; white < 2; white++)
            if (lf_seat_has(&first, LF_BLACK_STONES + white, shape->place_of[point]))
                LF_TRY(lf_game_set_point(game, point % width, point / width,
                                         white ? LF_POINT_WHITE : LF_POINT_BLACK, error));
    game->state.turn = lf_seat_turn(&first);
    for (uint64_t i = 0; i < seat->block->log_lengths[seat->lane]; i++) {
        lf_log_entry entry = seat->log[i];
        lf_move move = {entry.colour, entry.point % width, entry.point / width};
        if (entry.point == shape->points) move.x = move.y = LF_PASS;
        if (!entry.is_removal) LF_TRY(lf_game_force(game, move, &(lf_verdict){0}, error));
    }
    return LF_OK;
}

lf_status lf_games_copy_game(const lf_games *games, int64_t index, lf_game **game,
                             lf_error *error) {
    *game = NULL;
    LF_TRY(check_index(games, index, error));
    lf_seat seat = lf_seat_of(games, index);
    *game = lf_game_new(&games->job, games->shape.rules.ko == LF_KO_RULE_POSITIONAL);
    if (!*game) return LF_FAIL_NO_MEMORY(error);
    return lf_game_keep_if_made(game, replay(&seat, *game, error));
}
