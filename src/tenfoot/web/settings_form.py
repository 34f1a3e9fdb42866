"""A ruleset's settings as a form. It is made from their classes, so a new mechanic needs nothing here."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from tenfoot.engine.game import Game
from tenfoot.engine.history import Journal
from tenfoot.formats.schema import bare, choices_of, limits_of
from tenfoot.formats.toml_writer import as_toml
from tenfoot.model.events.table import RulesChanged
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.amending import AS_IT_WAS
from tenfoot.rulesets.changes import are_alike, differences_in_brief
from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.loading import built_in_rules
from tenfoot.rulesets.names import Setting, game_title, has_own_words, in_words, procedures_of
from tenfoot.words import capital

_PLAIN_KEY = re.compile(r"[\w -]+")


class FormField(NamedTuple):
    path: str
    """What an order calls the setting."""
    label: str
    detail: str
    kind: Literal["switch", "number", "choice", "text", "list", "ticks", "toml", "group", "check"]
    value: Any
    words: str = ""
    """What it comes to, where its control is folded away."""
    was: str | None = None
    """What it was as the crawl began, if that differs. It is empty where only its parts can say."""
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

    as_it_was = AS_IT_WAS

    def __init__(self, game: Game) -> None:
        rules, first, journal = game.rules, game.setup.rules, game.journal
        self.first_title = game_title(first)
        self.games = {name: game_title(one) for name, one in built_in_rules().items()}
        self.sections = list(_sections(rules, first))
        self.house_rules = differences_in_brief(first, rules)
        self.undoes = _rule_change(journal, journal.head)
        self.redoes = _rule_change(journal, journal.head + 1) if journal.head < journal.tip else ""


def setting_path(parent: str, key: str) -> str:
    return f"{parent}.{key.replace(' ', '_')}"


def _rule_change(journal: Journal, line: int) -> str:
    """What a line did to the rules. Empty for a line of play."""
    (record,) = journal.records(line, line)
    return next((event.summary for event in record.events if isinstance(event, RulesChanged)), "")


def _sections(rules: Ruleset, first: Ruleset) -> Iterator[FormSection]:
    texts, earlier = rule_texts(rules, referee=True), procedures_of(first)
    for name, section in procedures_of(rules).items():
        controls = [control for control in _controls(section, earlier[name]) if control.path != "sheet.party"]
        yield FormSection(name, texts[name], controls, section.value != earlier[name].value)


def _controls(group: Setting, first: Setting | None) -> Iterator[FormField]:
    earlier = first.inner() if first and are_alike(first, group) else {}
    for key, setting in group.inner().items():
        control = _control(setting, earlier.get(key))
        is_entry = not isinstance(group.value, Struct)
        yield control._replace(label=capital(setting.subjects[-1]), detail="") if is_entry else control


def _control(setting: Setting, first: Setting | None) -> FormField:
    shape, value, bounds = bare(setting.shape), setting.value, limits_of(setting.shape)
    was = None if first is None or first.value == value else in_words(first.value)
    control = FormField(setting.key, setting.name, setting.detail, "text", value, was=was)
    if isinstance(value, Struct) or (isinstance(value, dict) and value and all(map(_PLAIN_KEY.fullmatch, value))):
        return _group(control, setting, first)
    if isinstance(shape, types.LiteralType):
        return control._replace(kind="choice", choices=shape.values)
    item = bare(shape.item_type) if isinstance(shape, types.VarTupleType) else None
    if isinstance(item, types.LiteralType):
        return control._replace(kind="ticks", choices=item.values)
    if isinstance(item, types.StrType | types.IntType) or isinstance(shape, types.TupleType):
        return control._replace(kind="list", value=", ".join(map(str, value)))
    if isinstance(value, bool | str):
        return control._replace(kind="switch" if isinstance(value, bool) else "text")
    if isinstance(value, int):
        return control._replace(kind="number", limits=(bounds.get("ge"), bounds.get("le")))
    entries = tuple(_controls(setting, first)) if isinstance(item, types.StructType) else ()
    return control._replace(
        kind="toml", value=as_toml(msgspec.to_builtins(value)), words=in_words(value), inner=entries
    )


def _group(control: FormField, setting: Setting, first: Setting | None) -> FormField:
    value = setting.value
    words = in_words(value) if has_own_words(value) else ", ".join(value) if isinstance(value, dict) else ""
    told_whole = has_own_words(value) and control.was != words
    return control._replace(
        kind="check" if choices_of(setting.shape) else "group",
        words=words,
        was=control.was if told_whole or control.was is None else "",
        inner=tuple(_controls(setting, first)),
    )
