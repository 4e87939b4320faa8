#include "files.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "common/program.h"
#include "common/progress_bar.h"
#include "folder.h"

/* Counting the files is only worth it once a bar is about to show. */
static const double SECONDS_BEFORE_COUNTING = 0.8;

enum { SMALL_FILE_BYTES = 16 << 10 };

typedef struct walker {
    session *run;
    walk *games; /* NULL to only count */
    uint64_t files, total;
    double count_at;
    lf_error *error;
    char path[PATH_MAX];
    char small_file[SMALL_FILE_BYTES];
} walker;

static lf_status walk_all(walker *state);

static void report_unreadable(walker *state, const lf_error *cause) {
    if (!state->games) return;
    state->games->unreadable++;
    state->run->failed = true;
    progress_bar_clear();
    if (!state->games->quiet) fprintf(stderr, "%s\n", cause->message);
}

// NOLINTBEGIN(misc-no-recursion): as deep as folders nest, which PATH_MAX bounds.
static void show_progress(walker *state) {
    if (state->total == 0 && progress_bar_is_enabled() && program_seconds() > state->count_at) {
        walker counter = {.run = state->run, .error = state->error};
        walk_all(&counter);
        state->total = counter.files;
    }
    if (state->total > 1) progress_bar_set_files(state->files - 1, state->total);
}

/* `entry` is NULL for a file that was named. */
static lf_status read_file(walker *state, const char *path, const folder *list,
                           const folder_entry *entry) {
    LF_TRY(program_check_signals());
    state->files++;
    if (!state->games) return LF_OK;
    show_progress(state);
    lf_records *records = state->run->records;
    size_t size = entry ? folder_read_small(list, entry, state->small_file, SMALL_FILE_BYTES) : 0;
    if (size > 0)
        lf_records_open_bytes(records, state->small_file, size, path, NULL);
    else
        lf_records_open(records, path, NULL);
    for (uint64_t game = 1; lf_records_next_game(records); game++)
        LF_TRY(state->games->visit(state->run, path, game, state->games->context, state->error));
    lf_record_totals totals = lf_records_totals(records);
    state->games->totals.games += totals.games;
    state->games->totals.moves += totals.moves;
    state->games->totals.captured += totals.captured;

    lf_error cause;
    lf_status status = lf_records_status(records, &cause);
    if (status != LF_OK && status != LF_CANCELLED) report_unreadable(state, &cause);
    return program_check_signals();
}

/* Walks the folder in state->path, which is `length` long. */
static lf_status walk_folder(walker *state, size_t length) {
    folder list = folder_open(state->path);
    const char *slash = state->path[length - 1] == '/' ? "" : "/";
    lf_status status = LF_OK;
    lf_error cause;
    for (const folder_entry *entry; status == LF_OK && (entry = folder_next(&list));) {
        size_t longer = length + strlen(slash) + strlen(entry->name);
        if (longer >= sizeof state->path) {
            lf_describe(&cause, "%s: cannot read: the path is too long", entry->name);
            report_unreadable(state, &cause);
            continue;
        }
        stpcpy(stpcpy(state->path + length, slash), entry->name);
        status = entry->is_folder ? walk_folder(state, longer)
                                  : read_file(state, state->path, &list, entry);
    }
    state->path[length] = '\0';
    if (list.failure) {
        lf_describe(&cause, "%s: cannot read: %s", state->path, strerror(list.failure));
        report_unreadable(state, &cause);
    }
    folder_close(&list);
    return status;
}

static lf_status walk_all(walker *state) {
    for (const char **path = state->run->chosen->paths; *path; path++) {
        struct stat status;
        if (strcmp(*path, "-") == 0 || stat(*path, &status) != 0 || !S_ISDIR(status.st_mode)) {
            LF_TRY(read_file(state, *path, NULL, NULL));
            continue;
        }
        uint64_t before = state->files;
        snprintf(state->path, sizeof state->path, "%s", *path);
        LF_TRY(walk_folder(state, strlen(state->path)));
        if (state->games && !state->games->quiet && state->files == before)
            program_warn("%s: no .sgf files in this folder", *path);
    }
    return LF_OK;
}
// NOLINTEND(misc-no-recursion)

lf_status walk_games(session *run, walk *games, lf_error *error) {
    walker state = {.run = run,
                    .games = games,
                    .count_at = program_seconds() + SECONDS_BEFORE_COUNTING,
                    .error = error};
    lf_status status = walk_all(&state);
    games->files = state.files;
    progress_bar_set_files(0, 0);
    return status;
}
