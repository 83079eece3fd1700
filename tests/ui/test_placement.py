"""The window on screens of every size."""

import pytest

from towers.ui import placement, theme
from towers.ui.dialogs.help import HelpWindow
from towers.ui.placement import share_screen
from towers.ui.table.layout import Rect

BAR = (590, 42)


def frame(window):
    return Rect(
        window.winfo_rootx(), window.winfo_rooty(), window.winfo_width(), window.winfo_height()
    )


@pytest.mark.parametrize(
    "screen", [(640, 480), (1024, 600), (768, 1366), (1366, 768), (1920, 1080), (3840, 2160)]
)
def test_the_first_window_fits_its_screen_and_uses_most_of_one_side(screen):
    width, height = placement.first_size(screen, BAR, unit=17)
    assert (width <= screen[0] - 8, height + 80 <= screen[1]) == (True, True)
    assert max(width / screen[0], height / screen[1]) > 0.7


def test_the_table_and_every_word_of_the_bar_fit_640_by_480(game):
    width, height = game.root.minsize()
    assert (width <= 632, height + 80 <= 480) == (True, True)
    game.resize(632, 400)
    assert game.table.layout.cell(1, 9).corners[2] < 632
    for widget in (*game.controls.buttons.values(), *game.controls.scores.values()):
        assert widget.winfo_width() >= widget.winfo_reqwidth()
        assert frame(widget).overlap(frame(game.root)) == frame(widget).overlap(frame(widget))


def test_the_window_widens_for_the_bar_in_large_text(game):
    game.resize(640, 400)
    theme.set_text_size(game.root, 5)
    assert game.controls.bar.winfo_reqwidth() > 700
    game.wait(lambda: game.root.winfo_width() >= game.controls.bar.winfo_reqwidth())


def test_f11_fills_the_screen_and_is_not_remembered(open_game):
    game = open_game(1)
    game.resize(900, 600)
    game.idle()
    for width in (game.root.winfo_screenwidth(), 900, game.root.winfo_screenwidth()):
        game.key("F11")
        game.wait(lambda width=width: game.table.layout.width == width)
        game.idle()  # Each size stays until the window has had its turn to remember it.
    game.exit()
    assert open_game().table.layout.width == 900


def test_help_opens_beside_the_first_window_which_goes_back_afterwards(game):
    screen = Rect(0, 0, game.root.winfo_screenwidth(), game.root.winfo_screenheight())
    if screen.width < 1920:
        pytest.skip("the screen has no room for both")
    before = placement.place_of(game.root)
    guide = HelpWindow(game.root, game.window.appearance.deck, game.window.appearance.change_text)
    guide.raise_up()
    game.wait(lambda: guide.winfo_viewable() and not frame(guide).overlap(frame(game.root)))
    for window in (frame(guide), frame(game.root)):
        assert window.overlap(screen) == window.width * window.height
    game.wait(lambda: guide.page.winfo_width() >= theme.em(guide) * 30)
    guide.destroy()
    game.wait(lambda: placement.place_of(game.root) == before)


SCREEN, UNIT = Rect(100, 0, 1920, 1080), 16


@pytest.mark.parametrize("width", [640, 1000, 1356])
def test_help_stands_beside_the_table_wherever_that_is(width):
    for x in range(100, 2020 - width, 37):
        table_x, help_x, help_width = share_screen(Rect(x, 0, width, 700), SCREEN, UNIT, True)
        table, guide = Rect(table_x, 0, width, 1), Rect(help_x, 0, help_width, 1)
        assert (table.overlap(SCREEN), guide.overlap(SCREEN)) == (width, help_width)
        assert (table.overlap(guide), help_width >= 32 * UNIT) == (0, True)
        has_room = max(x - 100, 2020 - width - x) >= 32.5 * UNIT
        assert (table_x == x) == has_room


@pytest.mark.parametrize(("width", "movable"), [(1600, True), (1356, False)])
def test_the_table_stays_where_moving_it_would_not_do(width, movable):
    assert share_screen(Rect(200, 0, width, 700), SCREEN, UNIT, movable) == (200, 1252, 768)
