"""What all dialogs share."""

from tkinter import ttk

import pytest

from helpers import wait_until
from towers.ui import platform
from towers.ui.app import open_display
from towers.ui.dialogs.base import Dialog


@pytest.fixture
def root(screen):
    root = open_display()
    root.geometry("800x600+100+100")
    root.deiconify()
    wait_until(root.winfo_viewable, root.update)
    yield root
    root.update_idletasks()
    root.destroy()


def test_tab_reaches_a_deep_field_as_soon_as_the_dialog_shows(root):
    dialog, next_stop = Dialog(root, "Deep"), []
    first = ttk.Entry(dialog.body)
    first.pack()
    frame = ttk.Frame(dialog.body)
    frame.pack()
    deep = ttk.Entry(frame)
    deep.pack()
    dialog.add_button("OK", dialog.close)
    dialog.bind("<Map>", lambda event: next_stop.append((event.widget, first.tk_focusNext())), True)
    dialog.show(first)
    wait_until(deep.winfo_viewable, root.update)
    assert dict(next_stop)[dialog] is deep


@pytest.mark.parametrize("low", [False, True])
def test_a_low_dialog_leaves_the_upper_half_clear(root, low):
    dialog = Dialog(root, "Question")
    dialog.show(dialog.add_button("OK", dialog.close), low)
    wait_until(dialog.winfo_viewable, root.update)
    top = dialog.winfo_rooty() - root.winfo_rooty()
    assert (top > 300) == low
    assert top + dialog.winfo_height() <= 600


def test_a_label_brings_its_own_mnemonic(root):
    dialog, pressed = Dialog(root, "Keys"), []
    button = dialog.add_button("Li&zenzen", lambda: pressed.append(True))
    dialog.show(button)
    wait_until(lambda: root.focus_get() is button, root.update)
    for key in ("<Alt-l>", "<z>", "<Alt-z>"):
        button.event_generate(key)
    assert (str(button["text"]), int(button["underline"]), pressed) == ("Lizenzen", 2, [True])


def test_text_and_buttons_are_plain_without_xft(root, monkeypatch):
    monkeypatch.setattr(platform, "can_draw_symbols", lambda widget: False)
    dialog = Dialog(root, "Signs")
    assert str(dialog.paragraph("“Tea”")["text"]) == '"Tea"'
    assert str(dialog.add_button("Open…", dialog.close)["text"]) == "Open..."
