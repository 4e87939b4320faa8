#include "crew.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/program.h"
#include "common/progress_bar.h"
#include "hand.h"

/* A round's size, for each thread. */
enum { ROUND_FILES = 256, ROUND_GAMES = 256, ROUND_BYTES = 4 << 20 };
enum { LEAST_MEMORY_A_THREAD = 32 << 20, MOST_MEMORY_A_THREAD = 256 << 20 };
enum { WORDS_OF_WORK_A_GAME = 1 << 15 };
static const char PURPOSE[] = "reading the games";

/* Some bytes of a list, which may move. */
typedef struct stretch {
    const lf_list *list;
    size_t at, size;
} stretch;

/* Of one visit or more. */
typedef struct result {
    stretch written; /* without a list if the work was handed back */
    uint64_t counts[2];
    lf_record_totals totals;
} result;

typedef struct waiting_file {
    stretch name, numbers, bytes;
    stretch parsed; /* without a list if it was visited, or handed back */
    result visited;
} waiting_file;

typedef struct waiting_game {
    stretch parsed, name;
    uint64_t number, serial;
    result visited;
} waiting_game;

struct crew {
    session *run;
    walk *games;
    lf_team team;
    lf_budget budget; /* without a limit, since a round's size bounds it */
    lf_block hands;
    lf_records *reader;
    lf_error failure; /* of a round that a warning set off */
    lf_status status;

    lf_list files, file_data;
    lf_list queue, queue_data;
    double queued_output;
    uint64_t serial;
    char room[SMALL_FILE_BYTES];
};

static const void *bytes_of(stretch some) {
    return some.size ? LF_LIST_ITEMS(char, some.list) + some.at : NULL;
}

static lf_status keep(crew *all, lf_list *list, const void *bytes, size_t size, stretch *kept,
                      lf_error *error) {
    list->count += -list->count % sizeof(uint64_t);
    *kept = (stretch){list, list->count, size};
    return lf_list_append(list, bytes, size, &all->budget, PURPOSE, error);
}

static hand *hand_at(const crew *all, int thread) {
    return (hand *)all->hands.data + thread;
}

static void share_out(crew *all, size_t count, lf_task *task) {
    int threads = lf_team_size_for(&all->team, (double)count * WORDS_OF_WORK_A_GAME);
    lf_team_run(&all->team, threads, (int64_t)count, task, all);
}

static void report(crew *all, const lf_error *cause) {
    all->games->unreadable++;
    all->run->failed = true;
    progress_bar_clear();
    if (!all->games->quiet) program_say("%s\n", cause->message);
}

static lf_status add_result(crew *all, const result *done, lf_error *error) {
    walk *games = all->games;
    games->counts[0] += done->counts[0];
    games->counts[1] += done->counts[1];
    games->totals.games += done->totals.games;
    games->totals.moves += done->totals.moves;
    games->totals.captured += done->totals.captured;
    if (done->written.size == 0) return LF_OK;
    return visit_write(&(visit){.output = all->run->output}, bytes_of(done->written),
                       done->written.size, error);
}

static result result_of(const visit *game, size_t written_before) {
    return (result){{game->buffer, written_before, game->buffer->count - written_before},
                    {game->counts[0], game->counts[1]},
                    lf_records_totals(game->records)};
}

static lf_status visit_directly(crew *all, lf_records *records, const char *path, uint64_t number,
                                uint64_t serial, lf_error *error) {
    visit game = {all->run->chosen, all->games, records, path, number, serial};
    game.output = all->run->output;
    lf_record_totals before = lf_records_totals(records);
    LF_TRY(all->games->visit(&game, error));
    lf_record_totals after = lf_records_totals(records);
    result done = {.counts = {game.counts[0], game.counts[1]},
                   .totals = {1, after.moves - before.moves, after.captured - before.captured}};
    return add_result(all, &done, error);
}

static void visit_waiting(void *context, int64_t index, int thread) {
    const crew *all = context;
    waiting_game *waiting = LF_LIST_ITEMS(waiting_game, &all->queue) + index;
    hand *own = hand_at(all, thread);
    visit game = {all->run->chosen,        all->games,      NULL,
                  bytes_of(waiting->name), waiting->number, waiting->serial};
    size_t before = own->of_games.count;
    if (!hand_visit_game(own, bytes_of(waiting->parsed), &game)) return;
    waiting->visited = result_of(&game, before);
    waiting->visited.totals.games = 1;
}

static lf_status finish_game(crew *all, const waiting_game *game, lf_error *error) {
    if (game->visited.written.list) return add_result(all, &game->visited, error);
    lf_records *records = all->run->records;
    const char *name = bytes_of(game->name);
    if (lf_records_take_over(records, bytes_of(game->parsed), name))
        LF_TRY(visit_directly(all, records, name, game->number, game->serial, error));
    lf_error cause;
    if (lf_records_status(records, &cause) != LF_OK) report(all, &cause);
    return LF_OK;
}

