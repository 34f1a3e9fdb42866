"""What the party notices without asking: sounds, glows, smells and draughts."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.notices.exploring import DraughtOffered
from tenfoot.model.events.places import Sensed
from tenfoot.model.events.table import Noted
from tenfoot.model.fields import Amount, Sides, Turns, about
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Tell
from tenfoot.model.state import State
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import Arriving, TurnClosing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.fights.base import forgo_attack
from tenfoot.procedures.party import private_notes
from tenfoot.procedures.senses.noise import silenced_by_spells, stirring

_NOTICED = {name: Mark(name, known_to="referee") for name in ("smell", "glow", "sound", "stirring", "air")}
"""Whether a cue has been given. Its key names where it comes from, which the party may not know."""
STIRRING = _NOTICED["stirring"]


class Cues(Settings, frozen=True):
    sound: Annotated[Turns, about("The chance to catch a distant sound in a quiet turn. 0 is none.")] = 0
    sound_die: Annotated[Sides, about("The die for catching a distant sound.")] = 4
    sound_rooms: Annotated[Turns, ruling("How many rooms away a sound carries.")] = 2
    glow_feet: Annotated[Amount, about("How far a glow shows round corners. In a straight line it has no limit.")] = 60
    air: Annotated[
        Literal["offer", "tell", "off"], about("Whether a draught is offered to the referee, told, or left out.")
    ] = "off"

    def explain(self) -> RuleTexts:
        if self.sound:
            chance = f"{self.sound}-in-{self.sound_die}"
            yield "cues.sound", f"In a quiet turn, {chance} to catch a sound from within {self.sound_rooms} rooms."
        yield "cues.light", f"A glow ahead is seen with no roll, from {self.glow_feet} feet or more."
        yield "cues.smell", "A smell in the room is noticed with no roll."
        if self.air != "off":
            told = "offered to the referee, who may tell it" if self.air == "offer" else "told to the party"
            yield "cues.air", f"A draught that hints at a secret door or a great chamber is {told}."


def on_arriving(ctx: Context, moment: Arriving) -> None:
    if ctx.describes and moment.mapping:
        _smell_and_glow(ctx, moment.room)


def feel_air(ctx: Context, moment: Arriving) -> None:
    air = ctx.rules.cues.air
    if air == "off" or not moment.mapping:
        return
    for cue in _draughts(ctx, moment.room):
        if air == "tell" or (air == "offer" and ctx.solo):
            _sense(ctx, cue)
        elif air == "offer":
            ctx.hint(DraughtOffered(str(cue.sense), cue.words, cue.bearing), cue.key, of_site=True)


def _smell_and_glow(ctx: Context, room: Room) -> None:
    if room.smell:
        _sense(ctx, Sensed(_key(ctx.state, "smell", room.id), sense="smell", words=room.smell, bearing="here"))
    if room.glow:
        _sense(ctx, Sensed(_key(ctx.state, "glow", room.id, room.id), sense="glow", words=room.glow, bearing="here"))
    for cue in _glows(ctx, room):
        _sense(ctx, cue)


def tell(ctx: Context, order: Tell) -> None:
    """Pass something on to the players: the referee's own words, or the draught on offer."""
    if order.to:
        private_notes.whisper(ctx, order)
        return
    if order.text:
        ctx.emit(Noted(order.text, public=True))
        if order.done_by:
            forgo_attack(ctx, member(ctx, order.done_by))
        return
    draughts = list(_draughts(ctx, ctx.room))
    if not draughts:
        raise Refused(
            "No cue is on offer here.", code="nothing_there", typing='To tell the players something, say "tell TEXT".'
        )
    _sense(ctx, draughts[0])


def overhear(ctx: Context, moment: TurnClosing) -> None:
    """A quiet party may catch a distant sound."""
    if moment.loud or not ctx.describes:
        return
    described = ctx.state.site.room in ctx.atlas.rooms or ctx.state.site.rooms
    if described and (sound := _nearest_sound(ctx)) and ctx.exploring and catches_sound(ctx):
        _sense(ctx, sound)


