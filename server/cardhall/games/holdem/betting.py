"""A round of betting: whose turn it is, and what they may do."""

from cardhall.engine import IllegalMove
from cardhall.games.holdem.events import HoldemEvent
from cardhall.games.holdem.moves import Call, Check, Fold, HoldemMove, Raise
from cardhall.games.holdem.state import FOLDS, RAISES, STAYS, Action, Deal

ACTIONS_KEPT = 48
HABITS_KEPT = 60
"""At so many deeds in one spot the counts are halved, to stay small and to follow a change of style."""
POT_SHARES = (0.5, 0.75, 1)
"""The raises that `legal` lists, besides the least and all in."""


def begin_round(deal: Deal, bet: int = 0) -> None:
    deal.bets, deal.acted_at = [0] * deal.seats, [None] * deal.seats
    deal.bet, deal.full_raise = bet, deal.big_blind


def put_in(deal: Deal, seat: int, chips: int) -> None:
    chips = min(chips, deal.stacks[seat])
    deal.stacks[seat] -= chips
    deal.staked[seat] += chips
    deal.bets[seat] += chips


def next_to_act(deal: Deal, after: int) -> int | None:
    """None when the round is over."""
    able = [seat for seat in deal.from_left_of(after) if deal.stacks[seat]]
    if len(able) == 1:
        return able[0] if deal.bets[able[0]] < max(deal.bets[seat] for seat in deal.live) else None
    return next((seat for seat in able if deal.acted_at[seat] != deal.bet), None)


def why_no_raise(deal: Deal, seat: int) -> str | None:
    acted_at = deal.acted_at[seat]
    if deal.all_in(seat) <= deal.bet:
        return "You have too few chips to raise."
    if all(deal.all_in(rival) <= deal.bet for rival in deal.rivals(seat)):
        return "Nobody has the chips to call a raise."
    if acted_at is not None and deal.bet - acted_at < deal.full_raise:
        return "An all-in of less than a full raise does not let you raise again."
    return None


def raise_bounds(deal: Deal, seat: int) -> tuple[int, int] | None:
    most = deal.all_in(seat)
    return None if why_no_raise(deal, seat) else (min(deal.bet + deal.full_raise, most), most)


def share_of_pot(deal: Deal, seat: int, share: float) -> int:
    """The bet that calls, and then adds that share of the pot."""
    return deal.bet + int(share * (deal.pot + deal.bet - deal.bets[seat]))


def legal(deal: Deal, seat: int) -> list[HoldemMove]:
    moves: list[HoldemMove] = [Fold(), Call()] if deal.to_call(seat) else [Check()]
    if bounds := raise_bounds(deal, seat):
        least, most = bounds
        sizes = {least, most, *(share_of_pot(deal, seat, share) for share in POT_SHARES)}
        moves += [Raise(to) for to in sorted(sizes) if least <= to <= most]
    return moves


def act(deal: Deal, seat: int, move: HoldemMove) -> HoldemEvent:
    _check(deal, seat, move)
    spot, stack = deal.spot, deal.stacks[seat]
    event: HoldemEvent
    match move:
        case Fold():
            did, event = FOLDS, {"type": "fold"}
            deal.live.remove(seat)
        case Check():
            did, event = STAYS, {"type": "check"}
        case Call():
            did, event = STAYS, {"type": "call", "chips": deal.to_call(seat)}
            put_in(deal, seat, deal.to_call(seat))
        case Raise(to):
            did, event = RAISES, {"type": "raise", "to": to, "opening": not deal.bet}
            put_in(deal, seat, to - deal.bets[seat])
            deal.bet, deal.full_raise = to, max(deal.full_raise, to - deal.bet)
    deal.acted_at[seat] = deal.bet
    _remember(deal, Action(seat, len(deal.board), spot, did, stack - deal.stacks[seat]))
    if not deal.stacks[seat]:
        event["all_in"] = True
    return event


def _check(deal: Deal, seat: int, move: HoldemMove) -> None:
    owed = deal.to_call(seat)
    if isinstance(move, Fold | Call) and not owed:
        raise IllegalMove("There is no bet against you, so you can check.")
    if isinstance(move, Check) and owed:
        raise IllegalMove(f"There is a bet against you: call {owed:,} or fold.")
    if isinstance(move, Raise):
        if not (bounds := raise_bounds(deal, seat)):
            raise IllegalMove(str(why_no_raise(deal, seat)))
        if move.to < bounds[0]:
            raise IllegalMove(f"{'Raise to' if deal.bet else 'Bet'} at least {bounds[0]:,}.")
        if move.to > bounds[1]:
            raise IllegalMove(f"You can {'raise to' if deal.bet else 'bet'} at most {bounds[1]:,}.")


def _remember(deal: Deal, action: Action) -> None:
    deal.actions = [*deal.actions, action][-ACTIONS_KEPT:]
    counts = deal.habits[action.seat][action.spot]
    counts[action.did] += 1
    if sum(counts) >= HABITS_KEPT:
        counts[:] = [count // 2 for count in counts]
