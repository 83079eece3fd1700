"""Tell from its name which card a picture shows, in a folder with a picture for each card."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from towers.language import tr
from towers.play.remark import Face
from towers.rules.cards import DECK, Card, make_card
from towers.ui.cards.sheets import Unusable

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANKS = {
    **{name: rank for rank, word in enumerate(_RANK_WORDS, 1) for name in (word, str(rank))},
    **{f"0{rank}": rank for rank in range(1, 10)},
    **{"a": 1, "14": 1, "t": 10, "0": 10, "j": 11, "q": 12, "k": 13},
}
_SUITS = {
    name: suit
    for suit, (word, sign) in enumerate(
        zip(("club", "diamond", "heart", "spade"), "♣♦♥♠", strict=True)
    )
    for name in (word + "s", word, word[0], sign)
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_BEFORE, _AFTER = r"(?P<before>(.*[\W_])?(card)?)", r"(?P<after>[\W_].*|(?<=\D)\d+|)"
_FORMS = [
    rf"{_BEFORE}{_RANK}[\W_]*(of[\W_]*)?{_SUIT}{_AFTER}",
    rf"{_BEFORE}{_SUIT}[\W_]*{_RANK}{_AFTER}",
]
_TK_READS = (".png", ".gif")
_MOST_NAMED = 6  # The most missing cards that a message lists.


class Named(NamedTuple):
    path: Path
    card: Card
    style: tuple[str, ...]
    """The rest of the name, which the files of one deck have in common."""


def named_cards(paths: Iterable[Path]) -> list[Named]:
    """The files whose names are cards. All are read with the rank first, or all with the suit."""
    paths = [path for path in paths if not re.match(r"\.|.*joker", path.name.lower())]
    readings = ([named for path in paths if (named := _read(path, form))] for form in _FORMS)
    best, other = sorted(readings, key=lambda found: -len({named.card for named in found}))
    taken = {named.path for named in best}
    return best + [named for named in other if named.path not in taken]


def choose_files(folder: Path, found: list[Named]) -> tuple[dict[Card, Path], str]:
    """The file of each card, and a sentence on the first doubtful choice, if there is one.

    Many decks come with second Kings or in two sizes. The commonest style of name is then taken.
    """
    styles, by_card = Counter(named.style for named in found), defaultdict(list)
    # Of two whole decks, one that Tk can read wins, and then the longer name: 150 pixels over 75.
    ranking = sorted(
        styles, key=lambda style: (-styles[style], style[-1] not in _TK_READS, -len("".join(style)))
    )
    places = {style: place for place, style in enumerate(ranking)}
    for named in sorted(found, key=lambda named: places[named.style]):
        by_card[named.card].append(named)
    if missing := [str(Face(card)) for card in DECK if card not in by_card]:
        cards = ", ".join(missing[:_MOST_NAMED] + (["…"] if missing[_MOST_NAMED:] else []))
        raise Unusable(folder, tr("it has no picture of {cards}", cards=cards))
    doubts: list[str] = []
    for card in DECK:
        first, *others = by_card[card]
        names = {"card": Face(card), "file": first.path.name}
        if others and others[0].style == first.style:
            other = others[0].path.name
            raise Unusable(
                folder, tr("it has {card} twice: {file} and {other}", other=other, **names)
            )
        if first.style != ranking[0]:
            doubts.insert(0, tr("Towers took {file} for {card}.", **names))
        elif others:
            doubts.append(tr("The folder has {card} twice. Towers took {file}.", **names))
    return {card: by_card[card][0].path for card in DECK}, next(iter(doubts), "")


def find_back(paths: Iterable[Path]) -> Path | None:
    backs = (
        path for path in paths if re.fullmatch(r"b|(?!\.).*back(?!ground).*", path.stem.lower())
    )
    return min(backs, key=lambda path: len(path.name), default=None)


def _read(path: Path, form: str) -> Named | None:
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", path.stem).lower()  # As in cardClubsA.
    if not (parts := re.fullmatch(form, words)):
        return None
    card = make_card(_RANKS[parts["rank"]], _SUITS[parts["suit"]])
    before = re.sub(r"\d", "", parts["before"])  # Files may be numbered in front.
    spelling = "word" if parts["suit"][1:] else "letter"
    return Named(path, card, (before, spelling, parts["after"], path.suffix.lower()))
