"""Taking things, and dropping them."""

from collections import Counter

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.amounts import amount_of
from tenfoot.model.coins import Metal, cheapest, in_words
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.events.notices.exploring import StillThere
from tenfoot.model.events.party import Dropped, Edit, GearChanged, SheetEdited, Taken
from tenfoot.model.events.places import Addition, RoomWritten, ThingOpened
from tenfoot.model.marks import THING_OPENED, Mark
from tenfoot.model.orders import Drop, DropCoins, Listed, Reveal, Take
from tenfoot.model.party import Character, Who, gear_name
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import OpeningThing
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.procedures.referee import solo
from tenfoot.words import did_you_mean, find, listing

_MENTION_TAKEN = Mark("mention", known_to="referee")
"""Whether a thing that only a room's text mentions has been taken."""


def take(ctx: Context, order: Take) -> None:
    in_sight = ctx.atlas.items_in_sight(ctx.state, ctx.room)
    left = {key: item for key, item in in_sight.items() if not stands_open(ctx, key, item)}
    if not (order.target or left):
        raise Refused(
            "There is nothing here to take.", code="nothing_there", typing='To record treasure, say "take 300 coins".'
        )
    wanted = _named(ctx, order, in_sight) if order.target else list(left.items())
    for key, item in wanted:
        if key and key not in left:
            raise Refused(f"The {item.name} is open already.", code="already_so")
    choose(ctx, order.who)
    if ctx.rules.search.notice(ctx, arriving=False) or cross_room(ctx):
        return
    for key, item in wanted:
        if not ctx.state.party.able():
            return
        who = choose(ctx, order.who, lambda one: -ctx.rules.sheet.load(ctx.state, one))
        if key and ctx.happen(OpeningThing(key, (item.id, item.name), who)):
            ctx.announce(StillThere(item.name))
            return
        _pocket(ctx, key, item, ctx.state.someone(who.who), share=not order.who)


def stands_open(now: Situation, key: str, item: Item) -> bool:
    """Whether it has been opened, and has nothing more to give."""
    return item.only_opens and bool(now.marked(THING_OPENED, key))


def drop_coins(ctx: Context, order: DropCoins) -> None:
    holders = _holders(ctx, order.who)
    held = sum(one.coins for one in holders)
    coins = held if order.coins is None else order.coins
    heap = Item(LOOSE_COINS, coins=coins, metals=dict(order.metals), loose=True)
    shares, metals = _from_purses(holders, coins), metals_given_up(ctx, heap)
    if not (shares or order.metals) and order.who and 0 < coins <= own_money(ctx, holders[0]):
        change_own_money(ctx, holders[0], -coins)
        _leave(ctx, heap)
        return
    if not shares or metals is None:
        raise Refused(
            f"They are carrying {in_words(held, {} if order.who and not shares else ctx.state.party.metals)}.",
            code="lacks_gear",
        )
    ctx.emit(Dropped(shares=shares, metals=metals))
    _leave(ctx, replace(heap, metals=metals))


def drop(ctx: Context, order: Drop) -> None:
    holders, loot = _holders(ctx, order.who), ctx.state.party.loot
    carried = {one.name: at for at, one in enumerate(loot) if not one.banked and ctx.viewer.plays(one.carrier)}
    # Gear by its full name comes before treasure by a part of its own: "sword" before the jewelled sword.
    is_gear = order.target not in carried and any(order.target in one.gear for one in holders)
    if not is_gear and (at := find(order.target, carried)) is not None:
        thing = loot[at]
        ctx.emit(Dropped(loot=at, thing=thing.name))
        _leave(ctx, as_item(thing))
        return
    gear = order.gear or order.target
    holder = next((one for one in holders if one.gear.get(gear, 0) >= order.number > 0), None)
    if holder is None:
        names = [*carried, *(name for one in holders for name in one.gear)]
        raise Refused(f'Nobody is carrying "{order.target}".{did_you_mean(gear, names)}', code="unknown_name")
    change_gear(ctx, holder, gear, -order.number)
    _leave(ctx, Item(gear, supplies={gear: order.number}))


