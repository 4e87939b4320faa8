#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "os/windows/windows.h"

/* The C library's own splitting, which also expands wildcards, since no shell here does. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands, int *start);

const char lf_os_quote[] = "\"", lf_os_inner_quote[] = "\"\"";

static HANDLE main_thread;
static void (*called_later)(void);

static char **arguments_in_utf8(void) {
    int count = 0;
    wchar_t **words = NULL;
    if (__wgetmainargs(&count, &words, &(wchar_t **){NULL}, true, &(int){0}) < 0) return NULL;
    char **texts = calloc((size_t)count + 1, sizeof *texts);
    for (int i = 0; texts && i < count; i++) {
        size_t room = 3 * wcslen(words[i]) + 1;
        texts[i] = malloc(room);
        if (!texts[i] || !lf_windows_utf8(words[i], texts[i], (int)room)) return NULL;
    }
    return texts;
}

char **lf_os_start_program(char **argv) {
    (void)argv;
    for (int fd = LF_STDIN; fd <= LF_STDERR; fd++)
        _setmode(fd, _O_BINARY);
    lf_windows_ready_console();
    char **arguments = arguments_in_utf8();
    if (arguments) return arguments;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

/* Windows runs this on a thread of its own. */
static BOOL WINAPI on_console_event(DWORD event) {
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    lf_windows_on_ending(is_key ? LF_INTERRUPT : LF_TERMINATE);
    CancelSynchronousIo(main_thread);
    /* When the window closes, the process ends as soon as this returns. */
    if (!is_key) Sleep(INFINITE);
    return TRUE;
}

void lf_os_on_ending(void (*note)(int signal)) {
    lf_windows_on_ending = note;
    main_thread = OpenThread(THREAD_TERMINATE, FALSE, GetCurrentThreadId());
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

static void CALLBACK on_timer(void *context, BOOLEAN has_fired) {
    (void)context, (void)has_fired;
    called_later();
}

void lf_os_call_after(int seconds, void (*call)(void)) {
    called_later = call;
    CreateTimerQueueTimer(&(HANDLE){NULL}, NULL, on_timer, NULL, (DWORD)seconds * 1000, 0, 0);
}

/* A library that was found by its name could come from any folder on the path, so none is. */
void *lf_os_find_function(const char *library, int version, const char *name) {
    (void)library, (void)version, (void)name;
    return NULL;
}

void lf_os_use_utf8(bool is_wanted) {
    (void)is_wanted;
}

void lf_os_end_now(int status) {
    lf_windows_restore_console();
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    abort();
}
