import pytest

from helpers import score, settle, slot, start, stored
from reference import WINS
from towers.play import scores
from towers.play.background import Background
from towers.play.statistics import judge_forfeits, summarise
from towers.rules.deals import deal
from towers.rules.game import Game


@pytest.fixture
def game(tmp_path):
    return start(tmp_path, 1)


@pytest.fixture
def counted(game, tmp_path):
    def read():
        game.flush()
        return score(tmp_path)

    return read


def win(game, number=1):
    game.new_game(number)
    game.play(WINS[number])


def forfeit(game, number=1):
    game.new_game(number)
    game.play(["1a"])
    game.new_game(1)


def test_a_win_is_on_disk_before_anyone_hears_of_it(game, tmp_path):
    heard = []
    game.listeners.append(lambda update: heard.append(score(tmp_path)))
    game.play(WINS[1])
    assert heard == [(1, 0)]


def test_new_game_counts_a_loss_after_a_move_of_ones_own(game, counted):
    game.play(["70"])
    game.new_game()
    assert counted() == (0, 1)


def test_the_move_still_counts_after_reset_and_a_restart(game, tmp_path):
    game.play(["70"])
    game.reset_game()
    game.flush()
    start(tmp_path, 5)
    assert score(tmp_path) == (0, 1)


def test_automatic_moves_are_not_ones_own(game, counted):
    game.set_option("automatic_moves", True)
    game.new_game(2)
    game.take_back()
    game.restore()
    game.new_game()
    assert counted() == (0, 0)


def test_a_game_saved_as_it_stands_is_not_lost(game, tmp_path):
    game.play(["70"])
    game.save(slot(game, 3), "")
    start(tmp_path, 5).flush()
    assert score(tmp_path) == (0, 0)


def test_a_move_after_the_save_makes_it_a_loss_again(game, counted):
    game.play(["70"])
    game.save(slot(game, 3), "")
    game.play(["3a"])
    game.new_game()
    assert counted() == (0, 1)


def test_reset_load_and_exit_never_count_a_loss(game, counted):
    game.play(["70"])
    game.reset_game()
    assert counted() == (0, 0)
    game.load(Game(deal(7)))
    assert counted() == (0, 0)


def test_win_take_back_win_again(game, counted):
    game.play(WINS[1])
    game.take_back()
    game.play(WINS[1][-1:])
    game.reset_game()
    game.play(["1a"])
    game.new_game()
    assert counted() == (1, 0)


def test_win_restart_new_game(game, tmp_path):
    game.play(WINS[1])
    start(tmp_path, 2).flush()
    assert score(tmp_path) == (1, 0)


def test_a_save_wins_once_and_loses_once_however_often_it_is_loaded(game, counted):
    game.play(WINS[1][:3])
    game.save(slot(game, 3), "")
    for moves in (WINS[1][3:4], WINS[1][3:4], WINS[1][3:], WINS[1][3:], WINS[1][3:4]):
        game.load(slot(game, 3).saved.game)
        game.play(moves)
        game.new_game()
    assert counted() == (1, 1)


def test_a_save_is_still_known_after_very_many_other_games(game, counted):
    game.save(slot(game, 3), "")
    game.play(WINS[1])
    game.profile.change(
        lambda data: [scores.count_loss(data, str(n), "1") for n in range(scores.MOST_RECENT * 2)]
    )
    game.load(slot(game, 3).saved.game)
    game.play(WINS[1])
    assert counted()[0] == 1
    assert len(game.profile.data["counted"]) == scores.MOST_RECENT + 1


def test_the_same_deal_played_anew_is_another_game(game, counted):
    win(game)
    win(game)
    assert counted() == (2, 0)


@pytest.mark.parametrize("number", [1, 2])
def test_demonstrations_win_and_count_nothing(game, counted, number):
    game.load(slot(game, number).saved.game)
    assert game.board.won
    line = list(game.game.moves)
    game.reset_game()
    game.play(line)
    game.reset_game()
    game.play([next(game.board.moves())])
    game.new_game()
    assert counted() == (0, 0)


