"""Between one round and the next. Without recycling, only the seats that flipped are looked at."""

from cardhall.games.high_card.events import Award, Carry, Playoff, Split, Step
from cardhall.games.high_card.policies import ExhaustionPolicy, Showdown, TiePolicy
from cardhall.games.high_card.state import HighCardState, LastRound, Seats


def settle(state: HighCardState, tie: TiePolicy) -> list[Step]:
    """The table's cards join the pot, and the policy decides who gets it."""
    cards = dict(sorted(state.table.items()))
    emptied = [seat for seat in cards if not state.players[seat].hand]
    state.holding.difference_update(emptied)
    verdict = tie(Showdown(cards, state.holding))
    winners, state.playoff = sorted(set(verdict.winners)), sorted(set(verdict.playoff))
    if any(seat not in cards for seat in winners) or not state.holding.issuperset(state.playoff):
        raise ValueError(f"{verdict} names a winner who did not flip, or a playoff seat with no card.")

    for card in cards.values():
        state.pot.put(card)
    result = _share_pot(state, winners) if winners else _leave_pot(state)
    state.table = {}
    state.round += 1
    state.last = LastRound(cards, result["type"], winners)
    out = [seat for seat in emptied if seat not in state.holding]
    return [result, {"type": "out", "seats": out}] if out else [result]


def _share_pot(state: HighCardState, winners: list[int]) -> Award | Split:
    each = len(state.pot) // len(winners)
    for seat in winners * each:
        player = state.players[seat]
        player.won += 1
        if state.options.winnings == "recycle":
            player.hand.put(state.pot.take())
            state.holding.add(seat)
        else:
            player.pile.append(state.pot.take())
    if len(winners) > 1:
        return {"type": "split", "seats": list(winners), "each": each, "pot": len(state.pot)}
    state.players[winners[0]].rounds += 1
    return {"type": "award", "seat": winners[0], "count": each}


def _leave_pot(state: HighCardState) -> Playoff | Carry:
    if state.playoff:
        return {"type": "playoff", "seats": list(state.playoff), "pot": len(state.pot)}
    return {"type": "carry", "pot": len(state.pot)}


def begin_round(state: HighCardState, exhaustion: ExhaustionPolicy) -> None:
    """Calls on those who flip next, unless the game ends here."""
    if len(state.holding) < 2 or exhaustion.ends_game(len(state.holding), len(state.players)):
        state.ended_by = "exhausted"
        return
    # A set keeps its largest size, and walking it costs that much: so it is renewed whenever it is walked.
    if not state.playoff:
        state.holding = set(state.holding)
    flippers = Seats(state.playoff or state.holding)
    if state.options.winnings == "recycle" and state.positions.repeats(
        [state.pot, *(player.hand for player in state.players)], flippers
    ):
        state.ended_by = "cycle"
    elif state.round >= state.options.max_rounds:
        state.ended_by = "max_rounds"
    else:
        state.waiting = flippers
