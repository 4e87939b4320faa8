/* The socket loop. */
#ifndef TOOLS_SERVE_SERVER_H
#define TOOLS_SERVE_SERVER_H

#include "access.h"
#include "listen.h"
#include "quota.h"

/* Takes the sockets, and serves until an ending signal comes: that gives LF_CANCELLED. */
lf_status server_run(const listeners *listening, const access_rules *rules, quota *allowed,
                     lf_settings settings, lf_error *error);

#endif
