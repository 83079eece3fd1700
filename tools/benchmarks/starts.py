"""Time the game's start from outside, by watching the frame buffer of a virtual screen.

A start ends when a typed move shows. Its keys are sent the moment that the cards appear, and
animation is off, so the moved card is in its new place in the first frame that obeys them.
"""

import argparse
import ctypes
import json
import mmap
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from screen import virtual_screen

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1920, 1080
STARTS = 21
EMPTY_WINDOW = (
    "import tkinter; root = tkinter.Tk(); root['bg'] = 'white'; "
    "root.geometry('+600+300'); root.mainloop()"
)
WINDOWS: dict[str, dict[str, object]] = {
    "default size": {},
    "a size that is not ready-made": {"x": 200, "y": 77, "width": 1500, "height": 810},
    "maximised": {"maximised": True},
}
# In this game the top row holds two cards, in the middle depots. MOVE puts a third beside them.
GAME, MOVE = {"deal": 1, "moves": "70"}, "3a"
# Rows of the screen that cross the top row of cards, and the spots, in each of WINDOWS.
TOP_ROW, SPOT_ROWS = 190, (420, 430)
_WHITE = bytes(250) + b"\1" * 6  # Turns a pixel's green level into 1 if it is nearly full.


class Screen:
    """Reads the pixels of Xvfb, and types on it. Both stay in this process, to take little time."""

    def __init__(self, pixels: mmap.mmap, display: str) -> None:
        self._pixels = pixels
        self._xlib, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._xlib.XKeysymToKeycode.restype = ctypes.c_ubyte
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(display.encode()))
        if not self._display:
            raise RuntimeError(f"the display {display} does not open")

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._display)

    def type(self, keys: str) -> None:
        for key in keys:
            code = self._xlib.XKeysymToKeycode(self._display, ctypes.c_ulong(ord(key)))
            for pressed in (True, False):
                self._xtest.XTestFakeKeyEvent(self._display, code, pressed, ctypes.c_ulong(0))
        self._xlib.XFlush(self._display)

    def shows_a_window(self) -> bool:
        """The screen is black where there is none."""
        return bool(self._green(SPOT_ROWS[0]).strip(b"\0"))

    def shows_cards(self) -> bool:
        """Also true for a white window. Of the two rows, one may lie on the cards' edges."""
        return sum(self._green(y).translate(_WHITE).count(1) for y in SPOT_ROWS) > 150

    def top_row_span(self) -> int:
        """The pixels from the first card of the top row to the end of the last."""
        white, paper = self._green(TOP_ROW).translate(_WHITE), b"\1" * 12
        return white.rfind(paper) - white.find(paper)

    def _green(self, y: int) -> bytes:
        start = len(self._pixels) - (HEIGHT - y) * WIDTH * 4
        return self._pixels[start + 1 : start + WIDTH * 4 : 4]


class Run:
    """A program that is starting."""

    def __init__(self, command: Sequence[str]) -> None:
        self._began = time.perf_counter()
        self.process = subprocess.Popen(command)

    def wait_until(self, condition: Callable[[], bool]) -> float:
        """Returns the milliseconds from the program's start until the condition held."""
        while not condition():
            if self.process.poll() is not None or time.perf_counter() - self._began > 20:
                raise RuntimeError(f"{condition.__name__} never held for {self.process.args!r}")
            time.sleep(0.0005)
        return (time.perf_counter() - self._began) * 1000


