#include "life/dense/panel.h"

typedef struct panel_pass {
    const lf_pass *pass;
    const lf_plan *plan;
    lf_front *fronts; /* one for each thread */
    _Atomic int64_t unstarted;
    _Atomic int cuts;
    int round;
} panel_pass;

/* The scratch space holds the threads' rings, the saved halos, and then the fronts. */
static lf_front *fronts_in(uint64_t *scratch, const lf_plan *plan) {
    _Static_assert(sizeof(lf_front) <= LF_FRONT_WORDS * sizeof *scratch, "a front fits");
    return (lf_front *)(scratch + lf_plan_words(plan) - (int64_t)plan->bands * LF_FRONT_WORDS);
}

static void save_halos(void *context, int64_t index, int thread) {
    (void)thread;
    const panel_pass *panels = context;
    lf_slab slab;
    lf_slab_init(&slab, panels->pass, panels->plan, index);
    lf_slab_save_halos(&slab);
}

static void step_slab(const panel_pass *panels, lf_slab *slab, int thread) {
    uint64_t *ring = panels->pass->scratch + thread * panels->plan->ring_words;
    lf_front_start(&panels->fronts[thread], slab);
    if (slab->kind->resident)
        lf_step_resident(slab, ring, 0);
    else
        lf_step_streamed(slab, ring, &panels->fronts[thread]);
}

static void step_slab_and_help(void *context, int64_t index, int thread) {
    panel_pass *panels = context;
    panels->unstarted--;
    lf_slab slab;
    lf_slab_init(&slab, panels->pass, panels->plan, index);
    do
        step_slab(panels, &slab, thread);
    while (panels->unstarted == 0 &&
           lf_front_take_part(panels->fronts, panels->plan->bands, thread, &panels->cuts, &slab));
}

/* The ring belongs to the band, since any thread may take its next round. */
static void step_round(void *context, int64_t band, int thread) {
    (void)thread;
    const panel_pass *panels = context;
    lf_slab slab;
    lf_slab_init(&slab, panels->pass, panels->plan, band);
    lf_step_resident(&slab, panels->pass->scratch + band * panels->plan->ring_words, panels->round);
}

void lf_panel_pass(const lf_pass *pass, const lf_plan *plan) {
    int64_t slabs = lf_slab_count(plan);
    panel_pass panels = {pass, plan, fronts_in(pass->scratch, plan), slabs};
    for (int thread = 0; thread < plan->bands; thread++)
        lf_front_clear(&panels.fronts[thread], thread);
    lf_team_run(&pass->job->team, plan->bands, slabs, save_halos, &panels);
    for (; panels.round < plan->rounds; panels.round++)
        lf_team_run(&pass->job->team, plan->bands, slabs,
                    plan->rounds > 1 ? step_round : step_slab_and_help, &panels);
}
