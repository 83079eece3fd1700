"""Files that are damaged, edited, re-saved, too large, or from another release."""

import codecs
import copy
import json
import random
import shutil

import pytest

from helpers import TALL, score, slot, start, stored
from reference import DATA, WINS
from towers.errors import TowersError
from towers.play.statistics import summarise
from towers.rules.board_text import format_board
from towers.rules.game import Game
from towers.storage.saved_games import DEMONSTRATIONS, read_game_file

FIXTURES = DATA / "format-1"
COMMENT = "Über 塔 🃏 {a} \\n $x [exit] %s"
WRONG = [None, True, -1, 1.5, 10**30, "x y", [], [1], {}, {"x": []}, float("nan")]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "data")


def everything(folder):
    game = start(folder)
    saves = [slot(game, number).saved for number in (3, 4)]
    games = [game.game, *(saved.game for saved in saves)]
    facts = [(one.boards, one.played, one.id) for one in games]
    return game.profile.data, game.profile.problems, facts, [saved[1:] for saved in saves]


def kept_copies(folder):
    return [path.read_bytes() for path in sorted(folder.glob("TOWERS.DAT.*-*"))]


def paths_in(document, path=()):
    for key, value in document.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from paths_in(value, (*path, key))


def replaced(document, path, value):
    inner = document = copy.deepcopy(document)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(document)


def use_everything(folder):
    """Whatever a file held, none of this may raise anything but a message."""
    game = start(folder)
    summarise(game.profile.data)
    try:
        game.previous_game()
    except TowersError as error:
        assert "TOWERS.DAT" in str(error)
    game.play(list(game.board.moves())[:1])
    game.new_game(1)
    return game


def test_format_1_opens_whole(folder):
    game = start(folder)
    data = game.profile.data
    assert (data["won"], data["lost"], data["registered_to"]) == (12, 3, "Zoë")
    assert (game.options["mode"], game.options["new_games"]) == ("click", "hard")
    assert data["window"] == {"width": 1100, "height": 700, "x": 40, "y": 30, "maximised": False}
    assert (game.game.number, game.game.moves, game.game.played) == (1, WINS[1][:20], 12)
    assert (summarise(data).best_streak, summarise(data).fewest_moves) == (12, len(WINS[3]))
    numbered, typed = slot(game, 3).saved, slot(game, 4).saved
    assert (numbered.comment, numbered.game.moves, numbered.game.played) == (
        COMMENT,
        WINS[2][:9],
        7,
    )
    assert (format_board(typed.game.boards[0]), typed.game.moves) == (TALL, ["1h", "1h"])
    game.previous_game()
    assert (game.game.number, score(folder), game.profile.notices) == (21, (12, 2), [])


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("塔 🃏", "\\u5854 \\ud83c\\udccf").encode("cp1252"),
        lambda text: f"Here is my game:\n```json\n{text}```\n".encode(),
        lambda text: text.replace("{\n", "{\n // mine\n", 1).replace("\n}", ",\n}").encode(),
        lambda text: text.replace('"click"', '" Click"').replace('n": 12', 'n": "12"').encode(),
        lambda text: f"\n {text}\n\n".replace("\n", "\r").encode(),
    ],
)
def test_a_file_saved_by_another_editor_opens_the_same(folder, resave):
    clean = everything(folder)
    for path in folder.glob("*.DAT"):
        path.write_bytes(resave(path.read_text(encoding="utf-8")))
    assert everything(folder) == clean
    assert read_game_file(folder / "TOWERS3.DAT").comment == COMMENT


def test_names_match_in_any_case_and_are_written_in_place(folder):
    clean = everything(folder)
    for path in list(folder.glob("*.DAT")):
        path.rename(path.with_name(path.name.lower()))
    assert everything(folder) == clean
    assert read_game_file(folder / "Towers3.dat").comment == COMMENT
    game = start(folder)
    game.save(slot(game, 3), "again")
    names = sorted(path.name.lower() for path in folder.iterdir() if path.suffix.lower() == ".dat")
    assert names == ["towers.dat", "towers3.dat", "towers4.dat"]


