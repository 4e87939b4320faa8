#include "http.h"

#include <string.h>

#include "core/bits.h"
#include "page.h"

enum { HEADERS_SIZE = 1024, PIECE_SIZE = 4096 };

static const char *const fixed_headers[][2] = {
    {"cache-control:", "no-cache"},
    {"x-content-type-options:", "nosniff"},
    {"content-security-policy:", "default-src 'self'; frame-ancestors 'none'"},
};

const char *http_header(struct lws *socket, enum lws_token_indexes name, char text[HEADER_SIZE]) {
    text[0] = '\0';
    if (lws_hdr_copy(socket, text, HEADER_SIZE, name) < 0) memcpy(text, "?", 2);
    return text;
}

const char *http_check_access(struct lws *socket, const access_rules *rules, bool is_upgrade) {
    char host[HEADER_SIZE];
    char origin[HEADER_SIZE];
    char path[HEADER_SIZE];
    if (!access_allows_host(rules, http_header(socket, WSI_TOKEN_HOST, host)))
        return "This Host is not one of the server's names; see --host and --allow-origin.\n";
    bool is_api = strncmp(http_header(socket, WSI_TOKEN_GET_URI, path), "/api/", 5) == 0;
    if (is_upgrade &&
        !access_allows_origin(rules, http_header(socket, WSI_TOKEN_ORIGIN, origin), host, is_api))
        return "This Origin may not connect; see --allow-origin.\n";
    return NULL;
}

static const char *type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < LF_COUNT(types); i++)
        if (strstr(name, types[i][0])) return types[i][1];
    return "application/octet-stream";
}

static bool write_headers(struct lws *socket, unsigned code, const char *type, size_t size) {
    unsigned char buffer[LWS_PRE + HEADERS_SIZE];
    unsigned char *start = buffer + LWS_PRE;
    unsigned char *at = start;
    unsigned char *end = buffer + sizeof buffer;
    int failed = lws_add_http_common_headers(socket, code, type, size, &at, end);
    for (size_t i = 0; i < LF_COUNT(fixed_headers); i++)
        failed |= lws_add_http_header_by_name(socket, (const unsigned char *)fixed_headers[i][0],
                                              (const unsigned char *)fixed_headers[i][1],
                                              (int)strlen(fixed_headers[i][1]), &at, end);
    return !failed && lws_finalize_write_http_header(socket, start, &at, end) == 0;
}

/* The library's own headers would repeat the request's HTTP version, which it has not yet read
 * when it asks about an upgrade. WebSocket clients take only 1.1. */
int http_refuse(struct lws *socket, unsigned code, const char *why) {
    char buffer[LWS_PRE + HEADERS_SIZE];
    int size = lws_snprintf(buffer + LWS_PRE, HEADERS_SIZE,
                            "HTTP/1.1 %u Refused\r\ncontent-type: text/plain\r\n"
                            "content-length: %zu\r\nconnection: close\r\n\r\n%s",
                            code, strlen(why), why);
    lws_write(socket, (unsigned char *)buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS);
    return -1;
}

int http_reply(struct lws *socket, const char *path, const access_rules *rules, http_body *rest) {
    const char *why = http_check_access(socket, rules, false);
    if (why) return http_refuse(socket, HTTP_STATUS_FORBIDDEN, why);
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    if (!is_head && !lws_hdr_total_length(socket, WSI_TOKEN_GET_URI))
        return http_refuse(socket, HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET is served.\n");
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (path[0] == '/');
    const page_file *file = page_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name) return http_refuse(socket, HTTP_STATUS_NOT_FOUND, "The page is at /.\n");
    if (!write_headers(socket, HTTP_STATUS_OK, type_of(name), file->size)) return -1;
    if (is_head) return lws_http_transaction_completed(socket) ? -1 : 0;
    *rest = (http_body){file->bytes, file->size};
    lws_callback_on_writable(socket);
    return 0;
}

int http_write_body(struct lws *socket, http_body *rest) {
    if (rest->size == 0) return 0;
    unsigned char buffer[LWS_PRE + PIECE_SIZE];
    size_t size = rest->size < PIECE_SIZE ? rest->size : PIECE_SIZE;
    memcpy(buffer + LWS_PRE, rest->bytes, size);
    *rest = (http_body){rest->bytes + size, rest->size - size};
    if (lws_write(socket, buffer + LWS_PRE, size,
                  rest->size ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL) < (int)size)
        return -1;
    if (rest->size == 0) return lws_http_transaction_completed(socket) ? -1 : 0;
    lws_callback_on_writable(socket);
    return 0;
}
