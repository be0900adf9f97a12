"""JSON Schema from types, by msgspec."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from threading import Lock
from types import UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    Required,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec
from msgspec import NODEFAULT, Struct, inspect

from cardhall.cards import Card
from cardhall.engine.plain_data import plain

Schema = dict[str, Any]
T = TypeVar("T")

_lending_hook = Lock()


def json_schema(kind: Any) -> Schema:
    """Of what is read, such as moves. It stands alone, with a single type's properties at its top level."""
    return _unwrapped(_with_cards_in_defaults(lambda: msgspec.json.schema(kind, schema_hook=_as_read)))


def sent_schema(kind: Any) -> Schema:
    """Of what is sent, such as a view. It stands alone too, and allows anything where the type is unknown."""
    schemas = Schemas("#/$defs/")
    schema = schemas.of(kind)
    definitions = schemas.finish()
    return _unwrapped({**schema, "$defs": definitions} if definitions else schema)


class Schemas:
    """Schemas that share their named parts. Each is empty until `finish`, which gives those parts.

    msgspec describes only what it could read back. What it can merely write, such as `Card | Face` or a union
    of TypedDicts, is taken apart here until it can.
    """

    def __init__(self, place: str) -> None:
        self._place = place
        self._asked: list[tuple[Any, Schema]] = []
        self._taken_apart: dict[Any, tuple[Schema, list[Schema]]] = {}
        """Each record's schema, and the references to it."""
        self._sent: dict[Any, list[str]] = {}
        self._read: set[Any] = set()

    def of_request(self, kind: Any) -> Schema:
        self._read.update(record.cls for record in _records_in(inspect.type_info(kind), set()))
        return self._ask(kind)

    def of(self, kind: Any) -> Schema:
        try:
            info = inspect.type_info(kind)
        except (TypeError, NameError):
            return self._in_parts(kind)
        self._sent |= {record.cls: _always_sent(record) for record in _records_in(info, set())}
        return self._ask(kind)

    def of_fields(self, fields: Mapping[str, Any], required: Collection[str]) -> Schema:
        properties = {name: self.of(kind) for name, kind in fields.items()}
        return {"type": "object", "properties": properties, "required": [f for f in fields if f in required]}

    def finish(self) -> dict[str, Schema]:
        whole = [
            (self._ask(kind), sent) for kind, sent in self._sent.items() if sent and kind not in self._read
        ]
        kinds, template = [kind for kind, _ in self._asked], self._place + "{name}"
        made, parts = _with_cards_in_defaults(
            lambda: msgspec.json.schema_components(kinds, schema_hook=_as_sent, ref_template=template)
        )
        for (_, waiting), schema in zip(self._asked, made, strict=True):
            waiting |= schema
        for reference, sent in whole:
            parts[name_in(reference)]["required"] = list(
                dict.fromkeys([*parts[name_in(reference)]["required"], *sent])
            )
        for record, (schema, references) in self._taken_apart.items():
            name = record.__name__
            while name in parts:  # Another type has it, so its package's name goes in front.
                name = record.__module__.split(".")[-2:][0].title() + name
            parts[name] = schema
            for reference in references:
                reference["$ref"] = self._place + name
        return parts

    def _ask(self, kind: Any) -> Schema:
        self._asked.append((kind, {}))
        return self._asked[-1][1]

    def _in_parts(self, kind: Any) -> Schema:
        origin, arguments = get_origin(kind) or kind, get_args(kind)
        if origin in (Annotated, NotRequired, Required):
            return self.of(arguments[0])
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(member) for member in arguments]}
        if not isinstance(origin, type):
            return {}
        if is_typeddict(origin) or issubclass(origin, Struct) or dataclasses.is_dataclass(origin):
            return self._record(origin)
        if origin is tuple and ... not in arguments:
            items = [self.of(item) for item in arguments]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
        if issubclass(origin, Mapping) and arguments:
            return {"type": "object", "additionalProperties": self.of(arguments[-1])}
        if issubclass(origin, Collection) and arguments:
            return {"type": "array", "items": self.of(arguments[0])}
        return {}

    def _record(self, record: Any) -> Schema:
        if record not in self._taken_apart:
            schema: Schema = {"title": record.__name__}
            self._taken_apart[record] = schema, []
            with suppress(NameError):  # Its annotations name something that only a type checker sees.
                schema |= self._fields_of(record)
        references = self._taken_apart[record][1]
        references.append({})
        return references[-1]

    def _fields_of(self, record: Any) -> Schema:
        hints = get_type_hints(record, include_extras=True)
        if is_typeddict(record):
            return self.of_fields(hints, required_keys(record))
        if not issubclass(record, Struct):
            names = [field.name for field in dataclasses.fields(record)]
            return self.of_fields({name: hints[name] for name in names}, names)
        config, fields = record.__struct_config__, msgspec.structs.fields(record)
        if config.array_like:
            return {"type": "array"}
        omitted = [
            f for f in fields if not f.required and (config.omit_defaults or f.default is msgspec.UNSET)
        ]
        schema = self.of_fields(
            {f.encode_name: f.type for f in fields}, [f.encode_name for f in fields if f not in omitted]
        )
        if config.tag_field:
            schema["properties"][config.tag_field] = {"enum": [config.tag]}
            schema["required"].append(config.tag_field)
        return schema


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def required_keys(record: Any) -> list[str]:
    """Of a TypedDict. Its own list misses a `NotRequired` in an annotation that is text."""
    hints = get_type_hints(record, include_extras=True)
    return [
        key for key in hints if key in record.__required_keys__ and get_origin(hints[key]) is not NotRequired
    ]


