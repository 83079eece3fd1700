"""Whether a game has come to a dead end, which the rules alone can tell."""

from towers.rules.board import STACK, Board


def is_dead_end(board: Board) -> bool:
    """Whether no moves lead to a move to a suit stack, or to one that cannot be moved back.

    On most boards such a move can be made at once, so the search ends with its first board.
    """
    boards, seen = [board], {frozenset(board.spots)}
    for before in boards:
        for move in before.moves():
            after = before.play(move)
            if move[1] == STACK or not after.allows(move[::-1]):
                return False
            # The spots tell which cards are in the depots, and the order of neither matters.
            if (spots := frozenset(after.spots)) not in seen:
                seen.add(spots)
                boards.append(after)
    return not board.won
