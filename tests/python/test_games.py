import copy
import pickle
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from lifefast import Games, Goban, IllegalMove, Status, read_games, training_planes


def advance(games, moves, seed=1):
    for _ in range(moves):
        games.play(games.random_moves(seed))
    return games


def test_an_illegal_move_names_its_game_and_changes_none():
    games = Games(3, size=5)
    games.play([0, 1, 2])
    with pytest.raises(IllegalMove, match=r"game 2, \(2, 0\): occupied") as caught:
        games.play(np.array([5, 25, 2], np.int16))
    assert pickle.loads(pickle.dumps(caught.value)).game == 2
    assert games.move_count.tolist() == [1, 1, 1]
    with pytest.raises(IllegalMove, match="off board"):
        games.play([5, 5, -1])
    for wrong in ([5, 5], np.zeros(3), np.zeros((3, 1), int)):
        with pytest.raises(ValueError, match="move"):
            games.play(wrong)


def test_games_end_and_start_again():
    games = Games(3, size=2, komi=0.5, max_moves=3)
    for moves in ([4, 0, 0], [4, 4, 3], [99, 4, 1]):
        games.play(moves)
    assert games.done.all()
    assert games.move_count.tolist() == [2, 3, 3]
    assert games.scores().tolist() == [-0.5, 3.5, 0.5]
    assert games.legal().tolist() == [[False] * 4 + [True]] * 3
    games.reset(np.array([False, True, False]))
    assert games.done.tolist() == [True, False, True]
    with pytest.raises(ValueError, match="true or false"):
        games.reset([0, 1, 2])


def test_hashes_go_by_the_stones_and_the_turn():
    games = Games(3, size=5)
    for moves in ([0, 2, 0], [1, 1, 1], [2, 0, 3]):
        games.play(moves)
    first, transposed, other = games.hashes
    assert first == transposed != other
    games.play([25] * 3)
    assert games.hashes[0] != first


def test_out_is_filled_in_place_whatever_its_type():
    games = advance(Games(9, size=7), 30)
    for read in (games.legal, lambda out=None: games.planes(2, out=out)):
        expected = read()
        for out in (np.empty_like(expected), np.empty(expected.shape, "f4", order="F")):
            assert read(out=out) is out
            assert (out == expected).all()
        with pytest.raises(ValueError, match="shape"):
            read(out=expected[1:])


def test_taken_games_have_their_past_and_go_their_own_way():
    games = advance(Games(10, size=5, ko="positional"), 20)
    taken = games.take([9, 0, -1])
    assert [taken.sgf(i) for i in range(3)] == [games.sgf(i) for i in (9, 0, 9)]
    assert (taken.planes(4) == games.planes(4)[[9, 0, 9]]).all()
    advance(taken, 5)
    assert (copy.deepcopy(games).move_count == 20).all()
    assert len(games.take(np.arange(10) < 4)) == 4
    assert len(games.take([])) == 0
    with pytest.raises(IndexError):
        games.take([10])


def test_playouts_and_ownership_agree():
    games = Games(50, start=Goban(["..#o.", "..#o.", "..#o."]), komi=0)
    assert (games.ownership(3).sum((1, 2)) == games.playouts(3)).all()
    assert (games.move_count == 0).all()
    with pytest.raises(MemoryError, match="needs"):
        Games(10**6, max_memory=2**20)


def test_a_board_undoes_scores_and_saves():
    board = Goban.parse("(;SZ[3]AB[cc];B[ba];W[aa])")
    assert (0, 0) not in board.legal_moves()
    board.play(0, 1)
    assert (0, 0) not in board.legal_moves()
    assert (0, 0) in board.legal_moves(Status.BLACK)
    assert board.score(komi=7.5) == 1.5
    board.save("game.sgf", komi=7.5)
    again = Goban.load("game.sgf")
    assert str(again) == str(board)
    for _ in range(3):
        again.undo()
    assert (str(again), again.stones_lost[Status.WHITE]) == ("...\n...\n..#", 0)
    with pytest.raises(ValueError, match="no move"):
        again.undo()
    with pytest.raises(ValueError, match="52x52"):
        Goban.empty(53).save("large.sgf")
    assert not Path("large.sgf").exists()


