"""--watch, on an emulated terminal."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
import pytest


class Terminal:
    def __init__(self, flags):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "life-fast", "--watch", *flags.split()],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm"},
        )

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def read(self):
        while select.select([self.master], [], [], 0.05)[0]:
            piece = os.read(self.master, 1 << 16)
            self.received += piece
            self.stream.feed(piece)
        return [line.rstrip() for line in self.screen.display]

    def until(self, is_wanted):
        deadline = time.monotonic() + 30
        while not is_wanted(lines := self.read()):
            assert time.monotonic() < deadline, "\n".join(lines)
        return lines

    def first_frame(self):
        return self.until(lambda lines: any("q quit" in line for line in lines))

    def press(self, keys):
        os.write(self.master, keys)

    def end(self):
        """The exit status, once the terminal is seen to be as it was."""
        self.until(lambda _: self.process.poll() is not None)
        self.read()
        assert termios.tcgetattr(self.slave) == self.modes
        assert self.received.count(b"\033[?1049h") == self.received.count(b"\033[?1049l") == 1
        assert not self.screen.cursor.hidden
        return self.process.returncode


def test_the_classroom_demo(run):
    terminal = Terminal("--random 10x10 -n 3")
    assert terminal.end() == 0
    left = terminal.received.decode().split("\033[?1049l")[1].split("\r\n")
    assert left[0].startswith("generation 3 ")
    assert left[1:11] == run("life-fast --random 10x10 -n 3 --format ascii").split()
    assert all(f"generation {count} ".encode() in terminal.received for count in range(4))


def test_a_pipe_gets_frames_one_after_another(run):
    frames = run("life-fast --random 300x5 -n 2 --watch")
    assert frames == run("life-fast --random 300x5 -n 2 --verbose --format ascii")


def test_blocks_and_braille_show_the_cells(run):
    grid = run("life-fast --random 80x40 -n 0 --format ascii").split()
    terminal = Terminal("--random 80x40 --delay 999")
    blocks = [
        "".join(" ▀▄█"[(a == "#") + 2 * (b == "#")] for a, b in zip(*grid[y : y + 2], strict=True))
        for y in range(0, 40, 2)
    ]
    assert terminal.first_frame()[1:21] == [row.rstrip() for row in blocks]

    terminal.resize(60, 20)
    dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
    braille = "".join(
        chr(0x2800 + sum((grid[dy][x + dx] == "#") << bit for bit, (dx, dy) in enumerate(dots)))
        for x in range(0, 80, 2)
    )
    terminal.until(lambda lines: lines[1] == braille)
    terminal.press(b"q")
    assert terminal.end() == 0


def test_keys():
    terminal = Terminal("--random 2000x1000 -n 1e9")
    assert "scale 1/16" in terminal.first_frame()[0]
    terminal.press(b" ++++++")
    near = terminal.until(lambda lines: "paused" in lines[0] and set(lines[1]) == {".", "#"})
    terminal.press(b"\033[C")
    terminal.until(lambda lines: lines[0] == near[0] and lines[5][:66] == near[5][14:])
    terminal.press(b"q")
    assert terminal.end() == 0


def test_q_ends_a_long_step():
    terminal = Terminal("--random 3000 --rule B2/S -n 1e12 --every 1e12 --delay 0")
    terminal.first_frame()
    terminal.press(b"q")
    assert terminal.end() == 0


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGUSR1, -10)]
)
def test_signals_restore_the_terminal(number, status):
    terminal = Terminal("--random 9 -n 1e9")
    terminal.first_frame()
    terminal.process.send_signal(number)
    assert terminal.end() == status
