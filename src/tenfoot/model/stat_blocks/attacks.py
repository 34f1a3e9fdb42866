"""Reads attacks, as in "2 x claw (1d3 + paralysis), 1 x bite (1d6)", or "2 claws, 1 bite" with "1d3/1d3/1d6"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tenfoot.model.stat_blocks.numbers import AMOUNT, dice_of
from tenfoot.words import singular

_OR = r",? or\b"
_AND = r"[,;&]| and\b|(?<!\bw)/|(?<=\)) ?\+ (?=[0-9])"
_TIMES = r"(?:[A-Za-z]+: |Att )?([0-9]{1,2})(?: to [0-9]{1,2})?(?:\s*[x×*](?![a-z])|\s+(?!\()|$)"
_TIMES_AFTER = r"(?<![a-z])[x×] ?([0-9]{1,2})\b"
_BONUS = r"(?<![\w)])(?:[-+−–][0-9]{1,2}\b|\+ [0-9]{1,2}(?= \())"
_FLAT = r"\(([0-9]{1,3})(?= ?(?:hp|points?|damage|dmg)?\s*(?:[)+,]|or\b))"
_NOT_A_BLOW = r"[0-9]*[^0-9]*\b(?:breath|gaze|spray|cloud|aura)\b"
_RIDER = r"(?:\+|\bplus\b|\[)\s*([^\W\d][^+,;()\[\]]*)"
_TOUCH = r"\((?!(?:close|near|far|double|by|as|thrown|see)\b)([^\W\d][^()]*)\)"
_LONGEST_NAME = 60
_OWN_VALUE = r"(?i)[^\s,;]*(?: (?:hp|hd|armou?r|grit|str|dex|wil)\b)?(?: ?[\[(][^\])]*[\])])?"
_BEFORE_ATTACKS = ("ac", "hd", "hp", "morale", "move", "armour", "grit", "strength", "dexterity", "will")
_COUNTED = r"[cegps]p|gold|coins|arrows|bolts|rounds|turns|appear\w*"
_DICE_FIRST = rf"(?i)^({AMOUNT}) (?!or |(?:{_COUNTED})\b)([a-z][a-z -]{{1,40}}\b)"
_WEAPONS = """
    antler arrow axe beak bite blade bolt bow claw club crossbow cudgel dagger fang fist flail halberd hammer hoof horn
    javelin knife lance mace mandible pick pike pincer sling spear staff sting sword tail talon tentacle tooth tusk whip
"""
WEAPONS = frozenset(_WEAPONS.split())


class Blow(NamedTuple):
    """One kind of attack."""

    name: str
    times: int
    damage: str
    """Dice or a number, or nothing if none is printed."""
    bonus: int | None
    riders: tuple[str, ...]
    """What it does besides damage, such as "poison"."""
    words: str


class Routine(NamedTuple):
    blows: tuple[Blow, ...]
    """What it does in a round."""
    others: str
    """The words for what it may do instead, and for what does no damage, such as a spell."""


@lru_cache(maxsize=1024)
def routine_of(attacks: str, damage: str) -> Routine:
    """The first set of attacks that does damage."""
    choices, damages = _parts(attacks, _OR), _parts(damage, _OR)
    sets = []
    for index in range(max(len(choices), 1)):
        blows = [_blow(part) for choice in choices[index : index + 1] for part in _parts(_unbracketed(choice), _AND)]
        listed = [_damage(part) for choice in damages[index : index + 1] for part in _parts(choice, _AND)]
        sets.append(_with_damage(blows, listed))
        if any(blow.damage not in ("", "0") for blow in sets[-1]):
            break
    else:
        index = 0
    struck = [blow for blow in sets[index] if blow.damage and not re.match(_NOT_A_BLOW, blow.words)]
    struck = struck or sets[index][:1]
    others = [blow.words for blow in sets[index] if blow not in struck and blow.name]
    others += [f"or {choice}" for choice in choices[:index] + choices[index + 1 :]]
    return Routine(tuple(struck), " ".join(others))


def unlabelled_attacks(fields: Mapping[str, str]) -> str:
    """The attacks that follow a block's figures, as in "hook (d6)", "d8 bite" or "1d6/1d6", but not "with d6 gp"."""
    rests = (re.sub(_OWN_VALUE, "", value, count=1) for field, value in fields.items() if field in _BEFORE_ATTACKS)
    return _attacks_among(", ".join(filter(None, rests)), has_armour_class(fields))


def has_armour_class(fields: Mapping[str, str]) -> bool:
    """Whether the block is from a game that has one."""
    return any(field in fields for field in ("ac", "aac", "hd", "thac0", "level"))


def is_attack(words: str, *, armour_class: bool) -> bool:
    """Whether a name with dice is one. In games with no armour class, a die that is written like d8 is damage."""
    if any(singular(word) in WEAPONS for word in re.findall("[a-z]+", words.lower())):
        return True
    return not armour_class and re.search(r"\bd[0-9]", words) is not None


