"""Finds, adds, replaces and removes a dungeon's members, and mends whatever named them."""

from typing import Any

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.editing import rooms
from tenfoot.formats.editing.checking import checked
from tenfoot.model.dungeon import Dungeon, Faction, KeySection, Level, Passage, Room
from tenfoot.model.edits import Address
from tenfoot.model.monsters import Monster
from tenfoot.model.tables import Table

Member = Room | Passage | Level | KeySection | Table | Monster | Faction

KINDS: dict[str | int, type[Member]] = {
    "room": Room,
    "passage": Passage,
    "level": Level,
    "section": KeySection,
    "tables": Table,
    "monsters": Monster,
    "factions": Faction,
}
_NAMED = ("tables", "monsters", "factions")


def missing() -> Refused:
    return Refused("The dungeon has no such part. It may have been removed since.", code="unknown_name")


def member_at(dungeon: Dungeon, at: Address) -> Member:
    found: Member | None = None
    match at:
        case ("room", room):
            found = rooms.room_of(dungeon, str(room))
        case ("passage", passage):
            found = next((way for way in dungeon.passages if way.id == passage), None)
        case ("level", int(number)):
            found = next((level for level in dungeon.levels if level.number == number), Level(number))
        case ("section", int(nth)) if 0 <= nth < len(dungeon.sections):
            found = dungeon.sections[nth]
        case (str(kind), str(name)) if kind in _NAMED:
            found = getattr(dungeon, kind).get(_key(name))
    if found is None:
        raise missing()
    return found


def title_of(member: Member, key: str | int) -> str:
    match member:
        case Room():
            return f"room {member.id}"
        case Passage():
            return rooms.way_title(member)
        case Level():
            return f"level {member.number}"
        case KeySection():
            return f"the section {member.name}"
    return f"the {type(member).__name__.lower()} {key}"


def is_new(dungeon: Dungeon, at: Address) -> bool:
    """Whether the address is that of a member which is yet to be added."""
    match at:
        case (kind,):
            return kind in KINDS and kind not in _NAMED
        case (str(kind), str(name)) if kind in _NAMED:
            return _key(name) not in getattr(dungeon, kind)
    return False


def added(dungeon: Dungeon, at: Address, keys: dict[str, Any]) -> tuple[Dungeon, str]:
    member = checked(KINDS[at[0]], keys)
    match member:
        case Room():
            dungeon = rooms.with_new_room(dungeon, member)
        case Passage():
            dungeon = rooms.with_new_way(dungeon, member)
        case Level():
            if any(level.number == member.number for level in dungeon.levels):
                raise Refused(f"There is a level {member.number} already.", code="name_taken")
            dungeon = rooms.with_level(dungeon, member)
        case KeySection():
            _must_be_free(dungeon, member)
            dungeon = replace(dungeon, sections=(*dungeon.sections, member))
        case _:
            if not _key(str(at[1])):
                raise Refused("Give it a name.", code="not_understood")
            dungeon = _with_named(dungeon, at, member)
    return dungeon, f"added {title_of(member, at[-1])}"


def replaced(dungeon: Dungeon, at: Address, new: Member) -> Dungeon:
    match member_at(dungeon, at), new:
        case Room() as old, Room():
            if old.id != new.id:
                raise Refused("Renumber the room to give it another number.", code="not_understood")
            return rooms.with_room(dungeon, new if new.level == old.level else rooms.moved_off_its_picture(old, new))
        case Passage() as old, Passage():
            new = replace(new, id=new.id or old.id)
            if {old.start, old.end} != {new.start, new.end} and old.side == new.side:
                new = rooms.measured_in(dungeon, new)
            return replace(dungeon, passages=tuple(new if way is old else way for way in dungeon.passages))
        case Level() as old, Level():
            if (old.number, old.picture) != (new.number, new.picture):
                raise Refused("A level's number stays, and its picture is chosen on the map.", code="not_understood")
            return rooms.with_level(dungeon, new)
        case KeySection() as old, KeySection():
            if old.name != new.name:
                _must_be_free(dungeon, new)
            sections = tuple(new if section is old else section for section in dungeon.sections)
            return _with_section_renamed(replace(dungeon, sections=sections), old.name, new.name)
    return _with_named(dungeon, at, new)


def removed(dungeon: Dungeon, at: Address) -> tuple[Dungeon, str]:
    match old := member_at(dungeon, at):
        case Room():
            dungeon = rooms.without_room(dungeon, old.id)
        case Passage():
            dungeon = replace(dungeon, passages=tuple(way for way in dungeon.passages if way is not old))
        case Level():
            if any(room.level == old.number for room in dungeon.rooms):
                raise Refused(f"Level {old.number} has rooms. Move or delete them first.", code="not_understood")
            dungeon = replace(dungeon, levels=tuple(level for level in dungeon.levels if level is not old))
        case KeySection():
            sections = tuple(section for section in dungeon.sections if section is not old)
            dungeon = _with_section_renamed(replace(dungeon, sections=sections), old.name, "")
        case Table():
            dungeon = _without_table(_with_named(dungeon, at, None), _key(str(at[1])))
        case _:
            dungeon = _with_named(dungeon, at, None)
    return dungeon, f"removed {title_of(old, at[1])}"


def _key(name: str) -> str:
    return name.strip().lower()


def _with_named(dungeon: Dungeon, at: Address, member: Member | None) -> Dungeon:
    kind, name = map(str, at)
    named = getattr(dungeon, kind) | {_key(name): member}
    return replace(dungeon, **{kind: {key: one for key, one in named.items() if one is not None}})


def _must_be_free(dungeon: Dungeon, new: KeySection) -> None:
    if not new.name or any(section.name == new.name for section in dungeon.sections):
        raise Refused("Each section needs a name of its own.", code="name_taken")


def _with_section_renamed(dungeon: Dungeon, old: str, new: str) -> Dungeon:
    return replace(
        dungeon, rooms=tuple(replace(room, section=new) if room.section == old else room for room in dungeon.rooms)
    )


def _without_table(dungeon: Dungeon, name: str) -> Dungeon:
    """Wherever it was the encounter table, there is then none."""

    def without(place: Any) -> Any:
        return replace(place, table="") if place.table.lower() == name else place

    whole: Dungeon = without(dungeon)
    return replace(whole, levels=tuple(map(without, whole.levels)), rooms=tuple(map(without, whole.rooms)))
