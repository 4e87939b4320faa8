#ifndef TOOLS_GOBAN_OPTIONS_H
#define TOOLS_GOBAN_OPTIONS_H

#include "common/arguments.h"

typedef struct options options;

/* What a command works with. One that has reported its own failures sets `failed`. */
typedef struct session {
    const options *chosen;
    lf_records *records;
    lf_output *output;
    double komi; /* as given, else the record's, else NAN */
    bool failed;
} session;

typedef lf_status command(session *run, lf_error *error);

struct options {
    lf_settings settings;
    command *command;
    unsigned record_flags;
    const char **paths; /* ended by NULL */
    int64_t x, y;
    bool has_board, has_move;
    uint64_t board, move;
    const char *list;
    const char *output, *ownership;
    picture_format picture;
    picture_scale scale;
    bool summary, superko, variations, packed, symmetries, outcome, skips_illegal;
    int history;
    double komi; /* NAN if not given */
    bool takes_komi, keeps_games;
    uint64_t count, seed;
    grid_size size; /* 0x0 if not given */
};

/* Exits on a wrong call, --help and --version. Gathers the operands at the start of `argv`. */
options options_parse(char **argv, lf_settings settings);

command print_status, print_taken, print_groups, show_board, print_score, run_playouts,
    check_records, print_info, write_planes;

#endif
