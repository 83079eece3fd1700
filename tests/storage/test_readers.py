"""Files that are damaged, edited, re-saved, too large, or from another release."""

import codecs
import copy
import json
import random
import shutil

import pytest

from helpers import TALL, Recorded, figures, score, slot, start, stored
from reference import DATA, WINS
from towers.errors import Cancelled, TowersError
from towers.rules.game import Game
from towers.storage import codec
from towers.storage.folder import DataFolder
from towers.storage.ledger import read_ledger
from towers.storage.saved_games import DEMONSTRATIONS, SlotState, read_game_file
from towers.storage.store import Store

FIXTURES = DATA / "format-1"
COMMENT = "Über 塔 🃏 {a} \\n $x [exit] %s"
WRONG = [None, True, -1, 1.5, 10**30, "x y", [], [1], {}, {"x": []}, float("nan")]


@pytest.fixture
def folder(tmp_path):
    """Without the option that would set the solver looking for a hard deal at each start."""
    path = shutil.copytree(FIXTURES, tmp_path / "data")
    (path / "TOWERS.DAT").write_bytes((path / "TOWERS.DAT").read_bytes().replace(b"hard", b"any"))
    return path


def everything(folder):
    """All that a folder holds, read without writing to it."""
    session = Recorded(folder)
    saves = [slot(session, number).saved for number in (3, 4)]
    games = [session.game, *(saved.game for saved in saves)]
    facts = [(one.boards, one.played, one.id) for one in games]
    return session.profile, session.autosave.store.problems, facts, [saved[1:] for saved in saves]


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
    """Whatever a file held, none of this may raise."""
    game = start(folder)
    figures(game)
    if game.can("previous"):
        game.run("previous")
    game.play(list(game.board.moves())[:1])
    game.deal(1)
    return game


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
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
    game.save(3, "again")
    names = sorted(path.name.lower() for path in folder.iterdir() if path.suffix.lower() == ".dat")
    assert names == ["towers.dat", "towers3.dat", "towers4.dat"]


def test_a_typo_in_the_main_file_loses_nothing(folder):
    game = start(folder)
    game.play(WINS[1][12:15])
    game.store()
    clean, whole = everything(folder), (folder / "TOWERS.DAT").read_bytes()
    typos = [whole.replace(b",", b"", 1), whole[:500], b"", whole.replace(b": 12", b': "x"', 1)]
    typos.append(whole.replace(b'"70 3a', b'"70 3x'))
    for typo in typos:
        (folder / "TOWERS.DAT").write_bytes(typo)
        game = start(folder)
        assert game.write()
        assert (everything(folder), typo in kept_copies(folder)) == (clean, True)
        assert "TOWERS.DAT.damaged-" in game.notices[0]


def test_a_damaged_main_file_with_no_good_copy_is_kept(folder):
    (folder / "TOWERS.DAT").write_bytes(b'{"won": 12 "lost": 3}')
    assert "line 1, column 12" in start(folder).notices[0]
    assert (score(folder), kept_copies(folder)) == ((0, 0), [b'{"won": 12 "lost": 3}'])


def test_one_bad_byte_costs_one_character(folder):
    path = folder / "TOWERS3.DAT"
    path.write_bytes(path.read_bytes().replace(b"ber", b"b\xe9r"))
    assert read_game_file(path).comment == COMMENT.replace("ber", "b\ufffdr")


def test_a_slot_cut_at_every_length(folder):
    game, whole = start(folder), (folder / "TOWERS3.DAT").read_bytes().rstrip()
    for length in range(len(whole)):
        (folder / "TOWERS3.DAT").write_bytes(whole[:length])
        found = slot(game, 3)
        assert (found.state, found.saved) == (SlotState.DAMAGED, None)
        assert found.error.startswith("TOWERS3.DAT is damaged: it is")


@pytest.mark.thorough
def test_a_wrong_type_in_the_main_file_costs_only_that_value(folder):
    start(folder).write()
    (folder / "TOWERS.DAT.GOOD").unlink()
    document = stored(folder)
    for path in list(paths_in(document))[1:]:
        for value in WRONG:
            (folder / "TOWERS.DAT").write_text(replaced(document, path, value))
            store = Store(DataFolder(folder))
            read = {"format": 2} | codec.encode(store.profile)
            assert json.loads(replaced(read, path, 0)) == json.loads(replaced(document, path, 0))
            assert value != [1] or "TOWERS.DAT is damaged" in store.damage, path


@pytest.mark.thorough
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
                assert value != [1] or f'wrong value: "{path[0]}"' in found.saved.warning
            else:
                assert path[0] in ("deal", "board", "moves", "played")
                assert name in found.error


