"""The figures of the Statistics window and of the calendar, derived from the past games."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from towers.storage.ledger import Ledger
from towers.storage.past_games import Result
from towers.storage.records import Profile

CHARTED = 50
"""How many of the latest games a chart shows."""


@dataclass(frozen=True)
class Statistics:
    won: int
    lost: int
    outcomes: list[bool]
    """True for a win and False for a loss, oldest first. Winning a known deal again is left out."""
    streak: int
    """Wins in a row up to now, or losses as a negative number."""
    best_streak: int
    worst_streak: int
    won_alone: int
    """The wins without advice from the Coach."""
    fewest_moves: int | None
    over_par: list[int]
    """By how many moves each win missed the shortest possible, where known, oldest first."""
    forfeits_winnable: int
    forfeits_judged: int
    """The games given up whose deal the solver has judged, as winnable or not."""


def summarise(profile: Profile, ledger: Ledger) -> Statistics:
    games = ledger.scored_games(profile)
    outcomes = [game.won for game in games]
    verdicts = [game.winnable for game in games if not game.won and game.winnable is not None]
    streaks = [sum(1 if won else -1 for _ in run) for won, run in groupby(outcomes)]
    return Statistics(
        won=profile.won,
        lost=profile.lost,
        outcomes=outcomes,
        streak=streaks[-1] if streaks else 0,
        best_streak=max([0, *streaks]),
        worst_streak=-min([0, *streaks]),
        won_alone=len([game for game in games if game.won and not game.coached]),
        fewest_moves=ledger.fewest_moves(profile),
        over_par=[game.over_par for game in games if game.over_par is not None],
        forfeits_winnable=verdicts.count(True),
        forfeits_judged=len(verdicts),
    )


def days_played(ledger: Ledger) -> dict[str, bool]:
    """For each date whose daily deal was played, whether it was won."""
    days: dict[str, bool] = {}
    for game in ledger.games:
        if game.day:
            days[game.day] = days.get(game.day, False) or game.result is Result.WON
    return days


def daily_streak(won: Collection[str], today: date) -> int:
    """How many daily deals in a row were won. An unwon today does not end the streak yet."""
    day = today if today.isoformat() in won else today - timedelta(1)
    streak = 0
    while day.isoformat() in won:
        day, streak = day - timedelta(1), streak + 1
    return streak
