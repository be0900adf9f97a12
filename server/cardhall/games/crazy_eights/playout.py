"""Imagined games for the hard bot. Cards are plain text and nothing is checked, for speed."""

from random import Random
from typing import Any

from cardhall.engine import SeatState
from cardhall.games.crazy_eights.deal import redeal
from cardhall.games.crazy_eights.state import DRAWS_A_TURN

_MOST_TURNS = 120


class Playouts:
    """Everyone plays towards their longest suit, with eights last."""

    def __init__(self, seen: SeatState, rng: Random) -> None:
        guess = redeal(seen, rng)
        self.effort = 0
        """Cards handled so far."""
        self._rng = rng
        self._seat: int = seen["seat"]
        self._view = seen["view"]
        self._hands = [[str(card) for card in hand] for hand in guess.hands]
        self._rivals = [seat for seat in range(len(guess.hands)) if seat != self._seat]
        self._unseen = [str(card) for card in (*guess.stock.cards, *guess.discards)]
        self._unseen += [card for seat in self._rivals for card in self._hands[seat]]
        self._stock: list[str] = []

    def redeal(self) -> None:
        self._rng.shuffle(self._unseen)
        # Discards come back as the next stock, so they simply lie under this one.
        self._stock = self._unseen[:]
        for seat in self._rivals:
            self._hands[seat] = [self._stock.pop() for _ in self._hands[seat]]
        self.effort += len(self._unseen)

    def wins_after(self, move: dict[str, Any]) -> bool:
        """Whether the seat goes out first on this deal, if it makes that play or draw now."""
        hands, stock, seat = [hand[:] for hand in self._hands], self._stock[:], self._seat
        top, suit, drawn = self._view["top"], self._view["suit"], self._view["drawn"]
        pile = [top]
        if move["type"] == "draw":
            hands[seat].append(stock.pop())
            card, drawn = None, drawn + 1
        else:
            card, suit = move["card"], move.get("suit", move["card"][1])
        for _ in range(_MOST_TURNS):
            hand = hands[seat]
            self.effort += len(hand)
            if card is None:
                card = _choice(hand, top[0], suit)
                while card is None and drawn < DRAWS_A_TURN:
                    if not stock:
                        stock, pile = pile[:-1], pile[-1:]
                        if not stock:
                            break
                    hand.append(new := stock.pop())
                    drawn += 1
                    if new[1] == suit or new[0] == top[0] or new[0] == "8":
                        card = new
                if card is not None:
                    suit = _longest_suit(hand) if card[0] == "8" else card[1]
            if card is not None:
                hand.remove(card)
                if not hand:
                    return seat == self._seat
                pile.append(top := card)
            seat, card, drawn = (seat + 1) % len(hands), None, 0
        return len(hands[self._seat]) == min(map(len, hands))


def _choice(hand: list[str], rank: str, suit: str) -> str | None:
    best, most, text = None, -1, "".join(hand)
    for card in hand:
        if card[0] == "8":
            best = best or card
        elif (card[1] == suit or card[0] == rank) and (held := text.count(card[1])) > most:
            best, most = card, held
    return best


def _longest_suit(hand: list[str]) -> str:
    return max("CDHS", key=[card[1] for card in hand if card[0] != "8"].count)
