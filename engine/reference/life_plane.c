#include "reference/life_plane.h"

#include <stdlib.h>

static int compare_cells(const void *first, const void *second) {
    const lf_reference_cell *a = first;
    const lf_reference_cell *b = second;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

size_t lf_reference_sparse_step(lf_reference_cell *cells, size_t count, lf_rule rule,
                                lf_reference_cell *next) {
    qsort(cells, count, sizeof *cells, compare_cells);
    /* Each live cell names itself and its neighbours. */
    size_t named = 0;
    for (size_t i = 0; i < count; i++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                next[named++] = (lf_reference_cell){cells[i].x + dx, cells[i].y + dy};
    qsort(next, named, sizeof *next, compare_cells);

    size_t living = 0;
    for (size_t first = 0, end = 0; first < named; first = end) {
        while (end < named && compare_cells(&next[end], &next[first]) == 0)
            end++;
        bool alive = bsearch(&next[first], cells, count, sizeof *cells, compare_cells) != NULL;
        size_t neighbours = end - first - alive;
        if ((alive ? rule.survival : rule.birth) >> neighbours & 1) next[living++] = next[first];
    }
    return living;
}
