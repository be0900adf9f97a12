"""A run's one source of chance, and its trace."""

import json
from collections import Counter
from random import Random

# The most that each chance can be. A seed turns some off, since one fault can hide another.
_WORST_ODDS = {
    "slow frame": 0.05,
    "link cut at a frame": 0.02,
    "link refused": 0.2,
    "journal stalls": 0.03,
    "journal fails before": 0.08,
    "journal fails after": 0.08,
    "crash at a commit": 0.06,
    "freeze at an append": 0.04,
    "statement lands late": 0.04,
    "packet lost": 0.05,
    "slow packet": 0.01,
    "repeat": 0.3,
    "mischief": 0.3,
}


class Weather:
    def __init__(self, seed, loop):
        self.rng = Random(seed)
        self.loop = loop
        self.relayed_results = []
        """Whether or not they arrived: a refusal that the relay lost is a refusal all the same."""
        self.stormy = False
        self.happened = Counter()
        self._odds = {fault: worst * self.rng.choice([0, 0.3, 1]) for fault, worst in _WORST_ODDS.items()}
        self._notes = []

    def strikes(self, fault):
        """Whether that fault happens now."""
        if self.stormy and self.rng.random() < self._odds[fault]:
            self.note_fault(fault)
            return True
        return False

    def fork(self):
        return Random(self.rng.getrandbits(64))

    def note_fault(self, fault):
        self.happened[fault] += 1
        self.note("fault", fault)

    def note(self, who, what):
        self._notes.append((self.loop.steps, self.loop.time(), who, what))

    def trace(self):
        for step, time, who, what in self._notes:
            yield f"{step:6} {time:9.4f}  {who:24} {what if isinstance(what, str) else json.dumps(what)}"
