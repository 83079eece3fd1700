"""The next move of a line, and what its little plan achieves.

To *dig* is to lift cards off one spot, until some move profits from that.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from towers.language import translatable
from towers.play.coach.steps import Act, Step, cards_on, steps_of
from towers.play.remark import Face, Label, Remark, say
from towers.rules.board import DEPOTS, SPOTS, Board, Move

MOST_NAMED = 4
"""The most cards that one remark names."""

_ORDERS = {
    Act.PLAY_UP: translatable("Play the {card} to its suit stack."),
    Act.PARK: translatable("Park the {card}."),
    Act.BUILD: translatable("Put the {card} on the {onto}."),
    Act.SEAT_KING: translatable("Move the {card} to spot {place}."),
    Act.BRING_DOWN: translatable("Bring the {card} down on the {onto}."),
    Act.BRING_KING_DOWN: translatable("Bring the {card} down to spot {place}."),
    Act.HOP: translatable("Move the {card} to depot {place}."),
}


class _Dig(NamedTuple):
    lifts: list[Step]
    payoff: Step
    """The first move that profits from the lifts."""


def explain_hint(board: Board, line: Sequence[Move]) -> Remark:
    """The first move of `line`, which wins `board`, and its purpose."""
    steps = steps_of(board, line)
    order, aim = _parking_order(steps) or order_of(steps[0]), purpose(steps)
    if aim and len(order.then(aim).cards) > MOST_NAMED:
        order = order_of(steps[0])
    # A purpose is left out if it only names a card that the order has named.
    if aim and not (aim.cards and set(aim.cards) <= set(order.cards[1:])):
        order = order.then(aim)
    return order._replace(move=line[0])


def order_of(step: Step) -> Remark:
    """Tell the player to make a move."""
    return say(_ORDERS[step.act], **step.fields)


def purpose(steps: Sequence[Step], told: int = 1) -> Remark | None:
    """What the first `told` of `steps` achieve, as the later ones show. It follows their order."""
    if steps[0].act is Act.PLAY_UP:
        return say("That never hurts.")
    if steps[0].act is Act.HOP:
        return None
    if steps[0].source in DEPOTS:
        return _purpose_of_bringing_down(steps, told)
    lifts = [step for step in steps[:told] if step.source == steps[0].source]
    dig = _dig(steps)
    if dig and _is_news(steps[0], dig.payoff):
        return _purpose_of_dig(dig, is_done=len(dig.lifts) <= len(lifts))
    if lifts[-1].uncovers:
        return say("That uncovers the {card}.", card=Face(lifts[-1].uncovers[-1]))
    return say("That empties spot {place}.", place=Label(steps[0].source))


def _dig(steps: Sequence[Step]) -> _Dig | None:
    """The dig that starts with the first step, or None if no later step profits from it."""
    spot, lifts = steps[0].source, [steps[0]]
    for step in steps[1:]:
        if step.source == spot and step.act is not Act.PLAY_UP:
            lifts.append(step)
        elif spot in step.move:
            return _Dig(lifts, step)
        elif step.act is Act.BUILD and all(step.card != lift.card for lift in lifts):
            for index, lift in enumerate(lifts):
                if step.onto == lift.card and lift.act is not Act.PARK and lift.uncovers:
                    return _Dig(lifts[: max(index, 1)], step)
    return None


def _is_news(first: Step, payoff: Step) -> bool:
    """Whether `payoff` gains anything, or only gives its card a place like one that it has."""
    board = first.board
    if payoff.act is Act.PLAY_UP:
        return True
    if payoff.card == first.card:
        return False
    if payoff.onto is None:
        return all(spot and spot[0] != payoff.card for spot in board.spots)
    return not any((payoff.onto, payoff.card) in pairwise(spot) for spot in board.spots)


def _purpose_of_dig(dig: _Dig, is_done: bool) -> Remark:
    first, payoff = dig.lifts[0], dig.payoff
    if payoff.onto == first.card:
        return say(
            "That way, the {card} can go on the {onto} without burying the {beneath}.",
            **payoff.fields,
            beneath=Face(first.uncovers[-1]),
        )
    if payoff.act is Act.PLAY_UP:
        done = translatable("That frees the {card}.")
        begun = translatable("That helps to free the {card}.")
    elif payoff.onto is None:
        done = translatable("That empties spot {place} for the {card}.")
        begun = translatable("That helps to empty spot {place} for the {card}.")
    else:
        done = translatable("That uncovers the {onto} for the {card}.")
        begun = translatable("That helps to uncover the {onto} for the {card}.")
    return say(done if is_done else begun, **payoff.fields)


def _purpose_of_bringing_down(steps: Sequence[Step], told: int) -> Remark:
    """A card comes down either to take the next lower one, or to leave its depot to another."""
    brought = [step.card for step in steps[:told]]
    for index, step in enumerate(steps[told:], told):
        if step.onto in brought:
            return say("That makes a place for the {card}.", card=Face(step.card))
        if step.act is Act.PARK:
            dig = _dig(steps[index:])
            if dig and dig.payoff.act is Act.PLAY_UP and cards_on(steps[0].board, dig.payoff.card):
                return say("That gains room to dig for the {card}.", card=Face(dig.payoff.card))
            break
    return say("That gains room in the depots.")


def _parking_order(steps: list[Step]) -> Remark | None:
    """The order to park a card, with the move that this allows or else the card's way down."""
    first = steps[0]
    if first.act is not Act.PARK:
        return None
    card, dig = Face(first.card), _dig(steps)
    head = next((lift for lift in dig.lifts[1:] if lift.commits), None) if dig else None
    if dig and head and head.onto is not None and (head is dig.lifts[-1] or not first.commits):
        return say(
            "Park the {card}, so that the {head} can go on the {onto}.",
            card=card,
            head=Face(head.card),
            onto=Face(head.onto),
        )
    if not first.commits:
        return None
    leaving = next(
        step for step in steps[1:] if step.card == first.card and step.act is not Act.HOP
    )
    if leaving.act is Act.PLAY_UP:
        return say("Park the {card} until it can go to its suit stack.", card=card)
    if any(first.board.takes(spot, first.card) for spot in SPOTS):
        return None
    if leaving.onto is None:
        return say("Park the {card} until a spot is empty for it.", card=card)
    return say("Park the {card} until the {onto} can take it.", **leaving.fields)
