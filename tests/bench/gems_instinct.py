"""The network of Gems with no search, as bots for the ladder."""

import numpy as np

from cardhall.games.gems.network.player import liked
from cardhall.games.gems.network.weights import shipped

RNG = np.random.default_rng(0)


def likeliest(seen, temperature=0):
    _, log_odds = liked(shipped(), seen, RNG)
    return seen["legal"][np.argmax(log_odds + temperature * RNG.gumbel(size=len(log_odds)))]


def noisy(seen):
    """Makes each move in proportion to the square root of its odds."""
    return likeliest(seen, temperature=2)
