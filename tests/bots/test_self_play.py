import pytest

from cardhall.bots.levels import bot_for
from cardhall.bots.self_play import Stuck, play_game
from cardhall.engine import find_rules


def easy(game, seats):
    return [bot_for(find_rules(game), "easy")] * seats


@pytest.mark.parametrize("game", ["crazy-eights", "gem-rush"])
def test_the_seed_decides_the_whole_game(game):
    first, again, other = (play_game(game, easy(game, 3), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_real_time_game_reaches_its_deadline():
    played = play_game("gem-rush", easy("gem-rush", 2), {"time_limit_s": 20})
    assert (played.outcome.reason, played.game_ms) == ("time", 20_000)
    assert played.moves > 2


def test_a_bot_that_never_moves_does_not_hang_the_caller():
    with pytest.raises(Stuck, match="0 moves"):
        play_game("crazy-eights", [lambda seen, rng: None] * 2, most_tries=50)
