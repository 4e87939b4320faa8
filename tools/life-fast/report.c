#include "report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/program.h"
#include "common/progress_bar.h"

static lf_status open_or_share(report *out, lf_output **output, const char *path, lf_error *error) {
    if (strcmp(path, "-") != 0) return lf_output_open(output, path, &out->chosen->settings, error);
    *output = out->standard;
    return LF_OK;
}

static lf_status refuse_binary_on_terminal(const lf_output *output, lf_format format,
                                           picture_format picture, lf_error *error) {
    if ((!picture && !lf_format_is_binary(format)) || !lf_output_is_terminal(output)) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT,
                   "%s is binary, and is not sent to a terminal: use --output-file FILE, or "
                   "--format ascii",
                   picture ? "a picture" : lf_format_name(format));
}

/* Frames beside a file are for a person to read, so they are text whatever the file is. */
static lf_format choose_frame_format(const report *out, const lf_world *world) {
    const options *chosen = out->chosen;
    if (chosen->watch && !(chosen->has_format && out->result == out->standard))
        return lf_world_states(world) > 2 ? LF_FORMAT_MATRIX : LF_FORMAT_ASCII;
    if (chosen->has_format &&
        (out->result == out->standard || !lf_format_is_binary(chosen->format)))
        return chosen->format;
    return lf_format_is_binary(lf_world_format(world)) ? LF_FORMAT_MATRIX : lf_world_format(world);
}

lf_status report_open(report *out, const options *chosen, const lf_world *world, lf_error *error) {
    *out = (report){.chosen = chosen, .gif = {chosen->every, chosen->delay, chosen->scale}};
    LF_TRY(lf_output_open(&out->standard, "-", &chosen->settings, error));
    if (chosen->output || !chosen->summary)
        LF_TRY(open_or_share(out, &out->result, chosen->output ? chosen->output : "-", error));
    out->result_format = chosen->format == LF_FORMAT_AUTO ? lf_world_format(world) : chosen->format;
    out->frame_format = choose_frame_format(out, world);

    if (chosen->watch && lf_output_is_terminal(out->standard) && program_may_move_cursor())
        out->viewer = (watch){.output = out->standard, .delay = chosen->delay};
    out->prints_frames = chosen->verbose || (chosen->watch && !out->viewer.output);
    if ((chosen->verbose || chosen->watch) && out->result == out->standard) out->result = NULL;
    if (out->prints_frames)
        LF_TRY(refuse_binary_on_terminal(out->standard, out->frame_format, NO_PICTURE, error));
    if (out->result)
        LF_TRY(refuse_binary_on_terminal(out->result, out->result_format, chosen->picture, error));
    if (!chosen->trace) return LF_OK;
    LF_TRY(open_or_share(out, &out->trace, chosen->trace, error));
    return lf_output_printf(out->trace, error, "generation,population\n");
}

static lf_status write_grid(lf_output *output, const lf_world *world, lf_format format,
                            lf_error *error) {
    program_begin_showing(output);
    LF_TRY(lf_world_write(world, output, format, error));
    return program_end_showing(output, error);
}

lf_status report_plan(report *out, const lf_world *world, uint64_t steps, lf_error *error) {
    out->last_generation = lf_world_generation(world) + steps;
    if (out->chosen->picture != PICTURE_GIF) return LF_OK;
    return film_plan(&out->gif, world, steps, error);
}

/* A pipe is not kept waiting, unless --delay asks for that. */
static lf_status print_frame(report *out, const lf_world *world, lf_error *error) {
    const options *chosen = out->chosen;
    uint64_t generation = lf_world_generation(world);
    LF_TRY(lf_output_printf(out->standard, error, "generation %" PRIu64 "\n", generation));
    LF_TRY(write_grid(out->standard, world, out->frame_format, error));
    bool is_paced = chosen->has_delay || lf_output_is_terminal(out->standard);
    if (!chosen->watch || !is_paced || generation == out->last_generation) return LF_OK;
    LF_TRY(lf_output_flush(out->standard, error));
    return program_sleep(chosen->delay);
}

lf_status report_generation(report *out, const lf_world *world, lf_error *error) {
    uint64_t generation = lf_world_generation(world);
    if (out->prints_frames) LF_TRY(print_frame(out, world, error));
    if (out->viewer.output) LF_TRY(watch_frame(&out->viewer, world, error));
    if (out->chosen->picture == PICTURE_GIF) LF_TRY(film_add(&out->gif, world, out->result, error));
    if (!out->trace) return LF_OK;
    char population[LF_POPULATION_TEXT_SIZE];
    LF_TRY(lf_output_printf(out->trace, error, "%" PRIu64 ",%s\n", generation,
                            lf_world_population_text(world, population)));
    program_begin_showing(out->trace);
    return program_end_showing(out->trace, error);
}

