#include "archives.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/bits.h"
#include "core/error.h"
#include "core/memory.h"
#include "os/os.h"

static bool ends_with(const char *path, const char *ending) {
    size_t length = strlen(path);
    return length > strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

bool is_archive_name(const char *path) {
    static const char *const endings[] = {".zip",     ".tar",    ".tar.gz",  ".tgz",
                                          ".tar.bz2", ".tar.xz", ".tar.zst", ".7z"};
    for (size_t i = 0; i < LF_COUNT(endings); i++)
        if (ends_with(path, endings[i])) return true;
    return false;
}

static lf_status fail_without_library(const char *path, lf_error *error) {
    return LF_FAIL(error, LF_ERROR_UNSUPPORTED,
                   "%s: reading archives needs libarchive; unpack it, and give the folder", path);
}

#ifdef HAS_ARCHIVE
#include <archive.h>
#include <archive_entry.h>

/* It is loaded only when needed: with all that it links, it would triple goban's start-up time. */
// clang-format off
#define EACH_FUNCTION(X) \
    X(read_new) X(read_support_filter_all) X(read_support_format_tar) X(read_support_format_zip) \
    X(read_support_format_7zip) X(read_open_filename) X(read_open) X(read_next_header) \
    X(read_data) X(read_free) X(filter_bytes) X(error_string) X(entry_pathname) X(entry_size) \
    X(entry_filetype) X(entry_hardlink)
// clang-format on
#define DECLARE(name) __typeof__(archive_##name) *name; // NOLINT(bugprone-macro-parentheses)
#define LOAD(name)                                                                                 \
    &&(*(void **)&library.name = lf_os_find_function("archive", 13, "archive_" #name))

static struct { EACH_FUNCTION(DECLARE) } library;

enum { BLOCK_BYTES = 64 << 10 };

struct archive_file {
    const char *path;
    const lf_settings *settings;
    struct archive *archive;
    uint64_t unpacked;
    bool has_failed;
    /* libarchive checks no sums of gzip, so that we undo it ourselves. */
    lf_source gzip;
    lf_status gzip_status;
    lf_error gzip_failure;
    char block[BLOCK_BYTES];
};

static la_ssize_t read_gzip(struct archive *archive, void *user, const void **block) {
    (void)archive;
    archive_file *file = user;
    size_t got = 0;
    *block = file->block;
    if (file->gzip_status == LF_OK)
        file->gzip_status =
            lf_source_read(&file->gzip, file->block, BLOCK_BYTES, &got, &file->gzip_failure);
    return file->gzip_status == LF_OK ? (la_ssize_t)got : -1;
}

static lf_status fail_to_read(archive_file *file, lf_error *error) {
    const char *cause = library.error_string(file->archive);
    file->has_failed = true;
    if (file->gzip_status != LF_OK) {
        *error = file->gzip_failure;
        return file->gzip_status;
    }
    return LF_FAIL(error, LF_ERROR_INPUT, "%s: cannot read this archive: %s", file->path,
                   cause ? cause : "it is damaged");
}

lf_status archive_file_open(archive_file **opened, const char *path, const lf_settings *settings,
                            lf_error *error) {
    *opened = NULL;
    if (!(true EACH_FUNCTION(LOAD))) return fail_without_library(path, error);
    archive_file *file = *opened = calloc(1, sizeof *file);
    if (!file) return LF_FAIL_NO_MEMORY(error);
    *file = (archive_file){path, settings, library.read_new()};
    if (!file->archive) return LF_FAIL_NO_MEMORY(error);
    library.read_support_filter_all(file->archive);
    library.read_support_format_tar(file->archive);
    library.read_support_format_zip(file->archive);
    library.read_support_format_7zip(file->archive);
    bool is_gzip = lf_is_gzip_name(path) || ends_with(path, ".tgz");
    if (is_gzip) LF_TRY(lf_source_open(&file->gzip, path, settings, error));
    int outcome = is_gzip ? library.read_open(file->archive, file, NULL, read_gzip, NULL)
                          : library.read_open_filename(file->archive, path, BLOCK_BYTES);
    return outcome == ARCHIVE_OK ? LF_OK : fail_to_read(file, error);
}

void archive_file_free(archive_file *file) {
    if (!file) return;
    library.read_free(file->archive);
    if (file->gzip.name) lf_source_close(&file->gzip);
    free(file);
}

/* Members that are skipped count too, where they had to be unpacked for that. */
static lf_status check_size(archive_file *file, lf_error *error) {
    uint64_t most = file->settings->max_unpacked;
    if (file->unpacked <= most && (uint64_t)library.filter_bytes(file->archive, 0) <= most)
        return LF_OK;
    char limit[LF_SIZE_TEXT];
    file->has_failed = true;
    return LF_FAIL(
        error, LF_ERROR_INPUT,
        "%s: this archive unpacks to more than the limit of %s; --max-unpacked raises it",
        file->path, lf_size_text((double)most, limit));
}

static lf_status read_content(void *user, void *to, size_t room, size_t *got, lf_error *error) {
    archive_file *file = user;
    la_ssize_t count = library.read_data(file->archive, to, room);
    if (count < 0) return fail_to_read(file, error);
    file->unpacked += *got = (size_t)count;
    return check_size(file, error);
}

/* The sum comes last, after the archive's padding. */
static lf_status check_end(archive_file *file, lf_error *error) {
    for (const void *block; file->gzip.name && read_gzip(file->archive, file, &block) > 0;) {
    }
    return file->gzip_status == LF_OK ? LF_OK : fail_to_read(file, error);
}

lf_status archive_file_next(archive_file *file, archive_member *member, lf_error *error) {
    for (*member = (archive_member){0}; !member->name && !file->has_failed;) {
        struct archive_entry *entry = NULL;
        /* libarchive gives names in the locale's charset. */
        lf_os_use_utf8(true);
        int outcome = library.read_next_header(file->archive, &entry);
        const char *name =
            outcome == ARCHIVE_OK || outcome == ARCHIVE_WARN ? library.entry_pathname(entry) : NULL;
        bool is_link =
            name && (library.entry_filetype(entry) == AE_IFLNK || library.entry_hardlink(entry));
        lf_os_use_utf8(false);
        if (outcome == ARCHIVE_EOF) return check_end(file, error);
        if (!name) {
            lf_status status = fail_to_read(file, error);
            /* A name that cannot be decoded costs only its own member. */
            file->has_failed = outcome != ARCHIVE_WARN;
            return status;
        }
        LF_TRY(check_size(file, error));
        if (is_link || library.entry_filetype(entry) == AE_IFREG)
            *member =
                (archive_member){name, library.entry_size(entry), {read_content, file}, is_link};
    }
    return LF_OK;
}

#else

lf_status archive_file_open(archive_file **opened, const char *path, const lf_settings *settings,
                            lf_error *error) {
    (void)settings;
    *opened = NULL;
    return fail_without_library(path, error);
}

void archive_file_free(archive_file *file) {
    (void)file;
}

lf_status archive_file_next(archive_file *file, archive_member *member, lf_error *error) {
    (void)file, (void)error;
    *member = (archive_member){0};
    return LF_OK;
}

#endif
