"""Time the Coach on 500 played games beside an earlier release, and check all that it says."""

import argparse
import importlib
import json
import math
import statistics
import subprocess
import sys
import tempfile
import traceback
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.solver import DATA, ms, timed
from towers.play.coach.hints import explain_hint
from towers.play.coach.review import review_game
from towers.rules.board import STACK, Move
from towers.rules.deals import deal
from towers.rules.history import History, Mover
from towers.solver import is_winnable, judge_moves, short_line, shortest, solve
from towers.solver.costs import Costs
from towers.solver.mistakes import find_losing_move

RELEASE = "b3b0152"
FIRST_ANSWERS = ("hint", "verdict", "losing move", "marks")

_REVIEW_IN_RELEASE = """
import sys, time
from towers.play.review import review_line
from towers.rules.deals import deal
for number, *moves in map(str.split, sys.stdin):
    start = time.process_time()
    review_line(deal(int(number)), moves, [move[1] != "h" for move in moves])
    print(time.process_time() - start, flush=True)
"""

Game = dict[str, Any]
Times = defaultdict[str, list[float]]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--every", type=int, choices=range(1, 101), default=1, metavar="N", help="every Nth game"
    )
    parser.add_argument(
        "--no-checks", dest="checks", action="store_false", help="only time the Coach"
    )


def run(every: int, checks: bool) -> bool:
    """Print the figures, and return whether every check passed."""
    games = [*map(json.loads, (DATA / "played-games.jsonl").read_text("ascii").splitlines())]
    times: Times = defaultdict(list)
    with _release() as review_in_release:
        # In turns, so that a busy moment of the machine slows all alike.
        for number, game in enumerate(games[::every], start=1):
            times["review, release"].append(review_in_release(game))
            _time_game(game["deal"], game["moves"].split(), times)
            with timed(times["solve"]):
                solve(deal(number))
    _report(times)
    return not checks or _check(games[::every], every)


@contextmanager
def _release() -> Iterator[Callable[[Game], float]]:
    """A function that has the release review a game, and returns the seconds that this took."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        command = ["git", "archive", "--output", str(archive), RELEASE, "towers"]
        if subprocess.run(command, cwd=DATA.parents[1]).returncode:
            sys.exit(f"This benchmark needs a git clone that holds commit {RELEASE}.")
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        command, pipe = [sys.executable, "-c", _REVIEW_IN_RELEASE], subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:

            def review(game: Game) -> float:
                assert process.stdin and process.stdout
                print(game["deal"], game["moves"], file=process.stdin, flush=True)
                return float(process.stdout.readline())

            yield review


def _time_game(number: int, moves: list[Move], times: Times) -> None:
    """A hint, a verdict and the marks are asked for at the deal, where the most is left to try."""
    start = deal(number)
    history = History(start)
    for move in moves:
        history.play(move, Mover.AUTOMATIC if move[1] == STACK else Mover.PLAYER)
    with timed(times["review"]):
        review_game(history)
    with timed(times["hint"]):
        explain_hint(start, short_line(start) or [])
    with timed(times["verdict"]):
        is_winnable(start)
    with timed(times["losing move"]):
        find_losing_move(start, moves)
    with timed(times["marks"]):
        judge_moves(start)
    if history.board.won:
        with timed(times["par"]):
            shortest(start)
        with timed(times["costs"]):
            costs = Costs(start, moves)
            while costs.work():
                pass


def _report(times: Times) -> None:
    print(f"\n{'CPU time':16}{'games':>6}{'median':>12}{'99th perc.':>12}{'worst':>12}")
    for name, column in times.items():
        figures = statistics.median(column), _percentile_99(column), max(column)
        print(f"{name:16}{len(column):6}", *(f"{ms(figure):>11}" for figure in figures))
    gain = _percentile_99(times["review, release"]) / _percentile_99(times["review"])
    print(f"At the 99th percentile, a review is {gain:.1f} times as fast as {RELEASE}. Target: 3.")
    mean = statistics.mean(times["solve"])
    print(f"First answers there, in mean times of solve ({ms(mean)}). Target: 50.")
    print(", ".join(f"{name} {_percentile_99(times[name]) / mean:.0f}" for name in FIRST_ANSWERS))
    if ratios := [costs / par for costs, par in zip(times["costs"], times["par"], strict=True)]:
        print(f"All costs take {statistics.median(ratios):.1f} pars in the median. Target: 5.")


def _percentile_99(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def _check(games: list[Game], every: int) -> bool:
    """Run the checks that the tests run on a sample."""
    sys.path.append(str(DATA.parent))
    claims, reference = map(importlib.import_module, ("coach_claims", "reference_games"))
    sentences: Counter[str] = Counter()

    def check_played_game(game: Game) -> None:
        sentences.update(claims.check_game(deal(game["deal"]), game["moves"].split()))

    wrong = _failures("lost", reference.check_lost_game, reference.LOST_GAMES[::every])
    wrong += _failures("won", reference.check_won_game, reference.WON_GAMES[::every])
    wrong += _failures("played", check_played_game, games)
    print(f"{sentences.total()} sentences of {len(sentences)} kinds hold.")
    return not wrong


def _failures(kind: str, check: Callable[[Game], None], games: list[Game]) -> list[int]:
    """The deals of the games that fail `check`."""
    wrong = []
    for game in games:
        try:
            check(game)
        except Exception:
            wrong.append(game["deal"])
            print(f"Deal {game['deal']}:", traceback.format_exc(limit=-1), flush=True)
    print(f"{len(games)} {kind} games checked, {len(wrong)} wrong.", *wrong, flush=True)
    return wrong
