"""Seeded games that are lost as people lose them."""

import json
from functools import cache
from random import Random

from made_up_boards import made_up_board
from reference import DATA
from towers.rules.board import DEPOTS, SPOTS
from towers.rules.cards import KING, rank_of
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable


def games_in(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


REVIEWS = games_in("reviews.jsonl")


def anyhow(board, move):
    return 1


def greedy(board, move):
    """Builds wherever it can, and parks to get at low cards."""
    if move[1] in SPOTS:
        return 200
    pile = board.pile(move[0])
    ranks = [rank_of(card) - board.stacks[card % 4] for card in pile[:-1]]
    return max((60 / (rank * (len(ranks) - at)) ** 2 for at, rank in enumerate(ranks)), default=1)


def builder(board, move):
    """Makes runs as long as it can."""
    return 1000 if move[1] in SPOTS else 1


def king_parker(board, move):
    parks_king = move[1] in DEPOTS and rank_of(board.top(move[0])) == KING
    return 100 if parks_king else greedy(board, move)


STYLES = anyhow, greedy, builder, king_parker


def play(board, style, random, most=120):
    """The moves of a game in `style`, with Automatic moves, until it can only repeat itself."""
    moves, seen = [], set()
    while len(moves) < most:
        seen.add(_shape(board))
        if not (move := automatic_move(board)):
            fresh = [move for move in board.moves() if _shape(board.play(move)) not in seen]
            if not fresh:
                break
            move = random.choices(fresh, [style(board, move) for move in fresh])[0]
        moves.append(move)
        board = board.play(move)
    return moves


@cache
def endgame_mistakes(count):
    """Boards that are small enough for a search card by card, each with a move that loses it."""
    random, mistakes = Random(12), []
    while len(mistakes) < count:
        board = made_up_board(random, random.randint(14, 36))
        if is_winnable(board):
            moves = play(board, random.choice(STYLES), random, most=25)
            for move in moves:
                if not is_winnable(after := board.play(move)):
                    mistakes.append((board, move))
                    break
                board = after
    return mistakes


def boards_of(start, moves):
    boards = [start]
    for move in moves:
        boards.append(boards[-1].play(move))
    return boards


def _shape(board):
    return frozenset(board.spots), board.stacks
