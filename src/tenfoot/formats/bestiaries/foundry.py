"""The actors of Foundry's Old-School Essentials system. Their figures are under `system`, or `data` in older packs."""

import re
from functools import lru_cache
from typing import Any

from tenfoot.formats.bestiaries.biography import biography_of, lines_in
from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.model.stat_blocks.finding import Fields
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
"""What a new actor has."""
_PARTS_ATTACKS = r" ?(?:[,;&/()\[\]]|\b(?:or|and)\b) ?"
_UNGROUPED = ("", "transparent", "white")

Actor = dict[str, Any]


def is_actor(record: Actor) -> bool:
    return isinstance(_system(record).get("hp"), dict)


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
    biography = biography_of(_value(system, "details", "biography"), entry.traits)
    entry.paragraphs = biography.paragraphs
    entry.traits += biography.traits
    printed = _figures(system)
    printed["Att"] = _attacks([item for item in items if item.get("type") == "weapon"], entry.traits)
    _complete(printed, biography.fields, entry.doubts)
    entry.fields = {field_of(label): value for label, value in printed.items() if value}
    entry.printed = ", ".join(f"{label} {value}" for label, value in printed.items() if value)
    return entry


def _figures(system: Actor) -> dict[str, str]:
    """Each by its label. Any that was plainly never set is empty."""
    printed = {label: _value(system, *keys) for label, keys in _PLACES.items()}
    if printed["ML"] == "0":
        printed["ML"] = ""
    if printed["AAC"] in ("0", "10") and printed["AC"] not in ("", "0", "9", "19"):
        printed["AAC"] = ""
    if base := _value(system, "movement", "base"):
        other = _value(system, "movement", "value") or _value(system, "details", "movement")
        printed["MV"] = f"{base}' ({other})" if other[:1].isalpha() else f"{base}' / {other}".rstrip(" /")
    in_dungeon, in_wild = (_value(system, "details", "appearing", where) for where in "dw")
    printed["NA"] = f"{in_dungeon or 0} ({in_wild})" if in_wild else in_dungeon
    printed["TT"] = _plain(_value(system, "details", "treasure", "table")).removeprefix("Treasure Type ")
    return printed


def _complete(printed: dict[str, str], page: Fields, doubts: list[str]) -> None:
    """Take what the actor lacks from the stat block in its biography. One page may serve for several sizes."""
    own, of_page = hit_dice_in(printed["HD"]), hit_dice_in(page.get("hd", ""))
    if own and "*" in page.get("hd", ""):
        printed["HD"] += "*"
    for label in ("ML", "Att"):
        printed[label] = printed[label] or page.get(field_of(label), "")
    if own and own.attack > 1 and printed["THAC0"] == _UNSET_THAC0:
        printed["THAC0"] = page.get("thac0", "") if of_page and of_page.level == own.level else ""
        doubts.append(f"its THAC0 of {_UNSET_THAC0} seems never to have been set, so the one for its hit dice is used")


def _attacks(weapons: list[Actor], traits: list[Trait]) -> str:
    """The attacks as a book would print them. Those of one colour are made together."""
    names = " ".join(trait.name for trait in traits).lower()
    sets: dict[str, list[str]] = {}
    for weapon in weapons:
        system = _system(weapon)
        name = "-".join(re.split(_PARTS_ATTACKS, _value(weapon, "name").lower()[:60])).strip("-")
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
    if isinstance(value, str):
        return (value if value.isprintable() else harmless(value)).strip()
    return str(value).removesuffix(".0") if isinstance(value, int | float) else ""


@lru_cache(maxsize=1024)
def _plain(html: str) -> str:
    return " ".join(lines_in(html)).replace("\t", " ")
