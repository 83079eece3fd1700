"""Explain to the player why a move is refused."""

from towers.play.remark import Face, Remark, say, say_n
from towers.rules.board import DEPOTS, SPOTS, STACK, Board, Place
from towers.rules.cards import Card, make_card, next_higher, suit_of
from towers.rules.shortcuts import carry, click, run_from


def explain_refusal(board: Board, card: Card, target: Place | None) -> Remark:
    """Say why `card` cannot go to `target`, or with None, why a click finds no place for it.

    If the move of a whole run would be legal, the option "Move whole runs" must be off. The
    player is then told that the card is covered.
    """
    source = board.place_of(card)
    if source == STACK:
        return say("The {card} is on its suit stack, and cards never leave it.", card=Face(card))
    run = run_from(board, card)
    if not run or (click(board, card) if target is None else carry(board, card, target)):
        return _covered(board, card)
    if target is None:
        return _nowhere_to_go(board, run)
    if target == source:
        return say("The {card} is there already.", card=Face(card))
    if not board.takes(target, card):
        return _wrong_place(board, card, target)
    return _too_long(run, lands=target in SPOTS)


def _covered(board: Board, card: Card) -> Remark:
    pile = board.pile(board.place_of(card))
    cover = pile[pile.index(card) + 1 :]
    if len(cover) == 1:
        return say(
            "Only a top card moves, and the {top} covers the {card}.",
            top=Face(cover[0]),
            card=Face(card),
        )
    return say_n(
        "Only a top card moves, and {count} card covers the {card}.",
        "Only a top card moves, and {count} cards cover the {card}.",
        len(cover),
        card=Face(card),
        also=cover,
    )


def _wrong_place(board: Board, card: Card, target: Place) -> Remark:
    if target == STACK:
        wanted = make_card(board.stacks[suit_of(card)] + 1, suit_of(card))
        return say("A suit stack is built in order, and the {card} comes next.", card=Face(wanted))
    if target in DEPOTS:
        return say("A depot holds only one card.", also=board.pile(target))
    if not board.pile(target):
        return say("An empty spot takes only a King.")
    higher = next_higher(card)
    if higher is None:
        return say("The {card} goes only on an empty spot.", card=Face(card))
    return say("The {card} goes only on the {higher}.", card=Face(card), higher=Face(higher))


def _too_long(run: tuple[Card, ...], lands: bool) -> Remark:
    """Say how many empty depots a run needs: one a card, less one if the run `lands` on a spot."""
    needed = len(run) - 1 if lands else len(run)
    remark = say_n(
        "This run needs {count} empty depot.",
        "This run needs {count} empty depots.",
        needed,
        also=run,
    )
    return remark.then(say("There are only four.")) if needed > len(DEPOTS) else remark


def _nowhere_to_go(board: Board, run: tuple[Card, ...]) -> Remark:
    card, higher = Face(run[0]), next_higher(run[0])
    if len(run) > 1:
        return _too_long(run, lands=any(board.takes(spot, run[0]) for spot in SPOTS))
    if run[0] not in board.depots:
        if higher is None:
            return say("No depot is empty, and the {card} goes only on an empty spot.", card=card)
        return say(
            "No depot is empty, and the {card} goes only on the {higher} in a spot.",
            card=card,
            higher=Face(higher),
        )
    if higher is None:
        return say(
            "The {card} waits for an empty spot, or for its turn on its suit stack.", card=card
        )
    return say(
        "The {card} waits until the {higher} is on top of a spot, "
        "or for its turn on its suit stack.",
        card=card,
        higher=Face(higher),
    )
