"""A screen for the session, and windows whose callbacks may not raise."""

import ctypes
import itertools
import os
import subprocess
import sys
import tkinter as tk

import pytest

from driver import Driver
from player import Player
from screen import virtual_screen
from towers.ui import platform
from towers.ui.app import open_display

_interpreters = []


@pytest.fixture(scope="session", autouse=True)
def keep_interpreters():
    """Tcl aborts the process if an interpreter is freed on another thread than its own.

    A closed window is left to the cyclic collector, which may next run on a later test's solver
    thread. So each interpreter stays until the end, as the game's only one does.
    """
    start = tk.Tk.__init__

    def start_and_keep(root, *arguments, **options):
        start(root, *arguments, **options)
        _interpreters.append(root.tk)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tk.Tk, "__init__", start_and_keep)
        yield


@pytest.fixture(scope="session")
def screen():
    if sys.platform != "linux":
        yield
        return
    with virtual_screen() as display, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", display)
        yield


@pytest.fixture
def root(screen):
    root = open_display()
    yield root
    root.update_idletasks()  # Or Tk would do this work on a later test's time, and complain.
    root.destroy()


@pytest.fixture
def mac(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the window asks Windows itself")
    monkeypatch.setattr(platform, "MAC", True)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_game(screen, folder, monkeypatch):
    """Opens the real window in this process."""
    # Time passes frame by frame, so that a busy machine shows the same frames as an idle one.
    monkeypatch.setattr("towers.ui.table.view.clock", itertools.count(step=0.04).__next__)
    # A hundred of these pauses would take a third of the time that a window needs to open.
    monkeypatch.setattr("towers.ui.table.view.BETWEEN_PIECES_MS", 0)
    if sys.platform == "linux":  # The real pointer must not join in.
        subprocess.run(["xdotool", "mousemove", "1919", "1079"], check=True)
    elif sys.platform == "win32":
        ctypes.windll.user32.SetCursorPos(9999, 9999)
    drivers = []

    def open_one(start=None, **options):
        drivers.append(Driver(folder, start, **options))
        return drivers[-1]

    yield open_one
    errors = [error for driver in drivers for error in driver.shut()]
    if errors:
        raise errors[0]


@pytest.fixture
def game(open_game):
    return open_game(1)


@pytest.fixture
def launch(screen, folder, tmp_path):
    """Starts the program as a process, to be played with the real pointer and keyboard."""
    if sys.platform != "linux":
        pytest.skip("xdotool needs X11")
    players = []

    def launch_one(*arguments, packages=True, cwd=None):
        players.append(Player(folder, arguments, packages, cwd or os.fspath(tmp_path)))
        players[-1].wait_for_window()
        return players[-1]

    yield launch_one
    assert [player.kill() for player in players] == [""] * len(players)
