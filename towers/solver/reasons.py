"""Why a board is lost, as data. docs/coach.md explains it.

A card is *stuck* if it can never reach its suit stack. A *run* is cards of one suit that lie on one
another in falling order, and its *head* is the highest. A run *has a place* if its head fits on a
spot. The search for what can still happen uses the sets of bits of position.py.
"""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

from towers.errors import BadArgument, CancelCheck, stop_if
from towers.rules.board import DEPOTS, Board
from towers.rules.cards import DECK, Card, next_higher, next_lower, rank_of, suit_of
from towers.solver.digs import Dig
from towers.solver.position import (
    BIT,
    CARD,
    KINGS,
    SUIT,
    Position,
    each,
    fitting,
    has_empty_spot,
    position_of,
    run_of,
)
from towers.solver.single_moves import played_up
from towers.solver.steps import StepFinder
from towers.solver.verdict import is_winnable

RunCards = tuple[Card, ...]
"""The cards of a run, from its head down."""


class _BestCase(NamedTuple):
    """The best that a run can hope for, over all positions in which it is uncovered."""

    has_place: bool
    """Whether it ever fits on a spot."""
    room: int
    """The most empty depots."""
    room_if_longer: int
    """The most empty depots, if cards may have been added to the run."""
    parked: frozenset[Card]
    """The cards that are in the depots whenever it is uncovered."""


class Reachable:
    """What can ever happen on a lost board, found by visiting every position that is left.

    Each fact is about all lines of play together, so two things that can happen may exclude each
    other.
    """

    def __init__(self, board: Board, cancelled: CancelCheck) -> None:
        self._board = played_up(board).board
        self._cancelled = cancelled
        self._steps = StepFinder(self._board, len(DEPOTS)).steps
        self._before = _every_position(self._board, cancelled)
        self.positions = list(self._before)
        """All of them, those that take the fewest steps first."""

    @cached_property
    def stuck(self) -> frozenset[Card]:
        """The cards that never reach their suit stack."""
        all_heads = [heads for heads, _, _ in self.positions]
        return frozenset(card for suit in range(4) for card in _stuck(self._board, suit, all_heads))

    @cached_property
    def fixed(self) -> frozenset[Card]:
        """The heads of the runs that never leave their place."""
        return _cards(reduce(and_, (heads for heads, _, _ in self.positions)))

    @cached_property
    def parked(self) -> frozenset[Card]:
        """The cards that never leave the depots."""
        return _cards(reduce(and_, self._loads))

    @cached_property
    def _loads(self) -> set[int]:
        """Each set of cards that the depots ever hold."""
        return {held for _, _, held in self.positions}

    def path_to(self, position: Position) -> list[Dig]:
        """The fewest steps to one of the positions, each as a dig of one lift."""
        path: list[Dig] = []
        while before := self._before[position]:
            head = next(head for head, after in self._steps(before) if after == position)
            heads, tops, held = before
            if not head & heads:  # A King in the depots takes an empty spot.
                path.append(((), held, position))
            else:
                lands = head & fitting(heads, tops) or (head & KINGS and has_empty_spot(tops))
                pinned = held | run_of(heads, head) & ~(head if lands else 0)
                path.append(((head,), pinned, position))
            position = before
        return path[::-1]

    def room_for(self, cards: Iterable[Card] = ()) -> int:
        """The most depots that are ever empty or hold one of `cards`."""
        others = ~sum(BIT[card] for card in cards)
        return len(DEPOTS) - min((load & others).bit_count() for load in self._loads)

    def best_case(self, run: RunCards) -> _BestCase:
        """The best case for a run that can be uncovered, but never leaves its place."""
        stop_if(self._cancelled)
        head, cards = BIT[run[0]], sum(BIT[card] for card in run)
        has_place, room, room_if_longer, parked = False, 0, 0, -1
        for heads, tops, held in self.positions:
            if not head & tops:
                continue
            room_if_longer = max(room_if_longer, len(DEPOTS) - held.bit_count())
            # The search puts depot cards on the run when they fit. They go back to uncover it.
            held |= run_of(heads, head) ^ cards
            if held.bit_count() <= len(DEPOTS):
                fits = has_empty_spot(tops) if head & KINGS else head & fitting(heads, tops)
                has_place = has_place or bool(fits)
                room = max(room, len(DEPOTS) - held.bit_count())
                parked &= held & ~run_of(heads, head)
        return _BestCase(has_place, room, room_if_longer, _cards(parked))


