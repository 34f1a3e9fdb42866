"""Reads one entry of a sheet, as people write it in a line, a field, a spreadsheet's cell or a file."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.amounts.armour import WEARS, armour_class_in, weight_of, without_suit
from tenfoot.model.amounts.lists import PLAIN_COIN, coins_in, gear_in, ranks_in
from tenfoot.model.amounts.numbers import IN_WORDS, whole_number
from tenfoot.model.fields import MAX_FIGURE, MAX_XP
from tenfoot.model.party import SUPPLIES, Character, gear_name
from tenfoot.procedures.party.own_figures import OWN, REMOVALS, with_own_figure, without_own_figure
from tenfoot.procedures.party.sheet_keys import WORD_ENTRIES, WRITTEN_ENTRIES, figure_meant, likely_meaning
from tenfoot.procedures.sheets.base import Sheet

FLAGS = dict.fromkeys(("y", "yes", "true", "x", "1", "✓"), True) | dict.fromkeys(("n", "no", "false", "0"), False)

_TRIMMINGS = re.compile(r"(?i)(?<=\d)(?:[.,]00?|(?:'| ?ft\.?)? ?\([^()]*\)|'| ?ft\.?| ?gp|p|%|st|nd|rd|th)$")
_LEVEL = r"(?:(?:level|lvl|lv|l)\.? ?)?\(?([0-9]{1,2})\)?(?:(?:st|nd|rd|th)[ -]level)?"
_CLASS_AND_LEVEL = re.compile(rf"(?i)([^\d(]{{1,60}}?)[ ,/]{{1,3}}{_LEVEL}|{_LEVEL} (\D{{1,60}})")


def entry_named(sheet: Sheet, who: Character, key: str) -> str:
    """The entry that a key stands for on this sheet, or nothing."""
    name = key.lower()
    if name in WRITTEN_ENTRIES or name.startswith(("rank ", OWN)) or _is_gear(who, name):
        return name
    if name in who.own_figures:
        return OWN + name
    meant = figure_meant(sheet, name) or likely_meaning(name, sheet.health) or re.sub("[ -]", "_", name)
    meant = figure_meant(sheet, meant) or meant
    return meant if meant in (*WRITTEN_ENTRIES, *SUPPLIES) or sheet.knows(meant) else ""


def with_entry(sheet: Sheet, who: Character, key: str, value: str) -> Character:
    """The sheet with one entry written in. It is for `Sheet.completed` to convert figures and fill in the rest."""
    entry, text = entry_named(sheet, who, key), value.lower()
    match entry:
        case "":
            raise Refused(sheet.complaint(key.lower()), code="unknown_name")
        case "class" if sheet.knows("level") and (both := _CLASS_AND_LEVEL.fullmatch(text)):
            return replace(who, calling=both[1] or both[4], figures=who.figures | {"level": int(both[2] or both[3])})
        case "armour" | "armor" if not re.match(r"[0-9]", text):
            return _wearing(sheet, who, value)
        case "damage":
            return replace(who, damage=parse(value).text)
        case "damage_row":
            return replace(who, damage_row=tuple(max(0, number(one)) for one in damage_row_in(value)))
        case "gear":
            return with_gear(who, gear_in(value))
        case "skills":
            return replace(who, skills=who.skills | {name: number(str(n)) for name, n in ranks_in(value).items()})
        case "xp":
            return replace(who, figures=who.figures | {"xp": experience_in(value)})
        case "notes":
            return replace(who, notes=(*who.notes, value))
        case "coins" if coins := coins_in(value):
            return with_gear(replace(who, coins=0), coins)
        case "coins":
            return replace(who, coins=max(0, number(_plain(value), most=MAX_FIGURE**2)))
    if entry in WORD_ENTRIES:
        return replace(who, **{WORD_ENTRIES[entry]: text})
    if entry.startswith("rank "):
        return replace(who, skills=who.skills | {entry[5:]: number(value)})
    if entry.startswith(OWN):
        name = entry.removeprefix(OWN)
        return without_own_figure(who, name) if text in REMOVALS else with_own_figure(sheet, who, name, number(value))
    if _is_gear(who, entry):
        gear = who.gear | {gear_name(entry): int(FLAGS[text]) if text in FLAGS else number(_plain(value))}
        return replace(who, gear={name: held for name, held in gear.items() if held > 0})
    figure = sheet.synonyms.get("armour", "armour") if entry in ("armour", "armor") else entry
    return replace(who, figures=who.figures | _figures(sheet, figure, value))


def with_gear(who: Character, gear: Mapping[str, int]) -> Character:
    """The sheet with more gear. Gold goes to their purse, and other metals wait among the gear until they join."""
    held = Counter(who.gear)
    for name, many in gear.items():
        held.update({kind: each * many for kind, each in (coins_in(name) or {name: 1}).items()})
    gold = held.pop("gp", 0) + held.pop(PLAIN_COIN, 0)
    return replace(who, gear=dict(+held), coins=who.coins + max(0, gold))


def damage_row_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;/]+", text)


def experience_in(text: str) -> int:
    """Read "2,500 XP". In "2500/4000", the second is what the next level takes."""
    return number(_plain(re.sub(r"(?i) ?(?:/ ?[0-9][0-9, ]*)?(?:xp)?$", "", text, count=1)), most=MAX_XP)


def number(typed: str, most: int = MAX_FIGURE) -> int:
    if re.fullmatch(IN_WORDS, typed):
        return whole_number(typed)
    digits = re.fullmatch(r"[d+]?(-?[0-9]{1,13})", typed.lower())
    if not digits or abs(int(digits[1])) > most:
        raise Refused(f'"{typed}" is not a whole number of at most {most:,}.', code="out_of_range")
    return int(digits[1])


def _is_gear(who: Character, name: str) -> bool:
    return gear_name(name) in (*SUPPLIES, *who.gear)


def _wearing(sheet: Sheet, who: Character, armour: str) -> Character:
    """The rules know only its weight, so the kind of armour is kept as a note."""
    weight = "" if armour.lower() in sheet.weights() else weight_of(armour, sheet.weights())
    if not weight:
        return replace(who, armour=armour.lower())
    return replace(who, armour=weight, notes=(*without_suit(who.notes), WEARS + armour))


def _figures(sheet: Sheet, key: str, text: str) -> dict[str, int]:
    """Read a figure as sheets show it: 16 (+2), 5/8 for what is left of the whole, or 7 [12] for armour."""
    if sheet.knows(f"max_{key}"):
        if part := re.fullmatch(r"(?i)(d?\d+)(?: ?/ ?| of )(d?\d+)", text):
            return {key: number(part[1]), f"max_{key}": number(part[2])}
        if re.fullmatch(r"\d+ ?\(\d+\)", text):
            raise Refused(f'"{text}" does not say which is the full figure. Write it like 5/8.', code="ambiguous")
    if key in ("ac", "aac", "dac") and (armour := armour_class_in(text)):
        return {"aac" if armour.sure else key: armour.figure}
    if key == "thac0":
        text = re.sub(r" ?\[[+-]?[0-9]+\]$", "", text)  # The attack bonus, which says the same.
    return {key: number(_plain(text))}


def _plain(text: str) -> str:
    """A number without its unit, its modifier in brackets or the marks between its thousands."""
    return re.sub(r"^1(?=[dD]\d+$)|(?<=\d)[, ](?=\d{3}\b)", "", _TRIMMINGS.sub("", text.replace("−", "-")))
