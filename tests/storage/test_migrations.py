"""What an earlier release stored opens whole."""

import json
import shutil

import pytest

from helpers import TALL, figures, ledger, results, score, slot, start, stored
from reference import DATA, LOST, WINS
from towers.rules.history import count_moves
from towers.storage.folder import DataFolder
from towers.storage.records import DealKind, Placement, PointerMode
from towers.storage.store import Store


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA / "format-1", tmp_path / "data")


@pytest.mark.parametrize("starts_before", [0, 1, 2])
def test_format_1_opens_whole(folder, starts_before):
    for _ in range(starts_before):
        session = start(folder)
        session.close()
        assert (session.store(), stored(folder)["format"]) == (None, 2)
    session = start(folder)
    profile, game = session.profile, session.game
    assert (profile.won, profile.lost, profile.registered_to) == (12, 3, "Zoë")
    assert (session.options.mode, session.options.new_games) == (PointerMode.CLICK, DealKind.HARD)
    assert profile.window == Placement(1100, 700, 40, 30, maximised=False)
    assert (game.number, game.moves, game.played) == (1, WINS[1][:20], 12)
    numbered, typed = slot(session, 3).saved, slot(session, 4).saved
    assert numbered.comment == "Über 塔 🃏 {a} \\n $x [exit] %s"
    assert (numbered.game.moves, numbered.game.played) == (WINS[2][:9], 7)
    assert (str(typed.game.boards[0]), typed.game.moves) == (TALL, ["1h", "1h"])

    session.run("open_past")
    session.settle()
    summary = figures(session)
    assert (len(summary.outcomes), summary.best_streak, summary.won_alone) == (15, 12, 8)
    assert (summary.fewest_moves, summary.forfeits_judged) == (count_moves(WINS[3]), 3)
    assert results(folder) == [(21, "lost", 1)]

    session.run("previous")
    assert (session.game.number, score(folder), figures(session).streak) == (21, (12, 2), 12)
    session.run("previous")
    assert (score(folder), figures(session).streak, session.notices) == ((12, 3), -1, [])


def test_the_save_of_a_game_that_format_1_counted_is_not_counted_again(folder):
    save = {"format": 1, "deal": 1, "moves": "", "id": "845df56763d1"}
    (folder / "TOWERS5.DAT").write_text(json.dumps(save))
    session = start(folder)
    session.load(5)
    session.play(WINS[1])
    session.settle()
    assert score(folder) == (12, 3)


@pytest.mark.thorough
def test_a_format_1_game_past_todays_limit_of_moves_opens_whole(tmp_path):
    moves = ["1a", *["ad", "da"] * 90_000]
    game = {"deal": 1, "moves": " ".join(moves), "own_moves": True}
    (tmp_path / "TOWERS.DAT").write_text(json.dumps({"format": 1, "game": game, "previous": {}}))
    session = start(tmp_path)
    assert session.game.moves == moves
    session.run("new")
    assert (results(tmp_path), session.notices) == ([(1, "lost", len(moves))], [])


def test_a_loss_that_format_1_had_reset_is_not_taken_back_or_counted_again(folder):
    data = stored(folder) | {"won": 0, "lost": 0, "statistics": {"results": "", "last_losses": {}}}
    (folder / "TOWERS.DAT").write_text(json.dumps(data))
    session = start(folder)
    for _ in range(2):
        session.run("previous")
    session.close()
    assert score(folder) == (0, 0)


def test_format_2_opens_whole(tmp_path):
    folder = shutil.copytree(DATA / "format-2", tmp_path / "data")
    session = start(folder)
    game, options, past = session.game, session.options, ledger(folder)
    assert (score(folder), options.deck, options.text_size) == ((13, 4), "large-print", 1)
    assert (game.number, game.seconds, game.take_backs, game.coached) == (2, 75, 2, True)
    assert [list(line.moves) for line in game.abandoned] == [WINS[2][:9]]
    assert (slot(session, 3).saved.comment, slot(session, 3).saved.game.line) == (
        "Über 塔",
        game.line,
    )
    assert str(slot(session, 4).saved.game.boards[0]) == TALL
    assert [row[:2] for row in results(folder)] == [
        (21, "lost"),
        (1, "lost"),
        (2026122500, "won"),
        (None, "unfinished"),
    ]
    assert (past.par, past.games[2].day, len(past.practised)) == ({2026122500: 42}, "2026-12-25", 1)
    assert (len(figures(session).outcomes), past.damaged, session.notices) == (17, [], [])
    session.run("carry_on", past.games[1])
    assert (session.game.moves, score(folder)) == (LOST, (13, 3))


def test_the_store_alone_makes_the_previous_game_of_format_1_the_first_past_game(folder):
    stores = [Store(DataFolder(folder)) for _ in range(2)]
    assert [store.flush() for store in stores] == [True, True]
    assert (stored(folder)["format"], results(folder)) == (2, [(21, "lost", 1)])
    assert len((folder / "TOWERS.GMS").read_text().splitlines()) == 1


@pytest.mark.parametrize(
    ("name", "counts", "in_progress", "past_deals"),
    [
        ("3f5c1d5", (1, 1), 3, [2]),
        ("then-b3b0152", (2, 2), 5, [2, 3, 1, 4]),
        ("then-3f5c1d5-again", (2, 3), 6, [2, 3, 1, 4, 5]),
    ],
)
def test_what_the_releases_left_opens_whole(tmp_path, name, counts, in_progress, past_deals):
    folder = shutil.copytree(DATA / "releases" / name, tmp_path / "data")
    session = start(folder)
    summary = figures(session)
    assert (score(folder), session.game.number, session.game.moves) == (counts, in_progress, ["1a"])
    assert (session.profile.registered_to, slot(session, 3).saved.comment) == (
        "José Müller",
        "Über 塔",
    )
    assert [game.deal for game in ledger(folder).games] == past_deals
    assert (len(summary.outcomes), summary.fewest_moves) == (sum(counts), 29)
    assert session.profile.earlier.unjudged == {"1": "21"} | ({"2": "5"} if "again" in name else {})
    assert len(session.notices) == len(list(folder.glob("*.kept-1"))) == ("again" in name)


@pytest.mark.parametrize("fewest", [81, 81.0, " 81"])
def test_the_shortest_win_of_format_1_loses_its_52_moves_however_it_is_written(tmp_path, fewest):
    data = {"format": 1, "statistics": {"fewest_moves": fewest}}
    (tmp_path / "TOWERS.DAT").write_text(json.dumps(data))
    assert start(tmp_path).profile.earlier.fewest_moves == 29
