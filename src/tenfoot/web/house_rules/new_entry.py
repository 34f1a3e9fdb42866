"""The form that adds an entry to a setting, or gives it another kind of roll.

Rules must work after every change, so it asks at once for all that the entry cannot do without.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import NODEFAULT
from msgspec import inspect as types

from tenfoot.errors import Refused
from tenfoot.formats.document import Place, tidy_key
from tenfoot.formats.schema import bare, choices_of, limits_of, note_of
from tenfoot.rulesets.names import Setting
from tenfoot.web.house_rules.fields import FormField, control_of, entry_noun, entry_shape, free_names
from tenfoot.words import capital, singular

_FIRST_ENTRIES = 3
"""How many are offered of a list that must have some, such as a deck's cards."""


class AskedField(NamedTuple):
    at: Place
    """Its place in the entry. Empty if the entry is only this."""
    control: FormField
    required: bool


class NewEntry(NamedTuple):
    title: str
    about: str
    setting: str
    """The key of the order that it sends."""
    sent_as: Literal["named", "list", "itself"]
    """Whether the order's value is the entry under its name, a list of the entry alone, or the entry."""
    fields: list[AskedField]
    more: list[AskedField]
    names: tuple[str, ...] = ()
    """Those that it can have, if it cannot have any."""
    taken: tuple[str, ...] = ()
    kinds: tuple[tuple[str, str], ...] = ()
    """The tag of each kind of effect or roll, and what it does. One is chosen before there are fields."""
    tag: tuple[str, str] | None = None
    """The key and the value that say which was chosen."""
    button: str = "Add it"


def new_entry(setting: Setting | None, kind: str) -> NewEntry:
    entry = setting and entry_shape(setting.shape)
    if setting is None or not (entry or choices_of(setting.shape)):
        raise Refused("Nothing can be added there now. The rules may have been changed elsewhere.", code="bad_rules")
    form = _adding_to(setting) if entry else _replacing(setting)
    shape = entry or setting.shape
    if kinds := {tag: one for tag, one in choices_of(shape).items() if one.cls is not type(setting.value)}:
        doings = ((tag, (one.cls.__doc__ or "").partition("\n")[0]) for tag, one in kinds.items())
        form = form._replace(kinds=tuple(doings))
        if kind not in kinds:
            return form
        shape, form = kinds[kind], form._replace(tag=(str(kinds[kind].tag_field), kind))
    if not isinstance(struct := bare(shape), types.StructType):
        value = control_of(Setting(("value",), shape, None, "Its value"))
        return form._replace(fields=[AskedField((), value, required=True)])
    if form.sent_as == "list" and not form.kinds and sum(field.required for field in struct.fields) == 1:
        # Some lists need two entries or none, as the ways of a choice do.
        return form._replace(sent_as="itself", fields=list(_first_entries((), str(setting.place[-1]), 1, struct)))
    asked = sorted(_fields(struct), key=lambda field: not (field.required or field.at[1:]))
    # An effect or a roll has few keys. Anything else is added bare, and then filled in where it stands.
    shown = [field for field in asked if form.kinds or field.required or field.at[1:] or len(asked) <= _FIRST_ENTRIES]
    return form._replace(fields=shown, more=asked[len(shown) :])


def _replacing(check: Setting) -> NewEntry:
    return NewEntry("Another kind of roll", check.name, check.key, "itself", [], [], button="Use it")


def _adding_to(setting: Setting) -> NewEntry:
    form = NewEntry(f"Add {entry_noun(setting)}", setting.name, setting.key, "list", [], [])
    if isinstance(setting.value, dict):
        taken = tuple(map(tidy_key, setting.value))
        return form._replace(sent_as="named", names=free_names(setting) or (), taken=taken)
    return form._replace(setting=f"{setting.key}.{len(setting.value) + 1}", sent_as="itself") if setting.value else form


def _fields(struct: types.StructType) -> Iterator[AskedField]:
    for field in struct.fields:
        entry = entry_shape(field.type)
        least = limits_of(field.type).get("min_length", int(field.required))
        if entry and least and isinstance(inner := bare(entry), types.StructType):
            yield from _first_entries((field.encode_name,), field.encode_name, least, inner)
        elif field.required or not (entry or choices_of(field.type) or isinstance(bare(field.type), types.StructType)):
            yield AskedField((field.encode_name,), _control(field), field.required)


def _first_entries(at: Place, key: str, least: int, entry: types.StructType) -> Iterator[AskedField]:
    for nth in range(max(least, _FIRST_ENTRIES)):
        for field in filter(lambda field: field.required, entry.fields):
            control = _control(field)
            control = control._replace(label=f"{capital(singular(key))} {nth + 1}", detail=f"{control.label}.")
            yield AskedField((*at, nth, field.encode_name), control, required=nth < least)


def _control(field: types.Field) -> FormField:
    note = note_of(field.type) or capital(field.name.replace("_", " "))
    default = None if field.default is NODEFAULT else field.default
    return control_of(Setting((field.encode_name,), field.type, default, note))
