#include "core.h"

#include "common/names.h"
#include "life/rules/automaton.h"
#include "life/world.h"
#include "picture/life.h"

enum { NOTEBOOK_SIDE = 800 };

PyObject *core_wrap_box(lf_box box, bool worked) {
    if (!worked || box.xmin > box.xmax) return none_if(worked);
    return Py_BuildValue("LLLL", (long long)box.xmin, (long long)box.ymin, (long long)box.xmax,
                         (long long)box.ymax);
}

PyObject *core_wrap_world(lf_world *world, bool worked) {
    world_object *self = worked ? guarded_new(&core_world_type) : NULL;
    if (self)
        self->world = world;
    else
        lf_world_free(world);
    return (PyObject *)self;
}

static void dealloc(world_object *self) {
    lf_world_free(self->world);
    guarded_free(self);
}

static lf_status find_name(const char *what, const char *name, choice_namer *name_of, int *index,
                           lf_error *error) {
    char known[128] = "";
    for (*index = 0; name_of(*index); ++*index) {
        if (strcmp(name, name_of(*index)) == 0) return LF_OK;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", name_of(*index));
    }
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "%s must be one of %s, not '%.40s'", what, known,
                   name);
}

static PyObject *create(PyObject *module, PyObject *arguments) {
    (void)module;
    long long width = 0;
    long long height = 0;
    lf_settings settings;
    if (!PyArg_ParseTuple(arguments, "LLO&", &width, &height, core_convert_settings, &settings))
        return NULL;
    lf_world *world = NULL;
    bool worked = false;
    WITHOUT_GIL(worked, lf_world_create(&world, width, height, &settings, &error));
    return core_wrap_world(world, worked);
}

static lf_status read_any(lf_world **world, const char *name, const Py_buffer *bytes,
                          const char *format, const char *rule, const lf_settings *settings,
                          lf_error *error) {
    int index = 0;
    LF_TRY(find_name("format", format, format_name, &index, error));
    lf_automaton *automaton = NULL;
    if (rule) LF_TRY(lf_automaton_parse(&automaton, rule, error));
    lf_status status =
        bytes->buf ? lf_world_parse_for(world, bytes->buf, (size_t)bytes->len, name,
                                        (lf_format)index, automaton, settings, error)
                   : lf_world_load_for(world, name, (lf_format)index, automaton, settings, error);
    lf_automaton_free(automaton);
    return status;
}

static PyObject *read_world(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name = NULL;
    const char *format = NULL;
    const char *rule = NULL;
    Py_buffer bytes;
    lf_settings settings;
    if (!PyArg_ParseTuple(arguments, "yz*sO&|z", &name, &bytes, &format, core_convert_settings,
                          &settings, &rule))
        return NULL;
    lf_world *world = NULL;
    bool worked = false;
    WITHOUT_GIL(worked, read_any(&world, name, &bytes, format, rule, &settings, &error));
    PyBuffer_Release(&bytes);
    return core_wrap_world(world, worked);
}

static PyObject *copy(world_object *self, PyObject *unused) {
    (void)unused;
    lf_world *world = NULL;
    bool worked = false;
    LOCKED(worked, self, lf_world_copy(&world, self->world, &error));
    return core_wrap_world(world, worked);
}

static PyObject *randomize(world_object *self, PyObject *arguments) {
    double density = 0;
    unsigned long long seed = 0;
    bool worked = PyArg_ParseTuple(arguments, "dK", &density, &seed);
    if (worked) LOCKED(worked, self, lf_world_randomize(self->world, density, seed, &error));
    return none_if(worked);
}

static PyObject *resize(world_object *self, PyObject *arguments) {
    long long width = 0;
    long long height = 0;
    bool worked = PyArg_ParseTuple(arguments, "LL", &width, &height);
    if (worked) LOCKED(worked, self, lf_world_resize(self->world, width, height, &error));
    return none_if(worked);
}

static PyObject *step(world_object *self, PyObject *arguments) {
    unsigned long long steps = 0;
    bool worked = PyArg_ParseTuple(arguments, "K", &steps);
    if (worked) LOCKED(worked, self, lf_world_step(self->world, steps, &error));
    return none_if(worked);
}