def test_a_game_saved_already_won_counts_nothing_elsewhere(game, tmp_path):
    game.play(WINS[1])
    game.reset_game()
    game.save(slot(game, 3), "")
    friend = start(tmp_path / "friend")
    friend.load(slot(game, 3).saved.game)
    friend.play(WINS[1])
    friend.flush()
    assert score(tmp_path / "friend") == (0, 0)


def test_a_shown_win_counts_nothing_even_from_an_earlier_save(game, counted):
    game.play(WINS[1][:2])
    game.save(slot(game, 3), "")
    game.offer_win(WINS[1][2:])
    game.go_to(999)
    for moves in (WINS[1][2:3], WINS[1][2:]):
        game.load(slot(game, 3).saved.game)
        game.play(moves)
        game.new_game()
    assert counted() == (0, 0)
    assert summarise(game.profile.data).outcomes == []


def test_previous_game_takes_back_its_loss_also_after_a_restart(game, tmp_path):
    win(game)
    forfeit(game, 5)
    game = start(tmp_path)
    game.previous_game()
    assert (game.game.number, game.game.moves, score(tmp_path)) == (5, ["1a"], (1, 0))
    summary = summarise(stored(tmp_path))
    assert (summary.outcomes, summary.streak, summary.judging) == ([True], 1, False)
    game.new_game()
    assert score(tmp_path) == (1, 1)


def test_previous_game_swaps_and_takes_back_one_loss_only(game, counted):
    forfeit(game, 4)
    forfeit(game, 5)
    for number in (5, 1, 5):
        game.previous_game()
        assert (game.game.number, counted()) == (number, (0, 1))


def test_previous_game_leaves_a_loss_that_an_earlier_leaving_counted(game, counted):
    game.save(slot(game, 3), "")
    for _ in range(2):
        game.load(slot(game, 3).saved.game)
        game.play(["70"])
        game.new_game()
    game.previous_game()
    assert counted() == (0, 1)


def test_reset_scores_clears_the_statistics_and_leaves_no_loss_to_take_back(game, counted):
    win(game)
    forfeit(game)
    game.reset_scores()
    game.previous_game()
    assert counted() == (0, 0)
    assert not any(summarise(game.profile.data))


def test_the_statistics(game, tmp_path):
    forfeit(game, 21)
    forfeit(game, 1)
    win(game, 1)
    win(game, 2)
    game.new_game(3)
    game.note_coaching()
    game.play(WINS[3])
    game.load(Game(deal(34)))
    game.play(["1a"])
    game.new_game()
    assert summarise(game.profile.data).judging
    background = Background()
    judge_forfeits(game.profile, background, lambda: None)
    settle(background)
    game.flush()
    assert summarise(stored(tmp_path))._asdict() == {
        "won": 3,
        "lost": 3,
        "outcomes": [False, False, True, True, True, False],
        "streak": -1,
        "best_streak": 3,
        "worst_streak": 2,
        "won_alone": 2,
        "fewest_moves": len(WINS[3]),
        "forfeits_winnable": 1,
        "forfeits_judged": 3,
        "judging": False,
    }


def test_a_pasted_endgame_is_a_win_but_no_record(game, counted):
    game.play(WINS[1][:-1])
    game.load(Game(game.board))
    game.play(WINS[1][-1:])
    assert (counted(), summarise(game.profile.data).fewest_moves) == ((1, 0), None)
    game.load(Game(game.board))
    assert counted() == (1, 0)


def test_loading_an_earlier_save_does_not_undo_a_hint(game):
    game.save(slot(game, 3), "")
    game.note_coaching()
    game.load(slot(game, 3).saved.game)
    game.play(WINS[1])
    assert (game.profile.data["won"], summarise(game.profile.data).won_alone) == (1, 0)
