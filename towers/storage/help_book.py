"""Read TOWERS.HLP and TOWERS.IDX. docs/files.md describes their marks."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError, excerpt
from towers.paths import PACKAGE
from towers.rules.board import Board, Move
from towers.rules.cards import DECK, Card, card_name
from towers.rules.deals import deal, parse_deal_number
from towers.storage.files import cause, read_text
from towers.storage.folder import DataFolder

_BLOCK_MARKS = {"## ": "heading", "- ": "bullet", "| ": "row", "@ ": "picture"}
_SPAN = re.compile(r"\*([^*]+)\*|\[([^\]]+)\]\(([\w-]+)\)")
_CARDS = {card_name(card): card for card in DECK}

MARKS = (
    *("HINT", "HINT_TARGET", "LOSING", "LOSING_TARGET", "PLAYED", "PLAYED_TARGET"),
    *("STUCK", "NAMED", "PICKED", "CURSOR", "HIGHER", "LOWER"),
)
"""The table's names for the marks that a card can have."""


class Span(NamedTuple):
    text: str
    bold: bool = False
    link: str = ""


class PictureKind(Enum):
    PILES = ""
    TABLE = "table"
    LABELS = "labels"
    HINT = "hint"
    LOSING = "losing"
    LOST = "lost"
    TIMELINE = "timeline"
    WIN = "win"
    DAYS = "days"
    CHART = "chart"
    DECKS = "decks"


class Pile(NamedTuple):
    cards: list[Card]
    marks: dict[Card, str]
    """Each is one of MARKS."""
    caption: str


class HelpPicture(NamedTuple):
    scene: PictureKind
    piles: Sequence[Pile] = ()
    deal: int = 1
    moves: tuple[Move, ...] = ()

    @property
    def board(self) -> Board:
        return reduce(Board.play, self.moves, deal(self.deal))


class Block(NamedTuple):
    kind: str
    """One of paragraph, heading, bullet, row and picture."""
    source: str
    picture: HelpPicture | None = None

    @property
    def spans(self) -> list[Span]:
        text = self.source.replace(" | ", "\t") if self.kind == "row" else self.source
        spans, done = [], 0
        for match in _SPAN.finditer(text):
            spans.append(Span(text[done : match.start()]))
            spans.append(Span(match[1], True) if match[1] else Span(match[2], link=match[3]))
            done = match.end()
        return [*spans, Span(text[done:])]

    @property
    def text(self) -> str:
        """What a reader sees of it. Of a picture, that is its captions."""
        if self.picture:
            return "\n".join(pile.caption for pile in self.picture.piles)
        return "".join(span.text for span in self.spans)


class Topic(NamedTuple):
    title: str
    blocks: list[Block]

    @property
    def text(self) -> str:
        return "\n".join([self.title, *(block.text for block in self.blocks)])


class Book:
    def __init__(self, folder: Path = PACKAGE / "data") -> None:
        self.topics: dict[str, Topic] = {}
        self.index: dict[str, str] = {}
        """Each keyword's topic, in alphabetical order."""
        self._read_topics(_lines(folder, "TOWERS.HLP"))
        self._read_index(_lines(folder, "TOWERS.IDX"))

    def search(self, query: str) -> list[str]:
        """The topics that hold every word, the likeliest first."""
        words, scores = query.casefold().split(), {}
        for name, topic in self.topics.items():
            keywords = " ".join(word for word, target in self.index.items() if target == name)
            head, body = f"{topic.title} {keywords}".casefold(), topic.text.casefold()
            counts = [10 * head.count(word) + body.count(word) for word in words]
            if counts and all(counts):
                scores[name] = sum(counts)
        return sorted(scores, key=lambda name: -scores[name])

    def _read_topics(self, lines: list[str]) -> None:
        blocks: list[Block] = []
        goes_on = False
        for line in lines:
            mark = next((mark for mark in _BLOCK_MARKS if line.startswith(mark)), "")
            if line.startswith("= "):
                name, _, title = map(str.strip, line[2:].partition("|"))
                blocks = []
                self.topics[name] = Topic(title or name, blocks)
            elif line and goes_on and not mark:
                blocks[-1] = blocks[-1]._replace(source=f"{blocks[-1].source} {line}")
            elif mark == "@ ":
                blocks.append(Block("picture", line[2:], _picture(line[2:])))
            elif line:
                blocks.append(Block(_BLOCK_MARKS.get(mark, "paragraph"), line[len(mark) :]))
            goes_on = bool(line and blocks) and mark not in ("## ", "@ ")
        if not self.topics:
            raise TowersError("TOWERS.HLP holds no topic.")

    def _read_index(self, lines: list[str]) -> None:
        for line in sorted(filter(None, lines), key=str.casefold):
            keyword, _, name = map(str.strip, line.partition("|"))
            if name not in self.topics:
                raise TowersError(f"TOWERS.IDX: {excerpt(line)} names no topic of TOWERS.HLP.")
            self.index[keyword] = name


def _picture(source: str) -> HelpPicture:
    name, *words = source.split()
    try:
        if name not in {scene.value for scene in PictureKind}:
            return HelpPicture(PictureKind.PILES, [_pile(part) for part in source.split(" / ")])
        number = parse_deal_number(words[0]) if words else 1
        picture = HelpPicture(PictureKind(name), (), number, tuple(words[1:]))
        _ = picture.board  # Refuses an illegal move now, and not when its topic opens.
    except TowersError as error:
        raise TowersError(f"TOWERS.HLP: {error}.") from None
    return picture


def _pile(source: str) -> Pile:
    words, _, caption = source.partition(":")
    pile = Pile([], {}, caption.strip())
    for name, _, mark in (word.partition("=") for word in words.split()):
        if name not in _CARDS:
            raise TowersError(f"{excerpt(name)} is not a card")
        pile.cards.append(_CARDS[name])
        if mark and mark.upper() not in MARKS:
            raise TowersError(f"{excerpt(mark)} is not a mark")
        if mark:
            pile.marks[_CARDS[name]] = mark.upper()
    return pile


def _lines(folder: Path, name: str) -> list[str]:
    path = DataFolder(folder).target(name)
    try:
        return [" ".join(line.split()) for line in read_text(path).splitlines()]
    except OSError as error:
        raise TowersError(f"{path} cannot be read: {cause(error)}.") from None
    except TowersError as error:
        raise TowersError(f"{path} cannot be read: {error}.") from None
