#include "timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/program.h"

/* Recent marks only make going back quick, so a world that is dear to copy gets none. */
enum { MOST_RECENT_BYTES = 64 << 20, GENERATIONS_KEPT_BEHIND = 32 };
static const double SECONDS_BETWEEN_MARKS = 1;

struct shared_world {
    lf_world *world;
    int owners;
    uint64_t memory_held;
};

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot follow a count of owners.
static void set_mark(timeline *line, shared_world **mark, shared_world *shared) {
    shared_world *old = *mark;
    if (shared) shared->owners++;
    *mark = shared;
    if (!old || --old->owners > 0) return;
    lf_world_free(old->world);
    quota_hold(line->allowed, &old->memory_held, 0, NULL);
    free(old);
}

static void set_marks(timeline *line, moment *then, int first, int end, shared_world *shared) {
    for (int mark = first; mark < end; mark++)
        set_mark(line, &then->marks[mark], shared);
}

static void forget_oldest(timeline *line, moments *stack) {
    set_marks(line, &stack->latest_last[0], 0, MARKS, NULL);
    memmove(stack->latest_last, stack->latest_last + 1, (size_t)--stack->count * sizeof(moment));
}

static void forget_all(timeline *line, moments *stack) {
    while (stack->count > 0)
        forget_oldest(line, stack);
}

void timeline_free(timeline *line) {
    forget_all(line, &line->undos);
    forget_all(line, &line->redos);
    set_marks(line, &line->present, 0, MARKS, NULL);
}

const lf_world *timeline_world(const timeline *line, int mark) {
    return line->present.marks[mark]->world;
}

static uint64_t generation_of(const timeline *line, int mark) {
    return lf_world_generation(timeline_world(line, mark));
}

/* When memory is short, the oldest undos give way. */
static lf_status hold(timeline *line, uint64_t *held, uint64_t bytes, lf_error *error) {
    lf_status status;
    while ((status = quota_hold(line->allowed, held, (double)bytes, error)) != LF_OK &&
           line->undos.count > 1)
        forget_oldest(line, &line->undos);
    return status;
}

static lf_status account(timeline *line, lf_error *error) {
    shared_world *now = line->present.marks[MARK_NOW];
    return hold(line, &now->memory_held, lf_world_memory(now->world), error);
}

/* Makes a world, or else a copy of the model, the present one. */
static lf_status replace_now(timeline *line, lf_world *world, const lf_world *model,
                             lf_error *error) {
    shared_world *made = calloc(1, sizeof *made);
    if (!made) {
        lf_world_free(world);
        return LF_FAIL_NO_MEMORY(error);
    }
    made->world = world;
    shared_world *mark = NULL;
    set_mark(line, &mark, made);
    lf_status status = hold(line, &made->memory_held, lf_world_memory(model), error);
    if (status == LF_OK && !world) status = lf_world_copy(&made->world, model, error);
    if (status == LF_OK) set_mark(line, &line->present.marks[MARK_NOW], made);
    set_mark(line, &mark, NULL);
    return status;
}

static void mark_edit(timeline *line, bool is_start) {
    moment *present = &line->present;
    set_marks(line, present, is_start ? MARK_START : MARK_EDITED, MARK_OLDER,
              present->marks[MARK_NOW]);
    set_marks(line, present, MARK_OLDER, MARK_NOW, NULL);
    line->revision++;
}

lf_status timeline_put(timeline *line, lf_world *world, bool is_start, lf_error *error) {
    LF_TRY(replace_now(line, world, world, error));
    mark_edit(line, is_start);
    return LF_OK;
}

lf_status timeline_edit(timeline *line, bool is_start, lf_world **world, lf_error *error) {
    is_start |= generation_of(line, MARK_START) == generation_of(line, MARK_NOW);
    shared_world *now = line->present.marks[MARK_NOW];
    int own_marks = 0;
    for (int mark = 0; mark < MARKS; mark++)
        own_marks += line->present.marks[mark] == now;
    if (now->owners > own_marks) LF_TRY(replace_now(line, NULL, now->world, error));
    LF_TRY(account(line, error));
    mark_edit(line, is_start);
    *world = line->present.marks[MARK_NOW]->world;
    return LF_OK;
}

