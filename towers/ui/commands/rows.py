"""Where each command stands in the menus. Its menu item, its keys and its button share one row."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import NamedTuple, Union

from towers.language import translatable
from towers.play.commands import COACH_MENU, COMMANDS
from towers.storage.records import DealKind, PointerMode
from towers.ui.commands.actions import Actions


class Row(NamedTuple):
    """A command of the window. It is disabled while the Session refuses the command of its id."""

    id: str
    label: str
    """The menu item's text. An ampersand stands before the mnemonic."""
    run: Callable[[Actions], object]
    keys: tuple[str, ...] = ()
    """Its shortcuts, such as "ctrl+s". The menu shows the first."""


class Option(NamedTuple):
    """A menu item for an option: a tick, or one of several radio items if it has a value."""

    field: str
    """The name of the field of `Options` that it sets."""
    label: str
    value: Enum | None = None

    @property
    def id(self) -> str:
        return f"{self.field}={self.value.value}" if self.value else self.field


class Submenu(NamedTuple):
    id: str
    label: str
    items: list["Item"]


Item = Union[Row, Option, Submenu, None]  # noqa: UP007
"""An entry of a menu. None is a separator."""


def _command(id: str) -> Row:
    """The row for a command of the Session that needs no dialog."""
    return Row(id, COMMANDS[id].label, lambda do: do.session.run(id), COMMANDS[id].keys)


def _dialog(id: str, label: str, dialog: str, *keys: str) -> Row:
    return Row(id, label, lambda do: do.open_dialog(dialog), keys)


BUTTONS = [_command(id) for id in ("take_back", "restore", "reset", "new")]
_FILE: list[Item] = [
    _dialog("load", translatable("&Load game…"), "slots.LoadDialog", "ctrl+o"),
    _dialog("save", translatable("&Save game…"), "slots.SaveDialog", "ctrl+s"),
    Row("exit", translatable("E&xit"), Actions.exit),
]
_OPTIONS: list[Item] = [
    Option("automatic_moves", translatable("&Automatic moves")),
    Option("mode", translatable("&Click"), PointerMode.CLICK),
    Option("mode", translatable("&Drag"), PointerMode.DRAG),
]
_HELP: list[Item] = [
    Row("help", translatable("&Help"), Actions.help, ("F1",)),
    _dialog("about", translatable("&About"), "about.AboutDialog"),
]
MENU_BAR = [
    Submenu("file", translatable("&File"), _FILE),
    Submenu("game", translatable("&Game"), [*BUTTONS, _command("reset_scores")]),
    Submenu("options", translatable("&Options"), _OPTIONS),
    Submenu("help", translatable("&Help"), _HELP),
]

_COACH: list[Item] = [
    *map(_command, COACH_MENU),
    Row("learn", translatable("&Learn…"), Actions.learn),
    None,
    Option("verdict", translatable("&Tell me if I can still win")),
    Option("neighbours", translatable("Mark &neighbours")),
]
_KINDS: list[Item] = [
    Option("new_games", translatable("&Any deal"), DealKind.ANY),
    Option("new_games", translatable("&Winnable"), DealKind.WINNABLE),
    Option("new_games", translatable("&Easy: two depots are enough"), DealKind.EASY),
    Option("new_games", translatable("&Medium: three depots are needed"), DealKind.MEDIUM),
    Option("new_games", translatable("&Hard: all four are needed"), DealKind.HARD),
]
_MORE: list[Item] = [
    _dialog("today", translatable("&Today's deal…"), "deals.CalendarDialog"),
    _dialog("deal", translatable("Choose a &deal…"), "deals.ChooseDealDialog"),
    Submenu("new_games", translatable("&New games are"), _KINDS),
    None,
    _command("previous"),
    Row("past_games", translatable("Past &games…"), Actions.past_games),
    _dialog("statistics", translatable("&Statistics…"), "statistics.StatisticsDialog"),
    None,
    Row("copy", translatable("&Copy position"), Actions.copy_position, ("ctrl+c",)),
    Row("paste", translatable("&Paste position"), Actions.paste_position, ("ctrl+v",)),
    Row("open_file", translatable("&Open a file…"), Actions.open_file),
    None,
    Row("settings", translatable("S&ettings…"), Actions.settings),
]
TOWERS = {"coach": _COACH, "more": _MORE}
"""The menus that the two towers drawn on the table open, by each tower's id."""

_KEYS_ONLY: list[Item] = [
    _command("take_back_turn"),
    Row("full_screen", "", Actions.full_screen, ("F11",)),
    Row("larger_text", "", lambda do: do.appearance.change_text(1), ("ctrl+plus",)),
    Row("smaller_text", "", lambda do: do.appearance.change_text(-1), ("ctrl+minus",)),
    Row("normal_text", "", lambda do: do.appearance.change_text(0), ("ctrl+0",)),
]


def _rows(items: Iterable[Item]) -> Iterator[Row]:
    for item in items:
        if isinstance(item, Submenu):
            yield from _rows(item.items)
        elif isinstance(item, Row):
            yield item


ROWS = {row.id: row for row in _rows([*MENU_BAR, *_COACH, *_MORE, *_KEYS_ONLY])}
BY_KEY = {key: row for row in ROWS.values() for key in row.keys}
