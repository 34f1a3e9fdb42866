"""Dealing with a trap on purpose: disarming it, springing it, or paying its cost."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas, SetTrap
from tenfoot.model.dungeon import Trap, TrapEffect
from tenfoot.model.events.notices.exploring import DisarmFailed, TrapStayedQuiet
from tenfoot.model.events.places import TrapDisarmed
from tenfoot.model.marks import Mark
from tenfoot.model.orders import AtTrap, Disarm, PayCost, Spring
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import BaseCheck, CheckRequest
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.core.tries import note_try, tried, unskilled
from tenfoot.procedures.search.hidden import thing_meant
from tenfoot.procedures.traps import firing
from tenfoot.words import find, listing, require, singular

_TRIED = Mark("disarm", known_to="party")
_OFF_THE_MAP = Mark("trap", known_to="referee")
"""Under "number", how many traps the referee has called up with no map."""
_LAST_OF_KIND = Mark("last trap", known_to="referee")
"""For each stock trap, the number of the last that was of that kind."""


def disarm(ctx: Context, order: Disarm) -> None:
    rule = ctx.rules.traps
    trap = trap_meant(ctx, order)
    title = f"the {trap.trap.name}"
    if rule.resists(trap.trap):
        raise Refused(
            f"No hand can disarm {title}: it is magical. Dispel it, or pay its cost.",
            code="not_in_rules",
            remedies=[PayCost(order.target)],
        )
    if order.allowed and not ctx.referee:
        raise Refused("Only the referee can allow an extraordinary roll.", code="referee_only")

    nobody_skilled = not any(map(rule.disarm.open_to, ctx.state.party.able()))
    allowed = order.allowed or (ctx.solo and nobody_skilled)

    def objection(one: Character) -> Refused | None:
        if not (rule.disarm.open_to(one) or allowed or (rule.amateurs_disturb and order.who)):
            return unskilled(one, "with traps", "traps.disarm")
        return tried(ctx, _TRIED, trap.id, one, rule.disarm_tries, title)

    # With nobody skilled in the party, the first in line tries. Otherwise an amateur must be named.
    anyone = rule.amateurs_disturb and nobody_skilled and not allowed
    who = choose(ctx, order.who, roll_to_disarm(ctx).rating, None if anyone else objection, or_on_paper=nobody_skilled)
    if rule.disarm_takes_turn:
        ctx.spend(who)
    skilled = rule.disarm.open_to(who)
    if skilled or allowed:
        note_try(ctx, _TRIED, trap.id, who, rule.disarm_tries)
        check = rule.disarm if skilled else rule.extraordinary if order.allowed else ctx.rules.solo.amateur
        if check.attempt(ctx, who, CheckRequest("disarm", "traps.disarm", against=trap.trap.maker)):
            ctx.emit(TrapDisarmed(trap.id, trap.trap.name, who.who))
            return
    ctx.announce(DisarmFailed(who.who, trap.trap.name))
    if not skilled:
        firing.disturb(ctx, trap, who, clumsily=True)


def roll_to_disarm(now: Situation) -> BaseCheck:
    """What the party would roll. In solo play another roll stands in for judgement, or for a skill that nobody has."""
    check = now.rules.traps.disarm
    if now.solo and not any(map(check.open_to, now.state.party.able())):
        return now.rules.solo.amateur
    return check.standing_in(now)


def spring(ctx: Context, order: Spring) -> None:
    trap, who, here = _armed(ctx, order), choose(ctx, order.who), (ctx.state.site.room, ctx.state.turn)
    rolled = ctx.marked(firing.ROLLED_ON_OPENING, *here)
    ctx.mark(firing.ROLLED_ON_OPENING, *here, to=0)
    if rolled == firing.FIRES:
        firing.fire(ctx, trap, who, ctx.rules.traps.effect(trap.trap).as_effect, resets=False)
    elif rolled == firing.STAYS_QUIET and trap.guards:
        ctx.tell_referee(TrapStayedQuiet(trap.trap.name))
    else:
        firing.disturb(ctx, trap, who)


def pay(ctx: Context, order: PayCost) -> None:
    """Take a trap's whole effect on purpose, and so spend it."""
    trap = _armed(ctx, order)
    harm = replace(ctx.rules.traps.effect(trap.trap).as_effect, defence="none", everyone=False, spares="")
    firing.fire(ctx, trap, choose(ctx, order.who), harm, resets=False)


