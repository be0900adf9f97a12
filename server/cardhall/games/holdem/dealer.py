"""All that happens between moves: the blinds, the board, the showdown and the next deal."""

from random import Random

import msgspec

from cardhall.cards import STANDARD_CARDS, Card, Shuffler
from cardhall.engine import SeatState
from cardhall.games.holdem.betting import begin_round, next_to_act, put_in
from cardhall.games.holdem.events import Step
from cardhall.games.holdem.options import HoldemOptions
from cardhall.games.holdem.pots import return_unmatched, settle
from cardhall.games.holdem.state import Deal, HoldemState, read_view
from cardhall.kit import deal_out

BOARD = 5


def begin_game(seats: int, options: HoldemOptions, rng: Shuffler) -> HoldemState:
    deal = Deal(
        dealer=seats - 2,  # The button moves up before each deal, so the last seat has it first.
        scores=list((options.setup and options.setup.stacks) or [options.stack] * seats),
        habits=[[[0, 0, 0] for _ in range(4)] for _ in range(seats)],
        out=[None] * seats,
    )
    state = HoldemState(options, deal, [], [])
    go_on(state, _begin_deal(state, rng), rng)
    return state


def go_on(state: HoldemState, after: int, rng: Shuffler) -> list[Step]:
    """From that seat's move until somebody has one, or the game is over. It gives the event's steps."""
    deal, steps = state.deal, list[Step]()
    while (turn := next_to_act(deal, after)) is None:
        return_unmatched(deal)
        begin_round(deal)
        if len(deal.board) < BOARD and sum(deal.stacks[seat] > 0 for seat in deal.live) > 1:
            steps.append({"type": "board", "cards": _turn_up(state, 1 if deal.board else 3)})
            after = deal.dealer
            continue
        steps += _end_deal(state)
        if deal.out.count(None) == 1 or deal.number == state.options.deals:
            break
        blind = deal.big_blind
        after = _begin_deal(state, rng)
        if deal.big_blind > blind:
            steps.append({"type": "blinds", "big_blind": deal.big_blind, "ante": deal.ante})
        steps.append({"type": "deal", "number": deal.number, "dealer": deal.dealer})
    state.turn = turn
    return steps


def _blinds(deal: Deal) -> tuple[int, int]:
    """The seats of the small blind and the big one."""
    seats = [(deal.dealer + step) % deal.seats for step in range(1, deal.seats + 1)]
    first, second, *others = [seat for seat in seats if deal.scores[seat]]
    return (first, second) if others else (second, first)


def redeal(seen: SeatState, rng: Random) -> HoldemState:
    deal, own = read_view(seen), [Card.parse(card) for card in seen["private"]["hand"]]
    stock = [card for card in STANDARD_CARDS if card not in own + deal.board]
    rng.shuffle(stock)
    hands = [
        own if seat == seen["seat"] else [stock.pop(), stock.pop()] if chips else []
        for seat, chips in enumerate(deal.scores)
    ]
    options = msgspec.convert(seen["options"] | {"setup": None}, HoldemOptions)
    return HoldemState(options, deal, hands, stock, seen["to_act"][0])


def _begin_deal(state: HoldemState, rng: Shuffler) -> int:
    """Gives the big blind's seat."""
    deal, options = state.deal, state.options
    deal.number += 1
    deal.live = [seat for seat, chips in enumerate(deal.scores) if chips]
    deal.dealer = deal.from_left_of(deal.dealer)[0]
    deal.big_blind = options.doubled(options.big_blind, deal.number)
    deal.ante = options.doubled(options.ante, deal.number)
    deal.board, deal.actions = [], []
    setup = options.setup if deal.number == 1 else None
    hands, state.stock = deal_out(STANDARD_CARDS, len(deal.live), 2, rng, setup)
    state.hands = [hands.pop(0) if chips else [] for chips in deal.scores]
    deal.staked = [min(deal.ante, chips) for chips in deal.scores]
    deal.stacks = [max(chips - deal.ante, 0) for chips in deal.scores]
    begin_round(deal, deal.big_blind)
    small, big = _blinds(deal)
    put_in(deal, small, deal.big_blind // 2)
    put_in(deal, big, deal.big_blind)
    return big


def _turn_up(state: HoldemState, count: int) -> list[Card]:
    cards, state.stock = state.stock[:count], state.stock[count:]
    state.deal.board += cards
    return cards


def _end_deal(state: HoldemState) -> list[Step]:
    deal = state.deal
    if len(deal.live) > 1:
        _turn_up(state, BOARD - len(deal.board))
    deal.last = last = settle(deal, state.hands)
    steps: list[Step] = [
        {
            "type": "showdown" if last.shown else "win",
            "number": last.number,
            "board": last.board,
            "shown": last.shown,
            "pots": last.pots,
            "gains": last.gains,
        }
    ]
    for seat in deal.live:
        if not deal.stacks[seat]:
            deal.out[seat] = (deal.number, deal.scores[seat])
            steps.append({"type": "out", "seat": seat})
    deal.scores = list(deal.stacks)
    return steps
