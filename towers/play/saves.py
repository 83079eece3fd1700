"""Games that come from elsewhere or go there: slots, files, the clipboard and the previous game."""

from pathlib import Path

from towers.errors import TowersError
from towers.play.dealer import Dealer
from towers.play.events import Events, Notice, Question
from towers.play.keeper import Keeper
from towers.play.tabletop import Tabletop
from towers.rules.deals import parse_deal_number
from towers.rules.game import Game
from towers.storage.files import MAX_BYTES, TOO_LARGE, one_line
from towers.storage.game_record import from_record
from towers.storage.records import ScoreFlag
from towers.storage.saved_games import (
    SLOTS,
    SavedGame,
    Slot,
    SlotState,
    parse_game,
    read_game_file,
    read_slot,
    write_slot,
)

_STATES = {
    SlotState.EMPTY: "(empty)",
    SlotState.DAMAGED: "(damaged)",
    SlotState.UNREADABLE: "(cannot be read)",
    SlotState.NEWER: "(from a newer Towers)",
}


class Saves:
    def __init__(self, table: Tabletop, dealer: Dealer, keeper: Keeper, events: Events) -> None:
        self._table, self._dealer, self._keeper, self._events = table, dealer, keeper, events

    # Slots

    def slot(self, number: int) -> Slot:
        return read_slot(self._keeper.store.folder, number)

    def first_empty(self) -> int:
        return next((n for n in SLOTS if self.slot(n).state is SlotState.EMPTY), SLOTS[0])

    def label(self, slot: Slot) -> str:
        if slot.saved:
            return slot.saved.comment or "(no comment)"
        if slot.state is SlotState.EMPTY:
            return _STATES[slot.state]
        # TOWERS.DAT remembers what a slot held, so the player knows which game is hurt.
        held = self._keeper.profile.comments.get(str(slot.number), "")
        return f"{_STATES[slot.state]} {one_line(held)}".strip()

    def save(self, slot: Slot, comment: str) -> str:
        """Write over the slot as it was seen. Returns the sentence that confirms it."""
        game, key, comment = self._table.game, str(slot.number), one_line(comment)
        self._table.count_time()
        write_slot(self._keeper.store.folder, slot, game, comment)
        game.note_saved()
        self._keeper.change(lambda profile: profile.comments.update({key: comment}))
        self._table.mark(game, ScoreFlag.KEPT)
        self._keeper.keep(game)
        self._keeper.write()
        return f"The game is saved in slot {slot.number}."

    def before_saving(self, slot: Slot) -> str | None:
        """What to ask before this slot is written, if anything."""
        if slot.state is SlotState.EMPTY:
            return None
        held = slot.error or f"Slot {slot.number} holds a game."
        if slot.saved and slot.saved.comment:
            held = f"Slot {slot.number} holds a game: {slot.saved.comment}"
        return f"{held}\n\nReplace it with the game on the table?"

    def game_in(self, slot: Slot) -> SavedGame:
        if slot.saved is None:
            raise TowersError(slot.error or f"Slot {slot.number} is empty.")
        return slot.saved

    def open(self, saved: SavedGame) -> None:
        def load() -> None:
            self._table.load(saved.game)
            if saved.warning:
                self._events.send(Notice(saved.warning))

        game = self._table.game
        if game.unsaved or game.restore_list_unsaved:
            text = "The game on the table is not saved. Replace it?"
            self._events.send(Question(text, "Replace", load))
        else:
            load()

    def open_file(self, path: Path) -> None:
        self.open(read_game_file(path))

    # The clipboard

    def position_text(self) -> str:
        history = self._table.shown
        number = history.number if isinstance(history, Game) else None
        return str(history.board) + (f"# Towers, deal {number}\n" if number else "")

    def paste(self, text: str) -> None:
        """A board, a saved game or a deal number."""
        try:
            if len(text) > MAX_BYTES:
                raise TowersError(TOO_LARGE)
            is_number = len(text) < 40 and text.strip()[-1:].isdecimal()
            pasted = parse_deal_number(text) if is_number else parse_game(text, "The clipboard")
        except TowersError as error:
            raise TowersError(f"The clipboard does not hold a position: {error}") from None
        if isinstance(pasted, int):
            self._dealer.choose(pasted)
        else:
            self.open(pasted)

    # The previous game

    @property
    def has_previous(self) -> bool:
        return self._keeper.profile.previous is not None

    def previous_game(self) -> None:
        """Swap with the game just left, so that neither is lost."""
        if not self.has_previous:
            raise TowersError("There is no previous game.")
        if game := self._previous():
            self._table.return_to(game, self._keeper.profile.previous_lost, swap=True)

    def _previous(self) -> Game | None:
        record, game = self._keeper.profile.previous, None
        faults: list[str] = []
        try:
            game = from_record(record, faults) if record else None
        except TowersError as error:
            faults.append(str(error))
        if faults:
            text = f"The previous game in TOWERS.DAT is damaged: {'; '.join(faults)}."
            self._events.send(Notice(text))
        return game
