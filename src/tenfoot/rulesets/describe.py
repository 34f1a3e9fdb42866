"""A ruleset in words: its reference sheet, its settings, and how two differ."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types

from tenfoot.formats.schema import bare, is_marked, note_of, shape_of
from tenfoot.formats.toml_writer import as_toml
from tenfoot.model.effects import Effect, name_of
from tenfoot.model.tables import Table
from tenfoot.procedures.core.settings import Settings
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.words import capital, count, listing, require

WIDTH = 100


class Setting(NamedTuple):
    section: str
    key: str
    value: Any
    note: str
    is_ruling: bool


_MOST_TOLD = 5


def rule_texts(rules: Ruleset) -> dict[str, dict[str, str]]:
    """For each procedure, the text of each of its rules, by id."""
    sections: dict[str, dict[str, str]] = {}
    for name, part in (*rules.procedures(), ("referee", rules)):
        texts = sections.setdefault(name, {})
        for rule, text in part.explain():
            rule = rules.cites.get(rule, rule)
            texts[rule] = f"{texts.get(rule, '')} {capital(text)}".strip()
    return sections


def rule_text(rules: Ruleset, typed: str) -> str:
    """A rule or a family of them, with the headings under which their settings are found."""
    found: dict[str, dict[str, str]] = {}
    for section, texts in rule_texts(rules).items():
        for rule, text in texts.items():
            found.setdefault(rule, {})[section] = text
    if typed.lower() in found:
        chosen = [typed.lower()]
    else:
        family = [rule for rule in found if rule.startswith(f"{typed.lower()}.")]
        chosen = family or [require(typed, {rule: rule for rule in found}, "rule")]
    lines = [f"{rule}: {' '.join(found[rule].values())}" for rule in chosen]
    sections = dict.fromkeys(f"[{section}]" for rule in chosen for section in found[rule] if section != "referee")
    if sections:
        lines.append(f"Its settings are under {listing(sections)}.")
    return "\n".join(lines)


def reference_sheet(rules: Ruleset) -> str:
    lines = [rules.name, fill(rules.summary, WIDTH)]
    for section, texts in rule_texts(rules).items():
        if texts:
            lines += ["", capital(section)]
        for rule, text in texts.items():
            lines.append(fill(text, WIDTH, initial_indent=f"  {rule:<21} ", subsequent_indent=" " * 24))
    return "\n".join(lines)


def settings_of(rules: Ruleset) -> Iterator[Setting]:
    for section, part in rules.procedures():
        shape = bare(shape_of(type(part)))
        assert isinstance(shape, types.StructType)
        for field in shape.fields:
            yield Setting(
                section, field.name, getattr(part, field.name), note_of(field.type), is_marked(field.type, "ruling")
            )


def differences(before: Ruleset, after: Ruleset) -> list[str]:
    old = {(setting.section, setting.key): setting.value for setting in settings_of(before)}
    swapped = [name for name, part in after.procedures() if type(part) is not type(getattr(before, name))]
    lines = []
    for section in swapped:
        was, now = (" ".join(rule_texts(rules)[section].values()) for rules in (before, after))
        lines.append(f"{section} is another procedure.\n  Was: {was}\n  Now: {now}")
    for setting in settings_of(after):
        if setting.section not in swapped:
            changes = _changes(f"{setting.section}.{setting.key}", old[setting.section, setting.key], setting.value)
            lines += [f"{change}. {setting.note}" for change in changes]
    lines += [f"{change}." for change in _changes("tables", before.tables, after.tables)]
    return lines + [f"{change}." for change in _changes("monsters", before.monsters, after.monsters)]


def reworded(before: Ruleset, after: Ruleset) -> list[str]:
    """The rules that have changed, in their own words. Anyone may read these, as they hold no table's contents."""
    old, new = ([said for _, part in rules.procedures() for said in part.explain()] for rules in (before, after))
    fresh = [(rule, text) for rule, text in new if (rule, text) not in old]
    rewritten = {rule for rule, _ in fresh}
    dropped = [text for rule, text in old if (rule, text) not in new and rule not in rewritten]
    return [capital(text) for _, text in fresh] + [f"This no longer holds: {capital(text)}" for text in dropped]


def in_words(value: Any) -> str:
    if isinstance(value, Table):
        return f'"{value.name or "a table"}" ({value.dice}, {count(len(value.rows), "row")})'
    if isinstance(value, Settings) and type(value).__str__ is not Settings.__str__:
        return str(value)
    if isinstance(value, Effect):
        value = {"do": name_of(value)} | msgspec.structs.asdict(value)  # Its fields alone do not say what it does.
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return (
            ", ".join(f"{key} {_nested(inner)}" for key, inner in value.items() if inner not in ("", (), {})) or "none"
        )
    if isinstance(value, tuple):
        return listing(map(_nested, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in ("", None) else str(value)


def starting_file(rules: Ruleset, extends: str) -> str:
    """A house-rules file that changes nothing yet, with every simple setting ready to be changed."""
    lines = [
        "# House rules. A line that starts with # is only a remark.",
        "# To change a setting, remove the # before it and write your own value.",
        '# To borrow a whole procedure, write from = "classic" (or any other ruleset) under its heading.',
        '# Afterwards, run "tenfoot rules check" on this file.',
        "",
        f"extends = {as_toml(extends)}",
    ]
    section = ""
    for setting in settings_of(rules):
        if setting.section != section:
            section = setting.section
            lines += ["", f"[{section}]"]
        line = f"# {setting.key} = {as_toml(msgspec.to_builtins(setting.value))}"
        if len(line) <= WIDTH:
            lines += ["", fill(setting.note, WIDTH, initial_indent="## ", subsequent_indent="## "), line]
    return "\n".join(lines) + "\n"


def _nested(value: Any) -> str:
    text = in_words(value)
    return f"({text})" if ", " in text or " and " in text else text


def _changes(name: str, before: Any, after: Any) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _changes(f"{name}.{key}", before.get(key), after.get(key))
    elif before != after:
        was, now = in_words(before), in_words(after)
        yield (f"{name} is {now}, where it was {was}" if was != now else f"{name} is still {now}, with other details")


def change_in_words(before: Ruleset, after: Ruleset, *, whole: bool) -> tuple[str, str]:
    """What the referee is told of a change of rules, and what players are. `whole` is for a whole new ruleset."""
    changes, words = differences(before, after), reworded(before, after)
    if len(words) > _MOST_TOLD:
        words = ['Say "rule" to read them.'] if len(changes) <= _MOST_TOLD else []
    if len(changes) > _MOST_TOLD:
        changes = [f'{len(changes)} things differ. Say "rule" to read them all.']
    heading = [f"The rules are now {after.name}."] if whole else []
    return "\n".join([*heading, *words, *changes]), " ".join(words)
