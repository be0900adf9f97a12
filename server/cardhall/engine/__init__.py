"""Rules, and the pure logic that plays them. Nothing here does I/O or reads a clock."""

from cardhall.engine.encoder import Encoder
from cardhall.engine.game import Game
from cardhall.engine.plain_data import plain
from cardhall.engine.registry import Registry, RulesLike, find_rules, installed_games
from cardhall.engine.rules import AnyRules, Rules
from cardhall.engine.values import (
    BadOptions,
    Bot,
    Context,
    Event,
    IllegalMove,
    Judgement,
    Move,
    Options,
    Pile,
    Prospect,
    Range,
    SeatState,
)
from cardhall.plugins import BrokenGame
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import Level
from cardhall.protocol.states import Outcome

__all__ = [
    "AnyRules",
    "BadOptions",
    "Bot",
    "BrokenGame",
    "Context",
    "Encoder",
    "Event",
    "Game",
    "IllegalMove",
    "Judgement",
    "Level",
    "Move",
    "Options",
    "Outcome",
    "Pile",
    "Prospect",
    "Range",
    "Refusal",
    "Registry",
    "Rules",
    "RulesLike",
    "SeatState",
    "find_rules",
    "installed_games",
    "plain",
]
