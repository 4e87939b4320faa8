#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "os/unix/unix.h"

_Static_assert(SIGINT == LF_INTERRUPT && SIGPIPE == LF_BROKEN_PIPE && SIGTERM == LF_TERMINATE,
               "signals have their usual numbers");

const char lf_os_quote[] = "'", lf_os_inner_quote[] = "'\\''";

static void (*volatile called_later)(void);

char **lf_os_start_program(char **argv) {
    /* Otherwise an output file could get a closed stream's number, and with it the stream's text.
     */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && errno == EBADF) (void)!open("/dev/null", O_RDONLY);
    /* A file past `ulimit -f` is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

/* Without SA_RESTART, so that a waiting read or write returns. */
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigaction(number, &action, NULL);
}

/* As under nohup, a signal that the parent had ignored stays ignored. */
static void catch_unless_ignored(int number, void (*handler)(int)) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        catch_signal(number, handler);
}

static void on_alarm(int number) {
    (void)number;
    called_later();
}

void lf_os_on_ending(void (*note)(int signal)) {
    catch_signal(SIGINT, note);
    catch_unless_ignored(SIGTERM, note);
    catch_unless_ignored(SIGHUP, note);
    /* Python leaves this one ignored, and it starts a wheel's programs. */
    catch_signal(SIGPIPE, note);
}

void lf_os_call_after(int seconds, void (*call)(void)) {
    called_later = call;
    catch_signal(SIGALRM, on_alarm);
    alarm((unsigned)seconds);
}

void *lf_os_find_function(const char *library, int version, const char *name) {
    char file[64];
    lf_unix_name_library(file, sizeof file, library, version);
    void *handle = dlopen(file, RTLD_LAZY);
    return handle ? dlsym(handle, name) : NULL;
}

void lf_os_use_utf8(bool is_wanted) {
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, lf_unix_utf8_locale, (locale_t)0);
    uselocale(is_wanted && utf8 ? utf8 : LC_GLOBAL_LOCALE);
}

void lf_os_end_now(int status) {
    _exit(status);
}
