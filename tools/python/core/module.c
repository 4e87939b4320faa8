#include "core.h"

#include <frameobject.h>

#include "core/machine.h"

enum { LOCK_WAIT_MICROSECONDS = 50000 };
/* Taking the GIL can cost a switch interval of 5 ms. */
static const double SECONDS_BETWEEN_CHECKS = 0.1;

/* PyGILState_Ensure() would crash a daemon thread that outlives the interpreter. */
static _Thread_local PyThreadState *released;

void core_release_gil(void) {
    released = PyEval_SaveThread();
}

void core_take_gil(void) {
    PyEval_RestoreThread(released);
    released = NULL;
}

void *guarded_new(PyTypeObject *type) {
    guarded *made = (guarded *)type->tp_alloc(type, 0);
    if (!made) return NULL;
    made->lock = PyThread_allocate_lock();
    if (made->lock) return made;
    Py_DECREF(made);
    return PyErr_NoMemory();
}

void guarded_free(void *object) {
    guarded *self = object;
    if (self->lock) PyThread_free_lock(self->lock);
    Py_TYPE(object)->tp_free(object);
}

#if PY_VERSION_HEX < 0x030d0000
#define Py_IsFinalizing _Py_IsFinalizing
#endif

/* NULL if the lock's holder may yet let go of it. */
static const char *why_it_stays_locked(const guarded *self) {
    if (self->process != lf_os_process())
        return "another thread was using the object when this process was forked";
    if (self->owner == PyThread_get_thread_ident())
        return "the object is in use by the call that this one interrupted";
    return Py_IsFinalizing() ? "a daemon thread was using the object when Python began to exit"
                             : NULL;
}

bool guarded_lock(void *object) {
    guarded *self = object;
    for (bool got = PyThread_acquire_lock(self->lock, NOWAIT_LOCK); !got;) {
        const char *cause = why_it_stays_locked(self);
        if (cause) {
            PyErr_SetString(PyExc_RuntimeError, cause);
            return false;
        }
        if (PyErr_CheckSignals() != 0) return false;
        core_release_gil();
        got =
            PyThread_acquire_lock_timed(self->lock, LOCK_WAIT_MICROSECONDS, 0) == PY_LOCK_ACQUIRED;
        core_take_gil();
    }
    self->owner = PyThread_get_thread_ident();
    self->process = lf_os_process();
    return true;
}

void guarded_unlock(void *object) {
    guarded *self = object;
    self->owner = 0;
    PyThread_release_lock(self->lock);
}

/* A read or write that a signal has interrupted is about to wait again, so those always look. */
static bool on_progress(void *user, const lf_progress *progress) {
    (void)user;
    static _Thread_local double checked_at;
    static _Thread_local lf_progress last;
    bool has_stalled =
        (progress->activity == LF_ACTIVITY_READING || progress->activity == LF_ACTIVITY_WRITING) &&
        progress->done == last.done;
    last = *progress;
    double now = lf_wall_seconds();
    if (!has_stalled && now - checked_at < SECONDS_BETWEEN_CHECKS) return true;
    checked_at = now;
    /* The few quick calls that keep the GIL must not wait for it. */
    if (!released) return true;
    core_take_gil();
    bool may_go_on = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    core_release_gil();
    return may_go_on;
}

lf_status core_poll(lf_error *error) {
    if (on_progress(NULL, &(lf_progress){LF_ACTIVITY_GO, 0, 0})) return LF_OK;
    return LF_FAIL(error, LF_CANCELLED, "cancelled");
}

static bool is_in_this_package(PyObject *frame) {
    PyObject *globals = PyObject_GetAttrString(frame, "f_globals");
    PyObject *package = globals ? PyDict_GetItemString(globals, "__package__") : NULL;
    bool is_ours = package && PyUnicode_Check(package) &&
                   PyUnicode_CompareWithASCIIString(package, "lifefast") == 0;
    Py_XDECREF(globals);
    return is_ours;
}

/* The stack level of the user's own line. */
static int callers_level(void) {
    int level = 1;
    PyFrameObject *frame = PyEval_GetFrame();
    Py_XINCREF(frame);
    for (; frame && is_in_this_package((PyObject *)frame); level++)
        Py_SETREF(frame, PyFrame_GetBack(frame));
    Py_XDECREF(frame);
    return level;
}

static void on_warning(void *user, const char *message) {
    (void)user;
    core_take_gil();
    int level = PyErr_Occurred() ? 0 : callers_level();
    if (!PyErr_Occurred()) PyErr_WarnEx(PyExc_UserWarning, message, level);
    core_release_gil();
}

lf_settings core_settings(void) {
    lf_settings settings = lf_default_settings();
    settings.on_progress = on_progress;
    settings.on_warning = on_warning;
    return settings;
}

int core_convert_settings(PyObject *limits, void *settings) {
    lf_settings *made = settings;
    *made = core_settings();
    long long memory = 0;
    unsigned long long unpacked = 0;
    if (!PyArg_ParseTuple(limits, "iL|K", &made->threads, &memory, &unpacked)) return 0;
    made->max_unpacked = unpacked;
    made->max_memory = (uint64_t)memory;
    if (memory < 0) PyErr_SetString(PyExc_ValueError, "max_memory cannot be negative");
    return memory >= 0;
}

bool core_succeeded(lf_status status, const lf_error *error) {
    if (PyErr_Occurred()) return false;
    if (status == LF_OK) return true;
    if (status == LF_ERROR_IO && error->system_error) {
        PyObject *arguments = Py_BuildValue("is", error->system_error, error->message);
        if (arguments) PyErr_SetObject(PyExc_OSError, arguments);
        Py_XDECREF(arguments);
        return false;
    }
    PyErr_SetString(status == LF_ERROR_MEMORY ? PyExc_MemoryError
                    : status == LF_ERROR_IO   ? PyExc_OSError
                                              : PyExc_ValueError,
                    error->message);
    return false;
}

lf_status core_check_size(const Py_buffer *buffer, double bytes, lf_error *error) {
    if ((double)buffer->len == bytes) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "expected %.0f bytes, found %zd", bytes, buffer->len);
}

lf_status core_bytes_append(void *user, const void *bytes, size_t size) {
    core_bytes *all = user;
    if (all->size + size > all->room) {
        char *moved = PyMem_RawRealloc(all->data, 2 * (all->size + size));
        if (!moved) return LF_ERROR_MEMORY;
        all->data = moved;
        all->room = 2 * (all->size + size);
    }
    memcpy(all->data + all->size, bytes, size);
    all->size += size;
    return LF_OK;
}

PyObject *core_bytes_finish(core_bytes *bytes, bool worked) {
    PyObject *made =
        worked ? PyBytes_FromStringAndSize(bytes->data, (Py_ssize_t)bytes->size) : NULL;
    PyMem_RawFree(bytes->data);
    return made;
}

// NOLINTNEXTLINE(readability-redundant-declaration)
PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "lifefast._core",
                                     .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (PyModule_AddType(module, &core_world_type) || PyModule_AddType(module, &core_goban_type) ||
         PyModule_AddType(module, &core_records_type) ||
         PyModule_AddType(module, &core_batch_type) || PyModule_AddType(module, &core_games_type) ||
         PyModule_AddFunctions(module, core_list_functions) ||
         PyModule_AddFunctions(module, core_world_functions) ||
         PyModule_AddFunctions(module, core_pattern_functions) ||
         PyModule_AddFunctions(module, core_goban_functions) ||
         PyModule_AddStringConstant(module, "version", lf_version())))
        Py_CLEAR(module);
    return module;
}
