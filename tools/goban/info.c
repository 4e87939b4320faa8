/* A row of CSV for each game. */
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "common/program.h"
#include "file_list.h"
#include "go/records/sgf_write.h"
#include "io/span.h"
#include "walk.h"

enum { LONGEST_TEXT = LF_PATH_SIZE, TEXTS = 7 };

/* Writes the field and its comma, and returns their end. */
static char *put_text(char *to, const char *given) {
    char text[LONGEST_TEXT];
    text[LONGEST_TEXT - 1] = '\0';
    memccpy(text, given, '\0', LONGEST_TEXT - 1);
    lf_make_printable(text);
    bool is_quoted = strpbrk(text, "\",;");
    if (is_quoted) *to++ = '"';
    if (needs_apostrophe(text)) *to++ = '\'';
    for (const char *c = text; *c; c++) {
        if (*c == '"') *to++ = '"';
        *to++ = *c;
    }
    return lf_put_text(to, is_quoted ? "\"," : ",");
}

static lf_status describe_game(visit *game, lf_error *error) {
    lf_record_info info;
    /* A damaged game still has its row, so that the rows number the games. */
    bool is_whole = lf_records_info(game->records, &info, NULL) == LF_OK;
    char row[TEXTS * (2 * LONGEST_TEXT + 4) + 256];
    char komi[LF_RESULT_SIZE];
    int64_t width = lf_records_width(game->records);
    int64_t height = lf_records_height(game->records);
    char *end = put_text(row, program_input_name(game->path));
    end += sprintf(end, "%" PRIu64 ",%" PRId64, game->number, width);
    if (height != width) end += sprintf(end, "x%" PRId64, height);
    end += sprintf(end, ",%s,%d,", isnan(info.komi) ? "" : lf_points_text(info.komi, komi),
                   info.handicap);
    const char *texts[] = {info.result,     info.black,      info.white,
                           info.black_rank, info.white_rank, info.date};
    for (size_t i = 0; i < LF_COUNT(texts); i++)
        end = put_text(end, texts[i]);
    end += sprintf(end, "%" PRIu64 ",%s,%016" PRIx64 "\n", info.moves,
                   is_whole && info.is_legal ? "true" : "false", info.hash);
    return visit_write(game, row, (size_t)(end - row), error);
}

lf_status print_info(session *run, lf_error *error) {
    lf_output_text(run->output, INFO_HEADER);
    return walk_games(run, &(walk){.visit = describe_game, .is_light = true}, error);
}
