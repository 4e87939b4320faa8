/* Looks at a world again and again as it runs. */
#include "life/cells.h"

static lf_status check_frames(const lf_world *world, int64_t frames, uint64_t every,
                              lf_error *error) {
    if (frames < 1) return LF_FAIL(error, LF_ERROR_ARGUMENT, "a history needs at least one frame");
    if (every > 0 &&
        (uint64_t)(frames - 1) > (LF_MAX_GENERATION - lf_world_generation(world)) / every)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a world cannot go past generation 2^62");
    return LF_OK;
}

static lf_status step_to_frame(lf_world *world, int64_t frame, int64_t frames, uint64_t every,
                               lf_error *error) {
    if (frame == 0) return LF_OK;
    LF_TRY(lf_report_progress(&lf_world_job(world)->settings, LF_ACTIVITY_STEPPING,
                              (uint64_t)(frame - 1) * every, (uint64_t)(frames - 1) * every,
                              error));
    return lf_world_step(world, every, error);
}

lf_status lf_world_read_history(lf_world *world, lf_box window, int64_t frames, uint64_t every,
                                uint8_t *cells, lf_error *error) {
    LF_TRY(check_frames(world, frames, every, error));
    for (int64_t frame = 0; frame < frames; frame++) {
        LF_TRY(step_to_frame(world, frame, frames, every, error));
        LF_TRY(lf_world_read_window(world, window, cells, error));
        cells += lf_box_width(window) * lf_box_height(window);
    }
    return LF_OK;
}

lf_status lf_world_count_history(lf_world *world, int64_t frames, uint64_t every,
                                 int64_t *populations, lf_error *error) {
    LF_TRY(check_frames(world, frames, every, error));
    for (int64_t frame = 0; frame < frames; frame++) {
        LF_TRY(step_to_frame(world, frame, frames, every, error));
        uint64_t population = lf_world_population(world);
        if (population > INT64_MAX)
            return LF_FAIL(error, LF_ERROR_INPUT, "the population has passed 2^63");
        populations[frame] = (int64_t)population;
    }
    return LF_OK;
}
