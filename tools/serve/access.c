#include "access.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { NAME_SIZE = 256 };

/* What follows the scheme; "" without one. */
static const char *authority_of(const char *origin) {
    const char *after = strstr(origin, "://");
    return after ? after + 3 : "";
}

/* Without its port and brackets; "" if it is malformed. */
static const char *name_of(const char *authority, char name[NAME_SIZE]) {
    bool is_bracketed = authority[0] == '[';
    const char *start = authority + is_bracketed;
    size_t length = strcspn(start, is_bracketed ? "]" : ":");
    const char *port = start + length + (is_bracketed && start[length]);
    if (*port == ':') port += 1 + strspn(port + 1, "0123456789");
    snprintf(name, NAME_SIZE, "%.*s", *port || length >= NAME_SIZE ? 0 : (int)length, start);
    return name;
}

bool access_is_origin(const char *text) {
    char name[NAME_SIZE];
    return strcmp(text, "null") == 0 ||
           (name_of(authority_of(text), name)[0] && !strpbrk(name, "/*? "));
}

static bool is_loopback(const char *name) {
    struct in_addr four;
    struct in6_addr six;
    const char *suffix = strrchr(name, '.');
    return strcasecmp(suffix ? suffix + 1 : name, "localhost") == 0 ||
           (inet_pton(AF_INET, name, &four) == 1 && ntohl(four.s_addr) >> 24 == 127) ||
           (inet_pton(AF_INET6, name, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}

/* No other site can have made an address, or this machine's name, its own. */
static bool names_this_machine(const char *name, const char *listening_on) {
    struct in6_addr address;
    char own[NAME_SIZE] = "";
    gethostname(own, sizeof own - 1);
    return strcasecmp(name, listening_on) == 0 || strcasecmp(name, own) == 0 ||
           inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1;
}

bool access_allows_host(const access_rules *rules, const char *host) {
    char name[NAME_SIZE];
    if (!name_of(host, name)[0]) return false;
    if (is_loopback(name) || (rules->host && names_this_machine(name, rules->host))) return true;
    char allowed[NAME_SIZE];
    for (const char **origin = rules->origins; *origin; origin++)
        if (strcasecmp(name, name_of(authority_of(*origin), allowed)) == 0) return true;
    return false;
}

bool access_allows_origin(const access_rules *rules, const char *origin, const char *host,
                          bool is_api) {
    for (const char **allowed = rules->origins; *allowed; allowed++)
        if (strcasecmp(origin, *allowed) == 0) return true;
    if (strncmp(origin, "http://", 7) == 0 && strcasecmp(origin + 7, host) == 0) return true;
    char name[NAME_SIZE];
    return !is_api &&
           (!origin[0] || strcmp(origin, "null") == 0 || strcmp(origin, "file://") == 0 ||
            is_loopback(name_of(authority_of(origin), name)));
}
