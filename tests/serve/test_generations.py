"""The protocol of existing clients, and the server's limits."""

import asyncio
import contextlib
import http.client
import json
import random
import signal

import pytest
import websockets

BLINKER = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
TURNED = "[[0, 0, 0], [1, 1, 1], [0, 0, 0]]"


def step(grid):
    def lives(y, x):
        around = sum(sum(row[max(x - 1, 0) : x + 2]) for row in grid[max(y - 1, 0) : y + 2])
        return int(around == 3 or (around == 4 and grid[y][x]))

    return [[lives(y, x) for x in range(len(grid[0]))] for y in range(len(grid))]


def soup(seed, width, height):
    numbers = random.Random(seed)
    return [[numbers.getrandbits(1) for _ in range(width)] for _ in range(height)]


def request(grid=BLINKER, steps=1, **others):
    return json.dumps({"initial_state": grid, "steps": steps, **others})


async def hear_all(socket):
    frames = []
    try:
        while True:
            frames.append(await socket.recv())
    except websockets.ConnectionClosed:
        return frames, socket.close_code, socket.close_reason


async def exchange(server, message, path="/", **options):
    async with server.connect(path, **options) as socket:
        with contextlib.suppress(websockets.ConnectionClosed):
            await socket.send(message)
        return await hear_all(socket)


async def test_frames_are_exact(serve):
    server = serve()
    expected = ([TURNED, json.dumps(BLINKER)], 1000, "")
    truths = [[cell == 1 for cell in row] for row in BLINKER]
    decoy = {"note": {"initial_state": [[1]], "text": '"initial_state": [['}}
    for message in [
        request(steps=2, delay=0.01),
        request(truths, 2.0).encode(),
        json.dumps({**decoy, "steps": 2, "initial_state": BLINKER}, indent=1),
        iter(request(steps=2)),
    ]:
        assert await exchange(server, message, "/any/path?x=1") == expected
    for steps in (0, -3):
        assert await exchange(server, request(steps=steps)) == ([], 1000, "")


async def test_keep_open_waits_for_more(serve):
    async with serve().connect() as socket:
        await socket.send(request(keep_open=True))
        assert await socket.recv() == TURNED
        await socket.send(request([[1]], keep_open=True))
        await socket.send(request())
        assert await hear_all(socket) == (["[[0]]", TURNED], 1000, "")


async def test_the_delay_follows_each_frame(serve):
    async with serve().connect() as socket:
        await socket.send(request(delay=1e6))
        assert await socket.recv() == TURNED
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(socket.recv(), 0.3)


async def test_a_frame_of_many_fragments(serve):
    grid = soup(1, 1100, 700)
    assert await exchange(serve(), request(grid)) == ([json.dumps(step(grid))], 1000, "")


async def test_bad_requests_name_their_cause(serve):
    server = serve()
    for message, cause in [
        ("", "not JSON"),
        ("hello", "not JSON"),
        (request()[:-1], "not JSON"),
        ("[1]", "must be a JSON object"),
        ('{"steps": 1}', "initial_state must be a list"),
        (request([]), "no rows"),
        (request([[0, 2]]), "found '2'"),
        (request([[0, 1], [1]]), "initial_state:1"),
        (request(steps="3"), "steps must be"),
        (request(steps=1.5), "steps must be"),
        (request(delay=-1), "delay must be"),
        (request(keep_open="yes"), "keep_open must be"),
        ("[" * 10**6, "64 KiB"),
    ]:
        frames, code, reason = await exchange(server, message)
        assert (frames, code) == ([], 1007)
        assert cause in reason


async def test_a_hundred_clients_at_once(serve):
    server = serve()

    async def check(seed):
        grid = soup(seed, 5 + seed, 9)
        frames, code, _ = await exchange(server, request(grid, 20, delay=0.01))
        assert (len(frames), code) == (20, 1000)
        for frame in frames:
            grid = step(grid)
            assert frame == json.dumps(grid)

    await asyncio.gather(*map(check, range(100)))


async def test_slow_clients_hold_nobody_up_and_are_cancelled(serve):
    server = serve("--max-memory 8M")
    assert (await exchange(server, request()))[0] == [TURNED]
    await asyncio.sleep(0.2)
    threads = server.status("Threads")
    deaf = await server.connect(max_queue=1)
    await deaf.send(request(soup(2, 300, 300), 10**15))
    slow = await server.connect()
    await slow.send(request(steps=5, delay=10**6))
    await asyncio.sleep(1)
    before = server.status("VmRSS")
    await asyncio.sleep(1)
    assert server.status("VmRSS") < before + 1024
    assert (await exchange(server, request()))[0] == [TURNED]
    assert deaf.open
    deaf.transport.abort()
    await slow.close()
    await server.wait_for_threads(threads)


@pytest.mark.parametrize(
    ("flags", "side", "code"),
    [
        ("--max-message 1K", 3000, 1009),
        ("--max-cells 99", 10, 1009),
        ("--max-memory 2M", 900, 1013),
    ],
)
async def test_limits_on_size(serve, flags, side, code):
    server = serve(flags)
    frames, found, reason = await exchange(server, request([[0] * side] * side))
    assert (frames, found) == ([], code)
    assert flags.split()[0] in reason
    assert (await exchange(server, request()))[0] == [TURNED]


async def test_limits_on_clients(serve):
    server = serve("--max-clients 1 --idle-timeout 2")
    async with server.connect() as idle, server.connect() as extra:
        reason = "the server is at its limit of 1 clients (--max-clients)"
        assert await hear_all(extra) == ([], 1013, reason)
        assert await hear_all(idle) == ([], 1008, "idle for over 2 seconds (--idle-timeout)")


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
            try:
                await (await server.connect(path, origin=origin)).close()
                status = 101
            except websockets.InvalidStatusCode as refusal:
                status = refusal.status_code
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


async def test_ctrl_c_closes_cleanly(serve):
    server = serve()
    async with server.connect() as socket:
        await socket.send(request(delay=100))
        await socket.recv()
        server.process.send_signal(signal.SIGINT)
        assert await hear_all(socket) == ([], 1001, "the server is stopping")


async def test_a_slow_reader_that_pings_gets_every_frame(serve):
    async with serve().connect(ping_interval=0.5, ping_timeout=None, max_queue=1) as socket:
        await socket.send(request(soup(3, 100, 100), 80))
        for _ in range(80):
            await socket.recv()
            await asyncio.sleep(0.1)
        assert await hear_all(socket) == ([], 1000, "")


async def test_only_a_client_that_does_nothing_is_idle(serve):
    server = serve("--idle-timeout 2 --max-clients 1")

    async def pieces():
        for at in range(0, len(request()), 4):
            yield request()[at : at + 4]
            await asyncio.sleep(0.2)

    assert await exchange(server, pieces()) == ([TURNED], 1000, "")
    await asyncio.sleep(0.3)
    deaf = await server.connect()
    deaf.transport.pause_reading()
    await deaf.send(request([[0] * 2000] * 2000))
    assert (await exchange(server, request()))[1] == 1013
    while (await exchange(server, request()))[1] != 1000:
        await asyncio.sleep(0.5)
    deaf.transport.abort()
