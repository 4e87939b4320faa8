/* Loading and saving. */
#include "core/machine.h"
#include "life/choose/choose.h"
#include "life/formats/checkpoint.h"
#include "life/rules/automaton.h"

static const lf_file_calls *calls_for(const lf_world *world) {
    static const lf_file_calls usual = {lf_read_any_format, lf_write_any_format};
    return lf_world_chooser(world)->files ? lf_world_chooser(world)->files : &usual;
}

static lf_status read_format(lf_reader *reader, lf_format format, lf_world *world) {
    LF_TRY(lf_check_format(format, reader->error));
    lf_notes *notes = lf_world_notes(world);
    lf_format by_name = LF_FORMAT_AUTO;
    lf_format_of_path(reader->source->name, &by_name, NULL);
    notes->is_checkpoint = lf_looks_like_checkpoint(reader, by_name);
    if (format == LF_FORMAT_AUTO && lf_world_states(world) > 2 && by_name != LF_FORMAT_LIFE106 &&
        lf_is_rows_of_numbers(lf_reader_window(reader, LF_SNIFFED_BYTES)))
        format = LF_FORMAT_MATRIX;
    lf_status status = format == LF_FORMAT_AUTO ? lf_sniff_format(reader, by_name, &format) : LF_OK;
    notes->format = format;
    if (status == LF_OK) status = calls_for(world)->read(reader, world);
    return notes->is_checkpoint ? lf_check_checkpoint(reader, world, status) : status;
}

static void look_for_boundary(void *found, int64_t x, int64_t y, uint64_t word,
                              const uint64_t *planes) {
    (void)x, (void)y, (void)word;
    *(bool *)found |= (planes[1] & planes[2]) != 0;
}

/* Any rule that the file names takes the automaton's place until the end. */
static lf_status read_for(lf_reader *reader, lf_format format, const lf_automaton *automaton,
                          lf_world *world) {
    lf_any_rule rule =
        automaton->names_history ? lf_with_history(automaton->rule) : automaton->rule;
    LF_TRY(lf_world_use_rule(world, &rule, reader->error));
    LF_TRY(read_format(reader, format, world));
    /* A grid of numbers keeps a History rule's states as a pattern does: if it has state 6. */
    bool keeps_states = !automaton->names_history || !lf_world_any_rule(world)->is_history ||
                        !lf_is_grid(lf_world_topology(world)) ||
                        lf_world_notes(world)->is_checkpoint;
    if (!keeps_states)
        LF_TRY(lf_world_visit_words(world, look_for_boundary, &keeps_states,
                                    lf_world_job(world)->budget, reader->error));
    if (!keeps_states) LF_TRY(lf_world_use_rule(world, &automaton->rule, reader->error));
    return lf_world_set_automaton(world, automaton, reader->error);
}

/* Closes the source. */
static lf_status read_source(lf_world **world, lf_source *source, lf_format format,
                             const lf_automaton *automaton, lf_error *error) {
    lf_reader reader;
    lf_reader_init(&reader, source, &lf_world_job(*world)->budget, error);
    lf_status status = automaton ? read_for(&reader, format, automaton, *world)
                                 : read_format(&reader, format, *world);
    lf_reader_free(&reader);
    lf_source_close(source);
    return lf_world_keep_if(status, world);
}

lf_status lf_world_load_with(const lf_chooser *chooser, lf_world **world, const char *path,
                             lf_format format, const lf_automaton *automaton,
                             const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, chooser, settings, error));
    lf_source source;
    LF_TRY(lf_world_keep_if(lf_source_open(&source, path, &lf_world_job(*world)->settings, error),
                            world));
    return read_source(world, &source, format, automaton, error);
}

lf_status lf_world_load(lf_world **world, const char *path, lf_format format,
                        const lf_settings *settings, lf_error *error) {
    return lf_world_load_for(world, path, format, NULL, settings, error);
}

lf_status lf_world_load_for(lf_world **world, const char *path, lf_format format,
                            const lf_automaton *automaton, const lf_settings *settings,
                            lf_error *error) {
    return lf_world_load_with(&lf_usual_chooser, world, path, format, automaton, settings, error);
}

lf_status lf_world_parse(lf_world **world, const void *bytes, size_t size, const char *name,
                         lf_format format, const lf_settings *settings, lf_error *error) {
    return lf_world_parse_for(world, bytes, size, name, format, NULL, settings, error);
}

lf_status lf_world_parse_for(lf_world **world, const void *bytes, size_t size, const char *name,
                             lf_format format, const lf_automaton *automaton,
                             const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_world_new(world, &lf_usual_chooser, settings, error));
    lf_source source;
    lf_source_from_memory(&source, bytes, size, name, &lf_world_job(*world)->settings);
    return read_source(world, &source, format, automaton, error);
}

static lf_writing writing_of(const lf_world *world, lf_format format) {
    return (lf_writing){world, world, NULL,
                        format == LF_FORMAT_AUTO ? lf_world_format(world) : format,
                        lf_world_job(world)->budget};
}

static lf_status write_format(const lf_writing *to, lf_error *error) {
    LF_TRY(lf_check_writable(to->world, to->format, error));
    LF_TRY(calls_for(to->world)->write(to, error));
    return lf_output_status(to->output, error);
}

lf_status lf_world_write(const lf_world *world, lf_output *output, lf_format format,
                         lf_error *error) {
    lf_writing to = writing_of(world, format);
    to.output = output;
    return write_format(&to, error);
}

static lf_status save(lf_writing *to, const char *path, lf_error *error) {
    LF_TRY(lf_output_open(&to->output, path, &lf_world_job(to->world)->settings, error));
    to->output->file.syncs = to->record[0] != '\0';
    lf_status status = write_format(to, error);
    if (status == LF_OK) status = lf_output_commit(to->output, error);
    lf_output_free(to->output);
    return status;
}

lf_status lf_world_save(const lf_world *world, const char *path, lf_format format,
                        lf_error *error) {
    if (format == LF_FORMAT_AUTO) LF_TRY(lf_format_of_path(path, &format, error));
    lf_writing to = writing_of(world, format);
    return save(&to, path, error);
}

lf_status lf_world_save_checkpoint(const lf_world *world, const char *path, lf_error *error) {
    lf_format format = LF_FORMAT_AUTO;
    lf_format_of_path(path, &format, NULL);
    if (format != LF_FORMAT_PBM && format != LF_FORMAT_RLE && format != LF_FORMAT_MC)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "%s: a checkpoint is .pbm, .rle or .mc, or their .gz", path);
    lf_writing to = writing_of(world, format);
    LF_TRY(lf_checkpoint_record(world, to.record, error));
    /* A world that has filled its budget is the one that most needs saving. */
    to.room.limit = to.room.used + lf_machine_memory(1);
    return save(&to, path, error);
}
