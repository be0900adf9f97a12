"""`holdem`: no-limit Texas hold'em, for chips that are worth nothing."""

from random import Random

from cardhall.cards import Shuffler
from cardhall.engine import Context, Event, Outcome, Pile, Range, Rules, SeatState
from cardhall.games.holdem import betting, dealer, guide, table, words
from cardhall.games.holdem.bots import BOTS
from cardhall.games.holdem.encoding import ENCODER
from cardhall.games.holdem.events import HoldemEvent
from cardhall.games.holdem.moves import Check, Fold, HoldemMove, Raise
from cardhall.games.holdem.options import MOST_SEATS, HoldemOptions
from cardhall.games.holdem.state import Deal, HoldemState, Own
from cardhall.layout import Gesture, Layout


class Holdem(Rules[HoldemState, HoldemMove, HoldemOptions]):
    """Win all the chips. You get two cards of your own, and five more are turned up for everyone to share:
    three (the flop), then one (the turn), then one (the river).

    The two players after the dealer start the pot with the small blind and the big blind. There is a round of
    betting before the flop, and another after the flop, the turn and the river. Against a bet you fold, call
    or raise. With no bet against you, you check or bet. A raise adds at least the big blind, and at least as
    much as the last raise, and you may always go all in for what you have.

    If everyone else folds, the pot is yours and your cards stay hidden. Otherwise the best five cards of
    each player's seven are compared. From the best down: straight flush, four of a kind, full house, flush,
    straight, three of a kind, two pair, one pair, high card. Equal hands split the pot.

    A player who is all in can win only as much from each rival as they put in. The rest goes into a side pot
    for the others. With no chips left you are out, and the blinds double as the game goes on.
    """

    id, title, shelf, minutes = "holdem", "Hold'em", 28, 30
    summary = "No-limit Texas hold'em for play chips: bet, bluff and outlast the table."
    max_seats, usual_seats = MOST_SEATS, 6
    shows = ("showdown",)
    bots, encoder = BOTS, ENCODER
    cover, guide = guide.COVER, guide.GUIDE

    def check_options(self, seats: int, options: HoldemOptions) -> None:
        options.check(seats)

    def setup(self, seats: int, options: HoldemOptions, rng: Shuffler) -> HoldemState:
        return dealer.begin_game(seats, options, rng)

    def to_act(self, state: HoldemState) -> list[int]:
        return [] if state.turn is None else [state.turn]

    def legal(self, state: HoldemState, seat: int) -> list[HoldemMove]:
        return betting.legal(state.deal, seat)

    def ranges(self, state: HoldemState, seat: int) -> list[Range]:
        bounds = betting.raise_bounds(state.deal, seat)
        return [Range(Raise(bounds[0]), "to", *bounds)] if bounds else []

    def apply(self, state: HoldemState, seat: int, move: HoldemMove, context: Context) -> HoldemEvent:
        event = betting.act(state.deal, seat, move)
        if steps := dealer.go_on(state, seat, context.rng):
            event["steps"] = steps
        return event

    def view(self, state: HoldemState) -> Deal:
        return state.deal

    def private(self, state: HoldemState, seat: int) -> Own:
        return {"hand": state.hands[seat]}

    def outcome(self, state: HoldemState) -> Outcome | None:
        if state.turn is not None:
            return None
        reason = "all_chips" if state.deal.out.count(None) == 1 else "deals"
        return Outcome.ranked(self.scores(state), reason, by=self.standings(state))

    def scores(self, state: HoldemState) -> list[int]:
        return list(state.deal.scores)

    def standings(self, state: HoldemState) -> list[tuple[int, ...]]:
        return [(chips, *(out or ())) for chips, out in zip(state.deal.scores, state.deal.out, strict=True)]

    def default_move(self, state: HoldemState, seat: int) -> HoldemMove:
        return Fold() if state.deal.to_call(seat) else Check()

    def revealed(self, state: HoldemState, event: Event) -> bool:
        return "steps" in event

    def piles(self, state: HoldemState) -> list[Pile]:
        return [
            Pile("stock", state.stock, seen_by=()),
            Pile("board", state.deal.board),
            *(Pile(f"hand {seat}", hand, seen_by=(seat,)) for seat, hand in enumerate(state.hands)),
        ]

    def redeal(self, seen: SeatState, rng: Random) -> HoldemState:
        return dealer.redeal(seen, rng)

    def layout(self, seen: table.HoldemSeen) -> Layout:
        return table.layout(seen)

    def gesture(self, seen: table.HoldemSeen, move: HoldemMove) -> Gesture:
        return table.gesture(seen, move)

    def log_line(self, event: Event) -> str:
        return words.log_line(event)

    def bot_delay_ms(self, state: HoldemState, seat: int, t: int) -> int:
        # It depends on nothing hidden, or the wait would give a hand away.
        deal = state.deal
        if deal.last and not deal.actions:
            return 4000 if deal.last.shown else 1500
        return 1200 if deal.board and set(deal.acted_at) == {None} else 750
