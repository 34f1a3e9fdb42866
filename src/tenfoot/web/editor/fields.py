"""Makes a form's field of a key of the model, from its type."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import NODEFAULT, Struct
from msgspec import inspect as types

from tenfoot.formats.schema import bare, is_marked, limits_of, note_of
from tenfoot.model.dungeon import Dungeon, Level, Room, Trap
from tenfoot.model.monsters import Monster
from tenfoot.web.editor.editable import EditorState
from tenfoot.web.editor.labels import COMMON, EXPLAINED, FIRST_ASKED, NAMES
from tenfoot.words import capital

FieldControl = Literal["line", "text", "number", "numbers", "lines", "figures", "pairs", "tick", "ticks", "choice"]
"""static/editor/controls.js reads a value out of each."""

_LONGEST_LINE = 200


class FieldOption(NamedTuple):
    label: str
    value: Any
    """For a choice, the keys that it writes. For one of several ticks, what it adds to the list."""
    chosen: bool


class PartField(Struct, frozen=True):
    key: str
    label: str
    control: FieldControl = "line"
    value: str | bool = ""
    note: str = ""
    example: str = ""
    options: tuple[FieldOption, ...] = ()
    names: str = ""
    """What it offers as it is typed in, such as rooms."""
    required: bool = False
    has_default: bool = False
    """Whether a blank leaves the key out, where it would otherwise write empty text."""


def label_and_note(kind: type, field: types.Field) -> tuple[str, str]:
    key = field.encode_name
    if label := COMMON.get(kind, {}).get(key) or FIRST_ASKED.get((kind, key)):
        return label, EXPLAINED.get((kind, key), "")
    # An example in a file's notation would mislead here. The field shows one of its own.
    return capital(key.replace("_", " ")), "" if {"[", "{"} & set(note_of(field.type)) else note_of(field.type)


def default_of(field: types.Field) -> Any:
    return None if field.default is NODEFAULT else field.default


def field_of(state: EditorState, kind: type, field: types.Field, value: Any) -> PartField | None:
    """None for a key that holds parts, which have forms of their own."""
    key, (label, note) = field.encode_name, label_and_note(kind, field)
    facts = _chosen_by_name(state, kind, key, value) or _control(field, value)
    if facts is None:
        return None
    return PartField(key, label, note=note, required=field.required, has_default=default_of(field) != "", **facts)


def _chosen_by_name(state: EditorState, kind: type, key: str, value: Any) -> dict[str, Any] | None:
    """The keys whose text must be one of a few names."""
    dungeon = state.dungeon
    if key == "table" and kind in (Dungeon, Level, Room):
        usual = {Dungeon: "The game’s own", Level: "The dungeon’s", Room: "The level’s"}[kind]
        tables = {name: table.name or name for name, table in dungeon.tables.items()}
        return _choice(key, {"": usual, **tables}, value.lower())
    if (kind, key) == (Room, "section"):
        return _choice(key, {"": "None", **{section.name: section.name for section in dungeon.sections}}, value)
    if (kind, key) == (Trap, "stock"):  # A trap has a stock or harm of its own, and never both.
        names = dict.fromkeys(filter(None, (*state.stock.traps, value.lower())))
        stocked = (FieldOption(capital(name), {key: name, "effect": None}, name == value.lower()) for name in names)
        own = FieldOption("Harm of its own", {key: None, "effect": {}}, not value)
        return {"control": "choice", "options": (*stocked, own)}
    return None


def _control(field: types.Field, value: Any) -> dict[str, Any] | None:
    key, may_be_unsaid = field.encode_name, field.default is None
    match bare(field.type):
        case types.BoolType() if may_be_unsaid:
            return _choice(key, {None: "The rules decide", True: "Yes", False: "No"}, value)
        case types.BoolType():
            return {"control": "tick", "value": value}
        case types.LiteralType(values=values):
            unsaid = {None: "Not said"} if may_be_unsaid else {}
            return _choice(key, {**unsaid, **{one: capital(str(one)) or "Not said" for one in values}}, value)
        case types.IntType():
            return {"control": "number", "value": "" if value is None else str(value)}
        case types.StrType() if is_marked(field.type, "dice"):
            return {"value": value or "", "example": "Such as 2d6"}
        case types.StrType():
            is_long = limits_of(field.type).get("max_length", 0) > _LONGEST_LINE
            return {"control": "text" if is_long else "line", "value": value or "", "names": NAMES.get(key, "")}
        case types.StructType(cls=cls) if cls is Monster:
            example = "Paste one, such as AC 6 [13], HD 2, Att 1 × bite (1d6)"
            return {"control": "text", "value": value.printed if value else "", "example": example}
        case types.DictType(key_type=name):
            first = name.values[0] if isinstance(name, types.LiteralType) else "name"
            return _figures((value or {}).items(), f"Such as {first} 3")
        case types.TupleType():
            return _numbers(value)
        case types.VarTupleType(item_type=item):
            return _list_control(bare(item), value)
    return None


def _list_control(item: types.Type, values: tuple[Any, ...]) -> dict[str, Any] | None:
    match item:
        case types.LiteralType(values=names):
            return {"control": "ticks", "options": tuple(FieldOption(str(one), one, one in values) for one in names)}
        case types.IntType():
            return _numbers(values)
        case types.StrType():
            return {"control": "lines", "value": "\n".join(values), "example": "One to a line"}
        case types.TupleType():
            return _figures(values, "Such as luck 1") | {"control": "pairs"}
    return None


def _choice(key: str, labels: Mapping[Any, str], value: Any) -> dict[str, Any]:
    options = (FieldOption(label, {key: one}, one == value) for one, label in labels.items())
    return {"control": "choice", "options": tuple(options)}


def _numbers(values: Iterable[int]) -> dict[str, Any]:
    return {"control": "numbers", "value": ", ".join(map(str, values)), "example": "Such as 4, 6"}


def _figures(pairs: Iterable[tuple[str, int]], example: str) -> dict[str, Any]:
    return {"control": "figures", "value": ", ".join(f"{name} {number}" for name, number in pairs), "example": example}
