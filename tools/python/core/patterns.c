/* Worlds as patterns: cell lists, algebra, histories, apgcodes and the census. */
#include "core.h"

#include "picture/film.h"

static PyObject *copy_cells(PyObject *arguments, bool into_world) {
    world_object *self = NULL;
    Py_buffer pairs;
    if (!PyArg_ParseTuple(arguments, into_world ? "O!y*" : "O!w*", &core_world_type, &self, &pairs))
        return NULL;
    size_t count = (size_t)pairs.len / sizeof(lf_cell);
    bool worked = false;
    LOCKED(worked, self,
           into_world ? lf_world_set_cells(self->world, pairs.buf, count, &error)
                      : lf_world_list_cells(self->world, pairs.buf, count, &error));
    PyBuffer_Release(&pairs);
    return none_if(worked);
}

static PyObject *set_cells(PyObject *module, PyObject *arguments) {
    (void)module;
    return copy_cells(arguments, true);
}

static PyObject *list_cells(PyObject *module, PyObject *arguments) {
    (void)module;
    return copy_cells(arguments, false);
}

static PyObject *transform(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    int orientation = 0;
    long long dx = 0;
    long long dy = 0;
    lf_world *made = NULL;
    bool worked =
        PyArg_ParseTuple(arguments, "O!iLL", &core_world_type, &self, &orientation, &dx, &dy);
    if (worked)
        LOCKED(worked, self,
               lf_world_transform(&made, self->world, (lf_orientation)orientation, dx, dy, &error));
    return core_wrap_world(made, worked);
}

/* Without an operation it compares them. The locks are taken in one order, whoever asks. */
static PyObject *combine(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *both[2] = {NULL};
    int operation = -1;
    if (!PyArg_ParseTuple(arguments, "O!O!|i", &core_world_type, &both[0], &core_world_type,
                          &both[1], &operation))
        return NULL;
    int outer = (uintptr_t)both[1] < (uintptr_t)both[0];
    if (both[0] != both[1] && !guarded_lock(both[outer])) return NULL;
    lf_world *made = NULL;
    bool same = false;
    bool worked = false;
    LOCKED(worked, both[!outer],
           operation < 0 ? lf_world_same_cells(both[0]->world, both[1]->world, &same, &error)
                         : lf_world_combine(&made, both[0]->world, (lf_operation)operation,
                                            both[1]->world, &error));
    if (both[0] != both[1]) guarded_unlock(both[outer]);
    return operation < 0 && worked ? PyBool_FromLong(same) : core_wrap_world(made, worked);
}

static PyObject *box_of_run(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    unsigned long long steps = 0;
    unsigned long long every = 0;
    lf_box box = NOTHING_SEEN;
    bool worked = PyArg_ParseTuple(arguments, "O!KK", &core_world_type, &self, &steps, &every);
    if (worked) LOCKED(worked, self, film_find_box(&box, self->world, steps, every, &error));
    return core_wrap_box(box, worked);
}

static lf_status look(lf_world *world, int64_t frames, uint64_t every, const Py_buffer *to,
                      const long long *corners, lf_error *error) {
    double frame_bytes = sizeof(int64_t);
    if (corners)
        frame_bytes = (double)((uint64_t)corners[2] - (uint64_t)corners[0] + 1) *
                      (double)((uint64_t)corners[3] - (uint64_t)corners[1] + 1);
    LF_TRY(core_check_size(to, (double)frames * frame_bytes, error));
    if (!corners) return lf_world_count_history(world, frames, every, to->buf, error);
    return lf_world_read_history(world, (lf_box){corners[0], corners[1], corners[2], corners[3]},
                                 frames, every, to->buf, error);
}

/* Without a box it counts. */
static PyObject *history(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    long long frames = 0;
    unsigned long long every = 0;
    long long box[4] = {1, 0, 0, 0};
    Py_buffer to;
    if (!PyArg_ParseTuple(arguments, "O!LKw*|(LLLL)", &core_world_type, &self, &frames, &every, &to,
                          box, box + 1, box + 2, box + 3))
        return NULL;
    bool worked = false;
    LOCKED(worked, self,
           look(self->world, frames, every, &to, box[0] > box[2] ? NULL : box, &error));
    PyBuffer_Release(&to);
    return none_if(worked);
}

static lf_status save_film(const lf_world *world, const char *path, uint64_t steps, film *made,
                           lf_error *error) {
    lf_settings settings = lf_world_settings(world);
    lf_output *output = NULL;
    LF_TRY(lf_output_open(&output, path, &settings, error));
    lf_status status = film_write(made, world, steps, output, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}

static PyObject *save_gif(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    const char *path = NULL;
    unsigned long long steps = 0;
    unsigned long long every = 0;
    double delay = 0;
    bool worked = PyArg_ParseTuple(arguments, "O!yKKd", &core_world_type, &self, &path, &steps,
                                   &every, &delay);
    if (worked)
        LOCKED(worked, self, save_film(self->world, path, steps, &(film){every, delay}, &error));
    return none_if(worked);
}

static PyObject *apgcode(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    unsigned long long most = 0;
    char code[LF_APGCODE_SIZE];
    bool worked = PyArg_ParseTuple(arguments, "O!K", &core_world_type, &self, &most);
    if (worked) LOCKED(worked, self, lf_world_apgcode(self->world, most, code, &error));
    return worked ? PyUnicode_FromString(code) : NULL;
}

static PyObject *from_apgcode(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *code = NULL;
    lf_settings settings;
    lf_world *made = NULL;
    bool worked = PyArg_ParseTuple(arguments, "sO&", &code, core_convert_settings, &settings);
    if (worked) WITHOUT_GIL(worked, lf_world_from_apgcode(&made, code, &settings, &error));
    return core_wrap_world(made, worked);
}

/* None if the pattern has not settled. */
static PyObject *counts_of(const lf_census *taken) {
    if (lf_census_summary(taken).unsettled > 0) return Py_NewRef(Py_None);
    PyObject *counts = PyDict_New();
    lf_census_row row;
    for (uint64_t i = 0; counts && (row = lf_census_kind(taken, i)).apgcode; i++) {
        PyObject *count = PyLong_FromUnsignedLongLong(row.count);
        if (!count || PyDict_SetItemString(counts, row.apgcode, count) != 0) Py_CLEAR(counts);
        Py_XDECREF(count);
    }
    return counts;
}

static PyObject *census(PyObject *module, PyObject *arguments) {
    (void)module;
    world_object *self = NULL;
    unsigned long long most = 0;
    lf_census *taken = NULL;
    bool worked = PyArg_ParseTuple(arguments, "O!K", &core_world_type, &self, &most);
    if (worked) LOCKED(worked, self, lf_census_of_world(&taken, self->world, most, &error));
    PyObject *counts = worked ? counts_of(taken) : NULL;
    lf_census_free(taken);
    return counts;
}

PyMethodDef core_pattern_functions[] = {
    {"set_cells", set_cells, METH_VARARGS, NULL},
    {"list_cells", list_cells, METH_VARARGS, NULL},
    {"transform", transform, METH_VARARGS, NULL},
    {"combine", combine, METH_VARARGS, NULL},
    {"same_cells", combine, METH_VARARGS, NULL},
    {"box_of_run", box_of_run, METH_VARARGS, NULL},
    {"history", history, METH_VARARGS, NULL},
    {"save_gif", save_gif, METH_VARARGS, NULL},
    {"apgcode", apgcode, METH_VARARGS, NULL},
    {"from_apgcode", from_apgcode, METH_VARARGS, NULL},
    {"census", census, METH_VARARGS, NULL},
    {0},
};
