"""Practise my mistakes: the position before one of the player's own losing moves, as a task."""

import random
import zlib
from collections.abc import Iterator
from itertools import islice, takewhile

from towers.errors import CancelCheck
from towers.language import tr
from towers.play.coach.steps import Step
from towers.play.learn.weak_point import RECENT_GAMES, losing_moves
from towers.play.modes.task import Task, Trap
from towers.rules.board import Board
from towers.rules.game import Game
from towers.rules.history import count_moves
from towers.solver.goals import goal_for
from towers.solver.mistakes import kind_of_mistake
from towers.storage.folder import DataFolder
from towers.storage.ledger import Ledger, PastGame, open_past_games, read_ledger

NEAR = 12
"""Goals that take at most this many moves are offered first."""
MOST_CANDIDATES = 20
"""The search for a fresh mistake with a near goal gives up after this many, to answer soon."""


def choose_mistake(folder: DataFolder, last: Board, cancelled: CancelCheck = None) -> Task | None:
    """An unsolved mistake before a solved one, and then a near goal before a far one.

    The position `last` comes again only if there is no other.
    """
    ledger, candidates = read_ledger(folder, cancelled), []
    for past, game, step in islice(_mistakes(folder, ledger, cancelled), MOST_CANDIDATES):
        tries = ledger.practised.get(checksum(step.board), [])
        solved_in_a_row = len(list(takewhile(bool, reversed(tries))))
        goal = goal_for(*step, cancelled)
        title = tr("Practice, from your game of {date}", date=past.date[:10])
        trap = Trap(step.move, kind_of_mistake(*step, cancelled))
        unsuitability = step.board == last, solved_in_a_row, count_moves(goal.line) > NEAR
        candidates.append((unsuitability, Task(title, step.board, goal.card, trap, helps=game)))
        if not any(unsuitability):
            break
    return min(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def checksum(board: Board) -> str:
    """What a position is called in the record of the player's tries."""
    return f"{zlib.crc32(str(board).encode()):08x}"


def _mistakes(
    folder: DataFolder, ledger: Ledger, cancelled: CancelCheck
) -> Iterator[tuple[PastGame, Game, Step]]:
    """The losing moves of recent games, in a random order."""
    recent = ledger.games[-RECENT_GAMES:]
    random.shuffle(recent)
    for past, game in open_past_games(folder, recent):
        steps = losing_moves(game, cancelled)
        yield from ((past, game, step) for step in random.sample(steps, len(steps)))
