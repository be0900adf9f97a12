"""Seats a function as a player. docs/bots.md is its manual."""

from cardhall.client.bot.identity import sign_in
from cardhall.client.bot.loading import BadBot, load_bot
from cardhall.client.bot.runner import run_bot
from cardhall.client.bot.seat import Finished

__all__ = ["BadBot", "Finished", "load_bot", "run_bot", "sign_in"]
