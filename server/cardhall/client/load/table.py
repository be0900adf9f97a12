"""One game under load, driven by its sockets' callbacks."""

import asyncio
import math
import random
import time
from collections.abc import Callable

import msgspec

from cardhall.client.connection import random_text
from cardhall.client.errors import ClientError
from cardhall.client.load.socket import CallbackSocket
from cardhall.client.load.workload import Tally, Workload
from cardhall.client.session import Json
from cardhall.protocol.errors import Error, Refusal

_STALLED_S = 60


class _Frame(msgspec.Struct):
    """Only what a seat acts on; the decoder skips the rest, the view above all."""

    type: str
    seq: int | None = None
    status: str | None = None
    legal: list[Json] | None = None
    event: Json | None = None
    error: Error | None = None


_DECODERS: dict[bool, Callable[[bytes], _Frame]] = {
    True: msgspec.msgpack.Decoder(_Frame).decode,
    False: msgspec.json.Decoder(_Frame).decode,
}


class Table:
    """One game. It keeps one move in flight, times it, and checks that the seats agree."""

    def __init__(self, workload: Workload, tally: Tally, on_dealt: Callable[["Table"], None]) -> None:
        self.workload = workload
        self.tally = tally
        self.seats: list[Seat] = []
        self._loop = asyncio.get_running_loop()
        self._finished: asyncio.Future[None] = self._loop.create_future()
        self._unwelcomed = self._playing = workload.seats
        self._moved_at_seq = -1
        self._sent_at: dict[int, float] = {}
        self._arrivals: dict[int, list[Json | None]] = {}
        self._phase = random.random()
        self._timer: asyncio.TimerHandle | None = None
        self._on_dealt = on_dealt
        self._first: Seat | None = None

    def begin(self) -> None:
        assert self._first
        self._move_in_time(self._first)

    async def play_out(self) -> None:
        patience_s = _STALLED_S + self.workload.rooms / (self.workload.moves_per_s or math.inf)
        while not self._finished.done():
            before = self._moved_at_seq
            await asyncio.wait([self._finished], timeout=patience_s)
            if self._moved_at_seq == before and not self._finished.done():
                raise ClientError(f"A room made no move for {patience_s:g} s.")
        self._finished.result()

    def welcome(self) -> None:
        self._unwelcomed -= 1
        if not self._unwelcomed:  # Joining only now, every seat sees every update.
            for seat in self.seats:
                seat.socket.send(
                    {"type": "join", "id": "join", "entropy": random_text(random.SystemRandom())}
                )

    def update(self, seat: "Seat", event: Json | None) -> None:
        self._count_arrival(seat.seq, event)
        if seat.status == "completed":
            self._playing -= 1
            if not self._playing and not self._finished.done():
                self._finished.set_result(None)
        elif seat.legal and seat.seq > self._moved_at_seq:
            self._moved_at_seq = seat.seq
            if self._first:
                self._move_in_time(seat)
            else:
                self._first = seat
                self._on_dealt(self)

    def fail(self, error: Exception) -> None:
        if not self._finished.done():
            self._finished.set_exception(error)

    def stop(self) -> None:
        if not self._finished.cancel():
            self._finished.exception()  # When many tables fail at once, only the first is reported.
        if self._timer:
            self._timer.cancel()

    def _move_in_time(self, seat: "Seat") -> None:
        if self.workload.moves_per_s is None:
            self._move(seat)
            return
        period_s = self.workload.rooms / self.workload.moves_per_s
        # Each room has its own place in the period. Timers may fire up to a millisecond early.
        slot = (self._loop.time() + 0.001) / period_s - self._phase
        self._timer = self._loop.call_at((slot // 1 + 1 + self._phase) * period_s, self._move, seat)

    def _move(self, seat: "Seat") -> None:
        move = self.workload.choose(seat.legal)
        self._sent_at[seat.seq + 1] = time.perf_counter()
        seat.socket.send(
            {"type": "move", "id": f"{random.getrandbits(64):x}", "move": move, "seen": seat.seq}
        )

    def _count_arrival(self, seq: int, event: Json | None) -> None:
        events = self._arrivals.setdefault(seq, [])
        if events and event != events[0]:
            raise ClientError(f"Two seats saw different events at seq {seq}: {events[0]} and {event}")
        events.append(event)
        if len(events) == self.workload.seats:
            del self._arrivals[seq]
            if sent_at := self._sent_at.pop(seq, None):
                self.tally.latencies_s.append(time.perf_counter() - sent_at)


class Seat:
    def __init__(self, table: Table, url: str, token: str) -> None:
        encoding = table.workload.encoding
        self.seq = 0
        self.status = "not_started"
        self.legal: list[Json] = []
        self.socket = CallbackSocket(url, encoding, {"type": "hello", "token": token}, self._read, table.fail)
        self._table = table
        self._decode = _DECODERS[encoding.binary]
        table.seats.append(self)

    def _read(self, message: bytes) -> None:
        self._table.tally.bytes_received += len(message)
        frame = self._decode(message)
        if frame.error is not None:
            raise Refusal(frame.error.code, frame.error.message)
        if frame.type == "welcome":
            self._table.welcome()
        elif frame.type == "update":
            if frame.seq != self.seq + 1:
                raise ClientError(f"Update {frame.seq} came after {self.seq}.")
            self.seq += 1
            self.status = frame.status or self.status
            self.legal = self.legal if frame.legal is None else frame.legal
            self._table.update(self, frame.event)
