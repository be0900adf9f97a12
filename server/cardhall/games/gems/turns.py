"""`gems`: the game in turns."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from random import Random
from typing import Any, ClassVar

from msgspec import convert

from cardhall.cards import Shuffler
from cardhall.engine import BadOptions, Bot, Context, IllegalMove, Judgement, Level, Rules, SeatState
from cardhall.games.gems import expert
from cardhall.games.gems.bank import check_held, check_take, legal_give_backs, legal_takes, payment, transfer
from cardhall.games.gems.card import TIERS
from cardhall.games.gems.colors import WILD
from cardhall.games.gems.common import CommonRules
from cardhall.games.gems.deal import check_deal, deal
from cardhall.games.gems.encoding import ENCODER
from cardhall.games.gems.events import Bought, GaveBack, NobleCame, SetAside, TurnEvent
from cardhall.games.gems.market import face_up_card, legal_buys, receive_noble, refill, willing_nobles
from cardhall.games.gems.moves import Buy, ChooseNoble, GiveBack, Pass, Reserve, Take
from cardhall.games.gems.options import GemOptions
from cardhall.games.gems.redeal import redeal
from cardhall.games.gems.sheet import card_sheet_with
from cardhall.games.gems.state import (
    GEM_LIMIT,
    MAX_ROUNDS,
    RESERVE_LIMIT,
    GemsState,
    GemsView,
    Holdings,
    Reserved,
)
from cardhall.games.gems.training.command import train

WILDS = 5

GemsMove = Take | Reserve | Buy | GiveBack | ChooseNoble | Pass

_BLIND_RESERVES = [Reserve(tier=tier) for tier in TIERS]


class Gems(CommonRules, Rules[GemsState, GemsMove, GemOptions]):
    """Collect gems, spend them on cards, and race to 15 points (or the target that the host chose).

    On your turn, do one of three things: take gems, buy a card or reserve a card.

    Take three gems of different colours, or two of one colour if its pile has at least four. If fewer than
    three colours are left, you may take one of each. You can keep ten gems, and give back any more.

    Buy a face-up card, or one that you reserved, by paying its cost. Every card that you own takes one gem
    of its colour off all your later purchases, so cheap cards now make dear ones possible later.

    Reserve a face-up card, or the unseen top card of a deck, to keep it for yourself. You also get a wild
    gem, which pays for any colour, if one is left. You can hold three reserved cards.

    A noble is worth 3 points, and comes at the end of your turn once you own the cards that it asks for.
    Only one comes in a turn.

    When someone reaches the target, the round is played out so that everyone has had as many turns. The most
    points win, and a tie goes to whoever bought fewer cards.
    """

    id = "gems"
    title = "Gems"
    shelf = 10
    minutes = 20
    card_sheet = card_sheet_with(WILDS)
    encoder = ENCODER
    bots: ClassVar[Mapping[str, Bot]] = {**CommonRules.bots, "expert": expert.expert_bot}
    commands: ClassVar[Mapping[str, Callable[..., None]]] = {"train": train}
    summary = "Collect gems, buy cards that make the next ones cheaper, and race to 15 points."

    def check_options(self, seats: int, options: GemOptions) -> None:
        check_deal(seats, options)
        for seat, gems in enumerate(options.setup.gems if options.setup else ()):
            if sum(gems.counts().values()) > GEM_LIMIT:
                raise BadOptions(f"`setup.gems` gives seat {seat} more than the {GEM_LIMIT} gems allowed.")

    def setup(self, seats: int, options: GemOptions, rng: Shuffler) -> GemsState:
        state = GemsState(**deal(seats, options, rng, Holdings, WILDS))
        state.last_round = state.target_reached()
        return state

    def to_act(self, state: GemsState) -> tuple[int]:
        return (state.turn,)

    def legal(self, state: GemsState, seat: int) -> Sequence[GemsMove]:
        player = state.players[seat]
        if state.phase == "give_back":
            return legal_give_backs(player.gems, _excess(player))
        if state.phase == "noble":
            return [ChooseNoble(noble) for noble in willing_nobles(state, player)]
        return _turn_moves(state, player) or [Pass()]

    def apply(self, state: GemsState, seat: int, move: GemsMove, context: Context) -> TurnEvent | NobleCame:
        player = state.players[seat]
        if state.phase == "noble":
            came = _choose_noble(state, player, move)
            _end_turn(state, player)
            return came
        event: TurnEvent
        if state.phase == "give_back":
            event = _give_back(state, player, move)
        else:
            event = _act(state, player, move)
            state.passes_in_a_row = state.passes_in_a_row + 1 if isinstance(move, Pass) else 0
        _settle(state, player, event)
        return event

    def default_move(self, state: GemsState, seat: int) -> GemsMove:
        """Takes come first among the legal moves, and only gems of this turn go back, so nothing is lost."""
        moves = self.legal(state, seat)
        for move in moves if state.phase == "give_back" else ():
            assert isinstance(move, GiveBack)
            if all(count <= state.just_taken.get(color, 0) for color, count in move.gems.counts().items()):
                return move
        return moves[0]

    def mid_turn(self, state: GemsState, seat: int) -> bool:
        return state.phase != "turn"

    def view(self, state: GemsState) -> GemsView:
        low, middle, high = state.decks
        return GemsView(
            state.phase,
            state.bank,
            state.market,
            [len(low), len(middle), len(high)],
            state.nobles,
            state.players,
            state.round,
            state.turn,
            state.last_round,
        )

    def redeal(self, seen: SeatState, rng: Random) -> GemsState:
        # The view does not count passes, so a stalemate may come later in the guess than at the table.
        progress = {name: seen["view"][name] for name in ("phase", "turn", "round", "last_round")}
        return GemsState(**redeal(seen, convert(seen["options"], GemOptions), rng, Holdings), **progress)

    def bot_levels(self, options: GemOptions) -> Sequence[Level]:
        return [
            level for level in super().bot_levels(options) if level != "expert" or self._is_standard(options)
        ]

    def hint(self, seen: SeatState) -> Mapping[str, Any] | None:
        return expert.hint(seen)

    def offers_review(self, options: GemOptions) -> bool:
        return self._is_standard(options)

    def review_move(self, seen: SeatState, move: Mapping[str, Any]) -> Judgement:
        return expert.review_move(seen, move)

    def _is_standard(self, options: GemOptions) -> bool:
        return expert.knows(self.id, options.target, options.cards)

    def bot_delay_ms(self, state: GemsState, seat: int, t: int) -> int:
        return 1300 if state.phase == "turn" else 700


def _turn_moves(state: GemsState, player: Holdings) -> list[GemsMove]:
    face_up = state.face_up()
    moves: list[GemsMove] = [*legal_takes(state.bank)]
    if len(player.reserved) < RESERVE_LIMIT:
        reserve = state.card_set.reserve
        for card in face_up:
            moves.append(reserve[card])
        moves += compress(_BLIND_RESERVES, state.decks)
    moves += legal_buys(state, player, face_up + state.reserves[state.turn])
    return moves


def _act(state: GemsState, player: Holdings, move: GemsMove) -> TurnEvent:
    match move:
        case Take():
            gems = move.gems.counts()
            check_take(state.bank, gems)
            transfer(gems, state.bank, player.gems)
            state.just_taken = gems
            return {"type": "take", "gems": gems}
        case Buy():
            return _buy(state, player, move)
        case Reserve():
            return _reserve(state, player, move)
        case Pass():
            if _turn_moves(state, player):
                raise IllegalMove("You may pass only when you cannot take, reserve or buy.")
            return {"type": "pass"}
        case GiveBack():
            raise IllegalMove(f"You give gems back only when you hold more than {GEM_LIMIT}.")
    raise IllegalMove("You choose a noble only when several could come at the end of your turn.")


def _buy(state: GemsState, player: Holdings, move: Buy) -> Bought:
    reserve = state.reserves[state.turn]
    reserved = move.card in reserve
    card = state.card_set.by_id[move.card] if reserved else face_up_card(state, move.card)
    paid = payment(card, player, move.pay)
    transfer(paid, player.gems, state.bank)
    player.add(card)
    event: Bought = {"type": "buy", "card": card.id, "paid": paid, "reserved": reserved}
    if not reserved:
        event["steps"] = [refill(state, card)]
        return event
    place = reserve.index(card.id)
    del reserve[place]
    if player.reserved.pop(place).card is None:
        event["blind"] = True
    return event


def _reserve(state: GemsState, player: Holdings, move: Reserve) -> SetAside:
    if len(player.reserved) == RESERVE_LIMIT:
        raise IllegalMove(f"You already hold {RESERVE_LIMIT} reserved cards.")
    event: SetAside = {
        "type": "reserve",
        "tier": move.tier or 0,
        "card": move.card,
        "wild": state.bank[WILD] > 0,
    }
    if move.card is not None:
        card = face_up_card(state, move.card)
        event["tier"], event["steps"] = card.tier, [refill(state, card)]
    elif move.tier in TIERS and state.decks[move.tier - 1]:
        card = state.card_set.by_id[state.decks[move.tier - 1].pop()]
        event["blind"] = True
    else:
        raise IllegalMove(f"The tier {move.tier} deck has no card left.")
    state.reserves[state.turn].append(card.id)
    player.reserved.append(Reserved(card.tier, move.card))
    if event["wild"]:
        state.just_taken = {WILD: 1}
        transfer(state.just_taken, state.bank, player.gems)
    return event


def _give_back(state: GemsState, player: Holdings, move: GemsMove) -> GaveBack:
    excess = _excess(player)
    if not isinstance(move, GiveBack) or sum((gems := move.gems.counts()).values()) != excess:
        raise IllegalMove(f"You hold {GEM_LIMIT + excess} gems: give back exactly {excess}.")
    check_held(player.gems, gems)
    transfer(gems, player.gems, state.bank)
    return {"type": "give_back", "gems": gems}


def _choose_noble(state: GemsState, player: Holdings, move: GemsMove) -> NobleCame:
    if not isinstance(move, ChooseNoble) or move.noble not in willing_nobles(state, player):
        raise IllegalMove("Choose one of the nobles whose demands your cards meet.")
    return receive_noble(state, player, move.noble)


def _excess(player: Holdings) -> int:
    return sum(player.gems.values()) - GEM_LIMIT


def _settle(state: GemsState, player: Holdings, event: TurnEvent) -> None:
    """After a move: excess gems go back, then a noble comes, then the turn ends."""
    if _excess(player) > 0:
        state.phase = "give_back"
        return
    nobles = willing_nobles(state, player)
    if len(nobles) > 1:
        state.phase = "noble"
        return
    if nobles:
        event.setdefault("steps", []).append(receive_noble(state, player, nobles[0]))
    _end_turn(state, player)


def _end_turn(state: GemsState, player: Holdings) -> None:
    state.phase = "turn"
    state.last_round |= player.points >= state.target
    round_is_over = state.turn == len(state.players) - 1
    if round_is_over and state.last_round:
        state.ended_by = "target"
    elif state.passes_in_a_row == len(state.players):
        state.ended_by = "stalemate"
    elif round_is_over and state.round == MAX_ROUNDS:
        state.ended_by = "max_rounds"
    elif round_is_over:
        state.round, state.turn = state.round + 1, 0
    else:
        state.turn += 1
