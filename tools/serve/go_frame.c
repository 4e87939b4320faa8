/* What /api/go sends about a position: frames, its ownership, and its diagram. */
#include "core/bits.h"
#include "go.h"

enum { LIBERTY_SHIFT = 2, POINT_BYTES = 4, MOST_LIBERTIES = (1 << 30) - 1 };
enum { PLAYOUTS = 1000, MOST_POINTS = LF_MAX_GAMES_SIDE * LF_MAX_GAMES_SIDE };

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
        "{sI sI sI ss s{sI sI} so so sI sI sI so}", "lead",
        (json_int_t)lf_game_score(line->game, 0), "width", (json_int_t)lf_goban_width(goban),
        "height", (json_int_t)lf_goban_height(goban), "turn",
        lf_point_name(lf_game_turn(line->game)), "captured", "black",
        (json_int_t)lf_game_captured(line->game, LF_POINT_BLACK), "white",
        (json_int_t)lf_game_captured(line->game, LF_POINT_WHITE), "last",
        describe_point(true, go_line_last_move(line)), "ko", describe_point(has_ko, ko), "played",
        (json_int_t)go_line_length(line), "groups", (json_int_t)totals.groups, "taken_groups",
        (json_int_t)totals.taken_groups, "record", describe_record(&table->record));
}

/* Moves to a stone of the square at (x, y), if it has one. */
static void find_stone(const lf_goban *goban, int shift, int64_t *x, int64_t *y) {
    if (*x < 0 || *y < 0) return;
    int64_t right = *x + lf_min(INT64_C(1) << shift, lf_goban_width(goban) - *x);
    int64_t bottom = *y + lf_min(INT64_C(1) << shift, lf_goban_height(goban) - *y);
    for (int64_t row = *y; row < bottom; row++) {
        for (int64_t column = *x; column < right; column++) {
            if (lf_goban_point(goban, column, row) == LF_POINT_EMPTY) continue;
            *x = column, *y = row;
            return;
        }
    }
}

static void write_points(uint8_t *bytes, const api_view *view, const lf_goban *goban,
                         const lf_groups *groups) {
    for (int64_t i = 0; i < view->width * view->height; i++) {
        int64_t x = (view->x + i % view->width) * (INT64_C(1) << view->shift);
        int64_t y = (view->y + i / view->width) * (INT64_C(1) << view->shift);
        if (view->shows_any_stone) find_stone(goban, view->shift, &x, &y);
        int64_t liberties = lf_groups_liberties_at(groups, x, y);
        liberties = lf_min(lf_max(liberties, 0), MOST_LIBERTIES);
        uint32_t point = (uint32_t)liberties << LIBERTY_SHIFT | lf_goban_point(goban, x, y);
        for (int byte = 0; byte < POINT_BYTES; byte++)
            *bytes++ = (uint8_t)(point >> 8 * byte);
    }
}

lf_status go_send_frame(go_table *table, lf_error *error) {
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

static lf_status send_means(go_table *table, lf_games *games, int points, message *store,
                            lf_error *error) {
    double scores[PLAYOUTS];
    int8_t *owners = store ? message_extend(store, (size_t)PLAYOUTS * (size_t)points) : NULL;
    if (!owners) return LF_FAIL_NO_MEMORY(error);
    LF_TRY(lf_games_playouts(games, 1, scores, NULL, owners, error));
    int sums[MOST_POINTS] = {0};
    int black_wins = 0;
    for (int game = 0; game < PLAYOUTS; game++) {
        black_wins += scores[game] > 0;
        for (int point = 0; point < points; point++)
            sums[point] += *owners++;
    }
    message *note = api_reply(&table->link, "ownership",
                              json_pack("{si si}", "playouts", PLAYOUTS, "black_wins", black_wins));
    for (int point = 0; note && point < points; point++)
        message_append(note, &(int8_t){(int8_t)(sums[point] * 100 / PLAYOUTS)}, 1);
    client_send(table->link.peer, note);
    return LF_OK;
}

lf_status go_send_ownership(go_table *table, api_command *command, lf_error *error) {
    lf_goban *goban = NULL;
    LF_TRY(lf_game_goban(table->line.game, &goban, error));
    lf_games_rules rules = {(int)lf_goban_width(goban), (int)lf_goban_height(goban),
                            json_number_value(json_object_get(command->fields, "komi")),
                            .start = table->line.game};
    lf_games *games = NULL;
    LF_TRY(lf_games_create(&games, PLAYOUTS, &rules, &table->settings, error));
    message *store = message_new(table->line.allowed);
    lf_status status = send_means(table, games, rules.width * rules.height, store, error);
    message_free(store);
    lf_games_free(games);
    return status;
}

lf_status go_save(go_table *table, api_command *command, lf_error *error) {
    (void)command;
    lf_goban *goban = NULL;
    LF_TRY(lf_game_goban(table->line.game, &goban, error));
    int64_t width = lf_goban_width(goban);
    message *note = api_reply(&table->link, "file", json_pack("{ss}", "format", "txt"));
    for (int64_t y = 0; note && y < lf_goban_height(goban); y++) {
        char *row = message_extend(note, (size_t)width + 1);
        if (!row) break;
        for (int64_t x = 0; x < width; x++)
            row[x] = ".#o"[lf_goban_point(goban, x, y)];
        row[width] = '\n';
    }
    return api_send_if(&table->link, note, message_status(note, error));
}
