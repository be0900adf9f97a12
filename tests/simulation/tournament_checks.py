"""The guarantees of docs/tournaments.md, checked against the disk and against all that anyone was shown.

The log is read as plain JSON, and points are worked out afresh from the rooms' own journals. None of the
tournaments' code is borrowed.
"""

from collections import Counter, defaultdict

from cardhall.engine.entries import decode_entry
from cardhall.engine.fold import apply, table_from
from tests.simulation.checks import registry


class TournamentEvidence:
    def __init__(self, disk):
        self.shown = []
        """Every state that anyone was given."""
        self._disk = disk
        self._leaks = []

    def note_seen(self, room):
        """A stranger has just been given that room's state or record."""
        seed = self._table(room).creation.seed
        for other in (deal for deal in self._deals() if deal["seed"] == seed):
            if other["room"] not in self._disk.stored or not self._table(other["room"]).outcome:
                self._leaks.append(f"room {room} was shown before room {other['room']} had played the deal.")

    def kinds(self):
        facts = self._facts()
        kinds = Counter(f"tournament {fact['type']}" for fact in facts)
        kinds.update(f"tournament {fact['why']}" for fact in self._facts("left"))
        kinds["tournament bye"] = sum(len(fact["byes"]) for fact in self._facts("paired"))
        return kinds

    def violations(self, final):
        checks = {
            "paired once": self._paired_once(),
            "a sealed deal": self._sealed(),
            "counted once": self._stored_once(),
        }
        if final:
            checks |= {"no result lost": self._all_counted(final), "no going back": self._never_unsaid(final)}
        return [
            f"{guarantee}: {fault}" for guarantee, check in checks.items() if (fault := next(check, None))
        ]

    def numbered_once(self):
        rounds = [fact["round"] for fact in self._facts("paired")]
        if rounds != list(range(1, len(rounds) + 1)):
            yield f"the rounds {rounds} were paired."

    def _paired_once(self):
        yield from self.numbered_once()
        active = set()
        for fact in self._facts():
            if fact["type"] in ("joined", "left"):
                (active.add if fact["type"] == "joined" else active.discard)(fact["entrant"])
            elif fact["type"] == "paired":
                placed = [bye["entrant"] for bye in fact["byes"]]
                placed += [
                    each
                    for table in fact["tables"]
                    for each in table["entrants"]
                    if table["deal"] or each in active
                ]
                if sorted(placed) != sorted(active):
                    yield f"round {fact['round']} has {sorted(placed)}, while {sorted(active)} were in."
        terms = [self._disk.entries(room)[0]["command"]["fixture"] for room in self._disk.stored]
        for place, rooms in Counter((each["round"], each["table"]) for each in terms).items():
            if rooms > 1:
                yield f"table {place} has {rooms} rooms."

    def _stored_once(self):
        taken = Counter(
            (fact["round"], table) for fact in self._facts("progressed") for table in fact.get("results", ())
        )
        yield from (f"table {place} has {times} results." for place, times in taken.items() if times > 1)

    def _sealed(self):
        yield from self._leaks
        first_shuffles = defaultdict(set)
        for table in map(self._table, self._disk.stored):
            if table.fixture.terms.duplicate and table.play.dealt:
                first_shuffles[table.fixture.terms.round, table.creation.seats].add(
                    str(table.play.rng.history[0])
                )
        yield from (
            f"round {place[0]} had several deals."
            for place, deals in first_shuffles.items()
            if len(deals) > 1
        )

    def _all_counted(self, final):
        earned, counted = Counter(), set()
        for round_ in final["pairings"]:
            earned.update({bye["entrant"]: bye["points"] for bye in round_["byes"]})
            for table in round_["tables"]:
                counted.add(table["room"])
                if not table["result"] or (table["room"] and not self._table(table["room"]).outcome):
                    yield f"table {table['table']} of round {round_['round']} is not finished."
                points = self._points_in(table["room"]) if table["room"] else table["result"]["points"]
                earned.update(dict(zip(table["entrants"], points, strict=True)))
        if lost := sorted(self._disk.stored.keys() - counted):
            yield f"the rooms {lost} are in no round."
        for row in final["standings"]:
            if abs(row["points"] - earned[row["entrant"]]) > 1e-5:
                yield f"{row['name']} has {row['points']} points, and earned {earned[row['entrant']]}."

    def _never_unsaid(self, final):
        for state in self.shown:
            for then, now in zip(state["pairings"], final["pairings"], strict=False):
                for one, other in zip(then["tables"], now["tables"], strict=False):
                    if any(one[name] not in (None, other[name]) for name in ("entrants", "room", "result")):
                        yield f"a table was shown as {one}, and ended as {other}."

    def _points_in(self, room):
        table = self._table(room)
        ranks, out = table.outcome.ranks, table.fixture.forfeits
        if table.outcome.reason == "called_off":
            return [0] * len(ranks)

        def against(seat, other):
            return 1 if other in out or ranks[seat] < ranks[other] else (ranks[seat] == ranks[other]) / 2

        seats = range(len(ranks))
        return [
            0
            if seat in out
            else sum(against(seat, other) for other in seats if other != seat) / (len(ranks) - 1)
            for seat in seats
        ]

    def _facts(self, kind=None):
        return [
            entry["fact"] for entry in self._disk.tournament_log() if kind in (None, entry["fact"]["type"])
        ]

    def _deals(self):
        return [table["deal"] for fact in self._facts("paired") for table in fact["tables"] if table["deal"]]

    def _table(self, room):
        first, *rest = map(decode_entry, self._disk.stored[room])
        table = table_from(registry(), first)
        for entry in rest:
            apply(table, entry)
        return table