static void mark_recent(timeline *line) {
    shared_world **marks = line->present.marks;
    line->marked_at = lf_wall_seconds();
    shared_world *before = NULL;
    set_mark(line, &before, marks[MARK_NOW]);
    if (lf_world_memory(before->world) <= MOST_RECENT_BYTES &&
        replace_now(line, NULL, before->world, NULL) == LF_OK) {
        set_mark(line, &marks[MARK_OLDER], marks[MARK_NEWER]);
        set_mark(line, &marks[MARK_NEWER], before);
    }
    set_mark(line, &before, NULL);
}

static lf_status step_to(timeline *line, uint64_t generation, lf_error *error) {
    shared_world **now = &line->present.marks[MARK_NOW];
    if (generation == generation_of(line, MARK_NOW)) return LF_OK;
    if ((*now)->owners > 1) {
        LF_TRY(replace_now(line, NULL, (*now)->world, error));
        line->marked_at = lf_wall_seconds();
    }
    LF_TRY(lf_world_step((*now)->world, generation - generation_of(line, MARK_NOW), error));
    return account(line, error);
}

static lf_status go_back(timeline *line, uint64_t generation, lf_error *error) {
    moment *present = &line->present;
    if (generation < generation_of(line, MARK_EDITED))
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the world cannot go back past generation %" PRIu64
                       ", where it was made or last changed",
                       generation_of(line, MARK_EDITED));
    int mark = MARK_NEWER;
    while (!present->marks[mark] || generation_of(line, mark) > generation)
        mark--;
    set_mark(line, &present->marks[MARK_NOW], present->marks[mark]);
    set_marks(line, present, mark + 1, MARK_NOW, NULL);
    /* One step back is often followed by more. */
    if (generation - generation_of(line, MARK_NOW) > GENERATIONS_KEPT_BEHIND) {
        LF_TRY(step_to(line, generation - GENERATIONS_KEPT_BEHIND, error));
        mark_recent(line);
    }
    return step_to(line, generation, error);
}

lf_status timeline_go_to(timeline *line, uint64_t generation, lf_error *error) {
    uint64_t now = generation_of(line, MARK_NOW);
    if (generation == now) return LF_OK;
    LF_TRY(account(line, error));
    if (generation < now) return go_back(line, generation, error);
    if (line->present.marks[MARK_NOW]->owners == 1 &&
        lf_wall_seconds() - line->marked_at > SECONDS_BETWEEN_MARKS)
        mark_recent(line);
    return step_to(line, generation, error);
}

void timeline_reset(timeline *line) {
    moment *present = &line->present;
    bool was_edited = present->marks[MARK_EDITED] != present->marks[MARK_START];
    set_mark(line, &present->marks[MARK_NOW], present->marks[MARK_START]);
    mark_edit(line, true);
    line->revision -= !was_edited;
}

moment timeline_remember(const timeline *line) {
    for (int mark = 0; mark < MARKS; mark++)
        if (line->present.marks[mark]) line->present.marks[mark]->owners++;
    return line->present;
}

/* A world's memory is split among the marks that share it. */
static double bytes_of(const moments *stack) {
    double bytes = 0;
    for (int i = 0; i < stack->count * MARKS; i++) {
        const shared_world *shared = stack->latest_last[i / MARKS].marks[i % MARKS];
        if (shared) bytes += (double)shared->memory_held / shared->owners;
    }
    return bytes;
}

static void push(timeline *line, moments *stack, moment *then) {
    set_marks(line, then, MARK_OLDER, MARK_NOW, NULL);
    if (stack->count == MOST_UNDOS) forget_oldest(line, stack);
    stack->latest_last[stack->count++] = *then;
    while (stack->count > 1 && bytes_of(stack) > (double)line->most_undo_bytes)
        forget_oldest(line, stack);
}

void timeline_conclude(timeline *line, moment *before, bool has_failed, bool may_be_undone) {
    moment *present = &line->present;
    bool has_changed = before->marks[MARK_NOW] != present->marks[MARK_NOW];
    if (has_failed) {
        set_marks(line, present, 0, MARKS, NULL);
        *present = *before;
    } else if (has_changed && may_be_undone) {
        forget_all(line, &line->redos);
        push(line, &line->undos, before);
    } else {
        set_marks(line, before, 0, MARKS, NULL);
    }
}

bool timeline_undo(timeline *line, bool redoes) {
    moments *from = redoes ? &line->redos : &line->undos;
    if (from->count == 0) return false;
    push(line, redoes ? &line->undos : &line->redos, &line->present);
    line->present = from->latest_last[--from->count];
    line->revision++;
    return true;
}
// NOLINTEND(clang-analyzer-unix.Malloc)
