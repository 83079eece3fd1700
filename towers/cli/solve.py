"""The `solve` command: a verdict for each deal, range of deals or board file, in order."""

import os
import re
import sys
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Literal, NamedTuple

from towers.cli.arguments import Arguments
from towers.cli.console import harmless
from towers.cli.sources import read_position
from towers.errors import CancelCheck, TowersError, excerpt
from towers.rules.board import Board, move_words
from towers.rules.deals import deal, parse_deal_number
from towers.solver import ParNotProven, shortest, solve

_LONG_BATCH = 100
"""Fewer boards than this are solved in about the time that workers take to start."""
_LONG_BATCH_FOR_PAR = 5
_COMPLAINTS = ("refused", "unproven")
"""The answers that go to standard error, and make the exit status 2."""


class _NamedBoard(NamedTuple):
    name: str
    board: Board


class _Answer(NamedTuple):
    kind: Literal["winnable", "unwinnable", "refused", "unproven"]
    text: str


_SolveInput = int | _NamedBoard | _Answer
"""A deal number, a board, or the refusal of an argument that is neither."""


class _SolveOptions(NamedTuple):
    depots: int
    words: bool
    shortest: bool


def run(arguments: Arguments) -> int:
    """Print the verdicts as they come, and return the exit status."""
    batch, jobs = _Inputs(arguments.whats, arguments.data_dir), arguments.jobs
    is_long = batch.size >= (_LONG_BATCH_FOR_PAR if arguments.shortest else _LONG_BATCH)
    if jobs is None:
        jobs = _cores() if is_long else 1
    answers = _answers(
        batch, _SolveOptions(arguments.depots, arguments.words, arguments.shortest), jobs
    )
    with closing(answers), _BatchPrinter(batch.size, is_long) as printer:
        for answer in answers:
            printer.report(answer)
    return 2 if any(printer.counts[kind] for kind in _COMPLAINTS) else 0


class _Inputs:
    """The deals and boards to solve. Ranges stay ranges, so that they take no memory."""

    def __init__(self, whats: list[str], data_dir: str | None) -> None:
        self.parts = [_read(what, data_dir) for what in whats]
        # len() overflows on the longest ranges in a 32-bit Python.
        self.size = sum(p.stop - p.start if isinstance(p, range) else 1 for p in self.parts)

    def __iter__(self) -> Iterator[_SolveInput]:
        for part in self.parts:
            yield from part if isinstance(part, range) else [part]


def _read(what: str, data_dir: str | None) -> range | _SolveInput:
    try:
        return _deals(what) or _NamedBoard(
            " ".join(what.splitlines()), read_position(what, data_dir)
        )
    except TowersError as error:
        return _Answer("refused", f"towers: {error}")


def _deals(what: str) -> range | None:
    """The deals that a number or a range stands for, even if a file has that name. Else None."""
    number = r"(#?(?i:ms)?\d[\d,.'_ ]*)"
    match = re.fullmatch(rf" *{number}(?:[-\u2010-\u2014\u2212] *{number})?", what)
    if not match:
        return None
    try:
        first, last = parse_deal_number(match[1]), parse_deal_number(match[2] or match[1])
        if first > last:
            raise TowersError(f"the range {excerpt(what)} runs backwards: write {last}-{first}")
    except TowersError:
        if os.path.lexists(what):
            return None
        raise
    return range(first, last + 1)


def _answers(batch: _Inputs, options: _SolveOptions, jobs: int) -> Generator[_Answer, None, None]:
    work = partial(_answer, options)
    jobs = min(jobs, batch.size, 4 * _cores())  # A mistyped --jobs must not swamp the machine.
    if jobs > 1:
        from towers.cli.workers import map_in_order  # Slow to import, and one deal needs no pool.

        # Handing a task to a worker takes a good part of a verdict's time, so send several.
        chunk_size = 1 if options.shortest else min(16, 1 + batch.size // (16 * jobs))
        yield from map_in_order(work, batch, jobs, chunk_size)
    else:
        yield from map(work, batch)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _answer(options: _SolveOptions, task: _SolveInput, cancelled: CancelCheck = None) -> _Answer:
    if isinstance(task, _Answer):
        return task
    name, board = (str(task), deal(task)) if isinstance(task, int) else task
    try:
        line = (shortest if options.shortest else solve)(board, options.depots, cancelled)
    except ParNotProven as error:
        return _Answer("unproven", f"towers: {name}: {error}")
    if line is None:
        return _Answer("unwinnable", f"{name} unwinnable")
    if not options.words:
        return _Answer("winnable", " ".join([name, "winnable", *line]))
    text = [f"{name} winnable"]
    for number, move in enumerate(line, 1):
        text.append(f"{number:4}. {move_words(board, move)}")
        board = board.play(move)
    return _Answer("winnable", "\n".join(text))


class _BatchPrinter:
    """Prints the answers. For a long batch on a terminal, it shows a running count below them."""

    def __init__(self, total: int, is_long: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._total = total
        self._wanted = is_long and sys.stderr.isatty()
        self._shares_screen = sys.stdout.isatty()
        self._started = self._next_update = time.monotonic()
        self._text = ""

    def __enter__(self) -> "_BatchPrinter":
        return self

    def __exit__(self, interruption: type[BaseException] | None, *_: object) -> None:
        self._draw("")
        if self._wanted and interruption is None:
            counts = ", ".join(f"{count} {kind}" for kind, count in self.counts.most_common())
            print(f"{counts} in {time.monotonic() - self._started:.1f} s", file=sys.stderr)

    def report(self, answer: _Answer) -> None:
        self.counts[answer.kind] += 1
        complaint, text = answer.kind in _COMPLAINTS, self._text
        if complaint or self._shares_screen:
            self._draw("")
        print(harmless(answer.text), file=sys.stderr if complaint else sys.stdout, flush=True)
        if self._wanted and time.monotonic() >= self._next_update:
            self._next_update = time.monotonic() + 0.1
            text = f"{self.counts.total()} of {self._total}"
        self._draw(text)

    def _draw(self, text: str) -> None:
        # Spaces rather than an escape code, which an old Windows console would print.
        if text != self._text:
            print(f"\r{' ' * len(self._text)}\r{text}", end="", file=sys.stderr, flush=True)
            self._text = text
