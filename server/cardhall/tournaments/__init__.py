"""Tournaments: their entries and fold, pairing and standings, and the director that seats each round."""
