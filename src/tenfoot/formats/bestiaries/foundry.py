"""The actors of Foundry's Old-School Essentials system. Their figures are under `system`, or `data` in older packs."""

import re
from collections.abc import Iterable
from typing import Any

from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.tables.markup import unlinked, without_html
from tenfoot.model.stat_blocks.hit_dice import hit_dice_in
from tenfoot.model.stat_blocks.labels import field_of
from tenfoot.model.stat_blocks.powers import Trait
from tenfoot.words import harmless

_PLACES = {
    "AC": ("ac", "value"),
    "AAC": ("aac", "value"),
    "HD": ("hp", "hd"),
    "HP": ("hp", "max"),
    "THAC0": ("thac0", "value"),
    "ML": ("details", "morale"),
    "XP": ("details", "xp"),
    "AL": ("details", "alignment"),
}
_RIDERS = {"paralysis": ("paraly", "paralysis"), "death": ("poison", "poison")}
"""For the save that a weapon calls for: what is in the name of the ability that it stands for, and its own name."""
_UNSET_THAC0 = "19"
_UNGROUPED = ("", "transparent", "white")
_LONGEST_TEXT = 100_000

Actor = dict[str, Any]


def is_actor(record: Actor) -> bool:
    return isinstance(_system(record).get("hp"), dict)


def current(records: Iterable[Actor]) -> list[Actor]:
    """The last version of each. A .db file records a change or a deletion by adding a line."""
    by_id = {_value(record, "_id") or str(number): record for number, record in enumerate(records)}
    return [record for record in by_id.values() if not record.get("$$deleted")]


def entry_of(actor: Actor, place: str) -> MonsterEntry:
    entry = MonsterEntry(_value(actor, "name"), place, {}, "")
    if actor.get("type") == "character":
        return entry
    system = _system(actor)
    listed = actor.get("items")
    items = [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []
    if isinstance(listed, list) and len(items) < len(listed):
        entry.doubts.append("its attacks and abilities are in other files. Export the actor from Foundry to get them")
    for item in items:
        name, words = _value(item, "name"), _plain(_value(_system(item), "description"))
        if name and (words or item.get("type") != "weapon"):
            entry.traits.append(Trait(name, words))
    printed = {label: _value(system, *keys) for label, keys in _PLACES.items()}
    _mend(printed, entry.doubts)
    printed["Att"] = _attacks([item for item in items if item.get("type") == "weapon"], entry.traits)
    if base := _value(system, "movement", "base"):
        printed["MV"] = (
            f"{base}' {_value(system, 'movement', 'value') or _value(system, 'details', 'movement')}".strip()
        )
    in_dungeon, in_wild = (_value(system, "details", "appearing", where) for where in "dw")
    printed["NA"] = f"{in_dungeon or 0} ({in_wild})" if in_wild else in_dungeon
    entry.fields = {field_of(label): value for label, value in printed.items() if value}
    printed["TT"] = _plain(_value(system, "details", "treasure", "table"))
    entry.printed = ", ".join(f"{label} {value}" for label, value in printed.items() if value)
    if biography := _plain(_value(system, "details", "biography")):
        entry.paragraphs.append(biography)
    return entry


def _mend(printed: dict[str, str], doubts: list[str]) -> None:
    """Drop the figures that Foundry fills in for a new actor, where they were plainly never set."""
    if printed["ML"] == "0":
        printed["ML"] = ""
    if printed["AAC"] in ("0", "10") and printed["AC"] not in ("", "0", "9", "19"):
        printed["AAC"] = ""
    hit_dice = hit_dice_in(printed["HD"])
    if printed["THAC0"] == _UNSET_THAC0 and hit_dice and hit_dice.attack > 1:
        doubts.append(f"its THAC0 of {_UNSET_THAC0} is low for its hit dice, and may never have been set")


def _attacks(weapons: list[Actor], traits: list[Trait]) -> str:
    """The attacks as a book would print them. Those of one colour are made together."""
    names = " ".join(trait.name for trait in traits).lower()
    sets: dict[str, list[str]] = {}
    for weapon in weapons:
        system = _system(weapon)
        name = re.sub(r"[,;&/()\[\]]| (?:or|and)(?= )", " ", _value(weapon, "name")).lower()
        damage = _value(system, "damage")
        stem, rider = _RIDERS.get(_value(system, "save"), ("", ""))
        effect = " + ".join(filter(None, [damage, rider if stem in names else ""]))
        times = _value(system, "counter", "max")
        attack = f"{times if times.strip('0') else 1} × {name}" + (f" ({effect})" if effect else "")
        colour = _value(system, "pattern")
        sets.setdefault("" if colour in _UNGROUPED else colour, []).append(attack)
    first = sorted(sets, key=lambda colour: colour != "green")  # The usual attacks are given the first colour.
    return " or ".join(", ".join(sets[colour]) for colour in first)


def _system(record: Actor) -> Actor:
    system = record.get("system") or record.get("data")
    return system if isinstance(system, dict) else {}


def _value(value: Any, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return harmless(str(value)).strip() if isinstance(value, str | int | float) else ""


def _plain(html: str) -> str:
    return unlinked(without_html(html[:_LONGEST_TEXT]))[0]
