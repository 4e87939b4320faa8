#include "life/states.h"

typedef struct restating {
    lf_store *to;
    bool keeps_parity;
    int count; /* of the new states */
} restating;

static lf_status add_piece(void *context, const lf_patch *piece, lf_error *error) {
    const restating *how = context;
    for (int y = 0; y < 64; y++) {
        /* From the lowest bit up: whether the state so far is over the last one. */
        uint64_t is_over = 0;
        for (int plane = 0; plane < LF_MOST_PLANES; plane++) {
            uint64_t bits = plane <= piece->upper_planes ? piece->words[plane * 64 + y] : 0;
            is_over = (how->count - 1) >> plane & 1 ? bits & is_over : bits | is_over;
        }
        for (int plane = 0; plane <= piece->upper_planes; plane++)
            piece->words[plane * 64 + y] &= how->keeps_parity ? -(uint64_t)(plane == 0) : ~is_over;
    }
    if (!lf_patch_lives_in(piece, piece->box)) return LF_OK;
    return how->to->type->write(how->to, piece, LF_MERGE_ADD, error);
}

static lf_status add_patch(void *context, const lf_patch *patch, lf_error *error) {
    return lf_patch_visit_pieces(patch, patch->box, false, add_piece, context, error);
}

static lf_status add_quad(void *context, const lf_quad *quad, lf_error *error) {
    const restating *how = context;
    lf_quad made = *quad;
    for (int i = 0; i < 4 && quad->level == 1; i++) {
        uint64_t state = quad->quarters[i];
        state = how->keeps_parity ? state % 2 : state < (uint64_t)how->count ? state : 0;
        made.quarters[i] = how->to->planes > 1 ? state : 0;
        if (how->to->planes == 1) made.cells |= state << (i / 2 * 8 + i % 2);
    }
    return how->to->type->tree->add_quad(how->to, &made, error);
}

lf_status lf_store_restate(lf_store **store, const lf_chooser *chooser, lf_topology topology,
                           const lf_any_rule *from, const lf_any_rule *to, lf_error *error) {
    const lf_store *old = *store;
    lf_job *job = old->job;
    const lf_tree_calls *tree = old->type->tree;
    restating how = {NULL, from->is_history && !to->is_history, lf_states_of(to)};
    lf_status status =
        (tree ? chooser->create_tree : chooser->create)(&how.to, job, topology, error);
    if (status == LF_OK && !lf_box_is_empty(lf_store_measure(old, LF_MEASURE_BOX).box))
        status = lf_store_finish(how.to,
                                 tree && tree->list_quads
                                     ? tree->list_quads(old, add_quad, &how, &job->budget, error)
                                     : old->type->read(old, LF_EVERYWHERE, add_patch, &how, error),
                                 error);
    lf_store_free(status == LF_OK ? *store : how.to);
    if (status == LF_OK) *store = how.to;
    return status;
}
