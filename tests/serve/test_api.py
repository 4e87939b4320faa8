"""The page's own protocols."""

import struct

from page import do, receive, tell


async def test_frames_are_packed(serve):
    async with serve().api("life") as socket:
        await do(socket, "open", "bo$2bo$3o!")
        frame = await do(socket, "view", x=0, y="0", width=3, height=3, shift=0)
        assert frame["body"] == bytes([0b11100010, 1])
        assert frame["bbox"] == ["0", "0", "2", "2"]
        await do(socket, "open", "2obo$2o!")
        frame = await do(socket, "view", x=0, y=0, width=3, height=1, shift=1)
        assert frame["body"] == bytes([0x8F, 0, 0, 0])


async def test_an_error_names_its_command_and_a_file_its_generation(serve):
    async with serve().api("life") as socket:
        await tell(socket, "step", by=7)
        await tell(socket, "rule", rule="?")
        await tell(socket, "save", format="rle")
        error, file = await receive(socket), await receive(socket)
        assert (error["type"], error["command"]) == ("error", 2)
        assert (file["type"], file["generation"]) == ("file", "7")


async def test_going_back_gives_the_same_world(serve):
    async with serve().api("life") as socket:
        await tell(socket, "view", x=0, y=0, width=90, height=70, shift=0)
        start = await do(socket, "new", width=90, height=70, edges="wrap", density=0.4)
        seen = [start] + [await do(socket, "step", by=1) for _ in range(80)]
        for generation in (79, 78, 3, 60, 41, 0, 50):
            assert (await do(socket, "jump", generation=generation))["body"] == seen[generation][
                "body"
            ]
        edited = await do(socket, "draw", cells=[[x, 5] for x in range(-5, 99)])
        await do(socket, "step", by=9)
        assert (await do(socket, "step", by=-9))["body"] == edited["body"]
        assert "past generation 50" in (await do(socket, "step", by=-1))["error"]
        await do(socket, "rule", rule="HighLife")
        again = await do(socket, "reset")
        assert (again["body"], again["rule"]) == (start["body"], "B36/S23")


async def test_a_long_jump_gives_way_and_ends_with_its_client(serve):
    server = serve("--threads 1")
    async with server.api("life") as socket:
        await do(socket, "rule", rule="B2/S")
        threads = server.status("Threads")
        await do(socket, "new", width=2000, height=2000, edges="wrap", density=0.3)
        await tell(socket, "jump", generation=10**15)
        assert (await receive(socket))["type"] == "progress"
        assert 0 < int((await do(socket, "pause"))["generation"]) < 10**15
        await tell(socket, "jump", generation=10**15)
    await server.wait_for_threads(threads - 1)


async def test_a_bad_command_changes_nothing(serve):
    async with serve("--max-cells 1e6").api("life") as socket:
        await do(socket, "open", "3o!")
        for name, fields, cause in [
            ("dance", {}, "no command 'dance'"),
            ("rule", {"rule": "B3/S23/300"}, "number of states"),
            ("rule", {"rule": "Life:K2000*,2000"}, "--max-cells"),
            ("new", {"width": 2000, "height": 2000, "edges": "dead"}, "--max-cells"),
            ("edges", {"width": 2, "height": 2, "edges": "dead"}, "does not fit"),
            ("open", {"file": b"\0\1\2"}, "binary"),
            ("jump", {"generation": "1e3"}, "generation must be a whole number"),
        ]:
            frame = await do(socket, name, **fields)
            assert cause in frame["error"]
            assert (frame["population"], frame["edges"]) == ("3", "infinite")


async def test_a_frame_has_a_byte_for_each_state(serve):
    async with serve().api("life") as socket:
        await tell(socket, "view", x=0, y=0, width=3, height=1, shift=0)
        await do(socket, "open", "x = 3, y = 1, rule = /2/30:K3*,3\nApA.!")
        frame = await do(socket, "reset")
        assert (frame["rule"], frame["states"]) == ("/2/30:K3*,3", 30)
        await tell(socket, "view", x=0, y=1, width=3, height=1, shift=0)
        assert (await do(socket, "pause"))["body"] == bytes([1, 25, 0])


async def test_go_points_and_records(serve):
    async with serve().api("go") as socket:
        await tell(socket, "view", x=0, y=0, width=4, height=1, shift=0)
        frame = await do(socket, "open", "(;SZ[3];B[aa];W[ba];B[cc];W[ab])(;SZ[2];B[aa];W[aa])")
        assert struct.unpack("<4I", frame["body"]) == (0, 3 << 2 | 2, 0, 3)
        assert frame["captured"] == {"black": 1, "white": 0}
        assert frame["record"] == {"games": 2, "game": 0, "moves": 4, "move": 4, "verdict": "legal"}
        assert "suicide" in (await do(socket, "play", x=0, y=0))["error"]
        assert (await do(socket, "pass"))["turn"] == "white"
        assert (await do(socket, "undo"))["turn"] == "black"
        assert "no move" in (await do(socket, "undo"))["error"]
        assert (await do(socket, "seek", game=1, move=9))["record"]["verdict"] == "occupied"
        assert (await do(socket, "open", "(;SZ[9];B[aa];AB[cc])"))["groups"] == 2


async def test_undo_and_redo_give_back_each_world(serve):
    async with serve().api("life") as socket:
        await tell(socket, "view", x=0, y=0, width=16, height=16, shift=0)
        seen = [await do(socket, "new", width=16, height=16, edges="wrap", density=0.4)]
        for name, fields in [
            ("turn", {"way": "clockwise", "box": [2, 2, 9, 7]}),
            ("erase", {"box": [0, 0, 5, 5]}),
            ("paste", {"box": [0, 0, 0, 0], "file": "3o!"}),
        ]:
            seen.append(await do(socket, name, undoable=True, **fields))
        bodies = [frame["body"] for frame in seen]
        assert len(set(bodies)) == 4
        failed = await do(socket, "turn", way="clockwise", box=[0, 0, 15, 1], undoable=True)
        assert "past the world's edges" in failed["error"]
        assert (failed["body"], failed["undos"]) == (bodies[-1], 3)
        assert [(await do(socket, "undo"))["body"] for _ in range(3)] == bodies[2::-1]
        assert "nothing to undo" in (await do(socket, "undo"))["error"]
        assert [(await do(socket, "redo"))["body"] for _ in range(3)] == bodies[1:]


async def test_a_snapshot_opens_as_the_same_world(serve):
    async with serve().api("life") as socket:
        await tell(socket, "view", x=-50, y=-50, width=160, height=160, shift=0)
        for rule in ("B3/S23:K90*,70", "/2/3:T90+3,70", "B36/S23:P90,70", "B3/S23:T0,70"):
            await do(socket, "new", width=90, height=70, edges="dead", density=0.4)
            await do(socket, "step", by=3)
            before = await do(socket, "rule", rule=rule)
            assert before["error"] is None
            await tell(socket, "snapshot")
            after = await do(socket, "open", (await receive(socket))["body"])
            for field in ("body", "rule", "generation", "edges", "width", "error"):
                assert after[field] == before[field], (rule, field)
