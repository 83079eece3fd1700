import json

import pytest

from helpers import ledger, results, score, start
from reference import DATA, WINS
from towers import deal, is_winnable, solve
from towers.play.dealer import first_of
from towers.play.statistics import days_played
from towers.storage.records import DealKind

KINDS = [(DealKind.EASY, 2), (DealKind.MEDIUM, 3), (DealKind.HARD, 4)]


@pytest.mark.thorough
@pytest.mark.parametrize(("kind", "depots"), KINDS)
def test_kinds_of_deal_agree_with_the_reference(kind, depots):
    expected = json.loads((DATA / "depots-needed.json").read_text())[str(depots)]
    numbers = iter(range(1, 101))
    assert [first_of(kind, numbers) for _ in expected] == expected


@pytest.mark.parametrize(("kind", "depots"), KINDS)
def test_new_games_of_a_kind_agree_with_the_solver(tmp_path, kind, depots):
    session = start(tmp_path, 1)
    session.run("set_options", new_games=kind)
    session.run("new")
    session.settle()
    first = session.game.number
    session.run("new")  # The next one was found ahead, and comes at once.
    assert len({1, first, session.game.number}) == 3
    for number in (first, session.game.number):
        assert min(k for k in (2, 3, 4) if solve(deal(number), k)) == depots
    session.settle()


def days_deal(session, day):
    session.run("today", day)
    session.settle()
    return session.game


def test_a_days_deal_is_the_first_winnable_one(tmp_path):
    day = next(day for day in range(10, 29) if not is_winnable(deal(2027010000 + day * 100)))
    number = days_deal(start(tmp_path), f"2027-01-{day}").number
    verdicts = [is_winnable(deal(n)) for n in range(2027010000 + day * 100, number + 1)]
    assert verdicts == [False] * (len(verdicts) - 1) + [True]


def test_a_days_deal_resumes_on_the_table_and_from_the_past_games(tmp_path):
    session, day = start(tmp_path), "2026-12-25"
    line = solve(days_deal(session, day).board)
    session.play(line[:3])
    assert (days_deal(session, day).moves, score(tmp_path)) == (line[:3], (0, 0))
    for number in (1, 2):
        session.deal(number)
        session.play(["1a"])
    assert days_played(ledger(tmp_path)) == {day: False}
    assert (days_deal(session, day).moves, score(tmp_path)) == (line[:3], (0, 1))
    session.play(line[3:])
    assert days_played(ledger(tmp_path)) == {day: True}
    assert days_deal(session, day).moves == []


def test_choosing_the_deal_on_the_table_carries_on_unless_it_is_won(tmp_path):
    session = start(tmp_path, 1)
    session.play(WINS[1][:3])
    session.write()
    session = start(tmp_path, 1)
    session.run("paste", " #1\n")
    assert (session.game.played, score(tmp_path), results(tmp_path)) == (3, (0, 0), [])
    session.play(WINS[1][3:])
    session.run("deal", 1)
    assert session.game.played == 0