def _records_in(info: Any, seen: set[Any]) -> Iterator[inspect.StructType | inspect.DataclassType]:
    if hasattr(info, "fields"):
        if info.cls in seen:
            return
        seen.add(info.cls)
    if isinstance(info, inspect.StructType | inspect.DataclassType):
        yield info
    for value in msgspec.structs.astuple(info):
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, inspect.Type | inspect.Field):
                yield from _records_in(part, seen)


def _always_sent(record: inspect.StructType | inspect.DataclassType) -> list[str]:
    """The fields that a reader may leave out, but a writer never does."""
    config = getattr(get_origin(record.cls) or record.cls, "__struct_config__", None)
    if config and (config.omit_defaults or config.array_like):
        return []
    return [
        f.encode_name
        for f in record.fields
        if f.default is not NODEFAULT or f.default_factory is not NODEFAULT
    ]


def _as_read(kind: type) -> Schema:
    if kind is Card:
        return {"type": "string", "format": "playing-card", "examples": ["KS"]}
    raise NotImplementedError(f"A move or an option cannot be a {kind.__name__}.")


def _as_sent(kind: type) -> Schema:
    if kind is Card:
        return {**_as_read(kind), "pattern": "^[2-9TJQKA][CDHS]$"}
    return {"title": getattr(kind, "__name__", "Anything")}


def _unwrapped(schema: Schema) -> Schema:
    """A type that holds itself stays where its own reference finds it."""
    if "$ref" in schema:
        name, reference = name_in(schema), msgspec.json.encode(schema.pop("$ref"))
        holds_itself = reference in msgspec.json.encode(schema)
        schema |= schema["$defs"][name] if holds_itself else schema["$defs"].pop(name)
    return schema


def _with_cards_in_defaults(describe: Callable[[], T]) -> T:
    """msgspec takes no hook for writing defaults, at whatever depth, so it is lent our encoder."""
    with suppress(TypeError):
        return describe()
    names = vars(import_module(msgspec.json.schema.__module__))
    with _lending_hook:
        own, names["to_builtins"] = names["to_builtins"], lambda value, **_: plain(value)
        try:
            return describe()
        finally:
            names["to_builtins"] = own
