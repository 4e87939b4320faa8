"""A client of the page's own protocols."""

import json


async def receive(socket):
    header, _, body = (await socket.recv()).partition(b"\n")
    return {**json.loads(header), "body": body}


async def tell(socket, name, file=None, **fields):
    await socket.send(json.dumps({"do": name, **fields}))
    if file is not None:
        await socket.send(file)


async def do(socket, name, file=None, **fields):
    """The frame after the command, with any error that came before it."""
    await tell(socket, name, file, **fields)
    await tell(socket, "frame")
    error = None
    while (message := await receive(socket))["type"] != "frame":
        error = message["text"] if message["type"] == "error" else error
    return {**message, "error": error}
