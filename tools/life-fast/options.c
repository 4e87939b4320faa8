#include "options.h"

#include <string.h>

#include "common/program.h"

/* A resumed run needs only the lasting flags again. */
enum flag_group { LASTING, START, RANDOM, STEPS };

/* The last flag that was given of each of these groups. */
typedef struct seen {
    const flag *random, *steps;
} seen;

/* The choices of --format are the library's formats, and then these two pictures. */
static picture_format picture_at(int index) {
    if (format_name(index)) return NO_PICTURE;
    return format_name(index - 1) ? PICTURE_PNG : format_name(index - 2) ? PICTURE_GIF : NO_PICTURE;
}

static const char *output_format_name(int index) {
    picture_format picture = picture_at(index);
    return picture == PICTURE_PNG ? "png" : picture == PICTURE_GIF ? "gif" : format_name(index);
}

static void read_output_format(const arguments *args, void *all) {
    options *chosen = all;
    read_choice(args, &chosen->format);
    chosen->picture = picture_at((int)chosen->format);
    if (chosen->picture) chosen->format = LF_FORMAT_AUTO;
    chosen->has_format = chosen->format != LF_FORMAT_AUTO;
}

static void read_input(const arguments *args, void *field) {
    const char **input = field;
    if (*input)
        program_wrong_call("there can be only one input, not '%s' and '%s'", *input, args->value);
    *input = args->value;
}

#define AT(member) offsetof(options, member)

const flag life_flags[] = {
    {.heading = "The start"},
    {"--input", "FILE", "a grid or a pattern, gzipped or not; - is standard input", read_input,
     AT(input), .letter = 'i', .group = START},
    {"--input-format", "F", "as for --format, or mcl; default: told by content", read_choice,
     AT(input_format), .choices = format_name, .group = START},
    {"--apgcode", "CODE", "an object by its Catagolue name, such as xq4_153", read_text,
     AT(apgcode), .group = START},
    {"--random", "WxH", "a random grid", read_size, AT(random), .group = START},
    {"--density", "P", "its share of live cells; default 0.5", read_fraction, AT(density),
     .group = RANDOM},
    {"--seed", "S", "its seed; default 1", read_count, AT(seed), .most = UINT64_MAX,
     .group = RANDOM},
    {"--size", "WxH", "put the start in the middle of a grid of this size", read_size, AT(size),
     .group = START},
    {"--max-unpacked", "SIZE", "the most that one gzip input may unpack to; default 1T", read_bytes,
     AT(settings.max_unpacked)},

    {.heading = "The run"},
    {"--num-steps", "N", "generations to run: 1000, 1e6, 2^20; default 10", read_count, AT(steps),
     .letter = 'n', .most = LF_MAX_GENERATION, .group = STEPS},
    {"--until-generation", "G", "run until the generation is G", read_count, AT(steps),
     .given = AT(steps_are_absolute), .most = LF_MAX_GENERATION, .group = STEPS},
    {"--rule", "R",
     "such as B36/S23, B2-a/S12, 345/2/4 or B3/S23:K40*,20;\n"
     "default: the file's, or Life",
     read_rule, AT(rule)},
    {"--edges", "E", "dead, wrap or infinite; default: the file's", read_choice, AT(edges),
     .given = AT(has_edges), .choices = edges_name},
    {"--engine", "E", "auto (the default), dense, tiles, hashlife or streamlife", read_choice,
     AT(engine), .choices = engine_name},
    {"--find-period", NULL,
     "stop once the world repeats, moved or not, and say how;\n"
     "without -n it looks for 50000 generations",
     read_true, AT(find_period)},
    {"--verify-period", "P", "run P generations, and say whether the start is back, moved or not",
     read_count, AT(steps), .given = AT(verifies_period), .least = 1, .most = LF_MAX_GENERATION,
     .group = STEPS},
    {"--checkpoint", "FILE",
     "save the world as it runs, at the end, and on Ctrl-C or\n"
     "SIGTERM: .pbm, .rle or .mc, or their .gz",
     read_text, AT(checkpoint)},
    {"--checkpoint-every", "SECONDS", "default 300, or more if saving takes over 3", read_seconds,
     AT(checkpoint_seconds), .given = AT(has_checkpoint_seconds)},

    {.heading = "The result"},
    {"--output-file", "FILE", "default: standard output", read_text, AT(output), .letter = 'o'},
    {"--format", "F",
     "matrix, ascii, json, pbm, rle, cells, life106, mc, npy, png\n"
     "or gif; default: by the output's extension, or the input's",
     read_output_format, .choices = output_format_name},
    {"--scale", "S", "a picture's pixels a cell, such as 8 or 1/4", read_scale, AT(scale)},
    {"--watch", NULL, "animate in the terminal", read_true, AT(watch)},
    {"--delay", "SECONDS", "between frames of --watch or a GIF; default 0.2", read_seconds,
     AT(delay), .given = AT(has_delay)},
    {"--verbose", "[1|0]", "print every generation", read_switch, AT(verbose)},
    {"--summary", NULL, "print one JSON line in place of the grid", read_true, AT(summary)},
    {"--trace", "FILE", "write each generation's population as CSV", read_text, AT(trace)},
    {"--every", "K", "space frames and --trace by K generations", read_count, AT(every),
     .given = AT(has_every), .least = 1, .most = LF_MAX_GENERATION},

    {.heading = "General"},
    {0},
};

