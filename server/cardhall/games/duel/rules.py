"""The rules of `duel`."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from cardhall.cards import Card, Shuffler
from cardhall.engine import (
    BadOptions,
    Bot,
    Context,
    Event,
    IllegalMove,
    Judgement,
    Move,
    Outcome,
    Pile,
    Prospect,
    Rules,
    SeatState,
)
from cardhall.games.duel import table
from cardhall.games.duel.bots import by_rule_of_thumb, easy, hard, medium
from cardhall.games.duel.command import solve
from cardhall.games.duel.encoding import ENCODER
from cardhall.games.duel.events import Played, Tied, Won
from cardhall.games.duel.search import TooHard
from cardhall.games.duel.solver import Solver
from cardhall.games.duel.state import DuelState, Trick, View
from cardhall.games.playing_cards import DeckOptions
from cardhall.layout import Gesture, Layout


class Play(Move, frozen=True):
    card: Card


class DuelOptions(DeckOptions, frozen=True, kw_only=True):
    hand_size: Annotated[
        int, Meta(title="Cards each", description="More cards make a longer, harder game.", ge=1, le=13)
    ] = 7
    hints: Annotated[
        bool, Meta(title="Hints", description="On their turn, either player may ask for the perfect card.")
    ] = False


class Duel(Rules[DuelState, Play, DuelOptions]):
    """Both hands lie face up, so nothing is left to luck but the deal. Win more cards than your opponent.

    The leader plays any card, and the other player answers with any card. The higher rank takes both, and
    leads next. Aces are high, and suits don't matter.

    If the ranks are equal, both cards stay in the pot and the same player leads again. Whoever wins the next
    trick takes the pot too. A pot left at the end belongs to no one.
    """

    id = "duel"
    title = "Duel"
    summary = "Two open hands and no luck after the deal: outthink your opponent, trick by trick."
    shelf = 40
    minutes = 3
    encoder = ENCODER
    cover, guide = table.COVER, table.GUIDE
    bots: ClassVar[Mapping[str, Bot]] = {"easy": easy, "medium": medium, "hard": hard}
    commands: ClassVar[Mapping[str, Callable[..., None]]] = {"solve": solve}

    def check_options(self, seats: int, options: DuelOptions) -> None:
        options.check_hands(seats)
        if hands := options.preset_hands():
            if len(hands[0]) != len(hands[1]):
                raise BadOptions(
                    f"`setup.hands` must be the same size in a duel, not {len(hands[0])} and {len(hands[1])}."
                )
            if not hands[0]:
                raise BadOptions("`setup.hands` needs at least one card each in a duel.")
        elif (needed := seats * options.hand_size) > len(options.cards()):
            raise BadOptions(f"The deal needs {needed} cards, and the deck has {len(options.cards())}.")

    def setup(self, seats: int, options: DuelOptions, rng: Shuffler) -> DuelState:
        hands = options.preset_hands()
        return DuelState(
            hands or [hand.cards for hand in options.shuffled(rng).deal(seats, options.hand_size)]
        )

    def to_act(self, state: DuelState) -> list[int]:
        return [state.turn]

    def legal(self, state: DuelState, seat: int) -> list[Play]:
        return [Play(card) for card in dict.fromkeys(state.hands[seat])]

    def apply(self, state: DuelState, seat: int, move: Play, context: Context) -> Played:
        if move.card not in state.hands[seat]:
            raise IllegalMove(f"You don't hold {move.card}.")
        event: Played = {"type": "play", "card": move.card}
        if trick := state.play(move.card):
            event["steps"] = [_step(trick)]
        return event

    def view(self, state: DuelState) -> View:
        return state.view()

    def outcome(self, state: DuelState) -> Outcome | None:
        return None if any(state.hands) else Outcome.ranked(self.scores(state), "exhausted")

    def scores(self, state: DuelState) -> list[int]:
        return [len(pile) for pile in state.won]

    def default_move(self, state: DuelState, seat: int) -> Play:
        return Play(by_rule_of_thumb(state))

    def revealed(self, state: DuelState, event: Event) -> bool:
        return False

    def piles(self, state: DuelState) -> list[Pile]:
        return [
            *(Pile(f"hand {seat}", hand) for seat, hand in enumerate(state.hands)),
            *(Pile(f"won {seat}", pile) for seat, pile in enumerate(state.won)),
            Pile("lead", [state.lead] if state.lead else []),
            Pile("pot", state.pot),
        ]

    def redeal(self, seen: SeatState, rng: Random) -> DuelState:
        return DuelState.seen_in(seen)

    def layout(self, seen: table.DuelSeen) -> Layout:
        return table.layout(seen)

    def gesture(self, seen: table.DuelSeen, move: Play) -> Gesture:
        return Gesture([move.card], "Play", detail=table.prospect(seen, move.card))

    def log_line(self, event: Event) -> str:
        return table.log_line(event)

    def offers_hints(self, options: DuelOptions) -> bool:
        return options.hints

    def hint(self, seen: SeatState) -> dict[str, Any]:
        solution = Solver(DuelState.seen_in(seen)).solution()
        return {
            "moves": [Play(card) for card in solution.best],
            "value": solution.value,
            "line": solution.line,
            "text": table.advice(solution.best, len(seen["legal"]), solution.value),
        }

    def review_move(self, seen: SeatState, move: Mapping[str, Any]) -> Judgement | None:
        state = DuelState.seen_in(seen)

        def prospect(card: Card) -> Prospect:
            later = state.after(card)
            margin = Solver(later).value
            chance = ((margin > 0) + (margin >= 0)) / 2
            return Prospect(Play(card), [chance if seat == later.turn else 1 - chance for seat in (0, 1)])

        try:
            return Judgement(prospect(Card.parse(move["card"])), prospect(next(Solver(state).line())))
        except TooHard:
            return None


def _step(trick: Trick) -> Won | Tied:
    lead, answer = trick.lead, trick.answer
    if trick.winner is None:
        return {"type": "tie", "lead": lead, "answer": answer, "pot": trick.cards}
    return {"type": "trick", "seat": trick.winner, "lead": lead, "answer": answer, "cards": trick.cards}
