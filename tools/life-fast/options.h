#ifndef TOOLS_LIFE_FAST_OPTIONS_H
#define TOOLS_LIFE_FAST_OPTIONS_H

#include "common/arguments.h"
#include "picture/life.h"

enum { MOST_LASTING = 128 };

/* A size of 0x0 and a NULL path mean that the flag was not given. */
typedef struct options {
    lf_settings settings;

    const char *input;
    lf_format input_format;
    const char *apgcode;
    grid_size random;
    double density;
    uint64_t seed;

    const lf_automaton *rule; /* NULL if not given */
    bool has_edges;
    lf_edges edges;
    grid_size size;
    lf_engine engine;
    bool find_period, verifies_period;
    const char *checkpoint;
    double checkpoint_seconds;
    bool has_checkpoint_seconds;
    int halo; /* life-mpi's; 0 if not given */

    bool steps_are_absolute; /* --until-generation */
    uint64_t steps;

    const char *output;
    lf_format format; /* --format, else by the output's extension, else auto */
    bool has_format;
    picture_format picture; /* in place of `format` */
    picture_scale scale;
    bool verbose, summary, watch;
    double delay;
    bool has_delay;
    const char *trace;
    uint64_t every;
    bool has_every;

    /* The arguments that a resumed run needs again: all but the start and the steps. */
    const char *lasting[MOST_LASTING];
    int lasting_count;
} options;

extern const flag life_flags[];

/* Exits on a wrong call, --help and --version. */
options options_parse(char **argv, const manual *program, lf_settings settings);

/* Whether the run must stop at every Kth generation. */
bool options_show_frames(const options *chosen);
bool options_ask_for_period(const options *chosen);

#endif
