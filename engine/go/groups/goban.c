#include "go/groups/goban.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "kernels/bytes.h"

const char *lf_point_name(lf_point point) {
    static const char *const names[] = {[LF_POINT_EMPTY] = "empty",
                                        [LF_POINT_BLACK] = "black",
                                        [LF_POINT_WHITE] = "white",
                                        [LF_POINT_OUT] = "out"};
    return (size_t)point < LF_COUNT(names) ? names[point] : NULL;
}

static void forget_groups(lf_goban *goban) {
    if (goban->has_groups) lf_groups_free(&goban->groups, &goban->job->budget);
    goban->has_groups = false;
}

void lf_goban_release(lf_goban *goban) {
    forget_groups(goban);
    for (int i = 0; i < 2; i++) {
        lf_plane_free(&goban->planes[i], &goban->job->budget);
        goban->planes[i] = (lf_plane){0};
    }
}

static lf_status check_size(int64_t width, int64_t height, lf_error *error) {
    if (width >= 1 && height >= 1 && width <= LF_MAX_GOBAN_WIDTH) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT,
                   "a goban must be at least 1x1 and at most 2^30 wide, not %" PRId64 "x%" PRId64,
                   width, height);
}

lf_status lf_goban_reset(lf_goban *goban, int64_t width, int64_t height, lf_error *error) {
    lf_goban_release(goban);
    LF_TRY(check_size(width, height, error));
    lf_budget *budget = &goban->job->budget;
    double bytes = 2 * (double)lf_ceil_div(width, 64) * (double)height * sizeof(uint64_t);
    LF_TRY(lf_budget_check(budget, bytes, "the goban", error));
    for (int i = 0; i < 2; i++)
        LF_TRY(lf_plane_init(&goban->planes[i], width, height, budget, error));
    return LF_OK;
}

lf_status lf_goban_create(lf_goban **goban, int64_t width, int64_t height,
                          const lf_settings *settings, lf_error *error) {
    lf_goban *made = *goban = calloc(1, sizeof *made);
    if (!made) return LF_FAIL_NO_MEMORY(error);
    made->job = &made->own_job;
    lf_status status = lf_job_init(made->job, settings, error);
    if (status == LF_OK) status = lf_goban_reset(made, width, height, error);
    if (status != LF_OK) {
        lf_goban_free(made);
        *goban = NULL;
    }
    return status;
}

lf_status lf_goban_copy(lf_goban **copy, const lf_goban *goban, lf_error *error) {
    const lf_plane *planes = goban->planes;
    LF_TRY(lf_goban_create(copy, planes->width, planes->height, &goban->job->settings, error));
    for (int i = 0; i < 2; i++)
        memcpy((*copy)->planes[i].block.data, planes[i].block.data, (*copy)->planes[i].block.size);
    return LF_OK;
}

void lf_goban_free(lf_goban *goban) {
    if (!goban) return;
    lf_goban_release(goban);
    free(goban);
}

int64_t lf_goban_width(const lf_goban *goban) {
    return goban->planes[0].width;
}

int64_t lf_goban_height(const lf_goban *goban) {
    return goban->planes[0].height;
}

lf_settings lf_goban_settings(const lf_goban *goban) {
    return goban->job->settings;
}

lf_point lf_goban_point(const lf_goban *goban, int64_t x, int64_t y) {
    return lf_plane_contains(goban->planes, x, y) ? lf_stone_at(goban->planes, x, y) : LF_POINT_OUT;
}

lf_status lf_check_point(int64_t width, int64_t height, int64_t x, int64_t y, lf_point point,
                         lf_error *error) {
    if (x < 0 || y < 0 || x >= width || y >= height)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "(%" PRId64 ", %" PRId64 ") is off the board", x,
                       y);
    if ((unsigned)point > LF_POINT_WHITE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a point must be empty, black or white");
    return LF_OK;
}

lf_status lf_goban_set_point(lf_goban *goban, int64_t x, int64_t y, lf_point point,
                             lf_error *error) {
    LF_TRY(lf_check_point(goban->planes->width, goban->planes->height, x, y, point, error));
    forget_groups(goban);
    lf_plane_set(&goban->planes[0], x, y, point == LF_POINT_BLACK);
    lf_plane_set(&goban->planes[1], x, y, point == LF_POINT_WHITE);
    return LF_OK;
}

void lf_goban_read_points(const lf_goban *goban, uint8_t *points) {
    const lf_plane *planes = goban->planes;
    for (int64_t y = 0; y < planes->height; y++)
        for (int64_t x = 0; x < planes->width; x += 64)
            lf_bits_to_bytes(points + y * planes->width + x, lf_plane_row(&planes[0], y)[x / 64],
                             lf_plane_row(&planes[1], y)[x / 64], lf_min(64, planes->width - x));
}

lf_status lf_goban_write_points(lf_goban *goban, const uint8_t *points, lf_error *error) {
    const lf_plane *planes = goban->planes;
    int64_t width = planes->width;
    int64_t bad = lf_find_byte_over(points, width * planes->height, LF_POINT_WHITE);
    if (bad < width * planes->height)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "row %" PRId64 ", column %" PRId64 ": expected 0, 1 or 2, found %d",
                       bad / width, bad % width, points[bad]);
    forget_groups(goban);
    for (int64_t y = 0; y < planes->height; y++)
        lf_pack_bytes(goban->job->kernels, lf_plane_row(&planes[0], y), lf_plane_row(&planes[1], y),
                      points + y * width, width);
    return LF_OK;
}

lf_status lf_goban_groups(lf_goban *goban, const lf_groups **groups, lf_error *error) {
    lf_job *job = goban->job;
    *groups = NULL;
    if (!goban->has_groups && job->settings.kernel == LF_KERNEL_REFERENCE) {
        LF_TRY(lf_find_groups_naively(&goban->groups, goban->planes, job, error));
    } else if (!goban->has_groups) {
        int bands = lf_choose_bands(goban->planes, job);
        LF_TRY(lf_find_groups(&goban->groups, goban->planes, bands, job, error));
    }
    goban->has_groups = true;
    *groups = &goban->groups;
    return LF_OK;
}

lf_status lf_goban_is_taken(lf_goban *goban, int64_t x, int64_t y, bool *taken, lf_error *error) {
    *taken = false;
    lf_point point = lf_goban_point(goban, x, y);
    if (point == LF_POINT_EMPTY || point == LF_POINT_OUT) return LF_OK;
    const lf_groups *groups = NULL;
    LF_TRY(lf_goban_groups(goban, &groups, error));
    *taken = lf_groups_liberties_at(groups, x, y) == 0;
    return LF_OK;
}
