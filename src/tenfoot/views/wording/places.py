"""The words for rooms, doors, searches and traps."""

from typing import Any

from msgspec import convert

from tenfoot.model.atlas import side_title
from tenfoot.model.dungeon import WALLS
from tenfoot.model.events.places import SeenExit
from tenfoot.model.party import mention
from tenfoot.model.state import Obstacle
from tenfoot.procedures.doors.obstacles import obstacle_words
from tenfoot.views.phrasing import exit_state
from tenfoot.views.wording.templates import Known, Wording, joined, worded
from tenfoot.words import capital, definite, listing, sentence, singular

_ORDINALS = {"2": "second", "3": "third", "4": "fourth", "5": "fifth", "6": "sixth"}
_SIGHTS = {"dark": "It is too dark to see.", "blur": "It goes by in a blur."}
_OPENINGS = {
    "opens": "{} opens {}.", "forces": "{} forces {} open.", "breaks": "{} breaks the lock of {}.",
    "bashes": "{} breaks down {}.", "lifts": "{} lifts the bar and opens {}.", "raises": "{} raises {}.",
    "knocks": "At {}'s word, {} flies open.",
}  # fmt: skip
_FAILURES = {"force": "{} fails to force {}.", "pick": "{} cannot work the lock of {}.", "bash": "{} batters at {}."}
_ADDITIONS: dict[str, Wording] = {
    "room": "{name}",
    "opening": "an opening {name} to room {where}",
    "door": lambda f: f"a door ({f.name})" if f.name else "a door",
    "trap": lambda f: f"a trap ({f.name}) on {f.where}" if f.where else f"a trap ({f.name})",
    "treasure": "treasure ({name})",
    "monsters": "{name} in {where}",
    "detail": lambda f: (
        f"a detail of the {f.where} ({f.name.replace('.', ' ').replace('_', ' ')}: {f.value or 'none'})"
    ),
}
_FINDS = {"door": "Found a secret door", "trap": "Found a trap:", "item": "Found:"}
_BEARINGS = {"": "nearby", "here": "here", "far": "far off", "up": "above", "down": "below"}


def _entered(f: Any) -> str:
    way, _, number = f.exit.partition(" ")
    if number:
        way += f" by the {_ORDINALS[number]} exit" if number in _ORDINALS else f" by exit {number}"
    return f"The party goes {way}, to {f.title}." if way else f"The party is in {f.title}."


def scene_words(f: Any) -> list[str]:
    """What a room looks like and what is in it, without its exits."""
    things = [*f.things, *f.features]
    parts = (_SIGHTS.get(f.sight) or sentence(f.words), f"In sight: {listing(things)}." if things else "")
    return list(filter(None, parts))


def _described(f: Any) -> str:
    exits = f.exit_phrases or [f"{way['name']} ({exit_state(convert(way, SeenExit))})" for way in f.exits]
    return joined(*scene_words(f), f"Exits: {'; '.join(exits)}." if exits else "", joint="\n")


def _added(f: Any) -> str:
    return f"Added {f.phrase or worded(_ADDITIONS[f.kind], vars(f))}."


def _held(f: Any) -> str:
    return (
        obstacle_words(f.title, convert(f.obstacle, Obstacle))
        if f.obstacle
        else _FAILURES[f.tried].format(f.who, f.title)
    )


def _listened(f: Any) -> str:
    opening = f"{capital(f.who)} listens {f'at {f.title}' if f.title else 'all round'}"
    if f.heard is None:
        return f"{opening}."
    return f"{opening}, and hears: {f.heard.rstrip('.')}." if f.heard else f"{opening}, and hears nothing."


def search_words(f: Any, *, by_stretch: bool = True) -> str:
    """What is searched, and for what."""
    if f.phrase:
        return str(f.phrase)
    if f.manner == "luck":
        return "for anything at all, trusting to Luck"
    area = Known(f.area or {})
    if area.kind == "wall" and area.name and area.name not in WALLS:
        place = f"{side_title(area.name)} for a hidden way"
    elif area.kind == "wall" and area.nth:
        stretch = f", stretch {area.nth} of {area.among}" if area.among else f", stretch {area.nth}"
        place = f"the {area.name} wall{stretch if by_stretch else ''}"
    elif area.kind == "wall":
        place = f"10 feet of the {area.name} wall" if area.name else "10 feet of wall"
    elif area.kind == "floor":
        place = f"square {area.nth} of {area.among}" if area.nth else ""
    else:
        place = "the room" if area.kind == "room" else area.name
    aim = f.aim or ("traps and treasure" if area.kind == "floor" else "")
    return joined(place, aim and f"for {aim}", f.manner)


def _found(f: Any) -> str:
    if f.phrase:
        what = f.phrase
    elif f.kind == "door":
        where = f"in the {f.where} wall." if f.where in WALLS else f"leading {f.where or 'on'}."
        what = joined(where, *map(sentence, f.looks))
    else:
        what = joined(f.name, f.on_title and f"on {f.on_title}", f.where, joint=", ") + "."
    return f"{_FINDS[f.kind]} {what}{' It is magical.' if f.magical else ''}"


def cue_words(f: Any) -> str:
    bearing = _BEARINGS.get(f.bearing, f"the {f.bearing}")
    here = f.bearing == "here"
    return {
        "glow": f"There is a light here: {f.words}." if here else f"A light shows from {bearing}: {f.words}.",
        "smell": f"There is a smell: {f.words}.",
        "sound": f"There is a sound here: {f.words}." if here else f"A sound from {bearing}: {f.words}.",
        "air": sentence(f"the air stirs: {f.words}"),
        "draught": f"A faint draught comes from {bearing}.",
    }[f.sense]


def _misfired(f: Any) -> str:
    misfires, its = ("misfires", "its") if singular(f.trap) == f.trap else ("misfire", "their")
    return f"The {f.trap} {misfires}{f', and {its} trigger is worn out' if f.worn_out else ''}."


WORDING: dict[str, Wording] = {
    "entered": _entered,
    "described": _described,
    "pace": "The pace is {pace}.",
    "stealth": lambda f: f"The party {'moves' if f.on else 'no longer moves'} with stealth.",
    "room_written": _added,
    "passage_written": _added,
    "dungeon_edited": "Edited: {summary}.",
    "door_opened": lambda f: capital(_OPENINGS[f.how].format(mention(f.who), f.title)),
    "door_unlocked": lambda f: f"{f.who} {'picks the lock of' if f.picked else 'unlocks'} {f.title}.",
    "door_held": _held,
    "door_moved": lambda f: f"{capital(f.title)} {'opens' if f.open else 'shuts'}.",
    "door_closed": lambda f: f"{capital(f.title)} {'swings shut behind the party' if f.swung else 'is closed'}.",
    "door_spiked": lambda f: f"{capital(f.title)} is spiked {'open' if f.open else 'shut'}.",
    "door_corrected": "{title!c} is now {how}.",
    "listened": _listened,
    "searched": lambda f: f"{f.who} searches {search_words(f)}.",
    "nothing_found": "Nothing is found.",
    "found": _found,
    "used": lambda f: joined(f"{f.who} uses {definite(f.feature)}.", sentence(f.words)),
    "thing_opened": "{who} opens the {thing}.",
    "cue": cue_words,
    "tell": "A tell: {words}",
    "trap_fired": lambda f: joined(f"A trap fires: {f.trap}.", sentence(f.words)),
    "trap_misfired": _misfired,
    "trap_disarmed": "{who} makes the {trap} safe for good.",
}
