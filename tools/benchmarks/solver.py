"""Time the solver's verdicts, par and judging beside Freecell Solver, and check every answer."""

import argparse
import json
import math
import platform
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from benchmarks.solver_jobs import (
    Result,
    by_freecell_solver,
    by_towers,
    has_baseline,
    peak_memory,
)
from towers.errors import TowersError
from towers.rules.board_reader import read_board
from towers.rules.deals import deal, parse_deal_number
from towers.solver import is_winnable, judge_game, judge_moves, short_line, shortest, solve

DATA = Path(__file__).resolve().parents[2] / "tests" / "data"
KNOWN_DEALS = range(1, 32001)
HARD_DEALS = (14537, 11845, 10663, 20572)
"""Those of the known deals whose verdicts take longest."""

Columns = dict[str, list[Result]]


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
    """Print the figures, and return whether every verdict, line and par was right."""
    if baseline and not has_baseline():
        print("Freecell Solver is left out. It needs Debian's freecell-solver-bin, or the like.")
        baseline = False
    print(f"CPU time, Python {platform.python_version()}")
    par = _reference_par()
    verdicts: Columns = {"solve": [], "fc-solve": []}
    lines: Columns = {"shortest": [], "short_line": []}
    for number in deals:  # In turns, so that a busy moment of the machine slows all alike.
        verdicts["solve"].append(by_towers(solve, number))
        if baseline:
            verdicts["fc-solve"].append(by_freecell_solver(number))
        if number in par:
            lines["shortest"].append(by_towers(shortest, number))
            lines["short_line"].append(by_towers(short_line, number))
    sound = _report_verdicts(verdicts)
    if lines["shortest"]:
        lines |= {name: [r for r in column if r.deal in par] for name, column in verdicts.items()}
        sound &= _report_par(lines, par)
    print(f"\nPeak memory: Towers {peak_memory(children=False)}")
    if baseline:
        print(f"Peak memory: Freecell Solver {peak_memory(children=True)}")
    return _report_mid_games() and sound


def _reference_par() -> dict[int, int]:
    """The length of a shortest win, or 0 for a lost deal."""
    rows = map(str.split, (DATA / "par-1-200.txt").read_text(encoding="ascii").splitlines())
    return {int(row[0]): 0 if row[1] == "-" else int(row[1]) for row in rows}


def _report_verdicts(columns: Columns) -> bool:
    ours, theirs = columns["solve"], columns["fc-solve"]
    _print_table("Verdicts", columns, _figures)
    if theirs:
        print(f"solve is {_total(theirs) / _total(ours):.1f} times as fast. Target: 30.")
    hard = [by_towers(solve, number) for number in HARD_DEALS]
    print("Hard deals:", ", ".join(f"{result.deal} in {ms(result.seconds)}" for result in hard))

    unwinnable = set(map(int, (DATA / "unwinnable-1-32000.txt").read_text("ascii").split()))
    expected = {result.deal: result.winnable for result in theirs if result.winnable is not None}
    expected |= {r.deal: r.deal not in unwinnable for r in ours if r.deal in KNOWN_DEALS}
    wrong = [r.deal for r in ours if r.winnable != expected.get(r.deal, r.winnable)]
    print(f"{sum(bool(result.winnable) for result in ours)} lines replay to a win.")
    print(f"{len(expected)} verdicts checked, {len(wrong)} wrong.", *wrong)
    return not wrong


def _report_par(columns: Columns, par: dict[int, int]) -> bool:
    def figures(results: Sequence[Result]) -> dict[str, str]:
        over = [result.moves - par[result.deal] for result in results if result.winnable]
        return _figures(results) | {"over par": _spread(over, str), "at par": str(over.count(0))}

    _print_table("Par", columns, figures)
    ours, theirs = columns["shortest"], columns["fc-solve"]
    if theirs:
        print(f"shortest takes {_total(ours) / _total(theirs):.2f} of fc-solve's time. Target: 1.")
    slowest = max(ours, key=lambda result: result.seconds).deal
    print(f"Longest between two chances to cancel deal {slowest}: {ms(_longest_pause(slowest))}")
    wrong = [result.deal for result in ours if result.moves != par[result.deal]]
    print(f"{len(ours)} pars checked, {len(wrong)} wrong.", *wrong)
    return not wrong


def _longest_pause(number: int) -> float:
    times = []

    def cancelled() -> bool:
        times.append(time.process_time())
        return False

    shortest(deal(number), cancelled=cancelled)
    return max(after - before for before, after in pairwise(times))


def _report_mid_games() -> bool:
    rows = map(json.loads, (DATA / "par-positions.jsonl").read_text("ascii").splitlines())
    for_par: list[float] = []
    together: list[float] = []
    one_by_one: list[float] = []
    wrong = 0
    for row in rows:
        board = read_board(row["board"])
        with timed(for_par):
            line = shortest(board)
        with timed(together):
            judgement = judge_moves(board)
        with timed(one_by_one):
            expected = {move: is_winnable(board.play(move)) for move in board.moves()}
        wrong += (line and len(line)) != row["par"] or judgement != expected
    print(f"\n{len(for_par)} mid-games, median / 90th percentile / worst")
    print(f"{'shortest':20}{_spread(for_par, ms)}")
    print(f"{'judge_moves':20}{_spread(together, ms)}")
    print(f"{'one call a move':20}{_spread(one_by_one, ms)}")
    print(
        f"judge_moves takes {max(together) / max(one_by_one):.2f} of that at worst. Target: 0.25."
    )
    print(f"{len(for_par)} pars and judgements checked, {wrong} wrong.")
    _report_whole_games()
    return not wrong


def _report_whole_games() -> None:
    times: list[float] = []
    for number in range(1, 21):
        boards = [deal(number)]
        for move in solve(boards[0]) or ():
            boards.append(boards[-1].play(move))
        with timed(times):
            judge_game(boards)
    print(f"judge_game on the wins of deals 1 to 20: {_spread(times, ms)}")


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    start = time.process_time()
    yield
    times.append(time.process_time() - start)


def _print_table(
    title: str, columns: Columns, figures: Callable[[Sequence[Result]], dict[str, str]]
) -> None:
    table = {name: figures(results) for name, results in columns.items() if results}
    first = next(iter(columns.values()))
    print(f"\n{f'{title}, {first[0].deal} to {first[-1].deal}':24}", *map("{:>14}".format, table))
    for row in next(iter(table.values())):
        print(f"{row:24}", *(f"{column[row]:>14}" for column in table.values()))


def _figures(results: Sequence[Result]) -> dict[str, str]:
    times = sorted(result.seconds for result in results)
    lengths = [result.moves for result in results if result.winnable]
    return {
        "mean": ms(statistics.mean(times)),
        "median": ms(statistics.median(times)),
        "99th percentile": ms(times[math.ceil(0.99 * len(times)) - 1]),
        "worst": ms(times[-1]),
        "worst deal": str(max(results, key=lambda result: result.seconds).deal),
        "undecided": str(sum(result.winnable is None for result in results)),
        "median line": f"{statistics.median(lengths):g} moves" if lengths else "-",
    }


def _spread(values: Sequence[float], shown: Callable[[float], str]) -> str:
    """The median, the 90th percentile and the worst."""
    ordered = sorted(values)
    picks = (ordered[math.ceil(share * len(ordered)) - 1] for share in (0.5, 0.9, 1) if ordered)
    return " / ".join(map(shown, picks))


def _total(results: Sequence[Result]) -> float:
    return sum(result.seconds for result in results)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"
