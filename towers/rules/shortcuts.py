"""Moves that the program works out for the player: a click's, automatic ones and whole runs.

A *run* is cards of one suit that lie on one another in falling order.
"""

from towers.rules.board import DEPOTS, SOURCES, SPOTS, STACK, TARGETS, Board, Move, Place
from towers.rules.cards import Card, next_lower


def run_from(board: Board, card: Card) -> tuple[Card, ...]:
    """`card` and what lies on it, if that is one run. Otherwise nothing."""
    place = board.place_of(card)
    if place == STACK:
        return ()
    pile = board.pile(place)
    run = pile[pile.index(card) :]
    return run if all(next_lower(run[i]) == run[i + 1] for i in range(len(run) - 1)) else ()


def carry(board: Board, card: Card, target: Place) -> list[Move]:
    """The single moves that bring the run from `card` to `target`, or none if it cannot go.

    The cards on `card` wait in the free depots. They stay there if the target is a depot too.
    """
    run = run_from(board, card)
    if not run or not board.takes(target, card):
        return []
    source = board.place_of(card)
    waiting = [depot for depot in DEPOTS if depot != target and board.top(depot) is None]
    if len(waiting) < len(run) - 1:
        return []
    waiting = waiting[: len(run) - 1]
    moves = [source + depot for depot in waiting] + [source + target]
    if target in SPOTS:
        moves += [depot + target for depot in reversed(waiting)]
    return moves


def click(board: Board, card: Card) -> list[Move]:
    """The moves of a click: to the suit stack, else the leftmost spot that fits, else a depot."""
    for target in STACK + SPOTS if card in board.depots else TARGETS:
        if moves := carry(board, card, target):
            return moves
    return []


def automatic_move(board: Board) -> Move | None:
    """The move of the lowest card that can go to its suit stack, so the stacks rise evenly."""
    ready = [source for source in SOURCES if board.allows(source + STACK)]
    return min(ready, key=lambda source: board.pile(source)[-1]) + STACK if ready else None
