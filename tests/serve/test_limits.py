"""The server's limits, and clients that are slow or idle."""

import asyncio
import subprocess

import pytest
from classic import TURNED, exchange, hear_all, request, soup


async def test_slow_clients_hold_nobody_up_and_are_cancelled(serve):
    server = serve("--max-memory 8M")
    # While a client is held, so that no thread is just starting or ending.
    held = await server.connect()
    await held.send(request(keep_open=True))
    await held.recv()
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
    assert deaf.state.name == "OPEN"
    deaf.transport.abort()
    await slow.close()
    await server.wait_for_threads(threads)
    await held.close()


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


def test_more_clients_than_open_files_are_refused():
    command = "ulimit -n 400 && exec life-serve --port 0 --max-clients 1000"
    ended = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0
    assert "1000 clients need 1272 open files, but ulimit allows 400" in ended.stderr


async def test_a_client_that_sends_slowly_is_not_idle(serve):
    server = serve("--idle-timeout 2")

    async def pieces():
        for at in range(0, len(request()), 4):
            yield request()[at : at + 4]
            await asyncio.sleep(0.2)

    assert await exchange(server, pieces()) == ([TURNED], 1000, "")


async def test_a_client_that_does_not_read_is_idle(serve):
    server = serve("--idle-timeout 2 --max-clients 1")
    deaf = await server.connect()
    deaf.transport.pause_reading()
    await deaf.send(request([[0] * 2000] * 2000))
    assert (await exchange(server, request()))[1] == 1013
    while (await exchange(server, request()))[1] != 1000:
        await asyncio.sleep(0.5)
    deaf.transport.abort()
