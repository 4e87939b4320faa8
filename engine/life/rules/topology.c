#include "life/rules/topology.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "core/bits.h"
#include "core/error.h"

const char *lf_edges_name(lf_edges edges) {
    static const char *const names[] = {
        [LF_EDGES_DEAD] = "dead", [LF_EDGES_WRAP] = "wrap", [LF_EDGES_INFINITE] = "infinite"};
    return (size_t)edges < LF_COUNT(names) ? names[edges] : NULL;
}

/* Such as "30*+1". */
static bool take_side(lf_span *text, lf_joins *joins, int axis) {
    if (!lf_take_integer(text, &joins->sides[axis]) || joins->sides[axis] < 0) return false;
    for (int i = 0; i < 2; i++) {
        if (lf_starts_with(*text, "*") && !joins->twists[axis])
            joins->twists[axis] = true, text->at++;
        if (i == 0 && (lf_starts_with(*text, "+") || lf_starts_with(*text, "-")) &&
            !lf_take_integer(text, &joins->shifts[axis]))
            return false;
    }
    return true;
}

/* NULL if Golly has such a topology. */
static const char *find_fault(const lf_joins *joins) {
    int shape = joins->shape;
    bool is_shifted = joins->shifts[0] || joins->shifts[1];
    bool is_endless = !joins->sides[0] || !joins->sides[1];
    if (joins->twists[0] + joins->twists[1] > (shape == 'K'))
        return "only a Klein bottle takes a '*', on one of its sides";
    if (is_endless && (is_shifted || (shape != 'T' && shape != 'P')))
        return "only a plane or a torus without a shift can have a side of 0";
    if (shape == 'S' && joins->sides[0] != joins->sides[1]) return "a sphere's sides must be equal";
    if (is_shifted && shape != 'T' && shape != 'K')
        return "only a torus or a Klein bottle takes a shift";
    if (joins->shifts[0] && joins->shifts[1]) return "only one side can have a shift";
    if (is_shifted && shape == 'K' && !joins->shifts[!joins->twists[0]])
        return "a Klein bottle's shift goes on its twisted side";
    return NULL;
}

/* Equal topologies come out alike. On a Klein bottle, Golly takes any shift of an even side for 1,
 * and ignores that of an odd one. */
static lf_topology settle(lf_joins joins) {
    int64_t width = joins.sides[0];
    int64_t height = joins.sides[1];
    if (!width && !height) return LF_INFINITE_PLANE;
    if (!width || !height) return (lf_topology){LF_EDGES_INFINITE, .joins = joins};
    for (int axis = 0; axis < 2; axis++) {
        joins.shifts[axis] %= joins.sides[axis];
        if (joins.shape == 'K')
            joins.shifts[axis] = joins.shifts[axis] && joins.sides[axis] % 2 == 0;
        joins.sides[axis] = 0;
    }
    lf_edges edges = joins.shape == 'P' ? LF_EDGES_DEAD : LF_EDGES_WRAP;
    if (joins.shape == 'P' || (joins.shape == 'T' && !joins.shifts[0] && !joins.shifts[1]))
        joins = (lf_joins){0};
    return (lf_topology){edges, width, height, joins};
}

lf_status lf_topology_parse(lf_span text, lf_topology *topology, lf_error *error) {
    *topology = LF_INFINITE_PLANE;
    if (text.at == text.end) return LF_OK;
    lf_span rest = {text.at + 1, text.end};
    lf_joins joins = {toupper((unsigned char)*text.at)};
    bool is_whole = take_side(&rest, &joins, 0);
    joins.sides[1] = joins.sides[0];
    if (is_whole && lf_starts_with(rest, ",")) {
        rest.at++;
        is_whole = take_side(&rest, &joins, 1);
    }
    joins.twists[1] |= joins.shape == 'K' && !joins.twists[0];
    const char *fault =
        !joins.shape || !strchr("PTKCS", joins.shape) ? "it must start with P, T, K, C or S"
        : !is_whole || rest.at < rest.end             ? "expected sides such as 30,20 or 30+5,20"
                                                      : find_fault(&joins);
    char quoted[LF_QUOTE_SIZE];
    if (fault)
        return LF_FAIL(error, LF_ERROR_INPUT, "the topology %s is malformed: %s",
                       lf_quote(text, quoted), fault);
    *topology = settle(joins);
    return LF_OK;
}

const char *lf_topology_text(lf_topology topology, char text[LF_TOPOLOGY_TEXT_SIZE]) {
    const lf_joins *joins = &topology.joins;
    int shape = joins->shape ? joins->shape : topology.edges == LF_EDGES_WRAP ? 'T' : 'P';
    text[0] = '\0';
    for (int axis = 0, used = 0; lf_has_edges(topology) && axis < 2 - (shape == 'S'); axis++) {
        used += snprintf(text + used, (size_t)(LF_TOPOLOGY_TEXT_SIZE - used), "%s%c%" PRId64 "%s",
                         axis ? "" : ":", axis ? ',' : shape, lf_side_of(topology, axis),
                         joins->twists[axis] ? "*" : "");
        if (joins->shifts[axis])
            used += snprintf(text + used, (size_t)(LF_TOPOLOGY_TEXT_SIZE - used), "%+" PRId64,
                             joins->shifts[axis]);
    }
    return text;
}

lf_status lf_topology_resize(lf_topology *grid, int64_t width, int64_t height, lf_error *error) {
    lf_joins joins = grid->joins;
    if (!joins.shape) joins.shape = grid->edges == LF_EDGES_WRAP ? 'T' : 'P';
    joins.sides[0] = width;
    joins.sides[1] = height;
    const char *fault = find_fault(&joins);
    if (fault) return LF_FAIL(error, LF_ERROR_ARGUMENT, "%s", fault);
    *grid = settle(joins);
    return LF_OK;
}

/* The top is joined to the left, and the right to the bottom. Corners are their own neighbours. */
static void cross_sphere(int64_t last, int64_t place[2]) {
    bool is_corner = (place[0] < 0 || place[0] > last) && (place[1] < 0 || place[1] > last);
    int64_t x = lf_max(lf_min(place[0], last), 0);
    int64_t y = lf_max(lf_min(place[1], last), 0);
    place[0] = is_corner ? x : y;
    place[1] = is_corner ? y : x;
}

void lf_follow_joins(const lf_topology *grid, int64_t place[2]) {
    const lf_joins *joins = &grid->joins;
    const int64_t sides[2] = {grid->width, grid->height};
    if (joins->shape == 'S') {
        cross_sphere(sides[0] - 1, place);
        return;
    }
    int crossings[2];
    for (int axis = 0; axis < 2; axis++)
        crossings[axis] = place[axis] < 0 ? -1 : place[axis] >= sides[axis];
    for (int axis = 0; axis < 2; axis++) {
        if (crossings[!axis] && (joins->twists[axis] || joins->shape == 'C'))
            place[axis] = sides[axis] - 1 - place[axis] - joins->shifts[axis];
        else
            place[axis] += crossings[!axis] * joins->shifts[axis];
        place[axis] = lf_modulo(place[axis], sides[axis]);
    }
}
