/* Stepping that stops now and then to save the world. */
#ifndef TOOLS_LIFE_FAST_CHECKPOINTS_H
#define TOOLS_LIFE_FAST_CHECKPOINTS_H

#include "options.h"

typedef struct checkpoints {
    const options *chosen;
    int ranks; /* 0 without MPI */
    uint64_t last_generation;
    bool holds_another_run; /* the file was there, and is not the input */
    double due;
    uint64_t longest_call; /* in generations */
    bool has_saved, has_warned_of_memory;
    uint64_t saved_generation;
} checkpoints;

/* Before a run of `steps`. Fails if the file could not be written, and warns if it would be lost.
 * Without --checkpoint, these only step. */
lf_status checkpoints_start(checkpoints *saver, const options *chosen, const lf_world *world,
                            uint64_t steps, int ranks, lf_error *error);

/* `done` of the run's `total` generations came before these `steps`. */
lf_status checkpoints_step(checkpoints *saver, lf_world *world, uint64_t steps, uint64_t done,
                           uint64_t total, lf_error *error);

/* Unless this generation is saved already. No signal stops it. */
lf_status checkpoints_save(checkpoints *saver, const lf_world *world, lf_error *error);

/* After a run that was cut short, even before its start. The first saves it, unless that would
 * replace another run's file; the second says how to go on. */
lf_status checkpoints_rescue(checkpoints *saver, const lf_world *world, lf_error *error);
void checkpoints_advise(const checkpoints *saver, const lf_world *world);

#endif
