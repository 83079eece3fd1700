"""Explore: a scratch board on which every move has its verdict, and any card can be asked about."""

from contextlib import suppress
from functools import partial

from towers.errors import CancelCheck
from towers.language import tr, trn
from towers.play.coach.lines import ToldLine, tell_about
from towers.play.events import TableChanged
from towers.play.jobs import compute
from towers.play.modes import Action, Bar, ScratchMode, line
from towers.play.remark import Face, say
from towers.play.tabletop import ABOUT_POSITION, FILLING_IN, Tabletop
from towers.rules.board import DEPOTS, STACK, Board
from towers.rules.cards import Card
from towers.rules.history import count_moves
from towers.solver import ParNotProven, judge_moves, shortest


def start(table: Tabletop) -> None:
    if not isinstance(table.mode, Exploring):
        table.enter(Exploring(table))


def ask_about(table: Tabletop, card: Card) -> None:
    """Show how a covered or parked card gets free, or how near it can get."""
    place = table.board.place_of(card)
    if place == STACK or (place not in DEPOTS and table.board.top(place) == card):
        table.tell(say("The {card} is neither covered nor parked.", card=Face(card)))
        return

    def answer(board: Board, cancelled: CancelCheck) -> ToldLine:
        return tell_about(board, card, cancelled)

    line.start(table, tr("About the {card}", card=Face(card)), answer)


class Exploring(ScratchMode):
    def __init__(self, table: Tabletop) -> None:
        super().__init__(table.mode, table.history.played)
        self._table, self._opened_on = table, table.board
        self._caption = ""

    @property
    def bar(self) -> Bar:
        actions = [Action("ask", partial(ask_about, self._table))]
        if self.carry_on:
            carry_on = partial(self.carry_on, self.history.played_line)
            actions.append(Action("keep", carry_on, tr("Ca&rry on from here"), words=("carry on",)))
        actions.append(Action("close", self._table.leave, tr("Close"), ("Escape",), ("done",)))
        return Bar(self._caption, actions)

    def answer_click(self, card: Card) -> bool:
        """A click on a card that cannot be moved asks about it, if it is covered or parked."""
        board = self.history.board
        place = board.place_of(card)
        if place == STACK or (place not in DEPOTS and board.top(place) == card):
            return False
        ask_about(self._table, card)
        return True

    def changed(self, event: TableChanged) -> None:
        self._caption = tr("Explore")
        self._table.jobs.enqueue(ABOUT_POSITION, self._judge())

    async def _judge(self) -> None:
        table, board = self._table, self.history.board
        verdicts = await compute(judge_moves, board)
        # Moving a card from one depot to another changes nothing, so it gets no verdict.
        table.move_verdicts = {
            move: wins for move, wins in verdicts.items() if not set(move) <= set(DEPOTS)
        }
        remark = None
        if board == self._opened_on:
            remark = say(
                "Try any move: nothing counts here. Pick a covered or parked card to ask about it."
            )
        if board.won:
            self._caption = tr("Explore: won")
            table.advise(remark)
        elif any(verdicts.values()):
            self._caption = tr("Explore: can be won")
            table.advise(remark)
            table.jobs.start(FILLING_IN, self._count_moves_left(), optional=True)
        else:
            self._caption = tr("Explore: lost")
            table.advise(remark, line.why_lost_action(table))

    async def _count_moves_left(self) -> None:
        with suppress(ParNotProven):
            moves = await compute(shortest, self.history.board)
            self._caption = trn(
                "Explore: can be won in {count} move",
                "Explore: can be won in {count} moves",
                count_moves(moves or []),
            )
            self._table.update_bar()
