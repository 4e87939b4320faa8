#include "hand.h"

#include "common/program.h"

/* A larger file's games are shared out instead. */
enum { MOST_PLAIN_BYTES = 1 << 20 };

static void note_warning(void *user, const char *message) {
    (void)message;
    ((hand *)user)->has_warned = true;
}

static bool is_small(void *user, const lf_progress *progress) {
    (void)user;
    return progress->total <= MOST_PLAIN_BYTES && progress->done <= MOST_PLAIN_BYTES;
}

lf_status hand_init(hand *own, unsigned record_flags, lf_settings settings, uint64_t memory,
                    lf_error *error) {
    own->budget.limit = settings.max_memory = memory / 2;
    if (settings.max_unpacked > MOST_PLAIN_BYTES) settings.max_unpacked = MOST_PLAIN_BYTES;
    settings.threads = 1;
    settings.on_progress = is_small;
    settings.on_warning = note_warning;
    settings.user = own;
    return lf_records_create(&own->records, record_flags, &settings, error);
}

void hand_free(hand *own) {
    lf_records_free(own->records);
    lf_list_free(&own->of_files, &own->budget);
    lf_list_free(&own->of_games, &own->budget);
}

/* Calls to the system are half the cost of a game, so a small file gets the fewest. Returns its
 * size, or 0 if it must be read as any other. */
static size_t read_small(const input *file, char bytes[SMALL_FILE_BYTES]) {
    if (!file->entry) return 0;
    int fd = file->folder ? lf_os_open_entry(file->folder, file->entry) : lf_os_open(file->entry);
    if (fd < 0) return 0;
    int64_t size = lf_os_read(fd, bytes, SMALL_FILE_BYTES);
    lf_os_close(fd);
    return size > 0 && size < SMALL_FILE_BYTES ? (size_t)size : 0;
}

void open_input(lf_records *records, const input *file, char room[SMALL_FILE_BYTES]) {
    size_t size = file->bytes ? file->size : read_small(file, room);
    if (file->bytes || size > 0)
        lf_records_open_bytes(records, file->bytes ? file->bytes : room, size, file->name, NULL);
    else if (file->stream.read)
        lf_records_open_stream(records, file->stream, file->name, NULL);
    else
        lf_records_open(records, file->name, NULL);
}

static bool keep_if_plain(const hand *own, lf_status status, lf_list *list, size_t count_before) {
    bool is_plain =
        status == LF_OK && lf_records_status(own->records, NULL) == LF_OK && !own->has_warned;
    if (!is_plain) list->count = count_before;
    return is_plain;
}

bool hand_parse_file(hand *own, const input *file) {
    char room[SMALL_FILE_BYTES];
    size_t before = own->of_files.count;
    own->has_warned = false;
    open_input(own->records, file, room);
    lf_status status = LF_OK;
    while (status == LF_OK && lf_records_parse_game(own->records))
        status = lf_records_hand_over(own->records, &own->of_files, &own->budget, NULL);
    return keep_if_plain(own, status, &own->of_files, before) && own->of_files.count > before;
}

bool hand_visit_file(hand *own, const input *file, visit *games) {
    char room[SMALL_FILE_BYTES];
    size_t before = own->of_files.count;
    own->has_warned = false;
    games->hand = own;
    games->buffer = &own->of_files;
    games->records = own->records;
    open_input(own->records, file, room);
    lf_error error;
    lf_status status = LF_OK;
    for (games->number = 1; status == LF_OK && lf_records_next_game(own->records); games->number++)
        status = games->games->visit(games, &error);
    return keep_if_plain(own, status, &own->of_files, before);
}

bool hand_visit_game(hand *own, const lf_parsed_game *parsed, visit *game) {
    size_t before = own->of_games.count;
    own->has_warned = false;
    game->hand = own;
    game->buffer = &own->of_games;
    game->records = own->records;
    lf_error error;
    lf_status status = LF_OK;
    if (lf_records_take_over(own->records, parsed, game->path))
        status = game->games->visit(game, &error);
    return keep_if_plain(own, status, &own->of_games, before);
}

lf_status visit_write(visit *game, const void *bytes, size_t size, lf_error *error) {
    hand *own = game->hand;
    if (own) return lf_list_append(game->buffer, bytes, size, &own->budget, "a game", error);
    program_begin_showing(game->output);
    LF_TRY(lf_output_write(game->output, bytes, size, error));
    return program_end_showing(game->output, error);
}

void visit_warn(visit *game, const char *format, ...) {
    if (game->hand) {
        game->hand->has_warned = true;
        return;
    }
    lf_error warning;
    va_list values;
    va_start(values, format);
    lf_describe_list(&warning, format, values);
    va_end(values);
    program_warn("%s", warning.message);
}
