"""Why a game is lost, and why one move loses it.

Each claim here can be counted on the table, or is shown by the best try that lines.py tells.
"""

from functools import reduce
from typing import NamedTuple

from towers.errors import BadArgument, CancelCheck
from towers.language import tr, translatable
from towers.play.coach.hints import explain_hint
from towers.play.coach.steps import Act, Step, cards_on, steps_of
from towers.play.remark import Face, MoveKind, Remark, say, say_n
from towers.rules.board import DEPOTS, Board, Move
from towers.rules.cards import KING, Card, make_card, next_higher, suit_of
from towers.solver import is_winnable, short_line
from towers.solver.judge import Judge
from towers.solver.mistakes import Mistake, kind_of_mistake
from towers.solver.reasons import Cause, Loss, Reason, runs_of
from towers.solver.tries import best_try, line_to_free

_NAMES = {
    Mistake.PARKED_TOO_SOON: translatable("Parked too soon"),
    Mistake.RUN_TOO_LONG: translatable("Run too long"),
    Mistake.NO_WAY_DOWN: translatable("No way down"),
    Mistake.WRONG_KING: translatable("Wrong King"),
}
_RULES = {
    Mistake.PARKED_TOO_SOON: translatable("Start with the plan that gives its depots back."),
    Mistake.RUN_TOO_LONG: translatable(
        "Before you add to a run, see whether it still has to move."
    ),
    Mistake.NO_WAY_DOWN: translatable("Before you park a card, see how it will leave its depot."),
    Mistake.WRONG_KING: translatable(
        "Before you give a King an empty spot, look one plan further."
    ),
}


class LosingMove(NamedTuple):
    kind: Mistake
    remark: Remark
    """The move and why it loses. It is true of the board before the move."""
    instead: Remark
    """The first move of `better_line`, as a hint."""
    better_line: list[Move]
    """A short win from the board before the move."""
    loss: Remark
    """What is stuck on the board after the move."""


class BestTry(NamedTuple):
    """The line that does the most on a lost board."""

    moves: list[Move]
    end: Board
    buried: Card
    """A card that is still covered at the end, when the depots are full."""
    is_about_stacks: bool
    """Whether no line brings more cards to the suit stacks. Else none leaves fewer on `buried`."""
    waiting: Card | None = None
    """The card that the try is for, if it only waits for `buried` to go up."""


def mistake_name(kind: Mistake) -> str:
    return tr(_NAMES[kind])


def mistake_rule(kind: Mistake) -> str:
    """One sentence on how to avoid it."""
    return tr(_RULES[kind])


def find_best_try(board: Board, card: Card | None, cancelled: CancelCheck = None) -> BestTry:
    """The best try for a card of a lost board, or for the whole board. It ends in a jam."""
    moves = best_try(board, card, cancelled)
    end = reduce(Board.play, moves, board)
    if card is not None and cards_on(end, card) and line_to_free(board, card, cancelled) is None:
        return BestTry(moves, end, card, False)
    # The suit stacks are as high as they can get. Digging for a next card shows what stops them.
    wanted = [make_card(rank + 1, suit) for suit, rank in enumerate(end.stacks) if rank < KING]
    own = [other for other in wanted if card is not None and suit_of(other) == suit_of(card)]
    buried = min(own or wanted, key=lambda other: len(cards_on(end, other)))
    jam = best_try(end, buried, cancelled)
    waiting = card if own and card != buried else None
    return BestTry([*moves, *jam], reduce(Board.play, jam, end), buried, True, waiting)


def loss_of(board: Board, cancelled: CancelCheck = None) -> Loss:
    if is_winnable(board, cancelled=cancelled):
        raise BadArgument("the board is not lost")
    return Loss(board, cancelled)


def explain_loss(board: Board, cancelled: CancelCheck = None) -> Remark:
    """What is stuck on a lost board, and why."""
    return _loss(board, loss_of(board, cancelled).reason(), cancelled)


def from_the_start(loss: Remark) -> Remark:
    return loss.then(say("It was lost from the start, by no move of yours."))


