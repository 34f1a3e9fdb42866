"""Who is in the party, and in what order."""

import re

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts import item_from
from tenfoot.model.events.party import (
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
    Dismiss,
    Marshal,
    RemoveFoe,
    Rename,
    SetAlive,
)
from tenfoot.model.party import MAX_PARTY, Character
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import EVERYONE, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.fights import foes
from tenfoot.words import find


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
    encounter = ctx.state.encounter
    in_party = find(order.target, {one.name: one for one in ctx.state.party.members})
    if ctx.referee and encounter and encounter.number and not in_party:
        foes.remove(ctx, RemoveFoe(order.target))
        return
    ctx.emit(Departed(member(ctx, order.target).who))


def rename(ctx: Context, order: Rename) -> None:
    who = member(ctx, order.target)
    name = vetted_name([one.name for one in ctx.state.party.members if one is not who], order.name)
    ctx.emit(SheetEdited(who.who, replace(who.copy(), name=name), edits=(Edit("renamed", name),)))


def marshal(ctx: Context, order: Marshal) -> None:
    """Those named go to the front, in that order."""
    first = {one.id: one for one in (member(ctx, name) for name in order.names)}
    ctx.emit(OrderSet(tuple(one.who for one in (first | {one.id: one for one in ctx.state.party.members}).values())))
