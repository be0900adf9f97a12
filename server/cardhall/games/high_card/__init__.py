"""`high-card`, and the interfaces for policies of one's own."""

from cardhall.games.high_card.options import HighCardOptions
from cardhall.games.high_card.policies import ExhaustionPolicy, Showdown, TiePolicy, Verdict
from cardhall.games.high_card.rules import Flip, HighCard

__all__ = ["ExhaustionPolicy", "Flip", "HighCard", "HighCardOptions", "Showdown", "TiePolicy", "Verdict"]
