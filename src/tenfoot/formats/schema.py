"""Checks data from a file against a class, finding every mistake where msgspec stops at the first.

It also forgives what is not ambiguous: letter case, a number for a name, one value for a list.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import inspect as types

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.formats.document import MAX_MISTAKES, Mistake, Place, tidy_key
from tenfoot.model.effects import MAX_EFFECT_DEPTH
from tenfoot.procedures import registry
from tenfoot.words import did_you_mean, listing

Shorthand = Callable[[Any, Place, list[Mistake]], Any]
"""Rewrites a short way of writing some class into the full one, and notes what is wrong with it."""

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_SECTIONS: dict[type, str] = {base: section for section, base in registry.BASES.items()}


@cache
def shape_of(cls: Any) -> types.Type:
    return types.type_info(cls)


def bare(shape: types.Type) -> types.Type:
    """The shape without its notes, and without the None of an optional value."""
    while True:
        if isinstance(shape, types.Metadata):
            shape = shape.type
        elif isinstance(shape, types.UnionType) and shape.includes_none:
            shape = next(option for option in shape.types if not isinstance(option, types.NoneType))
        else:
            return shape


def _inside_optional(shape: types.Type) -> types.Type:
    shape = shape.type if isinstance(shape, types.Metadata) else shape
    return shape.types[0] if isinstance(shape, types.UnionType) else shape


def list_of(shape: types.Type) -> types.VarTupleType | None:
    """For a key that takes one value or a list of them, the shape of the list."""
    shape = shape.type if isinstance(shape, types.Metadata) else shape
    options = shape.types if isinstance(shape, types.UnionType) else ()
    return next((option for option in options if isinstance(option, types.VarTupleType)), None)


def note_of(shape: types.Type) -> str:
    notes = shape.extra_json_schema if isinstance(shape, types.Metadata) else None
    return str((notes or {}).get("description", ""))


def is_marked(shape: types.Type, mark: str) -> bool:
    return isinstance(shape, types.Metadata) and mark in (shape.extra or {})


def limits_of(shape: types.Type) -> dict[str, int]:
    return (shape.extra or {}) if isinstance(shape, types.Metadata) else {}


def choices_of(shape: types.Type) -> dict[str, types.StructType]:
    """The classes of a closed choice, such as a check or an effect, by tag. Empty for any other shape."""
    shape = bare(shape)
    options = shape.types if isinstance(shape, types.UnionType) else ()
    return {str(option.tag): option for option in options if isinstance(option, types.StructType)}


def section_of(shape: types.Type) -> str:
    """The section of a ruleset that picks a mechanic of this base. Empty for any other shape."""
    return _SECTIONS.get(shape.cls, "") if isinstance(shape, types.StructType) else ""


def struct_of(cls: type) -> types.StructType:
    shape = shape_of(cls)
    assert isinstance(shape, types.StructType)
    return shape


class Checker:
    def __init__(self, shorthands: Mapping[type, Shorthand], headings: Mapping[str, str] | None = None) -> None:
        """`headings` says where a key belongs, for one that is found in the wrong place."""
        self._headings = headings or {}
        self.mistakes: list[Mistake] = []
        self._shorthands = shorthands

    def clean(self, shape: types.Type, value: Any, place: Place = ()) -> Any:
        """The value as msgspec will accept it. It is of no use if `mistakes` has grown."""
        if is_marked(shape, "dice"):
            return self._dice(value, place)
        limits = limits_of(shape) or limits_of(_inside_optional(shape))
        if isinstance(value, list | tuple) and (several := list_of(shape)):
            return self._list(several.item_type, limits, value, place)
        match shape := bare(shape):
            case _ if value is None:
                return None
            case types.StructType() if section := section_of(shape):
                return self._mechanic(section, value, place)
            case types.StructType():
                return self._struct(shape, value, place)
            case types.UnionType():
                return self._one_of(choices_of(shape), value, place)
            case types.DictType():
                return self._dict(shape, limits, value, place)
            case types.VarTupleType() | types.ListType():
                return self._list(shape.item_type, limits, value, place)
            case types.TupleType():
                return self._tuple(shape, value, place)
            case types.LiteralType():
                return self._choice([str(choice) for choice in shape.values], value, place)
            case types.BoolType():
                truth = _TRUTHS.get(str(value).strip().lower())
                return self._wrong(place, value, "true or false") if truth is None else truth
            case types.IntType():
                return self._number(limits, value, place)
            case types.StrType():
                return self._text(limits, value, place)
        raise TypeError(f"Files cannot hold {shape}")

    def _struct(self, shape: types.StructType, value: Any, place: Place) -> Any:
        if shape.cls in self._shorthands:
            value = self._shorthands[shape.cls](value, place, self.mistakes)
        if not isinstance(value, dict):
            return self._wrong(place, value, "a group of keys, under a [heading] or in { braces }")
        fields = {field.encode_name: field for field in shape.fields}
        cleaned: dict[str, Any] = {}
        for spelled, inner in value.items():
            key = tidy_key(spelled)
            if key in cleaned:
                self._note((*place, key), "this is given twice. Keep one.")
            elif key in fields:
                cleaned[key] = self.clean(fields[key].type, inner, (*place, key))
            elif key != shape.tag_field and len(self.mistakes) <= MAX_MISTAKES:
                heading = self._headings.get(key)
                moved = f" It belongs under [{heading}]." if heading and place[:1] != (heading,) else ""
                hint = moved or did_you_mean(key, fields) or f" The keys here are {listing(fields) or 'none'}."
                self._note((*place, spelled), f"there is no such key.{hint}")
        for key, field in fields.items():
            if field.required and key not in cleaned:
                self._note(place, f'it needs "{key}". {note_of(field.type)}'.strip())
        return cleaned

    def _mechanic(self, section: str, value: Any, place: Place) -> Any:
        own = registry.built_in(section)
        is_own = isinstance(value, dict) and str(value.get("mechanic")) in own
        tag = self._tag("mechanic", list(own) if is_own else registry.tags(section), value, place)
        if tag is None:
            return None
        return {"mechanic": tag, **self._struct(struct_of(registry.mechanic(section, tag)), value, place)}

    def _one_of(self, choices: dict[str, types.StructType], value: Any, place: Place) -> Any:
        key = str(next(iter(choices.values())).tag_field)
        tag = self._tag(key, list(choices), value, place)
        if place.count("effects") + place.count("failure") > MAX_EFFECT_DEPTH:
            return self._note(place, f"effects lie inside effects more than {MAX_EFFECT_DEPTH} deep. Flatten them.")
        return None if tag is None else {key: tag, **self._struct(choices[tag], value, place)}

    def _tag(self, key: str, tags: list[str], value: Any, place: Place) -> Any:
        """Which of several classes a group of keys says that it is."""
        wanted = "a mechanic" if key == "mechanic" else f'"{key}"'
        if not isinstance(value, dict):
            chance = 'a chance in quotes, such as "2-in-6" or "30%", or ' if "chance" in tags else ""
            return self._wrong(place, value, f"{chance}a group of keys with {wanted}")
        named = next((inner for spelled, inner in value.items() if tidy_key(spelled) == key), None)
        if named is None:
            return self._note(place, f"it needs {wanted}: {listing(tags, 'or')}.")
        return self._choice(tags, named, (*place, key))

    def _dict(self, shape: types.DictType, limits: dict[str, int], value: Any, place: Place) -> Any:
        if not isinstance(value, dict):
            return self._wrong(place, value, "names with values, such as { name = 1 }")
        if len(value) > limits.get("max_length", len(value)):
            return self._note(place, f"it has {len(value):,}, and the limit is {limits['max_length']:,}.")
        cleaned = {}
        for key, inner in value.items():
            name = self.clean(shape.key_type, key.strip().lower(), (*place, key))
            if name is not None and name in cleaned:
                self._note((*place, key), "this is given twice. Keep one.")
            cleaned[name] = self.clean(shape.value_type, inner, (*place, key))
        return cleaned

    def _list(self, item: types.Type, limits: dict[str, int], value: Any, place: Place) -> Any:
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) < limits.get("min_length", 0):
            return self._note(place, f"it needs at least {limits['min_length']}. Add some.")
        if len(values) > limits.get("max_length", len(values)):
            return self._note(place, f"it has {len(values):,}, and the limit is {limits['max_length']:,}.")
        return [self.clean(item, inner, (*place, at)) for at, inner in enumerate(values)]

    def _tuple(self, shape: types.TupleType, value: Any, place: Place) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(shape.item_types):
            return self._wrong(place, value, f"{len(shape.item_types)} numbers in [brackets]")
        return [self.clean(item, inner, place) for item, inner in zip(shape.item_types, value, strict=True)]

    def _choice(self, choices: list[str], value: Any, place: Place) -> str | None:
        found = next((choice for choice in choices if tidy_key(choice) == tidy_key(str(value))), None)
        if found is None:
            wanted = listing((f'"{choice}"' for choice in choices if choice), "or")
            self._wrong(place, value, wanted, did_you_mean(str(value), choices))
        return found

    def _number(self, limits: dict[str, int], value: Any, place: Place) -> Any:
        # A die's size may be written as the die: "d8" for 8.
        digits = re.fullmatch(r"[dD+]?(-?[0-9]{1,12})(\.0+)?", str(value).strip())
        if not digits:
            return self._wrong(place, value, "a whole number")
        number = int(digits[1])
        if not limits.get("ge", number) <= number <= limits.get("le", number):
            return self._wrong(place, value, f"from {limits['ge']:,} to {limits['le']:,}")
        return number

    def _text(self, limits: dict[str, int], value: Any, place: Place) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int):
            return self._wrong(place, value, 'text in "quotes"')
        text = str(value).strip()
        if len(text) > limits.get("max_length", len(text)):
            return self._note(place, f"it is longer than {limits['max_length']:,} characters. Shorten it.")
        return text

    def _dice(self, value: Any, place: Place) -> Any:
        try:
            return parse(str(value)).text if str(value).strip() else ""
        except Refused as refusal:
            return self._note(place, str(refusal))

    def _wrong(self, place: Place, value: Any, wanted: str, hint: str = "") -> Any:
        shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
        return self._note(place, f"it must be {wanted}, not {shown[:60]}.{hint}")

    def _note(self, place: Place, message: str) -> Any:
        self.mistakes.append(Mistake(place, message))
