/* Parts of the envelope that are over two cells apart cannot interact during its span. So if each
 * such cluster has a period within the span, those that stand still never will. */
#include "life/census/ash.h"

#include "life/census/sets.h"

enum { REACH = 2, SHIPS_BETWEEN_REPORTS = 64 };

static bool is_before(lf_cell cell, int64_t x, int64_t y) {
    return cell.y < y || (cell.y == y && cell.x < x);
}

static void join_near(lf_member *sets, lf_cells places) {
    size_t firsts[REACH + 1] = {0};
    for (size_t i = 0; i < places.count; i++) {
        lf_cell here = places.at[i];
        for (int up = 0; up <= REACH; up++) {
            while (is_before(places.at[firsts[up]], here.x - REACH, here.y - up))
                firsts[up]++;
            for (size_t j = firsts[up];
                 j < i && is_before(places.at[j], here.x + REACH + 1, here.y - up); j++)
                lf_sets_join(sets, i, j);
        }
    }
}

static void mark_alive(bool *are_alive, lf_cells places, lf_cells cells) {
    for (size_t i = 0, next = 0; i < places.count; i++) {
        are_alive[i] = next < cells.count && cells.at[next].x == places.at[i].x &&
                       cells.at[next].y == places.at[i].y;
        next += are_alive[i];
    }
}

lf_status lf_ash_add(lf_ash *ash, lf_catalogue *catalogue, const lf_object *object) {
    LF_TRY(lf_list_reserve(&ash->objects, 1, sizeof *object, catalogue->budget, "the census",
                           catalogue->error));
    LF_LIST_ITEMS(lf_object, &ash->objects)[ash->objects.count++] = *object;
    return LF_OK;
}

static lf_status identify_all(lf_ash *ash, lf_catalogue *catalogue, const lf_member *sets,
                              bool *are_known) {
    lf_cells places = lf_cells_in(&ash->envelope);
    const bool *are_alive = ash->are_alive.data;
    lf_cell *cells = ash->cluster.block.data;
    *are_known = true;
    for (uint32_t first = 0; *are_known && first < places.count; first++) {
        if (sets[first].parent != first) continue;
        lf_cells cluster = {cells};
        uint32_t i = first;
        do {
            cells[cluster.count] = places.at[i];
            cluster.count += are_alive[i];
        } while ((i = sets[i].next));
        if (cluster.count == 0) continue;
        lf_object object;
        LF_TRY(lf_catalogue_identify(catalogue, cluster, ash->span, &object));
        if (object.motion.period == 0 && ash->most_population > 0)
            LF_TRY(lf_catalogue_identify_growth(catalogue, cluster, ash->most_population, &object));
        *are_known = object.motion.period > 0;
        LF_TRY(lf_ash_add(ash, catalogue, &object));
    }
    return LF_OK;
}

/* Then the envelope has shown them apart in all their phases together. */
static bool fly_in_formation(const lf_period *a, const lf_period *b, uint64_t span) {
    return a->dx * (int64_t)b->period == b->dx * (int64_t)a->period &&
           a->dy * (int64_t)b->period == b->dy * (int64_t)a->period &&
           a->period * b->period <= span;
}

static lf_status check_ships(const lf_ash *ash, lf_catalogue *catalogue, bool *are_clear) {
    const lf_object *objects = ash->objects.block.data;
    for (size_t i = 0, ships = 0; *are_clear && i < ash->objects.count; i++) {
        const lf_object *ship = &objects[i];
        if (!ship->motion.dx && !ship->motion.dy) continue;
        if (++ships % SHIPS_BETWEEN_REPORTS == 0)
            LF_TRY(lf_trial_report(catalogue->trial, catalogue->error));
        for (size_t j = 0; *are_clear && j < ash->objects.count; j++)
            *are_clear = j == i || objects[j].grows || !lf_may_meet(ship, &objects[j]) ||
                         fly_in_formation(&ship->motion, &objects[j].motion, ash->span);
    }
    return LF_OK;
}

lf_status lf_ash_sort(lf_ash *ash, lf_catalogue *catalogue, bool *is_settled) {
    lf_cells places = lf_cells_in(&ash->envelope);
    lf_budget *budget = catalogue->budget;
    lf_error *error = catalogue->error;
    lf_member *sets = NULL;
    LF_TRY(lf_sets_start(&sets, places.count, &ash->sets, budget, error));
    LF_TRY(lf_block_reserve(&ash->are_alive, (double)places.count, budget, "the census", error));
    LF_TRY(lf_list_reserve(&ash->cluster, ash->cells.count + 1, sizeof(lf_cell), budget,
                           "the census", error));
    join_near(sets, places);
    lf_sets_chain(sets, places.count);
    mark_alive(ash->are_alive.data, places, lf_cells_in(&ash->cells));
    ash->objects.count = 0;
    LF_TRY(identify_all(ash, catalogue, sets, is_settled));
    return check_ships(ash, catalogue, is_settled);
}

void lf_ash_free(lf_ash *ash, lf_budget *budget) {
    lf_list *lists[] = {&ash->cells, &ash->envelope, &ash->objects, &ash->cluster};
    for (size_t i = 0; i < LF_COUNT(lists); i++)
        lf_list_free(lists[i], budget);
    lf_block_free(&ash->sets, budget);
    lf_block_free(&ash->are_alive, budget);
}
