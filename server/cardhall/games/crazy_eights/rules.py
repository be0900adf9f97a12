"""`crazy-eights`: match the suit or the rank, and be the first with no cards."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from cardhall.cards import Deck, Rank, Shuffler, Suit
from cardhall.engine import Bot, Context, Event, IllegalMove, Outcome, Pile, Rules, SeatState
from cardhall.games.crazy_eights import table
from cardhall.games.crazy_eights.deal import check_deal, deal, redeal
from cardhall.games.crazy_eights.easy_bot import easy_bot
from cardhall.games.crazy_eights.encoding import ENCODER
from cardhall.games.crazy_eights.events import EightsEvent
from cardhall.games.crazy_eights.hard_bot import hard_bot
from cardhall.games.crazy_eights.medium_bot import medium_bot
from cardhall.games.crazy_eights.moves import Draw, EightsMove, Pass, Play, Reshuffle
from cardhall.games.crazy_eights.state import DRAWS_A_TURN, EightsState, points
from cardhall.games.crazy_eights.views import Own, View
from cardhall.games.playing_cards import DeckOptions
from cardhall.layout import Gesture, Layout

MAX_TURNS = 1000


class CrazyEights(Rules[EightsState, EightsMove, DeckOptions]):
    """Be the first to get rid of your cards. You start with five, or seven if two are playing.

    On your turn, play a card that matches the top card's suit or rank. An eight can be played on anything,
    and you name the suit that comes next.

    If you cannot play, or would rather not, draw a card: up to three in a turn. After the third you may pass.
    When the stock runs out, reshuffle the discards into a new one. With nothing left to draw, you may pass at
    once.

    The cards left in your hand count against you: eights 50, kings, queens and jacks 10, aces 1, and the rest
    their number. The lowest score wins, even if play gets stuck before anyone is out.
    """

    id = "crazy-eights"
    title = "Crazy Eights"
    shelf = 30
    summary = "Match the suit or the rank, go wild with an eight, and be the first to empty your hand."
    max_seats = 7
    usual_seats = 4
    minutes = 5
    lowest_wins = True
    encoder = ENCODER
    cover, guide = table.COVER, table.GUIDE
    bots: ClassVar[Mapping[str, Bot]] = {"easy": easy_bot, "medium": medium_bot, "hard": hard_bot}

    def check_options(self, seats: int, options: DeckOptions) -> None:
        check_deal(seats, options)

    def setup(self, seats: int, options: DeckOptions, rng: Shuffler) -> EightsState:
        return deal(seats, options, rng)

    def to_act(self, state: EightsState) -> tuple[int]:
        return (state.turn,)

    def legal(self, state: EightsState, seat: int) -> list[EightsMove]:
        # The first is the move made for a seat that runs out of time, so the least costly come first.
        fitting = [card for card in dict.fromkeys(state.hands[seat]) if state.fits(card)]
        moves: list[EightsMove] = [Play(card) for card in fitting if card.rank != Rank.EIGHT]
        moves += [Play(card, suit) for card in fitting if card.rank == Rank.EIGHT for suit in Suit]
        if state.may_pass():
            moves.append(Pass())
        if state.stock and state.drawn < DRAWS_A_TURN:
            moves.append(Draw())
        if state.discards and not state.stock:
            moves.append(Reshuffle())
        return moves

    def apply(self, state: EightsState, seat: int, move: EightsMove, context: Context) -> EightsEvent:
        match move:
            case Play():
                return _play(state, move)
            case Draw():
                return _draw(state)
            case Reshuffle():
                return _reshuffle(state, context.rng)
            case Pass():
                return _pass(state)
        raise IllegalMove("You can only play, draw, reshuffle or pass.")

    def view(self, state: EightsState) -> View:
        return {
            "counts": [len(hand) for hand in state.hands],
            "top": state.top,
            "suit": state.suit,
            "stock": len(state.stock),
            "discards": len(state.discards),
            "drawn": state.drawn,
            "turns": state.turns,
            "idle_turns": state.idle_turns,
        }

    def private(self, state: EightsState, seat: int) -> Own:
        return {"hand": state.hands[seat]}

    def outcome(self, state: EightsState) -> Outcome | None:
        if not all(state.hands):
            reason = "out"
        elif state.idle_turns == 2 * len(state.hands):
            reason = "blocked"
        elif state.turns == MAX_TURNS:
            reason = "max_rounds"
        else:
            return None
        return Outcome.ranked(self.scores(state), reason, by=self.standings(state))

    def scores(self, state: EightsState) -> list[int]:
        return [sum(map(points, hand)) for hand in state.hands]

    def mid_turn(self, state: EightsState, seat: int) -> bool:
        return state.drawn > 0

    def revealed(self, state: EightsState, event: Event) -> bool:
        return bool(event["type"] != "pass")

    def piles(self, state: EightsState) -> list[Pile]:
        return [
            Pile("stock", state.stock.cards, seen_by=()),
            Pile("discards", [*state.discards, state.top]),
            *(Pile(f"hand {seat}", hand, seen_by=(seat,)) for seat, hand in enumerate(state.hands)),
        ]

    def redeal(self, seen: SeatState, rng: Random) -> EightsState:
        return redeal(seen, rng)

    def layout(self, seen: table.EightsSeen) -> Layout:
        return table.layout(seen)

    def gesture(self, seen: table.EightsSeen, move: EightsMove) -> Gesture:
        return table.gesture(seen, move)

    def log_line(self, event: Event) -> str:
        return table.log_line(event)

    def bot_delay_ms(self, state: EightsState, seat: int, t: int) -> int:
        # It depends on nothing hidden, or the wait would give a hand away.
        return 600 if state.drawn else 1200


def _play(state: EightsState, move: Play) -> EightsEvent:
    card, hand = move.card, state.hands[state.turn]
    if card not in hand:
        raise IllegalMove(f"You do not hold {card}.")
    if not state.fits(card):
        same_rank = "" if state.top.rank == Rank.EIGHT else f", another {state.top.rank.name.lower()}"
        raise IllegalMove(f"{card} does not match: play {state.suit.name.lower()}{same_rank} or an eight.")
    if card.rank == Rank.EIGHT and move.suit is None:
        raise IllegalMove("Name a suit with your eight.")
    if card.rank != Rank.EIGHT and move.suit not in (None, card.suit):
        raise IllegalMove("Only an eight names a suit.")
    suit = Suit(move.suit or card.suit)
    hand.remove(card)
    state.discards.append(state.top)
    state.top, state.suit = card, suit
    _end_turn(state, idle=False)
    return {"type": "play", "card": card, "suit": suit, "left": len(hand)}


def _draw(state: EightsState) -> EightsEvent:
    if state.drawn == DRAWS_A_TURN:
        raise IllegalMove(f"You have drawn {DRAWS_A_TURN} cards this turn: play or pass.")
    if not state.stock:
        raise IllegalMove(f"The stock is empty: {'reshuffle first' if state.discards else 'play or pass'}.")
    state.hands[state.turn].append(state.stock.draw())
    state.drawn += 1
    return {"type": "draw", "drawn": state.drawn}


def _reshuffle(state: EightsState, rng: Shuffler) -> EightsEvent:
    if state.stock:
        raise IllegalMove("You may reshuffle only when the stock is empty.")
    if not state.discards:
        raise IllegalMove("There are no discards to reshuffle.")
    state.stock, state.discards = Deck(state.discards), []
    state.stock.shuffle(rng)
    return {"type": "reshuffle", "stock": len(state.stock)}


def _pass(state: EightsState) -> EightsEvent:
    if not state.may_pass():
        raise IllegalMove(f"You may pass only after {DRAWS_A_TURN} draws, or when nothing is left to draw.")
    _end_turn(state, idle=state.drawn == 0)
    return {"type": "pass"}


def _end_turn(state: EightsState, idle: bool) -> None:
    state.idle_turns = state.idle_turns + 1 if idle else 0
    state.turns += 1
    state.drawn = 0
