#include "options.h"

#include <string.h>
#include <unistd.h>

#include "common/program.h"

enum { MOST_HALO = 1024 };

/* Flags that only matter for telling which go together. */
typedef struct seen {
    const char *random_flag;
    const char *steps_flag;
} seen;

static const char *format_name(int index) {
    return lf_format_name((lf_format)index);
}

static int format_count(void) {
    int count = 0;
    while (format_name(count))
        count++;
    return count;
}

/* The library's formats, and then the pictures. */
static const char *output_format_name(int index) {
    int picture = index - format_count() + PICTURE_PNG;
    return picture == PICTURE_PNG ? "png" : picture == PICTURE_GIF ? "gif" : format_name(index);
}

static void set_output_format(options *chosen, int index) {
    bool is_picture = index >= format_count();
    chosen->format = is_picture ? LF_FORMAT_AUTO : (lf_format)index;
    chosen->picture =
        is_picture ? (picture_format)(index - format_count() + PICTURE_PNG) : NO_PICTURE;
    chosen->has_format = chosen->format != LF_FORMAT_AUTO;
}

static const char *engine_name(int index) {
    return lf_engine_name((lf_engine)index);
}

static void set_input(options *chosen, const char *path) {
    if (chosen->input)
        program_wrong_call("there can be only one input, not '%s' and '%s'", chosen->input, path);
    chosen->input = path;
}

static bool parse_start_flag(arguments *args, options *chosen, seen *flags) {
    if (argument_is_operand(args)) {
        set_input(chosen, args->current);
    } else if (argument_is(args, "--input", 'i')) {
        set_input(chosen, argument_text(args));
    } else if (argument_is(args, "--input-format", 0)) {
        chosen->input_format = (lf_format)argument_choice(args, format_name);
    } else if (argument_is(args, "--random", 0)) {
        chosen->random = argument_size(args);
    } else if (argument_is(args, "--density", 0)) {
        chosen->density = argument_fraction(args);
        flags->random_flag = args->flag;
    } else if (argument_is(args, "--seed", 0)) {
        chosen->seed = argument_count(args, 0, UINT64_MAX);
        flags->random_flag = args->flag;
    } else if (argument_is(args, "--size", 0)) {
        chosen->size = argument_size(args);
    } else {
        return false;
    }
    return true;
}

static bool parse_steps_flag(arguments *args, options *chosen, seen *flags) {
    bool absolute = argument_is(args, "--until-generation", 0);
    if (!absolute && !argument_is(args, "--num-steps", 'n')) return false;
    if (flags->steps_flag && absolute != chosen->steps_are_absolute)
        program_wrong_call("give --num-steps or --until-generation, not both");
    chosen->steps = argument_count(args, 0, LF_MAX_GENERATION);
    chosen->steps_are_absolute = absolute;
    flags->steps_flag = args->flag;
    return true;
}

static bool parse_run_flag(arguments *args, options *chosen) {
    if (argument_is(args, "--rule", 0)) {
        chosen->rule = argument_rule(args);
        chosen->has_rule = true;
    } else if (argument_is(args, "--edges", 0)) {
        chosen->edges = argument_edges(args);
        chosen->has_edges = true;
    } else if (argument_is(args, "--engine", 0)) {
        chosen->engine = (lf_engine)argument_choice(args, engine_name);
    } else if (argument_is(args, "--find-period", 0)) {
        chosen->find_period = true;
    } else if (argument_is(args, "--checkpoint", 0)) {
        chosen->checkpoint = argument_text(args);
    } else if (argument_is(args, "--checkpoint-every", 0)) {
        chosen->checkpoint_seconds = argument_seconds(args);
        chosen->has_checkpoint_seconds = true;
    } else {
        return false;
    }
    return true;
}

