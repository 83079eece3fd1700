from datetime import date
from functools import reduce

import pytest

from helpers import TALL, figures, ledger, results, score, slot, start
from reference import WINS
from towers import Board, deal, shortest, solve
from towers.play import scores
from towers.play.events import TableChanged
from towers.play.statistics import daily_streak
from towers.rules.game import Game
from towers.rules.history import count_moves
from towers.storage.records import ScoreFlag


@pytest.fixture
def game(tmp_path):
    return start(tmp_path, 1)


@pytest.fixture
def counted(game, tmp_path):
    def read():
        game.write()
        return score(tmp_path)

    return read


def win(game, number=1):
    game.deal(number)
    game.play(WINS[number])


def forfeit(game, number=1):
    game.deal(number)
    game.play(["1a"])
    game.deal(1)


def test_a_win_is_on_disk_before_anyone_hears_of_it(game, tmp_path):
    heard = []
    game.events.on(TableChanged, lambda event: heard.append(score(tmp_path)))
    game.play(WINS[1])
    assert heard == [(1, 0)]


def test_new_game_counts_a_loss_after_a_move_of_ones_own(game, counted):
    game.play(["70"])
    game.run("new")
    assert counted() == (0, 1)


def test_the_move_still_counts_after_reset_and_a_restart(game, tmp_path):
    game.play(["70"])
    game.table.reset()
    game.write()
    start(tmp_path, 5)
    assert score(tmp_path) == (0, 1)


def test_automatic_moves_are_not_ones_own(game, counted):
    game.run("set_options", automatic_moves=True)
    game.deal(2)
    game.run("take_back")
    game.run("restore")
    game.run("new")
    assert counted() == (0, 0)


def test_a_game_saved_as_it_stands_is_not_lost(game, tmp_path):
    game.play(["70"])
    game.save(3)
    start(tmp_path, 5).write()
    assert score(tmp_path) == (0, 0)


def test_a_move_after_the_save_makes_it_a_loss_again(game, counted):
    game.play(["70"])
    game.save(3)
    game.play(["3a"])
    game.run("new")
    assert counted() == (0, 1)


def test_reset_load_and_exit_never_count_a_loss(game, counted):
    game.play(["70"])
    game.table.reset()
    assert counted() == (0, 0)
    game.table.load(Game(deal(7)))
    assert counted() == (0, 0)


def test_win_take_back_win_again(game, counted):
    game.play(WINS[1])
    game.run("take_back")
    game.play(WINS[1][-1:])
    game.table.reset()
    game.play(["1a"])
    game.run("new")
    assert counted() == (1, 0)


def test_win_restart_new_game(game, tmp_path):
    game.play(WINS[1])
    start(tmp_path, 2).write()
    assert score(tmp_path) == (1, 0)


def test_a_save_wins_once_and_loses_once_however_often_it_is_loaded(game, counted):
    game.play(WINS[1][:3])
    game.save(3)
    for moves in (WINS[1][3:4], WINS[1][3:4], WINS[1][3:], WINS[1][3:], WINS[1][3:4]):
        game.load(3)
        game.play(moves)
        game.run("new")
    assert counted() == (1, 1)


def test_a_save_is_still_known_after_very_many_other_games(game, counted):
    game.save(3)
    game.play(WINS[1])
    for other in map(str, range(scores.MOST_RECENT * 2)):
        game.autosave.change(
            lambda profile, other=other: scores.mark(profile, other, ScoreFlag.LOST)
        )
    game.load(3)
    game.play(WINS[1])
    assert counted()[0] == 1
    assert len(game.profile.counted) == scores.MOST_RECENT + 1


def test_the_same_deal_played_anew_is_another_game(game, counted):
    win(game)
    win(game)
    assert counted() == (2, 0)


@pytest.mark.parametrize("number", [1, 2])
def test_demonstrations_win_and_count_nothing(game, counted, number):
    game.load(number)
    assert game.board.won
    line = list(game.game.moves)
    game.table.reset()
    game.play(line)
    game.table.reset()
    game.play([next(game.board.moves())])
    game.run("new")
    assert counted() == (0, 0)


def test_a_game_saved_already_won_counts_nothing_elsewhere(game, tmp_path):
    game.play(WINS[1])
    game.table.reset()
    game.save(3)
    friend = start(tmp_path / "friend")
    friend.table.load(slot(game, 3).saved.game)
    friend.play(WINS[1])
    friend.write()
    assert score(tmp_path / "friend") == (0, 0)


def test_a_shown_win_counts_nothing_even_from_an_earlier_save(game, counted):
    game.play(WINS[1][:2])
    game.save(3)
    game.table.offer_win(WINS[1][2:])
    game.table.go_to(999)
    for moves in (WINS[1][2:3], WINS[1][2:]):
        game.load(3)
        game.play(moves)
        game.run("new")
    assert counted() == (0, 0)
    assert figures(game).outcomes == []


def test_previous_game_takes_back_its_loss_also_after_a_restart(game, tmp_path):
    win(game)
    forfeit(game, 5)
    game = start(tmp_path)
    game.run("previous")
    assert (game.game.number, game.game.moves, score(tmp_path)) == (5, ["1a"], (1, 0))
    assert (figures(game).outcomes, figures(game).streak) == ([True], 1)
    game.run("new")
    assert score(tmp_path) == (1, 1)


