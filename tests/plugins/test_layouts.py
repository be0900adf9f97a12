"""Tables made in Python: who is sent them, and what the check makes of them."""

import math
from statistics import fmean

import pytest
from msgspec.structs import replace

from cardhall.bots.ismcts import Search
from cardhall.bots.levels import random_bot
from cardhall.bots.self_play import play_game
from cardhall.bots.simulation import summarize
from cardhall.engine import Registry
from cardhall.engine.record_files import read_record
from cardhall.games.hearts import Hearts
from cardhall.layout import Gesture, Hand
from cardhall.lobby.replays import frames_of
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.testing import GameFault, LocalRoom, check_game
from tests.plugins.games.golf import Golf
from tests.plugins.games.lanterns import Lanterns
from tests.plugins.games.wager import Wager
from tests.support.toy_games import code_of


async def play(room, moves):
    for _ in range(moves):
        name = room.names[(await room.state())["to_act"][0]]
        assert code_of(await room.move(name, (await room.state(name))["legal"][0])) is None


@pytest.mark.parametrize("rules", [Golf, Lanterns, Wager])
def test_the_check_passes_each_kind_of_table(rules):
    assert check_game(rules, 3).moves


async def test_only_sockets_that_ask_get_layouts_and_a_late_one_gets_the_same():
    async with LocalRoom("hearts") as room:
        viewers = ("North", "East", None)
        drawn = [await room.watch(name, 0, MSGPACK if name == "East" else JSON, True) for name in viewers]
        plain = await room.watch("North", 0)
        await room.start()
        await play(room, 9)
        for name, early in zip(viewers, drawn, strict=True):
            late = await room.watch(name, 0, layouts=True)
            assert (early.state, early.events) == (late.state, late.events)
    assert "layout" not in str(plain.frames) and "log_line" not in str(plain.frames)
    assert drawn[0].state == plain.state | {"layout": drawn[0].state["layout"]}
    assert drawn[0].state["layout"]["hand"]["cards"] == plain.state["private"]["hand"]
    assert "hand" not in drawn[2].state["layout"]
    assert drawn[2].events[-2]["log_line"].endswith("took the trick.")


async def test_a_bots_socket_costs_no_layout_and_spectators_share_one(monkeypatch):
    made, layout = [], Hearts.layout
    monkeypatch.setattr(Hearts, "layout", lambda rules, seen: made.append(seen.seat) or layout(rules, seen))
    async with LocalRoom("hearts") as room:
        await room.watch("North")
        await room.start()
        await play(room, 2)
        assert made == []
        for name in (None, None, "Stranger", "East"):
            await room.watch(name, layouts=True)
        made.clear()
        await play(room, 1)
    assert made == [1, None]


async def test_a_layout_that_raises_leaves_the_game_playable(monkeypatch, caplog):
    monkeypatch.setattr(Hearts, "layout", lambda *_: 1 / 0)
    async with LocalRoom("hearts") as room:
        north = await room.watch("North", layouts=True)
        await room.start()
        await play(room, 5)
    assert (north.state["layout"], len(north.state["view"]["trick"])) == (None, 1)
    assert "ZeroDivisionError" in caplog.text


async def test_a_range_is_offered_to_its_seat_alone_and_any_number_in_it_plays():
    async with LocalRoom(Wager) as room:
        north, east = [await room.watch(name) for name in room.names]
        await room.start()
        [offered] = north.state["ranges"]
        assert (offered["least"], offered["most"], east.state["ranges"]) == (1, 1000, [])
        assert code_of(await room.move("North", offered["move"] | {offered["field"]: 617})) is None
        assert (north.state, len(east.state["ranges"])) == (await room.state("North"), 1)


async def test_a_replay_carries_one_viewers_layouts_as_changes():
    async with LocalRoom("hearts", options={"deals": 1}) as room:
        east, seen = await room.watch("East", layouts=True), []
        await room.start()
        while not east.state["outcome"]:
            await play(room, 1)
            seen.append(
                {part: it for part, it in east.state["layout"].items() if part not in ("gestures", "hints")}
            )
        record, pacer = read_record(await room.record()), room.hall.lobby.services.pacer
        frames = JSON.decode(await frames_of(Registry(["hearts"]), record, pacer, viewer=1))["frames"]
    layout, replayed = {}, []
    for frame in frames:
        layout = {part: it for part, it in (layout | frame["layout"]).items() if it is not None}
        replayed.append(layout)
    assert replayed[-len(seen) :] == seen


class Unreachable(Wager):
    def gesture(self, seen, move):
        return Gesture(["Stock"], "Bet")


class Ambiguous(Wager):
    def gesture(self, seen, move):
        return Gesture([], "Go")


class Peeking(Golf):
    def view(self, state):
        self.next = state.stock[-1:]
        return super().view(state)

    def layout(self, seen):
        return replace(super().layout(seen), hand=Hand(self.next))


class LeaksTheNextDeal(Hearts):
    def _end_deal(self, state, rng):
        return [*super()._end_deal(state, rng), {"type": "peek", "cards": list(state.own[0].hand)}]


@pytest.mark.parametrize(
    ("rules", "kind", "words"),
    [
        (Unreachable, "bad_layout", "'Stock', which is not on the table"),
        (Ambiguous, "bad_layout", "has the same gesture"),
        (Peeking, "hidden_card_shown", "The layout of"),
        (LeaksTheNextDeal, "hidden_card_shown", "The event names"),
    ],
)
def test_the_check_finds_a_table_that_lacks_a_move_or_shows_too_much(rules, kind, words, monkeypatch):
    monkeypatch.setattr("cardhall.check.conformance._shrunk", lambda trial, fault: fault)
    monkeypatch.setattr("cardhall.check.trial._THINKS_AFTER", ())
    with pytest.raises(GameFault) as fault:
        check_game(rules, 1)
    assert (fault.value.kind, words in fault.value.message) == (kind, True)


@pytest.mark.slow
def test_the_search_plays_a_cooperative_game_for_its_score():
    def mean_score(bot):
        return fmean(play_game(Lanterns, [bot, bot], seed=seed).outcome.scores[0] for seed in range(12))

    assert mean_score(Search(Lanterns(), iterations=150, seconds=math.inf)) > mean_score(random_bot) + 1


def test_a_solitaire_that_is_given_up_is_not_won():
    played = [play_game(Golf, [lambda seen, rng: seen["legal"][-1]], seed=seed) for seed in range(3)]
    assert (summarize(played, [0]).by_seat[0].wins, played[0].outcome.reason) == (0, "given_up")


@pytest.mark.parametrize("how", ["resign", "forfeit"])
async def test_partners_lose_together_when_one_gives_up(how):
    async with LocalRoom(Lanterns, clock={"total_s": 30}) as room:
        await room.start()
        await (room.send("North", "resign") if how == "resign" else room.advance(31_000))
        await room.restart()
        outcome = (await room.state())["outcome"]
    assert (outcome["winners"], outcome["ranks"], outcome["reason"]) == ([], [1, 1], how)
