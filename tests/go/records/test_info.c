#include <math.h>
#include <stdio.h>

#include "go/records/records.h"
#include "support/gobans.h"

static lf_records *records;

static void free_records(void) {
    lf_records_free(records);
}

TestSuite(info, .fini = free_records);

static lf_record_info info_of(const char *properties) {
    static char text[8192];
    snprintf(text, sizeof text, "(;%s)", properties);
    lf_settings settings = noting_warnings();
    lf_records_free(records);
    ASSERT_OK(lf_records_create(&records, 0, &settings, NULL));
    ASSERT_OK(lf_records_open_bytes(records, text, strlen(text), "in", NULL));
    cr_assert(lf_records_next_game(records));
    lf_record_info info;
    ASSERT_OK(lf_records_info(records, &info, NULL));
    return info;
}

Test(info, komi_is_read_as_people_spell_it) {
    const struct {
        const char *text;
        double komi;
    } cases[] = {{"KM[6.5]", 6.5}, {"KM[6,5]", 6.5},   {"KM[ -3.50 ]", -3.5}, {"KM[375]", 7.5},
                 {"KM[650]", 6.5}, {"KM[3.75]", 3.75}, {"KM[100]", 100},      {"KM[.5]", 0.5}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(info_of(cases[i].text).komi, cases[i].komi, "%s", cases[i].text);
    cr_expect(isnan(info_of("KM[]").komi) && !*last_warnings);
    cr_expect(isnan(info_of("KM[6 and a half]").komi));
    cr_expect_str_eq(last_warnings,
                     "in: game 1: the komi '6 and a half' is no number, and is left out\n");
}

Test(info, results_name_a_winner_only_when_they_are_clear) {
    static const char *const cases[][3] = {
        {"RE[B+Resign]", "B+R", "black"},
        {"RE[w+3,50]", "W+3.5", "white"},
        {"RE[W+Time]", "W+T", "white"},
        {"RE[B+]", "B+", "black"},
        {"RE[Jigo]", "0", "empty"},
        {"RE[Void]", "Void", "empty"},
        {"RE[Both win]", "Both win", "empty"},
        {"RE[White wins]", "White wins", "white"},
        {"RE[黑中盘胜]", "黑中盘胜", "black"},
        {"RE[黑负白胜]", "黑负白胜", "empty"},
        {"RE[Black loses, White wins]", "Black loses, White wins", "empty"},
        {";B[aa];W[bb]RE[W+R]", "W+R", "white"},
        {"(;B[aa])(;RE[B+R])", "", "empty"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lf_record_info info = info_of(cases[i][0]);
        cr_expect_str_eq(info.result, cases[i][1]);
        cr_expect_str_eq(lf_point_name(info.winner), cases[i][2], "%s", cases[i][0]);
    }
}

Test(info, names_come_out_as_one_line_of_utf8) {
    static const char *const cases[][2] = {
        {"PB[J\xfcrgen]", "Jürgen"},
        {"CA[ISO-8859-5]PB[\xb8\xd2\xd0\xdd]", "Иван"},
        {"PB[\x95\x5c\x88\xe4]CA[Shift_JIS]", "表井"},
        {"CA[gb2312]PB[\xbf\xc2\xbd\xe0\x86\xb4]", "柯洁喆"},
        {"CA[GB18030-2005]PB[\xca\xb1\xd4\xbd]", "时越"},
        {"CA[Big5]PB[\xb3\x5c\xa5\x5c]", "許功"},
        {"CA[EUC-KR]PB[\xc0\xcc\xbc\xbc\xb5\xb9]", "이세돌"},
        {"CA[GB2312]PB[柯洁]", "柯洁"},
        {"PB[ Lee \\[9p\\]\n\x1b[2J\\\\ ]", "Lee [9p] ?[2J\\"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_str_eq(info_of(cases[i][0]).black, cases[i][1]);
        cr_expect_str_eq(last_warnings, "");
    }
    cr_expect_str_eq(info_of("CA[no such]PB[a\xff]").black, "a\xef\xbf\xbd");
    cr_expect(strstr(last_warnings, "some names are garbled"));
}

Test(info, the_hash_goes_by_the_moves_alone) {
    uint64_t hash = info_of("PB[a];B[aa];W[tt]").hash;
    cr_expect_eq(info_of("PB[b]SZ[9];B[aa]C[hello]\n;W[]").hash, hash);
    cr_expect_neq(info_of(";W[];B[aa]").hash, hash);
    cr_expect_neq(info_of(";W[aa];B[]").hash, hash);
}

Test(info, a_long_game_is_read_to_its_end_and_then_played_from_its_start) {
    static char text[8000];
    char *end = text;
    for (int i = 0; i < 1200; i++)
        end = stpcpy(end, ";B[]");
    stpcpy(end, ";B[aa];W[aa]RE[W+F]");
    lf_record_info info = info_of(text);
    cr_expect(info.moves == 1202 && !info.is_legal && info.winner == LF_POINT_WHITE);
    cr_expect_eq(lf_records_play_until_illegal(records), LF_VERDICT_OCCUPIED);
    cr_expect(lf_records_move_number(records) == 1202 && lf_records_totals(records).moves == 1202);
    cr_expect_eq(lf_records_info(records, &info, NULL), LF_ERROR_ARGUMENT);
}

Test(info, is_refused_by_a_reader_that_skips_it) {
    static const char game[] = "(;KM[6.5];B[aa])";
    cr_assert_eq(lf_records_create(&records, LF_RECORDS_SKIP_INFO, NULL, NULL), LF_OK);
    cr_assert_eq(lf_records_open_bytes(records, game, strlen(game), "game", NULL), LF_OK);
    cr_assert(lf_records_next_game(records));
    cr_assert_eq(records->sgf.properties.count, 0);
    cr_assert_eq(lf_records_info(records, &(lf_record_info){0}, NULL), LF_ERROR_ARGUMENT);
}
