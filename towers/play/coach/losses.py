"""Why a game is lost, and why one move loses it."""

from typing import NamedTuple

from towers.errors import BadArgument, CancelCheck
from towers.play.coach.hints import advise
from towers.play.coach.steps import Act, Step, compose, count, steps_of, symbol, the
from towers.play.remark import MoveKind, Remark
from towers.rules.board import DEPOTS, SPOTS, Board, Move
from towers.rules.cards import Card, make_card, next_higher, rank_of, suit_of
from towers.solver import is_winnable, short_line
from towers.solver.reasons import Cause, Loss, Reason, runs_of, why_lost


class LosingMove(NamedTuple):
    remark: Remark
    """The move, why it loses, and a better one. It is true of the board before the move."""
    better: Move
    """It starts a short win."""
    loss: Remark
    """What is stuck on the board after the move."""


def explain_loss(board: Board, cancelled: CancelCheck = None) -> Remark:
    """What is stuck on a lost board, and why."""
    reason = why_lost(board, cancelled)
    if reason is None:
        raise BadArgument("the board is not lost")
    return _loss(reason)


def from_the_start(loss: Remark) -> Remark:
    return loss._replace(text=f"{loss.text} It was lost from the start, by no move of yours.")


def explain_losing_move(before: Board, move: Move, cancelled: CancelCheck = None) -> LosingMove:
    """`before` can be won, and after `move` it cannot."""
    after = before.play(move)
    line = _win_that_decides_early(before, cancelled)
    if not line or is_winnable(after, cancelled=cancelled):
        raise BadArgument(f"{move} is not the move that loses")
    step, loss = Step(before, move), Loss(after, cancelled)
    reason, win = loss.reason(), steps_of(before, line)
    harm = compose(f"{step.words.doing} loses.")
    if reason.stuck is not None:
        harm = _HARMS[step.act](step, loss, _first_miss(loss, win, reason))
    instead = f"Instead, {advise(win).plan}"
    remark = compose(harm.text, instead, also=harm.cards, stuck=harm.stuck)
    remark = remark._replace(move=move, kind=MoveKind.LOSING, better=line[0])
    return LosingMove(remark, line[0], _loss(reason))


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


def _stuck(reason: Reason) -> Card:
    assert reason.stuck is not None
    return reason.stuck


def _loss(reason: Reason) -> Remark:
    if reason.cause is Cause.TOGETHER:
        return compose("The game is lost.", _lack(reason))
    card = symbol(_stuck(reason))
    if reason.cause is Cause.OWN_RUN:
        headline = f"The game is lost: the {card} is trapped under a long run of its own suit."
    elif reason.under_own_run:
        headline = f"The game is lost: the {card} is trapped under a run of its own suit."
    elif reason.cause is Cause.EITHER_OR:
        headline = f"The game is lost: the {card} can never reach its suit stack."
    else:
        headline = f"The game is lost: the {card} can never be uncovered."
    marked = *reason.holders, *reason.parked
    return compose(headline, _lack(reason), also=marked, stuck=reason.stuck)


def _first_miss(loss: Loss, win: list[Step], usual: Reason) -> Reason:
    """The reason of the first card that the win plays up and the move strands, if it is plain."""
    if usual.cause is Cause.OWN_RUN:
        return usual
    played_up = (step.card for step in win if step.act is Act.PLAY_UP)
    card = next(card for card in played_up if card in loss.reach.stuck)
    miss = loss.reason_among([card])
    return miss if miss and miss.is_plain else usual


def _harm_of_parking(step: Step, loss: Loss, reason: Reason) -> Remark:
    loses, higher = f"{step.words.doing} loses", next_higher(step.card)
    fits = any(step.board.takes(spot, step.card) for spot in SPOTS)
    if fits and higher is not None:
        harm = f"it can come down only on the {symbol(higher)}, which still has to move"
    elif fits:
        harm = "it can come down only to a spot that another King needs"
    elif reason.cause is Cause.CLOGGED:
        text = (
            f"{loses}: it fills the last depot, and no parked card can ever come down, so the"
            f" {symbol(_stuck(reason))} stays buried."
        )
        return compose(text, also=reason.parked, stuck=reason.stuck)
    elif step.card in loss.reach.parked:
        harm = f"{_no_place(loss.board, step.card)}, it can never come down"
    elif higher is None:
        harm = "it ties up a depot before a spot is empty for it"
    else:
        harm = f"it ties up a depot before the {symbol(higher)} can take it"
    return compose(f"{loses}: {harm}, so {_shortage(reason)}.", stuck=reason.stuck)


def _no_place(board: Board, card: Card) -> str:
    higher = next_higher(card)
    if higher is None:
        return "with no spot ever empty"
    if higher in board.depots:
        return f"with the {symbol(higher)} stuck in a depot"
    return f"with the {symbol(higher)} buried for good"