@pytest.mark.parametrize("size", [5, 9, 19])
def test_gnu_go_reads_our_games_and_agrees_on_legal_moves(size):
    gnugo = shutil.which("gnugo") or shutil.which("/usr/games/gnugo")
    if not gnugo:
        pytest.skip("needs gnugo")
    games = advance(Games(40, size=size), size * size)
    commands = ""
    for i in range(len(games)):
        Path(f"{i}.sgf").write_text(games.sgf(i))
        commands += f"loadsgf {i}.sgf\nall_legal {'_bw'[games.to_move[i]]}\n"
    printed = subprocess.check_output([gnugo, "--mode", "gtp"], input=commands, text=True)
    answers = printed.split("\n\n")[1::2]
    for i in np.flatnonzero(~games.done):
        theirs = {
            (size - int(name[1:])) * size + "ABCDEFGHJKLMNOPQRST".index(name[0])
            for name in answers[i].split()[1:]
        }
        assert set(np.flatnonzero(games.legal()[i, :-1])) == theirs
        assert {y * size + x for x, y in Goban.load(f"{i}.sgf").legal_moves()} == theirs
    assert games.done.sum() < 20


def test_planes_of_a_batch_are_those_of_its_records():
    games = advance(Games(1, size=6), 45, seed=4)
    expected = games.planes(history=3)[0]
    Path("game.sgf").write_text(advance(games, 1).sgf(0))
    (game,) = training_planes("game.sgf", history=3)
    assert (game.planes[45] == expected).all()


@pytest.fixture
def corpus():
    Path("games/deeper").mkdir(parents=True)
    Path("games/a.sgf").write_text("(;SZ[3]KM[6,5]RE[B+Resign]PB[Ann]AW[cc];B[aa];W[];B[ab])")
    Path("games/deeper/b.sgf").write_text("(;B[a])(;SZ[3]RE[W+2];B[aa];W[aa])")
    Path("games/._a.sgf").write_bytes(b"\0")
    return "games"


@pytest.mark.filterwarnings("ignore:game 0 is skipped")
def test_games_come_from_folders_and_archives(corpus):
    with tarfile.open("games.tar.gz", "w:gz") as archive:
        archive.add(corpus)
    with zipfile.ZipFile("games.zip", "w") as archive:
        for path in sorted(Path(corpus).rglob("*")):
            archive.write(path)
    for source in (corpus, ["games.tar.gz"], Path("games.zip")):
        first, second = read_games(source)
        assert (first.komi, first.result, first.black, first.size) == (6.5, "B+R", "Ann", 3)
        assert first.moves == ((1, 0, 0), (2, None, None), (1, 0, 1))
        assert second.file.endswith("games/deeper/b.sgf")
        assert (second.game, second.komi, second.faults) == (2, None, ((2, "occupied"),))


def test_a_wrong_sum_in_an_archive_is_noticed(tmp_path):
    (record := tmp_path / "a.sgf").write_text("(;B[aa])")
    with tarfile.open(tar := tmp_path / "a.tgz", "w:gz", compresslevel=0) as archive:
        archive.add(record)
    with zipfile.ZipFile(zipped := tmp_path / "a.zip", "w") as archive:
        archive.write(record)
        archive.writestr("b.sgf", "(;B[cc])")
    for path in (tar, zipped):
        path.write_bytes(path.read_bytes().replace(b"B[aa]", b"B[bb]"))
    with pytest.raises(ValueError, match="cannot read this archive: CRC"):
        list(read_games(tar))
    with pytest.warns(UserWarning, match="a.sgf: Bad CRC"):
        (game,) = read_games(zipped)
    with pytest.raises(ValueError, match="only the main line"):
        training_planes(game, variations=True)


def test_a_deep_copy_keeps_the_moves():
    board = Goban(["...", "..."])
    board.play(1, 1)
    twin = copy.deepcopy(board)
    twin.undo()
    assert (twin.get_status(1, 1), board.get_status(1, 1)) == (Status.EMPTY, Status.BLACK)


@pytest.mark.filterwarnings("ignore:game 0 is skipped")
def test_planes_take_every_option_from_paths_or_from_games(corpus):
    options = {"history": 1, "symmetries": True, "outcome": True, "skip_illegal": True}
    (from_path,) = training_planes(corpus, **options)
    games = pickle.loads(pickle.dumps(list(read_games(corpus))))
    (from_game,) = training_planes(games, **options)
    assert all(np.array_equal(*pair) for pair in zip(from_path, from_game, strict=True))
    assert from_path.planes.shape == (24, 8, 3, 3)
    assert from_path.outcome[::8].tolist() == [1, -1, 1]
    assert from_path.number[::8].tolist() == [1, 2, 3]
    assert from_path.moves[16:].tolist() == [3, 5, 3, 5, 1, 1, 7, 7]
    (packed,) = training_planes(corpus, packed=True, **options)
    assert (packed.planes == np.packbits(from_path.planes.reshape(24, 8, 9), axis=-1)).all()
