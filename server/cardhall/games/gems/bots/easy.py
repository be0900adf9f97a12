"""The easy bot notices only a few cards each move. It buys the cheapest, or saves for the nearest."""

from random import Random

from cardhall.engine import SeatState
from cardhall.games.gems.bots.board import read_board
from cardhall.games.gems.bots.packed import LANE, beyond
from cardhall.games.gems.bots.replies import PlainMove, finish_turn, reply
from cardhall.games.gems.bots.steps import Step, takes
from cardhall.games.gems.state import GEM_LIMIT

_CARDS_NOTICED = 6


def easy_bot(seen: SeatState, rng: Random) -> PlainMove | None:
    board, seat = read_board(seen), seen["seat"]
    hand = board.hands[seat]
    offers = board.offers(seat)
    noticed = rng.sample(offers, min(len(offers), _CARDS_NOTICED))
    in_reach = [card for card in noticed if hand.price(card) % LANE <= GEM_LIMIT]
    goals = sorted(in_reach, key=lambda card: hand.lack(card) % LANE + rng.random())[:1]
    if seen["view"]["phase"] != "turn":
        return finish_turn(seen, board, goals)
    if affordable := list(filter(hand.affords, noticed)):
        cheapest = min(affordable, key=lambda card: (hand.price(card) % LANE, -card.points))
        return reply(seen, board, Step("buy", cheapest))
    if board.rush and not goals:
        return None
    price = hand.price(goals[0]) if goals else 0

    def drawback(step: Step) -> tuple[int, int, float]:
        lack = beyond(price, hand.gems + step.taken - step.returned)
        return lack % LANE, -(step.taken % LANE), rng.random()

    return reply(seen, board, min(takes(board, seat, goals), key=drawback, default=None))
