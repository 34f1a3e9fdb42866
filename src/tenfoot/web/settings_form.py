"""A ruleset's settings as a form. It is made from their classes, so a new mechanic needs nothing here."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from tenfoot.engine.game import Game
from tenfoot.formats.schema import bare, choices_of, limits_of, note_of, shape_of
from tenfoot.formats.toml_writer import as_toml
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.describe import differences, in_words, rule_texts

_PLAIN_KEY = re.compile(r"[\w -]+")


class FormField(NamedTuple):
    path: str
    """What an order calls the setting."""
    label: str
    note: str
    kind: Literal["switch", "number", "choice", "text", "list", "ticks", "toml", "group", "check"]
    value: Any
    was: str | None = None
    """What it was as the crawl began, if that differs."""
    choices: tuple[Any, ...] = ()
    limits: tuple[int | None, int | None] = (None, None)
    inner: tuple["FormField", ...] = ()


class FormSection(NamedTuple):
    name: str
    rules: dict[str, str]
    controls: list[FormField]
    changed: bool


class RulesPage:
    """What the house-rules page shows. Make it while the game is locked."""

    def __init__(self, game: Game) -> None:
        self.sections = list(sections(game.rules, game.setup.rules))
        self.house_rules = differences(game.setup.rules, game.rules)


def sections(rules: Ruleset, first: Ruleset) -> Iterator[FormSection]:
    texts = rule_texts(rules)
    for name, part in rules.procedures():
        before = getattr(first, name)
        controls = [control for control in _fields(name, part, before) if control.path != "sheet.party"]
        yield FormSection(name, texts[name], controls, part != before)


def setting_path(parent: str, key: str) -> str:
    return f"{parent}.{key.replace(' ', '_')}"


def _fields(path: str, part: Struct, before: Any) -> Iterator[FormField]:
    shape = bare(shape_of(type(part)))
    assert isinstance(shape, types.StructType)
    for field in shape.fields:
        value = getattr(part, field.name)
        yield _control(path, field.encode_name, field.type, value, getattr(before, field.name, value))


def _control(parent: str, key: str, noted: types.Type, value: Any, before: Any) -> FormField:
    shape, path, bounds = bare(noted), setting_path(parent, key), limits_of(noted)
    was = None if value == before else in_words(before)
    control = FormField(path, key.replace("_", " "), note_of(noted), "toml", as_toml(msgspec.to_builtins(value)), was)
    if isinstance(value, Struct):
        kind: Literal["check", "group"] = "check" if choices_of(shape) else "group"
        return control._replace(kind=kind, value=in_words(value), inner=tuple(_fields(path, value, before)))
    if isinstance(shape, types.DictType) and value and all(map(_PLAIN_KEY.fullmatch, value)):
        earlier = before if isinstance(before, dict) else {}
        inner = (_control(path, name, shape.value_type, one, earlier.get(name)) for name, one in value.items())
        return control._replace(kind="group", value=", ".join(value), inner=tuple(inner))
    if isinstance(shape, types.LiteralType):
        return control._replace(kind="choice", value=value, choices=shape.values)
    item = bare(shape.item_type) if isinstance(shape, types.VarTupleType) else None
    if isinstance(item, types.LiteralType):
        return control._replace(kind="ticks", value=value, choices=item.values)
    if isinstance(item, types.StrType):
        return control._replace(kind="list", value=", ".join(value))
    if isinstance(value, bool | str):
        return control._replace(kind="switch" if isinstance(value, bool) else "text", value=value)
    if isinstance(value, int):
        return control._replace(kind="number", value=value, limits=(bounds.get("ge"), bounds.get("le")))
    return control