static PyObject *find_period(world_object *self, PyObject *arguments) {
    unsigned long long steps = 0;
    lf_period found = {0};
    bool worked = PyArg_ParseTuple(arguments, "K", &steps);
    if (worked) LOCKED(worked, self, lf_world_find_period(self->world, steps, &found, &error));
    if (!worked) return NULL;
    return Py_BuildValue("KLL", (unsigned long long)found.period, (long long)found.dx,
                         (long long)found.dy);
}

static lf_status set_edges(lf_world *world, const char *name, lf_error *error) {
    int index = 0;
    LF_TRY(find_name("edges", name, edges_name, &index, error));
    return lf_world_set_edges(world, (lf_edges)index, error);
}

/* The grid gets the rule's states before its cells, and its topology after them. */
static lf_status fill_grid(lf_world *world, const lf_automaton *automaton, const Py_buffer *cells,
                           lf_error *error) {
    int64_t width = lf_world_width(world);
    int64_t height = lf_world_height(world);
    LF_TRY(core_check_size(cells, (double)width * (double)height, error));
    bool has_history =
        automaton->names_history && memchr(cells->buf, LF_BOUNDARY_STATE, (size_t)cells->len);
    lf_any_rule rule = has_history ? lf_with_history(automaton->rule) : automaton->rule;
    LF_TRY(lf_world_use_rule(world, &rule, error));
    return lf_world_write_window(world, (lf_box){0, 0, width - 1, height - 1}, cells->buf, error);
}

/* A rule may name a grid after a colon, which `edges` must then agree with. That and `cells` may be
 * NULL. */
static lf_status set_rule(lf_world *world, const char *rule, const char *edges,
                          const Py_buffer *cells, lf_error *error) {
    lf_automaton automaton;
    LF_TRY(lf_automaton_read(&automaton, rule, error));
    if (cells) LF_TRY(fill_grid(world, &automaton, cells, error));
    LF_TRY(lf_world_set_automaton(world, &automaton, error));
    if (!edges) return LF_OK;
    if (!strchr(rule, ':')) return set_edges(world, edges, error);
    const char *named = lf_edges_name(lf_world_edges(world));
    if (strcmp(edges, named) == 0) return LF_OK;
    return LF_FAIL(error, LF_ERROR_ARGUMENT, "the rule %s has %s edges, but edges is '%.40s'", rule,
                   named, edges);
}

static lf_status set_named(lf_world *world, const char *what, const char *name, const char *edges,
                           const Py_buffer *cells, lf_error *error) {
    if (strcmp(what, "edges") == 0) return set_edges(world, name, error);
    if (strcmp(what, "rule") == 0)
        return set_rule(world, name, edges, cells->buf ? cells : NULL, error);
    int index = 0;
    LF_TRY(find_name(what, name, engine_name, &index, error));
    return lf_world_set_engine(world, (lf_engine)index, error);
}

static PyObject *set(world_object *self, PyObject *arguments) {
    const char *what = NULL;
    const char *name = NULL;
    const char *edges = NULL;
    Py_buffer cells = {0};
    bool worked = PyArg_ParseTuple(arguments, "ss|zz*", &what, &name, &edges, &cells);
    if (worked) LOCKED(worked, self, set_named(self->world, what, name, edges, &cells, &error));
    PyBuffer_Release(&cells);
    return none_if(worked);
}

static PyObject *describe(world_object *self, PyObject *unused) {
    (void)unused;
    if (!guarded_lock(self)) return NULL;
    const lf_world *world = self->world;
    char rule[LF_WORLD_RULE_TEXT_SIZE];
    PyObject *facts = Py_BuildValue(
        "{sK sL sL ss si ss ss ss sK}", "generation",
        (unsigned long long)lf_world_generation(world), "width", (long long)lf_world_width(world),
        "height", (long long)lf_world_height(world), "rule", lf_world_rule_text(world, rule),
        "states", lf_world_states(world), "edges", lf_edges_name(lf_world_edges(world)), "engine",
        lf_engine_name(lf_world_engine(world)), "format", lf_format_name(lf_world_format(world)),
        "max_memory", (unsigned long long)lf_world_settings(world).max_memory);
    guarded_unlock(self);
    return facts;
}

