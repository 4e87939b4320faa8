/* What a record says about its game. People spell these properties loosely, so a value that makes
 * no sense is left out, and is never an error. */
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/bits.h"
#include "go/records/records.h"
#include "go/records/sgf_write.h"

enum { MOST_NAME = 32, MOST_HANDICAP = LF_MOST_SGF_SIDE * LF_MOST_SGF_SIDE };
static const char REPLACEMENT[] = "\xef\xbf\xbd";

static void find_values(const lf_sgf *sgf, lf_span values[LF_INFO_PROPERTIES]) {
    for (int i = 0; i < LF_INFO_PROPERTIES; i++)
        values[i] = lf_span_of("");
    const char *kept = sgf->properties.block.data;
    for (size_t at = 0; at < sgf->properties.count;) {
        lf_kept_property property;
        memcpy(&property, kept + at, sizeof property);
        at += sizeof property + property.size;
        values[property.which] = (lf_span){kept + at - property.size, kept + at};
    }
}

/* Many files are UTF-8 whatever they say. Other charsets hardly ever pass for it, except that a
 * Chinese or Korean character is often a valid pair of bytes, while in UTF-8 it takes three. */
static bool is_utf8(const lf_span values[LF_INFO_PROPERTIES], bool names_pairs) {
    int longest = 1;
    for (int i = 0; i < LF_INFO_PROPERTIES; i++)
        for (lf_span text = values[i]; text.at < text.end;) {
            int length = lf_utf8_decode(text.at, text.end, &(uint32_t){0});
            if (length <= 0) return false;
            longest = (int)lf_max(longest, length);
            text.at += length;
        }
    return longest != 2 || !names_pairs;
}

/* Files say GB2312 and mean its superset, and so on. NULL unless it is a charset of byte pairs. */
static const char *superset_of(const char *name) {
    lf_sgf_charset family = lf_sgf_charset_named(lf_span_of(name));
    if (family == LF_SGF_SHIFT_JIS) return "CP932";
    if (family == LF_SGF_GBK_OR_BIG5)
        return strstr(name, "BIG") || strstr(name, "950") ? "CP950" : "GB18030";
    return strstr(name, "KR") || strstr(name, "5601") || strstr(name, "949") ? "CP949" : NULL;
}

static bool is_open(iconv_t decoder) {
    return (intptr_t)decoder != -1;
}

/* musl does not know every superset. */
static iconv_t open_decoder(const char *name, const char *superset) {
    iconv_t decoder = iconv_open("UTF-8", superset ? superset : name);
    return is_open(decoder) || !superset ? decoder : iconv_open("UTF-8", name);
}

/* `to` has room for four bytes for each one. What is no character becomes U+FFFD. */
static char *decode(iconv_t decoder, lf_span value, char *to) {
    char *from = (char *)value.at;
    size_t left = (size_t)lf_span_size(value);
    size_t room = 4 * left;
    while (left > 0) {
        if (is_open(decoder) && iconv(decoder, &from, &left, &to, &room) != (size_t)-1) break;
        bool is_ascii = (unsigned char)*from < 0x80;
        size_t size = is_ascii ? 1 : strlen(REPLACEMENT);
        to = (char *)memcpy(to, is_ascii ? from : REPLACEMENT, size) + size;
        room -= size, from++, left--;
    }
    return to;
}

static bool has_garbage(lf_span text) {
    for (; text.at < text.end; text.at = lf_first_character(text).end) {
        uint32_t code = 0;
        lf_utf8_decode(text.at, text.end, &code);
        if (code == 0xfffd || (code >= 0x80 && lf_is_control(code))) return true;
    }
    return false;
}

/* In place: undoes escapes, and makes one line without blanks at its ends. */
static void tidy(char *text, const char *end) {
    char *to = text;
    for (const char *from = text; from < end; from++) {
        if (*from == '\\' && (++from == end || *from == '\n')) continue;
        bool is_blank = lf_sgf_is_blank(*from) || *from == '\0';
        if (!is_blank || to > text) *to++ = (char)(is_blank ? ' ' : *from);
    }
    while (to > text && to[-1] == ' ')
        to--;
    *to = '\0';
    lf_make_printable(text);
}

