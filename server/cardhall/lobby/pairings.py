"""The limit on what one player can earn from another. Tokens are free, so wins alone prove little."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from cardhall.protocol.limits import NEWCOMER_GAMES, PAIR_POINTS
from cardhall.protocol.messages import LEVELS
from cardhall.storage.ratings import Pairing, Rating

NEWCOMERS = ""
"""All newcomers together are also one opponent, under an id that no player has."""

_OWN_BOTS = {f"bot_{level}" for level in LEVELS}


class Pairings:
    """Those of one finished game's players, who had the ratings `before`."""

    def __init__(self, stored: Iterable[Pairing], before: Mapping[str, Rating]) -> None:
        self._stored = {(each.player, each.opponent): each for each in stored}
        self._before = before
        self.changed: list[Pairing] = []

    def limit(self, new: Rating, opponents: Sequence[str]) -> Rating:
        """As much of the change as these opponents can still give. A loss always counts in full."""
        player = new.who.player
        old, newcomers = self._before[player], self._between(player, NEWCOMERS)
        gain, allowed = new.ordinal - old.ordinal, 0.0
        for opponent in opponents:
            pairing = self._between(player, opponent)
            share = min(gain / len(opponents), PAIR_POINTS - pairing.earned)
            proven = opponent in _OWN_BOTS or self._before[opponent].games - pairing.games >= NEWCOMER_GAMES
            if not proven:
                share = min(share, PAIR_POINTS - newcomers.earned)
                newcomers = replace(newcomers, earned=newcomers.earned + share)
            allowed += share
            self.changed.append(
                Pairing(player, opponent, pairing.games + 1, pairing.earned + share, pairing.proven or proven)
            )
        self.changed.append(newcomers)
        if gain <= 0 or allowed >= gain:
            return new
        part = allowed / gain
        return replace(
            new, mu=old.mu + part * (new.mu - old.mu), sigma=old.sigma + part * (new.sigma - old.sigma)
        )

    def _between(self, player: str, opponent: str) -> Pairing:
        return self._stored.get((player, opponent)) or Pairing(player, opponent)
