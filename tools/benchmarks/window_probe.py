"""The part of the window's benchmark that runs inside the game. It prints its figures as JSON."""

import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from towers.errors import CancelCheck
from towers.play.jobs import compute
from towers.play.session import Session
from towers.rules.deals import deal
from towers.rules.game import Game
from towers.solver import shortest, solve
from towers.storage.folder import DataFolder
from towers.storage.store import Store
from towers.ui.app import open_display
from towers.ui.window import Window

HARD_DEALS = (117, 14537)
"""The slowest par of deals 1 to 200, and the slowest verdict of 1 to 32000."""


def percentile(times: list[float], part: float = 0.95) -> float:
    return sorted(times)[int(len(times) * part)]


def resident() -> str:
    kilobytes = re.findall(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[0]
    return f"{int(kilobytes) / 1024:.1f}"


class Probe:
    def __init__(self, folder: DataFolder) -> None:
        self.root = open_display()
        self.window = Window(self.root, Session(Store(folder)), ("deal", 1))
        self.session, self.table = self.window.session, self.window.table
        self.tabletop = self.session._table  # For positions that no command sets up.
        self.session.run("register", "Benchmark")
        self.rest()

    def rest(self) -> None:
        while not self.table.at_rest:
            self.root.tk.dooneevent()
        self.root.update()

    def timed(self, action: Callable[[], object]) -> float:
        """Milliseconds until the X server has drawn the result."""
        began = time.perf_counter()
        action()
        self.root.update_idletasks()
        self.root.winfo_pointerx()  # A round trip.
        return (time.perf_counter() - began) * 1000

    def resize(self, width: int, height: int) -> None:
        before = self.table.layout
        self.root.geometry(f"{width}x{height}+0+0")
        while self.table.layout == before:
            self.root.tk.dooneevent()

    def drag_steps(self) -> list[float]:
        self.tabletop.deal(Game(1))
        self.rest()
        canvas = self.window.canvas
        x, y = self.table.layout.top(self.session.board, "1").centre
        canvas.event_generate("<ButtonPress-1>", x=x, y=y)
        times = []
        for step in range(300):
            time.sleep(0.008)
            along = step % 100
            motion = partial(canvas.event_generate, "<Motion>", x=x + along * 16, y=y - along * 4)
            times.append(self.timed(motion))
        self.window.pointer.cancel()
        return times

    def frames(self, begin: Callable[[], object]) -> list[float]:
        begin()
        times = []
        while self.table.animator.moving:
            time.sleep(0.008)
            times.append(self.timed(self.table.draw))
        return times

    def animation_frames(self) -> dict[str, list[float]]:
        line = solve(deal(1)) or []
        times = self.frames(lambda: self.tabletop.deal(Game(1)))
        for move in [move for move in line if not move.endswith("h")][:12]:
            times += self.frames(partial(self.tabletop.play, [move]))
        demonstration = self.session.slot(1).slot.saved
        assert demonstration
        times += self.frames(lambda: self.tabletop.load(demonstration.game))
        nearly_won = Game(1)
        for move in line[:-1]:
            nearly_won.play(move)
        self.tabletop.load(nearly_won)
        self.table.hurry()
        self.rest()
        win = self.frames(lambda: self.tabletop.play(line[-1:]))
        return {"play": times, "win": win}

    def smoothness(self) -> dict[str, str]:
        def hard_work(cancelled: CancelCheck) -> None:
            for number in cycle(HARD_DEALS):
                shortest(deal(number), cancelled=cancelled)

        self.resize(1916, 1020)
        figures = {}
        for case in ("", ", par being searched"):
            if case:
                self.tabletop.jobs.start("benchmark", compute(hard_work))
            drag, frames = self.drag_steps(), self.animation_frames()
            figures[f"drag step, 95%{case}"] = f"{percentile(drag):.1f} ms"
            figures[f"animation frame, 95%{case}"] = f"{percentile(frames['play']):.1f} ms"
            figures[f"celebration frame, 95%{case}"] = f"{percentile(frames['win']):.1f} ms"
        self.session.close()
        return figures

    def resizing(self) -> dict[str, str]:
        self.tabletop.deal(Game(1))
        times = []
        for height in list(range(500, 1021, 20)) * 2:
            self.rest()
            times.append(self.timed(partial(self.resize, height * 15 // 8, height)))
        figures = f"{statistics.median(times):.0f} / {percentile(times):.0f} ms"
        return {"sharp cards after a resize, median / 95%": figures}

    def long_game(self) -> dict[str, str]:
        moves, loads = {}, {}
        for length in (50, 500, 5000):
            game = Game(1)
            for move in ["1a", *["ad", "da"] * (length // 2)]:
                game.play(move)
            self.tabletop.load(game)
            self.table.hurry()
            self.session.run("save", self.session.slot(3).slot, "")
            hops = [[move] for move in ["ad", "da"] * 100]
            moves[length] = statistics.median(
                self.timed(partial(self.tabletop.play, hop)) for hop in hops
            )
            loads[length] = min(self.timed(lambda: self.session.slot(3).slot) for _ in range(7))
        return {
            "a move, 5000 moves in / 50 moves in": f"{moves[5000] / moves[50]:.2f}x",
            "loading 5000 moves / 500": f"{loads[5000] / loads[500]:.1f}x ({loads[5000]:.0f} ms)",
        }

    def growth(self) -> dict[str, str]:
        rng, size = random.Random(1), (self.root.winfo_width(), self.root.winfo_height())
        readings = []
        for _ in range(4):
            for game in range(250):
                self.session.run("new")
                for _ in range(10):
                    self.tabletop.play(list(self.session.board.moves())[:1])
                self.root.update()
                if game % 5 == 0:
                    self.resize(800 + game * 2 + rng.randrange(9), rng.randint(500, size[1]))
                    self.rest()
            self.resize(*size)
            self.rest()
            readings.append(resident())
        return {"MiB after each 250 games and 50 resizes": " ".join(readings)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(DataFolder(folder))
        figures = {"Pillow": "yes" if find_spec("PIL") else "no"}
        for measure in (probe.growth, probe.smoothness, probe.resizing, probe.long_game):
            figures |= measure()
        probe.window.actions.close()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
