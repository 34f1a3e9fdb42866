"""Reads the English of a One Page Dungeon's notes: what can be taken, what gives light, and what a lock looks like."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.model.dungeon import Item
from tenfoot.words import sentence

MAIN_LOCK = "main"

# The generator writes one short sentence. Reading no further keeps the patterns quick on any text.
_MAX_READ = 200
_MAX_THINGS = 8
_MAX_NAME = 60

_BOXES = (
    "backpack|bag|barrel|basket|bookcase|box|cabinet|case|casket|chest|coffer|coffin|crate|cupboard|jar|"
    "locker|niche|pouch|sack|safe|sarcophagus|strongbox|trunk|urn|vase"
)
_PLACES = (
    f"{_BOXES}|altar|ashes|bones|circle|crack|debris|floor|ground|hook|lectern|pedestal|pentagram|pile|pool|"
    "rack|rubble|shelf|stand|table"
)
_BODIES = "body|bones|corpse|dead|dying|remains|skeleton"
_BY_A_BODY = r"(?:clutched )?in \w+ hands?|among \w+ belongings|(?:close|next) to \w+|nearby"
_PUT = "hidden|locked|lying|hanging|resting|buried|tucked"
_WHERE = "in|inside|on|under|behind|among|at the bottom of"
_FEW_WORDS = "(?:[^ ,]++ ){0,5}?"
_SHAPES = tuple(
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf"(?P<place>(?>[^,]*?\b(?:{_BODIES})\b)[^,]*+), (?P<things>.+?) (?:{_BY_A_BODY})",
        r"(?P<place>[^,]+?) (?:holds|contains|containing|hides|conceals) (?P<things>.+)",
        rf"(?P<place>[^,]*?\b(?:{_BOXES})) with (?P<things>.+?)(?: in it| inside)?",
        r"(?P<things>.+?) hidden (?P<place>[^,]+)",
        rf"(?P<things>.+?) (?:(?:{_PUT}) )?(?:{_WHERE}) (?P<place>{_FEW_WORDS}(?:{_PLACES})\b[^,]*+)",
    )
)
_SCENERY = re.compile(
    r"(?i)\b(?:(?<!of )fire|fountain|fresco|inscription|mosaic|mural|painting|puddle|sign|statue|tapestry)\b"
)
_SOMEBODY = re.compile(r"(?i),$|\b(?:asleep|cooking|hiding|praying|sitting|sleeping|standing|waiting)$")
_HIDDEN = re.compile(r"(?i)\b(?:hidden|hides|conceals|concealed)\b")
_FIRE = re.compile(r"(?i)^a burning fire\b|\bcooking over a campfire\b")
_KEY = re.compile(r"(?i)\b(?:\w{1,20}-shaped )?key\b")
_ARTICLE = re.compile(r"(?i)^(?:an?|some|the) ")
# A curio has two descriptions with a comma between, and that comma does not end an entry in a list.
_ODD = "curious|eerie|enigmatic|mysterious|odd|peculiar|strange|uncanny|unusual|weird"
_ENTRY = re.compile(rf"(?i)((?:\b(?:{_ODD}), |.)+?)(?:,? and |, |$)")
_CURIO = re.compile(rf"(?i)({_ODD}), (\w+ to (?:the )?touch |(?:covered|made) \w+ \w+ )?(.+)")
_SUPPLIES = {"torch": "torch", "rations": "provision"}

_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6} | {str(n): n for n in range(2, 10)}
_KEYHOLES = re.compile(r"(?i)(?:\b(\w+) )?\bkeyholes?\b")
_DOOR = re.compile(r"(?i)[^,]*\b(?:doors?|gates?) (?:to|on) the (?:north|east|south|west)")
_BEARING = re.compile(r"(?i) (?:to|on) the (?:north|east|south|west).*")


class Lock(NamedTuple):
    text: str = ""
    keys: int = 1


def lock_in(note: str) -> Lock | None:
    """The locked door that the note describes, if it does."""
    note = _opening(note)
    holes = _KEYHOLES.search(note)
    if not holes and not _DOOR.match(note):
        return None
    keys = _NUMBERS.get((holes[1] or "").lower(), 1) if holes else 1
    # The bearing is dropped because it is wrong from the other side.
    return Lock(sentence(_BEARING.sub("", note)), keys)


def glow_in(notes: Iterable[str]) -> str:
    """The light of a fire that is surely burning. A fire that is only spoken of gives none."""
    return "firelight" if any(_FIRE.search(_opening(note)) for note in notes) else ""


def items_in(notes: Iterable[str]) -> tuple[Item, ...]:
    """What can be taken from a room with these notes."""
    # Hidden things are named last, so that no name in sight depends on what is unfound.
    found = sorted((pair for note in notes for pair in _items(note)), key=lambda pair: pair[0].hidden)
    used: Counter[str] = Counter()
    items = []
    for item, place in found:
        name = f"{item.name} ({place})" if place and used[item.name.casefold()] else item.name
        stem = name
        while used[name.casefold()]:
            used[stem.casefold()] += 1
            name = f"{stem} {used[stem.casefold()]}"
        used[name.casefold()] += 1
        items.append(replace(item, name=name))
    return tuple(items)


def _items(note: str) -> Iterator[tuple[Item, str]]:
    """Each thing in the note, with where it lies."""
    if lock_in(note):
        return
    hidden = bool(_HIDDEN.search(note))
    shape = next(filter(None, (shape.fullmatch(_opening(note)) for shape in _SHAPES)), None)
    place = _bare(shape["place"]) if shape else ""
    things = shape["things"] if shape and not _SOMEBODY.search(shape["things"]) else ""
    phrases = _ENTRY.findall(things)[:_MAX_THINGS]
    items = [_item(phrase, hidden) for phrase in phrases if _bare(phrase) and not _SCENERY.search(phrase)]
    # A key missed would leave the lock shut for good, so one counts however the note is worded.
    if (key := _KEY.search(note)) and not any(item.key for item in items):
        items.append(_item(key[0], hidden))
    yield from ((item, place) for item in items)


def _item(phrase: str, hidden: bool) -> Item:
    name = _bare(phrase)
    if curio := _CURIO.fullmatch(name):
        name = f"{curio[1]} {curio[3]}" if curio[2] else curio[3]
    return Item(
        name,
        text="" if name.casefold() == _ARTICLE.sub("", phrase).casefold() else sentence(phrase),
        hidden=hidden,
        key=MAIN_LOCK if _KEY.search(name) else "",
        supplies={_SUPPLIES[name]: 1} if name in _SUPPLIES else {},
    )


def _opening(note: str) -> str:
    """The note's first sentence, with no full stop."""
    return " ".join(note[:_MAX_READ].split()).partition(". ")[0].rstrip(".")


def _bare(phrase: str) -> str:
    phrase = _ARTICLE.sub("", phrase)
    return (phrase[:1].lower() + phrase[1:])[:_MAX_NAME].strip(" ,")