static lf_status read_texts(lf_records *records, char *texts[LF_INFO_PROPERTIES], lf_error *error) {
    lf_span values[LF_INFO_PROPERTIES];
    find_values(&records->sgf, values);
    size_t room = 4 * records->sgf.properties.count + (size_t)LF_INFO_PROPERTIES * LF_RESULT_SIZE;
    LF_TRY(
        lf_list_reserve(&records->info_text, room, 1, &records->job.budget, "reading it", error));
    char name[MOST_NAME] = "ISO-8859-1";
    lf_span named = lf_trimmed(values[LF_INFO_CHARSET]);
    if (named.at < named.end)
        snprintf(name, sizeof name, "%.*s", (int)lf_min(lf_span_size(named), MOST_NAME), named.at);
    for (char *letter = name; *letter; letter++)
        if (lf_sgf_is_letter(*letter)) *letter &= ~0x20;
    const char *superset = superset_of(name);
    bool needs_decoding = !is_utf8(values, superset);
    iconv_t decoder = needs_decoding ? open_decoder(name, superset) : NULL;
    bool is_garbled = false;
    char *to = records->info_text.block.data;
    for (int i = 0; i < LF_INFO_PROPERTIES; i++) {
        size_t size = (size_t)lf_span_size(values[i]);
        texts[i] = to;
        to = needs_decoding ? decode(decoder, values[i], to)
                            : (char *)memcpy(to, values[i].at, size) + size;
        is_garbled |= needs_decoding && has_garbage((lf_span){texts[i], to});
        tidy(texts[i], to);
        to += LF_RESULT_SIZE;
    }
    if (needs_decoding && is_open(decoder)) iconv_close(decoder);
    if (is_garbled)
        lf_reader_warn(&records->reader, (lf_place){0},
                       "game %" PRIu64 ": some names are garbled; does CA name the right charset?",
                       records->totals.games);
    return LF_OK;
}

/* With a point or a comma, whatever the locale. NAN unless the text is just a number. */
static double parse_number(const char *text) {
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    double value = 0;
    double scale = 1;
    int digits = 0;
    for (bool is_fraction = false; *text && digits < 15; text++) {
        if (!is_fraction && (*text == '.' || *text == ',')) {
            is_fraction = true;
            continue;
        }
        if (*text < '0' || *text > '9') break;
        value = value * 10 + (*text - '0');
        scale *= is_fraction ? 10 : 1;
        digits++;
    }
    return digits > 0 && !*text && value / scale <= LF_MAX_KOMI ? sign * value / scale : NAN;
}

/* The Fox server counts in hundredths, and under Chinese rules in stones, which are two points. */
static double parse_komi(const char *text) {
    double komi = parse_number(text);
    bool is_foxs = strlen(text) == 3 && komi >= 250 && (int)komi % 25 == 0;
    return is_foxs ? komi / (komi < 400 ? 50 : 100) : komi;
}

static bool starts_with_any(const char *text, const char *const *starts) {
    for (; *starts; starts++)
        if (strncasecmp(text, *starts, strlen(*starts)) == 0) return true;
    return false;
}

static lf_point parse_winner(const char *result) {
    static const char *const black[] = {"B", "黑", "黒", "흑", NULL};
    static const char *const white[] = {"W", "白", "백", NULL};
    static const char *const wins[] = {"+", " win", " won", "胜", "勝", "승", NULL};
    const char *after = result;
    while (*after && !starts_with_any(after, wins))
        after++;
    /* "Both win", "Black loses, White wins" and "黑负白胜" name no winner in their first word. */
    int64_t letters = 0;
    int colours = 0;
    for (const char *c = result; c < after; c++) {
        letters += lf_sgf_is_letter(*c);
        colours += starts_with_any(c, black) || starts_with_any(c, white);
    }
    if (!*after || colours > 1 || (letters > 1 && letters != (int64_t)strlen("black")))
        return LF_POINT_EMPTY;
    return starts_with_any(result, black)   ? LF_POINT_BLACK
           : starts_with_any(result, white) ? LF_POINT_WHITE
                                            : LF_POINT_EMPTY;
}

