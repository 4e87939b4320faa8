#include "life/dense/panel.h"

typedef struct panel_pass {
    const lf_pass *pass;
    const lf_plan *plan;
} panel_pass;

static void save_halos(void *context, int64_t index, int thread) {
    (void)thread;
    const panel_pass *panels = context;
    lf_slab slab;
    lf_slab_init(&slab, panels->pass, panels->plan, index);
    lf_slab_save_halos(&slab);
}

static void step_slab(void *context, int64_t index, int thread) {
    const panel_pass *panels = context;
    lf_slab slab;
    lf_slab_init(&slab, panels->pass, panels->plan, index);
    uint64_t *ring = panels->pass->scratch + thread * panels->plan->ring_words;
    if (slab.kind->resident)
        lf_step_resident(&slab, ring);
    else
        lf_step_streamed(&slab, ring);
}

void lf_panel_pass(const lf_pass *pass, const lf_plan *plan) {
    panel_pass panels = {pass, plan};
    lf_team_run(&pass->job->team, plan->bands, lf_slab_count(plan), save_halos, &panels);
    lf_team_run(&pass->job->team, plan->bands, lf_slab_count(plan), step_slab, &panels);
}