def catches_sound(ctx: Context) -> bool:
    rule = ctx.rules.cues
    return ctx.under(
        f"d{rule.sound_die}", rule.sound, RollReason("cue", "cues.sound", secret=True, nth=ctx.state.turn, scenery=True)
    )


def _key(state: State, mark: str, *about: object) -> str:
    return _NOTICED[mark].key(state, about)


def _sense(ctx: Context, cue: Sensed) -> None:
    if cue.key not in ctx.state.marks:
        ctx.emit(cue)


def _nearest_sound(ctx: Context) -> Sensed | None:
    """Of those that the party has not yet caught."""
    state, here = ctx.state, ctx.room
    hushed = silenced_by_spells(state) if state.party.timers else ()
    if here.silenced or here.id in hushed:
        return None
    for key, room, bearing, occupants in ctx.atlas.cached(
        _sources, state, here.id, ctx.rules.cues.sound_rooms, *hushed
    ):
        if key not in state.marks and (sound := stirring(ctx, room) if occupants else room.sound):
            return Sensed(key, sense="sound", words=sound, bearing=bearing)
    level = ctx.atlas.level(here)
    if level.sound and (key := _key(state, "sound", "level", level.number)) not in state.marks:
        return Sensed(key, sense="sound", words=level.sound, bearing="far")
    return None


def _sources(atlas: Atlas, state: State, start: str, reach: int, *hushed: str) -> Sequence[tuple[str, Room, str, bool]]:
    """Each sound that could carry here: its key, its room, which way that lies, and whether it is the occupants'."""
    here, sources = atlas.room(state, start), []
    seen, waiting = {start, *hushed}, deque([(here, "here", 0)])
    while waiting:
        room, bearing, rooms = waiting.popleft()
        if room.occupants and room is not here:
            sources.append((_key(state, "stirring", room.id), room, bearing, True))
        if room.sound:
            sources.append((_key(state, "sound", room.id), room, bearing, False))
        if rooms >= reach:
            continue
        for way, other in atlas.neighbours(state, room.id):
            if not (other.id in seen or way.thick or other.silenced):
                seen.add(other.id)
                toward = way.side_from(room.id) if room is here else bearing
                if other.kind == "corridor":  # It does not count towards the reach.
                    waiting.appendleft((other, toward, rooms))
                else:
                    waiting.append((other, toward, rooms + 1))
    return sources


def _glows(ctx: Context, here: Room) -> list[Sensed]:
    state, seen = ctx.state, {here.id}
    paths, glows = [(here, "", 0)], []
    for room, heading, feet in paths:
        for way, other in ctx.atlas.neighbours(state, room.id):
            if other.id in state.site.visited or other.id in seen or not _lets_light_by(state, way):
                continue
            side, far = way.side_from(room.id), feet + ctx.atlas.length(state, way)
            if room is here or side == heading or far <= ctx.rules.cues.glow_feet:
                seen.add(other.id)
                paths.append((other, heading or side, far))
                if other.glow:
                    key = _key(state, "glow", other.id)
                    glows.append(Sensed(key, sense="glow", words=other.glow, bearing=heading or side))
    return glows


def _lets_light_by(state: State, way: Passage) -> bool:
    return (way.kind != "door" or state.site.door(way).open) and state.site.knows(way)


def _draughts(ctx: Context, room: Room) -> Iterator[Sensed]:
    state = ctx.state
    if room.air and (key := _key(state, "air", room.id)) not in state.marks:
        yield Sensed(key, sense="air", words=room.air, bearing="here")
    for way in ctx.atlas.cached(_draughty_ways, state, room.id):
        if not state.site.knows(way) and (key := _key(state, "air", room.id, way.id)) not in state.marks:
            yield Sensed(key, sense="draught", bearing=way.side_from(room.id))


def _draughty_ways(atlas: Atlas, state: State, room: str) -> Sequence[Passage]:
    return [way for way in atlas.passages(state, room) if way.draught]
