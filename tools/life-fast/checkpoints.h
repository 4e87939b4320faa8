/* Stepping that stops now and then to save the world. */
#ifndef TOOLS_LIFE_FAST_CHECKPOINTS_H
#define TOOLS_LIFE_FAST_CHECKPOINTS_H

#include "options.h"

typedef struct checkpoints {
    const options *chosen;
    double due;
    uint64_t longest_call; /* in generations */
    bool has_saved;
    uint64_t saved_generation;
} checkpoints;

/* Fails if the file could not be written. Without --checkpoint, these only step. */
lf_status checkpoints_start(checkpoints *saver, const options *chosen, lf_error *error);

/* `done` of the run's `total` generations came before these `steps`. */
lf_status checkpoints_step(checkpoints *saver, lf_world *world, uint64_t steps, uint64_t done,
                           uint64_t total, lf_error *error);

/* Unless this generation is saved already. No signal stops it. */
lf_status checkpoints_save(checkpoints *saver, const lf_world *world, lf_error *error);

/* After a run that was cut short: says how to go on to generation `last`. */
void checkpoints_advise(const checkpoints *saver, const lf_world *world, uint64_t last, int ranks);

#endif
