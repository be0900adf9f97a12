"""`gin-rummy`: draw and discard until the hand is nearly all melds, and then knock."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from cardhall.cards import STANDARD_CARDS, Card, Rank, Shuffler
from cardhall.engine import Bot, Context, Event, IllegalMove, Outcome, Pile, Rules, SeatState
from cardhall.games.gin_rummy import table
from cardhall.games.gin_rummy.bots import easy_bot, hard_bot, medium_bot
from cardhall.games.gin_rummy.encoding import ENCODER
from cardhall.games.gin_rummy.events import GinEvent, Showdown
from cardhall.games.gin_rummy.melds import PACK, bits, cards_of, deadwood, points
from cardhall.games.gin_rummy.showdown import showdown
from cardhall.games.gin_rummy.state import (
    HAND_SIZE,
    KNOCK_LIMIT,
    LAST_OF_STOCK,
    MOST_TURNS,
    Deal,
    Discard,
    Draw,
    GinMove,
    GinOptions,
    GinState,
    Knock,
    Own,
    Pass,
    Result,
    read,
)
from cardhall.kit import Setup, check_setup, deal_out
from cardhall.kit.deals import NewDeal
from cardhall.layout import Gesture, Layout, Seen

_WANTED = {
    "offer": "Take the upcard, or pass.",
    "stock": "You both passed the upcard, so draw from the stock.",
    "draw": "Draw a card first.",
    "discard": "You have drawn, so discard or knock.",
}


class GinRummy(Rules[GinState, GinMove, GinOptions]):
    """Make melds of your ten cards: three or four of a rank, or runs of three or more in a suit, with aces
    low. The cards left over are deadwood: aces count 1, faces 10, and the rest their number.

    First each of you may take the upcard, or pass. After that, draw from the stock or the discards, and then
    discard. A card taken from the discards cannot go straight back.

    If your discard leaves 10 of deadwood or less, you may knock with it. Your opponent lays off what fits
    your melds, and you score the difference in deadwood. But if they have as little as you or less, they
    undercut you, and score the difference and 25. A knock with no deadwood is gin: nothing is laid off, and
    you score 25 more.

    Nobody scores if a discard leaves two cards in the stock. The first to reach the target wins.
    """

    id, title, shelf, minutes = "gin-rummy", "Gin Rummy", 25, 20
    summary = "Draw and discard to make sets and runs, and knock before your opponent does."
    shows = ("discard", "knock", "showdown")
    cover, guide = table.COVER, table.GUIDE
    encoder = ENCODER
    bots: ClassVar[Mapping[str, Bot]] = {"easy": easy_bot, "medium": medium_bot, "hard": hard_bot}

    def check_options(self, seats: int, options: GinOptions) -> None:
        check_setup(options.setup, STANDARD_CARDS, seats, HAND_SIZE)

    def setup(self, seats: int, options: GinOptions, rng: Shuffler) -> GinState:
        return GinState(*_deal([], None, options, rng, options.setup), options)

    def to_act(self, state: GinState) -> tuple[int]:
        return (state.deal.turn,)

    def legal(self, state: GinState, seat: int) -> list[GinMove]:
        deal = state.deal
        match deal.phase:
            case "offer":
                return [Pass(), Draw("discards")]
            case "stock":
                return [Draw("stock")]
            case "draw":
                return [Draw("stock"), Draw("discards")]
        left = _deadwood_after(state)
        return [*map(Discard, left), *(Knock(card) for card in left if left[card] <= deal.knock_limit)]

    def apply(self, state: GinState, seat: int, move: GinMove, context: Context) -> GinEvent:
        match state.deal.phase, move:
            case "offer", Pass():
                return _pass(state.deal)
            case "stock" | "draw", Draw("stock"):
                return _draw(state)
            case "offer" | "draw", Draw("discards"):
                return _take(state)
            case "discard", Discard(card):
                return _discard(state, card, context.rng)
            case "discard", Knock(card):
                return _knock(state, card, context.rng)
        raise IllegalMove(_WANTED[state.deal.phase])

    def view(self, state: GinState) -> Deal:
        return state.deal

    def private(self, state: GinState, seat: int) -> Own:
        return state.own[seat]

    def scores(self, state: GinState) -> list[int]:
        return state.deal.scores

    def outcome(self, state: GinState) -> Outcome | None:
        if state.deal.phase != "over":
            return None
        scores = state.deal.scores
        return Outcome.ranked(scores, "target" if max(scores) >= state.options.target else "deals")

    def default_move(self, state: GinState, seat: int) -> GinMove:
        """Passes, draws from the stock, or discards for the least deadwood."""
        if state.deal.phase != "discard":
            return self.legal(state, seat)[0]
        left = _deadwood_after(state)
        return Discard(min(left, key=left.__getitem__))

    def mid_turn(self, state: GinState, seat: int) -> bool:
        return state.deal.phase == "discard"

    def revealed(self, state: GinState, event: Event) -> bool:
        return event["type"] != "pass" and event.get("from") != "discards"

    def piles(self, state: GinState) -> list[Pile]:
        return [
            Pile("stock", state.stock, seen_by=()),
            Pile("discards", state.deal.discards),
            *(Pile(f"hand {seat}", own.hand, seen_by=(seat,)) for seat, own in enumerate(state.own)),
        ]

    def redeal(self, seen: SeatState, rng: Random) -> GinState:
        (deal, mine, options), other = read(seen), 1 - seen["seat"]
        unseen = cards_of(PACK ^ bits([*mine.hand, *deal.discards, *deal.taken[other]]))
        rng.shuffle(unseen)
        theirs = Own(cards_of(bits(unseen[deal.stock :] + deal.taken[other])))
        return GinState(deal, [mine, theirs] if other else [theirs, mine], unseen[: deal.stock], options)

    def bot_delay_ms(self, state: GinState, seat: int, t: int) -> int:
        """Longer while people read a showdown."""
        deal = state.deal
        return 7000 if deal.last and deal.phase == "offer" and seat != deal.dealer else 900

    def layout(self, seen: Seen[Deal, Own]) -> Layout:
        return table.layout(seen)

    def gesture(self, seen: Seen[Deal, Own], move: GinMove) -> Gesture:
        return table.gesture(seen, move)

    def log_line(self, event: Event) -> str:
        return table.log_line(event)


def _deal(
    sheet: list[list[int]],
    last: Result | None,
    options: GinOptions,
    rng: Shuffler,
    setup: Setup | None = None,
) -> tuple[Deal, list[Own], list[Card]]:
    hands, (upcard, *stock) = deal_out(STANDARD_CARDS, 2, HAND_SIZE, rng, setup)
    oklahoma_limit = 0 if upcard.rank == Rank.ACE else points(bits([upcard]))
    deal = Deal(
        number=len(sheet) + 1,
        dealer=1 - len(sheet) % 2,
        scores=[sum(row[seat] for row in sheet) for seat in range(2)],
        sheet=sheet,
        last=last,
        turn=len(sheet) % 2,
        stock=len(stock),
        discards=[upcard],
        upcard=upcard,
        knock_limit=oklahoma_limit if options.oklahoma else KNOCK_LIMIT,
        taken=[[], []],
        refused=[[], []],
    )
    return deal, [Own(cards_of(bits(hand))) for hand in hands], stock


def _deadwood_after(state: GinState) -> dict[Card, int]:
    """By each card that may be discarded."""
    cards = state.own[state.deal.turn].hand
    hand = bits(cards)
    return {card: deadwood(hand ^ bits([card])) for card in cards if card != state.deal.just_taken}


def _pass(deal: Deal) -> GinEvent:
    deal.refused[deal.turn].append(deal.discards[-1])
    if deal.turn == deal.dealer:
        deal.phase = "stock"
    deal.turn = 1 - deal.turn
    return {"type": "pass"}


def _draw(state: GinState) -> GinEvent:
    deal = state.deal
    if deal.phase == "draw":
        deal.refused[deal.turn].append(deal.discards[-1])
    _hold(state, state.stock.pop(0))
    deal.stock -= 1
    return {"type": "draw", "from": "stock"}


def _take(state: GinState) -> GinEvent:
    deal = state.deal
    deal.just_taken = card = deal.discards.pop()
    deal.upcard = deal.discards[-1] if deal.discards else None
    deal.taken[deal.turn].append(card)
    _hold(state, card)
    return {"type": "draw", "from": "discards", "card": card}


def _hold(state: GinState, card: Card) -> None:
    seat = state.deal.turn
    state.own[seat] = Own(cards_of(bits([*state.own[seat].hand, card])), drawn=card)
    state.deal.phase = "discard"


def _check_discard(state: GinState, card: Card) -> None:
    if card not in state.own[state.deal.turn].hand:
        raise IllegalMove(f"You do not hold {card}.")
    if card == state.deal.just_taken:
        raise IllegalMove(table.NOT_STRAIGHT_BACK)


def _let_go(state: GinState, card: Card) -> None:
    deal, seat = state.deal, state.deal.turn
    state.own[seat] = Own([held for held in state.own[seat].hand if held != card])
    deal.taken[seat] = [held for held in deal.taken[seat] if held != card]
    deal.refused[seat].append(card)
    deal.discards.append(card)
    deal.upcard, deal.just_taken = card, None
    deal.phase, deal.turn, deal.turns = "draw", 1 - seat, deal.turns + 1


def _discard(state: GinState, card: Card, rng: Shuffler) -> GinEvent:
    _check_discard(state, card)
    _let_go(state, card)
    if state.deal.stock > LAST_OF_STOCK and state.deal.turns < MOST_TURNS:
        return {"type": "discard", "card": card}
    next_deal = _end_deal(state, Result("dead", [0, 0]), rng)
    return {"type": "discard", "card": card, "steps": [{"type": "dead"}, *next_deal]}


def _knock(state: GinState, card: Card, rng: Shuffler) -> GinEvent:
    _check_discard(state, card)
    seat, limit = state.deal.turn, state.deal.knock_limit
    if (left := _deadwood_after(state)[card]) > limit:
        raise IllegalMove(f"That leaves {left} of deadwood, and a knock needs {table.at_most(limit)}.")
    _let_go(state, card)
    result = showdown([bits(own.hand) for own in state.own], seat, state.options)
    shown: Showdown = {
        "type": "showdown",
        "ending": result.ending,
        "points": result.points,
        "knocker": result.knocker,
        "hands": result.hands,
        "laid_off": result.laid_off,
    }
    return {"type": "knock", "card": card, "steps": [shown, *_end_deal(state, result, rng)]}


def _end_deal(state: GinState, result: Result, rng: Shuffler) -> list[NewDeal]:
    deal, options = state.deal, state.options
    deal.sheet.append(result.points)
    deal.scores = [score + won for score, won in zip(deal.scores, result.points, strict=True)]
    if max(deal.scores) >= options.target or deal.number == options.deals:
        deal.phase, deal.last = "over", result
        return []
    state.deal, state.own, state.stock = _deal(deal.sheet, result, options, rng)
    return [{"type": "deal", "number": state.deal.number, "dealer": state.deal.dealer}]
