"""Whether a board can be won, and how: a search of all its positions, the most promising first.

It goes by *digs* (digs.py), each of which *lifts* one or more whole runs off their places. A
position is known by its *heads*, the highest cards of its runs, as bits (position.py). A *blocker*
is a run that covers a lower card of its own suit.
"""

from collections import defaultdict

from towers.errors import BadArgument, CancelCheck, excerpt, stop_if
from towers.rules.board import DEPOTS, Board, Move, require_whole_deck
from towers.solver.digs import Dig, DigFinder
from towers.solver.position import CARDS, Position, fitting, position_of
from towers.solver.single_moves import Prelude, line_of, preludes

_Visit = tuple[Dig, int, "_Visit | None"]
"""The dig that reaches a position, the lifts from the start, and the visit before."""


def solve(board: Board, depots: int = 4, cancelled: CancelCheck = None) -> list[Move] | None:
    """A winning line of single moves, or None if there is none.

    No card enters a depot unless at most `depots` cards are there afterwards. The line plays each
    card to its suit stack as soon as it can go there, and never repeats a position.
    """
    found = _search(board, depots, cancelled)
    return None if found is None else line_of(board, *found, depots, tries=1)


def is_winnable(board: Board, depots: int = 4, cancelled: CancelCheck = None) -> bool:
    """Whether `solve` would find a line."""
    return _search(board, depots, cancelled) is not None


def _search(board: Board, depots: int, cancelled: CancelCheck) -> tuple[Prelude, list[Dig]] | None:
    check_arguments(board, depots, cancelled)
    search = WinSearch(DigFinder(board, depots), cancelled)
    for prelude in preludes(board, depots, cancelled):
        path = search.path_from(position_of(prelude.board))
        if path is not None:
            return prelude, path
    return None


def check_arguments(board: Board, depots: object = 4, cancelled: object = None) -> None:
    """Raise BadArgument for bad input, since the searches check nothing themselves."""
    require_whole_deck(board)
    if type(depots) is not int or not 0 <= depots <= len(DEPOTS):
        raise BadArgument(f"depots must be a whole number from 0 to 4, not {excerpt(depots)}")
    if cancelled is not None and not callable(cancelled):
        raise BadArgument(f"cancelled must be a function or None, not {excerpt(cancelled)}")


class WinSearch:
    """A search for any win. It remembers won and lost positions from one start to the next."""

    def __init__(self, finder: DigFinder, cancelled: CancelCheck) -> None:
        self._finder = finder
        self._cancelled = cancelled
        self._won = {0}  # With no head left, the game is won.
        self._lost: set[int] = set()

    def path_from(self, start: Position) -> list[Dig] | None:
        """The digs to a position that is known to be won, or None if `start` is lost.

        Until a path has been found, only the end of the game is known to be won.
        """
        won, lost, cancelled = self._won, self._lost, self._cancelled
        digs, blockers = self._finder.digs, self._finder.blockers
        if start[0] in lost:
            return None
        if start[0] in won:
            return []
        seen = {start[0]}
        waiting: defaultdict[int, list[_Visit]] = defaultdict(list)
        waiting[0].append((((), 0, start), 0, None))
        while waiting:
            stop_if(cancelled)
            best = min(waiting)
            visits = waiting[best]
            (_, _, position), lifts, _ = visit = visits.pop()
            if not visits:
                del waiting[best]
            for dig in digs(position, True):
                heads, tops, held = dig[2]
                if heads in seen or heads in lost:
                    continue
                seen.add(heads)
                total = lifts + len(dig[0])
                if heads in won:
                    return self._won_path((dig, total, visit))
                # Counting the lifts so far against a position keeps the winning line short.
                work_left = _work_left(heads, tops, held, heads & blockers)
                waiting[3 * total // 2 + work_left].append((dig, total, visit))
        lost |= seen
        return None

    def _won_path(self, visit: _Visit) -> list[Dig]:
        path: list[Dig] = []
        while True:
            dig, _, before = visit
            self._won.add(dig[2][0])
            if before is None:
                return path[::-1]
            path.append(dig)
            visit = before


def _work_left(heads: int, tops: int, held: int, blockers: int) -> int:
    """A guess at the work that is left. It orders the search, and decides nothing."""
    long_blockers = blockers & ~(heads >> 1 | heads >> 2)
    longer_blockers = long_blockers and long_blockers & ~(heads >> 3)
    spots_without_king = tops & CARDS
    ready_to_land = tops & fitting(heads, tops)
    return (
        (heads & CARDS).bit_count()
        + blockers.bit_count()
        + 2 * (spots_without_king.bit_count() + longer_blockers.bit_count())
        + 2 * (long_blockers | held).bit_count()
        - ready_to_land.bit_count()
    )