def runs_of(pile: tuple[Card, ...]) -> list[RunCards]:
    """The runs of a pile, bottom first. A card that continues no run is a run of one."""
    runs: list[RunCards] = []
    for card in pile:
        if runs and next_lower(runs[-1][-1]) == card:
            runs[-1] += (card,)
        else:
            runs.append((card,))
    return runs


_latest: deque[tuple[Board, dict[Position, Position | None]]] = deque(maxlen=2)
"""The latest results of `_every_position`. A review asks several questions about the board after
the losing move, and between them one about the board at the end of its best try."""


def _every_position(board: Board, cancelled: CancelCheck) -> dict[Position, Position | None]:
    """Every position that can follow, with the one before it."""
    for searched, found in _latest.copy():  # A copy, since another thread may add to it.
        if searched == board:
            return found
    steps = StepFinder(board, len(DEPOTS)).steps
    positions = [position_of(board)]
    before: dict[Position, Position | None] = {positions[0]: None}
    for position in positions:
        stop_if(cancelled)
        for _, after in steps(position):
            if after not in before:
                before[after] = position
                positions.append(after)
    _latest.append((board, before))
    return before


def _stuck(board: Board, suit: int, all_heads: list[int]) -> list[Card]:
    """The stuck cards of a suit. In any position, its suit stack ends below its lowest run."""
    cards = [card for card in DECK if suit_of(card) == suit]
    # The lowest head is the highest bit, so the smallest number has the highest suit stack.
    suit_bits = SUIT[BIT[cards[0]]]
    best = min(heads & suit_bits for heads in all_heads)
    if not best:
        return []
    head = CARD[1 << best.bit_length() - 1]
    run = next(run for spot in board.spots for run in runs_of(spot) if run[0] == head)
    return [card for card in cards if card >= run[-1]]


def _cards(bits: int) -> frozenset[Card]:
    return frozenset(CARD[bit] for bit in each(bits))


class Cause(Enum):
    """What keeps the run over a stuck card from moving, from the plainest to the hardest to see."""

    OWN_RUN = auto()
    """The run is of the stuck card's own suit, and needs more depots than there are."""
    CLOGGED = auto()
    """No depot can ever be emptied."""
    LONG_RUN = auto()
    """The run needs more empty depots than there ever are."""
    DEEP = auto()
    """The run and the cards over it need more depots at once than can ever be had for them."""
    GROWS = auto()
    """Enough depots can be emptied only by adding to the run, after which it needs more."""
    SQUEEZE = auto()
    """The run can have a place, or the depots to get there, but never both."""
    TOO_LATE = auto()
    """By the time that the run is uncovered, too few depots are empty."""
    EITHER_OR = auto()
    """The card can be uncovered, and the lower cards of its suit can go up, but never both."""
    TOGETHER = auto()
    """Each suit alone could be finished, but not all four. So no one card is stuck."""


class Reason(NamedTuple):
    stuck: Card | None
    """The card that this is about, or None for TOGETHER. Except with EITHER_OR, it can never be
    uncovered."""
    cause: Cause
    holders: tuple[Card, ...]
    """A run over the stuck card that never leaves, from its head down. For DEEP, the cards over it
    that must be in the depots at once, top first. For EITHER_OR, all that lies on it."""
    needed: int = 0
    """How many depots the holders take at once."""
    room: int = 0
    """The most depots that can be had for them."""
    parked: tuple[Card, ...] = ()
    """The cards that never leave the depots, if those alone are why there is no more room."""

    @property
    def is_plain(self) -> bool:
        """Whether a player can check it by counting."""
        return self.cause in (Cause.OWN_RUN, Cause.CLOGGED, Cause.LONG_RUN, Cause.DEEP)

    @property
    def under_own_run(self) -> bool:
        """Whether the stuck card lies under three or more higher cards of its suit, in one run.

        Such a run is a cause of the loss. Any other may just be waiting for its own suit stack.
        """
        if self.stuck is None:
            return False
        head = self.holders[0]
        is_run = self.cause not in (Cause.CLOGGED, Cause.DEEP, Cause.EITHER_OR)
        own = suit_of(head) == suit_of(self.stuck) and head > self.stuck
        return is_run and own and len(self.holders) >= 3


def _cover_of(board: Board, card: Card) -> tuple[Card, ...]:
    """What lies on a card in a spot, bottom first."""
    pile = board.pile(board.place_of(card))
    return pile[pile.index(card) + 1 :]


