"""Newcomers. After a wipe they start at the entrance, and what the dead carried lies where they fell."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count as count_from

from tenfoot.errors import Refused
from tenfoot.model.coins import cheapest
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.events.party import Departed, PartyLost
from tenfoot.model.events.sites import JourneyChanged
from tenfoot.model.events.town import PocketChanged
from tenfoot.model.orders import Admit, Enlist, NewParty
from tenfoot.model.state import PartyState
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.movement import outside
from tenfoot.procedures.party import belongings, sheet_entries, treasure
from tenfoot.procedures.party.armour_class import counting_at_the_table
from tenfoot.procedures.party.roster import vetted_name

_NAMES = ("Edda", "Finch", "Gorse", "Hob", "Isolt", "Jory", "Kest", "Lark", "Moss", "Nell", "Osric", "Pike")


def enlist(ctx: Context, order: Enlist) -> None:
    with _joining(ctx):
        sheet_entries.enlist(ctx, order)


def admit_all(ctx: Context, order: Admit) -> None:
    if not order.characters:
        raise Refused("That party has nobody in it.", code="nothing_there")
    downwards = order.counted_down and counting_at_the_table(ctx, order.lowest_armour_class) == "down"
    with _joining(ctx):
        for one in order.counted_down if downwards else order.characters:
            vetted_name([other.name for other in ctx.state.party.members], one.name)
            belongings.join(ctx, one)


def send_new_party(ctx: Context, order: NewParty) -> None:
    if not ctx.state.party.over:
        raise Refused("The party is still alive. Add to it one at a time.", code="already_so")
    names = free_names(ctx.state.party)
    with _joining(ctx):
        for one in list(ctx.state.party.members):
            ctx.emit(Departed(one.who))
        for _ in range(order.size):
            sheet_entries.enlist(ctx, Enlist(next(names), rolled=True))


def free_names(party: PartyState) -> Iterator[str]:
    taken = {one.name.casefold() for one in party.members}
    names = (name if lap == 1 else f"{name} {lap}" for lap in count_from(1) for name in _NAMES)
    return (name for name in names if name.casefold() not in taken)


@contextmanager
def _joining(ctx: Context) -> Iterator[None]:
    afresh = ctx.state.party.over
    if afresh:
        _leave_remains(ctx)
    yield
    if afresh:
        outside.go_in(ctx, ctx.atlas.start)


def _leave_remains(ctx: Context) -> None:
    """What is lost outside turns up at the entrance of the last dungeon that the party was at."""
    party, pocketed = ctx.state.party, 0
    for one in party.members:
        if own := treasure.own_money(ctx, one):
            ctx.emit(PocketChanged(one.who, ctx.rules.sheet.purse, 0))
            pocketed += own
    remains = [treasure.as_item(loot) for loot in party.loot if not loot.banked]
    if coins := pocketed + party.in_packs().total():
        remains.insert(0, Item(LOOSE_COINS, coins=coins, metals=cheapest(coins, party.metals, coins), loose=True))
    remains += [Item(f"pack of {one.name}", supplies=dict(one.gear)) for one in party.members if one.gear]
    for item in remains:
        treasure.place(ctx, item, room_id=ctx.atlas.start if party.outside else "")
    if ctx.state.journey:
        ctx.emit(JourneyChanged(None))
    ctx.emit(PartyLost())
