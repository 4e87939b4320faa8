#include "life/dense/pass.h"

/* A band's scratch space, in rows: the kernel's four, then copies of the rows above and below. */
enum { ABOVE_ROW = 4, BELOW_ROW, SCRATCH_ROWS };

typedef struct shift_pass {
    const lf_pass *pass;
    int bands;
} shift_pass;

static int64_t scratch_row_words(const lf_plane *plane) {
    return lf_ceil_div(plane->row_words, LF_MAX_VECTOR_WORDS) * LF_MAX_VECTOR_WORDS;
}

double lf_shift_pass_bytes(const lf_plane *plane, int bands) {
    return (double)scratch_row_words(plane) * SCRATCH_ROWS * bands * sizeof(uint64_t);
}

static uint64_t *scratch_row(const lf_pass *pass, int64_t band, int row) {
    return pass->scratch + (band * SCRATCH_ROWS + row) * scratch_row_words(pass->plane);
}

static void copy_row(const lf_pass *pass, uint64_t *to, int64_t y) {
    const lf_plane *plane = pass->plane;
    size_t bytes = (size_t)plane->row_words * sizeof *to;
    if (pass->wrap || (y >= 0 && y < plane->height))
        memcpy(to, lf_plane_row(plane, lf_modulo(y, plane->height)), bytes);
    else
        memset(to, 0, bytes);
}

static void step_band(void *context, int64_t index, int thread) {
    (void)thread;
    const shift_pass *shift = context;
    const lf_pass *pass = shift->pass;
    const lf_plane *plane = pass->plane;
    int64_t top = lf_part_start(plane->height, shift->bands, index);
    lf_band band = {.rows = lf_plane_row(plane, top),
                    .height = lf_part_start(plane->height, shift->bands, index + 1) - top,
                    .width = plane->width,
                    .row_words = plane->row_words,
                    .above = scratch_row(pass, index, ABOVE_ROW),
                    .below = scratch_row(pass, index, BELOW_ROW),
                    .wrap = pass->wrap,
                    .scratch = scratch_row(pass, index, 0)};
    pass->job->kernels->step_band(&band, pass->rule);
}

void lf_shift_pass(const lf_pass *pass, int threads, int bands) {
    int64_t height = pass->plane->height;
    for (int band = 0; band < bands; band++) {
        copy_row(pass, scratch_row(pass, band, ABOVE_ROW), lf_part_start(height, bands, band) - 1);
        copy_row(pass, scratch_row(pass, band, BELOW_ROW), lf_part_start(height, bands, band + 1));
    }
    lf_team_run(&pass->job->team, threads, bands, step_band, &(shift_pass){pass, bands});
}
