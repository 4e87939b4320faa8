/* Steps a grid whose edges are joined with a shift, a twist or a turn.
 *
 * A round of some generations steps the grid as if its edges were dead, which spoils as many cells
 * along each. Two small grids put those right. One holds the top and bottom rows, and the other the
 * left and right columns. They go a generation at a time, inside a ring of ghost cells that are
 * copied from the edges that they stand for.
 *
 *     +--+---------+--+        g g g g g g g g g        g g g g g g
 *     |::|:::::::::|::|        g : : : : : : : g        g : : : : g
 *     +--+---------+--+        g : : : : : : : g        g : : : : g
 *     |::|         |::|        g g g g g g g g g        g : : : : g
 *     +--+---------+--+                                 g g g g g g
 *     |::|:::::::::|::|
 *     +--+---------+--+
 *
 * Each is twice as deep as what it puts right, since it is spoilt in turn where its halves meet. */
#include "core/list.h"
#include "life/dense/schedule.h"

/* Four times a depth and the ghosts fill whole words. Deep rounds suit the grid itself better, but
 * their rims take an eighth of its memory at this side, and more below it. */
enum { SHALLOW = 31, DEEP = 63, LEAST_SIDE_FOR_DEEP = 2048 };

typedef struct rim {
    lf_plane cells; /* with its ghosts */
    lf_block scratch;
    int64_t half;        /* its depth at either end of an axis */
    int64_t left_out[2]; /* from the middle of each axis */
} rim;

/* Copies bits, which are numbered through a rim's first plane. */
typedef struct ghost_run {
    const lf_plane *from, *to;
    int64_t from_bit, to_bit, from_step, to_step, count;
} ghost_run;

typedef struct seams {
    lf_plane *grid;
    lf_job *job;
    lf_run *run;
    int64_t depth; /* generations a round */
    rim rims[2];
    int rim_count; /* one, if that is the whole grid */
    lf_list ghosts;
} seams;

/* Of the two, the one in which a cell at the grid's edge stays right for the whole round. */
static const rim *rim_for(const seams *all, const int64_t cell[2]) {
    return &all->rims[all->rim_count == 2 && cell[1] >= all->depth &&
                      cell[1] < all->grid->height - all->depth];
}

static int64_t bit_of(const rim *part, const int64_t place[2]) {
    int64_t x = 1 + place[0] - (place[0] >= part->half ? part->left_out[0] : 0);
    int64_t y = 1 + place[1] - (place[1] >= part->half ? part->left_out[1] : 0);
    return y * lf_plane_pitch(&part->cells) * 64 + x;
}

static bool extend(ghost_run *run, const ghost_run *next) {
    if (run->from != next->from || run->to != next->to) return false;
    if (run->count == 1) {
        run->from_step = next->from_bit - run->from_bit;
        run->to_step = next->to_bit - run->to_bit;
    }
    bool follows = next->from_bit == run->from_bit + run->count * run->from_step &&
                   next->to_bit == run->to_bit + run->count * run->to_step;
    run->count += follows;
    return follows;
}

static lf_status add_ghost(seams *all, const rim *part, const int64_t ghost[2], lf_error *error) {
    int64_t cell[2] = {ghost[0], ghost[1]};
    lf_follow_joins(&all->run->topology, cell);
    const rim *source = rim_for(all, cell);
    ghost_run next = {&source->cells, &part->cells, bit_of(source, cell), bit_of(part, ghost),
                      .count = 1};
    lf_list *runs = &all->ghosts;
    if (runs->count > 0 && extend(LF_LIST_ITEMS(ghost_run, runs) + runs->count - 1, &next))
        return LF_OK;
    LF_TRY(lf_list_reserve(runs, 1, sizeof next, &all->job->budget, "stepping this grid", error));
    LF_LIST_ITEMS(ghost_run, runs)[runs->count++] = next;
    return LF_OK;
}

static lf_status find_ghosts(seams *all, const rim *part, lf_error *error) {
    const int64_t sides[2] = {all->grid->width, all->grid->height};
    for (int edge = 0; edge < 4; edge++) {
        int axis = edge / 2;
        int64_t ghost[2];
        ghost[!axis] = edge % 2 ? sides[!axis] : -1;
        for (ghost[axis] = -1; ghost[axis] <= sides[axis]; ghost[axis]++) {
            if (ghost[axis] == part->half) ghost[axis] += part->left_out[axis];
            LF_TRY(add_ghost(all, part, ghost, error));
        }
    }
    return LF_OK;
}

