"""Decide which marks and text are drawn over the cards, from the game's present state."""

from collections.abc import Iterator, Mapping

from towers.language import tr
from towers.play.events import AdviceChanged, OptionsChanged, TableChanged
from towers.play.remark import MoveKind, Remark
from towers.play.session import Session
from towers.rules.board import STACK, TARGETS, Board, Move, Place
from towers.rules.cards import Card, next_higher, next_lower, suit_of
from towers.ui.events import HandChanged, PictureChanged
from towers.ui.input.keys import Keys
from towers.ui.input.pointer import Pointer
from towers.ui.table.mark_kinds import Mark, MarkKind, Marks
from towers.ui.table.overlay import Overlay
from towers.ui.table.view import Table
from towers.ui.timer import Timer

_PLAYED = MarkKind.PLAYED, MarkKind.PLAYED_TARGET
_MOVE_MARKS = {
    MoveKind.HINT: (MarkKind.HINT, MarkKind.HINT_TARGET),
    MoveKind.LOSING: (MarkKind.LOSING, MarkKind.LOSING_TARGET),
}
_VERDICTS = {True: "winnable", False: "lost", None: "thinking"}


class Marker:
    def __init__(self, table: Table, session: Session, keys: Keys, pointer: Pointer) -> None:
        self._table, self._session, self._keys, self._pointer = table, session, keys, pointer
        self.overlay = Overlay(table.canvas)
        self._ticker = Timer(table.canvas, self.update)
        for kind in (TableChanged, AdviceChanged, OptionsChanged, HandChanged, PictureChanged):
            session.events.on(kind, lambda event: self.update())

    def update(self) -> None:
        session = self._session
        self.overlay.show(self._table.layout, session.board, self._marks())
        if (seconds := session.status_changes_in) is not None:
            self._ticker.start(int(seconds * 1000) + 1)

    def _marks(self) -> Marks:
        session, board, table = self._session, self._session.board, self._table
        if table.animator.celebrating:
            return Marks(banner=tr("You won!"))
        remark = session.remark or Remark("")
        # While a loaded game is replayed, a remark would be about cards that do not show yet.
        line = "" if table.replaying else remark.text
        held = self._held(board)
        marks = (*marks_of(board, remark, session.move_verdicts, held), *self._in_hand(board))
        labels = frozenset(TARGETS if self._keys.picked else remark.places)
        verdict = "won" if board.won else _VERDICTS[session.verdict]
        shown_verdict = verdict if session.options.verdict else None
        return Marks(marks, labels, shown_verdict, line, status=session.status)

    def _picked(self, board: Board) -> Card | None:
        return board.top(self._keys.picked) if self._keys.picked else self._pointer.picked

    def _held(self, board: Board) -> Card | None:
        """The card that is being dragged, or is picked and waits for its target."""
        dragged = self._table.animator.held
        return dragged[0] if dragged else self._picked(board)

    def _in_hand(self, board: Board) -> Iterator[Mark]:
        keys, pointer, picked = self._keys, self._pointer, self._picked(board)
        card = pointer.card if picked is None else picked
        if (
            self._session.options.neighbours
            and card is not None
            and not self._table.animator.moving
        ):
            for kind, other in ((MarkKind.HIGHER, next_higher), (MarkKind.LOWER, next_lower)):
                if other(card) is not None:
                    yield Mark(kind, other(card))
        if picked is not None:
            yield Mark(MarkKind.PICKED, picked)
        if keys.covered_card is not None:
            yield Mark(MarkKind.CURSOR, keys.covered_card)
        elif keys.cursor:
            in_a_spot = keys.cursor[0] and keys.cursor_place
            place, cell = (in_a_spot, None) if in_a_spot else (None, keys.cursor)
            yield Mark(MarkKind.CURSOR, place=place, cell=cell)


def marks_of(
    board: Board, remark: Remark, verdicts: Mapping[Move, bool] = {}, held: Card | None = None
) -> list[Mark]:
    """The marks of a remark and of the moves' verdicts. Each card or place gets only its first."""
    marks: list[Mark] = []
    if remark.move:
        source, target = _MOVE_MARKS.get(remark.kind, _PLAYED)
        marks += [Mark(source, place=remark.move[0]), _target_mark(board, remark.move, target)]
    if remark.stuck is not None:
        marks.append(Mark(MarkKind.STUCK, remark.stuck))
    marks += _verdict_marks(board, verdicts, held)
    marks += [Mark(MarkKind.NAMED, card) for card in remark.cards]
    first: dict[Card | Place | None, Mark] = {}
    for mark in marks:
        top = board.top(mark.place) if mark.place and mark.place != STACK else mark.card
        first.setdefault(mark.place if top is None else top, mark)
    return list(first.values())


def _verdict_marks(
    board: Board, verdicts: Mapping[Move, bool], held: Card | None
) -> Iterator[Mark]:
    """A mark on each card that can move, or while one is held, on each of its targets."""
    if held is not None:
        for move, wins in verdicts.items():
            if board.top(move[0]) == held:
                yield _target_mark(board, move, MarkKind.KEEPS_WIN if wins else MarkKind.LOSES)
        return
    for source in dict.fromkeys(move[0] for move in verdicts):
        outcomes = {wins for move, wins in verdicts.items() if move[0] == source}
        kind = MarkKind.KEEPS_WIN if True in outcomes else MarkKind.LOSES
        yield Mark(MarkKind.DEPENDS if len(outcomes) > 1 else kind, place=source)


def _target_mark(board: Board, move: Move, kind: MarkKind) -> Mark:
    return Mark(kind, place=move[1], suit=suit_of(board.pile(move[0])[-1]))