def _loss(board: Board, reason: Reason, cancelled: CancelCheck) -> Remark:
    if reason.stuck is None:
        lost = say("The game is lost, though no one card is to blame.")
    elif reason.cause is Cause.OWN_RUN:
        lost = say(
            "The game is lost: the {card} is trapped under a run of its own suit.",
            card=Face(reason.stuck),
        )
    elif reason.cause is Cause.EITHER_OR:
        lost = say(
            "The game is lost: the {card} can never reach its suit stack.", card=Face(reason.stuck)
        )
    else:
        lost = say("The game is lost: the {card} can never be uncovered.", card=Face(reason.stuck))
    lack = _countable_lack(board, reason) or _outcome(board, reason.stuck, cancelled)
    return lost.then(lack)._replace(stuck=reason.stuck)


def _countable_lack(board: Board, reason: Reason) -> Remark | None:
    """Why the run over the stuck card cannot move, if the cards on the table show that.

    A run needs a depot for each card but its head, here as in the message for a refused move.
    """
    run, empty = reason.holders, board.depots.count(None)
    if reason.cause is Cause.CLOGGED and not empty:
        parked = (card for card in board.depots if card is not None)
        return say("The depots are full, and no parked card can ever come down.", also=parked)
    if reason.cause is Cause.OWN_RUN and len(run) - 1 > len(DEPOTS):
        return say_n(
            "The run from the {head} needs {count} empty depot to move, and there are only four.",
            "The run from the {head} needs {count} empty depots to move, and there are only four.",
            len(run) - 1,
            also=run,
            head=Face(run[0]),
        )
    if reason.cause is Cause.OWN_RUN and (higher := next_higher(run[0])) is not None:
        return say(
            "The {higher} lies beneath that run, so its five cards have only four depots to go to.",
            also=run,
            higher=Face(higher),
        )
    if reason.cause is Cause.LONG_RUN and len(run) - 1 > reason.room == empty > 0:
        return say_n(
            "The run from the {head} needs {count} empty depot to move, and you never get more"
            " than the {empty} you have.",
            "The run from the {head} needs {count} empty depots to move, and you never get more"
            " than the {empty} you have.",
            len(run) - 1,
            also=run,
            head=Face(run[0]),
            empty=empty,
        )
    return None


def _outcome(board: Board, stuck: Card | None, cancelled: CancelCheck) -> Remark:
    """What the best try comes to."""
    tried = find_best_try(board, stuck, cancelled)
    if tried.is_about_stacks:
        return say_n(
            "The best try brings {count} more card to the suit stacks, and then jams.",
            "The best try brings {count} more cards to the suit stacks, and then jams.",
            sum(tried.end.stacks) - sum(board.stacks),
        )
    left = cards_on(tried.end, tried.buried)
    return say_n(
        "Even the best try runs out of depots with {count} card still on the {card}.",
        "Even the best try runs out of depots with {count} cards still on the {card}.",
        len(left),
        also=left,
        card=Face(tried.buried),
    )


def name_losing_move(before: Board, move: Move) -> Remark:
    """Say that `move` loses, without the search for a reason."""
    step = Step(before, move)
    if step.act is Act.PARK:
        remark = say("Parking the {card} loses the game.", card=Face(step.card))
    else:
        remark = say("This move of the {card} loses the game.", card=Face(step.card))
    return remark._replace(move=move, kind=MoveKind.LOSING)


def explain_losing_move(
    before: Board, move: Move, cancelled: CancelCheck = None, judge: Judge | None = None
) -> LosingMove:
    """`before` can be won, and after `move` it cannot. The game's `judge` may know that already."""
    after = before.play(move)
    line = _win_that_decides_early(before, cancelled)
    if not line or (judge or Judge(before, cancelled)).is_winnable(after):
        raise BadArgument(f"{move} is not the move that loses")
    loss, kind = Loss(after, cancelled), kind_of_mistake(before, move, cancelled)
    remark = blame(Step(before, move), kind, loss)
    instead = say("There is a better move.").then(explain_hint(before, line))
    return LosingMove(kind, remark, instead, line, _loss(after, loss.reason(), cancelled))


