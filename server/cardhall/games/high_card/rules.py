"""`high-card`: everyone flips, and the highest rank takes the pot."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from cardhall.cards import Shuffler
from cardhall.engine import Bot, Context, Event, IllegalMove, Move, Outcome, Pile, Rules, SeatState
from cardhall.games.high_card import table
from cardhall.games.high_card.events import Flipped
from cardhall.games.high_card.options import HighCardOptions
from cardhall.games.high_card.policies import EXHAUSTION_POLICIES, TIE_POLICIES, ExhaustionPolicy, TiePolicy
from cardhall.games.high_card.positions import Tape
from cardhall.games.high_card.rounds import begin_round, settle
from cardhall.games.high_card.state import HighCardState, Holding
from cardhall.games.high_card.views import View
from cardhall.layout import Gesture, Layout


class Flip(Move, frozen=True):
    """Plays the top card of one's hand."""


def easy_bot(seen: SeatState, rng: Random) -> dict[str, Any]:
    return {"type": "flip"}


class HighCard(Rules[HighCardState, Flip, HighCardOptions]):
    """The whole deck is dealt face down. Each round everyone flips their top card, and the highest rank takes
    the pot. Aces are high, and suits never matter.

    Ranks that tie cancel out, so two kings lose to a lone five. If every card is tied, the pot stays for the
    next round. The host can choose instead that a tie on top carries the pot, splits it, or starts a playoff.

    A player with no card sits out, and the game ends when fewer than two can flip. Whoever has won the most
    cards wins.

    If the host chose to recycle, the cards that you win go under your hand to be played again, and whoever
    holds the most at the end wins.
    """

    id = "high-card"
    title = "High Card"
    shelf = 50
    minutes = 2
    summary = "Everyone flips a card and the highest takes the pot. Pure luck, for any crowd."
    cover, guide = table.COVER, table.GUIDE
    min_seats = 1
    max_seats = 64
    seats_capped_in_library = False
    bots: ClassVar[Mapping[str, Bot]] = {"easy": easy_bot}

    def __init__(self, tie: TiePolicy | None = None, exhaustion: ExhaustionPolicy | None = None) -> None:
        """A policy given here takes the place of the option of that name."""
        self._tie, self._exhaustion = tie, exhaustion

    def check_options(self, seats: int, options: HighCardOptions) -> None:
        options.check_hands(seats)
        if options.setup:
            sizes = [len(hand) for hand in options.setup.hands]
        else:
            each, extra = divmod(len(options.cards()), seats)
            sizes = [each + (seat < extra) for seat in range(seats)]
        self._exhaustion_policy(options).check_deal(sizes)

    def setup(self, seats: int, options: HighCardOptions, rng: Shuffler) -> HighCardState:
        hands = options.preset_hands() or options.shuffled(rng).deal(seats)
        players = [Holding(Tape.of(hand), dealt=len(hand)) for hand in hands]
        state = HighCardState(options, players, {seat for seat, player in enumerate(players) if player.hand})
        begin_round(state, self._exhaustion_policy(options))
        return state

    def to_act(self, state: HighCardState) -> Sequence[int]:
        return state.waiting

    def legal(self, state: HighCardState, seat: int) -> Sequence[Flip]:
        return [Flip()]

    def apply(self, state: HighCardState, seat: int, move: Flip, context: Context) -> Flipped:
        if not isinstance(move, Flip):
            raise IllegalMove("The only move is to flip your top card.")
        card = state.table[seat] = state.players[seat].hand.take()
        state.waiting.remove(seat)
        event: Flipped = {"type": "flip", "card": card}
        if not state.waiting:
            event["steps"] = settle(state, self._tie or TIE_POLICIES[state.options.tie])
            begin_round(state, self._exhaustion_policy(state.options))
        return event

    def view(self, state: HighCardState) -> View:
        seats, last = range(len(state.players)), state.last
        return {
            "round": state.round,
            "pot": len(state.pot),
            "players": [
                {
                    "hand": len(player.hand),
                    "pile": len(player.pile),
                    "won": player.won,
                    "rounds": player.rounds,
                }
                for player in state.players
            ],
            "table": [state.table.get(seat) for seat in seats],
            "playoff": state.playoff,
            "last": None
            if last is None
            else {
                "cards": [last.cards.get(seat) for seat in seats],
                "result": last.result,
                "winners": last.winners,
            },
        }

    def outcome(self, state: HighCardState) -> Outcome | None:
        return Outcome.ranked(self.scores(state), state.ended_by) if state.ended_by else None

    def scores(self, state: HighCardState) -> list[int]:
        match state.options.rank_by:
            case "rounds":
                return [player.rounds for player in state.players]
            case "held":
                # A game cut short in mid-round must not punish those who flipped first.
                return [
                    len(player.hand) + len(player.pile) + (seat in state.table)
                    for seat, player in enumerate(state.players)
                ]
        return [player.won for player in state.players]

    def layout(self, seen: table.HighCardSeen) -> Layout:
        return table.layout(seen)

    def gesture(self, seen: table.HighCardSeen, move: Flip) -> Gesture:
        return Gesture([table.OWN_PILE], "Flip")

    def log_line(self, event: Event) -> str:
        return table.log_line(event)

    def piles(self, state: HighCardState) -> list[Pile]:
        piles = [Pile("pot", state.pot.cards), Pile("table", list(state.table.values()))]
        for seat, player in enumerate(state.players):
            hand = player.hand
            # Everyone saw the recycled cards go under the hand.
            piles += [
                Pile(f"hand {seat}", hand.written[hand.taken : player.dealt], seen_by=()),
                Pile(f"recycled {seat}", hand.written[max(hand.taken, player.dealt) :]),
                Pile(f"pile {seat}", player.pile),
            ]
        return piles

    def bot_delay_ms(self, state: HighCardState, seat: int, t: int) -> int:
        return 900 + 150 * (seat % 4)

    def _exhaustion_policy(self, options: HighCardOptions) -> ExhaustionPolicy:
        return self._exhaustion or EXHAUSTION_POLICIES[options.exhaustion]
