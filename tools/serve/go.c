/* /api/go: a board to set up and play on, and game records to step through. */
#include <stdio.h>
#include <string.h>

#include "conversations.h"
#include "core/bits.h"
#include "go.h"

enum { FIRST_SIZE = 19 };

static void close_record(go_table *table) {
    message_free(table->record.file);
    table->record = (go_record){0};
}

lf_status go_set_base(go_table *table, lf_error *error) {
    return go_line_keep_start(&table->base, &table->line, error);
}

lf_status go_begin_empty(go_table *table, int64_t width, int64_t height, lf_error *error) {
    LF_TRY(go_line_check_size(&table->line, width, height, error));
    lf_goban *goban = NULL;
    lf_game *game = NULL;
    LF_TRY(lf_goban_create(&goban, width, height, &table->settings, error));
    lf_status status = lf_game_create(&game, goban, LF_KO_RULE_SIMPLE, error);
    lf_goban_free(goban);
    LF_TRY(status);
    LF_TRY(go_line_begin(&table->line, game, (double)width * (double)height, error));
    return go_set_base(table, error);
}

static lf_status do_new(go_table *table, api_command *command, lf_error *error) {
    int64_t width = 0;
    int64_t height = 0;
    LF_TRY(api_field(command, "width", 1, LF_MAX_GOBAN_WIDTH, &width, error));
    LF_TRY(api_field(command, "height", 1, LF_MAX_GOBAN_WIDTH, &height, error));
    LF_TRY(go_begin_empty(table, width, height, error));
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
    LF_TRY(go_record_check_open(&table->record, error));
    int64_t game = 0;
    int64_t move = 0;
    LF_TRY(api_field(command, "game", 0, table->record.games - 1, &game, error));
    LF_TRY(api_field(command, "move", 0, INT64_MAX, &move, error));
    /* The warnings were given when it was opened. */
    lf_settings quiet = table->settings;
    quiet.on_warning = NULL;
    return go_record_seek(&table->record, game, move, &table->line, &quiet, error);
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
    lf_verdict verdict = LF_VERDICT_LEGAL;
    lf_status status = go_line_play(&table->line, move, &verdict, error);
    if (verdict != LF_VERDICT_LEGAL) table->link.cause = lf_verdict_name(verdict);
    return status;
}

static lf_status obey(go_table *table, api_command *command, lf_error *error) {
    static const struct {
        const char *name;
        go_command *run;
    } commands[] = {{"new", do_new},          {"open", do_open},
                    {"seek", do_seek},        {"set", do_set},
                    {"play", do_play},        {"pass", do_play},
                    {"games", go_list_games}, {"tree", go_send_tree},
                    {"line", go_follow_line}, {"ownership", go_send_ownership},
                    {"save", go_save}};
    for (size_t i = 0; i < LF_COUNT(commands); i++)
        if (strcmp(command->name, commands[i].name) == 0)
            return commands[i].run(table, command, error);
    if (strcmp(command->name, "undo") == 0) return go_line_undo(&table->line, error);
    return api_unknown(command, error);
}

static bool on_progress(void *user, const lf_progress *progress) {
    api *link = &((go_table *)user)->link;
    api_report(link, progress);
    return client_is_present(link->peer);
}

static void on_warning(void *user, const char *text) {
    api_tell(&((go_table *)user)->link, "warning", text);
}

void talk_go(client *peer) {
    go_table table = {.link = {.peer = peer, .has_changed = true},
                      .settings = client_settings(peer),
                      .line.allowed = client_quota(peer),
                      .base.allowed = client_quota(peer)};
    table.settings.on_progress = on_progress;
    table.settings.on_warning = on_warning;
    table.settings.user = &table;
    lf_error error;
    int64_t size = table.line.allowed->cells < FIRST_SIZE * FIRST_SIZE ? 1 : FIRST_SIZE;
    lf_status status = go_begin_empty(&table, size, size, &error);
    while (status == LF_OK && client_is_present(peer)) {
        api_command command;
        if (api_receive(&table.link, -1, &command))
            api_finish(&table.link, &command, obey(&table, &command, &error), &error);
        if (api_is_frame_due(&table.link)) status = go_send_frame(&table, &error);
    }
    if (status != LF_OK) client_close(peer, CLOSE_TRY_LATER, error.message);
    close_record(&table);
    go_line_free(&table.line);
    go_line_free(&table.base);
}
