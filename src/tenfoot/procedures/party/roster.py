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
from tenfoot.procedures.core.checks import Trial
from tenfoot.procedures.core.context import Turn, Why
from tenfoot.procedures.effects import spells
from tenfoot.procedures.encounters import running
from tenfoot.procedures.fights.base import muster, standing
from tenfoot.procedures.party.treasure import amount_of, change_gear, item_from
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.time import rest
from tenfoot.words import count, find, listing, require

EVERYONE = ("all", "everyone", "party")
_AILMENTS = {"poison": "poison", "venom": "poison", "curse": "magical", "charm": "magical"}
_WORDS = {"class": "calling", "background": "calling", "alignment": "alignment", "weapon": "weapon"}


def enlist(turn: Turn, order: Enlist) -> None:
    sheet = turn.rules.sheet
    name, _, calling = order.name.rpartition(" ")
    if not (name and calling in sheet.callings()):  # As in "add character Edda dwarf".
        name, calling = order.name, ""
    name = vetted_name([one.name for one in turn.state.party], name)
    character = Character(name, calling=calling, hireling=order.hireling)
    for key, value in order.sheet:
        if key.lower() in _WORDS and re.search(r"\s[+-]?[0-9]+\b", value):
            raise Refused(f'"{value}" has a figure that cannot be read. Write each as NAME=NUMBER.')
        character = with_entry(character, _entry_meant(sheet, character, key), value)
    if order.rolled:
        character = sheet.create(turn, replace(sheet.completed(character), id=turn.state.last_id + 1))
    admit(turn, sheet.completed(character))
    if character.skills:
        ranks = listing(f"{skill.title()} {rank}" for skill, rank in character.skills.items())
        turn.announce(f"{name} has {ranks}.")
    if order.rolled:
        sheet.after_creating(turn, turn.state.party[-1])


def admit(turn: Turn, character: Character) -> None:
    state = turn.state
    if len(state.party) >= MAX_PARTY:
        raise Refused(f"A party has at most {MAX_PARTY} members.")
    # A party file lists treasure among the gear, as "idol worth 500".
    treasure = {name: item for name in character.gear if (item := item_from(name)).value}
    gear = {name: number for name, number in character.gear.items() if name not in treasure}
    turn.emit(Joined(replace(character, id=state.last_id + 1, joined=state.turn, gear=gear, kit=dict(gear))))
    who = state.party[-1].who
    for name, item in treasure.items():
        loot = Loot(item.name, who.id, item.value * character.gear[name], bulky=name.endswith("(bulky)"))
        turn.emit(Taken(who, item.name, loot=loot))
    turn.rules.sheet.after_loading(turn, state.party[-1])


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


def edit(turn: Turn, who: Character, words: str) -> None:
    """Correct a sheet: "hp 5", "class thief", "rank locks 2", "fatigue 1", "dead" or "alive"."""
    sheet = turn.rules.sheet
    key, _, value = words.replace("=", " ").strip().rpartition(" ")
    if (first := key.partition(" ")[0].lower()) in _WORDS:
        key, value = first, words.replace("=", " ").strip()[len(first) :].strip()
    if not key and value.lower() == "dead":
        turn.emit(Died(who.who, ""))
    elif not key and value.lower() == "alive":
        turn.emit(Rose(who.who))
        sheet.revive(turn, who)
    elif key.lower() == sheet.health and value.startswith(("+", "-")):
        raise Refused(f'Give the new figure itself, or say "heal {who.name} 2" or "harm {who.name} 2".')
    elif not key:
        raise Refused(f'Say what to set, as in "set {who.name} {sheet.health} 5".')
    elif key.lower() == "fatigue":
        rest.set_fatigue(turn, [(who, min(max(0, number(value)), len(turn.rules.rest.fatigue)))])
    else:
        key = key.strip()
        if (meant := _entry_meant(sheet, who, key)) != key and key.lower() not in who.skills:
            raise Refused(f'{sheet.complaint(key)} For a new Advanced Skill, say "set {who.name} {meant} {value}".')
        key = meant
        edited = sheet.revised(who, with_entry(who.copy(), key, value))
        turn.emit(SheetEdited(who.who, edited, f"{key} is now {value}"))
        now = turn.state.someone(who.who)
        if now.dead and now.figures.get(sheet.health, 0) > max(0, who.figures.get(sheet.health, 0)):
            turn.emit(Rose(who.who))
        sheet.reckon(turn, now, "")
        sheet.after_loading(turn, now)


def dismiss(turn: Turn, order: Dismiss) -> None:
    turn.emit(Departed(member(turn, order.target).who))


