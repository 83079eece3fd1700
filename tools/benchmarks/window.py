"""Measure the window from outside, on a virtual screen of its own, with and without Pillow."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.starts import Screen, install, print_columns, started, watched_screen

IDLE_SECONDS = 3


def _status(pid: int, name: str) -> int:
    text = Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(rf"{name}:\s+(\d+)", text)))


def _while_idle(game: list[str], screen: Screen) -> dict[str, str]:
    with started(game, screen) as run:  # This start writes the bytecode, which takes memory.
        run.wait_until(screen.shows_cards)
        time.sleep(2)
    with started(game, screen) as run:
        run.wait_until(screen.shows_cards)
        time.sleep(2)
        pid = run.process.pid
        switches = _status(pid, "ctxt_switches")
        time.sleep(IDLE_SECONDS)
        wakeups = _status(pid, "ctxt_switches") - switches
        return {
            f"wake-ups in {IDLE_SECONDS} idle seconds": str(wakeups),
            "peak memory, default size": f"{_status(pid, 'VmHWM') / 1024:.1f} MiB",
        }


def run() -> None:
    columns = []
    with watched_screen() as (folder, screen):
        launcher = install(folder)
        for python in ([sys.executable], [sys.executable, "-S"]):
            figures = _while_idle([*python, launcher], screen)
            probe = [*python, str(Path(__file__).with_name("window_probe.py"))]
            columns.append(figures | json.loads(subprocess.check_output(probe)))
    print_columns("The window", *columns)