static lf_status make_rims(seams *all, lf_error *error) {
    const int64_t sides[2] = {all->grid->width, all->grid->height};
    all->depth = lf_min(sides[0], sides[1]) < LEAST_SIDE_FOR_DEEP ? SHALLOW : DEEP;
    all->rim_count = lf_min(sides[0], sides[1]) > 4 * all->depth ? 2 : 1;
    for (int i = 0; i < all->rim_count; i++) {
        rim *part = &all->rims[i];
        part->half = 2 * all->depth;
        if (all->rim_count == 2) part->left_out[!i] = sides[!i] - 4 * all->depth;
        LF_TRY(lf_plane_init_deep(&part->cells, sides[0] - part->left_out[0] + 2,
                                  sides[1] - part->left_out[1] + 2, 1 + all->grid->upper_planes,
                                  &all->job->budget, error));
    }
    for (int i = 0; i < all->rim_count; i++)
        LF_TRY(find_ghosts(all, &all->rims[i], error));
    return LF_OK;
}

static void copy_ghosts(const ghost_run *given, int plane) {
    const ghost_run run = *given;
    const uint64_t *from = lf_plane_row(run.from, 0) + plane * run.from->row_words;
    uint64_t *to = lf_plane_row(run.to, 0) + plane * run.to->row_words;
    int64_t source = run.from_bit;
    int64_t target = run.to_bit;
    if (run.to_step != 1) {
        for (int64_t i = 0; i < run.count; i++, source += run.from_step, target += run.to_step) {
            uint64_t differ =
                (from[source >> 6] >> (source & 63)) ^ (to[target >> 6] >> (target & 63));
            to[target >> 6] ^= (differ & 1) << (target & 63);
        }
        return;
    }
    /* Along a row, a word is gathered before it is stored. */
    for (int64_t end = target + run.count, count; target < end; target += count) {
        count = lf_min(end, (target | 63) + 1) - target;
        uint64_t bits = 0;
        for (int64_t i = 0; i < count; i++, source += run.from_step)
            bits |= (from[source >> 6] >> (source & 63) & 1) << i;
        to[target >> 6] &= ~(lf_low_bits(count) << (target & 63));
        to[target >> 6] |= bits << (target & 63);
    }
}

/* Between a rim and the cells that lie within `depth` of the grid's edges. */
static void copy_rim(const seams *all, const rim *part, int64_t depth, bool into_grid) {
    lf_patch grid = lf_patch_of_plane(all->grid);
    for (int64_t end = 0; end < all->rim_count; end++) {
        lf_patch cells = lf_patch_of_plane(&part->cells);
        cells.box =
            lf_box_moved(cells.box, end * part->left_out[0] - 1, end * part->left_out[1] - 1);
        lf_box box = grid.box;
        if (part->left_out[0])
            *(end ? &box.xmin : &box.xmax) = end ? box.xmax + 1 - depth : depth - 1;
        if (part->left_out[1])
            *(end ? &box.ymin : &box.ymax) = end ? box.ymax + 1 - depth : depth - 1;
        lf_patch_copy_box(into_grid ? &grid : &cells, into_grid ? &cells : &grid, box);
    }
}

static lf_status step_alone(const seams *all, lf_plane *plane, lf_block *scratch,
                            int64_t generations, lf_error *error) {
    lf_run alone = {
        .rule = all->run->rule, .compiled = all->run->compiled, .topology.edges = LF_EDGES_DEAD};
    return lf_run_passes_at_once(plane, scratch, all->job, &alone, (uint64_t)generations, error);
}

/* The grid changes only once nothing more can fail. */
static lf_status run_round(seams *all, lf_block *scratch, int64_t generations, lf_error *error) {
    rim *end = all->rims + all->rim_count;
    for (const rim *part = all->rims; part < end; part++)
        copy_rim(all, part, part->half, false);
    for (int64_t generation = 0; generation < generations; generation++) {
        for (size_t i = 0; i < all->ghosts.count; i++)
            for (int plane = 0; plane <= all->grid->upper_planes; plane++)
                copy_ghosts(LF_LIST_ITEMS(ghost_run, &all->ghosts) + i, plane);
        for (rim *part = all->rims; part < end; part++)
            LF_TRY(step_alone(all, &part->cells, &part->scratch, 1, error));
    }
    if (all->rim_count == 2) LF_TRY(step_alone(all, all->grid, scratch, generations, error));
    for (const rim *part = all->rims; part < end; part++)
        copy_rim(all, part, all->depth, true);
    all->run->generation += (uint64_t)generations;
    return LF_OK;
}

lf_status lf_run_with_seams(lf_plane *plane, lf_block *scratch, lf_job *job, lf_run *run,
                            uint64_t target, lf_error *error) {
    seams all = {plane, job, run};
    lf_status status = make_rims(&all, error);
    while (status == LF_OK && run->generation < target) {
        status =
            run_round(&all, scratch, lf_min((int64_t)(target - run->generation), all.depth), error);
        if (status == LF_OK && run->generation < target) status = lf_report_run(job, run, error);
    }
    for (int i = 0; i < 2; i++) {
        lf_plane_free(&all.rims[i].cells, &job->budget);
        lf_block_free(&all.rims[i].scratch, &job->budget);
    }
    lf_list_free(&all.ghosts, &job->budget);
    return status;
}
