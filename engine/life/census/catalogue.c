#include "life/census/catalogue.h"

#include <math.h>

#include "life/census/apgcode.h"
#include "life/census/parts.h"

enum { KEY_SIDE = 32, MOST_KNOWN = 1 << 14, MOST_PARTS = 1 << 16 };

typedef struct entry {
    uint32_t rows[KEY_SIDE];
    uint64_t looked; /* for a period of up to this */
    lf_object object;
} entry;

lf_status lf_catalogue_init(lf_catalogue *catalogue, const lf_any_rule *rule,
                            const lf_settings *settings, lf_budget *budget, lf_error *error) {
    *catalogue = (lf_catalogue){.tally = LF_NO_KINDS,
                                .known = {"the census", sizeof(entry), offsetof(entry, looked)},
                                .budget = budget,
                                .error = error};
    LF_TRY(lf_check_isotropic(rule, "census", &catalogue->rule, error));
    return lf_trial_create(&catalogue->trial, rule, settings, error);
}

void lf_catalogue_free(lf_catalogue *catalogue) {
    lf_list *lists[] = {&catalogue->parts, &catalogue->phases, &catalogue->starts, &catalogue->part,
                        &catalogue->populations};
    for (size_t i = 0; i < LF_COUNT(lists); i++)
        lf_list_free(lists[i], catalogue->budget);
    lf_block_free(&catalogue->sets, catalogue->budget);
    lf_pool_free(&catalogue->known, catalogue->budget);
    lf_kinds_free(&catalogue->tally, catalogue->budget);
    lf_world_free(catalogue->trial);
}

bool lf_catalogue_trim(lf_catalogue *catalogue) {
    if (catalogue->known.count < MOST_KNOWN - MOST_KNOWN / 8 && catalogue->parts.count < MOST_PARTS)
        return false;
    lf_pool_free(&catalogue->known, catalogue->budget);
    catalogue->parts.count = 0;
    return true;
}

static lf_status reserve(lf_catalogue *catalogue, lf_list *list, size_t more, size_t item_size) {
    return lf_list_reserve(list, more, item_size, catalogue->budget, "the census",
                           catalogue->error);
}

lf_status lf_catalogue_add_part(lf_catalogue *catalogue, const char *code, lf_object *object) {
    lf_list *parts = &catalogue->parts;
    LF_TRY(reserve(catalogue, parts, 1, sizeof(uint32_t)));
    LF_TRY(lf_kinds_find(&catalogue->tally, code, LF_LIST_ITEMS(uint32_t, parts) + parts->count,
                         catalogue->budget, catalogue->error));
    if (object->part_count++ == 0) object->first_part = (uint32_t)parts->count;
    parts->count++;
    return LF_OK;
}

static lf_status record_phases(lf_catalogue *catalogue, lf_cells cells, lf_object *object) {
    const lf_period motion = object->motion;
    LF_TRY(reserve(catalogue, &catalogue->starts, motion.period + 2, sizeof(size_t)));
    size_t *starts = catalogue->starts.block.data;
    starts[0] = catalogue->phases.count = 0;
    LF_TRY(lf_trial_load(catalogue->trial, cells, catalogue->error));
    object->box = LF_EMPTY_BOX;
    for (uint64_t phase = 0; phase <= motion.period; phase++) {
        LF_TRY(lf_trial_list(catalogue->trial, &catalogue->phases, catalogue->budget,
                             catalogue->error));
        starts[phase + 1] = catalogue->phases.count;
        lf_box box = LF_EMPTY_BOX;
        lf_world_bounding_box(catalogue->trial, &box);
        /* Taken back by its share of the way, which is rounded to either side. */
        double share = (double)phase / (double)motion.period;
        for (int side = 0; side < 2; side++) {
            int64_t dx =
                (int64_t)(share * (double)motion.dx) + side * ((motion.dx > 0) - (motion.dx < 0));
            int64_t dy =
                (int64_t)(share * (double)motion.dy) + side * ((motion.dy > 0) - (motion.dy < 0));
            object->box = lf_box_union(object->box, lf_box_moved(box, -dx, -dy));
        }
        LF_TRY(lf_trial_step(catalogue->trial, 1, catalogue->error));
    }
    return LF_OK;
}

