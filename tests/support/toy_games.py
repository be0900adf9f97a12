"""Tiny games for testing rooms, so that those tests don't depend on any real game's rules."""

from dataclasses import dataclass

from cardhall.engine import IllegalMove, Move, Options, Outcome, Rules


class Add(Move):
    amount: int


class TallyOptions(Options):
    goal: int = 100
    time_limit_ms: int | None = None


@dataclass
class Tallies:
    options: TallyOptions
    totals: list[int]
    secrets: list[str]
    turn: int = 0
    out_of_time: bool = False


class Tally(Rules[Tallies, Add, TallyOptions]):
    """In turn, add 1 to 3 to your total. The first to the goal wins."""

    id = "tally"
    title = "Tally"
    max_seats = 4

    def setup(self, seats, options, rng):
        secrets = [f"secret-{number}" for number in range(20)]
        rng.shuffle(secrets)
        return Tallies(options, [0] * seats, secrets[:seats])

    def to_act(self, state):
        return [state.turn]

    def legal(self, state, seat):
        return [Add(1), Add(2), Add(3)]

    def apply(self, state, seat, move, context):
        if move not in self.legal(state, seat):
            raise IllegalMove("Add 1, 2 or 3.")
        state.totals[seat] += move.amount
        state.turn = (seat + 1) % len(state.totals)
        return {"type": "add", "amount": move.amount}

    def view(self, state):
        return {"totals": state.totals}

    def private(self, state, seat):
        return {"secret": state.secrets[seat]}

    def scores(self, state):
        return state.totals

    def outcome(self, state):
        if state.out_of_time or max(state.totals) >= state.options.goal:
            return Outcome.ranked(state.totals, "time" if state.out_of_time else "goal")
        return None

    def deadline(self, state):
        return state.options.time_limit_ms

    def expire(self, state, context):
        state.out_of_time = True
        return {"type": "time_up"}

    def bot_delay_ms(self, state, seat, t):
        return 1000


def add(amount=1):
    return {"type": "add", "amount": amount}


def code_of(result):
    """A result's error code, or None if it was accepted."""
    return None if result["ok"] else result["error"]["code"]
