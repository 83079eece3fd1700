"""Keys on other layouts. X11's are real, and what macOS would report is played on Linux."""

import ctypes
import subprocess
import sys
import tkinter as tk
from types import SimpleNamespace

import pytest

from helpers import wait_until
from player import xdotool
from towers import language
from towers.rules.deals import deal
from towers.ui import keyboard, platform

# X11's numbers for keys, by what they are on a US keyboard.
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
KEYS = {key: first + offset for first, row in ROWS.items() for offset, key in enumerate(row)}
KEYS |= {"ctrl": 37, "shift": 50, "alt": 64, "caps": 66, "pad_plus": 86}

RUSSIAN = {
    "&Options": "&Настройки",
    "&Click": "&Щелчок",
    "&Coach": "&Тренер",
    "&Hint": "&Хинт",
    "&Next": "&Шаг",
    "&Licences": "&Лицензии",
}


@pytest.fixture
def set_layout(screen):
    if sys.platform != "linux":
        pytest.skip("it needs X11")
    yield lambda layout: subprocess.run(["setxkbmap", *layout.split()], check=True)
    subprocess.run(["setxkbmap", "us"], check=True)


def press(chords):
    """Press real keys, named by their places on a US keyboard, as in "3 a ctrl+z"."""
    codes = ("+".join(str(KEYS[key]) for key in chord.split("+")) for chord in chords.split())
    xdotool("key", "--delay", 0, *codes)


@pytest.mark.parametrize(
    ("layout", "chords"),
    [
        ("us", {"z": "z", "shift+z": "shift+z", "=": "plus", "shift+=": "plus"}),
        ("us", {"-": "minus", "0": "0", "pad_plus": "plus"}),
        ("us dvorak", {"/": "z", "z": "semicolon" if tk.TkVersion < 9 else ";"}),
        ("ru", {"z": "z", "shift+z": "shift+z", "=": "plus", "-": "minus", "0": "0"}),
        ("de", {"y": "z", "shift+y": "shift+z", "]": "plus", "0": "0"}),
        ("fr", {"6": "minus", "0": "0", "shift+0": "0", "=": "plus"}),
        ("cz", {"1": "plus", "0": "0"}),
    ],
)
@pytest.mark.parametrize("caps_lock", ["", "caps"])
def test_shortcuts_on_real_layouts(set_layout, root, layout, chords, caps_lock):
    set_layout(layout)
    seen = []
    root.bind("<Key>", lambda event: seen.append(keyboard.shortcut(event)))
    root.deiconify()
    root.focus_force()
    wait_until(root.focus_get, root.update)
    press(" ".join([caps_lock, *(f"ctrl+{chord}" for chord in chords), caps_lock]))
    xdotool("key", "Escape")
    wait_until(lambda: "Escape" in seen, root.update)
    pressed = [name for name in seen if not name.endswith(("_L", "_Lock", "Escape"))]
    assert pressed == [f"ctrl+{name}" for name in chords.values()]


def test_cards_are_played_by_position_or_by_character(set_layout, game):
    by_position = [(layout, "3 a 7 0") for layout in ("fr", "be", "cz", "lt", "th", "ru", "gr")]
    by_character = [("fr", "shift+3 q shift+7 shift+0"), ("th", "shift+4 a shift+0 shift+q")]
    for layout, keys in by_position + by_character:
        set_layout(layout)
        game.root.update()
        press(keys)
        game.wait(lambda: game.session.board == deal(1).play("3a").play("70"))
        game.menu("Reset game")
        assert game.session.board == deal(1)


def test_a_russian_layout_pastes_into_a_field_once(set_layout, game):
    game.root.clipboard_clear()
    game.root.clipboard_append("12")
    for layout in ("ru", "us"):
        set_layout(layout)
        game.menu("Choose a deal…")
        field = game.dialog.number
        game.wait(lambda field=field: game.root.focus_get() is field)
        field.delete(0, "end")
        press("ctrl+v 3")
        game.wait(lambda field=field: field.get().endswith("3"))
        assert field.get() == "123"
        game.answer("Cancel")


