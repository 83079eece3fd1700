"""What all board readers share: their checks, and the wording of faults and of advice."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from towers.errors import TowersError, excerpt
from towers.language import local_number, tr, translatable, trn
from towers.rules.board import Board
from towers.rules.cards import DECK, Card, card_name, next_higher, rank_of, suit_of

Spots = tuple[tuple[Card, ...], ...]

DEALT = 5
"""How many cards a deal puts on each spot."""

SPOTS_ADVICE = translatable('Write ":" before each of the 10 spots, also an empty one')
ROWS_ADVICE = translatable('In rows of the screen, write "-" for each empty place, 10 to a row')
DEPOTS_ADVICE = translatable('Write the depots on a line of their own, as in "Depots: - 2H 6H -"')


class BadBoard(TowersError):
    """Text that is no board, or could be more than one."""


def could_arise(spots: Iterable[Sequence[Card]]) -> bool:
    """Whether every card past a spot's fifth lies on its next higher card, as it does in play."""
    return all(
        lower == next_higher(upper)
        for spot in spots
        for lower, upper in pairwise(spot[DEALT - 1 :])
    )


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise BadBoard(
            tr("the text is too long: a board may have {most} characters", most=local_number(most))
        )


def fault_on(first: int, cause: str, *advice: str, last: int = 0) -> BadBoard:
    """The error for line `first`, or lines `first` to `last`. It translates only `advice`."""
    cause = ". ".join([cause, *map(tr, advice)])
    if last > first:
        return BadBoard(tr("lines {first} to {last}: {cause}", first=first, last=last, cause=cause))
    return BadBoard(tr("line {line}: {cause}", line=first, cause=cause))


def not_a_card(word: str) -> str:
    if "\ufffd" in word:
        return tr("{word} has a lost character: save the board as UTF-8", word=excerpt(word))
    return tr("{word} is not a card, such as AS, 7D or 10H", word=excerpt(word))


def not_ten_spots(count: int) -> str:
    return tr("Seahaven Towers has 10 spots, not {count}", count=count)


def check_deck(
    found: Iterable[tuple[Card, int]], stacks: Sequence[int], twice: Callable[[str, int, int], str]
) -> None:
    """Raise BadBoard unless each card is in `found` or on its suit stack, just once.

    `found` has each card with the number of its line or spot. `twice` words the fault of a doubled
    card, from its name and two such numbers. A card on its suit stack has the number 0.
    """
    places = {card: [0] if rank_of(card) <= stacks[suit_of(card)] else [] for card in DECK}
    for card, place in found:
        places[card].append(place)
    missing = [card for card in DECK if not places[card]]
    if len(missing) == len(DECK):
        raise BadBoard(tr('there are no cards: a board has ten lines such as "JD 9S JS 4D 6D"'))

    faults = [twice(card_name(card), *seen[:2]) for card, seen in places.items() if len(seen) > 1]
    if (more := len(faults) - 3) > 1:
        faults[3:] = [trn("{count} more card is doubled", "{count} more cards are doubled", more)]
    if missing:
        names = " ".join(map(card_name, missing))
        faults.append(trn("{cards} is missing", "{cards} are missing", len(missing), cards=names))
        if not any(stacks) and len(missing) > 1 and all(c < 4 or c - 4 in missing for c in missing):
            faults.append(tr('Cards that are played up need a line such as "Foundations: H-3 S-A"'))
    if faults:
        raise BadBoard(". ".join(faults))


def whole_board(
    spots: Sequence[Sequence[Card]], depots: Sequence[Card | None], stacks: Sequence[int]
) -> Board:
    """The board of these parts. It raises BadBoard if they make none."""
    if len(spots) != 10:
        raise BadBoard(not_ten_spots(len(spots)))
    if len(depots) != 4:
        raise BadBoard(tr("Seahaven Towers has 4 depots, not {count}", count=len(depots)))
    found = [(card, 0) for card in depots if card is not None]
    found += [(card, number) for number, spot in enumerate(spots, 1) for card in spot]
    check_deck(found, stacks, _twice_on_board)
    return Board(tuple(map(tuple, spots)), tuple(depots), tuple(stacks))


def _twice_on_board(card: str, _first: int, spot: int) -> str:
    if spot:
        return tr("{card} is there twice, once in spot {spot}", card=card, spot=spot)
    return tr("{card} is there twice", card=card)
