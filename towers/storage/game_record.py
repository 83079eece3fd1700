"""Turn a Game into the GameRecord that is stored, and back by replaying its moves."""

import zlib
from collections.abc import Sequence

import towers
from towers.errors import TowersError, excerpt
from towers.language import tr
from towers.rules.board import STACK, Board, IllegalMove, Move
from towers.rules.game import Game
from towers.rules.history import LONGEST_ABANDONED, MOST_ABANDONED, History, Line, Mover
from towers.storage.codec import OUT_OF_RANGE
from towers.storage.files import Damaged
from towers.storage.records import GameRecord

_COPIED = ("counts", "shown", "own_moves", "coached", "take_backs", "saved_at", "saved_line")
"""The attributes that a Game and its record have in common."""
_MOVERS = {mover.value: mover for mover in Mover}
_LONGEST_ID = 40
"""The most characters kept of an id or a day, so an edited save cannot swell other files."""


def to_record(game: Game) -> GameRecord:
    return GameRecord(
        deal=game.number,
        board=None if game.number else str(game.boards[0]).splitlines(),
        moves=" ".join(game.moves),
        played=game.played,
        by=_letters(game.moves, game.movers),
        abandoned=[f"{' '.join(line.moves)}/{_letters(*line)}" for line in game.abandoned],
        id=game.id,
        day=game.day,
        seconds=int(game.seconds),
        **{key: getattr(game, key) for key in _COPIED},
    )


def from_record(record: GameRecord, faults: list[str]) -> Game:
    """Rebuild the game up to its first illegal move, and add whatever is wrong to `faults`.

    Raises Damaged if the record has no usable deal or board.
    """
    game = Game(_start(record))
    if record.moves is None:
        faults.append(tr("{key} is missing", key='"moves"'))
    line = _line(record.moves or "", record.by)
    try:
        game.follow(line)
    except IllegalMove:
        number, move = game.played + 1, excerpt(line.moves[game.played])
        faults.append(tr("at move {number}, {move} is not a legal move", number=number, move=move))
    if record.played is not None:
        if record.played > len(line.moves):
            played, most = record.played, len(line.moves)
            faults.append(tr(OUT_OF_RANGE, key='"played"', value=played, least=0, most=most))
        game.go_to(record.played)

    for key in _COPIED:
        setattr(game, key, getattr(record, key))
    # A record without an id gets the same one at every load, so that it is counted only once.
    checksum = zlib.crc32(repr((game.boards[0], game.moves)).encode())
    game.id, game.day = record.id[:_LONGEST_ID] or f"{checksum:x}", record.day[:_LONGEST_ID]
    game.seconds = record.seconds
    game.counts &= game.number is not None and not game.boards[-1].won
    texts = record.abandoned[-MOST_ABANDONED:]
    game.abandoned = [_legal_part(game.boards[0], text) for text in texts]
    return game


def _start(record: GameRecord) -> int | Board:
    if record.deal is not None:
        return record.deal
    if record.board is None:
        raise Damaged(tr("{key} is missing", key='"deal"'))
    try:
        return towers.read_board("\n".join(record.board))
    except TowersError as error:
        raise Damaged(tr("its board is wrong: {cause}", cause=error)) from None


def _usual_movers(moves: Sequence[Move]) -> list[Mover]:
    return [Mover.AUTOMATIC if move.endswith(STACK) else Mover.PLAYER for move in moves]


def _letters(moves: Sequence[Move], movers: Sequence[Mover]) -> str:
    """Who made each move, a letter a move. Empty if `_usual_movers` would guess them all."""
    return "" if list(movers) == _usual_movers(moves) else "".join(m.value for m in movers)


def _line(text: str, letters: str) -> Line:
    moves = text.lower().split()
    sound = len(letters) == len(moves) and set(letters) <= set(_MOVERS)
    movers = [_MOVERS[letter] for letter in letters] if sound else _usual_movers(moves)
    return Line(tuple(moves), tuple(movers))


def _legal_part(start: Board, text: str) -> Line:
    """Read an abandoned line of play, stored as "moves/letters", up to its first illegal move."""
    moves, _, letters = text.partition("/")
    history = History(start)
    for move, mover in zip(*_line(moves[: 3 * LONGEST_ABANDONED], letters), strict=True):
        if not history.board.allows(move):
            break
        history.play(move, mover)
    return history.line
