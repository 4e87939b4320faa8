#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/arguments.h"
#include "common/program.h"
#include "common/progress_bar.h"

typedef struct options {
    lf_settings settings;
    const char *input, *output;
    lf_soups soups;
    int symmetry;
    uint64_t shown, max_steps;
    bool searches, shows, has_first, has_symmetry, summary;
} options;

#define AT(member) offsetof(options, member)

static const flag census_flags[] = {
    {.heading = "Soups"},
    {"--soups", "N", "count the ash of this many soups", read_count, AT(soups.count),
     .given = AT(searches), .least = 1, .most = UINT64_MAX},
    {"--root", "TEXT", "what the soups are made from; the same root gives the same", read_text,
     AT(soups.root)},
    {"--first", "K", "the number of the first; default 0", read_count, AT(soups.first),
     .given = AT(has_first), .most = UINT64_MAX},
    {"--symmetry", "S", "one of Catagolue's, such as C2_4 or D8_1; default C1", read_choice,
     AT(symmetry), .given = AT(has_symmetry), .choices = lf_symmetry_name},
    {"--show", "K", "print soup K as RLE, and count nothing", read_count, AT(shown),
     .given = AT(shows), .most = UINT64_MAX},

    {.heading = "The run"},
    {"--rule", "R", "any isotropic rule of two states; default: the file's, or Life", read_rule,
     AT(soups.rule)},
    {"--max-steps", "N", "the longest lifespan to wait for; default 100000", read_count,
     AT(max_steps), .most = LF_MAX_CENSUS_GENERATIONS},
    {"--max-unpacked", "SIZE", "the most that a gzip input may unpack to; default 1T", read_bytes,
     AT(settings.max_unpacked)},

    {.heading = "The result"},
    {"--output-file", "FILE", "for the CSV; default: standard output", read_text, AT(output),
     .letter = 'o'},
    {"--summary", NULL, "print one JSON line in place of the CSV", read_true, AT(summary)},

    {.heading = "General"},
    {0},
};

static const manual program = {
    .usage = "[FILE | --soups N --root TEXT] [flags]",
    .summary = "Runs a pattern, or many random soups, and counts the objects that are left.",
    .tables = {census_flags, common_flags},
    .examples = "life-census acorn.rle\n"
                "life-census --soups 1e5 --root hello -o census.csv\n"
                "life-census --soups 1e5 --root hello --first 1e5 --summary\n"
                "life-census --soups 1000 --root hello --rule B3/S23-k --symmetry D8_1\n"
                "life-census --root hello --show 42",
};

static void check_together(const options *chosen) {
    int jobs = (chosen->input != NULL) + chosen->searches + chosen->shows;
    if (jobs == 0)
        program_wrong_call("nothing to count: give a FILE, or --soups N --root TEXT; see --help");
    if (jobs > 1) program_wrong_call("give only one of a file, --soups and --show");
    if (chosen->input && (chosen->soups.root || chosen->has_symmetry))
        program_wrong_call("--root and --symmetry go with --soups or --show");
    if (!chosen->input && !chosen->soups.root)
        program_wrong_call("soups need --root TEXT, which is any text that names the search");
    if (chosen->has_first && !chosen->searches) program_wrong_call("--first goes with --soups");
    if (chosen->shows && chosen->summary) program_wrong_call("give --show or --summary, not both");
    if (program_would_overwrite(chosen->output, chosen->input, LF_STDIN))
        program_wrong_call("--output-file would overwrite '%s'", chosen->output);
}

static options parse(char **argv) {
    options chosen = {.settings = program_start("life-census", &argv), .max_steps = 100000};
    for (arguments args = arguments_start(argv, &program); arguments_next(&args);) {
        if (args.flag)
            arguments_read(&args, &chosen);
        else if (chosen.input)
            program_wrong_call("there can be only one input, not '%s' and '%s'", chosen.input,
                               args.value);
        else
            chosen.input = args.value;
    }
    check_together(&chosen);
    chosen.soups.symmetry = lf_symmetry_name(chosen.symmetry);
    if (chosen.shows) chosen.soups.first = chosen.shown;
    return chosen;
}

static lf_status write_rows(lf_output *output, const lf_census *census, const options *chosen,
                            lf_error *error) {
    LF_TRY(lf_output_printf(output, error, "apgcode,count,name,first_soup\n"));
    lf_census_row row;
    for (uint64_t i = 0; (row = lf_census_kind(census, i)).apgcode; i++) {
        LF_TRY(lf_output_write(output, row.apgcode, strlen(row.apgcode), error));
        LF_TRY(lf_output_printf(output, error, ",%" PRIu64 ",%s,", row.count, row.name));
        if (chosen->searches) LF_TRY(lf_output_printf(output, error, "%" PRIu64, row.first_soup));
        LF_TRY(lf_output_printf(output, error, "\n"));
    }
    return LF_OK;
}

