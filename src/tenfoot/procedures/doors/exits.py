"""Finds the exit that a line means. Off the map it takes the referee's word, and makes one."""

import re
from itertools import count
from typing import Any, get_args

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import IN_PLAY, Passage, Side
from tenfoot.model.events.places import Addition, DoorChosen, PassageWritten
from tenfoot.model.orders import AtDoor, Go, Reveal
from tenfoot.model.party import gear_name
from tenfoot.model.state import State, door_as_written
from tenfoot.procedures.core.context import Context
from tenfoot.words import capital, did_you_mean, find, listing

SIDES: dict[str, Side] = {side: side for side in get_args(Side) if side}
SIDES |= {"n": "north", "e": "east", "s": "south", "w": "west", "u": "up", "d": "down"}
SIDES |= {"ne": "northeast", "se": "southeast", "sw": "southwest", "nw": "northwest"}
_FILLER = frozenset(("the", "a", "at", "to", "through", "door", "lock"))
_WOODS = ("oak", "oaken", "wood", "wooden")
_MOST_UNNAMED = 8
"""The doors with no name that one room remembers."""


def exit_named(ctx: Context, typed: str, *, secret_too: bool = False) -> Exit | None:
    here = ctx.atlas.room_exits(ctx.state, ctx.state.site.room)
    exits, by_name = (here.every, {way.name: way for way in here.every}) if secret_too else (here.known, here.by_name)
    if typed in SIDES:  # As most names are.
        return by_name.get(SIDES[typed])
    if typed in by_name:
        return by_name[typed]
    words = [SIDES.get(word, word) for word in typed.lower().split()]
    words = [word for word in words if word not in _FILLER] or words
    name = " ".join(words[:-1] if words[1:] and words[-1] == "1" else words)
    if name == "back":
        return next((way for way in exits if way.passage.id == ctx.state.site.came_by), None)
    if name in SIDES:  # "north" is never short for "northeast".
        return by_name.get(name)
    if way := find(name, {side: way for side, way in by_name.items() if side in SIDES}):
        return way
    return find(name, by_name) or find(name, {f"{way.noun} {way.passage.name}".strip(): way for way in exits})


def no_such_exit(ctx: Context, typed: str) -> Refused:
    names = [way.name for way in ctx.atlas.known_exits(ctx.state, ctx.state.site.room)]
    choices = f" The exits are {listing(names)}." if names else " The party knows of no way out of here."
    things = ctx.atlas.items_in_sight(ctx.state, ctx.room).values()
    is_a_thing = any(typed.lower().rpartition(" ")[2] in thing.name.lower() for thing in things)
    hidden = [way for way in ctx.atlas.exits(ctx.state, ctx.state.site.room) if not way.known]
    secret = any(way.name == SIDES.get(typed.lower(), typed.lower()) for way in hidden)
    return Refused(
        f'There is no exit "{typed}" here.{did_you_mean(typed, names)}{choices}',
        "A secret door is there, not yet found." if secret else "",
        code="unknown_name",
        typing='To open a thing, say "take", and to look it over, "search".' if is_a_thing else "",
        remedies=[Reveal(typed)] if secret else [],
    )


def exit_by_id(ctx: Context, passage: str) -> Exit | None:
    return ctx.atlas.room_exits(ctx.state, ctx.state.site.room).by_passage.get(passage) if passage else None


def door_meant(ctx: Context, order: AtDoor, **unless_told: Any) -> Exit:
    """The door to act on. `unless_told` describes it if it has to be made up."""
    last = exit_by_id(ctx, ctx.state.site.last_door)
    if order.again and not order.target:
        if last is None:
            raise Refused(
                "No door has been tried here yet.", code="nothing_there", typing='Name one, or leave out "again".'
            )
        return last if ctx.charted else _as_now_told(ctx, last, unless_told)
    if not ctx.charted:
        way = _off_the_map(ctx, order.target, unless_told)
    elif not _FILLER.issuperset(order.target.lower().split()):
        named = exit_named(ctx, order.target)
        if named is None:
            raise no_such_exit(ctx, order.target)
        way = named
    else:
        way = _obvious(ctx, last, is_open=unless_told.get("open", False))
    remember(ctx, way)
    return way


def must_shut(way: Exit) -> Exit:
    if not way.passage.shuts:
        raise Refused(f"{capital(way.title)} has no door.", code="no_door", remedies=[Go(way.name)])
    return way


def remember(ctx: Context, way: Exit) -> None:
    if ctx.state.site.last_door != way.passage.id:
        ctx.emit(DoorChosen(way.passage.id))


def add_exit(ctx: Context, passage: Passage, added: Addition | None = None, replaces: str = "") -> Exit:
    """Add a passage from the party's room."""
    way = exit_by_id(ctx, add_passage(ctx, passage, added, replaces))
    assert way
    return way


