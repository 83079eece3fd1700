"""A line that the Coach plays on request, one little plan at a time, each with its sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from towers.errors import CancelCheck
from towers.language import tr
from towers.play.coach.lines import ToldLine, tell_best_try, tell_why_move_loses, tell_win
from towers.play.coach.losses import LosingMove
from towers.play.events import Motion, TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, Permission, ScratchMode
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.board import Board, Move
from towers.solver import shortest


def start(
    table: Tabletop, caption: str, find: Callable[..., ToldLine], at: int | None = None
) -> None:
    """Work out a line with `find(board, cancelled=...)`, and show it.

    It starts from the position on the table, or from that after `at` of the moves on the table.
    """
    played = table.history.played if at is None else at

    async def show() -> None:
        told = await compute(find, table.history.boards[played])
        table.enter(ShowingLine(table, caption, told, played))

    table.jobs.start(ABOUT_POSITION, show())


class Stepper:
    """Steps through a told line whose moves stand in the table's history from `first` on."""

    def __init__(self, table: Tabletop, told: ToldLine, first: int) -> None:
        self._table, self.told = table, told
        self.stops = list(accumulate((len(plan.moves) for plan in told.plans), initial=first))
        """How many moves are on the table before each plan, and after the last."""

    def advise(self) -> None:
        """Say the sentence of the plan that comes next, and offer Back, Next and Play."""
        played, stops = self._table.history.played, self.stops
        remarks = [*(plan.remark for plan in self.told.plans), self.told.ending]
        # Inside a plan, where Take back and Restore can lead, its sentence is no longer true.
        remark = remarks[stops.index(played)] if played in stops else None
        can_go_on = played < stops[-1]
        actions = [
            Action(
                "back", self._back, tr("Bac&k"), ("Left", "WheelUp"), ("before",), played > stops[0]
            ),
            Action("next", self._next, tr("&Next"), ("Right", "WheelDown"), ("next",), can_go_on),
            Action("play", self._next, tr("&Play"), enabled=can_go_on, repeats=True),
        ]
        self._table.advise(remark, *(actions if self.told.plans else ()))

    def _next(self) -> None:
        table = self._table
        table.go_to(self.stops[bisect_right(self.stops, table.history.played)], Motion.PLAN)

    def _back(self) -> None:
        table = self._table
        table.go_to(self.stops[bisect_left(self.stops, table.history.played) - 1])


class ShowingLine(ScratchMode):
    allows = Permission.MOVE

    def __init__(self, table: Tabletop, caption: str, told: ToldLine, played: int) -> None:
        super().__init__(table.mode, played)
        self._table, self._caption = table, caption
        self.history.offer(told.moves)
        self.stepper = Stepper(table, told, played)

    @property
    def bar(self) -> Bar:
        close = Action("close", self._table.leave, tr("Done"), ("Escape",), ("done",))
        return Bar(self._caption, [close])

    def before_move(self) -> None:
        """A player who doubts the line may try something else."""
        self._table.start_mode("explore")

    def changed(self, event: TableChanged) -> None:
        self.stepper.advise()


# The actions with which the Coach backs up what it says.


def why_lost_action(table: Tabletop) -> Action:
    """Shows the best try on the lost board that is on the table."""
    return _why_action(partial(start, table, tr("The best try"), tell_best_try))


def why_move_loses_action(table: Tabletop, move: Move, at: int) -> Action:
    """Shows a move that loses after `at` moves, and then the best try."""

    def why(before: Board, cancelled: CancelCheck) -> ToldLine:
        return tell_why_move_loses(before, move, cancelled)

    return _why_action(partial(start, table, tr("Why it loses"), why, at))


def mistake_actions(table: Tabletop, losing: LosingMove, at: int) -> list[Action]:
    """For the move that loses after `at` moves: "Show me why", and then the better move."""

    def better(before: Board, cancelled: CancelCheck) -> ToldLine:
        told = tell_win(before, losing.better_line)
        return told._replace(plans=(told.plans[0]._replace(remark=losing.instead), *told.plans[1:]))

    assert losing.remark.move
    show_better = partial(start, table, tr("The better line"), better, at)
    return [
        why_move_loses_action(table, losing.remark.move, at),
        Action("better", show_better, tr("Better &move"), words=("next", "better")),
    ]


def par_line_action(table: Tabletop, at: int) -> Action:
    """Shows a shortest win from the position after `at` moves."""

    def par_line(board: Board, cancelled: CancelCheck) -> ToldLine:
        return tell_win(board, shortest(board, cancelled=cancelled) or [])

    show = partial(start, table, tr("The par line"), par_line, at)
    return Action("why", show, tr("Par &line"), words=("why",))


def _why_action(show: Callable[[], None]) -> Action:
    return Action("why", show, tr("Show me &why"), words=("why",))
