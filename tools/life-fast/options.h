#ifndef TOOLS_LIFE_FAST_OPTIONS_H
#define TOOLS_LIFE_FAST_OPTIONS_H

#include "common/arguments.h"
#include "picture/life.h"

#define OPTIONS_HELP                                                                               \
    "The start:\n"                                                                                 \
    "  -i, --input FILE       a grid or a pattern, gzipped or not; - is standard input\n"          \
    "      --input-format F   as for --format, but no picture; default: told by content\n"         \
    "      --random WxH       a random grid\n"                                                     \
    "      --density P        its share of live cells; default 0.5\n"                              \
    "      --seed S           its seed; default 1\n"                                               \
    "      --size WxH         put the start in the middle of a grid of this size\n"                \
    "\n"                                                                                           \
    "The run:\n"                                                                                   \
    "  -n, --num-steps N      generations to run: 1000, 1e6, 2^20; default 10\n"                   \
    "      --until-generation G\n"                                                                 \
    "                         run until the generation is G\n"                                     \
    "      --rule R           such as B36/S23 or HighLife; default: the file's, or Life\n"         \
    "      --edges E          dead, wrap or infinite; default: the file's\n"                       \
    "      --engine E         auto (the default), dense, tiles or hashlife\n"                      \
    "      --find-period      stop once the world repeats, moved or not\n"                         \
    "      --checkpoint FILE  save the world as it runs, at the end, and on Ctrl-C or\n"           \
    "                         SIGTERM: .pbm, .rle or .mc, or their .gz\n"                          \
    "      --checkpoint-every SECONDS\n"                                                           \
    "                         default 300, or more if saving takes over 3\n"                       \
    "\n"                                                                                           \
    "The result:\n"                                                                                \
    "  -o, --output-file FILE default: standard output\n"                                          \
    "      --format F         matrix, ascii, json, pbm, rle, cells, life106, mc, png or\n"         \
    "                         gif; default: by the output's extension, or the input's\n"           \
    "      --scale S          a picture's pixels a cell, such as 8 or 1/4\n"                       \
    "      --watch            animate in the terminal\n"                                           \
    "      --delay SECONDS    between frames of --watch or a GIF; default 0.2\n"                   \
    "      --verbose [1|0]    print every generation\n"                                            \
    "      --summary          print one JSON line in place of the grid\n"                          \
    "      --trace FILE       write each generation's population as CSV\n"                         \
    "      --every K          space frames and --trace by K generations\n"                         \
    "\n"                                                                                           \
    "General:\n" ARGUMENTS_COMMON_HELP

enum { MOST_LASTING = 128 };

/* A size of 0x0 and a NULL path mean that the flag was not given. */
typedef struct options {
    lf_settings settings;

    const char *input;
    lf_format input_format;
    grid_size random;
    double density;
    uint64_t seed;

    bool has_rule, has_edges;
    lf_rule rule;
    lf_edges edges;
    grid_size size;
    lf_engine engine;
    bool find_period;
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

/* Exits on a wrong call, --help and --version. */
options options_parse(char **argv, const char *help, lf_settings settings);

/* The same with --halo, and without the infinite plane. */
options options_parse_for_ranks(char **argv, const char *help, lf_settings settings);

/* Whether the run must stop at every Kth generation. */
bool options_show_frames(const options *chosen);

#endif
