"""The table of Crazy Eights, its log and its guide."""

from cardhall.cards import Card, Rank, Suit
from cardhall.engine import Event
from cardhall.games.crazy_eights.moves import Draw, EightsMove, Play, Reshuffle
from cardhall.games.crazy_eights.views import Own, View
from cardhall.layout import (
    Badge,
    Cover,
    Gesture,
    GuideStep,
    Hand,
    Layout,
    Line,
    Seat,
    Seen,
    Stack,
    counted,
    usual_gesture,
    who,
)

EightsSeen = Seen[View, Own]

COVER = Cover("8C 8D 8S 8H", "purple")
GUIDE = (
    GuideStep(
        "Match the top card",
        "On your turn, play one card of the same suit or the same rank.",
        {"Top card": "7H", "Same suit": "KH", "Same rank": "7S"},
    ),
    GuideStep(
        "Eights are wild",
        "An eight goes on anything, and you name the suit that comes next.",
        {"“Diamonds!”": "KH 8C", "Any diamond": "4D"},
    ),
    GuideStep(
        "Stuck? Draw",
        "Draw up to three cards in a turn. After the third, you may pass.",
        {"Stock": "?", "Up to three": "2C 9S JD"},
    ),
    GuideStep(
        "Empty your hand",
        "The first one out wins. Cards left in the other hands count against them, and eights most of all.",
        {"50": "8S", "10": "QH", "5": "5C", "1": "AD"},
    ),
)


def layout(seen: EightsSeen) -> Layout:
    view, suit = seen.view, Suit(seen.view["suit"])
    piles = [Stack("Stock", view["stock"]), Stack("Discards", view["discards"] + 1, view["top"])]
    seats = [Seat(backs=count, note="Last card!" if count == 1 else "") for count in view["counts"]]
    table = Layout([Line(piles), Badge("To follow", f"{suit.sign} {suit.name.title()}")], seats)
    if seen.private:
        hand, wanted = seen.private["hand"], _wanted(view["top"], suit)
        drawn = hand[len(hand) - view["drawn"] :] if seen.legal else []
        reasons = dict.fromkeys(map(str, hand if seen.legal else ()), f"That does not match. Play {wanted}.")
        table.hand = Hand(hand, marked=drawn, reasons=reasons)
        stuck = not any(isinstance(move, Play) for move in seen.legal)
        table.prompt = "Nothing matches" if stuck else f"Play {wanted}"
        if drawn:
            table.detail = f"You drew {drawn[-1]}: {counted(len(drawn), 'draw')} this turn."
        elif stuck and not seen.outcome:
            table.detail = f"{'You need' if seen.legal else 'Next:'} {wanted}."
    if seen.outcome:
        table.result = (
            f"{_ending(seen)} The cards left in a hand count against it, and the lowest score wins."
        )
    return table


def gesture(seen: EightsSeen, move: EightsMove) -> Gesture:
    match move:
        case Play() if move.suit and seen.private:
            suit = Suit(move.suit)
            held = sum(card.suit == suit for card in seen.private["hand"]) - (move.card.suit == suit)
            return Gesture([move.card], f"{suit.sign} {suit.name.title()} ({held})", detail="Name a suit.")
        case Draw():
            could_play = any(isinstance(each, Play) for each in seen.legal)
            return Gesture(["Stock"], "Draw", could_play, "You hold a card that you could play.")
        case Reshuffle():
            return Gesture(["Stock"], "Reshuffle")
    return usual_gesture(move)


def log_line(event: Event) -> str:
    player = who(event["seat"])
    match event["type"]:
        case "play":
            naming = f" and named {Suit(event['suit']).name.lower()}" if event["card"][0] == "8" else ""
            left = {0: " No cards left!", 1: " One card left!"}.get(event["left"], "")
            return f"{player} played {event['card']}{naming}.{left}"
        case "reshuffle":
            return f"{player} shuffled {counted(event['stock'], 'card')} into a new stock."
    return f"{player} drew a card." if event["type"] == "draw" else f"{player} passed."


def _wanted(top: Card, suit: Suit) -> str:
    rank = (
        "" if top.rank == Rank.EIGHT else f", {'an' if top.rank == Rank.ACE else 'a'} {top.rank.name.lower()}"
    )
    return f"a {suit.name.lower().removesuffix('s')}{rank} or an eight"


def _ending(seen: EightsSeen) -> str:
    if seen.outcome.reason == "out":
        return f"{who(seen.view['counts'].index(0))} played their last card."
    if seen.outcome.reason == "blocked":
        return "Everyone passed twice with nothing to draw, so the game is blocked."
    return f"The game stopped at the limit of {counted(seen.view['turns'], 'turn')}."
