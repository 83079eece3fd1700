"""Count wins and losses in the data of TOWERS.DAT, each game once.

Every function may run twice, on the data in memory and again on the file, where another copy may
have counted the same game. So each one decides from the data that it is given.
"""

from towers.storage.files import Json

# Marks in data["counted"], by game id.
CLOSED = "c"  # Won, or shown: it counts nothing more.
LOST = "l"
COACHED = "h"  # Loading an earlier save does not undo a hint.
KEPT = "k"  # It is in a file, and may come back at any time.

# Letters in data["statistics"]["results"], one a game.
WON_ALONE, WON_COACHED = "W", "w"
LOST_WINNABLE, LOST_UNWINNABLE, LOST_UNJUDGED = "L", "l", "?"
TAKEN_BACK = "-"  # Holds its place, so that an index always means the same game.

# These keep the file well under its limit of 1 MB.
MOST_RECENT, MOST_KEPT, MOST_UNJUDGED, MOST_LAST_LOSSES = 200, 10_000, 2_000, 10


def mark(data: Json, game_id: str, letter: str) -> None:
    counted = data["counted"]
    counted[game_id] = counted.pop(game_id, "").replace(letter, "") + letter
    kept = [key for key, marks in counted.items() if KEPT in marks]
    recent = [key for key, marks in counted.items() if KEPT not in marks]
    for key in kept[:-MOST_KEPT] + recent[:-MOST_RECENT]:
        del counted[key]


def count_win(data: Json, game_id: str, coached: bool, moves: int | None) -> None:
    """`moves` is None for a game that did not start from a whole deck."""
    marks = data["counted"].get(game_id, "")
    if CLOSED in marks:
        return
    mark(data, game_id, CLOSED)
    data["won"] += 1
    statistics = data["statistics"]
    statistics["results"] += WON_COACHED if coached or COACHED in marks else WON_ALONE
    if moves is not None:
        statistics["fewest_moves"] = min(moves, statistics["fewest_moves"] or moves)


def can_lose(data: Json, game_id: str) -> bool:
    return not {CLOSED, LOST} & set(data["counted"].get(game_id, ""))


def count_loss(data: Json, game_id: str, start: str) -> None:
    """`start` is the deal number or the board, for the solver to judge when someone asks."""
    if not can_lose(data, game_id):
        return
    mark(data, game_id, LOST)
    data["lost"] += 1
    statistics = data["statistics"]
    index = len(statistics["results"])
    statistics["results"] += LOST_UNJUDGED
    _add(statistics["unjudged"], str(index), start, MOST_UNJUDGED)
    _add(statistics["last_losses"], game_id, index, MOST_LAST_LOSSES)


def take_back_loss(data: Json, game_id: str) -> None:
    """After Reset scores there is no loss to take back, but the game may be lost anew."""
    if game_id in data["counted"]:
        data["counted"][game_id] = data["counted"][game_id].replace(LOST, "")
    index = data["statistics"]["last_losses"].pop(game_id, None)
    if index is not None:
        data["lost"] = max(0, data["lost"] - 1)
        _set_result(data["statistics"], index, TAKEN_BACK)


def judge(data: Json, key: str, start: str, winnable: bool | None) -> None:
    """Record the solver's verdict on a forfeited deal. None: its entry makes no sense."""
    statistics = data["statistics"]
    if statistics["unjudged"].get(key) == start:
        del statistics["unjudged"][key]
        if winnable is not None and key.isdecimal():
            _set_result(statistics, int(key), LOST_WINNABLE if winnable else LOST_UNWINNABLE)


def reset(data: Json) -> None:
    data["won"] = data["lost"] = 0
    data["statistics"].update(results="", fewest_moves=None, unjudged={}, last_losses={})


def _set_result(statistics: Json, index: int, letter: str) -> None:
    results = statistics["results"]
    if 0 <= index < len(results):
        statistics["results"] = results[:index] + letter + results[index + 1 :]
    statistics["unjudged"].pop(str(index), None)


def _add(entries: Json, key: str, value: object, most: int) -> None:
    entries[key] = value
    for oldest in list(entries)[:-most]:
        del entries[oldest]
