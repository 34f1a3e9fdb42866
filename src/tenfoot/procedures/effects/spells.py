"""Casting. A spell is its effects, and one that the rules do not list is a named timer."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.effects import (
    DarkSightEffect,
    DetectEffect,
    DispelEffect,
    Effect,
    Effects,
    GiveEffect,
    HarmEffect,
    HarmKind,
    HealEffect,
    KillEffect,
    LightEffect,
    LoseEffect,
    OpenEffect,
    RaiseEffect,
    SilenceEffect,
    TimerEffect,
    name_of,
)
from tenfoot.model.events.notices.party import SpellCast, SpellNotListed
from tenfoot.model.events.party import FigureChanged
from tenfoot.model.fields import DiceText, Name, Positive, Turns, about
from tenfoot.model.orders import AtDoor, Cast
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.moments import Doing
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors.exits import door_meant, exit_named, must_shut, no_such_exit
from tenfoot.procedures.effects.on_magic import chosen_ending, endings
from tenfoot.procedures.fights.base import forgo_attack
from tenfoot.procedures.fights.foes import end_if_none_stand
from tenfoot.procedures.party import health
from tenfoot.procedures.senses.noise import make_noise
from tenfoot.procedures.time.clock import rolled_turns
from tenfoot.words import capital, close_names, count, find, indefinite, listing

SpellEffect = Literal["light", "detect", "find traps", "knock", "dispel", "cure", "silence", "timer"]


class Spell(Settings, frozen=True):
    effect: Annotated[SpellEffect, about("What it does.")] = "timer"
    classes: Annotated[tuple[Name, ...], about("Who casts it when nobody is named. Empty is anyone.")] = ()
    turns: Annotated[Turns, ruling("How long it lasts. A light of 0 lasts until dispelled.")] = 0
    plus_level: Annotated[dict[str, Turns], about("Classes for whom it lasts so many turns plus their level.")] = {}
    ends: Annotated[tuple[HarmKind, ...], about("The kinds of condition that it ends.")] = ()
    ends_light: Annotated[bool, about("Whether it can end a magical light.")] = False
    heals: Annotated[DiceText, about("What it heals.")] = ""

    effects: Annotated[Effects, about("What else it does. A spell that has these starts no timer of its own.")] = ()

    def all_effects(self) -> Iterator[Effect]:
        short_for: dict[SpellEffect, Effect] = {
            "light": LightEffect(),
            "detect": DetectEffect("magic"),
            "find traps": DetectEffect("traps"),
            "knock": OpenEffect(),
            "dispel": DispelEffect(self.ends, self.ends_light),
            "cure": HealEffect(self.heals),
            "silence": SilenceEffect(),
            "timer": TimerEffect(),
        }
        if not (self.effects and self.effect == "timer"):
            yield short_for[self.effect]
        yield from self.effects

    @property
    def heals_harm(self) -> bool:
        return any(isinstance(effect, HealEffect) for effect in self.all_effects())

    def __str__(self) -> str:
        return f"a spell that {self.does}"

    @property
    def does(self) -> str:
        if self.effects:
            return f"has the effects {listing(map(name_of, self.all_effects()))}"
        return {
            "light": "gives light", "detect": "shows magical traps", "find traps": "shows traps",
            "knock": "opens a door", "dispel": "ends magic", "silence": "silences a room", "timer": "starts a timer",
            "cure": f"heals {self.heals}" if self.heals else f"ends {listing(self.ends, 'or')} harm",
        }[self.effect]  # fmt: skip


class Magic(Settings, frozen=True):
    slots: Annotated[bool, about("Whether casting uses a spell slot.")] = False
    loud: Annotated[bool, about("Whether casting makes the turn loud.")] = False
    turns: Annotated[Positive, ruling("How long an unlisted spell lasts, unless the line says.")] = 1
    spells: Annotated[dict[str, Spell], about("The spells that Tenfoot knows.")] = {}

    def explain(self) -> RuleTexts:
        cost = "Casting uses a slot. " if self.slots else ""
        yield "magic.cast", f"{cost}A spell that is not listed is a named timer.{' It is loud.' if self.loud else ''}"
        yield "magic.cast", "In an encounter, the caster makes no attack in the next round."
        for name, spell in self.spells.items():
            lasts = [count(spell.turns, "turn")] if spell.turns else []
            lasts += [f"{turns} plus level for {indefinite(calling)}" for calling, turns in spell.plus_level.items()]
            yield "magic.spells", f"{name.title()}: {', '.join([spell.does, *lasts])}."


def cast(ctx: Context, order: Cast) -> None:
    rule = ctx.rules.magic
    name = find(order.spell, {name: name for name in rule.spells})
    spell = rule.spells[name] if name else Spell(turns=rule.turns)
    no_caster = not any(one.figures.get("max_slots") for one in ctx.state.party.members)
    objection = partial(_objection, ctx, order.who, spell)
    caster = choose(ctx, order.who, partial(_aptitude, ctx), objection, or_on_paper=no_caster)
    turns = spell.plus_level[caster.calling] + caster.level if caster.calling in spell.plus_level else spell.turns
    turns = order.span.in_turns(ctx.rules.turn.minutes) if order.span else rolled_turns(ctx, order.rolled) or turns
    title = (name or order.spell).title()
    origin = Origin(Cause("spell", title), caster.who, "magic.spells", caster.who, turns, order.target)
    aimed = [_aimed(ctx, effect, origin) for effect in spell.all_effects()]
    ctx.announce(SpellCast(caster.who, title))
    forgo_attack(ctx, caster)
    if rule.slots and "slots" in caster.figures:
        usable = ctx.rules.rest.slots_left(caster) - 1
        ctx.emit(FigureChanged(caster.who, "slots", caster.figures["slots"] - 1, usable))
    for effect, its_origin in aimed:
        ctx.apply_effects([effect], its_origin)
    if not name and (close := close_names(order.spell, rule.spells)):
        ctx.hint(SpellNotListed(tuple(close)), "spell", order.spell.lower())
    ctx.happen(Doing("cast", caster))
    if rule.loud:
        make_noise(ctx)
    end_if_none_stand(ctx)


def _aptitude(ctx: Context, who: Character) -> int:
    """Slots left decide. On paper, a class that casts comes first, and then someone whose class is not known."""
    casts = any(who.calling in (*spell.classes, *spell.plus_level) for spell in ctx.rules.magic.spells.values())
    return 3 * ctx.rules.rest.slots_left(who) + (2 if casts else 0 if who.calling else 1)


def _objection(ctx: Context, named: str, spell: Spell, who: Character) -> Refused | None:
    counted = ctx.rules.magic.slots and (ctx.rules.sheet.holds(who) or "slots" in who.figures)
    if not named and who.calling and spell.classes and who.calling not in spell.classes:
        caster = listing(spell.classes, "or")
        return Refused(f"That takes a {caster} with a spell slot left. Or name who casts it.", code="cannot_act")
    if counted and not ctx.rules.rest.slots_left(who):
        return Refused(f"{who.name} has no spell slot left.", code="cannot_act")
    return None


def _aimed(ctx: Context, effect: Effect, origin: Origin) -> tuple[Effect, Origin]:
    """The effect with what the line aims it at. A spell that could not work is refused here, before it is spent."""
    match effect:
        case OpenEffect(passage=""):
            return OpenEffect(_shut_door(ctx, origin.target)), origin
        case SilenceEffect(room="") if origin.target:
            way = exit_named(ctx, origin.target)
            if way is None or (room := way.passage.beyond(ctx.state.site.room)) == OUTSIDE:
                raise no_such_exit(ctx, origin.target)
            return replace(effect, room=room), origin
        case HealEffect():
            return effect, replace(origin, actor=_patient(ctx, origin.target).who)
        case DispelEffect() if ctx.charted and not chosen_ending(could_end := endings(ctx, effect, origin), origin):
            message = f"It can end {listing(could_end, 'or')}." if could_end else "There is nothing here for it to end."
            raise Refused(message, code="nothing_there")
        case HarmEffect() | KillEffect() | GiveEffect() | LoseEffect() | RaiseEffect() | DarkSightEffect() if (
            origin.target
        ):
            return effect, replace(origin, actor=health.anyone_named(ctx, origin.target).who)
    return effect, origin


def _shut_door(ctx: Context, typed: str) -> str:
    if ctx.state.party.outside:
        raise Refused("There is no door out here.", code="outside")
    way = must_shut(door_meant(ctx, AtDoor(typed), locked=True))
    if ctx.state.site.door(way.passage).open:
        raise Refused(f"{capital(way.title)} is open already.", code="already_so")
    return way.passage.id


def worst_hurt_first(now: Situation) -> list[Character]:
    """The living, by the share of their health that they have lost: 1 left of 8 is worse than 12 of 20."""
    sheet = now.rules.sheet

    def need(one: Character) -> tuple[float, int, int]:
        lost = sheet.lost(one, sheet.health)
        return lost / max(1, lost + one.figures.get(sheet.health, 0)), lost, one.fatigue

    return sorted(now.state.party.living(), key=need, reverse=True)


def _patient(ctx: Context, typed: str) -> Character:
    patient = member(ctx, typed) if typed else worst_hurt_first(ctx)[0]
    if patient.dead:
        raise Refused(f"{patient.name} is dead, and past curing.", code="cannot_act")
    return patient
