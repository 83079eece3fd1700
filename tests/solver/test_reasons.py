"""Every claim of a reason holds in every position that can be reached."""

from collections import Counter
from random import Random

import pytest

from helpers import CARD, board
from lost_games import REVIEWS, boards_of, endgame_mistakes
from made_up_boards import made_up_board
from plain_reach import check_reason, every_board, is_up
from plain_search import TooBig
from reference import UNWINNABLE
from towers.errors import TowersError
from towers.rules.cards import DECK, card_name
from towers.rules.deals import deal
from towers.solver import Cancelled, is_winnable, reasons
from towers.solver.reasons import Cause, Loss, Reason, why_lost


def cards(names):
    return tuple(CARD[name] for name in names.split())


def hearts(*spots, depots=""):
    """An endgame with only hearts left, from the Two up."""
    return board(*spots, depots=depots, stacks=(13, 13, 1, 13))


def test_a_board_that_can_be_won_has_no_reason():
    assert why_lost(deal(1)) is None
    assert why_lost(board(stacks=(13, 13, 13, 13))) is None
    with pytest.raises(TowersError, match="not lost"):
        Loss(hearts("KH QH JH TH 9H 8H 7H 6H 5H 4H", "2H 3H")).reason()


@pytest.mark.parametrize(
    ("position", "run", "needed"),
    [
        (hearts("2H 9H 8H 7H 6H 5H 4H", "KH QH JH TH", "3H"), "9H 8H 7H 6H 5H 4H", 5),
        (hearts("TH 2H 9H 8H 7H 6H 5H", "KH QH JH", "4H 3H"), "9H 8H 7H 6H 5H", 5),
        (hearts("2H KH QH JH TH 9H 8H 7H 3H", "6H 5H 4H"), "KH QH JH TH 9H 8H 7H", 6),
    ],
)
def test_the_textbook_trap_is_named_as_that(position, run, needed):
    reason = why_lost(position)
    assert reason == (CARD["2H"], Cause.OWN_RUN, cards(run), needed, 4, ())
    check_reason(position, reason, every_board(position))


def test_five_cards_with_a_place_to_go_are_no_trap():
    assert why_lost(hearts("2H 9H 8H 7H 6H 5H", "KH QH JH TH", "4H 3H")) is None


@pytest.mark.parametrize("game", REVIEWS, ids=lambda game: str(game["deal"]))
def test_the_stuck_cards_of_the_reference(game):
    lost = boards_of(deal(game["deal"]), game["moves"].split())[game["losing_move"]]
    assert {*map(card_name, Loss(lost).reach.stuck)} == {*game["never_home"]}
    assert card_name(why_lost(lost).stuck) in game["never_home"]


@pytest.mark.parametrize(
    ("number", "moves"), [(23, "7a 73 7h 1h 7d b7 6b c6 46 43"), (2979, "8h 43")]
)
def test_a_board_is_lost_although_each_suit_alone_could_be_finished(number, moves):
    lost = boards_of(deal(number), moves.split())[-1]
    assert why_lost(lost) == Reason(None, Cause.TOGETHER, ())
    assert not Loss(lost).reach.stuck


def lost_boards():
    yield hearts("2H 9H 8H 7H 6H 5H 4H", "KH QH JH TH", "3H")
    either_or = "7S KC 9D 7D TD 8D KD JS 9S QS QD", "6S KS QC TS 6D JD 8S QH KH"
    yield board(*either_or, stacks=(11, 5, 11, 5))
    yield from (before.play(move) for before, move in endgame_mistakes(25))
    random = Random(3)
    made_up = (made_up_board(random, random.randint(14, 52)) for _ in range(150))
    yield from (position for position in made_up if not is_winnable(position))
    for game in REVIEWS:
        yield boards_of(deal(game["deal"]), game["moves"].split())[game["losing_move"]]


@pytest.mark.thorough
def test_every_reason_of_every_card_against_a_search_card_by_card():
    causes = Counter()
    for position in lost_boards():
        try:
            boards = every_board(position, most=400)
        except TooBig:
            continue
        loss = Loss(position)
        assert loss.reach.stuck == {c for c in DECK if not any(is_up(b, c) for b in boards)}
        found = {loss.reason_among([card]) for spot in position.spots for card in spot} - {None}
        assert loss.reason() in found
        for reason in found:
            check_reason(position, reason, boards)
            causes[reason.cause] += 1
    assert set(causes) == set(Cause) - {Cause.TOGETHER}
    assert causes.total() > 300


def test_a_lost_deal_names_the_card_at_which_a_suit_stops():
    for number in sorted(UNWINNABLE)[:4]:
        loss = Loss(deal(number))
        stuck = loss.reason().stuck
        assert stuck in loss.reach.stuck
        assert stuck - 4 not in loss.reach.stuck


def test_the_search_for_a_reason_can_be_cancelled():
    reasons._latest.clear()
    calls = iter(range(10**6))
    with pytest.raises(Cancelled):
        Loss(deal(21), lambda: next(calls) == 20).reason()
    assert next(calls) == 21
