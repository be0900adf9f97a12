"""`crazy-eights`"""

from cardhall.games.crazy_eights.moves import Draw, Pass, Play, Reshuffle
from cardhall.games.crazy_eights.rules import CrazyEights

__all__ = ["CrazyEights", "Draw", "Pass", "Play", "Reshuffle"]
