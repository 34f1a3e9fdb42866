"""What the party has left undone in the rooms on its map, and what waits for it unseen."""

from collections.abc import Iterator

from tenfoot.model.dungeon import OUTSIDE, Room
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.recap.lines import RecapLine, listed
from tenfoot.views.recap.standing import timer_left
from tenfoot.views.sites import restocking_view
from tenfoot.views.view_building import timer_view
from tenfoot.words import count, listing


def loose_ends(now: Situation) -> list[RecapLine]:
    state, known = now.state, now.knowledge
    rooms = [now.atlas.room(state, room) for room in state.site.visited if known.room_key(room)]
    lines = listed("Ways not taken", (_in(now, room, _ways_not_taken(now, room)) for room in rooms))
    if not now.referee:
        return lines
    return [
        *lines,
        *listed("Missed", (_in(now, room, _missed(now, room)) for room in rooms), secret=True),
        *listed("Left lying", (_in(now, room, _left_lying(now, room)) for room in rooms)),
        *listed(
            "Secret timers", (timer_left(timer_view(now, one)) for one in known.timers() if one.secret), secret=True
        ),
        *listed("A restocking waits", _restocking(now), secret=True),
        *listed("The hunt", ["the party is hunted" if state.hunted else ""], secret=True),
    ]


def _restocking(now: Situation) -> Iterator[str]:
    if proposal := restocking_view(now):
        yield from (f"{row.monsters} in {row.title}" for row in proposal.rooms)
        yield f"{count(len(proposal.doors), 'door')} to shut" if proposal.doors else ""


def _in(now: Situation, room: Room, things: Iterator[str]) -> str:
    named = listing(things)
    return named and f"{named} in {now.knowledge.room_title(room)}"


def _ways_not_taken(now: Situation, room: Room) -> Iterator[str]:
    site, known = now.state.site, now.knowledge
    for way in known.exits(room.id):
        if way.known and way.passage.id not in site.walked and way.passage.beyond(room.id) != OUTSIDE:
            held = known.exit(way).held
            yield f"{way.title} ({listing(held)})" if held else way.title


def _missed(now: Situation, room: Room) -> Iterator[str]:
    state, atlas, found = now.state, now.atlas, now.state.site.found
    yield from (way.title for way in atlas.exits(state, room.id) if not way.known)
    yield from (f"a trap ({trap.trap.name})" for trap in atlas.traps(state, room) if trap.id not in found)
    yield from (item.name for key, item in atlas.items(state, room).items() if item.hidden and key not in found)
    features = atlas.features(room).items()
    yield from (one.name for key, one in features if one.hidden and one.is_handled and key not in found)


def _left_lying(now: Situation, room: Room) -> Iterator[str]:
    things = now.atlas.items_in_sight(now.state, room).values()
    return (item.name for item in things if item.coins or item.value)
