/* Finds the files that a command was given, and hands them to a crew. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "archives.h"
#include "common/program.h"
#include "common/progress_bar.h"
#include "crew.h"
#include "folder.h"
#include "go/records/records.h"
#include "io/span.h"
#include "selection.h"

/* Counting the files is only worth it once a bar is about to show. */
static const double SECONDS_BEFORE_COUNTING = 0.8;

typedef struct walker {
    session *run;
    crew *crew; /* NULL to only count */
    bool quiet;
    uint64_t files, total;
    double count_at;
    lf_error *error;
    char path[LF_PATH_SIZE];
} walker;

static lf_status walk_folder(walker *state);
static lf_status walk_operands(walker *state);

static lf_status complain(walker *state, const lf_error *cause) {
    LF_TRY(program_check_signals());
    state->files++;
    return state->crew ? crew_complain(state->crew, cause, state->error) : LF_OK;
}

// NOLINTBEGIN(misc-no-recursion): as deep as folders nest, which LF_PATH_SIZE bounds.
/* What archives and lists hold cannot be counted beforehand, and gives a total of 1. */
static void show_progress(walker *state) {
    if (state->total == 0 && progress_bar_is_enabled() && lf_wall_seconds() > state->count_at) {
        walker counter = {.run = state->run, .error = state->error};
        bool is_counted = !state->run->chosen->list && walk_operands(&counter) == LF_OK;
        state->total = is_counted ? counter.files : 1;
    }
    if (state->total > 1) progress_bar_set_files(state->files - 1, state->total);
}

static lf_status add_file(walker *state, const input *file) {
    LF_TRY(program_check_signals());
    state->files++;
    if (!state->crew) return LF_OK;
    show_progress(state);
    return crew_add(state->crew, file, state->error);
}

/* Takes an entry of the folder in state->path, and leaves that as it was. */
static lf_status walk_entry(walker *state, lf_folder *parent, folder_entry entry) {
    size_t length = strlen(state->path);
    const char *slash = *lf_os_last_part(state->path) ? "/" : "";
    if (length + strlen(slash) + strlen(entry.name) >= sizeof state->path) {
        lf_error cause;
        lf_describe(&cause, "%s: cannot read: the path is too long", entry.name);
        return complain(state, &cause);
    }
    lf_put_text(lf_put_text(state->path + length, slash), entry.name);
    lf_status status =
        entry.is_folder
            ? walk_folder(state)
            : add_file(state, &(input){state->path, .folder = parent, .entry = entry.name});
    state->path[length] = '\0';
    return status;
}

static lf_status walk_folder(walker *state) {
    listing list;
    lf_error cause;
    lf_status status =
        listing_read(&list, state->path, &cause) == LF_OK ? LF_OK : complain(state, &cause);
    for (size_t i = 0; i < list.count && status == LF_OK; i++)
        status = walk_entry(state, list.folder, list.entries[i]);
    listing_free(&list);
    return status;
}

/* `bytes` has a byte to spare, since a sum is checked only by reading past the end. */
static lf_status read_whole(archive_member *member, char *bytes, size_t *size, lf_error *error) {
    for (size_t got = 1; got > 0 && *size <= (size_t)member->size; *size += got)
        LF_TRY(member->content.read(member->content.user, bytes + *size,
                                    (size_t)member->size + 1 - *size, &got, error));
    return LF_OK;
}

static bool has_hidden_part(const char *path) {
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (*path == '.' && strspn(path, ".") < length) return true;
    }
    return false;
}

