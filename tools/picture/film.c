#include "film.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/settings.h"

enum { MOST_FRAMES = 100000, MOST_FILM_SIDE = 1024 };

typedef lf_status frame_visitor(void *context, const lf_world *world, lf_error *error);

static lf_status run_a_copy(const lf_world *world, uint64_t steps, uint64_t every,
                            frame_visitor *visit, void *context, lf_error *error) {
    LF_TRY(visit(context, world, error));
    lf_settings settings = lf_world_settings(world);
    lf_world *copy = NULL;
    lf_status status = lf_world_copy(&copy, world, error);
    for (uint64_t done = 0, now; status == LF_OK && done < steps; done += now) {
        now = steps - done < every ? steps - done : every;
        status = lf_report_progress(&settings, LF_ACTIVITY_STEPPING, done, steps, error);
        if (status == LF_OK) status = lf_world_step(copy, now, error);
        if (status == LF_OK) status = visit(context, copy, error);
    }
    lf_world_free(copy);
    return status;
}

static lf_status extend_box(void *cells, const lf_world *world, lf_error *error) {
    (void)error;
    life_extend_box(cells, world);
    return LF_OK;
}

lf_status film_find_box(lf_box *cells, const lf_world *world, uint64_t steps, uint64_t every,
                        lf_error *error) {
    *cells = NOTHING_SEEN;
    if (lf_world_edges(world) != LF_EDGES_INFINITE) return extend_box(cells, world, error);
    return run_a_copy(world, steps, every, extend_box, cells, error);
}

lf_status film_plan(film *made, const lf_world *world, uint64_t steps, lf_error *error) {
    if (steps / made->every > MOST_FRAMES)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the GIF would have %" PRIu64 " frames, but the limit is %d; space "
                       "them with --every",
                       steps / made->every + 1, MOST_FRAMES);
    lf_box cells;
    LF_TRY(film_find_box(&cells, world, steps, made->every, error));
    made->view = life_choose_view(world, cells, made->scale, MOST_FILM_SIDE);
    return LF_OK;
}

lf_status film_add(film *made, const lf_world *world, lf_output *output, lf_error *error) {
    image frame;
    lf_status status = life_draw(&frame, world, &made->view, error);
    if (status == LF_OK && !made->frames)
        status = animation_start(&made->frames, &frame, output, error);
    if (status == LF_OK) status = animation_add(made->frames, &frame, made->delay, error);
    free(frame.pixels);
    return status;
}

lf_status film_finish(film *made, lf_error *error) {
    animation *frames = made->frames;
    made->frames = NULL;
    return animation_finish(frames, error);
}

typedef struct shooting {
    film *made;
    lf_output *output;
} shooting;

static lf_status add_frame(void *context, const lf_world *world, lf_error *error) {
    const shooting *shot = context;
    return film_add(shot->made, world, shot->output, error);
}

lf_status film_write(film *made, const lf_world *world, uint64_t steps, lf_output *output,
                     lf_error *error) {
    LF_TRY(film_plan(made, world, steps, error));
    lf_status status =
        run_a_copy(world, steps, made->every, add_frame, &(shooting){made, output}, error);
    lf_status finished = film_finish(made, status == LF_OK ? error : NULL);
    return status == LF_OK ? finished : status;
}
