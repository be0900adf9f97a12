"""What a finished game means for ratings."""

from msgspec import Struct

from cardhall.engine.table import Table
from cardhall.protocol.messages import Player


class Standing(Struct, frozen=True):
    player: Player
    team: int
    rank: int


def standings_of(table: Table) -> list[Standing]:
    """By seat. A seat that resigned is still its player's, and the server's bots are known by their level."""
    assert table.outcome
    seating, standings = table.seating, []
    for seat, team in enumerate(table.rules.teams(len(seating.seats))):
        level = None if seat in seating.absent else seating.bots.get(seat)
        player = Player(f"bot_{level}", f"{level.title()} bot", True) if level else seating.person(seat)
        standings.append(Standing(player, team, table.outcome.ranks[seat]))
    return standings
