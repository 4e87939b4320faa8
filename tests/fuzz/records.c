/* Built as `diagrams` and as `sgf`. The first byte gives the flags. */
#include "fuzz.h"

enum { MOST_GAMES = 20, MOST_PLANES = 4 };

static void check_position(lf_records *records) {
    lf_goban *goban = NULL;
    const lf_groups *groups = NULL;
    if (lf_records_goban(records, &goban, NULL) || lf_goban_groups(goban, &groups, NULL)) return;
    uint64_t stones = 0;
    for (int64_t y = 0; y < lf_goban_height(goban); y++)
        for (int64_t x = 0; x < lf_goban_width(goban); x++)
            stones += lf_goban_point(goban, x, y) != LF_POINT_EMPTY;
    REQUIRE(stones == lf_groups_totals(groups).stones);
}

static void play_game(lf_records *records) {
    static uint8_t planes[LF_TRAINING_PLANES * LF_MAX_BATCH_POINTS];
    lf_record_info info;
    if (lf_records_totals(records).games % 2 && lf_records_info(records, &info, NULL) == LF_OK) {
        const char *texts[] = {info.result, info.black, info.white, info.date};
        for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
            if (*texts[i]) require_printable(NULL, texts[i]);
    }
    lf_move move;
    for (int i = 0; i < MOST_PLANES && lf_records_next_move(records, &move); i++)
        lf_records_planes(records, move.colour, planes, NULL);
    while (lf_records_play_until_illegal(records) != LF_VERDICT_LEGAL)
        continue;
    check_position(records);
    lf_game *game = NULL;
    lf_verdict verdict;
    if (lf_records_copy_game(records, &game, NULL) == LF_OK)
        lf_game_play(game, (lf_move){lf_game_turn(game), 0, 0}, &verdict, NULL);
    lf_game_free(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0) return 0;
    lf_settings settings = fuzz_settings();
    lf_records *records = NULL;
    lf_error error;
    REQUIRE(lf_records_create(&records, (bytes[0] & 3U) | FUZZ_FLAGS, &settings, NULL) == LF_OK);
    lf_records_open_bytes(records, bytes + 1, size - 1, "input", NULL);
    for (int games = 0; games < MOST_GAMES; games++) {
        bool is_found = lf_records_next_game(records);
        if (is_found) play_game(records);
        if (!lf_records_skip_damage(records) && !is_found) break;
    }
    if (lf_records_status(records, &error) != LF_OK) require_printable(NULL, error.message);
    lf_records_free(records);
    return 0;
}
