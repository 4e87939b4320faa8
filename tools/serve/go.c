/* /api/go: a board to set up and play on, and game records to step through. */
#include <stdio.h>
#include <string.h>

#include "api.h"
#include "conversations.h"
#include "core/bits.h"
#include "go_record.h"

enum { FIRST_SIZE = 19, LIBERTY_SHIFT = 2, POINT_BYTES = 4, MOST_LIBERTIES = (1 << 30) - 1 };

typedef struct go_table {
    api link;
    lf_settings settings;
    go_line line;
    go_record record;
} go_table;

static void close_record(go_table *table) {
    message_free(table->record.file);
    table->record = (go_record){0};
}

static lf_status begin_empty(go_table *table, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(go_line_check_size(&table->line, width, height, error));
    lf_goban *goban = NULL;
    lf_game *game = NULL;
    LF_TRY(lf_goban_create(&goban, width, height, &table->settings, error));
    lf_status status = lf_game_create(&game, goban, LF_KO_RULE_SIMPLE, error);
    lf_goban_free(goban);
    LF_TRY(status);
    return go_line_begin(&table->line, game, (double)width * (double)height, error);
}

static lf_status do_new(go_table *table, api_command *command, lf_error *error) {
    int64_t width = 0;
    int64_t height = 0;
    LF_TRY(api_field(command, "width", 1, LF_MAX_GOBAN_WIDTH, &width, error));
    LF_TRY(api_field(command, "height", 1, LF_MAX_GOBAN_WIDTH, &height, error));
    LF_TRY(begin_empty(table, width, height, error));
    close_record(table);
    return LF_OK;
}

static lf_status do_open(go_table *table, api_command *command, lf_error *error) {
    go_record record = {.file = command->file};
    snprintf(record.name, sizeof record.name, "%s", api_file_name(command));
    LF_TRY(go_record_seek(&record, 0, INT64_MAX, &table->line, &table->settings, error));
    close_record(table);
    table->record = record;
    command->file = NULL;
    return LF_OK;
}

static lf_status do_seek(go_table *table, api_command *command, lf_error *error) {
    if (!table->record.file) return LF_FAIL(error, LF_ERROR_INPUT, "no record is open");
    int64_t game = 0;
    int64_t move = 0;
    LF_TRY(api_field(command, "game", 0, table->record.games - 1, &game, error));
    LF_TRY(api_field(command, "move", 0, INT64_MAX, &move, error));
    return go_record_seek(&table->record, game, move, &table->line, &table->settings, error);
}

static lf_status read_point(const api_command *command, lf_move *move, lf_error *error) {
    LF_TRY(api_field(command, "x", 0, INT32_MAX, &move->x, error));
    return api_field(command, "y", 0, INT32_MAX, &move->y, error);
}

static lf_status do_set(go_table *table, api_command *command, lf_error *error) {
    lf_move stone = {LF_POINT_EMPTY, 0, 0};
    LF_TRY(read_point(command, &stone, error));
    while (stone.colour < LF_POINT_OUT &&
           strcmp(lf_point_name(stone.colour), api_text(command, "point")) != 0)
        stone.colour++;
    return go_line_set(&table->line, stone, error);
}

static lf_status do_play(go_table *table, api_command *command, lf_error *error) {
    lf_move move = {lf_game_turn(table->line.game), LF_PASS, LF_PASS};
    if (strcmp(command->name, "pass") != 0) LF_TRY(read_point(command, &move, error));
    return go_line_play(&table->line, move, error);
}

static lf_status obey(go_table *table, api_command *command, lf_error *error) {
    static const struct {
        const char *name;
        lf_status (*run)(go_table *table, api_command *command, lf_error *error);
    } commands[] = {{"new", do_new}, {"open", do_open}, {"seek", do_seek},
                    {"set", do_set}, {"play", do_play}, {"pass", do_play}};
    for (size_t i = 0; i < LF_COUNT(commands); i++)
        if (strcmp(command->name, commands[i].name) == 0)
            return commands[i].run(table, command, error);
    if (strcmp(command->name, "undo") == 0) return go_line_undo(&table->line, error);
    return api_unknown(command, error);
}

