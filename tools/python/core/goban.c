#include "core.h"

enum { GROUPS_AT_ONCE = 256, POINTS_AT_ONCE = 1 << 20 };

/* A board becomes a game at its first move, and the game then owns the position. */
typedef struct goban_object {
    guarded guard;
    lf_goban *position; /* NULL while the game is ahead of it */
    lf_game *game;
    int64_t width, height; /* 0 until they have been asked for */
} goban_object;

static void free_contents(lf_goban *position, lf_game *game) {
    if (!game) lf_goban_free(position);
    lf_game_free(game);
}

PyObject *core_wrap_goban(lf_goban *goban, lf_game *game) {
    goban_object *self = PyErr_Occurred() ? NULL : guarded_new(&core_goban_type);
    if (!self) {
        free_contents(goban, game);
        return NULL;
    }
    self->position = goban;
    self->game = game;
    return (PyObject *)self;
}

static void dealloc(goban_object *self) {
    free_contents(self->position, self->game);
    guarded_free(self);
}

static lf_status catch_up(goban_object *self, lf_error *error) {
    return self->position ? LF_OK : lf_game_goban(self->game, &self->position, error);
}

static lf_status make(lf_goban **goban, int64_t width, int64_t height, const Py_buffer *points,
                      const lf_settings *settings, lf_error *error) {
    LF_TRY(lf_goban_create(goban, width, height, settings, error));
    if (!points->buf) return LF_OK;
    LF_TRY(core_check_size(points, (double)width * (double)height, error));
    return lf_goban_write_points(*goban, points->buf, error);
}

static PyObject *create(PyObject *module, PyObject *arguments) {
    (void)module;
    long long width = 0;
    long long height = 0;
    Py_buffer points;
    lf_settings settings;
    if (!PyArg_ParseTuple(arguments, "LLz*O&", &width, &height, &points, core_convert_settings,
                          &settings))
        return NULL;
    lf_goban *goban = NULL;
    bool worked = false;
    WITHOUT_GIL(worked, make(&goban, width, height, &points, &settings, &error));
    PyBuffer_Release(&points);
    (void)worked;
    return core_wrap_goban(goban, NULL);
}

static lf_status copy_contents(const goban_object *self, lf_goban **goban, lf_game **game,
                               lf_error *error) {
    return self->game ? lf_game_copy(game, self->game, error)
                      : lf_goban_copy(goban, self->position, error);
}

static PyObject *copy(goban_object *self, PyObject *unused) {
    (void)unused;
    lf_goban *goban = NULL;
    lf_game *game = NULL;
    bool worked = false;
    LOCKED(worked, self, copy_contents(self, &goban, &game, &error));
    return core_wrap_goban(goban, game);
}

static lf_status measure(goban_object *self, lf_error *error) {
    LF_TRY(catch_up(self, error));
    self->width = lf_goban_width(self->position);
    self->height = lf_goban_height(self->position);
    return LF_OK;
}

static PyObject *describe(goban_object *self, PyObject *unused) {
    (void)unused;
    if (!guarded_lock(self)) return NULL;
    bool worked = true;
    if (self->width == 0) WITHOUT_GIL(worked, measure(self, &error));
    const lf_game *game = self->game;
    PyObject *facts = NULL;
    lf_move ko = {LF_POINT_EMPTY, LF_PASS, LF_PASS};
    if (game) lf_game_ko(game, &ko);
    if (worked)
        facts = Py_BuildValue(
            "{sL sL si sK sK sL sL}", "width", (long long)self->width, "height",
            (long long)self->height, "turn", game ? lf_game_turn(game) : LF_POINT_BLACK, "black",
            game ? (unsigned long long)lf_game_captured(game, LF_POINT_BLACK) : 0, "white",
            game ? (unsigned long long)lf_game_captured(game, LF_POINT_WHITE) : 0, "ko_x",
            (long long)ko.x, "ko_y", (long long)ko.y);
    guarded_unlock(self);
    return facts;
}

static lf_status find_groups(goban_object *self, const lf_groups **groups, lf_error *error) {
    LF_TRY(catch_up(self, error));
    return lf_goban_groups(self->position, groups, error);
}

