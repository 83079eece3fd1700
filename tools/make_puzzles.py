"""Make the puzzles from simulated players' losing moves, or measure those players.

Every result follows from the seed. docs/learning.md explains the method.
"""

import argparse
import json
import math
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from simulated_player import Player, Simulation, moves_of, tidying  # noqa: E402
from towers.rules.board import Board, Move  # noqa: E402
from towers.rules.cards import Card, card_name, rank_of, suit_of  # noqa: E402
from towers.rules.deals import deal  # noqa: E402
from towers.rules.history import count_moves  # noqa: E402
from towers.solver.digs import Dig  # noqa: E402
from towers.solver.goals import goal_for  # noqa: E402
from towers.solver.mistakes import Mistake, find_losing_move, kind_of_mistake  # noqa: E402
from towers.solver.position import KINGS, Position, has_empty_spot  # noqa: E402
from towers.solver.verdict import WinSearch  # noqa: E402

PUZZLES = ROOT / "towers" / "data" / "puzzles.jsonl"
LEVELS = range(1, 6)
GOAL_MOVES = range(2, 13)
"""How far away a goal may be, leaving out the moves to the suit stacks."""
FIRST_DEAL = 100_001
"""Puzzles give their deals away, so they keep clear of the low numbers that people choose."""
MEASURED_DEALS = 1000

ALL_RULES = frozenset(Mistake)
# Sorted, so that the puzzles stay the same whatever the order in which the rules are taught.
CARELESS = [Player(ALL_RULES - {kind}) for kind in sorted(Mistake, key=lambda kind: kind.value)]
"""Players who each ignore one rule."""
TRAP_FINDERS = [*CARELESS, Player(), Player(look_ahead=2)]


class Puzzle(NamedTuple):
    """A line of the file."""

    deal: int
    moves: str
    goal: str
    trap: Move
    theme: str
    level: int


class Trap(NamedTuple):
    moves: list[Move]
    """From the deal to `board`."""
    board: Board
    move: Move


def traps_in(number: int, random: Random) -> Iterator[Trap]:
    """The tempting moves that lose, in one game of a simulated player.

    Tempting are the player's own choice, and any King's move to an empty spot. Those seldom lose,
    so the player's own would be too few.
    """
    simulation = Simulation(deal(number))
    search, position = WinSearch(simulation.finder, None), simulation.start
    played: list[Dig] = []
    for chosen in simulation.play(random.choice(TRAP_FINDERS), random):
        tempting = [dig for dig in simulation.digs(position) if _moves_king(position, dig)]
        if chosen not in tempting:
            tempting.append(chosen)
        for dig in tempting:
            if search.path_from(dig[2]) is None:
                if search.path_from(position) is None:
                    return
                trap = _trap_of(number, played, dig)
                # Halfway through moving a run, cards wait in the depots. No puzzle starts there.
                if not tidying(trap.board):
                    yield trap
        played.append(chosen)
        position = chosen[2]


def _moves_king(position: Position, dig: Dig) -> bool:
    """Whether all that `dig` lifts is a King, to an empty spot."""
    return len(dig[0]) == 1 and bool(dig[0][0] & KINGS) and has_empty_spot(position[1])


def _trap_of(number: int, played: list[Dig], losing: Dig) -> Trap:
    board = deal(number)
    moves = tidying(board)
    moves += moves_of(reduce(Board.play, moves, board), played)
    board = reduce(Board.play, moves, board)
    last = moves_of(board, [losing])
    index = find_losing_move(board, last)
    assert index is not None
    return Trap(moves + last[:index], reduce(Board.play, last[:index], board), last[index])


def level_of(board: Board, goal: Card, random: Random) -> int:
    """The least look-ahead that reaches `goal` with the win kept in three tries of four, or 5."""
    simulation = Simulation(board)
    search = WinSearch(simulation.finder, None)

    def solves(player: Player) -> bool:
        reached = board
        for dig in simulation.play(player, random):
            reached = reduce(Board.play, moves_of(reached, [dig]), reached)
            if reached.stacks[suit_of(goal)] >= rank_of(goal):
                return search.path_from(dig[2]) is not None
        return False

    for level in LEVELS[:-1]:
        if sum(solves(Player(look_ahead=level)) for _ in range(4)) >= 3:
            return level
    return LEVELS[-1]


