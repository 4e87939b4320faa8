#include "core.h"

#include <inttypes.h>

typedef struct records_object {
    guarded guard;
    lf_records *records;
    lf_settings settings;
    PyObject *arguments; /* hold the name and the bytes for as long as they are read */
    const char *name;
} records_object;

static void dealloc(records_object *self) {
    lf_records_free(self->records);
    Py_XDECREF(self->arguments);
    guarded_free(self);
}

static lf_status open_any(records_object *self, const char *bytes, size_t size, unsigned flags,
                          lf_error *error) {
    LF_TRY(lf_records_create(&self->records, flags, &self->settings, error));
    if (!bytes) return lf_records_open(self->records, self->name, error);
    return lf_records_open_bytes(self->records, bytes, size, self->name, error);
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    records_object *self = guarded_new(type);
    if (!self) return NULL;
    self->arguments = Py_NewRef(arguments);
    const char *bytes = NULL;
    Py_ssize_t size = 0;
    int sgf_only = 0;
    int variations = 0;
    bool worked = PyArg_ParseTuple(arguments, "yz#ppO&", &self->name, &bytes, &size, &sgf_only,
                                   &variations, core_convert_settings, &self->settings);
    unsigned flags =
        (sgf_only ? LF_RECORDS_SGF_ONLY : 0) | (variations ? LF_RECORDS_VARIATIONS : 0);
    if (worked) WITHOUT_GIL(worked, open_any(self, bytes, (size_t)size, flags, &error));
    if (!worked) Py_CLEAR(self);
    return (PyObject *)self;
}

static PyObject *next_game(records_object *self, PyObject *unused) {
    (void)unused;
    bool found = false;
    bool worked = false;
    LOCKED(worked, self,
           (found = lf_records_next_game(self->records), lf_records_status(self->records, &error)));
    if (!worked || !found) return none_if(worked);
    return Py_BuildValue("LL", (long long)lf_records_width(self->records),
                         (long long)lf_records_height(self->records));
}

static PyObject *skip_damage(records_object *self, PyObject *unused) {
    (void)unused;
    bool skipped = false;
    bool worked = false;
    LOCKED(worked, self, (skipped = lf_records_skip_damage(self->records), LF_OK));
    return worked ? PyBool_FromLong(skipped) : NULL;
}

static void play_with_warning(records_object *self) {
    lf_verdict verdict = lf_records_play(self->records);
    if (verdict == LF_VERDICT_LEGAL) return;
    lf_error warning;
    lf_describe(&warning, "%s: game %" PRIu64 ", move %" PRIu64 ": %s", self->name,
                lf_records_totals(self->records).games, lf_records_move_number(self->records),
                lf_verdict_name(verdict));
    self->settings.on_warning(NULL, warning.message);
}

/* A negative number of moves means all. Move 0 has the stones that are set up for move 1. */
static lf_status play_to(records_object *self, int64_t moves, lf_goban **goban, lf_game **game,
                         lf_error *error) {
    int64_t played = 0;
    lf_move move;
    if (moves == 0) lf_records_next_move(self->records, &move);
    for (; played != moves && lf_records_next_move(self->records, &move); played++)
        play_with_warning(self);
    LF_TRY(lf_records_status(self->records, error));
    if (played < moves)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "%s: there is no move %" PRId64 ": the game has %" PRId64, self->name, moves,
                       played);
    /* A diagram may be too large to be worth making a game of. */
    int64_t points = lf_records_width(self->records) * lf_records_height(self->records);
    if (points <= LF_MAX_BATCH_POINTS) return lf_records_copy_game(self->records, game, error);
    lf_goban *position = NULL;
    LF_TRY(lf_records_goban(self->records, &position, error));
    return lf_goban_copy(goban, position, error);
}

static PyObject *position(records_object *self, PyObject *arguments) {
    long long moves = 0;
    lf_goban *goban = NULL;
    lf_game *game = NULL;
    bool worked = PyArg_ParseTuple(arguments, "L", &moves);
    if (worked) LOCKED(worked, self, play_to(self, moves, &goban, &game, &error));
    return core_wrap_goban(goban, game);
}

static lf_status gather_planes(records_object *self, core_bytes *planes, core_bytes *labels,
                               lf_error *error) {
    int64_t width = lf_records_width(self->records);
    int64_t height = lf_records_height(self->records);
    for (lf_move move; lf_records_next_move(self->records, &move); play_with_warning(self)) {
        if (move.x >= width || move.y >= height) continue;
        uint8_t record[LF_TRAINING_PLANES * LF_MAX_BATCH_POINTS];
        int16_t label = (int16_t)(move.x == LF_PASS ? width * height : move.y * width + move.x);
        LF_TRY(lf_records_planes(self->records, move.colour, record, error));
        if (core_bytes_append(planes, record, (size_t)(LF_TRAINING_PLANES * width * height)) !=
                LF_OK ||
            core_bytes_append(labels, &label, sizeof label) != LF_OK)
            return LF_FAIL_NO_MEMORY(error);
    }
    return lf_records_status(self->records, error);
}

static PyObject *planes(records_object *self, PyObject *unused) {
    (void)unused;
    core_bytes parts[2] = {{0}};
    bool worked = false;
    LOCKED(worked, self, gather_planes(self, &parts[0], &parts[1], &error));
    PyObject *first = core_bytes_finish(&parts[0], worked);
    return Py_BuildValue("NN", first, core_bytes_finish(&parts[1], first != NULL));
}

static PyMethodDef methods[] = {
    {"next_game", (PyCFunction)next_game, METH_NOARGS, NULL},
    {"skip_damage", (PyCFunction)skip_damage, METH_NOARGS, NULL},
    {"position", (PyCFunction)position, METH_VARARGS, NULL},
    {"planes", (PyCFunction)planes, METH_NOARGS, NULL},
    {0},
};

PyTypeObject core_records_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "lifefast._core.Records",
    .tp_basicsize = sizeof(records_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = create,
    .tp_dealloc = (destructor)dealloc,
    .tp_methods = methods,
};