static json_t *describe_point(bool exists, lf_move move) {
    return exists && move.x != LF_PASS ? json_pack("[II]", (json_int_t)move.x, (json_int_t)move.y)
                                       : json_null();
}

static json_t *describe_record(const go_record *record) {
    if (!record->file) return json_null();
    return json_pack("{sI sI sI sI ss}", "games", (json_int_t)record->games, "game",
                     (json_int_t)record->game, "moves", (json_int_t)record->moves, "move",
                     (json_int_t)record->move, "verdict", lf_verdict_name(record->verdict));
}

static json_t *describe(const go_table *table, const lf_goban *goban, const lf_groups *groups) {
    const go_line *line = &table->line;
    lf_move ko = {0};
    bool has_ko = lf_game_ko(line->game, &ko);
    lf_group_totals totals = lf_groups_totals(groups);
    return json_pack(
        "{sI sI ss s{sI sI} so so sI sI sI so}", "width", (json_int_t)lf_goban_width(goban),
        "height", (json_int_t)lf_goban_height(goban), "turn",
        lf_point_name(lf_game_turn(line->game)), "captured", "black",
        (json_int_t)lf_game_captured(line->game, LF_POINT_BLACK), "white",
        (json_int_t)lf_game_captured(line->game, LF_POINT_WHITE), "last",
        describe_point(true, go_line_last_move(line)), "ko", describe_point(has_ko, ko), "played",
        (json_int_t)go_line_length(line), "groups", (json_int_t)totals.groups, "taken_groups",
        (json_int_t)totals.taken_groups, "record", describe_record(&table->record));
}

static void write_points(uint8_t *bytes, const api_view *view, const lf_goban *goban,
                         const lf_groups *groups) {
    for (int64_t i = 0; i < view->width * view->height; i++) {
        int64_t x = (view->x + i % view->width) * (INT64_C(1) << view->shift);
        int64_t y = (view->y + i / view->width) * (INT64_C(1) << view->shift);
        int64_t liberties = lf_groups_liberties_at(groups, x, y);
        liberties = lf_min(lf_max(liberties, 0), MOST_LIBERTIES);
        uint32_t point = (uint32_t)liberties << LIBERTY_SHIFT | lf_goban_point(goban, x, y);
        for (int byte = 0; byte < POINT_BYTES; byte++)
            *bytes++ = (uint8_t)(point >> 8 * byte);
    }
}

static lf_status send_frame(go_table *table, lf_error *error) {
    lf_goban *goban = NULL;
    const lf_groups *groups = NULL;
    LF_TRY(lf_game_goban(table->line.game, &goban, error));
    LF_TRY(lf_goban_groups(goban, &groups, error));
    const api_view *view = &table->link.view;
    message *note = api_start_frame(&table->link, describe(table, goban, groups));
    size_t size = (size_t)(view->width * view->height) * POINT_BYTES;
    uint8_t *bytes = note ? message_extend(note, size) : NULL;
    if (bytes) write_points(bytes, view, goban, groups);
    client_send(table->link.peer, note);
    return LF_OK;
}

void talk_go(client *peer) {
    go_table table = {.link = {.peer = peer, .has_changed = true},
                      .settings = client_settings(peer),
                      .line.allowed = client_quota(peer)};
    lf_error error;
    int64_t size = table.line.allowed->cells < FIRST_SIZE * FIRST_SIZE ? 1 : FIRST_SIZE;
    lf_status status = begin_empty(&table, size, size, &error);
    while (status == LF_OK && client_is_present(peer)) {
        api_command command;
        if (api_receive(&table.link, -1, &command))
            api_finish(&table.link, &command, obey(&table, &command, &error), &error);
        if (api_is_frame_due(&table.link)) status = send_frame(&table, &error);
    }
    if (status != LF_OK) client_close(peer, CLOSE_TRY_LATER, error.message);
    close_record(&table);
    go_line_free(&table.line);
}
