"""The mechanics that a ruleset can pick: our own, and those that other packages add through an entry point."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from tenfoot.errors import BadFile
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.procedures.fights.base import Fighting
from tenfoot.procedures.fights.grit import ByGrit
from tenfoot.procedures.fights.sides import BySides
from tenfoot.procedures.fights.stack import ByStack
from tenfoot.procedures.fights.sure_hits import BySureHits
from tenfoot.procedures.movement.rates import ByFeet, ByRooms, Movement
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.procedures.schedules.die import EncounterDie
from tenfoot.procedures.schedules.luck import ByLuck
from tenfoot.procedures.schedules.wandering import Wandering
from tenfoot.procedures.search.aimed import Aimed
from tenfoot.procedures.search.base import Searching
from tenfoot.procedures.search.rolled import RolledSearch
from tenfoot.procedures.search.tells import Tells
from tenfoot.procedures.sheets.attributes import Attributes
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.sheets.classes import Classes
from tenfoot.procedures.sheets.declared.sheet import Declared
from tenfoot.procedures.sheets.skills import Skills

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "tenfoot.mechanics"
"""The group of entry points. Each is named for a section and a tag, as "encounters.fuse"."""
BASES: dict[str, type[Mechanic]] = {
    "sheet": Sheet, "movement": Movement, "search": Searching, "encounters": Schedule, "fight": Fighting,
}  # fmt: skip
"""The sections of a ruleset that pick a mechanic, each with the base of its mechanics."""
BUILT_IN: tuple[type[Mechanic], ...] = (
    Attributes, Classes, Declared, Skills,
    ByFeet, ByRooms,
    Aimed, RolledSearch, Tells,
    EncounterDie, ByLuck, Wandering,
    ByGrit, BySides, ByStack, BySureHits,
)  # fmt: skip


def built_in(section: str) -> dict[str, type[Mechanic]]:
    return {_tag(mechanic): mechanic for mechanic in BUILT_IN if issubclass(mechanic, BASES[section])}


def tags(section: str) -> list[str]:
    """What a section can pick. No other package's code is run to find out."""
    added = (name.partition(".") for name in _entry_points())
    return list(dict.fromkeys([*built_in(section), *(tag for its_section, _, tag in added if its_section == section)]))


def mechanic(section: str, tag: str) -> type[Mechanic]:
    if own := built_in(section).get(tag):
        return own
    entry = _entry_points().get(f"{section}.{tag}")
    if entry is None:
        raise BadFile(
            f'The rules use the mechanic "{tag}" for [{section}], which is not installed. '
            "Install the package that has it. Until then, a crawl's log can still be read."
        )
    try:
        added = entry.load()
    except Exception as error:  # Another package's code can fail in any way.
        raise BadFile(
            f'The mechanic "{tag}" cannot be loaded from {entry.value} ({error!r}). Mend its package.'
        ) from None
    if fault := _fault(added, BASES[section], tag):
        raise BadFile(f'The mechanic "{tag}", which is {entry.value}, {fault}. Mend its package.')
    checked: type[Mechanic] = added
    return checked


def ruleset_from(data: Mapping[str, Any]) -> Ruleset:
    """A ruleset from plain data, with each mechanic as the class that it names."""
    parts: dict[str, Any] = {}
    for name, kind in _sections().items():
        if name in data:
            shape = mechanic(name, data[name]["mechanic"]) if name in BASES else kind
            parts[name] = msgspec.convert(data[name], shape)
    return Ruleset(**parts)


@lru_cache(maxsize=64)
def ruleset_from_json(stored: str | bytes) -> Ruleset:
    try:
        return ruleset_from(msgspec.json.decode(stored))
    except msgspec.ValidationError as error:
        raise BadFile(
            f"The crawl's rules hold something that this Tenfoot or one of its mechanics does not know ({error}). "
            "Upgrade them to play it. Until then, its log can still be read."
        ) from None


@cache
def _sections() -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(Ruleset)}


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # It is slow, and built-in rules never need it.

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


def _tag(kind: type[Mechanic]) -> str:
    return str(kind.__struct_config__.tag)


def _fault(added: Any, base: type[Mechanic], tag: str) -> str:
    if not (isinstance(added, type) and issubclass(added, base)):
        return f"is not a subclass of {base.__name__}"
    if _tag(added) != tag:
        return f'does not have tag="{tag}"'
    lacking = [name for name in dir(added) if getattr(getattr(added, name, None), "__isabstractmethod__", False)]
    return f"lacks {', '.join(lacking)}" if lacking else ""
