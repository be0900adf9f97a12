"""The table of Duel, its log, its hints and its guide."""

from collections.abc import Sequence
from typing import Any

from cardhall.cards import Card
from cardhall.engine import Event
from cardhall.games.duel.state import View
from cardhall.layout import Cover, GuideStep, Hand, Layout, Seat, Seen, Stack, Trick, counted, listed, who

DuelSeen = Seen[View, Any]

_MOST_CARDS_NAMED = 3

COVER = Cover("QH KS", "black")
GUIDE = (
    GuideStep(
        "Nothing is hidden",
        "Both hands lie face up. Whoever wins more cards wins the game.",
        {"Yours": "3C 9H KS", "Theirs": "5D 9S QH"},
    ),
    GuideStep(
        "The higher rank takes both",
        "One leads any card, and the other answers with any card. The winner leads next. Aces are high, and"
        " suits do not matter.",
        {"Lead": "QH", "Takes both": "KS"},
    ),
    GuideStep(
        "A tie raises the stakes",
        "Equal ranks stay in the pot, and the same player leads again. The next trick takes the pot too.",
        {"In the pot": "9H 9S", "The five takes four": "3C 5D"},
    ),
    GuideStep(
        "Lose cheaply",
        "When you cannot win a trick, throw your lowest card. When you can, win by as little as possible.",
        {"Their lead": "AD", "Your answer": "2C"},
    ),
)


def layout(seen: DuelSeen) -> Layout:
    view = seen.view
    lead, leader, last, pot = view["lead"], view["leader"], view["last"], view["pot"]
    trick = Trick([(leader, lead)] if lead else [], number=(sum(view["won"]) + pot) // 2)
    if last:
        trick.last, trick.winner = [(last.leader, last.lead), (1 - last.leader, last.answer)], last.winner
    table = Layout(
        [trick, Stack("Pot", pot)] if pot else [trick],
        [
            Seat(cards=sorted(hand), score=won, note="cards won")
            for hand, won in zip(view["hands"], view["won"], strict=True)
        ],
        None if seen.seat is None else Hand(view["hands"][seen.seat], sort="rank"),
        prompt=f"Answer {lead}" if lead else "Your lead",
    )
    if seen.legal:
        table.detail = f"The higher rank takes {pot + 2} cards, and leads next."
    if seen.outcome and pot:
        table.result = f"The last trick was a tie, so the {pot} cards in the pot go to nobody."
    elif seen.outcome:
        table.result = "Every card has been played. The score is the cards won."
    return table


def prospect(seen: DuelSeen, card: Card) -> str:
    lead, stake = seen.view["lead"], seen.view["pot"] + 2
    if not lead:
        return f"{stake} cards are at stake."
    if card.rank == lead.rank:
        return f"It ties, and leaves {stake} cards in the pot."
    return f"It {'takes' if card.rank > lead.rank else 'gives up'} {stake} cards."


def log_line(event: Event) -> str:
    if "steps" not in event:
        return f"{who(event['seat'])} led {event['card']}."
    played, [trick] = f"{who(event['seat'])} answered with {event['card']}.", event["steps"]
    if trick["type"] == "tie":
        return f"{played} A tie: {trick['pot']} cards stay in the pot."
    return f"{played} {who(trick['seat'])} took {trick['cards']} cards."


def advice(best: Sequence[Card], choices: int, margin: int) -> str:
    cards = list(dict.fromkeys(best))
    if len(cards) == choices > 1:
        choice = "Every card is as good"
    else:
        choice = f"Best: {listed(cards) if len(cards) <= _MOST_CARDS_NAMED else 'any card with a star'}"
    ending = f"you {'win' if margin > 0 else 'lose'} by {counted(abs(margin), 'card')}"
    return f"{choice}. With perfect play {ending if margin else 'it is a draw'}."
