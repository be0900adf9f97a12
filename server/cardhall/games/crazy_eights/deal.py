"""The opening deal, and a guess at a game in progress."""

from random import Random

from cardhall.cards import STANDARD_CARDS, Card, Deck, Rank, Shuffler, Suit
from cardhall.engine import BadOptions, SeatState
from cardhall.games.crazy_eights.state import EightsState
from cardhall.games.playing_cards import DeckOptions, without


def _hand_size(seats: int) -> int:
    return 7 if seats == 2 else 5


def check_deal(seats: int, options: DeckOptions) -> None:
    options.check_hands(seats)
    if hands := options.preset_hands():
        if not all(hands):
            raise BadOptions("Every hand in `setup.hands` needs a card.")
        if extra := without((card for hand in hands for card in hand), options.cards()):
            raise BadOptions(f"`setup.hands` holds {extra[0]} more often than the deck does.")
    elif len(options.cards()) < (needed := seats * _hand_size(seats) + 1):
        raise BadOptions(f"{seats} players need a deck of {needed} cards, not {len(options.cards())}.")
    if all(card.rank == Rank.EIGHT for card in options.undealt()):
        raise BadOptions("The deck needs a card to turn up that is not an eight.")


def deal(seats: int, options: DeckOptions, rng: Shuffler) -> EightsState:
    cards, preset = options.shuffled(rng).cards, options.preset_hands()
    dealt = 0 if preset else seats * _hand_size(seats)
    # Eights that are turned up go under the stock. If only eights follow the deal, the search wraps round.
    place = next(n for n in (*range(dealt, len(cards)), *range(dealt)) if cards[n].rank != Rank.EIGHT)
    top = cards.pop(place)
    after = max(place, dealt)
    hands = preset or [cards[seat:dealt:seats] for seat in range(seats)]
    return EightsState(hands, Deck(cards[after:] + cards[dealt:after]), [], top, top.suit)


def redeal(seen: SeatState, rng: Random) -> EightsState:
    """The view only counts the discards, so they too are dealt from the cards that the seat cannot see."""
    view, custom = seen["view"], seen["options"].get("deck")
    own, top = [Card.parse(card) for card in seen["private"]["hand"]], Card.parse(view["top"])
    unseen = Deck(without(STANDARD_CARDS if custom is None else map(Card.parse, custom), [*own, top]))
    unseen.shuffle(rng)
    hands = [
        own if seat == seen["seat"] else [unseen.draw() for _ in range(count)]
        for seat, count in enumerate(view["counts"])
    ]
    discards = [unseen.draw() for _ in range(view["discards"])]
    return EightsState(
        hands, unseen, discards, top, Suit(view["suit"]), view["turns"], view["drawn"], view["idle_turns"]
    )
