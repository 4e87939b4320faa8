/* What the files for Windows share. */
#ifndef LF_OS_WINDOWS_WINDOWS_H
#define LF_OS_WINDOWS_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/os.h"

/* Sets errno from GetLastError(), and returns false. */
bool lf_windows_fail(void);

/* The full path, in a form that may be longer than MAX_PATH. */
bool lf_windows_path(const char *path, wchar_t wide[LF_PATH_SIZE]);
bool lf_windows_utf8(const wchar_t *wide, char *text, int room);

/* An fd is a standard stream's number or a handle, which is a multiple of 4 and fits in 32 bits.
 * The C library's own would translate bytes, and differ between the two C libraries. */
HANDLE lf_windows_handle(int fd);
int lf_windows_open(const char *path, DWORD access, DWORD creation, DWORD flags);
int lf_windows_duplicate(int fd);

/* Makes the console take UTF-8 and escape codes, until the second is called or the program exits.
 */
void lf_windows_ready_console(void);
void lf_windows_restore_console(void);

/* A program's callback, which a write to a closed pipe calls too. */
extern void (*lf_windows_on_ending)(int signal);

#endif
