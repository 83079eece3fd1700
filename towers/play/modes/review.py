"""Review game: walk through a copy of a game, with what the review says of each position."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import partial

from towers.language import tr
from towers.play.coach.losses import explain_loss, from_the_start, name_losing_move
from towers.play.coach.review import Moment, Review, review_game, with_costs
from towers.play.events import Question, TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, Mode, Permission, TimelineStop
from towers.play.modes.line import mistake_actions, par_line_action, why_lost_action
from towers.play.modes.playing import game_title
from towers.play.past import carry_on
from towers.play.remark import MoveKind, Remark, say
from towers.play.tabletop import ABOUT_POSITION, Tabletop
from towers.rules.game import Game
from towers.rules.history import History, Line, Mover, count_moves
from towers.solver import ParNotProven
from towers.solver.costs import Costs
from towers.solver.mistakes import find_losing_move
from towers.storage.ledger import PastGame, open_past_game


def start(table: Tabletop, past: PastGame | None = None) -> None:
    """Review a past game, or the game in progress."""
    game = open_past_game(table.folder, past) if past else table.game
    Reviewing(table, game, past, [game.line]).open(game.played)


class Reviewing(Mode):
    def __init__(
        self, table: Tabletop, game: Game, past: PastGame | None, lines: list[Line], chosen: int = 0
    ) -> None:
        """`lines` are the game's own moves, and then each line that lost and was taken back."""
        self._table, self._game, self._past = table, game, past
        self._lines, self._chosen = lines, chosen
        self.history = History(game.boards[0])
        self.history.follow(lines[chosen])
        self.allows = Permission.MOVE if past else Permission.MOVE | Permission.GAME
        self.helps = game
        self.carry_on = self._ask_to_carry_on if past else table.carry_on
        self._losing_at: int | None = None
        """How many moves come before the losing one. It is known long before the review is."""
        self._review: Review | None = None

    def open(self, played: int) -> None:
        self.history.go_to(played)
        self._table.enter(self)
        self._table.jobs.start(self, self._work_out())

    @property
    def title(self) -> str:
        return game_title(self._game)

    @property
    def bar(self) -> Bar:
        stops, go_to, others = self._stops(), self._table.go_to, len(self._lines) - 1
        actions = [
            Action("back", partial(self._step, stops, -1), keys=("Left", "WheelUp")),
            Action("next", partial(self._step, stops, 1), keys=("Right", "WheelDown")),
            Action("first", partial(go_to, stops[0]), keys=("Home",)),
            Action("last", partial(go_to, stops[-1]), keys=("End",)),
        ]
        if self._review and self._review.dearest:
            actions.append(Action("dearest", self._next_dearest, tr("Costly &moves")))
        caption, label = tr("Review"), tr("Take&n back ({count})", count=others)
        if self._chosen:
            caption = tr("Taken back, {number} of {count}", number=self._chosen, count=others)
            label = tr("My game agai&n") if self._chosen == others else tr("&Next line")
        if others:
            actions.append(Action("next_line", partial(self._choose, 1), label, ("Down",)))
            actions.append(Action("previous_line", partial(self._choose, -1), keys=("Up",)))
        actions.append(Action("close", self._table.leave, tr("Close"), ("Escape",), ("done",)))
        return Bar(caption, actions, self._timeline(stops))

    def before_move(self) -> None:
        self._table.start_mode("explore")

    def changed(self, event: TableChanged) -> None:
        self._advise()

    async def _work_out(self) -> None:
        """The losing move shows first. Its reason and the rest of the review follow."""
        history, opened_at = self.history, self.history.played
        start, line = history.boards[0], history.line
        self._losing_at = await compute(find_losing_move, start, line.moves)
        if self._losing_at is not None and self._is_at(opened_at):
            self._table.go_to(self._losing_at)
        whole = history.copy(len(line.moves))
        whole.abandoned = [] if self._chosen else list(self._game.abandoned)
        review = self._review = await compute(review_game, whole)
        if not self._chosen:
            self._lines = [line, *(lost.line for lost in review.taken_back)]
        if not review.winnable and self._is_at(opened_at):
            self._table.go_to(whole.played)
        self._advise()
        if whole.board.won:
            costs, more = Costs(start, line.moves), True
            with suppress(ParNotProven):
                while more:
                    more = await compute(costs.work)
                    self._review = with_costs(review, costs.costs)
                    self._advise()

    def _is_at(self, played: int) -> bool:
        return self._table.mode is self and self.history.played == played

    def _advise(self) -> None:
        table, history, review = self._table, self.history, self._review
        if table.mode is not self:  # A line or Explore lies over the review just now.
            return
        here = history.played
        if review and review.losing and here == self._losing_at:
            table.advise(review.losing.remark, *mistake_actions(table, review.losing, here))
        elif here == self._losing_at:
            table.advise(name_losing_move(history.board, history.moves[here]))
        elif review is None:
            table.advise(say("The Coach is going through the game…"))
        elif not review.winnable or (self._losing_at is not None and here > self._losing_at):
            table.jobs.enqueue(ABOUT_POSITION, self._explain_loss(review))
        elif not history.can_restore:
            table.advise(Remark(review.summary))
        elif moment := self._moments().get(here):
            actions = [par_line_action(table, here)] if moment.cost else []
            table.advise(moment.remark._replace(move=moment.move, kind=moment.kind), *actions)
        elif history.movers[here] is Mover.COACH:
            remark = say("The Coach chose this move.")
            table.advise(remark._replace(move=history.moves[here], kind=MoveKind.WINNABLE))
        else:
            table.advise(None)

    async def _explain_loss(self, review: Review) -> None:
        table, history = self._table, self.history
        table.update_bar()
        remark = await compute(explain_loss, history.board)
        if history.can_restore:
            remark = remark._replace(move=history.moves[history.played], kind=MoveKind.LOST)
        table.advise(remark if review.winnable else from_the_start(remark), why_lost_action(table))

    def _moments(self) -> dict[int, Moment]:
        return {moment.index: moment for moment in self._review.moments} if self._review else {}

    def _stops(self) -> list[int]:
        """The positions that the arrows visit: before each move that counts, and the end."""
        moves = self.history.moves
        return [*(index for index, move in enumerate(moves) if count_moves([move])), len(moves)]

    def _timeline(self, stops: list[int]) -> list[TimelineStop]:
        moments, timeline = self._moments(), []
        for at in stops[:-1]:
            if at in moments:
                timeline.append(TimelineStop(at, moments[at].kind, moments[at].cost or 0))
            elif self._review:
                timeline.append(TimelineStop(at, MoveKind.WINNABLE))
        return [*timeline, TimelineStop(stops[-1], None)]

    def _step(self, stops: list[int], direction: int) -> None:
        here = self.history.played
        index = bisect_right(stops, here) if direction > 0 else bisect_left(stops, here) - 1
        if 0 <= index < len(stops):
            self._table.go_to(stops[index])

    def _next_dearest(self) -> None:
        """Visit the moves that cost most, in the order in which they were played."""
        dearest = sorted(moment.index for moment in self._review.dearest) if self._review else []
        self._table.go_to(dearest[bisect_right(dearest, self.history.played) % len(dearest)])

    def _choose(self, step: int) -> None:
        chosen = (self._chosen + step) % len(self._lines)
        played = len(self._lines[chosen].moves) if chosen else self._game.played
        Reviewing(self._table, self._game, self._past, self._lines, chosen).open(played)

    def _ask_to_carry_on(self, line: Line) -> None:
        """Bring a past game back onto the table, at the end of `line`."""
        table, past = self._table, self._past

        def accept() -> None:
            assert past
            carry_on(table, past)
            table.carry_on(line)

        if self._game.id == table.game.id:
            accept()
        else:
            text = tr(
                "Carry on with this past game? It replaces the game on the table, "
                "and counts in your scores again."
            )
            table.events.send(Question(text, tr("Carry on"), accept))
