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
    unsigned flags = 0;
    bool worked = PyArg_ParseTuple(arguments, "yz#IO&", &self->name, &bytes, &size, &flags,
                                   core_convert_settings, &self->settings);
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

static void play_with_warning(records_object *self, uint64_t game) {
    lf_verdict verdict = lf_records_play(self->records);
    if (verdict == LF_VERDICT_LEGAL) return;
    lf_error warning;
    lf_describe(&warning, "%s: game %" PRIu64 ", move %" PRIu64 ": %s", self->name, game,
                lf_records_move_number(self->records), lf_verdict_name(verdict));
    self->settings.on_warning(NULL, warning.message);
}

/* A negative number of moves means all. Move 0 has the stones that are set up for move 1. */
static lf_status play_to(records_object *self, int64_t moves, lf_goban **goban, lf_game **game,
                         lf_error *error) {
    int64_t played = 0;
    lf_move move;
    if (moves == 0) lf_records_next_move(self->records, &move);
    for (; played != moves && lf_records_next_move(self->records, &move); played++)
        play_with_warning(self, lf_records_totals(self->records).games);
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

static PyObject *info(records_object *self, PyObject *unused) {
    (void)unused;
    if (!guarded_lock(self)) return NULL;
    lf_record_info facts;
    bool worked = false;
    WITHOUT_GIL(worked, lf_records_info(self->records, &facts, &error));
    PyObject *made = NULL;
    if (worked)
        made = Py_BuildValue("{sd si si ss ss ss ss ss ss sK sO}", "komi", facts.komi, "handicap",
                             facts.handicap, "winner", facts.winner, "result", facts.result,
                             "black", facts.black, "white", facts.white, "black_rank",
                             facts.black_rank, "white_rank", facts.white_rank, "date", facts.date,
                             "hash", (unsigned long long)facts.hash, "legal",
                             facts.is_legal ? Py_True : Py_False);
    guarded_unlock(self);
    return made;
}

/* Frees them, and returns a tuple of bytearrays if `worked`. */
static PyObject *wrap_parts(core_bytes *parts, int count, bool worked) {
    PyObject *all = worked ? PyTuple_New(count) : NULL;
    for (int i = 0; i < count; i++) {
        PyObject *part =
            all ? PyByteArray_FromStringAndSize(parts[i].data, (Py_ssize_t)parts[i].size) : NULL;
        if (part)
            PyTuple_SET_ITEM(all, i, part);
        else
            Py_CLEAR(all);
        PyMem_RawFree(parts[i].data);
    }
    return all;
}

static lf_status append(core_bytes *part, const void *bytes, size_t size, lf_error *error) {
    return core_bytes_append(part, bytes, size) == LF_OK ? LF_OK : LF_FAIL_NO_MEMORY(error);
}

/* The moves as four bytes each, a line for each illegal one, and the game as SGF. */
static lf_status gather_line(lf_records *records, core_bytes parts[3], lf_error *error) {
    for (lf_move move; lf_records_next_move(records, &move);) {
        LF_TRY(
            append(&parts[0], (int8_t[4]){move.colour, (int8_t)move.x, (int8_t)move.y}, 4, error));
        lf_verdict verdict = lf_records_play(records);
        if (verdict == LF_VERDICT_LEGAL) continue;
        lf_error fault;
        lf_describe(&fault, "%" PRIu64 " %s", lf_records_move_number(records),
                    lf_verdict_name(verdict));
        LF_TRY(append(&parts[1], fault.message, strlen(fault.message), error));
        LF_TRY(append(&parts[1], "\n", 1, error));
    }
    lf_game *game = NULL;
    LF_TRY(lf_records_copy_game(records, &game, error));
    lf_status status = core_write_sgf(game, 0, NULL, &parts[2], error);
    lf_game_free(game);
    return status;
}

static PyObject *main_line(records_object *self, PyObject *unused) {
    (void)unused;
    core_bytes parts[3] = {{0}};
    bool worked = false;
    LOCKED(worked, self, gather_line(self->records, parts, &error));
    return wrap_parts(parts, 3, worked);
}

enum { PLANES, MOVES, OUTCOMES, COLOURS, NUMBERS, PARTS };

typedef struct planes_call {
    lf_encoding encoding;
    int symmetries, winner;
    unsigned long long game;
    size_t size;
    uint8_t *record;
    core_bytes parts[PARTS];
} planes_call;

static lf_status add_record(lf_records *records, lf_move move, planes_call *call, lf_error *error) {
    int label = 0;
    LF_TRY(lf_records_encode(records, move, &call->encoding, call->record, &label, error));
    int8_t outcome = (int8_t)(call->winner == 0 ? 0 : call->winner == (int)move.colour ? 1 : -1);
    LF_TRY(append(&call->parts[PLANES], call->record, call->size, error));
    LF_TRY(append(&call->parts[MOVES], &(int16_t){(int16_t)label}, sizeof(int16_t), error));
    LF_TRY(append(&call->parts[OUTCOMES], &outcome, 1, error));
    LF_TRY(append(&call->parts[COLOURS], &(uint8_t){move.colour}, 1, error));
    return append(&call->parts[NUMBERS], &(int32_t){(int32_t)lf_records_move_number(records)},
                  sizeof(int32_t), error);
}

static lf_status gather_planes(records_object *self, planes_call *call, lf_error *error) {
    int64_t width = lf_records_width(self->records);
    int64_t height = lf_records_height(self->records);
    size_t points = (size_t)(width * height);
    call->size = (LF_TRAINING_PLANES + 2 * (size_t)(uint8_t)call->encoding.history) *
                 (call->encoding.packed ? (points + 7) / 8 : points);
    if (!(call->record = PyMem_RawMalloc(call->size))) return LF_FAIL_NO_MEMORY(error);
    for (lf_move move; lf_records_next_move(self->records, &move);
         play_with_warning(self, call->game))
        for (call->encoding.symmetry = 0;
             move.x < width && move.y < height && call->encoding.symmetry < call->symmetries;
             call->encoding.symmetry++)
            LF_TRY(add_record(self->records, move, call, error));
    return lf_records_status(self->records, error);
}

static PyObject *planes(records_object *self, PyObject *arguments) {
    planes_call call = {0};
    int packed = 0;
    bool worked = PyArg_ParseTuple(arguments, "iipiK", &call.encoding.history, &call.symmetries,
                                   &packed, &call.winner, &call.game);
    call.encoding.packed = packed;
    if (worked) LOCKED(worked, self, gather_planes(self, &call, &error));
    PyMem_RawFree(call.record);
    return wrap_parts(call.parts, PARTS, worked);
}

static PyMethodDef methods[] = {
    {"next_game", (PyCFunction)next_game, METH_NOARGS, NULL},
    {"skip_damage", (PyCFunction)skip_damage, METH_NOARGS, NULL},
    {"position", (PyCFunction)position, METH_VARARGS, NULL},
    {"info", (PyCFunction)info, METH_NOARGS, NULL},
    {"main_line", (PyCFunction)main_line, METH_NOARGS, NULL},
    {"planes", (PyCFunction)planes, METH_VARARGS, NULL},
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
