"""Those who live in a room: meeting them, waking them and calling them out."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tenfoot.knowledge import title_of
from tenfoot.model.dungeon import Occupants, Room
from tenfoot.model.events.encounters import LairEmptied, OccupantsRolled, Woke
from tenfoot.model.events.notices.encounters import StillAtPeace
from tenfoot.model.monsters import as_disguise
from tenfoot.model.state import MonsterGroup
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving, Noise
from tenfoot.procedures.encounters import factions, running
from tenfoot.procedures.encounters.drawing import roll_group
from tenfoot.procedures.senses.noise import ALERTED, OVERHEARD
from tenfoot.words import singular


def meet(ctx: Context, moment: Arriving | None = None, *, provoked: bool = False) -> None:
    """If monsters have followed the party in, the occupants join them."""
    state, room = ctx.state, ctx.room
    if not room.occupants or not ctx.atlas.occupied(state, room):
        return
    in_lair = room.lair and ctx.rules.meeting.lair_advantage
    if room.id in state.site.occupants or _are_out(ctx, room):
        _meet_again(ctx, _at_home(ctx, room), in_lair=in_lair, provoked=provoked)
    elif groups := _counted(ctx, room):
        ambush = any(room.groups[group.nth].ambush or room.groups[group.nth].hidden for group in groups)
        ready = in_lair or ambush or bool(ctx.marked(ALERTED, room.id))
        running.meet(ctx, groups, party_aware=bool(ctx.marked(OVERHEARD, room.id)), foes_aware=ready, in_lair=in_lair)


def _meet_again(ctx: Context, survivors: Sequence[MonsterGroup], *, in_lair: bool, provoked: bool) -> None:
    if groups := [group for group in survivors if provoked or not factions.is_at_peace(ctx, group)]:
        running.meet(ctx, groups, party_aware=True, foes_aware=True, in_lair=in_lair)
    elif survivors and ctx.describes:
        ctx.announce(StillAtPeace(title_of((running.as_seen(ctx, group) for group in survivors), PLAYERS)))


def call_from(ctx: Context, room: Room) -> None:
    """Those who are left and awake come to the party. Any who live through it go home."""
    if ctx.atlas.occupied(ctx.state, room):
        counted = room.id in ctx.state.site.occupants or _are_out(ctx, room)
        running.meet(ctx, _at_home(ctx, room) if counted else _counted(ctx, room), foes_aware=True)


def wake(ctx: Context, room: Room, chosen: Callable[[Occupants], bool], *, seen: bool = False) -> None:
    """If they were `seen` asleep, it is they who may be surprised, and not the party."""
    awake = ctx.atlas.awake(ctx.state, room)
    if woken := [nth for nth, group in enumerate(room.groups) if nth not in awake and chosen(group)]:
        hidden = not any(room.groups[nth].asleep for nth in woken)
        ctx.emit(Woke(room.id, tuple(woken), tuple(room.groups[nth].monster for nth in woken), hidden))
        is_here = room.id == ctx.state.site.room and not ctx.state.party.outside and ctx.state.party.anyone_alive()
        if not is_here:
            count_in(ctx, room, woken)
        elif room.id in ctx.state.site.occupants or _are_out(ctx, room):
            running.meet(ctx, _rolled(ctx, room, woken), party_aware=seen, foes_aware=not seen)
        else:
            running.meet(ctx, _counted(ctx, room), party_aware=seen, foes_aware=not seen)


def wake_at_noise(ctx: Context, moment: Noise) -> None:
    if (room := ctx.room).occupants:
        wake(ctx, room, lambda group: group.noise_wakes)


def count_in(ctx: Context, room: Room, places: Iterable[int]) -> None:
    """Groups are newly about in a room. If its others have been counted, so are they. If not, all will be."""
    if room.id in ctx.state.site.occupants or _are_out(ctx, room):
        ctx.emit(OccupantsRolled(room.id, tuple(_rolled(ctx, room, places))))


def is_of(group: Occupants, name: str) -> bool:
    return singular(name.lower()) in (singular(group.monster.lower()), singular(group.leader.lower()))


def _counted(ctx: Context, room: Room) -> list[MonsterGroup]:
    """All who are awake, as they are met for the first time."""
    groups = [_roll(ctx, room, nth) for nth in ctx.atlas.awake(ctx.state, room)]
    if groups and not any(group.number > 0 for group in groups):
        ctx.emit(LairEmptied(replace(groups[0], number=0)))
    return [group for group in groups if group.number > 0]


def _rolled(ctx: Context, room: Room, places: Iterable[int]) -> list[MonsterGroup]:
    return [group for nth in places if (group := _roll(ctx, room, nth)).number > 0]


def _roll(ctx: Context, room: Room, nth: int) -> MonsterGroup:
    written = room.groups[nth]
    group = replace(roll_group(ctx, written, home=room.id, nth=nth), doing=written.doing)
    group.disguise = as_disguise(written.disguise)
    if written.temper:
        return replace(group, temper=written.temper, stance=ctx.rules.meeting.stance_for(written.temper))
    return group


def _at_home(ctx: Context, room: Room) -> list[MonsterGroup]:
    """The survivors of earlier meetings, less any who are in the running encounter."""
    out = _are_out(ctx, room)
    return [group for group in ctx.state.site.occupants.get(room.id, ()) if group.number and group.nth not in out]


def _are_out(ctx: Context, room: Room) -> set[int]:
    """The places of the room's groups that are in the running encounter."""
    encounter = ctx.state.encounter
    return {group.nth for group in encounter.groups if group.home == room.id} if encounter else set()
