"""The two forms of the solver Solvitaire: the screen's rows under three headers, and JSON."""

import json
import re

from towers.language import tr
from towers.notation.checks import BadBoard, check_length, fault_on, not_a_card, whole_board
from towers.notation.cleanup import MOST_CHARACTERS, plain_lines
from towers.notation.lines import read_line
from towers.notation.screen_rows import grid_of_table, grid_under, spots_from_rows
from towers.rules.board import Board
from towers.rules.cards import RANKS, SUITS, Card, make_card, rank_of, suit_of

_SPOTS = "tableau piles"


def read_text(text: str) -> Board | None:
    """Read the printed form, or return None for other text. A solution gives its first board."""
    start = re.search(r"(?i)---\sTableau\sPiles\s---", text)
    if not start:
        return None
    end = text.find("=" * 10, start.end())
    texts = plain_lines(text[:end] if end >= 0 else text)
    lines = [read_line(number, line) for number, line in enumerate(texts, 1) if line.strip()]
    headers = {line.text.strip("-, \t;").lower(): index for index, line in enumerate(lines[:-1])}
    if not headers.keys() >= {"foundations", "cells", _SPOTS}:
        raise BadBoard(tr("Solvitaire's board needs its Foundations, Cells and Tableau Piles"))
    stacks, depots = lines[headers["foundations"] + 1], lines[headers["cells"] + 1]
    rows = lines[headers[_SPOTS] + 1 :]
    for line in (depots, *rows):
        if line.unknown_words and (line.cards or line is depots):
            raise line.not_a_card()
    rows = [row for row in rows if row.holds_cards]
    if not rows or len(rows[0].typed) != 10:
        raise BadBoard(tr("the first row of Solvitaire's Tableau Piles must show all 10 spots"))

    grid = None
    if rows[0].in_table:
        grid = grid_of_table(rows, rows[0].cells.index(rows[0].typed[0]))
    elif "  " in rows[0].text.strip() or all(len(row.typed) == 10 for row in rows):
        grid = grid_under(rows[0].typed, rows)  # A terminal turns the tabs into spaces.
    if grid is None:
        raise BadBoard(tr("Solvitaire's rows have lost their columns: paste them with their tabs"))
    spots = spots_from_rows(rows, grid)
    return whole_board(spots, [cell.card for cell in depots.typed], stacks.stacks())


def read_json(text: str) -> Board | None:
    if f'"{_SPOTS}"' not in text.lower() and not re.match(r'\ufeff*\s*\{\s*["}]', text):
        return None
    check_length(text, MOST_CHARACTERS)
    try:
        # Whole numbers become floats, since a very long one would take quadratic time.
        game = json.JSONDecoder(parse_int=float).raw_decode(text, max(text.find("{"), 0))[0]
    except json.JSONDecodeError as error:
        raise fault_on(error.lineno, tr("the JSON is damaged: {cause}", cause=error.msg)) from None
    except RecursionError:
        raise BadBoard(tr("the JSON is nested too deeply for a board")) from None
    if not isinstance(game, dict) or _SPOTS not in game:
        raise BadBoard(tr('the JSON is no board, since it has no "{key}"', key=_SPOTS))

    depots = _piles(game, "cells") or [[]] * 4
    if any(len(depot) > 1 for depot in depots):
        raise BadBoard(tr("{pile} has several cards, but a depot holds only one", pile='"cells"'))
    stacked = [card for pile in _piles(game, "foundations") for card in pile]
    stacks = [max((rank_of(c) for c in stacked if suit_of(c) == s), default=0) for s in range(4)]
    return whole_board(_piles(game, _SPOTS), [(*depot, None)[0] for depot in depots], stacks)


def _piles(game: dict[str, object], key: str) -> list[list[Card]]:
    """The piles under `key`. Each may be written as a list, a lone card, or "" if it is empty."""
    piles = game.get(key) or []
    if not isinstance(piles, list):
        raise BadBoard(tr('"{key}" must be a list of piles', key=key))
    lists = [pile if isinstance(pile, list) else [pile] for pile in piles]
    return [[_card(name, key) for name in pile if name not in ("", None)] for pile in lists]


def _card(name: object, key: str) -> Card:
    if not isinstance(name, str):
        raise BadBoard(tr('"{key}" holds something that is not a card', key=key))
    match = re.fullmatch(r"(1[0-3]|[1-9ATJQK])([CDHS])", name.strip().upper())
    if not match:
        raise BadBoard(f'"{key}": {not_a_card(name)}')
    rank = int(match[1]) if match[1].isdecimal() else RANKS.index(match[1]) + 1
    return make_card(rank, SUITS.index(match[2]))