def _win_that_decides_early(board: Board, cancelled: CancelCheck) -> list[Move]:
    """A short win, or no moves. It starts with its first decision, if that wins when made now.

    Failing that, it starts with the first move that prepares the decision. A move that can be
    undone, or goes to a suit stack, would leave the player before the same choice.
    """
    line = short_line(board, cancelled=cancelled) or []
    steps = [step for step in steps_of(board, line) if step.act is not Act.PLAY_UP]
    legal = {Step(board, move).choice: move for move in reversed([*board.moves()])}
    decisions = [step for step in steps if step.commits]
    for step in *decisions[:1], *steps[:1]:
        move = legal.get(step.choice)
        if move == line[0]:
            break
        if move and (rest := short_line(board.play(move), cancelled=cancelled)):
            return [move, *rest]
    return line


def blame(step: Step, kind: Mistake, loss: Loss) -> Remark:
    """Why `step` loses. The remark's `stuck` is the card whose best try shows that."""
    card, higher = Face(step.card), next_higher(step.card)
    if kind is Mistake.NO_WAY_DOWN:
        remark = _blame_parking_for_good(card, higher, loss)
    elif kind is Mistake.RUN_TOO_LONG and higher is not None:
        remark = _blame_building(step, higher, loss)
    else:
        if kind is Mistake.PARKED_TOO_SOON:
            harm = translatable("Parking the {card} loses: you need that depot first.")
        elif step.act is Act.PARK:
            harm = translatable(
                "Parking the {card} loses: its only way down is a spot that another King needs."
            )
        else:
            harm = translatable("This move loses: the {card} takes a spot that another King needs.")
        remark = say(harm, card=card).then(_stranded(loss.reason()))
    return remark._replace(move=step.move, kind=MoveKind.LOSING)


def _blame_parking_for_good(card: Face, higher: Card | None, loss: Loss) -> Remark:
    """A parked card comes down on its next `higher` card, and a King on an empty spot."""
    if higher is None:
        harm = say(
            "Parking the {card} loses: it has no way down, since no spot can then be emptied.",
            card=card,
        )
    elif higher in loss.board.depots:
        harm = say(
            "Parking the {card} loses: it has no way down, since the {higher} stays parked too.",
            card=card,
            higher=Face(higher),
        )
    else:
        return say(
            "Parking the {card} loses: it has no way down, since the {higher} can then never be"
            " uncovered.",
            card=card,
            higher=Face(higher),
        )._replace(stuck=higher)
    return harm.then(_stranded(loss.reason()))


def _blame_building(step: Step, higher: Card, loss: Loss) -> Remark:
    """Building on a run that could stay where it is never hurts, so this one has to move."""
    pile = step.board.pile(step.board.place_of(higher))
    run = runs_of(pile)[-1]
    if step.act is Act.PARK:
        message = translatable(
            "Parking the {card} loses: its only way down is the {onto}, which still has to move."
        )
    elif run == pile:  # A run that covers nothing moves only to empty its spot.
        message = translatable(
            "Putting the {card} on the {onto} loses: a King needs that spot, and emptying it now"
            " takes one more depot."
        )
    else:
        message = translatable(
            "Putting the {card} on the {onto} loses: the {onto} still has to move, and that now"
            " takes one more depot."
        )
    harm = say(message, also=run, card=Face(step.card), onto=Face(higher))
    # A card that stays buried under this very run shows the harm best.
    reason = loss.reason_among(pile[: -len(run)])
    if reason is None or reason.cause is Cause.EITHER_OR:
        reason = loss.reason()
    if reason.stuck is not None and reason.cause is Cause.OWN_RUN and step.card in reason.holders:
        trapped = say("That run is too long ever to move off the {card}.", card=Face(reason.stuck))
        return harm.then(trapped)._replace(stuck=reason.stuck)
    return harm.then(_stranded(reason))


def _stranded(reason: Reason) -> Remark:
    if reason.stuck is None:
        return say("After this move, even the best try jams.")
    if reason.cause is Cause.EITHER_OR:
        message = translatable("After this move, the {card} can never reach its suit stack.")
    else:
        message = translatable("After this move, the {card} can never be uncovered.")
    return say(message, card=Face(reason.stuck))._replace(stuck=reason.stuck)
