#include "selection.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "archives.h"
#include "file_list.h"

static const char PURPOSE[] = "the list of files";

typedef struct line {
    union {
        size_t name_at; /* while the names may move */
        const char *name;
    };
    uint64_t game; /* 0 for all */
    bool is_found;
} line;

struct selection {
    lf_budget budget;
    char path[LF_PATH_SIZE]; /* that all the lines lie in */
    lf_list lines, names;
    lf_list numbers; /* with room for every line's */
};

static int compare_lines(const void *first, const void *second) {
    const line *a = first;
    const line *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->game > b->game) - (a->game < b->game);
}

bool selection_find(selection *chosen, const char *name, game_choice *games) {
    line *next = chosen->lines.block.data;
    const line *end = next + chosen->lines.count;
    for (size_t left = chosen->lines.count; left > 0;) {
        bool is_later = strcmp(name, next[left / 2].name) > 0;
        if (is_later) next += left / 2 + 1;
        left = (left - is_later) / 2;
    }
    if (next == end || strcmp(next->name, name) != 0) return false;
    uint64_t *numbers = chosen->numbers.block.data;
    size_t count = 0;
    for (; next < end && strcmp(next->name, name) == 0; next++) {
        next->is_found = true;
        if (count == 0 || numbers[count - 1] != next->game) numbers[count++] = next->game;
    }
    *games = numbers[0] == 0 ? (game_choice){0} : (game_choice){numbers, count};
    return true;
}

const char *selection_missed(const selection *chosen) {
    const line *lines = chosen->lines.block.data;
    for (size_t i = 0; i < chosen->lines.count; i++)
        if (!lines[i].is_found) return lines[i].name;
    return NULL;
}

static lf_status hand_on(selection *chosen, selection_visitor *visitor, void *context,
                         lf_error *error) {
    line *lines = chosen->lines.block.data;
    size_t count = chosen->lines.count;
    if (count == 0) return LF_OK;
    LF_TRY(lf_list_reserve(&chosen->numbers, count, sizeof(uint64_t), &chosen->budget, PURPOSE,
                           error));
    for (size_t i = 0; i < count; i++)
        lines[i].name = LF_LIST_ITEMS(char, &chosen->names) + lines[i].name_at;
    qsort(lines, count, sizeof *lines, compare_lines);
    bool is_whole = lines->game == 0 && strcmp(lines->name, chosen->path) == 0;
    LF_TRY(visitor(context, chosen->path, is_whole ? NULL : chosen));
    chosen->lines.count = chosen->names.count = 0;
    return LF_OK;
}

/* Cuts a name down to the archive that it lies in, if there is one. */
static void find_archive(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (is_archive_name(path) && lf_os_facts(path).kind == LF_REGULAR_FILE) return;
        *slash = '/';
    }
}

static lf_status add_line(selection *chosen, const char *name, uint64_t game,
                          selection_visitor *visitor, void *context, lf_error *error) {
    char path[LF_PATH_SIZE];
    snprintf(path, sizeof path, "%s", name);
    find_archive(path);
    if (strcmp(path, chosen->path) != 0) LF_TRY(hand_on(chosen, visitor, context, error));
    memcpy(chosen->path, path, strlen(path) + 1);
    LF_TRY(lf_list_reserve(&chosen->lines, 1, sizeof(line), &chosen->budget, PURPOSE, error));
    LF_LIST_ITEMS(line, &chosen->lines)
    [chosen->lines.count++] = (line){{chosen->names.count}, game};
    return lf_list_append(&chosen->names, name, strlen(name) + 1, &chosen->budget, PURPOSE, error);
}

lf_status read_selections(const char *list_path, const lf_settings *settings,
                          selection_visitor *visitor, void *context, lf_error *error) {
    selection chosen = {.budget.limit = settings->max_memory};
    file_list list;
    file_list_open(&list, list_path, settings);
    lf_status status = LF_OK;
    const char *name = NULL;
    for (uint64_t game; status == LF_OK && file_list_next(&list, &name, &game);)
        status = add_line(&chosen, name, game, visitor, context, error);
    lf_status reading = file_list_close(&list, status == LF_OK ? error : &(lf_error){0});
    if (status == LF_OK) status = reading;
    if (status == LF_OK) status = hand_on(&chosen, visitor, context, error);
    lf_list_free(&chosen.lines, &chosen.budget);
    lf_list_free(&chosen.names, &chosen.budget);
    lf_list_free(&chosen.numbers, &chosen.budget);
    return status;
}
