"""Loads a ruleset by name or from a file, and changes one in mid-crawl."""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tenfoot.errors import BadFile, Refused
from tenfoot.formats.document import Document, Mistake, Place, dotted
from tenfoot.formats.party import read_party
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.formats.tables import SHORTHANDS
from tenfoot.formats.text import read_text
from tenfoot.model.party import Character
from tenfoot.procedures import registry
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.schedules.die import Face
from tenfoot.rulesets import layers
from tenfoot.rulesets.coherence import clashes
from tenfoot.rulesets.layers import Data
from tenfoot.rulesets.names import key_of, setting_at
from tenfoot.words import did_you_mean, listing


def load_rules(source: str | Path, data: Path | None = None) -> Ruleset:
    """`data` is the folder whose kept rulesets a name may mean, if not the user's usual one."""
    return _load(layers.locate(source, data=data), (), {})


def rules_in(text: str, path: Path) -> Ruleset:
    """The rules that a file would have if it held this text."""
    return _from_document(Document(path.name, text), path, (), {})


def built_in_rules() -> dict[str, Ruleset]:
    return {name: load_rules(name) for name in layers.BUILT_IN}


def typed_value(typed: str) -> Any:
    """A setting's value as TOML reads it, or else the text itself."""
    for spelling in (typed, f"{{{typed}}}") if "=" in typed else (typed,):  # The braces of a table may be left off.
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    return typed


def with_setting(rules: Ruleset, setting: str, typed: str) -> Ruleset:
    """The rules with one setting changed, as if a file had said so."""
    data, mistakes = _as_data(rules), list[Mistake]()
    changes = layers.change_at(data, setting.split("."), typed_value(typed))
    amended = _compiled(_laid_over(data, changes, Path(), (), {}, mistakes), mistakes)
    if amended is None or mistakes:
        raise refusal(rules, mistakes)
    return amended


def refusal(rules: Ruleset, mistakes: list[Mistake]) -> Refused:
    """Why a change to these rules cannot be made. A setting that they have is named in words, with its key."""
    lines = []
    for place, message in mistakes:
        setting = setting_at(rules, key_of(place)) if place[1:] else None
        named = f"{setting.heading}, {setting.phrase} ({setting.key})" if setting else dotted(place)
        lines.append(f"{named}: {message}")
    return Refused("\n".join(lines), code="bad_rules")


def load_party(rules: Ruleset, source: str | Path | None = None) -> list[Character]:
    """The party in a file, or a ready-made one by name. By default, the ruleset's own."""
    source = rules.sheet.party if source is None else source
    if source == "none":
        return []
    if source == "average":
        return rules.sheet.average_party()
    names = [path.stem for path in sorted(layers.PARTIES.iterdir())]
    return read_party(layers.PARTIES / f"{source}.toml" if source in names else Path(source), rules.sheet)


def _load(path: Path, trail: tuple[Path, ...], loaded: dict[Path, Ruleset]) -> Ruleset:
    if layers.is_built_in(path):
        return _built_in(path)
    if path not in loaded:
        loaded[path] = _read(path, trail, loaded)
    return loaded[path]


@cache
def _built_in(path: Path) -> Ruleset:
    return _read(path, (), {})


def _read(path: Path, trail: tuple[Path, ...], loaded: dict[Path, Ruleset]) -> Ruleset:
    return _from_document(Document(str(path), read_text(path)), path, trail, loaded)


