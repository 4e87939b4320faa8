/* Positional superko for a batch of games. A game's past is a set of the 64-bit hashes of its
 * positions, at most half full, so a move is wrongly forbidden once in some 10^16. */
#include "go/play/game.h"
#include "go/play/games.h"

/* Finds the hash, or the empty slot for it. */
static uint64_t *slot_of(const lf_seat *seat, uint64_t hash) {
    size_t room = seat->shape->past_room;
    size_t at = (hash >> 32) * room >> 32;
    while (seat->past[at] && seat->past[at] != ~hash)
        at = at + 1 < room ? at + 1 : 0;
    return &seat->past[at];
}

static lf_point colour_at(const lf_seat *seat, int point) {
    int place = seat->shape->place_of[point];
    return (lf_point)(lf_seat_has(seat, LF_BLACK_STONES, place) * LF_POINT_BLACK +
                      lf_seat_has(seat, LF_WHITE_STONES, place) * LF_POINT_WHITE);
}

static int find_neighbours(const lf_games_shape *shape, int point, int neighbours[4]) {
    int width = shape->rules.width;
    int count = 0;
    if (point % width > 0) neighbours[count++] = point - 1;
    if (point % width < width - 1) neighbours[count++] = point + 1;
    if (point >= width) neighbours[count++] = point - width;
    if (point + width < shape->points) neighbours[count++] = point + width;
    return count;
}

typedef struct surroundings {
    bool captures, lives, has_friend;
} surroundings;

static surroundings look_around(const lf_seat *seat, int point) {
    surroundings found = {0};
    int neighbours[4];
    for (int i = 0, count = find_neighbours(seat->shape, point, neighbours); i < count; i++) {
        lf_point colour = colour_at(seat, neighbours[i]);
        bool in_atari = lf_seat_has(seat, LF_IN_ATARI, seat->shape->place_of[neighbours[i]]);
        bool is_friend = colour == lf_seat_turn(seat);
        found.captures |= in_atari && !is_friend;
        found.lives |= colour == LF_POINT_EMPTY || in_atari != is_friend;
        found.has_friend |= is_friend;
    }
    return found;
}

bool lf_is_forbidden_suicide(const lf_seat *seat, int place) {
    surroundings found = look_around(seat, seat->shape->point_at[place]);
    return !found.lives && !(seat->shape->layout.allows_suicide && found.has_friend);
}

/* Of the groups of one colour that are in atari beside a point. */
static uint64_t hash_of_victims(const lf_seat *seat, int point, lf_point colour) {
    bool is_seen[LF_MOST_GAMES_POINTS] = {0};
    int waiting[LF_MOST_GAMES_POINTS];
    uint64_t hash = 0;
    waiting[0] = point;
    for (int left = 1; left > 0;) {
        int neighbours[4];
        for (int i = 0, count = find_neighbours(seat->shape, waiting[--left], neighbours);
             i < count; i++) {
            int next = neighbours[i];
            if (is_seen[next] || colour_at(seat, next) != colour ||
                !lf_seat_has(seat, LF_IN_ATARI, seat->shape->place_of[next]))
                continue;
            is_seen[next] = true;
            hash ^= lf_stone_key(next, colour);
            waiting[left++] = next;
        }
    }
    return hash;
}

static uint64_t change_of_hash(const lf_seat *seat, int point, bool touches_atari) {
    lf_point mover = lf_seat_turn(seat);
    if (!touches_atari) return lf_stone_key(point, mover);
    surroundings found = look_around(seat, point);
    if (!found.lives) return hash_of_victims(seat, point, mover);
    return lf_stone_key(point, mover) ^
           (found.captures ? hash_of_victims(seat, point, lf_opponent(mover)) : 0);
}

void lf_forbid_repeats(const lf_seat *seat) {
    uint64_t hash = seat->block->hashes[seat->lane];
    /* Inverted, since the empty board's is 0. */
    *slot_of(seat, hash) = ~hash;
    int words = seat->shape->layout.words;
    int stride = seat->shape->layout.stride;
    int lane = seat->lane;
    const lf_go_word *atari = lf_board_of(seat, LF_IN_ATARI);
    for (int i = 0; i < words; i++) {
        uint64_t near_atari = atari[i][lane] << 1 | atari[i][lane] >> 1 |
                              (i > 0 ? atari[i - 1][lane] : atari[words - 1][lane] << stride) |
                              (i + 1 < words ? atari[i + 1][lane] : atari[0][lane] >> stride);
        uint64_t *legal = &seat->block->boards[LF_LEGAL_POINTS * words + i][lane];
        /* A stone that stays on a point for the first time makes a new position. */
        uint64_t suspects = lf_board_of(seat, LF_VACATED)[i][lane] |
                            (seat->shape->layout.allows_suicide ? near_atari : 0);
        for (uint64_t left = *legal & suspects; left; left &= left - 1) {
            int point = seat->shape->point_at[i * 64 + __builtin_ctzll(left)];
            uint64_t bit = left & -left;
            if (*slot_of(seat, hash ^ change_of_hash(seat, point, near_atari & bit))) *legal ^= bit;
        }
    }
}
