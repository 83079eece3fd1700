"""Lines of play as the Coach tells them: one little plan at a time, each with its sentence."""

from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from towers.errors import CancelCheck
from towers.language import translatable
from towers.play.coach.hints import order_of, purpose
from towers.play.coach.losses import BestTry, blame, find_best_try, loss_of
from towers.play.coach.steps import Act, Step, cards_on, steps_of
from towers.play.remark import Face, Label, MoveKind, Remark, say, say_n
from towers.rules.board import DEPOTS, SPOTS, Board, Move
from towers.rules.cards import Card, next_higher
from towers.solver import short_line
from towers.solver.mistakes import kind_of_mistake
from towers.solver.tries import line_to_free


class Plan(NamedTuple):
    """A few moves with one purpose, and the moves to the suit stacks that follow them."""

    moves: tuple[Move, ...]
    remark: Remark
    """True of the board before the moves."""


class ToldLine(NamedTuple):
    start: Board
    plans: tuple[Plan, ...]
    ending: Remark
    """True of the board after the last plan."""

    @property
    def moves(self) -> list[Move]:
        return [move for plan in self.plans for move in plan.moves]


def tell_win(board: Board, line: Sequence[Move]) -> ToldLine:
    """`line` wins `board`."""
    return ToldLine(board, _plans(board, line), say("The game is won."))


def tell_best_try(board: Board, cancelled: CancelCheck = None) -> ToldLine:
    """The best try on a lost board, for the card that `explain_loss` names."""
    stuck = loss_of(board, cancelled).reason().stuck
    return tell_try(board, find_best_try(board, stuck, cancelled))


def tell_why_move_loses(before: Board, move: Move, cancelled: CancelCheck = None) -> ToldLine:
    """A losing move, and then the best try for the card that `explain_losing_move` names."""
    after = before.play(move)
    kind = kind_of_mistake(before, move, cancelled)
    remark = blame(Step(before, move), kind, loss_of(after, cancelled))
    told = tell_try(after, find_best_try(after, remark.stuck, cancelled))
    moves, plans = [move], told.plans
    if plans and Step(after, plans[0].moves[0]).act is Act.PLAY_UP:
        moves, plans = [move, *plans[0].moves], plans[1:]
    return ToldLine(before, (Plan(tuple(moves), remark), *plans), told.ending)


def tell_about(board: Board, card: Card, cancelled: CancelCheck = None) -> ToldLine:
    """How a covered card is uncovered or a parked one leaves the depots, or else the best try."""
    is_parked = card in board.depots
    if (line := short_line(board, cancelled=cancelled)) is not None:
        outlook = say("The game can still be won.")
    elif (line := line_to_free(board, card, cancelled)) is not None:
        outlook = say("The game is lost all the same.")
    elif is_parked:
        return _tell_try_for_parked(board, card, cancelled)
    else:
        return tell_try(board, find_best_try(board, card, cancelled))
    boards = accumulate(line, Board.play, initial=board)
    length = next(i for i, b in enumerate(boards) if card not in b.depots and not cards_on(b, card))
    if is_parked:
        ending = say("The {card} is out of the depots.", card=Face(card))
    else:
        ending = say("The {card} is uncovered.", card=Face(card))
    return ToldLine(board, _plans(board, line[:length], card), ending.then(outlook))


def _tell_try_for_parked(board: Board, card: Card, cancelled: CancelCheck) -> ToldLine:
    """Dig for the card that it would come down on, unless it waits for an empty spot."""
    higher: Card | None = card
    while higher is not None and higher in board.depots:
        higher = next_higher(higher)
    told = tell_try(board, find_best_try(board, higher, cancelled))
    parked = say("The {card} is still parked, and no line gets it out.", card=Face(card))
    return told._replace(ending=parked.then(told.ending)._replace(stuck=card))


