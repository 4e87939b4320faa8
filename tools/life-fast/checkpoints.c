#include "checkpoints.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "common/program.h"
#include "common/progress_bar.h"
#include "life/formats/checkpoint.h"

/* By default a save comes every five minutes, or so seldom that saving takes 1% of the time. */
enum { DEFAULT_SECONDS = 300, SECONDS_PER_SECOND_SAVING = 100 };

/* HashLife jumps by a share of the call, and cannot be saved in mid-jump. So calls start short. */
enum { FIRST_CALL = 4096 };

static void schedule(checkpoints *saver, double seconds_saving) {
    const options *chosen = saver->chosen;
    saver->due = lf_wall_seconds() +
                 (chosen->has_checkpoint_seconds
                      ? chosen->checkpoint_seconds
                      : fmax(DEFAULT_SECONDS, SECONDS_PER_SECOND_SAVING * seconds_saving));
}

/* As a shell would read it back. */
static void print_word(const char *before, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./:,@=";
    lf_error shown;
    lf_describe(&shown, "%s", word);
    bool is_plain = word[strspn(word, plain)] == '\0';
    const char *quote = is_plain ? "" : lf_os_quote;
    program_say(" %s%s", before, quote);
    const char *rest = shown.message;
    for (const char *inner; (inner = strchr(rest, *lf_os_quote)); rest = inner + 1)
        program_say("%.*s%s", (int)(inner - rest), rest, lf_os_inner_quote);
    program_say("%s%s", rest, quote);
}

static void print_resuming(const checkpoints *saver, const lf_world *world) {
    const options *chosen = saver->chosen;
    if (saver->ranks > 0) program_say("mpirun -n %d ", saver->ranks);
    program_say("%s", program_name());
    print_word("--input=", chosen->checkpoint);
    program_say(" --until-generation=%" PRIu64, saver->last_generation);
    for (int i = 0; i < chosen->lasting_count; i++)
        print_word("", chosen->lasting[i]);
    /* The result would otherwise take the checkpoint's format. */
    if (!chosen->picture && chosen->format == LF_FORMAT_AUTO)
        print_word("--format=", lf_format_name(lf_world_format(world)));
    program_say("\n");
}

static bool holds_another_run(const options *chosen) {
    return lf_os_facts(chosen->checkpoint).size > 0 &&
           !program_would_overwrite(chosen->checkpoint, chosen->input, LF_STDIN);
}

/* Ranks hold a pattern in their own way, which docs/long-runs.md gives the cost of. */
static void check_resuming(checkpoints *saver, const lf_world *world) {
    if (saver->ranks > 0 || saver->has_warned_of_memory) return;
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(saver->chosen->checkpoint, &format, NULL);
    double needed = lf_checkpoint_reading_bytes(world, format);
    double limit = (double)lf_world_settings(world).max_memory;
    saver->has_warned_of_memory = needed > limit;
    char sizes[2][LF_SIZE_TEXT];
    bool has_remedy = lf_world_edges(world) != LF_EDGES_INFINITE && format == LF_FORMAT_MC &&
                      lf_world_states(world) == 2;
    if (needed > limit)
        program_warn("resuming from %s may need up to %s of memory, more than this run's %s; %s",
                     saver->chosen->checkpoint, lf_size_text(needed, sizes[0]),
                     lf_size_text(limit, sizes[1]),
                     has_remedy ? "a .pbm checkpoint needs little more than the grid"
                                : "raise --max-memory then");
}

lf_status checkpoints_start(checkpoints *saver, const options *chosen, const lf_world *world,
                            uint64_t steps, int ranks, lf_error *error) {
    *saver = (checkpoints){.chosen = chosen,
                           .ranks = ranks,
                           .last_generation = lf_world_generation(world) + steps,
                           .due = INFINITY,
                           .longest_call = LF_MAX_GENERATION};
    if (!chosen->checkpoint) return LF_OK;
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(chosen->checkpoint, &format, NULL);
    if (lf_check_writable(world, format, NULL) != LF_OK)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "a .pbm checkpoint holds only two states; .rle and .mc would do");
    lf_output *trial = NULL;
    LF_TRY(lf_output_open(&trial, chosen->checkpoint, &chosen->settings, error));
    lf_output_free(trial);
    saver->holds_another_run = holds_another_run(chosen);
    if (saver->holds_another_run) {
        program_warn("this run starts afresh, and its first save will replace %s; to go on from "
                     "that file, press Ctrl-C and run:",
                     chosen->checkpoint);
        print_resuming(saver, world);
    }
    check_resuming(saver, world);
    program_wind_up_patiently();
    saver->longest_call = FIRST_CALL;
    schedule(saver, 0);
    return LF_OK;
}

lf_status checkpoints_save(checkpoints *saver, const lf_world *world, lf_error *error) {
    uint64_t generation = lf_world_generation(world);
    if (!saver->chosen->checkpoint || (saver->has_saved && saver->saved_generation == generation))
        return LF_OK;
    double start = lf_wall_seconds();
    program_shield(true);
    lf_status status = lf_world_save_checkpoint(world, saver->chosen->checkpoint, error);
    program_shield(false);
    LF_TRY(status);
    check_resuming(saver, world);
    saver->has_saved = true;
    saver->saved_generation = generation;
    schedule(saver, lf_wall_seconds() - start);
    return LF_OK;
}

lf_status checkpoints_step(checkpoints *saver, lf_world *world, uint64_t steps, uint64_t done,
                           uint64_t total, lf_error *error) {
    uint64_t target = lf_world_generation(world) + steps;
    for (uint64_t left = steps; left > 0; left = target - lf_world_generation(world)) {
        progress_bar_set_run(done + steps - left, total);
        program_stop_stepping_at(saver->due);
        uint64_t now = left < saver->longest_call ? left : saver->longest_call;
        lf_status status = lf_world_step(world, now, error);
        if (status == LF_OK && now < left) saver->longest_call *= 2;
        bool is_due = lf_wall_seconds() >= saver->due;
        if (status != LF_OK && !(status == LF_CANCELLED && program_stopped_stepping()))
            return status;
        if (is_due) LF_TRY(checkpoints_save(saver, world, error));
    }
    return LF_OK;
}

lf_status checkpoints_rescue(checkpoints *saver, const lf_world *world, lf_error *error) {
    /* Ctrl-C is how a user heeds the warning, so it must not do the harm. */
    if (!saver->chosen || (saver->holds_another_run && !saver->has_saved)) return LF_OK;
    return checkpoints_save(saver, world, error);
}

void checkpoints_advise(const checkpoints *saver, const lf_world *world) {
    if (saver->has_saved) {
        program_say("generation %" PRIu64 " is saved; to go on:\n", saver->saved_generation);
        print_resuming(saver, world);
    } else if (saver->holds_another_run) {
        program_say("the earlier checkpoint is left as it was\n");
    }
}
