"""The hooks that `gems` and `gem-rush` answer alike."""

from collections.abc import Mapping
from typing import Any, ClassVar

from cardhall.engine import Bot, Event, Outcome, Pile
from cardhall.games.gems.bots import easy_bot, hard_bot, medium_bot
from cardhall.games.gems.standard import CARDS, NOBLES
from cardhall.games.gems.state import Own, Position


class CommonRules:
    max_seats: ClassVar[int] = 4
    bots: ClassVar[Mapping[str, Bot]] = {"easy": easy_bot, "medium": medium_bot, "hard": hard_bot}

    def private(self, state: Position[Any], seat: int) -> Own:
        return {"reserved": state.reserves[seat]}

    def outcome(self, state: Position[Any]) -> Outcome | None:
        if state.ended_by is None:
            return None
        return Outcome.ranked(self.scores(state), state.ended_by, by=self.standings(state))

    def scores(self, state: Position[Any]) -> list[int]:
        return [player.points for player in state.players]

    def standings(self, state: Position[Any]) -> list[tuple[int, int]]:
        return [(player.points, -len(player.cards)) for player in state.players]

    def revealed(self, state: Position[Any], event: Event) -> bool:
        for step in event.get("steps", ()):
            if step["type"] == "refill" and step["card"]:
                return True
        return "blind" in event

    def piles(self, state: Position[Any]) -> list[Pile]:
        piles = [Pile("market", state.face_up())]
        piles += [
            Pile(f"deck {tier}", deck[::-1], seen_by=()) for tier, deck in enumerate(state.decks, start=1)
        ]
        for seat, player in enumerate(state.players):
            shown = [reserved.card for reserved in player.reserved if reserved.card is not None]
            blind = [card for card in state.reserves[seat] if card not in shown]
            piles += [
                Pile(f"bought by seat {seat}", player.cards[:]),
                Pile(f"reserved by seat {seat}", shown),
                Pile(f"reserved blind by seat {seat}", blind, seen_by=(seat,)),
            ]
        return piles

    def catalog(self) -> dict[str, Any]:
        return {
            "cards": [
                {
                    "id": card.id,
                    "tier": card.tier,
                    "color": card.color,
                    "points": card.points,
                    "cost": dict(card.demands),
                }
                for card in CARDS
            ],
            "nobles": [
                {"id": noble.id, "name": noble.name, "points": noble.points, "cost": dict(noble.demands)}
                for noble in NOBLES.values()
            ],
        }
