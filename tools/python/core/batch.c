#include "core.h"

typedef struct batch_object {
    guarded guard;
    lf_worlds *worlds;
    double count, cells;
} batch_object;

static void dealloc(batch_object *self) {
    lf_worlds_free(self->worlds);
    guarded_free(self);
}

static bool parse_rules(PyObject *texts, lf_automaton **rules) {
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(texts); i++) {
        const char *text = NULL;
        lf_error error;
        if (!PyArg_Parse(PyTuple_GET_ITEM(texts, i), "s", &text) ||
            !core_succeeded(lf_automaton_parse(&rules[i], text, &error), &error))
            return false;
    }
    return true;
}

static lf_status create(batch_object *self, lf_worlds_shape shape, const Py_buffer *choices,
                        const lf_settings *settings, lf_error *error) {
    self->count = (double)shape.count;
    self->cells = (double)shape.width * (double)shape.height;
    shape.choices = choices->buf;
    if (shape.choices) LF_TRY(core_check_size(choices, self->count * sizeof(int32_t), error));
    return lf_worlds_create(&self->worlds, &shape, settings, error);
}

static PyObject *make(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    long long sizes[3];
    int wraps = 0;
    PyObject *texts = NULL;
    Py_buffer choices;
    lf_settings settings;
    if (!PyArg_ParseTuple(arguments, "LLLpO!z*O&", sizes, sizes + 1, sizes + 2, &wraps,
                          &PyTuple_Type, &texts, &choices, core_convert_settings, &settings))
        return NULL;
    int32_t count = (int32_t)PyTuple_GET_SIZE(texts);
    lf_automaton **rules = PyMem_Calloc((size_t)count + 1, sizeof(lf_automaton *));
    batch_object *self = rules ? guarded_new(type) : (void *)PyErr_NoMemory();
    bool worked = self && parse_rules(texts, rules);
    lf_worlds_shape shape = {sizes[0],
                             sizes[1],
                             sizes[2],
                             wraps ? LF_EDGES_WRAP : LF_EDGES_DEAD,
                             (const lf_automaton *const *)rules,
                             count};
    if (worked) WITHOUT_GIL(worked, create(self, shape, &choices, &settings, &error));
    for (int32_t i = 0; rules && i < count; i++)
        lf_automaton_free(rules[i]);
    PyMem_Free((void *)rules);
    PyBuffer_Release(&choices);
    if (!worked) Py_CLEAR(self);
    return (PyObject *)self;
}

static lf_status write_checked(batch_object *self, const Py_buffer *cells, lf_error *error) {
    LF_TRY(core_check_size(cells, self->count * self->cells, error));
    return lf_worlds_write(self->worlds, cells->buf, error);
}

static PyObject *write_cells(batch_object *self, PyObject *arguments) {
    Py_buffer cells;
    if (!PyArg_ParseTuple(arguments, "y*", &cells)) return NULL;
    bool worked = false;
    LOCKED(worked, self, write_checked(self, &cells, &error));
    PyBuffer_Release(&cells);
    return none_if(worked);
}

static PyObject *randomize(batch_object *self, PyObject *arguments) {
    double density = 0;
    unsigned long long seed = 0;
    bool worked = PyArg_ParseTuple(arguments, "dK", &density, &seed);
    if (worked) LOCKED(worked, self, lf_worlds_randomize(self->worlds, density, seed, &error));
    return none_if(worked);
}

static PyObject *step(batch_object *self, PyObject *arguments) {
    unsigned long long steps = 0;
    bool worked = PyArg_ParseTuple(arguments, "K", &steps);
    if (worked) LOCKED(worked, self, lf_worlds_step(self->worlds, steps, &error));
    return none_if(worked);
}

static PyObject *generation(batch_object *self, PyObject *unused) {
    (void)unused;
    if (!guarded_lock(self)) return NULL;
    uint64_t now = lf_worlds_generation(self->worlds);
    guarded_unlock(self);
    return PyLong_FromUnsignedLongLong(now);
}

static lf_status look_checked(batch_object *self, int64_t frames, uint64_t every, Py_buffer *to,
                              bool counts, lf_error *error) {
    LF_TRY(core_check_size(
        to, self->count * (double)frames * (counts ? sizeof(int64_t) : self->cells), error));
    return counts ? lf_worlds_count(self->worlds, frames, every, to->buf, error)
                  : lf_worlds_read(self->worlds, frames, every, to->buf, error);
}

static PyObject *look(batch_object *self, PyObject *arguments) {
    long long frames = 0;
    unsigned long long every = 0;
    Py_buffer to;
    int counts = 0;
    if (!PyArg_ParseTuple(arguments, "LKw*p", &frames, &every, &to, &counts)) return NULL;
    bool worked = false;
    LOCKED(worked, self, look_checked(self, frames, every, &to, counts, &error));
    PyBuffer_Release(&to);
    return none_if(worked);
}

static lf_status settle_checked(batch_object *self, uint64_t most, Py_buffer arrays[2],
                                lf_error *error) {
    for (int i = 0; i < 2; i++)
        LF_TRY(core_check_size(&arrays[i], self->count * sizeof(int64_t), error));
    return lf_worlds_settle(self->worlds, most, arrays[0].buf, arrays[1].buf, error);
}

static PyObject *settle(batch_object *self, PyObject *arguments) {
    unsigned long long most = 0;
    Py_buffer arrays[2];
    if (!PyArg_ParseTuple(arguments, "Kw*w*", &most, arrays, arrays + 1)) return NULL;
    bool worked = false;
    LOCKED(worked, self, settle_checked(self, most, arrays, &error));
    PyBuffer_Release(&arrays[0]);
    PyBuffer_Release(&arrays[1]);
    return none_if(worked);
}

static PyMethodDef methods[] = {
    {"write", (PyCFunction)write_cells, METH_VARARGS, NULL},
    {"randomize", (PyCFunction)randomize, METH_VARARGS, NULL},
    {"step", (PyCFunction)step, METH_VARARGS, NULL},
    {"generation", (PyCFunction)generation, METH_NOARGS, NULL},
    {"look", (PyCFunction)look, METH_VARARGS, NULL},
    {"settle", (PyCFunction)settle, METH_VARARGS, NULL},
    {0},
};

PyTypeObject core_batch_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "lifefast._core.Batch",
    .tp_basicsize = sizeof(batch_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = make,
    .tp_dealloc = (destructor)dealloc,
    .tp_methods = methods,
};
