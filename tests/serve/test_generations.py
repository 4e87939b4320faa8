"""The protocol of existing clients."""

import asyncio
import json
import signal

import pytest
from classic import BLINKER, TURNED, exchange, hear_all, request, soup


def step(grid):
    def lives(y, x):
        around = sum(sum(row[max(x - 1, 0) : x + 2]) for row in grid[max(y - 1, 0) : y + 2])
        return int(around == 3 or (around == 4 and grid[y][x]))

    return [[lives(y, x) for x in range(len(grid[0]))] for y in range(len(grid))]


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
