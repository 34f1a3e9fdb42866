"""What the party notices without asking: sounds, glows, smells and draughts."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.places import Sensed
from tenfoot.model.events.table import Noted
from tenfoot.model.fields import Amount, Sides, Turns, about
from tenfoot.model.orders import Tell
from tenfoot.model.state import State
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.senses.noise import silenced, stirring
from tenfoot.words import sentence


class Cues(Settings, frozen=True):
    sound: Annotated[Turns, about("The chance to catch a distant sound in a quiet turn. 0 is none.")] = 0
    sound_die: Annotated[Sides, about("The die for that chance.")] = 4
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
            told = 'offered to the referee, who may "tell" it' if self.air == "offer" else "told to the party"
            yield "cues.air", f"A draught that hints at a secret door or a great chamber is {told}."


def on_entering(ctx: Context, room: Room) -> None:
    if room.smell:
        _sense(ctx, f"smell/{room.id}", f"There is a smell: {room.smell}.")
    if room.glow:
        _sense(ctx, f"glow/{room.id}/{room.id}", f"There is a light here: {room.glow}.")
    for key, text in _glows(ctx, room):
        _sense(ctx, key, text)
    air = ctx.rules.cues.air
    for key, text in _draughts(ctx, room):
        if air == "tell" or (air == "offer" and ctx.state.table.solo):
            _sense(ctx, key, text)
        elif air == "offer":
            ctx.hint(key, f'You may "tell" them: {text}')


def tell(ctx: Context, order: Tell) -> None:
    """Pass something on to the players: the referee's own words, or the draught on offer."""
    if order.text:
        ctx.emit(Noted(order.text, public=True))
        return
    draughts = list(_draughts(ctx, ctx.room))
    if not draughts:
        raise Refused('No cue is on offer here. To tell the players something, say "tell TEXT".')
    _sense(ctx, *draughts[0])


def overhear(ctx: Context) -> None:
    """A quiet party may catch a distant sound."""
    if ctx.rules.cues.sound and ctx.charted and (sound := next(_sounds(ctx), None)) and catches_sound(ctx):
        _sense(ctx, *sound)


def catches_sound(ctx: Context) -> bool:
    rule = ctx.rules.cues
    return ctx.under(f"d{rule.sound_die}", rule.sound, RollReason("cue", "cues.sound", secret=True, nth=ctx.state.turn))


def _sense(ctx: Context, key: str, text: str) -> None:
    if not ctx.marked(key):
        ctx.emit(Sensed(key, text))


def _sounds(ctx: Context) -> Iterator[tuple[str, str]]:
    """What there is to hear that the party has not yet caught, nearest first."""
    state, here = ctx.state, ctx.room
    if silenced(ctx, here):
        return
    hushed = [timer.room for timer in state.party.timers if timer.effect == "silence"]
    for key, room, bearing in ctx.atlas.cached(_sources, state, here.id, ctx.rules.cues.sound_rooms, *hushed):
        if key not in state.marks and (sound := room.sound if key.startswith("sound") else stirring(ctx, room)):
            yield key, f"A sound from {bearing}: {sound}."
    level = ctx.atlas.level(here)
    if level.sound and not ctx.marked(key := f"sound/level/{level.number}"):
        yield key, f"A sound from far off: {level.sound}."


def _sources(atlas: Atlas, state: State, start: str, reach: int, *hushed: str) -> Sequence[tuple[str, Room, str]]:
    """The key of each sound that could carry here, its room, and which way that lies. Corridors do not count."""
    here, sources = atlas.room(state, start), []
    seen, waiting = {start, *hushed}, deque([(here, "here", 0)])
    while waiting:
        room, bearing, rooms = waiting.popleft()
        if room.occupants and room is not here:
            sources.append((f"stirring/{room.id}", room, bearing))
        if room.sound:
            sources.append((f"sound/{room.id}", room, bearing))
        for way, other in atlas.neighbours(state, room.id) if rooms < reach else ():
            if not (other.id in seen or way.thick or other.silenced):
                seen.add(other.id)
                toward = _bearing(way.side_from(room.id)) if room is here else bearing
                if other.kind == "corridor":
                    waiting.appendleft((other, toward, rooms))
                else:
                    waiting.append((other, toward, rooms + 1))
    return sources


def _glows(ctx: Context, here: Room) -> Iterator[tuple[str, str]]:
    state, seen = ctx.state, {here.id}
    paths = [(here, "", 0)]
    for room, heading, feet in paths:
        for way, other in ctx.atlas.neighbours(state, room.id):
            if other.id in state.site.visited or other.id in seen or not _lets_light_by(state, way):
                continue
            side, far = way.side_from(room.id), feet + ctx.atlas.length(state, way)
            if room is here or side == heading or far <= ctx.rules.cues.glow_feet:
                seen.add(other.id)
                paths.append((other, heading or side, far))
                if other.glow:
                    yield f"glow/{other.id}", f"A light shows from {_bearing(heading or side)}: {other.glow}."


def _lets_light_by(state: State, way: Passage) -> bool:
    return (not way.secret or way.id in state.site.found) and (way.kind == "portcullis" or state.site.door(way).open)


def _draughts(ctx: Context, room: Room) -> Iterator[tuple[str, str]]:
    if room.air and not ctx.marked(key := f"air/{room.id}"):
        yield key, sentence(f"the air stirs: {room.air}")
    for way in ctx.atlas.passages(ctx.state, room.id):
        unfound = way.secret and way.id not in ctx.state.site.found
        if way.draught and unfound and not ctx.marked(key := f"air/{room.id}/{way.id}"):
            yield key, f"A faint draught comes from {_bearing(way.side_from(room.id))}."


def _bearing(side: str) -> str:
    return {"": "nearby", "up": "above", "down": "below"}.get(side, f"the {side}")
