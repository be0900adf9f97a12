"""The relay over Redis or Valkey pub/sub."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

import anyio
from anyio.abc import TaskStatus
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from cardhall.cluster.relay import Relay, RelayError

_TIMEOUT_S = 2
_RECONNECT_AFTER_S = 0.25

log = logging.getLogger("cardhall")


class RedisRelay(Relay):
    def __init__(self, url: str) -> None:
        try:
            # No retries: a packet is better lost, which is noticed, than repeated or late.
            self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 0), socket_connect_timeout=_TIMEOUT_S)
            # This opens nothing, but checks the URL's options.
            self._redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError, RedisError):
            raise RelayError(
                "The Redis URL is malformed. It looks like redis://user:password@host:port, "
                "or begins rediss:// or unix://."
            ) from None

    @asynccontextmanager
    async def listening(self, address: str, deliver: Callable[[bytes], None]) -> AsyncIterator[None]:
        try:
            try:
                with anyio.fail_after(5 * _TIMEOUT_S):
                    await self._redis.ping()
            except (RedisError, OSError) as error:
                raise RelayError(f"Redis cannot be reached. {str(error) or 'It did not answer.'}") from None
            async with anyio.create_task_group() as tasks:
                await tasks.start(self._listen, address, deliver)
                yield
                tasks.cancel_scope.cancel()
        finally:
            with anyio.move_on_after(_TIMEOUT_S, shield=True):
                await self._redis.aclose()

    async def publish(self, packets: Sequence[tuple[str, bytes]]) -> None:
        try:
            with anyio.fail_after(_TIMEOUT_S):
                batch = self._redis.pipeline(transaction=False)
                for address, packet in packets:
                    batch.publish(address, packet)
                await batch.execute()
        except (RedisError, OSError) as error:
            log.info("Packets for other nodes were lost: %r", error)

    async def _listen(
        self, address: str, deliver: Callable[[bytes], None], task_status: TaskStatus[None]
    ) -> None:
        started, complained = False, False
        while True:
            subscription = self._redis.pubsub()
            try:
                await subscription.subscribe(address)
                silent = False
                while True:
                    message = await subscription.get_message(timeout=_TIMEOUT_S)
                    if message is None and silent:
                        raise TimeoutError("Redis has gone silent.")
                    if silent := message is None:
                        await subscription.ping()
                    elif message and message["type"] == "message":
                        deliver(message["data"])
                    elif not started:
                        started = True
                        task_status.started()
                    complained = False
            except (RedisError, OSError) as error:
                if not complained:
                    log.warning("The link to Redis is down, and will be made again: %r", error)
                complained = True
            finally:
                with anyio.move_on_after(_TIMEOUT_S, shield=True):
                    await subscription.aclose()
            await anyio.sleep(_RECONNECT_AFTER_S)
