"""The hard bot makes the move that most shortens its own plan and lengthens its nearest rival's.

Its work is bounded by counts, not by a clock, so a position gets the same move on any machine.
"""

from random import Random

from cardhall.engine import SeatState
from cardhall.games.gems.bots.board import Board, read_board
from cardhall.games.gems.bots.endgame import Endgame
from cardhall.games.gems.bots.planning import Plan, Planner
from cardhall.games.gems.bots.replies import PlainMove, finish_turn, reply
from cardhall.games.gems.bots.steps import Step, after, buys, reserves, takes

_GLANCE = 1, 3
_STUDY = 3, 5
_RIVAL_STUDY = 2, 3
"""Each is a beam's width, and the purchases that it looks ahead."""
_STEPS_STUDIED = 6
_RIVALRY = 0.9
"""What a turn lost by the one rival is worth. It is divided among more."""
_ENDGAME_TURNS = 4.5


def hard_bot(seen: SeatState, rng: Random) -> PlainMove | None:
    board, seat = read_board(seen), seen["seat"]
    planners = [Planner(board, other) for other in range(len(board.hands))]
    plans = [planner.plan(board, *_STUDY) for planner in planners]
    if seen["view"]["phase"] != "turn":
        return finish_turn(seen, board, plans[seat].cards)
    steps = _ranked_steps(board, seat, planners, plans, rng)
    if not steps:
        return reply(seen, board, None)
    if board.rush:
        return _basket(board, seat, steps[0], planners[seat]) or reply(seen, board, steps[0])
    if min(plan.turns_left for plan in plans) > _ENDGAME_TURNS:
        return reply(seen, board, steps[0])
    goals = [plan.cards for plan in plans]
    steps += [step for step in reserves(board, seat, board.market, goals[seat]) if step not in steps]
    return reply(seen, board, Endgame(seat, goals).choose(board, steps))


def _ranked_steps(
    board: Board, seat: int, planners: list[Planner], plans: list[Plan], rng: Random
) -> list[Step]:
    others = [other for other in range(len(plans)) if other != seat]
    rival = min(others, key=lambda other: plans[other].turns_left)
    goals = plans[seat].cards
    blocks = reserves(board, seat, plans[rival].cards[:1], goals)
    steps = [*buys(board, seat), *takes(board, seat, goals), *reserves(board, seat, goals, goals)]

    def turns_left(step: Step, effort: tuple[int, int]) -> float:
        # In a rush, giving gems back is a move of its own.
        delay = board.rush and step.returned > 0
        return planners[seat].plan(after(board, seat, step), *effort).turns_left + delay

    def lag(step: Step) -> float:
        theirs = planners[rival].plan(after(board, seat, step), *_RIVAL_STUDY).turns_left
        return turns_left(step, _STUDY) - _RIVALRY / len(others) * theirs + rng.random() / 1000

    steps.sort(key=lambda step: turns_left(step, _GLANCE))
    studied = dict.fromkeys(steps[:_STEPS_STUDIED] + blocks)
    return sorted(studied, key=lag) + [step for step in steps if step not in studied]


def _basket(board: Board, seat: int, step: Step, planner: Planner) -> PlainMove | None:
    """A purchase together with those next in the plan that can be paid for at once, if there are any."""
    cards = []
    while step.card and board.hands[seat].affords(step.card):
        cards.append(step.card.id)
        board = after(board, seat, step)
        step = Step("buy", next(iter(planner.plan(board, *_STUDY).cards), None))
    return {"type": "buy_all", "cards": cards} if len(cards) > 1 else None
