"""What can go wrong between a client and its server. The server's own "no" is a `Refusal`."""


class ClientError(Exception):
    """The conversation with the server cannot go on."""


class ServerUnreachable(ClientError):
    """The server stayed away too long. Commands that had no answer may or may not have applied."""


class HistoryLost(ClientError):
    """The server knows less of a room than it once showed, as after a restore from a backup."""


class LinkLost(ClientError):
    """One link ended or could not be opened. A connection deals with this by opening another."""

    def __init__(self, reason: str, close_code: int | None = None) -> None:
        super().__init__(reason)
        self.close_code = close_code
