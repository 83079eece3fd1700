"""Real faults: killed processes, two copies, writes that fail and folders that refuse."""

import errno
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

from helpers import ledger, python, score, slot, start, stored
from reference import WINS
from towers.errors import TowersError
from towers.storage import store
from towers.storage.folder import locked
from towers.storage.records import PointerMode
from towers.storage.saved_games import SlotState

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX users and limits")

WRITER = """
from pathlib import Path
from helpers import slot, start
from reference import WINS
from towers.storage import saved_games
saved_games.PATIENCE = 60
game = start(Path(sys.argv[1]))
print("ready", flush=True)
sys.stdin.readline()
for _ in range(int(sys.argv[3])):
    game.deal(1)
    game.play(WINS[1])
    assert game.autosave.write(60)
    game.save(int(sys.argv[2]), "x" * 200)
    print(game.profile.won, flush=True)
assert game.store(60) is None and not game.notices, game.notices
"""


def go(*writers):
    for writer in writers:
        assert writer.stdout.readline() == "ready\n"
    for writer in writers:
        writer.stdin.write("\n")
        writer.stdin.flush()


@pytest.mark.thorough
def test_a_process_killed_while_writing_loses_nothing(tmp_path):
    rng = random.Random(1)
    for kills in range(1, 13):
        with python(WRITER, tmp_path, 3, 10**6) as writer:
            go(writer)
            first = writer.stdout.readline()
            time.sleep(rng.random() / 50)
            writer.kill()
            reported = max(map(int, (first + writer.stdout.read()).split()))
        game = start(tmp_path)
        assert game.autosave.store.problems == []
        assert game.profile.won in (reported, reported + 1)
        assert slot(game, 3).saved.game.moves == WINS[1]
        assert game.write()
        # A kill between the two files leaves a win in the past games that Won has yet to count.
        assert game.profile.won <= len(ledger(tmp_path).games) <= game.profile.won + kills


def test_two_processes_keep_each_others_wins_and_saves(tmp_path):
    with python(WRITER, tmp_path, 3, 15) as one, python(WRITER, tmp_path, 4, 15) as other:
        go(one, other)
        assert (one.wait(120), other.wait(120)) == (0, 0)
    assert score(tmp_path) == (30, 0)
    assert [past.result.value for past in ledger(tmp_path).games] == ["won"] * 30
    assert sorted(stored(tmp_path)["comments"]) == ["3", "4"]
    assert [slot(start(tmp_path), number).state for number in (3, 4)] == [SlotState.SAVED] * 2


def test_two_copies_keep_each_others_options_and_count_a_shared_game_once(tmp_path):
    start(tmp_path, 1).write()
    one, other = start(tmp_path), start(tmp_path)
    one.run("set_options", mode=PointerMode.CLICK)
    other.run("set_options", four_colour=True)
    one.play(WINS[1])
    other.play(WINS[1])
    options = stored(tmp_path)["options"]
    assert (options["mode"], options["four_colour"], score(tmp_path)) == ("click", True, (1, 0))


def test_a_slot_that_another_copy_has_just_filled_is_not_overwritten(tmp_path):
    one, other = start(tmp_path, 1), start(tmp_path, 2)
    seen_empty = slot(one, 3)
    other.save(3, "first")
    with pytest.raises(TowersError, match="another copy"):
        one.run("save", seen_empty, "second")
    assert slot(one, 3).saved.comment == "first"


def test_a_copy_that_hangs_with_the_lock_gives_a_message(tmp_path, monkeypatch):
    game = start(tmp_path, 1)
    game.play(["70"])
    with locked(tmp_path, 0):
        assert (game.write(), game.notices) == (False, [])
        assert game.next_tick() is not None
        monkeypatch.setattr(store, "LOCKED_TOO_LONG", -1)
        assert not game.write()
        with pytest.raises(TowersError, match=r"not saved.*TOWERS\.LCK"):
            game.save(3)
    assert str(tmp_path / "TOWERS.LCK") in game.notices[0]
    assert game.write()


@pytest.mark.skipif(sys.platform != "win32", reason="only there does a reader block a write")
def test_a_scanner_that_holds_the_file_is_waited_for_quietly(tmp_path, monkeypatch):
    game = start(tmp_path, 1)
    assert game.write()
    for seconds, notices in ((60, 0), (-1, 1)):
        monkeypatch.setattr(store, "LOCKED_TOO_LONG", seconds)
        game.deal(2 + notices)
        with (tmp_path / "TOWERS.DAT").open("rb"):
            assert (game.write(), game.write(), len(game.notices)) == (False, False, notices)
            assert (game.autosave.due is None) == bool(notices)  # Read-only is not tried for ever.
        assert game.write()
        assert start(tmp_path).game.number == 2 + notices


@posix_only
def test_a_lock_file_that_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "TOWERS.LCK").symlink_to("TOWERS.LCK")
    game = start(tmp_path, 1)
    assert (game.write(), "TOWERS.LCK cannot be written" in game.notices[0]) == (False, True)


