"""Measure the window from outside, on a virtual screen of its own, with and without Pillow."""

import json
import mmap
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from screen import virtual_screen

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1920, 1080
STARTS = 21
IDLE_SECONDS = 3
EMPTY_WINDOW = (
    "import tkinter; root = tkinter.Tk(); root['bg'] = 'white'; "
    "root.geometry('+600+300'); root.mainloop()"
)
WINDOWS: dict[str, dict[str, object]] = {
    "default size": {},
    "a size that is not ready-made": {"x": 200, "y": 77, "width": 1500, "height": 810},
    "maximised": {"maximised": True},
}


@contextmanager
def _shown(command: list[str], lit: Callable[[], bool]) -> Iterator[tuple[int, float]]:
    """Start a program. Gives its process id, and the seconds until it was on the screen."""
    while lit():
        time.sleep(0.01)
    time.sleep(0.1)
    began = time.perf_counter()
    with subprocess.Popen(command) as process:
        try:
            while not lit():
                if process.poll() is not None or time.perf_counter() - began > 20:
                    raise RuntimeError(f"nothing showed for {command}")
                time.sleep(0.0005)
            yield process.pid, time.perf_counter() - began
        finally:
            process.kill()


def _status(pid: int, name: str) -> int:
    text = Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(rf"{name}:\s+(\d+)", text)))


def _from_outside(python: list[str], folder: Path, lit: Callable[[], bool]) -> dict[str, str]:
    # A copy, started as players start it: with no arguments, and its data beside it.
    for part in ("towers", "cards"):
        shutil.copytree(ROOT / part, folder / part, dirs_exist_ok=True)
    game = [*python, str(shutil.copy(ROOT / "towers.py", folder))]
    figures = {}
    for name, window in WINDOWS.items():
        data = {"window": window, "game": {"deal": 1, "moves": "70 3a 5d 35 3h 3h bh"}}
        (folder / "TOWERS.DAT").write_text(json.dumps(data))
        empty: list[float] = []
        ours: list[float] = []
        for _ in range(STARTS):  # In turns, so that both meet the same machine.
            for command, times in (([*python, "-c", EMPTY_WINDOW], empty), (game, ours)):
                with _shown(command, lit) as (_, seconds):
                    times.append(seconds * 1000)
        base, own = statistics.median(empty), statistics.median(ours)
        figures[f"start, {name}"] = f"{own / base:.2f}x ({own:.0f} / {base:.0f} ms)"
        if not window:
            with _shown(game, lit) as (pid, _):
                time.sleep(2)
                switches = _status(pid, "ctxt_switches")
                time.sleep(IDLE_SECONDS)
                wakeups = _status(pid, "ctxt_switches") - switches
                figures[f"wake-ups in {IDLE_SECONDS} idle seconds"] = str(wakeups)
                figures["peak memory, default size"] = f"{_status(pid, 'VmHWM') / 1024:.1f} MiB"
    return figures


def run() -> None:
    if sys.platform != "linux":
        sys.exit("The window's benchmark reads the pixels of Xvfb, so it needs Linux.")
    with (
        tempfile.TemporaryDirectory() as name,
        virtual_screen(f"{WIDTH}x{HEIGHT}", "-fbdir", name) as display,
        (Path(name) / "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
    ):
        os.environ["DISPLAY"] = display
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # These rows cross the spots and the empty window. One may lie on the cards' edges.
        rows = [len(pixels) - (HEIGHT - y) * WIDTH * 4 for y in (420, 430)]

        def lit() -> bool:
            green = b"".join(pixels[row + 1 : row + WIDTH * 4 : 4] for row in rows)
            return sum(green.count(level) for level in range(250, 256)) > 150

        columns = []
        for python in ([sys.executable], [sys.executable, "-S"]):
            figures = _from_outside(python, Path(name), lit)
            probe = [*python, str(Path(__file__).with_name("window_probe.py"))]
            inside = subprocess.run(probe, stdout=subprocess.PIPE, check=True)
            columns.append(figures | json.loads(inside.stdout))
    print(f"\nThe window on a {WIDTH}x{HEIGHT} virtual screen\n")
    print(f"{'':48}{'with site-packages':28}with no packages")
    for label in columns[0]:
        print(f"{label:48}{columns[0][label]:28}{columns[1][label]}")
