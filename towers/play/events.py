"""Everything that a Session tells its front end, and the one channel that carries it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from towers.rules.board import Board

E = TypeVar("E")


class Motion(Enum):
    MOVE = auto()
    STEP = auto()  # Through the history, in either direction.
    DEAL = auto()  # New cards, or Reset game.
    LOAD = auto()  # A deal and the replay of its moves.
    SWITCH = auto()  # Another game or line, as it stands.


class TableChanged(NamedTuple):
    cause: Motion
    boards: Sequence[Board]
    """To be shown one after the other. The last is on the table."""
    played_before: int = 0
    """For a move or a step, how many moves were on the table before it."""


class OptionsChanged(NamedTuple):
    """`Session.options` differ."""


class ScoresChanged(NamedTuple):
    """Won, Lost or the registered name may differ."""


class AdviceChanged(NamedTuple):
    """The advice, the verdict or a remark differs, though the cards do not."""


class StudyChanged(NamedTuple):
    """A review or a practice began, ended or learned more."""


class WinChanged(NamedTuple):
    """The summary of a win came, went or learned more."""


class PastChanged(NamedTuple):
    """The past games are read, or more is known of them."""


class Notice(NamedTuple):
    text: str


class Question(NamedTuple):
    """Nothing waits for the answer: the front end calls `accept`, or does not."""

    text: str
    yes: str
    accept: Callable[[], object]
    no: str = "Cancel"
    risky: bool = True
    """Whether a hasty Enter should decline."""
    about: Board | None = None
    """The position that it is about. It lapses once that has left the table."""

    @property
    def is_offer(self) -> bool:
        """Whether play may go on while it is open."""
        return self.about is not None and not self.risky


class WorkWaiting(NamedTuple):
    """`Session.tick` wants to be called: see `Session.next_tick`."""


class Events:
    def __init__(self) -> None:
        self._listeners: dict[type, list[Callable[[Any], object]]] = {}
        self._queue: list[object] = []

    def on(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind] = [*self._listeners.get(kind, ()), listener]

    def off(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind] = [other for other in self._listeners[kind] if other != listener]

    def send(self, event: object) -> None:
        """What a listener sends waits its turn, so that all hear the events in one order."""
        self._queue.append(event)
        if len(self._queue) > 1:
            return
        try:
            for each in self._queue:
                for listener in self._listeners.get(type(each), ()):
                    listener(each)
        finally:
            self._queue.clear()