@posix_only
def test_a_named_pipe_in_place_of_any_file_is_refused(tmp_path):
    for name in ("TOWERS.DAT", "TOWERS3.DAT", "TOWERS.GMS", "TOWERS.LCK", "TOWERS.DAT.GOOD"):
        os.mkfifo(tmp_path / name)
    game = start(tmp_path, 1)
    game.run("open_past")
    game.settle()
    for message in (slot(game, 3).error, game.notices[0], game.notices[-1]):
        assert "is not an ordinary file" in message


def test_what_could_not_be_written_is_written_later_and_reported_once(tmp_path):
    game = start(tmp_path, 1)
    (tmp_path / "TOWERS.DAT.new").mkdir()
    game.play(WINS[1])
    # Windows reports this as a file that is held, of which a brief write does not yet tell.
    assert not game.autosave.write(patience=1)
    assert game.profile.won == 1
    (notice,) = game.notices
    assert "TOWERS.DAT cannot be written" in notice
    (tmp_path / "TOWERS.DAT.new").rmdir()
    assert game.write()
    assert score(tmp_path) == (1, 0)


def test_an_unreadable_file_is_never_replaced(tmp_path):
    (tmp_path / "TOWERS.DAT").mkdir()
    (tmp_path / "TOWERS3.DAT").mkdir()
    game = start(tmp_path, 1)
    assert not game.write()
    assert "TOWERS.DAT cannot be read" in game.notices[0]
    assert "TOWERS3.DAT cannot be read" in slot(game, 3).error


def test_a_game_that_could_not_be_read_at_the_start_is_kept(tmp_path):
    game = start(tmp_path, 1)
    game.play(WINS[1][:20])
    game.write()
    main = tmp_path / "TOWERS.DAT"
    away = main.rename(tmp_path / "away")
    main.mkdir()
    blind = start(tmp_path)
    main.rmdir()
    away.rename(main)
    assert blind.write()
    assert start(tmp_path).game.moves == WINS[1][:20]
    blind.play([next(blind.board.moves())])
    assert blind.write()
    blind.run("carry_on", ledger(tmp_path).games[0])
    assert blind.game.moves == WINS[1][:20]


REFUSED = """
import os, resource
from pathlib import Path
from helpers import slot, start
from towers.errors import TowersError
game = start(Path(sys.argv[1]))
exec(sys.argv[2])
game.play(["3a"])
try:
    game.save(3, "second")
except TowersError as error:
    print(error)
print(game.write(), game.game.unsaved, game.game.moves, *game.notices)
"""
# Root ignores permissions. The other user may be unable to read the game's code, so load it first.
AS_ANOTHER_USER = """
import importlib, pkgutil, towers.play
for module in pkgutil.walk_packages(towers.play.__path__, "towers.play."):
    importlib.import_module(module.name)
os.getuid() or os.setuid(65534)
"""


@pytest.fixture
def open_folder():
    """Unlike tmp_path, one that another user can reach."""
    path = Path(tempfile.mkdtemp())
    path.chmod(0o755)
    yield path
    for folder in (path, *(inner for inner in path.iterdir() if inner.is_dir())):
        folder.chmod(0o755)
    shutil.rmtree(path)


@posix_only
@pytest.mark.parametrize(
    ("fault", "mode", "code"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))", 0o755, errno.EFBIG),
        (AS_ANOTHER_USER, 0o555, errno.EACCES),
    ],
    ids=["full", "read-only"],
)
def test_a_full_disk_or_a_read_only_folder_gives_a_message(open_folder, fault, mode, code):
    game = start(open_folder, 1)
    game.play(["70"])
    game.save(3, "first")
    before = {path.name: path.read_bytes() for path in open_folder.iterdir()}
    open_folder.chmod(mode)
    said = python(REFUSED, open_folder, fault).communicate(timeout=60)[0]
    assert f"not saved. {open_folder}/TOWERS3.DAT cannot be written: {os.strerror(code)}" in said
    assert f"False True ['70', '3a'] {open_folder}/TOWERS.DAT cannot be written" in said
    assert {path.name: path.read_bytes() for path in open_folder.iterdir()} == before


MOVED = f"""
import os, platformdirs
from pathlib import Path
from helpers import *
from towers.storage import folder
folder.program_folder = lambda: Path(sys.argv[1])
{AS_ANOTHER_USER}
from towers.storage.records import PointerMode
game = start(None)
game.run("set_options", mode=PointerMode.CLICK)
game.deal(2)
game.play(["1a"])
game.load(3)
print(game.folder.path, game.profile.won, slot(game, 3).saved.comment, sep="|")
"""


@posix_only
def test_data_beside_a_read_only_program_is_found_and_goes_on_in_the_users_folder(open_folder):
    program, home = open_folder / "program", open_folder / "home"
    game = start(program, 1)
    game.play(WINS[1])
    game.save(3, "mine")
    program.chmod(0o555)
    home.mkdir()
    home.chmod(0o777)
    environment = os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(home)}
    said = python(MOVED, program, env=environment).communicate(timeout=60)[0]
    path, won, comment = said.strip().split("|")
    assert (home in Path(path).parents, won, comment) == (True, "1", "mine")
    assert (score(Path(path)), len(ledger(path).games)) == ((1, 0), 2)
