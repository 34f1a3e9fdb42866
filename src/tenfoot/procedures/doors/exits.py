"""Finds the exit that a line means. Off the map it takes the referee's word, and makes one."""

from typing import Any, get_args

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import IN_PLAY, Passage, Side
from tenfoot.model.events.places import DoorChosen, PassageWritten
from tenfoot.model.orders import AtDoor
from tenfoot.model.state import door_as_written
from tenfoot.procedures.core.context import Turn
from tenfoot.words import capital, did_you_mean, find, listing

SIDES: dict[str, Side] = {side: side for side in get_args(Side) if side}
SIDES |= {"n": "north", "e": "east", "s": "south", "w": "west", "u": "up", "d": "down"}
SIDES |= {"ne": "northeast", "se": "southeast", "sw": "southwest", "nw": "northwest"}
_FILLER = ("the", "a", "at", "to", "through", "door", "lock")


def exit_named(turn: Turn, typed: str, *, secret_too: bool = False) -> Exit | None:
    exits = [way for way in turn.atlas.exits(turn.state, turn.state.room) if way.known or secret_too]
    by_name = {way.name: way for way in exits}
    if typed in SIDES:  # As most names are.
        return by_name.get(SIDES[typed])
    words = [SIDES.get(word, word) for word in typed.lower().split()]
    words = [word for word in words if word not in _FILLER] or words
    name = " ".join(words[:-1] if words[1:] and words[-1] == "1" else words)
    if name == "back":
        return next((way for way in exits if way.passage.id == turn.state.came_by), None)
    if name in SIDES:  # "north" is never short for "northeast".
        return by_name.get(name)
    if way := find(name, {side: way for side, way in by_name.items() if side in SIDES}):
        return way
    return find(name, by_name) or find(name, {f"{way.title[4:]} {way.passage.name}".strip(): way for way in exits})


def no_such_exit(turn: Turn, typed: str) -> Refused:
    names = [way.name for way in turn.atlas.known_exits(turn.state, turn.state.room)]
    choices = f" The exits are {listing(names)}." if names else " The party knows of no way out of here."
    if any(
        typed.lower().rpartition(" ")[2] in it.name.lower()
        for it in turn.atlas.items_in_sight(turn.state, turn.room).values()
    ):
        choices += ' To open a thing, say "take", and to look it over, "search".'
    hidden = [way for way in turn.atlas.exits(turn.state, turn.state.room) if not way.known]
    secret = any(way.name == SIDES.get(typed.lower(), typed.lower()) for way in hidden)
    aside = f'A secret door is there, not yet found. Search for it, or say "reveal {typed}".' if secret else ""
    return Refused(f'There is no exit "{typed}" here.{did_you_mean(typed, names)}{choices}', aside)


def exit_by_id(turn: Turn, passage: str) -> Exit | None:
    for way in turn.atlas.exits(turn.state, turn.state.room) if passage else ():
        if way.passage.id == passage:
            return way
    return None


def door_meant(turn: Turn, order: AtDoor, **unless_told: Any) -> Exit:
    """The door to act on. `unless_told` describes it if it has to be made up."""
    last = exit_by_id(turn, turn.state.last_door)
    if order.again and not order.target:
        if last is None:
            raise Refused('No door has been tried here yet. Name one, or leave out "again".')
        return last if turn.charted else _as_now_told(turn, last, unless_told)
    if not turn.charted:
        way = _off_the_map(turn, order.target, unless_told)
    elif set(order.target.lower().split()) - set(_FILLER):
        named = exit_named(turn, order.target)
        if named is None:
            raise no_such_exit(turn, order.target)
        way = named
    else:
        way = _obvious(turn, last, is_open=unless_told.get("open", False))
    remember(turn, way)
    return way


def must_shut(way: Exit) -> Exit:
    if not way.passage.shuts:
        raise Refused(f'{capital(way.title)} has no door. Say "go {way.name}".')
    return way


def remember(turn: Turn, way: Exit) -> None:
    if turn.state.last_door != way.passage.id:
        turn.emit(DoorChosen(way.passage.id))


def add_exit(turn: Turn, passage: Passage, summary: str = "", replaces: str = "") -> Exit:
    """Add a passage from the party's room. With no far end given, it leads somewhere new."""
    state = turn.state
    number = f"0{len(state.passages)}" if passage.secret else str(state.passages_added + 1)
    feet = passage.feet or turn.rules.movement.speed(turn.rules, state) or 0
    passage = replace(passage, id=f"{IN_PLAY}{number}", end=passage.end or f"{IN_PLAY}{number}", feet=feet)
    turn.emit(PassageWritten(passage, summary, replaces))
    way = exit_by_id(turn, passage.id)
    assert way
    return way


def described(turn: Turn, typed: str) -> tuple[dict[str, Any], str]:
    """Split words such as "locked iron-bound north" into what they say of a door, and its name."""
    meanings: dict[str, dict[str, Any]] = {
        "stuck": {"stuck": True},
        "locked": {"locked": True},
        "barred": {"barred": "beyond"},
        "portcullis": {"kind": "portcullis"},
        "thick": {"thick": True},
    }
    meanings |= {name: {"material": name} for name in turn.rules.doors.bash}
    facts: dict[str, Any] = {}
    rest = []
    for word in typed.lower().replace("iron bound", "iron-bound").replace("ironbound", "iron-bound").split():
        if word in meanings:
            facts |= meanings[word]
        elif word not in _FILLER:
            rest.append(word)
    return facts, " ".join(rest)


def labelled(name: str) -> dict[str, Any]:
    """A new passage's side, if its name is a direction, or else its name."""
    first, _, number = name.partition(" ")
    return {"side": SIDES[first]} if first in SIDES and (not number or number.isdigit()) else {"name": name}


def _obvious(turn: Turn, last: Exit | None, *, is_open: bool) -> Exit:
    doors = [way for way in turn.atlas.known_exits(turn.state, turn.state.room) if way.passage.shuts]
    likely = [way for way in doors if turn.state.door(way.passage).open == is_open] or doors
    if last and last.passage.shuts:
        return last
    if len(likely) == 1:
        return likely[0]
    raise Refused(f"Which door? Say {listing((w.name for w in likely), 'or')}." if likely else "There is no door here.")


def _off_the_map(turn: Turn, typed: str, unless_told: dict[str, Any]) -> Exit:
    facts, name = described(turn, typed)
    if name and (known := exit_named(turn, name)):
        return _as_now_told(turn, known, facts or unless_told)
    if facts.keys() & {"stuck", "locked", "barred", "kind"}:
        unless_told = {}
    # An unnamed door that the party never went through is forgotten when the next is tried.
    ways = turn.atlas.passages(turn.state, turn.state.room)
    forgotten = [w.id for w in ways if not (name or w.side or w.name or w.secret or w.end in turn.state.visited)]
    passage = Passage(turn.state.room, "", **(unless_told | facts | labelled(name)))
    return add_exit(turn, passage, replaces=next(iter(forgotten), ""))


def _as_now_told(turn: Turn, way: Exit, facts: dict[str, Any]) -> Exit:
    """A door that has only been listened at is whatever the referee next says that it is."""
    passage = way.passage
    untried = passage.id in turn.state.passages and passage.id not in turn.state.doors and passage.shuts
    if not (facts and untried and door_as_written(passage).stuck is None):
        return way
    turn.emit(PassageWritten(replace(passage, **facts)))
    return way._replace(passage=turn.state.passages[passage.id])
