"""A game's review: the move that lost it, and a verdict on each of the player's moves."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from towers.errors import CancelCheck
from towers.language import tr, translatable, trn
from towers.play.coach.hints import purpose
from towers.play.coach.lines import ToldLine, tell_try
from towers.play.coach.losses import (
    LosingMove,
    explain_losing_move,
    explain_loss,
    find_best_try,
    mistake_name,
    mistake_rule,
)
from towers.play.coach.steps import Act, Step, steps_of
from towers.play.remark import MoveKind, Remark, say, say_n, spoken
from towers.rules.board import Board, Move
from towers.rules.cards import Card
from towers.rules.history import History, Line, Mover, count_moves
from towers.solver import ParNotProven
from towers.solver.costs import Costs
from towers.solver.judge import Judge

_LOOK_AHEAD = 30
"""How many moves are searched for the purpose of one. A game can have thousands."""

_DEEDS = {
    Act.PLAY_UP: translatable("You played the {card} to its suit stack."),
    Act.PARK: translatable("You parked the {card}."),
    Act.BUILD: translatable("You put the {card} on the {onto}."),
    Act.SEAT_KING: translatable("You moved the {card} to spot {place}."),
    Act.HOP: translatable("You moved the {card} to depot {place}."),
}
_DEEDS |= {Act.BRING_DOWN: _DEEDS[Act.BUILD], Act.BRING_KING_DOWN: _DEEDS[Act.SEAT_KING]}


@dataclass(frozen=True)
class Moment:
    """One of the player's moves."""

    index: int
    """How many moves come before it."""
    step: Step
    number: int
    """As players count: from 1, without the moves to the suit stacks, which get 0."""
    kind: MoveKind
    remark: Remark
    """True of the position before the move."""
    better: Move | None = None
    """For the losing move, one that starts a short win."""
    cost: int | None = None
    """In a won game, how many of the moves over par are due to it, once that is known."""

    @property
    def move(self) -> Move:
        return self.step.move


class Review(NamedTuple):
    winnable: bool
    """At the start."""
    opening: str
    """How the game went, which verdicts alone can tell."""
    moments: tuple[Moment, ...]
    losing_move: int | None = None
    """Counted from 1 over all the moves."""
    losing: LosingMove | None = None
    instead: tuple[Move, ...] = ()
    """Every legal move in its place that keeps the win."""
    why: str | None = None
    """What is stuck after the losing move, or at the start if that is lost."""
    stuck: Card | None = None
    told_try: ToldLine | None = None
    """The best try for `stuck`, from the position that `why` speaks of."""
    over_par: int | None = None
    """For a won game, once the cost of every move is known."""
    taken_back: Sequence["LostLine"] = ()

    @property
    def best_try(self) -> list[Move]:
        return self.told_try.moves if self.told_try else []

    @property
    def dearest(self) -> tuple[Moment, ...]:
        """The three moments, or fewer, that cost the most moves."""
        dear = (moment for moment in self.moments if moment.cost)
        return tuple(sorted(dear, key=lambda moment: -(moment.cost or 0))[:3])

    @property
    def summary(self) -> str:
        return " ".join([self.opening, *_where_the_moves_went(self)])


class LostLine(NamedTuple):
    """A line that lost the game and was taken back."""

    line: Line
    moment: Moment
    """Its losing move."""
    losing: LosingMove


class _Turn(NamedTuple):
    """A moment that is yet to be judged."""

    at: int
    step: Step
    number: int

    def lost_by(self, losing: LosingMove) -> Moment:
        return Moment(*self, MoveKind.LOSING, losing.remark, losing.better_line[0])


def opening_line(history: History, cancelled: CancelCheck = None) -> str:
    """The first of `review_lines`, which is much quicker to find than the rest."""
    return spoken(_opening(history, *_course(history, Judge(history.boards[0], cancelled))))


def _course(history: History, judge: Judge) -> tuple[bool, int | None]:
    """Whether the game could be won at its start, and the index of the move that lost it."""
    if history.board.won:
        return True, None
    index = judge.losing_move(history.played_line.moves)
    return index is not None or judge.is_winnable(history.boards[0]), index


