"""Each way in which a player could lose a game, and the file that keeps them all."""

import json
from functools import partial

import pytest

from helpers import TALL, figures, ledger, results, score, start, stored
from reference import WINS
from towers.errors import TowersError
from towers.rules.game import MOST_MOVES
from towers.rules.history import Mover, count_moves
from towers.storage.ledger import open_past_game


@pytest.fixture
def played(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1][:2])
    session.write()
    return session


def kept(folder):
    """The moves of the game in progress and of every past game."""
    session = start(folder)
    past = [open_past_game(session.folder, game).moves for game in ledger(folder).games]
    return [*past, session.game.moves]


def test_an_untouched_game_does_not_displace_the_previous_one(played, tmp_path):
    played.run("new")
    played.run("new")
    played.load(1)
    played.run("previous")
    assert (played.game.moves, score(tmp_path)) == (WINS[1][:2], (0, 0))


@pytest.mark.parametrize("idle_does", ["nothing", "new game", "option", "hint"])
def test_an_idle_copy_does_not_displace_the_played_game(tmp_path, idle_does):
    one, idle = start(tmp_path, 1), start(tmp_path)
    one.play(WINS[1][:5])
    one.store()
    {
        "nothing": bool,
        "new game": partial(idle.run, "new"),
        "option": lambda: idle.run("set_options", neighbours=True),
        "hint": partial(idle.run, "hint"),
    }[idle_does]()
    idle.settle()
    assert idle.store() is None
    assert kept(tmp_path) == [WINS[1][:5]]


def test_an_idle_copy_does_not_take_back_the_moves_of_the_game_that_it_resumed(played, tmp_path):
    idle = start(tmp_path)
    played.play(WINS[1][2:5])
    assert (played.store(), idle.store(), kept(tmp_path)) == (None, None, [WINS[1][:5]])


def test_two_copies_that_both_play_keep_both_lines(played, tmp_path):
    other = start(tmp_path)
    played.play(["5d"])
    other.play(["1d"])
    assert (played.store(), other.store()) == (None, None)
    lines = [["70", "3a", "5d"], ["70", "3a", "1d"]]
    assert kept(tmp_path) == lines
    start(tmp_path, 2)
    assert (kept(tmp_path), score(tmp_path)) == ([*lines, []], (0, 1))


@pytest.mark.parametrize(
    ("leave", "result"),
    [
        (lambda session: session.run("new"), "lost"),
        (lambda session: session.load(1), "unfinished"),
        (lambda session: (session.run("paste", TALL), session.say_yes()), "unfinished"),
    ],
)
def test_a_game_is_kept_whole_whatever_displaces_it(played, tmp_path, leave, result):
    played.run("take_back")
    played.play(["1a", "ad"])
    played.run("take_back")
    played.run("note_coaching", played.game)
    played.game.seconds = 75
    leave(played)
    (past,) = ledger(tmp_path).games
    assert (past.deal, past.result.value, past.moves, past.coached) == (1, result, 2, True)
    game = open_past_game(played.folder, past)
    assert (game.moves, game.played, game.take_backs) == (["70", "1a", "ad"], 2, 2)
    assert game.abandoned == [(("70", "3a"), (Mover.PLAYER,) * 2)]
    assert game.seconds >= 75


def test_a_game_that_is_carried_on_keeps_its_row(played, tmp_path):
    played.deal(2)
    played.play(["1a"])
    played.run("carry_on", ledger(tmp_path).games[0])
    played.run("take_back")
    played.play(["1a"])
    played.run("previous")
    played.run("previous")
    played.table.reset()
    played.play(WINS[1])
    assert results(tmp_path) == [(1, "won", count_moves(WINS[1])), (2, "unfinished", 1)]


def test_loading_asks_when_only_the_restore_list_is_unsaved(played):
    played.save(3)
    played.run("load", played.slot(3).slot.saved)
    assert played.questions == []
    played.play(["5d"])
    played.run("take_back")
    played.run("load", played.slot(1).slot.saved)
    assert (len(played.questions), played.game.number) == (1, 1)


