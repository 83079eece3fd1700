"""Check every puzzle with the solver."""

import json
from collections import Counter
from functools import reduce

from make_puzzles import GOAL_MOVES, LEVELS, PUZZLES, Puzzle
from towers.errors import TowersError
from towers.rules.board import Board
from towers.rules.cards import card_name, rank_of, suit_of
from towers.rules.deals import deal
from towers.rules.history import count_moves
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable
from towers.solver.goals import goal_for
from towers.solver.mistakes import Mistake, kind_of_mistake


def stored_puzzles() -> list[Puzzle]:
    return [Puzzle(**json.loads(line)) for line in PUZZLES.read_text("utf-8").splitlines()]


def board_of(puzzle: Puzzle) -> Board:
    return reduce(Board.play, puzzle.moves.split(), deal(puzzle.deal))


def fault_of(puzzle: Puzzle) -> str | None:
    """What is wrong with a puzzle, if anything."""
    try:
        board = board_of(puzzle)
        trapped = board.play(puzzle.trap)
    except TowersError as error:
        return f"it has an illegal move: {error}"
    if automatic_move(board):
        return "an automatic move is pending"
    if not is_winnable(board):
        return "it cannot be won"
    if is_winnable(trapped):
        return "its trap does not lose"
    if kind_of_mistake(board, puzzle.trap).value != puzzle.theme:
        return "its trap is of another theme"
    goal, line = goal_for(board, puzzle.trap)
    if goal is None or card_name(goal) != puzzle.goal:
        return "its trap gives another goal"
    if count_moves(line) not in GOAL_MOVES:
        return f"its goal is {count_moves(line)} moves away"
    end = reduce(Board.play, line, board)
    if end.stacks[suit_of(goal)] < rank_of(goal) or not is_winnable(end):
        return "its line does not reach the goal with the win kept"
    return None


def run() -> bool:
    """Print each fault and the number of puzzles, and return whether all are sound."""
    puzzles, faulty = stored_puzzles(), 0
    for number, puzzle in enumerate(puzzles, start=1):
        if fault := fault_of(puzzle):
            faulty += 1
            print(f"The puzzle in line {number} is faulty: {fault}")
    found = Counter((puzzle.theme, puzzle.level) for puzzle in puzzles)
    print(f"\n{'Level':16}", *(f"{level:4}" for level in LEVELS))
    for kind in Mistake:
        print(f"{kind.value:16}", *(f"{found[kind.value, level]:4}" for level in LEVELS))
    print(f"{len(puzzles):,} puzzles in {PUZZLES.stat().st_size / 1000:.0f} KB, {faulty} faulty")
    return not faulty
