#include "gobans.h"

#include <stdio.h>
#include <string.h>

lf_goban *goban_from(const char *picture) {
    int64_t stride = (int64_t)strcspn(picture, "/") + 1;
    lf_goban *goban = NULL;
    ASSERT_OK(
        lf_goban_create(&goban, stride - 1, (int64_t)(strlen(picture) + 1) / stride, NULL, NULL));
    for (int64_t i = 0; picture[i]; i++)
        if (picture[i] == '#' || picture[i] == 'o')
            ASSERT_OK(lf_goban_set_point(goban, i % stride, i / stride,
                                         picture[i] == '#' ? LF_POINT_BLACK : LF_POINT_WHITE,
                                         NULL));
    return goban;
}

const char *goban_picture(const lf_goban *goban) {
    static char picture[4096];
    cr_assert_leq((lf_goban_width(goban) + 1) * lf_goban_height(goban), (int64_t)sizeof picture);
    char *end = picture;
    for (int64_t y = 0; y < lf_goban_height(goban); y++) {
        for (int64_t x = 0; x < lf_goban_width(goban); x++)
            *end++ = ".#o"[lf_goban_point(goban, x, y)];
        *end++ = y + 1 < lf_goban_height(goban) ? '/' : '\0';
    }
    return picture;
}

const char *replayed(const char *text, unsigned flags) {
    static char story[8192];
    FILE *file = fmemopen(story, sizeof story, "w");
    lf_settings settings = noting_warnings();
    lf_records *records = NULL;
    ASSERT_OK(lf_records_create(&records, flags, &settings, NULL));
    lf_records_open_bytes(records, text, strlen(text), "in", NULL);
    const char *gap = "";
    for (; lf_records_next_game(records); gap = " ") {
        fputs(gap, file);
        for (lf_verdict verdict;
             (verdict = lf_records_play_until_illegal(records)) != LF_VERDICT_LEGAL;)
            fprintf(file, "%d:%s ", (int)lf_records_move_number(records), lf_verdict_name(verdict));
        lf_goban *goban = NULL;
        if (lf_records_goban(records, &goban, NULL) == LF_OK) fputs(goban_picture(goban), file);
    }
    lf_error error;
    if (lf_records_status(records, &error) != LF_OK) fprintf(file, "%s%s", gap, error.message);
    lf_records_free(records);
    fclose(file);
    return story;
}

static char written[8192];

static lf_status append_text(void *user, const void *bytes, size_t size) {
    (void)user;
    cr_assert_lt(strlen(written) + size, sizeof written);
    strncat(written, bytes, size);
    return LF_OK;
}

const char *sgf_of(lf_game *game, double komi) {
    lf_output *output = NULL;
    written[0] = '\0';
    ASSERT_OK(lf_output_open_sink(&output, append_text, NULL, NULL, NULL));
    ASSERT_OK(lf_game_write_sgf(game, komi, output, NULL));
    ASSERT_OK(lf_output_commit(output, NULL));
    lf_output_free(output);
    return written;
}
