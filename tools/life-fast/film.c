#include "film.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/program.h"

enum { MOST_FRAMES = 100000, MOST_FILM_SIDE = 1024 };

static lf_status rehearse(lf_box *cells, const lf_world *world, uint64_t steps, uint64_t every,
                          lf_error *error) {
    lf_world *copy = NULL;
    lf_status status = lf_world_copy(&copy, world, error);
    for (uint64_t now; status == LF_OK && steps > 0; steps -= now) {
        now = steps < every ? steps : every;
        status = lf_world_step(copy, now, error);
        if (status == LF_OK) status = program_check_signals();
        life_extend_box(cells, copy);
    }
    lf_world_free(copy);
    return status;
}

lf_status film_plan(film *made, const options *chosen, const lf_world *world, uint64_t steps,
                    lf_error *error) {
    if (steps / chosen->every > MOST_FRAMES)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the GIF would have %" PRIu64 " frames, but the limit is %d; space "
                       "them with --every",
                       steps / chosen->every + 1, MOST_FRAMES);
    lf_box cells = NOTHING_SEEN;
    life_extend_box(&cells, world);
    if (lf_world_edges(world) == LF_EDGES_INFINITE)
        LF_TRY(rehearse(&cells, world, steps, chosen->every, error));
    made->view = life_choose_view(world, cells, chosen->scale, MOST_FILM_SIDE);
    return LF_OK;
}

lf_status film_add(film *made, const options *chosen, const lf_world *world, lf_output *output,
                   lf_error *error) {
    image frame;
    lf_status status = life_draw(&frame, world, &made->view, error);
    if (status == LF_OK && !made->frames)
        status = animation_start(&made->frames, &frame, output, error);
    if (status == LF_OK) status = animation_add(made->frames, &frame, chosen->delay, error);
    free(frame.pixels);
    return status;
}

lf_status film_finish(film *made, lf_error *error) {
    animation *frames = made->frames;
    made->frames = NULL;
    return animation_finish(frames, error);
}
