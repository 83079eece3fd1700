"""Bring the JSON of an older release up to this one's format.

Saved games of format 1 need no change: format 2 only adds keys to them.
"""

from contextlib import suppress

from towers.storage.files import Damaged, Json
from towers.storage.game_record import from_record
from towers.storage.past_games import Entry, Result, entry_of
from towers.storage.records import Profile


def format_of(stored: Json) -> int:
    """The format number of a file's JSON. Without a sensible one, it is taken for the oldest."""
    number = str(stored.get("format")).strip().removesuffix(".0")
    return max(1, int(number)) if number.isdecimal() and len(number) < 16 else 1


def migrate_profile(stored: Json) -> Json:
    """TOWERS.DAT in today's format, without its "format" key."""
    stored = dict(stored)
    if format_of(stored) == 1:
        _profile_from_1(stored)
    stored.pop("format", None)
    return stored


def first_past_games(profile: Profile, stored_format: int) -> list[Entry]:
    """The entries that start the list of past games: format 1's one previous game, if any."""
    with suppress(Damaged):  # The player hears of the damage on asking for the previous game.
        if stored_format == 1 and profile.previous and profile.previous.own_moves:
            entry = entry_of(from_record(profile.previous, []))
            if profile.previous_lost:
                entry.result = Result.LOST
            return [entry]
    return []


def _profile_from_1(stored: Json) -> None:
    """Change a profile of format 1 to format 2, in place. Its statistics move to `earlier`."""
    if "statistics" in stored:
        earlier = stored["earlier"] = stored.pop("statistics")
        # Format 1 counted the 52 moves to the suit stacks in a win's length. Format 2 does not.
        if isinstance(earlier, dict) and str(earlier.get("fewest_moves")).isdecimal():
            earlier["fewest_moves"] = max(0, int(earlier["fewest_moves"]) - 52)
        # Format 1 left "previous_lost" set when Reset scores had erased that loss.
        if isinstance(earlier, dict) and earlier.get("last_losses") == {}:
            stored["previous_lost"] = False
    for key in ("game", "previous"):
        if stored.get(key) == {}:
            stored[key] = None
