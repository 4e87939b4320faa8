"""Threads, signals, forks and a missing NumPy. Each risky case has a process of its own."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from lifefast import Goban, World

ENDLESS = """
import os, signal, threading, time
from lifefast import World
world = World.random(2000, 2000, seed=1, threads=2)
world.rule = "B2/S"
"""


def output_of(script, start=""):
    command = [sys.executable, "-B", "-c", start + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_long_call_lets_threads_run_and_answers_ctrl_c():
    script = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            world.step(10**15)
        except KeyboardInterrupt:
            again = World.random(2000, 2000, seed=1)
            again.rule = "B2/S"
            again.step(world.generation)
            print(world.generation > 0, (again.window() == world.window()).all())
    """
    assert output_of(script, ENDLESS) == "True True\n"


@pytest.mark.parametrize("call", ["is_taken(0, 0)", "liberties()", "groups()", "play(0, 0)"])
def test_long_go_calls_look_for_signals(call):
    """A handler that runs inside the call finds the board in use."""
    script = f"""
        import numpy, signal
        from lifefast import Goban
        points = numpy.random.default_rng(1).integers(0, 3, (6000, 6000), "B")
        board = Goban(points, threads=1)
        def handle(*_):
            try:
                board.width
            except RuntimeError:
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, handle)
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        try:
            for _ in range(50):
                board = Goban(points, threads=1)
                board.{call}
            signal.setitimer(signal.ITIMER_REAL, 0)
        except KeyboardInterrupt:
            print((board.points() == points).all())
    """
    assert output_of(script) == "True\n"


def test_a_large_board_can_be_read_after_a_move():
    script = """
        import pickle, time
        from lifefast import Goban
        board = Goban.empty(2100)
        board.play(3, 3)
        for twin in (board, board.copy(), pickle.loads(pickle.dumps(board.copy()))):
            time.sleep(0.15)
            print(twin.turn.name, twin.width, twin.liberties()[3, 3])
    """
    assert output_of(script) == "WHITE 2100 4\n" * 3


def test_a_signal_handler_cannot_reenter():
    script = """
        signal.signal(signal.SIGALRM, lambda *_: world.step())
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            world.step(10**15)
        except RuntimeError as error:
            print(error)
    """
    assert "in use" in output_of(script, ENDLESS)


def test_the_deepest_jump_fits_a_small_stack():
    script = """
        import threading
        from lifefast import World
        glider = World.parse("bo$2bo$3o!")
        threading.stack_size(256 << 10)
        thread = threading.Thread(target=glider.step, args=[2**62])
        thread.start()
        thread.join()
        print(glider.bounding_box[0] == 2**60)
    """
    assert output_of(script) == "True\n"


def test_two_threads_on_one_object():
    world, expected, board = (
        World.random(900, 900, seed=1),
        World.random(900, 900, seed=1),
        Goban.empty(300),
    )

    def work(number):
        for x in range(50):
            world.step(3)
            world.window()
            board.play(2 * x, 2 * number)
            board.liberties()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    expected.step(600)
    assert (world.window() == expected.window()).all()
    assert len(board.groups()) == 200


def test_a_child_forked_after_openmp_ran():
    script = """
        import multiprocessing
        def population(_):
            twin = World.random(4000, 4000, seed=1, threads=2)
            twin.step(200)
            return twin.population
        expected = population(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(population, range(2)) == [expected] * 2)
    """
    assert output_of(script, ENDLESS) == "True\n"


def test_a_child_forked_after_another_library_ran_openmp():
    script = """
        import ctypes, os, signal
        task = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: None)
        ctypes.CDLL("libgomp.so.1").GOMP_parallel(task, None, 2, 0)
        if os.fork() == 0:
            signal.alarm(60)
            from lifefast import World
            World.random(4000, 4000, threads=2).step(200)
            os._exit(7)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert output_of(script) == "7\n"


def test_a_child_cannot_use_what_another_thread_held():
    script = """
        threading.Thread(target=world.step, args=[10**15], daemon=True).start()
        while time.process_time() - time.thread_time() < 0.3:
            time.sleep(0.01)
        if os.fork() == 0:
            try:
                world.step()
            except RuntimeError as error:
                print(error, flush=True)
            os._exit(0)
        os.wait()
    """
    assert "forked" in output_of(script, ENDLESS)


def test_exit_does_not_wait_for_what_a_daemon_thread_holds():
    script = """
        class Saver:
            def __del__(self, world=world, write=os.write):
                try:
                    world.step()
                except RuntimeError as error:
                    write(1, str(error).encode())
        saver = Saver()
        threading.Thread(target=world.step, args=[10**15], daemon=True).start()
        while time.process_time() - time.thread_time() < 0.3:
            time.sleep(0.01)
    """
    assert "daemon" in output_of(script, ENDLESS)


def test_without_numpy():
    script = """
        import sys
        sys.modules["numpy"] = None
        from lifefast import *
        print(game_of_life([[1, 1], [1, 0]]), World(World([[1, 0]]).window()).window().tolist())
        board = Goban(Goban(["#."]).points())
        print(board.liberties().tolist(), batch_groups([[[0, 2]]])[1].tolist())
    """
    assert output_of(script) == "[[1, 1], [1, 1]] [[1, 0]]\n[[1, 0]] [[[0, 1]]]\n"
