"""Write a board in Freecell Solver's format."""

from towers.rules.board import Board
from towers.rules.cards import RANKS, SUITS, card_name


def format_board(board: Board) -> str:
    tops = "0" + RANKS
    stacks = (f"{suit}-{tops[board.stacks[SUITS.index(suit)]]}" for suit in "HCDS")
    depots = ("-" if card is None else card_name(card) for card in board.depots)
    lines = [["Foundations:", *stacks], ["Freecells:", *depots]]
    lines += [[":", *map(card_name, spot)] for spot in board.spots]
    return "".join(" ".join(line) + "\n" for line in lines)