static PyObject *population(world_object *self, PyObject *unused) {
    (void)unused;
    char text[LF_POPULATION_TEXT_SIZE];
    bool worked = false;
    LOCKED(worked, self, (lf_world_population_text(self->world, text), LF_OK));
    return worked ? PyLong_FromString(text, NULL, 10) : NULL;
}

static PyObject *bounding_box(world_object *self, PyObject *unused) {
    (void)unused;
    lf_box box = {0, 0, -1, -1};
    bool worked = false;
    LOCKED(worked, self, (lf_world_bounding_box(self->world, &box), LF_OK));
    return core_wrap_box(box, worked);
}

static lf_status copy_window(lf_world *world, const long long corners[4], Py_buffer *cells,
                             bool into_world, lf_error *error) {
    lf_box box = {corners[0], corners[1], corners[2], corners[3]};
    LF_TRY(core_check_size(cells,
                           (double)((uint64_t)box.xmax - (uint64_t)box.xmin + 1) *
                               (double)((uint64_t)box.ymax - (uint64_t)box.ymin + 1),
                           error));
    return into_world ? lf_world_write_window(world, box, cells->buf, error)
                      : lf_world_read_window(world, box, cells->buf, error);
}

static PyObject *window(world_object *self, PyObject *arguments, bool into_world) {
    long long box[4];
    Py_buffer cells;
    if (!PyArg_ParseTuple(arguments, into_world ? "(LLLL)y*" : "(LLLL)w*", box, box + 1, box + 2,
                          box + 3, &cells))
        return NULL;
    bool worked = false;
    LOCKED(worked, self, copy_window(self->world, box, &cells, into_world, &error));
    PyBuffer_Release(&cells);
    return none_if(worked);
}

static PyObject *read_window(world_object *self, PyObject *arguments) {
    return window(self, arguments, false);
}

static PyObject *write_window(world_object *self, PyObject *arguments) {
    return window(self, arguments, true);
}

typedef struct evolution {
    long long width, height, steps;
    const char *rule, *edges;
    Py_buffer before, after;
} evolution;

static lf_status evolve_in(lf_world **world, evolution *job, lf_error *error) {
    lf_settings settings = core_settings();
    long long box[4] = {0, 0, job->width - 1, job->height - 1};
    bool has_cells = job->width > 0 && job->height > 0;
    LF_TRY(lf_world_create(world, has_cells ? job->width : 1, has_cells ? job->height : 1,
                           &settings, error));
    bool names_grid = strchr(job->rule, ':');
    bool are_default = strcmp(job->edges, "dead") == 0;
    LF_TRY(set_rule(*world, job->rule, names_grid && are_default ? NULL : job->edges,
                    has_cells ? &job->before : NULL, error));
    lf_topology named = lf_world_topology(*world);
    const long long sides[2] = {job->width, job->height};
    bool has_its_size = true;
    for (int axis = 0; axis < 2 && names_grid; axis++) {
        has_its_size &= !lf_side_of(named, axis) || lf_side_of(named, axis) == sides[axis];
        /* A tube has taken the cells to its middle. */
        box[axis] = !lf_is_grid(named) && lf_has_edges(named) ? -(sides[axis] / 2) : 0;
        box[2 + axis] += box[axis];
    }
    if (!has_its_size)
        return LF_FAIL(error, LF_ERROR_ARGUMENT,
                       "the rule %s names a grid of another size than %lldx%lld", job->rule,
                       job->width, job->height);
    LF_TRY(lf_world_step(*world, (uint64_t)job->steps, error));
    return has_cells ? copy_window(*world, box, &job->after, false, error) : LF_OK;
}

/* All of game_of_life() in one call, since on a small grid the calls are most of the time. */
static PyObject *evolve(PyObject *module, PyObject *arguments) {
    (void)module;
    evolution job;
    if (!PyArg_ParseTuple(arguments, "LLy*w*Lss", &job.width, &job.height, &job.before, &job.after,
                          &job.steps, &job.rule, &job.edges))
        return NULL;
    lf_world *world = NULL;
    bool worked = false;
    WITHOUT_GIL(worked, evolve_in(&world, &job, &error));
    lf_world_free(world);
    PyBuffer_Release(&job.before);
    PyBuffer_Release(&job.after);
    return none_if(worked);
}

