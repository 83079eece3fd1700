"""What is stored, as types. Each field is a key of the file, and docs/files.md describes it."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated

from towers.rules.deals import LAST_DEAL

FORMAT = 2
DATE = "%Y-%m-%d %H:%M"
"""How the files write a date, for `time.strftime`."""

DealNumber = Annotated[int, range(1, LAST_DEAL + 1)]
_Size = Annotated[int, range(1, 100_000)]
_Position = Annotated[int, range(-99_999, 100_000)]


@dataclass(kw_only=True)
class Record:
    """The base of everything that is stored as a JSON object."""

    unknown: dict[str, object] = field(default_factory=dict, compare=False)
    """Keys that this release does not know. They are written back as they were read."""


class PointerMode(Enum):
    DRAG = "drag"
    CLICK = "click"


class DealKind(Enum):
    ANY = "any"
    WINNABLE = "winnable"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Animation(Enum):
    NORMAL = "normal"
    FAST = "fast"
    OFF = "off"


@dataclass
class SheetLayout(Record):
    """Which card lies where on a picture of a whole deck."""

    columns: Annotated[int, range(13, 17)] = 13
    rows: Annotated[int, range(4, 7)] = 4
    first_column: Annotated[int, range(1, 5)] = 1
    first_row: Annotated[int, range(1, 4)] = 1
    suits: str = "CDHS"
    ranks: str = "A23456789TJQK"
    trim: bool = True
    """Whether margins and gutters are left out."""


@dataclass
class Options(Record):
    """The player's settings, as chosen in the menus and in Settings."""

    automatic_moves: bool = True
    mode: PointerMode = PointerMode.DRAG
    verdict: bool = False
    neighbours: bool = False
    new_games: DealKind = DealKind.ANY
    whole_runs: bool = False
    four_colour: bool = False
    animation: Animation = Animation.NORMAL
    moves_and_time: bool = False
    hide_towers: bool = False
    deck: str = "classic"
    suit_order: str = "CDHS"
    sheets: dict[str, SheetLayout] = field(default_factory=dict)
    """The layouts that the player has set or accepted, by the checksum of their picture."""
    text_size: Annotated[int, range(-9, 10)] = 0
    language: str = ""
    """The code of a language. Without one, the window follows the system."""


@dataclass
class Placement(Record):
    """The window's size and place."""

    width: _Size | None = None
    height: _Size | None = None
    x: _Position | None = None
    y: _Position | None = None
    maximised: bool = False


@dataclass
class GameRecord(Record):
    """A game as the files hold it. The module `game_record` converts between this and a Game."""

    deal: DealNumber | None = None
    board: list[str] | None = None
    moves: str | None = None
    played: int | None = None
    by: str = ""
    abandoned: list[str] = field(default_factory=list)
    id: str = ""
    day: str = ""
    counts: bool = True
    shown: bool = False
    own_moves: bool = False
    coached: bool = False
    seconds: int = 0
    take_backs: int = 0
    saved_at: int | None = None
    saved_line: int | None = None


class ScoreFlag(Enum):
    """What has happened to a game, remembered by its id so that no reload counts it twice."""

    CLOSED = "c"  # It can add no further win or loss, as it was won or the Coach showed the win.
    WON = "w"
    SHOWN = "s"  # The Coach played the win for the player.
    LOST = "l"
    BACK = "b"  # The player has returned to it, so its loss is taken back.
    COACHED = "h"  # The Coach gave advice. Loading an earlier save does not undo that.
    KEPT = "k"  # It is in a file, and may be loaded at any time, so it is remembered longer.


class Format1Result(Enum):
    WON_ALONE = "W"
    WON_COACHED = "w"
    LOST_WINNABLE = "L"
    LOST_UNWINNABLE = "l"
    LOST_UNJUDGED = "?"
    TAKEN_BACK = "-"  # A loss that was undone. It stays, so that later indexes do not shift.


@dataclass
class Format1Statistics(Record):
    """The results of games played with Towers 1, which kept no list of past games."""

    results: list[Format1Result] = field(default_factory=list)
    fewest_moves: int | None = None
    unjudged: dict[str, str] = field(default_factory=dict)
    """For each loss that the solver has yet to judge: its deal or board, by index in `results`."""
    last_losses: dict[str, int] = field(default_factory=dict)
    """For a game that Previous game can bring back: the index of its loss, by the game's id."""

    def set_result(self, index: str, result: Format1Result) -> None:
        self.unjudged.pop(index, None)
        if index.isdecimal() and int(index) < len(self.results):
            self.results[int(index)] = result


@dataclass
class Learning(Record):
    """The player's progress in Learn. A puzzle goes by a checksum of its position."""

    lessons: list[str] = field(default_factory=list)
    """The ids of the lessons that are done."""
    points: dict[str, int] = field(default_factory=dict)
    """For each theme of puzzles, the points from which the player's level follows."""
    tried: int = 0
    """How many puzzles the player has tried."""
    solved: str = ""
    """The puzzles that were solved at a first try, with spaces between them."""
    missed: dict[str, int] = field(default_factory=dict)
    """For each puzzle that has to come back, the value of `tried` when it was missed."""
    judged: dict[str, str] = field(default_factory=dict)
    """For each recent past game, newest first, the kinds of its losing moves."""


@dataclass
class Profile(Record):
    """All of TOWERS.DAT: the scores, the options, the game in progress and the one before it."""

    won: int = 0
    lost: int = 0
    options: Options = field(default_factory=Options)
    registered_to: str = ""
    motivator_shown: bool = False
    window: Placement = field(default_factory=Placement)
    comments: dict[str, str] = field(default_factory=dict)
    earlier: Format1Statistics = field(default_factory=Format1Statistics)
    learning: Learning = field(default_factory=Learning)
    game: GameRecord | None = None
    previous: GameRecord | None = None
    previous_lost: bool = False
    counted: dict[str, list[ScoreFlag]] = field(default_factory=dict)
    """Each game's flags by its id. The game whose flags changed last comes last."""
    waiting: list[str] = field(default_factory=list)
    """Lines for TOWERS.GMS, while that file cannot be written."""
    supersedes: int | None = field(default=None, compare=False)
    """The checksum of the backup that this profile grew from. The backup is written second, so
    it may still be that one, and then knows nothing more even if its counts are higher."""

    def take_back_loss(self, game_id: str) -> None:
        self.lost = max(0, self.lost - 1)
        if (index := self.earlier.last_losses.pop(game_id, None)) is not None:
            self.earlier.set_result(str(index), Format1Result.TAKEN_BACK)

    def reset_scores(self) -> None:
        self.won = self.lost = 0
        self.earlier, self.previous_lost = Format1Statistics(unknown=self.earlier.unknown), False
