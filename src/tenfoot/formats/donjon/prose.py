"""Reads donjon's descriptions of doors and rooms, and keeps from the players what they cannot see."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tenfoot.formats.donjon.cues import smell_in
from tenfoot.formats.donjon.export import ExportedDoor
from tenfoot.formats.donjon.traps import MAX_READ, trap_in
from tenfoot.formats.door_materials import with_material
from tenfoot.formats.dungeon_json import text_of
from tenfoot.model.dungeon import Passage
from tenfoot.words import listing, sentence

_SLIDES = re.compile(r"\((slides [\w ]{1,30})\)")
_ASIDE = re.compile(r"\(([^()]*)\)")
_QUALITY = re.compile(r"([+-][0-9]{1,2})% to open")
_LOUD = re.compile(r"(?i)\bdesigned to make noise\b|\bmakes a loud\b")
_DISGUISE = re.compile(
    r"(?i)(?:concealed (?:behind|within)|located above|twisting|pulling|standing on) ((?:an?|the) .+?)(?:,| and |$)"
    r"|^(a bookcase)"
)

_CLAUSE = re.compile(r'((?:"[^"]*"|.)+?)(?:, and |$)')
_ENCHANTED = re.compile(r"(?i)an? magical (.+?) (in the [\w -]+? of the \w+|on the \w+ wall)\b")
_UNSEEN = re.compile(r"(?i)^an? magical|\b(?:conceal|curse[ds]|hid(?:den|es)|illus|invisib|secret|trap|whomever)")


def passage_in(door: ExportedDoor) -> Passage:
    """The door, with its ends yet to be given. Its `type` undercounts, so only its words are trusted."""
    desc = door.desc[:MAX_READ].lower()
    words = set(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", desc)))
    way = Passage("", "", door.side, at=door.at, secret="secret" in words or bool(door.secret))
    if way.secret:
        disguise = _DISGUISE.search(door.secret[:MAX_READ])
        tell = f"Something is odd about {(disguise[1] or disguise[2].lower()).strip()}." if disguise else ""
        way = replace(way, text=door.secret, tell=tell, draught=True)
    elif slides := _SLIDES.search(desc):
        way = replace(way, text=f"It {slides[1]}.")
    if words & {"arch", "archway"} and not door.trap:
        return replace(way, kind="archway")
    way = replace(
        way,
        kind="portcullis" if "portcullis" in words else "door",
        stuck="stuck" in words,
        locked="locked" in words,
        pick=int(quality[1]) if (quality := _QUALITY.search(desc)) else 0,
        trap=trap_in(door.trap) if door.trap or "trapped" in words else None,
    )
    return with_material(way, desc)


def opens_loudly(door: ExportedDoor) -> bool:
    return bool(_LOUD.search(door.secret[:MAX_READ]))


def door_facts(door: ExportedDoor) -> str:
    """What the referee needs to know of a door, beyond what the exits and a look at it show."""
    asides = _ASIDE.findall(door.desc[:MAX_READ])
    facts = [aside for aside in asides if aside != "common lock" and not aside.startswith("slides")]
    return " ".join(map(sentence, filter(None, (*facts, door.trap))))


def out_of_sight(features: str) -> str:
    """The features that the party is not told of as they are written."""
    read, unread = features[: 5 * MAX_READ], features[5 * MAX_READ :]
    return (
        " ".join(sentence(clause) for clause in _CLAUSE.findall(read) if in_sight(clause) != sentence(clause)) + unread
    )


def in_sight(features: str) -> str:
    """What the party sees of a place's features. An enchanted thing looks like any other.

    A smell is left to its cue, which tells of it even in the dark.
    """
    seen = []
    for clause in _CLAUSE.findall(features[: 5 * MAX_READ]):
        if thing := _ENCHANTED.match(clause):
            seen.append(f"there is {'an' if thing[1][0] in 'aeiou' else 'a'} {thing[1]} {thing[2]}")
        elif not (_is_secret(clause) or smell_in(clause)):
            seen.append(clause)
    return " ".join(map(sentence, seen))


def cue_among(scenery: Iterable[str], cue_in: Callable[[str], str]) -> str:
    """All that `cue_in` reads from a place's features, but for those that are kept from the players."""
    clauses = (clause for features in scenery for clause in _CLAUSE.findall(features[: 5 * MAX_READ]))
    cues = dict.fromkeys(cue_in(clause[:MAX_READ]) for clause in clauses if not _is_secret(clause))
    return text_of(listing(filter(None, cues)))


def _is_secret(clause: str) -> bool:
    return bool(_UNSEEN.search(re.sub('"[^"]*"', "", clause)))
