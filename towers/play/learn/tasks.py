"""Make tasks of the lessons and puzzles that the data files hold."""

import re
from collections.abc import Hashable

from towers.errors import excerpt
from towers.language import tr
from towers.play.coach.steps import Step
from towers.play.modes.task import Task, Trap, arrangement
from towers.play.remark import Face, Remark, say
from towers.rules.board import Board
from towers.rules.cards import CARD_NAMED, Card
from towers.rules.shortcuts import automatic_move
from towers.solver.mistakes import Mistake
from towers.storage.files import Damaged
from towers.storage.game_record import from_record
from towers.storage.teaching import LESSONS, PUZZLES, Lesson, Puzzle, blaming

_KINDS = {kind.value: kind for kind in Mistake}


def puzzle_task(puzzle: Puzzle) -> Task:
    with blaming(PUZZLES.name):
        return _task(tr("Puzzle, level {level}", level=puzzle.level), puzzle)


def lesson_task(lesson: Lesson, number: int) -> Task:
    with blaming(LESSONS.name):
        task = _task(tr("Lesson {number}: {title}", number=number, title=title_of(lesson)), lesson)
        return task._replace(
            script=_script(lesson, task.start),
            ending=_sentence(lesson.end) if lesson.end else None,
            automatic_moves=lesson.automatic_moves,
        )


def title_of(lesson: Lesson) -> str:
    return _sentence(lesson.title).text


def _task(title: str, puzzle: Puzzle) -> Task:
    faults: list[str] = []
    start = from_record(puzzle, faults).board
    if faults:
        raise Damaged(faults[0])
    trap = None
    if puzzle.trap:
        start.play(puzzle.trap)  # This raises an error if the move is not legal.
        if puzzle.theme not in _KINDS:
            raise _unknown(puzzle.theme)
        trap = Trap(puzzle.trap, _KINDS[puzzle.theme])
    return Task(title, start, _card(puzzle.goal.strip().upper()) if puzzle.goal else None, trap)


def _script(lesson: Lesson, board: Board) -> dict[Hashable, tuple[Remark, Step | None]]:
    """Play the lesson's steps. A step's sentence stands until all of its moves are made."""
    script: dict[Hashable, tuple[Remark, Step | None]] = {}
    for step in lesson.steps:
        remark = _sentence(step.say)
        script[arrangement(board)] = remark, None
        for move in step.moves.split():
            script[arrangement(board)] = remark, Step(board, move) if step.marked else None
            board = board.play(move)
            while lesson.automatic_moves and (automatic := automatic_move(board)):
                board = board.play(automatic)
    return script


def _sentence(text: str) -> Remark:
    """Translate a text of a lesson. Its fields are the names of cards, such as {AH}."""
    names = re.findall(r"{(\w+)}", text)
    if not len(names) == text.count("{") == text.count("}"):
        raise _unknown(text)
    return say(text, (), **{name: Face(_card(name)) for name in names})


def _card(name: str) -> Card:
    if name not in CARD_NAMED:
        raise _unknown(name)
    return CARD_NAMED[name]


def _unknown(name: str) -> Damaged:
    return Damaged(tr("{name} is not known", name=excerpt(name)))
