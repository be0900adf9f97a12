"""A TCP proxy in front of the test's own server, to lose answers and cut links."""

import asyncio
import re
from contextlib import suppress

REQUEST_LINE = re.compile(rb"^((?:GET|POST) )(/\S*)(?= HTTP/1\.1\r\n)")


class Proxy:
    """With a `prefix`, it serves the server under that path alone, as a reverse proxy would."""

    def __init__(self, server_port, prefix=""):
        self._server_port = server_port
        self._prefix = prefix.encode()
        self._links = set()
        self._muted = set()
        self._relays = []
        self.lost_an_answer = asyncio.Event()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}{self._prefix.decode()}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._relays)

    def mute(self):
        """On the links that are open now, requests still arrive but nothing comes back."""
        self._muted |= self._links

    def cut(self):
        for link in self._links:
            link.transport.abort()

    async def _relay(self, from_client, to_client):
        self._relays.append(asyncio.current_task())
        self._links.add(to_client)
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            await asyncio.gather(self._pump(from_client, to_server), self._pump(from_server, to_client))
        self._links.discard(to_client)
        to_client.close()

    async def _pump(self, source, target):
        with suppress(OSError):
            while data := await source.read(65536):
                if target in self._muted:
                    self.lost_an_answer.set()
                else:
                    target.write(REQUEST_LINE.sub(self._strip_prefix, data))
        target.close()

    def _strip_prefix(self, line):
        method, path = line.groups()
        return method + (path.removeprefix(self._prefix) if path.startswith(self._prefix) else b"/outside")
