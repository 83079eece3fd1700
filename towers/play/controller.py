"""The game on the table and every command that changes it, with scoring and resuming."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from towers.errors import TowersError
from towers.play import scores
from towers.rules.board import STACK, Board, Move
from towers.rules.board_text import format_board
from towers.rules.deals import random_deal_number
from towers.rules.game import Game
from towers.rules.shortcuts import automatic_move
from towers.storage import fields
from towers.storage.game_record import from_record, to_record
from towers.storage.profile import Profile
from towers.storage.saved_games import Slot, write_slot

Kind = Literal["move", "step", "deal", "load"]


class Update(NamedTuple):
    """What the picture has to catch up with."""

    kind: Kind
    """A move in play, a step through the history, a deal, or a deal and its replay."""
    boards: Sequence[Board]
    """To be shown one after the other. The last is the game's."""


class Controller:
    def __init__(self, profile: Profile, number: int | None = None) -> None:
        """Resume the game in progress. A deal `number` then acts as New game."""
        self.profile = profile
        self.options: dict[str, Any] = dict(profile.data["options"])
        """This copy's own. Another copy's changes count from the next start."""
        self.listeners: list[Callable[[Update], None]] = []
        self._previous = profile.data["previous"]
        self._previous_lost = profile.data["previous_lost"]
        self.fresh = profile.game is None or number is not None
        """Whether this start deals new cards."""
        self.game = profile.game or Game(number or random_deal_number())
        self._game_changed = self.fresh or bool(profile.problems)
        if profile.game is None:
            self._play_automatic_moves()
        elif number is not None:
            self.new_game(number)

    @property
    def board(self) -> Board:
        return self.game.board

    # Moves

    def play(self, moves: Sequence[Move]) -> None:
        """Make the player's legal moves, and the automatic ones after them."""
        before = self.game.played
        for move in moves:
            self.game.play(move)
            self.game.own_moves = True
        self._play_automatic_moves()
        if self.game.played > before:
            self._changed("move", before + 1)

    def _play_automatic_moves(self) -> None:
        game = self.game
        while self.options["automatic_moves"] and (move := automatic_move(game.board)):
            # Any order ends in the same position, so keep the Restore list if it can be kept.
            if game.can_restore and game.moves[game.played].endswith(STACK):
                move = game.moves[game.played]
            game.play(move)

    def go_to(self, played: int) -> None:
        self.game.go_to(played)
        self._changed("step", self.game.played)

    def take_back(self) -> None:
        self.go_to(self.game.played - 1)

    def restore(self) -> None:
        self.go_to(self.game.played + 1)

    def reset_game(self) -> None:
        self.game.go_to(0)
        self._changed("deal", 0)

    def offer_win(self, line: Sequence[Move]) -> None:
        """Make `line` the Restore list. The game then counts as neither won nor lost."""
        self.game.offer(line)
        self.game.counts = False
        self._mark(scores.CLOSED)
        self._game_changed = True
        self.flush()

    def note_coaching(self) -> None:
        if not self.game.coached:
            self.game.coached = self._game_changed = True
            self._mark(scores.COACHED)

    # Leaving one game for another

    def new_game(self, number: int | None = None) -> None:
        old = self.game
        lost = old.counts and old.unsaved and scores.can_lose(self.profile.data, old.id)
        game = Game(random_deal_number() if number is None else number)
        if lost:
            start = str(old.number or format_board(old.boards[0]))
            self.profile.change(partial(scores.count_loss, game_id=old.id, start=start))
        self._replace(game, lost)
        self._play_automatic_moves()
        self._changed("deal", 0)
        if lost:
            self.flush()

    def load(self, game: Game) -> None:
        """Put a saved game or a typed board on the table. That never counts a loss."""
        game.own_moves, game.saved_at = False, game.fingerprint
        self._replace(game, lost=False)
        if game.moves or game.number:
            self._mark(scores.KEPT)
        self._changed("load", 0)

    def has_previous(self) -> bool:
        return bool(self._previous)

    def previous_game(self) -> None:
        """Swap with the game just left, so that neither is lost."""
        damaged = "The previous game in TOWERS.DAT is damaged: {}."
        problems: list[str] = []
        try:
            game = from_record(self._previous, problems, problems)
        except TowersError as error:
            raise TowersError(damaged.format(error)) from None
        if problems:
            self.profile.notices.append(damaged.format("; ".join(problems)))
        if self._previous_lost:
            self.profile.change(partial(scores.take_back_loss, game_id=game.id))
        self._replace(game, lost=False)
        self._changed("deal", game.played)
        self.flush()

    def _replace(self, game: Game, lost: bool) -> None:
        self._previous, self._previous_lost = to_record(self.game), lost
        self.profile.put("previous", value=self._previous)
        self.profile.put("previous_lost", value=lost)
        self.game = game

    # What is stored

    def save(self, slot: Slot, comment: str) -> None:
        write_slot(self.profile.folder, slot, self.game, comment)
        self.game.saved_at = self.game.fingerprint
        self.profile.put("comments", str(slot.number), value=fields.one_line(comment))
        self._mark(scores.KEPT)
        self._game_changed = True
        self.flush()

    def set_option(self, name: str, value: object) -> None:
        self.options[name] = value
        self.profile.put("options", name, value=value)
        if name == "automatic_moves":
            self.play([])
        self.flush()

    def reset_scores(self) -> None:
        self.profile.change(scores.reset)
        self.flush()

    def register(self, name: str) -> None:
        self.profile.put("registered_to", value=fields.one_line(name))
        self.flush()

    def take_motivator(self) -> bool:
        """Whether the Registration Motivator is due. It is so only once."""
        data = self.profile.data
        if data["registered_to"] or data["motivator_shown"] or not data["won"]:
            return False
        self.profile.put("motivator_shown", value=True)
        self.flush()
        return True

    def claim_resume(self) -> None:
        """Make this the game to resume, though another copy may have stored its own since."""
        self._game_changed = True

    @property
    def dirty(self) -> bool:
        return self._game_changed or self.profile.dirty

    def flush(self) -> bool:
        """Write to disk. Plain moves wait for this, so that a move costs the same in any game."""
        if self._game_changed:
            self.profile.put("game", value=to_record(self.game))
            self._game_changed = False
        return self.profile.flush()

    def _mark(self, letter: str) -> None:
        self.profile.change(partial(scores.mark, game_id=self.game.id, letter=letter))

    def _changed(self, kind: Kind, first_board: int) -> None:
        game = self.game
        self._game_changed = True
        if game.board.won and game.counts:
            game.counts = False
            moves = None if any(game.boards[0].stacks) else game.played
            self.profile.change(
                partial(scores.count_win, game_id=game.id, coached=game.coached, moves=moves)
            )
            self.flush()  # A win is on disk before anyone hears of it.
        for listener in self.listeners:
            listener(Update(kind, game.boards[first_board : game.played + 1]))