@pytest.mark.parametrize("layout", ["us", "ru"])
@pytest.mark.parametrize(
    ("labels", "click_mode", "hint", "step", "licences"),
    [({}, "alt+o c", "alt+c h", "n", "alt+l"), (RUSSIAN, "alt+y o", "alt+n [", "i", "alt+k")],
    ids=["English", "Russian"],
)
def test_underlined_letters_work_in_either_script(
    set_layout, open_game, monkeypatch, layout, labels, click_mode, hint, step, licences
):
    monkeypatch.setattr(language._catalogue, "gettext", lambda text: labels.get(text, text))
    set_layout(layout)
    game = open_game(1)
    press(click_mode)
    game.wait(lambda: game.session.options.mode.value == "click")
    press(hint)
    game.wait(lambda: game.game.coached)

    game.menu("Show me the win")
    game.answer("Show the win")
    game.wait(lambda: "next" in game.window.mode_bar.buttons)
    press(step)
    game.wait(lambda: game.session.history.played)

    game.menu("About")
    about = game.dialog
    game.wait(lambda: game.root.focus_get() and game.root.focus_get().winfo_toplevel() is about)
    press(licences)
    game.wait(lambda: game.dialog is not about)


def has_input_method(widget):
    if sys.platform == "win32":
        window = ctypes.c_void_p(widget.winfo_toplevel().winfo_id())
        return bool(ctypes.windll.imm32.ImmGetContext(window))
    return widget.tk.getboolean(widget.tk.call("tk", "useinputmethods"))


@pytest.mark.skipif(platform.MAC, reason="Tk does this itself")
def test_only_a_text_field_gets_the_input_method(game):
    game.wait(lambda: not has_input_method(game.canvas))
    game.menu("Choose a deal…")
    game.wait(lambda: has_input_method(game.dialog.number))
    game.answer("Cancel")
    game.wait(lambda: not has_input_method(game.canvas))


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows where a key lies")
def test_russian_letters_and_volume_keys_on_windows():
    def key(code, number, char=""):
        return SimpleNamespace(keysym="??", keysym_num=number, keycode=code, char=char, state=0)

    assert keyboard.mnemonic(key(0xBA, ord("ж"), "?"), {"ж"}) == "ж"
    assert keyboard.mnemonic(key(ord("I"), ord("i"), "i"), {"ш"}) == "ш"
    assert keyboard.place(key(ord("A"), ord("ф"), "?"), "abcd") == "a"
    # Their scan codes are those of D, C and B behind a prefix.
    assert [keyboard.place(key(code, 0), "abcd") for code in (0xAD, 0xAE, 0xAF)] == [""] * 3


def mac_key(keysym, number, key, state, char=""):
    code = key << 24 | 1103
    return SimpleNamespace(
        keysym=keysym, keysym_num=number, keycode=code, state=state, char=char, widget=None
    )


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (mac_key("Cyrillic_ya", 0x6D1, 6, 0x8), "ctrl+z"),
        (mac_key("Cyrillic_YA", 0x6F1, 6, 0x9), "ctrl+shift+z"),
        (mac_key("Cyrillic_ie", 0x6C5, 17, 0x8), "ctrl+t"),
        (mac_key("Cyrillic_ef", 0x6C6, 0, 0), "a"),
        (mac_key("z", 0x7A, 16, 0x8), "ctrl+z"),  # German, where Z lies on the US keyboard's Y.
        (mac_key("agrave", 0xE0, 29, 0x8), "ctrl+0"),
        (mac_key("quotedbl", 0x22, 20, 0), "3"),
        (mac_key("h", 0x68, 4, 0x4), "ctrl+h"),
        (mac_key("h", 0x68, 4, 0x8), "command+h"),  # It hides the window, and asks for no hint.
    ],
)
def test_shortcuts_on_macos(mac, event, name):
    assert keyboard.shortcut(event) == name


def test_option_opens_the_towers_on_macos(game, mac, monkeypatch):
    posted = []
    monkeypatch.setattr(tk.Menu, "tk_popup", lambda menu, x, y: posted.append(menu))
    for event in (mac_key("ccedilla", 0xE7, 8, 0x10, "ç"), mac_key("mu", 0xB5, 46, 0x10, "µ")):
        game.window._shortcuts.pressed(event, dragging=False)
    assert posted == [game.controls.popup("coach"), game.controls.popup("more")]


def test_keys_typed_while_the_window_opens_are_played(open_game, monkeypatch):
    update = tk.Tk.update

    def update_and_type(root):
        monkeypatch.setattr(tk.Tk, "update", update)
        root.focus_force()
        wait_until(root.focus_get, root.update)
        for key in "3a":
            root.event_generate(f"<Key-{key}>")

    monkeypatch.setattr(tk.Tk, "update", update_and_type)
    assert open_game(1).session.board == deal(1).play("3a")
