"""Beginning and ending an encounter."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.knowledge import title_of
from tenfoot.model.causes import Cause
from tenfoot.model.events.encounters import (
    EncounterBegan,
    EncounterEnded,
    GroupJoined,
    Hunted,
    LairEmptied,
    Outcome,
    SignEnded,
    SignNoticed,
)
from tenfoot.model.events.notices.encounters import AlarmRaised, HowToMeet, StillAtPeace
from tenfoot.model.events.notices.table import Said
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.orders import Alarm, CallEncounter, EndEncounter
from tenfoot.model.state import Encounter, MonsterGroup, Sign
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import Arriving, EncounterEnding, EncounterStarting, Leaving
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.drawing import draw, roll_group
from tenfoot.procedures.encounters.reactions import first_reaction
from tenfoot.procedures.senses.noise import ALERTED, OVERHEARD, make_noise
from tenfoot.words import sentence


def meet_wanderers(ctx: Context) -> None:
    """An encounter happens now: with those of whom there were signs, or else with whoever the table gives."""
    if sign := ctx.state.party.sign:
        ctx.emit(SignEnded())
        for group in sign.groups:
            meet(ctx, group, party_aware=True)
    elif drawn := draw(ctx):
        meet(ctx, drawn)


def meet(ctx: Context, group: MonsterGroup, *, party_aware: bool = False) -> None:
    """A group comes upon the party, and joins any encounter that is running."""
    encounter = ctx.state.encounter
    if encounter is None:
        begin(ctx, [group], party_aware=party_aware)
    elif len(encounter.groups) >= MAX_GROUPS:
        ctx.cut_effects_short(Cause("monster", "this encounter"))
    elif group.number:
        group = _placed(as_seen(ctx, group), len(encounter.groups))
        ctx.emit(GroupJoined(replace(group, stance=encounter.first.stance, temper=encounter.temper)))
        ctx.interrupt("encounter")
    else:  # The referee has yet to say what they are, so they are heard coming until this encounter is over.
        ctx.emit(
            SignNoticed(Sign("coming", group, ctx.state.site.room, ctx.turn_reached + 1), words=group.monster.sound)
        )


def _placed(group: MonsterGroup, place: int) -> MonsterGroup:
    """The group, with any sheets that it has marked for its place in an encounter."""
    return replace(group, foes=[replace(foe.copy(), group=place) for foe in group.foes])


def meet_occupants(ctx: Context, moment: Arriving | None = None, *, provoked: bool = False) -> None:
    """If monsters have followed the party in, the occupants join them."""
    state, room = ctx.state, ctx.room
    occupants = room.occupants
    if not occupants or not ctx.atlas.occupied(state, room):
        return
    in_lair = room.lair and ctx.rules.meeting.lair_advantage
    if room.id in state.site.occupants:
        _meet_again(ctx, state.site.occupants[room.id], in_lair=in_lair, provoked=provoked)
        return
    group = replace(roll_group(ctx, occupants.monster, occupants.number, home=room.id), doing=occupants.doing)
    if group.number <= 0:
        ctx.emit(LairEmptied(replace(group, number=0)))
    elif state.encounter:
        meet(ctx, group)
    else:
        if occupants.temper:
            group = replace(group, temper=occupants.temper, stance=ctx.rules.meeting.stance_for(occupants.temper))
        ready = in_lair or occupants.ambush or bool(ctx.marked(ALERTED, room.id))
        begin(ctx, [group], party_aware=bool(ctx.marked(OVERHEARD, room.id)), foes_aware=ready, in_lair=in_lair)


def _meet_again(ctx: Context, survivors: Sequence[MonsterGroup], *, in_lair: bool, provoked: bool) -> None:
    groups = [group for group in survivors if group.number]
    if groups[0].at_peace and not provoked:
        ctx.announce(StillAtPeace(title_of((as_seen(ctx, group) for group in groups), PLAYERS)))
    elif ctx.state.encounter:
        for group in groups:
            meet(ctx, group)
    else:
        groups = [_placed(group, place) for place, group in enumerate(groups)]
        begin(ctx, groups, party_aware=True, foes_aware=True, in_lair=in_lair)


def begin(
    ctx: Context,
    groups: Sequence[MonsterGroup],
    *,
    party_aware: bool = False,
    foes_aware: bool = False,
    in_lair: bool = False,
) -> None:
    rule = ctx.rules.meeting
    first, *others = [as_seen(ctx, group) for group in groups]

    def surprised(side: str) -> bool:
        reason = RollReason("surprise", "encounter.surprise", secret=True, subject=side, scenery=True)
        return bool(rule.surprise) and ctx.under("d6", rule.surprise, reason, None, [(side, 0)])

    distance = None
    if rule.distance and not first.home:
        distance = ctx.roll(rule.distance, RollReason("distance", "wandering.meet", secret=True, scenery=True))
    foes_aware = foes_aware or (rule.light_gives_away and ctx.rules.light.lit(ctx.state))
    party_surprised = not party_aware and surprised("the party")
    foes_surprised = not foes_aware and surprised("the monsters")
    ctx.emit(EncounterBegan(Encounter(first, distance, party_surprised, foes_surprised, in_lair, others=tuple(others))))
    ctx.interrupt("encounter")
    if first.untold and ctx.solo and not first.unseen:
        ctx.announce(Said(sentence(first.name)))
    first_reaction(ctx, first)
    ctx.happen(EncounterStarting(current(ctx)))
    ctx.hint(HowToMeet(), "encounter")


def as_seen(ctx: Context, group: MonsterGroup) -> MonsterGroup:
    return replace(group, unseen=not ctx.rules.light.shows(ctx.state, ctx.room))


def settle(ctx: Context, order: EndEncounter) -> None:
    end(ctx, order.outcome)


def end(ctx: Context, outcome: Outcome, *, pursued: bool = False) -> None:
    encounter = current(ctx)
    fought = encounter.round > 0 or outcome == "won"
    met = encounter.groups
    if fought:
        make_noise(ctx)
    # Whatever that noise has just brought took no part in the fight, and is still to be faced.
    latecomers = encounter.groups[len(met) :]
    killed, *others_killed = [_killed(group, outcome) for group in met] + [0] * len(latecomers)
    ctx.emit(EncounterEnded(outcome, killed, tuple(others_killed)))
    ctx.happen(EncounterEnding(replace(encounter, others=met[1:]) if latecomers else encounter, outcome))
    if outcome not in ("fled", "cancelled") and ctx.state.party.anyone_alive():
        for group in latecomers:
            meet(ctx, replace(group, stance="", temper=None))
    if outcome == "cancelled" or ctx.state.party.outside:
        return
    if ctx.rules.meeting.takes_turn:
        ctx.spend(activity="meeting")
    if fought and not pursued:
        _hunt(ctx)


def leave_behind(ctx: Context, *, left: bool = False) -> None:
    """The party is carried away from any encounter, and from whatever its going brings.

    `left` says that the moment of leaving has come already.
    """
    spent, ctx.spent = ctx.spent, None  # The turn may be used already, and this is no second action.
    if ctx.state.encounter:
        end(ctx, "fled")
    if not left:
        ctx.happen(Leaving())
    shake_off(ctx)
    ctx.spent, ctx.moving_to = spent or ctx.spent, ""


def shake_off(ctx: Context) -> None:
    """End an encounter that began just as the party went where it cannot follow. Its ending sets nothing off."""
    if encounter := ctx.state.encounter:
        ctx.emit(EncounterEnded("fled", 0, (0,) * len(encounter.others)))


def _killed(group: MonsterGroup, outcome: Outcome) -> int:
    dead = sum(foe.dead for foe in group.foes)
    return dead + group.number if outcome == "won" else dead


def sound_alarm(ctx: Context, order: Alarm | None = None) -> None:
    ctx.announce(AlarmRaised())
    _hunt(ctx)
    make_noise(ctx)


def _hunt(ctx: Context) -> None:
    """Under some rules the party is hunted for a while, after any turn that it is now spending."""
    if turns := ctx.rules.encounters.hunted_turns:
        ctx.emit(Hunted(ctx.turn_reached + turns, turns))


def current(now: Situation) -> Encounter:
    if now.state.encounter is None:
        raise Refused("There is no encounter.", code="no_encounter", remedies=[CallEncounter()])
    return now.state.encounter
