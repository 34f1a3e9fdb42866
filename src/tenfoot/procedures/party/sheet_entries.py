"""Writing a sheet from what was typed: a new character's, or one entry of it."""

import re
from typing import Any

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.events.notices.party import SkillsListed
from tenfoot.model.events.party import Edit, Rose, SheetEdited
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders import EditSheet, Enlist
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.roster import admit, vetted_name
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.time import rest

WORD_ENTRIES = {"class": "calling", "background": "calling", "alignment": "alignment", "weapon": "weapon"}


def enlist(ctx: Context, order: Enlist) -> None:
    sheet = ctx.rules.sheet
    name = vetted_name([one.name for one in ctx.state.party.members], order.name)
    character = Character(name, calling=order.calling, hireling=order.hireling)
    for key, value in order.sheet:
        if key.lower() in WORD_ENTRIES and re.search(r"\s[+-]?[0-9]+\b", value):
            raise Refused(
                f'"{value}" has a figure that cannot be read. Write each as NAME=NUMBER.', code="not_understood"
            )
        character = with_entry(character, _entry_meant(sheet, character, key), value)
    if order.rolled:
        character = sheet.create(ctx, replace(sheet.completed(character), id=ctx.state.party.last_id + 1))
    admit(ctx, sheet.completed(character))
    if character.skills:
        ctx.announce(SkillsListed(ctx.state.party.members[-1].who, dict(character.skills)))
    if order.rolled:
        sheet.after_creating(ctx, ctx.state.party.members[-1])


def _entry_meant(sheet: Sheet, who: Character, key: str) -> str:
    """Where a game has free-form skills, "awareness" is short for "rank awareness"."""
    name = key.lower()
    taken = name in (*WORD_ENTRIES, "damage", "coins") or name.startswith("rank ") or _is_gear(who, name)
    return f"rank {name}" if not taken and sheet.is_skill(name) else key


def _is_gear(who: Character, name: str) -> bool:
    return gear_name(name) in ("torch", "oil", "lantern", "provision", "spike", *who.gear)


def with_entry(character: Character, key: str, value: str) -> Character:
    """The sheet with one entry written in."""
    key, text = key.lower(), value.lower()
    changes: dict[str, Any]
    if key in WORD_ENTRIES:
        changes = {WORD_ENTRIES[key]: text}
    elif key in ("armour", "armor") and not text.isdigit():
        changes = {"armour": text}
    elif key == "damage":
        changes = {"damage": parse(value).text}
    elif key.startswith("rank "):
        changes = {"skills": character.skills | {key[5:]: number(value)}}
    elif key == "coins":
        changes = {"coins": max(0, number(value))}
    elif _is_gear(character, key):
        gear = character.gear | {gear_name(key): number(value)}
        changes = {"gear": {name: held for name, held in gear.items() if held > 0}}
    else:
        changes = {"figures": character.figures | {re.sub("[ -]", "_", key).replace("armor", "armour"): number(value)}}
    return replace(character, **changes)


def number(typed: str) -> int:
    digits = re.fullmatch(r"[d+]?(-?[0-9]{1,7})", typed.lower())
    if not digits or abs(int(digits[1])) > MAX_FIGURE:
        raise Refused(f'"{typed}" is not a whole number of at most {MAX_FIGURE:,}.', code="out_of_range")
    return int(digits[1])


def edit(ctx: Context, order: EditSheet) -> None:
    """Correct one entry of a sheet, such as "hp", "class", "rank locks" or "fatigue"."""
    sheet, who, key, value = ctx.rules.sheet, member(ctx, order.target), order.entry, order.value
    if key.lower() == sheet.health and value.startswith(("+", "-")):
        advice = f'say "heal {who.name} 2" or "harm {who.name} 2"'
        raise Refused(f"Give the new figure itself, or {advice}.", code="not_understood")
    if key.lower() == "fatigue":
        rest.set_fatigue(ctx, [(who, min(max(0, number(value)), len(ctx.rules.rest.fatigue)))])
        return
    if (meant := _entry_meant(sheet, who, key)) != key and key.lower() not in who.skills:
        raise Refused(
            f'{sheet.complaint(key)} For a new Advanced Skill, say "set {who.name} {meant} {value}".',
            code="unknown_name",
        )
    edited = sheet.revised(who, with_entry(who.copy(), meant, value))
    ctx.emit(SheetEdited(who.who, edited, edits=(Edit("set", meant, value),)))
    now = ctx.state.someone(who.who)
    if now.dead and now.figures.get(sheet.health, 0) > max(0, who.figures.get(sheet.health, 0)):
        ctx.emit(Rose(who.who))
    sheet.check_death(ctx, now, NO_CAUSE)
    sheet.after_loading(ctx, now)
