"""Who is in the party, and what their sheets say."""

import re
from typing import Any, Literal

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.events.party import (
    ConditionGained,
    ConditionLost,
    Departed,
    Died,
    Joined,
    OrderSet,
    Rose,
    SheetEdited,
    Taken,
)
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders import Afflict, Attempt, Dismiss, Enlist, Give, Harm, Heal, Marshal, Rename
from tenfoot.model.party import MAX_PARTY, Character, gear_name
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import choose, member, member_then
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.effects import spells
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import roll_foes, standing
from tenfoot.procedures.party.treasure import amount_of, change_gear, item_from
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.time import rest
from tenfoot.words import count, find, listing, require

EVERYONE = ("all", "everyone", "party")
_AILMENTS = {"poison": "poison", "venom": "poison", "curse": "magical", "charm": "magical"}
_WORDS = {"class": "calling", "background": "calling", "alignment": "alignment", "weapon": "weapon"}


def enlist(ctx: Context, order: Enlist) -> None:
    sheet = ctx.rules.sheet
    name, _, calling = order.name.rpartition(" ")
    if not (name and calling in sheet.callings()):  # As in "add character Edda dwarf".
        name, calling = order.name, ""
    name = vetted_name([one.name for one in ctx.state.party.members], name)
    character = Character(name, calling=calling, hireling=order.hireling)
    for key, value in order.sheet:
        if key.lower() in _WORDS and re.search(r"\s[+-]?[0-9]+\b", value):
            raise Refused(f'"{value}" has a figure that cannot be read. Write each as NAME=NUMBER.')
        character = with_entry(character, _entry_meant(sheet, character, key), value)
    if order.rolled:
        character = sheet.create(ctx, replace(sheet.completed(character), id=ctx.state.party.last_id + 1))
    admit(ctx, sheet.completed(character))
    if character.skills:
        ranks = listing(f"{skill.title()} {rank}" for skill, rank in character.skills.items())
        ctx.announce(f"{name} has {ranks}.")
    if order.rolled:
        sheet.after_creating(ctx, ctx.state.party.members[-1])


def admit(ctx: Context, character: Character) -> None:
    state = ctx.state
    if len(state.party.members) >= MAX_PARTY:
        raise Refused(f"A party has at most {MAX_PARTY} members.")
    # A party file lists treasure among the gear, as "idol worth 500".
    treasure = {name: item for name in character.gear if (item := item_from(name)).value}
    gear = {name: number for name, number in character.gear.items() if name not in treasure}
    ctx.emit(Joined(replace(character, id=state.party.last_id + 1, joined=state.turn, gear=gear, kit=dict(gear))))
    who = state.party.members[-1].who
    for name, item in treasure.items():
        loot = Loot(item.name, who.id, item.value * character.gear[name], bulky=name.endswith("(bulky)"))
        ctx.emit(Taken(who, item.name, loot=loot))
    ctx.rules.sheet.after_loading(ctx, state.party.members[-1])


def vetted_name(taken: list[str], name: str) -> str:
    """A name that a line can always pick out."""
    if not name or len(name) > 60 or re.search("[:;,=]", name) or name.lower() in EVERYONE:
        raise Refused(f'"{name}" will not do as a name. Use up to 60 characters, with none of : ; , =')
    if name.casefold() in map(str.casefold, taken):
        raise Refused(f"There is already someone called {name}. Choose another name.")
    return name


def _entry_meant(sheet: Sheet, who: Character, key: str) -> str:
    """Where a game has free-form skills, "awareness" is short for "rank awareness"."""
    name = key.lower()
    taken = name in (*_WORDS, "damage", "coins") or name.startswith("rank ") or _is_gear(who, name)
    return f"rank {name}" if not taken and sheet.is_skill(name) else key


def _is_gear(who: Character, name: str) -> bool:
    return gear_name(name) in ("torch", "oil", "lantern", "provision", "spike", *who.gear)


