"""Games of other shapes than ours fit, each as one file with no packaging."""

import pytest

from cardhall.engine import Game
from cardhall.testing import check_game, replay_in_room
from tests.plugins.playing import GAMES, play_against_bots
from tests.support.server import Server

FILES = {
    name: GAMES / f"{name.replace('-', '_')}.py"
    for name in ("partners", "pass-three", "twenty-one", "sealed")
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shapes"), *(f"--game={file}" for file in FILES.values())) as running:
        yield running


def started(name):
    game = Game(FILES[name], seats=4, seed="x")
    game.start()
    return game


def played_out(name):
    game, events = started(name), []
    while game.to_act:
        events.append(game.play(game.to_act[0], game.legal(game.to_act[0])[0]))
    return game.outcome, events


@pytest.mark.parametrize("name", FILES)
def test_each_passes_the_check(name):
    assert check_game(FILES[name], 4).cards_followed


async def test_each_is_served_from_its_file_played_with_bots_and_replayed(server):
    for name, file in FILES.items():
        record = await play_against_bots(server, name, 4)
        assert record["outcome"]["reason"] in ("played_out", "last_deal")
        assert (await replay_in_room(record, [file])).state["outcome"] == record["outcome"]
    assert "ERROR" not in server.log()


def test_partners_win_together():
    assert played_out("partners")[0].winners in ([0, 2], [1, 3])


def test_the_lowest_score_wins():
    outcome, _ = played_out("pass-three")
    assert (
        {outcome.scores[seat] for seat in outcome.winners} == {min(outcome.scores)} != {max(outcome.scores)}
    )


def test_passing_three_of_thirteen_is_286_moves():
    assert len(started("pass-three").legal(0)) == 286


def test_points_add_up_over_several_deals():
    outcome, events = played_out("twenty-one")
    deals = [event["steps"][0]["totals"] for event in events if "steps" in event]
    assert len({tuple(totals) for totals in deals}) == 3
    assert outcome.scores == [sum(totals) for totals in zip(*deals, strict=True)]


def test_others_cannot_tell_one_sealed_choice_from_another():
    one, other = started("sealed"), started("sealed")
    assert one.play(2, one.legal(2)[0]) == other.play(2, other.legal(2)[1])
    assert [one.view(seat) == other.view(seat) for seat in (None, 0, 1, 2)] == [True, True, True, False]
