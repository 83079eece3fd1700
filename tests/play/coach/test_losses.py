"""What the Coach says of a lost game and of a losing move is true of the board."""

import re
from collections import Counter

import pytest

from helpers import CARD, board
from lost_games import REVIEWS, boards_of, endgame_mistakes
from plain_reach import empty_depots, every_board, is_on_top, is_up
from plain_search import TooBig
from towers.errors import TowersError
from towers.play.coach.losses import explain_losing_move, explain_loss
from towers.play.coach.steps import symbol
from towers.rules.board import DEPOTS, STACK
from towers.rules.cards import DECK, KING, next_higher, rank_of
from towers.rules.deals import deal
from towers.rules.shortcuts import automatic_move
from towers.solver import is_winnable

BY_SYMBOL = {symbol(card): card for card in DECK}
ALMOST_TRAPPED = board("2H 9H 8H 7H 6H 5H", "KH QH JH TH", "3H 4H", stacks=(13, 13, 1, 13))


def rare_mistakes():
    """A parked card that fits, a King that takes the wrong spot, and one that can get none."""
    yield ALMOST_TRAPPED, "3a"
    spots = "9H 6C 5C/6D 5D 4D QH 6S 2C 9C/8H QC JC TC/9D 9S TH/JH TD 8S KS 4C/JD QS 3C 8D 7D"
    spots += "/8C 7C/7S 6H 5S QD//KD 2D 7H KC"
    yield board(*spots.split("/"), depots="JS KH 3D TS", stacks=(1, 1, 5, 4)), "09"
    yield boards_of(deal(24), ["ch", "0d", "58", "2a"])[-1], "3c"


def reference_mistakes():
    for game in REVIEWS:
        moves, index = game["moves"].split(), game["losing_move"] - 1
        yield boards_of(deal(game["deal"]), moves)[index], moves[index]


def test_the_textbook_trap():
    mistake = explain_losing_move(ALMOST_TRAPPED, "31")
    assert mistake.remark.text.startswith(
        "Putting the 4♥ on the 5♥ loses: it traps the 2♥ under a run of its own suit,"
        " too long ever to move. Instead, park the 5♥"
    )
    assert mistake.loss == explain_loss(ALMOST_TRAPPED.play("31"))
    assert mistake.loss.text == (
        "The game is lost: the 2♥ is trapped under a long run of its own suit."
        " The run from the 9♥ down cannot go up before it, and would need 5 empty depots"
        " to move away."
    )
    assert mistake.loss.stuck == CARD["2H"]
    assert set(mistake.loss.cards) == set(ALMOST_TRAPPED.play("31").spots[0])


def test_the_better_move_starts_the_dig_rather_than_play_a_card_that_can_go_up():
    before = board("2H 4H", "KH QH JH TH", "3H 9H 8H 7H 6H 5H", "KS", stacks=(13, 13, 1, 12))
    assert explain_losing_move(before, "13").better == "3a"


def test_only_a_loss_is_explained():
    with pytest.raises(TowersError, match="not lost"):
        explain_loss(ALMOST_TRAPPED)
    with pytest.raises(TowersError, match="not the move that loses"):
        explain_losing_move(ALMOST_TRAPPED, "1a")
    with pytest.raises(TowersError, match="not the move that loses"):
        explain_losing_move(ALMOST_TRAPPED.play("31"), "1a")


def can_win(start, allowed):
    """Whether there is a win in which `allowed(board, move)` holds throughout."""
    waiting, seen = [start], set()
    while waiting:
        position = waiting.pop()
        if position.won:
            return True
        forced = automatic_move(position)
        for move in [forced] if forced else position.moves():
            after = position.play(move) if allowed(position, move) else position
            if (shape := (after.spots, after.stacks)) not in seen:
                seen.add(shape)
                waiting.append(after)
        if len(seen) > 300:
            raise TooBig
    return False


def check_claims(text, before, move, boards):
    """Assert each claim that `text` makes, and return their names. `boards` can follow `move`."""
    moved = before.top(move[0])

    def never_down():
        return all(moved in b.depots for b in boards)

    def has_to_move():
        higher = next_higher(moved)
        return not can_win(before, lambda b, m: b.top(m[0]) != higher or m[1] == STACK)

    def spot_is_needed():
        spot = move[1] if move[1] not in DEPOTS else "1234567890"[before.spots.index(())]

        def leaves_it(b, m):
            return m[1] != spot or b.top(m[0]) == moved or rank_of(b.top(m[0])) != KING

        return not can_win(before, leaves_it)

    def stays_buried(name):
        card = BY_SYMBOL[name]
        return all(b.place_of(card) != STACK and b.top(b.place_of(card)) != card for b in boards)

    def never_leave(names):
        cards = [BY_SYMBOL[name] for name in re.split(", | and ", names)]
        return all(card in b.depots for card in cards for b in boards)

    def most_empty(number):
        return max(map(empty_depots, boards)) == int(number)

    claims = {
        r"it can never come down": never_down,
        r"still has to move": has_to_move,
        r"another King needs": spot_is_needed,
        r"no spot ever empty": lambda: all(all(b.spots) for b in boards),
        r"the (\S+) (?:buried|stays buried|can never be uncovered|is trapped)": stays_buried,
        r"the (\S+) stuck in a depot": never_leave,
        r"but the (.*) can never leave": never_leave,
        r"never have more than (\d)": most_empty,
        r"no parked card can ever come down|no depot can ever be emptied": lambda: most_empty(0),
        r"before the (\S+) can take it": lambda name: not is_on_top(before, BY_SYMBOL[name]),
        r"it fills the last depot": lambda: empty_depots(before) == 1,
        r"it can come down only on the (\S+),": lambda name: is_on_top(before, BY_SYMBOL[name]),
    }
    made = []
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, text):
            try:
                assert holds(*found.groups()), f"{found[0]!r} is false after {move} on\n{before}"
            except TooBig:
                continue
            made.append(pattern)
    return made


@pytest.mark.thorough
def test_each_claim_against_a_search_card_by_card():
    made = Counter()
    for before, move in [*endgame_mistakes(25), *reference_mistakes(), *rare_mistakes()]:
        mistake = explain_losing_move(before, move)
        assert is_winnable(before.play(mistake.better))
        assert not (mistake.better[0] in DEPOTS and mistake.better[1] in DEPOTS)
        assert before.top(move[0]) == mistake.remark.cards[0]
        assert f"the {symbol(before.top(mistake.better[0]))}" in mistake.remark.text.split(". ")[1]
        try:
            boards = every_board(before.play(move), most=400)
        except TooBig:
            continue
        for remark in mistake.remark, mistake.loss:
            assert remark.text.count(". ") == 1
            assert symbol(remark.stuck) in remark.text
            assert not any(is_up(position, remark.stuck) for position in boards)
            made.update(check_claims(remark.text, before, move, boards))
    assert len(made) == 12, made
