"""Measure what 10,000 and 100,000 past games cost, against none."""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.starts import install, median_starts, watched_screen
from towers.play.events import PastChanged
from towers.play.session import Session
from towers.rules.board import STACK
from towers.rules.game import Game
from towers.rules.history import Mover
from towers.solver import solve
from towers.storage.folder import PAST_FILE, DataFolder
from towers.storage.ledger import read_ledger
from towers.storage.past_games import GameEntry, Result, Score, entry_line, entry_of
from towers.storage.store import Store
from towers.ui.app import open_display
from towers.ui.commands.rows import ROWS
from towers.ui.dialogs.base import Dialog
from towers.ui.window import Window

COUNTS = (0, 10_000, 100_000)


def _sample(number: int) -> GameEntry:
    """A win, or for every third deal a forfeit, with one line that was taken back."""
    game = Game(number)
    line = solve(game.board) or ["1a"]
    for move in line[:20]:
        game.play(move)
    game.go_to(0)
    game.play("2d" if game.board.allows("2d") else "1d")
    game.go_to(0)
    for move in line[: 30 if number % 3 == 0 else None]:
        game.play(move, Mover.AUTOMATIC if move.endswith(STACK) else Mover.PLAYER)
    if game.board.won:
        return replace(entry_of(game), score=Score.WON)
    return replace(entry_of(game), result=Result.LOST, score=Score.LOST)


def _fill(folder: Path, count: int) -> None:
    samples = [
        entry_line(replace(_sample(number), id="ID", seconds=300, own_moves=True))
        for number in range(1, 61)
    ]
    with (folder / PAST_FILE).open("wb") as file:
        for number, line in enumerate(islice(cycle(samples), count)):
            file.write(line.replace('"ID"', f'"{number:012x}"').encode() + b"\n")


def _timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def _in_turns(action: Callable[[Session], object], sessions: list[Session]) -> list[float]:
    rounds = [[_timed(partial(action, session)) for session in sessions] for _ in range(101)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _move(session: Session) -> None:
    session.run("move", *("ab" if session.board.allows("ab") else "ba"))
    session.settle()


def _forfeit(session: Session) -> None:
    session.run("deal", 2 if session.game.number == 1 else 1)
    session.run("move", "1", "a")


def _dialog(folder: Path, command: str) -> float:
    """The milliseconds from a command until its dialog shows the past games.

    Learn shows what is stored of them, and waits for none.
    """
    root = open_display()
    window = Window(root, Session(Store(DataFolder(folder))))
    heard: list[PastChanged] = []
    while not window.table.at_rest:
        root.tk.dooneevent()
    window.session.events.on(PastChanged, heard.append)

    def open_it() -> None:
        window.controls.run(ROWS[command])
        while not heard and command != "learn":
            root.tk.dooneevent()
        root.update_idletasks()

    took = _timed(open_it)
    dialogs = [child for child in root.winfo_children() if isinstance(child, Dialog)]
    dialogs[0].close()
    window.session.settle()
    window.actions.close()
    return took


def run() -> None:
    with watched_screen() as (scratch, screen):
        folders = [scratch / str(count) for count in COUNTS]
        games = [[sys.executable, install(folder)] for folder in folders]
        for folder, count in zip(folders, COUNTS, strict=True):
            _fill(folder, count)
        rows = {"start": median_starts(games, screen)}
        reads = [partial(read_ledger, DataFolder(folder)) for folder in folders]
        rows["reading them all"] = [min(_timed(read) for _ in range(5)) for read in reads]
        for command in ("past_games", "statistics", "today", "learn"):
            label = ROWS[command].label.replace("&", "")
            rows[label] = [sorted(_dialog(f, command) for _ in range(3))[1] for f in folders]
        sessions = [Session(Store(DataFolder(folder))) for folder in folders]
        rows["a move, stored"] = _in_turns(_move, sessions)
        rows["a forfeit, stored"] = _in_turns(_forfeit, sessions)
        size = (folders[-1] / PAST_FILE).stat().st_size / 2**20
    print(f"\nMilliseconds with this many past games ({size:.0f} MiB for the most)\n")
    print(f"{'':20}", *(f"{count:>16,}" for count in COUNTS))
    for label, times in rows.items():
        base = times[1] if label == "reading them all" else times[0]
        print(f"{label:20}", *(f"{took:8.1f} ({took / base:4.2f}x)" for took in times))
