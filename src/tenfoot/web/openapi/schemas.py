"""JSON Schemas for our types. msgspec makes them, and this adds what it cannot know."""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import Struct

Schema = dict[str, Any]

_MERGED = {"CharacterView": "figures", "LogEntry": "details"}
"""The field of a class whose keys stand, in JSON, beside the class's other fields."""


def schemas_of(shapes: Sequence[Any]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    """The schema of each type, and by name those of the classes that they refer to."""
    schemas, named = msgspec.json.schema_components(shapes, ref_template="#/components/schemas/{name}")
    for cls in _classes_in(shapes, set()):
        _complete(named[cls.__name__], cls)
    # msgspec would have bytes in base 64, as they are inside JSON. A body of bytes is sent as it is.
    by_shape: dict[Any, Schema] = dict(zip(shapes, schemas, strict=True)) | {bytes: {}}
    return by_shape, dict(sorted(named.items()))


def _classes_in(shapes: Sequence[Any], seen: set[type]) -> Iterator[type]:
    for shape in shapes:
        if not (isinstance(shape, type) and inspect.get_annotations(shape)):
            yield from _classes_in(get_args(shape), seen)
        elif shape not in seen:
            seen.add(shape)
            yield shape
            yield from _classes_in(list(get_type_hints(shape).values()), seen)


def _complete(schema: Schema, cls: type) -> None:
    fields = schema["properties"]
    for base in reversed(cls.__mro__):
        for name, note in _field_notes(base).items():
            if name in fields:
                fields[name].setdefault("description", note)
    if merged := _MERGED.get(cls.__name__):
        schema["additionalProperties"] = fields.pop(merged).get("additionalProperties", True)
    if _is_sent_whole(cls):
        schema["required"] = [name for name in fields if not _may_be_unset(cls, name)]
        for field in fields.values():
            field.pop("default", None)


def _is_sent_whole(cls: type) -> bool:
    """Whether it is an answer that has even the fields left at their defaults. Requests forbid unknown fields."""
    if not issubclass(cls, Struct):
        return False
    return not (cls.__struct_config__.forbid_unknown_fields or cls.__struct_config__.omit_defaults)


def _may_be_unset(cls: type, name: str) -> bool:
    return any(field.encode_name == name and field.default is msgspec.UNSET for field in msgspec.structs.fields(cls))


@cache
def _field_notes(cls: type) -> dict[str, str]:
    """The docstring under each field. Python keeps none of them, so they are read from the source."""
    if not cls.__module__.startswith("tenfoot."):
        return {}
    notes = {}
    for field, following in pairwise(_class_bodies(cls.__module__)[cls.__name__]):
        match field, following:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                notes[name] = inspect.cleandoc(note)
    return notes


@cache
def _class_bodies(module: str) -> dict[str, list[ast.stmt]]:
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    return {one.name: one.body for one in statements if isinstance(one, ast.ClassDef)}