def _trap(board: Board, card: Card) -> Reason | None:
    """The reason that takes no search: `card` is under a run of its suit, too long to move."""
    pile = board.pile(board.place_of(card))
    for run in runs_of(pile):
        head = run[0]
        if suit_of(head) == suit_of(card) and card < head and pile.index(card) < pile.index(head):
            has_place = next_higher(head) not in pile[: pile.index(head)]
            if card not in run and (needed := _depots_to_move(run, has_place)) > len(DEPOTS):
                return Reason(card, Cause.OWN_RUN, run, needed, len(DEPOTS))
    return None


def _reason_for(board: Board, card: Card, reach: Reachable) -> Reason | None:
    """Why a card in a spot is stuck, or None if it is not, or only waits for a stuck card."""
    cover = _cover_of(board, card)
    if card not in reach.stuck or next_lower(card) in cover[:1]:
        return None
    if fixed := [run for run in runs_of(cover) if run[0] in reach.fixed]:
        return _held_by(fixed[-1], card, cover, reach)
    if next_lower(card) in reach.stuck:
        return None
    return Reason(card, Cause.EITHER_OR, cover)


def _held_by(run: RunCards, card: Card, cover: tuple[Card, ...], reach: Reachable) -> Reason:
    """What is lacking for `run`, the topmost over `card` that never leaves."""

    def short_of_depots(cause: Cause, holders: RunCards, needed: int, room: int) -> Reason:
        parked = sorted(reach.parked) if len(reach.parked) == len(DEPOTS) - room else []
        return Reason(card, cause, holders, needed, room, tuple(parked))

    best_case, most_empty = reach.best_case(run), reach.room_for()
    needed = _depots_to_move(run, best_case.has_place)
    if not most_empty:
        return short_of_depots(Cause.CLOGGED, run, needed, 0)
    if needed > most_empty:
        return short_of_depots(Cause.LONG_RUN, run, needed, most_empty)
    waiting = tuple(c for c in reversed(cover) if c in best_case.parked or c in run[-needed:])
    if len(waiting) > (room := reach.room_for(waiting)):
        return short_of_depots(Cause.DEEP, waiting, len(waiting), room)
    if needed <= best_case.room:
        return Reason(card, Cause.SQUEEZE, run, needed, best_case.room)
    cause = Cause.GROWS if needed <= best_case.room_if_longer else Cause.TOO_LATE
    return Reason(card, cause, run, needed, best_case.room)


def _depots_to_move(run: RunCards, has_place: bool) -> int:
    """The empty depots that moving `run` takes. Its head needs none if it has a place."""
    return len(run) - 1 if has_place else len(run)


def why_lost(board: Board, cancelled: CancelCheck = None) -> Reason | None:
    """The clearest reason why `board` cannot be won, or None if it can."""
    return None if is_winnable(board, cancelled=cancelled) else Loss(board, cancelled).reason()


class Loss:
    """The reasons of a board that is known to be lost. It is searched once, and only if need be."""

    def __init__(self, board: Board, cancelled: CancelCheck = None) -> None:
        self.board = board
        self._cancelled = cancelled

    @cached_property
    def reach(self) -> Reachable:
        return Reachable(self.board, self._cancelled)

    def reason(self) -> Reason:
        """The reason that best shows a player why the board is lost."""
        reason = self.reason_among(card for spot in self.board.spots for card in spot)
        if reason is None and any(not heads for heads, _, _ in self.reach.positions):
            raise BadArgument("the board is not lost")
        return reason or Reason(None, Cause.TOGETHER, ())

    def reason_among(self, cards: Iterable[Card]) -> Reason | None:
        """The clearest reason that is about one of `cards`, which lie in the spots."""
        board, cards = self.board, sorted(cards)
        if trapped := next(filter(None, (_trap(board, card) for card in cards)), None):
            return trapped
        # Prefer each suit's lowest stuck card, since the higher ones mostly just wait for it.
        stops = [card for card in cards if next_lower(card) not in self.reach.stuck]
        for choice in stops, cards:
            reasons = {card: r for card in choice if (r := _reason_for(board, card, self.reach))}
            if reasons:
                return reasons[min(reasons, key=lambda card: self._order(card, reasons[card]))]
        return None

    def _order(self, card: Card, reason: Reason) -> tuple[int, ...]:
        """The sort key of reasons. First come those that are easy to check and lack the least."""
        is_next = rank_of(card) == self.board.stacks[suit_of(card)] + 1
        return (
            not reason.under_own_run,
            0 if reason.is_plain else reason.cause.value,
            reason.needed - reason.room,
            not is_next,
            len(_cover_of(self.board, card)),
            card,
        )
