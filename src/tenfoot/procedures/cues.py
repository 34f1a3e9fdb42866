"""What the party notices without asking: sounds, glows, smells and draughts."""

from collections import deque
from collections.abc import Iterator
from typing import Annotated, Literal

from tenfoot.errors import Refused
from tenfoot.model import geometry
from tenfoot.model.dungeon import Room
from tenfoot.model.events.places import Sensed
from tenfoot.model.events.table import Noted
from tenfoot.model.fields import Amount, Sides, Turns, about
from tenfoot.model.orders import Tell
from tenfoot.procedures.noise import silenced, stirring
from tenfoot.procedures.settings import Rules, Settings, ruling
from tenfoot.procedures.turn import Turn, Why
from tenfoot.words import sentence


class Cues(Settings, frozen=True):
    sound: Annotated[Turns, about("The chance to catch a distant sound in a quiet turn. 0 is none.")] = 0
    sound_die: Annotated[Sides, about("The die for that chance.")] = 4
    sound_rooms: Annotated[Turns, ruling("How many rooms away a sound carries.")] = 2
    glow_feet: Annotated[Amount, about("How far a glow shows round corners. In a straight line it has no limit.")] = 60
    air: Annotated[
        Literal["offer", "tell", "off"], about("Whether a draught is offered to the referee, told, or left out.")
    ] = "off"

    def explain(self) -> Rules:
        if self.sound:
            chance = f"{self.sound}-in-{self.sound_die}"
            yield "cues.sound", f"In a quiet turn, {chance} to catch a sound from within {self.sound_rooms} rooms."
        yield "cues.light", f"A glow ahead is seen with no roll, from {self.glow_feet} feet or more."
        yield "cues.smell", "A smell in the room is noticed with no roll."
        if self.air != "off":
            told = 'offered to the referee, who may "tell" it' if self.air == "offer" else "told to the party"
            yield "cues.air", f"A draught that hints at a secret door or a great chamber is {told}."


def on_entering(turn: Turn, room: Room) -> None:
    if room.smell:
        _sense(turn, f"smell/{room.id}", f"There is a smell: {room.smell}.")
    if room.glow:
        _sense(turn, f"glow/{room.id}/{room.id}", f"There is a light here: {room.glow}.")
    for key, text in _glows(turn, room):
        _sense(turn, key, text)
    air = turn.rules.cues.air
    for key, text in _draughts(turn, room):
        if air == "tell" or (air == "offer" and turn.state.solo):
            _sense(turn, key, text)
        elif air == "offer":
            turn.hint(key, f'You may "tell" them: {text}')


def tell(turn: Turn, order: Tell) -> None:
    """Pass something on to the players: the referee's own words, or the draught on offer."""
    if order.text:
        turn.emit(Noted(order.text, public=True))
        return
    draughts = list(_draughts(turn, turn.room))
    if not draughts:
        raise Refused('No cue is on offer here. To tell the players something, say "tell TEXT".')
    _sense(turn, *draughts[0])


def overhear(turn: Turn) -> None:
    """A quiet party may catch a distant sound."""
    if turn.rules.cues.sound and turn.charted and (sound := next(_sounds(turn), None)) and catches_sound(turn):
        _sense(turn, *sound)


def catches_sound(turn: Turn) -> bool:
    rule = turn.rules.cues
    return turn.under(f"d{rule.sound_die}", rule.sound, Why("cue", "cues.sound", secret=True, nth=turn.state.turn))


def _sense(turn: Turn, key: str, text: str) -> None:
    if not turn.marked(key):
        turn.emit(Sensed(key, text))


def _sounds(turn: Turn) -> Iterator[tuple[str, str]]:
    """What there is to hear that the party has not yet caught, nearest first."""
    here = turn.room
    if silenced(turn, here):
        return
    for room, bearing in _within_earshot(turn, here):
        for kind, sound in (("stirring", room is not here and stirring(turn, room)), ("sound", room.sound)):
            if sound and not turn.marked(key := f"{kind}/{room.id}"):
                yield key, f"A sound from {bearing}: {sound}."
    level = turn.atlas.level(here)
    if level.sound and not turn.marked(key := f"sound/level/{level.number}"):
        yield key, f"A sound from far off: {level.sound}."


def _within_earshot(turn: Turn, here: Room) -> Iterator[tuple[Room, str]]:
    """Each place that sound can come from, and which way it lies. Corridors do not count as rooms."""
    seen, waiting = {here.id}, deque([(here, "here", 0)])
    while waiting:
        room, bearing, rooms = waiting.popleft()
        yield room, bearing
        for way, other in turn.atlas.neighbours(turn.state, room.id) if rooms < turn.rules.cues.sound_rooms else ():
            if other.id not in seen and not way.thick and not silenced(turn, other):
                seen.add(other.id)
                toward = _bearing(way.side_from(room.id)) if room is here else bearing
                if other.kind == "corridor":
                    waiting.appendleft((other, toward, rooms))
                else:
                    waiting.append((other, toward, rooms + 1))


def _glows(turn: Turn, here: Room) -> Iterator[tuple[str, str]]:
    state, seen = turn.state, {here.id}
    paths = [(here, "", 0)]
    for room, heading, feet in paths:
        for way, other in turn.atlas.neighbours(state, room.id):
            side = way.side_from(room.id)
            clear = (state.door(way).open or way.kind == "portcullis") and (not way.secret or way.id in state.found)
            far = feet + geometry.feet(way, room, other)
            in_view = room is here or side == heading or far <= turn.rules.cues.glow_feet
            if clear and in_view and other.id not in seen and other.id not in state.visited:
                seen.add(other.id)
                paths.append((other, heading or side, far))
                if other.glow:
                    yield f"glow/{other.id}", f"A light shows from {_bearing(heading or side)}: {other.glow}."


def _draughts(turn: Turn, room: Room) -> Iterator[tuple[str, str]]:
    draughts = [(f"air/{room.id}", sentence(f"the air stirs: {room.air}"))] if room.air else []
    for way in turn.atlas.exits(turn.state, room.id):
        if way.passage.draught and not way.known:
            source = _bearing(way.passage.side_from(room.id))
            draughts.append((f"air/{room.id}/{way.passage.id}", f"A faint draught comes from {source}."))
    return ((key, text) for key, text in draughts if not turn.marked(key))


def _bearing(side: str) -> str:
    return {"": "nearby", "up": "above", "down": "below"}.get(side, f"the {side}")
