"""One row for each command. Its menu item, its keys and its button all come from that row."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, Union

from towers.storage.records import Animation, DealKind, PointerMode

if TYPE_CHECKING:  # The menus show before the Session is imported.
    from towers.ui.commands.actions import Actions


class Command(NamedTuple):
    id: str
    label: str
    """An ampersand stands before the mnemonic."""
    run: Callable[["Actions"], object]
    keys: tuple[str, ...] = ()
    """As `platform.shortcut` names them. The menu shows the first."""
    enabled: Callable[["Actions"], bool] = lambda do: True


class Option(NamedTuple):
    """A tick, or one of several radio items if it has a value."""

    field: str
    """Of `Options`."""
    label: str
    value: Enum | None = None

    @property
    def id(self) -> str:
        return f"{self.field}={self.value.value}" if self.value else self.field


class Submenu(NamedTuple):
    id: str
    label: str
    items: list["Item"]


Item = Union[Command, Option, Submenu, None]  # noqa: UP007
"""None is a separator."""


def _played(do: "Actions") -> bool:
    return do.session.shown.can_take_back


def _restorable(do: "Actions") -> bool:
    return do.session.shown.can_restore


def _own_game_shows(do: "Actions") -> bool:
    """Under a practice or a past game it lies hidden, and must not be saved or forfeited."""
    review = do.session.reviewer.open
    return not (do.session.practice.task or (review and review.past))


def _can_hint(do: "Actions") -> bool:
    return not (do.session.board.won or do.session.reviewer.open)


def _can_go_back(do: "Actions") -> bool:
    return _can_hint(do) and _played(do)


def _can_show(do: "Actions") -> bool:
    return _can_hint(do) and do.session.shown is do.session.game


def _can_review(do: "Actions") -> bool:
    return bool(do.session.game.moves) and _own_game_shows(do)


def _has_previous(do: "Actions") -> bool:
    return do.session.saves.has_previous


_BACK, _FORTH = ("ctrl+t", "ctrl+z"), ("ctrl+r", "ctrl+y", "ctrl+shift+z")
BUTTONS = [
    Command("take_back", "&Take back move", lambda do: do.session.take_back(), _BACK, _played),
    Command("restore", "&Restore move", lambda do: do.session.restore(), _FORTH, _restorable),
    Command("reset", "Reset &game", lambda do: do.session.table.reset(), ("ctrl+g",), _played),
    Command(
        "new", "&New game", lambda do: do.session.dealer.new_game(), ("ctrl+n",), _own_game_shows
    ),
]
_FILE: list[Item] = [
    Command("load", "&Load game…", lambda do: do.load_game(), ("ctrl+o",)),
    Command("save", "&Save game…", lambda do: do.save_game(), ("ctrl+s",), _own_game_shows),
    Command("exit", "E&xit", lambda do: do.exit()),
]
_GAME: list[Item] = [
    *BUTTONS,
    Command("reset_scores", "Reset &scores", lambda do: do.session.reset_scores()),
]
_OPTIONS: list[Item] = [
    Option("automatic_moves", "&Automatic moves"),
    Option("mode", "&Click", PointerMode.CLICK),
    Option("mode", "&Drag", PointerMode.DRAG),
]
_HELP: list[Item] = [
    Command("help", "&Help", lambda do: do.help(), ("F1",)),
    Command("about", "&About", lambda do: do.about()),
]
MENU_BAR = [
    Submenu("file", "&File", _FILE),
    Submenu("game", "&Game", _GAME),
    Submenu("options", "&Options", _OPTIONS),
    Submenu("help", "&Help", _HELP),
]

_COACH: list[Item] = [
    Command("hint", "&Hint", lambda do: do.session.coach.hint(), ("ctrl+h",), _can_hint),
    Command(
        "go_back",
        "&Back to where I could win",
        lambda do: do.session.coach.go_back(),
        enabled=_can_go_back,
    ),
    Command("show_win", "&Show me the win", lambda do: do.session.coach.show_win(), (), _can_show),
    None,
    Command("review", "&Review game", lambda do: do.session.reviewer.start(), (), _can_review),
    Command("practise", "&Practise my mistakes", lambda do: do.session.practice.start()),
    None,
    Option("verdict", "&Tell me if I can still win"),
    Option("neighbours", "Mark &neighbours"),
]
_KINDS: list[Item] = [
    Option("new_games", "&Any deal", DealKind.ANY),
    Option("new_games", "&Winnable", DealKind.WINNABLE),
    Option("new_games", "&Easy: two depots are enough", DealKind.EASY),
    Option("new_games", "&Medium: three depots are needed", DealKind.MEDIUM),
    Option("new_games", "&Hard: all four are needed", DealKind.HARD),
]
_SPEEDS: list[Item] = [
    Option("animation", "&Off", Animation.OFF),
    Option("animation", "&Fast", Animation.FAST),
    Option("animation", "&Normal", Animation.NORMAL),
]
_MORE: list[Item] = [
    Command("today", "&Today's deal…", lambda do: do.calendar()),
    Command("choose_deal", "Choose a &deal…", lambda do: do.choose_deal()),
    Submenu("new_games", "&New games are", _KINDS),
    None,
    Command(
        "previous", "P&revious game", lambda do: do.session.saves.previous_game(), (), _has_previous
    ),
    Command("past_games", "Past &games…", lambda do: do.past_games()),
    Command("statistics", "&Statistics…", lambda do: do.statistics()),
    None,
    Command("copy", "&Copy position", lambda do: do.copy_position(), ("ctrl+c",)),
    Command("paste", "&Paste position", lambda do: do.paste_position(), ("ctrl+v",)),
    Command("open_file", "&Open a file…", lambda do: do.open_file()),
    None,
    Option("whole_runs", "Move &whole runs"),
    Option("moves_and_time", "Show &moves and time"),
    Option("four_colour", "&Four-colour deck"),
    Command("choose_deck", "Choose a dec&k…", lambda do: do.choose_deck()),
    Submenu("animation", "&Animation", _SPEEDS),
]
TOWERS = {"coach": _COACH, "more": _MORE}
"""By the ids in `layout.TOWER_COLUMNS`."""

_KEYS_ONLY: list[Item] = [
    Command("take_back_turn", "", lambda do: do.session.take_back_turn(), ("BackSpace",), _played),
    Command("full_screen", "", lambda do: do.full_screen(), ("F11",)),
    Command("larger_text", "", lambda do: do.looks.change_text(1), ("ctrl+plus",)),
    Command("smaller_text", "", lambda do: do.looks.change_text(-1), ("ctrl+minus",)),
    Command("normal_text", "", lambda do: do.looks.change_text(0), ("ctrl+0",)),
]


def _commands(items: Iterable[Item]) -> Iterator[Command]:
    for item in items:
        if isinstance(item, Submenu):
            yield from _commands(item.items)
        elif isinstance(item, Command):
            yield item


COMMANDS = {row.id: row for row in _commands([*MENU_BAR, *_COACH, *_MORE, *_KEYS_ONLY])}
BY_KEY = {key: row for row in COMMANDS.values() for key in row.keys}