def _opening(history: History, winnable: bool, index: int | None) -> str:
    moves, total = history.played_line.moves, history.count
    if history.board.won:
        return trn(
            "This game was won in {count} move.", "This game was won in {count} moves.", total
        )
    if not winnable:
        return tr("This game was lost from the start, so no move is to blame.")
    if index is not None:
        number = count_moves(moves[: index + 1])
        return tr("Move {number} of {total} lost the game.", number=number, total=total)
    if not total:
        return tr("This game can be won, and there is no move to review yet.")
    return trn(
        "After {count} move, this game can still be won.",
        "After {count} moves, this game can still be won.",
        total,
    )


def review_game(history: History, cancelled: CancelCheck = None) -> Review:
    """Of the moves on the table. The Restore list counts as a line that was taken back."""
    start, (moves, movers) = history.boards[0], history.played_line
    steps = steps_of(start, moves)
    numbers = accumulate(count_moves([move]) for move in moves)
    turns = [
        _Turn(index, step, number if count_moves([step.move]) else 0)
        for index, (step, number) in enumerate(zip(steps, numbers, strict=True))
        if movers[index] is Mover.PLAYER
    ]
    judge = Judge(start, cancelled)
    winnable, index = _course(history, judge)
    review = Review(winnable, _opening(history, winnable, index), ())
    if not winnable:
        review = review._replace(moments=_while_lost(turns))
        return _with_loss(review, start, explain_loss(start, cancelled), cancelled)

    review = review._replace(
        taken_back=_lost_lines(start, moves, [*history.abandoned, history.line], judge, cancelled)
    )
    if index is None:
        return review._replace(moments=_while_winnable(turns, steps, judge))

    losing = explain_losing_move(*steps[index], cancelled, judge)
    moments = (
        *_while_winnable([turn for turn in turns if turn.at < index], steps, judge),
        *(turn.lost_by(losing) for turn in turns if turn.at == index),
        *_while_lost([turn for turn in turns if turn.at > index]),
    )
    verdicts = judge.judge(steps[index].board)
    instead = tuple(sorted(move for move, keeps_win in verdicts.items() if keeps_win))
    review = review._replace(moments=moments, losing_move=index + 1, losing=losing, instead=instead)
    return _with_loss(review, history.boards[index + 1], losing.loss, cancelled)


def _with_loss(review: Review, board: Board, loss: Remark, cancelled: CancelCheck) -> Review:
    told = tell_try(board, find_best_try(board, loss.stuck, cancelled))
    return review._replace(why=loss.text, stuck=loss.stuck, told_try=told)


def whole_review(history: History, cancelled: CancelCheck = None) -> Review:
    """The review, with the costs of the moves if the game is won and its par can be proven."""
    review = review_game(history, cancelled)
    if history.board.won:
        costs = Costs(history.boards[0], history.played_line.moves)
        with suppress(ParNotProven):
            while costs.work(cancelled):
                pass
            return with_costs(review, costs.costs)
    return review


def with_costs(review: Review, costs: Sequence[int | None]) -> Review:
    """The review of a won game, with the cost of each of its moves that is known."""

    def priced(moment: Moment) -> Moment:
        if not (cost := costs[moment.index]):
            return replace(moment, cost=cost)
        price = say_n("That cost {count} move over par.", "That cost {count} moves over par.", cost)
        return replace(moment, cost=cost, remark=_deed(moment.step).then(price))

    over_par = None if None in costs else sum(filter(None, costs))
    return review._replace(moments=tuple(map(priced, review.moments)), over_par=over_par)


def _where_the_moves_went(review: Review) -> list[str]:
    if review.over_par is None:
        return []
    if not review.over_par:
        return [tr("The win is at par.")]
    over = trn(
        "The win is {count} move over par.", "The win is {count} moves over par.", review.over_par
    )
    return [over] + [
        trn(
            "Move {number} cost {count} move.",
            "Move {number} cost {count} moves.",
            moment.cost or 0,
            number=moment.number,
        )
        for moment in review.dearest
    ]