LEAVINGS = {
    "previous": lambda game: game.run("previous"),
    "new": lambda game: game.run("new"),
    "load": lambda game: game.load(1),
    "paste": lambda game: (game.run("paste", TALL), game.questions and game.say_yes()),
    "save and new": lambda game: (game.save(3), game.run("new")),
    "shown": lambda game: (game.table.offer_win(solve(game.board)), game.run("new")),
}


@pytest.mark.parametrize("leave", LEAVINGS)
@pytest.mark.parametrize("back", ["previous", "carry on"])
def test_a_loss_is_taken_back_only_while_the_player_is_back(game, tmp_path, back, leave):
    game.play(["70"])
    game.run("new")
    if back == "previous":
        game.run("previous")
    else:
        game.run("carry_on", ledger(tmp_path).games[0])
    assert (score(tmp_path), figures(game).outcomes) == ((0, 0), [])
    game = start(tmp_path)
    LEAVINGS[leave](game)
    assert (score(tmp_path), figures(game).outcomes) == ((0, 1), [False])
    assert results(tmp_path) == [(1, "lost", 1)]


def test_a_loss_is_taken_back_once_and_stays_so_after_a_win(game, tmp_path):
    forfeit(game, 4)
    game.play(["70"])
    game.run("new")
    game.run("carry_on", ledger(tmp_path).games[1])
    game.play(WINS[1][1:])
    for _ in range(3):
        game.run("previous")
        assert (score(tmp_path), figures(game).outcomes) == ((1, 1), [False, True])


def test_previous_game_leaves_a_loss_that_an_earlier_leaving_counted(game, counted):
    game.save(3)
    for _ in range(2):
        game.load(3)
        game.play(["70"])
        game.run("new")
    game.run("previous")
    assert (counted(), figures(game).outcomes) == ((0, 1), [False])


def test_reset_scores_clears_the_statistics_and_asks_apart_about_past_games(game, tmp_path):
    win(game)
    forfeit(game)
    game.run("reset_scores")
    game.say_yes()
    game.run("previous")
    assert score(tmp_path) == (0, 0)
    assert not any(vars(figures(game)).values())
    assert [past.loss_stands for past in ledger(tmp_path).games] == [False, False]
    game.say_yes()
    assert results(tmp_path) == []


def test_the_statistics(game):
    forfeit(game, 21)
    forfeit(game, 1)
    win(game, 1)
    win(game, 2)
    game.deal(3)
    game.run("note_coaching", game.game)
    game.play(WINS[3])
    forfeit(game, 34)
    game.settle()
    game.run("open_past")
    game.settle()
    moves = [count_moves(WINS[number]) for number in (1, 2, 3)]
    assert vars(figures(game)) == {
        "won": 3,
        "lost": 3,
        "outcomes": [False, False, True, True, True, False],
        "streak": -1,
        "best_streak": 3,
        "worst_streak": 2,
        "won_alone": 2,
        "fewest_moves": min(moves),
        "over_par": [moves[0] - 23, moves[1] - 9, moves[2] - 12],
        "forfeits_winnable": 1,
        "forfeits_judged": 3,
    }


def test_a_pasted_board_is_kept_but_counts_nothing(game, counted, tmp_path):
    ending = reduce(Board.play, WINS[1][:-1], deal(1))
    game.run("paste", str(ending))
    game.play(WINS[1][-1:])
    game.run("paste", TALL)
    game.play(["2a"])
    game.run("new")
    assert counted() == (0, 0)
    assert not any(vars(figures(game)).values())
    assert results(tmp_path) == [(None, "won", 0), (None, "unfinished", 1)]


def test_loading_an_earlier_save_does_not_undo_a_hint(game):
    game.save(3)
    game.run("note_coaching", game.game)
    game.load(3)
    game.play(WINS[1])
    assert (game.profile.won, figures(game).won_alone) == (1, 0)


@pytest.mark.parametrize("before", ["won", "hinted"])
def test_a_replay_sets_the_best_but_extends_no_streak(game, before):
    if before == "won":
        game.play(WINS[1])
    else:
        game.run("hint")
        game.settle()
    earlier = figures(game)
    game.deal(1)
    game.play(shortest(deal(1)))
    now = figures(game)
    assert (now.won, now.fewest_moves) == (earlier.won + 1, 23)
    assert (now.streak, now.won_alone) == (earlier.streak, earlier.won_alone)


def test_a_better_win_after_reset_game_improves_the_best(game, tmp_path):
    game.play(WINS[1])
    for line in (shortest(deal(1)), WINS[1]):
        game.table.reset()
        game.play(line)
        assert (figures(game).fewest_moves, score(tmp_path)) == (23, (1, 0))
    game.run("new")
    assert results(tmp_path) == [(1, "won", 23)]


def test_a_shown_line_sets_no_best(game):
    game.play(WINS[1])
    game.table.reset()
    game.table.offer_win(shortest(deal(1)))
    game.play(shortest(deal(1)))
    assert figures(game).fewest_moves == count_moves(WINS[1])


def test_the_daily_streak():
    won = {"2026-02-27", "2026-02-28", "2026-03-01", "2026-02-25"}
    assert [daily_streak(won, date(2026, 3, day)) for day in (1, 2, 3)] == [3, 3, 0]
