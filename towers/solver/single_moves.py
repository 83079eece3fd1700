"""Moves of single cards: those that come before a search, and those that spell out its result.

The searches move whole runs. Their result is a *path* of *digs* (digs.py), each of which *lifts*
some runs off their places. A run is known by its *head*, its highest card. To *drop* a card
(drops.py) is to bring it from a depot down to a spot.
"""

from collections import deque
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from towers.errors import CancelCheck, stop_if
from towers.rules.board import DEPOTS, SOURCES, SPOTS, STACK, Board, Move, Place
from towers.rules.cards import Card, make_card, next_higher, rank_of, suit_of
from towers.solver.digs import Dig
from towers.solver.drops import DropPlan, with_drops
from towers.solver.position import CARD, each, held_on


class Prelude(NamedTuple):
    """The moves that come before a search, and the board that they lead to."""

    moves: tuple[Move, ...]
    board: Board


def played_up(board: Board) -> Prelude:
    """Move cards to their suit stacks for as long as any can go."""
    recorder = _MoveRecorder(board)
    recorder.play_up()
    return Prelude(tuple(recorder.moves), recorder.board() if recorder.moves else board)


def preludes(board: Board, depots: int, cancelled: CancelCheck) -> Iterator[Prelude]:
    """Each way to a board that a search can start from, shortest first.

    Mostly that takes only the moves to the suit stacks. But a search relies on moving a card back
    to the depot that it left, which is not allowed with more than `depots` cards there. Such a
    board is played card by card, in every possible way, until it is within that limit.
    """
    waiting = deque([Prelude((), board)])
    seen = set()
    while waiting:
        moves, board = waiting.popleft()
        stop_if(cancelled)
        automatic, board = played_up(board)
        moves += automatic
        key = frozenset(board.spots), board.depots
        if key in seen:
            continue
        seen.add(key)
        if 4 - board.depots.count(None) <= depots:
            yield Prelude(moves, board)
        else:
            onward = (move for move in board.moves() if move[1] not in DEPOTS)
            waiting.extend(Prelude((*moves, move), board.play(move)) for move in onward)


def line_of(
    board: Board, prelude: Prelude, path: list[Dig], depots: int, tries: int | None
) -> list[Move]:
    """The moves that win `board`: those of the prelude, then those of the path."""
    moves = [*prelude.moves, *moves_of(prelude.board, path, depots, tries)]
    line, end = without_loops(board, moves)
    if not end.won:
        raise AssertionError("the solver's line does not win")
    return line


def moves_of(board: Board, path: list[Dig], depots: int, tries: int | None) -> list[Move]:
    """The single moves of a path. `with_drops` explains `tries`."""
    plan = with_drops(path, held_on(board), depots, tries)
    recorder = _MoveRecorder(board)
    for ((lifts, _, _), _), coming_down in zip(plan, _coming_down(plan), strict=True):
        recorder.drop(coming_down)
        for head in lifts:
            recorder.lift(CARD[head], lands=bool(head & coming_down))
        recorder.play_up()
    return recorder.moves


def _coming_down(plan: DropPlan) -> list[int]:
    """For each dig, the cards that it drops, or that a later dig drops and none needs in a depot.

    These go to a spot as early as they can, which saves a move if one never enters a depot.
    """
    cards, backwards = 0, []
    for (_, pinned, _), dropped in reversed(plan):
        cards = cards & ~pinned | dropped
        backwards.append(cards)
    return backwards[::-1]


def without_loops(board: Board, line: list[Move]) -> tuple[list[Move], Board]:
    """`line` without loops, and the board after it. The rules check every move on the way."""
    kept: list[Move] = []
    reached = [board]  # Only since the last move to a suit stack, as no earlier board can recur.
    for move in line:
        board = board.play(move)
        kept.append(move)
        if move[1] == STACK:
            reached = [board]
        elif board in reached:
            loop = len(reached) - reached.index(board)
            del kept[-loop:], reached[len(reached) - loop + 1 :]
        else:
            reached.append(board)
    return kept, board


class _MoveRecorder:
    """A board that changes in place and notes its moves, which is quicker than a Board for each.

    It does not check them: `without_loops` does.
    """

    def __init__(self, board: Board) -> None:
        self.moves: list[Move] = []
        self._piles = {place: list(board.pile(place)) for place in SOURCES}
        self._places = {card: place for place, pile in self._piles.items() for card in pile}
        self._wanted = [make_card(top + 1, suit) for suit, top in enumerate(board.stacks)]

    def board(self) -> Board:
        return Board(
            tuple(tuple(self._piles[spot]) for spot in SPOTS),
            tuple(next(iter(self._piles[depot]), None) for depot in DEPOTS),
            tuple(rank_of(card) - 1 for card in self._wanted),
        )

    def drop(self, cards: int) -> None:
        """Bring down those of `cards` that are in the depots and have a place, highest first."""
        for bit in each(cards):
            card = CARD[bit]
            source = self._places[card]
            if source in DEPOTS and (spot := self._spot_for(card)):
                self._move(source, spot)

    def lift(self, card: Card, lands: bool) -> None:
        """Put the cards on `card` into the depots, and then move `card` itself."""
        source = self._places[card]
        if source in DEPOTS:  # The search had only reserved a spot for this King, so nothing moves.
            return
        while self._piles[source][-1] != card:
            self._move(source, self._empty(DEPOTS))
        self._move(source, (lands and self._spot_for(card)) or self._empty(DEPOTS))

    def play_up(self) -> None:
        """Move cards to their suit stacks, lowest first, just as the game's automatic moves do."""
        ready = [card for card in self._wanted if self._is_on_top(card)]
        while ready:
            card = min(ready)
            ready.remove(card)
            source = self._places.pop(card)
            pile = self._piles[source]
            pile.pop()
            self.moves.append(source + STACK)
            self._wanted[suit_of(card)] = following = card + 4
            if self._is_on_top(following):
                ready.append(following)
            if pile and pile[-1] != following and pile[-1] in self._wanted:
                ready.append(pile[-1])

    def _is_on_top(self, card: Card) -> bool:
        return card in self._places and self._piles[self._places[card]][-1] == card

    def _empty(self, places: str) -> Place:
        return next(filterfalse(self._piles.get, places))

    def _spot_for(self, card: Card) -> Place | None:
        higher = next_higher(card)
        if higher is None:
            return self._empty(SPOTS)
        place = self._places[higher]
        return place if place in SPOTS and self._is_on_top(higher) else None

    def _move(self, source: Place, target: Place) -> None:
        card = self._piles[source].pop()
        self._piles[target].append(card)
        self._places[card] = target
        self.moves.append(source + target)
