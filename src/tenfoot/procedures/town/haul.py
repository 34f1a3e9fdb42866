"""What the party brings out: how much of it is newly won, whose it is, and leaving it in town."""

from tenfoot.model.coins import GOLD
from tenfoot.model.events.notices.party import HaulCounted, PrizeWon
from tenfoot.model.events.notices.town import DebtPaid
from tenfoot.model.events.party import Banked
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import GoingIn
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.town.purses import PARTY_MONEY, PARTY_PURSE, Purse, pay, purse_of, put, take

# These five are in coppers.
_BROUGHT_IN = Mark("brought in", known_to="party", scope="crawl")
_LEFT_INSIDE = Mark("left inside", known_to="party")
"""Treasure that was brought in and not out again. It is not won a second time by going back for it."""
_WON = Mark("won", known_to="party", scope="crawl")
_OWN_COINS = Mark("own coins", known_to="party", scope="crawl")
"""How much of what the party carries is one character's own."""
DEBT = Mark("debt", known_to="party", scope="crawl")

_PRIZE_WON = Mark("prize", known_to="party")


def newly_won(now: Situation) -> int:
    """The gold that the last expedition brought out, but for magic items and what it carried in."""
    return now.marked(_WON) // GOLD


def worth_carried(now: Situation) -> int:
    """In coppers, without magic items."""
    party = now.state.party
    things = sum(loot.value for loot in party.loot if not (loot.banked or loot.magical))
    return party.coppers_in_packs(now.rules.town.platinum) + GOLD * things


def note_brought_in(ctx: Context, moment: GoingIn) -> None:
    ctx.mark(_BROUGHT_IN, to=worth_carried(ctx))
    ctx.mark(_WON, to=0)


def note_newcomer(ctx: Context, who: Character, coppers: int, *, in_coins: int) -> None:
    """What someone joins with is their own, and no part of the haul."""
    ctx.mark(_BROUGHT_IN, to=ctx.marked(_BROUGHT_IN) + coppers)
    note_own_coins(ctx, who, in_coins)


def note_spent_inside(ctx: Context, coppers: int) -> None:
    """Supplies can be paid for just after going in, and that money was not lost to the dungeon."""
    ctx.mark(_BROUGHT_IN, to=max(0, ctx.marked(_BROUGHT_IN) - coppers))


def note_own_coins(ctx: Context, who: Character, coppers: int) -> None:
    ctx.mark(_OWN_COINS, who.id, to=max(0, ctx.marked(_OWN_COINS, who.id) + coppers))


def note_given(ctx: Context, giver: Character, to: Character, coppers: int) -> None:
    """Someone who hands coins over gives their own before the party's."""
    given = min(coppers, ctx.marked(_OWN_COINS, giver.id))
    note_own_coins(ctx, giver, -given)
    note_own_coins(ctx, to, given)


def own_coins(now: Situation, who: Character) -> int:
    """In coppers. The party may since have lost some of them."""
    return min(now.marked(_OWN_COINS, who.id), now.rules.town.coppers(now.state.party.in_packs()))


def count(ctx: Context) -> None:
    party = ctx.state.party
    won = worth_carried(ctx) - ctx.marked(_BROUGHT_IN) - ctx.marked(_LEFT_INSIDE)
    ctx.mark(_WON, to=max(won, 0))
    ctx.mark(_LEFT_INSIDE, to=max(-won, 0))
    things = [loot for loot in party.loot if loot.is_treasure]
    if (coins := party.coins_carried()) or things:
        total = ctx.rules.town.coppers(party.in_packs()) // GOLD + sum(loot.value for loot in things)
        ctx.announce(
            HaulCounted(coins, dict(party.metals), tuple(loot.name for loot in things), total, ctx.rules.town.coin)
        )
    for prize in [loot for loot in things if loot.prize and _was_taken_here(ctx, loot.name)]:
        if ctx.first_time(_PRIZE_WON, prize.name):
            ctx.announce(PrizeWon(prize.name, ctx.state.turns_here, ctx.state.site.mapped))


def prize_won(now: Situation) -> str:
    """What the party came to the present dungeon for, if it has brought that out and still has it."""
    party = now.state.party
    brought_out = (loot.name for loot in party.loot if loot.prize and (loot.banked or party.outside))
    return next((name for name in brought_out if now.marked(_PRIZE_WON, name)), "")


def _was_taken_here(now: Situation, prize: str) -> bool:
    """Another dungeon's prize is not won again by carrying it through this one."""
    state = now.state
    rooms = (now.atlas.room(state, room) for room in state.site.visited)
    items = (item for room in rooms for key, item in now.atlas.items_ever(state, room) if key in state.site.gone)
    return not state.sites or any(item.prize and item.name == prize for item in items)


def stow(ctx: Context) -> bool:
    """Leave all coins and valuables in town. Each gets back what was their own. Says whether there were any."""
    party = ctx.state.party
    coins, things = party.coins_carried(), tuple(loot.name for loot in party.loot if loot.is_treasure)
    carried, owed = (
        ctx.rules.town.coppers(party.in_packs()),
        [(one, ctx.marked(_OWN_COINS, one.id)) for one in party.living()],
    )
    if coins or things:
        ctx.emit(Banked(coins, things, dict(party.metals)))
    for one, coppers in owed:
        carried -= (part := min(coppers, carried))
        _put_by(ctx, one, part, PARTY_PURSE)
    pay_debt(ctx)
    return bool(coins or things)


def put_by_own_coins(ctx: Context, who: Character) -> None:
    """Move what is their own from the packs to their purse, from which they can spend it."""
    _put_by(ctx, who, own_coins(ctx, who), Purse("packs", who.who))


def _put_by(ctx: Context, who: Character, coppers: int, source: Purse) -> None:
    put(ctx, purse_of(who), take(ctx, source, ctx.rules.town.counted_out(coppers)))
    ctx.mark(_OWN_COINS, who.id, to=0)


def pay_debt(ctx: Context) -> None:
    debt = ctx.marked(DEBT)
    if ctx.rules.town.accounts and (left := pay(ctx, debt, PARTY_MONEY)) < debt:
        ctx.mark(DEBT, to=left)
        ctx.announce(DebtPaid(debt - left, left, ctx.rules.town.coin))
