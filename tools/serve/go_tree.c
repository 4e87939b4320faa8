/* For a client that keeps a game's tree itself: it gets the record's events, and names a position
 * by the events that lead to it. */
#include <math.h>

#include "core/bits.h"
#include "go.h"
#include "go/records/records.h"

enum { MOST_LISTED_GAMES = 5000, MOST_TREE_EVENTS = 1 << 20 };

static json_t *describe_info(const lf_record_info *info) {
    return json_pack("{ss ss ss ss ss ss so}", "black", info->black, "white", info->white,
                     "black_rank", info->black_rank, "white_rank", info->white_rank, "result",
                     info->result, "date", info->date, "komi",
                     isnan(info->komi) ? json_null() : json_real(info->komi));
}

lf_status go_list_games(go_table *table, api_command *command, lf_error *error) {
    (void)command;
    LF_TRY(go_record_check_open(&table->record, error));
    const message *file = table->record.file;
    lf_settings quiet = table->settings;
    quiet.on_warning = NULL;
    lf_records *records = NULL;
    LF_TRY(lf_records_create(&records, 0, &quiet, error));
    lf_records_open_bytes(records, file->bytes, file->size, table->record.name, NULL);
    json_t *games = json_array();
    for (int64_t i = 0; i < lf_min(table->record.games, MOST_LISTED_GAMES); i++) {
        lf_record_info info;
        bool is_whole =
            lf_records_next_game(records) && lf_records_info(records, &info, NULL) == LF_OK;
        json_array_append_new(games, is_whole ? describe_info(&info) : json_null());
        if (!is_whole) lf_records_skip_damage(records);
    }
    lf_records_free(records);
    client_send(table->link.peer,
                api_reply(&table->link, "games", json_pack("{so}", "games", games)));
    return LF_OK;
}

static void append_events(message *note, const lf_sgf *sgf) {
    for (size_t i = 0; i < sgf->events.count; i++) {
        lf_event event = LF_LIST_ITEMS(lf_event, &sgf->events)[i];
        if (event.kind == LF_MOVE_EVENT && lf_move_of_event(sgf, event).x == LF_PASS)
            event.x = event.y = LF_PASS;
        message_append(note, &event, sizeof event);
    }
}

/* A diagram that SGF could hold comes as setup stones, and any other is the base itself. */
static lf_status take_diagram(go_table *table, lf_records *records, message *note,
                              lf_error *error) {
    int64_t width = lf_records_width(records);
    int64_t height = lf_records_height(records);
    lf_game *game = NULL;
    LF_TRY(go_line_check_size(&table->line, width, height, error));
    LF_TRY(lf_records_copy_game(records, &game, error));
    LF_TRY(go_line_begin(&table->line, game, (double)width * (double)height, error));
    if (lf_max(width, height) > LF_MOST_SGF_SIDE) return go_set_base(table, error);
    for (int64_t i = 0; i < width * height; i++) {
        int8_t x = (int8_t)(i % width);
        int8_t y = (int8_t)(i / width);
        lf_event stone = {LF_SETUP_EVENT, lf_game_point(table->line.game, x, y), x, y, x, y};
        if (stone.point != LF_POINT_EMPTY) message_append(note, &stone, sizeof stone);
    }
    return go_begin_empty(table, width, height, error);
}

static lf_status send_tree(go_table *table, lf_records *records, int64_t game, lf_error *error) {
    lf_record_info info;
    LF_TRY(go_record_open_game(&table->record, records, game, error));
    /* Notes can hold a piece of SGF, which should not quietly take the place of the user's game. */
    if (game == 0 && records->is_sgf && records->sgf.follows_text)
        lf_reader_warn(&records->reader, (lf_place){0}, "the text before the game is skipped");
    LF_TRY(lf_records_info(records, &info, error));
    const lf_sgf *sgf = &records->sgf;
    if (records->is_sgf && sgf->events.count > MOST_TREE_EVENTS)
        return LF_FAIL(error, LF_ERROR_INPUT, "%s: the game has over 2^20 moves",
                       table->record.name);
    message *note = api_reply(
        &table->link, "tree",
        json_pack("{so sI sI sI sb}", "info", describe_info(&info), "games",
                  (json_int_t)table->record.games, "width", (json_int_t)lf_records_width(records),
                  "height", (json_int_t)lf_records_height(records), "white_starts",
                  records->is_sgf && (sgf->white_starts || info.handicap > 1)));
    lf_status status = message_status(note, error);
    if (status == LF_OK && records->is_sgf) append_events(note, sgf);
    if (status == LF_OK)
        status = records->is_sgf ? go_begin_empty(table, sgf->width, sgf->height, error)
                                 : take_diagram(table, records, note, error);
    return api_send_if(&table->link, note, status);
}

lf_status go_send_tree(go_table *table, api_command *command, lf_error *error) {
    LF_TRY(go_record_check_open(&table->record, error));
    int64_t game = 0;
    LF_TRY(api_field(command, "game", 0, table->record.games - 1, &game, error));
    lf_records *records = NULL;
    LF_TRY(lf_records_create(&records, LF_RECORDS_VARIATIONS, &table->settings, error));
    lf_status status = send_tree(table, records, game, error);
    lf_records_free(records);
    return status;
}

/* Each is [is a move, colour, x, y]. */
static lf_status apply_event(lf_game *game, const json_t *event, lf_move *last, lf_verdict *verdict,
                             lf_error *error) {
    int64_t numbers[4];
    for (size_t i = 0; i < 4; i++)
        LF_TRY(api_integer(json_array_get(event, i), "a number of an event", i < 2 ? 0 : LF_PASS,
                           i < 2 ? (int64_t)i + 1 : INT32_MAX, &numbers[i], error));
    lf_move move = {(lf_point)numbers[1], numbers[2], numbers[3]};
    *verdict = LF_VERDICT_LEGAL;
    *last = numbers[0] ? move : (lf_move){LF_POINT_BLACK, LF_PASS, LF_PASS};
    if (!numbers[0]) return lf_game_set_point(game, move.x, move.y, move.colour, error);
    if (move.colour == LF_POINT_EMPTY)
        return LF_FAIL(error, LF_ERROR_INPUT, "a move needs a colour");
    return lf_game_force(game, move, verdict, error);
}

lf_status go_follow_line(go_table *table, api_command *command, lf_error *error) {
    const json_t *events = json_object_get(command->fields, "events");
    if (!json_is_array(events)) return LF_FAIL(error, LF_ERROR_INPUT, "events must be a list");
    lf_game *game = NULL;
    LF_TRY(lf_game_copy(&game, table->base.game, error));
    game->keeps_turns = false;
    if (api_flag(command, "white_starts")) game->state.turn = LF_POINT_WHITE;
    lf_move last = {LF_POINT_BLACK, LF_PASS, LF_PASS};
    lf_verdict verdict = LF_VERDICT_LEGAL;
    lf_status status = LF_OK;
    for (size_t i = 0; status == LF_OK && i < json_array_size(events); i++)
        status = apply_event(game, json_array_get(events, i), &last, &verdict, error);
    LF_TRY(lf_game_keep_if_made(&game, status));
    LF_TRY(
        go_line_begin(&table->line, game, (double)game->board.width * game->board.height, error));
    table->line.last_before = last;
    client_send(
        table->link.peer,
        api_reply(&table->link, "verdict", json_pack("{ss}", "verdict", lf_verdict_name(verdict))));
    return LF_OK;
}
