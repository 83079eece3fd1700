"""Signs, menus and the clipboard on each system. What macOS would report is played on Linux."""

import os
import sys
import tkinter as tk
from types import SimpleNamespace

import pytest

from helpers import python, wait_until
from towers.ui import platform, theme
from towers.ui.app import open_display
from towers.ui.table.layout import Rect

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs X11")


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
def test_the_file_dialog_lists_games_in_either_case_on_a_dark_desktop(root, tmp_path, monkeypatch):
    root.option_add("*foreground", "#eff0f1", "userDefault")  # The priority of X resources.
    root.option_add("*background", "#31363b", "userDefault")
    theme.apply(root)
    for name in ("TOWERS3.DAT", "board.txt", "photo.png", ".hidden.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    listed, colours = [], set()

    def look():
        icons = ".__tk_filedialog.contents.icons"
        if root.tk.call("grab", "current") and root.tk.call(icons, "get", 0):
            canvas = f"{icons}.cHull.canvas"
            items = root.tk.splitlist(root.tk.call(canvas, "find", "withtag", "text"))
            listed.extend(str(root.tk.call(canvas, "itemcget", item, "-text")) for item in items)
            paper = str(root.tk.call(canvas, "cget", "-background"))
            for item in items:
                colours.add((str(root.tk.call(canvas, "itemcget", item, "-fill")), paper))
            root.tk.call(".__tk_filedialog.contents.f2.cancel", "invoke")
        else:
            root.after(10, look)

    root.after(10, look)
    assert platform.choose_file(root, "Open") == ""
    assert sorted(listed) == ["TOWERS3.DAT", "board.txt"]
    ((ink, paper),) = colours
    assert max(root.winfo_rgb(ink)) < 0x4000 < 0xC000 < min(root.winfo_rgb(paper))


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
    root.event_delete("<<Copy>>", "<Command-w>")  # On X11 Tk 9 takes it for Emacs's Meta+W.
    root.event_generate("<Command-w>")
    assert left == ["game"]


@on_linux
def test_macos_leaves_a_window_on_a_second_screen(root, mac):
    on_the_second = Rect(-1000, 100, 800, 600)
    assert platform.work_area(root, on_the_second) == Rect(0, 0, 1920, 1080)
    root.maxsize(1920 + 1280, 1050)
    assert platform.work_area(root, on_the_second) == Rect(-1280, 0, 1280 + 1920 + 1280, 1080)


@pytest.mark.parametrize(
    ("tk_version", "darwin", "warns"),
    [("8.6.12", "23.0.0", True), ("8.6.8", "25.1.0", True), ("8.6.12", "22.6.0", False),
     ("8.6.13", "23.0.0", False), ("9.1b1", "25.1.0", False)],
)  # fmt: skip
def test_which_macs_lose_clicks(mac, monkeypatch, tk_version, darwin, warns):
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(release=darwin))
    warning = platform.lost_clicks_warning(SimpleNamespace(getvar=lambda name: tk_version))
    assert (f"Tk {tk_version}," in warning and "python.org" in warning) if warns else not warning


def test_the_player_is_told_of_lost_clicks(open_game, monkeypatch):
    monkeypatch.setattr(platform, "lost_clicks_warning", lambda root: "Clicks get lost.")
    game = open_game(1)
    assert game.wait(lambda: game.dialog).text == "Clicks get lost."


@pytest.mark.skipif(sys.platform != "win32", reason="on X11 a clipboard manager does this")
def test_a_copied_position_outlives_the_program(folder):
    code = "import pathlib, driver; game = driver.Driver(pathlib.Path(sys.argv[1]), 1)\n"
    code += "game.menu('Copy position'); print(game.root.clipboard_get()); game.exit()"
    copied = python(code, folder).communicate(timeout=60)[0].strip()
    assert len(copied) > 100
    # Another process asks, since Tk in this one may answer with what an earlier test copied.
    pasted = python("import tkinter; print(tkinter.Tk().clipboard_get())").communicate(timeout=60)
    assert pasted[0].strip() == copied
