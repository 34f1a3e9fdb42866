"""Sharing the party's purse, and moving money between purses and packs."""

from collections import Counter
from collections.abc import Sequence

from tenfoot.errors import Refused
from tenfoot.model.amounts.prices import sure_money_in
from tenfoot.model.coins import GOLD, KINDS, CoinKind, sum_in_words
from tenfoot.model.events.notices.town import Fetched, MoneyPassed, PaidOff, Shared
from tenfoot.model.events.town import LootFetched
from tenfoot.model.orders import Fetch, Pool, Share, Stow
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose, living_member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town import haul
from tenfoot.procedures.town.purses import (
    PACKS,
    PARTY_MONEY,
    PARTY_PURSE,
    Purse,
    coins_held,
    means,
    pay,
    purse_of,
    put,
    take,
)
from tenfoot.procedures.town.rules import keeps_accounts
from tenfoot.procedures.town.shop import is_valuable, sell_valuables
from tenfoot.words import did_you_mean, find

_FULL_SHARE = 100


def stow(ctx: Context, order: Stow) -> None:
    if not haul.stow(ctx):
        raise Refused("The party is carrying no treasure.", code="nothing_there")


def share(ctx: Context, order: Share) -> None:
    sharers = [living_member(ctx, order.to)] if order.to else [one for one in ctx.state.party.living() if one.id]
    if not sharers:
        raise Refused("Nobody in the party has a name to be given a share under.", code="on_paper")
    before = len(ctx.events)
    if order.sell_first:
        sell_valuables(ctx)
    haul.stow(ctx)
    if not means(ctx, [PARTY_PURSE]):
        if len(ctx.events) == before:
            raise Refused("The party's purse is empty.", code="lacks_money")
        return
    heap = _taken(ctx, PARTY_PURSE, order.money)
    parts = [heap] if order.to else _divided(ctx, heap, sharers)
    for one, part in zip(sharers, parts, strict=True):
        put(ctx, purse_of(one), part)
    town = ctx.rules.town
    put(ctx, PARTY_PURSE, town.counted_out(town.coppers(heap) - sum(map(town.coppers, parts))))
    shares = tuple((one.who, town.coppers(part)) for one, part in zip(sharers, parts, strict=True))
    ctx.announce(Shared(shares, means(ctx, [PARTY_PURSE]), town.coin))


def to_share(now: Situation) -> int:
    """The coppers that selling and sharing would divide. It is 0 if that is too little to go round."""
    living = now.state.party.living()
    own = min(sum(haul.own_coins(now, one) for one in living), means(now, [PACKS]))
    valuables = GOLD * sum(loot.value for loot in now.state.party.loot if is_valuable(loot))
    coppers = means(now, PARTY_MONEY) - own + valuables - now.marked(haul.DEBT)
    return coppers if coppers >= 2 * len(living) * now.rules.town.smallest_coin else 0


def pay_off(ctx: Context, hireling: Character) -> None:
    """One who leaves before the haul is shared takes their part of it."""
    town, total = ctx.rules.town, sum(_weight(ctx, one) for one in ctx.state.party.living()) or 1
    due = min(GOLD * haul.newly_won(ctx), to_share(ctx)) * _weight(ctx, hireling) // total
    due -= due % town.smallest_coin
    if keeps_accounts(ctx) and (paid := due - pay(ctx, due, PARTY_MONEY)):
        ctx.announce(PaidOff(hireling.who, paid, town.coin))


def _weight(now: Situation, who: Character) -> int:
    return now.rules.town.hireling_share if who.hireling else _FULL_SHARE


def _divided(now: Situation, heap: Counter[CoinKind], sharers: Sequence[Character]) -> list[Counter[CoinKind]]:
    """Each metal is divided, and the odd coins are changed and divided again. What will not go round is left out."""
    town = now.rules.town
    weights = [_weight(now, one) for one in sharers]
    total = sum(weights) or 1
    parts = [+Counter({kind: heap[kind] * weight // total for kind in KINDS}) for weight in weights]
    for part, weight in zip(parts, weights, strict=True):
        lacking = town.coppers(heap) * weight // total - town.coppers(part)
        part.update(town.counted_out(lacking - lacking % town.smallest_coin))
    return parts


def pool(ctx: Context, order: Pool) -> None:
    if not order.who:
        raise Refused(
            "Only a character has money of their own to pool.",
            code="not_understood",
            typing='For example, "Ada: pool 50 gp".',
        )
    hand_over(ctx, living_member(ctx, order.who), None, order.money)


def hand_over(ctx: Context, giver: Character, to: Character | None, money: str) -> None:
    """From one character's purse to another's, or to the party's."""
    if not money or ctx.rules.town.coppers(sure_money_in(money)) > means(ctx, [purse_of(giver)]):
        haul.put_by_own_coins(ctx, giver)
    coins = _taken(ctx, purse_of(giver), money)
    put(ctx, purse_of(to) if to else PARTY_PURSE, coins)
    ctx.announce(MoneyPassed(giver.who, to.who if to else None, dict(coins)))


def fetch(ctx: Context, order: Fetch) -> None:
    who = choose(ctx, order.who, lambda one: -ctx.rules.sheet.load(ctx.state, one))
    if order.thing:
        _fetch_thing(ctx, who, order.thing)
    else:
        source = purse_of(who) if order.who else PARTY_PURSE
        coins = _taken(ctx, source, order.money)
        put(ctx, Purse("packs", who.who), coins)
        haul.note_own_coins(ctx, who, ctx.rules.town.coppers(coins) if source.owner else 0)
        ctx.announce(Fetched(who.who, dict(coins)))
    ctx.rules.sheet.after_loading(ctx, who)


def _fetch_thing(ctx: Context, who: Character, typed: str) -> None:
    if ctx.viewer.character is not None:
        raise Refused("What is in town is the whole party's. Tell the referee.", code="not_yours")
    loot = ctx.state.party.loot
    in_town = {one.name: at for at, one in enumerate(loot) if one.banked}
    if (at := find(typed, in_town)) is None:
        raise Refused(f'The party has no "{typed}" in town.{did_you_mean(typed, in_town)}', code="unknown_name")
    ctx.emit(LootFetched(at, who.who))
    ctx.announce(Fetched(who.who, {}, loot[at].name))


def _taken(ctx: Context, purse: Purse, money: str) -> Counter[CoinKind]:
    """So much out of a purse, or with no sum all of it."""
    town, held = ctx.rules.town, coins_held(ctx, purse)
    wanted = sure_money_in(money) if money else held
    if not 0 < town.coppers(wanted) <= town.coppers(held):
        whose = f"{purse.owner.name}'s" if purse.owner else "The party's"
        raise Refused(f"{whose} purse holds {sum_in_words(town.coppers(held), town.coin)}.", code="lacks_money")
    return take(ctx, purse, wanted)