def _from_document(document: Document, path: Path, trail: tuple[Path, ...], loaded: dict[Path, Ruleset]) -> Ruleset:
    trail, mistakes = (*trail, path), list[Mistake]()
    parent = document.take("extends")
    if parent is None and not layers.is_built_in(path):
        advice = f'say which rules it changes, with a first line such as extends = "{layers.BUILT_IN[0]}".'
        document.refuse([Mistake((), advice)])
    base = layers.common() if parent is None else _other(str(parent), ("extends",), trail, loaded, mistakes)
    if base is None:  # Go on with the default rules, so that the other mistakes are reported too.
        base = _as_data(load_rules(layers.BUILT_IN[0]))
    parent_title = base.get("title") or base.get("name")
    base = base | {"name": path.stem, "title": "", "summary": f"House rules on top of {parent_title}."}
    base = layers.without_redefined_monsters(base, document.data)
    data = _laid_over(base, document.data, path.parent, trail, loaded, mistakes)
    rules = _compiled(data, mistakes)
    if rules is None:  # Set aside what is misspelt, to see whether the rest fits together.
        _compiled(_reverted(data, base, mistakes), mistakes)
    document.refuse(mistakes)
    assert rules
    return rules


def _other(
    source: str, place: Place, trail: tuple[Path, ...], loaded: dict[Path, Ruleset], mistakes: list[Mistake]
) -> Data | None:
    """The ruleset that a file extends or borrows from."""
    try:
        path = layers.locate(source, trail[-1].parent if trail else Path())
        read_text(path)
    except (Refused, BadFile) as error:
        mistakes.append(Mistake(place, str(error)))
        return None
    if any(path.samefile(earlier) for earlier in trail):
        circle = " builds on ".join(file.name for file in (*trail, path))
        mistakes.append(Mistake(place, f"these files go round in a circle: {circle}. Break it."))
    elif len(trail) >= layers.MAX_DEPTH:
        mistakes.append(Mistake(place, f"files build on each other more than {layers.MAX_DEPTH} deep. Merge some."))
    else:
        return _as_data(_load(path, trail, loaded))
    return None


def _laid_over(
    base: Data,
    changes: Data,
    folder: Path,
    trail: tuple[Path, ...],
    loaded: dict[Path, Ruleset],
    mistakes: list[Mistake],
) -> Data:
    changes, base = layers.with_files(changes, folder, mistakes), dict(base)
    for name, section in changes.items():
        source = layers.take_source(section)
        lender = None if source is None else _other(source, (name, "from"), trail, loaded, mistakes)
        if lender and name in lender:
            # A borrowed procedure brings the tables that it may call, where the borrower has none of that name.
            base["tables"] = lender["tables"] | base["tables"]
            base[name] = lender[name]
        elif lender:
            hint = did_you_mean(name, lender) or f" There are {listing(lender)}."
            mistakes.append(Mistake((name,), f"there is no such procedure to borrow.{hint}"))
    return layers.changed(base, changes)


def _compiled(data: Data, mistakes: list[Mistake]) -> Ruleset | None:
    checker = Checker(SHORTHANDS | {Face: _expand_face}, _headings())
    cleaned = checker.clean(shape_of(Ruleset), data)
    mistakes += checker.mistakes
    if checker.mistakes:
        return None
    rules = registry.ruleset_from(cleaned)
    mistakes += clashes(rules)
    return rules


def _reverted(data: Data, base: Data, mistakes: list[Mistake]) -> Data:
    """The data with each section that has a mistake as the base has it."""
    faulty = {place[0] for place, _ in mistakes if place}
    if faulty & {"tables", "counters", "decks", "sheet"}:  # The rest name what is in these, so cannot be judged alone.
        return base
    return base | {name: section for name, section in data.items() if name not in faulty}


@cache
def _headings() -> dict[str, str]:
    """The heading of each key that only one procedure has."""
    homes: dict[str, set[str]] = {}
    for section in msgspec.structs.fields(Ruleset):
        if section.name in ("tables", "monsters"):
            continue
        kinds = registry.built_in(section.name).values() if section.name in registry.BASES else [section.type]
        for kind in kinds:
            for key in getattr(kind, "__struct_fields__", ()):
                homes.setdefault(key, set()).add(section.name)
    return {key: sections.pop() for key, sections in homes.items() if len(sections) == 1}


def _expand_face(value: Any, place: Place, mistakes: list[Mistake]) -> Any:
    return {"effect": value} if isinstance(value, str) else value


def _as_data(rules: Ruleset) -> Data:
    data: Data = msgspec.to_builtins(rules)
    return data
