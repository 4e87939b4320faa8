/* Shares files and games among threads, in rounds: first they parse files, and then they play the
 * games into buffers, which the leading thread writes out in order. For a light command, a thread
 * plays a file's games as it reads them.
 *
 * The others take only what is plain. Whatever is large, damaged or needs a warning they hand back,
 * and the leader does it in its turn, as one thread would. So no result depends on their number. */
#ifndef TOOLS_GOBAN_CREW_H
#define TOOLS_GOBAN_CREW_H

#include "io/source.h"
#include "os/os.h"
#include "walk.h"

enum { SMALL_FILE_BYTES = 16 << 10 };

/* Game numbers in rising order. With none, all games are wanted. */
typedef struct game_choice {
    const uint64_t *numbers;
    size_t count;
} game_choice;

/* Nothing in it need outlast crew_add(). */
typedef struct input {
    const char *name; /* its path, unless it has bytes or a stream */
    game_choice games;
    const void *bytes;
    size_t size;
    lf_stream stream;
    /* For a regular file, which can be read twice: its name in an open folder, or else its path. */
    lf_folder *folder;
    const char *entry;
} input;

typedef struct crew crew;

lf_status crew_hire(crew **hired, session *run, walk *games, lf_error *error);
void crew_free(crew *all);

/* These fail only if the whole command must. */
lf_status crew_add(crew *all, const input *file, lf_error *error);
lf_status crew_catch_up(crew *all, lf_error *error);

/* Of something that cannot be read. It comes after all that was added before. */
lf_status crew_complain(crew *all, const lf_error *cause, lf_error *error);

#endif
