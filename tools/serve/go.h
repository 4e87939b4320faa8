/* The state of /api/go, between its loop, its commands and its frames. */
#ifndef TOOLS_SERVE_GO_H
#define TOOLS_SERVE_GO_H

#include "api.h"
#include "go_record.h"

typedef struct go_table {
    api link;
    lf_settings settings;
    go_line line;
    go_record record;
    go_line base; /* that `line` commands start from */
} go_table;

typedef lf_status go_command(go_table *table, api_command *command, lf_error *error);

go_command go_list_games, go_send_tree, go_follow_line, go_send_ownership, go_save;

/* An empty board, as the line and as its base. */
lf_status go_begin_empty(go_table *table, int64_t width, int64_t height, lf_error *error);

/* Makes the position now the base. */
lf_status go_set_base(go_table *table, lf_error *error);

lf_status go_send_frame(go_table *table, lf_error *error);

#endif