static lf_status write_summary(lf_output *output, const lf_census *census, const options *chosen,
                               double seconds, lf_error *error) {
    lf_census_totals totals = lf_census_summary(census);
    char lifespan[24] = "null";
    char soup[24] = "null";
    if (totals.longest_lifespan >= 0) {
        snprintf(lifespan, sizeof lifespan, "%" PRId64, totals.longest_lifespan);
        snprintf(soup, sizeof soup, "%" PRIu64, totals.longest_soup);
    }
    LF_TRY(lf_output_printf(output, error,
                            "{\"objects\":%" PRIu64 ",\"kinds\":%" PRIu64 ",\"unsettled\":%" PRIu64
                            ",\"seconds\":%.6f,",
                            totals.objects, totals.kinds, totals.unsettled, seconds));
    if (!chosen->searches) return lf_output_printf(output, error, "\"lifespan\":%s}\n", lifespan);
    return lf_output_printf(output, error,
                            "\"soups\":%" PRIu64 ",\"longest_lifespan\":%s,\"longest_soup\":%s}\n",
                            totals.soups, lifespan, soup);
}

/* All zero to begin with. The file is opened first, so that a long search is not lost to a typo. */
typedef struct run {
    lf_output *standard, *file;
    lf_world *world;
    lf_census *census;
} run;

static lf_status report(run *made, const options *chosen, double seconds, lf_error *error) {
    program_shield(true);
    progress_bar_hide(true);
    if (made->file || !chosen->summary)
        LF_TRY(write_rows(made->file ? made->file : made->standard, made->census, chosen, error));
    if (made->file) LF_TRY(lf_output_commit(made->file, error));
    if (chosen->summary)
        LF_TRY(write_summary(made->standard, made->census, chosen, seconds, error));
    return lf_output_commit(made->standard, error);
}

static lf_status search(run *made, const options *chosen, lf_error *error) {
    program_wind_up_patiently();
    double start = lf_wall_seconds();
    lf_status status = lf_census_of_soups(&made->census, &chosen->soups, chosen->max_steps,
                                          &chosen->settings, error);
    uint64_t done = made->census ? lf_census_summary(made->census).soups : 0;
    if (done == 0) return status;
    LF_TRY(report(made, chosen, lf_wall_seconds() - start, error));
    uint64_t next = chosen->soups.first + done;
    if (status == LF_CANCELLED)
        program_say("counted soups %" PRIu64 " to %" PRIu64 "; --first %" PRIu64 " --soups %" PRIu64
                    " does the rest\n",
                    chosen->soups.first, next - 1, next, chosen->soups.count - done);
    return status;
}

static lf_status show(run *made, const options *chosen, lf_error *error) {
    lf_output *output = made->file ? made->file : made->standard;
    lf_format format = LF_FORMAT_AUTO;
    if (made->file) LF_TRY(lf_format_of_path(chosen->output, &format, error));
    LF_TRY(lf_world_from_soup(&made->world, &chosen->soups, &chosen->settings, error));
    LF_TRY(lf_world_write(made->world, output, format, error));
    return lf_output_commit(output, error);
}

static lf_status do_job(run *made, const options *chosen, lf_error *error) {
    LF_TRY(lf_output_open(&made->standard, "-", &chosen->settings, error));
    if (chosen->output && strcmp(chosen->output, "-") != 0)
        LF_TRY(lf_output_open(&made->file, chosen->output, &chosen->settings, error));
    if (chosen->searches) return search(made, chosen, error);
    if (chosen->shows) return show(made, chosen, error);
    LF_TRY(lf_world_load_for(&made->world, chosen->input, LF_FORMAT_AUTO, chosen->soups.rule,
                             &chosen->settings, error));
    double start = lf_wall_seconds();
    LF_TRY(lf_census_of_world(&made->census, made->world, chosen->max_steps, error));
    return report(made, chosen, lf_wall_seconds() - start, error);
}

int main(int argc, char **argv) {
    (void)argc;
    options chosen = parse(argv);
    run made = {0};
    lf_error error;
    lf_status status = do_job(&made, &chosen, &error);
    lf_census_free(made.census);
    lf_world_free(made.world);
    lf_output_free(made.file);
    lf_output_free(made.standard);
    return program_finish(status, &error);
}
