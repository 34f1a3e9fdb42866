"""The monsters' side of a fight: their sheets, and how one comes to be out of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts.gear import weapon_kind
from tenfoot.model.causes import NO_CAUSE, Cause
from tenfoot.model.events.encounters import FoeFled, FoesRolled
from tenfoot.model.marks import Mark
from tenfoot.model.monsters import Immunity
from tenfoot.model.orders import RemoveFoe
from tenfoot.model.party import Character
from tenfoot.model.state import Encounter
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import FoeHarmed
from tenfoot.procedures.encounters import disguises, foe_names, running
from tenfoot.words import find, listing

_STOPPED_BY: dict[str, Immunity] = {"ordinary": "ordinary weapons", "silver": "silver weapons"}
ROUTED = Mark("routed", known_to="referee", scope="encounter")
"""How many of a group have fled."""
_SOME_FLED = Mark("some fled", known_to="party", scope="encounter")
_LEADERS_FALLEN = Mark("leaders fallen", known_to="referee", scope="encounter")


def roll(ctx: Context) -> list[Character]:
    """The monsters' sheets, rolled the first time that they matter."""
    encounter = running.current(ctx)
    close_with(ctx)
    for place, group in enumerate(encounter.groups):
        if group.number and not group.foes:
            ctx.emit(FoesRolled(tuple(_sheets(ctx, encounter, place)), place))
    return encounter.foes


def close_with(ctx: Context) -> None:
    """A fight tells the party what it met in the dark, unless the dark keeps them all from striking."""
    state = ctx.state
    if any(group.unseen for group in running.current(ctx).groups):
        light = ctx.rules.light
        blind = all(light.forbids(state, one, "attack") for one in state.party.living())
        if light.shows(state, ctx.room) or not blind:
            disguises.show_unseen(ctx)


def names(encounter: Encounter) -> list[list[str]]:
    """Those who stand in each group, by the names that they have or will have once their sheets are rolled."""
    taken = {foe.name for foe in encounter.foes}
    named = []
    for group in encounter.groups:
        own = [foe.name for foe in group.foes if not foe.dead]
        if not group.foes:
            own = foe_names.new_names(group, group.number, encounter.groups, taken)
        taken.update(own)
        named.append(own)
    return named


def _sheets(ctx: Context, encounter: Encounter, place: int) -> Iterator[Character]:
    rule, group = ctx.rules.fight, encounter.groups[place]
    last_id = min((foe.id for foe in encounter.foes), default=0)
    figures, damage, weapon = rule.figures_for(group), rule.damage_of(group), rule.weapon_of(group)
    for nth, name in enumerate(names(encounter)[place]):
        yield Character(
            name=name,
            id=last_id - nth - 1,
            figures=rule.finish_sheet(ctx, group, figures | group.own_figures(nth)),
            damage=damage,
            weapon=weapon,
            group=place,
            leads=bool(group.leader) and not nth,
        )


def standing(encounter: Encounter) -> list[Character]:
    return [foe for foe in encounter.foes if not foe.dead]


def target_for(encounter: Encounter, attacker: Character) -> Character | None:
    """The first that their weapon can hurt. Leaders keep to the rear."""
    for foe in encounter.foes:
        if not (foe.dead or foe.leads or is_proof(encounter, foe, attacker)):
            return foe
    return min(standing(encounter), key=lambda foe: (is_proof(encounter, foe, attacker), foe.leads), default=None)


def is_proof(encounter: Encounter, foe: Character, attacker: Character) -> bool:
    """Whether a foe is immune to someone's weapon."""
    immune = encounter.group_of(foe).monster.immune
    return bool(immune) and _STOPPED_BY.get(weapon_kind(attacker.weapon)) in immune


def leader_fell(ctx: Context, encounter: Encounter) -> bool:
    """Whether a leader has died since this was last asked."""
    fallen = len([foe for foe in encounter.foes if foe.leads and foe.dead])
    if is_news := fallen > 0 and fallen > ctx.marked(_LEADERS_FALLEN):
        ctx.mark(_LEADERS_FALLEN, to=fallen)
    return is_news


def named(ctx: Context, typed: str) -> Character:
    foes = {foe.name: foe for foe in roll(ctx) if not foe.dead}
    if foe := find(typed, foes) or find(typed, _by_true_names(ctx)):
        return foe
    raise Refused(
        f'There is no "{typed}". Name one of the party, or {listing(list(foes)[:6], "or")}.', code="unknown_name"
    )


def _by_true_names(ctx: Context) -> dict[str, Character]:
    """The referee may name a foe as what it is, whatever the party calls it."""
    groups = running.current(ctx).groups if ctx.referee else ()
    return {
        true.name: foe
        for group in groups
        for foe, true in zip(group.foes, foe_names.renamed(replace(group, unseen=False, disguise="")), strict=True)
        if not foe.dead and true.name != foe.name and (group.unseen or group.disguise)
    }


def remove(ctx: Context, order: RemoveFoe) -> None:
    foe = named(ctx, order.target)
    if order.fled:
        run_away(ctx, foe)
    else:
        slay(ctx, foe, NO_CAUSE)
    end_if_none_stand(ctx)


def slay(ctx: Context, foe: Character, cause: Cause) -> None:
    ctx.rules.sheet.kill(ctx, foe, cause)
    ctx.happen(FoeHarmed(foe))


def rout(ctx: Context, foe: Character) -> None:
    """Its sheet leaves the encounter with it, so it is counted here."""
    ctx.emit(FoeFled(foe.who))
    ctx.mark(ROUTED, foe.group, to=ctx.marked(ROUTED, foe.group) + 1)


def run_away(ctx: Context, foe: Character) -> None:
    """As `rout`, outside a round's own rules."""
    rout(ctx, foe)
    ctx.mark(_SOME_FLED)


def end_if_none_stand(ctx: Context) -> None:
    """For when the last of them has fallen or fled otherwise than by a round's own rules."""
    encounter = ctx.state.encounter
    if encounter and not encounter.number and (encounter.foes or ctx.marked(_SOME_FLED)):
        running.end(ctx, "won" if encounter.foes and not ctx.marked(_SOME_FLED) else "routed")
