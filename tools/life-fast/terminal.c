#include "terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/program.h"

enum { MS_WITHIN_A_KEY = 20 };

/* The other screen, no cursor and no line wrapping; and back. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE[] = "\033[?7h\033[?25h\033[?1049l";

static int keyboard = -1;
static struct termios usual_modes;
static volatile sig_atomic_t is_taken, needs_redraw;

static void enter(void) {
    is_taken = true;
    if (keyboard >= 0) {
        struct termios modes = usual_modes;
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        tcsetattr(keyboard, TCSANOW, &modes);
    }
    (void)!write(STDOUT_FILENO, ENTER, sizeof ENTER - 1);
}

void terminal_give_back(void) {
    if (!is_taken) return;
    is_taken = false;
    if (keyboard >= 0) tcsetattr(keyboard, TCSANOW, &usual_modes);
    (void)!write(STDOUT_FILENO, LEAVE, sizeof LEAVE - 1);
}

static void on_resize(int number) {
    (void)number;
    needs_redraw = true;
}

/* Lets the signal do what it would have done. Only a stop comes back from that. */
static void on_leaving(int number) {
    int saved = errno;
    bool was_taken = is_taken;
    terminal_give_back();
    struct sigaction own;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
    raise(number);
    sigaction(number, &own, NULL);
    if (was_taken) enter();
    needs_redraw = true;
    errno = saved;
}

/* Standard input may be the pattern, so keys come from the terminal itself. A job in the
 * background gets none. */
static void open_keyboard(void) {
    const char *name = ttyname(STDOUT_FILENO);
    keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (keyboard < 0 && name) keyboard = open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (keyboard < 0) return;
    pid_t foreground = tcgetpgrp(keyboard);
    if ((foreground > 0 && foreground != getpgrp()) || tcgetattr(keyboard, &usual_modes) != 0) {
        close(keyboard);
        keyboard = -1;
    }
}

void terminal_take(void) {
    static const int leaving[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,
                                  SIGFPE,  SIGILL,  SIGUSR1, SIGUSR2, SIGXCPU};
    open_keyboard();
    for (size_t i = 0; i < LF_COUNT(leaving); i++)
        sigaction(leaving[i], &(struct sigaction){.sa_handler = on_leaving, .sa_flags = SA_NODEFER},
                  NULL);
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize}, NULL);
    program_on_sudden_end(terminal_give_back);
    atexit(terminal_give_back);
    enter();
}

static int read_byte(int milliseconds) {
    struct pollfd waiting = {.fd = keyboard, .events = POLLIN};
    unsigned char byte = KEY_NONE;
    if (poll(&waiting, 1, milliseconds) > 0 && read(keyboard, &byte, 1) == 0) keyboard = -1;
    return byte;
}

int terminal_key(double seconds) {
    int key = needs_redraw ? KEY_NONE : read_byte((int)(seconds * 1000 + 0.999));
    if (key == KEY_NONE && needs_redraw) {
        needs_redraw = false;
        return KEY_REDRAW;
    }
    if (key != '\033') return key;
    key = read_byte(MS_WITHIN_A_KEY);
    if (key != '[' && key != 'O') return KEY_NONE;
    do
        key = read_byte(MS_WITHIN_A_KEY);
    while (key >= '0' && key <= ';');
    return key >= 'A' && key <= 'D' ? KEY_UP + (key - 'A') : KEY_NONE;
}

bool terminal_has_keys(void) {
    return keyboard >= 0;
}
