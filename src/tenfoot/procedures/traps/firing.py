"""Traps: when they fire, and what they do."""

from typing import Annotated, Literal

from tenfoot.model.atlas import SetTrap
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import Trap, TrapEffect
from tenfoot.model.effects import HarmEffect, HarmKind
from tenfoot.model.events.notices.exploring import RiskedSafely, SteppedRound, TrapStayedQuiet
from tenfoot.model.events.places import TrapFired, TrapMisfired
from tenfoot.model.fields import InSix, Turns, about
from tenfoot.model.marks import MISFIRES, WORN_OUT, Mark
from tenfoot.model.party import Character
from tenfoot.procedures.core.checks import NEVER, Check
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.moments import Crossing, OpeningThing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries
from tenfoot.procedures.effects.on_characters import is_spared
from tenfoot.procedures.movement.paces import pace_now
from tenfoot.words import listing

FiringOdds = tuple[InSix, InSix, InSix]
SEARCHED, ADVANCED = 1, 2
SEARCHED_FOR_TRAPS = Mark("searched", known_to="party")
"""How well a room or a thing has been searched: SEARCHED or ADVANCED."""
FIRES, STAYS_QUIET = 1, 2
ROLLED_ON_OPENING = Mark("fires", known_to="referee")
"""Off the map, what the unnamed trap of a thing opened in this room and turn does: FIRES or STAYS_QUIET."""


class Traps(Settings, frozen=True):
    room_odds: Annotated[
        FiringOdds,
        ruling("A room trap's chance in 6 to fire. Give it unsearched, searched, and after an advanced search."),
    ] = (6, 6, 6)
    treasure_odds: Annotated[
        FiringOdds,
        ruling("The chance in 6 that a trap on a chest, an idol or a door fires. Give three, as for a room trap."),
    ] = (6, 6, 6)
    curse_odds: Annotated[InSix, ruling("A curse's chance in 6 to fire.")] = 6
    wears_out: Annotated[Turns, ruling("The misfire that wears a trigger out. 0 is never.")] = 0
    step_round: Annotated[bool, ruling("Whether a party steps round a room trap that it has found.")] = True
    defences: Annotated[dict[HarmKind, Check], ruling("The defence against each kind of harm.")] = {}
    paralysis: Annotated[Check, ruling("The save against paralysis. With none, it is the defence against poison.")] = (
        NEVER
    )
    defence_avoids: Annotated[bool, about("Whether a successful defence always avoids the whole effect.")] = False
    magic_resists: Annotated[bool, about("Whether only magic finds a curse or removes a magical trap.")] = False
    disarm: Annotated[Check, about("The roll to disarm a trap.")] = NEVER
    disarm_takes_turn: Annotated[bool, ruling("Whether a try at disarming takes a turn.")] = True
    disarm_tries: Annotated[Tries, ruling("How often one character may try to disarm one trap.")] = "any"
    amateurs_disturb: Annotated[bool, about("Whether those with no chance may try, and disturb the trigger.")] = False
    extraordinary: Annotated[Check, ruling("The roll that the referee may allow to someone with no chance.")] = NEVER
    stock: Annotated[dict[str, TrapEffect], ruling("The stock traps, by name.")] = {}

    def effect(self, trap: Trap) -> TrapEffect:
        return trap.effect or (self.stock[trap.stock.lower()] if trap.stock else TrapEffect())

    def resists(self, trap: Trap) -> bool:
        return self.magic_resists and self.effect(trap).magical

    @property
    def searching_helps(self) -> bool:
        return len(set(self.room_odds)) > 1 or len(set(self.treasure_odds)) > 1

    def explain(self) -> RuleTexts:
        yield "traps.trigger", f"Crossing a room sets its trap off on {self.room_odds[0]}-in-6."
        yield "traps.trigger", f"Opening or taking a trapped thing does so on {self.treasure_odds[0]}-in-6."
        yield "traps.trigger", "A trap that has a chance of its own fires on that, however it has been searched for."
        if self.step_round:
            yield "traps.trigger", "A party that is not fleeing steps round a room trap that it has found."
        if self.wears_out:
            yield "traps.trigger", f"Misfire number {self.wears_out} wears the trigger out."
        for kind, odds in (("room", self.room_odds), ("treasure", self.treasure_odds)):
            if len(set(odds)) > 1:
                searched = f"{odds[1]}-in-6 once searched for, and {odds[2]}-in-6 after an advanced search"
                yield "traps.odds", f"A {kind} trap fires on {searched}."
        for harm, check in self.defences.items():
            yield "traps.harm", f"Against {harm} harm: {check}."
        if self.paralysis.possible:
            yield "traps.harm", f"Against paralysis: {self.paralysis}."
        outcome = "avoids it all" if self.defence_avoids else "halves the damage, unless the trap says otherwise"
        yield "traps.harm", f"A successful defence {outcome}."
        yield "traps.stock", f"The stock traps are {listing(self.stock)}."
        cost = time_taken(self.disarm_takes_turn)
        yield "traps.disarm", f"Disarming is {cost} and {self.disarm}.{describe_tries(self.disarm_tries)}"
        if self.amateurs_disturb:
            yield "traps.disarm", f"Anyone else disturbs the trigger, unless allowed {self.extraordinary}."
        if self.magic_resists:
            yield "traps.magical", "A magical trap yields only to magic, or to someone who pays its cost."


