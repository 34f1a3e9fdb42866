"""A crawl's dungeon with all that was added in play, in a form that a dungeon file can hold."""

from itertools import chain, count

from msgspec.structs import replace

from tenfoot.formats.dungeon_toml import completed
from tenfoot.formats.effect_check import effects_in
from tenfoot.model.atlas import Atlas, is_unmapped
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Item, Passage, Room
from tenfoot.model.renumbering import renumbered
from tenfoot.model.standing import claim, file_ids, passage_file_ids, standing_dungeon
from tenfoot.model.state import State


def has_dungeon(atlas: Atlas, state: State) -> bool:
    """Whether there is a map, or the referee has put something in a room or given one the book's number or name."""
    return bool(atlas.rooms or state.site.rooms or state.site.called)


def played_dungeon(atlas: Atlas, state: State) -> Dungeon:
    """It is ready for a new party: nothing in it is found, taken, sprung or slain."""
    dungeon = standing_dungeon(atlas, state, unseen_too=True)
    ways = dungeon.passages
    if not atlas.rooms and not any(OUTSIDE in (way.start, way.end) for way in ways):
        ways = (*ways, Passage(atlas.start, OUTSIDE, kind="opening"))
    dungeon = replace(dungeon, rooms=tuple(_room(state, room) for room in dungeon.rooms), passages=ways)
    named = {getattr(effect, "passage", "") for _, effect in effects_in(dungeon)}
    passages = {way: file_id if way in named else "" for way, file_id in passage_file_ids(dungeon).items()}
    return completed(renumbered(dungeon, file_ids(state, dungeon), passages))


def _room(state: State, room: Room) -> Room:
    _, name = state.site.called.get(room.id, ("", ""))
    unseen = is_unmapped(room.id) and room.id not in state.site.visited
    note = room.note or ("The party never came here." if unseen else "")
    return replace(room, name=name or room.name, note=note, items=_named_apart(room.items))


def _named_apart(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """In play a hidden thing may share its name with one in sight, which a file does not allow."""
    taken = set[str]()

    def renamed(item: Item) -> Item:
        return replace(item, name=claim(chain([item.name], (f"{item.name} {n}" for n in count(2))), taken))

    return tuple(map(renamed, items))
