"""The game as the search sees it: whole runs, each known by the bit of its highest card."""

from towers.rules.board import Board
from towers.rules.cards import DECK, KING, Card, next_higher, rank_of, suit_of

Position = tuple[int, int, int]
Step = tuple[int, Position]

BIT = [1 << 14 * suit_of(card) + 14 - rank_of(card) for card in DECK]
CARDS = sum(BIT)
KINGS = sum(BIT[48:])
CROWNS = KINGS >> 1
SUIT = {1 << n: 0x3FFF << n - n % 14 for n in range(56)}
LOWER = {bit: suit & -(bit << 1) for bit, suit in SUIT.items()}


def heads_of(spot: tuple[Card, ...]) -> list[int]:
    heads = [BIT[c] for n, c in enumerate(spot) if n == 0 or spot[n - 1] != next_higher(c)]
    if spot and rank_of(spot[0]) == KING:
        heads[0] >>= 1
    return heads


def position_of(board: Board) -> Position:
    spots = [heads_of(spot) for spot in board.spots if spot]
    heads = sum(map(sum, spots))
    tops = sum(spot[-1] for spot in spots)
    held = sum(BIT[card] for card in board.depots if card is not None)
    loose = CARDS & ~heads
    return heads, tops, held & loose + (tops << 1)


class Model:
    def __init__(self, board: Board, depots: int) -> None:
        self.depots = depots
        self.under = {1 << 14 * suit: 0 for suit in range(4)}
        self.blockers = 0
        for spot in board.spots:
            below = covered = 0
            for head in heads_of(spot):
                self.under[head] = below
                if covered & LOWER[head]:
                    self.blockers |= head
                below = head
                covered |= head

    def lift(self, heads: int, tops: int, held: int, head: int) -> Position:
        leaving = head
        while leaving:
            head = leaving & -leaving
            top = self.under[head]
            heads ^= head
            tops ^= head | top
            leaving ^= head
            if not heads & LOWER[head]:
                rest = heads & SUIT[head]
                lowest = rest and 1 << rest.bit_length() - 1
                held &= ~(LOWER[lowest] if rest else SUIT[head])
                leaving |= lowest & tops
            if top:
                if lower := heads & LOWER[top]:
                    held &= ~((lower & -lower) - top)
                else:
                    leaving |= top
        return heads, tops, held

    def steps(self, heads: int, tops: int, held: int) -> list[Step]:
        free = self.depots - held.bit_count()
        spare = tops.bit_count() < 10
        landing = (CARDS & ~heads) + (tops << 1)
        found = []
        todo = tops
        if spare and held & KINGS:
            todo &= KINGS
            for crown in (1, 1 << 14, 1 << 28, 1 << 42):
                if held & crown << 1:
                    lower = heads & LOWER[crown]
                    left = held & ~((lower & -lower) - crown)
                    found.append((crown, (heads | crown, tops | crown, left)))
        if spare or not (held | tops) & KINGS:
            todo &= CARDS
        while todo:
            head = todo & -todo
            todo ^= head
            lower = heads & LOWER[head]
            run = (lower & -lower) - head & CARDS
            length = run.bit_count()
            if length > free + 1:
                continue
            if head & landing:
                found.append((head, self.lift(heads, tops, held, head)))
            elif head & KINGS and spare:
                found.append((head, self.lift(heads | head >> 1, tops | head >> 1, held, head)))
            elif length <= free:
                found.append((head, self.lift(heads, tops, held | run, head)))
        return found
