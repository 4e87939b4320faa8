#include "options.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/program.h"
#include "go/records/records.h"

/* What a command takes, beside the flags that all do. */
enum {
    POINT = 1,
    PATHS = 2,
    POSITION = 4,
    SUMMARY = 8,
    SUPERKO = 16,
    VARIATIONS = 32,
    PLANES = 64,
    PICTURE = 128,
    KOMI = 256,
    PLAYOUTS = 512,
    SIZE = 1024
};

typedef struct subcommand {
    command *run;
    unsigned takes;
} subcommand;

static const flag commands[] = {
    {"status", "FILE X Y", "print black, white, empty or out; (0, 0) is the top left",
     .command = &(const subcommand){print_status, POSITION | POINT}},
    {"taken", "FILE X Y", "print true if the stone there has no liberty, else false",
     .command = &(const subcommand){print_taken, POSITION | POINT}},
    {"groups", "FILE", "print each group's stones and liberties as CSV",
     .command = &(const subcommand){print_groups, POSITION | SUMMARY}},
    {"show", "FILE", "draw the board with liberties, ataris and taken groups",
     .command = &(const subcommand){show_board, POSITION | PICTURE}},
    {"score", "FILE", "print the area score, such as B+3.5; every stone counts as alive",
     .command = &(const subcommand){print_score, POSITION | KOMI}},
    {"playouts", "[FILE]", "finish the game at random many times, and print one JSON line",
     .command = &(const subcommand){run_playouts, POSITION | KOMI | PLAYOUTS | SIZE | PICTURE}},
    {"check", "PATH...", "replay files, folders and archives of SGF, and list illegal moves",
     .command = &(const subcommand){check_records, PATHS | SUMMARY | SUPERKO | VARIATIONS}},
    {"info", "PATH...", "print each game's players, result and so on as CSV",
     .command = &(const subcommand){print_info, PATHS | SUPERKO}},
    {"planes", "PATH... -o FILE", "write training planes for every move, as .npy",
     .command = &(const subcommand){write_planes, PATHS | VARIATIONS | PLANES | SIZE}},
    {0},
};

static void read_komi(const arguments *args, void *field) {
    char *end = NULL;
    double komi = *(double *)field = strtod(args->value, &end);
    if (*end || !(fabs(komi) <= LF_MAX_KOMI))
        program_wrong_call("--komi must be a number such as 7.5, not '%s'", args->value);
}

#define AT(member) offsetof(options, member)

static const flag flags[] = {
    {.note = "A diagram has # for black, o for white and . for empty."},
    {"--board", "N", "which diagram or game, from 0; groups takes all by default", read_count,
     AT(board), .given = AT(has_board), .most = INT64_MAX, .group = POSITION},
    {"--move", "N", "the position after move N; default: the last", read_count, AT(move),
     .given = AT(has_move), .most = INT64_MAX, .group = POSITION},
    {"--summary", NULL, "groups, check: print one JSON line of totals", read_true, AT(summary),
     .group = SUMMARY},
    {"--superko", NULL, "check, info: forbid every earlier position", read_true, AT(superko),
     .group = SUPERKO},
    {"--variations", NULL, "check, planes: follow every branch", read_true, AT(variations),
     .group = VARIATIONS},
    {"--files-from", "LIST", "check, info, planes: a path on each line, or rows that info printed",
     read_text, AT(list), .group = PATHS},
    {"--history", "N", "planes: add the stones of the last N positions", read_int, AT(history),
     .most = LF_MAX_HISTORY, .group = PLANES},
    {"--symmetries", NULL, "planes: write each position in all 8 orientations", read_true,
     AT(symmetries), .group = PLANES},
    {"--outcome", NULL, "planes: add the fields outcome, colour, game and number", read_true,
     AT(outcome), .group = PLANES},
    {"--skip-illegal", NULL, "planes: leave out games that have an illegal move", read_true,
     AT(skips_illegal), .group = PLANES},
    {"--packed", NULL, "planes: one bit a point", read_true, AT(packed), .group = PLANES},
    {"--size", "N | WxH",
     "planes: the board size to keep; default: the first game's\n"
     "playouts: the size of the empty board; default 19",
     read_size, AT(size), .group = SIZE},
    {"--komi", "K", "default: the record's; else 0 for score, and 7.5 for playouts", read_komi,
     AT(komi), .group = KOMI},
    {"--count", "N", "playouts: how many; default 1000", read_count, AT(count), .least = 1,
     .most = UINT64_C(1) << 50, .group = PLAYOUTS},
    {"--seed", "S", "playouts: default 1", read_count, AT(seed), .most = UINT64_MAX,
     .group = PLAYOUTS},
    {"--ownership", "FILE", "playouts: each point's mean owner, as .npy, .png or .svg", read_text,
     AT(ownership), .group = PLAYOUTS},
    {"--scale", "S", "a picture's pixels a point, such as 30 or 1/2", read_scale, AT(scale),
     .group = PICTURE},
    {"--output-file", "FILE",
     "default: standard output\nshow draws a .png or .svg, and playouts keeps its games in a .sgf",
     read_text, AT(output), .letter = 'o'},
    {"--max-unpacked", "SIZE", "the most that one gzip input or archive may unpack to; default 1T",
     read_bytes, AT(settings.max_unpacked)},
    {0},
};

