#include "games_trials.h"

#include <inttypes.h>
#include <stdlib.h>

#include "go/play/games.h"
#include "lifefast/records.h"
#include "naive_go.h"
#include "random.h"

/* More than a block, so that the one that is followed has others around it. */
enum { GAMES = 11, HISTORY = 2, PLANES = LF_TRAINING_PLANES + 2 * HISTORY };

typedef struct trial {
    rng random;
    lf_games *games;
    int followed, points, passes;
    int *verdicts;
    naive_game naive;
    int64_t moves[GAMES];
    uint8_t legal[GAMES * (NAIVE_POINTS + 1)];
    uint8_t bytes[GAMES * PLANES * NAIVE_POINTS], expected[PLANES * NAIVE_POINTS];
} trial;

static lf_move move_of(const trial *t, int64_t number) {
    lf_point mover = t->naive.count % 2 ? LF_POINT_BLACK : LF_POINT_WHITE;
    if (number == t->points) return (lf_move){mover, LF_PASS, LF_PASS};
    return (lf_move){mover, number % t->naive.width, number / t->naive.width};
}

static const char *check_verdict(trial *t, int point, lf_verdict expected) {
    t->verdicts[expected]++;
    if (t->legal[t->followed * (t->points + 1) + point] != (expected == LF_VERDICT_LEGAL))
        return "a legal move differs";
    if (expected == LF_VERDICT_LEGAL) return NULL;
    int64_t moves[GAMES];
    memcpy(moves, t->moves, sizeof moves);
    moves[t->followed] = point;
    int64_t culprit = -1;
    lf_verdict found = LF_VERDICT_LEGAL;
    lf_games_play(t->games, moves, &culprit, &found, NULL);
    return culprit == t->followed && found == expected ? NULL : "a verdict differs";
}

static const char *check_position(trial *t) {
    lf_point mover = move_of(t, 0).colour;
    naive_planes(&t->naive, mover, HISTORY, t->expected);
    bool has_candidate = false;
    for (int point = 0; point < t->points; point++) {
        lf_verdict expected = naive_play(&t->naive, move_of(t, point));
        t->naive.count -= expected == LF_VERDICT_LEGAL;
        has_candidate |=
            expected == LF_VERDICT_LEGAL && !naive_is_eye(&t->naive, move_of(t, point));
        t->expected[5 * t->points + point] = expected == LF_VERDICT_KO;
        const char *fault = check_verdict(t, point, expected);
        if (fault) return fault;
    }
    if (has_candidate != (t->moves[t->followed] < t->points)) return "a pass was drawn wrongly";
    size_t size = (size_t)PLANES * (size_t)t->points;
    lf_games_planes(t->games, HISTORY, t->bytes, NULL);
    if (memcmp(t->bytes + (size_t)t->followed * size, t->expected, size) != 0)
        return "the planes differ";
    double scores[GAMES];
    lf_games_read(t->games, &(lf_games_arrays){.scores = scores}, NULL);
    return scores[t->followed] == naive_area(&t->naive, (int8_t *)t->expected) - 0.5
               ? NULL
               : "the score differs";
}

/* A wild move may fill an eye, which leads to large captures, suicides and repeats. */
static const char *take_turn(trial *t, uint64_t seed, bool is_wild) {
    lf_games_random_moves(t->games, seed, t->moves);
    lf_games_read(t->games, &(lf_games_arrays){.legal = t->legal}, NULL);
    int64_t *move = &t->moves[t->followed];
    if (*move < t->points && naive_is_eye(&t->naive, move_of(t, *move))) return "an eye was drawn";
    /* The naive check takes as long as the square of the points. */
    bool checks = rng_between(&t->random, 0, (int64_t)t->points * t->points / 2000) == 0;
    const char *fault = checks ? check_position(t) : NULL;
    if (fault) return fault;
    int64_t other = rng_between(&t->random, 0, t->points - 1);
    if (is_wild && t->legal[t->followed * (t->points + 1) + other]) *move = other;
    t->passes = *move == t->points ? t->passes + 1 : 0;
    if (naive_play(&t->naive, move_of(t, *move)) != LF_VERDICT_LEGAL ||
        lf_games_play(t->games, t->moves, NULL, NULL, NULL) != LF_OK)
        return "a move was not legal";
    lf_games_read(t->games, &(lf_games_arrays){.points = t->bytes}, NULL);
    return memcmp(t->bytes + t->followed * t->points, naive_now(&t->naive), (size_t)t->points) == 0
               ? NULL
               : "the boards differ";
}

static bool is_over(const trial *t) {
    return t->passes == 2 || t->naive.count > 2 * t->points;
}

static const char *follow(trial *t, uint64_t seed) {
    for (int64_t wild = rng_between(&t->random, 0, 2 * (int64_t)t->points); wild && !is_over(t);
         wild--) {
        const char *fault = take_turn(t, ~seed, true);
        if (fault) return fault;
    }
    int64_t all[GAMES];
    for (int i = 0; i < GAMES; i++)
        all[i] = GAMES - 1 - i;
    lf_games *original = t->games;
    lf_games_take(&t->games, original, all, GAMES, NULL);
    lf_games_free(original);
    t->followed = GAMES - 1 - t->followed;

    double scores[GAMES];
    int64_t lengths[GAMES];
    int8_t owners[GAMES * NAIVE_POINTS];
    int boards_before = t->naive.count;
    if (!t->games || lf_games_playouts(t->games, seed, scores, lengths, owners, NULL) != LF_OK)
        return "out of memory";
    while (!is_over(t)) {
        const char *fault = take_turn(t, seed, false);
        if (fault) return fault;
    }
    uint8_t done[GAMES];
    lf_games_read(t->games, &(lf_games_arrays){.done = done}, NULL);
    bool is_same = done[t->followed] && lengths[t->followed] == t->naive.count - boards_before &&
                   scores[t->followed] == naive_area(&t->naive, (int8_t *)t->expected) - 0.5 &&
                   memcmp(owners + t->followed * t->points, t->expected, (size_t)t->points) == 0;
    return is_same ? NULL : "the playout differs from its moves";
}

bool games_trial(const lf_kernels *kernels, int width, uint64_t seed, int *verdicts,
                 lf_error *failure) {
    trial *t = calloc(1, sizeof *t);
    if (!t) return false;
    t->random = (rng){seed};
    t->verdicts = verdicts;
    t->followed = (int)rng_between(&t->random, 0, GAMES - 1);
    int height = rng_between(&t->random, 0, 3) ? width : (int)rng_between(&t->random, 2, 25);
    t->points = width * height;
    t->naive.width = width, t->naive.height = height, t->naive.count = 1;
    t->naive.superko = seed & 1;
    t->naive.allows_suicide = seed & 2;
    lf_games_rules rules = {width, height, 0.5,
                            t->naive.superko ? LF_KO_RULE_POSITIONAL : LF_KO_RULE_SIMPLE,
                            t->naive.allows_suicide};
    const char *fault = "out of memory";
    if (lf_games_create(&t->games, GAMES, &rules, NULL, NULL) == LF_OK) {
        t->games->job.kernels = kernels;
        fault = follow(t, seed);
    }
    if (fault)
        lf_describe(failure, "%s: kernel %s, %dx%d, seed %" PRIu64 ", move %d", fault,
                    kernels->name, width, height, seed, t->naive.count);
    lf_games_free(t->games);
    free(t);
    return !fault;
}
