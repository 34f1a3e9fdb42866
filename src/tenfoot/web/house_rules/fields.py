"""Makes a control of a setting, from its type. So a new mechanic needs nothing here."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from tenfoot.formats.schema import bare, choices_of, is_marked, limits_of, struct_of
from tenfoot.formats.toml_writer import as_toml
from tenfoot.model.effects import Effect, name_of
from tenfoot.model.guards import GUARD_MEANINGS
from tenfoot.rulesets.changes import are_alike
from tenfoot.rulesets.names import Setting, has_own_words, in_words
from tenfoot.words import capital, singular

FieldKind = Literal["switch", "number", "choice", "text", "list", "ticks", "toml", "group", "check", "entries"]

_SELDOM = {
    "when",
    "unless",
    "counter",
    "at_least",
    "at_most",
    "having",
    "lacking",
    "everyone",
    "otherwise",
    "tool",
    "loud",
    "tries",
    "choice",
    "ways",
}
"""The keys that an entry with many keeps under More."""
_FEW_KEYS = 7
_LONGEST_NAME = 200
_IN_FILE_NOTATION = re.compile(r"[^.]*[\[{].*[\]}][^.]*\.")
"""A sentence of a note that says how a file spells the setting."""
_MEANINGS: dict[str, str] = {str(guard): meaning for guard, meaning in GUARD_MEANINGS.items()}


class FormField(NamedTuple):
    path: str
    """What an order calls the setting."""
    label: str
    detail: str
    kind: FieldKind
    value: Any
    words: str = ""
    """What it comes to, where its control is folded away."""
    was: str | None = None
    """What it was at first, if that differs. It is empty where only its parts can say."""
    choices: tuple[tuple[str, str], ...] = ()
    """Each with its label."""
    limits: tuple[int | None, int | None] = (None, None)
    example: str = ""
    wide: bool = False
    """Whether it takes a sentence, and so a line to itself."""
    optional: bool = False
    """Whether it may be left unsaid."""
    inner: tuple["FormField", ...] = ()
    more: tuple["FormField", ...] = ()
    """The parts of an entry that are seldom wanted."""
    in_use: bool = False
    """Whether it differs from its default."""
    adds: str = ""
    """What can be added to it, such as "an effect"."""
    removable: bool = False
    movable: bool = False

    @property
    def key(self) -> str:
        return self.path.rpartition(".")[2]


def controls_of(group: Setting, first: Setting | None) -> Iterator[FormField]:
    """One for each of its parts. `first` is the same group as it began."""
    earlier = first.inner() if first and are_alike(first, group) else {}
    for key, setting in group.inner().items():
        control = control_of(setting, earlier.get(key))
        yield control if isinstance(group.value, Struct) else _as_entry(control, setting)


def control_of(setting: Setting, first: Setting | None = None) -> FormField:
    shape, value = bare(setting.shape), setting.value
    was = None if first is None or first.value == value else in_words(first.value)
    detail = _IN_FILE_NOTATION.sub("", setting.detail).strip()
    control = FormField(setting.key, setting.name, detail, "text", value, was=was, optional=_is_optional(setting.shape))
    if isinstance(value, Struct) or entry_shape(shape):
        return _group(control, setting, first)
    match shape:
        case types.LiteralType(values=values):
            return control._replace(kind="choice", choices=tuple((str(one), str(one) or "none") for one in values))
        case types.VarTupleType(item_type=item) if isinstance(ticked := bare(item), types.LiteralType):
            names = [str(one) for one in ticked.values]
            labels = _MEANINGS if set(names) == set(_MEANINGS) else {}
            return control._replace(kind="ticks", choices=tuple((name, labels.get(name, name)) for name in names))
        case types.VarTupleType(item_type=item) if isinstance(bare(item), types.StrType | types.IntType):
            return control._replace(kind="list", value=", ".join(map(str, value or ())))
        case types.TupleType(item_types=items):
            example = f"{len(items)} numbers"
            return control._replace(kind="list", value=", ".join(map(str, value or ())), example=example)
        case types.BoolType():
            return control._replace(kind="switch")
        case types.IntType():
            bounds = limits_of(setting.shape)
            return control._replace(kind="number", limits=(bounds.get("ge"), bounds.get("le")))
        case types.StrType():
            is_long = limits_of(setting.shape).get("max_length", 0) > _LONGEST_NAME
            return control._replace(example="Dice" if is_marked(setting.shape, "dice") else "", wide=is_long)
    return control._replace(kind="toml", value="" if value is None else as_toml(msgspec.to_builtins(value)))


def entry_shape(shape: types.Type) -> types.Type | None:
    """The shape of each entry of a group of names, or of a list of groups. None for any other setting."""
    match bare(shape):
        case types.DictType(value_type=entry):
            return entry
        case types.VarTupleType(item_type=entry) if isinstance(bare(entry), types.StructType) or choices_of(entry):
            return entry
    return None


def entry_noun(setting: Setting) -> str:
    """What to call one more of its entries."""
    entry, key = entry_shape(setting.shape), str(setting.place[-1])
    assert entry
    if any(issubclass(kind.cls, Effect) for kind in choices_of(entry).values()):
        return "an effect"
    noun = singular(key)
    if noun == key or not isinstance(bare(entry), types.StructType):
        return "an entry"
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun.replace('_', ' ')}"


def free_names(setting: Setting) -> tuple[str, ...] | None:
    """For a group whose names are among a few, those that it has yet to use. None for any other setting."""
    shape = bare(setting.shape)
    if isinstance(shape, types.DictType) and isinstance(shape.key_type, types.LiteralType):
        return tuple(str(name) for name in shape.key_type.values if name not in setting.value)
    return None


def _is_optional(shape: types.Type) -> bool:
    shape = shape.type if isinstance(shape, types.Metadata) else shape
    return isinstance(shape, types.UnionType) and shape.includes_none


def _group(control: FormField, setting: Setting, first: Setting | None) -> FormField:
    value = setting.value
    control = control._replace(inner=tuple(controls_of(setting, first)))
    if not isinstance(value, Struct):
        words = ", ".join(value) if isinstance(value, dict) else "; ".join(map(in_words, value))
        told_whole = isinstance(value, tuple) and first is not None and not are_alike(first, setting)
        adds = "" if free_names(setting) == () else entry_noun(setting)
        control = control._replace(kind="entries", words=words, adds=adds)
    else:
        words = in_words(value) if has_own_words(value) else ""
        told_whole = has_own_words(value) and control.was != words
        is_check = bool(choices_of(setting.shape)) and not isinstance(value, Effect)
        control = control._replace(kind="check" if is_check else "group", words=words)
    return control if told_whole or control.was is None else control._replace(was="")


def _as_entry(control: FormField, setting: Setting) -> FormField:
    key, value = setting.place[-1], setting.value
    label = capital(key) if isinstance(key, str) else f"Entry {key + 1}"
    control = control._replace(label=label, detail="", removable=True, movable=isinstance(key, int) and key > 0)
    if not isinstance(value, Struct):
        return control
    defaults = (field.default for field in struct_of(type(value)).fields)
    parts = [
        part._replace(in_use=given != default and given != {})
        for part, given, default in zip(control.inner, msgspec.structs.astuple(value), defaults, strict=True)
    ]
    parts.sort(key=lambda part: part.kind in ("group", "check", "entries"))
    seldom = _SELDOM if len(parts) > _FEW_KEYS else set()
    words = in_words(value)
    if isinstance(value, Effect):
        label, words = capital(name_of(value)), words.removeprefix(name_of(value)).removeprefix(", ")
    return control._replace(
        label=label,
        words=words,
        inner=tuple(part for part in parts if part.key not in seldom),
        more=tuple(part for part in parts if part.key in seldom),
    )
