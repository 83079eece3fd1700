"""Bring the JSON of an older release up to this one's format.

Saved games of format 1 need no change: format 2 only adds keys to them.
"""

from towers.storage.files import Json


def format_of(stored: Json) -> int:
    """The format number of a file's JSON. Without a sensible one, it is taken for the oldest."""
    return _count(stored.get("format")) or 1


def migrate_profile(stored: Json) -> Json:
    """TOWERS.DAT in today's format, without its "format" key."""
    stored = dict(stored)
    if format_of(stored) == 1:
        _profile_from_1(stored)
    stored.pop("format", None)
    return stored


def _profile_from_1(stored: Json) -> None:
    """Change a profile of format 1 to format 2, in place. Its statistics move to `earlier`."""
    if "statistics" in stored:
        statistics, before = stored.pop("statistics"), stored.get("earlier")
        if isinstance(statistics, dict):
            # Format 1 counted the 52 moves to the suit stacks in a win's length. Format 2 does not.
            if (fewest := _count(statistics.get("fewest_moves"))) is not None:
                statistics["fewest_moves"] = max(0, fewest - 52)
            # Format 1 left "previous_lost" set when Reset scores had erased that loss.
            if statistics.get("last_losses") == {} and not (before and stored.get("lost")):
                stored["previous_lost"] = False
            # Towers 1 has written over a format 2 file. It kept "earlier", and counted afresh.
            if isinstance(before, dict):
                statistics = _joined(before, statistics)
        stored["earlier"] = statistics
    for key in ("game", "previous"):
        if stored.get(key) == {}:
            stored[key] = None


def _joined(first: Json, second: Json) -> Json:
    """Two sets of format 1 statistics as one. The indexes into the second's results move up."""
    results = [str(part.get("results", "")) for part in (first, second)]
    fewest = (_count(part.get("fewest_moves")) for part in (first, second))

    def moved(index: object) -> object:
        number = _count(index)
        return index if number is None else number + len(results[0])

    unjudged = {str(moved(index)): deal for index, deal in _object(second, "unjudged").items()}
    losses = {game: moved(index) for game, index in _object(second, "last_losses").items()}
    return {
        **first,
        **second,
        "results": "".join(results),
        "fewest_moves": min((moves for moves in fewest if moves is not None), default=None),
        "unjudged": _object(first, "unjudged") | unjudged,
        "last_losses": _object(first, "last_losses") | losses,
    }


def _count(value: object) -> int | None:
    """A whole number from 0 up, also if written as 12.0 or "12". None for anything else."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 16 else None


def _object(stored: Json, key: str) -> Json:
    value = stored.get(key)
    return value if isinstance(value, dict) else {}
