#include "watch.h"

#include <inttypes.h>
#include <math.h>

#include "common/program.h"
#include "common/progress_bar.h"
#include "glyphs.h"

enum { TEXT_ROWS = 2, PANS_A_SCREEN = 6, MOST_COLUMNS = 4096, MOST_ROWS = 2048 };

/* The other screen, no cursor and no line wrapping; and back. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE[] = "\033[?7h\033[?25h\033[?1049l";

/* A signal may go to another thread, so no wait is longer than this. */
static const double LONGEST_WAIT = 0.1;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static lf_terminal_size room_for_cells(void) {
    lf_terminal_size size = program_terminal_size(LF_STDOUT);
    return (lf_terminal_size){(int)clamp(size.columns, 1, MOST_COLUMNS),
                              (int)clamp(size.rows - TEXT_ROWS, 1, MOST_ROWS)};
}

/* The world's squares at this level: its grid, or the whole range of coordinates. */
static lf_box limits_of(const watch *viewer, const lf_world *world, int shift) {
    int64_t most = LF_MAX_COORDINATE >> shift;
    if (lf_world_edges(world) == LF_EDGES_INFINITE) return (lf_box){-most, -most, most, most};
    return life_squares(world, viewer->seen, shift);
}

/* Up to `count` squares around *middle, which is pulled in as far as that takes. */
static void window_on_axis(int64_t *middle, int shift, int64_t count, int64_t *first,
                           int64_t *last) {
    if (*last - count < *first) return;
    int64_t wanted = (*middle >> shift) - count / 2;
    *first = clamp(wanted, *first, *last - count + 1);
    *last = *first + count - 1;
    if (*first != wanted) *middle = (*first + count / 2) * (INT64_C(1) << shift);
}

static lf_box choose_squares(watch *viewer, const lf_world *world) {
    lf_terminal_size room = room_for_cells();
    if (!viewer->steered) viewer->level = glyphs_fit(world, viewer->seen, room);
    glyph_shape shape = glyph_shape_of(viewer->level);
    if (!viewer->steered) {
        lf_box cells = life_squares(world, viewer->seen, 0);
        viewer->x = cells.xmin / 2 + cells.xmax / 2;
        viewer->y = cells.ymin / 2 + cells.ymax / 2;
    }
    lf_box box = viewer->steered ? limits_of(viewer, world, shape.shift)
                                 : life_squares(world, viewer->seen, shape.shift);
    window_on_axis(&viewer->x, shape.shift, (int64_t)room.columns * shape.across, &box.xmin,
                   &box.xmax);
    window_on_axis(&viewer->y, shape.shift, (int64_t)room.rows * shape.down, &box.ymin, &box.ymax);
    return box;
}

static lf_status write_frame(watch *viewer, const lf_world *world, const char *line_end,
                             lf_error *error) {
    lf_box squares = choose_squares(viewer, world);
    char population[LF_POPULATION_TEXT_SIZE];
    lf_output_printf(viewer->output, NULL, "generation %" PRIu64 "  population %s",
                     lf_world_generation(world), lf_world_population_text(world, population));
    int shift = glyph_shape_of(viewer->level).shift;
    if (shift > 0)
        lf_output_printf(viewer->output, NULL, "  scale 1/%" PRId64, INT64_C(1) << shift);
    lf_output_printf(viewer->output, NULL, "%s%s", viewer->paused ? "  paused" : "", line_end);
    return glyphs_write(viewer->output, world, squares, viewer->level, line_end, error);
}

/* Each line is cleared before it is written: after a full line, that would eat its last cell. */
static lf_status draw(watch *viewer, const lf_world *world, lf_error *error) {
    lf_output_printf(viewer->output, NULL, "\033[H\033[K");
    LF_TRY(write_frame(viewer, world, "\r\n\033[K", error));
    lf_output_printf(viewer->output, NULL, "\033[J%s",
                     lf_os_has_keys() ? "space pause  arrows pan  + - zoom  f fit  q quit" : "");
    return lf_output_flush(viewer->output, error);
}

static void pan(watch *viewer, int key) {
    lf_terminal_size room = room_for_cells();
    glyph_shape shape = glyph_shape_of(viewer->level);
    bool sideways = key == LF_KEY_LEFT || key == LF_KEY_RIGHT;
    int squares = sideways ? (room.columns / PANS_A_SCREEN + 1) * shape.across
                           : (room.rows / PANS_A_SCREEN + 1) * shape.down;
    int64_t cells = (int64_t)fmin(ldexp(squares, shape.shift), (double)LF_MAX_COORDINATE / 2);
    int64_t *moved = sideways ? &viewer->x : &viewer->y;
    *moved = clamp(*moved + (key == LF_KEY_LEFT || key == LF_KEY_UP ? -cells : cells),
                   -LF_MAX_COORDINATE, LF_MAX_COORDINATE);
}

static void obey(watch *viewer, int key) {
    bool zooms = key == '+' || key == '=' || key == '-';
    bool pans = key >= LF_KEY_UP && key <= LF_KEY_LEFT;
    if (key == ' ') viewer->paused = !viewer->paused;
    if (key == 'q' || key == 'Q') viewer->quit = true;
    if (zooms) viewer->level = (int)clamp(viewer->level + (key == '-' ? 1 : -1), 0, FARTHEST_LEVEL);
    if (pans) pan(viewer, key);
    viewer->steered = key != 'f' && (viewer->steered || zooms || pans);
}

/* Lets `q` end a long step too. Other keys take effect at the next frame. */
static bool may_go_on(void *context) {
    watch *viewer = context;
    obey(viewer, lf_os_key(0));
    return !viewer->quit;
}

lf_status watch_frame(watch *viewer, const lf_world *world, lf_error *error) {
    if (!viewer->started) {
        viewer->started = true;
        viewer->seen = NOTHING_SEEN;
        progress_bar_hide(true);
        lf_os_take_terminal(ENTER, LEAVE);
    }
    program_on_progress(NULL, NULL);
    life_extend_box(&viewer->seen, world);
    LF_TRY(draw(viewer, world, error));
    double due = lf_wall_seconds() + viewer->delay;
    do {
        double left = viewer->paused ? LONGEST_WAIT : due - lf_wall_seconds();
        int key = lf_os_key(fmin(fmax(left, 0), LONGEST_WAIT));
        LF_TRY(program_check_signals());
        obey(viewer, key);
        if (key != LF_KEY_NONE) LF_TRY(draw(viewer, world, error));
    } while (!viewer->quit && (viewer->paused || lf_wall_seconds() < due));
    if (!viewer->quit) program_on_progress(may_go_on, viewer);
    return LF_OK;
}

lf_status watch_finish(watch *viewer, const lf_world *world, lf_error *error) {
    if (!viewer->started) return LF_OK;
    program_on_progress(NULL, NULL);
    lf_os_give_terminal_back();
    viewer->paused = false;
    LF_TRY(write_frame(viewer, world, "\n", error));
    return lf_output_flush(viewer->output, error);
}
