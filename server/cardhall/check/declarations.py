"""Holds what a game sends to the types that its hooks declare."""

from functools import cache
from typing import TYPE_CHECKING, Any

from cardhall.check.faults import GameFault
from cardhall.engine import AnyRules
from cardhall.engine.declared import declared_by

if TYPE_CHECKING:
    from jsonschema_rs import Draft202012Validator, ValidationError

_HOOKS = {"view": "`view`", "private": "`private`", "events": "`apply` or `expire`"}


def check_declared(rules: AnyRules, part: str, sent: Any) -> None:
    """`part` is a field of `Declared`, and `sent` is in plain data."""
    for error in _validator(type(rules), part).iter_errors(sent):
        cause = _likeliest(error)
        place = "".join(f"[{step!r}]" for step in cause.instance_path) or "the top"
        raise GameFault(
            "wrong_type",
            f"What {_HOOKS[part]} gives does not fit its return type, at {place}: {cause.message:.300}.",
        )


@cache
def _validator(rules: type[AnyRules], part: str) -> "Draft202012Validator":
    from jsonschema_rs import Draft202012Validator  # Late, as `cardhall --help` imports every command.

    return Draft202012Validator(getattr(declared_by(rules), part))


def _likeliest(error: "ValidationError") -> "ValidationError":
    """Within a union, the fault of the member that was meant: one whose `type` fits, or else the deepest."""
    members = getattr(error.kind, "context", ())
    own_type = [*error.instance_path, "type"]
    meant = [each[0] for each in members if all(fault.instance_path != own_type for fault in each)]
    return max(map(_likeliest, meant), key=lambda fault: len(fault.instance_path), default=error)