/* The code is null for what has none, such as a pattern that only repeats thanks to its edges. */
static lf_status write_period(const report *out, lf_error *error) {
    lf_period found = out->period;
    if (found.period == 0)
        return lf_output_printf(out->standard, error,
                                ",\"period\":null,\"displacement\":null,\"apgcode\":null");
    LF_TRY(lf_output_printf(out->standard, error,
                            ",\"period\":%" PRIu64 ",\"displacement\":[%" PRId64 ",%" PRId64
                            "],\"apgcode\":",
                            found.period, found.dx, found.dy));
    if (!out->apgcode[0]) return lf_output_printf(out->standard, error, "null");
    LF_TRY(lf_output_printf(out->standard, error, "\""));
    LF_TRY(lf_output_write(out->standard, out->apgcode, strlen(out->apgcode), error));
    return lf_output_printf(out->standard, error, "\"");
}

static lf_status find_apgcode(report *out, const lf_world *world, lf_error *error) {
    if (!out->chosen->summary || out->period.period == 0) return LF_OK;
    /* A code needs the cells of every phase to be spelt out. */
    static const uint64_t MOST_CELLS_IN_ALL = 10000000;
    uint64_t phases = MOST_CELLS_IN_ALL / (lf_world_population(world) | 1);
    if (phases > out->period.period) phases = out->period.period;
    lf_status status = lf_world_apgcode(world, phases, out->apgcode, error);
    return status == LF_ERROR_INPUT || status == LF_ERROR_ARGUMENT ? LF_OK : status;
}

static lf_status write_summary(const report *out, const lf_world *world, double seconds,
                               lf_error *error) {
    char box_text[96] = "null";
    lf_box box;
    if (lf_world_bounding_box(world, &box))
        snprintf(box_text, sizeof box_text, "[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]",
                 box.xmin, box.ymin, box.xmax, box.ymax);
    char size[80] = "\"width\":null,\"height\":null";
    if (lf_world_edges(world) != LF_EDGES_INFINITE)
        snprintf(size, sizeof size, "\"width\":%" PRId64 ",\"height\":%" PRId64,
                 lf_world_width(world), lf_world_height(world));
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    char population[LF_POPULATION_TEXT_SIZE];
    LF_TRY(lf_output_printf(out->standard, error,
                            "{\"generation\":%" PRIu64
                            ",\"population\":%s,\"bbox\":%s,%s,\"rule\":\"%s\",\"states\":%d,"
                            "\"edges\":\"%s\",\"engine\":\"%s\",\"seconds\":%.6f",
                            lf_world_generation(world), lf_world_population_text(world, population),
                            box_text, size, lf_world_rule_text(world, rule), lf_world_states(world),
                            lf_edges_name(lf_world_edges(world)),
                            lf_engine_name(lf_world_engine(world)), seconds));
    if (options_ask_for_period(out->chosen)) LF_TRY(write_period(out, error));
    return lf_output_printf(out->standard, error, "}\n");
}

/* Standard output has the grid. */
static void tell_period(const report *out, const lf_world *world) {
    lf_period found = out->period;
    uint64_t generation = lf_world_generation(world);
    if (found.period == 0 && out->chosen->verifies_period) {
        program_say("not period %" PRIu64 ": generation %" PRIu64 " differs from the start\n",
                    out->chosen->steps, generation);
        return;
    }
    if (found.period == 0) {
        program_say("no repeat up to generation %" PRIu64 "; -n sets how far to look\n",
                    generation);
        return;
    }
    program_say("period %" PRIu64 " from generation %" PRIu64, found.period,
                generation - found.period);
    if (found.dx || found.dy)
        program_say(", moving by (%" PRId64 ", %" PRId64 ")", found.dx, found.dy);
    program_say("\n");
}

static lf_status write_result(report *out, const lf_world *world, lf_error *error) {
    if (out->chosen->picture == PICTURE_GIF) return film_finish(&out->gif, error);
    if (out->chosen->picture)
        return life_write_png(world, out->chosen->scale, MOST_DEFAULT_SIDE, out->result, error);
    return write_grid(out->result, world, out->result_format, error);
}

lf_status report_finish(report *out, const lf_world *world, double seconds, lf_error *error) {
    LF_TRY(watch_finish(&out->viewer, world, error));
    if (out->result && lf_world_generation(world) < out->last_generation)
        program_warn("stopped early: %s holds generation %" PRIu64, out->chosen->output,
                     lf_world_generation(world));
    if (out->result) LF_TRY(write_result(out, world, error));
    lf_output *files[] = {out->trace, out->result};
    for (int i = 0; i < 2; i++)
        if (files[i]) LF_TRY(lf_output_flush(files[i], error));

    LF_TRY(find_apgcode(out, world, error));
    progress_bar_hide(true);
    if (out->chosen->summary) LF_TRY(write_summary(out, world, seconds, error));
    LF_TRY(lf_output_commit(out->standard, error));
    if (options_ask_for_period(out->chosen) && !out->chosen->summary) tell_period(out, world);
    LF_TRY(program_check_signals());
    for (int i = 0; i < 2; i++)
        if (files[i] && files[i] != out->standard) LF_TRY(lf_output_commit(files[i], error));
    return LF_OK;
}

void report_close(report *out) {
    lf_os_give_terminal_back();
    film_finish(&out->gif, NULL);
    if (out->result != out->standard) lf_output_free(out->result);
    if (out->trace != out->standard) lf_output_free(out->trace);
    lf_output_free(out->standard);
}