def _holders(ctx: Context, named: str) -> list[Character]:
    return [member(ctx, named)] if named else ctx.state.party.members or [ctx.state.party.stand_in]


def as_item(loot: Loot) -> Item:
    return Item(
        loot.name,
        value=loot.value,
        key=loot.key,
        bulky=loot.bulky,
        lore=loot.lore,
        prize=loot.prize,
        magical=loot.magical,
    )


def _as_loot(item: Item, carrier: Character) -> Loot:
    return Loot(
        item.name, carrier.id, item.value, item.bulky, item.key, prize=item.prize, magical=item.magical, lore=item.lore
    )


def change_gear(ctx: Context, who: Character, gear: str, by: int, *, in_kit: bool = False) -> None:
    """With `in_kit`, fresh supplies will bring them back up to what they now have."""
    ctx.emit(GearChanged(who.who, gear, who.gear.get(gear, 0) + by, by, in_kit))
    ctx.rules.sheet.after_loading(ctx, who)


def own_money(now: Situation, who: Character) -> int:
    return who.figures.get(now.rules.sheet.purse, 0)


def change_own_money(ctx: Context, who: Character, by: int) -> None:
    purse, left = ctx.rules.sheet.purse, own_money(ctx, who) + by
    edited = replace(who.copy(), figures=who.figures | {purse: left})
    ctx.emit(SheetEdited(who.who, edited, edits=(Edit("set", purse, str(left)),)))


def empty_purse(ctx: Context, who: Character) -> None:
    metals = cheapest(who.coins, ctx.state.party.metals, ctx.state.party.coins_carried())
    ctx.emit(Dropped(shares=((who.who, who.coins),), metals=metals))


def has_bait(now: Situation) -> bool:
    """Whether the party has any treasure to throw to pursuers. Sheets on paper are taken to."""
    richest = _richest(now)
    return bool(richest.coins or _spare_loot(now)) or not now.rules.sheet.holds(richest)


def scatter(ctx: Context) -> None:
    """Throw pursuers the fullest purse, or else the last thing taken."""
    if (richest := _richest(ctx)).coins:
        empty_purse(ctx, richest)
    elif spare := _spare_loot(ctx):
        ctx.emit(Dropped(loot=spare[-1], thing=ctx.state.party.loot[spare[-1]].name))


def _richest(now: Situation) -> Character:
    return max(now.state.party.living(), key=lambda one: one.coins)


def _spare_loot(now: Situation) -> list[int]:
    return [at for at, loot in enumerate(now.state.party.loot) if not (loot.banked or loot.key)]


def place(ctx: Context, item: Item, added: Addition | None = None, *, room_id: str = "") -> None:
    """Put a thing in a room, by default the party's, under a name that nothing there has had."""
    room = ctx.atlas.room(ctx.state, room_id) if room_id else ctx.room
    # Hidden things are named apart, so that what the party sees does not depend on them.
    names = {other.name.casefold() for other in room.items if other.hidden == item.hidden}
    names |= {other.id.casefold() for other in room.items if other.id and other.hidden == item.hidden}
    choices = (item.name if n == 1 else f"{item.name} {n}" for n in range(1, len(names) + 2))
    name = next(name for name in choices if name.casefold() not in names)
    ctx.emit(RoomWritten(replace(room, items=(*room.items, replace(item, name=name))), added=added))


def _named(ctx: Context, order: Take, in_sight: dict[str, Item]) -> list[tuple[str, Item]]:
    """Each thing wanted, with its key if it lies here."""
    keys = {item.name: key for key, item in in_sight.items()}
    if key := find(order.target, keys):
        return [(key, in_sight[key])]
    listed = order.listed or (Listed(order.target, Item(order.target)),)
    # Coins or a price show that the referee is listing treasure, and not mistyping something on the map.
    priced = any(one.item.coins or one.item.value for one in listed)
    wanted: list[tuple[str, Item]] = []
    for one in listed:
        key = find(one.words, keys)
        if key is None:
            _must_be_on_the_referees_word(ctx, one.words, in_sight, priced=priced)
            wanted.append(("", one.item))
        elif key not in dict(wanted):
            wanted.append((key, in_sight[key]))
    return wanted


