"""What a tournament calls its players. No entry holds a name, so a change of name reaches all of it."""

from collections import Counter
from collections.abc import Mapping

from cardhall.protocol.messages import Player
from cardhall.rooms.names import shapes_of, told_apart
from cardhall.storage.players import Account
from cardhall.tournaments.grouping import Steps
from cardhall.tournaments.tournament import Tournament


def players_of(tournament: Tournament, accounts: Mapping[str, Account]) -> Steps[dict[str, Player]]:
    """By id. As at a table, a name that looks like an earlier one gets a mark."""
    players: dict[str, Player] = {}
    bots, taken = Counter[str](), set[str]()
    for entrant in tournament.entrants.values():
        for member in entrant.members:
            if level := member.level:
                bots[level] += 1
                name = f"{level.title()} bot" + (f" {bots[level]}" if bots[level] > 1 else "")
                players[member.player] = Player(member.player, name, True)
                continue
            own = accounts[member.player].player
            clashes = not taken.isdisjoint(shapes_of(own.name))
            name = told_apart(own.name, [each.name for each in players.values()] if clashes else [])
            taken |= shapes_of(name) | shapes_of(own.name)
            players[member.player] = Player(own.player, name, own.bot)
            yield
    return players
