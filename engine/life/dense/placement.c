#include "life/dense/placement.h"

enum { PAGE_BYTES = 4096, SHARE_THAT_SHOWS_A_FILL = 32 };

typedef struct bands {
    lf_block block;
    int count;
} bands;

static void touch_band(void *context, int64_t band, int thread) {
    (void)thread;
    const bands *all = context;
    int64_t pages = (int64_t)(all->block.size / PAGE_BYTES);
    volatile _Atomic uint64_t *words = all->block.data;
    /* A load before the store would map a shared page of zeros, and lose the huge pages. */
    for (int64_t page = lf_part_start(pages, all->count, band);
         page < lf_part_start(pages, all->count, band + 1); page++)
        words[page * (PAGE_BYTES / sizeof(uint64_t))] += 0;
}

void lf_place_pages(lf_placement *state, const lf_plane *plane, int64_t top, int64_t bottom,
                    lf_team *team) {
    if (bottom < state->next_row || plane->block.size <= state->placed_bytes) return;
    state->rows_edited += bottom + 1 - lf_max(top, state->next_row);
    state->next_row = bottom + 1;
    size_t words = plane->block.size / sizeof(uint64_t);
    if ((size_t)(state->rows_edited * lf_plane_pitch(plane)) < words / SHARE_THAT_SHOWS_A_FILL)
        return;
    state->placed_bytes = plane->block.size;
    bands all = {plane->block, lf_team_size_for(team, (double)words)};
    if (all.count > 1) lf_team_run(team, all.count, all.count, touch_band, &all);
}
