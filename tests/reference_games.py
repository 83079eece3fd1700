"""The reference's lost and won games, with their checks. The benchmark runs those on every game."""

from coach_claims import lying_on
from lost_games import boards_of, games_in
from towers.rules.board import STACK
from towers.rules.cards import card_name
from towers.rules.deals import deal
from towers.solver.costs import Costs
from towers.solver.mistakes import find_losing_move, kind_of_mistake
from towers.solver.tries import best_try, line_to_free

LOST_GAMES, WON_GAMES = games_in("lost-games.jsonl"), games_in("won-games.jsonl")


def check_lost_game(game):
    """The losing move, its kind, and after it the best try for the board and each covered card."""
    start, moves = deal(game["deal"]), game["moves"].split()
    index = find_losing_move(start, moves)
    assert index + 1 == game["losing_move"]
    before, lost = boards_of(start, moves)[index : index + 2]
    assert kind_of_mistake(before, moves[index]).value == game["mistake"]
    assert sum(boards_of(lost, best_try(lost, None))[-1].stacks) == game["most_up"]
    for card in (card for spot in lost.spots for card in spot[:-1]):
        end, freeing = boards_of(lost, best_try(lost, card))[-1], line_to_free(lost, card)
        if fewest := game["fewest_on"].get(card_name(card)):
            assert len(lying_on(end, card)) == fewest, card_name(card)
            assert None not in end.depots and freeing is None, card_name(card)
        else:
            assert sum(end.stacks) == game["most_up"], card_name(card)
            *covered, free = (lying_on(board, card) for board in boards_of(lost, freeing))
            assert all(covered) and not free, card_name(card)


def check_won_game(game):
    moves = game["moves"].split()
    costs = costs_of(deal(game["deal"]), moves)
    counted = [cost for cost, move in zip(costs, moves, strict=True) if move[1] != STACK]
    assert counted == game["costs"]
    assert sum(costs) == len(counted) - game["par"]


def costs_of(start, moves):
    costs = Costs(start, moves)
    while costs.work():
        pass
    return costs.costs
