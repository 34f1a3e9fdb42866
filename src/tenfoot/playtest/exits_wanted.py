"""Asks for the exits that a dungeon lacks, as an imported key nearly always does."""

from collections.abc import Sequence

from tenfoot.errors import Refused
from tenfoot.formats.dungeon_walk import DungeonWalk
from tenfoot.model.dungeon import OUTSIDE, Dungeon
from tenfoot.words import count, listing

_MOST_NAMED = 12
_MOST_ASKED_FOR = 40


def rooms_with_no_way_in(dungeon: Dungeon) -> list[str]:
    """Those that no party could reach, by any exit, secret or effect."""
    reached = DungeonWalk(dungeon).reached
    return [room.id for room in dungeon.rooms if room.id not in reached]


def refuse_if_it_has_no_exits(dungeon: Dungeon) -> None:
    """A key in which no two rooms are joined has nothing to play."""
    joined = any(OUTSIDE not in (way.start, way.end) for way in dungeon.passages)
    if dungeon.partial and not joined and (cut_off := rooms_with_no_way_in(dungeon)):
        reason = "A simulated party needs exits to follow, and this key has none."
        raise Refused(f"{reason} {exits_wanted(dungeon, cut_off)}", code="needs_map")


def exits_wanted(dungeon: Dungeon, cut_off: Sequence[str]) -> str:
    """Which rooms need an exit, and where to add them."""
    lacking = f"No exit leads from the way in (room {dungeon.start}) to {rooms_named(cut_off, _MOST_ASKED_FOR)}."
    suggested = [hint.passage for room in dungeon.rooms for hint in room.suggestions if hint.passage]
    ready = sum(bool(way.end) for way in suggested)
    unsure = [room.id for room in dungeon.rooms if any(one.passage and not one.passage.end for one in room.suggestions)]
    steps = [f'take the {count(ready, "exit")} that the text suggests ("Accept all exits")'] if ready else []
    steps += [f"say where the ways out of {rooms_named(unsure)} lead"] if unsure else []
    steps.append(f"add {'the rest' if steps else 'exits'} on each room's page")
    return f"{lacking} In the editor, {', then '.join(steps)}. A dungeon file lists them as passages."


def rooms_named(ids: Sequence[str], most: int = _MOST_NAMED) -> str:
    """As "room 4", or "rooms 4, 5 and 9"."""
    named, rest = ids[:most], ids[most:]
    return f"{'rooms' if ids[1:] else 'room'} {listing([*named, f'{len(rest):,} more'] if rest else named)}"
