"""Numbered deals, by Microsoft FreeCell's shuffle. They never change.

PySolFC's plain numbers mean the same cards only below 32000. It calls the others "ms40404".
"""

import os

from towers.errors import BadArgument, excerpt
from towers.language import tr
from towers.rules.board import Board
from towers.rules.cards import DECK, Card

LAST_DEAL = 2**33 - 1


def dealing_order(number: int) -> list[Card]:
    state = number % 2**32
    deck, dealt = list(DECK), []
    while deck:
        state = (state * 214013 + 2531011) % 2**32
        if number >= 2**32:
            draw = (state >> 16) + 1
        else:
            draw = (state >> 16) & 0x7FFF | (0x8000 if number >= 2**31 else 0)
        index = draw % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return dealt


def deal(number: int) -> Board:
    if not isinstance(number, int) or isinstance(number, bool):
        raise BadArgument(f"a deal number is a whole number, not {type(number).__name__}")
    if not 1 <= number <= LAST_DEAL:
        # Python refuses to write out an integer of some thousand digits.
        raise _not_a_deal(str(number) if number.bit_length() < 999 else hex(number))
    cards = dealing_order(number)
    spots = tuple(tuple(cards[spot:50:10]) for spot in range(10))
    return Board(spots, (None, cards[50], cards[51], None))


def random_deal_number() -> int:
    return int.from_bytes(os.urandom(12), "big") % LAST_DEAL + 1


def parse_deal_number(text: str) -> int:
    """Read a number as people write it: 617, #617, 11,982, 1 000 000 or PySolFC's ms40404."""
    digits = text.strip().removeprefix("#").lower().removeprefix("ms")
    first, *groups = digits.translate(str.maketrans(",.'_", "    ")).split() or [""]
    if digits[:1].isdecimal() and all(len(group) == 3 for group in groups):
        digits = first + "".join(groups)
    if digits.isdecimal() and len(digits) < 100 and 1 <= int(digits) <= LAST_DEAL:
        return int(digits)
    raise _not_a_deal(text)


def _not_a_deal(text: str) -> BadArgument:
    text = excerpt(text)
    return BadArgument(
        tr("{text} is not a deal number: deals go from 1 to {last}", text=text, last=LAST_DEAL)
    )
