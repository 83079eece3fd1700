"""The player's weak point: the commonest kind of losing move in their recent games."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from towers.errors import CancelCheck
from towers.language import tr, trn
from towers.play.coach.losses import mistake_name, mistake_rule
from towers.play.coach.steps import Step, steps_of
from towers.rules.game import Game
from towers.solver.judge import Judge
from towers.solver.mistakes import Mistake, kind_of_mistake
from towers.storage.folder import DataFolder
from towers.storage.ledger import Ledger, PastGame, open_past_games

GAMES_WITH_A_MISTAKE = 50
"""The kinds are counted over this many games that have a losing move."""
RECENT_GAMES = 500
"""How far back those games are looked for."""
FEWEST_GAMES = 5
"""With fewer games that have a losing move, no weak point is named."""


class WeakPoint(NamedTuple):
    kind: Mistake | None
    """None while there are too few games to tell."""
    text: str
    counts: Counter[Mistake]
    """In how many of the recent games each kind was made."""


def losing_moves(game: Game, cancelled: CancelCheck = None) -> list[Step]:
    """The moves that lost a game, in its own line and in those that were taken back."""
    start, found = game.boards[0], {}
    judge = Judge(start, cancelled)
    for line in (game.line, *game.abandoned):
        if (index := judge.losing_move(line.moves)) is not None:
            step = steps_of(start, line.moves[: index + 1])[-1]
            found[step.board] = step
    return list(found.values())


def judge_recent_games(
    folder: DataFolder, ledger: Ledger, known: Mapping[str, str], cancelled: CancelCheck = None
) -> dict[str, str]:
    """What `Learning.judged` should hold. Only the games that `known` lacks go to the solver."""
    recent = ledger.games[: -RECENT_GAMES - 1 : -1]
    unknown = open_past_games(folder, [past for past in recent if _key(past) not in known])
    judged: dict[str, str] = {}
    opened: dict[str, Game] = {}
    for past in recent:
        key = _key(past)
        if key not in known and key not in opened:
            # A damaged game is passed over, so that the next one to open may be an older one.
            opened |= {_key(other): game for other, game in islice(unknown, 1)}
        steps = losing_moves(opened.pop(key), cancelled) if key in opened else []
        kinds = sorted({kind_of_mistake(*step, cancelled).value for step in steps})
        judged[key] = known.get(key, " ".join(kinds))
        if sum(map(bool, judged.values())) == GAMES_WITH_A_MISTAKE:
            break
    return judged


def find_weak_point(judged: Mapping[str, str]) -> WeakPoint:
    games = [[kind for kind in Mistake if kind.value in text.split()] for text in judged.values()]
    counts = Counter(kind for kinds in games for kind in kinds)
    lost = sum(map(bool, games))
    if lost < FEWEST_GAMES:
        text = tr(
            "Too few games to find your weak point. Towers needs {needed} games in which a move"
            " lost, and so far there are {found}.",
            needed=FEWEST_GAMES,
            found=lost,
        )
        return WeakPoint(None, text, counts)
    kind = max(Mistake, key=lambda kind: counts[kind])
    named = tr("Your weak point: {name}. {rule}", name=mistake_name(kind), rule=mistake_rule(kind))
    return WeakPoint(kind, f"{named} {_trend([kind in kinds for kinds in games])}", counts)


def _trend(made: list[bool]) -> str:
    """`made` says for each game, newest first, whether the mistake was made in it."""
    half = len(made) // 2
    now, before = sum(made[:half]), sum(made[half : 2 * half])
    figures = trn(
        "You made it in {now} of your last {count} game, and in {before} of the {count} before.",
        "You made it in {now} of your last {count} games, and in {before} of the {count} before.",
        half,
        now=now,
        before=before,
    )
    trend = tr("It is getting rarer.") if now < before else tr("It is not getting rarer yet.")
    return f"{trend} {figures}"


def _key(past: PastGame) -> str:
    """It changes when a game is played on, so that the game is then judged anew."""
    return f"{past.id} {past.moves} {past.seconds}"