static PyObject *count_states(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *rule = NULL;
    lf_automaton *automaton = NULL;
    lf_error error;
    if (!PyArg_ParseTuple(arguments, "s", &rule) ||
        !core_succeeded(lf_automaton_parse(&automaton, rule, &error), &error))
        return NULL;
    int states = lf_automaton_states(automaton);
    lf_automaton_free(automaton);
    return PyLong_FromLong(states);
}

static lf_status write_to(const lf_world *world, lf_output *output, const char *path,
                          const char *format, const char *fallback, lf_error *error) {
    bool is_auto = strcmp(format, "auto") == 0;
    int index = 0;
    if (strcmp(format, "png") == 0 || (is_auto && picture_format_of_path(path) == PICTURE_PNG)) {
        LF_TRY(life_write_png(world, (picture_scale){0}, path ? MOST_DEFAULT_SIDE : NOTEBOOK_SIDE,
                              output, error));
    } else {
        LF_TRY(find_name("format", format, format_name, &index, error));
        lf_format chosen = (lf_format)index;
        if (is_auto && path) LF_TRY(lf_format_of_path(path, &chosen, error));
        if (chosen == LF_FORMAT_AUTO)
            LF_TRY(find_name("format", fallback, format_name, &index, error));
        LF_TRY(lf_world_write(world, output, chosen ? chosen : (lf_format)index, error));
    }
    return lf_output_commit(output, error);
}

static lf_status write_any(const lf_world *world, const char *path, core_bytes *bytes,
                           const char *format, const char *fallback, lf_error *error) {
    lf_settings settings = lf_world_settings(world);
    lf_output *output = NULL;
    LF_TRY(path ? lf_output_open(&output, path, &settings, error)
                : lf_output_open_sink(&output, core_bytes_append, bytes, &settings, error));
    lf_status status = write_to(world, output, path, format, fallback, error);
    lf_output_free(output);
    return status;
}

static PyObject *write_world(world_object *self, PyObject *arguments) {
    const char *format = NULL;
    const char *path = NULL;
    const char *fallback = "auto";
    core_bytes bytes = {0};
    bool worked = PyArg_ParseTuple(arguments, "s|ys", &format, &path, &fallback);
    if (worked)
        LOCKED(worked, self, write_any(self->world, path, &bytes, format, fallback, &error));
    return core_bytes_finish(&bytes, worked);
}

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)copy, METH_NOARGS, NULL},
    {"randomize", (PyCFunction)randomize, METH_VARARGS, NULL},
    {"resize", (PyCFunction)resize, METH_VARARGS, NULL},
    {"step", (PyCFunction)step, METH_VARARGS, NULL},
    {"find_period", (PyCFunction)find_period, METH_VARARGS, NULL},
    {"set", (PyCFunction)set, METH_VARARGS, NULL},
    {"describe", (PyCFunction)describe, METH_NOARGS, NULL},
    {"population", (PyCFunction)population, METH_NOARGS, NULL},
    {"bounding_box", (PyCFunction)bounding_box, METH_NOARGS, NULL},
    {"read_window", (PyCFunction)read_window, METH_VARARGS, NULL},
    {"write_window", (PyCFunction)write_window, METH_VARARGS, NULL},
    {"write", (PyCFunction)write_world, METH_VARARGS, NULL},
    {0},
};

PyMethodDef core_world_functions[] = {
    {"create_world", create, METH_VARARGS, NULL},
    {"count_states", count_states, METH_VARARGS, NULL},
    {"evolve", evolve, METH_VARARGS, NULL},
    {"read_world", read_world, METH_VARARGS, NULL},
    {0},
};

PyTypeObject core_world_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "lifefast._core.World",
    .tp_basicsize = sizeof(world_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_dealloc = (destructor)dealloc,
    .tp_methods = methods,
};
