"""Noise made, and noise that there is to hear."""

from tenfoot.model.dungeon import Room
from tenfoot.model.events.encounters import NoiseMade
from tenfoot.model.events.notices.exploring import OccupantsAlerted, Shouted
from tenfoot.model.marks import Mark, is_overland
from tenfoot.model.monsters import overlaid
from tenfoot.model.orders import MakeNoise
from tenfoot.model.state import State
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Noise
from tenfoot.procedures.encounters.bestiary import look_up

ALERTED = Mark("alert", known_to="referee")
"""Whether a room's occupants have heard the party."""
OVERHEARD = Mark("aware", known_to="referee")
"""Whether the party has heard a room's occupants. It cannot tell them from any other sound."""


def make_noise(ctx: Context, *, din: bool = False) -> None:
    """Make the turn loud. A din is worse, and calls an extra check under any rules."""
    state = ctx.state
    if is_overland(state) or silenced(ctx, ctx.room):
        return
    if first := not state.party.loud:
        ctx.emit(NoiseMade())
    ctx.happen(Noise(din, first))


def alert_neighbours(ctx: Context, moment: Noise) -> None:
    for _, room in ctx.atlas.neighbours(ctx.state, ctx.state.site.room):
        alert(ctx, room)


def shout(ctx: Context, order: MakeNoise) -> None:
    ctx.announce(Shouted())
    make_noise(ctx)


def alert(ctx: Context, room: Room) -> None:
    """Whoever is in the room can no longer be surprised."""
    if ctx.atlas.occupied(ctx.state, room) and ctx.first_time(ALERTED, room.id):
        ctx.tell_referee(OccupantsAlerted(room.kind, room.id))


def silenced(ctx: Context, room: Room) -> bool:
    return room.silenced or (bool(ctx.state.party.timers) and room.id in silenced_by_spells(ctx.state))


def silenced_by_spells(state: State) -> list[str]:
    """The ids of the rooms."""
    return [timer.room for timer in state.party.timers if timer.effect == "silence"]


def stirring(ctx: Context, room: Room, *, only_noisy: bool = False) -> str:
    """What the room's occupants sound like, if they make any sound."""
    if not (room.occupants and ctx.atlas.occupied(ctx.state, room)):
        return ""
    counted = ctx.state.site.occupants.get(room.id)
    for nth, group in ctx.atlas.awake(ctx.state, room).items():
        monster = overlaid(look_up(ctx, group.monster).monster, group.stats)
        gone = counted is not None and not any(one.number and one.nth == nth for one in counted)
        if not (gone or group.ambush or group.hidden or monster.silent or (only_noisy and not group.noisy)):
            return group.doing or monster.sound
    return ""
