/* A program's flags are rows of a table, which drives parsing, --help, the man page and completion.
 * Any mistake on the command line ends the program as a wrong call.
 *
 * getopt_long() is not used, since it accepts abbreviations, which a later flag would break. */
#ifndef TOOLS_ARGUMENTS_H
#define TOOLS_ARGUMENTS_H

#include <stddef.h>

#include "names.h"
#include "picture/image.h"

typedef struct arguments arguments;

/* Checks the current flag's value, and stores it. */
typedef void flag_reader(const arguments *args, void *field);

/* A flag, a command, a heading or a note. A table ends with a row of zeros. */
typedef struct flag {
    const char *name, *value_name, *help;
    flag_reader *read;
    size_t field; /* an offset into the program's options, which start with their lf_settings */
    size_t given; /* if not 0, the offset of a bool to set as well */
    char letter;  /* -n5 is -n 5, but -output is a mistake */
    uint64_t least, most;
    choice_namer *choices;
    unsigned group;                   /* for the program's own rules on what goes together */
    const struct subcommand *command; /* defined by a program that has commands */
    const char *heading, *note;
} flag;

typedef struct manual {
    const char *usage, *summary;
    const flag *tables[8]; /* ended by NULL */
    const char *examples;
} manual;

struct arguments {
    const manual *manual;
    char **rest;
    const flag *flag;   /* NULL for an operand: a file name, "-" or a negative number */
    const char *value;  /* the operand, or the flag's value */
    bool only_operands; /* after "--" */
};

typedef struct grid_size {
    int64_t width, height;
} grid_size;

extern const flag common_flags[];

/* Counts through all of its tables; NULL past the last row. */
const flag *manual_row(const manual *program, int index);

/* As --help. For tools/manual/, LIFE_FAST_HELP=man in the environment makes that a man page, and
 * LIFE_FAST_HELP=words a line for each flag or command, with its choices. */
void manual_print(const manual *program);

arguments arguments_start(char **argv, const manual *program);

/* Moves to the next argument; false at the end. */
bool arguments_next(arguments *args);

/* Reads the current flag into the options, and refuses an operand. */
void arguments_read(arguments *args, void *options);

/* Such as "dead, wrap or infinite". It lasts until the next call. */
const char *list_choices(choice_namer *name_of);

flag_reader read_true;     /* bool, and no value */
flag_reader read_switch;   /* bool: on, unless 0 or false follows */
flag_reader read_text;     /* const char * */
flag_reader read_count;    /* uint64_t from `least` to `most`: 1000, 1e6 or 2^40 */
flag_reader read_int;      /* the same as an int */
flag_reader read_choice;   /* int or enum: an index into `choices` */
flag_reader read_bytes;    /* uint64_t */
flag_reader read_fraction; /* double */
flag_reader read_seconds;  /* double */
flag_reader read_scale;    /* picture_scale, in pixels a cell: 8, or 1/4 */
flag_reader read_size;     /* grid_size: WxH, or N for a square */
flag_reader read_rule;     /* lf_rule */

#endif
