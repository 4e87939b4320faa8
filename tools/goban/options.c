#include "options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/program.h"

static const char help[] =
    "Usage: goban COMMAND ... [flags]\n"
    "Finds the groups, liberties and captures in Go diagrams and SGF records.\n"
    "\n"
    "  status FILE X Y        print black, white, empty or out; (0, 0) is the top left\n"
    "  taken FILE X Y         print true if the stone there has no liberty, else false\n"
    "  groups FILE            print each group's stones and liberties as CSV\n"
    "  show FILE              draw the board with liberties, ataris and taken groups\n"
    "  check PATH...          replay files and folders of SGF, and list illegal moves\n"
    "  planes PATH... -o FILE write training planes for every move, as .npy\n"
    "\n"
    "A diagram has # for black, o for white and . for empty.\n"
    "\n"
    "      --board N          which diagram or game, from 0; groups takes all by default\n"
    "      --move N           the position after move N; default: the last\n"
    "      --summary          groups, check: print one JSON line of totals\n"
    "      --superko          check: forbid every earlier position\n"
    "      --variations       check, planes: follow every branch\n"
    "      --packed           planes: one bit a point\n"
    "      --size N | WxH     planes: the board size to keep; default: the first game's\n"
    "      --scale S          show: a picture's pixels a point, such as 30 or 1/2\n"
    "  -o, --output-file FILE default: standard output; show draws a .png or "
    ".svg\n" ARGUMENTS_COMMON_HELP "\n"
    "Examples:\n"
    "  goban taken board.txt 1 1\n"
    "  goban show game.sgf --move 50 --output-file game.png\n"
    "  goban check games/ --summary\n"
    "  goban planes games/ --size 19 --output-file train.npy\n";

/* What a command takes, beside the flags that all do. */
enum {
    POINT = 1,
    PATHS = 2,
    POSITION = 4,
    SUMMARY = 8,
    SUPERKO = 16,
    VARIATIONS = 32,
    PLANES = 64,
    PICTURE = 128
};

static const struct command_entry {
    const char *name, *operands;
    command *run;
    unsigned takes;
} commands[] = {
    {"status", "FILE X Y", print_status, POSITION | POINT},
    {"taken", "FILE X Y", print_taken, POSITION | POINT},
    {"groups", "one FILE", print_groups, POSITION | SUMMARY},
    {"show", "one FILE", show_board, POSITION | PICTURE},
    {"check", "files or folders", check_records, PATHS | SUMMARY | SUPERKO | VARIATIONS},
    {"planes", "files or folders", write_planes, PATHS | VARIATIONS | PLANES},
};

/* A flag may come before its command, so whether it fits is told at the end. */
typedef struct used_flags {
    const char *named[8];
} used_flags;

static bool is_flag(arguments *args, const char *name, unsigned kind, used_flags *used) {
    bool found = argument_is(args, name, 0);
    if (found) used->named[__builtin_ctz(kind)] = name;
    return found;
}

static void parse_flag(arguments *args, options *chosen, used_flags *used) {
    if (is_flag(args, "--board", POSITION, used)) {
        chosen->board = argument_count(args, 0, INT64_MAX);
        chosen->has_board = true;
    } else if (is_flag(args, "--move", POSITION, used)) {
        chosen->move = argument_count(args, 0, INT64_MAX);
        chosen->has_move = true;
    } else if (is_flag(args, "--summary", SUMMARY, used)) {
        chosen->summary = true;
    } else if (is_flag(args, "--superko", SUPERKO, used)) {
        chosen->record_flags |= LF_RECORDS_SUPERKO;
    } else if (is_flag(args, "--variations", VARIATIONS, used)) {
        chosen->record_flags |= LF_RECORDS_VARIATIONS;
    } else if (is_flag(args, "--packed", PLANES, used)) {
        chosen->packed = true;
    } else if (is_flag(args, "--size", PLANES, used)) {
        chosen->size = argument_size(args);
    } else if (is_flag(args, "--scale", PICTURE, used)) {
        chosen->scale = argument_scale(args);
    } else if (argument_is(args, "--output-file", 'o')) {
        chosen->output = argument_text(args);
    } else {
        argument_common(args, &chosen->settings);
    }
}

static const struct command_entry *find_command(const char *name) {
    if (!name)
        program_wrong_call(
            "give a command: status, taken, groups, show, check or planes; see --help");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(name, commands[i].name) == 0) return &commands[i];
    program_wrong_call("unknown command '%s'; see --help", name);
}

/* One past the range of the type is as far out as any. */
static int64_t parse_coordinate(const char *name, const char *text) {
    char *end = NULL;
    int64_t value = strtoll(text, &end, 10);
    if (end == text || *end) program_wrong_call("%s must be a whole number, not '%s'", name, text);
    return value;
}

static void choose_output(options *chosen, const struct command_entry *entry) {
    const char *extension = chosen->output ? strrchr(chosen->output, '.') : NULL;
    if (extension && strcasecmp(extension, ".sgf") == 0)
        program_wrong_call("goban writes no SGF, and '%s' may be a game record", chosen->output);
    chosen->picture = picture_format_of_path(chosen->output);
    if (chosen->picture == PICTURE_GIF || (chosen->picture && !(entry->takes & PICTURE)))
        program_wrong_call("only show draws pictures, and only .png and .svg");
    if (chosen->scale.zoom && !chosen->picture)
        program_wrong_call("--scale goes with a .png or .svg");
}

options options_parse(char **argv, lf_settings settings) {
    options chosen = {.settings = settings};
    used_flags used = {0};
    const char **operands = (const char **)argv;
    int count = 0;
    for (arguments args = arguments_start(argv, help); arguments_next(&args);) {
        if (argument_is_operand(&args))
            operands[count++] = args.current;
        else
            parse_flag(&args, &chosen, &used);
    }
    operands[count] = NULL;

    const struct command_entry *entry = find_command(operands[0]);
    for (unsigned i = 0; i < 8; i++)
        if (used.named[i] && !(entry->takes >> i & 1))
            program_wrong_call("%s does not go with %s", used.named[i], entry->name);
    if (entry->takes & PATHS ? count < 2 : count != (entry->takes & POINT ? 4 : 2))
        program_wrong_call("%s takes %s; see --help", entry->name, entry->operands);
    if (entry->takes & PLANES && !chosen.output) program_wrong_call("planes needs --output-file");
    if (chosen.size.width > 52 || chosen.size.height > 52)
        program_wrong_call("--size can be at most 52, as in SGF");
    choose_output(&chosen, entry);

    chosen.command = entry->run;
    chosen.paths = operands + 1;
    if (entry->takes & PATHS) chosen.record_flags |= LF_RECORDS_SGF_ONLY;
    if (entry->takes & POINT) {
        chosen.x = parse_coordinate("X", operands[2]);
        chosen.y = parse_coordinate("Y", operands[3]);
        operands[2] = NULL;
    }
    return chosen;
}
