"""What Freecell Solver prints, and the layout that PySolFC exports for that solver to read."""

import re

from towers.language import tr
from towers.notation.checks import BadBoard, whole_board
from towers.notation.cleanup import plain_lines
from towers.notation.lines import read_line
from towers.notation.screen_rows import grid_under, spots_from_rows
from towers.rules.board import Board

_STACKS = r"H-\w\w?[ \xa0]+C-\w\w?[ \xa0]+D-\w\w?[ \xa0]+S-\w\w?"
_DISPLAY = rf"(?m)({_STACKS}) *\n\s*--- --- --- --- *$"
_STACKS_COLUMN = 24
_CARD = "[A2-9TJQK][CDHS]"
_LABELLED = rf"Founds:(?: [CDHS]-\w){{1,4}} *\nFC:(?: {_CARD}| -){{4}}"
_EXPORT = rf"{_LABELLED}(?: *\n(?:{_CARD}(?: {_CARD}){{0,51}})?){{1,10}}"


def first_state(text: str) -> str:
    """Cut a whole solution down to its first board, which ends at a double line."""
    if stacks := re.search(_STACKS, text):
        end = re.compile(r"(?m)^ *={20} *$").search(text, stacks.end())
        if end and re.compile(_STACKS).search(text, end.end()):
            return text[: end.start()]
    return text


def read_display(text: str) -> Board | None:
    """Read the solver's unlabelled display: depots and suit stacks, then the spots as columns."""
    plain = "\n".join(plain_lines(text))
    display = re.search(_DISPLAY, plain)
    if not display:
        return None
    number = plain.count("\n", 0, display.start()) + 1
    texts = plain.split("\n")[number - 1 :]
    depot_ruler, *rest = [read_line(n, x) for n, x in enumerate(texts[1:], number + 1) if x.strip()]
    rows = [line for line in rest[1:] if line.holds_cards]

    # A paste often loses the first line's indent, but the suit stacks have a fixed column.
    before = texts[0].partition(display[1])[0]
    top = read_line(number, before.rjust(depot_ruler.cells[0].start + _STACKS_COLUMN))
    places = grid_under(depot_ruler.cells, [top])
    has_ruler = bool(rest) and rest[0].text.strip() == "  ".join(["--"] * 10)
    grid = grid_under(rest[0].cells, rows) if has_ruler else None
    for line in (top, *rest):
        if line.unknown_words and (line.cards or line is top):
            raise line.not_a_card()
    if places is None or grid is None:
        raise BadBoard(
            tr(
                "this display of Freecell Solver does not have 4 depots and 10 spots in their"
                " columns. Paste it with all its spaces, or print it with the option -p"
            )
        )
    depots = dict(zip(places[0], (cell.card for cell in top.typed), strict=True))
    stacks = top._replace(text=display[1], label="").stacks()
    return whole_board(spots_from_rows(rows, grid), [depots.get(n) for n in range(4)], stacks)


def read_pysolfc(text: str) -> Board | None:
    """Read PySolFC's export, even if a paste has lost or added blank lines at its end.

    A blank line is an empty spot. Two in a row show that the paste has kept its inner blank lines.
    Any other export is left to the reader of one spot on each line.
    """
    text = text.strip()
    if not re.fullmatch(_EXPORT, text) or not re.search(r"\n *\n *\n", text):
        return None
    stacks, depots, *lines = (read_line(n, line) for n, line in enumerate(text.split("\n"), 1))
    spots = [line.cards for line in lines] + [()] * (10 - len(lines))
    return whole_board(spots, [cell.card for cell in depots.cells], stacks.stacks())