def puzzle_in(number: int, seed: int, themes: set[Mistake]) -> tuple[Board, Puzzle] | None:
    """The deal's first puzzle in one of `themes`. A second one would look much the same."""
    random = Random(f"{seed} {number}")
    for moves, board, trap in traps_in(number, random):
        if (kind := kind_of_mistake(board, trap)) in themes:
            goal, line = goal_for(board, trap)
            if goal is not None and count_moves(line) in GOAL_MOVES:
                name, level = card_name(goal), level_of(board, goal, random)
                return board, Puzzle(number, " ".join(moves), name, trap, kind.value, level)
    return None


def make_puzzles(seed: int, total: int, fewest: int) -> list[Puzzle]:
    """The first `total` puzzles, and then more until each theme has `fewest` at each level."""
    puzzles: dict[Board, Puzzle] = {}
    found: Counter[tuple[str, int]] = Counter()

    def is_wanted(theme: str, level: int) -> bool:
        return len(puzzles) < total or found[theme, level] < fewest

    number = FIRST_DEAL
    while themes := {kind for kind in Mistake for level in LEVELS if is_wanted(kind.value, level)}:
        if made := puzzle_in(number, seed, themes):
            board, puzzle = made
            if board not in puzzles and is_wanted(puzzle.theme, puzzle.level):
                puzzles[board] = puzzle
                found[puzzle.theme, puzzle.level] += 1
        number += 1
    return list(puzzles.values())


def write_puzzles(puzzles: list[Puzzle], seed: int, path: Path) -> None:
    lines = [json.dumps(puzzle._asdict()) + "\n" for puzzle in puzzles]
    Random(seed).shuffle(lines)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def measure(seed: int, deals: int) -> None:
    """Print what each rule adds to a player's wins, the best first, and then each further dig."""

    @cache
    def wins(player: Player) -> list[bool]:
        numbers = range(1, deals + 1)
        return [Simulation(deal(n)).wins(player, Random(f"{seed} {n}")) for n in numbers]

    def report(label: str, before: Player, after: Player) -> None:
        gains = [100 * (new - old) for old, new in zip(wins(before), wins(after), strict=True)]
        error = statistics.stdev(gains) / math.sqrt(deals)
        share, gain = statistics.mean(wins(after)), statistics.mean(gains)
        print(f"{label:20} {share:6.1%} {gain:+5.1f} +/- {error:.1f}", flush=True)

    print(f"Wins of deals 1 to {deals:,}, and the points gained with their standard error")
    player = Player(frozenset())
    print(f"{'no rule':20} {statistics.mean(wins(player)):6.1%}")
    while unknown := [kind for kind in Mistake if kind not in player.rules]:
        taught = {kind: Player(player.rules | {kind}) for kind in unknown}
        best = max(unknown, key=lambda kind: sum(wins(taught[kind])))
        report(best.value, player, taught[best])
        player = taught[best]
    for digs in LEVELS[1:-1]:
        report(f"{digs} digs ahead", Player(look_ahead=digs - 1), Player(look_ahead=digs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000, help="the fewest puzzles in all")
    parser.add_argument("--fewest", type=int, default=4, help="the fewest of a theme and level")
    parser.add_argument("--output", type=Path, default=PUZZLES)
    parser.add_argument("--measure", action="store_true", help="measure the players instead")
    options = parser.parse_args()
    if options.measure:
        measure(options.seed, MEASURED_DEALS)
        return
    puzzles = make_puzzles(options.seed, options.count, options.fewest)
    write_puzzles(puzzles, options.seed, options.output)
    print(f"Wrote {len(puzzles):,} puzzles to {options.output}")


if __name__ == "__main__":
    main()
