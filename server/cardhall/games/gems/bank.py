"""Gems changing hands: taking them, giving them back, and paying."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement

from cardhall.engine import IllegalMove
from cardhall.games.gems.card import Card, Demands
from cardhall.games.gems.colors import COLORS, KINDS, NAMES, WILD, Counts, in_words
from cardhall.games.gems.moves import GiveBack, Handful, Take
from cardhall.games.gems.pricing import covers, uncovered
from cardhall.games.gems.state import Holdings

PILE_FOR_A_PAIR = 4
COLORS_A_TAKE = 3


def transfer(gems: Counts, source: Counts, destination: Counts) -> None:
    for kind, count in gems.items():
        source[kind] -= count
        destination[kind] += count


def legal_takes(bank: Counts, room: int = COLORS_A_TAKE) -> tuple[Take, ...]:
    """The takes of at most `room` gems."""
    # Only whether a pile is empty, short or tall matters, so many banks share one tuple of moves.
    left = tall = ""
    for color in COLORS:
        if count := bank[color]:
            left += color
            if count >= PILE_FOR_A_PAIR:
                tall += color
    return _takes(left, tall, room)


@lru_cache(maxsize=4096)
def _takes(left: str, tall: str, room: int) -> tuple[Take, ...]:
    spreads = combinations(left, min(COLORS_A_TAKE, len(left)))
    pairs = [(color, color) for color in tall]
    return tuple(_take(colors) for colors in (*spreads, *pairs) if 0 < len(colors) <= room)


@cache
def _take(colors: tuple[str, ...]) -> Take:
    return Take(_handful(colors))


def check_take(bank: Counts, gems: Counts) -> None:
    if WILD in gems:
        raise IllegalMove("Wild gems cannot be taken from the bank.")
    for color in gems:
        if not bank[color]:
            raise IllegalMove(f"The bank has no {NAMES[color]} gems left.")
    counts = list(gems.values())
    if counts == [2]:
        (color,) = gems
        if bank[color] < PILE_FOR_A_PAIR:
            raise IllegalMove(
                f"To take two {NAMES[color]} gems, the pile must have four; it has {bank[color]}."
            )
    elif counts != [1, 1, 1]:
        left = {color: 1 for color in COLORS if bank[color]}
        if len(left) >= COLORS_A_TAKE:
            raise IllegalMove("Take three different colours, or two of one colour.")
        if not left:
            raise IllegalMove("The bank has no gems left to take.")
        if gems != left:
            raise IllegalMove(f"With so few colours left, take {in_words(left)}, or two from a pile of four.")


def legal_give_backs(held: Counts, count: int) -> list[GiveBack]:
    """Every way to give back `count` of the gems held."""
    return [move for move, gems in _give_backs(count) if covers(gems, held)]


@cache
def _give_backs(count: int) -> list[tuple[GiveBack, Demands]]:
    handfuls = map(_handful, combinations_with_replacement(KINDS, count))
    return [(GiveBack(handful), tuple(handful.counts().items())) for handful in handfuls]


def _handful(kinds: tuple[str, ...]) -> Handful:
    return Handful(**Counter(kinds))


def check_held(held: Counts, gems: Counts) -> None:
    for kind, count in gems.items():
        if count > held[kind]:
            raise IllegalMove(
                f"You hold {held[kind] or 'no'} {NAMES[kind]}, so you cannot give back {count}."
            )


def payment(card: Card, player: Holdings, offer: Handful | None) -> Counts:
    """The gems that would buy the card: the offer if it is right, or else the fewest wilds that will do."""
    price = uncovered(card.demands, player.discounts)
    lack = uncovered(price.items(), player.gems)
    wilds, wilds_needed = player.gems[WILD], sum(lack.values())
    if wilds_needed > wilds:
        but = f", and you hold only {wilds} wild" if wilds else ""
        raise IllegalMove(f"You are short of {in_words(lack)} for that card{but}.", "cannot_afford")
    if offer is not None:
        return _checked_offer(offer.counts(), price, player.gems)
    paid = {color: min(count, player.gems[color]) for color, count in price.items() if player.gems[color]}
    return paid | {WILD: wilds_needed} if wilds_needed else paid


def _checked_offer(offer: Counts, price: Counts, held: Counts) -> Counts:
    overpays = any(offer.get(color, 0) > price.get(color, 0) for color in COLORS)
    if overpays or sum(offer.values()) != sum(price.values()):
        raise IllegalMove(f"That card costs you {in_words(price)}, not {in_words(offer)}.")
    if lack := uncovered(offer.items(), held):
        raise IllegalMove(f"You are short of {in_words(lack)} to pay that way.", "cannot_afford")
    return offer