def _lost_lines(
    start: Board,
    played: Sequence[Move],
    lines: Iterable[Line],
    judge: Judge,
    cancelled: CancelCheck,
) -> list[LostLine]:
    """Those of `lines` that lose, one for each losing move that `played` does not make too."""
    known = {(step.board, step.choice) for step in steps_of(start, played)}
    lost = []
    for line in lines:
        index = None if line.moves == played else judge.losing_move(line.moves)
        if index is None:
            continue
        step = steps_of(start, line.moves)[index]
        if (step.board, step.choice) not in known:
            known.add((step.board, step.choice))
            losing = explain_losing_move(*step, cancelled, judge)
            turn = _Turn(index, step, count_moves(line.moves[: index + 1]))
            lost.append(LostLine(line, turn.lost_by(losing), losing))
    return lost


def review_lines(review: Review) -> list[str]:
    """The review as plain text, with its cards in words. A lost game ends with the best try."""
    lines = [review.opening]
    for moment in review.moments:
        if moment.number and moment.kind is not MoveKind.LOST:
            lines.append(_numbered(moment))
    if review.why:
        lines.append(review.why)
    if (told := review.told_try) and told.plans:
        lines += [f"     {' '.join(plan.moves)}  {plan.remark.text}" for plan in told.plans]
        lines.append(f"     {told.ending.text}")
    if review.losing:
        lines += _lesson(review.losing)
    if spent := _where_the_moves_went(review):
        lines.append(" ".join(spent))
    if review.taken_back:
        lines.append(tr("These moves lost the game, and were taken back:"))
    for lost in review.taken_back:
        lines += [_numbered(lost.moment), *(" " * 9 + line for line in _lesson(lost.losing))]
    return [spoken(line) for line in lines]


def _numbered(moment: Moment) -> str:
    return f"{moment.number:3}. {moment.move}  {moment.remark.text}"


def _lesson(losing: LosingMove) -> list[str]:
    kind = tr("{name}: {rule}", name=mistake_name(losing.kind), rule=mistake_rule(losing.kind))
    return [kind, losing.instead.text]


def _deed(step: Step) -> Remark:
    return say(_DEEDS[step.act], **step.fields)


def _while_lost(turns: list[_Turn]) -> tuple[Moment, ...]:
    lost = say("The game was lost already.")
    return tuple(Moment(*turn, MoveKind.LOST, _deed(turn.step).then(lost)) for turn in turns)


def _while_winnable(turns: list[_Turn], steps: list[Step], judge: Judge) -> tuple[Moment, ...]:
    # The last move is judged first, since earlier searches then stop at what it has proven.
    judged = [judge.judge(turn.step.board) for turn in reversed(turns)][::-1]
    return tuple(
        _kept_the_win(turn, steps[turn.at : turn.at + _LOOK_AHEAD], verdicts)
        for turn, verdicts in zip(turns, judged, strict=True)
    )


def _kept_the_win(turn: _Turn, onward: list[Step], verdicts: dict[Move, bool]) -> Moment:
    """Moves that differ only in which empty place they take count as one, and hops as none."""
    steps = (Step(turn.step.board, move) for move in verdicts)
    choices = {step.choice: step for step in steps if step.act is not Act.HOP}.values()
    losing, total = sum(not verdicts[step.move] for step in choices), len(choices)
    deed = _deed(turn.step)
    if turn.step.commits and 2 * losing > total:
        odds = say_n(
            "Well found: {count} of the {total} moves here loses.",
            "Well found: {count} of the {total} moves here lose.",
            losing,
            total=total,
        )
        return Moment(*turn, MoveKind.FOUND, deed.then(odds))
    if turn.step.commits and losing:
        odds = say_n(
            "That keeps the win, while {count} of the {total} moves here loses.",
            "That keeps the win, while {count} of the {total} moves here lose.",
            losing,
            total=total,
        )
        return Moment(*turn, MoveKind.WINNABLE, deed.then(odds))
    aim = purpose(onward)
    return Moment(*turn, MoveKind.WINNABLE, deed.then(aim) if aim else deed)