static lf_status play_round(crew *all, lf_error *error) {
    if (all->status != LF_OK) *error = all->failure;
    if (all->status != LF_OK || all->queue.count == 0) return all->status;
    if (!all->games->goes_in_order) share_out(all, all->queue.count, visit_waiting);
    for (size_t i = 0; i < all->queue.count; i++)
        LF_TRY(finish_game(all, LF_LIST_ITEMS(waiting_game, &all->queue) + i, error));
    for (int thread = 0; thread < all->team.most; thread++)
        hand_at(all, thread)->of_games.count = 0;
    all->queue.count = all->queue_data.count = 0;
    all->queued_output = 0;
    return program_check_signals();
}

static lf_status enqueue(crew *all, stretch parsed, const char *name, uint64_t number,
                         lf_error *error) {
    waiting_game game = {parsed, .number = number, .serial = all->serial++};
    size_t events = ((const lf_parsed_game *)bytes_of(parsed))->events;
    LF_TRY(keep(all, &all->queue_data, name, strlen(name) + 1, &game.name, error));
    LF_TRY(lf_list_reserve(&all->queue, 1, sizeof game, &all->budget, PURPOSE, error));
    LF_LIST_ITEMS(waiting_game, &all->queue)[all->queue.count++] = game;
    all->queued_output += (double)events * (double)all->games->bytes_a_move;
    size_t threads = (size_t)all->team.most;
    bool is_full =
        all->queue.count >= ROUND_GAMES * threads ||
        all->queue_data.count >= ROUND_BYTES * threads ||
        (all->queued_output >= (double)(ROUND_BYTES * threads) && all->queue.count % threads == 0);
    return is_full || all->games->goes_in_order ? play_round(all, error) : LF_OK;
}

static lf_status take_game(crew *all, const char *name, uint64_t number, lf_error *error) {
    if (all->team.most == 1 || !lf_records_has_whole_game(all->reader)) {
        LF_TRY(play_round(all, error));
        return visit_directly(all, all->reader, name, number, all->serial++, error);
    }
    stretch parsed;
    LF_TRY(keep(all, &all->queue_data, NULL, 0, &parsed, error));
    LF_TRY(lf_records_hand_over(all->reader, &all->queue_data, &all->budget, error));
    parsed.size = all->queue_data.count - parsed.at;
    return enqueue(all, parsed, name, number, error);
}

/* Takes the number off the front of the choice, if it is there. */
static bool is_wanted(game_choice *left, uint64_t number) {
    if (!left->numbers) return true;
    if (left->count == 0 || *left->numbers != number) return false;
    left->numbers++, left->count--;
    return true;
}

static lf_status report_in_turn(crew *all, const lf_error *cause, lf_error *error) {
    LF_TRY(play_round(all, error));
    report(all, cause);
    return LF_OK;
}

static lf_status report_missing(crew *all, const char *name, game_choice left, lf_error *error) {
    if (left.count == 0) return LF_OK;
    lf_error cause;
    lf_describe(&cause, "%s: there is no game %" PRIu64, name, *left.numbers);
    return report_in_turn(all, &cause, error);
}

static lf_status read_file(crew *all, const input *file, lf_error *error) {
    lf_records *records = all->reader;
    open_input(records, file, all->room);
    game_choice left = file->games;
    for (uint64_t number = 1; !left.numbers || left.count > 0; number++) {
        bool is_found = lf_records_next_game(records);
        if (!is_found && lf_records_status(records, NULL) == LF_OK) break;
        bool wanted = is_wanted(&left, number);
        if (is_found && wanted) LF_TRY(take_game(all, file->name, number, error));
        lf_error cause;
        lf_status status = lf_records_status(records, &cause);
        if (status == LF_OK) continue;
        if (status == LF_CANCELLED) return status;
        bool goes_on = lf_records_skip_damage(records);
        if (wanted || !goes_on) LF_TRY(report_in_turn(all, &cause, error));
        if (!goes_on) return LF_OK;
    }
    return report_missing(all, file->name, left, error);
}

static input input_of(const waiting_file *file) {
    const char *name = LF_LIST_ITEMS(char, file->name.list) + file->name.at;
    return (input){name,
                   {bytes_of(file->numbers), file->numbers.size / sizeof(uint64_t)},
                   bytes_of(file->bytes),
                   file->bytes.size,
                   .entry = name};
}