/* A member goes by the archive's path and its own, as if the archive were a folder. */
static lf_status walk_member(walker *state, const char *path, archive_member *member,
                             selection *chosen) {
    const char *name = member->name + (strncmp(member->name, "./", 2) == 0 ? 2 : 0);
    if (!is_record_name(name) || has_hidden_part(name)) return LF_OK;
    snprintf(state->path, sizeof state->path, "%s/%s", path, name);
    input file = {state->path};
    if (chosen && !selection_find(chosen, file.name, &file.games)) return LF_OK;
    char bytes[4 * SMALL_FILE_BYTES];
    lf_error cause;
    if (member->is_link) {
        lf_describe(&cause, "%s: cannot read a link; unpack the archive", file.name);
        return complain(state, &cause);
    }
    if (member->size > 0 && member->size < (int64_t)sizeof bytes) {
        if (read_whole(member, bytes, &file.size, &cause) != LF_OK) return complain(state, &cause);
        file.bytes = bytes;
    } else {
        file.stream = member->content;
    }
    return add_file(state, &file);
}

static lf_status walk_archive(walker *state, const char *path, selection *chosen) {
    if (!state->crew) return LF_ERROR_UNSUPPORTED;
    archive_file *file = NULL;
    lf_error cause;
    bool is_open =
        archive_file_open(&file, path, &state->run->records->job.settings, &cause) == LF_OK;
    lf_status status = is_open ? LF_OK : complain(state, &cause);
    for (archive_member member; is_open && status == LF_OK;) {
        if (archive_file_next(file, &member, &cause) != LF_OK)
            status = complain(state, &cause);
        else if (member.name)
            status = walk_member(state, path, &member, chosen);
        else
            break;
        if (status == LF_OK) status = program_check_signals();
    }
    archive_file_free(file);
    return status;
}

/* `chosen` is NULL for all of its games. */
static lf_status walk_path(walker *state, const char *path, selection *chosen) {
    lf_file_kind kind = strcmp(path, "-") == 0 ? LF_SPECIAL_FILE : lf_os_facts(path).kind;
    if (kind != LF_FOLDER && !(kind == LF_REGULAR_FILE && is_archive_name(path))) {
        input file = {path, .entry = kind == LF_REGULAR_FILE ? path : NULL};
        if (chosen) selection_find(chosen, path, &file.games);
        return add_file(state, &file);
    }
    uint64_t before = state->files;
    snprintf(state->path, sizeof state->path, "%s", path);
    LF_TRY(kind == LF_FOLDER ? walk_folder(state) : walk_archive(state, path, chosen));
    if (!state->crew || state->files > before || state->quiet || chosen) return LF_OK;
    LF_TRY(crew_catch_up(state->crew, state->error));
    program_warn("%s: no .sgf files in this %s", path, kind == LF_FOLDER ? "folder" : "archive");
    return LF_OK;
}

static lf_status walk_operands(walker *state) {
    for (const char **path = state->run->chosen->paths; *path; path++)
        LF_TRY(walk_path(state, *path, NULL));
    return LF_OK;
}
// NOLINTEND(misc-no-recursion)

static lf_status walk_selection(void *context, const char *path, selection *chosen) {
    walker *state = context;
    if (program_would_overwrite(state->run->chosen->output, path, LF_STDIN))
        return LF_FAIL(state->error, LF_ERROR_ARGUMENT, "goban: --output-file would overwrite '%s'",
                       path);
    LF_TRY(walk_path(state, path, chosen));
    const char *missed = chosen ? selection_missed(chosen) : NULL;
    if (!missed) return LF_OK;
    lf_error cause;
    lf_describe(&cause, "%s: there is no such file of SGF", missed);
    return complain(state, &cause);
}

lf_status walk_games(session *run, walk *games, lf_error *error) {
    walker state = {.run = run,
                    .quiet = games->quiet,
                    .count_at = lf_wall_seconds() + SECONDS_BEFORE_COUNTING,
                    .error = error};
    lf_status status = crew_hire(&state.crew, run, games, error);
    if (status == LF_OK) status = walk_operands(&state);
    if (status == LF_OK && run->chosen->list)
        status = read_selections(run->chosen->list, &run->records->job.settings, walk_selection,
                                 &state, error);
    if (status == LF_OK) status = crew_catch_up(state.crew, error);
    crew_free(state.crew);
    progress_bar_set_files(0, 0);
    return status;
}
