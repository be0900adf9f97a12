"""The built-in opponents. Each plays both games, from what its own seat sees."""

from cardhall.games.gems.bots.easy import easy_bot
from cardhall.games.gems.bots.hard import hard_bot
from cardhall.games.gems.bots.medium import medium_bot

__all__ = ["easy_bot", "hard_bot", "medium_bot"]
