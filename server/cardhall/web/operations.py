"""A route that is declared with its types. The server reads and writes by them, and describes them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, Literal, TypeVar, get_args

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardhall.engine.choices import with_choices
from cardhall.protocol.errors import BadRequest, Refusal
from cardhall.protocol.reading import convert
from cardhall.web.http import message_of

T = TypeVar("T")


class Body(Generic[T]):
    """A request's body, which is left unread until the handler has seen who is asking."""

    def __init__(self, request: Request, kind: type[T]) -> None:
        self._request = request
        self._kind = kind

    async def read(self, what: str) -> T:
        """`what` ends the error "That is not …"."""
        body: T = convert(await self.message(), self._kind, what)
        return body

    async def message(self) -> dict[str, Any]:
        """As it came, for code that converts it itself."""
        return await message_of(self._request)


class Operation(Route):
    """The handler's name is the operation's id, and its docstring is the summary.

    It takes the request, and perhaps `body: Body[SomeStruct]` and `query: SomeStruct`. Its return type is one
    of those in `replies.py`, or a union of them. `refuses` adds to the errors that follow from the token, the
    body, the query and the path.
    """

    def __init__(
        self,
        method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"],
        path: str,
        handler: Callable[..., Awaitable[Response]],
        *,
        token: Literal["needed", "optional"] | None = None,
        refuses: Sequence[type[Refusal]] = (),
    ) -> None:
        types = handler.__annotations__
        self.method, self.handler, self.token, self.refuses = method, handler, token, refuses
        self.body = get_args(types["body"])[0] if "body" in types else None
        self.query = types.get("query")
        self.reply = types["return"]
        endpoint = self._with_arguments if self.body or self.query else handler
        super().__init__(path, endpoint, methods=[method], name=handler.__name__)

    async def _with_arguments(self, request: Request) -> Response:
        arguments: dict[str, object] = {}
        if self.body:
            arguments["body"] = Body(request, self.body)
        if self.query:
            arguments["query"] = _query_of(request, self.query)
        return await self.handler(request, **arguments)


def _query_of(request: Request, kind: Any) -> Any:
    try:
        query = msgspec.convert(dict(request.query_params), kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadRequest(f"That is not a query of this address: {with_choices(error, kind)}") from None
    for name in request.query_params:
        if name in kind.__struct_fields__ and getattr(query, name) is None:  # msgspec reads "null" so.
            raise BadRequest(f"That is not a query of this address: `{name}` cannot be null. Leave it out.")
    return query
