"""Every lead against every answer, on plain ranks. It shares nothing with the solver."""

from functools import cache


def without(hand, rank):
    place = hand.index(rank)
    return hand[:place] + hand[place + 1 :]


def ranks(cards):
    return tuple(sorted(int(card.rank) for card in cards))


@cache
def value(mine, theirs, pot=0):
    """The cards that the leader will win from here, less those that the follower will."""
    return max((value_of_lead(mine, theirs, pot, lead) for lead in mine), default=0)


def value_of_lead(mine, theirs, pot, lead):
    return min(value_of_trick(without(mine, lead), theirs, pot, lead, answer) for answer in theirs)


def value_of_trick(mine, theirs, pot, lead, answer):
    theirs, pot = without(theirs, answer), pot + 2
    if lead == answer:
        return value(mine, theirs, pot)
    return pot + value(mine, theirs) if lead > answer else -pot - value(theirs, mine)


def margins(state):
    """For each card of the seat to play, how far ahead that seat will end."""
    seat, pot = state.turn, len(state.pot)
    mine, theirs = ranks(state.hands[seat]), ranks(state.hands[1 - seat])
    so_far = len(state.won[seat]) - len(state.won[1 - seat])
    if state.lead is None:
        return {card: so_far + value_of_lead(mine, theirs, pot, card.rank) for card in state.hands[seat]}
    lead = state.lead.rank
    return {card: so_far - value_of_trick(theirs, mine, pot, lead, card.rank) for card in state.hands[seat]}