def with_entry(character: Character, key: str, value: str) -> Character:
    """The sheet with one entry written in."""
    key, text = key.lower(), value.lower()
    changes: dict[str, Any]
    if key in _WORDS:
        changes = {_WORDS[key]: text}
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
        raise Refused(f'"{typed}" is not a whole number of at most {MAX_FIGURE:,}.')
    return int(digits[1])


def edit(ctx: Context, who: Character, words: str) -> None:
    """Correct a sheet: "hp 5", "class thief", "rank locks 2", "fatigue 1", "dead" or "alive"."""
    sheet = ctx.rules.sheet
    key, _, value = words.replace("=", " ").strip().rpartition(" ")
    if (first := key.partition(" ")[0].lower()) in _WORDS:
        key, value = first, words.replace("=", " ").strip()[len(first) :].strip()
    if not key and value.lower() == "dead":
        ctx.emit(Died(who.who, ""))
    elif not key and value.lower() == "alive":
        ctx.emit(Rose(who.who))
        sheet.revive(ctx, who)
    elif key.lower() == sheet.health and value.startswith(("+", "-")):
        raise Refused(f'Give the new figure itself, or say "heal {who.name} 2" or "harm {who.name} 2".')
    elif not key:
        raise Refused(f'Say what to set, as in "set {who.name} {sheet.health} 5".')
    elif key.lower() == "fatigue":
        rest.set_fatigue(ctx, [(who, min(max(0, number(value)), len(ctx.rules.rest.fatigue)))])
    else:
        key = key.strip()
        if (meant := _entry_meant(sheet, who, key)) != key and key.lower() not in who.skills:
            raise Refused(f'{sheet.complaint(key)} For a new Advanced Skill, say "set {who.name} {meant} {value}".')
        key = meant
        edited = sheet.revised(who, with_entry(who.copy(), key, value))
        ctx.emit(SheetEdited(who.who, edited, f"{key} is now {value}"))
        now = ctx.state.someone(who.who)
        if now.dead and now.figures.get(sheet.health, 0) > max(0, who.figures.get(sheet.health, 0)):
            ctx.emit(Rose(who.who))
        sheet.check_death(ctx, now, "")
        sheet.after_loading(ctx, now)


def dismiss(ctx: Context, order: Dismiss) -> None:
    ctx.emit(Departed(member(ctx, order.target).who))


def rename(ctx: Context, order: Rename) -> None:
    who = member(ctx, order.target)
    name = vetted_name([one.name for one in ctx.state.party.members if one is not who], order.name)
    ctx.emit(SheetEdited(who.who, replace(who.copy(), name=name), f"now called {name}"))


def marshal(ctx: Context, order: Marshal) -> None:
    """Those named go to the front, in that order."""
    first: dict[int, Character] = {}
    for words in order.names.split(","):
        while words.strip():
            one, words = _someone_then(ctx, words)
            first[one.id] = one
    ctx.emit(OrderSet(tuple(one.who for one in (first | {one.id: one for one in ctx.state.party.members}).values())))


def harm(ctx: Context, order: Harm) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("damage", "referee.last-word"))
        ctx.rules.sheet.harm(ctx, one, max(0, amount), "")
    encounter = ctx.state.encounter
    if encounter and encounter.band.foes and not standing(encounter):
        running.end(ctx, "won")


def heal(ctx: Context, order: Heal) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("heal", "referee.last-word"))
        before = len(ctx.events)
        (spells.heal_by_magic if order.magical else ctx.rules.sheet.heal)(ctx, one, amount)
        if len(ctx.events) == before:
            ctx.announce(f"{one.name} has nothing to heal.")


