"""Split a line of text into cells: cards in every spelling, and marks such as "-" for no card."""

import re
from typing import NamedTuple

from towers.rules.cards import RANKS, SUITS, Card, make_card

_RANK_WORDS = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
RANK = rf"(?a:{_RANK_WORDS}|10|[1-9atjqk])"
SUIT = r"(?a:clubs?|diamonds?|hearts?|spades?|[cdhs♣♦♥♠])"
END = r"(?![\w♣♦♥♠])"
BORDERS = "\t,;|"

_RANK_NAMES = (*RANKS.lower(), *_RANK_WORDS.split("|"))
_CARD = rf"(?P<rank>{RANK})(?: of |[ -])?(?P<suit>{SUIT})(?={END}|{RANK}{SUIT})"
_PICTURE = r"(?P<picture>[🂡-🂫🂭🂮🂱-🂻🂽🂾🃁-🃋🃍🃎🃑-🃛🃝🃞])"
_MARK = rf"(?P<mark>(?:[-*_]+|\.+|\[ *\]|\( *\)|empty|none|xx?|0){END})"
_WORD = r"(?P<word>[^\s,;|/\[\]()]+)"
_CELL = (
    rf"(?i){_CARD}\.?|(?P<suit2>{SUIT})[ -]?(?P<rank2>{RANK}){END}|{_PICTURE}|{_MARK}"
    rf"|(?P<border>[{BORDERS}])|{_WORD}"
)
_TOP = (
    rf"(?i){_CARD}|(?P<suit2>{SUIT}) ?[-:=]? ?(?P<rank2>{RANK}|0)?{END}|{_PICTURE}|{_MARK}|{_WORD}"
)


class TextCell(NamedTuple):
    """A card, the mark of an empty place, or a table's empty cell, which has no text."""

    card: Card | None
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_card(text: str) -> Card | None:
    """The card that `text` names, such as "KS", "10♥" or "seven of spades", if it is just one."""
    cells, unknown_words, _ = read_cells(" ".join(text.split()))
    return cells[0].card if len(cells) == 1 and not unknown_words else None


def read_cells(text: str, start: int = 0) -> tuple[tuple[TextCell, ...], tuple[str, ...], bool]:
    """The cells after a label that ends at `start`, the other words, and whether it is a table.

    In a table, tabs, commas or the like stand between all cells, so empty cells keep their places.
    """
    cells, unknown_words = [], []
    filled, has_border, shared_cell = start > 0, False, False
    for match in re.compile(_CELL).finditer(text, start):
        if match["border"]:
            has_border = True
            if not filled:
                cells.append(TextCell(None, "", match.start()))
        elif match["word"]:
            unknown_words.append(match[0])
        else:
            shared_cell |= filled and bool(cells)
            card = None if match["mark"] else make_card(*_rank_and_suit(match))
            cells.append(TextCell(card, match[0], match.start()))
        filled = not match["border"]
    if has_border and not filled:
        cells.append(TextCell(None, "", len(text)))
    while shared_cell and not cells[-1].text:
        cells.pop()
    return tuple(cells), tuple(unknown_words), has_border and not shared_cell


def read_tops(text: str) -> tuple[int, ...] | str:
    """The suit stacks' top ranks from "H-3 C-0", "H3" or "3H", or else the word at fault."""
    tops: dict[int, int] = {}
    for match in re.finditer(_TOP, text):
        if match["word"]:
            return match[0]
        if not match["mark"]:
            rank, suit = _rank_and_suit(match)
            if suit in tops:
                return match[0]
            tops[suit] = rank
    return tuple(tops.get(suit, 0) for suit in range(4))


def _rank_and_suit(match: re.Match[str]) -> tuple[int, int]:
    if match["picture"]:
        row, column = divmod(ord(match[0]) - ord("🂠"), 16)
        # Unicode's playing cards have a Knight at 12, between the Jack and the Queen.
        return column if column < 12 else column - 1, SUITS.index("SHDC"[row])
    rank, suit = match["rank"] or match["rank2"] or "0", match["suit"] or match["suit2"]
    number = int(rank) if rank.isdecimal() else _RANK_NAMES.index(rank.lower()) % 13 + 1
    return number, f"{SUITS}♣♦♥♠".index(suit[0].upper()) % 4
