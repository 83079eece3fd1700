"""Read the lessons and the puzzles that come with Towers. docs/learning.md describes both files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from towers.errors import TowersError
from towers.language import tr
from towers.paths import PACKAGE
from towers.storage import codec
from towers.storage.files import Damaged, cannot_read, damage_message, parse_json, read_text
from towers.storage.records import GameRecord, Record

LESSONS = PACKAGE / "data" / "lessons.json"
PUZZLES = PACKAGE / "data" / "puzzles.jsonl"
LEVELS = range(1, 6)

R = TypeVar("R", bound=Record)


@dataclass
class Puzzle(GameRecord):
    """A position, given like that of a saved game, and what the player is to do in it."""

    moves: str | None = ""
    goal: str = ""
    """The card to get to its suit stack. Without one, the goal is the win."""
    trap: str = ""
    """The tempting move that loses."""
    theme: str = ""
    """The kind of mistake that `trap` is."""
    level: Annotated[int, LEVELS] = 1


@dataclass
class LessonStep(Record):
    say: str = ""
    """What the lesson says before `moves`. A field such as {AH} names and marks that card."""
    moves: str = ""
    marked: bool = True
    """Whether the first of `moves` is marked on the table, or is left for the player to find."""


@dataclass
class Lesson(Puzzle):
    title: str = ""
    steps: list[LessonStep] = field(default_factory=list)
    end: str = ""
    """What the lesson says when its goal is reached."""
    automatic_moves: bool = True


@dataclass
class _LessonFile(Record):
    lessons: list[Lesson] = field(default_factory=list)


def read_lessons() -> list[Lesson]:
    with blaming(LESSONS.name):
        return _not_empty(_decode(_LessonFile, read_text(LESSONS)).lessons)


def read_puzzles() -> list[Puzzle]:
    with blaming(PUZZLES.name):
        # Line breaks go in front, so that a message about bad JSON has the line's true number.
        lines = ("\n" * index + line for index, line in enumerate(read_text(PUZZLES).splitlines()))
        return _not_empty([_decode(Puzzle, line) for line in lines if line.strip()])


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Turn whatever goes wrong with the content of a file into a message that names that file."""
    try:
        yield
    except OSError as error:
        raise TowersError(cannot_read(file, error)) from None
    except TowersError as error:
        raise TowersError(damage_message(file, error)) from None


def _decode(kind: type[R], text: str) -> R:
    bad: list[codec.BadValue] = []
    record = codec.decode(kind, parse_json(text), bad)
    if bad:
        raise Damaged(bad[0].text)
    return record


def _not_empty(records: list[R]) -> list[R]:
    if not records:
        raise Damaged(tr("it is empty"))
    return records
