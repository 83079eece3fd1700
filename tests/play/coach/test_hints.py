"""A hint names the next move, and a purpose that the line then fulfils."""

import re
from collections import Counter

import pytest

from helpers import CARD, board
from lost_games import boards_of
from reference import WINS
from towers.play.coach.hints import explain_hint
from towers.play.coach.steps import symbol
from towers.rules.board import DEPOTS, SPOTS, STACK
from towers.rules.cards import DECK
from towers.rules.deals import deal
from towers.solver import solve

BY_SYMBOL = {symbol(card): card for card in DECK}
A_CARD = r"the (\w+[♣♦♥♠])"


@pytest.mark.parametrize(
    ("position", "line", "text"),
    [
        (
            board("9C 6C", "TC", "2D KS", "7C"),
            "1a 12 31 a4",
            "Park the 6♣, so that the 9♣ can go on the 10♣ and empty spot 1 for the K♠."
            " The 6♣ can come down later, on the 7♣.",
        ),
        (board("4D", "5D"), "12", "Put the 4♦ on the 5♦, to empty spot 1."),
        (board("AH 4D", "5D"), "12 1h", "Put the 4♦ on the 5♦, to free the A♥."),
        (
            board("AH 9S 4D", "5D"),
            "12 1a 1h",
            "Put the 4♦ on the 5♦, as one of 2 moves that free the A♥.",
        ),
        (
            board("AH 4D", "5D", "AS 3D"),
            "12 32 3h",
            "Put the 4♦ on the 5♦ first, so that the 3♦ can follow without burying the A♥."
            " Moving the 3♦ will free the A♠.",
        ),
        (
            board("8C 4D", "5D", depots="7C"),
            "12 a1",
            "Put the 4♦ on the 5♦, to uncover the 8♣ for the 7♣. The 7♣ can then leave its depot.",
        ),
        (
            board("AH 9S", "5D", "TS", depots="4D"),
            "a2 1a 1h a3",
            "Bring the 4♦ down on the 5♦, to gain a depot, and go on to free the A♥.",
        ),
        (
            board("TS AH 9S"),
            "1a 1h a1",
            "Park the 9♠, to free the A♥. The 9♠ can come down later, on the 10♠.",
        ),
    ],
)
def test_the_wording(position, line, text):
    assert explain_hint(position, line.split()).text == text


def test_cards_and_places_are_marked():
    hint = explain_hint(board("AH KS"), ["12", "1h"])
    assert hint[:4] == (
        "Move the K♠ to spot 2, to free the A♥.",
        (CARD["KS"], CARD["AH"]),
        ("2",),
        None,
    )


def check_claims(text, boards, line):
    """Assert each claim that `text` makes about `line`, and return their names."""
    start, source = boards[0], line[0][0]
    moved = start.top(source)
    later = [
        (symbol(b.top(m[0])), m, m[1] in SPOTS and b.top(m[1]))
        for b, m in zip(boards, line, strict=False)
    ]

    def lands(card, onto):
        return any(c == card and under == BY_SYMBOL[onto] for c, _, under in later)

    def is_under_the_moved_card(card):
        return BY_SYMBOL[card] in start.pile(source)[:-1]

    def is_in_a_spot_and_goes_up(card):
        in_a_spot = start.place_of(BY_SYMBOL[card]) in SPOTS
        return in_a_spot and any(c == card and m[1] == STACK for c, m, _ in later)

    def gets_the_spot(number, king):
        spot = SPOTS[int(number) - 1]
        return any(c == king and m[1] == spot and under is None for c, m, under in later)

    def leaves_its_depot(card):
        return next(step for step in later[1:] if step[0] == card)

    def cards_over(card):
        pile = start.pile(source)
        return len(pile) - pile.index(BY_SYMBOL[card]) - 1

    def moves_clear(number, card):
        return int(number) == cards_over(card)

    claims = {
        rf"free {A_CARD}": is_in_a_spot_and_goes_up,
        rf"^[^.]*(?<!go on),? to free {A_CARD}": lambda card: (
            source in DEPOTS or is_under_the_moved_card(card)
        ),
        rf"^[^,]*, to uncover {A_CARD}": lambda card: cards_over(card) == 1,
        rf"uncover {A_CARD} for {A_CARD}": lambda onto, card: lands(card, onto),
        rf"{A_CARD} can go on {A_CARD}": lambda c, onto: (
            lands(c, onto) and is_under_the_moved_card(c)
        ),
        rf"empty spot (\d+) for {A_CARD}": gets_the_spot,
        rf"one of (\d+) moves that (?:free|uncover) {A_CARD}": moves_clear,
        r"one of (\d+) moves that empty": lambda number: int(number) == len(start.pile(source)),
        rf"get down to {A_CARD}": is_under_the_moved_card,
        rf"make a place for {A_CARD}": lambda card: lands(card, symbol(BY_SYMBOL[card] + 4)),
        rf"{A_CARD} can follow": lambda card: lands(card, symbol(BY_SYMBOL[card] + 4)),
        rf"without burying {A_CARD}": lambda card: cards_over(card) == 1,
        rf"later, on {A_CARD}": lambda onto: leaves_its_depot(symbol(moved))[2] == BY_SYMBOL[onto],
        r"can wait there": lambda: leaves_its_depot(symbol(moved))[1][1] == STACK,
        r"to gain a depot": lambda: source in DEPOTS,
    }
    made = []
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, text):
            assert holds(*found.groups()), f"{found[0]!r} in {text!r} is false of\n{start}{line}"
            made.append(pattern)
    return made


@pytest.mark.thorough
def test_every_hint_of_whole_games_comes_true():
    """The reference's lines wander, and so try more kinds of plan than the solver's."""
    games = [*sorted(WINS.items())[:3], *((number, solve(deal(number))) for number in range(4, 12))]
    made = Counter()
    for number, line in games:
        boards = boards_of(deal(number), line)
        for index, move in enumerate(line):
            hint = explain_hint(boards[index], line[index:])
            assert hint.cards[0] == boards[index].top(move[0])
            assert hint.text.count(". ") <= 1
            made.update(check_claims(hint.text, boards[index:], line[index:]))
    assert len(made) == 15, made