def give(ctx: Context, order: Give) -> None:
    """With a giver named, the gear changes hands. With none, the referee makes it so."""
    who, words = _someone_then(ctx, order.words)
    change, gear = amount_of(words)
    giver = member(ctx, order.who) if order.who else None
    if not (giver or ctx.referee):
        raise Refused(f'Say who hands it over, as in "NAME: give {who.name} 1 torch".')
    if not gear or not change or (giver and change < 0):
        raise Refused(f'Say how many of what, as in "give {who.name} 3 torches".')
    _must_be_gear(ctx, who, words, gear)
    loser = giver or (who if change < 0 else None)
    if loser and loser.gear.get(gear, 0) < abs(change):
        raise Refused(f"{loser.name} has only {count(loser.gear.get(gear, 0), gear)}.")
    if giver:
        change_gear(ctx, giver, gear, -change)
    change_gear(ctx, who, gear, change)


def _must_be_gear(ctx: Context, who: Character, words: str, gear: str) -> None:
    """Keep "Strength 2" and "2 Luck" from becoming things in a pack."""
    sheet, party = ctx.rules.sheet, ctx.state.party.members
    backwards = re.fullmatch(r"(\D+) \+?([0-9]+)", words.lower())
    name, figure = backwards.groups() if backwards else (gear, "N")
    on_a_sheet = (sheet.knows(name) and name != "armour") or any(name in one.skills for one in party)
    if any(gear in one.gear for one in party) or not (backwards or on_a_sheet):
        return
    ways = [] if on_a_sheet else [f'For gear, put the number first: "give {who.name} {figure} {name}".']
    if sheet.knows(name):
        ways.append(f'For a figure on the sheet, say "set {who.name} {name} {figure}".')
    elif on_a_sheet or sheet.is_skill(name):
        ways.append(f'For an Advanced Skill, say "set {who.name} rank {name} {figure}".')
    raise Refused(" ".join(ways))


def afflict(ctx: Context, order: Afflict) -> None:
    who, condition = _someone_then(ctx, order.words)
    if order.cure and who.conditions:
        names = {name: name for name in who.conditions}
        for name in [require(condition, names, "condition")] if condition else names:
            ctx.emit(ConditionLost(who.who, name))
    elif condition and not order.cure:
        kind = next((kind for word, kind in _AILMENTS.items() if word in condition.lower()), "")
        ctx.emit(ConditionGained(who.who, condition.lower(), kind))
    else:
        raise Refused(f'{who.name} has no condition. To give one, say "condition {who.name} poisoned".')


def attempt(ctx: Context, order: Attempt) -> None:
    named, figure = (None, order.figure) if order.who or " " not in order.figure else member_then(ctx, order.figure)
    sheet = ctx.rules.sheet
    who = choose(ctx, named.name if named else order.who, lambda one: sheet.check_of(one, figure)[0].rating(one))
    check, rule = sheet.check_of(who, figure)
    kind: Literal["save", "check"] = "save" if rule == "check.save" else "check"
    edge = (("the referee", order.edge),) if order.edge else ()
    passed = check.attempt(ctx, who, CheckRequest(kind, rule, roll_kind=kind, modifiers=edge))
    ctx.verdict("success", passed)
    ctx.announce(f"{who.name} {'succeeds' if passed else 'fails'}.")


def _someone_then(ctx: Context, words: str) -> tuple[Character, str]:
    one, rest_of_line = member_then(ctx, words)
    return one or member(ctx, words.strip().partition(" ")[0]), rest_of_line


def _patients(ctx: Context, typed: str) -> list[Character]:
    state = ctx.state
    if typed.lower() in EVERYONE:
        return state.party.living()
    one = find(typed, {one.name: one for one in state.party.members})
    if one is None and state.encounter and state.encounter.band.number:
        foes = {foe.name: foe for foe in roll_foes(ctx) if not foe.dead}
        one = find(typed, foes)
        if one is None:
            raise Refused(f'There is no "{typed}". Name one of the party, or {listing(list(foes)[:6], "or")}.')
    one = one or member(ctx, typed)
    if one.dead:
        raise Refused(f'{one.name} is dead. To change that, say "set {one.name} alive".')
    return [one]
