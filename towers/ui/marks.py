"""Decide what the overlay shows. It is all derived from the game, so it is never out of date."""

from collections.abc import Iterator

from towers.play.coach import Advice
from towers.rules.board import Board, Move, move_words
from towers.rules.cards import Card, next_higher, next_lower, suit_of
from towers.rules.game import Game
from towers.ui import theme
from towers.ui.layout import Layout
from towers.ui.overlay import Outline


def move_outlines(layout: Layout, board: Board, advice: Advice | None) -> Iterator[Outline]:
    if advice and advice.move:
        colour = theme.GOLD if advice.kind == "hint" else theme.WARNING
        source, target = advice.move[0], advice.move[1]
        suit = suit_of(board.pile(source)[-1])
        yield Outline(layout.top(board, source), colour)
        yield Outline(layout.top(board, target, suit), colour, dashed=True)


def neighbour_outlines(layout: Layout, board: Board, card: Card) -> Iterator[Outline]:
    for other, dashed in ((next_higher(card), False), (next_lower(card), True)):
        if other is not None and (rect := layout.visible(board, other)):
            yield Outline(rect, theme.SKY, dashed)


def verdict_word(board: Board, winnable: bool | None) -> str:
    return "won" if board.won else {True: "winnable", False: "lost", None: "thinking"}[winnable]


def quiet_line(game: Game, advice: Advice | None) -> str:
    board = game.board
    if board.won:
        return f"Won in {game.played} move{'s' * (game.played != 1)}."
    if advice:
        return _advice_line(board, advice.kind, advice.move, len(game.moves) - game.played)
    if next(board.moves(), None) is None:
        return "No moves are left. Take back a move, reset the game, or start a new one."
    return ""


def _advice_line(board: Board, kind: str, move: Move, to_restore: int) -> str:
    words = move_words(board, move) if move else ""
    return {
        "hint": f"Hint: {words}. Ask again to play it.",
        "losing move": f"You can win from here. The losing move was {words}.",
        "still winnable": "You can still win from here.",
        "lost": "This position cannot be won.",
        "never winnable": "This game could not be won from the start. No move of yours lost it.",
        "win ready": f"A win in {to_restore} moves is ready. Restore move steps through it.",
    }[kind]
