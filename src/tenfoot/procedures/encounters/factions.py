"""Factions, whose attitude to the party carries from one meeting to the next."""

from collections.abc import Sequence
from typing import get_args

from tenfoot.model.effects import Temper
from tenfoot.model.events.encounters import AttitudeSet, Reacted
from tenfoot.model.orders import SetAttitude
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import EncounterEnding
from tenfoot.procedures.core.situation import Situation
from tenfoot.words import find, require


def temper_of(now: Situation, groups: Sequence[MonsterGroup]) -> Temper | None:
    """How they react with no roll: as their faction has come to feel, or as written of them or of it."""
    factions = now.atlas.dungeon.factions
    names = [group.faction.lower() for group in groups if group.faction]
    if not names:
        return groups[0].temper
    earned = (now.state.site.attitudes.get(name) for name in names)
    written = (factions[name].temper for name in names if name in factions)
    return next(filter(None, (*earned, groups[0].temper, *written)), None)


def is_at_peace(now: Situation, group: MonsterGroup) -> bool:
    """A peace with one group lasts until its faction is wronged."""
    return group.at_peace and now.state.site.attitudes.get(group.faction.lower()) not in ("hostile", "attacks")


def remember(ctx: Context, moment: EncounterEnding) -> None:
    encounter = moment.encounter
    if moment.outcome == "cancelled":
        return
    temper = encounter.temper
    if moment.outcome == "peace":
        temper = "friendly" if temper == "friendly" else "open"
    elif moment.fought:
        temper = "hostile"
    for group in encounter.groups:
        if group.faction and temper:
            change(ctx, group.faction, temper)


def change(ctx: Context, faction: str, temper: Temper) -> None:
    """Any of them who are with the party feel it at once."""
    if ctx.state.site.attitudes.get(faction.lower()) != temper:
        ctx.emit(AttitudeSet(faction, temper))
    encounter = ctx.state.encounter
    present = encounter and any(group.faction.lower() == faction.lower() for group in encounter.groups)
    if encounter and present and encounter.temper != temper:
        ctx.emit(Reacted(ctx.rules.meeting.stance_for(temper), temper))


def correct(ctx: Context, order: SetAttitude) -> None:
    temper: Temper = require(order.temper, {name: name for name in get_args(Temper)}, "attitude")
    faction = find(order.faction, {name: name for name in _known(ctx)}) or order.faction
    ctx.emit(AttitudeSet(faction, temper))
    change(ctx, faction, temper)


def _known(now: Situation) -> set[str]:
    state = now.state
    rooms = (now.atlas.room(state, room) for room in now.atlas.room_ids(state))
    names = {group.faction.lower() for room in rooms for group in room.groups if group.faction}
    return names | set(now.atlas.dungeon.factions) | set(state.site.attitudes)
