"""Everything that a Session tells its front end, and the one channel that carries it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from towers.rules.board import Board

E = TypeVar("E")


class Motion(Enum):
    """How the cards came to change, which decides how a front end shows it."""

    MOVE = auto()
    STEP = auto()  # Through the history, in either direction.
    PLAN = auto()  # Forward through several moves that the Coach is showing.
    DEAL = auto()  # New cards, or Reset game.
    LOAD = auto()  # A deal and the replay of its moves.
    SWITCH = auto()  # Another game or line, as it stands.


class TableChanged(NamedTuple):
    motion: Motion
    boards: Sequence[Board]
    """To be shown one after the other. The last is on the table."""
    played_before: int = 0
    """For a move or a step, how many moves had been played before it."""


class OptionsChanged(NamedTuple):
    """`Session.options` has changed."""


class ScoresChanged(NamedTuple):
    """The scores or the registered name may have changed."""


class AdviceChanged(NamedTuple):
    """`Session.remark` or `Session.verdict` has changed, though the cards have not."""


class BarChanged(NamedTuple):
    """`Session.bar` has changed, though the cards have not."""


class WinChanged(NamedTuple):
    """The summary of a win has appeared, has gone, or has new details."""


class PastChanged(NamedTuple):
    """The past games are read, or more is known of them."""


class ProgressChanged(NamedTuple):
    """The solver has been through the recent games, so `Session.progress` has changed."""


class Notice(NamedTuple):
    """Something that the player must be told, such as a write that failed."""

    text: str


class Report(NamedTuple):
    """An answer of many lines, for a front end that prints."""

    lines: Sequence[str]


class Question(NamedTuple):
    """A question for the player. Nothing waits for it: on a yes, the front end calls `accept`."""

    text: str
    yes: str
    """The label that accepts."""
    accept: Callable[[], object]
    no: str = ""
    """The label that declines, if it is not Cancel."""
    risky: bool = True
    """Whether a hasty Enter should decline."""
    about: Board | None = None
    """The position that the question is about. The question lapses when the cards change."""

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
        self._holding = False

    def on(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind] = [*self._listeners.get(kind, ()), listener]

    def off(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind] = [other for other in self._listeners[kind] if other != listener]

    def send(self, event: object) -> None:
        with self.held():
            self._queue.append(event)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Queue what is sent inside the block, and deliver it at its end.

        What a listener sends meanwhile joins the queue, so all hear the events in one order.
        """
        if self._holding:
            yield
            return
        self._holding = True
        try:
            yield
            for event in self._queue:
                for listener in self._listeners.get(type(event), ()):
                    listener(event)
        finally:
            self._holding = False
            self._queue.clear()