def _harm_of_building(step: Step, loss: Loss, reason: Reason) -> Remark:
    """Building on a run that could stay where it is never hurts, so this one has to move."""
    buried = loss.reason_among(step.board.pile(step.target))
    if buried and step.card in buried.holders:
        reason = buried
    stuck = symbol(_stuck(reason))
    if reason is not buried:
        harm = f"it lengthens a run that still has to move, so {_shortage(reason)}"
    elif reason.cause is Cause.OWN_RUN:
        harm = f"it traps the {stuck} under a run of its own suit, too long ever to move"
    elif reason.cause is Cause.LONG_RUN and reason.needed <= len(DEPOTS):
        harm = (
            f"the longer run needs {reason.needed} empty depots to move off the {stuck},"
            f" and you can never have more than {reason.room}"
        )
    else:
        harm = (
            f"that run still has to move off the {stuck}, and with one more card you can never"
            " spare the depots for it"
        )
    run = runs_of(loss.board.pile(step.target))[-1]
    return compose(f"{step.words.doing} loses: {harm}.", also=run, stuck=reason.stuck)


def _harm_of_seating(step: Step, loss: Loss, reason: Reason) -> Remark:
    """A King in a spot that no other King needs never hurts."""
    harm = "it takes a spot that another King needs"
    return compose(f"{step.words.doing} loses: {harm}, so {_shortage(reason)}.", stuck=reason.stuck)


def _shortage(reason: Reason) -> str:
    stuck = symbol(_stuck(reason))
    if reason.cause is Cause.CLOGGED:
        return f"no depot can ever be emptied, and the {stuck} stays buried"
    if reason.cause in (Cause.LONG_RUN, Cause.DEEP) and reason.needed <= len(DEPOTS):
        return f"you never get the {reason.needed} depots to free the {stuck}"
    return f"too few depots are left to free the {stuck}"


_HARMS = {Act.PARK: _harm_of_parking, Act.BUILD: _harm_of_building, Act.SEAT_KING: _harm_of_seating}
"""Every other move can be undone or goes to a suit stack, and so cannot lose."""


def _lack(reason: Reason) -> str:
    """It follows a sentence that names the stuck card, and calls that card "it"."""
    if reason.cause is Cause.TOGETHER:
        return "Each suit alone could be finished, but not all four."
    holders, room = reason.holders, reason.room
    run, needed = _run_words(holders), count(reason.needed, "empty depot")
    match reason.cause:
        case Cause.OWN_RUN:
            return f"{run} cannot go up before it, and would need {needed} to move away."
        case Cause.CLOGGED:
            return f"{run} needs {needed} to move off it, and no parked card can ever come down."
        case Cause.LONG_RUN if reason.needed > len(DEPOTS):
            return f"{run} is too long to move off it, and never gets its turn on its suit stack."
        case Cause.LONG_RUN:
            return f"{run} needs {needed} to move off it, {_no_more_than(reason)}."
        case Cause.DEEP:
            return f"{the(*holders)} over it need a depot each, {_no_more_than(reason)}."
        case Cause.GROWS:
            return (
                f"{run} needs {needed} to move off it, but you get that room only by adding the"
                f" {_next_lower(holders[-1])}, and then it needs more."
            )
        case Cause.SQUEEZE:
            return (
                f"To move off it, {run} needs {needed} and {_place_for(holders[0])},"
                " and you can never have both at once."
            )
        case Cause.TOO_LATE if room:
            return (
                f"{run} needs {needed} to move off it, and by the time you get down to that run"
                f" you have {room} at most."
            )
        case Cause.TOO_LATE:
            return (
                f"However you dig, the depots are full by the time you get down to {run},"
                f" which needs {needed} to move."
            )
        case Cause.EITHER_OR:
            return (
                f"You can uncover it, or play its suit up to the {_next_lower(_stuck(reason))},"
                " but there are too few depots to do both."
            )


def _run_words(run: tuple[Card, ...]) -> str:
    if len(run) == 1:
        return the(run[0])
    return f"the run from {the(run[0])} down"


def _no_more_than(reason: Reason) -> str:
    if len(reason.parked) == 1:
        return f"but {the(*reason.parked)} can never leave its depot"
    if reason.parked:
        return f"but {the(*reason.parked)} can never leave the depots"
    if reason.cause is Cause.LONG_RUN:
        return f"and you can never have more than {reason.room}"
    return f"and at most {reason.room} can ever be freed for them"


def _next_lower(card: Card) -> str:
    return symbol(make_card(rank_of(card) - 1, suit_of(card)))


def _place_for(card: Card) -> str:
    higher = next_higher(card)
    return "an empty spot" if higher is None else f"{the(higher)} to go on"
