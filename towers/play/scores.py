"""What a win, a forfeit or a return does to the scores and the past games. Each game counts once.

Every function may run twice, on the profile in memory and again on the file, where another copy may
have counted the same game. So each one decides from the profile that it is given.
"""

from dataclasses import replace

from towers.storage.past_games import Entry, GameEntry, Result, Score, ScoresReset, entry_for
from towers.storage.records import GameRecord, Profile, ScoreFlag

# These keep the file well under its limit of 1 MB.
MOST_RECENT, MOST_KEPT = 200, 10_000


def mark(profile: Profile, game_id: str, *new: ScoreFlag, without: ScoreFlag | None = None) -> None:
    counted = profile.counted
    counted[game_id] = [m for m in counted.pop(game_id, []) if m not in (*new, without)] + [*new]
    kept = [key for key, marks in counted.items() if ScoreFlag.KEPT in marks]
    recent = [key for key, marks in counted.items() if ScoreFlag.KEPT not in marks]
    for key in kept[:-MOST_KEPT] + recent[:-MOST_RECENT]:
        del counted[key]


def win(profile: Profile, game: GameEntry) -> list[Entry]:
    if game.counts and ScoreFlag.CLOSED not in _marks(profile, game):
        profile.won += 1
        mark(profile, game.id, ScoreFlag.CLOSED, ScoreFlag.WON)
        game = replace(game, score=Score.WON)
    return [_as_known(profile, game)]


def leave(profile: Profile, game: GameEntry, forfeited: bool) -> list[Entry]:
    """The game leaves the table, and becomes the previous one."""
    marks = _marks(profile, game)
    again = ScoreFlag.BACK in marks and ScoreFlag.WON not in marks
    lost = again or (forfeited and not marks & {ScoreFlag.CLOSED, ScoreFlag.LOST})
    if lost:
        profile.lost += 1
        mark(profile, game.id, ScoreFlag.LOST, without=ScoreFlag.BACK)
        game = replace(game, score=Score.LOST)
    if lost or (ScoreFlag.LOST in marks and game.result is Result.UNFINISHED):
        game = replace(game, result=Result.LOST)
    profile.previous_lost = lost
    if game.result is Result.WON and ScoreFlag.WON in marks:
        return []  # It was added when it was won.
    return [_as_known(profile, game)]


def take_back_loss(profile: Profile, game: GameEntry) -> list[Entry]:
    """The player is back in a game whose loss stands in the scores."""
    if ScoreFlag.BACK in _marks(profile, game):
        return []
    profile.take_back_loss(game.id)
    mark(profile, game.id, ScoreFlag.LOST, ScoreFlag.BACK)
    return [replace(game, score=Score.LOSS_TAKEN_BACK)]


def put_in_progress(
    profile: Profile, mine: GameRecord, known: GameRecord | None, date: str
) -> list[Entry]:
    """Make `mine` the game to resume, unless it is untouched and another copy's is not.

    `known` is the one that this copy last read or wrote. Any other goes to the past games.
    """
    stored = profile.game or mine
    theirs = stored.own_moves and _play(stored) not in (known and _play(known), _play(mine))
    if theirs and not mine.own_moves:
        return []
    profile.game = replace(mine, unknown=stored.unknown if stored.id == mine.id else {})
    result = Result.SHOWN if stored.shown else Result.UNFINISHED
    marks = _marks(profile, stored)
    if ScoreFlag.LOST in marks and ScoreFlag.BACK not in marks:
        result = Result.LOST
    return [entry_for(stored, result, date)] if theirs else []


def reset(profile: Profile, date: str) -> list[Entry]:
    profile.reset_scores()
    for marks in profile.counted.values():
        marks[:] = [m for m in marks if m is not ScoreFlag.BACK]
    return [ScoresReset(date)]


def _play(game: GameRecord) -> tuple[object, ...]:
    """What the player did. A copy that only adds time or the Coach's mark has not played."""
    return game.id, game.moves, game.played, game.abandoned


def _marks(profile: Profile, game: GameRecord) -> set[ScoreFlag]:
    return set(profile.counted.get(game.id, ()))


def _as_known(profile: Profile, game: GameEntry) -> GameEntry:
    """Loading an earlier save undoes neither a hint nor a shown win."""
    marks = _marks(profile, game)
    shown = ScoreFlag.SHOWN in marks and game.result is Result.WON
    result = Result.SHOWN if shown else game.result
    return replace(game, result=result, coached=game.coached or ScoreFlag.COACHED in marks)
