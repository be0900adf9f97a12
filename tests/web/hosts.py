"""A hall under uvicorn, on our own link or on the stock one. As a program, it stands in for `cardhall`."""

import argparse
import asyncio
import socket
from contextlib import asynccontextmanager

import uvicorn

from cardhall import Hall
from cardhall.web.serving import UVICORN_SETTINGS

PREFIX = "/play/cards"
LINKS = {"direct": UVICORN_SETTINGS, "stock": {"ws": "websockets-sansio", "ws_per_message_deflate": False}}


@asynccontextmanager
async def serving(app, link="direct"):
    """Serves in this process, with a send buffer so small that a stalled reader shows at once."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **LINKS[link]))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32 * 1024)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        running = asyncio.create_task(server.serve([listener]))
        while not server.started and not running.done():
            await asyncio.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await running


def serve_mounted_in_fastapi():
    from fastapi import FastAPI

    parser = argparse.ArgumentParser()
    parser.add_argument("--db")
    parser.add_argument("--port", type=int)
    flags, _ = parser.parse_known_args()
    hall = Hall(flags.db, rate_limits=False, bot_pace=0)

    @asynccontextmanager
    async def lifespan(app):
        async with hall:
            yield

    app = FastAPI(lifespan=lifespan)
    app.get("/healthz")(lambda: "ok")
    app.mount(PREFIX, hall.app)
    listener = socket.create_server(("127.0.0.1", flags.port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"cardhall is ready at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_config=None, **LINKS["stock"])).run([listener])


if __name__ == "__main__":
    serve_mounted_in_fastapi()
