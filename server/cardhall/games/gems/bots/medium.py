"""The medium bot goes for the card that gains most for the turns it costs. It looks one purchase ahead."""

from random import Random

from cardhall.engine import SeatState
from cardhall.games.gems.bots.board import Board, Offer, read_board
from cardhall.games.gems.bots.outlook import Outlook, turns_to_collect
from cardhall.games.gems.bots.packed import LANE, beyond
from cardhall.games.gems.bots.replies import PlainMove, finish_turn, reply
from cardhall.games.gems.bots.steps import Step, reserves, takes
from cardhall.games.gems.state import GEM_LIMIT

_GOALS = 3
_TURNS_A_GEM_SPENT = 0.15
_TURNS_A_SCARCE_GEM = 1.5


def medium_bot(seen: SeatState, rng: Random) -> PlainMove | None:
    board, seat = read_board(seen), seen["seat"]
    goals = _best_cards(board, seat)
    if seen["view"]["phase"] != "turn":
        return finish_turn(seen, board, goals)
    return reply(seen, board, _step(board, seat, goals, rng))


def _best_cards(board: Board, seat: int) -> list[Offer]:
    hand, outlook = board.hands[seat], Outlook(board)
    now = outlook.turns_left(hand.discounts, hand.points)

    def gain_a_turn(card: Offer) -> float:
        gain = now - outlook.turns_left(hand.discounts + card.discount, hand.points + card.points)
        lack = hand.lack(card)
        scarce = max(0, beyond(lack, board.bank) % LANE - hand.wilds)
        waiting = turns_to_collect(lack, hand.wilds) + _TURNS_A_SCARCE_GEM * scarce
        return gain / (1 + waiting + _TURNS_A_GEM_SPENT * (hand.price(card) % LANE))

    in_reach = [c for c in board.offers(seat) if hand.price(c) % LANE <= max(GEM_LIMIT, hand.held())]
    return sorted(in_reach, key=gain_a_turn, reverse=True)


def _step(board: Board, seat: int, cards: list[Offer], rng: Random) -> Step | None:
    hand, goals = board.hands[seat], cards[:_GOALS]
    if goals and hand.affords(goals[0]):
        return Step("buy", goals[0])

    def distance(change: int) -> float:
        cover = hand.discounts + hand.gems + change
        lacks = [turns_to_collect(beyond(goal.cost, cover), hand.wilds) for goal in goals]
        return sum(turns / 3**place for place, turns in enumerate(lacks)) - 0.05 * (cover % LANE)

    options = takes(board, seat, goals)
    take = min(options, key=lambda s: distance(s.taken - s.returned) + rng.random() / 100, default=None)
    if not goals:
        return None if board.rush else take
    lack = hand.lack(goals[0])
    helps = take is not None and beyond(lack, take.taken) != lack
    if take and helps and not take.returned:
        return take
    if fallback := next(filter(hand.affords, cards), None):
        return Step("buy", fallback)
    if not helps and board.wilds:
        return next(iter(reserves(board, seat, goals[:1], goals)), take)
    return take
