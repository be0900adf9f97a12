"""The table of High Card, its log and its guide."""

from collections.abc import Sequence
from typing import Any

from cardhall.cards import Card
from cardhall.engine import Event
from cardhall.games.high_card.views import SeatView, View
from cardhall.layout import Badge, Cover, GuideStep, Layout, Seat, Seen, Stack, Trick, counted, listed, who

HighCardSeen = Seen[View, Any]

OWN_PILE = "Yours"
_MOST_NAMES = 3
_GOALS = {
    "won": "Win the most cards.",
    "held": "Hold the most cards at the end.",
    "rounds": "Win the most rounds.",
}
_TIES = {
    "highest_unique": "Equal ranks cancel out.",
    "carry": "A tie on top carries the pot.",
    "split": "A tie on top splits the pot.",
    "playoff": "A tie on top starts a playoff.",
}

COVER = Cover("? 6H JD AS", "orange")
GUIDE = (
    GuideStep(
        "Flip your top card",
        "The whole deck is dealt face down. Each round, everyone turns one card over.",
        {"Your hand": "? ? ?", "Your flip": "JD"},
    ),
    GuideStep(
        "The highest takes the pot",
        "Aces are high, and suits never matter. When the cards run out, whoever has won the most wins.",
        {"Lose": "6H JD", "Wins": "AS"},
    ),
    GuideStep(
        "Ties cancel out",
        "Two kings lose to a lone five. The host can choose another rule for ties.",
        {"Cancelled": "KH KC", "Wins": "5S"},
    ),
)


def layout(seen: HighCardSeen) -> Layout:
    view, options, last = seen.view, seen.options, seen.view["last"]
    trick = Trick(_plays(view["table"]), number=view["round"])
    if last:
        trick.last, trick.winner = (
            _plays(last["cards"]),
            last["winners"][0] if last["result"] == "award" else None,
        )
    round_ = Badge("Playoff" if view["playoff"] else "Round", view["round"] + (not seen.outcome))
    table = Layout(
        [trick, round_, Stack("Pot", view["pot"])] if view["pot"] else [trick, round_],
        [
            _seat(player, card, options.rank_by)
            for player, card in zip(view["players"], view["table"], strict=True)
        ],
        prompt="Flip your top card",
        detail=_verdict(view) if last else f"{_GOALS[options.rank_by]} {_TIES[options.tie]}",
        result=_ending(seen) if seen.outcome else "",
    )
    if seen.seat is not None:
        own = table.seats[seen.seat]
        table.center, own.backs = [Stack(OWN_PILE, own.backs), *table.center], 0
        if own.out and not seen.outcome:
            table.detail = "You have no card left, so you sit out."
    return table


def log_line(event: Event) -> str:
    return " ".join([f"{who(event['seat'])} flipped {event['card']}.", *map(_step, event.get("steps", ()))])


def _plays(cards: Sequence[Card | None]) -> list[tuple[int, Card]]:
    return [(seat, card) for seat, card in enumerate(cards) if card]


def _seat(player: SeatView, flipped: Card | None, rank_by: str) -> Seat:
    held = player["hand"] + player["pile"] + bool(flipped)
    score = {"held": held, "rounds": player["rounds"]}.get(rank_by, player["won"])
    note = f"{player['won']} won" if rank_by == "rounds" else counted(player["rounds"], "round")
    return Seat(backs=player["hand"], score=score, note=note, out=not (player["hand"] or flipped))


def _names(seats: Sequence[int]) -> str:
    return listed(map(who, seats)) if len(seats) <= _MOST_NAMES else f"{len(seats)} players"


def _verdict(view: View) -> str:
    assert view["last"]
    cards, winners = view["last"]["cards"], view["last"]["winners"]
    match view["last"]["result"]:
        case "carry":
            return "A tie: the pot carries over."
        case "playoff":
            return f"A tie: {_names(view['playoff'])} play off."
        case "split":
            return f"{_names(winners)} split the pot."
    best = cards[winners[0]]
    assert best
    topped = any(card and card.rank > best.rank for card in cards)
    return f"{_names(winners)} won with {best}{', as the higher cards tied' if topped else ''}."


def _step(step: Event) -> str:
    match step["type"]:
        case "award":
            return f"{who(step['seat'])} took {counted(step['count'], 'card')}."
        case "split":
            return f"{_names(step['seats'])} took {counted(step['each'], 'card')} each."
        case "playoff":
            return f"{_names(step['seats'])} play off for {counted(step['pot'], 'card')}."
        case "out":
            return f"{_names(step['seats'])} ran out of cards."
    return f"A tie: the pot holds {counted(step['pot'], 'card')}."


def _ending(seen: HighCardSeen) -> str:
    view = seen.view
    holding = min(2, sum(player["hand"] > 0 for player in view["players"]))
    ran_out = [
        "The cards ran out.",
        "Only one player had cards left.",
        "A player ran out of cards, which ends it.",
    ]
    why = {
        "exhausted": ran_out[holding],
        "cycle": "The same position came round again, so the game would never have ended.",
        "max_rounds": f"The game stopped at the limit of {counted(seen.options.max_rounds, 'round')}.",
    }[seen.outcome.reason]
    if view["pot"]:
        return f"{why} The last round was a tie, so the pot of {counted(view['pot'], 'card')} goes to nobody."
    return f"{why} In the last round, {_verdict(view)}" if view["last"] else why
