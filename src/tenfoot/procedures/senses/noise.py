"""Noise made, and noise that there is to hear."""

from tenfoot.model.dungeon import Room
from tenfoot.model.events.encounters import NoiseMade
from tenfoot.model.orders import MakeNoise
from tenfoot.model.tables import Monster
from tenfoot.procedures.core.context import Context
from tenfoot.words import singular


def make_noise(ctx: Context, *, din: bool = False) -> None:
    """Make the turn loud. A din is worse, and calls an extra check under any rules."""
    state = ctx.state
    if state.party.outside or silenced(ctx, ctx.room):
        return
    if not state.party.loud:
        ctx.emit(NoiseMade())
    if ctx.rules.meeting.noise_alerts:
        for _, room in ctx.atlas.neighbours(state, state.site.room):
            alert(ctx, room)
    if not state.encounter and state.party.living():
        ctx.rules.encounters.noise(ctx, din=din)


def shout(ctx: Context, order: MakeNoise) -> None:
    ctx.announce("The party makes a noise.")
    make_noise(ctx)


def alert(ctx: Context, room: Room) -> None:
    """Whoever is in the room can no longer be surprised."""
    if ctx.atlas.occupied(ctx.state, room) and not ctx.marked(f"alert/{room.id}"):
        ctx.mark(f"alert/{room.id}")
        ctx.tell_referee(f"Whoever is in {room.kind} {room.id} has heard, and is ready.")


def silenced(ctx: Context, room: Room) -> bool:
    return room.silenced or any(t.effect == "silence" and t.room == room.id for t in ctx.state.party.timers)


def stirring(ctx: Context, room: Room) -> str:
    """What the room's occupants sound like, if they make any sound."""
    if not (room.occupants and ctx.atlas.occupied(ctx.state, room)):
        return ""
    monster = monster_named(ctx, room.occupants.monster)
    return "" if room.occupants.ambush or monster.silent else room.occupants.doing or monster.sound


def monster_named(ctx: Context, name: str) -> Monster:
    """The dungeon's monster of that name, or the ruleset's, or one of which nothing is known."""
    for key in (name.lower(), singular(name.lower())):
        if monster := ctx.atlas.dungeon.monsters.get(key) or ctx.rules.monsters.get(key):
            return monster
    return Monster()
