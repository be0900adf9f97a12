"""Buying cards with gems, with no game around it."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any

from cardhall.games.gems.card import Card
from cardhall.games.gems.colors import ColorCounts, check_color, check_count
from cardhall.games.gems.pricing import basket_prices, covers, means, total


class Purse(ColorCounts, MutableMapping[str, int]):
    """A player's gems: counts that can be changed, though never to a bad value."""

    __slots__ = ()

    def __setitem__(self, color: str, count: int) -> None:
        check_color(color)
        check_count(color, count)
        self._counts[color] = count

    def __delitem__(self, color: str) -> None:
        check_color(color)
        self._counts.pop(color, None)


class Player:
    """Gems and a hand of cards. Threads may share one; hold `lock` to read both, or to change either."""

    def __init__(self, gems: Mapping[str, int] | None = None, hand: Iterable[Card] = ()) -> None:
        self._gems = Purse({} if gems is None else gems)
        self.hand = _card_list(hand)
        self.lock = threading.RLock()

    @property
    def gems(self) -> Purse:
        return self._gems

    @gems.setter
    def gems(self, gems: Mapping[str, int]) -> None:
        with self.lock:
            self._gems = Purse(gems)

    @property
    def discounts(self) -> Counter[str]:
        with self.lock:
            return Counter(card.color for card in self.hand)

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return type(self), (dict(self.gems), list(self.hand))

    def __repr__(self) -> str:
        return f"Player(gems={self.gems!r}, hand={self.hand!r})"


def can_purchase(card: Card, player: Player | Mapping[str, int]) -> bool:
    """Whether the gems cover the card's cost, less discounts. A mapping is gems with no hand."""
    _check_card(card)
    if not isinstance(player, Player):
        return covers(card.demands, ColorCounts(player))
    with player.lock:
        return covers(card.demands, means(player.gems, player.discounts))


def purchase(card: Card, player: Player) -> bool:
    """Pays for the card and adds it to the hand, or changes nothing."""
    return purchase_all([card], player)


def purchase_all(cards: Iterable[Card], player: Player) -> bool:
    """Buys the cards in the order given, each discounting the next: all or none."""
    basket = _card_list(cards)
    if not isinstance(player, Player):
        raise TypeError(f"A purchase needs a Player, whose hand takes the card, not {player!r:.24}.")
    with player.lock:
        bill = total(basket_prices(basket, player.discounts))
        if not covers(bill.items(), player.gems):
            return False
        for color, count in bill.items():
            player.gems[color] -= count
        player.hand.extend(basket)
        return True


def _card_list(cards: Iterable[Card]) -> list[Card]:
    listed = list(cards)
    for card in listed:
        _check_card(card)
    return listed


def _check_card(card: object) -> None:
    if not isinstance(card, Card):
        raise TypeError(f"{card!r:.24} is not a cardhall.games.gems.Card.")
