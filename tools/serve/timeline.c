#include "timeline.h"

#include <inttypes.h>

#include "common/program.h"

/* Recent marks only make going back quick, so a world that is dear to copy gets none. */
enum { MOST_RECENT_BYTES = 64 << 20, GENERATIONS_KEPT_BEHIND = 32 };
static const double SECONDS_BETWEEN_MARKS = 1;

static void set_mark(timeline *line, int mark, lf_world *world) {
    lf_world_free(line->marks[mark]);
    line->marks[mark] = world;
}

static void drop_marks(timeline *line, int first) {
    for (int mark = first; mark < MARKS; mark++)
        set_mark(line, mark, NULL);
}

/* Counts what is held now, and `more` that is about to be. */
static lf_status account(timeline *line, uint64_t more, lf_error *error) {
    double bytes = (double)more + (line->world ? (double)lf_world_memory(line->world) : 0);
    for (int mark = 0; mark < MARKS; mark++)
        bytes += line->marks[mark] ? (double)lf_world_memory(line->marks[mark]) : 0;
    return quota_hold(line->allowed, &line->memory_held, bytes, error);
}

static lf_status copy_world(timeline *line, lf_world **copy, const lf_world *world,
                            lf_error *error) {
    LF_TRY(account(line, lf_world_memory(world), error));
    return lf_world_copy(copy, world, error);
}

void timeline_free(timeline *line) {
    drop_marks(line, 0);
    lf_world_free(line->world);
    line->world = NULL;
    account(line, 0, NULL);
}

lf_status timeline_begin(timeline *line, lf_world *world, lf_error *error) {
    lf_status status = account(line, lf_world_memory(world), error);
    if (status != LF_OK) {
        lf_world_free(world);
        return status;
    }
    drop_marks(line, 0);
    lf_world_free(line->world);
    line->world = world;
    line->is_unmarked = true;
    return account(line, 0, error);
}

lf_status timeline_edited(timeline *line, lf_error *error) {
    const lf_world *start = line->marks[MARK_START];
    bool is_at_start = start && lf_world_generation(start) == lf_world_generation(line->world);
    drop_marks(line, is_at_start ? MARK_START : MARK_EDITED);
    line->is_unmarked = true;
    return account(line, 0, error);
}

static int floor_mark(const timeline *line) {
    return line->marks[MARK_EDITED] ? MARK_EDITED : MARK_START;
}

uint64_t timeline_earliest(const timeline *line) {
    return lf_world_generation(line->is_unmarked ? line->world : line->marks[floor_mark(line)]);
}

static void mark_recent(timeline *line) {
    lf_world *copy = NULL;
    line->marked_at = lf_wall_seconds();
    if (lf_world_memory(line->world) > MOST_RECENT_BYTES ||
        copy_world(line, &copy, line->world, NULL) != LF_OK)
        return;
    set_mark(line, MARK_OLDER, line->marks[MARK_NEWER]);
    line->marks[MARK_NEWER] = copy;
}

static lf_status restore(timeline *line, int mark, lf_error *error) {
    lf_world *copy = NULL;
    LF_TRY(copy_world(line, &copy, line->marks[mark], error));
    lf_world_free(line->world);
    line->world = copy;
    drop_marks(line, mark + 1);
    return LF_OK;
}

static lf_status step_to(timeline *line, uint64_t generation, lf_error *error) {
    return lf_world_step(line->world, generation - lf_world_generation(line->world), error);
}

static lf_status go_back(timeline *line, uint64_t generation, lf_error *error) {
    uint64_t earliest = timeline_earliest(line);
    if (generation < earliest)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the world cannot go back past generation %" PRIu64
                       ", where it was made or last changed",
                       earliest);
    int mark = MARKS - 1;
    while (!line->marks[mark] || lf_world_generation(line->marks[mark]) > generation)
        mark--;
    LF_TRY(restore(line, mark, error));
    /* One step back is often followed by more. */
    if (generation - lf_world_generation(line->world) > GENERATIONS_KEPT_BEHIND) {
        LF_TRY(step_to(line, generation - GENERATIONS_KEPT_BEHIND, error));
        mark_recent(line);
    }
    return step_to(line, generation, error);
}

static lf_status go_forward(timeline *line, uint64_t generation, lf_error *error) {
    if (line->is_unmarked) {
        int mark = line->marks[MARK_START] ? MARK_EDITED : MARK_START;
        LF_TRY(copy_world(line, &line->marks[mark], line->world, error));
        line->is_unmarked = false;
        line->marked_at = lf_wall_seconds();
    }
    if (lf_wall_seconds() - line->marked_at > SECONDS_BETWEEN_MARKS) mark_recent(line);
    return step_to(line, generation, error);
}

lf_status timeline_go_to(timeline *line, uint64_t generation, lf_error *error) {
    uint64_t now = lf_world_generation(line->world);
    if (generation == now) return LF_OK;
    LF_TRY(account(line, 0, error));
    lf_status status = (generation < now ? go_back : go_forward)(line, generation, error);
    return status == LF_OK ? account(line, 0, error) : status;
}

lf_status timeline_reset(timeline *line, lf_error *error) {
    if (!line->marks[MARK_START]) return LF_OK;
    LF_TRY(restore(line, MARK_START, error));
    line->is_unmarked = false;
    return account(line, 0, error);
}
