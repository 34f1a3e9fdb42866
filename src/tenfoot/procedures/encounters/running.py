"""Beginning and ending an encounter."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.events.encounters import (
    EncounterBegan,
    EncounterEnded,
    GroupJoined,
    Hunted,
    Outcome,
    SignEnded,
    SignNoticed,
)
from tenfoot.model.events.notices.encounters import AlarmRaised, HowToMeet
from tenfoot.model.events.notices.table import Said
from tenfoot.model.marks import is_overland
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.orders import Alarm, CallEncounter, EndEncounter
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter, MonsterGroup, Sign
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import EncounterEnding, EncounterStarting, Joining, Leaving
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.drawing import draw
from tenfoot.procedures.encounters.foe_names import free_names, renamed, word_for
from tenfoot.procedures.encounters.reactions import first_reaction
from tenfoot.procedures.movement.paces import pace_now
from tenfoot.procedures.referee.solo import may_agree
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.words import sentence


def meet_wanderers(ctx: Context) -> None:
    """An encounter happens now: with those of whom there were signs, or else with whoever the table gives."""
    if sign := ctx.state.party.sign:
        ctx.emit(SignEnded())
        meet(ctx, sign.groups, party_aware=True)
    else:
        meet(ctx, draw(ctx))


def meet(
    ctx: Context,
    groups: Sequence[MonsterGroup],
    *,
    party_aware: bool = False,
    foes_aware: bool = False,
    in_lair: bool = False,
) -> None:
    """Some groups come upon the party, and join any encounter that is running."""
    if groups and ctx.state.encounter is None:
        placed: list[MonsterGroup] = []
        for group in groups[:MAX_GROUPS]:
            placed.append(_placed(as_seen(ctx, group), len(placed), [foe for other in placed for foe in other.foes]))
        _begin(ctx, placed, party_aware=party_aware, foes_aware=foes_aware, in_lair=in_lair)
        return
    for group in groups:
        if encounter := ctx.state.encounter:
            _join(ctx, encounter, group)


def _join(ctx: Context, encounter: Encounter, group: MonsterGroup) -> None:
    place = len(encounter.groups)
    if place >= MAX_GROUPS:
        ctx.cut_effects_short(Cause("monster", "this encounter"))
    elif group.number:
        group = _placed(as_seen(ctx, group), place, encounter.foes)
        ctx.emit(GroupJoined(replace(group, stance=encounter.first.stance, temper=encounter.temper)))
        ctx.interrupt("encounter")
        ctx.happen(Joining(encounter, place))
    else:  # The referee has yet to say what they are, so they are heard coming until this encounter is over.
        ctx.emit(
            SignNoticed(Sign("coming", group, ctx.state.site.room, ctx.turn_reached + 1), words=group.monster.sound)
        )


def _placed(group: MonsterGroup, place: int, others: Sequence[Character] = ()) -> MonsterGroup:
    """The group, with any sheets that it has marked for its place in an encounter, and told apart from the others."""
    if not group.foes:
        return group
    foes = [replace(foe.copy(), group=place) for foe in group.foes]
    last_id, taken = min((foe.id for foe in others), default=0), {foe.name for foe in others}
    for nth, foe in enumerate(foes if others else (), start=1):
        foe.id = last_id - nth
        if foe.name in taken:
            foe.name = next(free_names(word_for(group), taken | {one.name for one in foes}))
    return replace(group, foes=foes)


def _begin(ctx: Context, groups: Sequence[MonsterGroup], *, party_aware: bool, foes_aware: bool, in_lair: bool) -> None:
    rule = ctx.rules.meeting
    first, *others = groups

    def surprised(side: str, chance: int) -> bool:
        reason = RollReason("surprise", "encounter.surprise", secret=True, subject=side, scenery=True)
        return bool(chance) and ctx.under("d6", chance, reason, None, [(side, 0)])

    distance, word = None, ""
    if rule.distance and not first.home:
        distance = ctx.roll(rule.distance, RollReason("distance", "wandering.meet", secret=True, scenery=True))
        if rule.distances:
            row = rule.range_for(distance)
            distance, word = row.feet or None, row.name
    foes_aware = foes_aware or (rule.light_gives_away and ctx.rules.light.lit(ctx.state) and not is_overland(ctx.state))
    stealth = [power.chance for group in groups for power in group.monster.powers if power.surprises]
    party_surprised = pace_now(ctx).surprised and not is_overland(ctx.state)
    if not (party_surprised or party_aware):
        party_surprised = surprised("the party", max(stealth, default=rule.surprise))
    foes_surprised = not foes_aware and surprised("the monsters", rule.surprise)
    ctx.emit(
        EncounterBegan(
            Encounter(first, distance, party_surprised, foes_surprised, in_lair, others=tuple(others), range=word)
        )
    )
    ctx.interrupt("encounter")
    if first.untold and ctx.solo and not first.unseen:
        ctx.announce(Said(sentence(first.name)))
    first_reaction(ctx, groups)
    ctx.happen(EncounterStarting(current(ctx)))
    ctx.hint(HowToMeet(), "encounter")


def as_seen(ctx: Context, group: MonsterGroup) -> MonsterGroup:
    seen = replace(group, unseen=not ctx.rules.light.shows(ctx.state, ctx.room))
    return replace(seen, foes=renamed(seen)) if group.foes and seen.unseen != group.unseen else seen


def would_part(encounter: Encounter) -> bool:
    """Whether they are well disposed, and no blow has been struck."""
    return encounter.temper in ("open", "friendly") and not encounter.round


def settle(ctx: Context, order: EndEncounter) -> None:
    if not ctx.referee and order.outcome != "peace":
        raise Refused("Only the referee can do that.", code="referee_only")
    if not (ctx.referee or would_part(current(ctx)) or may_agree(ctx, current(ctx))):
        raise Refused("They are in no mood to part in peace.", code="past_talking")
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
        meet(ctx, [replace(group, stance="", temper=None) for group in latecomers])
    if outcome == "cancelled" or is_overland(ctx.state):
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
