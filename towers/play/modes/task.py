"""A task: a position with one goal, stated at the start. Lessons, puzzles and practice use it."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from towers.language import tr
from towers.play.coach.losses import mistake_name, mistake_rule
from towers.play.coach.steps import Act, Step
from towers.play.events import TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, Mode
from towers.play.modes.line import why_move_loses_action
from towers.play.remark import Face, Remark, say
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.board import STACK, Board, Move
from towers.rules.cards import Card
from towers.rules.game import Game
from towers.rules.history import History
from towers.solver import is_winnable
from towers.solver.mistakes import Mistake, find_losing_move, kind_of_mistake


class Trap(NamedTuple):
    """The tempting move that loses a task at its start."""

    move: Move
    kind: Mistake


class Task(NamedTuple):
    title: str
    start: Board
    goal: Card | None
    """The card to get to its suit stack while the win is kept. With None, the goal is the win."""
    trap: Trap | None = None
    next: Callable[[], None] | None = None
    """Starts the task that follows this one."""
    first_try_ended: Callable[[bool], None] | None = None
    """Is told whether the goal was reached without a losing move and without help."""
    solved: Callable[[], None] | None = None
    """Is called when the goal is reached, at whatever try."""
    script: Mapping[Hashable, tuple[Remark, Step | None]] = {}
    """For each `arrangement` on a lesson's way: what is said there, and the move to mark."""
    ending: Remark | None = None
    automatic_moves: bool | None = None
    helps: Game | None = None


def start(table: Tabletop, task: Task) -> None:
    table.enter(Solving(table, task))


def arrangement(board: Board) -> Hashable:
    """The same for boards that differ only in which depot or spot holds what."""
    return frozenset(board.spots), frozenset(board.depots)


class Solving(Mode):
    def __init__(self, table: Tabletop, task: Task) -> None:
        self._table, self.task = table, task
        self.history, self.helps = History(task.start), task.helps
        self.automatic_moves = task.automatic_moves
        self.is_solved = self._first_try_is_over = False

    @property
    def title(self) -> str:
        return self.task.title

    @property
    def bar(self) -> Bar:
        label = tr("&Next") if self.is_solved else ""
        following = Action("next_task", self.task.next, label, words=("next", "skip"))
        leave = partial(self._table.leave, self._table.playing)
        close = Action("close", leave, tr("Close"), ("Escape",), ("done",))
        return Bar(self.task.title, [following, close])

    def changed(self, event: TableChanged) -> None:
        self._table.jobs.enqueue(ABOUT_POSITION, self._judge())

    async def _judge(self) -> None:
        board, goal = self.history.board, self.task.goal
        if self.history.played and not await compute(is_winnable, board):
            await self._tell_loss()
        elif board.won or (goal is not None and board.place_of(goal) == STACK):
            self._tell_solution()
        else:
            # Skip stands first, or a double click on Next would land on it.
            skip = [] if self.is_solved else [Action("skip", self.task.next, tr("&Skip"))]
            self._table.advise(self._next_step(board), *skip, Action("hint", None, tr("H&int")))

    def _next_step(self, board: Board) -> Remark:
        if scripted := self.task.script.get(arrangement(board)):
            # The move is looked for afresh, as the player may have used other depots or spots.
            remark, step = scripted
            moves = (m for m in board.moves() if step and Step(board, m).choice == step.choice)
            return remark._replace(move=next(moves, None))
        if self.task.goal is not None:
            return say(
                "Get the {card} to its suit stack, and keep the win.", card=Face(self.task.goal)
            )
        if self.history.played:
            return say("You can still win.")
        return say("Win the game. If a move loses it, the Coach tells you at once.")

    async def _tell_loss(self) -> None:
        table, history = self._table, self.history
        self._end_first_try(solved=False)
        at = await compute(find_losing_move, history.boards[0], history.played_line.moves) or 0
        step = Step(history.boards[at], history.moves[at])
        again = Action(
            "again", partial(table.go_to, at), tr("T&ry again"), words=("again", "try again")
        )
        actions = why_move_loses_action(table, step.move, at), again
        lost = say("After your move of the {card}, no win is left.", card=Face(step.card))
        table.advise(lost, *actions)
        table.advise(lost.then(_name_mistake(await compute(kind_of_mistake, *step))), *actions)

    def _tell_solution(self) -> None:
        task = self.task
        self._end_first_try(solved=not self.was_helped)
        if task.solved and not self.is_solved:
            task.solved()
        self.is_solved = True
        remark, actions = task.ending or say("Solved!"), []
        if task.trap:
            # The cards have moved on since the start, so the trap gets words but no marks.
            trap = _name_trap(Step(task.start, task.trap.move)).then(_name_mistake(task.trap.kind))
            remark = remark.then(Remark(trap.text))
            actions.append(why_move_loses_action(self._table, task.trap.move, 0))
        self._table.advise(remark, *actions)

    def _end_first_try(self, solved: bool) -> None:
        if self.task.first_try_ended and not self._first_try_is_over:
            self.task.first_try_ended(solved)
        self._first_try_is_over = True


def _name_trap(step: Step) -> Remark:
    if step.act is Act.PARK:
        return say("The trap was to park the {card}.", card=Face(step.card))
    if step.onto is None:
        return say("The trap was to give the empty spot to the {card}.", card=Face(step.card))
    return say("The trap was to put the {card} on the {onto}.", **step.fields)


def _name_mistake(kind: Mistake) -> Remark:
    name, rule = mistake_name(kind), mistake_rule(kind)
    return say('That mistake is called "{name}". {rule}', name=name, rule=rule)
