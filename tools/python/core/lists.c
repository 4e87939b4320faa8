/* Between lists of lists and a byte a cell. */
#include "core.h"

typedef struct packing {
    PyObject *numbers[3]; /* 0, 1 and 2, of which CPython has one each */
    int most;             /* 1 or 2, or else the highest state of a rule */
    Py_ssize_t width;
} packing;

/* For the usual row, which runs no Python code and so cannot change meanwhile. */
static bool pack_plain_row(const packing *how, PyObject *row, char *cells) {
    if (!PyList_CheckExact(row) || PyList_GET_SIZE(row) != how->width) return false;
    PyObject *const *items = PySequence_Fast_ITEMS(row);
    const PyObject *zero = how->numbers[0];
    const PyObject *one = how->numbers[1];
    const PyObject *last = how->numbers[how->most > 1 ? 2 : 1];
    int all_known = 1;
    for (Py_ssize_t x = 0, width = how->width; x < width; x++) {
        int is_one = (items[x] == one) | (items[x] == Py_True);
        int is_two = (items[x] == last) & !is_one;
        all_known &= is_one | is_two | (items[x] == zero) | (items[x] == Py_False);
        cells[x] = (char)(is_one + 2 * is_two);
    }
    return all_known;
}

static bool pack_item(const packing *how, PyObject *item, Py_ssize_t y, Py_ssize_t x, char *cell) {
    bool is_number = PyNumber_Check(item) && !PySequence_Check(item);
    int overflow = 0;
    long first = PyLong_CheckExact(item) ? PyLong_AsLongAndOverflow(item, &overflow) : 0;
    for (long value = first; is_number && value >= 0 && value <= how->most; value++) {
        PyObject *number = PyLong_FromLong(value);
        int same = number ? PyObject_RichCompareBool(item, number, Py_EQ) : -1;
        Py_XDECREF(number);
        *cell = (char)value;
        if (same) return same > 0;
    }
    PyErr_Format(PyExc_ValueError, "row %zd, column %zd: expected 0%s %d, found %.60R", y, x,
                 how->most == 1   ? " or"
                 : how->most == 2 ? ", 1 or"
                                  : " to",
                 how->most, item);
    return false;
}

static Py_ssize_t length_of_row(PyObject *row, Py_ssize_t y) {
    if (PySequence_Check(row)) return PySequence_Size(row);
    PyErr_Format(PyExc_ValueError, "row %zd: expected a list of cells, found %.60R", y, row);
    return -1;
}

static bool pack_any_row(const packing *how, PyObject *row, Py_ssize_t y, char *cells) {
    PyObject *items = length_of_row(row, y) < 0 ? NULL : PySequence_Tuple(row);
    if (!items) return false;
    bool good = PyTuple_GET_SIZE(items) == how->width;
    if (!good)
        PyErr_Format(PyExc_ValueError, "row %zd has %zd cells, but row 0 has %zd", y,
                     PyTuple_GET_SIZE(items), how->width);
    for (Py_ssize_t x = 0; good && x < how->width; x++)
        good = pack_item(how, PyTuple_GET_ITEM(items, x), y, x, cells + x);
    Py_DECREF(items);
    return good;
}

static PyObject *pack_all(packing *how, PyObject *rows) {
    Py_ssize_t height = PyTuple_GET_SIZE(rows);
    how->width = height > 0 ? length_of_row(PyTuple_GET_ITEM(rows, 0), 0) : 0;
    if (how->width < 0) return NULL;
    if (height > 0 && how->width > PY_SSIZE_T_MAX / 2 / height) return PyErr_NoMemory();
    PyObject *cells = PyBytes_FromStringAndSize(NULL, how->width * height);
    for (Py_ssize_t y = 0; cells && y < height; y++) {
        PyObject *row = PyTuple_GET_ITEM(rows, y);
        char *to = PyBytes_AS_STRING(cells) + y * how->width;
        if (PyErr_CheckSignals() ||
            (!pack_plain_row(how, row, to) && !pack_any_row(how, row, y, to)))
            Py_CLEAR(cells);
    }
    return cells ? Py_BuildValue("nnN", how->width, height, cells) : NULL;
}

static PyObject *pack_rows(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *rows = NULL;
    unsigned char most = 1;
    if (!PyArg_ParseTuple(arguments, "O!b", &PyTuple_Type, &rows, &most)) return NULL;
    packing how = {{PyLong_FromLong(0), PyLong_FromLong(1), PyLong_FromLong(2)}, most, 0};
    PyObject *packed = pack_all(&how, rows);
    for (int i = 0; i < 3; i++)
        Py_DECREF(how.numbers[i]);
    return packed;
}

static PyObject *unpack_rows(PyObject *module, PyObject *arguments) {
    (void)module;
    Py_buffer cells;
    Py_ssize_t width = 0;
    if (!PyArg_ParseTuple(arguments, "y*n", &cells, &width)) return NULL;
    PyObject *numbers[2] = {PyLong_FromLong(0), PyLong_FromLong(1)};
    Py_ssize_t height = width > 0 ? cells.len / width : 0;
    PyObject *rows = PyList_New(0);
    for (Py_ssize_t y = 0; rows && y < height; y++) {
        PyObject *row = PyErr_CheckSignals() ? NULL : PyList_New(width);
        const uint8_t *from = (const uint8_t *)cells.buf + y * width;
        for (Py_ssize_t x = 0; row && x < width; x++)
            PyList_SET_ITEM(row, x,
                            from[x] > 1 ? PyLong_FromLong(from[x]) : Py_NewRef(numbers[from[x]]));
        if (!row || PyList_Append(rows, row)) Py_CLEAR(rows);
        Py_XDECREF(row);
    }
    Py_DECREF(numbers[0]);
    Py_DECREF(numbers[1]);
    PyBuffer_Release(&cells);
    return rows;
}

PyMethodDef core_list_functions[] = {
    {"pack_rows", pack_rows, METH_VARARGS, NULL},
    {"unpack_rows", unpack_rows, METH_VARARGS, NULL},
    {0},
};
