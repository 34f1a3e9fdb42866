"""Who is left in a lair, and who lives near the party."""

from tenfoot.dice.notation import parse
from tenfoot.model.dungeon import Occupants, Room
from tenfoot.procedures.core.situation import Situation

_NEAREST = 3


def left_in(now: Situation, lair: str) -> int | None:
    """The most that a lair could still send out. None if it has no occupants to go by."""
    site, written = now.state.site, now.atlas.room(now.state, lair).occupants
    if lair in site.occupants:
        return site.occupants[lair][0].number
    if written is None:
        return None
    return max(0, parse(written.number or "1").bounds()[1] - site.losses.get(lair, 0))


def is_wiped_out(now: Situation, lair: str) -> bool:
    return bool(lair) and left_in(now, lair) == 0


def rooms_near_party(now: Situation) -> list[Room]:
    """Those within two steps."""
    near = {room.id: room for _, room in now.atlas.neighbours(now.state, now.state.site.room)}
    near |= {far.id: far for room in list(near) for _, far in now.atlas.neighbours(now.state, room)}
    return list(near.values())


def neighbours_of_party(now: Situation) -> list[tuple[Room, Occupants]]:
    """The nearest few occupied rooms, however far off they are."""
    state = now.state
    rooms, seen, found = [now.room], {state.site.room}, list[tuple[Room, Occupants]]()
    for room in rooms:
        for _, other in now.atlas.neighbours(state, room.id):
            if other.id not in seen:
                seen.add(other.id)
                rooms.append(other)
                if other.occupants and now.atlas.occupied(state, other):
                    found.append((other, other.occupants))
        if len(found) >= _NEAREST:
            break
    return found[:_NEAREST]
