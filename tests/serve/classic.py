"""A client of the protocol that sends generations."""

import contextlib
import json
import random
import re

import websockets

BLINKER = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
TURNED = "[[0, 0, 0], [1, 1, 1], [0, 0, 0]]"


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


async def handshake_status(server, path, origin):
    try:
        async with server.connect(path, origin=origin):
            return 101
    except websockets.InvalidHandshake as refusal:
        # Only the message gives the status in the same way in every version of websockets.
        return int(re.search(r"HTTP (\d+)", str(refusal))[1])
