#include "rectangle.h"

#include "common/program.h"
#include "life/world.h"

/* A pattern may leave and come back, so a copy of a small one is watched for a while. */
enum { MOST_WATCHED_STEPS = 256, MOST_WATCHED_CELLS = 1 << 20 };

static bool is_outside(const lf_world *world, lf_box rectangle) {
    lf_box box;
    return lf_world_bounding_box(world, &box) && !lf_box_holds(rectangle, box);
}

static bool soon_leaves(const lf_world *world, lf_box rectangle, uint64_t steps) {
    lf_world *copy = NULL;
    if (steps == 0 || lf_box_area(rectangle) > MOST_WATCHED_CELLS ||
        lf_world_copy(&copy, world, NULL) != LF_OK)
        return false;
    bool has_left = false;
    for (uint64_t i = 0;
         i < steps && i < MOST_WATCHED_STEPS && !has_left && lf_world_step(copy, 1, NULL) == LF_OK;
         i++)
        has_left = is_outside(copy, rectangle);
    lf_world_free(copy);
    return has_left;
}

void rectangle_check(lf_world *world, const options *chosen, uint64_t steps) {
    lf_notes *notes = lf_world_notes(world);
    if (!notes->is_bare_rectangle || chosen->has_edges || chosen->input_format != LF_FORMAT_AUTO ||
        lf_world_edges(world) != LF_EDGES_INFINITE ||
        !(is_outside(world, notes->frame) || soon_leaves(world, notes->frame, steps)))
        return;
    notes->is_bare_rectangle = false;
    program_warn("%s: the pattern leaves its rectangle, since such a grid runs on the infinite "
                 "plane; --edges dead keeps it inside",
                 program_input_name(chosen->input));
}
