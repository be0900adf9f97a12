"""The games that ship with cardhall. Each registers through the `cardhall.games` entry points."""
