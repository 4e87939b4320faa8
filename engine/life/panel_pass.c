#include "life/panel.h"

typedef struct panel_pass {
    const lf_pass *pass;
    const lf_plan *plan;
} panel_pass;

static void save_halos(void *context, int64_t index, int thread) {
    (void)thread;
    const panel_pass *panels = context;
    lf_tile tile;
    lf_tile_init(&tile, panels->pass, panels->plan, index);
    lf_tile_save_halos(&tile);
}

static void step_tile(void *context, int64_t index, int thread) {
    const panel_pass *panels = context;
    lf_tile tile;
    lf_tile_init(&tile, panels->pass, panels->plan, index);
    uint64_t *ring = panels->pass->scratch + thread * panels->plan->ring_words;
    if (tile.kind->resident)
        lf_step_resident(&tile, ring);
    else
        lf_step_streamed(&tile, ring);
}

void lf_panel_pass(const lf_pass *pass, const lf_plan *plan) {
    panel_pass panels = {pass, plan};
    lf_team_run(&pass->job->team, plan->bands, lf_tile_count(plan), save_halos, &panels);
    lf_team_run(&pass->job->team, plan->bands, lf_tile_count(plan), step_tile, &panels);
}
