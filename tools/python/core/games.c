#include "core.h"

typedef struct games_object {
    guarded guard;
    lf_games *games;
    double count, points, komi;
} games_object;

static void dealloc(games_object *self) {
    lf_games_free(self->games);
    guarded_free(self);
}

static PyObject *make(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    long long count = 0;
    lf_games_rules rules = {0};
    int is_positional = 0;
    int allows_suicide = 0;
    PyObject *goban = NULL;
    lf_settings settings;
    lf_game *start = NULL;
    if (!PyArg_ParseTuple(arguments, "LiidppiOO&", &count, &rules.width, &rules.height, &rules.komi,
                          &is_positional, &allows_suicide, &rules.max_moves, &goban,
                          core_convert_settings, &settings) ||
        (goban != Py_None && !core_copy_game(goban, &start)))
        return NULL;
    rules.ko = is_positional ? LF_KO_RULE_POSITIONAL : LF_KO_RULE_SIMPLE;
    rules.allows_suicide = allows_suicide;
    rules.start = start;
    games_object *self = guarded_new(type);
    bool worked = self;
    if (self) {
        self->count = (double)count;
        self->points = (double)rules.width * rules.height;
        self->komi = rules.komi;
        WITHOUT_GIL(worked, lf_games_create(&self->games, count, &rules, &settings, &error));
    }
    lf_game_free(start);
    if (!worked) Py_CLEAR(self);
    return (PyObject *)self;
}

static PyObject *take(games_object *self, PyObject *arguments) {
    Py_buffer indices;
    if (!PyArg_ParseTuple(arguments, "y*", &indices)) return NULL;
    int64_t count = indices.len / (Py_ssize_t)sizeof(int64_t);
    games_object *made = guarded_new(&core_games_type);
    bool worked = made;
    if (made) {
        made->count = (double)count;
        made->points = self->points;
        made->komi = self->komi;
        LOCKED(worked, self, lf_games_take(&made->games, self->games, indices.buf, count, &error));
    }
    PyBuffer_Release(&indices);
    if (!worked) Py_CLEAR(made);
    return (PyObject *)made;
}

/* Where the buffer has this many bytes for each game. */
static lf_status check(const games_object *self, const Py_buffer *buffer, double bytes,
                       lf_error *error) {
    return core_check_size(buffer, self->count * bytes, error);
}

static lf_status reset_some(games_object *self, const Py_buffer *mask, lf_error *error) {
    if (mask->obj) LF_TRY(check(self, mask, 1, error));
    lf_games_reset(self->games, mask->buf);
    return LF_OK;
}

static PyObject *reset(games_object *self, PyObject *arguments) {
    Py_buffer mask;
    if (!PyArg_ParseTuple(arguments, "z*", &mask)) return NULL;
    bool worked = false;
    LOCKED(worked, self, reset_some(self, &mask, &error));
    PyBuffer_Release(&mask);
    return none_if(worked);
}

static lf_status try_moves(games_object *self, const Py_buffer *moves, int64_t *culprit,
                           lf_verdict *verdict, lf_error *error) {
    LF_TRY(check(self, moves, sizeof(int64_t), error));
    lf_status status = lf_games_play(self->games, moves->buf, culprit, verdict, error);
    return *verdict == LF_VERDICT_LEGAL ? status : LF_OK;
}

static PyObject *play(games_object *self, PyObject *arguments) {
    Py_buffer moves;
    if (!PyArg_ParseTuple(arguments, "y*", &moves)) return NULL;
    int64_t culprit = 0;
    lf_verdict verdict = LF_VERDICT_LEGAL;
    bool worked = false;
    LOCKED(worked, self, try_moves(self, &moves, &culprit, &verdict, &error));
    PyBuffer_Release(&moves);
    if (!worked || verdict == LF_VERDICT_LEGAL) return none_if(worked);
    return Py_BuildValue("Ls", (long long)culprit, lf_verdict_name(verdict));
}

static lf_status fill(games_object *self, const char *name, uint64_t number, const Py_buffer *to,
                      lf_error *error) {
    void *data = to->buf;
    const struct {
        const char *name;
        double bytes;
        lf_games_arrays arrays;
    } facts[] = {{"legal", self->points + 1, {.legal = data}},
                 {"points", self->points, {.points = data}},
                 {"to_move", 1, {.to_move = data}},
                 {"done", 1, {.done = data}},
                 {"move_count", sizeof(int64_t), {.move_counts = data}},
                 {"hashes", sizeof(uint64_t), {.hashes = data}},
                 {"scores", sizeof(double), {.scores = data}}};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        if (strcmp(name, facts[i].name) != 0) continue;
        LF_TRY(check(self, to, facts[i].bytes, error));
        return lf_games_read(self->games, &facts[i].arrays, error);
    }
    if (strcmp(name, "planes") == 0) {
        LF_TRY(check(self, to, (LF_TRAINING_PLANES + 2 * (double)number) * self->points, error));
        return lf_games_planes(self->games, (int)number, data, error);
    }
    if (strcmp(name, "ownership") == 0) {
        LF_TRY(check(self, to, self->points, error));
        return lf_games_playouts(self->games, number, NULL, NULL, data, error);
    }
    LF_TRY(check(self, to, sizeof(int64_t), error));
    if (strcmp(name, "playouts") == 0)
        return lf_games_playouts(self->games, number, data, NULL, NULL, error);
    lf_games_random_moves(self->games, number, data);
    return LF_OK;
}

/* `number` is the history, or the seed. */
static PyObject *read_array(games_object *self, PyObject *arguments) {
    const char *name = NULL;
    unsigned long long number = 0;
    Py_buffer to;
    if (!PyArg_ParseTuple(arguments, "sKw*", &name, &number, &to)) return NULL;
    bool worked = false;
    LOCKED(worked, self, fill(self, name, number, &to, &error));
    PyBuffer_Release(&to);
    return none_if(worked);
}

static lf_status write_one(games_object *self, int64_t index, core_bytes *text, lf_error *error) {
    lf_game *game = NULL;
    LF_TRY(lf_games_copy_game(self->games, index, &game, error));
    lf_status status = core_write_sgf(game, self->komi, NULL, text, error);
    lf_game_free(game);
    return status;
}

static PyObject *sgf(games_object *self, PyObject *arguments) {
    long long index = 0;
    core_bytes text = {0};
    bool worked = PyArg_ParseTuple(arguments, "L", &index);
    if (worked) LOCKED(worked, self, write_one(self, index, &text, &error));
    return core_bytes_finish(&text, worked);
}

static PyMethodDef methods[] = {
    {"take", (PyCFunction)take, METH_VARARGS, NULL},
    {"reset", (PyCFunction)reset, METH_VARARGS, NULL},
    {"play", (PyCFunction)play, METH_VARARGS, NULL},
    {"read", (PyCFunction)read_array, METH_VARARGS, NULL},
    {"sgf", (PyCFunction)sgf, METH_VARARGS, NULL},
    {0},
};

PyTypeObject core_games_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "lifefast._core.Games",
    .tp_basicsize = sizeof(games_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = make,
    .tp_dealloc = (destructor)dealloc,
    .tp_methods = methods,
};
