#include "life/census/trial.h"

#include "life/choose/choose.h"

lf_box lf_box_of_cells(lf_cells cells) {
    lf_box box = LF_EMPTY_BOX;
    for (const lf_cell *cell = cells.at; cells.count-- > 0; cell++)
        box = lf_box_union(box, (lf_box){cell->x, cell->y, cell->x, cell->y});
    return box;
}

static int turned_index(int index, lf_orientation orientation) {
    int turned = 0;
    for (int bit = 0; bit < 9; bit++) {
        lf_cell to = lf_cell_turned((lf_cell){bit % 3 - 1, bit / 3 - 1}, orientation);
        turned |= (index >> bit & 1) << ((to.y + 1) * 3 + to.x + 1);
    }
    return turned;
}

static bool is_isotropic(const lf_table *table) {
    for (int i = 0; i < LF_TABLE_SIZE; i++)
        if (lf_table_at(table, i) != lf_table_at(table, turned_index(i, LF_TURN_90)) ||
            lf_table_at(table, i) != lf_table_at(table, turned_index(i, LF_FLIP_X)))
            return false;
    return true;
}

lf_status lf_check_isotropic(const lf_any_rule *rule, const char *what, lf_table *table,
                             lf_error *error) {
    const char *fault = lf_states_of(rule) > 2        ? "has more than two states"
                        : lf_has_b0(rule)             ? "has B0"
                        : table && rule->range.reach  ? "reaches past the eight neighbours"
                        : !is_isotropic(&rule->table) ? "changes when it is turned or flipped"
                                                      : NULL;
    char text[LF_ANY_RULE_TEXT_SIZE];
    if (fault)
        return LF_FAIL(error, LF_ERROR_ARGUMENT, "there is no %s for the rule %s, which %s", what,
                       lf_any_rule_text(rule, text), fault);
    if (table) *table = lf_table_of_rule(rule);
    return LF_OK;
}

lf_status lf_trial_create(lf_world **world, const lf_any_rule *rule, const lf_settings *settings,
                          lf_error *error) {
    LF_TRY(lf_world_new(world, &lf_usual_chooser, settings, error));
    lf_world_assume_rule(*world, rule);
    return lf_world_keep_if(lf_world_start(*world, LF_INFINITE_PLANE, error), world);
}

lf_status lf_trial_load(lf_world *world, lf_cells cells, lf_error *error) {
    LF_TRY(lf_world_start(world, LF_INFINITE_PLANE, error));
    lf_world_set_generation(world, 0);
    return lf_world_set_cells(world, cells.at, cells.count, error);
}

lf_status lf_trial_report(const lf_world *world, lf_error *error) {
    return lf_report_progress(&lf_world_job(world)->settings, LF_ACTIVITY_STEPPING,
                              lf_world_generation(world), 0, error);
}

lf_status lf_trial_step(lf_world *world, uint64_t generations, lf_error *error) {
    LF_TRY(lf_trial_report(world, error));
    return lf_world_step(world, generations, error);
}

lf_status lf_trial_list(const lf_world *world, lf_list *cells, lf_budget *budget, lf_error *error) {
    size_t count = (size_t)lf_world_population(world);
    LF_TRY(lf_list_reserve(cells, count + 1, sizeof(lf_cell), budget, "a list of cells", error));
    LF_TRY(lf_world_list_cells(world, LF_LIST_ITEMS(lf_cell, cells) + cells->count, count, error));
    cells->count += count;
    return LF_OK;
}

static bool has_moved_copy(const lf_world *world, lf_cells cells, int64_t dx, int64_t dy) {
    for (size_t i = 0; i < cells.count; i++)
        if (!lf_world_cell(world, cells.at[i].x + dx, cells.at[i].y + dy)) return false;
    return true;
}

lf_status lf_trial_return(lf_world *world, lf_cells cells, uint64_t most, lf_period *found,
                          lf_error *error) {
    *found = (lf_period){0};
    LF_TRY(lf_trial_load(world, cells, error));
    lf_box start = cells.count ? lf_box_of_cells(cells) : (lf_box){0};
    for (uint64_t population = 1; population > 0 && lf_world_generation(world) < most;) {
        LF_TRY(lf_trial_step(world, 1, error));
        population = lf_world_population(world);
        if (population != cells.count) continue;
        lf_box box = start;
        lf_world_bounding_box(world, &box);
        lf_period moved = {lf_world_generation(world), box.xmin - start.xmin,
                           box.ymin - start.ymin};
        if (!has_moved_copy(world, cells, moved.dx, moved.dy)) continue;
        *found = moved;
        break;
    }
    return LF_OK;
}

lf_status lf_trial_populations(lf_world *world, uint64_t generations, uint64_t most_population,
                               lf_list *populations, lf_budget *budget, lf_error *error) {
    populations->count = 0;
    LF_TRY(lf_list_reserve(populations, generations + 1, sizeof(uint64_t), budget,
                           "a list of populations", error));
    for (;;) {
        uint64_t population = lf_world_population(world);
        LF_LIST_ITEMS(uint64_t, populations)[populations->count++] = population;
        if (populations->count > generations || population > most_population) return LF_OK;
        LF_TRY(lf_trial_step(world, 1, error));
    }
}
