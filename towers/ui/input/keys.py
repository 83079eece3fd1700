"""Play by keyboard: pick a card by its place or with the arrows, then name its target."""

from collections.abc import Callable

from towers.play.events import TableChanged
from towers.play.session import Session
from towers.rules.board import SOURCES, SPOTS, STACK, TARGETS, Place
from towers.rules.cards import Card
from towers.ui.events import HandChanged, Interrupted
from towers.ui.table.layout import STACK_COLUMNS, TOWER_COLUMNS, cell_of

_PLACE_IN_CELL = {cell_of(place): place for place in SOURCES}
_PLACE_IN_CELL |= {(0, column): STACK for column in STACK_COLUMNS}
_TOWER_IN_CELL = {(0, column): name for name, column in TOWER_COLUMNS.items()}
_ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (1, 0), "Down": (1, 0)}


class Keys:
    """Turns keys into moves. It reads the game, so keys may be typed ahead of the animation."""

    def __init__(self, session: Session, open_tower: Callable[[str], None]) -> None:
        self._session, self._open_tower = session, open_tower
        self.picked: Place | None = None
        self.cursor: tuple[int, int] | None = None
        """The row and column that the arrows point at, while they are in use."""
        self._depth = 0
        """How many cards lie on the one that the cursor is on. Only Explore lets it be over 0."""
        session.events.on(TableChanged, self._table_changed)
        session.events.on(Interrupted, self._interrupted)

    @property
    def cursor_place(self) -> Place | None:
        return _PLACE_IN_CELL.get(self.cursor) if self.cursor else None

    @property
    def covered_card(self) -> Card | None:
        """The covered card that the cursor has climbed to, if it has."""
        place = self.cursor_place
        return self._session.board.pile(place)[-1 - self._depth] if self._depth and place else None

    def press(self, key: str) -> None:
        if key == "Escape":
            self.cursor = self.cursor if self.picked else None
            self.picked = None
        elif key in _ARROWS:
            self._move_cursor(key)
        elif key in ("Return", "space") and self.covered_card is not None:
            self._session.run("ask", self.covered_card)
        elif key == "Return" and self.cursor in _TOWER_IN_CELL and self.cursor:
            self._open_tower(_TOWER_IN_CELL[self.cursor])
        elif key == "Return" and (place := self.cursor_place or self.picked):
            self._choose(place)
        elif key == "space" and (place := self.picked or self.cursor_place):
            if not self.picked:
                self._choose(place)
            if self.picked:
                self._choose(place)
        elif len(key) == 1 and key in TARGETS:
            self.cursor, self._depth = None, 0
            self._choose(key)
        self._session.events.send(HandChanged())

    def _table_changed(self, event: TableChanged) -> None:
        self.picked, self._depth = None, 0

    def _interrupted(self, event: Interrupted) -> None:
        if not event.by_key and (self.picked or self.cursor):
            self.picked = self.cursor = None
            self._session.events.send(HandChanged())

    def _move_cursor(self, key: str) -> None:
        start = self.cursor or (cell_of(self.picked) if self.picked else None)
        if start is None:
            self.cursor, self._depth = (1, 0), 0
        elif key == "Up" and self._can_climb():
            self._depth += 1
        elif key == "Down" and self._depth:
            self._depth -= 1
        else:
            self._depth = 0
            down, across = _ARROWS[key]
            self.cursor = (start[0] + down) % 2, (start[1] + across) % 10

    def _can_climb(self) -> bool:
        """In Explore, Up leads through a spot's covered cards, so that they can be asked about."""
        place = self.cursor_place
        if self.picked or not (place and place in SPOTS and self._session.can("ask")):
            return False
        return self._depth < len(self._session.board.pile(place)) - 1

    def _choose(self, place: Place) -> None:
        source, self.picked = self.picked, None
        if source is not None:
            self._session.run("move", source, None if place == source else place)
        elif place != STACK and self._session.board.pile(place):
            self.picked = place
