"""Games that come from elsewhere or go there: slots, files, the clipboard and the previous game."""

from pathlib import Path
from typing import NamedTuple

from towers.errors import TowersError
from towers.language import tr, translatable
from towers.play.dealer import Dealer
from towers.play.events import Notice, Question
from towers.play.remark import Remark
from towers.play.tabletop import Tabletop
from towers.rules.deals import parse_deal_number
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
    SlotState.EMPTY: translatable("(empty)"),
    SlotState.DAMAGED: translatable("(damaged)"),
    SlotState.UNREADABLE: translatable("(cannot be read)"),
    SlotState.NEWER: translatable("(from a newer Towers)"),
}


class ListedSlot(NamedTuple):
    """A slot as Save game and Load game show it."""

    slot: Slot
    label: str

    @property
    def question_before_saving(self) -> str | None:
        slot = self.slot
        if slot.state is SlotState.EMPTY:
            return None
        held = slot.error or tr("Slot {slot} holds a game.", slot=slot.number)
        if slot.saved and slot.saved.comment:
            held = tr("Slot {slot} holds a game: {comment}", slot=slot.number, comment=self.label)
        return held + "\n\n" + tr("Replace it with the game on the table?")

    def saved_game(self) -> SavedGame:
        """The game in this slot. Raises TowersError if there is none to load."""
        if self.slot.saved is None:
            raise TowersError(self.slot.error or tr("Slot {slot} is empty.", slot=self.slot.number))
        return self.slot.saved


class Saves:
    def __init__(self, table: Tabletop, dealer: Dealer) -> None:
        self._table, self._dealer = table, dealer

    def slot(self, number: int | None) -> ListedSlot:
        """Read a save slot. With None, take the first empty one, or slot 1 if none is empty."""
        if number is None:
            slots = (read_slot(self._table.folder, each) for each in SLOTS)
            number = next((s.number for s in slots if s.state is SlotState.EMPTY), SLOTS[0])
        slot = read_slot(self._table.folder, number)
        if slot.saved:
            return ListedSlot(slot, slot.saved.comment or tr("(no comment)"))
        # TOWERS.DAT remembers what a slot held, so the player knows which game is damaged.
        comments = {} if slot.state is SlotState.EMPTY else self._table.autosave.profile.comments
        held = one_line(comments.get(str(number), ""))
        return ListedSlot(slot, f"{tr(_STATES[slot.state])} {held}".strip())

    def save(self, slot: Slot, comment: str) -> str:
        """Save the game in `slot`, and return the sentence that confirms it."""
        table, key, comment = self._table, str(slot.number), one_line(comment)
        table.count_time()
        write_slot(table.folder, slot, table.game, comment)
        table.game.note_saved()
        table.autosave.change(lambda profile: profile.comments.update({key: comment}))
        table.flag(table.game, ScoreFlag.KEPT)
        table.autosave.keep(table.game)
        table.autosave.write()
        return tr("The game is saved in slot {slot}.", slot=slot.number)

    def load(self, saved: SavedGame) -> None:
        table = self._table

        def load() -> None:
            table.load(saved.game)
            if saved.choice:
                table.tell(Remark(saved.choice))
            if saved.warning:
                table.events.send(Notice(saved.warning))

        if table.game.unsaved or table.game.restore_list_unsaved:
            text = tr("The game on the table is not saved. Replace it?")
            table.events.send(Question(text, tr("Replace"), load))
        else:
            load()

    def open_file(self, path: Path) -> None:
        self.load(read_game_file(path))

    def paste(self, text: str) -> None:
        """Open the board, the saved game or the deal number that `text` holds."""
        try:
            if len(text) > MAX_BYTES:
                raise TowersError(tr(TOO_LARGE))
            is_number = len(text) < 40 and text.strip()[-1:].isdecimal()
            pasted = parse_deal_number(text) if is_number else parse_game(text, tr("The clipboard"))
        except TowersError as error:
            message = tr("The clipboard does not hold a position: {cause}", cause=error)
            raise TowersError(message) from None
        if isinstance(pasted, int):
            self._dealer.choose(pasted)
        else:
            self.load(pasted)

    def previous_game(self) -> None:
        """Swap with the game just left, so that neither is lost."""
        profile, game = self._table.autosave.profile, None
        faults: list[str] = []
        try:
            game = from_record(profile.previous, faults) if profile.previous else None
        except TowersError as error:
            faults.append(str(error))
        if faults:
            text = tr("The previous game is damaged: {cause}.", cause=faults[0])
            self._table.events.send(Notice(text))
        if game:
            self._table.return_to(game, profile.previous_lost, swap=True)
