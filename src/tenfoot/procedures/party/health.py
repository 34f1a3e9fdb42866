"""The referee harms, heals, afflicts and cures, and anyone tests a figure."""

from typing import Literal

from tenfoot.errors import Refused
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.events.clock import TimerEnded
from tenfoot.model.events.notices.party import NothingToHeal, Tested
from tenfoot.model.events.party import ConditionGained, ConditionLost
from tenfoot.model.orders import Afflict, Attempt, Cure, Harm, Heal, SetAlive
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import EVERYONE, choose, member
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import FoeHarmed
from tenfoot.procedures.effects.on_characters import heal_by_magic
from tenfoot.procedures.fights import foes
from tenfoot.words import find, require

_AILMENTS = {"poison": "poison", "venom": "poison", "curse": "magical", "charm": "magical"}


def harm(ctx: Context, order: Harm) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("damage", "referee.last-word"))
        ctx.rules.sheet.harm(ctx, one, max(0, amount), NO_CAUSE)
        if amount > 0 and ctx.state.encounter:
            ctx.rules.fight.spoil_withdrawal(ctx, one)
        if amount > 0 and one.is_foe:
            ctx.happen(FoeHarmed(one))
    foes.end_if_none_stand(ctx)


def heal(ctx: Context, order: Heal) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("heal", "referee.last-word"))
        before = len(ctx.events)
        (heal_by_magic if order.magical else ctx.rules.sheet.heal)(ctx, one, amount)
        if len(ctx.events) == before:
            ctx.announce(NothingToHeal(one.who))


def afflict(ctx: Context, order: Afflict) -> None:
    who, condition = member(ctx, order.target), order.condition.lower()
    if not condition:
        raise _no_condition(who)
    kind = next((kind for word, kind in _AILMENTS.items() if word in condition), "")
    ctx.emit(ConditionGained(who.who, condition, kind))


def cure(ctx: Context, order: Cure) -> None:
    who = member(ctx, order.target)
    names = {name: name for name in (*who.conditions, who.held) if name}
    if not names:
        raise _no_condition(who)
    for name in [require(order.condition, names, "condition")] if order.condition else names:
        if name in who.conditions:
            ctx.emit(ConditionLost(who.who, name))
        for timer in ctx.state.party.timers.copy():
            if name == who.held and (timer.effect, timer.owner) == ("held", who.id):
                ctx.emit(TimerEnded(timer.name, cancelled=True))


def _no_condition(who: Character) -> Refused:
    return Refused(
        f"{who.name} has no condition.",
        code="nothing_there",
        typing=f'To give one, say "condition {who.name} poisoned".',
    )


def attempt(ctx: Context, order: Attempt) -> None:
    sheet, figure = ctx.rules.sheet, order.figure
    who = choose(ctx, order.who, lambda one: sheet.check_of(one, figure)[0].rating(one))
    usual, rule = sheet.check_of(who, figure)
    check = usual.at_difficulty(order.difficulty) if order.difficulty else usual
    kind: Literal["save", "check"] = "save" if rule == "check.save" else "check"
    edge = (("the referee", order.edge),) if order.edge else ()
    sways = () if order.advantage == "neither" else (("", order.advantage),)
    passed = check.attempt(ctx, who, CheckRequest(kind, rule, roll_kind=kind, modifiers=edge, sways=sways))
    ctx.verdict("success", passed)
    ctx.announce(Tested(who.who, passed, figure))


def _patients(ctx: Context, typed: str) -> list[Character]:
    return ctx.state.party.living() if typed.lower() in EVERYONE else [anyone_named(ctx, typed)]


def anyone_named(ctx: Context, typed: str) -> Character:
    """Someone living, in the party or among its foes."""
    encounter = ctx.state.encounter
    one = find(typed, {one.name: one for one in ctx.state.party.members})
    if one is None and encounter and encounter.number:
        one = foes.named(ctx, typed)
    one = one or member(ctx, typed)
    if one.dead:
        raise Refused(f"{one.name} is dead.", code="cannot_act", remedies=[SetAlive(one.name, True)])
    return one
