"""What the simulated party sees of its room: the facts behind the players' view, with none of its words."""

from msgspec import Struct

from tenfoot.model.events.places import SeenExit
from tenfoot.procedures.core.situation import Situation


class Surroundings(Struct, frozen=True):
    corridor: bool
    exits: list[tuple[SeenExit, str, str]]
    """Each with its side, and the label of the room that it is known to lead to."""
    items: list[str]
    traps: list[str]
    features: list[str]


def look_round(now: Situation) -> Surroundings | None:
    """None when the party is outside."""
    if now.state.party.outside:
        return None
    known, room = now.knowledge, now.room
    return Surroundings(
        corridor=room.kind == "corridor",
        exits=[
            (known.exit(way), way.passage.side_from(room.id), known.room_key(known.beyond(way.passage, room.id)))
            for way in known.exits(room.id)
        ],
        items=[item.name for item in known.things(room).values()],
        traps=[trap.trap.name for trap in known.traps(room)],
        features=[feature.name for feature in known.features(room).values()],
    )
