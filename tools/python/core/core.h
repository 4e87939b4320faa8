/* lifefast._core: the public C API, with the GIL released and each object locked. The package's
 * Python half checks arguments and makes arrays, which come here as contiguous buffers. */
#ifndef TOOLS_PYTHON_CORE_H
#define TOOLS_PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "core/error.h"
#include "lifefast/lifefast.h"

/* How every object of this module starts. */
typedef struct guarded {
    PyObject base;
    PyThread_type_lock lock;
    unsigned long owner; /* the thread that holds the lock, */
    int64_t process;     /* and its process */
} guarded;

/* Returns a new object with its lock made, or NULL. */
void *guarded_new(PyTypeObject *type);
void guarded_free(void *object);

/* False, with an exception, on Ctrl-C or if the lock would never come. */
bool guarded_lock(void *object);
void guarded_unlock(void *object);

/* Their callbacks look for Ctrl-C, and turn warnings into Python's. */
lf_settings core_settings(void);

/* Looks for Ctrl-C in a long loop of our own, without the GIL. */
lf_status core_poll(lf_error *error);

/* An "O&" converter from (threads, max_memory), or (threads, max_memory, max_unpacked). */
int core_convert_settings(PyObject *limits, void *settings);

/* True if all went well; else there is an exception. */
bool core_succeeded(lf_status status, const lf_error *error);

void core_release_gil(void);
void core_take_gil(void);

/* Runs a library call that takes `&error`, without the GIL, and sets `worked`. */
#define WITHOUT_GIL(worked, call)                                                                  \
    do {                                                                                           \
        lf_error error;                                                                            \
        core_release_gil();                                                                        \
        lf_status outcome = (call);                                                                \
        core_take_gil();                                                                           \
        (worked) = core_succeeded(outcome, &error);                                                \
    } while (0)

/* The same under an object's lock. */
#define LOCKED(worked, object, call)                                                               \
    do {                                                                                           \
        (worked) = guarded_lock(object);                                                           \
        if (!(worked)) break;                                                                      \
        WITHOUT_GIL(worked, call);                                                                 \
        guarded_unlock(object);                                                                    \
    } while (0)

static inline PyObject *none_if(bool worked) {
    return worked ? Py_NewRef(Py_None) : NULL;
}

/* Fails unless the buffer holds exactly this many bytes. */
lf_status core_check_size(const Py_buffer *buffer, double bytes, lf_error *error);

/* Bytes that grow without the GIL. All zero to begin with. */
typedef struct core_bytes {
    char *data;
    size_t size, room;
} core_bytes;

lf_sink core_bytes_append;

/* Frees them, and returns bytes if `worked`. */
PyObject *core_bytes_finish(core_bytes *bytes, bool worked);

extern PyTypeObject core_world_type, core_batch_type, core_goban_type, core_games_type,
    core_records_type;
extern PyMethodDef core_list_functions[], core_world_functions[], core_pattern_functions[],
    core_goban_functions[];

typedef struct world_object {
    guarded guard;
    lf_world *world;
} world_object;

/* Takes the world, and frees it unless the call that made it has worked. */
PyObject *core_wrap_world(lf_world *world, bool worked);

/* None for an empty one. */
PyObject *core_wrap_box(lf_box box, bool worked);

/* Takes one of the two, and the other is NULL. */
PyObject *core_wrap_goban(lf_goban *goban, lf_game *game);

/* Of a goban object. False with an exception. */
bool core_copy_game(PyObject *goban, lf_game **game);

/* To the file if there is a path, and else to `text`. */
lf_status core_write_sgf(lf_game *game, double komi, const char *path, core_bytes *text,
                         lf_error *error);

#endif
