"""Where money is kept, and paying from it. Coins keep their metal, except when one is broken for change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from tenfoot.model.coins import GOLD, KINDS, CoinKind, by_kind, covering
from tenfoot.model.events.town import PacksChanged, PocketChanged, PurseChanged
from tenfoot.model.party import Character, Who
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.party.treasure import own_money


class Purse(NamedTuple):
    place: Literal["town", "packs", "sheet"]
    """A sheet has money of its own in some games."""
    owner: Who | None = None
    """With none, it is the party's. The coins in packs are counted together, and the owner is who handles them."""


PARTY_PURSE = Purse("town")
PACKS = Purse("packs")
PARTY_MONEY = (PARTY_PURSE, PACKS)


def purse_of(who: Character) -> Purse:
    return Purse("town", who.who) if who.id else PARTY_PURSE


def own_purses(who: Character) -> tuple[Purse, ...]:
    return (purse_of(who), Purse("sheet", who.who)) if who.id else ()


def coins_held(now: Situation, purse: Purse) -> Counter[CoinKind]:
    party = now.state.party
    match purse:
        case Purse("packs"):
            return party.in_packs()
        case Purse("sheet", Who() as owner):
            return by_kind(max(0, own_money(now, now.state.someone(owner))), {})
        case Purse(_, Who() as owner):
            return Counter(now.state.someone(owner).purse)
    return by_kind(party.banked, party.banked_metals)


def means(now: Situation, purses: Iterable[Purse]) -> int:
    """In coppers."""
    return sum(now.rules.town.coppers(coins_held(now, purse)) for purse in purses)


def means_together(now: Situation, payers: Iterable[Character]) -> int:
    """The party's money and their own."""
    return means(now, [*PARTY_MONEY, *(purse for one in payers for purse in own_purses(one))])


def pay(ctx: Context, coppers: int, purses: Iterable[Purse]) -> int:
    """Pay as much as the purses can, from each in turn. Gives what is left unpaid."""
    for purse in purses:
        coppers -= ctx.rules.town.coppers(take(ctx, purse, ctx.rules.town.counted_out(coppers)))
    return coppers


def pay_together(ctx: Context, coppers: int, payers: Sequence[Character]) -> int:
    """Pay from the party's money, and the rest in even parts from their own. Gives what is left unpaid."""
    coppers, coin = pay(ctx, coppers, PARTY_MONEY), ctx.rules.town.smallest_coin
    poorest_first = sorted(payers, key=lambda one: means(ctx, own_purses(one)))
    for at, one in enumerate(poorest_first):
        part = min(coppers, coin * -(-coppers // (coin * (len(payers) - at))))
        coppers -= part - pay(ctx, part, own_purses(one))
    return coppers


def take(ctx: Context, purse: Purse, wanted: Mapping[CoinKind, int]) -> Counter[CoinKind]:
    """Take out those coins, or others of the same worth, or else all that there are. Gives what was taken."""
    town, held = ctx.rules.town, coins_held(ctx, purse)
    taken = held & Counter(wanted)
    lacking = town.coppers(wanted) - town.coppers(taken)
    gold = Counter({kind: number for kind, number in (held - taken).items() if KINDS[kind] == GOLD})
    gold_will_do = lacking % GOLD == 0 and town.coppers(gold) >= lacking
    others = covering(lacking, gold if gold_will_do else held - taken, town.platinum)
    by = Counter[CoinKind]()
    by.subtract(taken + others)
    if (over := town.coppers(others) - lacking) > 0:
        by.update(town.counted_out(over))
        others = town.counted_out(lacking)
    put(ctx, purse, by)
    return taken + others


def put(ctx: Context, purse: Purse, coins: Mapping[CoinKind, int]) -> None:
    """Add coins to a purse, or with a minus take them out."""
    if not (by := {kind: number for kind, number in coins.items() if number}):
        return
    match purse:
        case Purse("packs"):
            ctx.emit(PacksChanged(by, _carriers(ctx, purse.owner, sum(by.values()))))
        case Purse("sheet", Who() as owner):  # It holds only whole coins, so small change goes to their purse.
            left = own_money(ctx, ctx.state.someone(owner)) + by.pop("plain", 0)
            ctx.emit(PocketChanged(owner, ctx.rules.sheet.purse, left))
            put(ctx, Purse("town", owner), by)
        case _:
            ctx.emit(PurseChanged(purse.owner.id if purse.owner else 0, by))


def _carriers(ctx: Context, first: Who | None, by: int) -> tuple[tuple[Who, int], ...]:
    """Whose packs gain or lose how many coins. After the one who is named, the fullest loses first."""
    party = ctx.state.party
    if by >= 0:
        return ((first or party.living()[0].who, by),)
    shares = []
    for one in sorted((*party.members, party.stand_in), key=lambda one: (one.who != first, -one.coins)):
        if part := min(-by, one.coins):
            shares.append((one.who, -part))
            by += part
    return tuple(shares)
