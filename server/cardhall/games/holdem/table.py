"""The table of hold'em."""

from cardhall.cards import Card
from cardhall.games.holdem.betting import POT_SHARES, raise_bounds, share_of_pot, why_no_raise
from cardhall.games.holdem.dealer import BOARD
from cardhall.games.holdem.hands import best_five, name_of
from cardhall.games.holdem.moves import Call, Check, Fold, HoldemMove, Raise
from cardhall.games.holdem.pots import pots_of
from cardhall.games.holdem.state import RAISES, UNBET, Deal, Own, Result
from cardhall.games.holdem.words import winnings
from cardhall.layout import (
    Ahead,
    Badge,
    Gesture,
    Hand,
    Layout,
    Line,
    Picker,
    Pot,
    Row,
    Seat,
    Seen,
    Summary,
    usual_gesture,
    who,
)

HoldemSeen = Seen[Deal, Own]

ROOMY_SEATS = 5


def layout(seen: HoldemSeen) -> Layout:
    deal = seen.view
    table = Layout(
        [Line(_pots(deal)), Row("Board", deal.board, BOARD, titled=False)],
        [_seat(deal, seat, over=bool(seen.outcome)) for seat in range(seen.seats)],
    )
    if deal.last and deal.last.shown:
        table.summary = _showdown(deal.last)
    table.detail = "" if seen.outcome else _news(seen)
    if seen.seat is not None and seen.private:
        _add_own_part(table, seen, seen.seat, seen.private["hand"])
    if seen.outcome and deal.last:
        table.result = _ending(seen, deal.last)
    return table


def gesture(seen: HoldemSeen, move: HoldemMove) -> Gesture:
    match move:
        case Call() if seen.seat is not None:
            return Gesture((), _call(seen.view, seen.seat))
        case Raise(to):
            return Gesture((), f"{_raise(seen.view)} {to:,}")
    return usual_gesture(move)


def _call(deal: Deal, seat: int) -> str:
    owed = deal.to_call(seat)
    return f"Call {owed:,}{', all in' if owed == deal.stacks[seat] else ''}"


def _raise(deal: Deal) -> str:
    return "Raise to" if deal.bet else "Bet"


def _pots(deal: Deal) -> list[Pot | Badge]:
    """One line, since a full table on a phone has room for no more above the board."""
    chips = [pot.chips for pot in pots_of(deal)]
    if len(chips) < 2:
        ante = f", ante {deal.ante:,}" if deal.ante else ""
        stakes = Badge("Blinds", f"{deal.big_blind // 2:,}/{deal.big_blind:,}{ante}")
        return [Pot("Pot", chips[0]), stakes] if chips else [stakes]
    main, *sides = chips
    if len(sides) == 1:
        return [Pot("Main pot", main), Pot("Side pot", sides[0])]
    if deal.seats > ROOMY_SEATS:
        return [Pot("Main", main), Badge("Side pots", " · ".join(f"{side:,}" for side in sides))]
    return [Pot("Main pot", main), *(Pot(f"Side pot {at}", side) for at, side in enumerate(sides, 1))]


def _news(seen: HoldemSeen) -> str:
    """Until the viewer has moved in this deal."""
    deal, options = seen.view, seen.options
    if not deal.last or deal.board or any(action.seat == seen.seat for action in deal.actions):
        return ""
    doubled = deal.big_blind > options.doubled(options.big_blind, deal.last.number)
    return f"{'The blinds have doubled.' if doubled else 'Last deal:'} {winnings(deal.last)[0][1]}."


def _ending(seen: HoldemSeen, last: Result) -> str:
    """It tells the last showdown too, which the result panel covers on a phone."""
    if seen.outcome.reason == "deals":
        return f"The most chips win. In the last deal, {winnings(last)[0][1]}."
    [winner] = last.pots[0].seats
    names = {seat: name_of(last.board + hand) for seat, hand in last.shown}
    best = names.pop(winner)
    return f"{who(winner)} took the last chips with {best}, against {' and '.join(names.values())}."


def _seat(deal: Deal, seat: int, over: bool) -> Seat:
    shown = dict(deal.last.shown).get(seat, ()) if over and deal.last else ()
    return Seat(
        backs=2 if seat in deal.live else 0,
        cards=shown,
        score=deal.stacks[seat],
        note="Out" if deal.out[seat] else "" if over else _note(deal, seat),
        bet=deal.bets[seat],
        dealer=seat == deal.dealer,
        out=seat not in deal.live,
    )


def _note(deal: Deal, seat: int) -> str:
    if seat not in deal.live:
        return "Folded"
    if not deal.stacks[seat]:
        return "All in"
    for action in reversed(deal.actions):
        if (action.seat, action.board) == (seat, len(deal.board)):
            if action.did == RAISES:
                return "Bet" if action.spot == UNBET else "Raised"
            return "Called" if action.chips else "Checked"
    return ""


def _add_own_part(table: Layout, seen: HoldemSeen, seat: int, hand: list[Card]) -> None:
    deal, cards = seen.view, sorted(hand, reverse=True)
    if seat not in deal.live:
        table.hand = Hand(cards, "as_given", note="You folded") if hand else None
        return
    name = name_of(deal.board + hand)
    table.hand = Hand(cards, "as_given", note=name[0].upper() + name[1:])
    owed = deal.to_call(seat)
    if seen.legal:
        table.prompt = f"{owed:,} to call · pot {deal.pot:,}" if owed else "Check or bet"
        if bounds := raise_bounds(deal, seat):
            table.pickers = [Picker(_raise(deal), _presets(deal, seat, *bounds), deal.big_blind // 2)]
        elif owed < deal.stacks[seat]:
            table.detail = why_no_raise(deal, seat) or ""
    if deal.stacks[seat] and seen.to_act:
        this_round = f"{deal.number} {len(deal.board)}"
        # The choice to call is dropped when the bet changes, so that nobody calls more than they saw.
        table.ahead = [
            Ahead("Check or fold", [Check(), Fold()], this_round),
            Ahead(_call(deal, seat) if owed else "Check", [Check(), Call()], f"{this_round} {deal.bet}"),
        ]


def _presets(deal: Deal, seat: int, least: int, most: int) -> dict[str, int]:
    shares = dict(zip(("½ pot", "¾ pot", "Pot"), POT_SHARES, strict=True))
    sizes = {name: share_of_pot(deal, seat, share) for name, share in shares.items()}
    return {"Min": least, **{name: to for name, to in sizes.items() if least < to < most}, "All in": most}


def _showdown(result: Result) -> Summary:
    hands = dict(result.shown)
    lines: list[str | Row] = [
        Row(words, best_five(result.board + hands[pot.seats[0]])) for pot, words in winnings(result)
    ]
    winning = {card for seat in result.pots[0].seats for card in best_five(result.board + hands[seat])}
    lines.append(Row("The board", result.board, marked=[card for card in result.board if card in winning]))
    winners = {seat for pot in result.pots for seat in pot.seats}
    for seat, hand in sorted(result.shown, key=lambda shown: shown[0] not in winners):
        words = who(seat) if seat in winners else f"{who(seat)}: {name_of(result.board + hand)}"
        lines.append(Row(words, hand, marked=[card for card in hand if card in winning]))
    return Summary(result.number, "Showdown", lines)
