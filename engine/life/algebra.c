/* New worlds from old ones. A tree does the work itself, square by distinct square, and any other
 * store is gone through block by block. */
#include <inttypes.h>

#include "life/cells.h"

enum { BLOCKS_BETWEEN_REPORTS = 1 << 12 };

typedef struct making {
    lf_store *to;
    lf_topology topology;
    const lf_store *sources[2];
    lf_motion motion;
    lf_operation operation;
    lf_patch_visitor *take_piece;
    uint64_t blocks;
} making;

static bool is_tree(const lf_store *store) {
    return store->type->tree != NULL;
}

static bool is_torus(lf_topology topology) {
    return topology.edges == LF_EDGES_WRAP && lf_is_plain(topology);
}

static lf_status take_live_piece(void *context, const lf_patch *piece, lf_error *error) {
    making *job = context;
    if (++job->blocks % BLOCKS_BETWEEN_REPORTS == 0)
        LF_TRY(lf_report_progress(&job->to->job->settings, LF_ACTIVITY_WRITING,
                                  job->blocks * sizeof(uint64_t[64]), 0, error));
    return lf_patch_lives_in(piece, piece->box) ? job->take_piece(job, piece, error) : LF_OK;
}

static lf_status take_patch(void *context, const lf_patch *patch, lf_error *error) {
    return lf_patch_visit_pieces(patch, patch->box, false, take_live_piece, context, error);
}

static lf_status take_all(making *job, const lf_store *from, lf_error *error) {
    return from->type->read(from, LF_EVERYWHERE, take_patch, job, error);
}

static lf_status move_piece(void *context, const lf_patch *piece, lf_error *error) {
    const making *job = context;
    lf_box square = lf_box_moved((lf_box){0, 0, 63, 63}, piece->box.xmin, piece->box.ymin);
    for (int plane = 0; plane <= piece->upper_planes; plane++)
        lf_turn_rows(lf_patch_plane(piece, plane).words, 64, job->motion.orientation);
    square = lf_box_moved(lf_box_turned(square, job->motion.orientation), job->motion.dx,
                          job->motion.dy);
    lf_patch moved = *piece;
    for (int wrap = 0; wrap < (is_torus(job->topology) ? 4 : 1); wrap++) {
        moved.box = lf_box_moved(square, -job->topology.width * (wrap % 2),
                                 -job->topology.height * (wrap / 2));
        LF_TRY(job->to->type->write(job->to, &moved, LF_MERGE_ADD, error));
    }
    return LF_OK;
}

static lf_status combine_piece(void *context, const lf_patch *piece, lf_error *error) {
    const making *job = context;
    uint64_t rows[2][LF_MOST_BLOCK_WORDS];
    int planes = job->to->planes;
    lf_patch parts[2];
    for (int i = 0; i < 2; i++) {
        memset(rows[i], 0, (size_t)planes * sizeof(uint64_t[64]));
        parts[i] = (lf_patch){piece->box, rows[i], 1, planes - 1, 64};
        const lf_store *from = job->sources[i];
        LF_TRY(from->type->read(from, piece->box, lf_patch_take, &parts[i], error));
    }
    lf_combine_rows(rows[0], job->operation, rows[1], 64, planes);
    return job->to->type->write(job->to, &parts[0], LF_MERGE_ADD, error);
}

static lf_status merge_into_tree(lf_world *made, lf_operation operation, const lf_store *from,
                                 lf_motion motion, lf_error *error) {
    lf_store *to = lf_world_store(made);
    lf_store *tree = NULL;
    if (!is_tree(from))
        LF_TRY(lf_store_convert(&tree, from, lf_world_chooser(made)->create_tree, to->job,
                                LF_INFINITE_PLANE, (lf_pouring){0}, error));
    lf_status status = to->type->tree->merge(to, operation, tree ? tree : from, motion, error);
    lf_store_free(tree);
    return status;
}

static lf_status check_fit(const lf_world *world, lf_motion motion, lf_topology topology,
                           lf_error *error) {
    lf_box box;
    if (!lf_world_bounding_box(world, &box)) return LF_OK;
    box = lf_box_turned(box, motion.orientation);
    lf_box room = lf_extent_of(topology);
    if (!__builtin_add_overflow(box.xmin, motion.dx, &box.xmin) &&
        !__builtin_add_overflow(box.xmax, motion.dx, &box.xmax) &&
        !__builtin_add_overflow(box.ymin, motion.dy, &box.ymin) &&
        !__builtin_add_overflow(box.ymax, motion.dy, &box.ymax) && lf_box_holds(room, box))
        return LF_OK;
    if (!lf_has_edges(topology))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the pattern would leave the range of coordinates, which is -2^62 to 2^62");
    return LF_FAIL(error, LF_ERROR_INPUT,
                   "the pattern would reach from (%" PRId64 ", %" PRId64 ") to (%" PRId64
                   ", %" PRId64 "), past the world's edges; make them infinite first",
                   box.xmin, box.ymin, box.xmax, box.ymax);
}

