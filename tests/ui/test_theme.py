"""Text of any size, and the menus' signs."""

from tkinter import ttk

import pytest

from towers.ui import platform, theme
from towers.ui.dialogs.help import HelpWindow
from towers.ui.table.mark_kinds import Marks


def test_one_step_changes_all_text_and_step_0_brings_it_back(game):
    root, canvas = game.root, game.canvas
    guide = HelpWindow(root, game.window.appearance.deck, game.window.appearance.change_text)
    menu = game.controls.popup("more")

    def sizes():
        root.update_idletasks()
        fonts = [menu["font"], guide.page.text["font"], guide.page.text.tag_cget("title", "font")]
        for tag in ("line", "felt"):
            text = next(item for item in canvas.find_withtag(tag) if canvas.type(item) == "text")
            fonts.append(canvas.itemcget(text, "font"))
        heights = [int(root.tk.call("font", "metrics", font, "-linespace")) for font in fonts]
        return [*heights, guide.tabs.winfo_reqwidth(), game.controls.bar.winfo_reqheight()]

    game.window.marker.overlay.show(game.table.layout, game.game.board, Marks(line="A line."))
    normal = sizes()
    assert theme.set_text_size(root, 4) == 4
    *growth, of_bar = (large / small for large, small in zip(sizes(), normal, strict=True))
    assert all(1.3 < times < 1.9 for times in growth)
    if platform.is_x11(root):
        assert 1.3 < of_bar < 1.9
    else:  # The frame of a native button keeps its thickness, so only the room inside it grows.
        assert sizes()[-1] - normal[-1] >= sizes()[0] - normal[0]
    theme.set_text_size(root, 0)
    assert sizes() == normal


def test_the_keys_work_while_help_has_the_focus(game):
    game.key("F1")
    game.wait(lambda: isinstance((game.root.focus_get() or game.root).winfo_toplevel(), HelpWindow))
    steps = []
    for key in ("plus", "plus", "minus", "0"):
        game.key(f"Control-Key-{key}")
        steps.append(game.session.options.text_size)
    assert steps == [1, 2, 1, 0]


def test_every_step_differs_and_there_is_a_first_and_a_last(game):
    widths = []
    for step in theme.TEXT_STEPS:
        theme.set_text_size(game.root, step)
        widths.append(int(game.root.tk.call("font", "measure", "TkDefaultFont", "Take back move")))
    if platform.can_draw_symbols(game.root):  # Without Xft a font comes in a few sizes only.
        assert widths == sorted(set(widths))
    assert widths[-1] > widths[0] * 1.5
    assert [theme.set_text_size(game.root, step) for step in (-99, 99)] == [-2, 6]


@pytest.mark.parametrize("screen", [(640, 480), (1024, 600)])
def test_text_grows_only_while_the_bar_and_the_longest_menu_fit(game, monkeypatch, screen):
    monkeypatch.setattr(game.root, "winfo_screenwidth", lambda: screen[0])
    monkeypatch.setattr(game.root, "winfo_screenheight", lambda: screen[1])
    assert theme.set_text_size(game.root, 6) > 0
    menu = game.controls.popup("more")
    game.root.update_idletasks()
    assert menu.winfo_reqheight() <= screen[1]
    assert game.controls.bar.winfo_reqwidth() <= screen[0]


@pytest.mark.parametrize("step", [0, 6])
def test_ticks_are_dark_and_as_large_as_the_text(game, step):
    if not platform.is_x11(game.root):
        pytest.skip("the system draws the menus")
    call, menu = game.root.tk.call, game.controls.popup("coach")
    theme.set_text_size(game.root, step)
    menu.post(0, 0)
    game.wait(menu.winfo_viewable)
    game.root.update()
    owner, index = game.entries["Automatic moves"]
    image = owner.entrycget(index, "selectimage")
    rows = game.root.tk.splitlist(call(image, "data", "-background", "white"))
    assert sum(theme.INK in str(row) for row in rows) >= theme.em(menu) * 0.45
    menu.unpost()


def test_the_focused_button_differs_from_the_default_one(game):
    if not platform.is_x11(game.root):
        pytest.skip("the system draws the buttons")
    lookup = ttk.Style(game.root).lookup
    assert len({str(lookup("TButton", "background", [s])) for s in ("alternate", "focus")}) == 2
