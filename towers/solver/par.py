"""Short wins: a proven shortest one, whose length is *par*, and a quick one nearly as short.

Both come from A*. Moves to the suit stacks are not counted, since every win has the same. A step is
a *dig* (digs.py): it *lifts* whole runs off their places, and its *pinned* cards must then be in
the depots. A position is known by its *heads*, the highest cards of its runs. Every lifted card
counts as entering a depot, and is *dropped* back to a spot only to make room. That costs a move
unless the card is *soft*: it could have gone to the spot at once (drops.py).
"""

import math
from collections import defaultdict

from towers.errors import CancelCheck, TowersError, stop_if
from towers.language import tr
from towers.rules.board import Board, Move
from towers.rules.history import count_moves
from towers.solver.digs import Dig, DigFinder
from towers.solver.drops import still_waiting, ways_to_drop
from towers.solver.lower_bound import LowerBound
from towers.solver.position import BIT_COUNT, CARDS, Position, held_on, position_of
from towers.solver.single_moves import line_of, played_up, preludes
from towers.solver.verdict import is_winnable, solve

MOST_ENTRIES = 1_000_000
"""How many states and digs the search for par may store: about 300 MiB."""
MOST_ENTRIES_FOR_A_HINT = 8_000
"""The same for `short_line`. With more, the first hint of a hard deal would be slow to come."""


_ParState = tuple[int, int, int, int, int, int]
"""The heads, the cards in the depots, the soft ones among them, and the moves so far.

Then the way back: the index of the state before and of its dig. A first state has -1, and the index
of its *prelude*, the single moves that come before the search.
"""

_DigCost = tuple[int, int, int, int, int, int, int]
"""A dig's index, pinned cards and lifted heads; then the heads after it, and their _Outlook."""

_Outlook = tuple[int, int, int]
"""Three sets that depend only on the heads: the cards that cannot yet go to a suit stack, the runs
that cover a lower card of their own suit, and the runs that block one another."""


class ParNotProven(TowersError):
    """The board can be won, but the search for its shortest win has reached the memory limit."""


def shortest(board: Board, depots: int = 4, cancelled: CancelCheck = None) -> list[Move] | None:
    """A shortest win, or None if there is no win. Raises ParNotProven at the memory limit."""
    if not is_winnable(board, depots, cancelled):  # This search proves a loss far sooner.
        return None
    return ParSearch(board, depots, weight=1, most_entries=MOST_ENTRIES).line(cancelled)


def short_line(board: Board, depots: int = 4, cancelled: CancelCheck = None) -> list[Move] | None:
    """A win that is found quickly and is mostly near par, or None if there is no win."""
    line = solve(board, depots, cancelled)
    if line is None:
        return None
    search = ParSearch(board, depots, weight=2, most_entries=MOST_ENTRIES_FOR_A_HINT)
    try:
        return min(search.line(cancelled), line, key=len)
    except ParNotProven:
        return line


