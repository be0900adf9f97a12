"""Refusals: every "no" has a code for programs and a sentence for people."""

from typing import Self

import msgspec

_LONGEST_MESSAGE = 500


class Error(msgspec.Struct, frozen=True):
    """A refusal as it travels."""

    code: str
    message: str

    def as_refusal(self) -> "Refusal":
        return _KINDS.get(self.code, Refusal).rebuild(self.code, self.message)


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    code: str
    http_status = 400

    def __init__(self, code: str, message: str) -> None:
        # Messages quote what was sent, which may be long or not valid Unicode.
        message = message[:_LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def error(self) -> Error:
        return Error(self.code, self.message)

    def detached(self) -> Self:
        """Without its traceback, whose frames hold it in a cycle if a variable keeps it."""
        self.__context__ = None
        return self.with_traceback(None)

    def __reduce__(self) -> tuple[object, ...]:
        return self.rebuild, (self.code, self.message)

    @classmethod
    def rebuild(cls, code: str, message: str) -> Self:
        refusal = cls.__new__(cls)
        Refusal.__init__(refusal, code, message)
        return refusal


class _Standard(Refusal):
    """One of the protocol's own codes. Games add theirs through `IllegalMove`."""

    def __init__(self, message: str) -> None:
        super().__init__(self.code, message)


class BadRequest(_Standard):
    code = "bad_request"


class Unauthorized(_Standard):
    code, http_status = "unauthorized", 401


class Forbidden(_Standard):
    code, http_status = "forbidden", 403


class Banned(_Standard):
    code, http_status = "banned", 403

    def __init__(self) -> None:
        super().__init__("The operator of this server has banned you.")


class NotSeated(_Standard):
    code, http_status = "not_seated", 403


class Sealed(_Standard):
    code, http_status = "sealed", 403

    def __init__(self) -> None:
        super().__init__("Other tables are playing this deal, so it is secret until the round is over.")


class NoSuchRoom(_Standard):
    code, http_status = "no_such_room", 404


class NoSuchTournament(_Standard):
    code, http_status = "no_such_tournament", 404


class NoSuchGame(_Standard):
    code, http_status = "no_such_game", 404


class NotFound(_Standard):
    code, http_status = "not_found", 404


class MethodNotAllowed(_Standard):
    code, http_status = "method_not_allowed", 405


class IdReused(_Standard):
    code, http_status = "id_reused", 409


class NotCompleted(_Standard):
    code, http_status = "not_completed", 409


class NotYourTurn(_Standard):
    code, http_status = "not_your_turn", 409


class RoomFull(_Standard):
    code = "room_full"


class WrongStatus(_Standard):
    code = "wrong_status"


class Stale(_Standard):
    code = "stale"


class CannotTakeBack(_Standard):
    code = "cannot_take_back"


class DamagedRoom(_Standard):
    code, http_status = "damaged_room", 410


class TooLarge(_Standard):
    code, http_status = "too_large", 413


class BadSheet(_Standard):
    code, http_status = "bad_sheet", 422


class BadRecord(_Standard):
    code, http_status = "bad_record", 422


class GameError(_Standard):
    code, http_status = "game_error", 422


class RateLimited(_Standard):
    code, http_status = "rate_limited", 429


class Unavailable(_Standard):
    code, http_status = "unavailable", 503


_KINDS: dict[str, type[Refusal]] = {kind.code: kind for kind in _Standard.__subclasses__()}