def test_an_illegal_move_damages_a_slot_and_shortens_the_game_in_progress(folder):
    (folder / "TOWERS3.DAT").write_text('{"format": 1, "deal": 1, "moves": "70 3a 12 5d"}')
    (folder / "TOWERS.DAT").write_text(replaced(stored(folder), ("game", "moves"), "70 3a 12 5d"))
    game = start(folder)
    assert slot(game, 3).error == 'TOWERS3.DAT is damaged: at move 3, "12" is not a legal move.'
    assert game.write()
    assert (game.game.moves, score(folder)) == (["70", "3a"], (12, 3))
    assert "at move 3" in game.notices[0]
    assert b"70 3a 12 5d" in kept_copies(folder)[0]
    assert start(folder).autosave.store.problems == []


def test_damage_while_the_game_runs_costs_nothing(folder):
    game = start(folder)
    (folder / "TOWERS.DAT").write_bytes(b"\0" * 99)
    game.play(WINS[1][12:])
    assert (score(folder), kept_copies(folder)) == ((13, 3), [b"\0" * 99])


def test_a_newer_main_file_is_replaced_only_after_a_yes(folder):
    game = start(folder)
    newer = replaced(stored(folder), ("format",), 3).encode()
    (folder / "TOWERS.DAT").write_bytes(newer)
    game.play(WINS[1][12:])
    assert (game.write(), start(folder).write(), len(game.questions)) == (False, False, 1)
    assert (folder / "TOWERS.DAT").read_bytes() == newer
    game.say_yes()
    assert game.write()
    assert (stored(folder)["format"], score(folder), kept_copies(folder)) == (2, (13, 3), [newer])


def test_a_newer_slot_is_marked(folder):
    (folder / "TOWERS3.DAT").write_text('{"format": 3, "deal": [1]}')
    found = slot(start(folder), 3)
    assert (found.state, "TOWERS3.DAT: a newer Towers" in found.error) == (SlotState.NEWER, True)


def test_unknown_keys_survive_a_rewrite(folder):
    start(folder).write()
    places = [("later",), ("options", "later"), ("game", "later"), ("earlier", "later")]
    for path in places:
        (folder / "TOWERS.DAT").write_text(replaced(stored(folder), path, [1, "\ud800"]))
    game = start(folder)
    game.run("take_back")
    game.run("reset_scores")
    game.say_yes()
    data = stored(folder)
    assert [(data[p[0]] if p[1:] else data)["later"] for p in places] == [[1, "\ud800"]] * 4
    assert game.notices == []


@pytest.mark.parametrize(
    "value", [json.loads("[" * 19 + "]" * 19), "x" * 10**6], ids=["deep", "long"]
)
def test_the_unknown_keys_of_a_save_stay_with_that_game_in_that_slot(folder, value):
    (folder / "TOWERS3.DAT").write_text(replaced(stored(folder, "TOWERS3.DAT"), ("sky",), value))
    game = start(folder)
    game.load(3)
    game.save(3)
    assert (stored(folder, "TOWERS3.DAT")["sky"], game.notices) == (value, [])
    assert (start(folder).game.id, start(folder).notices) == (game.game.id, [])
    game.deal(1)
    game.save(3)
    assert "sky" not in stored(folder, "TOWERS3.DAT")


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
    assert game.write()
    assert cause in game.notices[0]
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
    game.save(10, typed)
    assert slot(game, 10).saved.comment == stored(tmp_path)["comments"]["10"] == kept


def test_saving_over_a_demonstration_leaves_the_shipped_file(tmp_path):
    game, shipped = start(tmp_path, 1), DEMONSTRATIONS[1].read_bytes()
    assert [slot(game, n).state for n in (1, 2, 3)] == [SlotState.DEMONSTRATION] * 2 + [
        SlotState.EMPTY
    ]
    game.save(1, "mine")
    assert (slot(game, 1).saved.comment, DEMONSTRATIONS[1].read_bytes()) == ("mine", shipped)


def test_a_typed_board_saves_and_resumes(tmp_path):
    (tmp_path / "board.txt").write_text(TALL)
    game = start(tmp_path)
    game.table.load(read_game_file(tmp_path / "board.txt").game)
    game.play(["1h", "2a"])
    game.save(3)
    assert start(tmp_path).game.boards == slot(game, 3).saved.game.boards == game.game.boards


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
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


def test_a_past_game_needs_its_main_keys_and_survives_any_other_bad_value(tmp_path):
    line = {"deal": 1, "moves": "70", "played": 1, "id": "a", "date": "", "result": "lost"}
    spoilt = [line | {key: None} for key in line if key != "deal"] + [line | {"result": "x"}]
    lines = [*spoilt, line | {"seconds": "x", "played": "1"}]
    (tmp_path / "TOWERS.GMS").write_text("\n".join(map(json.dumps, lines)))
    ledger = read_ledger(DataFolder(tmp_path))
    assert ledger.damaged == [1, 2, 3, 4, 5, 6]
    assert [(game.deal, game.moves, game.seconds) for game in ledger.games] == [(1, 1, 0)]
    with pytest.raises(Cancelled):
        read_ledger(DataFolder(tmp_path), cancelled=lambda: True)