def test_the_main_file_cut_at_every_length(folder):
    whole = (folder / "TOWERS.DAT").read_bytes().rstrip()
    scores_end = whole.index(b'"options"')
    for length in range(len(whole)):
        (folder / "TOWERS.DAT").write_bytes(whole[:length])
        profile = start(folder).profile
        assert "TOWERS.DAT is damaged" in profile.damage
        assert profile.data["won"] in ((12,) if length >= scores_end else (0, 12))
        if length % 100 == 0:
            assert profile.flush()
            assert whole[:length] in kept_copies(folder)
            assert "TOWERS.DAT.damaged-" in profile.notices[0]


def test_a_slot_cut_at_every_length(folder):
    game, whole = start(folder), (folder / "TOWERS3.DAT").read_bytes().rstrip()
    for length in range(len(whole)):
        (folder / "TOWERS3.DAT").write_bytes(whole[:length])
        found = slot(game, 3)
        assert (found.state, found.saved) == ("damaged", None)
        assert found.error.startswith("TOWERS3.DAT is damaged: it is")


def test_a_wrong_type_in_the_main_file_costs_only_that_value(folder):
    document, clean = stored(folder), start(folder).profile.data
    for path in paths_in(document):
        for value in WRONG:
            (folder / "TOWERS.DAT").write_text(replaced(document, path, value))
            profile = start(folder).profile
            changed = {key for key in clean if profile.data[key] != clean[key]}
            assert changed <= {path[0]}, (path, value)
            if len(path) == 2 and path[0] in ("options", "window", "statistics", "counted"):
                others = set(clean[path[0]]) - {path[1]}
                assert all(profile.data[path[0]][key] == clean[path[0]][key] for key in others)
            if value == [1] and path[0] != "previous":
                assert "TOWERS.DAT is damaged" in profile.damage, path


def test_play_goes_on_after_a_wrong_type_anywhere(folder):
    document, rng = stored(folder), random.Random(1)
    for path in paths_in(document):
        for value in rng.sample(WRONG, 2):
            (folder / "TOWERS.DAT").write_text(replaced(document, path, value))
            assert use_everything(folder).game.number == 1


@pytest.mark.parametrize("number", [3, 4])
def test_a_wrong_type_in_a_slot_gives_the_game_or_a_message(folder, number):
    name, game = f"TOWERS{number}.DAT", start(folder)
    document, clean = stored(folder, name), slot(game, number).saved.game
    for path in paths_in(document):
        for value in WRONG:
            (folder / name).write_text(replaced(document, path, value))
            found = slot(game, number)
            if found.saved:
                assert found.saved.game.boards == clean.boards
                assert value != [1] or f'{name} opened, but "{path[0]}"' in found.saved.warning
            else:
                assert path[0] in ("deal", "board", "moves", "played")
                assert name in found.error


def test_an_illegal_move_damages_a_slot_and_shortens_the_game_in_progress(folder):
    (folder / "TOWERS3.DAT").write_text('{"format": 1, "deal": 1, "moves": "70 3a 12 5d"}')
    (folder / "TOWERS.DAT").write_text(replaced(stored(folder), ("game", "moves"), "70 3a 12 5d"))
    game = start(folder)
    assert slot(game, 3).error == 'TOWERS3.DAT is damaged: at move 3, "12" is not a legal move.'
    assert game.flush()
    assert (game.game.moves, score(folder)) == (["70", "3a"], (12, 3))
    assert "at move 3" in game.profile.notices[0]
    assert b"70 3a 12 5d" in kept_copies(folder)[0]
    assert start(folder).profile.problems == []


def test_damage_while_the_game_runs_costs_nothing(folder):
    game = start(folder)
    (folder / "TOWERS.DAT").write_bytes(b"\0" * 99)
    game.play(WINS[1][12:])
    assert (score(folder), kept_copies(folder)) == ((13, 3), [b"\0" * 99])


def test_a_newer_main_file_is_replaced_only_after_a_yes(folder):
    game = start(folder)
    newer = replaced(stored(folder), ("format",), 2).encode()
    (folder / "TOWERS.DAT").write_bytes(newer)
    game.play(WINS[1][12:])
    assert (game.flush(), start(folder).flush(), game.profile.newer) == (False, False, 2)
    assert (folder / "TOWERS.DAT").read_bytes() == newer
    game.profile.allow_replacing_newer()
    assert game.flush()
    assert (stored(folder)["format"], score(folder), kept_copies(folder)) == (1, (13, 3), [newer])


