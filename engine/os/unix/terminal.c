#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "os/os.h"

enum { MS_WITHIN_A_KEY = 20 };

static const char *entering, *leaving;
static int keyboard = -1;
static struct termios usual_modes;
static volatile sig_atomic_t is_taken, needs_redraw;

const char *lf_os_terminal_name(void) {
    return getenv("TERM");
}

lf_terminal_size lf_os_terminal_size(int fd) {
    struct winsize size = {0};
    ioctl(fd, TIOCGWINSZ, &size);
    return (lf_terminal_size){size.ws_col, size.ws_row};
}

static void enter(void) {
    is_taken = true;
    if (keyboard >= 0) {
        struct termios modes = usual_modes;
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        tcsetattr(keyboard, TCSANOW, &modes);
    }
    (void)!write(STDOUT_FILENO, entering, strlen(entering));
}

void lf_os_give_terminal_back(void) {
    if (!is_taken) return;
    is_taken = false;
    if (keyboard >= 0) tcsetattr(keyboard, TCSANOW, &usual_modes);
    (void)!write(STDOUT_FILENO, leaving, strlen(leaving));
}

static void on_resize(int number) {
    (void)number;
    needs_redraw = true;
}

/* Lets the signal do what it would have done. Only a stop comes back from that. */
static void on_leaving(int number) {
    int saved = errno;
    bool was_taken = is_taken;
    lf_os_give_terminal_back();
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
    if (keyboard >= FD_SETSIZE || (foreground > 0 && foreground != getpgrp()) ||
        tcgetattr(keyboard, &usual_modes) != 0) {
        close(keyboard);
        keyboard = -1;
    }
}

void lf_os_take_terminal(const char *enter_text, const char *leave_text) {
    static const int stops[] = {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS,
                                SIGFPE,  SIGILL,  SIGUSR1, SIGUSR2, SIGXCPU};
    entering = enter_text, leaving = leave_text;
    open_keyboard();
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
        sigaction(stops[i], &(struct sigaction){.sa_handler = on_leaving, .sa_flags = SA_NODEFER},
                  NULL);
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize}, NULL);
    atexit(lf_os_give_terminal_back);
    enter();
}

/* On macOS, poll() cannot wait for a terminal. */
static int read_byte(int milliseconds) {
    fd_set waiting;
    FD_ZERO(&waiting);
    if (keyboard >= 0) FD_SET(keyboard, &waiting);
    struct timeval most = {milliseconds / 1000, (suseconds_t)(milliseconds % 1000) * 1000};
    unsigned char byte = LF_KEY_NONE;
    if (select(keyboard + 1, &waiting, NULL, NULL, &most) > 0 && read(keyboard, &byte, 1) == 0)
        keyboard = -1;
    return byte;
}

int lf_os_key(double seconds) {
    int key = needs_redraw ? LF_KEY_NONE : read_byte((int)(seconds * 1000 + 0.999));
    if (key == LF_KEY_NONE && needs_redraw) {
        needs_redraw = false;
        return LF_KEY_REDRAW;
    }
    if (key != '\033') return key;
    key = read_byte(MS_WITHIN_A_KEY);
    if (key != '[' && key != 'O') return LF_KEY_NONE;
    do
        key = read_byte(MS_WITHIN_A_KEY);
    while (key >= '0' && key <= ';');
    return key >= 'A' && key <= 'D' ? LF_KEY_UP + (key - 'A') : LF_KEY_NONE;
}

bool lf_os_has_keys(void) {
    return keyboard >= 0;
}
