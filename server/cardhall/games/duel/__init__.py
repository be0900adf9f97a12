"""`duel`, a trick game with open hands, and its exact solver."""

from cardhall.games.duel.rules import Duel
from cardhall.games.duel.search import TooHard
from cardhall.games.duel.solver import Solution, solve

__all__ = ["Duel", "Solution", "TooHard", "solve"]
