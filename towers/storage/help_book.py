"""Read the help: topics from TOWERS.HLP, keywords from TOWERS.IDX. See docs/files.md."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError, excerpt
from towers.language import look_up, tr
from towers.paths import PACKAGE
from towers.rules.board import Board, Move
from towers.rules.cards import CARD_NAMED, Card
from towers.rules.deals import deal, parse_deal_number
from towers.storage.files import Damaged, cannot_read, damage_message, read_text
from towers.storage.folder import DataFolder

_BLOCK_PREFIXES = {"## ": "heading", "- ": "bullet", "| ": "row", "@ ": "picture"}
_SPAN = re.compile(r"\*([^*]+)\*|\[([^\]]+)\]\(([\w-]+)\)")

MARKS = (
    *("HINT", "HINT_TARGET", "LOSING", "LOSING_TARGET", "PLAYED", "PLAYED_TARGET"),
    *("STUCK", "NAMED", "PICKED", "CURSOR", "HIGHER", "LOWER", "KEEPS_WIN", "LOSES", "DEPENDS"),
)
"""The highlights that a picture may put on a card, named as the window names them."""


class Span(NamedTuple):
    """A stretch of text in one style. `link` names the topic that it leads to, if any."""

    text: str
    bold: bool = False
    link: str = ""


class PictureKind(Enum):
    """What a picture shows. The value is the first word of its "@" line in TOWERS.HLP."""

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
    """The highlighted cards, each with one of MARKS."""
    caption: str


class HelpPicture(NamedTuple):
    """What the window is to draw: some piles of cards, or a deal after some moves."""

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
        """The block's words without their markup. For a picture, its captions."""
        if self.picture:
            return "\n".join(pile.caption for pile in self.picture.piles)
        return "".join(span.text for span in self.spans)

    def translated(self, translate: Callable[[str], str]) -> "Block":
        if self.picture is None:
            return self._replace(source=translate(self.source))
        piles = [pile._replace(caption=translate(pile.caption)) for pile in self.picture.piles]
        return self._replace(picture=self.picture._replace(piles=piles))


class Topic(NamedTuple):
    title: str
    blocks: list[Block]

    @property
    def text(self) -> str:
        return "\n".join([self.title, *(block.text for block in self.blocks)])


class Book:
    def __init__(
        self, folder: Path = PACKAGE / "data", translate: Callable[[str], str] = look_up
    ) -> None:
        """`translate` gets each title, block, caption and keyword of the English files."""
        self.topics: dict[str, Topic] = {}
        self.index: dict[str, str] = {}
        """The name of each keyword's topic, with the keywords in alphabetical order."""
        for name, read in (("TOWERS.HLP", self._read_topics), ("TOWERS.IDX", self._read_index)):
            path = DataFolder(folder).target(name)
            try:
                read([" ".join(line.split()) for line in read_text(path).splitlines()])
            except OSError as error:
                raise TowersError(cannot_read(path, error)) from None
            except TowersError as error:
                raise TowersError(damage_message(name, error)) from None
        for name, (title, blocks) in self.topics.items():
            self.topics[name] = Topic(translate(title), [b.translated(translate) for b in blocks])
        index = {translate(keyword): name for keyword, name in self.index.items()}
        self.index = {keyword: index[keyword] for keyword in sorted(index, key=folded)}

    def search(self, query: str) -> list[str]:
        """The topics that hold every word, best first. A title or keyword counts tenfold."""
        words, scores = folded(query).split(), {}
        for name, topic in self.topics.items():
            keywords = " ".join(word for word, target in self.index.items() if target == name)
            head, body = folded(f"{topic.title} {keywords}"), folded(topic.text)
            counts = [10 * head.count(word) + body.count(word) for word in words]
            if counts and all(counts):
                scores[name] = sum(counts)
        return sorted(scores, key=lambda name: -scores[name])

    def _read_topics(self, lines: list[str]) -> None:
        blocks: list[Block] = []
        goes_on = False
        for line in lines:
            mark = next((mark for mark in _BLOCK_PREFIXES if line.startswith(mark)), "")
            if line.startswith("= "):
                name, _, title = map(str.strip, line[2:].partition("|"))
                blocks = []
                self.topics[name] = Topic(title or name, blocks)
            elif line and goes_on and not mark:
                blocks[-1] = blocks[-1]._replace(source=f"{blocks[-1].source} {line}")
            elif mark == "@ ":
                blocks.append(Block("picture", line[2:], _picture(line[2:])))
            elif line:
                blocks.append(Block(_BLOCK_PREFIXES.get(mark, "paragraph"), line[len(mark) :]))
            goes_on = bool(line and blocks) and mark not in ("## ", "@ ")
        if not self.topics:
            raise Damaged(tr("it holds no topic"))

    def _read_index(self, lines: list[str]) -> None:
        for line in filter(None, lines):
            keyword, _, name = map(str.strip, line.partition("|"))
            if name not in self.topics:
                raise _unknown_name(name)
            self.index[keyword] = name


def folded(text: str) -> str:
    """`text` in lower case and without accents, as a player would type it in a hurry."""
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text.lower())


def _picture(source: str) -> HelpPicture:
    name, *words = source.split()
    if name not in {kind.value for kind in PictureKind}:
        return HelpPicture(PictureKind.PILES, [_pile(part) for part in source.split(" / ")])
    number = parse_deal_number(words[0]) if words else 1
    picture = HelpPicture(PictureKind(name), (), number, tuple(words[1:]))
    _ = picture.board  # Playing the moves finds an illegal one now, and not when its topic opens.
    return picture


def _pile(source: str) -> Pile:
    words, _, caption = source.partition(":")
    pile = Pile([], {}, caption.strip())
    for name, _, mark in (word.partition("=") for word in words.split()):
        if name not in CARD_NAMED:
            raise _unknown_name(name)
        pile.cards.append(CARD_NAMED[name])
        if mark and mark.upper() not in MARKS:
            raise _unknown_name(mark)
        if mark:
            pile.marks[CARD_NAMED[name]] = mark.upper()
    return pile


def _unknown_name(name: str) -> Damaged:
    return Damaged(tr("{name} names no card, mark or topic", name=excerpt(name)))
