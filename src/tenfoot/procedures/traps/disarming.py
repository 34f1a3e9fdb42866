"""Dealing with a trap on purpose: disarming it, springing it, or paying its cost."""

from typing import TYPE_CHECKING

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas, SetTrap
from tenfoot.model.dungeon import Trap
from tenfoot.model.events.places import TrapDisarmed, TrapFired
from tenfoot.model.orders import AtTrap, Disarm, PayCost, Spring
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import Check, CheckRequest, Judged
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.tries import note_try, tried
from tenfoot.procedures.traps import firing
from tenfoot.words import find, listing, require, singular

if TYPE_CHECKING:
    from tenfoot.procedures.ruleset import Ruleset


def disarm(ctx: Context, order: Disarm) -> None:
    rule = ctx.rules.traps
    trap = trap_meant(ctx, order)
    title, key = f"the {trap.trap.name}", f"disarm/{trap.id}"
    if rule.resists(trap.trap):
        raise Refused(f'No hand can disarm {title}: it is magical. Dispel it, or "pay" its cost.')
    if order.allowed and not ctx.referee:
        raise Refused("Only the referee can allow an extraordinary roll.")

    nobody_skilled = not any(map(rule.disarm.open_to, ctx.state.party.able()))
    allowed = order.allowed or (ctx.state.table.solo and nobody_skilled)

    def objection(one: Character) -> str:
        if not (rule.disarm.open_to(one) or allowed or (rule.amateurs_disturb and order.who)):
            return f'{one.name} has no skill with traps. See "rule traps.disarm".'
        return tried(ctx, key, one, rule.disarm_tries, title)

    # With nobody skilled in the party, the first in line tries. Otherwise an amateur must be named.
    anyone = rule.amateurs_disturb and nobody_skilled and not allowed
    who = choose(ctx, order.who, roll_to_disarm(ctx.rules, ctx.state).rating, None if anyone else objection)
    if rule.disarm_takes_turn:
        ctx.spend(who)
    skilled = rule.disarm.open_to(who)
    if skilled or allowed:
        note_try(ctx, key, who, rule.disarm_tries)
        check = rule.disarm if skilled else rule.extraordinary if order.allowed else ctx.rules.solo.amateur
        if check.attempt(ctx, who, CheckRequest("disarm", "traps.disarm", against=trap.trap.maker)):
            ctx.emit(TrapDisarmed(trap.id, trap.trap.name, who.who))
            return
    ctx.announce(f"{who.name} fails to disarm {title}.")
    if not skilled:
        firing.disturb(ctx, trap, who, clumsily=True)


def roll_to_disarm(rules: "Ruleset", state: State) -> Check:
    """What the party would roll. In solo play another roll stands in for judgement, or for a skill that nobody has."""
    check = rules.traps.disarm
    if state.table.solo and isinstance(check, Judged):
        return rules.solo.judged
    return rules.solo.amateur if state.table.solo and not any(map(check.open_to, state.party.able())) else check


def spring(ctx: Context, order: Spring) -> None:
    firing.disturb(ctx, _armed(ctx, order), choose(ctx, order.who))


def pay(ctx: Context, order: PayCost) -> None:
    """Take a trap's whole effect on purpose, and so spend it."""
    trap = _armed(ctx, order)
    effect = ctx.rules.traps.effect(trap.trap)
    ctx.emit(TrapFired(trap.id, trap.trap.name, effect.text))
    firing.strike(ctx, effect, choose(ctx, order.who), f"the {trap.trap.name}", defended=False)


def trap_meant(ctx: Context, order: AtTrap, *, unfound_too: bool = False) -> SetTrap:
    """The trap to act on. Off the map, a stock trap's name or no name at all makes a new one."""
    state, typed = ctx.state, order.target.lower().removeprefix("the ").removesuffix("trap").strip()
    here = [t for t in ctx.atlas.traps(state, ctx.room) if t.id in state.site.found or (unfound_too and ctx.referee)]
    if named := find(typed, by_full_name(ctx.atlas, state, here)):
        return named
    if ctx.referee and (not ctx.charted or (unfound_too and typed)):
        return _on_the_referees_word(ctx, typed, again=order.again)
    if len(here) == 1 and not typed:
        return here[0]
    names = listing((trap.trap.name for trap in here), "or")
    raise Refused(f"Which trap? Say {names}." if here else "The party knows of no trap here. Search first.")


def stock_named(ctx: Context, typed: str) -> str:
    stock = ctx.rules.traps.stock
    return require(typed, {singular(name): name for name in stock} | {name: name for name in stock}, "stock trap")


def _armed(ctx: Context, order: AtTrap) -> SetTrap:
    trap = trap_meant(ctx, order, unfound_too=True)
    if not trap.trap.effect and not trap.trap.stock:
        raise Refused(f"Say what kind of trap it is: {listing(ctx.rules.traps.stock, 'or')}.")
    return trap


def by_full_name(atlas: Atlas, state: State, here: list[SetTrap]) -> dict[str, SetTrap]:
    """These traps of the party's room, named with what they guard, since two may be of one kind."""
    guarded = {key: item.name for key, item in atlas.items(state, atlas.room(state, state.site.room)).items()}
    guarded |= {way.passage.id: way.title[4:] for way in atlas.exits(state, state.site.room)}
    return {f"{t.trap.name} on the {guarded[t.guards]}" if t.guards else t.trap.name: t for t in here}


def _on_the_referees_word(ctx: Context, typed: str, *, again: bool) -> SetTrap:
    kinds = list(ctx.rules.traps.stock)
    number, kind = ctx.marked("trap/number"), ctx.marked("trap/kind")
    if again and (not number or f"trap/{number}" in ctx.state.site.gone):
        raise Refused('There is no live trap to try again. Leave out "again" for a new one.')
    if typed or not again:
        kind = 1 + kinds.index(stock_named(ctx, typed)) if typed else 0
    number += not again
    ctx.mark("trap/number", number)
    ctx.mark("trap/kind", kind)
    if not 0 < kind <= len(kinds):
        return SetTrap(f"trap/{number}", Trap("trap"))
    trap = Trap(kinds[kind - 1], stock=kinds[kind - 1])
    guards = f"{ctx.state.site.room}/item" if ctx.rules.traps.effect(trap).on_opening else ""
    return SetTrap(f"trap/{number}", trap, guards)
