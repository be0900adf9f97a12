"""A trick game from the first deal to the last."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from msgspec.structs import replace

from cardhall.cards import Shuffler, Suit
from cardhall.engine import Context, Event, IllegalMove, Outcome, Pile, SeatState
from cardhall.kit import trick_table
from cardhall.kit.deals import Setup, check_setup, deal_out
from cardhall.kit.trick_events import PlayStep, TrickEvent
from cardhall.kit.trick_guess import guess, read, voids
from cardhall.kit.trick_rules import O, TrickRules
from cardhall.kit.trick_state import (
    Bid,
    BlindNil,
    Deal,
    Look,
    NameTrumps,
    Own,
    Pass,
    Play,
    Scored,
    Taken,
    TrickMove,
    TrickState,
)
from cardhall.layout import Gesture, Layout, Seen

_WANTED = {
    "blind": "look at your cards or bid blind nil",
    "pass": "pass cards",
    "name_trumps": "name trumps",
    "bid": "bid",
    "play": "play a card",
}


class TrickGame(TrickRules[O]):
    """`class Whist(TrickGame[DealOptions])`. Override what `TrickRules` has."""

    def check_options(self, seats: int, options: O) -> None:
        deal = _first_deal(seats, options)
        check_setup(options.setup, self.pack(deal), seats, self.hand_size(deal))

    def setup(self, seats: int, options: O, rng: Shuffler) -> TrickState:
        state = TrickState(_first_deal(seats, options), [], [])
        self._deal(state, rng, options.setup)
        return state

    def to_act(self, state: TrickState) -> list[int]:
        return state.deal.waiting

    def legal(self, state: TrickState, seat: int) -> Sequence[TrickMove]:
        deal, hand = state.deal, state.own[seat].hand
        match deal.phase:
            case "blind":
                return [Look(), BlindNil()]
            case "pass":
                return [Pass(cards) for cards in dict.fromkeys(combinations(hand, self.cards_passed))]
            case "name_trumps":
                return [NameTrumps(suit) for suit in Suit]
            case "bid":
                return [Bid(bid) for bid in self.bids(deal) if not self.bid_objection(deal, seat, bid)]
        return [Play(card) for card in dict.fromkeys(hand) if not self.objection(deal, hand, card)]

    def apply(self, state: TrickState, seat: int, move: TrickMove, context: Context) -> TrickEvent:
        match state.deal.phase, move:
            case "play", Play() as play:
                return self._play(state, seat, play, context.rng)
            case "pass", Pass() as passing:
                return self._pass(state, seat, passing)
            case "bid", Bid() as bid:
                return self._bid(state, seat, bid.tricks)
            case "blind", Look() | BlindNil():
                return self._look(state, seat, blind=isinstance(move, BlindNil))
            case "name_trumps", NameTrumps() as naming:
                state.deal.trumps = naming.suit
                self._begin_bidding(state)
                return {"type": "name_trumps", "suit": naming.suit}
        raise IllegalMove(f"Now you must {_WANTED[state.deal.phase]}.")

    def view(self, state: TrickState) -> Deal:
        return state.deal

    def private(self, state: TrickState, seat: int) -> Own:
        return state.own[seat] if state.deal.has_looked(seat) else Own([])

    def scores(self, state: TrickState) -> list[int]:
        return state.deal.scores

    def outcome(self, state: TrickState) -> Outcome | None:
        deal = state.deal
        if deal.phase != "over":
            return None
        reason = "target" if self.is_over(deal) else "deals"
        return Outcome.ranked(deal.scores, reason, by=self.standings(state))

    def default_move(self, state: TrickState, seat: int) -> TrickMove:
        """A look, the weakest card or lowest bid, or the strongest cards to pass."""
        deal, hand = state.deal, state.own[seat].hand
        weakest_first = sorted(hand, key=lambda card: self.strength(deal, card))
        match deal.phase:
            case "pass":
                return Pass(tuple(sorted(weakest_first[-self.cards_passed :])))
            case "play":
                return Play(next(card for card in weakest_first if not self.objection(deal, hand, card)))
        return self.legal(state, seat)[0]

    def revealed(self, state: TrickState, event: Event) -> bool:
        return event["type"] in ("play", "look", "blind_nil") or "steps" in event

    def piles(self, state: TrickState) -> list[Pile] | None:
        deal = state.deal
        face_up = [deal.upcard] if deal.upcard else []
        return [
            *(
                Pile(f"hand {seat}", own.hand, seen_by=[seat] if deal.has_looked(seat) else [])
                for seat, own in enumerate(state.own)
            ),
            Pile("stock", state.stock[: len(state.stock) - len(face_up)], seen_by=[]),
            Pile("table", deal.played() + face_up),
        ]

    def read(self, seen: SeatState) -> tuple[Deal, Own]:
        """For bots: the view and the private part, typed again."""
        return read(self, seen)

    def voids(self, deal: Deal) -> list[set[Suit]]:
        """For bots: by seat, the suits that it is known to lack."""
        return voids(self, deal)

    def redeal(self, seen: SeatState, rng: Random) -> TrickState:
        return guess(self, seen, rng)

    def bot_delay_ms(self, state: TrickState, seat: int, t: int) -> int:
        """Longer while people read a deal's summary or a finished trick."""
        deal = state.deal
        if deal.trick or (not deal.tricks and any(bid is not None for bid in deal.bids)):
            return 700
        just_dealt = not deal.tricks and not state.own[seat].received and deal.sheet
        return 4500 if just_dealt else 1700

    def layout(self, seen: Seen[Deal, Own]) -> Layout:
        return trick_table.layout(self, seen)

    def gesture(self, seen: Seen[Deal, Own], move: TrickMove) -> Gesture:
        return trick_table.gesture(self, seen.view, move)

    def log_line(self, event: Event) -> str | None:
        return trick_table.log_line(event)

    def _deal(self, state: TrickState, rng: Shuffler, setup: Setup | None = None) -> None:
        deal, seats = state.deal, state.deal.seats
        deal.bids, deal.won, deal.tricks, deal.blind = [None] * seats, [0] * seats, [], []
        hands, state.stock = deal_out(self.pack(deal), seats, self.hand_size(deal), rng, setup)
        state.own, deal.trumps, deal.upcard = [Own(sorted(hand)) for hand in hands], self.trumps, None
        if self.turns_up_trumps and state.stock:
            state.stock.append(upcard := state.stock.pop(0))
            deal.upcard, deal.trumps = upcard, upcard.suit
        elif self.turns_up_trumps:
            deal.trumps = hands[deal.dealer][-1].suit
        deal.counts, deal.stock = [len(hand) for hand in hands], len(state.stock)
        if unseen := [seat for seat in range(seats) if self.may_bid_blind(deal, seat)]:
            deal.phase, deal.waiting = "blind", unseen
        else:
            self._begin_passing(state)

    def _begin_passing(self, state: TrickState) -> None:
        deal = state.deal
        if self.passes(deal) % deal.seats:
            deal.phase, deal.waiting = "pass", list(range(deal.seats))
        else:
            self._begin_naming(state)

    def _begin_naming(self, state: TrickState) -> None:
        if (seat := self.names_trumps(state.deal)) is None:
            self._begin_bidding(state)
        else:
            state.deal.phase, state.deal.waiting = "name_trumps", [seat]

    def _begin_bidding(self, state: TrickState) -> None:
        deal = state.deal
        if self.bids(deal) and None in deal.bids:
            order = (deal.left_of(deal.dealer, 1 + places) for places in range(deal.seats))
            deal.phase, deal.waiting = "bid", [next(seat for seat in order if deal.bids[seat] is None)]
        else:
            deal.phase, deal.waiting = "play", [self.leader(deal, [own.hand for own in state.own])]

    def _look(self, state: TrickState, seat: int, blind: bool) -> TrickEvent:
        deal = state.deal
        if blind:
            deal.bids[seat] = 0
            deal.blind.append(seat)
        deal.waiting = [other for other in deal.waiting if other != seat]
        if not deal.waiting:
            self._begin_passing(state)
        return {"type": "blind_nil" if blind else "look"}

    def _pass(self, state: TrickState, seat: int, move: Pass) -> TrickEvent:
        deal, hand = state.deal, state.own[seat].hand
        if len(move.cards) != self.cards_passed or any(
            move.cards.count(c) > hand.count(c) for c in move.cards
        ):
            raise IllegalMove(f"Pass {self.cards_passed} of the cards in your hand.")
        state.own[seat].passed = sorted(move.cards)
        deal.waiting = [other for other in deal.waiting if other != seat]
        if deal.waiting:
            return {"type": "pass"}
        for receiver, own in enumerate(state.own):
            own.received = list(state.own[deal.left_of(receiver, -self.passes(deal))].passed)
            for card in own.passed:
                own.hand.remove(card)
            own.hand = sorted(own.hand + own.received)
        self._begin_naming(state)
        return {"type": "pass", "steps": [{"type": "passed"}]}

    def _bid(self, state: TrickState, seat: int, tricks: int) -> TrickEvent:
        deal = state.deal
        if tricks not in (bids := self.bids(deal)):
            raise IllegalMove(f"A bid is from {min(bids)} to {max(bids)}.")
        if objection := self.bid_objection(deal, seat, tricks):
            raise IllegalMove(objection)
        deal.bids[seat] = tricks
        self._begin_bidding(state)
        return {"type": "bid", "tricks": tricks}

    def _play(self, state: TrickState, seat: int, move: Play, rng: Shuffler) -> TrickEvent:
        deal, hand, card = state.deal, state.own[seat].hand, move.card
        if card not in hand:
            raise IllegalMove(f"You do not hold {card}.")
        if objection := self.objection(deal, hand, card):
            raise IllegalMove(objection)
        hand.remove(card)
        deal.counts[seat] -= 1
        deal.trick.append((seat, card))
        if len(deal.trick) < deal.seats:
            deal.waiting = [deal.left_of(seat)]
            return {"type": "play", "card": card}
        steps = [self._take_trick(state)]
        if not any(deal.counts):
            steps += self._end_deal(state, rng)
        return {"type": "play", "card": card, "steps": steps}

    def _take_trick(self, state: TrickState) -> PlayStep:
        deal = state.deal
        winner = self.winner(deal)
        deal.last = Taken(deal.trick, winner)
        deal.tricks.append(deal.last)
        deal.trick, deal.waiting = [], [winner]
        deal.won[winner] += 1
        deal.tricks_in_game += 1
        if self.draws_after_trick and len(state.stock) >= deal.seats:
            for seat in (deal.left_of(winner, places) for places in range(deal.seats)):
                state.own[seat].hand = sorted([*state.own[seat].hand, state.stock.pop(0)])
                deal.counts[seat] += 1
            deal.stock, deal.upcard = len(state.stock), deal.upcard if state.stock else None
        return {"type": "trick", "winner": winner}

    def _end_deal(self, state: TrickState, rng: Shuffler) -> list[PlayStep]:
        deal = state.deal
        scored = Scored(list(self.points(deal)), list(deal.bids), list(deal.won), self.remark(deal))
        deal.sheet.append(scored)
        deal.scores = [score + points for score, points in zip(deal.scores, scored.points, strict=True)]
        score: PlayStep = {"type": "score", "points": scored.points, "remark": scored.remark}
        if self.is_over(deal) or deal.number == deal.options.deals:
            deal.phase, deal.waiting = "over", []
            return [score]
        deal.number, deal.dealer = deal.number + 1, deal.left_of(deal.dealer)
        self._deal(state, rng)
        return [score, {"type": "deal", "number": deal.number, "dealer": deal.dealer}]


def _first_deal(seats: int, options: O) -> Deal:
    deal = Deal(number=1, dealer=seats - 1, scores=[0] * seats)
    deal.options = replace(options, setup=None)
    return deal
