#include "reference/automaton.h"

#include <stdlib.h>

typedef struct grid {
    const lf_reference_rule *rule;
    const lf_reference_surface *surface;
    const uint8_t *cells;
} grid;

static int64_t wrapped(int64_t place, int64_t side) {
    return (place % side + side) % side;
}

static int on_sphere(const grid *all, int64_t x, int64_t y) {
    int64_t side = all->surface->width;
    bool is_beside = x < 0 || x == side;
    bool is_over = y < 0 || y == side;
    if (x < 0) x = 0;
    if (y < 0) y = 0;
    if (x == side) x = side - 1;
    if (y == side) y = side - 1;
    return is_beside && is_over ? all->cells[y * side + x] : all->cells[x * side + y];
}

static int state_at(const grid *all, int64_t x, int64_t y) {
    const lf_reference_surface *on = all->surface;
    bool is_beside = x < 0 || x >= on->width;
    bool is_over = y < 0 || y >= on->height;
    if (!is_beside && !is_over) return all->cells[y * on->width + x];
    if (on->shape == 'P') return 0;
    if (on->shape == 'S') return on_sphere(all, x, y);
    int64_t to_x = x;
    int64_t to_y = y;
    if (on->shape == 'T') {
        if (is_over) to_x += y < 0 ? -on->top_shift : on->top_shift;
        if (is_beside) to_y += x < 0 ? -on->side_shift : on->side_shift;
    } else {
        if (is_over && (on->shape == 'C' || on->twists_top))
            to_x = on->width - 1 - x - on->top_shift;
        if (is_beside && !on->twists_top) to_y = on->height - 1 - y - on->side_shift;
    }
    return all->cells[wrapped(to_y, on->height) * on->width + wrapped(to_x, on->width)];
}

static bool is_alive(const grid *all, int64_t x, int64_t y) {
    int state = state_at(all, x, y);
    return all->rule->is_history ? state % 2 == 1 : state == 1;
}

static bool is_in_range(const lf_reference_rule *rule, int dx, int dy) {
    if (dx == 0 && dy == 0) return rule->counts_middle;
    if (rule->shape == 'N') return abs(dx) + abs(dy) <= rule->range;
    return rule->shape == 'M' || dx * dx + dy * dy < (rule->range + 0.5) * (rule->range + 0.5);
}

static bool lives_by_range(const grid *all, int64_t x, int64_t y) {
    const lf_reference_rule *rule = all->rule;
    int count = 0;
    for (int dy = -rule->range; dy <= rule->range; dy++)
        for (int dx = -rule->range; dx <= rule->range; dx++)
            count += is_in_range(rule, dx, dy) && is_alive(all, x + dx, y + dy);
    const int *limits = is_alive(all, x, y) ? rule->survival : rule->birth;
    return count >= limits[0] && count <= limits[1];
}

static bool lives_by_table(const grid *all, int64_t x, int64_t y) {
    int index = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            index = 2 * index + is_alive(all, x + dx, y + dy);
    return all->rule->table[index];
}

static int next_in_history(const grid *all, int64_t x, int64_t y, bool lives) {
    static const int if_it_lives[7] = {1, 1, 1, 3, 3, 5, 6};
    static const int if_not[7] = {0, 2, 2, 4, 4, 4, 6};
    for (int i = 0; i < 9 && is_alive(all, x, y); i++)
        if (state_at(all, x + i % 3 - 1, y + i / 3 - 1) == 6) lives = false;
    return (lives ? if_it_lives : if_not)[state_at(all, x, y)];
}

static int next_state(const grid *all, int64_t x, int64_t y) {
    bool lives = all->rule->range ? lives_by_range(all, x, y) : lives_by_table(all, x, y);
    if (all->rule->is_history) return next_in_history(all, x, y, lives);
    int state = state_at(all, x, y);
    if (state <= 1 && lives) return 1;
    return state == 0 ? 0 : (state + 1) % all->rule->states;
}

void lf_reference_step_any(const lf_reference_rule *rule, const lf_reference_surface *surface,
                           const uint8_t *cells, uint8_t *next) {
    grid all = {rule, surface, cells};
    for (int64_t y = 0; y < surface->height; y++)
        for (int64_t x = 0; x < surface->width; x++)
            next[y * surface->width + x] = (uint8_t)next_state(&all, x, y);
}
