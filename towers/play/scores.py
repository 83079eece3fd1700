"""What a win, a forfeit or a return does to the scores and the past games. Each game counts once.

Each function changes a profile, and most return the entries to add to the past games. Each runs
twice: on the profile in memory, and later on the one read from the file, where another running
Towers may have counted the same game. So each decides only from the profile that it is given.
"""

from dataclasses import replace

from towers.rules.game import Game
from towers.storage.past_games import Entry, GameEntry, Result, Score, ScoresReset, entry_for
from towers.storage.records import GameRecord, Profile, ScoreFlag

# How many games' flags are remembered: of games that are in no file, and of those that are.
# These limits keep TOWERS.DAT well under its limit of 1 MB.
MOST_RECENT, MOST_KEPT = 200, 10_000


def mark(profile: Profile, game_id: str, *new: ScoreFlag, without: ScoreFlag | None = None) -> None:
    """Add flags to a game, and forget the flags of the oldest games beyond the limits."""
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
    return [_with_flags(profile, game)]


def leave(profile: Profile, game: GameEntry, forfeited: bool) -> list[Entry]:
    """Record a game that another replaces. If the player gave it up, count one loss."""
    marks = _marks(profile, game)
    # Returning to a lost game took its loss back, so leaving it unwon counts that loss again.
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
        return []  # `win` has added it to the past games already.
    return [_with_flags(profile, game)]


def take_back_loss(profile: Profile, game: GameEntry) -> list[Entry]:
    """The player returns to a game that was counted as lost, so that loss no longer counts."""
    if ScoreFlag.BACK in _marks(profile, game):
        return []
    profile.take_back_loss(game.id)
    mark(profile, game.id, ScoreFlag.LOST, ScoreFlag.BACK)
    return [replace(game, score=Score.LOSS_TAKEN_BACK)]


def put_in_progress(
    profile: Profile, mine: GameRecord, known: GameRecord | None, date: str
) -> list[Entry]:
    """Store `mine` as the game to resume at the next start.

    `known` is the game that this process last read or wrote. If the profile holds different play,
    another running Towers put it there. That game stays if the player has made no move in `mine`
    since. Otherwise it goes to the past games, so it is not lost.
    """
    stored, last_seen = profile.game or mine, known and _progress(known)
    changed_elsewhere = _progress(stored) not in (last_seen, _progress(mine))
    theirs = changed_elsewhere and stored.own_moves
    if (changed_elsewhere and _progress(mine) == last_seen) or (theirs and not mine.own_moves):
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


def was_coached(profile: Profile, game: Game | GameRecord) -> bool:
    """Whether the Coach has helped with this game, or with any other save or record of it."""
    return game.coached or ScoreFlag.COACHED in profile.counted.get(game.id, ())


def _progress(game: GameRecord) -> tuple[object, ...]:
    """The parts of a record that change when the player moves, unlike its time or its flags."""
    return game.id, game.moves, game.played, game.abandoned


def _marks(profile: Profile, game: GameRecord) -> set[ScoreFlag]:
    return set(profile.counted.get(game.id, ()))


def _with_flags(profile: Profile, game: GameEntry) -> GameEntry:
    """Mark the entry as coached or shown if the game ever was, even after the save it came from."""
    marks = _marks(profile, game)
    shown = ScoreFlag.SHOWN in marks and game.result is Result.WON
    result = Result.SHOWN if shown else game.result
    return replace(game, result=result, coached=was_coached(profile, game))
