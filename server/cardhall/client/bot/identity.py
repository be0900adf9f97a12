"""A bot, or an organiser, stays the same player from one run to the next by keeping its token in a file."""

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path

import filelock
import msgspec

from cardhall.client.address import Address
from cardhall.client.api import Client
from cardhall.client.errors import ClientError
from cardhall.client.session import Json
from cardhall.protocol.errors import Refusal, Unauthorized

log = logging.getLogger("cardhall.bot")


class _Saved(msgspec.Struct):
    server: str
    name: str
    token: str


def token_path(server: str, name: str) -> Path:
    return _path_in("bots", f"{server} {name}")


def organiser_path(server: str) -> Path:
    """An organiser is one player on each server, whatever name they give."""
    return _path_in("organisers", server)


@contextmanager
def only_copy(address: Address, name: str, token_file: Path | None) -> Iterator[None]:
    """Two copies of a bot are one player, and at one link they would take turns at its moves unseen."""
    token = (token_file or token_path(address.base, name)).resolve()
    place = (address.room or address.tournament or "").upper()
    lock = _path_in("running", f"{token} {place}").with_suffix(".lock")
    with ExitStack() as held:
        try:
            lock.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(lock, timeout=0))
        except filelock.Timeout:
            other = "--token-file" if token_file else "--name"
            raise ClientError(
                f"{name} is already running there from this machine. Stop it first,"
                f" or give another {other} to make a second player."
            ) from None
        except OSError:
            pass  # With a --token-file, a bot needs no folder of settings.
        yield


def use_saved(client: Client, path: Path) -> str | None:
    """Gives `client` the token in that file, and returns its player's name, if there is one."""
    if not (saved := _read(path)):
        return None
    if saved.server != (server := client.address.base):
        raise ClientError(f"{path} holds a token for {saved.server}, so it is not sent to {server}.")
    client.token = saved.token
    return saved.name


async def sign_in(client: Client, name: str, token_file: Path | None = None, *, bot: bool = True) -> Json:
    """Makes `client` the bot of that name on its server, which is a new player the first time."""
    server = client.address.base
    path = token_file or token_path(server, name)
    if (saved_name := use_saved(client, path)) is not None:
        try:
            me = await client.me()
            if saved_name != name and client.token:
                _write(path, _Saved(server, name, client.token))
            return me if me["name"] == name else await client.request("PATCH", "api/me", {"name": name})
        except Refusal as refusal:
            if refusal.code != Unauthorized.code:
                raise
        log.warning("The server no longer knows the token in %s, so %s is a new player.", path, name)
        client.token = None
    me = await client.sign_up(name, bot=bot)
    _write(path, _Saved(server, name, me.pop("token")))
    return me


def _path_in(folder: str, key: str) -> Path:
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return settings / "cardhall" / folder / f"{sha256(key.encode(errors='replace')).hexdigest()[:16]}.json"


def _read(path: Path) -> _Saved | None:
    try:
        data = path.read_bytes()
        return msgspec.json.decode(data, type=_Saved) if data else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ClientError(f"The token file {path} cannot be read: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise ClientError(f"{path} is not a bot's token file. Name another, or delete it.") from None


def _write(path: Path, saved: _Saved) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file has mode 600 from its first moment.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(msgspec.json.encode(saved))
        Path(draft.name).replace(path)
    except OSError as error:
        raise ClientError(f"The token file {path} cannot be written: {error.strerror}.") from None
