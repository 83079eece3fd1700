"""What the player is doing at the table: playing, reviewing, exploring, watching a line, a task.

One mode is active at a time. Each module here holds one. Except in `playing`, its function
`start(table, ...)` enters it. docs/code.md shows how to add a mode.
"""

from collections.abc import Callable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from towers.play.events import TableChanged
from towers.play.remark import MoveKind
from towers.rules.cards import Card
from towers.rules.game import Game
from towers.rules.history import History, Line


class Permission(Flag):
    """The kinds of command that a mode may allow. Each command names those that it needs."""

    NONE = 0
    MOVE = auto()
    """Move the cards on the table, and take moves back or restore them."""
    ADVICE = auto()
    """Ask the Coach about the position on the table."""
    GAME = auto()
    """Save, replace or forfeit the game in progress. A mode that hides that game withholds it."""


class Action(NamedTuple):
    """A command that only one mode or one remark has. `Session.run` takes its id like any other."""

    id: str
    run: Callable[..., object] | None
    """None makes it a button for the Session's own command of this id."""
    label: str = ""
    """The text of its button on the bar, if it has one. An ampersand marks the mnemonic."""
    keys: tuple[str, ...] = ()
    """Its shortcuts, such as "n", "Escape" or "WheelDown"."""
    words: tuple[str, ...] = ()
    """What the player types for it in the terminal game, which suggests the first."""
    enabled: bool = True
    repeats: bool = False
    """Whether the window runs it again and again, until the mode withdraws it or input comes."""


class TimelineStop(NamedTuple):
    played: int
    """How many moves have been played at this stop."""
    kind: MoveKind | None
    """What the Coach thinks of the next move. None at the last stop."""
    cost: int = 0
    """How many moves longer that move made a win than it had to be."""


class Bar(NamedTuple):
    """What a mode shows at the foot of the felt."""

    caption: str
    actions: Sequence[Action]
    timeline: Sequence[TimelineStop] = ()


class Mode:
    history: History
    """The position on the table, with its moves."""
    allows = Permission.MOVE | Permission.ADVICE
    helps: Game | None = None
    """The game that counts as coached once the Coach says anything in this mode."""
    carry_on: Callable[[Line], None] | None = None
    """Makes a line from this mode's first position the game's own. None where that cannot be."""
    automatic_moves: bool | None = None
    """Whether cards go to the suit stacks by themselves. With None, the player's option decides."""
    was_helped = False
    """Whether the player has asked for a hint, a line or Explore in this mode."""
    returns_to: "Mode | None" = None
    """The mode to go back to when this one is left. None only for the mode that plays the game."""

    @property
    def title(self) -> str:
        """For the window's title bar."""
        raise NotImplementedError

    @property
    def bar(self) -> Bar | None:
        return None

    def before_move(self) -> None:
        """Called before the player moves a card. The mode may switch to another for that move."""

    def answer_click(self, card: Card) -> bool:
        """Called for a click on a card that cannot move. True if the mode has an answer to it."""
        return False

    def changed(self, event: TableChanged) -> None:
        """Called when the cards change or come back into view, before any front end is told."""


class ScratchMode(Mode):
    """A mode that goes on from a position of the mode under it, on a copy of its moves."""

    def __init__(self, below: Mode, played: int) -> None:
        self.history, self._title = below.history.copy(played), below.title
        self.helps, self.carry_on = below.helps, below.carry_on
        self.automatic_moves, below.was_helped = below.automatic_moves, True

    @property
    def title(self) -> str:
        return self._title
