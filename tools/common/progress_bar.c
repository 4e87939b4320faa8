#include "progress_bar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"

static const double QUIET_SECONDS = 1;
static const double SECONDS_A_FRAME = 0.1;
enum { BAR_CELLS = 20, FIELD_SIZE = 32 };

static struct {
    bool enabled, hidden, coloured;
    int shown_columns;
    double next_frame;
    lf_activity activity;
    double activity_start;
    bool run_is_of_files;
    uint64_t run_done, run_total;
} bar;

void progress_bar_start(void) {
    bar.enabled = lf_os_is_terminal(LF_STDERR);
    bar.coloured = program_may_use_colour();
    bar.activity_start = lf_wall_seconds();
    bar.next_frame = bar.activity_start + QUIET_SECONDS;
}

static const char *amount_text(double amount, char text[FIELD_SIZE]) {
    const char *prefix = " kMGTPE";
    for (; amount >= 999.5 && prefix[1]; prefix++)
        amount /= 1000;
    snprintf(text, FIELD_SIZE, "%.3g %.*s", amount, *prefix != ' ', prefix);
    return text;
}

static const char *duration_text(double seconds, char text[FIELD_SIZE]) {
    if (seconds < 100)
        snprintf(text, FIELD_SIZE, "%.0f s", seconds);
    else if (seconds < 100 * 60)
        snprintf(text, FIELD_SIZE, "%.0f min", seconds / 60);
    else if (seconds < 100 * 3600)
        snprintf(text, FIELD_SIZE, "%.1f h", seconds / 3600);
    else
        snprintf(text, FIELD_SIZE, "%.3g days", seconds / 86400);
    return text;
}

static void draw(lf_progress progress, double seconds) {
    static const char *const verbs[] = {
        [LF_ACTIVITY_READING] = "reading",     [LF_ACTIVITY_STEPPING] = "stepping",
        [LF_ACTIVITY_WRITING] = "writing",     [LF_ACTIVITY_GO] = "working",
        [LF_ACTIVITY_SEARCHING] = "searching", [LF_ACTIVITY_PLAYING] = "playing"};
    const char *unit = progress.activity == LF_ACTIVITY_STEPPING    ? "gen"
                       : progress.activity == LF_ACTIVITY_GO        ? "points"
                       : progress.activity == LF_ACTIVITY_SEARCHING ? "soups"
                       : progress.activity == LF_ACTIVITY_PLAYING   ? "games"
                       : bar.run_is_of_files                        ? "files"
                                                                    : "B";
    double rate = (double)progress.done / seconds;
    char rate_text[FIELD_SIZE];
    char other[FIELD_SIZE];
    char line[160];
    amount_text(rate, rate_text);

    if (progress.total >= progress.done) {
        double share = (double)progress.done / (double)progress.total;
        char cells[BAR_CELLS + 1] = "";
        for (int i = 0; i < BAR_CELLS; i++)
            cells[i] = i < share * BAR_CELLS - 0.5 ? '#' : '.';
        snprintf(line, sizeof line, "%s [%s] %3d%%  %s%s/s  %s left", verbs[progress.activity],
                 cells, (int)(share * 100), rate_text, unit,
                 duration_text((double)(progress.total - progress.done) / rate, other));
    } else {
        snprintf(line, sizeof line, "%s %s%s  %s%s/s", verbs[progress.activity],
                 amount_text((double)progress.done, other), unit, rate_text, unit);
    }

    /* Padded to cover the last frame, and cut so that it never wraps. */
    int most = program_terminal_size(LF_STDERR).columns - 1;
    bar.shown_columns = (int)lf_min(lf_max((int64_t)strlen(line), bar.shown_columns), most);
    program_say("\r%s%-*.*s%s", bar.coloured ? "\033[36m" : "", bar.shown_columns,
                bar.shown_columns, line, bar.coloured ? "\033[0m" : "");
}

void progress_bar_update(const lf_progress *progress) {
    if (!bar.enabled || bar.hidden) return;
    lf_progress shown = *progress;
    if (bar.run_done < bar.run_total) {
        uint64_t in_this_call = progress->activity == LF_ACTIVITY_STEPPING ? progress->done : 0;
        shown = (lf_progress){bar.run_is_of_files ? LF_ACTIVITY_READING : LF_ACTIVITY_STEPPING,
                              bar.run_done + in_this_call, bar.run_total};
    }
    /* Output of unknown size beside reading is a by-product, and the reading is the progress. */
    if (shown.activity == LF_ACTIVITY_WRITING && shown.total == 0 &&
        bar.activity == LF_ACTIVITY_READING)
        return;
    double now = lf_wall_seconds();
    if (shown.activity != bar.activity) {
        bar.activity = shown.activity;
        bar.activity_start = now;
    } else if (now >= bar.next_frame && shown.done > 0) {
        bar.next_frame = now + SECONDS_A_FRAME;
        draw(shown, now - bar.activity_start);
    }
}

void progress_bar_set_run(uint64_t done, uint64_t total) {
    bar.run_done = done;
    bar.run_total = total;
    if (done < total) progress_bar_update(&(lf_progress){LF_ACTIVITY_STEPPING, 0, 0});
}

void progress_bar_set_files(uint64_t done, uint64_t total) {
    bar.run_is_of_files = done < total;
    progress_bar_set_run(done, total);
}

bool progress_bar_is_enabled(void) {
    return bar.enabled;
}

void progress_bar_clear(void) {
    if (bar.shown_columns > 0) program_say("\r%*s\r", bar.shown_columns, "");
    bar.shown_columns = 0;
}

void progress_bar_hide(bool hidden) {
    progress_bar_clear();
    bar.hidden = hidden;
    /* Results that keep coming are progress enough. */
    if (!hidden) bar.next_frame = lf_wall_seconds() + QUIET_SECONDS;
}
