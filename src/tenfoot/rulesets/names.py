"""A ruleset's settings as a tree, with a name in words for each and for its value."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec import inspect as types

from tenfoot.formats.document import Place, tidy_key
from tenfoot.formats.schema import bare, note_of, shape_of, struct_of
from tenfoot.model.effects import Effect, name_of
from tenfoot.model.tables import Table
from tenfoot.procedures.ruleset import OWN_SECTIONS, Ruleset
from tenfoot.words import capital, count, listing

_EXAMPLE = re.compile(r", (?:such as|like|as in) .*")


class Setting(NamedTuple):
    """A section of a ruleset, or any value inside one."""

    place: Place
    shape: types.Type
    value: Any
    note: str
    """Its first sentence names the setting. An entry of a list or of a group of names has the note of the whole."""
    subjects: tuple[str, ...] = ()
    """What tells it from others with the same note, such as a class or a stock trap."""

    @property
    def key(self) -> str:
        return key_of(self.place)

    @property
    def name(self) -> str:
        return self.note.partition(". ")[0].removesuffix(".")

    @property
    def detail(self) -> str:
        return self.note.partition(". ")[2]

    @property
    def heading(self) -> str:
        return capital(str(self.place[0]))

    @property
    def phrase(self) -> str:
        """Its name within its section, as part of a sentence. An example is of use only beside its control."""
        name = _EXAMPLE.sub("", self.name[:1].lower() + self.name[1:])
        return f"for {', '.join(self.subjects)}, {name}" if self.subjects else name

    def inner(self) -> dict[str | int, "Setting"]:
        """The settings that it is made of. A table is taken whole."""
        value, shape = self.value, bare(self.shape)
        parts: list[Setting] = []
        if isinstance(value, Struct) and not isinstance(value, Table):
            parts += self._named_parts()
        elif isinstance(shape, types.DictType):
            parts += (self._entry(key, key, shape.value_type) for key in value)
        elif isinstance(shape, types.VarTupleType) and all(isinstance(one, Struct) for one in value):
            parts += (self._entry(at, f"entry {at + 1}", shape.item_type) for at in range(len(value)))
        return {part.place[-1]: part for part in parts}

    def _named_parts(self) -> Iterator["Setting"]:
        # Every check has the same fields, so they are known by the roll that they belong to.
        subjects = (self.phrase,) if has_own_words(self.value) and not self.subjects else self.subjects
        for field in struct_of(type(self.value)).fields:
            note = note_of(field.type) or capital(field.name.replace("_", " "))
            yield Setting((*self.place, field.encode_name), field.type, getattr(self.value, field.name), note, subjects)

    def _entry(self, key: str | int, subject: str, shape: types.Type) -> "Setting":
        return Setting((*self.place, key), shape, self.value[key], self.note, (*self.subjects, subject))


def key_of(place: Place) -> str:
    """What an order calls the setting there. The entries of a list count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else part.replace(" ", "_") for part in place)


def procedures_of(rules: Ruleset) -> dict[str, Setting]:
    """With the sections of its own actions, triggers, counters and decks, each of which is a group of names."""
    usual = {name: Setting((name,), shape_of(type(part)), part, "The procedure") for name, part in rules.procedures()}
    own = (field for field in struct_of(Ruleset).fields if field.name in OWN_SECTIONS)
    return usual | {
        one.name: Setting((one.name,), one.type, getattr(rules, one.name), f"The {one.name}") for one in own
    }


def sections_of(rules: Ruleset) -> dict[str, Setting]:
    """Its procedures, and then its tables and monsters."""
    lists = (field for field in struct_of(Ruleset).fields if field.name in ("tables", "monsters"))
    return procedures_of(rules) | {
        field.name: Setting((field.name,), field.type, getattr(rules, field.name), f"The {field.name}")
        for field in lists
    }


def setting_at(rules: Ruleset, key: str) -> Setting | None:
    """The setting that an order calls by this key."""
    wanted, among = tidy_key(key), list(sections_of(rules).values())
    while among:
        one = among.pop()
        if wanted == tidy_key(one.key):
            return one
        if wanted.startswith(f"{tidy_key(one.key)}."):
            among += one.inner().values()
    return None


def game_title(rules: Ruleset) -> str:
    return rules.title or rules.name


def has_own_words(value: Any) -> bool:
    """Whether it is a group of settings that can say what it comes to, as a check can."""
    return isinstance(value, Struct) and type(value).__str__ is not object.__str__


def in_words(value: Any) -> str:
    if isinstance(value, Table):
        title = f'"{value.name}"' if value.name else "one with no title"
        return f"{title} ({value.dice}, {count(len(value.rows), 'row')})"
    if has_own_words(value):
        return str(value)
    if isinstance(value, Struct):
        return _fields_in_words(value)
    if isinstance(value, dict):
        return ", ".join(f"{in_words(key)} {_nested(inner)}" for key, inner in value.items()) or "none"
    if isinstance(value, tuple):
        return listing(map(_nested, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.endswith((".", "!", "?")):
        return f'"{value}"'
    return "none" if value in ("", None) else str(value).replace("_", " ")


def _fields_in_words(value: Struct) -> str:
    """Those that differ from their defaults, after what it does if it is an effect."""
    fields = struct_of(type(value)).fields
    given = {field.name: inner for field in fields if (inner := getattr(value, field.name)) not in (field.default, {})}
    if not isinstance(value, Effect):
        return in_words(given) if given else "nothing special"
    return f"{name_of(value)}, with {in_words(given)}" if given else name_of(value)


def _nested(value: Any) -> str:
    text = in_words(value)
    return f"({text})" if ", " in text or " and " in text else text
