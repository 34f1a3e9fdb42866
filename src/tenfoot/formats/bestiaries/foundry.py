"""The actors of Foundry's Old-School Essentials system. Their figures are under `system`, or `data` in older packs."""

from functools import lru_cache
from typing import Any

from tenfoot.formats.bestiaries.biography import biography_of, lines_in
from tenfoot.formats.bestiaries.entries import MonsterEntry
from tenfoot.formats.bestiaries.weapons import ActorWeapon, attacks_of, checked_attacks, weapon_traits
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
_LONGEST_ATTACKS = 400
_UNSET_THAC0 = "19"
"""What a new actor has."""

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
    weapons = [_weapon(item) for item in items if item.get("type") == "weapon"]
    for item in items:
        if item.get("type") != "weapon" and (name := _value(item, "name")):
            entry.traits.append(Trait(name, _plain(_value(_system(item), "description"))))
    biography = biography_of(_value(system, "details", "biography"), entry.traits)
    entry.paragraphs = biography.paragraphs
    entry.traits += biography.traits
    entry.traits += weapon_traits(weapons, entry.traits)
    printed = _figures(system)
    printed["Att"] = attacks_of(weapons, entry.traits)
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
    if printed["Att"] and "attacks" in page and not (of_page and of_page.has_sizes):
        printed["Att"] = checked_attacks(printed["Att"], page["attacks"][:_LONGEST_ATTACKS], doubts)
    for label in ("ML", "Att"):
        printed[label] = printed[label] or page.get(field_of(label), "")
    if own and own.attack > 1 and printed["THAC0"] == _UNSET_THAC0:
        printed["THAC0"] = page.get("thac0", "") if of_page and of_page.level == own.level else ""
        doubts.append(f"its THAC0 of {_UNSET_THAC0} seems never to have been set, so the one for its hit dice is used")


def _weapon(item: Actor) -> ActorWeapon:
    system = _system(item)
    return ActorWeapon(
        name=_value(item, "name"),
        damage=_value(system, "damage"),
        times=_value(system, "counter", "max"),
        colour=_value(system, "pattern"),
        save=_value(system, "save"),
        words=_plain(_value(system, "description")),
    )


def _system(record: Actor) -> Actor:
    system = record.get("system") or record.get("data")
    return system if isinstance(system, dict) else {}


def _value(value: Any, *keys: str) -> str:
    try:
        for key in keys:
            value = value[key]
    except (KeyError, TypeError):
        return ""
    if isinstance(value, str):
        return (value if value.isprintable() else harmless(value)).strip()
    return str(value).removesuffix(".0") if isinstance(value, (int, float)) else ""


@lru_cache(maxsize=1024)
def _plain(html: str) -> str:
    return " ".join(lines_in(html)).replace("\t", " ")
