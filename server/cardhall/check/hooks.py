"""Tries the optional hooks, which a game of random players would never call."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from math import isfinite
from random import Random
from typing import Any

from cardhall.bots.levels import QUICK_LEVELS
from cardhall.cards import Shuffler
from cardhall.check.faults import GameFault
from cardhall.engine import AnyRules, Context, Refusal, Rules, SeatState, plain
from cardhall.engine.table import Table
from cardhall.engine.views import seen_by

Accepts = Callable[[int, Any], bool]
"""Whether the rules would accept that move, in plain data, from that seat."""


def try_descriptions(table: Table) -> None:
    rules, seats = table.rules, len(table.seating.seats)
    _require(isinstance(rules.describe(), str), "`describe` gives no text.")
    plain([dict(rules.catalog()), rules.cover, rules.guide])
    _require(len(rules.teams(seats)) == seats, "`teams` needs a team for each seat.")


def try_position(table: Table, accepts: Accepts, thinks: bool) -> None:
    """`thinks` adds the hooks that may search: the `hard` bot and `hint`."""
    rules, state, rng = table.rules, table.play.state, Random(table.seq)
    for name, by_seat in [("scores", rules.scores(state)), ("standings", rules.standings(state))]:
        _require(
            by_seat is None or len(by_seat) == len(table.seating.seats),
            f"`{name}` needs a value for each seat.",
        )
    if not table.to_act:
        return
    seat = rng.choice(table.to_act)
    seen = seen_by(table, seat)
    rules.mid_turn(state, seat)
    delay: object = rules.bot_delay_ms(state, seat, table.t)
    _require(
        isinstance(delay, int | float) and isfinite(delay), f"`bot_delay_ms` gives {delay!r}, not a number."
    )
    if not seen["legal"]:
        return
    choices = {
        f"The {level} bot": bot(plain(seen), rng)
        for level, bot in rules.bots.items()
        if thinks or level in QUICK_LEVELS
    }
    if type(rules).default_move is not Rules.default_move:
        choices["`default_move`"] = rules.default_move(state, seat)
    for each in seen["ranges"]:
        for number in (
            each["least"],
            rng.randint(each["least"], max(each["least"], each["most"])),
            each["most"],
        ):
            choices[f"`ranges`, at {number},"] = each["move"] | {each["field"]: number}
    for who, move in plain(choices).items():  # In real time a bot may wait, or be too early.
        _require(rules.realtime or accepts(seat, move), f"{who} gives seat {seat} {move}, which is refused.")
    if type(rules).redeal is not Rules.redeal:
        _try_redeal(copy(rules), seen, rng)  # A search runs in a worker, on rules of its own.
    if encoder := rules.encoder:
        encoder.observe(seen)
        actions = {encoder.action_of(seen, move) for move in seen["legal"]} & {*range(encoder.actions)}
        _require(
            len(actions) == len(seen["legal"]),
            "The `encoder` needs an action of its own for each legal move.",
        )
    if rules.offers_hints(table.play.options) and thinks:
        with suppress(Refusal):
            plain(dict(rules.hint(seen) or {}))
    if rules.offers_review(table.play.options) and thinks:
        _try_review(rules, seen, rng.choice(seen["legal"]))


def _try_review(rules: AnyRules, seen: SeatState, move: dict[str, Any]) -> None:
    judgement = rules.review_move(plain(seen), move)
    _require(
        judgement is not None or type(rules).redeal is not Rules.redeal,
        "`review_move` gives None, and without `redeal` no search can stand in for it.",
    )
    for prospect in (judgement.played, judgement.best) if judgement else ():
        plain(prospect)
        _require(
            len(prospect.chances) == len(seen["seats"]) and all(0 <= each <= 1 for each in prospect.chances),
            f"`review_move` needs a chance from 0 to 1 for each seat, not {prospect.chances}.",
        )


def _try_redeal(rules: AnyRules, seen: SeatState, rng: Random) -> None:
    guess, seat = rules.redeal(plain(seen), rng), seen["seat"]
    _require(guess is not None, "`redeal` gives no state.")
    moves = rules.legal(guess, seat)
    same = sorted(map(str, plain(moves))) == sorted(map(str, seen["legal"]))
    _require(same, f"`redeal` gives a state in which seat {seat} has other moves than it really has.")
    with suppress(*([Refusal] if rules.realtime else [])):
        rules.apply(guess, seat, rng.choice(moves), Context(seen["t"], Shuffler("")))
    rules.outcome(guess)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise GameFault("bad_hook", message)
