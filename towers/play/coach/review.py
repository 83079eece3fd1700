"""A game's review: the move that lost it, and a verdict on each of the player's moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import accumulate
from typing import NamedTuple

from towers.errors import CancelCheck
from towers.play.coach.losses import explain_losing_move, explain_loss
from towers.play.coach.steps import Act, Step, compose, count, steps_of
from towers.play.remark import MoveKind, Remark, spoken
from towers.rules.board import Board, Move
from towers.rules.cards import Card
from towers.rules.history import History, Line, Mover, count_moves
from towers.solver import is_winnable, judge_game, judge_moves
from towers.solver.mistakes import find_losing_move


@dataclass(frozen=True)
class Moment:
    """One of the player's moves."""

    index: int
    """How many moves come before it."""
    move: Move
    kind: MoveKind
    better: Move | None
    """For the losing move, one that starts a short win."""
    remark: Remark
    """True of the position before the move."""
    number: int
    """As players count: from 1, without the moves to the suit stacks, which get 0."""


class Review(NamedTuple):
    winnable: bool
    """At the start."""
    losing_move: int | None
    """Counted from 1 over all the moves."""
    instead: tuple[Move, ...]
    """Every legal move in its place that keeps the win."""
    why: str | None
    """What is stuck after the losing move, or at the start if that is lost."""
    stuck: Card | None
    summary: str
    moments: tuple[Moment, ...]
    taken_back: Sequence["LostLine"] = ()


class LostLine(NamedTuple):
    """A line that lost the game and was taken back."""

    line: Line
    moment: Moment
    """Its losing move."""
    loss: Remark
    """What is stuck after that move."""


class _Turn(NamedTuple):
    """A moment that is yet to be judged."""

    at: int
    step: Step
    number: int

    def moment(self, kind: MoveKind, remark: Remark, better: Move | None = None) -> Moment:
        return Moment(self.at, self.step.move, kind, better, remark, self.number)


def review_game(history: History, cancelled: CancelCheck = None) -> Review:
    """Of the moves on the table. The Restore list counts as a line that was taken back."""
    start, played = history.boards[0], history.played_line
    own = [mover is Mover.PLAYER for mover in played.movers]
    others = [*history.abandoned, history.line]
    review = _review_line(start, played.moves, own, cancelled)
    return review._replace(taken_back=_lost_lines(start, played.moves, others, cancelled))


def _review_line(
    start: Board, moves: Sequence[Move], own: Sequence[bool], cancelled: CancelCheck = None
) -> Review:
    """`own` tells for each move whether the player made it."""
    steps = steps_of(start, moves)
    counted = accumulate(count_moves([move]) for move in moves)
    turns = [
        _Turn(index, step, number if count_moves([step.move]) else 0)
        for index, (step, number) in enumerate(zip(steps, counted, strict=True))
    ]
    players = [turn for turn, is_own in zip(turns, own, strict=True) if is_own]

    if not is_winnable(start, cancelled=cancelled):
        loss, moments = explain_loss(start, cancelled), _while_lost(players, cancelled)
        summary = "This game was lost from the start, so no move is to blame."
        return Review(False, None, (), loss.text, loss.stuck, summary, moments)
    index = find_losing_move(start, moves, cancelled)
    if index is None:
        summary = _no_mistake(reduce(Board.play, moves, start), count_moves(moves))
        return Review(True, None, (), None, None, summary, _while_winnable(players, cancelled))

    losing = turns[index]
    mistake = explain_losing_move(*losing.step, cancelled)
    moments = (
        *_while_winnable([turn for turn in players if turn.at < index], cancelled),
        *([losing.moment(MoveKind.LOSING, mistake.remark, mistake.better)] if own[index] else []),
        *_while_lost([turn for turn in players if turn.at > index], cancelled),
    )
    verdicts = judge_moves(losing.step.board, cancelled)
    instead = tuple(sorted(move for move, keeps_win in verdicts.items() if keeps_win))
    total, doing = count_moves(moves), losing.step.words.doing
    summary = f"Move {losing.number} of {total} lost the game: {doing}."
    return Review(True, index + 1, instead, mistake.loss.text, mistake.loss.stuck, summary, moments)


def _lost_lines(
    start: Board, played: Sequence[Move], lines: Iterable[Line], cancelled: CancelCheck = None
) -> list[LostLine]:
    """Those of `lines` that lose, one for each losing move that `played` does not make too."""
    known = {(step.board, step.choice) for step in steps_of(start, played)}
    lost = []
    for line in lines:
        index = find_losing_move(start, line.moves, cancelled)
        if index is None:
            continue
        step = steps_of(start, line.moves)[index]
        if (step.board, step.choice) not in known:
            known.add((step.board, step.choice))
            mistake = explain_losing_move(*step, cancelled)
            turn = _Turn(index, step, count_moves(line.moves[: index + 1]))
            moment = turn.moment(MoveKind.LOSING, mistake.remark, mistake.better)
            lost.append(LostLine(line, moment, mistake.loss))
    return lost


def review_lines(review: Review) -> list[str]:
    """The review as plain text, with its cards in words. It ends where the game is lost."""
    lines = [review.summary]
    for moment in review.moments:
        if moment.number and moment.kind is not MoveKind.LOST:
            lines.append(_numbered(moment))
    if review.why:
        lines.append(review.why)
    if review.taken_back:
        lines.append("These moves lost the game, and were taken back:")
        lines += [_numbered(lost.moment) for lost in review.taken_back]
    return [spoken(line) for line in lines]


def _numbered(moment: Moment) -> str:
    return f"{moment.number:3}. {moment.move}  {moment.remark.text}"


def _while_winnable(turns: list[_Turn], cancelled: CancelCheck) -> tuple[Moment, ...]:
    judged = judge_game([turn.step.board for turn in turns], cancelled)
    return tuple(_kept_the_win(*pair) for pair in zip(turns, judged, strict=True))


def _while_lost(turns: list[_Turn], cancelled: CancelCheck) -> tuple[Moment, ...]:
    explain = cache(partial(explain_loss, cancelled=cancelled))  # A lost game goes in circles.
    return tuple(turn.moment(MoveKind.LOST, explain(turn.step.board)) for turn in turns)


def _kept_the_win(turn: _Turn, verdicts: dict[Move, bool]) -> Moment:
    """Moves that differ only in which empty place they take count as one, and hops as none."""
    steps = (Step(turn.step.board, move) for move in verdicts)
    choices = {step.choice: step for step in steps if step.act is not Act.HOP}.values()
    losing = [step for step in choices if not verdicts[step.move]]
    did, odds = turn.step.words.did, f"{len(losing)} of the {len(choices)} moves here"
    if turn.step.commits and 2 * len(losing) > len(choices):
        remark = compose(f"Well found: {odds} lose, and you {did}, which keeps the win.")
        return turn.moment(MoveKind.FOUND, remark)
    if not losing:
        danger = "No move loses here."
    elif len(losing) == 1:
        danger = f"Only 1 of the {len(choices)} moves here loses: {losing[0].words.doing}."
    else:
        danger = f"{odds} lose."
    return turn.moment(MoveKind.WINNABLE, compose(f"You {did}, which keeps the win.", danger))


def _no_mistake(end: Board, moves: int) -> str:
    if end.won:
        return f"This game was won in {count(moves, 'move')}."
    if not moves:
        return "This game can be won, and there is no move to review yet."
    return f"After {count(moves, 'move')}, this game can still be won."
