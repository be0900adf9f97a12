"""`gem-rush`: everyone buys from one market at the same time."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import Any

from msgspec import convert

from cardhall.cards import Shuffler
from cardhall.engine import BadOptions, Context, IllegalMove, Rules, SeatState
from cardhall.games.gems.bank import check_held, check_take, legal_give_backs, legal_takes, payment, transfer
from cardhall.games.gems.colors import in_words
from cardhall.games.gems.common import CommonRules
from cardhall.games.gems.deal import check_deal, deal
from cardhall.games.gems.events import (
    BasketItem,
    Bought,
    BoughtAll,
    GaveBack,
    NobleCame,
    Refill,
    RushEvent,
    TimeUp,
    Took,
)
from cardhall.games.gems.market import face_up_card, legal_buys, receive_noble, refill, willing_nobles
from cardhall.games.gems.moves import Buy, BuyAll, GiveBack, Take
from cardhall.games.gems.options import RushOptions
from cardhall.games.gems.pricing import basket_prices, total, uncovered
from cardhall.games.gems.redeal import redeal
from cardhall.games.gems.sheet import card_sheet_with
from cardhall.games.gems.state import GEM_LIMIT, RushHoldings, RushState, View

MOST_PRESET_GEMS = 100

RushMove = Take | Buy | BuyAll | GiveBack


class GemRush(CommonRules, Rules[RushState, RushMove, RushOptions]):
    """There are no turns: everyone takes gems and buys cards at once, and the first to 15 points (or the
    target that the host chose) wins.

    Take three gems of different colours, or two of one colour if its pile has at least four. If fewer than
    three colours are left, you may take one of each. After a take you wait a few seconds for the next.

    You can hold ten gems, and cannot take any that would put you over. Give gems back whenever you like.

    Buy a face-up card at any moment by paying its cost. Every card that you own takes one gem of its colour
    off all your later purchases. If two players go for one card, the quicker gets it and the other pays
    nothing.

    Put several cards in a basket to buy them in one go, each making the next cheaper. You get all of them or
    none.

    A noble is worth 3 points, and comes as soon as you own the cards that it asks for.

    If time runs out, the most points win, and a tie goes to whoever bought fewer cards.
    """

    id = "gem-rush"
    title = "Gem Rush"
    shelf = 20
    minutes = 5
    card_sheet = card_sheet_with(wilds=0)
    summary = "Gems with no turns: everyone buys from one market at once, and the quickest gets the card."
    realtime = True

    def check_options(self, seats: int, options: RushOptions) -> None:
        check_deal(seats, options)
        for seat, gems in enumerate(options.setup.gems if options.setup else ()):
            if gems.wild:
                raise BadOptions(f"`setup.gems` gives seat {seat} wild gems, and {self.title} has none.")
            if any(count > MOST_PRESET_GEMS for count in gems.counts().values()):
                raise BadOptions(f"`setup.gems` gives seat {seat} more than {MOST_PRESET_GEMS} of a colour.")

    def setup(self, seats: int, options: RushOptions, rng: Shuffler) -> RushState:
        return RushState(**deal(seats, options, rng, RushHoldings, wilds=0), **_timing(options))

    def to_act(self, state: RushState) -> range:
        return range(len(state.players))

    def legal(self, state: RushState, seat: int) -> Sequence[RushMove]:
        player = state.players[seat]
        return [
            *legal_takes(state.bank, room=GEM_LIMIT - sum(player.gems.values())),
            *legal_give_backs(player.gems, 1),
            *legal_buys(state, player, state.face_up()),
        ]

    def apply(self, state: RushState, seat: int, move: RushMove, context: Context) -> RushEvent:
        player = state.players[seat]
        event: RushEvent
        match move:
            case Take():
                event = _take(state, player, move, context.t)
            case Buy():
                event = _buy(state, player, move)
            case BuyAll():
                event = _buy_all(state, player, move)
            case GiveBack():
                event = _give_back(state, player, move)
            case _:
                raise IllegalMove(f"In {self.title} you can only take, give back and buy.")
        for noble in willing_nobles(state, player):
            event.setdefault("steps", []).append(receive_noble(state, player, noble))
        if state.target_reached():
            state.ended_by = "target"
        return event

    def view(self, state: RushState) -> View[RushHoldings]:
        return View(
            "turn", state.bank, state.market, list(map(len, state.decks)), state.nobles, state.players
        )

    def deadline(self, state: RushState) -> int | None:
        return None if state.ended_by else state.ends_at

    def expire(self, state: RushState, context: Context) -> TimeUp:
        state.ended_by = "time"
        return {"type": "time_up"}

    def redeal(self, seen: SeatState, rng: Random) -> RushState:
        options = convert(seen["options"], RushOptions)
        return RushState(**redeal(seen, options, rng, RushHoldings), **_timing(options))

    def bot_delay_ms(self, state: RushState, seat: int, t: int) -> int:
        player = state.players[seat]
        # Time for a newcomer to read the market and click. It varies, so that no bot wins every race.
        looking = 4500 + 500 * ((seat + len(player.cards)) % 4)
        if t == 0:
            return looking + 2000  # The page has yet to load, and the whole table is new.
        if legal_buys(state, player, state.face_up()):
            return looking
        return max(looking, player.ready_at - t)


def _timing(options: RushOptions) -> dict[str, Any]:
    return {
        "take_cooldown_ms": options.take_cooldown_ms,
        "ends_at": max(1, round(options.time_limit_s * 1000)),
    }


def _take(state: RushState, player: RushHoldings, move: Take, t: int) -> Took:
    if t < player.ready_at:
        wait = ceil((player.ready_at - t) / 100) / 10
        raise IllegalMove(f"You can take gems again in {wait:g} s.", "cooling_down")
    gems = move.gems.counts()
    check_take(state.bank, gems)
    held = sum(player.gems.values()) + sum(gems.values())
    if held > GEM_LIMIT:
        raise IllegalMove(
            f"That would leave you {held} gems, and the limit is {GEM_LIMIT}. Give some back first."
        )
    transfer(gems, state.bank, player.gems)
    player.ready_at = t + state.take_cooldown_ms
    return {"type": "take", "gems": gems}


def _give_back(state: RushState, player: RushHoldings, move: GiveBack) -> GaveBack:
    gems = move.gems.counts()
    if not gems:
        raise IllegalMove("Choose at least one gem to give back.")
    check_held(player.gems, gems)
    transfer(gems, player.gems, state.bank)
    return {"type": "give_back", "gems": gems}


def _buy(state: RushState, player: RushHoldings, move: Buy) -> Bought:
    card = face_up_card(state, move.card)
    paid = payment(card, player, move.pay)
    transfer(paid, player.gems, state.bank)
    player.add(card)
    return {"type": "buy", "card": card.id, "paid": paid, "reserved": False, "steps": [refill(state, card)]}


def _buy_all(state: RushState, player: RushHoldings, move: BuyAll) -> BoughtAll:
    if not move.cards:
        raise IllegalMove("Your basket is empty.")
    if len(set(move.cards)) < len(move.cards):
        raise IllegalMove("Your basket has the same card twice.")
    cards = [face_up_card(state, card) for card in move.cards]
    prices = basket_prices(cards, player.discounts)
    paid = total(prices)
    if lack := uncovered(paid.items(), player.gems):
        raise IllegalMove(f"You are short of {in_words(lack)} for that basket.", "cannot_afford")
    transfer(paid, player.gems, state.bank)
    steps: list[BasketItem | Refill | NobleCame] = []
    for card, price in zip(cards, prices, strict=True):
        player.add(card)
        steps += [{"type": "buy", "card": card.id, "paid": price}, refill(state, card)]
    return {"type": "buy_all", "cards": list(move.cards), "paid": paid, "steps": steps}