static lf_status look_at(goban_object *self, int64_t x, int64_t y, bool wants_liberties,
                         int64_t *answer, lf_error *error) {
    const lf_groups *groups = NULL;
    if (wants_liberties) LF_TRY(find_groups(self, &groups, error));
    *answer = groups       ? lf_groups_liberties_at(groups, x, y)
              : self->game ? lf_game_point(self->game, x, y)
                           : lf_goban_point(self->position, x, y);
    return LF_OK;
}

static PyObject *look(goban_object *self, PyObject *arguments) {
    long long x = 0;
    long long y = 0;
    int wants_liberties = 0;
    int64_t answer = 0;
    bool worked = PyArg_ParseTuple(arguments, "LLp", &x, &y, &wants_liberties);
    if (worked) LOCKED(worked, self, look_at(self, x, y, wants_liberties, &answer, &error));
    return worked ? PyLong_FromLongLong(answer) : NULL;
}

static lf_status list_groups(goban_object *self, core_bytes *bytes, lf_error *error) {
    const lf_groups *groups = NULL;
    LF_TRY(find_groups(self, &groups, error));
    lf_group list[GROUPS_AT_ONCE];
    for (uint64_t first = 0, count; (count = lf_groups_list(groups, first, list, GROUPS_AT_ONCE));
         first += count) {
        if (first > 0) LF_TRY(core_poll(error));
        for (size_t i = 0; i < count; i++) {
            int64_t fields[] = {list[i].colour, list[i].x, list[i].y, (int64_t)list[i].stones,
                                (int64_t)list[i].liberties};
            if (core_bytes_append(bytes, fields, sizeof fields) != LF_OK)
                return LF_FAIL_NO_MEMORY(error);
        }
    }
    return LF_OK;
}

static PyObject *groups(goban_object *self, PyObject *unused) {
    (void)unused;
    core_bytes bytes = {0};
    bool worked = false;
    LOCKED(worked, self, list_groups(self, &bytes, &error));
    return core_bytes_finish(&bytes, worked);
}

static lf_status fill_liberties(const lf_groups *groups, uint64_t width, uint32_t *liberties,
                                lf_error *error) {
    uint64_t rows = POINTS_AT_ONCE / width + 1;
    for (uint64_t top = 0;
         lf_groups_read_liberties(groups, top, rows, liberties + top * width) == rows; top += rows)
        LF_TRY(core_poll(error));
    return LF_OK;
}

static lf_status fill_array(goban_object *self, Py_buffer *array, bool wants_liberties,
                            lf_error *error) {
    const lf_groups *found = NULL;
    LF_TRY(wants_liberties ? find_groups(self, &found, error) : catch_up(self, error));
    double points =
        (double)lf_goban_width(self->position) * (double)lf_goban_height(self->position);
    LF_TRY(core_check_size(array, found ? points * sizeof(uint32_t) : points, error));
    if (found)
        return fill_liberties(found, (uint64_t)lf_goban_width(self->position), array->buf, error);
    lf_goban_read_points(self->position, array->buf);
    return LF_OK;
}

static PyObject *read_array(goban_object *self, PyObject *arguments) {
    Py_buffer array;
    int wants_liberties = 0;
    if (!PyArg_ParseTuple(arguments, "w*p", &array, &wants_liberties)) return NULL;
    bool worked = false;
    LOCKED(worked, self, fill_array(self, &array, wants_liberties, &error));
    PyBuffer_Release(&array);
    return none_if(worked);
}

static lf_status set_point(goban_object *self, int64_t x, int64_t y, lf_point point,
                           lf_error *error) {
    if (!self->game) return lf_goban_set_point(self->position, x, y, point, error);
    self->position = NULL;
    return lf_game_set_point(self->game, x, y, point, error);
}

static PyObject *set(goban_object *self, PyObject *arguments) {
    long long x = 0;
    long long y = 0;
    int point = 0;
    bool worked = PyArg_ParseTuple(arguments, "LLi", &x, &y, &point);
    if (worked) LOCKED(worked, self, set_point(self, x, y, (lf_point)point, &error));
    return none_if(worked);
}

