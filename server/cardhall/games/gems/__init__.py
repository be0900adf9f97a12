"""Gem purchases as a library, and the two games built on them: `gems` and `gem-rush`."""

from cardhall.games.gems.card import Card
from cardhall.games.gems.purchases import Player, can_purchase, purchase, purchase_all
from cardhall.games.gems.rush import GemRush
from cardhall.games.gems.turns import Gems

__all__ = ["Card", "GemRush", "Gems", "Player", "can_purchase", "purchase", "purchase_all"]
