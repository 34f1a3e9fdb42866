"""Each character's kit, and bringing their gear back up to it."""

from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.coins import sum_in_words
from tenfoot.model.events.notices.town import KitChanged, Resupplied
from tenfoot.model.events.party import GearChanged
from tenfoot.model.events.town import KitSet
from tenfoot.model.marks import Mark
from tenfoot.model.orders import MAX_KIT, Go, Leave, Resupply, SetKit
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.time import light
from tenfoot.procedures.town import haul
from tenfoot.procedures.town.purses import PARTY_MONEY, means, own_purses, pay, pay_together
from tenfoot.procedures.town.rules import keeps_accounts, on_the_road
from tenfoot.words import did_you_mean

RETURNED = Mark("returned", known_to="party", scope="crawl")
"""One more than the turn on which the party last came back in."""


class Want(NamedTuple):
    who: Character
    gear: str
    number: int
    coppers: int | None
    """None for gear that has no price."""


def wants(now: Situation, characters: Iterable[Character]) -> list[Want]:
    """What their kits lack."""
    town = now.rules.town
    prices, charged = town.price_list(), keeps_accounts(now) and not town.free_resupply

    def cost(gear: str, number: int) -> int | None:
        if not charged:
            return 0
        return town.cost(prices[gear], number) if gear in prices else None

    lacking = ((one, gear, full - one.gear.get(gear, 0)) for one in characters for gear, full in one.kit.items())
    return [Want(one, gear, number, cost(gear, number)) for one, gear, number in lacking if number > 0]


def resupply(ctx: Context, order: Resupply) -> None:
    party = ctx.state.party
    if ctx.state.journey:
        raise on_the_road()
    if not party.outside and ctx.marked(RETURNED) != ctx.state.turn + 1:
        raise Refused("There are no supplies to be had in here.", code="inside", remedies=[Go("out"), Leave()])
    characters = [member(ctx, order.who)] if ctx.viewer.character is not None else party.living()
    if not wants(ctx, characters):
        raise Refused("Everyone has all that they set out with.", code="already_so")
    carried = haul.worth_carried(ctx)
    fill(ctx, characters)
    if not party.outside:
        haul.note_spent_inside(ctx, carried - haul.worth_carried(ctx))
        if ctx.viewer.character is None:  # The torch might be another's.
            light.set_out(ctx)


def fill(ctx: Context, characters: Iterable[Character]) -> None:
    """Buy what their kits lack. What cannot be paid for is had on credit, so that no party is stranded."""
    lacking, town = wants(ctx, characters), ctx.rules.town
    total, on_credit = sum(want.coppers or 0 for want in lacking), 0
    if lacking and ctx.viewer.character is not None:
        must_afford(ctx, total, lacking[0].who)
    for who, gear, number, coppers in lacking:
        on_credit += _charge(ctx, who, coppers or 0)
        ctx.emit(GearChanged(who.who, gear, who.kit[gear], number))
    ctx.mark(haul.DEBT, to=ctx.marked(haul.DEBT) + on_credit)
    unpriced = tuple(dict.fromkeys(want.gear for want in lacking if want.coppers is None))
    if total or unpriced:
        ctx.announce(Resupplied(total, town.coin, on_credit, unpriced))


def _charge(ctx: Context, who: Character, coppers: int) -> int:
    """Gives what is left unpaid. Companions make up what someone lacks, unless their player is buying alone."""
    if ctx.viewer.character is not None:
        return pay(ctx, coppers, own_purses(who))
    left = coppers if who.hireling else pay(ctx, coppers, (*PARTY_MONEY, *own_purses(who)))
    return pay_together(ctx, left, [one for one in ctx.state.party.living() if not one.hireling])


def must_afford(ctx: Context, coppers: int, who: Character) -> None:
    """Refuse what is past someone's own means, or else have their money ready in their purse."""
    held, coin = means(ctx, own_purses(who)) + haul.own_coins(ctx, who), ctx.rules.town.coin
    if held < coppers:
        raise Refused(
            f"That takes {sum_in_words(coppers, coin)}, and {who.name} has {sum_in_words(held, coin)}.",
            code="lacks_money",
        )
    if means(ctx, own_purses(who)) < coppers:
        haul.put_by_own_coins(ctx, who)


def set_kit(ctx: Context, order: SetKit) -> None:
    if not order.who:
        raise Refused(
            "A kit belongs to one character.", code="not_understood", typing='For example, "Ada: kit 6 torches".'
        )
    who, gear, prices = member(ctx, order.who), gear_name(order.gear), ctx.rules.town.price_list()
    if not 0 <= order.number <= MAX_KIT:
        raise Refused(f"A kit holds from 0 to {MAX_KIT:,} of a thing.", code="out_of_range")
    # Gear with no price is replaced for nothing, so only the referee can put more of it in a kit.
    if not (ctx.keeps_sheets or gear in prices) and order.number > max(who.kit.get(gear, 0), who.gear.get(gear, 0)):
        raise Refused(f'The shop has no "{gear}".{did_you_mean(gear, prices)}', code="unknown_name")
    ctx.emit(KitSet(who.who, gear, order.number))
    ctx.announce(KitChanged(who.who, gear, order.number))
