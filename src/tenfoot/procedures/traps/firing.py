"""Traps: when they fire, and what they do."""

from typing import Annotated, Literal

from tenfoot.model.atlas import SetTrap
from tenfoot.model.dungeon import HarmKind, Trap, TrapEffect
from tenfoot.model.events.party import ConditionGained
from tenfoot.model.events.places import Crossed, TrapFired, TrapMisfired
from tenfoot.model.fields import InSix, Turns, about
from tenfoot.model.party import Character
from tenfoot.procedures.core.checks import NEVER, Check, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries
from tenfoot.words import listing

FiringOdds = tuple[InSix, InSix, InSix]
SEARCHED, ADVANCED = 1, 2


class Traps(Settings, frozen=True):
    room_odds: Annotated[
        FiringOdds, ruling("A room trap's chance in 6 to fire: unsearched, searched, and after an advanced search.")
    ] = (6, 6, 6)
    treasure_odds: Annotated[FiringOdds, ruling("The same for a trap on a chest, an idol or a door.")] = (6, 6, 6)
    curse_odds: Annotated[InSix, ruling("A curse's chance in 6 to fire.")] = 6
    wears_out: Annotated[Turns, ruling("The misfire that wears a trigger out. 0 is never.")] = 0
    step_round: Annotated[bool, ruling("Whether a party steps round a room trap that it has found.")] = True
    defences: Annotated[dict[HarmKind, Check], ruling("The defence against each kind of harm.")] = {}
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
        effect = self.effect(trap)
        return self.magic_resists and (effect.curse or effect.harm == "magical")

    def explain(self) -> RuleTexts:
        yield "traps.trigger", f"Crossing a room sets its trap off on {self.room_odds[0]}-in-6."
        yield "traps.trigger", f"Opening or taking a trapped thing does so on {self.treasure_odds[0]}-in-6."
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
        outcome = "avoids it all" if self.defence_avoids else "halves the damage, unless the trap says otherwise"
        yield "traps.harm", f"A successful defence {outcome}."
        yield "traps.stock", f"The stock traps are {listing(self.stock)}."
        cost = time_taken(self.disarm_takes_turn)
        yield "traps.disarm", f"Disarming is {cost} and {self.disarm}.{describe_tries(self.disarm_tries)}"
        if self.amateurs_disturb:
            yield "traps.disarm", f"Anyone else disturbs the trigger, unless allowed {self.extraordinary}."
        if self.magic_resists:
            yield "traps.magical", "A magical trap yields only to magic, or to someone who pays its cost."


def cross(ctx: Context, *, heedless: bool = False, afresh: bool = False) -> bool:
    """The party goes further into the room, which counts once a visit. Says whether a trap fired."""
    if (ctx.state.site.crossed and not afresh) or not ctx.state.party.living():
        return False
    ctx.emit(Crossed())
    fired, wary = False, ctx.rules.traps.step_round and not heedless
    for trap in ctx.atlas.traps(ctx.state, ctx.room):
        if trap.guards or not ctx.state.party.living():
            continue
        if wary and trap.id in ctx.state.site.found:
            ctx.announce(f"The party steps round the {trap.trap.name}.")
        else:
            fired |= disturb(ctx, trap, (ctx.state.party.able() or ctx.state.party.living())[0])
    return fired


def on_opening(ctx: Context, thing: str, who: Character) -> bool:
    """Someone opens a door, or takes or opens an item. Says whether a trap fired."""
    guarding = [trap for trap in ctx.atlas.traps(ctx.state, ctx.room) if trap.guards == thing]
    return bool(guarding) and disturb(ctx, guarding[0], who)


def disturb(ctx: Context, trap: SetTrap, who: Character, *, clumsily: bool = False) -> bool:
    """Someone does what would set the trap off. Says whether it fired."""
    rule = ctx.rules.traps
    effect = rule.effect(trap.trap)
    known = SEARCHED if trap.id in ctx.state.site.found else 0
    searched = 0 if clumsily else max(known, ctx.marked(f"searched/{trap.guards or ctx.state.site.room}"))
    odds = rule.curse_odds if effect.curse else (rule.treasure_odds if trap.guards else rule.room_odds)[searched]
    if not odds or ctx.marked(f"worn/{trap.id}") or _spared(effect, who):
        ctx.tell_referee(f"The {trap.trap.name} does not fire.")
        return _lies_quiet(ctx, trap, who)
    reason = RollReason("trigger", "traps.odds" if searched else "traps.trigger", secret=True, subject=trap.id)
    if odds < 6 and not ctx.under("d6", odds, reason):
        misfires = ctx.marked(f"misfires/{trap.id}") + 1
        ctx.emit(TrapMisfired(trap.id, trap.trap.name, misfires, 0 < rule.wears_out <= misfires))
        return _lies_quiet(ctx, trap, who)
    ctx.emit(TrapFired(trap.id, trap.trap.name, effect.text, trap.trap.resets))
    ctx.interrupt("a trap")
    for victim in ctx.state.party.living() if effect.everyone else [who]:
        if not _spared(effect, victim):
            strike(ctx, effect, victim, f"the {trap.trap.name}", defended=_defends(ctx, effect, victim))
    return True


def strike(ctx: Context, effect: TrapEffect, who: Character, cause: str, *, defended: bool) -> None:
    sheet = ctx.rules.sheet

    def damage() -> int:
        hits = min(ctx.roll(effect.hits or "1", RollReason("hits", "traps.stock")), 100)
        return ctx.damage(effect.damage, RollReason("damage", "traps.harm"), who, hits=hits, parts=2 if defended else 1)

    if defended and (ctx.rules.traps.defence_avoids or effect.defence == "avoids" or not effect.damage):
        ctx.announce(f"{who.name} escapes unharmed.")
    elif effect.deadly and not defended:
        sheet.kill(ctx, who, cause)
    elif effect.damage:
        sheet.trapped(ctx, who, damage, cause)
    if effect.condition and not defended and not who.dead:
        ctx.emit(ConditionGained(who.who, effect.condition.lower(), effect.harm))


def _lies_quiet(ctx: Context, trap: SetTrap, who: Character) -> Literal[False]:
    if trap.id in ctx.state.site.found:
        ctx.announce(f"{who.name} risks the {trap.trap.name}, and nothing happens.")
    return False


def _defends(ctx: Context, effect: TrapEffect, who: Character) -> bool:
    defence = NEVER if effect.defence == "none" else ctx.rules.traps.defences.get(effect.harm, NEVER)
    return defence.attempt(ctx, who, CheckRequest("save", "traps.harm", roll_kind="save", against=effect.attack))


def _spared(effect: TrapEffect, who: Character) -> bool:
    return bool(effect.spares) and effect.spares.casefold() == who.alignment.casefold()
