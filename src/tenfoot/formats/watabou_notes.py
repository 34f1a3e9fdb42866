"""Reads the English of a One Page Dungeon's notes: what can be taken, what gives light, and what a lock looks like."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.model.dungeon import Item
from tenfoot.words import sentence

MAIN_LOCK = "main"

# The generator writes one or two short sentences. Reading no further keeps the patterns quick on any text.
_MAX_SENTENCES = 4
_MAX_READ = 200
_MAX_THINGS = 8
_MAX_NAME = 60

_BOXES = (
    "backpack|bag|barrel|basket|bookcase|box|cabinet|case|casket|chest|coffer|coffin|crate|cupboard|jar|"
    "locker|niche|pouch|sack|safe|sarcophagus|strongbox|trunk|urn|vase"
)
_PLACES = (
    f"{_BOXES}|altar|ashes|bones|circle|crack|debris|floor|ground|hook|lectern|pedestal|pentagram|pile|pool|"
    "plinth|rack|rubbish|rubble|rug|shelf|slab|stand|table|throne"
)
_BODIES = "body|bones|corpse|dead|dying|remains|skeleton"
_BY_A_BODY = r"(?:clutched )?in \w+ hands?|among \w+ belongings|(?:close|next) to \w+|(?:close|near) ?by|beside \w+"
_PUT = "hidden|locked|lying|hanging|resting|buried|tucked|scattered|stuck"
_WHERE = "in|inside|on|under|beneath|behind|among|at the bottom of"
_FEW_WORDS = "(?:[^ ,]++ ){0,5}?"
_SHAPES = tuple(
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf"(?P<place>(?>[^,]*?\b(?:{_BODIES})\b)[^,]*+), (?P<things>.+?) (?:{_BY_A_BODY})",
        r"(?P<place>[^,]+?) (?:holds|contains|containing|hides|conceals) (?P<things>.+)",
        rf"(?P<place>[^,]*?\b(?:{_BOXES})) with (?P<things>.+?)(?: in it| inside)?",
        r"(?P<things>.+?) (?:hidden|hovering|floating|levitating|suspended) (?P<place>[^,]+)",
        rf"(?P<things>.+?) (?:(?:{_PUT}) )?(?:{_WHERE}) (?P<place>{_FEW_WORDS}(?:{_PLACES})\b[^,]*+)",
    )
)
_SCENERY = re.compile(
    r"(?i)\b(?:(?<!of )fire|fountain|fresco|inscription|mosaic|mural|painting|puddle|sign|statue|tapestry)\b"
    r"|\b(?:body|corpse|ghost|remains|skeleton)(?: of |$)"
)
_SOMEBODY = re.compile(r"(?i),$|\b(?:asleep|cooking|hiding|praying|sitting|sleeping|standing|waiting)$")
_HIDDEN = re.compile(r"(?i)\b(?:hidden|hides|conceals|concealed)\b")
_FIRE = re.compile(r"(?i)^a burning fire\b|\bcooking over a campfire\b")
_KEY = re.compile(r"(?i)\b(?:\w{1,20}-shaped )?key\b")
_ARTICLE = re.compile(r"(?i)^(?:an?|some|the)(?: |$)")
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
    return next(filter(None, map(_lock, _sentences(note))), None)


def _lock(words: str) -> Lock | None:
    holes = _KEYHOLES.search(words)
    if not holes and not _DOOR.match(words):
        return None
    keys = _NUMBERS.get((holes[1] or "").lower(), 1) if holes else 1
    # The bearing is dropped because it is wrong from the other side.
    return Lock(sentence(_BEARING.sub("", words)), keys)


def glow_in(notes: Iterable[str]) -> str:
    """The light of a fire that is surely burning. A fire that is only spoken of gives none."""
    return "firelight" if any(_FIRE.search(words) for note in notes for words in _sentences(note)) else ""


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


def _items(note: str) -> list[tuple[Item, str]]:
    """Each thing in the note, with where it lies."""
    sentences = [words for words in _sentences(note) if not _lock(words)]
    found = [pair for words in sentences for pair in _things(words)]
    # A key missed would leave the lock shut for good, so one counts however the note is worded.
    key = _KEY.search(". ".join(sentences) if lock_in(note) else note)
    if key and not any(item.key for item, _ in found):
        found.append((_item(key[0], bool(_HIDDEN.search(note))), ""))
    return found


def _things(words: str) -> Iterator[tuple[Item, str]]:
    shape = next(filter(None, (shape.fullmatch(words) for shape in _SHAPES)), None)
    if not shape or _SOMEBODY.search(shape["things"]):
        return
    for phrase in _ENTRY.findall(shape["things"])[:_MAX_THINGS]:
        if _bare(phrase) and not _SCENERY.search(phrase):
            yield _item(phrase, bool(_HIDDEN.search(words))), _bare(shape["place"])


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


def _sentences(note: str) -> list[str]:
    """The note's first sentences, with no full stops."""
    sentences = re.split(r"[.!] ", " ".join(note.split()))[:_MAX_SENTENCES]
    return [words[:_MAX_READ].rstrip(".") for words in sentences]


def _bare(phrase: str) -> str:
    phrase = _ARTICLE.sub("", phrase)
    return (phrase[:1].lower() + phrase[1:])[:_MAX_NAME].strip(" ,")
