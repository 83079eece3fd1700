"""Decide which marks and text are drawn over the cards, from the game's present state."""

from collections.abc import Iterator

from towers.language import tr
from towers.play.events import AdviceChanged, OptionsChanged, TableChanged
from towers.play.remark import MoveKind, Remark
from towers.play.session import Session
from towers.rules.board import STACK, TARGETS, Board, Move
from towers.rules.cards import next_higher, next_lower, suit_of
from towers.ui.events import HandChanged, PictureChanged
from towers.ui.input.keys import Keys
from towers.ui.input.pointer import Pointer
from towers.ui.table.mark_kinds import Mark, MarkKind, Marks
from towers.ui.table.overlay import Overlay
from towers.ui.table.view import Table
from towers.ui.timer import Timer

_HINTED = MarkKind.HINT, MarkKind.HINT_TARGET
_PLAYED = MarkKind.PLAYED, MarkKind.PLAYED_TARGET
_MOVE_MARKS = {MoveKind.HINT: _HINTED, MoveKind.LOSING: (MarkKind.LOSING, MarkKind.LOSING_TARGET)}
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
        marks = (*marks_of(board, remark), *self._in_hand(board))
        labels = frozenset(TARGETS if self._keys.picked else remark.places)
        verdict = "won" if board.won else _VERDICTS[session.verdict]
        shown_verdict = verdict if session.options.verdict else None
        return Marks(marks, labels, shown_verdict, line, status=session.status)

    def _in_hand(self, board: Board) -> Iterator[Mark]:
        keys, pointer = self._keys, self._pointer
        picked = board.top(keys.picked) if keys.picked else pointer.picked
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
        if keys.cursor:
            in_a_spot = keys.cursor[0] and keys.cursor_place
            place, cell = (in_a_spot, None) if in_a_spot else (None, keys.cursor)
            yield Mark(MarkKind.CURSOR, place=place, cell=cell)


def marks_of(board: Board, remark: Remark) -> Iterator[Mark]:
    """The marks for a remark's moves and cards. A card gets only its most important one."""
    marks: list[Mark] = []
    if remark.move:
        marks += _move_marks(board, remark.move, *_MOVE_MARKS.get(remark.kind, _PLAYED))
    if remark.better:
        marks += _move_marks(board, remark.better, *_HINTED)
    yield from marks
    taken = {board.top(mark.place) for mark in marks if mark.place and mark.place != STACK}
    if remark.stuck is not None and remark.stuck not in taken:
        yield Mark(MarkKind.STUCK, remark.stuck)
    named = (card for card in remark.cards if card not in taken and card != remark.stuck)
    yield from (Mark(MarkKind.NAMED, card) for card in named)


def _move_marks(board: Board, move: Move, source: MarkKind, target: MarkKind) -> list[Mark]:
    suit = suit_of(board.pile(move[0])[-1])
    return [Mark(source, place=move[0]), Mark(target, place=move[1], suit=suit)]