/* A side that has ends is turned onto itself. */
static lf_status plan_motion(const lf_world *world, lf_motion *motion, lf_topology *topology,
                             lf_error *error) {
    if ((unsigned)motion->orientation >= LF_ORIENTATIONS)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no orientation number %d",
                       (int)motion->orientation);
    if (!lf_box_is_in_range((lf_box){motion->dx, motion->dy, motion->dx, motion->dy}, 0))
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "a shift must be within -2^62 to 2^62");
    *topology = lf_world_topology(world);
    if (motion->orientation & LF_SWAP_AXES) {
        if (!lf_is_plain(*topology))
            return LF_FAIL(error, LF_ERROR_ARGUMENT,
                           "a world whose edges are joined in this way cannot be turned on its "
                           "side; only a torus can");
        *topology = (lf_topology){topology->edges, topology->height, topology->width};
    }
    lf_box room = lf_extent_of(*topology);
    lf_box turned = lf_box_turned(lf_extent_of(lf_world_topology(world)), motion->orientation);
    bool wraps = is_torus(*topology);
    if (wraps) motion->dx = lf_modulo(motion->dx, topology->width);
    if (wraps) motion->dy = lf_modulo(motion->dy, topology->height);
    motion->dx += room.xmin - turned.xmin;
    motion->dy += room.ymin - turned.ymin;
    return wraps ? LF_OK : check_fit(world, *motion, *topology, error);
}

lf_status lf_world_transform(lf_world **made, const lf_world *world, lf_orientation orientation,
                             int64_t dx, int64_t dy, lf_error *error) {
    *made = NULL;
    making job = {.motion = {orientation, dx, dy}, .take_piece = move_piece};
    LF_TRY(plan_motion(world, &job.motion, &job.topology, error));
    const lf_store *from = lf_world_store(world);
    LF_TRY(lf_world_like(made, world, job.topology, is_tree(from), error));
    job.to = lf_world_store(*made);
    return lf_world_keep_if(is_tree(from)
                                ? merge_into_tree(*made, LF_UNION, from, job.motion, error)
                                : take_all(&job, from, error),
                            made);
}

static lf_status combine_into(lf_world *made, making *job, lf_error *error) {
    job->to = lf_world_store(made);
    if (is_tree(job->to)) {
        LF_TRY(merge_into_tree(made, LF_UNION, job->sources[0], (lf_motion){0}, error));
        return merge_into_tree(made, job->operation, job->sources[1], (lf_motion){0}, error);
    }
    LF_TRY(take_all(job, job->sources[0], error));
    return lf_takes_second(job->operation) ? take_all(job, job->sources[1], error) : LF_OK;
}

static lf_status combine(lf_world **made, lf_topology topology, const lf_world *first,
                         lf_operation operation, const lf_world *second, lf_error *error) {
    making job = {.sources = {lf_world_store(first), lf_world_store(second)},
                  .operation = operation,
                  .take_piece = combine_piece};
    bool as_tree = !lf_is_grid(topology) && (is_tree(job.sources[0]) || is_tree(job.sources[1]));
    LF_TRY(lf_world_like(made, first, topology, as_tree, error));
    return lf_world_keep_if(combine_into(*made, &job, error), made);
}

lf_status lf_world_combine(lf_world **made, const lf_world *first, lf_operation operation,
                           const lf_world *second, lf_error *error) {
    *made = NULL;
    if ((unsigned)operation > LF_SYMMETRIC_DIFFERENCE)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no operation number %d", (int)operation);
    if (lf_world_states(second) > lf_world_states(first))
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "the second world has %d states, but the first one's rule has only %d",
                       lf_world_states(second), lf_world_states(first));
    lf_topology topology = lf_world_topology(first);
    if (lf_takes_second(operation)) LF_TRY(check_fit(second, (lf_motion){0}, topology, error));
    return combine(made, topology, first, operation, second, error);
}

lf_status lf_world_same_cells(const lf_world *first, const lf_world *second, bool *same,
                              lf_error *error) {
    *same = false;
    if (lf_world_population(first) != lf_world_population(second)) return LF_OK;
    bool swaps = lf_world_states(second) > lf_world_states(first);
    lf_world *mismatch = NULL;
    LF_TRY(combine(&mismatch, LF_INFINITE_PLANE, swaps ? second : first, LF_MISMATCH,
                   swaps ? first : second, error));
    *same = lf_world_population(mismatch) == 0;
    lf_world_free(mismatch);
    return LF_OK;
}
