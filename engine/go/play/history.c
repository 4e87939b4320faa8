#include "go/play/history.h"

#include "core/bits.h"
#include "core/error.h"

typedef struct position {
    uint64_t hash;
    size_t log_length;
    size_t older; /* in the same bucket: 1 + its index, or 0 */
} position;

static uint64_t key_of(uint32_t at, uint8_t point) {
    return lf_mix((uint64_t)at << 2 | point);
}

/* From the last position noted and the changes since. */
static uint64_t hash_now(const lf_history *history, const lf_board *board) {
    size_t count = history->positions.count;
    if (count == 0) return 0;
    position last = LF_LIST_ITEMS(position, &history->positions)[count - 1];
    const lf_change *log = LF_LIST_ITEMS(lf_change, &board->log);
    for (size_t i = last.log_length; i < board->log.count; i++)
        last.hash ^= key_of(log[i].at, log[i].before) ^ key_of(log[i].at, log[i].after);
    return last.hash;
}

static size_t bucket_count(const lf_history *history) {
    return history->buckets.size / sizeof(size_t);
}

static size_t *bucket_of(const lf_history *history, uint64_t hash) {
    return (size_t *)history->buckets.data + (hash & (bucket_count(history) - 1));
}

static void file_position(lf_history *history, size_t index) {
    position *filed = &LF_LIST_ITEMS(position, &history->positions)[index];
    filed->older = *bucket_of(history, filed->hash);
    *bucket_of(history, filed->hash) = index + 1;
}

static lf_status grow_buckets(lf_history *history, lf_budget *budget, lf_error *error) {
    lf_block larger = {0};
    double bytes = history->buckets.size ? 2 * (double)history->buckets.size : 512 * sizeof(size_t);
    LF_TRY(lf_block_resize(&larger, bytes, budget, "the game", error));
    lf_block_free(&history->buckets, budget);
    history->buckets = larger;
    for (size_t i = 0; i < history->positions.count; i++)
        file_position(history, i);
    return LF_OK;
}

lf_status lf_history_add(lf_history *history, const lf_board *board, lf_budget *budget,
                         lf_error *error) {
    lf_list *positions = &history->positions;
    LF_TRY(lf_list_reserve(positions, 1, sizeof(position), budget, "the game", error));
    if (positions->count == bucket_count(history)) LF_TRY(grow_buckets(history, budget, error));
    LF_LIST_ITEMS(position, positions)
    [positions->count] = (position){hash_now(history, board), board->log.count, 0};
    file_position(history, positions->count++);
    return LF_OK;
}

bool lf_history_holds(const lf_history *history, lf_board *board) {
    const position *positions = LF_LIST_ITEMS(position, &history->positions);
    uint64_t hash = hash_now(history, board);
    for (size_t i = *bucket_of(history, hash); i > 0; i = positions[i - 1].older)
        if (positions[i - 1].hash == hash && lf_board_is_as_at(board, positions[i - 1].log_length))
            return true;
    return false;
}

void lf_history_rewind(lf_history *history, size_t count) {
    while (history->positions.count > count) {
        position last = LF_LIST_ITEMS(position, &history->positions)[--history->positions.count];
        *bucket_of(history, last.hash) = last.older;
    }
}

lf_status lf_history_copy(lf_history *copy, const lf_history *history, lf_budget *budget,
                          lf_error *error) {
    LF_TRY(lf_list_copy(&copy->positions, &history->positions, sizeof(position), budget, error));
    return lf_block_copy(&copy->buckets, &history->buckets, budget, error);
}

void lf_history_free(lf_history *history, lf_budget *budget) {
    lf_list_free(&history->positions, budget);
    lf_block_free(&history->buckets, budget);
}
