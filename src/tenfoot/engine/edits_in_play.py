"""Turns the editor's edits, which go by the referee's numbers, into a change to the dungeon in play."""

from collections.abc import Callable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.edits import Edit, MergeRooms, RemovePart, RenumberRoom
from tenfoot.model.orders import ChangeDungeon
from tenfoot.model.renumbering import renumbered
from tenfoot.model.standing import claim, file_ids, passage_file_ids, standing_dungeon
from tenfoot.model.state import State

Editor = Callable[[Dungeon, Sequence[Edit]], tuple[Dungeon, str]]
"""Gives the edited dungeon, and what was done in a few words."""


def dungeon_to_edit(atlas: Atlas, state: State) -> Dungeon:
    """As it stands, with the referee's own numbers and names."""
    dungeon = _standing(atlas, state)
    return renumbered(dungeon, file_ids(state, dungeon), passage_file_ids(dungeon))


def change_for(atlas: Atlas, state: State, edits: Sequence[Edit], editor: Editor) -> ChangeDungeon:
    before = _standing(atlas, state)
    numbers, passages = file_ids(state, before), passage_file_ids(before)
    shown, summary = editor(renumbered(before, numbers, passages), edits)
    ids = _ids_in_play(numbers, edits, shown)
    after = renumbered(shown, ids, {file_id: way for way, file_id in passages.items()})
    # What was only supposed of a crawl with no dungeon is stored with the first edit.
    change = DungeonChange.between(replace(before, start=atlas.dungeon.start, partial=atlas.dungeon.partial), after)
    # A number that was made up for the editor is kept too, or it might pass to another room.
    called = {room: atlas.number(state, room) or state.site.visited.get(room) for room in ids.values()}
    new_numbers = {room: number for number, room in ids.items() if number != called[room]}
    return ChangeDungeon(change, new_numbers, summary)


def _standing(atlas: Atlas, state: State) -> Dungeon:
    dungeon, called = standing_dungeon(atlas, state), state.site.called
    rooms = (replace(room, heading=called.get(room.id, ("", ""))[1] or room.heading) for room in dungeon.rooms)
    return replace(dungeon, rooms=tuple(rooms), partial=dungeon.partial or not atlas.rooms)


def _ids_in_play(numbers: dict[str, str], edits: Sequence[Edit], after: Dungeon) -> dict[str, str]:
    """The id in play of each room, by its number once the edits are done. A new room takes no other's."""
    ids = {number: room for room, number in numbers.items()}
    for edit in edits:
        match edit:
            case RenumberRoom(room, to) if room in ids:
                ids[to.strip()] = ids.pop(room)
            case MergeRooms(room) | RemovePart(("room", str(room))):
                ids.pop(room, None)
    taken = {room.casefold() for room in numbers}
    return {
        room.id: ids.get(room.id) or claim(chain([room.id], (f"{room.id}~{n}" for n in count(2))), taken)
        for room in after.rooms
    }
