"""Applies edits one after another, and refuses them all if the dungeon would not hold together."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tenfoot.errors import Refused
from tenfoot.formats.document import Mistake
from tenfoot.formats.dungeon_toml import dungeon_mistakes
from tenfoot.formats.editing import entries, parts, placing, rooms
from tenfoot.model import edits as e
from tenfoot.model.dungeon import Dungeon
from tenfoot.words import capital

_MOST_TOLD = 3

_EDITORS: dict[type, Callable[[Dungeon, Any], tuple[Dungeon, str]]] = {
    e.RevisePart: parts.revise,
    e.AddPart: parts.add,
    e.RemovePart: parts.remove,
    e.SplitEntry: entries.split,
    e.MarkAloud: entries.mark_aloud,
    e.AcceptSuggestion: entries.accept,
    e.MergeRooms: rooms.merge,
    e.RenumberRoom: rooms.renumber,
    e.PlaceRoom: placing.place,
    e.SetPicture: placing.set_picture,
}
"""Each gives the dungeon, and what was done in a few words."""


class Edited(NamedTuple):
    dungeon: Dungeon
    summary: str


def edited(dungeon: Dungeon, edits: Sequence[e.Edit]) -> Edited:
    result, done = dungeon, []
    for edit in edits:
        result, words = _EDITORS[type(edit)](result, edit)
        done.append(words)
    if mistakes := _new_mistakes(dungeon, result):
        reasons = (f"{_place_of(result, one)}: {one.message}" for one in mistakes[:_MOST_TOLD])
        raise Refused(" ".join(map(capital, reasons)), code="not_understood")
    done = list(dict.fromkeys(done))
    more = [f"and {len(done) - _MOST_TOLD} more"] if len(done) > _MOST_TOLD else []
    return Edited(result, capital("; ".join([*done[:_MOST_TOLD], *more])))


def _new_mistakes(before: Dungeon, after: Dungeon) -> list[Mistake]:
    """Play can add what a file could not hold, and that must not bar every edit."""
    found = list(dungeon_mistakes(after))
    old = Counter(one.message for one in dungeon_mistakes(before)) if found else Counter()
    new = Counter(one.message for one in found) - old
    return [one for one in found if one.message in new]


def _place_of(dungeon: Dungeon, mistake: Mistake) -> str:
    match mistake.place:
        case ("room", int(at), *_):
            return f"room {dungeon.rooms[at].id}".strip()
        case ("passage", int(at), *_):
            return rooms.way_title(dungeon.passages[at])
        case ("level", int(at), *_):
            return f"level {dungeon.levels[at].number}"
        case ("tables", name, *_):
            return f"the table {name}"
    return "the dungeon"
