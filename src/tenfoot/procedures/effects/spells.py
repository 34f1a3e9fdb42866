"""The spells that touch the crawl. Any other spell is a named timer."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.dungeon import OUTSIDE, HarmKind
from tenfoot.model.events.clock import LightChanged, LightFailed
from tenfoot.model.events.party import ConditionLost, FigureChanged
from tenfoot.model.events.places import TrapDisarmed
from tenfoot.model.fields import DiceText, Name, Positive, Turns, about
from tenfoot.model.orders import AtDoor, Cast
from tenfoot.model.party import Character
from tenfoot.model.state import Light, Timer
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import door_meant, exit_named, must_shut, no_such_exit
from tenfoot.procedures.search.base import hidden_here, reveal
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time import clock, light, rest
from tenfoot.words import capital, count, did_you_mean, find, listing

SpellEffect = Literal["light", "detect", "find traps", "knock", "dispel", "cure", "silence", "timer"]


class Spell(Settings, frozen=True):
    effect: Annotated[SpellEffect, about("What it does.")] = "timer"
    classes: Annotated[tuple[Name, ...], about("Who casts it when nobody is named. Empty is anyone.")] = ()
    turns: Annotated[Turns, ruling("How long it lasts. A light of 0 lasts until dispelled.")] = 0
    plus_level: Annotated[dict[str, Turns], about("Classes for whom it lasts so many turns plus their level.")] = {}
    ends: Annotated[tuple[HarmKind, ...], about("The kinds of condition that it ends.")] = ()
    ends_light: Annotated[bool, about("Whether it can end a magical light.")] = False
    heals: Annotated[DiceText, about("What it heals.")] = ""

    def __str__(self) -> str:
        return {
            "light": "gives light", "detect": "shows magical traps", "find traps": "shows traps",
            "knock": "opens a door", "dispel": "ends magic", "silence": "silences a room", "timer": "starts a timer",
            "cure": f"heals {self.heals}" if self.heals else f"ends {listing(self.ends, 'or')} harm",
        }[self.effect]  # fmt: skip


class Magic(Settings, frozen=True):
    slots: Annotated[bool, about("Whether casting uses a spell slot.")] = False
    loud: Annotated[bool, about("Whether casting makes the turn loud.")] = False
    turns: Annotated[Positive, ruling("How long an unlisted spell lasts, unless the line says.")] = 1
    spells: Annotated[dict[str, Spell], about("The spells that the engine knows, by name.")] = {}

    def explain(self) -> RuleTexts:
        cost = "Casting uses a slot. " if self.slots else ""
        yield "magic.cast", f"{cost}A spell that is not listed is a named timer.{' It is loud.' if self.loud else ''}"
        for name, spell in self.spells.items():
            lasts = [count(spell.turns, "turn")] * bool(spell.turns)
            lasts += [f"{turns} plus level for a {calling}" for calling, turns in spell.plus_level.items()]
            yield "magic.spells", f"{name.title()}: {', '.join([str(spell), *lasts])}."


class Casting(NamedTuple):
    name: str
    spell: Spell
    caster: Character
    target: str
    turns: int


def cast(ctx: Context, order: Cast) -> None:
    rule = ctx.rules.magic
    typed, _, target = (part.strip() for part in order.words.partition(" on "))
    name = find(typed, {name: name for name in rule.spells})
    spell = rule.spells[name] if name else Spell(turns=rule.turns)
    caster = choose(ctx, order.who, lambda one: _aptitude(ctx, one), lambda one: _objection(ctx, order, spell, one))
    turns = spell.plus_level[caster.calling] + caster.level if caster.calling in spell.plus_level else spell.turns
    turns = order.span.in_turns(ctx.rules.turn.minutes) if order.span else turns
    casting = Casting((name or typed).title(), spell, caster, target, turns)
    _EFFECTS[spell.effect](ctx, casting)
    if not name and (hint := did_you_mean(typed, rule.spells)):
        ctx.hint(f"spell/{typed.lower()}", f"The rules do not list that spell, so it is a timer.{hint}")
    if rule.loud:
        make_noise(ctx)


def detect(ctx: Context) -> None:
    """Spells of finding show what they can in the party's room."""
    active = {timer.effect for timer in ctx.state.party.timers}
    for thing in hidden_here(ctx) if active & {"detect", "find traps"} else ():
        if thing.trap:
            effect = ctx.rules.traps.effect(thing.trap.trap)
            magical = effect.curse or effect.harm == "magical"
            if ("detect" in active and magical) or ("find traps" in active and not effect.curse):
                reveal(ctx, thing)


def heal_by_magic(ctx: Context, who: Character, amount: int) -> None:
    sheet = ctx.rules.sheet
    if sheet.holds(who) and not sheet.lost(who, sheet.health):
        ctx.announce(f"{who.name} has no wounds to heal.")
    sheet.heal(ctx, who, amount)
    if ctx.rules.rest.magic_cures:
        rest.set_fatigue(ctx, [(who, 0)])


def _aptitude(ctx: Context, who: Character) -> int:
    """Slots left decide. On paper, a class that casts comes first, and then someone whose class is not known."""
    casts = any(who.calling in (*spell.classes, *spell.plus_level) for spell in ctx.rules.magic.spells.values())
    return 3 * ctx.rules.rest.slots_left(who) + (2 if casts else 0 if who.calling else 1)


