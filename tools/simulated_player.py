"""Simulated players, who follow rules of thumb and know no verdicts.

They play by the solver's *digs* (towers/solver/digs.py), each of which moves a few runs to get
something done. A player takes the dig after which the least *trouble* is left, give or take a
little chance. towers/solver/position.py explains the sets `heads`, `tops` and `held`.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from random import Random
from typing import NamedTuple

from towers.rules.board import DEPOTS, SPOTS, Board, Move
from towers.rules.cards import KING, rank_of
from towers.rules.shortcuts import automatic_move, click
from towers.solver.digs import Dig, DigFinder
from towers.solver.mistakes import Mistake
from towers.solver.position import (
    BIT,
    CARD,
    CARDS,
    CROWNS,
    KINGS,
    LOWER,
    Position,
    each,
    has_empty_spot,
    no_longer_than,
    position_of,
)
from towers.solver.single_moves import played_up

# Trouble is counted in runs: each run that is not yet on a spot's King or a suit stack counts 1.
FULL_DEPOT = 3
RUN_IN_THE_WAY = 1.5
"""For each run that must move before a parked card can leave the depots."""
LONG_RUN = 3
"""For each card after the second in a run over a lower card of its own suit."""
JAMMED = 30
"""For a position with no dig. A win counts as much in its favour."""
NOISE = 1
"""The standard deviation of a player's error in judging a dig."""

Rules = frozenset[Mistake]


class Player(NamedTuple):
    rules: Rules = frozenset(Mistake)
    """The kinds of mistake whose rule the player follows."""
    look_ahead: int = 1
    """How many digs in a row the player thinks through."""


class Simulation:
    """Simulated play on one board, and on all that can follow from it."""

    def __init__(self, board: Board) -> None:
        self.start = position_of(played_up(board).board)
        self.finder = DigFinder(board, len(DEPOTS))
        self._digs: dict[Position, list[Dig]] = {}
        self._outlooks: dict[tuple[Rules, Position, int], float] = {}
        self._over = {
            BIT[card]: sum(BIT[other] for other in spot[depth + 1 :])
            for spot in board.spots
            for depth, card in enumerate(spot)
        }
        """For each card in a spot, those that start over it."""
        self._over_lower = {
            card: reduce(or_, (self._over.get(lower, 0) for lower in each(LOWER[card])), 0)
            for card in BIT
        }
        """For each card, those that start over a lower card of its suit."""
        self._spots = [sum(heads) for heads in self.finder.spots if heads and heads[0] & CARDS]
        """The heads of each spot that does not start with a King at its bottom."""

    def choices(self, player: Player, position: Position, random: Random) -> list[Dig]:
        """The digs of `position`, in the order in which the player would try them."""
        digs, further = self.digs(position), player.look_ahead - 1
        gives_spot = any(after[0] & CROWNS & ~position[0] for _, _, after in digs)
        if Mistake.WRONG_KING in player.rules and gives_spot:
            further += 1
        return sorted(
            digs,
            key=lambda dig: self._outlook(player.rules, dig[2], further) + random.gauss(0, NOISE),
        )

    def play(self, player: Player, random: Random) -> Iterator[Dig]:
        """The player's digs, until the game is won or no dig leads anywhere new."""
        position, seen = self.start, {self.start}
        while fresh := [d for d in self.choices(player, position, random) if d[2] not in seen]:
            yield fresh[0]
            position = fresh[0][2]
            seen.add(position)

    def wins(self, player: Player, random: Random) -> bool:
        return any(not heads for _, _, (heads, _, _) in self.play(player, random))

    def digs(self, position: Position) -> list[Dig]:
        if position not in self._digs:
            self._digs[position] = self.finder.digs(position, False)
        return self._digs[position]

    def _outlook(self, rules: Rules, position: Position, digs: int) -> float:
        """The least trouble that can be left after so many more digs."""
        key = rules, position, digs
        if key not in self._outlooks:
            if not position[0]:
                outlook: float = -JAMMED
            elif not digs:
                outlook = self._trouble(rules, position)
            elif onward := self.digs(position):
                outlook = min(self._outlook(rules, dig[2], digs - 1) for dig in onward)
            else:
                outlook = self._trouble(rules, position) + JAMMED
            self._outlooks[key] = outlook
        return self._outlooks[key]

    def _trouble(self, rules: Rules, position: Position) -> float:
        heads, _, held = position
        trouble: float = (heads & CARDS).bit_count()
        if Mistake.PARKED_TOO_SOON in rules:
            trouble += FULL_DEPOT * held.bit_count()
        if Mistake.NO_WAY_DOWN in rules:
            # A parked card whose next higher card is parked too comes down with that one.
            for card in each(held & ~(held << 1)):
                trouble += RUN_IN_THE_WAY * self._runs_in_the_way(position, card)
        if Mistake.RUN_TOO_LONG in rules:
            for short in no_longer_than(heads)[2:]:
                trouble += LONG_RUN * (heads & self.finder.blockers & ~short).bit_count()
        return trouble

    def _runs_in_the_way(self, position: Position, parked: int) -> int:
        """How many runs must move before a parked card can go to its suit stack or a spot."""
        heads, tops, _ = position
        ways = [self._over_lower[parked]]
        if not parked & KINGS:
            ways.append(self._over.get(parked >> 1, 0))
        elif has_empty_spot(tops):
            return 0
        else:
            ways += [spot for spot in self._spots if spot & heads]
        return min((heads & way).bit_count() for way in ways)


def moves_of(board: Board, digs: list[Dig]) -> list[Move]:
    """The single moves of `digs`, as clicks would make them. `board` must need no `tidying`."""
    moves: list[Move] = []
    for lifts, _, (heads, _, _) in digs:
        # A dig that lifts nothing brings a King down from a depot, which adds one head.
        for head in lifts or (heads & ~position_of(board)[0],):
            clicked = click(board, CARD[head])
            board = reduce(Board.play, clicked, board)
            following = tidying(board)
            board = reduce(Board.play, following, board)
            moves += clicked + following
    return moves


def tidying(board: Board) -> list[Move]:
    """The moves that never lose: to the suit stacks, and from a depot onto the next higher card."""
    moves = []
    while move := automatic_move(board) or _way_down(board):
        moves.append(move)
        board = board.play(move)
    return moves


def _way_down(board: Board) -> Move | None:
    for depot, card in zip(DEPOTS, board.depots, strict=True):
        if card is not None and rank_of(card) != KING:
            for spot in SPOTS:
                if board.takes(spot, card):
                    return depot + spot
    return None