def metals_given_up(ctx: Context, heap: Item) -> dict[Metal, int] | None:
    """The metals asked for, and for the rest the cheapest. None if the party has too little of one."""
    held, carried = ctx.state.party.metals, ctx.state.party.coins_carried()
    unnamed = max(carried - sum(held.values()), 0)  # These count as gold.
    if any(number > held.get(metal, 0) + (unnamed if metal == "gp" else 0) for metal, number in heap.metals.items()):
        return None
    given = Counter({metal: min(number, held.get(metal, 0)) for metal, number in heap.metals.items()})
    asked = sum(heap.metals.values())
    return dict(given + Counter(cheapest(heap.coins - asked, Counter(held) - given, carried - asked)))


def _must_be_on_the_referees_word(ctx: Context, typed: str, in_sight: dict[str, Item], *, priced: bool) -> None:
    room = ctx.room
    hidden = {thing.name: thing for key, thing in ctx.atlas.items(ctx.state, room).items() if key not in in_sight}
    unfound = ctx.referee and any(typed.lower() in name.lower() for name in hidden)
    taken = any(typed.lower() in thing.name.lower() for thing in room.items)
    noted = typed.lower() in f"{room.note} {room.text}".lower() and not (
        taken or ctx.marked(_MENTION_TAKEN, room.id, typed.lower())
    )
    if ctx.referee and not unfound and (not ctx.charted or noted or priced):
        if noted:
            ctx.mark(_MENTION_TAKEN, room.id, typed.lower())
        return
    names = [thing.name for thing in in_sight.values()]
    choices = did_you_mean(typed, names) or (f" In sight: {listing(names)}." if names else "")
    aside, remedies = ("It is hidden, and not yet found.", [Reveal(typed)]) if unfound else ("", [])
    raise Refused(f'There is no "{typed}" here to take.{choices}', aside, code="unknown_name", remedies=remedies)


def _pocket(ctx: Context, key: str, item: Item, who: Character, *, share: bool) -> None:
    if item.only_opens:
        ctx.emit(ThingOpened(who.who, item.name))
        ctx.mark(THING_OPENED, key)
        return
    takers = ctx.state.party.able() if share else [who]
    each, odd = divmod(item.coins, len(takers))
    parts = ((one.who, each + 1 if at < odd else each) for at, one in enumerate(takers))
    shares = tuple((taker, coins) for taker, coins in parts if coins) if item.coins else ()
    kept = item.key or item.value or item.prize or not (item.coins or item.supplies or item.fixed)
    loot = _as_loot(item, who) if kept else None
    metals = cheapest(item.coins, item.metals, item.coins)
    loose, bare_gear = item.only_coins and not kept, amount_of(item.name)[1] in item.supplies
    coin = ctx.rules.town.coin if item.value else ""
    ctx.emit(Taken(who.who, item.name, key, item.text, loot, shares, metals, loose, bare_gear, coin))
    solo.tell_lore(ctx, item)
    for name, number in item.supplies.items():
        if number:
            carrier = min(takers, key=lambda one: ctx.rules.sheet.load(ctx.state, one))
            change_gear(ctx, carrier, gear_name(name), number)
    if loot or not share:
        ctx.rules.sheet.after_loading(ctx, who)


def _from_purses(holders: list[Character], amount: int) -> tuple[tuple[Who, int], ...]:
    """Who gives up how much, the fullest purse first. Nothing if they have not enough."""
    shares = []
    for one in sorted(holders, key=lambda one: -one.coins):
        if part := min(amount, one.coins):
            shares.append((one.who, part))
            amount -= part
    return () if amount else tuple(shares)


def _leave(ctx: Context, item: Item) -> None:
    if not ctx.state.party.outside:
        place(ctx, item)
