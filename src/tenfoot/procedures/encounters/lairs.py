"""Who is left in a lair, and who lives near the party."""

from tenfoot.dice.notation import parse
from tenfoot.model.dungeon import Occupants, Room
from tenfoot.model.state.site import group_key
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.bestiary import look_up

_NEAREST = 3


def place_in(now: Situation, lair: str, monster: str) -> int | None:
    """Which of a lair's written groups is of this monster."""
    for nth, group in enumerate(now.atlas.room(now.state, lair).groups):
        if group.monster == monster or look_up(now, group.monster).name.lower() == look_up(now, monster).name.lower():
            return nth
    return None


def left_in(now: Situation, lair: str, nth: int) -> int | None:
    """The most that one of a lair's groups could still send out. None if it has no occupants to go by."""
    site, written = now.state.site, now.atlas.room(now.state, lair).groups
    if lair in site.occupants:
        return next((group.number for group in site.occupants[lair] if group.nth == nth), 0)
    if nth >= len(written):
        return None
    return max(0, parse(written[nth].number or "1").bounds()[1] - site.losses.get(group_key(lair, nth), 0))


def is_wiped_out(now: Situation, lair: str, monster: str) -> bool:
    """Whether a lair has no more of a monster to send. One that it does not list counts as its first group."""
    return bool(lair) and left_in(now, lair, place_in(now, lair, monster) or 0) == 0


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
                    found.append((other, next(iter(now.atlas.awake(state, other).values()), other.groups[0])))
        if len(found) >= _NEAREST:
            break
    return found[:_NEAREST]
