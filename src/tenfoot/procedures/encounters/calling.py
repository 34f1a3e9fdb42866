"""The referee calls an encounter, or says what the one in hand is."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.dungeon import Occupants
from tenfoot.model.events.encounters import EncounterBegan, LevelSet
from tenfoot.model.events.places import RoomWritten
from tenfoot.model.monsters import Group
from tenfoot.model.orders import CalledGroup, CallEncounter, EndEncounter, SetDisguise, SetLevel
from tenfoot.model.stat_blocks import read_block
from tenfoot.model.state import Encounter, MonsterGroup
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.encounters import disguises, occupants, running, signs
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.drawing import draw, from_lair, roll_group
from tenfoot.procedures.fights import foes
from tenfoot.words import count, singular


def call(ctx: Context, order: CallEncounter) -> None:
    state, in_hand = ctx.state, ctx.state.encounter
    if in_hand and in_hand.number and order.in_lair and not (in_hand.round or order.groups or order.from_stock):
        _correct(ctx, in_hand, order, [group.copy() for group in in_hand.groups])
        return
    if in_hand and (in_hand.round or not (order.groups or order.from_stock)):
        raise Refused("An encounter is running.", code="in_encounter", remedies=[EndEncounter()])
    groups = _groups(ctx, order)
    if order.from_stock and not groups:
        return
    if in_hand:
        _correct(ctx, in_hand, order, groups)
    elif order.in_lair and groups:
        _begin_in_lair(ctx, groups)
    elif groups and signs.awaits_name(ctx):
        signs.name(ctx, groups)
    elif groups:
        running.meet(ctx, groups)
    elif not state.party.outside and ctx.atlas.occupied(state, ctx.room):
        occupants.meet(ctx, provoked=True)
    else:
        running.meet_wanderers(ctx)


def set_level(ctx: Context, order: SetLevel) -> None:
    place, encounter = _place_of(ctx, order.group), running.current(ctx)
    group = encounter.groups[place]
    had_sheets = bool(group.foes)
    if had_sheets and encounter.round:
        raise Refused("The fight has begun, so their level stands.", code="already_so")
    ctx.emit(LevelSet(place, group.title, order.level))
    if had_sheets:
        foes.roll(ctx)


def set_disguise(ctx: Context, order: SetDisguise) -> None:
    place, encounter = _place_of(ctx, order.group), running.current(ctx)
    if not (order.disguise or encounter.groups[place].disguise):
        raise Refused("They are not in disguise.", code="already_so")
    disguises.disguise(ctx, encounter, place, order.disguise)


def reveal(ctx: Context, typed: str) -> bool:
    """Bring out the room's hidden or sleeping groups of a monster, or else drop its disguise. Says if there was one."""
    if not ctx.state.party.outside:
        unmet = ctx.atlas.dormant(ctx.state, ctx.room).values()
        if any(occupants.is_of(group, typed) for group in unmet):
            seen = not any(group.hidden for group in unmet if occupants.is_of(group, typed))
            occupants.wake(ctx, ctx.room, lambda group: occupants.is_of(group, typed), seen=seen)
            return True
    encounter, name = ctx.state.encounter, singular(typed.lower())
    for place, group in enumerate(encounter.groups if encounter else ()):
        if encounter and group.disguise and name in (singular(group.name.lower()), singular(group.disguise.lower())):
            disguises.disguise(ctx, encounter, place, "")
            return True
    return False


def _place_of(ctx: Context, nth: int) -> int:
    """The place among all the encounter's groups of one of those that stand."""
    places = [place for place, group in enumerate(running.current(ctx).groups) if group.number]
    if nth >= len(places):
        raise Refused(f"This encounter has {count(len(places), 'group')} of monsters.", code="unknown_name")
    return places[nth]


def _groups(ctx: Context, order: CallEncounter) -> list[MonsterGroup]:
    if order.from_stock:
        return draw(ctx, from_stock=True)
    return [_rolled(ctx, one) for one in order.groups]


def _rolled(ctx: Context, called: CalledGroup) -> MonsterGroup:
    return from_lair(ctx, roll_group(ctx, as_group(ctx, called), level=called.level), called.lair)


def as_group(ctx: Context, called: CalledGroup) -> Group:
    name = called.monster if look_up(ctx, called.monster).id else singular(called.monster)
    stats = read_block(called.stats) if called.stats else None
    return Group(name, called.number, called.leader, called.faction, stats=stats)


def _correct(ctx: Context, in_hand: Encounter, order: CallEncounter, groups: list[MonsterGroup]) -> None:
    old = in_hand.first
    named = [replace(running.as_seen(ctx, one), stance=old.stance, temper=old.temper, home=old.home) for one in groups]
    for place, (held, one) in enumerate(zip(in_hand.groups, order.groups, strict=False)):
        # A group that is named just as it stands keeps its wounds, and any stat block that its table printed.
        if one == CalledGroup(held.name, str(held.number), 0 if held.guessed else held.level):
            named[place] = held.copy()
        elif old.home:
            named[place].nth = held.nth
    disguised = {held.name: held.disguise for held in in_hand.groups if held.disguise}
    for group in named:
        if not group.foes:
            group.disguise = disguised.get(group.name, group.disguise)
    corrected = replace(in_hand, tallies={})
    if order.in_lair:
        named = _at_home(ctx, named)
        advantage = ctx.rules.meeting.lair_advantage
        corrected = replace(corrected, in_lair=advantage, foes_surprised=in_hand.foes_surprised and not advantage)
    ctx.emit(EncounterBegan(replace(corrected, first=named[0], others=tuple(named[1:]))))


def _begin_in_lair(ctx: Context, groups: list[MonsterGroup]) -> None:
    advantage = ctx.rules.meeting.lair_advantage
    running.meet(ctx, _at_home(ctx, groups), foes_aware=advantage, in_lair=advantage)


def _at_home(ctx: Context, groups: list[MonsterGroup]) -> list[MonsterGroup]:
    """Make the party's room their lair, so that any survivors are there when it comes back."""
    room, first = ctx.room, groups[0]
    if ctx.state.party.outside or (room.occupants and not first.home and ctx.atlas.occupied(ctx.state, room)):
        return groups
    if first.home:
        ctx.emit(RoomWritten(replace(room, lair=True)))
        return [replace(group, home=room.id) for group in groups]
    written = (Occupants(one.id or one.name, str(one.number), one.leader, one.faction) for one in groups)
    ctx.emit(RoomWritten(replace(room.with_groups(*room.groups, *written), lair=True)))
    return [replace(group, home=room.id, nth=nth) for nth, group in enumerate(groups, start=len(room.groups))]
