/* Reads Mirek Wojtowicz's MCell files, as Golly takes them. */
#include <stdio.h>

#include "life/edges.h"
#include "life/formats/pattern.h"

enum { LETTER_STATES = 24 };

typedef struct mcell_reader {
    lf_pattern pattern;
    char rule[LF_LONGEST_RULE + 2], game[LF_QUOTE_SIZE];
    int64_t rule_line, game_line;
    bool has_golly_rule; /* which stands for the game's own */
    bool wraps, started;
    int64_t board[2];
    int64_t x, y, count, prefix;
} mcell_reader;

static bool take_key(lf_span *line, const char *key) {
    size_t length = strlen(key);
    if (!lf_starts_with(*line, key) || (line->at + length < line->end && line->at[length] > ' '))
        return false;
    *line = lf_trimmed((lf_span){line->at + length, line->end});
    return true;
}

static lf_status start_cells(mcell_reader *file) {
    if (file->started) return LF_OK;
    file->started = true;
    if (file->game[0] && !file->has_golly_rule)
        return lf_reader_fail(file->pattern.reader, (lf_place){file->game_line, 0},
                              "the game %s is not run; Life, Generations and Larger than Life are",
                              file->game);
    return lf_pattern_rule(&file->pattern, lf_span_of(file->rule), file->rule_line);
}

static lf_status read_item(mcell_reader *file, const char *c, lf_span line, lf_place place) {
    lf_pattern *pattern = &file->pattern;
    int64_t count = lf_max(file->count, 1);
    bool is_letter = *c >= 'A' && *c <= 'X';
    char found[LF_QUOTE_SIZE];
    if (!is_letter && (file->prefix || (*c != '.' && *c != '$')))
        return lf_reader_fail(pattern->reader, place,
                              "expected a count, '.', a state or '$', found %s",
                              lf_quote(lf_first_character((lf_span){c, line.end}), found));
    if (is_letter) {
        /* Under a rule of two states, the others are only colours. */
        int64_t state =
            lf_world_states(pattern->world) > 2 ? file->prefix * LETTER_STATES + *c - 'A' + 1 : 1;
        LF_TRY(lf_pattern_state(pattern, &state, place));
        LF_TRY(lf_pattern_run(pattern, &(lf_state_run){file->x, file->y, count, state}, place));
    }
    file->y += *c == '$' ? count : 0;
    file->x = *c == '$' ? 0 : file->x + count;
    file->count = file->prefix = 0;
    return LF_OK;
}

static lf_status read_cells(mcell_reader *file, lf_span line, const char *start, int64_t number) {
    LF_TRY(start_cells(file));
    for (const char *c = line.at; c < line.end; c++) {
        lf_place place = {number, c - start + 1};
        if (lf_max(file->count, lf_max(file->x, file->y)) > INT32_MAX)
            return lf_reader_fail(file->pattern.reader, place,
                                  "the pattern is over 2^31 cells across");
        if (*c >= '0' && *c <= '9')
            file->count = file->count * 10 + (*c - '0');
        else if (*c >= 'a' && *c <= 'j' && !file->prefix)
            file->prefix = *c - 'a' + 1;
        else if (*c != ' ')
            LF_TRY(read_item(file, c, line, place));
    }
    return LF_OK;
}

static lf_status read_board(mcell_reader *file, lf_span size, int64_t number) {
    bool is_good = lf_take_integer(&size, &file->board[0]) && lf_starts_with(size, "x");
    size.at += is_good;
    if (is_good && lf_take_integer(&size, &file->board[1]) &&
        lf_min(file->board[0], file->board[1]) > 0)
        return LF_OK;
    return lf_reader_fail(file->pattern.reader, (lf_place){number, 0},
                          "expected a board such as 200x100");
}

static void note_rule(mcell_reader *file, lf_span rule, int64_t number) {
    snprintf(file->rule, sizeof file->rule, "%.*s",
             (int)lf_min(lf_span_size(rule), sizeof file->rule), rule.at);
    file->rule_line = number;
}

static lf_status read_line(mcell_reader *file, lf_span whole, int64_t number) {
    lf_span line = lf_trimmed(whole);
    if (take_key(&line, "#L")) return read_cells(file, line, whole.at, number);
    if (take_key(&line, "#D")) return lf_pattern_comment(&file->pattern, 'C', line);
    if (take_key(&line, "#BOARD")) return read_board(file, line, number);
    if (take_key(&line, "#WRAP")) {
        file->wraps = lf_starts_with(line, "1");
    } else if (take_key(&line, "#GAME")) {
        if (!lf_is_word(line, "Life") && !lf_is_word(line, "Generations") &&
            !lf_is_word(line, "Larger than Life"))
            lf_quote(line, file->game);
        file->game_line = number;
    } else if (take_key(&line, "#GOLLY")) {
        note_rule(file, line, number);
        file->has_golly_rule = true;
    } else if (take_key(&line, "#RULE")) {
        if (file->started)
            return lf_reader_fail(file->pattern.reader, (lf_place){number, 0},
                                  "the rule must come before the cells");
        if (!file->has_golly_rule) note_rule(file, line, number);
    } else if (line.at < line.end && *line.at != '#') {
        lf_pattern_skip_text(&file->pattern, line, number);
    }
    return LF_OK;
}

static lf_status place_on_board(const mcell_reader *file, lf_world *world, lf_error *error) {
    lf_topology board = {file->wraps ? LF_EDGES_WRAP : LF_EDGES_DEAD, file->board[0],
                         file->board[1]};
    lf_box box = {0};
    lf_world_bounding_box(world, &box);
    lf_status status = lf_world_bound(world, lf_box_width(box) / 2 - board.width / 2,
                                      lf_box_height(box) / 2 - board.height / 2, board, error);
    return status == LF_ERROR_INPUT ? lf_world_centre(world, board, error) : status;
}

lf_status lf_read_mcell(lf_reader *reader, lf_world *world) {
    mcell_reader file = {.pattern = {reader, world}};
    LF_TRY(lf_pattern_start(&file.pattern, false));
    lf_span line;
    for (int64_t number; lf_reader_line(reader, &line, &number);)
        LF_TRY(read_line(&file, line, number));
    LF_TRY(reader->status);
    if (!file.started)
        return lf_reader_fail(reader, (lf_place){0},
                              "the file is cut short: it has no #L line of cells");
    if (file.count || file.prefix)
        return lf_reader_fail(reader, (lf_place){0}, "the file is cut short: it ends in a count");
    LF_TRY(lf_pattern_finish(&file.pattern));
    if (!file.board[0] || lf_has_edges(lf_world_topology(world))) return LF_OK;
    lf_error cause;
    return lf_reader_check(reader, place_on_board(&file, world, &cause), &cause);
}
