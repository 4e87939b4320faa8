/* Gathers the neighbouring lines of a list that name one file or one archive, so that it is read
 * once for all of them. */
#ifndef TOOLS_GOBAN_SELECTION_H
#define TOOLS_GOBAN_SELECTION_H

#include "crew.h"

typedef struct selection selection;

/* `chosen` is NULL if the whole of the path is wanted. */
typedef lf_status selection_visitor(void *context, const char *path, selection *chosen);

lf_status read_selections(const char *list_path, const lf_settings *settings,
                          selection_visitor *visitor, void *context, lf_error *error);

/* Whether any games of this file are wanted. *games lasts until the next call. */
bool selection_find(selection *chosen, const char *name, game_choice *games);

/* A file that was never found, or NULL. */
const char *selection_missed(const selection *chosen);

#endif
