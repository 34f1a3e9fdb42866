"""Who is in the party, and what their sheets say."""

import re
from typing import Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts import item_from
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.events.notices.party import NothingToHeal, Tested
from tenfoot.model.events.party import (
    ConditionGained,
    ConditionLost,
    Departed,
    Died,
    Edit,
    Joined,
    OrderSet,
    Rose,
    SheetEdited,
    Taken,
)
from tenfoot.model.orders import (
    Afflict,
    Attempt,
    Cure,
    Dismiss,
    Give,
    Harm,
    Heal,
    Marshal,
    Rename,
    SetAlive,
)
from tenfoot.model.party import MAX_PARTY, Character
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import EVERYONE, choose, member, must_play
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.effects.on_characters import heal_by_magic
from tenfoot.procedures.fights.base import end_if_won, roll_foes
from tenfoot.procedures.party.treasure import change_gear
from tenfoot.words import count, find, listing, require

_AILMENTS = {"poison": "poison", "venom": "poison", "curse": "magical", "charm": "magical"}


def admit(ctx: Context, character: Character) -> None:
    state = ctx.state
    if len(state.party.members) >= MAX_PARTY:
        raise Refused(f"A party has at most {MAX_PARTY} members.", code="out_of_range")
    # A party file lists treasure among the gear, as "idol worth 500".
    treasure = {name: item for name in character.gear if (item := item_from(name)).value}
    gear = {name: number for name, number in character.gear.items() if name not in treasure}
    ctx.emit(Joined(replace(character, id=state.party.last_id + 1, joined=state.turn, gear=gear, kit=dict(gear))))
    who = state.party.members[-1].who
    for name, item in treasure.items():
        loot = Loot(item.name, who.id, item.value * character.gear[name], bulky=name.endswith("(bulky)"))
        ctx.emit(Taken(who, item.name, loot=loot, loose=False))
    ctx.rules.sheet.after_loading(ctx, state.party.members[-1])


def vetted_name(taken: list[str], name: str) -> str:
    """A name that a line can always pick out."""
    if not name or len(name) > 60 or re.search("[:;,=]", name) or name.lower() in EVERYONE:
        raise Refused(
            f'"{name}" will not do as a name. Use up to 60 characters, with none of : ; , =', code="not_understood"
        )
    if name.casefold() in map(str.casefold, taken):
        raise Refused(f"There is already someone called {name}. Choose another name.", code="name_taken")
    return name


def set_alive(ctx: Context, order: SetAlive) -> None:
    who = member(ctx, order.target)
    if order.alive:
        ctx.emit(Rose(who.who))
        ctx.rules.sheet.revive(ctx, who)
    else:
        ctx.emit(Died(who.who, "", "other"))


def dismiss(ctx: Context, order: Dismiss) -> None:
    ctx.emit(Departed(member(ctx, order.target).who))


def rename(ctx: Context, order: Rename) -> None:
    who = member(ctx, order.target)
    must_play(ctx, who)
    name = vetted_name([one.name for one in ctx.state.party.members if one is not who], order.name)
    ctx.emit(SheetEdited(who.who, replace(who.copy(), name=name), edits=(Edit("renamed", name),)))


def marshal(ctx: Context, order: Marshal) -> None:
    """Those named go to the front, in that order."""
    first = {one.id: one for one in (member(ctx, name) for name in order.names)}
    ctx.emit(OrderSet(tuple(one.who for one in (first | {one.id: one for one in ctx.state.party.members}).values())))


def harm(ctx: Context, order: Harm) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("damage", "referee.last-word"))
        ctx.rules.sheet.harm(ctx, one, max(0, amount), NO_CAUSE)
    end_if_won(ctx)


def heal(ctx: Context, order: Heal) -> None:
    for one in _patients(ctx, order.target):
        amount = ctx.roll(order.amount, RollReason("heal", "referee.last-word"))
        before = len(ctx.events)
        (heal_by_magic if order.magical else ctx.rules.sheet.heal)(ctx, one, amount)
        if len(ctx.events) == before:
            ctx.announce(NothingToHeal(one.who))


def give(ctx: Context, order: Give) -> None:
    """With a giver named, the gear changes hands. With none, the referee makes it so."""
    who, change, gear = member(ctx, order.target), order.number, order.gear
    giver = member(ctx, order.who) if order.who else None
    if not (giver or ctx.referee):
        raise Refused(f'Say who hands it over, as in "NAME: give {who.name} 1 torch".', code="referee_only")
    if not gear or not change or (giver and change < 0):
        raise Refused(f'Say how many of what, as in "give {who.name} 3 torches".', code="not_understood")
    loser = giver or (who if change < 0 else None)
    if loser and loser.gear.get(gear, 0) < abs(change):
        raise Refused(f"{loser.name} has only {count(loser.gear.get(gear, 0), gear)}.", code="lacks_gear")
    if giver:
        change_gear(ctx, giver, gear, -change)
    change_gear(ctx, who, gear, change)


def afflict(ctx: Context, order: Afflict) -> None:
    who, condition = member(ctx, order.target), order.condition.lower()
    if not condition:
        raise _no_condition(who)
    kind = next((kind for word, kind in _AILMENTS.items() if word in condition), "")
    ctx.emit(ConditionGained(who.who, condition, kind))


def cure(ctx: Context, order: Cure) -> None:
    who = member(ctx, order.target)
    if not who.conditions:
        raise _no_condition(who)
    names = {name: name for name in who.conditions}
    for name in [require(order.condition, names, "condition")] if order.condition else names:
        ctx.emit(ConditionLost(who.who, name))


def _no_condition(who: Character) -> Refused:
    return Refused(
        f'{who.name} has no condition. To give one, say "condition {who.name} poisoned".', code="nothing_there"
    )


def attempt(ctx: Context, order: Attempt) -> None:
    sheet, figure = ctx.rules.sheet, order.figure
    who = choose(ctx, order.who, lambda one: sheet.check_of(one, figure)[0].rating(one))
    check, rule = sheet.check_of(who, figure)
    kind: Literal["save", "check"] = "save" if rule == "check.save" else "check"
    edge = (("the referee", order.edge),) if order.edge else ()
    passed = check.attempt(ctx, who, CheckRequest(kind, rule, roll_kind=kind, modifiers=edge))
    ctx.verdict("success", passed)
    ctx.announce(Tested(who.who, passed))


def _patients(ctx: Context, typed: str) -> list[Character]:
    return ctx.state.party.living() if typed.lower() in EVERYONE else [anyone_named(ctx, typed)]


def anyone_named(ctx: Context, typed: str) -> Character:
    """Someone living, in the party or among its foes."""
    encounter = ctx.state.encounter
    one = find(typed, {one.name: one for one in ctx.state.party.members})
    if one is None and encounter and encounter.number:
        foes = {foe.name: foe for foe in roll_foes(ctx) if not foe.dead}
        one = find(typed, foes)
        if one is None:
            raise Refused(
                f'There is no "{typed}". Name one of the party, or {listing(list(foes)[:6], "or")}.',
                code="unknown_name",
            )
    one = one or member(ctx, typed)
    if one.dead:
        raise Refused(f'{one.name} is dead. To change that, say "set {one.name} alive".', code="cannot_act")
    return one