static lf_status name_parts(lf_catalogue *catalogue, lf_cells cells, lf_object *object) {
    lf_member *sets = NULL;
    LF_TRY(lf_sets_start(&sets, catalogue->phases.count, &catalogue->sets, catalogue->budget,
                         catalogue->error));
    lf_phases phases = {catalogue->phases.block.data, catalogue->starts.block.data,
                        object->motion.period};
    LF_TRY(lf_find_parts(sets, &phases, &catalogue->rule, catalogue->budget, catalogue->error));
    lf_sets_chain(sets, cells.count);
    LF_TRY(reserve(catalogue, &catalogue->part, cells.count, sizeof(lf_cell)));
    lf_cell *part = catalogue->part.block.data;
    for (uint32_t first = 0; first < cells.count; first++) {
        if (sets[first].parent != first) continue;
        size_t count = 0;
        for (uint32_t i = first; count == 0 || i > 0; i = sets[i].next)
            part[count++] = cells.at[i];
        char code[LF_APGCODE_SIZE];
        LF_TRY(lf_apgcode_of(catalogue->trial, (lf_cells){part, count}, phases.period, code,
                             catalogue->error));
        LF_TRY(lf_catalogue_add_part(catalogue, code, object));
    }
    return LF_OK;
}

static lf_status examine(lf_catalogue *catalogue, lf_cells cells, uint64_t most, lf_object *found) {
    *found = (lf_object){.box = LF_EMPTY_BOX};
    LF_TRY(lf_trial_return(catalogue->trial, cells, most, &found->motion, catalogue->error));
    if (found->motion.period == 0) return LF_OK;
    LF_TRY(record_phases(catalogue, cells, found));
    return name_parts(catalogue, cells, found);
}

lf_status lf_catalogue_identify(lf_catalogue *catalogue, lf_cells cells, uint64_t most,
                                lf_object *found) {
    lf_box box = lf_box_of_cells(cells);
    if (lf_box_width(box) > KEY_SIDE || lf_box_height(box) > KEY_SIDE)
        return examine(catalogue, cells, most, found);
    entry wanted = {0};
    for (size_t i = 0; i < cells.count; i++)
        wanted.rows[cells.at[i].y - box.ymin] |= 1U << (cells.at[i].x - box.xmin);
    LF_TRY(lf_pool_make_room(&catalogue->known, catalogue->budget, catalogue->error));
    uint32_t index = lf_pool_intern(&catalogue->known, &wanted, sizeof wanted, sizeof wanted.rows);
    entry *known = (entry *)catalogue->known.items.data + index;
    if (known->object.motion.period == 0 && known->looked < most) {
        LF_TRY(examine(catalogue, cells, most, found));
        known->looked = most;
        known->object = *found;
        known->object.box = lf_box_moved(found->box, -box.xmin, -box.ymin);
        return LF_OK;
    }
    *found = known->object.motion.period <= most ? known->object : (lf_object){.box = LF_EMPTY_BOX};
    found->box = lf_box_moved(found->box, box.xmin, box.ymin);
    return LF_OK;
}

/* Narrows times[0] to times[1] to when something at this speed has gone from `least` to `most`. */
static void narrow(double times[2], double speed, int64_t least, int64_t most) {
    /* Cells two apart can interact, and half a cell more covers any rounding. */
    double near = (double)least - 2.5;
    double far = (double)most + 2.5;
    if (speed == 0) {
        if (near > 0 || far < 0) times[1] = -1;
        return;
    }
    double from = (speed > 0 ? near : far) / speed;
    double to = (speed > 0 ? far : near) / speed;
    if (from > times[0]) times[0] = from;
    if (to < times[1]) times[1] = to;
}

bool lf_may_meet(const lf_object *first, const lf_object *second) {
    const lf_period *a = &first->motion;
    const lf_period *b = &second->motion;
    /* Both speeds are multiplied by both periods, so that equal ones cancel exactly. */
    double times[2] = {0, INFINITY};
    narrow(times, (double)(a->dx * (int64_t)b->period - b->dx * (int64_t)a->period),
           second->box.xmin - first->box.xmax, second->box.xmax - first->box.xmin);
    narrow(times, (double)(a->dy * (int64_t)b->period - b->dy * (int64_t)a->period),
           second->box.ymin - first->box.ymax, second->box.ymax - first->box.ymin);
    return times[0] <= times[1];
}