static void take_file(void *context, int64_t index, int thread) {
    const crew *all = context;
    waiting_file *waiting = LF_LIST_ITEMS(waiting_file, &all->files) + index;
    hand *own = hand_at(all, thread);
    input file = input_of(waiting);
    size_t before = own->of_files.count;
    visit games = {all->run->chosen, all->games, NULL, file.name};
    if (all->games->is_light && !file.games.numbers) {
        if (hand_visit_file(own, &file, &games)) waiting->visited = result_of(&games, before);
    } else if (hand_parse_file(own, &file))
        waiting->parsed = (stretch){&own->of_files, before, own->of_files.count - before};
}

static lf_status finish_file(crew *all, const waiting_file *waiting, lf_error *error) {
    if (waiting->visited.written.list) {
        LF_TRY(play_round(all, error));
        return add_result(all, &waiting->visited, error);
    }
    input file = input_of(waiting);
    if (!waiting->parsed.list) return read_file(all, &file, error);
    for (stretch rest = waiting->parsed; rest.size > 0;) {
        const lf_parsed_game *game = bytes_of(rest);
        if (is_wanted(&file.games, game->number))
            LF_TRY(enqueue(all, rest, file.name, game->number, error));
        rest.at += game->size;
        rest.size -= game->size;
    }
    return report_missing(all, file.name, file.games, error);
}

lf_status crew_catch_up(crew *all, lf_error *error) {
    share_out(all, all->files.count, take_file);
    for (size_t i = 0; i < all->files.count; i++)
        LF_TRY(finish_file(all, LF_LIST_ITEMS(waiting_file, &all->files) + i, error));
    LF_TRY(play_round(all, error));
    for (int thread = 0; thread < all->team.most; thread++)
        hand_at(all, thread)->of_files.count = 0;
    all->files.count = all->file_data.count = 0;
    return program_check_signals();
}

lf_status crew_add(crew *all, const input *file, lf_error *error) {
    all->games->files++;
    if (all->team.most == 1 || !(file->entry || file->size > 0)) {
        LF_TRY(crew_catch_up(all, error));
        return read_file(all, file, error);
    }
    waiting_file waiting = {0};
    lf_list *data = &all->file_data;
    LF_TRY(keep(all, data, file->name, strlen(file->name) + 1, &waiting.name, error));
    LF_TRY(keep(all, data, file->games.numbers, file->games.count * sizeof(uint64_t),
                &waiting.numbers, error));
    LF_TRY(keep(all, data, file->bytes, file->size, &waiting.bytes, error));
    LF_TRY(lf_list_reserve(&all->files, 1, sizeof waiting, &all->budget, PURPOSE, error));
    LF_LIST_ITEMS(waiting_file, &all->files)[all->files.count++] = waiting;
    size_t threads = (size_t)all->team.most;
    bool is_full =
        all->files.count >= ROUND_FILES * threads || data->count >= ROUND_BYTES * threads;
    return is_full ? crew_catch_up(all, error) : program_check_signals();
}

lf_status crew_complain(crew *all, const lf_error *cause, lf_error *error) {
    LF_TRY(crew_catch_up(all, error));
    report(all, cause);
    return LF_OK;
}

static void warn_in_turn(void *user, const char *message) {
    crew *all = user;
    if (all->status == LF_OK) all->status = play_round(all, &all->failure);
    program_warn("%s", message);
}

lf_status crew_hire(crew **hired, session *run, walk *games, lf_error *error) {
    crew *all = *hired = calloc(1, sizeof *all);
    if (!all) return LF_FAIL_NO_MEMORY(error);
    all->run = run;
    all->games = games;
    all->budget.limit = UINT64_MAX;
    lf_settings settings = run->records->job.settings;
    int64_t memory = (int64_t)(settings.max_memory / 2);
    int threads = (int)lf_max(lf_min(settings.threads, memory / LEAST_MEMORY_A_THREAD), 1);
    LF_TRY(
        lf_block_resize(&all->hands, (double)threads * sizeof(hand), &all->budget, PURPOSE, error));
    all->team.most = threads;
    for (int i = 0; threads > 1 && i < threads; i++)
        LF_TRY(hand_init(hand_at(all, i), run->chosen->record_flags, settings,
                         (uint64_t)lf_min(memory / threads, MOST_MEMORY_A_THREAD), error));
    settings.on_warning = warn_in_turn;
    settings.user = all;
    return lf_records_create(&all->reader, run->chosen->record_flags, &settings, error);
}

void crew_free(crew *all) {
    if (!all) return;
    for (size_t i = 0; i < all->hands.size / sizeof(hand); i++)
        hand_free(hand_at(all, (int)i));
    lf_block_free(&all->hands, &all->budget);
    lf_list *lists[] = {&all->files, &all->file_data, &all->queue, &all->queue_data};
    for (size_t i = 0; i < LF_COUNT(lists); i++)
        lf_list_free(lists[i], &all->budget);
    lf_records_free(all->reader);
    free(all);
}
