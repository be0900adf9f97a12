"""Connections that never finish asking."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from cardhall import Hall
from cardhall.protocol import limits
from tests.web.hosts import serving
from tests.web.wire import chat, wire_to

HALF = b"GET /healthz HTTP/1.1\r\nHost: hall\r\n"


@pytest.fixture
async def url():
    async with serving(Hall(":memory:").app) as url:
        yield url


@asynccontextmanager
async def connection(url):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
    with closing(writer):
        yield reader, writer


async def test_a_head_that_never_ends_is_cut_off_and_a_websocket_is_not(url, monkeypatch):
    async with wire_to(url) as wire, connection(url) as (reused_reader, reused):
        room, host = await wire.lobby()
        reused.write(HALF + b"\r\n")
        await reused_reader.readuntil(b"}")
        monkeypatch.setattr(limits, "HEAD_S", 1)
        reused.write(HALF)
        socket = await wire.enter(room, host)
        async with connection(url) as (silent_reader, _), connection(url) as (slow_reader, slow):
            slow.write(HALF)
            assert [await each.read() for each in (silent_reader, slow_reader, reused_reader)] == [b""] * 3
        assert (await socket.ask(chat()))["ok"]


async def test_a_head_past_its_size_is_cut_off_and_a_body_does_not_count(url, monkeypatch):
    monkeypatch.setattr(limits, "HEAD_S", 600)
    async with connection(url) as (reader, writer):
        body = b'{"name": "North"}'.ljust(limits.HEAD_BYTES + 1000)
        writer.write(b"POST /api/players HTTP/1.1\r\nHost: hall\r\nContent-Length: %d\r\n\r\n" % len(body))
        writer.write(body)
        assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 201")
        writer.write((HALF + b"Cookie: ").ljust(limits.HEAD_BYTES + 1, b"x"))
        assert (await reader.read()).endswith(b"too large.")
