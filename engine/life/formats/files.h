/* Loading and saving, with the stores and the format's own part left to the caller. */
#ifndef LF_LIFE_FORMATS_FILES_H
#define LF_LIFE_FORMATS_FILES_H

#include "life/formats/formats.h"

typedef struct lf_file_calls {
    const lf_chooser *chooser;
    lf_format_reader *read;
    lf_format_writer *write;
} lf_file_calls;

/* Each is like the public function without "_with". */
lf_status lf_world_load_with(const lf_file_calls *calls, lf_world **world, const char *path,
                             lf_format format, const lf_settings *settings, lf_error *error);
lf_status lf_world_write_with(const lf_file_calls *calls, const lf_world *world, lf_output *output,
                              lf_format format, lf_error *error);
lf_status lf_world_save_checkpoint_with(const lf_file_calls *calls, const lf_world *world,
                                        const char *path, lf_error *error);

#endif
