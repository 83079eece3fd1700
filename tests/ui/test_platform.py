"""Keys, signs and menus on each system. What macOS would report is played on Linux."""

import subprocess
import sys
import tkinter as tk
from types import SimpleNamespace

import pytest

from helpers import wait_until
from towers.ui import platform
from towers.ui.app import open_display
from towers.ui.table.layout import Rect

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs X11")


@pytest.fixture
def root(screen):
    root = open_display()
    yield root
    root.destroy()


@pytest.fixture
def mac(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the window asks Windows itself")
    monkeypatch.setattr(platform, "MAC", True)


# X11's numbers for keys, named by what they are on a US keyboard.
SHIFT, CTRL, CAPS = "50", "37", "66"
ONE, SIX, ZERO, MINUS, EQUAL = "10", "15", "19", "20", "21"
Y, Z, BRACKET, PAD_PLUS = "29", "52", "35", "86"


@on_linux
@pytest.mark.parametrize(
    ("layout", "chords"),
    [
        ("us", {Z: "z", f"{SHIFT}+{Z}": "shift+z", EQUAL: "plus", f"{SHIFT}+{EQUAL}": "plus"}),
        ("us", {MINUS: "minus", ZERO: "0", PAD_PLUS: "plus"}),
        ("ru", {Z: "z", f"{SHIFT}+{Z}": "shift+z", EQUAL: "plus", MINUS: "minus", ZERO: "0"}),
        ("de", {Y: "z", f"{SHIFT}+{Y}": "shift+z", BRACKET: "plus", ZERO: "0"}),
        ("fr", {SIX: "minus", ZERO: "0", f"{SHIFT}+{ZERO}": "0", EQUAL: "plus"}),
        ("cz", {ONE: "plus", ZERO: "0"}),
    ],
)
@pytest.mark.parametrize("caps_lock", [False, True])
def test_shortcuts_on_real_layouts(screen, layout, chords, caps_lock):
    toggle = [CAPS] * caps_lock
    subprocess.run(["setxkbmap", layout], check=True)
    root, seen = open_display(), []
    try:
        root.bind("<Key>", lambda event: seen.append(platform.shortcut(event)))
        root.deiconify()
        root.focus_force()
        wait_until(root.focus_get, root.update)
        keys = [*toggle, *(f"{CTRL}+{chord}" for chord in chords), *toggle, "Escape"]
        subprocess.run(["xdotool", "key", "--delay", "0", *keys], check=True)
        wait_until(lambda: "Escape" in seen, root.update)
    finally:
        root.destroy()
        subprocess.run(["setxkbmap", "us"], check=True)
    pressed = [name for name in seen if not name.endswith(("_L", "_Lock", "Escape"))]
    assert pressed == [f"ctrl+{name}" for name in chords.values()]


@pytest.mark.parametrize(
    ("keysym", "number", "key", "state", "name"),
    [
        ("Cyrillic_ya", 0x6D1, 6, 0x8, "ctrl+z"),
        ("Cyrillic_YA", 0x6F1, 6, 0x9, "ctrl+shift+z"),
        ("Cyrillic_ie", 0x6C5, 17, 0x8, "ctrl+t"),
        ("Cyrillic_ef", 0x6C6, 0, 0, "a"),
        ("z", 0x7A, 16, 0x8, "ctrl+z"),  # German, where Z lies on the US keyboard's Y.
        ("agrave", 0xE0, 29, 0x8, "ctrl+0"),
    ],
)
def test_shortcuts_on_macos(mac, keysym, number, key, state, name):
    event = SimpleNamespace(keysym=keysym, keysym_num=number, keycode=key << 24 | 1103, state=state)
    assert platform.shortcut(event) == name


def test_signs_fall_back_only_without_xft(root, monkeypatch):
    text = "“Load…” • the 6♣"
    monkeypatch.setattr(platform, "can_draw_symbols", lambda widget: True)
    assert platform.plain(root, text) == text
    monkeypatch.setattr(platform, "can_draw_symbols", lambda widget: False)
    assert platform.plain(root, text) == '"Load..." * the 6C'


@on_linux
def test_xft_is_known_by_its_library(root):
    with open("/proc/self/maps", encoding="utf-8") as libraries:  # noqa: PTH123
        assert platform.can_draw_symbols(root) == ("libXft" in libraries.read())


def test_the_wheel_and_the_trackpad_give_whole_steps(root):
    steps, notch = [], 1 if platform.MAC and tk.TkVersion < 9 else 120
    platform.bind_wheel(root, steps.append)
    root.update()
    for notches in (1, -2):
        root.event_generate("<MouseWheel>", delta=notches * notch)
    if tk.TkVersion >= 9:
        for across, up in ((500, 0), (0, 40), (-3, 40), (0, -32), (7, -32)):
            root.event_generate("<TouchpadScroll>", delta=across << 16 | up & 0xFFFF)
    elif platform.is_x11(root):
        root.event_generate("<Button-4>")
        root.event_generate("<Button-5>")
    else:
        root.event_generate("<MouseWheel>", delta=notch)
        root.event_generate("<MouseWheel>", delta=-notch)
    assert steps == [-1, 2, -1, 1]


def test_run_ends_with_the_window(screen):
    root = open_display()
    root.after(1, root.destroy)
    platform.run(root)
    with pytest.raises(tk.TclError, match="destroyed"):
        root.state()
    platform.run(root)


def test_a_popup_that_blocks_counts_as_open(root):
    menu, seen = tk.Menu(root), []
    menu.tk_popup = lambda x, y: seen.append(platform.menu_is_open(root))
    platform.popup(menu, 0, 0)
    assert (seen, platform.menu_is_open(root)) == ([True], False)


@on_linux
def test_the_file_dialog_lists_games_in_either_case(root, tmp_path, monkeypatch):
    for name in ("TOWERS3.DAT", "board.txt", "photo.png", ".hidden.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    listed = []

    def look():
        icons = ".__tk_filedialog.contents.icons"
        if root.tk.call("grab", "current") and root.tk.call(icons, "get", 0):
            canvas = f"{icons}.cHull.canvas"
            items = root.tk.splitlist(root.tk.call(canvas, "find", "withtag", "text"))
            listed.extend(str(root.tk.call(canvas, "itemcget", item, "-text")) for item in items)
            root.tk.call(".__tk_filedialog.contents.f2.cancel", "invoke")
        else:
            root.after(10, look)

    root.after(10, look)
    assert platform.choose_file(root, "Open") == ""
    assert sorted(listed) == ["TOWERS3.DAT", "board.txt"]


def test_macos_gets_a_window_menu_and_command_w(root, mac):
    bar, left = tk.Menu(root, tearoff=False), []
    for title in ("File", "Help"):
        bar.add_cascade(label=title, menu=tk.Menu(bar, name=platform.menu_name(title)))
    root.configure(menu=bar)
    platform.answer_system_menus(root, lambda: left.append("game"), print, print)
    assert [bar.entrycget(index, "label") for index in range(3)] == ["File", "Window", "Help"]
    assert str(bar.entrycget(1, "menu")).endswith(".window")
    root.deiconify()
    root.focus_force()
    wait_until(root.focus_get, root.update)
    root.event_generate("<Command-w>")
    assert left == ["game"]


@on_linux
def test_macos_leaves_a_window_on_a_second_screen(root, mac):
    on_the_second = Rect(-1000, 100, 800, 600)
    assert platform.work_area(root, on_the_second) == Rect(0, 0, 1920, 1080)
    root.maxsize(1920 + 1280, 1050)
    assert platform.work_area(root, on_the_second) == Rect(-1280, 0, 1280 + 1920 + 1280, 1080)
