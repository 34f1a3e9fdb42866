"""What the simulated party sees of itself and its room: the parts of the players' view that it acts on."""

from msgspec import Struct

from tenfoot.model.events.places import SeenExit
from tenfoot.procedures.core.situation import Situation
from tenfoot.views.view import CharacterView, LightView, TimerView, character_view, light_views, timer_view


class PartyStatus(Struct, frozen=True):
    """How the party itself stands."""

    turn: int
    room: str
    lit: bool
    characters: list[CharacterView]
    lights: list[LightView]
    timers: list[TimerView]


class Surroundings(Struct, frozen=True):
    corridor: bool
    exits: list[tuple[SeenExit, str, str]]
    """Each with its side, and the label of the room that it is known to lead to."""
    items: list[str]
    traps: list[str]
    features: list[str]


def party_status(now: Situation) -> PartyStatus:
    state, known = now.state, now.knowledge
    return PartyStatus(
        turn=state.turn,
        room=known.room_key(state.site.room),
        lit=now.rules.light.lit(state),
        characters=[character_view(now, one) for one in state.party.members],
        lights=light_views(now, known, None),
        timers=[timer_view(now, timer) for timer in known.timers()],
    )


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
