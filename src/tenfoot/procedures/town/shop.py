"""Buying, selling and spending."""

from tenfoot.errors import Refused
from tenfoot.model.amounts import amount_of
from tenfoot.model.amounts.gear import without_usual_length
from tenfoot.model.amounts.prices import sure_money_in
from tenfoot.model.coins import GOLD, sum_in_words
from tenfoot.model.events.notices.town import Bought, Sold, Spent
from tenfoot.model.events.party import GearUsed
from tenfoot.model.events.town import KitSet, LootSold
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders import Buy, Sell, Spend
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import living_member, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town import haul
from tenfoot.procedures.town.kits import must_afford
from tenfoot.procedures.town.purses import (
    PARTY_MONEY,
    PARTY_PURSE,
    means_together,
    own_purses,
    pay,
    pay_together,
    purse_of,
    put,
)
from tenfoot.procedures.town.rules import keeps_accounts
from tenfoot.words import count, did_you_mean, find


def buy(ctx: Context, order: Buy) -> None:
    town, gear = ctx.rules.town, gear_name(order.gear)
    prices = town.price_list()
    if gear not in prices:
        gear = without_usual_length(gear)
    if order.price:
        coppers = _named_price(ctx, order.price)
    elif gear in prices:
        coppers = town.cost(prices[gear], order.number)
    else:
        raise _not_listed(ctx, gear)
    buyer = living_member(ctx, order.who) if order.who else None
    who = buyer or _least_laden(ctx, gear)
    if (held := who.gear.get(gear, 0) + order.number) > MAX_FIGURE or order.number < 1:
        raise Refused(f"Buy from 1 to {MAX_FIGURE:,} of a thing.", code="out_of_range")
    _charge(ctx, coppers, buyer)
    who = ctx.state.someone(who.who)
    if who.id:  # A party with no names has its gear on paper.
        ctx.emit(GearUsed(who.who, gear, held))
    ctx.announce(Bought(who.who, gear, order.number, coppers, town.coin))
    ctx.rules.sheet.after_loading(ctx, who)


def _not_listed(now: Situation, gear: str) -> Refused:
    town, words = now.rules.town, set(gear.replace(",", " and ").split())
    if named := next((one for one in now.state.party.living() if one.name.lower() in words), None):
        typing = f'To say who buys, use a colon, as in "{named.name}: buy 6 torches".'
    elif "and" in words:
        typing = 'Buy each kind of thing by itself, as in "buy 6 torches; buy rope".'
    else:
        typing = f'Name its price, as in "buy {gear} for 5 {town.coin}".' if now.keeps_sheets else ""
    reason = f'The shop has no "{gear}".{did_you_mean(gear, town.price_list())}'
    return Refused(reason, code="unknown_name", typing=typing)


def spend(ctx: Context, order: Spend) -> None:
    coppers, who = (
        ctx.rules.town.coppers(sure_money_in(order.money)),
        living_member(ctx, order.who) if order.who else None,
    )
    _charge(ctx, coppers, who)
    ctx.announce(Spent(who.who if who else None, order.on, coppers, ctx.rules.town.coin))


def _charge(ctx: Context, coppers: int, buyer: Character | None) -> None:
    """Someone named pays from their own money first. One character's player has no other."""
    if buyer and ctx.viewer.character is not None:
        must_afford(ctx, coppers, buyer)
        pay(ctx, coppers, own_purses(buyer))
        return
    payers = [buyer] if buyer else [one for one in ctx.state.party.living() if not one.hireling]
    held, coin = means_together(ctx, payers), ctx.rules.town.coin
    if held < coppers and keeps_accounts(ctx):
        whose = f"{buyer.name} and the party have" if buyer else "the party has"
        raise Refused(
            f"That takes {sum_in_words(coppers, coin)}, and {whose} {sum_in_words(held, coin)}.", code="lacks_money"
        )
    if held < coppers:  # The rest of their money is on paper, so this is paid there.
        return
    if buyer:
        haul.put_by_own_coins(ctx, buyer)
        pay(ctx, coppers, (*own_purses(buyer), *PARTY_MONEY))
    else:
        pay_together(ctx, coppers, payers)


