/* Walks a command line. Any mistake in it ends the program as a wrong call.
 *
 * getopt_long() is not used, since it accepts abbreviations, which a later flag would break. */
#ifndef TOOLS_ARGUMENTS_H
#define TOOLS_ARGUMENTS_H

#include "picture/image.h"

typedef struct arguments {
    char **rest;
    const char *help;
    const char *current;
    const char *flag;     /* the name that `current` matched */
    const char *attached; /* the value within `current`, until it is taken */
    bool only_operands;   /* after "--" */
} arguments;

typedef struct grid_size {
    int64_t width, height;
} grid_size;

#define ARGUMENTS_COMMON_HELP                                                                      \
    "      --kernel K         auto, reference, scalar, sse2, avx2, avx512 or neon\n"               \
    "      --threads N        default: the cores that this process may use\n"                      \
    "      --max-memory SIZE  such as 512M or 4G; default: most of what it may use\n"              \
    "  -h, --help             show this help\n"                                                    \
    "      --version          show the version\n"

arguments arguments_start(char **argv, const char *help);

/* Moves to the next argument; false at the end. */
bool arguments_next(arguments *args);

/* Whether the argument is this flag. `letter` is its short form, or 0: -n5 is -n 5, but
 * -output is a mistake. */
bool argument_is(arguments *args, const char *name, char letter);

/* Whether it is no flag: a file name, "-" or a negative number. */
bool argument_is_operand(const arguments *args);

/* Handles the flags of ARGUMENTS_COMMON_HELP, and refuses any other argument. */
void argument_common(arguments *args, lf_settings *settings);

/* Each takes the flag's value. */
const char *argument_text(arguments *args);
bool argument_switch(arguments *args); /* on, unless 0 or false follows */
uint64_t argument_count(arguments *args, uint64_t least, uint64_t most); /* 1000, 1e6, 2^40 */
double argument_fraction(arguments *args);
double argument_seconds(arguments *args);
uint64_t argument_bytes(arguments *args);
picture_scale argument_scale(arguments *args); /* pixels a cell: 8, or 1/4 */
grid_size argument_size(arguments *args);      /* WxH, or N for a square */
lf_rule argument_rule(arguments *args);
lf_edges argument_edges(arguments *args);
/* The index whose name is the value; `name_of` gives NULL past the last. */
int argument_choice(arguments *args, const char *(*name_of)(int index));

#endif
