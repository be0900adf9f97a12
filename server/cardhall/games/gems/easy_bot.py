"""The easy bot: it buys what it can, and otherwise saves for one nearby card. It never watches its rivals."""

from collections.abc import Mapping
from random import Random
from typing import Any

from cardhall.engine import SeatState
from cardhall.games.gems.bank import COLORS_A_TAKE
from cardhall.games.gems.card import Card
from cardhall.games.gems.card_set import STANDARD_SET
from cardhall.games.gems.colors import WILD, Counts
from cardhall.games.gems.pricing import means, uncovered
from cardhall.games.gems.state import GEM_LIMIT

PlainMove = dict[str, Any]


def easy_bot(seen: SeatState, rng: Random) -> PlainMove | None:
    moves: dict[str, list[PlainMove]] = {}
    for move in rng.sample(seen["legal"], len(seen["legal"])):
        moves.setdefault(move["type"], []).append(move)
    plan = _Plan(seen, rng)
    if "buy" in moves:
        return max(moves["buy"], key=lambda move: plan.worth(plan.cards[move["card"]]))
    return _rush(plan, moves, seen["t"]) if "ready_at" in plan.me else _turn(plan, moves)


class _Plan:
    """The card that the bot is saving for, and what gems are worth to it on the way."""

    def __init__(self, seen: SeatState, rng: Random) -> None:
        view = seen["view"]
        self.me = view["players"][seen["seat"]]
        self.bank: Counts = view["bank"]
        self.gems: Counts = self.me["gems"]
        self.held = sum(self.gems.values())
        self.cards = _cards_on_offer(seen)
        self._means = means(self.gems, self.me["discounts"])
        in_reach = [card for card in self.cards.values() if sum(self._price(card).values()) <= GEM_LIMIT]
        self.goal = min(in_reach, key=lambda card: self._distance(card) + rng.random() / 2, default=None)
        self._needed = self._price(self.goal) if self.goal else {}
        self._lack = uncovered(self.goal.demands, self._means) if self.goal else {}

    def worth(self, card: Card) -> float:
        """Points come first, then a colour that the bot has little of, then a low price."""
        owned: int = self.me["discounts"][card.color]
        return card.points - owned / 4 - sum(self._price(card).values()) / 10

    def gain(self, take: PlainMove) -> int:
        return sum(min(count, self._lack.get(color, 0)) for color, count in take["gems"].items())

    def best_take(self, takes: list[PlainMove]) -> PlainMove:
        return max(takes, key=lambda take: (self.gain(take), sum(take["gems"].values())))

    def loss(self, give_back: PlainMove) -> int:
        return sum(
            2 * count
            if kind == WILD
            else min(count, max(0, self._needed.get(kind, 0) - self.gems[kind] + count))
            for kind, count in give_back["gems"].items()
        )

    def _price(self, card: Card) -> Counts:
        return uncovered(card.demands, self.me["discounts"])

    def _distance(self, card: Card) -> float:
        """Roughly the gems still to collect. Those that the bank lacks may be long in coming."""
        lack = uncovered(card.demands, self._means)
        scarce = uncovered(lack.items(), self.bank)
        return (
            sum(lack.values())
            + max(lack.values(), default=0) / 2
            + 3 * sum(scarce.values())
            - card.points / 2
        )


def _cards_on_offer(seen: SeatState) -> Mapping[str, Card]:
    ids = [card for row in seen["view"]["market"] for card in row if card] + seen["private"]["reserved"]
    custom = seen["options"].get("cards")
    if custom is None:
        return {card: STANDARD_SET.by_id[card] for card in ids}
    return {card["id"]: Card(**card) for card in custom if card["id"] in ids}


def _turn(plan: _Plan, moves: dict[str, list[PlainMove]]) -> PlainMove | None:
    if "give_back" in moves:
        return min(moves["give_back"], key=plan.loss)
    take = plan.best_take(moves["take"]) if "take" in moves else None
    if take and plan.gain(take):
        return take
    # The bank has nothing that the goal needs, so a wild is the next best thing.
    for reserve in moves.get("reserve", ()):
        if plan.goal and reserve.get("card") == plan.goal.id and plan.bank[WILD]:
            return reserve
    return take or next((options[0] for options in moves.values()), None)


def _rush(plan: _Plan, moves: dict[str, list[PlainMove]], t: int) -> PlainMove | None:
    if plan.goal is None:
        return None
    take = plan.best_take(moves["take"]) if "take" in moves else None
    if plan.held > GEM_LIMIT - COLORS_A_TAKE and not (take and plan.gain(take)):
        return min(moves["give_back"], key=plan.loss)
    return take if t >= plan.me["ready_at"] else None