/* Rewrites the spellings that it knows as SGF's short ones. */
static void shorten_result(char *result, lf_point winner) {
    static const char *const draws[] = {"jigo", "draw", NULL};
    static const char *const reasons[] = {"Resign", "Time", "Forfeit"};
    if (starts_with_any(result, draws)) memcpy(result, "0", 2);
    const char *reason = strchr(result, '+');
    if (winner == LF_POINT_EMPTY || !reason) return;
    reason += 1 + strspn(reason + 1, " ");
    double margin = parse_number(reason);
    if (margin > 0) {
        lf_result_text(winner == LF_POINT_BLACK ? margin : -margin, result);
        return;
    }
    for (size_t i = 0; i < LF_COUNT(reasons); i++) {
        if (!*reason || strncasecmp(reason, reasons[i], lf_min((int64_t)strlen(reason), 3)) != 0)
            continue;
        snprintf(result, LF_RESULT_SIZE, "%c+%c", winner == LF_POINT_BLACK ? 'B' : 'W',
                 *reasons[i]);
        return;
    }
}

static uint64_t hash_of_moves(const lf_sgf *sgf) {
    uint64_t hash = 0;
    for (size_t i = 0; i < sgf->events.count; i++) {
        lf_event event = LF_LIST_ITEMS(lf_event, &sgf->events)[i];
        if (event.kind != LF_MOVE_EVENT) continue;
        lf_move move = lf_move_of_event(sgf, event);
        hash = lf_mix(hash ^ (uint64_t)((move.y + 1) << 16 | (move.x + 1) << 8 | move.colour));
    }
    return hash;
}

static lf_status try_moves(lf_records *records, lf_record_info *info, lf_error *error) {
    lf_record_totals totals = records->totals;
    info->is_legal = true;
    while (lf_records_play_until_illegal(records) != LF_VERDICT_LEGAL)
        info->is_legal = false;
    info->moves = records->totals.moves - totals.moves;
    records->totals = totals;
    lf_records_restart(records);
    return lf_records_status(records, error);
}

lf_status lf_records_info(lf_records *records, lf_record_info *info, lf_error *error) {
    *info = (lf_record_info){NAN, 0, LF_POINT_EMPTY, "", "", "", "", "", ""};
    LF_TRY(lf_records_status(records, error));
    if (records->sgf.skips_info)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "this reader skips the games' facts");
    if (!records->in_game || records->has_begun)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a game's facts come before its first move");
    info->is_legal = !records->is_sgf;
    if (!records->is_sgf) return LF_OK;
    lf_sgf_read_rest(&records->sgf);
    LF_TRY(lf_records_status(records, error));
    char *texts[LF_INFO_PROPERTIES];
    lf_status status = read_texts(records, texts, &records->failure);
    if (status != LF_OK) {
        lf_reader_check(&records->reader, status, &records->failure);
        return lf_records_status(records, error);
    }
    double handicap = parse_number(texts[LF_INFO_HANDICAP]);
    info->handicap = handicap > 0 && handicap <= MOST_HANDICAP ? (int)handicap : 0;
    info->komi = parse_komi(texts[LF_INFO_KOMI]);
    if (isnan(info->komi) && *texts[LF_INFO_KOMI])
        lf_reader_warn(&records->reader, (lf_place){0},
                       "game %" PRIu64 ": the komi '%.40s' is no number, and is left out",
                       records->totals.games, texts[LF_INFO_KOMI]);
    info->winner = parse_winner(texts[LF_INFO_RESULT]);
    shorten_result(texts[LF_INFO_RESULT], info->winner);
    info->result = texts[LF_INFO_RESULT];
    info->black = texts[LF_INFO_BLACK];
    info->white = texts[LF_INFO_WHITE];
    info->black_rank = texts[LF_INFO_BLACK_RANK];
    info->white_rank = texts[LF_INFO_WHITE_RANK];
    info->date = texts[LF_INFO_DATE];
    info->hash = hash_of_moves(&records->sgf);
    return try_moves(records, info, error);
}
