"""Tell what each line of a typed board is, by its label and its cells.

A *cell* is a card, a *mark* such as "-" for no card, or a table's empty field. A line may hold one
spot's cards, or a *row*: the cards at one height of all ten spots, as on the screen.
"""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from towers.errors import excerpt
from towers.language import tr
from towers.notation.cells import BORDERS, END, RANK, SUIT, TextCell, read_cells, read_tops
from towers.notation.checks import BadBoard, fault_on, not_a_card
from towers.rules.cards import Card

LineKind = Literal["blank", "note", "heading", "cards", "spot", "row", "depots", "stacks"]
"""A "note" is prose, and a "heading" numbers the ten spots above their rows. "cards" may be a spot,
a row or the depots. The last four kinds are known from the line's label."""

_COLON = r"(?: *[:=]|(?!\w))"
_NUMBER = rf"#?\d{{1,2}}(?: *[:.)=]|(?=[\s,;|]|$)(?! of | {SUIT}{END}))"
_SPOT = r"(?:spot|column|col|pile|stack|cascade|tableau)"
_LABEL = (
    rf"(?i)[ \t,;]*(?:"
    rf"(?P<stacks>(?:foundations?|founds?|(?:suit[ -]?)?stacks|home ?(?:cells?)?){_COLON})"
    rf"|(?P<depots>(?:free[ -]?cells?|fc|depots?|cells?|reserves?|towers?(?= *:)){_COLON})"
    rf"|(?P<row>row *{_NUMBER})"
    rf"|(?P<spot>(?:{_SPOT} *|t){_NUMBER}|[cps]\d{{1,2}} *:|(?:{_SPOT} +)?(?a:[a-j]) *[:)])"
    rf"|(?P<cards>:|{_NUMBER}))"
)
_LABELLED: tuple[LineKind, ...] = ("stacks", "depots", "row", "spot", "cards")
_NAME = rf"(?i)(?:{_SPOT} ?|[tcps](?=\d))?([^\s,;|]+)"
_HEADINGS = ("1 2 3 4 5 6 7 8 9 10", "1 2 3 4 5 6 7 8 9 0", "0 1 2 3 4 5 6 7 8 9")


class TextLine(NamedTuple):
    number: int
    kind: LineKind
    text: str = ""
    label: str = ""
    """What stands before the cards, such as ":" or "spot 3:"."""
    cells: tuple[TextCell, ...] = ()
    unknown_words: tuple[str, ...] = ()
    """The words that are neither cards nor marks."""
    in_table: bool = False

    @property
    def rest(self) -> str:
        return self.text.partition(self.label)[2] if self.label else self.text

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(cell.card for cell in self.cells if cell.card is not None)

    @property
    def typed(self) -> tuple[TextCell, ...]:
        """The cards and marks, without a table's empty cells."""
        return tuple(cell for cell in self.cells if cell.text)

    @property
    def holds_cards(self) -> bool:
        """Whether this is a spot or a row, even an empty one, or else unlabelled depots."""
        return self.kind in ("cards", "spot", "row")

    def stacks(self) -> tuple[int, ...]:
        tops = read_tops(self.rest)
        if not isinstance(tops, str):
            return tops
        word = excerpt(tops)
        if isinstance(read_tops(tops), str):
            raise self.error(tr("{word} is not the top of a suit stack, such as H-3", word=word))
        raise self.error(tr("{word} is a second top for the same suit stack", word=word))

    def error(self, cause: str, *advice: str) -> BadBoard:
        return fault_on(self.number, cause, *advice)

    def not_a_card(self) -> BadBoard:
        return self.error(not_a_card(self.unknown_words[0]))


def read_lines(texts: list[str]) -> list[TextLine]:
    """Read each line. Comments and rulers are left out, as is a margin that all lines share."""
    lines = []
    for number, whole in enumerate(texts, 1):
        text = re.split(r"#(?!\d\d? *[:.)])|//", whole, maxsplit=1)[0]
        if re.fullmatch(r"[-_]{3,5}", text.strip()):
            lines.append(TextLine(number, "blank"))  # So short a ruler may be an empty spot.
        elif (text == whole or text.strip()) and not _is_ruler(text):
            lines.append(read_line(number, _without_frame(text)))

    for index, (line, below) in enumerate(pairwise(lines)):
        if line.text == "-- " and below.kind == "note":  # A mail's signature starts here.
            lines[index] = line._replace(kind="note", unknown_words=("--",))

    board = [line for line in lines if line.kind not in ("blank", "note")]
    labels = [line for line in board if line.kind in ("depots", "stacks")]
    margin = min((line.text.partition(line.label)[0] for line in labels), key=len, default="")
    if margin and all(line.text.startswith(margin) for line in board):
        return [read_line(line.number, line.text.removeprefix(margin)) for line in lines]
    return lines


def read_line(number: int, text: str) -> TextLine:
    if heading := _heading(text):
        return TextLine(number, "heading", text, cells=heading)
    kind: LineKind = "cards"
    label, start = "", 0
    if match := re.match(_LABEL, text):
        kind = next(kind for kind in _LABELLED if match[kind])
        label, start = match[kind], match.end()
    line = TextLine(number, kind, text, label, *read_cells(text, start))
    if kind == "stacks" and re.search(rf"(?i)\d|\b{RANK}?{SUIT}{RANK}?\b|[♣♦♥♠]", line.rest):
        return line
    if line.unknown_words:
        return line._replace(kind="note")
    return line if label or line.typed else TextLine(number, "blank")


def _is_ruler(text: str) -> bool:
    only_strokes = not text.strip("-=_~+|: \t") and not text.lstrip().startswith(": ")
    return only_strokes and bool(re.search(r"[-=_~]{3}|:-+:|\| ?:-", text))


def _without_frame(text: str) -> str:
    """`text` without a list's bullet, or the outer bars of a table."""
    if text.lstrip().startswith("|"):
        return text.strip()[1:].removesuffix("|")
    return re.sub(r"^ *[-*•] (?=.*:)", "", text)


def _heading(text: str) -> tuple[TextCell, ...]:
    """The cells of a line that only names the ten spots, such as "1 2 ... 10". Otherwise none."""
    names = list(re.finditer(_NAME, text))
    spelled = " ".join(name[1] for name in names).lower()
    if spelled not in (*_HEADINGS, "a b c d e f g h i j"):
        return ()
    margin = [TextCell(None, "", 0) for char in text[: names[0].start()] if char in BORDERS]
    return (*margin, *(TextCell(None, name[0], name.start()) for name in names))