def trap_meant(ctx: Context, order: AtTrap, *, unfound_too: bool = False) -> SetTrap:
    """The trap to act on. Off the map, a stock trap's name or no name at all makes a new one."""
    state, typed = ctx.state, order.target.lower().removeprefix("the ").removesuffix("trap").strip()
    here = [trap for trap in ctx.knowledge.traps(ctx.room) if unfound_too or trap.id in state.site.found]
    if order.on:
        guarded = {key: item.name for key, item in ctx.atlas.items(state, ctx.room).items()}
        guarded |= {way.passage.id: way.name for way in ctx.atlas.exits(state, state.site.room)}
        here = [trap for trap in here if guarded.get(trap.guards) == order.on]
    by_name = by_full_name(ctx.atlas, state, here)
    if named := by_name.get(order.target) or find(typed, by_name):
        return named
    if ctx.referee and (not ctx.charted or (unfound_too and typed)):
        return _on_the_referees_word(ctx, typed, again=order.again)
    if len(here) == 1 and not typed:
        return here[0]
    if not here:
        raise Refused("The party knows of no trap here. Search first.", code="ambiguous")
    raise Refused("Which trap?", code="ambiguous", typing=f"Say {listing((trap.trap.name for trap in here), 'or')}.")


def stock_named(ctx: Context, typed: str) -> str:
    stock = ctx.rules.traps.stock
    # A trap called "darts" answers to "dart" as the start of its name, and a "pit" must answer to "pits".
    names = {name: name for name in stock}
    return find(typed, names) or find(singular(typed), names) or require(typed, names, "stock trap")


def _armed(ctx: Context, order: AtTrap) -> SetTrap:
    trap = trap_meant(ctx, order, unfound_too=True)
    if not (trap.trap.effect or trap.trap.stock or trap.trap.effects):
        raise Refused(
            "What kind of trap is it?", code="ambiguous", typing=f"Say {listing(ctx.rules.traps.stock, 'or')}."
        )
    return trap


def by_full_name(atlas: Atlas, state: State, here: list[SetTrap]) -> dict[str, SetTrap]:
    """These traps of the party's room, named with what they guard, since two may be of one kind."""
    guarded = {key: item.name for key, item in atlas.items(state, atlas.room(state, state.site.room)).items()}
    guarded |= {way.passage.id: way.noun for way in atlas.exits(state, state.site.room)}
    return {f"{t.trap.name} on the {guarded[t.guards]}" if t.guards else t.trap.name: t for t in here}


def _on_the_referees_word(ctx: Context, typed: str, *, again: bool) -> SetTrap:
    number = ctx.marked(_OFF_THE_MAP, "number")
    if again and (not number or f"trap/{number}" in ctx.state.site.gone):
        raise Refused(
            "There is no live trap to try again.", code="nothing_there", typing='Leave out "again" for a new one.'
        )
    earlier = _kind_of(ctx, number) if again else ""
    typed, _, place = typed.partition(" on ")
    kind = stock_named(ctx, typed) if typed else earlier
    if not again:
        number += 1
        ctx.mark(_OFF_THE_MAP, "number", to=number)
    ctx.mark(_OFF_THE_MAP, "kind", to=0)
    if earlier and earlier != kind:
        ctx.mark(_LAST_OF_KIND, earlier, to=0)
    if not kind:
        return SetTrap(f"trap/{number}", Trap("trap"))
    ctx.mark(_LAST_OF_KIND, kind, to=number)
    trap = Trap(kind, stock=kind)
    return SetTrap(f"trap/{number}", trap, _guarded(ctx, ctx.rules.traps.effect(trap), place))


def _guarded(ctx: Context, effect: TrapEffect, place: str) -> str:
    """What a trap that the referee calls up is set on: the place named, or else a thing searched or just opened."""
    room = ctx.state.site.room
    if place:
        return "" if place.removeprefix("the ") in ("floor", "room") else thing_meant(ctx, place)[0]
    things = [f"{room}/item", *(way.id for way in ctx.atlas.passages(ctx.state, room))]
    searched = [thing for thing in things if ctx.marked(firing.SEARCHED_FOR_TRAPS, thing) and not effect.underfoot]
    if searched:
        return searched[0]
    just_opened = ctx.marked(firing.ROLLED_ON_OPENING, room, ctx.state.turn) and not effect.underfoot
    return things[0] if effect.on_opening or just_opened else ""


def _kind_of(ctx: Context, number: int) -> str:
    for place, kind in enumerate(ctx.rules.traps.stock, start=1):
        # Format 1 remembered the kind by its place among the stock traps.
        if ctx.marked(_LAST_OF_KIND, kind) == number or ctx.marked(_OFF_THE_MAP, "kind") == place:
            return kind
    return ""
