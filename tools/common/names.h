/* The library's names for its enums, behind one type of function. */
#ifndef TOOLS_NAMES_H
#define TOOLS_NAMES_H

#include <lifefast/lifefast.h>

/* Gives NULL past the last. */
typedef const char *choice_namer(int index);

static inline const char *edges_name(int index) {
    return lf_edges_name((lf_edges)index);
}

static inline const char *engine_name(int index) {
    return lf_engine_name((lf_engine)index);
}

static inline const char *format_name(int index) {
    return lf_format_name((lf_format)index);
}

#endif
