#include "file_list.h"

#include <strings.h>

#include "common/numbers.h"

void file_list_open(file_list *list, const char *path, const lf_settings *settings) {
    *list = (file_list){.budget.limit = settings->max_memory,
                        .file_column = -1,
                        .game_column = -1,
                        .separator = ','};
    lf_reader_init(&list->reader, &list->source, &list->budget, &list->failure);
    list->reader.status = lf_source_open(&list->source, path, settings, &list->failure);
    lf_reader_unify_newlines(&list->reader);
}

lf_status file_list_close(file_list *list, lf_error *error) {
    lf_source_close(&list->source);
    lf_reader_free(&list->reader);
    lf_list_free(&list->fields, &list->budget);
    if (list->reader.status != LF_OK) *error = list->failure;
    return list->reader.status;
}

/* Returns the number of fields. Blanks around a field are dropped, unless they are in quotes. */
static int split(lf_span line, char separator, char *to) {
    int count = 1;
    char *start = to;
    char *end = to;
    for (bool is_quoted = false; line.at < line.end; line.at++) {
        if (*line.at == '"' && !(is_quoted && lf_starts_with(line, "\"\""))) {
            is_quoted = !is_quoted;
        } else if (*line.at == separator && !is_quoted) {
            *end = '\0';
            start = to = ++end;
            count++;
        } else if (*line.at != ' ' || is_quoted) {
            line.at += *line.at == '"';
            *to++ = (char)(*line.at ? *line.at : '?');
            end = to;
        } else if (to > start) {
            *to++ = ' ';
        }
    }
    *end = '\0';
    return count;
}

static const char *field(const char *fields, int column) {
    for (; column > 0; column--)
        fields += strlen(fields) + 1;
    return fields;
}

static int column_named(const char *fields, int count, const char *name) {
    for (int column = 0; column < count; column++, fields += strlen(fields) + 1)
        if (strcasecmp(fields, name) == 0) return column;
    return -1;
}

/* Spreadsheets choose the separator by the country. */
static bool read_header(file_list *list, lf_span line, char *fields) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        int count = split(line, *separator, fields);
        if ((list->file_column = column_named(fields, count, "file")) < 0) continue;
        list->game_column = column_named(fields, count, "game");
        list->separator = *separator;
        return true;
    }
    return false;
}

static bool is_empty_row(const char *fields, int count) {
    while (count > 0 && !*fields++)
        count--;
    return count == 0;
}

static bool read_row(file_list *list, int64_t line, int count, const char **name, uint64_t *game) {
    const char *fields = list->fields.block.data;
    int file_column = list->file_column < 0 ? 0 : list->file_column;
    int game_column = list->file_column < 0 ? 1 : list->game_column;
    if (count <= file_column || count <= game_column || !*field(fields, file_column) ||
        (game_column >= 0 && (!parse_count(field(fields, game_column), game) || *game == 0))) {
        lf_reader_fail(&list->reader, (lf_place){line}, "expected a file and a game's number");
        return false;
    }
    *name = field(fields, file_column);
    *name += **name == '\'' && needs_apostrophe(*name);
    return true;
}

bool file_list_next(file_list *list, const char **name, uint64_t *game) {
    lf_span line;
    for (int64_t number; lf_reader_line(&list->reader, &line, &number);) {
        size_t size = (size_t)lf_span_size(line);
        if (lf_span_size(lf_trimmed(line)) == 0) continue;
        lf_status status = lf_list_reserve(&list->fields, size + 1, 1, &list->budget, "reading it",
                                           &list->failure);
        if (lf_reader_check(&list->reader, status, &list->failure) != LF_OK) return false;
        char *fields = list->fields.block.data;
        if (number == 1 && read_header(list, line, fields)) continue;
        int count = split(line, list->separator, fields);
        if (is_empty_row(fields, count)) continue;
        *game = 0;
        if (list->file_column >= 0 || count == INFO_COLUMNS)
            return read_row(list, number, count, name, game);
        *name = memcpy(fields, line.at, size);
        fields[size] = '\0';
        return true;
    }
    return false;
}