static bool parse_result_flag(arguments *args, options *chosen) {
    if (argument_is(args, "--output-file", 'o')) {
        chosen->output = argument_text(args);
    } else if (argument_is(args, "--format", 0)) {
        set_output_format(chosen, argument_choice(args, output_format_name));
    } else if (argument_is(args, "--scale", 0)) {
        chosen->scale = argument_scale(args);
    } else if (argument_is(args, "--watch", 0)) {
        chosen->watch = true;
    } else if (argument_is(args, "--delay", 0)) {
        chosen->delay = argument_seconds(args);
        chosen->has_delay = true;
    } else if (argument_is(args, "--verbose", 0)) {
        chosen->verbose = argument_switch(args);
    } else if (argument_is(args, "--summary", 0)) {
        chosen->summary = true;
    } else if (argument_is(args, "--trace", 0)) {
        chosen->trace = argument_text(args);
    } else if (argument_is(args, "--every", 0)) {
        chosen->every = argument_count(args, 1, LF_MAX_GENERATION);
        chosen->has_every = true;
    } else {
        return false;
    }
    return true;
}

static void check_together(const options *chosen, const seen *flags) {
    bool random = chosen->random.width > 0;
    if (!chosen->input && !random)
        program_wrong_call("no start: give --input FILE or --random WxH; see --help");
    if (chosen->input && random) program_wrong_call("give an input file or --random, not both");
    if (flags->random_flag && !random)
        program_wrong_call("%s goes with --random", flags->random_flag);
    if (chosen->input_format != LF_FORMAT_AUTO && random)
        program_wrong_call("--input-format goes with an input file");
    if (chosen->size.width > 0 && chosen->edges == LF_EDGES_INFINITE)
        program_wrong_call("give --size or --edges infinite, not both");
    if (program_would_overwrite(chosen->trace, chosen->input, STDIN_FILENO) ||
        program_would_overwrite(chosen->trace, chosen->output, STDOUT_FILENO))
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

static void check_checkpoint(const options *chosen) {
    if (chosen->has_checkpoint_seconds && !chosen->checkpoint)
        program_wrong_call("--checkpoint-every goes with --checkpoint");
    if (!chosen->checkpoint) return;
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(chosen->checkpoint, &format, NULL);
    if (format != LF_FORMAT_PBM && format != LF_FORMAT_RLE && format != LF_FORMAT_MC)
        program_wrong_call("--checkpoint must be .pbm, .rle or .mc, or their .gz, not '%s'",
                           chosen->checkpoint);
    if (chosen->find_period)
        program_wrong_call(
            "a search for a period cannot be resumed: give --find-period or --checkpoint");
    if (program_would_overwrite(chosen->checkpoint, chosen->output, STDOUT_FILENO) ||
        program_would_overwrite(chosen->checkpoint, chosen->trace, STDOUT_FILENO))
        program_wrong_call("'%s' cannot be both the checkpoint and an output", chosen->checkpoint);
}

static options parse(char **argv, const char *help, lf_settings settings, bool has_ranks) {
    options chosen = {
        .settings = settings, .density = 0.5, .seed = 1, .steps = 10, .every = 1, .delay = 0.2};
    seen flags = {0};
    for (arguments args = arguments_start(argv, help); arguments_next(&args);) {
        char **first = args.rest - 1;
        if (parse_start_flag(&args, &chosen, &flags) || parse_steps_flag(&args, &chosen, &flags))
            continue;
        if (has_ranks && argument_is(&args, "--halo", 0))
            chosen.halo = (int)argument_count(&args, 1, MOST_HALO);
        else if (!parse_run_flag(&args, &chosen) && !parse_result_flag(&args, &chosen))
            argument_common(&args, &chosen.settings);
        while (first < args.rest && chosen.lasting_count < MOST_LASTING)
            chosen.lasting[chosen.lasting_count++] = *first++;
    }
    check_together(&chosen, &flags);
    if (chosen.output && !chosen.has_format && !chosen.picture) choose_format_by_extension(&chosen);
    check_showing(&chosen);
    check_checkpoint(&chosen);
    return chosen;
}

options options_parse(char **argv, const char *help, lf_settings settings) {
    return parse(argv, help, settings, false);
}

options options_parse_for_ranks(char **argv, const char *help, lf_settings settings) {
    options chosen = parse(argv, help, settings, true);
    if (chosen.edges == LF_EDGES_INFINITE)
        program_wrong_call("--edges must be dead or wrap; life-fast has the infinite plane");
    return chosen;
}
