/* Everything that a run writes: frames, trace, result and summary. */
#ifndef TOOLS_LIFE_FAST_REPORT_H
#define TOOLS_LIFE_FAST_REPORT_H

#include "options.h"
#include "picture/film.h"
#include "watch.h"

typedef struct report {
    const options *chosen;
    lf_output *standard;
    lf_output *result; /* NULL if no grid is wanted at the end; may be `standard` */
    lf_output *trace;  /* NULL without --trace; may be `standard` */
    lf_format result_format, frame_format;
    bool prints_frames;
    watch viewer; /* without an output unless it is on a terminal */
    film gif;
    char apgcode[LF_APGCODE_SIZE]; /* empty for none */
    uint64_t last_generation;
    lf_period period;
} report;

/* Done before the run, so that a path that cannot be written wastes none of it.
 * Call report_close() even if this fails. */
lf_status report_open(report *out, const options *chosen, const lf_world *world, lf_error *error);

/* Once the length of the run is known. */
lf_status report_plan(report *out, const lf_world *world, uint64_t steps, lf_error *error);

lf_status report_generation(report *out, const lf_world *world, lf_error *error);

/* Writes the result, and only then replaces any file. */
lf_status report_finish(report *out, const lf_world *world, double seconds, lf_error *error);

void report_close(report *out);

#endif