def on_crossing(ctx: Context, moment: Crossing) -> bool:
    """The room's own traps are risked. Says whether one fired."""
    if not ctx.atlas.may_be_trapped(ctx.state, ctx.state.site.room):
        return False
    fired, wary = False, ctx.rules.traps.step_round and not moment.heedless
    for trap in ctx.atlas.traps(ctx.state, ctx.room):
        if trap.guards or ctx.moving_to or not ctx.state.party.anyone_alive():
            continue
        if wary and trap.id in ctx.state.site.found:
            ctx.announce(SteppedRound(trap.trap.name))
        else:
            first = (ctx.state.party.able() or ctx.state.party.living())[0]
            fired |= disturb(ctx, trap, first, surely=moment.heedless and pace_now(ctx).springs_traps)
    return fired


def on_opening(ctx: Context, moment: OpeningThing) -> bool:
    """The trap on a door or a thing is risked. Says whether it fired."""
    if not ctx.atlas.may_be_trapped(ctx.state, ctx.state.site.room):
        return False
    guarding = [trap for trap in ctx.atlas.traps(ctx.state, ctx.room) if trap.guards == moment.key]
    return bool(guarding) and disturb(ctx, guarding[0], moment.who)


def disturb(ctx: Context, trap: SetTrap, who: Character, *, clumsily: bool = False, surely: bool = False) -> bool:
    """Someone does what would set the trap off. Says whether it fired."""
    rule = ctx.rules.traps
    effect = rule.effect(trap.trap)
    known = SEARCHED if trap.id in ctx.state.site.found else 0
    searched = 0 if clumsily else max(known, ctx.marked(SEARCHED_FOR_TRAPS, trap.guards or ctx.state.site.room))
    odds = rule.curse_odds if effect.curse else (rule.treasure_odds if trap.guards else rule.room_odds)[searched]
    odds = odds if trap.trap.chance is None else trap.trap.chance
    if not odds or ctx.marked(WORN_OUT, trap.id) or is_spared(effect.as_effect, who):
        ctx.tell_referee(TrapStayedQuiet(trap.trap.name))
        return _lies_quiet(ctx, trap, who)
    if not (surely or sets_off(ctx, odds, searched=searched, subject=trap.id)):
        misfires = ctx.marked(MISFIRES, trap.id) + 1
        ctx.emit(TrapMisfired(trap.id, trap.trap.name, misfires, 0 < rule.wears_out <= misfires))
        return _lies_quiet(ctx, trap, who)
    ctx.interrupt("trap")
    fire(ctx, trap, who, effect.as_effect, resets=trap.trap.resets)
    return True


def sets_off(ctx: Context, odds: int, *, searched: int, subject: str) -> bool:
    rule = "traps.odds" if searched and ctx.rules.traps.searching_helps else "traps.trigger"
    reason = RollReason("trigger", rule, secret=True, subject=subject)
    return odds >= 6 or (odds > 0 and ctx.under("d6", odds, reason))


def fire(ctx: Context, trap: SetTrap, who: Character, harm: HarmEffect, *, resets: bool) -> None:
    name, guarded = trap.trap.name, ctx.atlas.items(ctx.state, ctx.room).get(trap.guards)
    ctx.emit(TrapFired(trap.id, name, ctx.rules.traps.effect(trap.trap).text, resets, guarded.name if guarded else ""))
    harms = [harm] if trap.trap.effect or trap.trap.stock else []
    ctx.apply_effects((*harms, *trap.trap.effects), Origin(Cause("trap", f"the {name}"), who.who))


def _lies_quiet(ctx: Context, trap: SetTrap, who: Character) -> Literal[False]:
    if trap.id in ctx.state.site.found:
        ctx.announce(RiskedSafely(who.who, trap.trap.name))
    return False
