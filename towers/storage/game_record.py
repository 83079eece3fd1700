"""Turn a game into its record, and back by replaying the moves against the rules."""

import zlib
from collections.abc import Sequence

import towers
from towers.errors import TowersError
from towers.rules.board import STACK, Board, IllegalMove, Move
from towers.rules.game import Game
from towers.rules.history import LONGEST_ABANDONED, MOST_ABANDONED, History, Line, Mover
from towers.storage.files import Damaged
from towers.storage.records import GameRecord

_FACTS = ("counts", "shown", "own_moves", "coached", "take_backs", "saved_at", "saved_line")
_MOVERS = {mover.value: mover for mover in Mover}
_LONGEST_WORD = 40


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
        **{key: getattr(game, key) for key in _FACTS},
    )


def from_record(record: GameRecord, faults: list[str]) -> Game:
    """As much of the game as is sound, and in `faults` what is not.

    Raises Damaged if even its start is wrong.
    """
    game = Game(_start(record))
    if record.moves is None:
        faults.append('it has no "moves"')
    line = _line(record.moves or "", record.by)
    try:
        game.follow(line)
    except IllegalMove as error:
        faults.append(f"at move {game.played + 1}, {error}")
    if record.played is not None:
        if record.played > len(line.moves):
            faults.append(f'"played" is {record.played}, but there are {len(line.moves)} moves')
        game.go_to(record.played)

    for key in _FACTS:
        setattr(game, key, getattr(record, key))
    checksum = zlib.crc32(repr((game.boards[0], game.moves)).encode())
    game.id, game.day = record.id[:_LONGEST_WORD] or f"{checksum:x}", record.day[:_LONGEST_WORD]
    game.seconds = record.seconds
    game.counts &= game.number is not None and not game.boards[-1].won
    texts = record.abandoned[-MOST_ABANDONED:]
    game.abandoned = [_legal_part(game.boards[0], text) for text in texts]
    return game


def _start(record: GameRecord) -> int | Board:
    if record.deal is not None:
        return record.deal
    if record.board is None:
        raise Damaged('it has neither a "deal" nor a "board"')
    try:
        return towers.read_board("\n".join(record.board))
    except TowersError as error:
        raise Damaged(f'its "board" is wrong: {error}') from None


def _usual_movers(moves: Sequence[Move]) -> list[Mover]:
    return [Mover.AUTOMATIC if move.endswith(STACK) else Mover.PLAYER for move in moves]


def _letters(moves: Sequence[Move], movers: Sequence[Mover]) -> str:
    return "" if list(movers) == _usual_movers(moves) else "".join(m.value for m in movers)


def _line(text: str, letters: str) -> Line:
    moves = text.lower().split()
    sound = len(letters) == len(moves) and set(letters) <= set(_MOVERS)
    movers = [_MOVERS[letter] for letter in letters] if sound else _usual_movers(moves)
    return Line(tuple(moves), tuple(movers))


def _legal_part(start: Board, text: str) -> Line:
    moves, _, letters = text.partition("/")
    history = History(start)
    for move, mover in zip(*_line(moves[: 3 * LONGEST_ABANDONED], letters), strict=True):
        if not history.board.allows(move):
            break
        history.play(move, mover)
    return history.line
