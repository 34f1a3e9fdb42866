"""Noise made, and noise that there is to hear."""

from tenfoot.model.dungeon import Room
from tenfoot.model.events.encounters import NoiseMade
from tenfoot.model.orders import MakeNoise
from tenfoot.model.tables import Monster
from tenfoot.procedures.core.context import Turn
from tenfoot.words import singular


def make_noise(turn: Turn, *, din: bool = False) -> None:
    """Make the turn loud. A din is worse, and calls an extra check under any rules."""
    state = turn.state
    if state.outside or silenced(turn, turn.room):
        return
    if not state.loud:
        turn.emit(NoiseMade())
    if turn.rules.meeting.noise_alerts:
        for _, room in turn.atlas.neighbours(state, state.room):
            alert(turn, room)
    if not state.encounter and state.living():
        turn.rules.encounters.noise(turn, din=din)


def shout(turn: Turn, order: MakeNoise) -> None:
    turn.announce("The party makes a noise.")
    make_noise(turn)


def alert(turn: Turn, room: Room) -> None:
    """Whoever is in the room can no longer be surprised."""
    if turn.atlas.occupied(turn.state, room) and not turn.marked(f"alert/{room.id}"):
        turn.mark(f"alert/{room.id}")
        turn.tell_referee(f"Whoever is in {room.kind} {room.id} has heard, and is ready.")


def silenced(turn: Turn, room: Room) -> bool:
    return room.silenced or any(t.effect == "silence" and t.room == room.id for t in turn.state.timers)


def stirring(turn: Turn, room: Room) -> str:
    """What the room's occupants sound like, if they make any sound."""
    if not (room.occupants and turn.atlas.occupied(turn.state, room)):
        return ""
    monster = monster_named(turn, room.occupants.monster)
    return "" if room.occupants.ambush or monster.silent else room.occupants.doing or monster.sound


def monster_named(turn: Turn, name: str) -> Monster:
    """The dungeon's monster of that name, or the ruleset's, or one of which nothing is known."""
    for key in (name.lower(), singular(name.lower())):
        if monster := turn.atlas.dungeon.monsters.get(key) or turn.rules.monsters.get(key):
            return monster
    return Monster()
