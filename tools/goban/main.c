#include <stdlib.h>

#include "common/program.h"
#include "options.h"

static void protect(const options *chosen, const char *input) {
    if (program_would_overwrite(chosen->output, input, LF_STDIN))
        program_wrong_call("--output-file would overwrite '%s'", input);
    if (program_would_overwrite(chosen->ownership, input, LF_STDIN))
        program_wrong_call("--ownership would overwrite '%s'", input);
}

static lf_status run_command(session *run, lf_error *error) {
    const options *chosen = run->chosen;
    for (const char **path = chosen->paths; *path; path++)
        protect(chosen, *path);
    protect(chosen, chosen->list);
    LF_TRY(lf_records_create(&run->records, chosen->record_flags, &chosen->settings, error));
    LF_TRY(lf_output_open(&run->output, chosen->output ? chosen->output : "-", &chosen->settings,
                          error));
    lf_status status = chosen->command(run, error);
    /* The results for the boards before a damaged one still reach a stream. */
    if (status == LF_ERROR_INPUT) lf_output_flush(run->output, NULL);
    LF_TRY(status);
    LF_TRY(program_check_signals());
    return lf_output_commit(run->output, error);
}

int main(int argc, char **argv) {
    (void)argc;
    lf_settings settings = program_start("goban", &argv);
    options chosen = options_parse(argv, settings);
    session run = {.chosen = &chosen, .komi = chosen.komi};
    lf_error error;
    lf_status status = run_command(&run, &error);
    lf_output_free(run.output);
    lf_records_free(run.records);
    int code = program_finish(status, &error);
    return code == EXIT_SUCCESS && run.failed ? EXIT_FAILURE : code;
}