def add_passage(ctx: Context, passage: Passage, added: Addition | None = None, replaces: str = "") -> str:
    """Gives its id. With no far end given, it leads somewhere new."""
    number = _secret_number(ctx) if passage.secret else str(ctx.state.site.passages_added + 1)
    feet = passage.feet or ctx.rules.movement.speed(ctx) or 0
    passage = replace(passage, id=f"{IN_PLAY}{number}", end=passage.end or f"{IN_PLAY}{number}", feet=feet)
    ctx.emit(PassageWritten(passage, replaces=replaces, added=added))
    return passage.id


def described(ctx: Context, typed: str) -> tuple[dict[str, Any], str]:
    """Split words such as "locked iron-bound north" into what they say of a door, and its name."""
    meanings: dict[str, dict[str, Any]] = {
        "stuck": {"stuck": True},
        "locked": {"locked": True},
        "barred": {"barred": "beyond"},
        "portcullis": {"kind": "portcullis"},
        "thick": {"thick": True},
        "unbreakable": {"tool": "whatever the referee allows"},
    }
    meanings |= {name: {"material": name} for name in ctx.rules.doors.bash}
    words, _, tool = f" {typed.lower()}".partition(" needs ")
    facts: dict[str, Any] = {}
    rest = []
    for word in re.sub(r"\biron ?bound\b", "iron-bound", words).split():
        if word in meanings:
            facts |= meanings[word]
        elif word not in _FILLER and not (word in _WOODS and "material" in facts):
            rest.append(word)
    return facts | ({"tool": gear_name(tool)} if tool else {}), " ".join(rest)


def labelled(name: str) -> dict[str, Any]:
    """A new passage's side, if its name is a direction, or else its name."""
    first, _, number = name.partition(" ")
    return {"side": SIDES[first]} if first in SIDES and (not number or number.isdigit()) else {"name": name}


def _secret_number(ctx: Context) -> str:
    numbers = (f"0{number}" for number in count(len(ctx.state.site.passages)))
    return next(number for number in numbers if not ctx.atlas.passage(ctx.state, f"{IN_PLAY}{number}"))


def _obvious(ctx: Context, last: Exit | None, *, is_open: bool) -> Exit:
    doors = [way for way in ctx.atlas.known_exits(ctx.state, ctx.state.site.room) if way.passage.shuts]
    likely = [way for way in doors if ctx.state.site.door(way.passage).open == is_open] or doors
    if last and last.passage.shuts:
        return last
    if len(likely) == 1:
        return likely[0]
    if not likely:
        raise Refused("There is no door here.", code="ambiguous")
    raise Refused("Which door?", code="ambiguous", typing=f"Say {listing((way.name for way in likely), 'or')}.")


def _off_the_map(ctx: Context, typed: str, unless_told: dict[str, Any]) -> Exit:
    facts, name = described(ctx, typed)
    # Those who share a turn at a door with no name are all at the same one.
    if known := exit_named(ctx, name) if name else exit_by_id(ctx, ctx.door_made if ctx.busy else ""):
        return _as_now_told(ctx, known, facts or unless_told)
    if facts.keys() & {"stuck", "locked", "barred", "kind"}:
        unless_told = {}
    passage = Passage(ctx.state.site.room, "", **(unless_told | facts | labelled(name)))
    way = add_exit(ctx, passage, replaces="" if name else _to_forget(ctx))
    ctx.door_made = way.passage.id
    return way


def _to_forget(ctx: Context) -> str:
    """A door with no name that the party left as it found it is forgotten when the next is tried."""
    site = ctx.state.site
    ways = ctx.atlas.passages(ctx.state, site.room)
    unnamed = [way for way in ways if not (way.side or way.name or way.secret or way.end in site.visited)]
    for way in unnamed:
        door = site.door(way)
        if not (door.open or door.spiked or door.work or door.locked != way.locked):
            return way.id
    return unnamed[0].id if len(unnamed) >= _MOST_UNNAMED else ""


def is_untold(state: State, passage: Passage) -> bool:
    """Whether it is a door made in play, which nobody has tried and of which the referee has said nothing."""
    untried = passage.id in state.site.passages and passage.id not in state.site.doors and passage.shuts
    return untried and door_as_written(passage).stuck is None


def _as_now_told(ctx: Context, way: Exit, facts: dict[str, Any]) -> Exit:
    """A door that has only been listened at is whatever the referee next says that it is."""
    passage = way.passage
    if not (facts and is_untold(ctx.state, passage)):
        return way
    ctx.emit(PassageWritten(replace(passage, **facts)))
    return replace(way, passage=ctx.state.site.passages[passage.id])
