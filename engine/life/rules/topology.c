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

/* A shift of nothing is no shift. */
static void take_side(lf_span *text, int64_t *side) {
    lf_take_integer(text, side);
    lf_span rest = *text;
    int64_t shift = 0;
    if ((lf_starts_with(rest, "+") || lf_starts_with(rest, "-")) &&
        lf_take_integer(&rest, &shift) && shift == 0)
        *text = rest;
}

lf_status lf_topology_parse(lf_span text, lf_topology *topology, lf_error *error) {
    static const char *const others[] = {"Ka Klein bottle", "Ca cross-surface", "Sa sphere"};
    char quoted[LF_QUOTE_SIZE];
    lf_quote(text, quoted);
    *topology = LF_INFINITE_PLANE;
    if (text.at == text.end) return LF_OK;
    int kind = toupper((unsigned char)*text.at++);
    int64_t size[2] = {-1, -1};
    take_side(&text, &size[0]);
    size[1] = size[0];
    if (lf_starts_with(text, ",")) {
        text.at++;
        take_side(&text, &size[1]);
    }
    const char *other = kind != 'T' && kind != 'P'                         ? "of an unknown kind"
                        : text.at < text.end || size[0] < 0 || size[1] < 0 ? "shifted or malformed"
                        : (size[0] == 0) != (size[1] == 0) ? "infinite in one direction"
                                                           : NULL;
    for (size_t i = 0; i < LF_COUNT(others); i++)
        if (kind == others[i][0]) other = others[i] + 1;
    if (other)
        return LF_FAIL(error, LF_ERROR_INPUT,
                       "the topology %s is %s; only a plane (:P) and a torus (:T) are run", quoted,
                       other);
    if (size[0] > 0)
        *topology = (lf_topology){kind == 'T' ? LF_EDGES_WRAP : LF_EDGES_DEAD, size[0], size[1]};
    return LF_OK;
}

const char *lf_topology_text(lf_topology topology, char text[LF_TOPOLOGY_TEXT_SIZE]) {
    text[0] = '\0';
    if (lf_is_grid(topology))
        snprintf(text, LF_TOPOLOGY_TEXT_SIZE, ":%c%" PRId64 ",%" PRId64,
                 topology.edges == LF_EDGES_WRAP ? 'T' : 'P', topology.width, topology.height);
    return text;
}
