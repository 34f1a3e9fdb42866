"""What a room's words suggest, in a few words of our own."""

from typing import NamedTuple

from tenfoot.model.atlas import shown_number
from tenfoot.model.dungeon import Dungeon, Item, Occupants, Passage, Room, Suggestion, TrapPlace
from tenfoot.model.edits import AcceptSuggestion
from tenfoot.model.monsters import Group
from tenfoot.model.trap_places import places_in, thing_meant, ways_meant
from tenfoot.words import capital, definite, indefinite, plural

_IN_THE_ROOM = "on crossing the room"


class ShownSuggestion(NamedTuple):
    title: str
    accept: AcceptSuggestion | None
    """None if it is for one of several doors, so that one of the `choices` must be made."""
    choices: tuple[tuple[str, AcceptSuggestion], ...] = ()
    """The other places where a trap could go, each with its label."""


def shown_suggestion(dungeon: Dungeon, room: Room, nth: int) -> ShownSuggestion:
    one, accept = room.suggestions[nth], AcceptSuggestion(room.id, nth)
    if not one.trap:
        return ShownSuggestion(suggestion_title(one), accept)
    where = _where(dungeon, room, one.on) if one.on else _IN_THE_ROOM
    choices = {_where(dungeon, room, to): AcceptSuggestion(room.id, nth, to) for to in places_in(dungeon, room)}
    choices[_IN_THE_ROOM] = AcceptSuggestion(room.id, nth, in_room=True)
    is_open = one.on and not one.on.thing and ways_meant(dungeon, room, one.on)[1:]
    others = tuple((capital(label), edit) for label, edit in choices.items() if label != where)
    return ShownSuggestion(f"{suggestion_title(one)}, {where}", None if is_open else accept, others)


def suggestion_title(suggestion: Suggestion) -> str:
    if trap := suggestion.trap:
        return f"Trap: {trap.name}" + (f" ({trap.effect.damage})" if trap.effect and trap.effect.damage else "")
    if way := suggestion.passage:
        return capital(_way(way))
    if group := suggestion.occupants:
        return f"Monsters: {group_title(group)}"
    return _thing(suggestion.item) if suggestion.item else ""


def group_title(group: Group) -> str:
    return f"{group.number} {group.monster if group.number == '1' else plural(group.monster)}"


def _thing(item: Item) -> str:
    if item.magical:
        return f"Magic item: {item.lore or item.name}"
    worth = f", worth {item.value:,}" if item.value else f", {item.coins:,} coins" if item.coins else ""
    return f"Thing: {item.name}{worth}"


def _way(way: Passage) -> str:
    words = ("secret" if way.secret else "", "locked" if way.locked else "", way.kind, way.side)
    return " ".join(filter(None, words)) + (f", to {way.end}" if way.end else "")


def group_marks(group: Occupants) -> list[str]:
    """Whatever keeps the party from meeting them as they are."""
    marks = {"asleep": group.asleep, "hidden": group.hidden, f"seen as {group.disguise}": group.disguise}
    return [mark for mark, holds in marks.items() if holds]


def _where(dungeon: Dungeon, room: Room, place: TrapPlace) -> str:
    if place.thing:
        item = thing_meant(room, place)
        return f"on {definite(item.name) if item else indefinite(place.thing)}"
    ways = ways_meant(dungeon, room, place)
    if ways[1:]:
        return "on one of the doors"
    side = ways[0].side_from(room.id) if ways else place.side
    door = " ".join(filter(None, (side, "secret" if place.secret else "", "door")))
    end = ways[0].beyond(room.id) if ways else place.room
    name = next((one.referees_name for one in dungeon.rooms if one.id == end), "")
    leads = end and f" to {shown_number(end, name) or name}"
    if not ways:
        return f"on a new {door}{leads}"
    return f"on {definite(door) if ways[0].shuts else indefinite(door)}{leads}"
