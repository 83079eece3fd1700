"""The rule of storage: what could not be read, or knows more, is kept before it is replaced."""

import errno
import json
import os
import random
import shutil
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from helpers import ledger, score, slot, start, stored, towers
from reference import DATA, WINS
from towers.storage import codec, past_file
from towers.storage.ledger import open_past_game
from towers.storage.records import Profile, Record

MAIN, BACKUP, PAST = "TOWERS.DAT", "TOWERS.DAT.GOOD", "TOWERS.GMS"


@pytest.fixture
def folder(tmp_path):
    """Two wins, two losses, four past games and two saves, as release b3b0152 wrote them."""
    return shutil.copytree(DATA / "releases" / "then-b3b0152", tmp_path / "data")


def forfeit(session, *deals):
    for number in deals:
        session.deal(number)
        session.play(["1a"])
    assert session.write()


def copies(session, name):
    """The content of each kept copy of the file that the player was told of."""
    told = "\n".join(session.notices)
    return [
        path.read_bytes() for path in session.folder.path.glob(f"{name}.*-*") if str(path) in told
    ]


def rows(folder):
    return {game.number: game.deal for game in ledger(folder).games}


def damaged(data, rng):
    """The bytes after one accident, or None for a deleted file, and their encoding."""
    first, last = sorted(rng.choice([0, rng.randrange(len(data))]) for _ in range(2))
    last = max(last, first + 1)
    encoding = rng.choice(["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    resaved = data.decode().replace("\n", rng.choice(["\n", "\r\n"])).encode(encoding, "replace")
    zeroed = data[:first] + bytes(last - first) + data[last:]
    accidents = [None, b"", data[:last], zeroed, zeroed, resaved]
    result = rng.choice(accidents)
    return result, encoding if result is resaved else "utf-8"


def games_in(text):
    """The games that plain `json` finds in a file's text, whole or line by line."""
    records = []
    for piece in (text, *text.replace("\0", "\n").splitlines()):
        with suppress(ValueError):
            if isinstance(record := json.loads(piece), dict):
                records += [record, record.get("game"), record.get("previous")]
    return {(r["id"], r["moves"]) for r in records if r and r.get("moves")}


@pytest.mark.parametrize("seed", range(8))
def test_whatever_survives_an_accident_can_be_read_after_playing_on(folder, tmp_path, seed):
    rng = random.Random(seed)
    more_losses = seed % 3  # With none, the accident meets the files of the older release.
    forfeit(start(folder), *range(7, 7 + more_losses))
    for name in (MAIN, BACKUP, PAST, "TOWERS4.DAT") * 2:
        here = shutil.copytree(folder, tmp_path / f"{name}-{rng.random()}")
        running = start(here) if rng.random() < 0.3 else None
        texts = {path.name: path.read_text(encoding="utf-8") for path in here.iterdir()}
        data, encoding = damaged((here / name).read_bytes(), rng)
        (here / name).unlink()
        if data is not None:
            (here / name).write_bytes(data)
        texts[name] = (data or b"").decode(encoding, "replace")
        held = set().union(*map(games_in, texts.values()))

        session = running or start(here)
        forfeit(session, 11, 12)

        after = start(here)
        games = [open_past_game(after.folder, past) for past in ledger(here).games]
        games += [saved.game for n in (3, 4) if (saved := slot(after, n).saved)]
        assert held <= {(game.id, " ".join(game.moves)) for game in games}, (name, data)
        assert (score(here), after.profile.registered_to) == ((2, 4 + more_losses), "José Müller")
        assert (after.game.number, after.notices) == (12, [])
        if data and "\0" in texts[name] and (here / name).read_bytes() != data:
            assert copies(session, name) == [data]


def test_a_deleted_main_file_comes_back_from_its_backup(folder):
    (folder / MAIN).unlink()
    session = start(folder)
    assert (session.write(), score(folder), session.game.number) == (True, (2, 2), 5)
    assert session.notices == ["TOWERS.DAT was missing. Its backup is in use."]


def test_deleting_the_three_files_starts_afresh(folder):
    for name in (MAIN, BACKUP, PAST):
        (folder / name).unlink()
    session = start(folder)
    assert (session.write(), score(folder), rows(folder), session.notices) == (True, (0, 0), {}, [])


@pytest.mark.parametrize("main", ["{}", '{"format": 2, "won": 1, "lost": 2}'])
def test_a_backup_that_knows_more_is_kept(folder, main):
    backup = (folder / BACKUP).read_bytes()
    (folder / MAIN).write_text(main)
    session = start(folder)
    forfeit(session, 7, 8)
    assert copies(session, BACKUP) == [backup]


def test_a_backup_that_merely_lags_behind_is_replaced_without_a_word(folder):
    (folder / f"{BACKUP}.new").mkdir()
    session = start(folder)
    forfeit(session, 7, 8)
    (folder / f"{BACKUP}.new").rmdir()
    forfeit(session, 9)
    assert (stored(folder, BACKUP), session.notices) == (stored(folder), [])


@pytest.mark.parametrize("content", [b'{"deal": 1, "mov', b'Dear Al,\n{"deal": 1, "moves": ""}'])
def test_a_save_keeps_what_it_could_not_read_in_the_slot(folder, content):
    (folder / "TOWERS5.DAT").write_bytes(content)
    session = start(folder)
    session.save(5)
    assert (copies(session, "TOWERS5.DAT"), slot(session, 5).saved.game.number) == ([content], 5)


def test_a_file_is_not_replaced_while_its_copy_cannot_be_made(folder):
    (folder / MAIN).write_text("{")
    (folder / f"{MAIN}.damaged-1.new").mkdir()
    assert (start(folder).write(), (folder / MAIN).read_text()) == (False, "{")


def test_zeros_at_the_start_of_many_past_games_cost_only_the_lines_that_they_hit(folder):
    line = (folder / PAST).read_text().splitlines()[1]
    lines = [json.dumps(json.loads(line) | {"id": f"{n:012x}"}) + "\n" for n in range(3000)]
    data = bytes(512) + "".join(lines).encode()[512:]
    (folder / PAST).write_bytes(data)
    session = start(folder)
    forfeit(session, 7)
    first_sound = 512 // len(lines[0]) + 1
    ids = [game.id for game in ledger(folder).games if game.deal == 3]
    assert (ids, copies(session, PAST)) == ([f"{n:012x}" for n in range(first_sound, 3000)], [data])


def test_our_files_are_ascii_so_that_a_save_as_ansi_changes_nothing(folder):
    session = start(folder)
    session.save(3, "José 塔 🃏")
    forfeit(session, 7)
    assert all(
        (folder / name).read_bytes().isascii() for name in (MAIN, BACKUP, PAST, "TOWERS3.DAT")
    )
    assert slot(start(folder), 3).saved.comment == "José 塔 🃏"


def test_an_older_file_that_was_saved_as_ansi_gets_its_text_from_the_backup(folder):
    data = (folder / MAIN).read_text(encoding="utf-8").encode("cp1252", "replace")
    (folder / MAIN).write_bytes(data)
    session = start(folder)
    assert (session.write(), stored(folder)["registered_to"]) == (True, "José Müller")
    assert copies(session, MAIN) == [data]


def test_closing_a_window_keeps_the_moves_that_the_terminal_made_since(tmp_path):
    window = start(tmp_path, 1)
    window.play(WINS[1][:1])
    window.write()
    terminal = start(tmp_path)
    terminal.play(WINS[1][1:5])
    assert (terminal.store(), window.store(), window.store()) == (None, None, None)
    assert (start(tmp_path).game.moves, rows(tmp_path)) == (WINS[1][:5], {})


def test_past_games_wait_through_a_restart_while_their_file_is_read_only(folder, monkeypatch):
    def read_only(path, mode="rb"):
        if mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return path.open(mode)

    with monkeypatch.context() as patch:  # A real chmod would not stop root.
        patch.setattr(past_file, "open_plain", read_only)
        session = start(folder)
        forfeit(session, 7, 8)
    assert (score(folder), stored(folder)["game"]["deal"], len(session.notices)) == ((2, 4), 8, 1)
    assert len(rows(folder)) == 4
    assert start(folder).write()
    assert (list(rows(folder).values())[4:], stored(folder)["waiting"]) == ([5, 7], [])


def test_a_disk_that_is_full_for_a_moment_leaves_no_damaged_line(folder, monkeypatch):
    def full(descriptor):
        monkeypatch.undo()
        os.ftruncate(descriptor, os.fstat(descriptor).st_size - 20)
        raise OSError(errno.ENOSPC, "No space left on device")

    session = start(folder)
    monkeypatch.setattr(os, "fsync", full)
    session.deal(7)
    assert (ledger(folder).damaged, "No space left" in session.notices[0]) == ([], True)
    assert (session.write(), ledger(folder).damaged, rows(folder)[5]) == (True, [], 5)


def test_half_a_line_that_an_older_release_left_is_set_aside(folder):
    data = b'{"format":2,"de\n' + (folder / PAST).read_bytes()
    (folder / PAST).write_bytes(data)
    session = start(folder)
    forfeit(session, 7)
    assert (ledger(folder).damaged, len(rows(folder)), copies(session, PAST)) == ([], 5, [data])


@pytest.mark.parametrize("lead", [" ", "\t", "\ufeff", "\ufeff ", " \ufeff"])
def test_a_line_may_start_with_a_blank_or_a_bom(folder, lead):
    before, lines = rows(folder), (folder / PAST).read_text().splitlines(keepends=True)
    (folder / PAST).write_text("".join(lead + line for line in lines), encoding="utf-8")
    assert (rows(folder), ledger(folder).damaged) == (before, [])


def test_a_damaged_line_shifts_no_number_of_a_new_line(folder):
    forfeit(start(folder), 7, 8, 9)
    assert rows(folder) == {1: 2, 2: 3, 3: 1, 4: 4, 5: 5, 6: 7, 7: 8}
    (folder / PAST).write_text((folder / PAST).read_text().replace('"deal":7', '"deal":?'))
    forfeit(start(folder), 10)
    assert rows(folder) == {1: 2, 2: 3, 3: 1, 4: 4, 5: 5, 7: 8, 8: 9}
    said = towers("--data-dir", folder, "show", "game:6").stderr
    assert "game 6 of TOWERS.GMS is damaged or gone" in said


def test_deleted_past_games_stay_deleted(folder):
    session = start(folder)
    session.autosave.store.delete_past_games()
    forfeit(session, 7)
    assert rows(folder) == {1: 5}


@dataclass
class Lesson(Record):
    tries: int = 0


@dataclass
class LargerProfile(Profile):
    lessons: dict[str, Lesson] = field(default_factory=dict)
    puzzles: dict[str, int] = field(default_factory=dict)
    history: list[Lesson] = field(default_factory=list)


def test_a_new_field_of_the_profile_gets_its_bad_values_from_the_backup():
    good = LargerProfile(lessons={"a": Lesson(2)}, puzzles={"b": 3}, history=[Lesson(4)])
    assert codec.decode(LargerProfile, json.loads(json.dumps(codec.encode(good))), []) == good
    spoilt = {"lessons": {"a": {"tries": "x"}}, "puzzles": {"b": []}, "history": 7}
    assert codec.decode(LargerProfile, spoilt, [], good) == good


def test_a_key_that_only_the_backup_has_is_kept_whatever_it_means(folder):
    backup = json.dumps(stored(folder) | {"lessons": {"a": 2}}).encode()
    (folder / BACKUP).write_bytes(backup)
    session = start(folder)
    forfeit(session, 7)
    assert copies(session, BACKUP) == [backup]


def test_a_line_may_end_with_a_comma(folder):
    before = rows(folder)
    (folder / PAST).write_text((folder / PAST).read_text().replace("\n", ",\n"))
    assert (rows(folder), ledger(folder).damaged) == (before, [])


def test_a_bad_value_is_quoted_as_the_file_has_it(folder):
    (folder / MAIN).write_text(json.dumps(stored(folder) | {"won": None}))
    session = start(folder)
    assert (session.write(), score(folder)) == (True, (2, 2))
    assert '"won" is "null"' in session.notices[0]


def test_the_stored_numbers_are_those_that_counting_the_rows_gives(folder):
    rng, session = random.Random(1), start(folder)
    for _ in range(25):
        if rng.random() < 0.4:
            session.deal(rng.randrange(1, 99))
        else:
            session.run("carry_on", rng.choice(ledger(folder).games))
            session.table.reset()
        session.play([rng.choice(list(session.board.moves()))])
    lines = [json.loads(line) for line in (folder / PAST).read_text().splitlines()]
    numbered = rows(folder)
    assert any("highest" in line for line in lines)
    (folder / PAST).write_text(
        "\n".join(json.dumps(line | {"number": 0, "highest": 0}) for line in lines)
    )
    assert rows(folder) == numbered
