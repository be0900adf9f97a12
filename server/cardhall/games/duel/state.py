"""The table. Nothing on it is hidden."""

from typing import Any, Self, TypedDict

from msgspec import Struct, field

from cardhall.cards import Card
from cardhall.engine import SeatState


class Trick(Struct, frozen=True):
    leader: int
    lead: Card
    answer: Card
    winner: int | None
    cards: int
    """The pot that was won, or that a tie left."""


class View(TypedDict):
    hands: list[list[Card]]
    lead: Card | None
    leader: int
    pot: int
    won: list[int]
    last: Trick | None


class DuelState(Struct):
    hands: list[list[Card]]
    leader: int = 0
    lead: Card | None = None
    pot: list[Card] = field(default_factory=list)
    won: list[list[Card]] = field(default_factory=lambda: [[], []])
    last: Trick | None = None

    @property
    def turn(self) -> int:
        return self.leader if self.lead is None else 1 - self.leader

    def play(self, card: Card) -> Trick | None:
        """Plays for the seat whose turn it is, and returns the trick if that ends one."""
        self.hands[self.turn].remove(card)
        lead = self.lead
        if lead is None:
            self.lead = card
            return None
        self.lead = None
        self.pot += lead, card
        winner = None if card.rank == lead.rank else (self.leader + (card.rank > lead.rank)) % 2
        self.last = Trick(self.leader, lead, card, winner, len(self.pot))
        if winner is not None:
            self.won[winner] += self.pot
            self.pot, self.leader = [], winner
        return self.last

    def view(self) -> View:
        return {
            "hands": [list(hand) for hand in self.hands],
            "lead": self.lead,
            "leader": self.leader,
            "pot": len(self.pot),
            "won": [len(pile) for pile in self.won],
            "last": self.last,
        }

    @classmethod
    def seen_in(cls, seen: SeatState) -> Self:
        """The table again, from a view. A view only counts spent cards, so any card stands in for them."""
        view = seen["view"]
        return cls(
            hands=[[Card.parse(text) for text in hand] for hand in view["hands"]],
            leader=view["leader"],
            lead=view["lead"] and Card.parse(view["lead"]),
            pot=[_SPENT] * view["pot"],
            won=[[_SPENT] * count for count in view["won"]],
            last=view["last"] and _trick_in(view["last"]),
        )

    def after(self, card: Card) -> "DuelState":
        """A copy in which the card has been played."""
        hands, won = [list(hand) for hand in self.hands], [list(pile) for pile in self.won]
        later = DuelState(hands, self.leader, self.lead, list(self.pot), won, self.last)
        later.play(card)
        return later

    def margin(self, seat: int) -> int:
        return len(self.won[seat]) - len(self.won[1 - seat])


_SPENT = Card.parse("2C")


def _trick_in(last: dict[str, Any]) -> Trick:
    lead, answer = Card.parse(last["lead"]), Card.parse(last["answer"])
    return Trick(last["leader"], lead, answer, last["winner"], last["cards"])
