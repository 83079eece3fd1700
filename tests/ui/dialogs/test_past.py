"""Past games, Statistics and the calendar."""

from datetime import date, timedelta
from gettext import NullTranslations

import pytest

from driver import button_in
from helpers import score, start
from reference import LOST, WINS
from towers import language, solve
from towers.ui import platform
from towers.ui.dialogs.base import text_width
from towers.ui.dialogs.deals import CalendarDialog
from towers.ui.dialogs.statistics import trend


@pytest.fixture
def game(open_game, folder):
    session = start(folder)
    session.run("register", "Ada")
    for number, moves in [(2, WINS[2]), (1, LOST), *[(21, ["1a"])] * 30]:
        session.deal(number)
        session.play(moves)
    session.deal(3)
    session.settle()
    return open_game(animation="off", automatic_moves=False)


def opened(game, label):
    game.menu(label)
    game.rest()
    return game.dialog


def column(dialog, name):
    tree = dialog.list.tree
    return [str(tree.set(row, name)) for row in tree.get_children()]


def test_the_list_scrolls_sorts_and_filters(game):
    dialog = opened(game, "Past games…")
    assert (column(dialog, "number")[0], column(dialog, "result")[0]) == ("32", "lost, no win")
    game.key("End")
    assert (column(dialog, "number")[-1], column(dialog, "par")[-1]) == ("1", "9")
    assert button_in(dialog, "Carry on").instate(["disabled"])
    game.key("Right", "Right", "space", "space")
    assert column(dialog, "deal")[:3] == ["1", "2", "21"]
    game.key("Alt-o")
    assert column(dialog, "result") == ["lost, winnable"]


@pytest.mark.parametrize(
    ("button", "shown", "lost"), [("Review", 11, 31), ("Carry on", 14, 30), ("Play again", 0, 31)]
)
def test_a_past_game_is_opened_in_three_ways(game, folder, button, shown, lost):
    opened(game, "Past games…").filter.invoke()
    game.answer(button)
    game.assert_picture_is_the_game()
    assert (game.root.title(), game.session.history.played) == ("Towers - Deal 1", shown)
    assert score(folder) == (1, lost)


def test_statistics_judge_forfeited_deals_while_they_show(game):
    dialog = opened(game, "Statistics…")
    texts = [str(label["text"]) for label in dialog.figures[0].master.winfo_children()]
    figures = dict(zip(texts[::2], texts[1::2], strict=True))
    assert (figures["Win rate"], figures["Current streak"]) == ("3%", "31 lost")
    assert figures["Forfeited deals that could have been won"] == "1 of 31"
    assert float(figures["Moves over par, on average"]) == len(WINS[2]) - 52 - 9
    charts = dialog.win_chart, dialog.par_chart
    assert [len(chart.plot.find_withtag("dot")) for chart in charts] == [32, 1]


class Longer(NullTranslations):
    def gettext(self, message):
        return f"{message} in a longer language"


def test_columns_and_the_calendar_follow_the_translation(game, monkeypatch):
    menu, index = game.entries[platform.plain(game.root, "Past games…")]
    monkeypatch.setattr(language, "_catalogue", Longer())
    menu.invoke(index)
    game.rest()
    tree = game.dialog.list.tree
    assert column(game.dialog, "result")[0] == "lost, no win in a longer language"
    for name in tree["columns"]:
        assert tree.column(name, "width") > text_width(tree, *column(game.dialog, name))
    game.key("Escape")
    monkeypatch.setattr("towers.ui.dialogs.deals.first_weekday", lambda: 0)
    sheet = CalendarDialog(game.root, game.session).sheet
    assert sheet.itemcget(sheet.find_all()[0], "text") == "Mon in a longer language"
    assert sheet.bbox(sheet.find_all()[0])[0] >= -1


def test_the_trend_compares_the_last_wins_with_those_before():
    said = trend([30] * 5 + [8] * 10 + [3] * 10)
    assert said == "Your last 10 wins were 3.0 over par, and the 10 before them 8.0."


def test_the_calendar_opens_an_earlier_day_and_shows_the_streak(game):
    yesterday = date.today() - timedelta(1)
    opened(game, "Today's deal…")
    game.key("Right", "Left", "Return")
    game.rest()
    assert game.root.title().endswith(f" of {yesterday}")
    game.type(solve(game.session.board))
    dialog = opened(game, "Today's deal…")
    game.key("Left")
    assert (dialog.streak["text"], len(dialog.sheet.find_withtag("won"))) == (
        "Your streak is 1 day.",
        1,
    )