def test_a_newer_slot_is_marked(folder):
    (folder / "TOWERS3.DAT").write_text('{"format": 2, "deal": [1]}')
    found = slot(start(folder), 3)
    assert (found.state, "TOWERS3.DAT: a newer Towers" in found.error) == ("newer", True)


def test_unknown_keys_survive_a_rewrite(folder):
    places = [("later",), ("options", "later"), ("game", "later"), ("statistics", "later")]
    for path in places:
        (folder / "TOWERS.DAT").write_text(replaced(stored(folder), path, [1, "\ud800"]))
    (folder / "TOWERS3.DAT").write_text(replaced(stored(folder, "TOWERS3.DAT"), ("sky",), 7))
    game = start(folder)
    game.take_back()
    game.reset_scores()
    game.save(slot(game, 3), "")
    data = stored(folder)
    assert [(data[p[0]] if p[1:] else data)["later"] for p in places] == [[1, "\ud800"]] * 4
    assert (stored(folder, "TOWERS3.DAT")["sky"], game.profile.notices) == (7, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"won": 1' + b" " * 2**20 + b"}", "larger than 1 MB"),
        (b'{"a":' * 100_000, "nested"),
        (b'{"a":' + b"[" * 30 + b"]" * 30 + b"}", "nested"),
        (b"[[1]]", "JSON object"),
    ],
    ids=["large", "endless", "deep", "list"],
)
def test_files_past_the_limits_are_refused(folder, content, cause):
    for name in ("TOWERS.DAT", "TOWERS3.DAT"):
        (folder / name).write_bytes(content)
    game = start(folder)
    assert game.flush()
    assert cause in game.profile.notices[0]
    assert cause in slot(game, 3).error
    assert kept_copies(folder) == [content]
    with pytest.raises(TowersError, match=f"TOWERS3.DAT.*{cause}"):
        read_game_file(folder / "TOWERS3.DAT")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [(COMMENT, COMMENT), (" a\r\nb\tc\0 ", "a b c"), ("ש" * 300, "ש" * 200), ("\ud83c", "\ufffd")],
    ids=["scripts", "controls", "long", "half a pair"],
)
def test_a_comment_is_one_line_of_plain_text(tmp_path, typed, kept):
    game = start(tmp_path, 1)
    game.save(slot(game, 10), typed)
    assert slot(game, 10).saved.comment == stored(tmp_path)["comments"]["10"] == kept


def test_saving_over_a_demonstration_leaves_the_shipped_file(tmp_path):
    game, shipped = start(tmp_path, 1), DEMONSTRATIONS[1].read_bytes()
    assert [slot(game, n).state for n in (1, 2, 3)] == ["demonstration", "demonstration", "empty"]
    game.save(slot(game, 1), "mine")
    assert (slot(game, 1).saved.comment, DEMONSTRATIONS[1].read_bytes()) == ("mine", shipped)


def test_a_typed_board_saves_and_resumes(tmp_path):
    (tmp_path / "board.txt").write_text(TALL)
    game = start(tmp_path)
    game.load(read_game_file(tmp_path / "board.txt").game)
    game.play(["1h", "2a"])
    game.save(slot(game, 3), "")
    assert start(tmp_path).game.boards == slot(game, 3).saved.game.boards == game.game.boards


@pytest.mark.parametrize("seed", range(4))
def test_fuzzed_files_give_a_sound_game_or_a_message(folder, seed):
    rng = random.Random(seed)
    originals = {path: path.read_bytes() for path in sorted(folder.glob("*.DAT"))}
    for _ in range(40):
        for path, data in originals.items():
            at = rng.randrange(len(data))
            other = rng.choice([b"", rng.randbytes(2), data[at // 2 :][:9], b'"', b"7", b"[", b"-"])
            path.write_bytes(data[:at] + other + data[at + rng.randrange(3) :])
        game = use_everything(folder)
        for found in (slot(game, 3), slot(game, 4)):
            assert isinstance(found.saved.game, Game) if found.saved else ".DAT" in found.error
