#include "files.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/program.h"
#include "common/progress_bar.h"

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

static lf_status walk_folder(walker *state);
static lf_status walk_all(walker *state);

static void report_unreadable(walker *state, const lf_error *cause) {
    if (!state->games) return;
    state->games->unreadable++;
    state->run->failed = true;
    progress_bar_clear();
    if (!state->games->quiet) fprintf(stderr, "%s\n", cause->message);
}

/* Hidden files include the "._name.sgf" that macOS leaves in archives. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* A link to a folder is not one, so that no walk can go round in circles. */
static bool is_folder(int parent, const struct dirent *entry) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return fstatat(parent, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

/* A pipe would hold up the walk. A broken link is kept, to be reported. */
static bool is_record(int parent, const struct dirent *entry) {
    size_t length = strlen(entry->d_name) - (lf_is_gzip_name(entry->d_name) ? strlen(".gz") : 0);
    if (length < 4 || strncasecmp(entry->d_name + length - 4, ".sgf", 4) != 0) return false;
    struct stat status;
    return entry->d_type == DT_REG || fstatat(parent, entry->d_name, &status, 0) != 0 ||
           S_ISREG(status.st_mode);
}

/* Calls to the system are half the cost of a game, so a small file gets the fewest. Returns its
 * size, or 0 if it must be read as any other. */
static size_t read_small(int parent, const struct dirent *entry, char bytes[SMALL_FILE_BYTES]) {
    int fd = entry->d_type == DT_REG ? openat(parent, entry->d_name, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) return 0;
    ssize_t size = read(fd, bytes, SMALL_FILE_BYTES);
    close(fd);
    return size > 0 && size < SMALL_FILE_BYTES ? (size_t)size : 0;
}

// NOLINTBEGIN(misc-no-recursion): as deep as folders nest, which PATH_MAX bounds.
static void show_progress(walker *state) {
    if (state->total == 0 && progress_bar_is_enabled() && lf_wall_seconds() > state->count_at) {
        walker counter = {.run = state->run, .error = state->error};
        walk_all(&counter);
        state->total = counter.files;
    }
    if (state->total > 1) progress_bar_set_files(state->files - 1, state->total);
}

/* `entry` is NULL for a file that was named. */
static lf_status read_file(walker *state, const char *path, int parent,
                           const struct dirent *entry) {
    LF_TRY(program_check_signals());
    state->files++;
    if (!state->games) return LF_OK;
    show_progress(state);
    lf_records *records = state->run->records;
    size_t size = entry ? read_small(parent, entry, state->small_file) : 0;
    if (size > 0)
        lf_records_open_bytes(records, state->small_file, size, path, NULL);
    else
        lf_records_open(records, path, NULL);
    for (uint64_t game = 1, goes_on = true; goes_on; game++) {
        goes_on = lf_records_next_game(records);
        if (goes_on)
            LF_TRY(
                state->games->visit(state->run, path, game, state->games->context, state->error));
        lf_error cause;
        lf_status status = lf_records_status(records, &cause);
        if (status == LF_OK) continue;
        if (status != LF_CANCELLED) report_unreadable(state, &cause);
        goes_on = lf_records_skip_damage(records);
    }
    lf_record_totals totals = lf_records_totals(records);
    state->games->totals.games += totals.games;
    state->games->totals.moves += totals.moves;
    state->games->totals.captured += totals.captured;
    return program_check_signals();
}

/* Takes an entry of the folder in state->path, and leaves that as it was. */
static lf_status walk_entry(walker *state, int parent, const struct dirent *entry) {
    bool goes_deeper = is_folder(parent, entry);
    if (!goes_deeper && !is_record(parent, entry)) return LF_OK;
    size_t length = strlen(state->path);
    const char *slash = state->path[length - 1] == '/' ? "" : "/";
    if (length + strlen(slash) + strlen(entry->d_name) >= sizeof state->path) {
        lf_error cause;
        lf_describe(&cause, "%s: cannot read: the path is too long", entry->d_name);
        report_unreadable(state, &cause);
        return LF_OK;
    }
    stpcpy(stpcpy(state->path + length, slash), entry->d_name);
    lf_status status =
        goes_deeper ? walk_folder(state) : read_file(state, state->path, parent, entry);
    state->path[length] = '\0';
    return status;
}

/* No program sets LC_COLLATE, so alphasort() goes by bytes. */
static lf_status walk_folder(walker *state) {
    struct dirent **entries = NULL;
    int folder = open(state->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int count = folder < 0 ? -1 : scandir(state->path, &entries, is_visible, alphasort);
    if (count < 0) {
        lf_error cause;
        lf_fail_with_errno(&cause, state->path, "read");
        report_unreadable(state, &cause);
    }
    lf_status status = LF_OK;
    for (int i = 0; i < count; i++) {
        if (status == LF_OK) status = walk_entry(state, folder, entries[i]);
        free(entries[i]);
    }
    free(entries);
    if (folder >= 0) close(folder);
    return status;
}

static lf_status walk_all(walker *state) {
    for (const char **path = state->run->chosen->paths; *path; path++) {
        struct stat status;
        if (strcmp(*path, "-") == 0 || stat(*path, &status) != 0 || !S_ISDIR(status.st_mode)) {
            LF_TRY(read_file(state, *path, AT_FDCWD, NULL));
            continue;
        }
        uint64_t before = state->files;
        snprintf(state->path, sizeof state->path, "%s", *path);
        LF_TRY(walk_folder(state));
        if (state->games && !state->games->quiet && state->files == before)
            program_warn("%s: no .sgf files in this folder", *path);
    }
    return LF_OK;
}
// NOLINTEND(misc-no-recursion)

lf_status walk_games(session *run, walk *games, lf_error *error) {
    walker state = {.run = run,
                    .games = games,
                    .count_at = lf_wall_seconds() + SECONDS_BEFORE_COUNTING,
                    .error = error};
    lf_status status = walk_all(&state);
    games->files = state.files;
    progress_bar_set_files(0, 0);
    return status;
}