static const manual program = {
    .usage = "COMMAND ... [flags]",
    .summary = "Examines Go diagrams and SGF records, plays games out, and makes training data.",
    .tables = {commands, flags, common_flags},
    .examples = "goban taken board.txt 1 1\n"
                "goban show game.sgf --move 50 --output-file game.png\n"
                "goban check games/ --summary\n"
                "goban playouts game.sgf --count 10000 --ownership owners.png\n"
                "goban info games.tar.gz > games.csv\n"
                "goban planes games/ --size 19 --output-file train.npy",
};

/* A flag may come before its command, so whether it fits is told at the end. */
typedef struct call {
    const char **operands; /* ended by NULL */
    int count;
    const char *last_of_group[CHAR_BIT * sizeof(unsigned)];
} call;

static call read_call(char **argv, options *chosen) {
    call given = {.operands = (const char **)argv};
    for (arguments args = arguments_start(argv, &program); arguments_next(&args);) {
        if (!args.flag) {
            given.operands[given.count++] = args.value;
            continue;
        }
        arguments_read(&args, chosen);
        if (args.flag->group)
            given.last_of_group[__builtin_ctz(args.flag->group)] = args.flag->name;
    }
    given.operands[given.count] = NULL;
    return given;
}

static const char *command_name(int index) {
    return commands[index].name;
}

static const subcommand *find_command(const char *name) {
    if (!name) program_wrong_call("give a command: %s; see --help", list_choices(command_name));
    for (const flag *row = commands; row->name; row++)
        if (strcmp(name, row->name) == 0) return row->command;
    program_wrong_call("unknown command '%s'; see --help", name);
}

static void check_fit(const call *given, unsigned takes, bool has_list) {
    const char *name = given->operands[0];
    for (size_t i = 0; i < LF_COUNT(given->last_of_group); i++)
        if (given->last_of_group[i] && !(takes >> i & 1))
            program_wrong_call("%s does not go with %s", given->last_of_group[i], name);
    const char *wanted = takes & PATHS   ? "files or folders"
                         : takes & POINT ? "FILE X Y"
                                         : "one FILE";
    if (takes & PLAYOUTS && given->count == 1) {
        const char *position_flag = given->last_of_group[__builtin_ctz(POSITION)];
        if (position_flag) program_wrong_call("%s needs a FILE", position_flag);
    } else if (takes & PATHS ? given->count < 2 && !has_list
                             : given->count != (takes & POINT ? 4 : 2))
        program_wrong_call("%s takes %s; see --help", name, wanted);
}

/* One past the range of the type is as far out as any. */
static int64_t parse_coordinate(const char *name, const char *text) {
    char *end = NULL;
    int64_t value = strtoll(text, &end, 10);
    if (end == text || *end) program_wrong_call("%s must be a whole number, not '%s'", name, text);
    return value;
}

static bool ends_with(const char *path, const char *ending) {
    return path && strlen(path) >= strlen(ending) &&
           strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static void choose_playouts_output(options *chosen) {
    chosen->keeps_games = ends_with(chosen->output, ".sgf") || ends_with(chosen->output, ".sgf.gz");
    chosen->picture = picture_format_of_path(chosen->ownership);
    if (picture_format_of_path(chosen->output) || ends_with(chosen->output, ".npy"))
        program_wrong_call("playouts writes '%s' only as --ownership", chosen->output);
    if (chosen->ownership && chosen->picture != PICTURE_PNG && chosen->picture != PICTURE_SVG &&
        !ends_with(chosen->ownership, ".npy"))
        program_wrong_call("--ownership must end in .npy, .png or .svg");
}

static void choose_output(options *chosen, const subcommand *entry) {
    if (ends_with(chosen->output, ".sgf") && !(entry->takes & PLAYOUTS))
        program_wrong_call("only playouts writes SGF, and '%s' may be a game record",
                           chosen->output);
    if (ends_with(chosen->output, ".npz"))
        program_wrong_call("%s: .npz archives are not written; name it .npy", chosen->output);
    chosen->picture = picture_format_of_path(chosen->output);
    if (entry->takes & PLAYOUTS) choose_playouts_output(chosen);
    if (chosen->picture == PICTURE_GIF || (chosen->picture && !(entry->takes & PICTURE)))
        program_wrong_call("only show draws pictures, and only .png and .svg");
    if (chosen->scale.zoom && !chosen->picture)
        program_wrong_call("--scale goes with a .png or .svg");
}

options options_parse(char **argv, lf_settings settings) {
    options chosen = {.settings = settings, .komi = NAN, .count = 1000, .seed = 1};
    call given = read_call(argv, &chosen);
    const subcommand *entry = find_command(given.operands[0]);
    check_fit(&given, entry->takes, chosen.list);
    if (entry->takes & PLANES && !chosen.output) program_wrong_call("planes needs --output-file");
    if (chosen.size.width > 52 || chosen.size.height > 52)
        program_wrong_call("--size can be at most 52, as in SGF");
    choose_output(&chosen, entry);

    chosen.command = entry->run;
    chosen.paths = given.operands + 1;
    chosen.takes_komi = entry->takes & KOMI;
    chosen.record_flags = (chosen.history ? LF_RECORDS_KEEP_MOVES : 0) |
                          (entry->takes & PATHS ? LF_RECORDS_SGF_ONLY : 0) |
                          (entry->run == check_records ? LF_RECORDS_SKIP_INFO : 0) |
                          (chosen.superko ? LF_RECORDS_SUPERKO : 0) |
                          (chosen.variations ? LF_RECORDS_VARIATIONS : 0);
    if (entry->takes & POINT) {
        chosen.x = parse_coordinate("X", given.operands[2]);
        chosen.y = parse_coordinate("Y", given.operands[3]);
        given.operands[2] = NULL;
    }
    return chosen;
}
