"""Divide a typed board into its suit stacks, its depots and the lines that hold the spots.

Each of those lines is one spot, or a *row*: the cards at one height of all ten spots. A *mark* such
as "-" stands for no card, and a *note* is a line of prose.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from towers.language import tr
from towers.notation.cells import BORDERS, read_tops
from towers.notation.checks import DEALT, BadBoard, check_deck, fault_on
from towers.notation.lines import LineKind, TextLine
from towers.rules.cards import DECK, RANKS, SUITS, Card, next_higher, rank_of, suit_of


class Sections(NamedTuple):
    """One way to divide the text."""

    stacks: tuple[int, ...]
    depots: tuple[Card | None, ...]
    depot_line: TextLine | None
    body: list[TextLine]
    """The lines of the spots, with any blank lines between, just above or just below them."""
    heading: TextLine | None
    spaced_labels: bool
    """Whether a blank line lies between the suit stacks and the depots, as in double spacing."""
    may_be_spots: bool = True
    may_be_rows: bool = True

    @property
    def filled(self) -> list[TextLine]:
        return [line for line in self.body if line.holds_cards]

    def error(self, cause: str, *advice: str) -> BadBoard:
        """A fault of the spots as a whole."""
        return fault_on(self.filled[0].number, cause, *advice, last=self.filled[-1].number)


def divisions(lines: list[TextLine]) -> Iterator[Sections]:
    """Every way to divide the lines: more than one where a line could be the depots or not."""
    if all(line.kind == "blank" for line in lines):
        raise BadBoard(tr("the board is empty"))
    lines = _with_stacks_joined(lines)
    stack_line, label = _only(lines, "stacks"), _only(lines, "depots")
    stacks = stack_line.stacks() if stack_line else (0, 0, 0, 0)
    _check_cards(lines, stacks)
    heading = next((line for line in lines if line.kind == "heading"), None)
    spaced = bool(label and stack_line and abs(label.number - stack_line.number) == 2)

    def with_depots(line: TextLine | None) -> Sections:
        rest = [other._replace(kind="depots") if other is line else other for other in lines]
        body = _body(rest)
        depots = _read_depots(line, _as_printed(stack_line, line, body)) if line else (None,) * 4
        return Sections(stacks, depots, line, body, heading, spaced)

    if label and label.typed:
        yield with_depots(label)
        return
    filled = [line for line in lines if line.holds_cards]
    ends = [line for line in filled[:1] + filled[1:][-1:] if not line.label]
    if certain := [line for line in ends if _must_be_depots(line, filled)]:
        yield with_depots(certain[0])
        return

    below = label.number + 1 if label and len(label.cells) < 4 else None
    ten_blanks = sum(line.kind == "blank" for line in lines) >= 10
    ends = [x for x in ends if _may_be_depots(x) and (filled[1:] or ten_blanks)]
    for line in ends:
        if label is None or label.number < line.number <= label.number + 2:
            # A short first or last row looks like depots, so among rows more evidence is needed.
            may_be_rows = line.number == below or _is_no_row(line, filled)
            yield with_depots(line)._replace(may_be_rows=may_be_rows)
    # Four cards right below a lone "Depots:" are the depots, though they could be a spot too.
    claimed = any(line.number == below and len(line.cards) == 4 for line in ends)
    yield with_depots(None)._replace(may_be_spots=not claimed)


def _only(lines: list[TextLine], kind: LineKind) -> TextLine | None:
    found = [line for line in lines if line.kind == kind]
    if len(found) > 1:
        raise found[1].error(tr("this label is already on line {line}", line=found[0].number))
    return found[0] if found else None


def _with_stacks_joined(lines: list[TextLine]) -> list[TextLine]:
    """Join a lone "Foundations:" with the line below it, unless that line is a spot."""
    label = _only(lines, "stacks")
    if label is None or label.typed or label.unknown_words:
        return lines
    after = [line for line in lines if line.number > label.number and line.kind != "blank"]
    if not after or after[0].label or isinstance(read_tops(after[0].text), str):
        return lines
    whole_deck = sum(len(line.cards) for line in lines if line.kind != "note") >= len(DECK)
    if whole_deck and after[0].cards and after[1:] and after[1].holds_cards:
        return lines
    joined = after[0]._replace(kind="stacks")
    return [joined if line is after[0] else line for line in lines if line is not label]


def _check_cards(lines: list[TextLine], stacks: tuple[int, ...]) -> None:
    """Raise BadBoard unless the deck is whole. A mistyped card makes its line look like a note."""
    held = [line for line in lines if line.holds_cards or line.kind == "depots"]
    found = [(card, line.number) for line in held for card in line.cards]
    missing = {card for card in DECK if rank_of(card) > stacks[suit_of(card)]}
    missing -= {card for card, _ in found}
    for note in (line for line in lines if line.kind == "note"):
        if note.label == ":" or (missing and _is_mistyped(note, missing, bool(found))):
            raise note.not_a_card()
    check_deck(found, stacks, _twice_in_text)


def _twice_in_text(card: str, one: int, two: int) -> str:
    if one:
        return tr("{card} is on line {one} and again on line {two}", card=card, one=one, two=two)
    return tr("{card} is on its suit stack and again on line {line}", card=card, line=two)


def _is_mistyped(note: TextLine, missing: set[Card], among_cards: bool) -> bool:
    """Whether a line that passed for prose was meant as cards."""
    if len(note.cards) > len(note.unknown_words) or "\ufffd" in note.unknown_words[0]:
        return among_cards or bool(note.cards)
    words = [word.upper() for word in note.unknown_words]
    near_cards = [w for w in words if len(w) in (2, 3) and (w[0] in "1" + RANKS or w[-1] in SUITS)]
    looks_like_cards = near_cards == words and not words[0].isdecimal()
    return among_cards and (looks_like_cards or not missing.isdisjoint(note.cards))


def _is_a_deal(lines: list[TextLine]) -> bool:
    sizes = [len(line.cards) for line in lines if line.holds_cards]
    return sizes in ([DEALT] * 10, [10] * DEALT)


def _must_be_depots(line: TextLine, filled: list[TextLine]) -> bool:
    """Whether only `line` has four places with a mark among them, or the rest is a whole deal."""
    marked = [other for other in filled if len(other.typed) == 4 > len(other.cards)]
    return marked == [line] or _is_a_deal([other for other in filled if other is not line])


def _may_be_depots(line: TextLine) -> bool:
    if line.in_table:
        return bool(line.cards) and not any(cell.text for cell in line.cells[4:])
    return 0 < len(line.cards) <= len(line.cells) <= 4 and " " * 5 not in line.text.rstrip()


def _is_no_row(line: TextLine, filled: list[TextLine]) -> bool:
    """Whether this first or last line cannot be a row, given the row next to it."""
    if line is filled[0]:
        return any(len(lower.cards) > len(line.cards) for lower in filled[1:2])
    upper = filled[-2].cards
    in_runs = len(filled) <= DEALT or all(next_higher(card) in upper for card in line.cards)
    return len(line.cells) <= 4 and (len(line.cards) > len(upper) or not in_runs)


def _read_depots(line: TextLine, as_printed: bool) -> tuple[Card | None, ...]:
    if len(line.typed) > 4:
        typed = " ".join(cell.text for cell in line.typed[:12])
        raise line.error(tr("there are only 4 depots, but this line has {cards}", cards=typed))
    cells = line.cells
    if any(cell.text for cell in cells[4:]):  # The empty cells are a spreadsheet's margin.
        cells = line.typed
    depots = [cell.card for cell in cells]
    if _in_fields(line, as_printed):
        cards = iter(line.cards)
        depots = [next(cards) if field.strip() else None for field in re.findall("....", line.rest)]
    elif len(line.typed) == len(line.cards) == 2 and len(cells) < 4 and None not in depots[:2]:
        label_has_cell = line.label[-1:].isalpha() and line.rest.lstrip(" ")[0] in BORDERS
        if not (label_has_cell and line.in_table):
            # Two cards with no sign of their places go to b and c, as dealt.
            depots.insert(0, None)
    return (*depots, None, None, None, None)[:4]


def _in_fields(line: TextLine, as_printed: bool) -> bool:
    """Whether the depots are Freecell Solver's fields of four characters, where blanks count."""
    fields = r"(?i)(?:    |  [2-9ATJQK][CDHS]| 10[CDHS]){1,4} *"
    return bool(line.label and re.fullmatch(fields, line.rest)) and (
        as_printed or " " * 4 in line.rest
    )


def _as_printed(stacks: TextLine | None, depots: TextLine, body: list[TextLine]) -> bool:
    """Whether Freecell Solver wrote this. Only then do two bare cards mean depots a and b."""
    spots = [line for line in body if line.holds_cards]
    return (
        (stacks and stacks.label, depots.label) == ("Foundations:", "Freecells:")
        and [line.label for line in spots if "  " not in line.text] == [":"] * 10
        and ("  " in depots.rest or not _is_a_deal(spots))
    )


def _body(lines: list[TextLine]) -> list[TextLine]:
    filled = [index for index, line in enumerate(lines) if line.holds_cards]
    if not filled:
        return []
    start, end = filled[0], filled[-1] + 1
    while start > 0 and lines[start - 1].kind == "blank":
        start -= 1
    while end < len(lines) and lines[end].kind == "blank":
        end += 1
    return [line for line in lines[start:end] if line.kind not in ("depots", "stacks", "heading")]
