"""Lines on a lost board, which show how far a player can still get.

The search moves whole runs (steps.py), and a run is known by its *head*, its highest card. Only at
its end does a line go on card by card. Positions are the sets of bits of position.py.
"""

from collections.abc import Callable
from functools import reduce

from towers.errors import CancelCheck
from towers.rules.board import DEPOTS, SPOTS, Board, Move
from towers.rules.cards import Card, next_higher
from towers.rules.shortcuts import click
from towers.solver.drops import still_waiting
from towers.solver.position import BIT, CARD, SUITS, Position, heads_of, run_of
from towers.solver.reasons import Reachable
from towers.solver.single_moves import moves_of, played_up, without_loops


def best_try(board: Board, card: Card | None, cancelled: CancelCheck = None) -> list[Move]:
    """The line that leaves the fewest cards on `card`, and ends with the depots full.

    If `card` can be uncovered or is None, the line that brings the most cards to the suit stacks.
    """
    reach, settled = Reachable(board, cancelled), played_up(board).board
    if card is not None and settled.place_of(card) in SPOTS:
        left_on = _left_on(settled, card)
        best = min(reach.positions, key=left_on)
        if left_on(best):
            return _line_to(board, reach, best, card)
    return _line_to(board, reach, min(reach.positions, key=_not_up(settled)), None)


def line_to_free(board: Board, card: Card, cancelled: CancelCheck = None) -> list[Move] | None:
    """The quickest line that uncovers `card` or gets it out of the depots. None if none does."""
    is_parked = card in board.depots

    def is_free(now: Board) -> bool:
        if is_parked:
            return card not in now.depots
        return not any(card in spot[:-1] for spot in now.spots)

    line, settled = list(played_up(board).moves), played_up(board).board
    if not is_free(settled):
        reach = Reachable(board, cancelled)
        remains = (lambda at: at[2] & BIT[card]) if is_parked else _left_on(settled, card)
        goal = next((position for position in reach.positions if not remains(position)), None)
        if goal is None:
            return None
        line = _line_to(board, reach, goal, card)
    for count, move in enumerate(line):
        if is_free(board):
            return line[:count]
        board = board.play(move)
    return line


def _not_up(board: Board) -> Callable[[Position], int]:
    """A function that counts the cards of a position that are not on the suit stacks."""
    # When the lowest head of a suit is uncovered, its run goes up. So that run is as it was dealt.
    followers = {}
    for spot in board.spots:
        depths = [spot.index(CARD[head]) for head in heads_of(spot)]
        for head, depth, end in zip(heads_of(spot), depths, [*depths[1:], len(spot)], strict=False):
            followers[head] = sum(BIT[card] for card in spot[depth:end])

    def count(position: Position) -> int:
        heads = position[0]
        cards = still_waiting(heads)
        for suit in SUITS:
            if heads & suit:
                cards |= followers[1 << (heads & suit).bit_length() - 1]
        return cards.bit_count()

    return count


def _left_on(board: Board, card: Card) -> Callable[[Position], int]:
    """A function that counts the cards left on `card`, once the empty depots have taken some."""
    pile = board.pile(board.place_of(card))
    depths = {head: pile.index(CARD[head]) - pile.index(card) for head in heads_of(pile)}
    own = max((head for head in depths if depths[head] <= 0), key=depths.__getitem__)
    from_own_up = sum(head for head in depths if depths[head] >= depths[own])

    def count(position: Position) -> int:
        heads, tops, held = position
        if not heads & own:
            return 0
        top = tops & from_own_up
        cover = depths[top] + run_of(heads, top).bit_count() - 1
        return max(0, cover - len(DEPOTS) + held.bit_count())

    return count


def _line_to(board: Board, reach: Reachable, goal: Position, card: Card | None) -> list[Move]:
    """The moves to `goal`. Then `card` leaves its depot, or the depots take what lies on it."""
    prelude = played_up(board)
    line = [*prelude.moves, *moves_of(prelude.board, reach.path_to(goal), len(DEPOTS), tries=None)]
    if card is not None:
        now = reduce(Board.play, line, board)
        if card in now.depots:
            line += _bring_down(now, card)
        elif card not in board.depots:
            line += _dig_to(now, card, pinned=goal[2])
    return without_loops(board, line)[0]


def _bring_down(board: Board, card: Card) -> list[Move]:
    """Move a parked card to a spot, after the parked cards that it has to lie on."""
    higher = next_higher(card)
    line = _bring_down(board, higher) if higher is not None and higher in board.depots else []
    return line + click(reduce(Board.play, line, board), card)


def _dig_to(board: Board, card: Card, pinned: int) -> list[Move]:
    """Park the cards on `card` while there is room. Parked cards make way, unless `pinned`."""
    line: list[Move] = []
    spot = board.place_of(card)
    while spot in SPOTS and board.top(spot) != card:
        if None in board.depots:
            move = spot + DEPOTS[board.depots.index(None)]
        else:
            ways = (m for m in board.moves() if m[0] in DEPOTS and m[1] != spot)
            move = next((m for m in ways if not BIT[board.pile(m[0])[-1]] & pinned), "")
            if not move:
                break
        line.append(move)
        board = board.play(move)
    return line
