#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/windows/windows.h"

static UINT usual_page; /* 0 if the console is left alone */
static DWORD usual_mode, usual_keyboard_mode;
static bool takes_escapes;

static const char *volatile leaving;
static HANDLE keyboard = INVALID_HANDLE_VALUE;

static void finish(void) {
    fflush(NULL);
    lf_windows_restore_console();
}

/* The programs of a pipeline share one console, so only the last changes it. */
void lf_windows_ready_console(void) {
    HANDLE screen = lf_windows_handle(LF_STDOUT);
    if (!GetConsoleMode(screen, &usual_mode)) return;
    usual_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    takes_escapes = SetConsoleMode(screen, usual_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    atexit(finish);
}

void lf_windows_restore_console(void) {
    if (!usual_page) return;
    SetConsoleOutputCP(usual_page);
    SetConsoleMode(lf_windows_handle(LF_STDOUT), usual_mode);
}

const char *lf_os_terminal_name(void) {
    const char *given = getenv("TERM");
    return !takes_escapes ? "dumb" : given ? given : "xterm";
}

lf_terminal_size lf_os_terminal_size(int fd) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(lf_windows_handle(fd), &screen)) return (lf_terminal_size){0};
    SMALL_RECT window = screen.srWindow;
    return (lf_terminal_size){window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

void lf_os_take_terminal(const char *enter_text, const char *leave_text) {
    /* Standard input may be the pattern, so keys come from the console itself. */
    keyboard = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE,
                           FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (GetConsoleMode(keyboard, &usual_keyboard_mode))
        SetConsoleMode(keyboard, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT);
    leaving = leave_text;
    atexit(lf_os_give_terminal_back);
    lf_os_write(LF_STDOUT, enter_text, strlen(enter_text));
}

void lf_os_give_terminal_back(void) {
    const char *text = leaving;
    if (!text) return;
    leaving = NULL;
    SetConsoleMode(keyboard, usual_keyboard_mode);
    lf_os_write(LF_STDOUT, text, strlen(text));
}

static int key_of(const INPUT_RECORD *input) {
    if (input->EventType == WINDOW_BUFFER_SIZE_EVENT) return LF_KEY_REDRAW;
    const KEY_EVENT_RECORD *key = &input->Event.KeyEvent;
    if (input->EventType != KEY_EVENT || !key->bKeyDown) return LF_KEY_NONE;
    switch (key->wVirtualKeyCode) {
    case VK_UP: return LF_KEY_UP;
    case VK_DOWN: return LF_KEY_DOWN;
    case VK_RIGHT: return LF_KEY_RIGHT;
    case VK_LEFT: return LF_KEY_LEFT;
    default: return key->uChar.UnicodeChar < 0x80 ? key->uChar.UnicodeChar : LF_KEY_NONE;
    }
}

int lf_os_key(double seconds) {
    INPUT_RECORD input;
    if (!lf_os_has_keys()) lf_os_nap(seconds);
    bool has_input =
        lf_os_has_keys() &&
        WaitForSingleObject(keyboard, (DWORD)(seconds * 1000 + 0.999)) == WAIT_OBJECT_0 &&
        ReadConsoleInputW(keyboard, &input, 1, &(DWORD){0});
    return has_input ? key_of(&input) : LF_KEY_NONE;
}

bool lf_os_has_keys(void) {
    return keyboard != INVALID_HANDLE_VALUE;
}
