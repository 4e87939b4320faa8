"""PNG, GIF and SVG, read back by other software."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

GLIDER = "bo$2bo$3o!"


def cells(picture, zoom):
    grey = picture.convert("L")
    return [
        [int(grey.getpixel((x, y)) < 128) for x in range(0, grey.width, zoom)]
        for y in range(0, grey.height, zoom)
    ]


@pytest.mark.parametrize("zoom", [1, 3, 9])
def test_a_png_holds_the_cells(run, zoom):
    soup = "life-fast --random 70x9 -n 2"
    run(f"{soup} --scale {zoom} -o out.png")
    assert cells(Image.open("out.png"), zoom) == json.loads(run(f"{soup} --format json"))


@pytest.mark.parametrize("size", ["1x1", "399x2", "401x9", "3x4096", "4097x20", "100000x1"])
@pytest.mark.parametrize("name", ["out.png", "out.gif"])
def test_default_sizes(run, size, name):
    run(f"life-fast --random {size} -n 1 -o {name}")
    assert 400 <= max(Image.open(name).size) <= 4096


def test_huge_worlds_are_shaded_by_density(run):
    greys = []
    for density in (0, 0.01, 0.3, 1):
        run(f"life-fast --random 1024 --density {density} -n 0 --scale 1/64 -o out.png")
        assert Image.open("out.png").size == (16, 16)
        greys.append(Image.open("out.png").convert("L").getpixel((5, 5)))
    assert greys[0] > greys[1] > greys[2] > greys[3]
    run("life-fast - -n 2^62 -o out.png", "b2o$2o$bo!")
    picture = Image.open("out.png")
    assert 400 <= max(picture.size) <= 4096
    assert picture.convert("L").getextrema()[0] < 200


def test_a_gif_has_one_frame_of_view(run):
    run("life-fast - -n 9 --every 4 --scale 1 --delay 0.5 -o out.gif", GLIDER)
    frames = [cells(frame, 1) for frame in ImageSequence.Iterator(Image.open("out.gif"))]
    assert Image.open("out.gif").info["duration"] == 500
    assert len(frames) == 4
    for moved, frame in enumerate(frames[:3], 1):
        live = {
            (x - moved, y - moved) for y, row in enumerate(frame) for x, on in enumerate(row) if on
        }
        assert live == {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_a_still_life_keeps_its_frames(run):
    run("life-fast - -n 3 -o out.gif", "2o$2o!")
    assert Image.open("out.gif").n_frames == 4


def test_refusals_leave_the_old_file(run):
    Path("out.gif").write_text("old")
    assert "--every" in run("life-fast --random 9 -n 1e9 -o out.gif", status=1)
    assert "--scale" in run("life-fast --random 900 --scale 900 -o out.gif", status=1)
    assert "1/2, 1/4" in run("life-fast --random 9 --scale 1/3 -o out.gif", status=2)
    assert "MiB" in run("life-fast --random 9 --scale 900 --max-memory 8M -o out.gif", status=1)
    assert Path("out.gif").read_text() == "old"
    for kind in ("png", "gif"):
        assert "No space" in run(
            f"life-fast --random 3000 -n 1 --format {kind} -o /dev/full", status=1
        )


def test_a_gif_counts_the_encoders_memory(run):
    line = "life-fast --random 250 --scale 8 -n 3 --max-memory"
    run(f"{line} 16M -o out.png")
    assert "a GIF of 2000x2000 needs" in run(f"{line} 16M -o out.gif", status=1)
    run(f"{line} 40M -o out.gif")


def test_a_goban_has_coordinates_and_liberties(run):
    board = ".#.\n#o#\n.#.\n"
    run("goban show - -o board.svg", board)
    texts = [it.text for it in ElementTree.parse("board.svg").iterfind(".//{*}text")]
    assert "".join(texts) == "012" + "012" + "22022"
    run("goban show - -o board.png", board)
    colours = {colour for _, colour in Image.open("board.png").getcolors(1 << 16)}
    assert (0xE0, 0x20, 0x2A) in colours
    assert (0xFF, 0x8A, 0x00) not in colours


@pytest.mark.parametrize("side", [1, 19, 200, 2500, 9000])
def test_default_sizes_of_gobans(run, side):
    run("goban show - -o board.png", ("#o." * side)[:side] + "\n")
    assert 400 <= max(Image.open("board.png").size) <= 4096
