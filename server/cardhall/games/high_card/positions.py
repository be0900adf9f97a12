"""Noticing a repeated position, exactly, at a cost that does not grow with the cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cardhall.cards import STANDARD_CARDS, Card

_MODULUS = 2**61 - 1
_BASE = 0x1F3D5B79A2C4E681
_BASE_INVERSE = pow(_BASE, -1, _MODULUS)
_CODES = {card: code for code, card in enumerate(STANDARD_CARDS, start=1)}

Span = tuple[int, int]


@dataclass(slots=True)
class Tape:
    """A queue of cards that forgets none, so two numbers recall what it once held.

    `fingerprint` is a rolling hash of the cards that it holds now.
    """

    written: list[Card] = field(default_factory=list)
    taken: int = 0
    fingerprint: int = 0
    _power: int = 1

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Tape":
        tape = cls()
        for card in cards:
            tape.put(card)
        return tape

    def put(self, card: Card) -> None:
        self.written.append(card)
        self.fingerprint = (self.fingerprint * _BASE + _CODES[card]) % _MODULUS
        self._power = self._power * _BASE % _MODULUS

    def take(self) -> Card:
        card = self.written[self.taken]
        self.taken += 1
        self._power = self._power * _BASE_INVERSE % _MODULUS
        self.fingerprint = (self.fingerprint - _CODES[card] * self._power) % _MODULUS
        return card

    @property
    def cards(self) -> list[Card]:
        return self.written[self.taken :]

    def __len__(self) -> int:
        return len(self.written) - self.taken


@dataclass(slots=True)
class Positions:
    """The positions so far. A fingerprint only finds candidates: the cards themselves decide."""

    _spans: dict[tuple[int, tuple[int, ...]], list[list[Span]]] = field(default_factory=dict)

    def repeats(self, tapes: Sequence[Tape], flippers: Iterable[int]) -> bool:
        """Notes a position, and says whether it has occurred before."""
        fingerprint = hash(tuple(tape.fingerprint for tape in tapes))
        candidates = self._spans.setdefault((fingerprint, tuple(flippers)), [])
        for spans in candidates:
            if all(t.written[start:end] == t.cards for t, (start, end) in zip(tapes, spans, strict=True)):
                return True
        candidates.append([(tape.taken, len(tape.written)) for tape in tapes])
        return False