@contextmanager
def watched_screen() -> Iterator[tuple[Path, Screen]]:
    """Sets DISPLAY, and gives a scratch folder."""
    if sys.platform != "linux":
        sys.exit("This benchmark reads the pixels of Xvfb, so it needs Linux.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        display = stack.enter_context(virtual_screen(f"{WIDTH}x{HEIGHT}", "-fbdir", str(folder)))
        file = stack.enter_context((folder / "Xvfb_screen0").open("rb"))
        pixels = stack.enter_context(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        os.environ["DISPLAY"] = display
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        screen = Screen(pixels, display)
        stack.callback(screen.close)
        yield folder, screen


@contextmanager
def started(command: Sequence[str], screen: Screen) -> Iterator[Run]:
    while screen.shows_a_window():
        time.sleep(0.01)
    time.sleep(0.1)
    run = Run(command)
    try:
        yield run
    finally:
        run.process.kill()
        run.process.wait()


def copy_game(folder: Path, checkout: Path = ROOT) -> str:
    """Copy the game without its bytecode, and return the launcher. Its data goes beside that."""
    for part in ("towers", "cards"):
        shutil.copytree(
            checkout / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
        )
    return str(shutil.copy(checkout / "towers.py", folder))


def store_game(folder: Path, window: dict[str, object]) -> None:
    profile = {"format": 2, "window": window, "options": {"animation": "off"}, "game": GAME}
    (folder / "TOWERS.DAT").write_text(json.dumps(profile))


def install(folder: Path) -> str:
    """A copy to start as players do: with no arguments, and a game in progress beside it."""
    launcher = copy_game(folder)
    store_game(folder, {})
    return launcher


def until_cards(command: Sequence[str], screen: Screen) -> float:
    with started(command, screen) as run:
        return run.wait_until(screen.shows_cards)


def until_move(command: Sequence[str], screen: Screen) -> tuple[float, float]:
    """The milliseconds until the cards show, and until MOVE does."""
    with started(command, screen) as run:
        cards = run.wait_until(screen.shows_cards)
        if (before := screen.top_row_span()) <= 0:
            raise RuntimeError("TOP_ROW crosses no card")

        def shows_the_move() -> bool:
            return screen.top_row_span() > before * 1.35  # Cards that are refitted grow by less.

        screen.type(MOVE)
        return cards, run.wait_until(shows_the_move)


def median_starts(commands: Sequence[Sequence[str]], screen: Screen) -> list[float]:
    """Milliseconds until cards show. The commands take turns, so that all meet the same machine."""
    return _medians([[until_cards(command, screen) for command in commands] for _ in range(STARTS)])


def _medians(rows: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def _figures(python: list[str], checkout: Path, starts: int, screen: Screen) -> dict[str, str]:
    empty, figures = [*python, "-c", EMPTY_WINDOW], {}
    with tempfile.TemporaryDirectory() as name:
        game = [*python, copy_game(Path(name), checkout)]
        for label, window in WINDOWS.items():
            rows = []
            for _ in range(1 + starts):
                store_game(Path(name), window)
                rows.append([until_cards(empty, screen), *until_move(game, screen)])
            base, cards, move = _medians(rows[1:])  # The first start may write bytecode.
            figures[f"a typed move shows, {label}"] = _ratio(move, base)
            figures[f"cards show, {label}"] = _ratio(cards, base)
    rows = []
    for _ in range(min(starts, 5)):
        base = until_cards(empty, screen)
        with (
            tempfile.TemporaryDirectory() as name,
            started([*python, copy_game(Path(name), checkout)], screen) as run,
        ):
            bare, cards = run.wait_until(screen.shows_a_window), run.wait_until(screen.shows_cards)
        rows.append([base, cards, cards - bare])
    base, cards, bare = _medians(rows)
    figures["no bytecode and no data: cards show"] = _ratio(cards, base)
    figures["no bytecode and no data: a bare window stands"] = f"{bare:.0f} ms"
    return figures


def _ratio(own: float, base: float) -> str:
    return f"{own / base:.2f}x ({own:.0f} / {base:.0f} ms)"


def print_columns(heading: str, with_packages: dict[str, str], without: dict[str, str]) -> None:
    print(f"\n{heading}, on a {WIDTH}x{HEIGHT} virtual screen\n")
    print(f"{'':52}{'with site-packages':28}with no packages")
    for label, figure in with_packages.items():
        print(f"{label:52}{figure:28}{without[label]}")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--checkout", type=Path, default=ROOT, help="start: the game to time")
    parser.add_argument("--starts", type=int, default=STARTS, help="start: runs for each median")


def run(checkout: Path, starts: int) -> None:
    with watched_screen() as (_, screen):
        pythons = [sys.executable], [sys.executable, "-S"]
        columns = [_figures(python, checkout, starts, screen) for python in pythons]
    print_columns("The start, against that of an empty Tk window", *columns)
