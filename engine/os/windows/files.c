#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "os/windows/windows.h"

enum { MOST_BYTES_A_CALL = 1 << 30, MS_FOR_CTRL_C_TO_ARRIVE = 100 };

void (*lf_windows_on_ending)(int signal);

static int errno_for(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
    case ERROR_BROKEN_PIPE: return EPIPE;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_OPERATION_ABORTED: return EINTR;
    default: return EIO;
    }
}

bool lf_windows_fail(void) {
    errno = errno_for(GetLastError());
    return false;
}

bool lf_windows_path(const char *path, wchar_t wide[LF_PATH_SIZE]) {
    static const wchar_t on_drive[] = L"\\\\?\\";
    static const wchar_t on_network[] = L"\\\\?\\UNC";
    enum { ROOM = LF_PATH_SIZE - sizeof on_network };
    wchar_t full[ROOM];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LF_PATH_SIZE))
        return lf_windows_fail();
    DWORD length = GetFullPathNameW(wide, ROOM, full, NULL);
    if (length == 0 || length >= ROOM) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    bool has_two_slashes = full[0] == L'\\';
    bool is_device = has_two_slashes && (full[2] == L'.' || full[2] == L'?') && full[3] == L'\\';
    wcscpy(wide, is_device ? L"" : has_two_slashes ? on_network : on_drive);
    wcscat(wide, full + (has_two_slashes && !is_device));
    return true;
}

bool lf_windows_utf8(const wchar_t *wide, char *text, int room) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL) || lf_windows_fail();
}

HANDLE lf_windows_handle(int fd) {
    static const DWORD streams[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return fd >= LF_STDIN && fd <= LF_STDERR ? GetStdHandle(streams[fd]) : LongToHandle(fd);
}

int lf_windows_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t wide[LF_PATH_SIZE];
    if (!lf_windows_path(path, wide)) return -1;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, flags, NULL);
    if (file != INVALID_HANDLE_VALUE) return HandleToLong(file);
    lf_windows_fail();
    DWORD attributes = errno == EACCES ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY))
        errno = EISDIR;
    return -1;
}

int lf_windows_duplicate(int fd) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    if (DuplicateHandle(self, lf_windows_handle(fd), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return HandleToLong(copy);
    lf_windows_fail();
    return -1;
}

lf_file_facts lf_os_facts_of(int fd) {
    BY_HANDLE_FILE_INFORMATION file;
    DWORD type = GetFileType(lf_windows_handle(fd));
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(lf_windows_handle(fd), &file))
        return (lf_file_facts){type == FILE_TYPE_UNKNOWN ? LF_NO_FILE : LF_SPECIAL_FILE};
    bool is_folder = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (lf_file_facts){is_folder ? LF_FOLDER : LF_REGULAR_FILE,
                           is_folder ? 0 : (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
                           file.dwVolumeSerialNumber,
                           (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow};
}

/* To open a pipe would use up its other end's connection. */
static bool is_device(const char *path) {
    wchar_t wide[LF_PATH_SIZE];
    return lf_windows_path(path, wide) && wide[2] == L'.';
}

lf_file_facts lf_os_facts(const char *path) {
    if (is_device(path)) return (lf_file_facts){LF_SPECIAL_FILE};
    int fd = lf_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (fd < 0) return (lf_file_facts){LF_NO_FILE};
    lf_file_facts facts = lf_os_facts_of(fd);
    lf_os_close(fd);
    return facts;
}

const char *lf_os_last_part(const char *path) {
    const char *last = path + (path[0] && path[1] == ':' ? 2 : 0);
    for (const char *c = last; *c; c++)
        if (*c == '/' || *c == '\\') last = c + 1;
    return last;
}

bool lf_os_is_same_name(const char *first, const char *second) {
    wchar_t wide[2][LF_PATH_SIZE];
    return lf_windows_path(first, wide[0]) && lf_windows_path(second, wide[1]) &&
           CompareStringOrdinal(wide[0], -1, wide[1], -1, TRUE) == CSTR_EQUAL;
}

int lf_os_open(const char *path) {
    return strcmp(path, "-") == 0 ? lf_windows_duplicate(LF_STDIN)
                                  : lf_windows_open(path, GENERIC_READ, OPEN_EXISTING, 0);
}

static DWORD portion(size_t size) {
    return size < MOST_BYTES_A_CALL ? (DWORD)size : MOST_BYTES_A_CALL;
}

int64_t lf_os_read(int fd, void *to, size_t room) {
    DWORD got = 0;
    SetLastError(ERROR_SUCCESS);
    bool worked = ReadFile(lf_windows_handle(fd), to, portion(room), &got, NULL);
    if (got > 0) return got;
    /* Ctrl-C makes a console's read succeed with nothing, which must not pass for the end. */
    lf_windows_fail();
    if (errno == EINTR) Sleep(MS_FOR_CTRL_C_TO_ARRIVE);
    return errno != EINTR && (worked || errno == EPIPE) ? 0 : -1;
}

static int64_t write_to(int fd, const void *bytes, size_t size, OVERLAPPED *place) {
    DWORD written = 0;
    if (WriteFile(lf_windows_handle(fd), bytes, portion(size), &written, place)) return written;
    lf_windows_fail();
    if (errno == EPIPE && lf_windows_on_ending) lf_windows_on_ending(LF_BROKEN_PIPE);
    return -1;
}

/* Messages come whole, and must not depend on the console's code page, which another program of a
 * pipeline may be using. */
static bool show_message(const char *text, size_t size) {
    wchar_t wide[LF_PATH_SIZE];
    int length = MultiByteToWideChar(CP_UTF8, 0, text, (int)portion(size), wide, LF_PATH_SIZE);
    return length > 0 &&
           WriteConsoleW(lf_windows_handle(LF_STDERR), wide, (DWORD)length, &(DWORD){0}, NULL);
}

int64_t lf_os_write(int fd, const void *bytes, size_t size) {
    if (fd == LF_STDERR && lf_os_is_terminal(fd) && show_message(bytes, size)) return (int64_t)size;
    return write_to(fd, bytes, size, NULL);
}

int64_t lf_os_position(int fd) {
    LARGE_INTEGER position = {0};
    if (SetFilePointerEx(lf_windows_handle(fd), position, &position, FILE_CURRENT))
        return position.QuadPart;
    lf_windows_fail();
    return -1;
}

bool lf_os_seek(int fd, int64_t offset) {
    LARGE_INTEGER position = {.QuadPart = offset};
    return SetFilePointerEx(lf_windows_handle(fd), position, NULL, FILE_BEGIN) || lf_windows_fail();
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

int64_t lf_os_read_at(int fd, void *to, size_t room, uint64_t offset) {
    OVERLAPPED place = place_at(offset);
    DWORD got = 0;
    if (ReadFile(lf_windows_handle(fd), to, portion(room), &got, &place)) return got;
    lf_windows_fail();
    return -1;
}

/* Such a write moves the file's position too, so that is put back. */
int64_t lf_os_write_at(int fd, const void *bytes, size_t size, uint64_t offset) {
    OVERLAPPED place = place_at(offset);
    int64_t usual = lf_os_position(fd);
    int64_t written = write_to(fd, bytes, size, &place);
    return written < 0 || lf_os_seek(fd, usual) ? written : -1;
}

void lf_os_close(int fd) {
    CloseHandle(lf_windows_handle(fd));
}

bool lf_os_is_terminal(int fd) {
    return GetConsoleMode(lf_windows_handle(fd), &(DWORD){0});
}
