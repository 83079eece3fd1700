"""Read a board in any form: ask each form's reader, and choose among their readings."""

from typing import NamedTuple

from towers.errors import BadArgument
from towers.language import tr
from towers.notation import freecell_solver, kpatience, screen_rows, solvitaire, spot_lines
from towers.notation.checks import (
    DEPOTS_ADVICE,
    ROWS_ADVICE,
    SPOTS_ADVICE,
    BadBoard,
    Spots,
    check_length,
    could_arise,
)
from towers.notation.cleanup import plain_lines, unquoted
from towers.notation.lines import read_lines
from towers.notation.sections import Sections, divisions
from towers.rules.board import Board

__all__ = ["LONGEST_TEXT", "BadBoard", "read_board", "read_with_choice"]

LONGEST_TEXT = 2**20
"""The most characters to read. Any file of 1 MB fits, such as a whole game or solution."""

_PROGRAM_FORMS = (
    kpatience.read,
    solvitaire.read_json,
    solvitaire.read_text,
    freecell_solver.read_display,
    freecell_solver.read_pysolfc,
)
"""The readers of other programs' forms. Each returns None for a text that is not in its form."""

_TYPED_FORMS = {"rows": screen_rows.read, "spots": spot_lines.read}
"""The forms that people type, which can look alike. Each reader yields every way to read the spots,
or a BadBoard for a way that is likely but incomplete. It raises BadBoard for a fault that rules its
form out."""


class _Reading(NamedTuple):
    board: Board | BadBoard
    form: str
    sections: Sections


def read_board(text: str) -> Board:
    """The one board that `text` describes. Otherwise BadBoard names the cause."""
    return read_with_choice(text)[0]


def read_with_choice(text: str) -> tuple[Board, str]:
    """The board, and a sentence on how it was read if the text could have meant another."""
    if not isinstance(text, str):
        raise BadArgument(f"a board is read from text, not from {type(text).__name__}")
    check_length(text, LONGEST_TEXT)
    text = freecell_solver.first_state(unquoted(text))
    for read in _PROGRAM_FORMS:
        if board := read(text):
            return board, ""
    ways = list(divisions(read_lines(plain_lines(text))))
    readings = _readings(ways)
    taken = _choose(readings)
    if isinstance(taken.board, BadBoard):
        raise taken.board
    return taken.board, _choice(taken, readings, ways)


def _readings(ways: list[Sections]) -> list[_Reading]:
    """Every way to read typed text. With none, it raises the fault of the plainest way tried."""
    readings: list[_Reading] = []
    fault = BadBoard(tr('these lines are no spots or rows: write ":" before each of the 10 spots'))
    for sections in ways:
        # Prose among the spots is refused, since it might stand for an empty spot.
        faults = [line.not_a_card() for line in sections.body if line.kind == "note"][:1]
        for form, read in () if faults else _TYPED_FORMS.items():
            try:
                readings += [_Reading(_board(x, sections), form, sections) for x in read(sections)]
            except BadBoard as error:
                faults.append(error)
        fault = faults[0] if faults else fault
    if not readings:
        raise fault
    return readings


def _board(spots: Spots | BadBoard, sections: Sections) -> Board | BadBoard:
    return spots if isinstance(spots, BadBoard) else Board(spots, sections.depots, sections.stacks)


def _choose(readings: list[_Reading]) -> _Reading:
    """The reading that all agree with. Those that could arise in play outrank the rest."""
    likely = [r for r in readings if isinstance(r.board, BadBoard) or could_arise(r.board.spots)]
    first, *others = likely or readings
    for other in others:
        if other.board != first.board:
            raise _ambiguity(first, other)
    return first


def _choice(taken: _Reading, readings: list[_Reading], ways: list[Sections]) -> str:
    """What tells the reading that was taken from its rivals. Empty if it has none."""
    ours = taken.sections
    rivals = [other.sections for other in readings if other.board != taken.board]
    if taken.form == "spots" and not any(line.label for line in ours.filled):
        # Bare lines do not show whether an empty spot, or the gaps of rows, were left out.
        rivals += [way for way in ways if way is not ours and len(way.filled) <= 10]
        rivals += [] if could_arise(line.cards for line in ours.filled) else [ours]
    for rival in rivals:
        if ours.depot_line and rival.depot_line != ours.depot_line:
            return tr("Line {line} was read as the depots.", line=ours.depot_line.number)
        if rival.depot_line and not ours.depot_line:
            return tr("Line {line} was not read as the depots.", line=rival.depot_line.number)
    if rivals and taken.form == "rows":
        return tr("The lines were read as rows of the screen, not as spots.")
    return tr("The lines were read as spots, not as rows of the screen.") if rivals else ""


def _ambiguity(one: _Reading, other: _Reading) -> BadBoard:
    depot_line = one.sections.depot_line or other.sections.depot_line
    if depot_line and one.sections.depot_line != other.sections.depot_line:
        return depot_line.error(tr(screen_rows.MAY_BE_DEPOTS), DEPOTS_ADVICE)
    if one.form != other.form:
        cause = tr('these could be the spots or the rows. Write "Row 1:" and so on before rows')
        return one.sections.error(cause, ROWS_ADVICE, SPOTS_ADVICE)
    if one.form == "rows":
        return one.sections.error(tr(screen_rows.PLACES_LOST), ROWS_ADVICE)
    return one.sections.error(tr("the blank lines do not show which spots are empty"), SPOTS_ADVICE)