def tell_try(board: Board, tried: BestTry) -> ToldLine:
    """A best try from `board`, with an ending that says what is lacking."""
    left, buried = cards_on(tried.end, tried.buried), Face(tried.buried)
    if len(left) == 1:
        jam = say(
            "The depots are full, and the {top} still lies on the {card}.",
            top=Face(left[0]),
            card=buried,
        )
    else:
        jam = say_n(
            "The depots are full, and {count} card still lies on the {card}.",
            "The depots are full, and {count} cards still lie on the {card}.",
            len(left),
            also=left,
            card=buried,
        )
    if tried.waiting is not None:
        waits = say(
            "The {card} must go up before the {higher}.", card=buried, higher=Face(tried.waiting)
        )
        jam = jam.then(waits)
    if tried.is_about_stacks:
        verdict = say("No line brings more cards to the suit stacks.")
    else:
        verdict = say("No line does better.")
    ending = jam.then(verdict)._replace(stuck=tried.buried)
    return ToldLine(board, _plans(board, tried.moves, tried.buried), ending)


def _plans(board: Board, line: Sequence[Move], goal: Card | None = None) -> tuple[Plan, ...]:
    """Cut a line into plans. Those that lift cards off `goal` say how many are left on it."""
    steps, plans = steps_of(board, line), []
    while steps:
        told, remark = _first_plan(steps)
        length = told + _count_while(lambda step: step.act is Act.PLAY_UP, steps[told:])
        if aim := _progress(steps[:length], goal) or purpose(steps, told):
            remark = remark.then(aim)
        moves = tuple(step.move for step in steps[:length])
        plans.append(Plan(moves, remark._replace(move=moves[0], kind=MoveKind.HINT)))
        steps = steps[length:]
    return tuple(plans)


def _first_plan(steps: list[Step]) -> tuple[int, Remark]:
    """How many of the first steps belong together, and the order to make them."""
    first = steps[0]
    parks = _count_while(lambda step: step.act is Act.PARK and step.source == first.source, steps)
    drops = _count_while(lambda step: step.source in DEPOTS and step.target in SPOTS, steps)
    if _carries_a_run(steps, parks):
        head, run = steps[parks], [step.card for step in steps[:parks]]
        if head.onto is None:
            message = translatable("Move the run from the {card} to spot {place}.")
        else:
            message = translatable("Move the run from the {card} onto the {onto}.")
        return 2 * parks + 1, say(message, also=run, **head.fields)
    if parks > 1:
        return parks, say_n(
            "Park {count} card from spot {place}.",
            "Park {count} cards from spot {place}.",
            parks,
            also=[step.card for step in steps[:parks]],
            place=Label(first.source),
        )
    if drops > 1:
        return drops, say_n(
            "Bring {count} card down from the depots.",
            "Bring {count} cards down from the depots.",
            drops,
            also=[step.card for step in steps[:drops]],
        )
    return 1, order_of(first)


def _carries_a_run(steps: list[Step], parks: int) -> bool:
    """Whether the steps park the cards on a run's head, move it, and put them all back on it."""
    if not 0 < parks < len(steps) / 2:
        return False
    first, head, last = steps[0], steps[parks], steps[2 * parks]
    run = first.board.pile(first.source)[-parks - 1 :]
    moved = head.source == first.source and head.target in SPOTS
    return moved and last.board.play(last.move).pile(head.target)[-parks - 1 :] == run


def _progress(steps: list[Step], goal: Card | None) -> Remark | None:
    """What `steps` leave on `goal`, if they lift cards off it."""
    if goal is None or steps[0].card not in cards_on(steps[0].board, goal):
        return None
    left = cards_on(steps[-1].board.play(steps[-1].move), goal)
    if not left and steps[-1].act is Act.PLAY_UP:
        return None  # The card that goes up is the news.
    if not left:
        return say("That uncovers the {card}.", card=Face(goal))
    return say_n(
        "That leaves {count} card on the {card}.",
        "That leaves {count} cards on the {card}.",
        len(left),
        card=Face(goal),
    )


def _count_while(holds: Callable[[Step], bool], steps: list[Step]) -> int:
    return len(list(takewhile(holds, steps)))
