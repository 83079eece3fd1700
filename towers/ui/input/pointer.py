"""Turn presses, motion and releases on the canvas into moves."""

import math
import tkinter as tk
from collections.abc import Callable
from typing import NamedTuple

from towers.play.events import TableChanged
from towers.play.session import Session
from towers.rules.board import TARGETS, Place
from towers.rules.cards import Card, suit_of
from towers.rules.shortcuts import carry, click
from towers.storage.records import PointerMode
from towers.ui import platform, theme
from towers.ui.events import HandChanged, Interrupted
from towers.ui.table.layout import Point, Rect
from towers.ui.table.view import Table

DOUBLE_CLICK_MS = 500
LEAST_SHAKE = 12
"""The pixels that a hand may slip in a click, at least. Tk's double click allows only 5."""


class _Press(NamedTuple):
    button: int
    time: int
    at: Point
    card: Card | None
    """The card that the player saw there."""
    grip: Point
    """Where on that card the pointer is."""
    picked: Card | None
    """The card that an earlier tap had picked."""


class Pointer:
    def __init__(
        self,
        table: Table,
        session: Session,
        open_tower: Callable[[str], None],
        attempt: Callable[[Callable[[], object]], None],
    ) -> None:
        self._table, self._session = table, session
        self._open_tower, self._attempt = open_tower, attempt
        self.picked: Card | None = None
        """A card that was tapped, and waits for a tap on its place."""
        self._down: _Press | None = None
        """The press whose release is still to be acted on."""
        self._strayed = False
        """Whether the pointer has been too far from that press for a tap."""
        self._first_click: _Press | None = None
        """The press that a second one would make a double click. Its card is None if it has
        made a move already, so that a double click never moves two cards."""
        self._position: Point | None = None
        self._hovered: Card | None = None
        canvas = table.canvas
        canvas.bind("<ButtonPress>", self._press)
        canvas.bind("<Motion>", self._motion)
        canvas.bind("<ButtonRelease>", self._release)
        canvas.bind("<Leave>", lambda event: self._hover(None))
        canvas.bind("<FocusOut>", lambda event: self.cancel())
        for kind in (Interrupted, TableChanged):
            session.events.on(kind, lambda event: self.cancel())

    @property
    def busy(self) -> bool:
        return bool(self._table.animator.held) or self.picked is not None

    @property
    def card(self) -> Card | None:
        """The card that is held or pointed at."""
        if held := self._table.animator.held:
            return held[0]
        return self._table.animator.card_under(*self._position) if self._position else None

    def cancel(self) -> None:
        """Let a dragged card slide back, and unpick a picked one."""
        self._down = None
        if self.busy:
            self.picked = None
            self._table.let_go()
            self._session.events.send(HandChanged())

    def _press(self, event: "tk.Event[tk.Canvas]") -> None:
        if platform.is_wheel(event) or (self._down and self._down.button != event.num):
            return
        table, animator, at = self._table, self._table.animator, (event.x, event.y)
        # Find the card before Interrupted ends the animation: the player aimed at what showed.
        only_skips = table.replaying or animator.celebrating
        card = animator.card_under(*at)
        left, top = (0, 0) if card is None else animator.at[card]
        press = _Press(event.num, event.time, at, card, (at[0] - left, at[1] - top), self.picked)
        first, self._first_click = self._first_click, None
        self._session.events.send(Interrupted())
        table.canvas.focus_set()
        if only_skips:
            return
        if first and self._is_second(first, press):
            # In a double click the first press says which card is meant.
            if first.card is not None:
                self._carry(first.card)
        elif card is not None and self._session.options.mode is PointerMode.CLICK:
            self._first_click = press._replace(card=None)
            self._carry(card)
        else:
            self._down, self._strayed = press, False
            if card is not None and (run := self._session.movable(card)):
                animator.hold(run)
                self._motion(event)
                self._session.events.send(HandChanged())

    def _motion(self, event: "tk.Event[tk.Canvas]") -> None:
        press, at = self._down, (event.x, event.y)
        self._follow(at)
        if not (press and press.card is not None and self._table.animator.held):
            self._hover(at)
            return
        layout, rect = self._table.layout, self._dragged(press, at)
        target = self._landing(press, at)
        landing = layout.top(self._session.board, target, suit_of(press.card)) if target else None
        self._table.drag(rect[:2], landing)

    def _release(self, event: "tk.Event[tk.Canvas]") -> None:
        press, at = self._down, (event.x, event.y)
        if platform.is_wheel(event) or not press or press.button != event.num:
            return
        self._follow(at)
        layout, held = self._table.layout, self._table.animator.held
        target, tower = self._landing(press, at), layout.tower_at(*at)
        self._down, self._position = None, at
        self._table.let_go()
        if press.card is None and tower and tower == layout.tower_at(*press.at):
            self._open_tower(tower)
        elif target:
            self._carry(held[0], target)
        elif not self._strayed:
            self._tap(press)
        elif held:
            self._refuse_drop(held[0], self._dragged(press, at))
        elif press.card is not None and not self._session.movable(press.card):
            self._carry(press.card)  # The move is refused, which tells the player why.
        self._session.events.send(HandChanged())

    def _tap(self, press: _Press) -> None:
        board, card, picked = self._session.board, press.card, press.picked
        place = self._table.layout.place_at(board, *press.at)
        self._first_click = press if card is not None or picked is not None else None
        if picked is not None and place and place != board.place_of(picked):
            self._carry(picked, place)
            if self._session.board != board:
                self._first_click = press._replace(card=None)
        elif card is not None and card != picked:
            # In Explore a tap asks about a parked card that has nowhere to go.
            asks = self._session.can("ask") and card in board.depots and not click(board, card)
            if self._session.movable(card) and not asks:
                self.picked = card
            elif picked is None:
                self._carry(card)  # The move is refused, which tells the player why.

    def _refuse_drop(self, card: Card, rect: Rect) -> None:
        """Say why a card cannot go where it was dropped. A drop on bare felt gets no remark."""
        board = self._session.board
        place = self._table.layout.place_at(board, *rect.centre)
        if place and place != board.place_of(card) and not carry(board, card, place):
            self._carry(card, place)

    def _landing(self, press: _Press, at: Point) -> Place | None:
        """Where the held cards would land. None if the hand has only shaken since the press."""
        table, board = self._table, self._session.board
        menu_bar, bottom = 2 * theme.em(table.canvas), table.canvas.winfo_toplevel().winfo_height()
        in_window = 0 <= at[0] < table.layout.width and -menu_bar <= at[1] < bottom
        if not (table.animator.held and in_window and math.dist(press.at, at) > self._shake()):
            return None
        legal = (place for place in TARGETS if carry(board, table.animator.held[0], place))
        return table.layout.drop_target(self._dragged(press, at), legal)

    def _follow(self, at: Point) -> None:
        if self._down and math.dist(self._down.at, at) > self._shake() * 2:
            self._strayed = True

    def _carry(self, card: Card, target: Place | None = None) -> None:
        self._attempt(lambda: self._session.run("carry", card, target))

    def _hover(self, position: Point | None) -> None:
        self._position = position
        self._table.felt.light_tower(self._table.layout.tower_at(*position) if position else None)
        if self._session.options.neighbours and self.card != self._hovered:
            self._hovered = self.card
            self._session.events.send(HandChanged())

    def _dragged(self, press: _Press, at: Point) -> Rect:
        return self._table.layout.card_at((at[0] - press.grip[0], at[1] - press.grip[1]))

    def _shake(self) -> int:
        """How many pixels a hand may move without meaning to."""
        return max(LEAST_SHAKE, self._table.layout.card_width // 10)

    def _is_second(self, first: _Press, press: _Press) -> bool:
        soon = 0 <= press.time - first.time <= DOUBLE_CLICK_MS
        near = math.dist(first.at, press.at) <= self._shake() * 2
        return soon and near and first.button == press.button
