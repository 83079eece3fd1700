"""Time the solver beside Freecell Solver, check its verdicts, and replay its lines."""

import argparse
import math
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.rules.board import Board, Move
from towers.rules.board_text import format_board
from towers.rules.deals import deal, parse_deal_number
from towers.solver import solve

BASELINE = ["fc-solve", "--game", "seahaven", "-l", "gi", "-mi", "1000000", "-sel", "-m"]
HARD_DEALS = (2565, 23458, 780, 25759, 14537, 20572)
KNOWN_DEALS = range(1, 32001)
UNWINNABLE = Path(__file__).resolve().parents[2] / "tests" / "data" / "unwinnable-1-32000.txt"


class Result(NamedTuple):
    deal: int
    seconds: float
    winnable: bool | None
    """None if the solver gave up."""
    moves: int


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--deals", type=_deals, default="1-300", metavar="A-B", help="default: %(default)s"
    )
    parser.add_argument(
        "--no-baseline", dest="baseline", action="store_false", help="leave out Freecell Solver"
    )


def _deals(text: str) -> range:
    first, _, last = text.partition("-")
    try:
        deals = range(parse_deal_number(first), parse_deal_number(last or first) + 1)
    except TowersError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if not deals:
        raise argparse.ArgumentTypeError("the range runs backwards")
    return deals


def run(deals: range, baseline: bool) -> bool:
    """Print the figures, and return whether every verdict and every line was right."""
    if baseline and (sys.platform == "win32" or not shutil.which(BASELINE[0])):
        print("Freecell Solver is left out. It needs Debian's freecell-solver-bin, or the like.")
        baseline = False
    print(f"Deals {deals[0]} to {deals[-1]}, CPU time, Python {platform.python_version()}")
    ours, theirs = [], []
    for number in deals:  # In turns, so that a busy moment of the machine slows both.
        ours.append(_towers(number))
        if baseline:
            theirs.append(_freecell_solver(number))
    hard = [_towers(number) for number in HARD_DEALS]

    columns = {"Towers": _figures(ours, _peak_memory(children=False))}
    if baseline:
        columns["fc-solve"] = _figures(theirs, _peak_memory(children=True))
    print(f"{'':16}", *(f"{name:>14}" for name in columns))
    for row in columns["Towers"]:
        print(f"{row:16}", *(f"{column[row]:>14}" for column in columns.values()))
    if baseline:
        ratio = sum(result.seconds for result in theirs) / sum(result.seconds for result in ours)
        print(f"Towers is {ratio:.1f} times as fast.")
    print("Hard deals:", ", ".join(f"{result.deal} in {_ms(result.seconds)}" for result in hard))
    return _check_verdicts(ours, theirs)


def _towers(number: int) -> Result:
    start = time.process_time()
    board = deal(number)
    line = solve(board)
    seconds = time.process_time() - start
    if line is not None and not _wins(board, line):
        sys.exit(f"The line for deal {number} does not win.")
    return Result(number, seconds, line is not None, len(line or ()))


def _wins(board: Board, line: list[Move]) -> bool:
    for move in line:
        if not board.allows(move):
            return False
        board = board.play(move)
    return board.won


def _freecell_solver(number: int) -> Result:
    start = _children_seconds()
    output = subprocess.run(
        BASELINE,
        input=format_board(deal(number)),
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"FREECELL_SOLVER_QUIET": "1"},
    ).stdout
    seconds = _children_seconds() - start
    # It moves a run of N cards in one go, which takes 2N - 1 single moves.
    runs = re.findall(r"Move (\d+) cards", output)
    moves = output.count("Move a card") + sum(2 * int(cards) - 1 for cards in runs)
    verdicts = {"is solveable": True, "could not solve": False, "count exceeded": None}
    for phrase, winnable in verdicts.items():
        if phrase in output:
            return Result(number, seconds, winnable, moves)
    sys.exit(f"Freecell Solver failed on deal {number}.\n{output}")


def _children_seconds() -> float:
    if sys.platform == "win32":
        raise NotImplementedError
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peak_memory(children: bool) -> str:
    """Of this whole process, or of the largest of its children."""
    if sys.platform == "win32":
        return "-"
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN if children else resource.RUSAGE_SELF)
    return f"{peak.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB"


def _figures(results: Sequence[Result], memory: str) -> dict[str, str]:
    times = sorted(result.seconds for result in results)
    lengths = [result.moves for result in results if result.winnable]
    return {
        "mean": _ms(statistics.mean(times)),
        "median": _ms(statistics.median(times)),
        "99th percentile": _ms(times[math.ceil(0.99 * len(times)) - 1]),
        "worst": _ms(times[-1]),
        "worst deal": str(max(results, key=lambda result: result.seconds).deal),
        "undecided": str(sum(result.winnable is None for result in results)),
        "median line": f"{statistics.median(lengths):g} moves" if lengths else "-",
        "peak memory": memory,
    }


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


def _check_verdicts(ours: Sequence[Result], theirs: Sequence[Result]) -> bool:
    unwinnable = set(map(int, UNWINNABLE.read_text(encoding="ascii").split()))
    expected = {result.deal: result.winnable for result in theirs if result.winnable is not None}
    expected |= {r.deal: r.deal not in unwinnable for r in ours if r.deal in KNOWN_DEALS}
    wrong = [r.deal for r in ours if r.winnable != expected.get(r.deal, r.winnable)]
    print(f"{sum(bool(result.winnable) for result in ours)} lines replay to a win.")
    print(f"{len(expected)} verdicts checked, {len(wrong)} wrong.", *wrong)
    return not wrong
