#include "program.h"

#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "progress_bar.h"

enum { EXIT_BY_SIGNAL = 128, SECONDS_TO_WIND_UP = 2 };

static const char *own_name;
static atomic_int ending_signal, is_patient;
static bool has_shield, has_stopped_stepping;
static double stepping_due = INFINITY;
static bool (*progress_check)(void *context);
static void *progress_context;

static void end_now(void) {
    static const char message[] = "interrupted\n";
    lf_os_give_terminal_back();
    lf_os_write(LF_STDERR, message, sizeof message - 1);
    lf_os_end_now(EXIT_BY_SIGNAL + ending_signal);
}

/* The work stops at its next progress report. If that is slow to come, a timer ends the process,
 * which is safe since outputs are only ever replaced whole. */
static void note_signal(int number) {
    if (ending_signal == LF_INTERRUPT && number == LF_INTERRUPT && is_patient) end_now();
    if (ending_signal) return;
    ending_signal = number;
    if (!is_patient) lf_os_call_after(SECONDS_TO_WIND_UP, end_now);
}

static bool on_progress(void *user, const lf_progress *progress) {
    (void)user;
    progress_bar_update(progress);
    if (has_shield) return true;
    if (ending_signal || (progress_check && !progress_check(progress_context))) return false;
    has_stopped_stepping = progress->activity == LF_ACTIVITY_STEPPING && progress->done > 0 &&
                           stepping_due < INFINITY && lf_wall_seconds() >= stepping_due;
    return !has_stopped_stepping;
}

void program_say(const char *format, ...) {
    char text[2 * LF_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int64_t count = 1;
    for (const char *rest = text; *rest && count > 0; rest += lf_max(count, 0))
        count = lf_os_write(LF_STDERR, rest, strlen(rest));
}

static void on_warning(void *user, const char *message) {
    (void)user;
    progress_bar_clear();
    program_say("warning: %s\n", message);
}

lf_settings program_start(const char *name, char ***argv) {
    own_name = name;
    *argv = lf_os_start_program(*argv);
    lf_os_on_ending(note_signal);
    progress_bar_start();

    lf_settings settings = lf_default_settings();
    settings.on_progress = on_progress;
    settings.on_warning = on_warning;
    return settings;
}

const char *program_name(void) {
    return own_name;
}

int program_finish(lf_status status, const lf_error *error) {
    progress_bar_clear();
    if (status == LF_OK) return EXIT_SUCCESS;
    if (ending_signal) {
        if (ending_signal != LF_BROKEN_PIPE) program_say("%s: interrupted\n", own_name);
        return EXIT_BY_SIGNAL + ending_signal;
    }
    program_say("%s\n", error->message);
    return status == LF_ERROR_ARGUMENT ? EXIT_WRONG_CALL : EXIT_FAILURE;
}

void program_on_progress(bool (*may_go_on)(void *context), void *context) {
    progress_check = may_go_on;
    progress_context = context;
}

void program_stop_stepping_at(double seconds) {
    stepping_due = seconds;
    has_stopped_stepping = false;
}

bool program_stopped_stepping(void) {
    return has_stopped_stepping;
}

void program_shield(bool is_shielded) {
    has_shield = is_shielded;
}

void program_wind_up_patiently(void) {
    is_patient = true;
}

int program_ending_signal(void) {
    return ending_signal;
}

void program_wrong_call(const char *format, ...) {
    lf_error error;
    va_list arguments;
    va_start(arguments, format);
    lf_describe_list(&error, format, arguments);
    va_end(arguments);
    program_say("%s: %s\n", own_name, error.message);
    exit(EXIT_WRONG_CALL);
}

void program_warn(const char *format, ...) {
    lf_error warning;
    va_list arguments;
    va_start(arguments, format);
    lf_describe_list(&warning, format, arguments);
    va_end(arguments);
    on_warning(NULL, warning.message);
}

void program_begin_showing(const lf_output *output) {
    if (lf_output_is_terminal(output)) progress_bar_hide(true);
}

lf_status program_end_showing(lf_output *output, lf_error *error) {
    if (!lf_output_is_terminal(output)) return LF_OK;
    LF_TRY(lf_output_flush(output, error));
    progress_bar_hide(false);
    return LF_OK;
}

lf_terminal_size program_terminal_size(int stream) {
    lf_terminal_size size = lf_os_terminal_size(stream);
    return (lf_terminal_size){size.columns ? size.columns : 80, size.rows ? size.rows : 24};
}

bool program_may_use_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = lf_os_terminal_name();
    return !(no_colour && *no_colour) && terminal && strcmp(terminal, "dumb") != 0;
}

bool program_may_move_cursor(void) {
    const char *terminal = lf_os_terminal_name();
    return !terminal || strcmp(terminal, "dumb") != 0;
}

lf_status program_sleep(double seconds) {
    double due = lf_wall_seconds() + seconds;
    /* In short naps, since the signal may go to another thread. */
    for (double left; !ending_signal && (left = due - lf_wall_seconds()) > 0;)
        lf_os_nap(left < 0.1 ? left : 0.1);
    return program_check_signals();
}

lf_status program_check_signals(void) {
    return ending_signal ? LF_CANCELLED : LF_OK;
}
