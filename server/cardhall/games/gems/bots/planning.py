"""A beam search for the purchases that bring one player to the target soonest."""

from operator import itemgetter

from msgspec import Struct

from cardhall.games.gems.bots.board import Board, Offer
from cardhall.games.gems.bots.outlook import Outlook, turns_to_collect
from cardhall.games.gems.bots.packed import LANE, beyond
from cardhall.games.gems.state import GEM_LIMIT

_TRUST_A_TURN = 0.91
"""Later gains count for less, since the table changes."""
_STAYS_IF_AFFORDABLE = 0.88
"""The chance that a rival who can pay for a face-up card leaves it."""
_GEM_TURNS = 0.09
"""What a gem left in hand is worth."""
_SCARCE_GEM_TURNS = 1.3
_STUCK_GEM_TURNS = 1.4
"""A gem that the bank lacks costs a reserve, and this much more with no slot free."""
_CROWDING_TURNS = 0.23
"""For each gem saved past `_ROOMY_HAND`, since a take then overflows."""
_ROOMY_HAND = 7
_DEAR_GEM_TURNS = 0.22
"""For each gem still to collect, since rivals empty the piles too."""
_RESERVED_TURNS = 0.6
"""What a filled reserve slot costs, until its card is bought."""


class Plan(Struct, frozen=True):
    turns_left: float
    """The estimate for winning, by way of these cards."""
    cards: tuple[Offer, ...]


class Planner:
    """Plans for one seat, on this board or on those that follow from it."""

    def __init__(self, board: Board, seat: int) -> None:
        self._seat, self._nobles = seat, len(board.nobles)
        self._outlook = Outlook(board)

    def plan(self, board: Board, width: int, depth: int) -> Plan:
        """Gems are not taken one move at a time: a line pays for all that it has lacked so far, at once.

        So the spare gems of one take count towards later cards, with no branching over takes.
        """
        hand, turns_left = board.hands[self._seat], self._outlook.turns_left
        # The outlook counts the first board's nobles itself. With one gone, it needs making afresh.
        if len(board.nobles) != self._nobles:
            turns_left = Outlook(board).turns_left
        offers, wilds = self._offers(board), hand.wilds
        supply, most_gems = board.bank + hand.gems, max(GEM_LIMIT, hand.held())
        slots = min(hand.free_slots, board.wilds)
        left = turns_left(hand.discounts, hand.points)
        if left <= 0:
            return Plan(left - 1, ())
        left += _RESERVED_TURNS * len(hand.reserved) - _GEM_TURNS * (hand.gems % LANE)
        best = Plan(left, ())
        beam: list[_Line] = [(left, left, 1.0, 0.0, 0, hand.gems, hand.discounts, hand.points, 0, 0, 0.0, ())]
        for bought in range(1, depth + 1):
            lines: dict[int, _Line] = {}
            for value, left, trust, turns, used, gems, discounts, points, owed, scarce, freed, cards in beam:
                for bit, card, stays, slot in offers:
                    if used & bit:
                        continue
                    price = beyond(card.cost, discounts)
                    if price % LANE > most_gems:
                        continue
                    lack = beyond(price, gems)
                    missing = beyond(price, supply) if lack else 0
                    now_gems, now_owed = gems + lack - price, owed + lack - missing
                    now_scarce = scarce + missing % LANE
                    spare = wilds - now_scarce
                    if spare < 0:
                        now_turns = bought + turns_to_collect(now_owed, 0) - _SCARCE_GEM_TURNS * spare
                        now_turns += _STUCK_GEM_TURNS * max(0, -spare - slots - freed)
                    else:
                        now_turns = bought + turns_to_collect(now_owed, spare)
                    now_discounts, now_points = discounts + card.discount, points + card.points
                    now_left = turns_left(now_discounts, now_points)
                    won = now_left <= 0
                    if not won:
                        now_left += _RESERVED_TURNS * (len(hand.reserved) - freed - slot)
                        now_left -= _GEM_TURNS * (now_gems % LANE)
                    now_trust = trust * stays * _TRUST_A_TURN ** (now_turns - turns)
                    friction = _DEAR_GEM_TURNS * (lack % LANE)
                    if lack % LANE > wilds:
                        friction += _CROWDING_TURNS * max(0, (gems + lack) % LANE + wilds - _ROOMY_HAND)
                    now_value = value + now_trust * (now_left + now_turns + friction - left - turns)
                    if now_value < best.turns_left:
                        best = Plan(now_value, (*cards, card))
                    twin = lines.get(used | bit)
                    if not won and (twin is None or now_value < twin[0]):
                        lines[used | bit] = (
                            now_value, now_left, now_trust, now_turns, used | bit, now_gems,
                            now_discounts, now_points, now_owed, now_scarce, freed + slot, (*cards, card),
                        )  # fmt: skip
            beam = sorted(lines.values(), key=itemgetter(0))[:width]
        return best

    def _offers(self, board: Board) -> list[tuple[int, Offer, float, int]]:
        """Each card with its bit, its chance of staying, and the reserve slots that buying it frees."""
        rivals = [hand for seat, hand in enumerate(board.hands) if seat != self._seat]
        offers = []
        for place, card in enumerate(board.offers(self._seat)):
            stays, reserved = 1.0, place >= len(board.market)
            for rival in () if reserved else rivals:
                stays *= _STAYS_IF_AFFORDABLE if rival.affords(card) else 1
            offers.append((1 << place, card, stays, int(reserved)))
        return offers


_Line = tuple[float, float, float, float, int, int, int, int, int, int, float, tuple[Offer, ...]]
"""A plain tuple, for speed. The loop over `beam` names its fields."""