def rename(turn: Turn, order: Rename) -> None:
    who = member(turn, order.target)
    name = vetted_name([one.name for one in turn.state.party if one is not who], order.name)
    turn.emit(SheetEdited(who.who, replace(who.copy(), name=name), f"now called {name}"))


def marshal(turn: Turn, order: Marshal) -> None:
    """Those named go to the front, in that order."""
    first: dict[int, Character] = {}
    for words in order.names.split(","):
        while words.strip():
            one, words = _someone_then(turn, words)
            first[one.id] = one
    turn.emit(OrderSet(tuple(one.who for one in (first | {one.id: one for one in turn.state.party}).values())))


def harm(turn: Turn, order: Harm) -> None:
    for one in _patients(turn, order.target):
        amount = turn.roll(order.amount, Why("damage", "referee.last-word"))
        turn.rules.sheet.harm(turn, one, max(0, amount), "")
    encounter = turn.state.encounter
    if encounter and encounter.band.foes and not standing(encounter):
        running.end(turn, "won")


def heal(turn: Turn, order: Heal) -> None:
    for one in _patients(turn, order.target):
        amount = turn.roll(order.amount, Why("heal", "referee.last-word"))
        before = len(turn.events)
        (spells.heal_by_magic if order.magical else turn.rules.sheet.heal)(turn, one, amount)
        if len(turn.events) == before:
            turn.announce(f"{one.name} has nothing to heal.")


def give(turn: Turn, order: Give) -> None:
    """With a giver named, the gear changes hands. With none, the referee makes it so."""
    who, words = _someone_then(turn, order.words)
    change, gear = amount_of(words)
    giver = member(turn, order.who) if order.who else None
    if not (giver or turn.referee):
        raise Refused(f'Say who hands it over, as in "NAME: give {who.name} 1 torch".')
    if not gear or not change or (giver and change < 0):
        raise Refused(f'Say how many of what, as in "give {who.name} 3 torches".')
    _must_be_gear(turn, who, words, gear)
    loser = giver or (who if change < 0 else None)
    if loser and loser.gear.get(gear, 0) < abs(change):
        raise Refused(f"{loser.name} has only {count(loser.gear.get(gear, 0), gear)}.")
    if giver:
        change_gear(turn, giver, gear, -change)
    change_gear(turn, who, gear, change)


def _must_be_gear(turn: Turn, who: Character, words: str, gear: str) -> None:
    """Keep "Strength 2" and "2 Luck" from becoming things in a pack."""
    sheet, party = turn.rules.sheet, turn.state.party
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


def afflict(turn: Turn, order: Afflict) -> None:
    who, condition = _someone_then(turn, order.words)
    if order.cure and who.conditions:
        names = {name: name for name in who.conditions}
        for name in [require(condition, names, "condition")] if condition else names:
            turn.emit(ConditionLost(who.who, name))
    elif condition and not order.cure:
        kind = next((kind for word, kind in _AILMENTS.items() if word in condition.lower()), "")
        turn.emit(ConditionGained(who.who, condition.lower(), kind))
    else:
        raise Refused(f'{who.name} has no condition. To give one, say "condition {who.name} poisoned".')


def attempt(turn: Turn, order: Attempt) -> None:
    named, figure = (None, order.figure) if order.who or " " not in order.figure else member_then(turn, order.figure)
    sheet = turn.rules.sheet
    who = choose(turn, named.name if named else order.who, lambda one: sheet.check_of(one, figure)[0].rating(one))
    check, rule = sheet.check_of(who, figure)
    kind: Literal["save", "check"] = "save" if rule == "check.save" else "check"
    edge = (("the referee", order.edge),) if order.edge else ()
    passed = check.attempt(turn, who, Trial(kind, rule, strain=kind, modifiers=edge))
    turn.verdict("success", passed)
    turn.announce(f"{who.name} {'succeeds' if passed else 'fails'}.")


def _someone_then(turn: Turn, words: str) -> tuple[Character, str]:
    one, rest_of_line = member_then(turn, words)
    return one or member(turn, words.strip().partition(" ")[0]), rest_of_line


def _patients(turn: Turn, typed: str) -> list[Character]:
    state = turn.state
    if typed.lower() in EVERYONE:
        return state.living()
    one = find(typed, {one.name: one for one in state.party})
    if one is None and state.encounter and state.encounter.band.number:
        foes = {foe.name: foe for foe in muster(turn) if not foe.dead}
        one = find(typed, foes)
        if one is None:
            raise Refused(f'There is no "{typed}". Name one of the party, or {listing(list(foes)[:6], "or")}.')
    one = one or member(turn, typed)
    if one.dead:
        raise Refused(f'{one.name} is dead. To change that, say "set {one.name} alive".')
    return [one]
