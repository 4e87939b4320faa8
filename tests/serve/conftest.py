import asyncio
import inspect
import re
import signal
import subprocess
from pathlib import Path

import pytest
import websockets


class Server:
    def __init__(self, flags):
        self.process = subprocess.Popen(
            ["life-serve", "--port", "0", *flags.split()], stdout=subprocess.PIPE, text=True
        )
        host = re.search(r"--host (\S+)", flags)
        address = rf"http://{host[1] if host else 'localhost'}:(\d+)/\n"
        self.port = int(re.fullmatch(address, self.process.stdout.readline())[1])

    def connect(self, path="/", **options):
        options = {"max_size": None, "close_timeout": 1, **options}
        return websockets.connect(f"ws://localhost:{self.port}{path}", **options)

    def api(self, name):
        return self.connect(f"/api/{name}", origin=f"http://localhost:{self.port}")

    def status(self, field):
        text = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", text)[1])

    async def wait_for_threads(self, count):
        while self.status("Threads") != count:
            await asyncio.sleep(0.02)


@pytest.fixture
def serve():
    """Starts servers, each of which must later stop cleanly on Ctrl-C."""
    servers = []

    def start(flags=""):
        servers.append(Server(flags))
        return servers[-1]

    yield start
    for server in servers:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(10) == 130


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(asyncio.wait_for(test(**arguments), 120))
    return True
