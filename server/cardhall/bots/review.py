"""Reviewing a record: each move is judged on what its seat saw, and what the cards did is luck."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from math import hypot
from operator import attrgetter, sub
from statistics import fmean
from typing import NamedTuple

from cardhall.bots.review_search import GeneralReview
from cardhall.bots.statistics import win_shares
from cardhall.engine import Judgement, Prospect, Registry, plain
from cardhall.engine.entries import Played
from cardhall.engine.layouts import seen_from
from cardhall.engine.plain_data import parse_move
from cardhall.engine.record_files import Record
from cardhall.engine.records import replaying
from cardhall.engine.table import Table
from cardhall.engine.views import seen_by
from cardhall.layout import usual_gesture
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, TooLarge
from cardhall.protocol.reviews import Choice, Mistake, Point, Progress, Review, SeatSummary, Swing

_SURE = 3
"""A difference counts if it is so many standard errors."""
_LEAST_SHOWN = 0.05
_MISTAKES_A_SEAT = 3
_SWINGS = 4

Sight = Counter[tuple[str, int]]
"""The cards that each seat can see."""


class _Judged(NamedTuple):
    mistake: Mistake
    """With a cost of 0, if the move was as good as any."""
    judgement: Judgement
    had_choice: bool
    partial: bool
    """The chances rest on a hand that the others did not see."""
    turned_cards: bool = False


def reviewing(record: Record, games: Registry) -> Iterator[Progress | Review]:
    """Yields the progress before each move, and at last the review."""
    began = time.process_time()
    *_, (final, _, _) = filter(None, replaying(record, games))
    moves = _moves_that_stood(final)
    rules, general, judged = (
        final.rules,
        GeneralReview(final.rules, len(record.seats), len(moves)),
        list[_Judged](),
    )
    shuffles, in_sight = 0, None
    for table, entry, applied in filter(None, replaying(record, games)):
        if applied and entry.seq in moves:
            shown = rules.revealed(table.play.state, applied.event) and _turned_up(in_sight, _in_sight(table))
            judged[-1] = judged[-1]._replace(turned_cards=shown or len(table.play.rng.history) > shuffles)
        if played := moves.get(entry.seq + 1):
            shuffles, in_sight = len(table.play.rng.history), _in_sight(table)
            yield Progress(len(judged), len(moves), spent := time.process_time() - began)
            if spent > limits.REVIEW_S:
                raise TooLarge(f"This game takes over {limits.REVIEW_S} seconds to review.")
            judged.append(_judge(table, played, general))
    assert final.outcome
    ending = Point(final.seq, win_shares(final.outcome.winners, rules.teams(len(record.seats))))
    yield _summed_up(judged, ending, played_out=final.play.outcome is not None)


def _moves_that_stood(final: Table) -> dict[int, Played]:
    """By `seq`, without those that were taken back, or that led up to a room that plays on from a record."""
    if not final.rules.offers_review(final.play.options):
        raise BadRequest(f"There is no review for {final.rules.title} as it was played here.")
    steps = final.play.script[len(final.creation.opening or ()) :]
    moves = {step.seq: step for step in steps if isinstance(step, Played)}
    if not moves:
        raise BadRequest("No move was made in this game, so there is nothing to review.")
    if len(moves) > limits.REVIEW_MOVES:
        raise TooLarge(f"A review takes a game of up to {limits.REVIEW_MOVES} moves, not {len(moves)}.")
    return moves


def _in_sight(table: Table) -> Sight | None:
    piles, seats = table.rules.piles(table.play.state), range(len(table.seating.seats))
    return (
        piles
        if piles is None
        else Counter(
            (str(card), seat)
            for pile in piles
            for seat in (seats if pile.seen_by is None else pile.seen_by)
            for card in pile.cards
        )
    )


def _turned_up(before: Sight | None, after: Sight | None) -> bool:
    """By default `revealed` holds even for a sealed bid. A game's piles know better."""
    return before is None or after is None or bool(after - before)


