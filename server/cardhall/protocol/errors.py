"""Refusals: every "no" has a code for programs and a sentence for people."""

from typing import Self

import msgspec

_LONGEST_MESSAGE = 500


class Error(msgspec.Struct, frozen=True):
    code: str
    message: str


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    def __init__(self, code: str, message: str) -> None:
        # Messages quote what was sent, which may be long or not valid Unicode.
        message = message[:_LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def error(self) -> Error:
        return Error(self.code, self.message)

    def __reduce__(self) -> tuple[object, ...]:
        return self._rebuild, (self.code, self.message)

    @classmethod
    def _rebuild(cls, code: str, message: str) -> Self:
        refusal = cls.__new__(cls)
        Refusal.__init__(refusal, code, message)
        return refusal