class ParSearch:
    """An A* search for a shortest win. A `weight` above 1 finds a nearly shortest one sooner.

    It keeps only flat tuples of integers. The garbage collector soon stops tracking those, where
    nested ones would have it hold up the window's thread again and again.
    """

    def __init__(self, board: Board, depots: int, weight: int, most_entries: int) -> None:
        self._board = board
        self._finder = DigFinder(board, depots)
        self._bound = LowerBound(self._finder)
        self._weight = weight
        self.room = most_entries
        """How many more states and digs may be stored."""
        self._waiting: defaultdict[int, list[_ParState]] = defaultdict(list)
        """The states to go on from, by the least length of a win through them."""
        self._expanded: list[_ParState] = []
        # The dictionaries below are keyed by a position's heads.
        self._positions: dict[int, Position] = {}
        self._outlooks: dict[int, _Outlook] = {}
        self._costs: dict[int, tuple[_DigCost, ...]] = {}
        self._earlier: dict[int, tuple[_ParState, ...]] = {}
        """The states that have been expanded."""
        self._fewest: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """For each content of the depots, the fewest moves with which it has been queued."""

    def line(self, cancelled: CancelCheck) -> list[Move]:
        """The win that the search finds, a shortest one at weight 1. The board must have a win."""
        depots = self._finder.depots
        starts = list(preludes(self._board, depots, cancelled))
        try:
            for which, (line, board) in enumerate(starts):
                stop_if(cancelled)
                self._start_at(board, count_moves(line), which)
            win = self._win_under(math.inf, cancelled)
            assert win is not None
            which, path = self._way_to(win)
            return line_of(self._board, starts[which], path, depots, tries=None)
        finally:
            self.forget()

    def shorten(self, board: Board, made: int, total: int, cancelled: CancelCheck) -> int:
        """The fewest moves of a game that is at `board` after `made` moves, and won in `total`.

        `board` has to follow from the search's own. If `total` is the answer of the call before,
        no state of an earlier call leads to a shorter win, and so none is searched again.
        """
        self._start_at(played_up(board).board, made, 0)
        win = self._win_under(total, cancelled)
        return total if win is None else win[3]

    def _start_at(self, board: Board, moves: int, which: int) -> None:
        position = position_of(board)
        self._positions[position[0]] = position
        self._waiting[moves].append((position[0], held_on(board), 0, moves, -1, which))

    def _win_under(self, limit: float, cancelled: CancelCheck) -> _ParState | None:
        """The first won state of the queue, or None if none can have fewer than `limit` moves."""
        waiting = self._waiting
        while waiting and (least := min(waiting)) < limit:
            stop_if(cancelled)
            if self.room <= 0:
                raise ParNotProven(
                    tr("the board can be won, but its par is not proven within the memory limit")
                )
            state = waiting[least].pop()
            if not waiting[least]:
                del waiting[least]
            if not state[0]:
                return state
            if not self._is_outdone(state):
                self._expand(state)
        return None

    def _is_outdone(self, state: _ParState) -> bool:
        """Whether an earlier state with these heads is sure to do as well.

        The earlier state can copy this one for at most one move per card in which their depots
        differ, and for none where its own card is soft.
        """
        heads, held, soft, moves, _, _ = state
        for _, its_held, its_soft, its_moves, _, _ in self._earlier.get(heads, ()):
            if its_moves + ((its_held ^ held | soft) & ~its_soft).bit_count() <= moves:
                return True
        return False

    def _expand(self, state: _ParState) -> None:
        """Queue the state after each dig, for each way to make room for it."""
        heads, held, soft, moves, _, _ = state
        waiting, weight, depots = self._waiting, self._weight, self._finder.depots
        moves_for = self._bound.moves_for
        number = len(self._expanded)
        self._expanded.append(state)
        self._earlier[heads] = (*self._earlier.get(heads, ()), state)
        costs = self._costs.get(heads)
        if costs is None:
            costs = self._costs[heads] = self._costs_of(self._positions[heads])

        # A dig costs a move for each card that enters a depot. `entering` below also has the cards
        # that the depots hold already, which cost nothing, so their number is taken off here.
        moves -= held.bit_count()
        for which, pinned, lifted, after, staying, blocking, deadlocked in costs:
            fewest_moves = self._fewest[after]
            entering = held | pinned | lifted
            size = entering.bit_count()
            loose = entering ^ pinned
            soft_now = (soft | lifted) & loose
            hard_now = loose ^ soft_now
            for dropped in ways_to_drop(loose, size - depots):
                kept = (entering ^ dropped) & staying
                kept_soft = kept & soft_now
                content = kept | kept_soft << BIT_COUNT
                total = moves + size + (dropped & hard_now).bit_count()
                if total < fewest_moves.get(content, total + 1):
                    fewest_moves[content] = total
                    self.room -= 1
                    least = total + weight * moves_for(blocking, deadlocked, kept)
                    waiting[least].append((after, kept, kept_soft, total, number, which))

    def _costs_of(self, position: Position) -> tuple[_DigCost, ...]:
        costs = []
        for which, (lifts, pinned, after) in enumerate(self._finder.digs(position, False)):
            heads = after[0]
            staying, blocking, deadlocked = self._outlooks.get(heads) or self._new_outlook(after)
            costs.append((which, pinned, sum(lifts) & CARDS, heads, staying, blocking, deadlocked))
        self.room -= len(costs)
        return tuple(costs)

    def _new_outlook(self, position: Position) -> _Outlook:
        heads = position[0]
        outlook = still_waiting(heads), *self._bound.obstacles(heads)
        self._positions[heads], self._outlooks[heads] = position, outlook
        return outlook

    def _way_to(self, state: _ParState) -> tuple[int, list[Dig]]:
        """Which prelude leads to `state`, and by what digs."""
        path: list[Dig] = []
        while True:
            *_, before, which = state
            if before < 0:
                return which, path[::-1]
            state = self._expanded[before]
            path.append(self._finder.digs(self._positions[state[0]], False)[which])

    def forget(self) -> None:
        """Free the memory bit by bit. In one go it would hold up the window's thread."""
        for states in self._expanded, *self._waiting.values():
            while states:
                del states[-1000:]
        for table in self._positions, self._outlooks, self._costs, self._earlier, self._fewest:
            while table:
                table.popitem()
