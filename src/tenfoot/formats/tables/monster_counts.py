"""Finds who is met, and how many, in a row's words: "2d4 goblins" or "Goblin (2d4)"."""

import re
from typing import NamedTuple

from tenfoot.dice.notation import with_d_for_dice
from tenfoot.formats.tables.levels import without_level
from tenfoot.formats.tables.monster_names import is_plural, monster_in
from tenfoot.formats.tables.vocabulary import COME_ALIVE, COMPANIES, DEEDS, MISHAPS, POSTURES, is_verb, sort_of
from tenfoot.model.amounts.counts import ROLLED, dice_for
from tenfoot.model.amounts.numbers import IN_WORDS
from tenfoot.model.stat_blocks.attacks import WEAPONS
from tenfoot.words import singular

AMOUNT = rf"{ROLLED}|[0-9]{{1,3}}"
_NAME = r"[^\W\d][^.;:(]{0,80}?"
_ASIDE = r"(?: ?\((?![0-9]*d[0-9]|[0-9]+\))[^()]{1,40}\))?"
"""Brackets between a name and its number, as in "Rival Band (Lvl 2) (1d4)"."""
_COMPANY = rf"(?i:(?:an? )?(?:\w+ )?(?:{'|'.join(sorted(COMPANIES))}|party) of )?"
_FORMS = (
    # Some books print the average before the dice.
    rf"(?s){_COMPANY}(?:[0-9]{{1,3}} (?=\((?:{ROLLED})\)))?\(?(?P<number>{AMOUNT})\)?(?: ?[x×])? (?:of (?:the )?)?"
    r"(?P<name>[^\W\d][^.;:(]{0,80}).*",
    rf"(?s)(?P<name>{_NAME}){_ASIDE} ?[(\[](?P<number>{AMOUNT})(?:[)\]]|[,;] ).*",
    rf"(?s)(?P<name>{_NAME}){_ASIDE} [x×] ?(?P<number>{AMOUNT})(?:[,.;:].*| [(.—–-].*)?",
    rf"(?s)(?P<name>{_NAME}){_ASIDE}(?:[,:]| [-–—])? (?P<number>{ROLLED})(?:[,.;:].*| [(.].*)?",
    # Prose starts with a number in words too, as in "One of you trips", so a plural must follow it closely.
    rf"(?s){_COMPANY}(?P<number>{IN_WORDS}) (?!of )"
    r"(?P<name>(?=(?:[^\W\d]+[ -]){0,2}[^\W\d]*(?:\ws|[Mm]en)\b)[^,.;:(]{1,80}).*",
)
_MEASURE = re.compile(
    r"(?i)\b(?:damage|dmg|hp|hit points?|[cegps]p|coins?|pence|pieces?|gems?|feet|foot|ft|yards?|miles?|lbs?|pounds?"
    r"|rounds?|turns?|minutes?|hours?|days?|weeks?|years?|xp|lvl|level|roll|takes?|deals?|loses?|heals?|in-6"
    r"|bite|claws|sword|dagger|spear|trap|treasure|pit|rock|rockfall|dart|arrow|spike|gas)$|^(?:foot|feet|ft) "
    r"|^(?:gold|silver|copper|in|or|to|and|of|x|fire|cold|acid|poison|lightning|necrotic|radiant|psychic"
    r"|bludgeoning|piercing|slashing)$"
)


class Appearing(NamedTuple):
    monster: str
    number: str


def appearing(text: str, *, is_monster: bool = False) -> Appearing | None:
    """`is_monster` says that whatever is counted is one, as a stat block shows."""
    text = re.sub(r"^(?i:an? (?:pair|couple|brace) of) ", "2 ", without_level(with_d_for_dice(text)))
    for form in _FORMS:
        found = re.fullmatch(form, text)
        if found and (number := dice_for(found["number"])):
            name_first = found.start("name") < found.start("number")
            monster = monster_in(found["name"], one=number == "1", whole=name_first)
            doubtful = name_first and _is_sentence(found["name"], found["number"], is_monster=is_monster)
            alive = is_monster or monster.partition(" ")[0].lower() in COME_ALIVE
            a_thing = not alive and any(map(_MEASURE.search, (monster, monster.partition(" of ")[0])))
            a_thing = a_thing or not (alive or name_first or _may_be_alive(monster, found["name"]))
            doubtful = doubtful or monster.lower() in ("group", "encounter", "result")
            if monster and not (doubtful or a_thing or found["number"].lower() == "one"):
                return Appearing(monster, number)
    return None


def appearing_after_label(text: str) -> Appearing | None:
    """Who is met in "Goblin ambush: 2d4 goblins". The label must name them, or the number may count anything."""
    parts = re.fullmatch(r"([^.:]{1,60})[.:] (.*)", text)
    met = appearing(parts[2]) if parts else None
    named = parts and met and singular(met.monster.split()[-1].lower()) in map(singular, parts[1].lower().split())
    return met if named else None


def _may_be_alive(name: str, phrase: str) -> bool:
    """Whether it is more than a thing. "Red Cloaks", "flaming skulls" and statues that attack may be monsters."""
    if sort_of(name) in ("creature", "unknown"):
        return True
    words = name.split()
    verb = "".join(phrase.split()[len(words) : len(words) + 1]).rstrip(",")
    if is_verb(verb, MISHAPS):
        return False
    described = len(words) > 1 and words[0].endswith("ing") and sort_of(name) == "belonging"
    return not name.islower() or described or is_verb(verb, DEEDS - POSTURES)


def _is_sentence(words: str, number: str, *, is_monster: bool) -> bool:
    """Whether the number after these words counts something else, as in "Falls for 2d6" or "Room 2-3"."""
    dangles = re.search(r"(?i)\b(?:for|of|by|to|an?|on|in|with|is|rooms?|areas?|pages?|levels?)$", words)
    *name, last = words.lower().replace(",", " ").split()
    # In "Boar, tusks (d8)" the die is damage.
    armed = name and singular(last) in WEAPONS and words.rstrip().endswith(last) and not any(map(is_plural, name))
    measures = not is_monster and (_MEASURE.search(words.strip()) or (armed and COME_ALIVE.isdisjoint(name)))
    return bool(dangles or measures or (number != "1" and words.lower().startswith("the ")))


def amount(text: str) -> str:
    """The dice for a cell that is a number appearing, or nothing."""
    text = with_d_for_dice(text)
    return dice_for(text) if re.fullmatch(rf"{AMOUNT}|[0-9]{{1,3}} ?[-–] ?[0-9]{{1,3}}", text) else ""