static void read_flag(arguments *args, options *chosen, seen *flags) {
    const flag *row = args->flag;
    if (row->group == STEPS && flags->steps && flags->steps != row)
        program_wrong_call("give %s or %s, not both",
                           (flags->steps < row ? flags->steps : row)->name,
                           (flags->steps < row ? row : flags->steps)->name);
    if (row->group == STEPS) flags->steps = row;
    if (row->group == RANDOM) flags->random = row;
    char **word = args->rest - 1;
    arguments_read(args, chosen);
    while (row->group == LASTING && word < args->rest && chosen->lasting_count < MOST_LASTING)
        chosen->lasting[chosen->lasting_count++] = *word++;
}

static bool options_rule_has_grid(const options *chosen) {
    return chosen->rule && strchr(lf_automaton_text(chosen->rule), ':');
}

static void check_together(const options *chosen, const seen *flags) {
    bool random = chosen->random.width > 0;
    if (!chosen->input && !random && !chosen->apgcode)
        program_wrong_call("no start: give --input FILE or --random WxH; see --help");
    if (chosen->input && random) program_wrong_call("give an input file or --random, not both");
    if (chosen->apgcode && (chosen->input || random))
        program_wrong_call("--apgcode is a start of its own, in place of a file or --random");
    if (chosen->find_period && chosen->verifies_period)
        program_wrong_call("give --find-period or --verify-period, not both");
    if (flags->random && !random) program_wrong_call("%s goes with --random", flags->random->name);
    if (chosen->input_format != LF_FORMAT_AUTO && !chosen->input)
        program_wrong_call("--input-format goes with an input file");
    if (chosen->size.width > 0 && chosen->edges == LF_EDGES_INFINITE)
        program_wrong_call("give --size or --edges infinite, not both");
    if (options_rule_has_grid(chosen) && (chosen->size.width > 0 || chosen->has_edges))
        program_wrong_call("the rule names a grid, so --size and --edges have no place");
    if (program_would_overwrite(chosen->trace, chosen->input, LF_STDIN) ||
        program_would_overwrite(chosen->trace, chosen->output, LF_STDOUT))
        program_wrong_call("--trace would overwrite '%s'", chosen->trace);
}

static void choose_format_by_extension(options *chosen) {
    chosen->picture = picture_format_of_path(chosen->output);
    lf_error error;
    if (chosen->picture != PICTURE_PNG && chosen->picture != PICTURE_GIF &&
        lf_format_of_path(chosen->output, &chosen->format, &error) != LF_OK)
        program_wrong_call("%s", error.message);
}

static void check_showing(const options *chosen) {
    bool to_standard = chosen->output ? strcmp(chosen->output, "-") == 0 : !chosen->summary;
    if (chosen->watch && chosen->verbose) program_wrong_call("give --watch or --verbose, not both");
    if (chosen->watch && chosen->trace && strcmp(chosen->trace, "-") == 0)
        program_wrong_call("beside --watch, --trace needs a file");
    if (chosen->picture && to_standard && (chosen->watch || chosen->verbose))
        program_wrong_call("beside frames, a picture needs --output-file FILE");
    if (chosen->picture && !chosen->output && chosen->summary)
        program_wrong_call("beside --summary, a picture needs --output-file FILE");
    if (chosen->scale.zoom && !chosen->picture)
        program_wrong_call("--scale goes with a PNG or a GIF");
    if (chosen->has_delay && !chosen->watch && chosen->picture != PICTURE_GIF)
        program_wrong_call("--delay goes with --watch or a GIF");
}

bool options_show_frames(const options *chosen) {
    return chosen->verbose || chosen->watch || chosen->trace || chosen->picture == PICTURE_GIF;
}

bool options_ask_for_period(const options *chosen) {
    return chosen->find_period || chosen->verifies_period;
}

static void check_checkpoint(const options *chosen) {
    if (chosen->has_checkpoint_seconds && !chosen->checkpoint)
        program_wrong_call("--checkpoint-every goes with --checkpoint");
    if (!chosen->checkpoint) return;
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(chosen->checkpoint, &format, NULL);
    if (format != LF_FORMAT_PBM && format != LF_FORMAT_RLE && format != LF_FORMAT_MC)
        program_wrong_call("--checkpoint must be .pbm, .rle or .mc, or their .gz, not '%s'",
                           chosen->checkpoint);
    if (options_ask_for_period(chosen))
        program_wrong_call(
            "a resumed run would lack the start to compare with: give %s or --checkpoint",
            chosen->find_period ? "--find-period" : "--verify-period");
    if (program_would_overwrite(chosen->checkpoint, chosen->output, LF_STDOUT) ||
        program_would_overwrite(chosen->checkpoint, chosen->trace, LF_STDOUT))
        program_wrong_call("'%s' cannot be both the checkpoint and an output", chosen->checkpoint);
}

options options_parse(char **argv, const manual *program, lf_settings settings) {
    options chosen = {
        .settings = settings, .density = 0.5, .seed = 1, .steps = 10, .every = 1, .delay = 0.2};
    seen flags = {0};
    for (arguments args = arguments_start(argv, program); arguments_next(&args);) {
        if (args.flag)
            read_flag(&args, &chosen, &flags);
        else
            read_input(&args, &chosen.input);
    }
    check_together(&chosen, &flags);
    if (chosen.find_period && !flags.steps) chosen.steps = 50000;
    if (chosen.output && !chosen.has_format && !chosen.picture) choose_format_by_extension(&chosen);
    check_showing(&chosen);
    check_checkpoint(&chosen);
    return chosen;
}
