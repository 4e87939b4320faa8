"""Each flag of life-serve has an effect that is absent without it. See ../flag_uses.py."""

import re
from pathlib import Path

import pytest
from classic import exchange, handshake_status, hear_all, request
from flag_uses import (
    FOREIGN_KERNEL,
    INPUTS,
    NO_SUCH_KERNEL,
    PAST_1K,
    RELEASED,
    VERSION,
    check_effect,
    outcome,
)
from page import do


def on_server(probe):
    async def start_and_probe(serve, flags):
        return str(await probe(serve(flags)))

    return start_and_probe


async def on_a_taken_port(serve, flags):
    """Ends by itself, whatever becomes of the flags."""
    first, second = serve().port, serve().port
    said = outcome(f"life-serve --port {first} {flags.replace('SECOND', str(second))}")
    return said.replace(f"port {second} ", "port SECOND ")


@on_server
async def listening_addresses(server):
    sockets = Path(f"/proc/{server.process.pid}/net/tcp").read_text()
    return re.findall(rf"(\w+):{server.port:04X} 0+:0000 0A ", sockets)


@on_server
async def foreign_page(server):
    return await handshake_status(server, "/api/life", "https://example.org")


@on_server
async def large_request(server):
    return (await exchange(server, request([[0] * 900] * 900)))[1:]


@on_server
async def opened_gzip(server):
    async with server.api("life") as socket:
        return (await do(socket, "open", INPUTS["blinker.gz"]))["error"]


@on_server
async def second_client(server):
    async with server.connect():
        return await exchange(server, request())


@on_server
async def silent_client(server):
    async with server.connect() as socket:
        return await hear_all(socket)


@on_server
async def gains_threads(server):
    async with server.api("life") as socket:
        await do(socket, "pause")
        before = server.status("Threads")
        await do(socket, "new", width=4096, height=4096, edges="wrap", density=0.5)
        await do(socket, "step", by=64)
        return server.status("Threads") >= before + 2


# Each flag's probe, the other flags, the flag's value, and a pattern.
USES = {
    "--allow-origin": (foreign_page, "", "https://example.org", "101"),
    "--help": (on_a_taken_port, "", "", "^Usage: "),
    "--host": (listening_addresses, "", "127.0.0.2", r"^\['0200007F'\]$"),
    "--idle-timeout": (silent_client, "--idle-timeout 2", "1", "idle for over 1 s"),
    "--kernel": (on_a_taken_port, "", FOREIGN_KERNEL, NO_SUCH_KERNEL),
    "--max-cells": (large_request, "", "99", "1009.*--max-cells"),
    "--max-clients": (second_client, "", "1", "1013.*--max-clients"),
    "--max-memory": (large_request, "", "2M", "1013.*--max-memory"),
    "--max-message": (large_request, "", "1K", "1009.*--max-message"),
    "--max-unpacked": (opened_gzip, "", "1K", PAST_1K),
    "--port": (on_a_taken_port, "", "SECOND", "port SECOND is in use"),
    "--threads": (gains_threads, "--threads 1", "3", "True"),
    "--version": (on_a_taken_port, "", "", VERSION),
}


@pytest.mark.parametrize("flag", sorted({*RELEASED["life-serve"], *USES}))
async def test_each_flag_has_its_effect(serve, flag):
    assert flag in USES, f"life-serve {flag} needs a use"
    probe, others, value, pattern = USES[flag]
    with_flag = await probe(serve, f"{others} {flag} {value}")
    check_effect(pattern, with_flag, await probe(serve, others))
