"""Ports, hosts and origins."""

import http.client

from classic import handshake_status


async def test_origins(serve):
    server = serve("--allow-origin https://example.org")
    for origin, may_step, may_use_api in [
        (None, True, False),
        ("null", True, False),
        ("http://127.0.0.1:5500", True, False),
        ("http://[::1]:5500", True, False),
        (f"http://localhost:{server.port}", True, True),
        ("https://example.org", True, True),
        ("https://example.org:444", False, False),
        ("http://localhost.example.net", False, False),
    ]:
        for path, is_allowed in [("/", may_step), ("/api/life", may_use_api)]:
            status = await handshake_status(server, path, origin)
            assert status == (101 if is_allowed else 403), (origin, path)


def test_http(serve):
    port = serve().port

    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read()

    status, body = get("/", Cookie="x" * 10000)
    assert status == 200
    assert body.endswith(b"</html>\n")
    assert get("/../meson.build")[0] == 404
    assert get("/", Host="example.net")[0] == 403


def test_a_port_in_use(serve, run):
    port = serve().port
    message = f"port {port} is in use; choose another with --port\n"
    assert run(f"life-serve --port {port}", status=1) == message