static uint64_t all_captured(const lf_game *game) {
    return lf_game_captured(game, LF_POINT_BLACK) + lf_game_captured(game, LF_POINT_WHITE);
}

static lf_status start_game(goban_object *self, lf_error *error) {
    if (!self->game) {
        LF_TRY(measure(self, error));
        LF_TRY(lf_game_create(&self->game, self->position, LF_KO_RULE_SIMPLE, error));
        lf_goban_free(self->position);
    }
    self->position = NULL;
    return LF_OK;
}

static lf_status restore_game(goban_object *self, lf_move next, uint64_t black, uint64_t white,
                              lf_error *error) {
    LF_TRY(start_game(self, error));
    return lf_game_restore(self->game, next, black, white, error);
}

static PyObject *restore(goban_object *self, PyObject *arguments) {
    int turn = 0;
    long long ko[2] = {0, 0};
    unsigned long long captured[2] = {0, 0};
    bool worked = PyArg_ParseTuple(arguments, "iLLKK", &turn, ko, ko + 1, captured, captured + 1);
    lf_move next = {(lf_point)turn, ko[0], ko[1]};
    if (worked) LOCKED(worked, self, restore_game(self, next, captured[0], captured[1], &error));
    return none_if(worked);
}

static lf_status play_move(goban_object *self, lf_move move, lf_verdict *verdict,
                           uint64_t *captured, lf_error *error) {
    LF_TRY(start_game(self, error));
    if (move.colour == LF_POINT_EMPTY) move.colour = lf_game_turn(self->game);
    uint64_t before = all_captured(self->game);
    LF_TRY(lf_game_play(self->game, move, verdict, error));
    *captured = all_captured(self->game) - before;
    return LF_OK;
}

static PyObject *play(goban_object *self, PyObject *arguments) {
    long long x = 0;
    long long y = 0;
    int colour = 0;
    lf_verdict verdict = LF_VERDICT_LEGAL;
    uint64_t captured = 0;
    bool worked = PyArg_ParseTuple(arguments, "LLi", &x, &y, &colour);
    lf_move move = {(lf_point)colour, x, y};
    if (worked) LOCKED(worked, self, play_move(self, move, &verdict, &captured, &error));
    return worked ? Py_BuildValue("sK", lf_verdict_name(verdict), (unsigned long long)captured)
                  : NULL;
}

static PyObject *undo(goban_object *self, PyObject *unused) {
    (void)unused;
    if (!guarded_lock(self)) return NULL;
    bool is_undone = self->game && lf_game_undo(self->game);
    if (is_undone) self->position = NULL;
    guarded_unlock(self);
    return PyBool_FromLong(is_undone);
}

static lf_status find_legal(goban_object *self, lf_point colour, const Py_buffer *legal,
                            lf_error *error) {
    LF_TRY(start_game(self, error));
    LF_TRY(core_check_size(legal, (double)self->width * (double)self->height, error));
    return lf_game_legal_moves(self->game, colour ? colour : lf_game_turn(self->game), legal->buf,
                               error);
}

static PyObject *legal_moves(goban_object *self, PyObject *arguments) {
    int colour = 0;
    Py_buffer legal;
    if (!PyArg_ParseTuple(arguments, "iw*", &colour, &legal)) return NULL;
    bool worked = false;
    LOCKED(worked, self, find_legal(self, (lf_point)colour, &legal, &error));
    PyBuffer_Release(&legal);
    return none_if(worked);
}

static lf_status find_score(goban_object *self, double komi, double *lead, lf_error *error) {
    LF_TRY(start_game(self, error));
    *lead = lf_game_score(self->game, komi);
    return LF_OK;
}

static PyObject *score(goban_object *self, PyObject *arguments) {
    double komi = 0;
    double lead = 0;
    bool worked = PyArg_ParseTuple(arguments, "d", &komi);
    if (worked) LOCKED(worked, self, find_score(self, komi, &lead, &error));
    return worked ? PyFloat_FromDouble(lead) : NULL;
}