@pytest.fixture
def three(tmp_path):
    session = start(tmp_path)
    for number in (1, 2, 3, 4):
        session.deal(number)
        session.play(["1a"])
    return session


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[:50],
        lambda line: b"\xff\0" * 9,
        lambda line: b"[" * 100_000,
        lambda line: b"7",
        lambda line: line.replace(b'"played":1', b'"played":[]'),
        lambda line: line.replace(b'"deal":2', b'"deal":1e999'),
        lambda line: line.replace(b'"deal":2', b'"deal":-2'),
        lambda line: line.replace(b'"id":"', b'"id":"' + b"x" * 2**21),
    ],
)
def test_a_damaged_line_costs_only_itself(three, tmp_path, damage):
    lines = (tmp_path / "TOWERS.GMS").read_bytes().splitlines()
    (tmp_path / "TOWERS.GMS").write_bytes(b"\n".join([lines[0], damage(lines[1]), lines[2][:99]]))
    three.run("new")
    # The torn last line was the previous game, which TOWERS.DAT still held.
    assert [past.deal for past in ledger(tmp_path).games] == [1, 3, 4]
    assert kept(tmp_path) == [["1a"], ["1a"], ["1a"], []]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_the_file_goes_on_after_notepad_has_saved_it(three, tmp_path, encoding):
    path = tmp_path / "TOWERS.GMS"
    text = path.read_text()
    path.unlink()
    path.with_name("towers.gms").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    three.run("new")
    assert (len(figures(three).outcomes), ledger(tmp_path).damaged) == (4, [])


def test_a_past_game_with_an_illegal_move_gets_a_message(three, tmp_path):
    path = tmp_path / "TOWERS.GMS"
    path.write_text(path.read_text().replace('"1a"', '"11"', 1))
    with pytest.raises(TowersError, match=r"Game 1 of TOWERS\.GMS .* at move 1"):
        three.run("carry_on", ledger(tmp_path).games[0])
    assert three.game.number == 4


def test_a_game_that_cannot_be_added_waits_and_is_added_once(played, tmp_path):
    (tmp_path / "TOWERS.GMS").mkdir()
    played.run("new")
    assert "TOWERS.GMS cannot be written" in played.notices[0]
    assert (score(tmp_path), stored(tmp_path)["game"]["id"]) == ((0, 1), played.game.id)
    (tmp_path / "TOWERS.GMS").rmdir()
    (tmp_path / "TOWERS.DAT.new").mkdir()
    assert (played.write(), played.write()) == (False, False)
    (tmp_path / "TOWERS.DAT.new").rmdir()
    assert played.write()
    assert (score(tmp_path), json.loads((tmp_path / "TOWERS.GMS").read_text())["deal"]) == (
        (0, 1),
        1,
    )


@pytest.mark.thorough
def test_two_games_of_the_greatest_length_fit_the_files(tmp_path):
    session, hops = start(tmp_path), ["1a", *["ad", "da"] * (MOST_MOVES // 2)][:MOST_MOVES]
    for number in (1, 2):
        session.deal(number)
        session.table.play(hops, Mover.COACH)
    assert (session.write(), session.notices, kept(tmp_path)) == (True, [], [hops, hops])


def test_a_copy_that_only_notes_the_coach_has_not_played(played, tmp_path):
    other = start(tmp_path)
    other.run("note_coaching", other.game)
    other.store()
    played.deal(2)
    played.store()
    assert (start(tmp_path).game.number, results(tmp_path)) == (2, [(1, "lost", 2)])


def test_a_shown_win_played_from_an_earlier_save_is_no_win(played, tmp_path):
    played.save(3)
    played.table.offer_win(WINS[1][2:])
    played.load(3)
    played.play(WINS[1][2:])
    assert [result for _, result, _ in results(tmp_path)] == ["shown"]
