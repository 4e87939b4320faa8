#include "listen.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_UNSENT_BYTES = 256 << 10 };

static void switch_on(int socket, int level, int option) {
    setsockopt(socket, level, option, &(int){1}, sizeof(int));
}

static in_port_t *port_of(struct sockaddr *address) {
    return address->sa_family == AF_INET6 ? &((struct sockaddr_in6 *)address)->sin6_port
                                          : &((struct sockaddr_in *)address)->sin_port;
}

static int never_blocking(int socket) {
    if (socket >= 0) fcntl(socket, F_SETFL, O_NONBLOCK);
    return socket;
}

/* Returns errno. */
static int add_listener(listeners *opened, const struct addrinfo *address) {
    int made = never_blocking(socket(address->ai_family, SOCK_STREAM, 0));
    if (made < 0) return errno;
    switch_on(made, SOL_SOCKET, SO_REUSEADDR);
    if (address->ai_family == AF_INET6) switch_on(made, IPPROTO_IPV6, IPV6_V6ONLY);
    *port_of(address->ai_addr) = htons((in_port_t)opened->port);
    socklen_t size = address->ai_addrlen;
    if (bind(made, address->ai_addr, size) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, address->ai_addr, &size) != 0) {
        int cause = errno;
        close(made);
        return cause;
    }
    opened->port = ntohs(*port_of(address->ai_addr));
    opened->sockets[opened->count++] = made;
    return 0;
}

static bool is_repeat(const struct addrinfo *first, const struct addrinfo *address) {
    for (; first != address; first = first->ai_next) {
        *port_of(address->ai_addr) = *port_of(first->ai_addr);
        if (first->ai_addrlen == address->ai_addrlen &&
            memcmp(first->ai_addr, address->ai_addr, first->ai_addrlen) == 0)
            return true;
    }
    return false;
}

lf_status listeners_open(listeners *opened, const char *host, int port, lf_error *error) {
    *opened = (listeners){.port = port};
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, "0", &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure)
        return LF_FAIL(error, LF_ERROR_IO, "cannot find the host '%s': %s",
                       host ? host : "localhost", gai_strerror(failure));
    int cause = 0;
    bool is_fatal = false;
    for (struct addrinfo *at = found; at && !is_fatal && opened->count < MOST_LISTENERS;
         at = at->ai_next) {
        cause = is_repeat(found, at) ? 0 : add_listener(opened, at);
        /* A machine may lack one family of addresses. */
        is_fatal = cause && cause != EAFNOSUPPORT && cause != EADDRNOTAVAIL;
    }
    freeaddrinfo(found);
    if (opened->count > 0 && !is_fatal) return LF_OK;
    while (opened->count > 0)
        close(opened->sockets[--opened->count]);
    if (cause == EADDRINUSE)
        return LF_FAIL(error, LF_ERROR_IO, "port %d is in use; choose another with --port",
                       opened->port);
    return LF_FAIL(error, LF_ERROR_IO, "cannot listen on %s, port %d: %s", host ? host : "loopback",
                   port, strerror(cause));
}

int listener_accept(int socket) {
    int accepted = never_blocking(accept(socket, NULL, NULL));
    if (accepted < 0) return -1;
    switch_on(accepted, IPPROTO_TCP, TCP_NODELAY);
    switch_on(accepted, SOL_SOCKET, SO_KEEPALIVE);
    /* Otherwise a pong would queue behind megabytes of frames. */
    setsockopt(accepted, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    return accepted;
}
