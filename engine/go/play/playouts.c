/* Random moves in a batch of games, one at a time or to the end. */
#include "core/settings.h"
#include "go/play/games.h"

/* Of a thread's games between two reports: some milliseconds, or under superko some hundred. */
enum { BLOCKS_A_ROUND = 256, NANOSECONDS_A_POINT = 30 };

static void sow(lf_go_turns *turns, uint64_t seed, int64_t block) {
    for (int lane = 0; lane < LF_GO_LANES; lane++)
        turns->seeds[lane] = lf_mix(lf_mix(seed) + (uint64_t)(block * LF_GO_LANES + lane));
}

typedef struct drawing {
    uint64_t seed;
    int64_t *moves;
} drawing;

static void draw_block(lf_games *games, int64_t block, void *context) {
    const drawing *call = context;
    lf_games_block *own = lf_block_at(games, block);
    uint64_t places[LF_GO_LANES];
    sow(&own->turns, call->seed, block);
    games->job.kernels->games.choose(&games->shape.layout, (const lf_go_word *)own->boards,
                                     &own->turns, places);
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        lf_seat seat = {&games->shape, own, lane};
        call->moves[block * LF_GO_LANES + lane] =
            games->shape.point_at[lf_seat_is_done(&seat) ? LF_NO_PLACE : places[lane]];
    }
}

void lf_games_random_moves(lf_games *games, uint64_t seed, int64_t *moves) {
    lf_games_work(games, 0, lf_block_count(games), 20, draw_block, &(drawing){seed, moves});
}

typedef struct playing_out {
    uint64_t seed;
    double *scores;
    int64_t *lengths;
    int8_t *owners;
    lf_block pasts; /* copies, for the games of one round */
    int64_t first_block;
} playing_out;

/* The kernel knows only simple ko, so this goes a move at a time. */
static void play_out_without_repeats(const lf_games *games, int64_t block, lf_games_block *copy,
                                     const playing_out *call) {
    const lf_games_shape *shape = &games->shape;
    int count = lf_games_in_block(games, block);
    uint64_t *pasts = (uint64_t *)call->pasts.data +
                      (size_t)(block - call->first_block) * LF_GO_LANES * shape->past_room;
    memcpy(pasts, (uint64_t *)games->pasts.data + (size_t)block * LF_GO_LANES * shape->past_room,
           (size_t)count * shape->past_room * sizeof *pasts);
    lf_seat seats[LF_GO_LANES];
    for (int lane = 0; lane < LF_GO_LANES; lane++)
        seats[lane] = (lf_seat){shape, copy, lane, NULL, pasts + (size_t)lane * shape->past_room};
    for (int lane = 0; lane < count; lane++) {
        while (!lf_seat_is_done(&seats[lane])) {
            uint64_t places[LF_GO_LANES];
            games->job.kernels->games.choose(&shape->layout, (const lf_go_word *)copy->boards,
                                             &copy->turns, places);
            lf_games_advance(games->job.kernels, seats, count, places);
        }
    }
}

static void write_owners(const lf_games_shape *shape, const lf_go_word *areas, int lane,
                         int8_t *owners) {
    uint8_t black[LF_MOST_GAMES_POINTS + 8];
    uint8_t white[LF_MOST_GAMES_POINTS + 8];
    lf_board_bytes(shape, areas, lane, black);
    lf_board_bytes(shape, areas + shape->layout.words, lane, white);
    for (int i = 0, count = shape->points; i < count; i++)
        owners[i] = (int8_t)(black[i] - white[i]);
}

static void play_out_block(lf_games *games, int64_t block, void *context) {
    const playing_out *call = context;
    const lf_games_shape *shape = &games->shape;
    const lf_go_play_kernels *kernels = &games->job.kernels->games;
    const lf_games_block *start = lf_block_at(games, block);
    lf_games_block room;
    lf_games_block *copy = memcpy(&room, start, (size_t)shape->block_words * sizeof(lf_go_word));
    sow(&copy->turns, call->seed, block);
    if (shape->past_room)
        play_out_without_repeats(games, block, copy, call);
    else
        kernels->play_out(&shape->layout, copy->boards, &copy->turns);
    kernels->claim_areas(&shape->layout, copy->boards);
    const lf_go_word *areas = (const lf_go_word *)copy->boards;
    for (int lane = 0; lane < lf_games_in_block(games, block); lane++) {
        int64_t game = block * LF_GO_LANES + lane;
        if (call->scores) call->scores[game] = lf_area_score(shape, areas, lane);
        if (call->lengths)
            call->lengths[game] = (int64_t)(copy->turns.moves[lane] - start->turns.moves[lane]);
        if (call->owners) write_owners(shape, areas, lane, call->owners + game * shape->points);
    }
}

lf_status lf_games_playouts(lf_games *games, uint64_t seed, double *scores, int64_t *lengths,
                            int8_t *owners, lf_error *error) {
    lf_job *job = &games->job;
    const lf_games_shape *shape = &games->shape;
    playing_out call = {seed, scores, lengths, owners};
    int64_t blocks = lf_block_count(games);
    int64_t round = lf_min((int64_t)BLOCKS_A_ROUND * job->settings.threads, blocks);
    double past_bytes = (double)(shape->past_room * LF_GO_LANES * sizeof(uint64_t));
    if (shape->past_room)
        round = lf_min(round, (int64_t)((double)lf_budget_left(&job->budget) / 2 / past_bytes) + 1);
    lf_status status =
        lf_block_reserve(&call.pasts, (double)round * past_bytes, &job->budget, "playouts", error);
    while (status == LF_OK && call.first_block < blocks) {
        int64_t end = lf_min(call.first_block + round, blocks);
        lf_games_work(games, call.first_block, end, NANOSECONDS_A_POINT * shape->points,
                      play_out_block, &call);
        call.first_block = end;
        if (end < blocks)
            status = lf_report_progress(&job->settings, LF_ACTIVITY_PLAYING,
                                        (uint64_t)end * LF_GO_LANES, (uint64_t)games->count, error);
    }
    lf_block_free(&call.pasts, &job->budget);
    return status;
}