def _objection(ctx: Context, order: Cast, spell: Spell, who: Character) -> str:
    counted = ctx.rules.magic.slots and (ctx.rules.sheet.holds(who) or "slots" in who.figures)
    if not order.who and who.calling and spell.classes and who.calling not in spell.classes:
        return f"That takes a {listing(spell.classes, 'or')} with a spell slot left. Or name who casts it."
    return f"{who.name} has no spell slot left." if counted and not ctx.rules.rest.slots_left(who) else ""


def _utter(ctx: Context, casting: Casting) -> None:
    """Spend the spell. Each effect does this once it knows that it will not refuse."""
    caster = casting.caster
    ctx.announce(f"{caster.name} casts {casting.name}.")
    if ctx.rules.magic.slots and "slots" in caster.figures:
        ctx.emit(FigureChanged(caster.who, "slots", caster.figures["slots"] - 1))


def _timer(ctx: Context, casting: Casting) -> None:
    _utter(ctx, casting)
    clock.start_timer(ctx, Timer(casting.name, max(1, casting.turns), effect="spell", owner=casting.caster.id))


def _light(ctx: Context, casting: Casting) -> None:
    kind = f"{casting.name.lower()} spell"
    _utter(ctx, casting)
    ctx.emit(
        LightChanged(
            Light(light.free_name(ctx.state, kind), kind, casting.turns or None, magical=True),
            "lit",
            veiled=ctx.rules.light.veiled,
        )
    )
    light.show_foes(ctx)


def _find(ctx: Context, casting: Casting) -> None:
    effect: Literal["detect", "find traps"] = "detect" if casting.spell.effect == "detect" else "find traps"
    _utter(ctx, casting)
    clock.start_timer(ctx, Timer(casting.name, max(1, casting.turns), effect=effect, owner=casting.caster.id))
    if not ctx.state.party.outside:
        detect(ctx)
    if not ctx.charted:
        ctx.tell_referee(f"While it lasts, any {'magical ' if effect == 'detect' else ''}trap nearby shows itself.")


def _knock(ctx: Context, casting: Casting) -> None:
    if ctx.state.party.outside:
        raise Refused("There is no door out here.")
    way = must_shut(door_meant(ctx, AtDoor(casting.target), locked=True))
    if ctx.state.site.door(way.passage).open:
        raise Refused(f"{capital(way.title)} is open already.")
    _utter(ctx, casting)
    opening.swing_open(ctx, way, casting.caster, "knocks")


def _dispel(ctx: Context, casting: Casting) -> None:
    state, spell = ctx.state, casting.spell
    known = [
        trap for trap in ctx.atlas.traps(state, ctx.room) if trap.id in state.site.found and not state.party.outside
    ]
    endings: dict[str, TrapDisarmed | ConditionLost | LightFailed] = {
        trap.trap.name: TrapDisarmed(trap.id, trap.trap.name, casting.caster.who)
        for trap in known
        if ctx.rules.traps.resists(trap.trap)
    }
    for one in state.party.living():
        ailments = (name for name, kind in one.conditions.items() if not kind or kind in spell.ends)
        endings |= {f"{one.name}, {name}": ConditionLost(one.who, name) for name in ailments}
    if spell.ends_light and (casting.target or not endings):
        endings |= {glow.name: LightFailed(glow.name) for glow in state.party.lights if glow.magical}
    ending = find(casting.target, endings) if casting.target else next(iter(endings.values()), None)
    if ctx.charted and not ending:
        raise Refused(f"It can end {listing(endings, 'or')}." if endings else "There is nothing here for it to end.")
    _utter(ctx, casting)
    if ending:
        ctx.emit(ending)
    else:
        ctx.tell_referee("If there is a magical trap or a condition of its kind, it is ended.")


def _cure(ctx: Context, casting: Casting) -> None:
    sheet = ctx.rules.sheet
    worst = max(ctx.state.party.living(), key=lambda one: (sheet.lost(one, sheet.health), one.fatigue))
    patient = member(ctx, casting.target) if casting.target else worst
    if patient.dead:
        raise Refused(f"{patient.name} is dead, and past curing.")
    _utter(ctx, casting)
    heal_by_magic(
        ctx, patient, ctx.roll(casting.spell.heals or "0", RollReason("heal", "magic.spells"), casting.caster)
    )


def _silence(ctx: Context, casting: Casting) -> None:
    room = ctx.state.site.room
    if casting.target:
        way = exit_named(ctx, casting.target)
        if way is None or (room := way.passage.beyond(room)) == OUTSIDE:
            raise no_such_exit(ctx, casting.target)
    _utter(ctx, casting)
    clock.start_timer(ctx, Timer(casting.name, max(1, casting.turns), False, "silence", casting.caster.id, room))


_EFFECTS: dict[SpellEffect, Callable[[Context, Casting], None]] = {
    "light": _light, "detect": _find, "find traps": _find, "knock": _knock, "dispel": _dispel, "cure": _cure,
    "silence": _silence, "timer": _timer,
}  # fmt: skip