def _judge(table: Table, played: Played, general: GeneralReview) -> _Judged:
    seat, seen = played.seat, seen_by(table, played.seat, played.t)
    had_choice = len(seen["legal"]) > 1 or bool(seen["ranges"])
    own = table.rules.review_move(seen, plain(played.move))
    judgement = own or general.judge(seen, played.move)
    made, better = (_choice(table, seat, prospect) for prospect in (judgement.played, judgement.best))
    gap = better.chance - made.chance
    cost = round(gap, 4) if gap > _SURE * judgement.noise else 0
    mistake = Mistake(played.seq, table.seq, seat, cost, made, better)
    return _Judged(mistake, judgement, had_choice, partial=not own and bool(seen["private"]))


def _choice(table: Table, seat: int, prospect: Prospect) -> Choice:
    rules, data = table.rules, plain(prospect.move)
    move = parse_move(rules, data)
    gesture = rules.gesture(seen_from(table, seat), move) if rules.has_layout else usual_gesture(move)
    return Choice(
        data, prospect.words or gesture.in_words(), plain(gesture.picks), round(prospect.chances[seat], 4)
    )


def _chart(judged: Sequence[_Judged]) -> Iterator[tuple[list[float], list[float]]]:
    """The chances before each move, and after it but before any card is turned up.

    Where each seat knows only its own hand, they are the mean of what the seats last made of the game.
    """
    outlooks: dict[int, Sequence[float]] = {}
    for each in judged:
        played = each.judgement.played.chances
        own = each.judgement.best.chances if each.mistake.cost else played
        outlooks = (outlooks if each.partial else {}) | {each.mistake.seat: own}
        before = _mean(outlooks.values())
        outlooks = {
            seat: [chance + now - was for chance, now, was in zip(chances, played, own, strict=True)]
            for seat, chances in outlooks.items()
        }
        yield before, _mean(outlooks.values())


def _swings(judged: Sequence[_Judged], changes: Sequence[list[float]]) -> Iterator[Swing]:
    noises = [*(each.judgement.chance_noise for each in judged), 0]
    turns = [n for n, each in enumerate(judged[: len(changes)]) if each.turned_cards]
    for n, following in pairwise([*turns, len(changes)]):
        # A seat's own outlook takes the new cards in only when that seat next moves.
        end = following if judged[n].partial else n + 1
        change = [round(sum(parts), 4) for parts in zip(*changes[n:end], strict=True)]
        if _size(change) > _SURE * hypot(noises[n], noises[end]):
            yield Swing(judged[n].mistake.seq, change)


def _summed_up(judged: Sequence[_Judged], ending: Point, played_out: bool) -> Review:
    before, after = zip(*_chart(judged), strict=True)
    points = [*(Point(each.mistake.before, now) for each, now in zip(judged, before, strict=True)), ending]
    changes = [list(map(sub, then.chances, was)) for was, then in zip(after, points[1:], strict=True)]
    swings = list(_swings(judged, changes if played_out else changes[:-1]))  # A resignation is no luck.

    seats, worst = [], []
    for seat in range(len(ending.chances)):
        own = [each.mistake for each in judged if each.mistake.seat == seat and each.had_choice]
        mistakes = [mistake for mistake in own if mistake.cost >= _LEAST_SHOWN]
        worst += nlargest(_MISTAKES_A_SEAT, mistakes, key=attrgetter("cost"))
        lost, luck = sum(mistake.cost for mistake in own), sum(swing.change[seat] for swing in swings)
        seats.append(SeatSummary(len(own), len(mistakes), round(lost, 4), round(luck, 4)))
    large = [swing for swing in swings if _size(swing.change) >= _LEAST_SHOWN]
    largest = nlargest(_SWINGS, large, key=lambda swing: _size(swing.change))
    return Review(points, sorted(worst, key=attrgetter("seq")), sorted(largest, key=attrgetter("seq")), seats)


def _size(change: Sequence[float]) -> float:
    return max(map(abs, change))


def _mean(outlooks: Iterable[Sequence[float]]) -> list[float]:
    return [round(min(max(fmean(chances), 0), 1), 4) for chances in zip(*outlooks, strict=True)]
