"""The next move of a winning line, and what its little plan achieves."""

from collections.abc import Sequence
from typing import NamedTuple

from towers.play.coach.steps import Act, Step, compose, steps_of, symbol
from towers.play.remark import Remark
from towers.rules.board import DEPOTS, Board, Move, place_words
from towers.rules.cards import next_higher, suit_of


class HintSentences(NamedTuple):
    """Sentences, which `compose` gives their capitals."""

    plan: str
    """The move and its purpose."""
    outlook: str = ""
    """What comes of it later."""


class _Dig(NamedTuple):
    """The cards that a line lifts off one spot, up to the first move that profits from it."""

    lifts: list[Step]
    rest: list[Step]
    """The line from that move on."""

    @property
    def payoff(self) -> Step:
        return self.rest[0]

    @property
    def goal(self) -> str:
        """As in "to free the A♥"."""
        payoff = self.payoff
        card = symbol(payoff.card)
        if payoff.act is Act.PLAY_UP:
            return f"free the {card}"
        if payoff.onto is None:
            return f"empty {place_words(payoff.target)} for the {card}"
        if payoff.target == self.lifts[0].source:
            return f"uncover the {symbol(payoff.onto)} for the {card}"
        return f"make a place for the {card}"

    @property
    def effect(self) -> str:
        """What the first lift does."""
        return self.goal if len(self.lifts) == 1 else f"help to {self.goal}"


def explain_hint(board: Board, line: Sequence[Move]) -> Remark:
    """`line` wins `board`, and has a move."""
    return compose(*advise(steps_of(board, line)))._replace(move=line[0])


def advise(steps: list[Step]) -> HintSentences:
    first = steps[0]
    if first.act is Act.PLAY_UP:
        return _play_up(steps)
    if first.act in (Act.BRING_DOWN, Act.BRING_KING_DOWN):
        return _bring_down(steps)
    if first.act is Act.HOP:
        return HintSentences(f"{first.words.do}, which changes nothing.")
    dig = _dig(steps)
    if dig is None:
        return HintSentences(f"{first.words.do}, to empty {place_words(first.source)}.")
    return HintSentences(_lift(dig), _sequel(dig) or _way_down(steps))


def _play_up(steps: list[Step]) -> HintSentences:
    do = steps[0].words.do
    lifts = (index for index, step in enumerate(steps) if step.commits)
    if dig := next((_dig(steps[index:]) for index in lifts), None):
        return HintSentences(f"{do}, which never hurts, and go on to {dig.goal}.")
    return HintSentences(f"{do}, as all the rest can follow.")


def _dig(steps: list[Step]) -> _Dig | None:
    """The dig that starts with the first step. There is none if that only empties a spot."""
    spot, lifts = steps[0].source, steps[:1]
    for index, step in enumerate(steps[1:], 1):
        if step.source == spot and step.act is not Act.PLAY_UP:
            lifts.append(step)
        elif spot in step.move:
            return _Dig(lifts, steps[index:])
        elif taker := _lifts_to_taker(step, lifts):
            return _Dig(taker, steps[index:])
    # The spot is emptied and stays so. Then the dig was for its bottom card.
    uses = [index for index, step in enumerate(steps) if step.card == lifts[-1].card]
    return _Dig(lifts[:-1], steps[uses[-1] :]) if len(lifts) > 1 else None


def _lifts_to_taker(step: Step, lifts: list[Step]) -> list[Step]:
    """If `step` builds a card from elsewhere on one that was moved, the lifts up to that one."""
    cards = [lift.card for lift in lifts]
    if step.onto not in cards or step.card in cards:
        return []
    taker = lifts[: cards.index(step.onto) + 1]
    return [] if taker[-1].act is Act.PARK else taker


def _lift(dig: _Dig) -> str:
    first, last = dig.lifts[0], dig.lifts[-1]
    if dig.payoff.onto == first.card and first.uncovers:
        follower, beneath = symbol(dig.payoff.card), symbol(first.uncovers[-1])
        return (
            f"{first.words.do} first, so that the {follower} can follow"
            f" without burying the {beneath}."
        )
    if len(dig.lifts) == 1:
        return f"{first.words.do}, to {dig.goal}."
    # The next card that counts: those that ride on a run's head only get out of its way.
    head = next((lift for lift in dig.lifts[1:] if lift.commits), last)
    if first.act is Act.PARK and head.onto is not None:
        lands = f"so that the {symbol(head.card)} can go on the {symbol(head.onto)}"
        if head is last:
            return f"{first.words.do}, {lands} and {dig.goal}."
        if not first.commits and suit_of(head.card) == suit_of(first.card):
            return f"{first.words.do}, {lands} and help to {dig.goal}."
    if last.card == dig.payoff.onto:
        return f"{first.words.do}, to get down to the {symbol(last.card)}, which can {dig.goal}."
    return f"{first.words.do}, as one of {len(dig.lifts)} moves that {dig.goal}."


def _sequel(dig: _Dig) -> str:
    """Where the dig only makes a place, what that place is good for."""
    payoff = dig.payoff
    if payoff.act is Act.PLAY_UP:
        return ""
    if payoff.source in DEPOTS:
        is_parked = payoff.card in dig.lifts[0].board.depots
        return f"The {symbol(payoff.card)} can then leave its depot." if is_parked else ""
    onward = _dig(dig.rest)
    return f"Moving the {symbol(payoff.card)} will {onward.effect}." if onward else ""


def _way_down(steps: list[Step]) -> str:
    """A good player knows how a card will leave its depot before it goes there."""
    first = steps[0]
    if first.act is not Act.PARK or not first.commits:
        return ""
    leaving = next(step for step in steps[1:] if step.card == first.card)
    card, higher = symbol(first.card), next_higher(first.card)
    if leaving.act is Act.PLAY_UP:
        return f"The {card} can wait there for its suit stack."
    if higher is None:
        return f"The {card} can come down later, to an empty spot."
    return f"The {card} can come down later, on the {symbol(higher)}."


def _bring_down(steps: list[Step]) -> HintSentences:
    """A card comes down either to take the next lower one, or to leave its depot to another."""
    do, built = steps[0].words.do, [steps[0].card]
    for index, step in enumerate(steps[1:], 1):
        if step.act is Act.BRING_DOWN and step.onto in built:
            built.append(step.card)
        elif step.act is Act.PARK and (dig := _dig(steps[index:])):
            return HintSentences(f"{do}, to gain a depot, and go on to {dig.goal}.")
        elif step.act is Act.BUILD and step.onto in built and (dig := _dig(steps[index:])):
            return HintSentences(
                f"{do}, so that the {symbol(step.card)} can follow and {dig.effect}."
            )
    return HintSentences(f"{do}, to free a depot.")