def name_first(attack: str) -> str:
    """An attack such as "d8 bite", written as "bite d8"."""
    return re.sub(_DICE_FIRST, r"\2 \1", attack)


@lru_cache(maxsize=1024)
def _attacks_among(words: str, armour_class: bool) -> str:
    attack = rf"(?i)(?:[0-9]{{1,2}} ?[x×]? )?[^0-9]{{0,40}}?(?:[-+][0-9]{{1,2}} )?\(?{AMOUNT}(?! ?[a-z'’])"
    parts = _parts(re.sub(r"(?i)(?<=[0-9]) (?:damage|dmg)\b|(?<=[0-9])(?= or )", ";", words), r"[,;\n]")
    parts = [name_first(part) if is_attack(part, armour_class=armour_class) else part for part in parts]
    found = [part for part in parts if re.match(attack, part) and not re.match(r"(?i)with|carr|number|no\b", part)]
    return ", ".join(found)


def _parts(text: str, separator: str) -> list[str]:
    """The text, cut at each separator that is outside brackets."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer(rf"[()\[\]]|{separator}", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [words for part in [*parts, text[start:]] if (words := " ".join(part.split()))]


def _unbracketed(choice: str) -> str:
    return choice[1:-1] if choice[0] + choice[-1] in ("[]", "()") else choice


@lru_cache(maxsize=1024)
def _blow(words: str) -> Blow:
    times = re.match(_TIMES, words)
    rest = words[times.end() :] if times else words
    amount = re.search(AMOUNT, rest) or re.search(_FLAT, rest)
    before, after = (rest[: amount.start()], rest[amount.end() :]) if amount else (rest, "")
    bonuses = list(re.finditer(_BONUS, before))
    bonus = bonuses[-1] if bonuses else re.search(rf"{_BONUS}(?= to hit)", after)
    damage = dice_of(amount[0].lstrip("(")) if amount else ""
    riders = _riders(after if amount else rest)
    if not amount and (touch := re.search(_TOUCH, rest)):
        damage, riders = "0", (touch[1].strip(),)
    times = times or re.search(_TIMES_AFTER, rest)
    name = _name(before[: bonuses[-1].start()] if bonuses else before)
    return Blow(name, int(times[1]) if times else 1, damage, _signed(bonus[0]) if bonus else None, riders, words)


@lru_cache(maxsize=1024)
def _damage(words: str) -> Blow:
    """One part of a field of damage, where a name follows its dice and a bare number is damage."""
    amount = re.search(AMOUNT, words) or re.match(r"[0-9]{1,3}\b(?!%)", words)
    name = words.replace(amount[0], " ", 1) if amount else words
    times = re.search(rf"{_TIMES_AFTER}|^([0-9]{{1,2}}) ?[x×]", words)
    damage = dice_of(amount[0]) if amount else ""
    return Blow(name.lower(), int(times[1] or times[2]) if times else 1, damage, None, _riders(words), words)


def _riders(words: str) -> tuple[str, ...]:
    return tuple(rider.strip() for rider in re.findall(_RIDER, words))


def _signed(number: str) -> int:
    return int(number[1:]) if number[0] == "+" else -int(number[1:])


def _name(words: str) -> str:
    name = re.split(rf"[(\[:]| \+ |{_TIMES_AFTER}", words, maxsplit=1)[0].strip(" -–—.")
    return singular(name.lower()) if len(name) <= _LONGEST_NAME else ""


def _with_damage(blows: list[Blow], listed: list[Blow]) -> list[Blow]:
    """The attacks, each with its damage from a list: by name, or else by its place in the list."""
    if not listed and any(not blow.damage for blow in blows):  # As in "Att 1 bite, 1d6".
        listed = [blow for blow in blows if blow.damage and not blow.name]
        blows = [blow for blow in blows if blow.name or not blow.damage]
    for_all = tuple(rider for part in listed if not part.damage for rider in part.riders)
    listed = [part for part in listed if part.damage]
    if not listed:
        return blows
    blows = blows or [Blow("", part.times, "", None, (), "") for part in listed]
    if len(blows) < len(listed) and sum(blow.times for blow in blows) == len(listed):
        blows = [blow._replace(times=1) for blow in blows for _ in range(blow.times)]
    named = [next((part for part in listed if blow.name and blow.name in part.name), None) for blow in blows]
    paired = []
    for index, (blow, part) in enumerate(zip(blows, named, strict=True)):
        if not part and (index < len(listed) or (len(listed) == 1 and not any(named))):
            part = listed[min(index, len(listed) - 1)]
        if part:
            riders = tuple(rider.removesuffix(f" {blow.name}") for rider in part.riders)
            blow = blow._replace(damage=part.damage, riders=tuple(dict.fromkeys(riders + for_all + blow.riders)))
        paired.append(blow)
    return paired
