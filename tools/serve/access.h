/* Who may connect. A page on another site could otherwise reach a server on loopback: directly,
 * which Origin shows, or by pointing its own name at it, which Host shows. */
#ifndef TOOLS_SERVE_ACCESS_H
#define TOOLS_SERVE_ACCESS_H

#include <stdbool.h>

typedef struct access_rules {
    const char *host;     /* --host; NULL for loopback */
    const char **origins; /* --allow-origin, ended by NULL */
} access_rules;

/* Whether it is "null", or like "https://example.org:8080". */
bool access_is_origin(const char *text);

/* Each takes headers, with "" for one that is missing. */
bool access_allows_host(const access_rules *rules, const char *host);
bool access_allows_origin(const access_rules *rules, const char *origin, const char *host,
                          bool is_api);

#endif