lf_status core_write_sgf(lf_game *game, double komi, const char *path, core_bytes *text,
                         lf_error *error) {
    lf_settings settings = core_settings();
    lf_output *output = NULL;
    LF_TRY(path ? lf_output_open(&output, path, &settings, error)
                : lf_output_open_sink(&output, core_bytes_append, text, &settings, error));
    lf_status status = lf_game_write_sgf(game, komi, output, error);
    if (status == LF_OK) status = lf_output_commit(output, error);
    lf_output_free(output);
    return status;
}

static lf_status write_record(goban_object *self, double komi, const char *path, core_bytes *text,
                              lf_error *error) {
    LF_TRY(start_game(self, error));
    return core_write_sgf(self->game, komi, path, text, error);
}

static PyObject *write_sgf(goban_object *self, PyObject *arguments) {
    double komi = 0;
    const char *path = NULL;
    core_bytes text = {0};
    bool worked = PyArg_ParseTuple(arguments, "d|y", &komi, &path);
    if (worked) LOCKED(worked, self, write_record(self, komi, path, &text, &error));
    return core_bytes_finish(&text, worked);
}

static lf_status copy_as_game(goban_object *self, lf_game **game, lf_error *error) {
    return self->game ? lf_game_copy(game, self->game, error)
                      : lf_game_create(game, self->position, LF_KO_RULE_SIMPLE, error);
}

bool core_copy_game(PyObject *goban, lf_game **game) {
    goban_object *self = NULL;
    bool worked = PyArg_Parse(goban, "O!", &core_goban_type, &self);
    if (worked) LOCKED(worked, self, copy_as_game(self, game, &error));
    if (!worked) lf_game_free(*game);
    return worked;
}

static lf_status run_batch(lf_batch batch, Py_buffer arrays[3], const lf_settings *settings,
                           lf_error *error) {
    double points = (double)batch.boards * batch.width * batch.height;
    for (int i = 0; i < 3; i++)
        LF_TRY(core_check_size(&arrays[i], i ? points * sizeof(uint16_t) : points, error));
    batch.points = arrays[0].buf;
    batch.groups = arrays[1].buf;
    batch.liberties = arrays[2].buf;
    return lf_batch_groups(&batch, settings, error);
}

static PyObject *batch_groups(PyObject *module, PyObject *arguments) {
    (void)module;
    lf_batch batch = {0};
    Py_ssize_t boards = 0;
    Py_buffer arrays[3];
    lf_settings settings;
    if (!PyArg_ParseTuple(arguments, "niiy*w*w*O&", &boards, &batch.height, &batch.width, arrays,
                          arrays + 1, arrays + 2, core_convert_settings, &settings))
        return NULL;
    batch.boards = (size_t)boards;
    bool worked = false;
    WITHOUT_GIL(worked, run_batch(batch, arrays, &settings, &error));
    for (int i = 0; i < 3; i++)
        PyBuffer_Release(&arrays[i]);
    return none_if(worked);
}

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)copy, METH_NOARGS, NULL},
    {"describe", (PyCFunction)describe, METH_NOARGS, NULL},
    {"look", (PyCFunction)look, METH_VARARGS, NULL},
    {"groups", (PyCFunction)groups, METH_NOARGS, NULL},
    {"read_array", (PyCFunction)read_array, METH_VARARGS, NULL},
    {"set", (PyCFunction)set, METH_VARARGS, NULL},
    {"restore", (PyCFunction)restore, METH_VARARGS, NULL},
    {"play", (PyCFunction)play, METH_VARARGS, NULL},
    {"undo", (PyCFunction)undo, METH_NOARGS, NULL},
    {"legal_moves", (PyCFunction)legal_moves, METH_VARARGS, NULL},
    {"score", (PyCFunction)score, METH_VARARGS, NULL},
    {"write_sgf", (PyCFunction)write_sgf, METH_VARARGS, NULL},
    {0},
};

PyMethodDef core_goban_functions[] = {
    {"create_goban", create, METH_VARARGS, NULL},
    {"batch_groups", batch_groups, METH_VARARGS, NULL},
    {0},
};

PyTypeObject core_goban_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "lifefast._core.Goban",
    .tp_basicsize = sizeof(goban_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_dealloc = (destructor)dealloc,
    .tp_methods = methods,
};