def _least_laden(ctx: Context, gear: str) -> Character:
    """Of those who can act, the one with the lightest load, and then with the fewest of this."""
    party = ctx.state.party
    return min(
        party.able() or party.living(), key=lambda one: (ctx.rules.sheet.load(ctx.state, one), one.gear.get(gear, 0))
    )


def is_valuable(loot: Loot) -> bool:
    """Whether it is sold with all the rest. Keys, magic items and the prize are sold only by name."""
    return bool(loot.value) and not (loot.key or loot.magical or loot.prize)


def sell(ctx: Context, order: Sell) -> None:
    if ctx.viewer.character is not None:
        raise Refused("Selling is for the whole party to decide. Tell the referee.", code="not_yours")
    loot = ctx.state.party.loot
    price = _named_price(ctx, order.price) if order.price else None
    if not order.target:
        if not sell_valuables(ctx, price):
            raise Refused("The party has no valuables to sell.", code="nothing_there")
        return
    (number, gear), names = amount_of(order.target), {one.name: at for at, one in enumerate(loot)}
    holders = [member(ctx, order.who)] if order.who else ctx.state.party.members
    # Gear by its full name comes before treasure by a part of its own: "sword" before the jewelled sword.
    holder = next((one for one in holders if gear in one.gear and order.target not in names), None)
    if holder:
        _sell_gear(ctx, holder, gear, number, price)
    elif (at := find(order.target, names)) is None:
        raise Refused(f'The party has no "{order.target}".{did_you_mean(order.target, names)}', code="unknown_name")
    elif price is None and not loot[at].value:
        raise _no_worth(ctx, loot[at].name)
    else:
        _sell_loot(ctx, [at], price)


def sell_valuables(ctx: Context, price: int | None = None) -> bool:
    """Says whether there were any."""
    if valuables := [at for at, loot in enumerate(ctx.state.party.loot) if is_valuable(loot)]:
        _sell_loot(ctx, valuables, price)
    return bool(valuables)


def _sell_loot(ctx: Context, places: list[int], price: int | None) -> None:
    things, town = [ctx.state.party.loot[at] for at in places], ctx.rules.town
    coppers = GOLD * sum(loot.value for loot in things) if price is None else price
    for at in reversed(places):
        ctx.emit(LootSold(at))
    put(ctx, PARTY_PURSE, town.counted_out(coppers))
    ctx.announce(Sold(tuple(loot.name for loot in things), coppers, town.coin))


def _sell_gear(ctx: Context, who: Character, gear: str, number: int, price: int | None) -> None:
    """It leaves their kit too, or resupplying would bring it back."""
    if price is None:
        raise _no_worth(ctx, gear)
    if (left := who.gear[gear] - number) < 0 or number < 1:
        raise Refused(f"{who.name} has only {count(who.gear[gear], gear)}.", code="lacks_gear")
    ctx.emit(GearUsed(who.who, gear, left))
    ctx.emit(KitSet(who.who, gear, min(left, who.kit.get(gear, 0))))
    put(ctx, PARTY_PURSE if who.dead else purse_of(who), ctx.rules.town.counted_out(price))
    ctx.announce(Sold((gear,), price, ctx.rules.town.coin, number))


def _no_worth(ctx: Context, name: str) -> Refused:
    typing = f'Name its price, as in "sell {name} for 5 {ctx.rules.town.coin}".' if ctx.keeps_sheets else ""
    reason = (
        f"The {name} has no set price." if ctx.solo else f"It is for the referee to say what the {name} would fetch."
    )
    return Refused(reason, code="not_understood", typing=typing)


def _named_price(now: Situation, words: str) -> int:
    if not now.keeps_sheets:
        raise Refused("Only the referee can name a price.", code="referee_only")
    return now.rules.town.coppers(sure_money_in(words))
