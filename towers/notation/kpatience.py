"""KPatience's saved game: XML whose first state places every card, and later ones move them."""

import re
from collections.abc import Mapping
from xml.etree import ElementTree

from towers.errors import excerpt
from towers.language import tr, translatable
from towers.notation.cells import read_card
from towers.notation.checks import BadBoard, could_arise, fault_on, not_a_card, whole_board
from towers.rules.board import Board
from towers.rules.cards import Card, make_card, suit_of

_SPOTS = [f"store{number}" for number in range(10)]
_DEPOTS = [f"freecell{number}" for number in range(4)]
_STACKS = [f"target{number}" for number in range(4)]
_OTHER_GAME = translatable("this game of KPatience is not Seahaven Towers")

_Piles = dict[str, list[Card]]


def read(text: str) -> Board | None:
    start = text.find("<kpat-game")
    if start < 0:
        return None

    # Parse only the root element. Before it, XML may declare entities that swell without limit.
    body, end, _ = text[start:].partition("</kpat-game>")
    try:
        game = ElementTree.fromstring((body + end).encode(errors="replace"))
    except ElementTree.ParseError as error:
        line = text.count("\n", 0, start) + error.position[0]
        raise fault_on(line, tr("the XML of this KPatience game is damaged")) from None
    if not re.search("freecell|seahaven", game.get("game-type", "freecell")):
        raise BadBoard(tr(_OTHER_GAME))

    piles: _Piles = {name: [] for name in _SPOTS + _DEPOTS + _STACKS}
    pile_of: dict[Card, list[Card]] = {}
    for number, state in enumerate(game.iterfind("state")):
        for move in state.iterfind("move"):
            cards = [_card(card.attrib) for card in move.iterfind("card")]
            _move(cards, move.attrib, piles, pile_of)
        # FreeCell's saves have the same type and pile names, but fewer and higher piles.
        if number == 0 and not piles[_SPOTS[-1]] and not could_arise(piles[x] for x in _SPOTS):
            raise BadBoard(tr(_OTHER_GAME))
        if state.get("current") == "true":  # The later states were taken back.
            break
    return _board(piles)


def _card(names: Mapping[str, str]) -> Card:
    words = f"{names.get('rank', '')} of {names.get('suit', '')}"
    if (card := read_card(words)) is None:
        raise BadBoard(not_a_card(words))
    return card


def _move(
    cards: list[Card], to: Mapping[str, str], piles: _Piles, pile_of: dict[Card, list[Card]]
) -> None:
    name, position = to.get("pile", ""), to.get("position", "")
    if (pile := piles.get(name)) is None:
        raise BadBoard(tr("a game with the pile {pile} is not Seahaven Towers", pile=excerpt(name)))
    if not re.fullmatch(r"\d{1,2}", position):
        raise BadBoard(tr("{word} is not a position in a pile", word=excerpt(position)))
    for index, card in enumerate(cards, int(position)):
        if card in pile_of:
            pile_of[card].remove(card)
        pile.insert(index, card)
        pile_of[card] = pile


def _board(piles: _Piles) -> Board:
    stacks = [0, 0, 0, 0]
    for name in filter(piles.get, _STACKS):
        suit = suit_of(piles[name][0])
        stacks[suit] = len(piles[name])
        if piles[name] != [make_card(rank + 1, suit) for rank in range(stacks[suit])]:
            raise BadBoard(tr("the pile {pile} is not one suit in order from its Ace", pile=name))
    for name in _DEPOTS:
        if len(piles[name]) > 1:
            raise BadBoard(tr("{pile} has several cards, but a depot holds only one", pile=name))
    depots = [(*piles[name], None)[0] for name in _DEPOTS]
    return whole_board([piles[name] for name in _SPOTS], depots, stacks)
