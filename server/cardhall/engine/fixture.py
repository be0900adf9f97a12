"""What a room has for being a table of a tournament."""

from collections.abc import Collection, Sequence

from cardhall.engine.entries import FixtureTerms
from cardhall.protocol.states import ForfeitReason, InTournament


class Fixture:
    __slots__ = ("forfeits", "pace_s", "sealed", "terms")

    def __init__(self, terms: FixtureTerms) -> None:
        self.terms = terms
        self.pace_s = terms.pace_s
        self.sealed = terms.duplicate
        """Other tables may still be playing this deal."""
        self.forfeits: dict[int, ForfeitReason] = {}

    @property
    def hidden(self) -> bool:
        """Whether only its own players may look at the room."""
        return self.sealed and not self.terms.open_tables

    def shown(self, dealt: bool) -> InTournament:
        terms = self.terms
        forfeits = [self.forfeits.get(seat) for seat in range(len(terms.entrants))]
        return InTournament(
            terms.tournament, terms.round, terms.table, self.pace_s, self.sealed, dealt, forfeits
        )

    def forfeit(self, seats: Collection[int], reason: ForfeitReason) -> list[int]:
        """Returns the seats that are newly out. Fixed partners go together."""
        entrants = self.terms.entrants
        gone = {entrants[seat] for seat in seats}
        out = [seat for seat, entrant in enumerate(entrants) if entrant in gone and seat not in self.forfeits]
        self.forfeits |= dict.fromkeys(out, reason)
        return out

    def is_contested(self, teams: Sequence[int]) -> bool:
        """Whether anything is left to play for. A side that plays against the game needs no other."""
        left = {team for seat, team in enumerate(teams) if seat not in self.forfeits}
        return len(left) >= min(2, len(set(teams)))
