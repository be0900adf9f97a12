"""What a game says that it sends, in the return types of its hooks."""

from collections.abc import Callable
from functools import cache
from inspect import unwrap
from types import SimpleNamespace
from typing import Any, NamedTuple, Union, get_type_hints

from cardhall.engine.rules import AnyRules, Rules
from cardhall.engine.schemas import Schema, sent_schema


class Declared(NamedTuple):
    view: Schema
    private: Schema
    events: Schema


@cache
def declared_by(rules: type[AnyRules]) -> Declared:
    events = [_returned_by(rules.apply)]
    if rules.expire is not Rules.expire:
        events.append(_returned_by(rules.expire))
    return Declared(
        sent_schema(_returned_by(rules.view)),
        sent_schema(_returned_by(rules.private)),
        sent_schema(dict[str, Any] if Any in events else Union[tuple(events)]),  # noqa: UP007
    )


def _returned_by(hook: Callable[..., object]) -> Any:
    """Only the return type is looked up, since an argument's may be known to a type checker alone."""
    try:
        only_return = SimpleNamespace(__annotations__={"return": hook.__annotations__.get("return", Any)})
        return get_type_hints(only_return, unwrap(hook).__globals__, include_extras=True)["return"]
    except (NameError, AttributeError, SyntaxError, TypeError):
        return Any
