"""Finds who is met, and how many, in a row's words: "2d4 goblins" or "Goblin (2d4)"."""

import re
from itertools import takewhile
from typing import NamedTuple

from tenfoot.model.amounts.counts import ROLLED, dice_for
from tenfoot.model.amounts.numbers import IN_WORDS
from tenfoot.words import singular

AMOUNT = rf"{ROLLED}|[0-9]{{1,3}}"
_NAME = r"[^\W\d][^.;:(]{0,80}?"
_FORMS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        rf"\(?(?P<number>{AMOUNT})\)?(?: ?[x×])? (?P<name>[^\W\d][^,.;:(]{{0,80}}).*",
        rf"(?P<name>{_NAME}) ?[(\[](?P<number>{AMOUNT})(?:[)\]]|[,;] ).*",
        rf"(?P<name>{_NAME}) [x×] ?(?P<number>{AMOUNT})(?:[,.;:].*| \(.*)?",
        rf"(?P<name>{_NAME})(?:[,:]| [-–—])? (?P<number>{ROLLED})(?:[,.;:].*| \(.*)?",
        # Prose starts with a number in words too, as in "One of you trips", so a plural must follow it closely.
        rf"(?P<number>{IN_WORDS}) (?!of )(?P<name>(?=(?:[^\W\d]+[ -]){{0,2}}[^\W\d]+(?:s|men)\b)[^,.;:(]{{1,80}}).*",
    )
]
_MEASURE = re.compile(
    r"(?i)\b(?:damage|dmg|hp|hit points?|[cegps]p|coins?|pence|pieces?|gems?|feet|foot|ft|yards?|miles?|lbs?|pounds?"
    r"|rounds?|turns?|minutes?|hours?|days?|weeks?|years?|xp|lvl|level|roll|takes?|deals?|loses?|heals?|in-6"
    r"|bite|claws|sword|dagger|spear|trap|treasure|pit|rock|rockfall|dart|arrow|spike|gas)$|^(?:foot|feet|ft) "
    r"|^(?:gold|silver|copper|in|or|to|and|of|x|fire|cold|acid|poison|lightning|necrotic|radiant|psychic"
    r"|bludgeoning|piercing|slashing)$"
)
_AFTER_THE_NAME = re.compile(
    r"(?i) (?:and|or|with|without|in|on|at|from|for|to|by|under|behind|around|near|over|led|who|that|which|plus"
    r"|is|are|[-–—+&]|[0-9]\S*)(?: |$)"
)
_DESCRIBING = re.compile(r"(?i)(?:giant|great|greater|lesser|dire|huge|large|small|young|black|white|green|red)$")
_COME_ALIVE = re.compile(r"(?i)(?:animated|dancing|flying|living) ")
_NOUN_IN_ING = re.compile(r"(?i)(?:half|change|wyrm|tief|hatch|dark|spider|duck)ling|pudding|thing|(?:vi)?king|being")
_PLURAL_IN_IES = re.compile(r"(?:pix|nix|brown|faer|gen|kelp|selk|valkyr|zomb)ies$")
_ONE_IN_S = re.compile(r"(?:ops|chaos|is)$")


class Appearing(NamedTuple):
    monster: str
    number: str


def appearing(text: str) -> Appearing | None:
    for form in _FORMS:
        found = form.fullmatch(text)
        if found and (number := dice_for(found["number"])):
            monster = monster_in(found["name"], one=number == "1")
            doubtful = found.start("name") < found.start("number") and _is_sentence(found["name"], found["number"])
            a_thing = any(map(_MEASURE.search, (monster, monster.partition(" of ")[0])))
            doubtful = doubtful or found["number"].lower() == "one"
            if monster and not doubtful and (_COME_ALIVE.match(monster) or not a_thing):
                return Appearing(monster, number)
    return None


def appearing_after_label(text: str) -> Appearing | None:
    """Who is met in "Goblin ambush: 2d4 goblins". The label must name them, or the number may count anything."""
    parts = re.fullmatch(r"([^.:]{1,60})[.:] (.*)", text)
    met = appearing(parts[2]) if parts else None
    named = parts and met and _singular(met.monster.split()[-1].lower()) in map(_singular, parts[1].lower().split())
    return met if named else None


def _is_sentence(words: str, number: str) -> bool:
    """Whether the number after these words counts something else, as in "Falls for 2d6" or "Room 2-3"."""
    dangles = re.search(r"(?i)\b(?:for|of|by|to|an?|on|in|with|is|rooms?|areas?|pages?|levels?)$", words)
    return bool(dangles or _MEASURE.search(words.strip()) or (number != "1" and words.lower().startswith("the ")))


def amount(text: str) -> str:
    """The dice for a cell that is a number appearing, or nothing."""
    return dice_for(text) if re.fullmatch(rf"{AMOUNT}|[0-9]{{1,3}} ?[-–] ?[0-9]{{1,3}}", text) else ""


def monster_in(phrase: str, *, one: bool = False) -> str:
    """The name alone, in the singular. Players are shown it, so what they are up to must be cut away."""
    if re.match(r"(?i)m[ae]n[- ]at[- ]arms", phrase):
        return "man-at-arms"
    head, _, tail = re.split(r"[.;:(]", phrase[:100])[0].partition(",")
    words = _AFTER_THE_NAME.split(head.strip())[0].split()
    if len(words) > 1 and words[0].lower() in ("a", "an", "the"):
        words = words[1:]
    kind = tail.split()
    if 0 < len(kind) <= 2 and _is_kind(kind, several=is_plural(head)):
        words = kind + words  # An index puts "Rat, Giant".
    several = [not one and is_plural(word) for word in words]
    if any(several) and words[several.index(True) + 1 :][:1] != ["of"]:
        words = words[: several.index(True) + 1]
    else:
        sure = 2 if words[2:] and _DESCRIBING.match(words[0]) else 1
        words = [*words[:sure], *takewhile(lambda word: not _is_doing(word), words[sure:])]
    name = " ".join(words)
    return name if one and not any(map(is_plural, words)) else _singular(name)


def _is_kind(words: list[str], *, several: bool) -> bool:
    titled = all(word.isalpha() and word.istitle() and not _is_doing(word) for word in words)
    return (titled and not several) or " ".join(words).lower() in ("giant", "dire")


def _is_doing(word: str) -> bool:
    return word.endswith("ing") and not _NOUN_IN_ING.fullmatch(word)


def is_plural(word: str) -> bool:
    return word[-2:] not in ("'s", "’s") and _singular(word) != word


def _singular(name: str) -> str:
    lower = name.lower()
    if _ONE_IN_S.search(lower):
        return name
    one = lower[:-1] if _PLURAL_IN_IES.search(lower) else re.sub(r"(?<=wol)ves$", "f", lower)
    one = singular(one) if one == lower else one
    return "".join(old if old.lower() == new else new for old, new in zip(name.ljust(len(one)), one, strict=False))
