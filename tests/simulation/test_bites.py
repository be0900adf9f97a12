"""Each test plants a bug in the server, and the simulation must name the guarantee that it breaks."""

import asyncio

import pytest
from msgspec.structs import replace

from cardhall.cluster import peers
from cardhall.cluster.echo import Echo
from cardhall.cluster.lease import Lease
from cardhall.cluster.stranded import Stranded
from cardhall.engine import table
from cardhall.engine.fixture import Fixture
from cardhall.games.crazy_eights import CrazyEights
from cardhall.rooms.ledger import Ledger
from cardhall.rooms.requests import Answered
from cardhall.rooms.timers import Timers
from cardhall.storage.tournaments import TournamentStore
from cardhall.tournaments import tables
from tests.simulation import run
from tests.simulation.cluster import ThreeNodes
from tests.simulation.database import Database
from tests.simulation.run import servers_for, simulate
from tests.simulation.servers import OneServer
from tests.simulation.tournament_night import TournamentNight
from tests.simulation.workload import PEOPLE, Plan
from tests.simulation.world import World


def assert_caught(guarantee, words, servers=OneServer):
    for seed in (seed for seed in range(900) if servers_for(seed) is servers):
        if caught := [v for v in simulate(seed).violations if v.startswith(guarantee) and words in v]:
            assert caught[0] in simulate(seed).violations, "The failure does not reproduce."
            return
    raise AssertionError(f"No seed broke {guarantee!r}.")


def test_it_fails_when_deduplication_is_removed(monkeypatch):
    monkeypatch.setattr(Answered, "recall", lambda *_: None)
    assert_caught("once", "is stored as both")


def test_it_fails_when_a_broadcast_precedes_the_commit(monkeypatch):
    decide = Ledger._decide

    def decide_and_tell(ledger, *args):
        decision = decide(ledger, *args)
        while decision.deliveries:
            listener, frame = decision.deliveries.pop()
            listener.send(frame)
        return decision

    monkeypatch.setattr(Ledger, "_decide", decide_and_tell)
    assert_caught("stored, then told", "while the disk ended at")


def test_it_fails_when_a_secret_enters_the_view(monkeypatch):
    view = CrazyEights.view
    monkeypatch.setattr(CrazyEights, "view", lambda rules, s: view(rules, s) | {"next": s.stock.cards[:1]})
    assert_caught("secrets stay", "was shown")


def test_it_fails_when_an_append_that_failed_but_committed_is_never_published(monkeypatch):
    async def reread_in_silence(ledger):
        await ledger.load()

    monkeypatch.setattr(Ledger, "_reread", reread_in_silence)
    assert_caught("one order", "out of order")


def test_it_fails_when_the_commitment_is_to_another_seed(monkeypatch):
    commitment_to = table.commitment_to
    monkeypatch.setattr(table, "commitment_to", lambda seed: commitment_to(seed + "0"))
    assert_caught("a fair deal", "does not match the commitment")


@pytest.mark.slow
def test_it_fails_when_a_bot_gives_up_after_one_failed_append(monkeypatch):
    monkeypatch.setattr(Timers, "again", lambda *_: None)
    assert_caught("liveness", "still wait")


@pytest.mark.slow
def test_it_fails_when_the_database_takes_a_write_from_any_owner_in_any_epoch(monkeypatch):
    monkeypatch.setattr(Database, "may_write", lambda *_: True)
    assert_caught("one owner", "had lost the room", ThreeNodes)


@pytest.mark.slow
def test_it_fails_when_a_gap_in_the_packets_numbers_is_ignored(monkeypatch):
    deliver = peers.Peers.deliver

    def deliver_across_gaps(node, data):
        packet = peers._decode(data)
        if packet.number is not None and (link := node._links.get(packet.link)):
            link.received = packet.number
        deliver(node, data)

    monkeypatch.setattr(peers.Peers, "deliver", deliver_across_gaps)
    assert_caught("one order", "out of order", ThreeNodes)


def test_it_fails_when_a_node_does_not_time_its_own_lease(monkeypatch):
    monkeypatch.setattr(Lease, "holds", lambda lease: lease._good_until is not None)
    assert_caught("no going back", "was shown", ThreeNodes)


def test_it_fails_when_clocks_run_on_for_players_whose_node_is_in_trouble(monkeypatch):
    def clocked_plan(rng):
        return Plan(
            "duel", PEOPLE[:2], [], {"clock": {"turn_s": 2}, "options": {"hand_size": 13}}, rematch=False
        )

    async def freezes(world, seconds):
        for _ in range(5):
            await asyncio.sleep(2)
            world.servers.faults["freeze"]()

    monkeypatch.setattr(Stranded, "_hold", lambda *_: None)
    monkeypatch.setattr(run, "plan_from", clocked_plan)
    monkeypatch.setattr(World, "storm", freezes)
    assert_caught("a fair clock", "out of hearing", ThreeNodes)


def test_it_fails_when_a_node_that_is_cut_off_keeps_its_rooms(monkeypatch):
    monkeypatch.setattr(Echo, "cut_off", False)
    assert_caught("within reach", "kept its lease", ThreeNodes)


def assert_caught_in_a_tournament(guarantee, words, servers=OneServer):
    for seed in (seed for seed in range(60) if servers_for(seed) is servers):
        violations = simulate(seed, make_night=TournamentNight).violations
        if any(each.startswith(guarantee) and words in each for each in violations):
            return
    raise AssertionError(f"No seed broke {guarantee!r}.")


@pytest.mark.parametrize(
    ("kind", "guarantee", "words"),
    [(b'"paired"', "paired once", "were paired"), (b'"results"', "counted once", "has 2 results")],
)
def test_it_fails_when_a_tournaments_entry_that_lost_its_race_takes_the_next_number(
    monkeypatch, kind, guarantee, words
):
    append = TournamentStore.append

    async def append_anywhere(store, code, seq, entry):
        if not (stored := await append(store, code, seq, entry)) and kind in entry:
            await append_anywhere(store, code, seq + 1, entry)
        return stored

    monkeypatch.setattr(TournamentStore, "append", append_anywhere)
    assert_caught_in_a_tournament(guarantee, words, ThreeNodes)


def test_it_fails_when_a_result_is_copied_to_the_wrong_seats(monkeypatch):
    result_of = tables.result_of

    def mirrored(outcome, *rest):
        return result_of(replace(outcome, ranks=outcome.ranks[::-1]), *rest)

    monkeypatch.setattr(tables, "result_of", mirrored)
    assert_caught_in_a_tournament("no result lost", "and earned")


def test_it_fails_when_a_server_that_starts_does_not_look_for_tournaments(monkeypatch):
    async def none_running(store):
        return []

    monkeypatch.setattr(TournamentStore, "running", none_running)
    assert_caught_in_a_tournament("liveness", "is not over")


def test_it_fails_when_other_tables_of_a_duplicate_deal_can_be_watched(monkeypatch):
    monkeypatch.setattr(Fixture, "hidden", False)
    assert_caught_in_a_tournament("a sealed deal", "had played the deal")
