"""The review's timeline, told lines, Explore and the panel after a win."""

from functools import partial
from gettext import NullTranslations

import pytest

from reference import LOST, WINS
from towers import deal, language
from towers.ui.dialogs.base import text_width
from towers.ui.panels.timeline import LEGEND, draw_sign
from towers.ui.table.mark_kinds import MarkKind


@pytest.fixture
def reviewed(game):
    game.type(LOST)
    game.menu("Review game")
    game.rest()
    return game


def test_the_timeline_goes_to_a_position_by_key_and_by_click(reviewed):
    game = reviewed
    assert game.marked(MarkKind.LOSING) == [game.point("9")]
    visited = []
    for key in ("Left", "Right", "Right", "Home", "Left", "End"):
        game.key(key)
        visited.append(game.session.history.played)
    assert visited == [10, 11, 12, 0, 0, 14]
    game.rest()
    bar = game.window.mode_bar  # It makes a new timeline whenever its buttons change.
    timeline = game.wait(lambda: len(bar.timeline.middles) == 12 and bar.timeline)
    timeline.event_generate("<ButtonPress-1>", x=round(timeline.middles[7]), y=5)
    assert game.marked(MarkKind.PLAYED, MarkKind.PLAYED_TARGET) == list(map(game.point, LOST[7]))
    game.assert_picture_is_the_game()
    game.key("Escape")
    assert (game.session.history.moves, game.game.played) == (LOST, 14)
    game.ctrl("t" * 3)  # Out of the dead end, whose bar offers the review.
    assert game.table.layout.reserved == 0
    game.assert_picture_is_the_game()


def test_the_kinds_of_mark_differ_in_shape(game):
    shapes = set()
    for kind in [*LEGEND, None]:
        draw_sign(game.canvas, kind, 0, 0, 6)
        image = game.canvas.itemcget(game.canvas.find_withtag("sign")[-1], "image")
        clear = partial(game.root.tk.call, image, "transparency", "get")
        shapes.add(tuple(int(clear(x, y)) for x in range(19) for y in range(19)))
    assert len(shapes) == 5


def test_a_drag_in_a_review_explores_and_the_lost_line_can_be_reviewed(reviewed):
    game = reviewed
    game.drag("21")
    game.rest()
    assert (game.game.moves, bool(game.marked(MarkKind.KEEPS_WIN))) == (LOST, True)
    game.press_panel(game.window.mode_bar, "Carry on from here")
    assert (game.game.moves, game.window.mode_bar.frame) == ([*LOST[:11], "21"], None)
    game.menu("Review game")
    game.press_panel(game.window.mode_bar, "Taken back (1)")
    game.rest()
    assert (game.session.history.moves, game.marked(MarkKind.LOSING)) == (LOST, [game.point("9")])


def test_a_line_is_stepped_by_button_key_and_wheel(reviewed):
    game, bar = reviewed, reviewed.window.mode_bar
    game.press_panel(bar, "Better move")
    game.rest()
    played = [game.session.history.played]
    for step in (partial(game.press_panel, bar, "Next"), partial(game.key, "Right")):
        step()
        played.append(game.session.history.played)
    assert played[0] == 11 < played[1] < played[2]
    game.turn_wheel_up()
    assert game.session.history.played == played[1]
    game.assert_picture_is_the_game()
    game.key("Escape")
    assert game.marked(MarkKind.LOSING) == [game.point("9")]


def test_explore_marks_every_move_and_answers_a_card_by_click_or_key(game):
    game.type(LOST[:11])
    game.ctrl("e")
    game.rest()
    verdicts = game.session.move_verdicts
    marked = game.marked(MarkKind.KEEPS_WIN, MarkKind.LOSES, MarkKind.DEPENDS)
    assert sorted(marked) == sorted({game.point(move[0]) for move in verdicts})
    game.key("9")
    assert game.point("2") in game.marked(MarkKind.LOSES)
    game.key("Escape")
    game.click("AS")
    game.rest()
    assert game.session.bar.caption == "About the A♠"
    game.key("Escape", "Escape")
    assert (game.session.bar, game.game.moves) == (None, LOST[:11])


def test_the_panel_after_a_win_stays_and_offers_what_comes_next(game):
    game.session.run("register", "Ada")
    game.type(WINS[1])
    game.idle()
    panel = game.window.win_panel
    assert list(game.panel_buttons(panel)) == [
        "Review",
        "Try for par",
        "Copy result",
        "New game",
        "Close",
    ]
    game.click((5, 5))
    game.key("y")
    assert "Par is 23" in game.root.clipboard_get()
    game.press_panel(panel, "Try for par")
    assert (panel.frame, game.game.board, game.marks.status) == (None, deal(1), "0 moves, par 23")
    game.type(WINS[1])
    game.wait(lambda: panel.frame)
    game.key("Escape")
    assert (panel.frame, game.shown_score()) == (None, (1, 0))


def test_the_clock_ticks_only_while_it_shows_and_the_window_is_in_use(game):
    game.session.run("set_options", moves_and_time=True)
    game.type(["70"])
    game.session.run("set_in_use", True)
    first = game.marks.status
    assert first.startswith("1 move ")
    game.wait(lambda: game.marks.status != first)
    game.canvas.event_generate("<FocusOut>")
    game.idle()


def test_a_bar_grows_with_the_cards(reviewed):
    heights = []
    for size in ((700, 500), (1900, 1000)):
        reviewed.resize(*size)
        heights.append(reviewed.window.mode_bar.buttons["close"].winfo_reqheight())
    assert heights[1] > heights[0] * 1.1


def test_in_a_small_window_the_panel_fits_and_replaces_the_clock(open_game):
    game = open_game(1, moves_and_time=True, text_size=3)
    game.type(WINS[1])
    game.rest()
    game.root.minsize(1, 1)
    game.resize(640, 480)
    assert (game.window.win_panel.frame.winfo_reqwidth() <= 640, game.marks.status) == (True, "")


class Repeated(NullTranslations):
    def __init__(self, times):
        super().__init__()
        self.times = times

    def gettext(self, message):
        return message + f" {message.replace('&', '')}" * (self.times - 1)


def test_a_bar_wraps_when_its_caption_and_buttons_do_not_fit_in_a_row(reviewed, monkeypatch):
    reviewed.resize(640, 400)
    bar = reviewed.window.mode_bar
    one_row = bar.frame.winfo_reqheight()
    # Fonts differ from one system to another, so measure how much text overflows the row.
    words = " ".join(button["text"] for button in bar.buttons.values())
    times = 640 // text_width(bar.frame, words, font=bar.font()) + 1
    monkeypatch.setattr(language, "_catalogue", Repeated(times))
    reviewed.key("Left", "Right")
    reviewed.root.update()
    labels = [part for part in bar.frame.winfo_children() if part.winfo_class() == "Label"]
    assert len(labels) == len(bar.buttons) + 1
    assert all(label.winfo_width() == label.winfo_reqwidth() for label in labels)
    assert one_row < bar.frame.winfo_reqheight() == reviewed.table.layout.reserved
