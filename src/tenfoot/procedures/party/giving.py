"""Handing things over. With no giver named, the referee makes it so."""

from tenfoot.errors import Refused
from tenfoot.model.coins import by_kind, in_words
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.events.party import HandedOver, Taken
from tenfoot.model.events.town import KitSet
from tenfoot.model.orders import Give, GiveCoins
from tenfoot.model.party import Character, gear_name
from tenfoot.procedures.core.actors import living_member, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.treasure import change_gear, change_own_money, metals_given_up, own_money
from tenfoot.procedures.town import haul, shares
from tenfoot.procedures.town.rules import in_town
from tenfoot.words import count, find


def give(ctx: Context, order: Give) -> None:
    who, giver, change, gear = member(ctx, order.target), _giver(ctx, order), order.number, order.gear
    if not gear or not change or (giver and change < 0):
        raise Refused('Give how many of what, such as "3 torches".', code="not_understood")
    if giver and gear not in giver.gear and _hand_over_loot(ctx, giver, who, gear):
        return
    loser = giver or (who if change < 0 else None)
    if loser and loser.gear.get(gear, 0) < abs(change):
        held = f"only {count(loser.gear[gear], gear)}" if loser.gear.get(gear) else f"no {gear}"
        raise Refused(f"{loser.name} has {held}.", code="lacks_gear")
    if giver:
        change_gear(ctx, giver, gear, -change)
        if giver.kit.get(gear, 0) > giver.gear.get(gear, 0) and gear not in ctx.rules.town.price_list():
            ctx.emit(KitSet(giver.who, gear, giver.gear.get(gear, 0)))  # Resupplying would replace it for nothing.
    change_gear(ctx, who, gear, change, in_kit=not loser)


def give_coins(ctx: Context, order: GiveCoins) -> None:
    who, giver, metals = living_member(ctx, order.target), _giver(ctx, order), dict(order.metals)
    coppers = ctx.rules.town.coppers(by_kind(order.coins, metals))
    if giver is None:
        ctx.emit(Taken(who.who, LOOSE_COINS, shares=((who.who, order.coins),), metals=metals, loose=True))
    elif in_town(ctx) and giver.purse and (giver.coins < order.coins or coppers <= ctx.rules.town.coppers(giver.purse)):
        shares.hand_over(ctx, giver, who, in_words(order.coins, metals))
    elif giver.coins < order.coins <= own_money(ctx, giver) and not metals:
        change_own_money(ctx, giver, -order.coins)
        change_own_money(ctx, ctx.state.someone(who.who), order.coins)
    elif giver.coins < order.coins:
        held = count(max(giver.coins, own_money(ctx, giver)), "coin")
        raise Refused(f"{giver.name} has only {held}.", code="lacks_gear")
    elif metals_given_up(ctx, Item(LOOSE_COINS, coins=order.coins, metals=metals)) is None:
        party = ctx.state.party
        raise Refused(f"The party is carrying {in_words(party.coins_carried(), party.metals)}.", code="lacks_gear")
    else:
        ctx.emit(HandedOver(giver.who, who.who, order.coins, metals))
        haul.note_given(ctx, giver, who, coppers)
    ctx.rules.sheet.after_loading(ctx, who)


def _giver(ctx: Context, order: Give | GiveCoins) -> Character | None:
    if order.who:
        return member(ctx, order.who)
    if not ctx.keeps_sheets:
        typing = f'Say who hands it over, as in "NAME: give {order.target} 1 torch".'
        raise Refused("Someone must hand it over.", code="referee_only", typing=typing)
    return None


def _hand_over_loot(ctx: Context, giver: Character, who: Character, typed: str) -> bool:
    """Says whether the giver carries such a thing."""
    loot = ctx.state.party.loot
    carried = {gear_name(one.name): at for at, one in enumerate(loot) if one.carrier == giver.id and not one.banked}
    if (at := find(typed, carried)) is None:
        return False
    if who.dead:
        raise Refused(f"{who.name} is dead.", code="cannot_act")
    ctx.emit(HandedOver(giver.who, who.who, loot=at, thing=loot[at].name))
    ctx.rules.sheet.after_loading(ctx, who)
    return True
