"""The guarantees of docs/protocol.md, checked against what was said on every link.

The journal is read as plain JSON. Only the pure table is borrowed from the server, to learn what each entry
should look like and where the cards lie. None of the rooms' code is.
"""

import re
from collections import Counter, defaultdict
from functools import cache, cached_property
from pathlib import Path

import msgspec

from cardhall.engine import Registry, plain
from cardhall.engine.entries import decode_entry
from cardhall.engine.fold import apply, table_from
from cardhall.engine.record_files import read_record
from cardhall.engine.records import replay
from cardhall.engine.views import seen_by, viewer_fields
from cardhall.protocol.errors import BadRecord
from tests.simulation.network import seq_in
from tests.simulation.servers import games

_FAIR_DEAL = Path(__file__).parents[2] / "docs" / "fair-deal.md"
_NEVER_EXPECTED = ("bad_request", "id_reused", "game_error", "damaged_room", "no_such_room", "unauthorized")
_WORD = re.compile(r"\w+")


class Evidence:
    """One room, after the run. Each check yields what it finds wrong."""

    def __init__(self, code, world, tabs, record):
        self.code = code
        self.record = record
        self.stored = world.disk.stored[code]
        self.entries = world.disk.entries(code)
        self.talks = [talk for talk in world.witness.conversations if talk.room == code]
        self.tabs = [tab for tab in tabs if code in tab.connections]
        self.told = [(talk, *told) for talk in self.talks for told in talk.told]
        self.results = [each for each in self.told if each[1]["type"] == "result"]
        self.relayed_results = world.weather.relayed_results
        self.seq_of = {(entry["player"], entry["id"]): entry["seq"] for entry in reversed(self.entries)}

    def violations(self, ended):
        checks = {
            "stored, then told": self.stored_then_told,
            "once": self.once,
            "one order": self.one_order,
            "no going back": self.no_going_back,
            "secrets stay": self.secrets_stay,
        }
        if ended:
            checks |= {"one order, in the end": self.all_agree, "a fair deal": self.fair_deal}
        for guarantee, check in checks.items():
            if fault := next(check(), None):
                yield f"{guarantee}: in room {self.code}, {fault}"

    @cached_property
    def truth(self):
        """By `seq`: the event, and by viewer the state and the words that must not reach them."""
        table = table_from(registry(), decode_entry(self.stored[0]))
        viewers, moments = {None, *(talk.player for talk in self.talks)}, []
        for seq, entry in enumerate(self.stored):
            event = plain(apply(table, decode_entry(entry)).event) if seq else None
            seats = {viewer: table.seating.seat_of.get(viewer) for viewer in viewers}
            public = seen_by(table, None)
            states = {viewer: public | plain(viewer_fields(table, viewer)) for viewer in viewers}
            moments.append((event, states, _secrets(table, seats)))
        return moments

    def stored_then_told(self):
        for talk, frame, stored in self.told:
            if (seq := seq_in(frame)) is not None and seq > stored:
                yield f"{talk.name} was told of seq {seq} while the disk ended at {stored}."

    def no_going_back(self):
        for talk, frame, _ in self.told:
            if "state" in frame and (seq := seq_in(frame)) < talk.acknowledged:
                yield f"{talk.name} was shown seq {seq}, having asked after {talk.acknowledged} was told."

    def once(self):
        sent = {(tab.player, c["id"]): c for tab in self.tabs for room, c, _ in tab.sent if room == self.code}
        heard = Counter((talk.player, message.get("id")) for talk in self.talks for message in talk.heard)
        for entry in self.entries[1:]:
            if (key := (entry["player"], entry["id"]))[0] is None:
                continue
            if self.seq_of[key] != entry["seq"]:
                yield f"{key} is stored as both {self.seq_of[key]} and {entry['seq']}."
            if sent.get(key) != entry["command"] | {"id": entry["id"]}:
                yield f"entry {entry['seq']} is not what anyone sent."
        accepted, originals, refusals = {}, Counter(), Counter()
        for talk, result, stored in self.results:
            key = talk.player, result["id"]
            seq = self.seq_of.get(key)
            if result["ok"]:
                originals[key] += not result["duplicate"]
                same = result | {"duplicate": None}
                if result["seq"] != seq or originals[key] > 1 or accepted.setdefault(key, same) != same:
                    yield f"{talk.name} got {result} for a command stored at {seq} and answered before."
            elif (code := result["error"]["code"]) != "unavailable":
                # A refusal may be forgotten, so another copy of the command can be accepted later.
                refusals[key] += 1
                if code in _NEVER_EXPECTED or (seq and (seq <= stored or refusals[key] == heard[key])):
                    yield f"{talk.name} got {result} for a command stored at {seq}."

    def one_order(self):
        for talk in self.talks:
            yield from (f"{talk.name} {fault}" for fault in self._follow(talk))

    def all_agree(self):
        results = [*(result for _, result, _ in self.results), *self.relayed_results]
        refused = {result["id"] for result in results if _is_refusal(result)}
        events, states, _ = zip(*self.truth, strict=True)
        for tab in self.tabs:
            room = tab.connections[self.code]
            if room.log != list(events[1:]) or room.state != states[-1][tab.player]:
                yield f"{tab.name} ends at seq {room.state['seq']}, with a wrong log or state."
            ids = dict.fromkeys(command["id"] for code, command, _ in tab.sent if code == self.code)
            seqs = [self.seq_of.get((tab.player, each), -1) for each in ids if each not in refused]
            if -1 in seqs or seqs != sorted(seqs):
                yield f"the commands of {tab.name} that were never refused are stored at {seqs}."

    def _follow(self, talk):
        """Keeps a state as the protocol tells a client to."""
        state = None
        unanswered = [message["id"] for message in talk.heard if "id" in message]
        for frame, _ in talk.told[: talk.closed_after]:
            kind, seq = frame["type"], seq_in(frame)
            if seq is not None and seq >= len(self.truth):
                yield f"was told of seq {seq}, which is not in the journal."
            if kind in ("welcome", "state"):
                state = frame["state"]
            if kind == "welcome":
                missed = [event for event, _, _ in self.truth[talk.heard[0]["since"] + 1 : seq + 1]]
                if frame["events"] != missed or seq < talk.heard[0]["since"]:
                    yield f"was welcomed at seq {seq} with the wrong events."
            elif kind == "update":
                if not state or seq != state["seq"] + 1 or frame["event"] != self.truth[seq][0]:
                    yield f"got update {seq} out of order, or with an event that is not the journal's."
                state = state | {
                    name: value for name, value in frame.items() if name not in ("type", "event")
                }
            elif kind == "result":
                if unanswered[:1] != [frame["id"]]:
                    yield f"got the result of {frame['id']} out of turn."
                if state and frame["ok"] and seq > state["seq"]:
                    yield f"got the result of {frame['id']} before its update."
                del unanswered[:1]
            if kind in ("welcome", "state", "update") and state != (true := self.truth[seq][1][talk.player]):
                wrong = [name for name in state | true if state.get(name) != true.get(name)]
                yield f"holds a wrong {wrong} at seq {seq}."

    def secrets_stay(self):
        chosen = self.entries[0]["command"]["options"]
        for talk, frame, stored in self.told:
            seq = seq_in(frame) if frame["type"] != "result" else None
            if (seq := stored if seq is None else seq) >= len(self.truth):
                continue
            # Missed events are of earlier moments, and `one_order` has matched them with those below.
            shown = frame | {"events": None}
            if "state" in frame and frame["state"]["options"].items() <= chosen.items():
                shown["state"] = frame["state"] | {"options": None}  # The host's own list of cards.
            words = _words(shown)
            if frame["type"] == "result":
                words -= _words([message for message in talk.heard if message.get("id") == frame["id"]])
            if leaked := words & self.truth[seq][2][talk.player]:
                yield f"{talk.name} was shown {sorted(leaked)} at seq {seq}."
        for seq, (event, _, secrets) in enumerate(self.truth):
            if leaked := _words(event) & secrets[None]:
                yield f"event {seq} names {sorted(leaked)}."

    def fair_deal(self):
        record = self.record
        shown = {frame["state"]["commitment"] for _, frame, _ in self.told if "state" in frame}
        if shown != {record["commitment"]} or None in shown or not record["shuffles"]:
            yield f"players saw the commitments {shown}, and the record has {record['commitment']}."
        for recorded, stored in zip(record["entries"], self.entries, strict=False):
            entry = {name: value for name, value in stored.items() if name != "crc"}
            if recorded != (entry | {"command": {"type": "chat"}} if "text" in entry["command"] else entry):
                yield f"the record's entry {entry['seq']} is not the journal's."
        try:
            _published_checker()(record)
            replay(read_record(record), registry())
        except (SystemExit, BadRecord) as error:
            yield f"the record does not check out: {error}"
        for tab in self.tabs:
            if tab.connections[self.code].state["outcome"] != record["outcome"]:
                yield f"{tab.name} saw another outcome than the record's."


def _secrets(table, seats):
    if table.outcome:
        return defaultdict(set)
    piles = (
        [pile for pile in table.rules.piles(table.play.state) if pile.seen_by is not None]
        if table.play.dealt
        else []
    )
    hidden = [(pile.seen_by, set(map(str, pile.cards))) for pile in piles]
    return {
        viewer: {table.creation.seed}.union(*(cards for eyes, cards in hidden if seat not in eyes))
        for viewer, seat in seats.items()
    }


def _words(value):
    return set(_WORD.findall(msgspec.json.encode(value).decode()))


def _is_refusal(result):
    return not result["ok"] and result["error"]["code"] != "unavailable"


@cache
def registry():
    return Registry(games())


@cache
def _published_checker():
    """The script that players are given, which shares no code with the server."""
    names = {"__name__": "check_deal", "print": lambda *_: None}
    exec(re.search(r"```python\n(.*?)```", _FAIR_DEAL.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    return names["check"]
