"""Reading a PostgreSQL journal from outside its servers: with no lease, and without migrating it."""

from cardhall.storage import postgres_schema
from cardhall.storage.journal import StorageError
from cardhall.storage.postgres_pool import transaction


async def read_room(url: str, room: str) -> list[bytes]:
    async with transaction(url) as connection:
        await connection.execute("SET TRANSACTION READ ONLY")
        if not await postgres_schema.version_of(connection):
            raise StorageError("That PostgreSQL database holds no hall.")
        rows = await connection.fetch("SELECT entry FROM entries WHERE room = $1 ORDER BY seq", room)
    return [row["entry"] for row in rows]
