"""Taking things, and dropping them."""

import re

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.coins import COPPERS, Metal, cheapest, in_words
from tenfoot.model.dungeon import LOOSE_COINS, Item
from tenfoot.model.events.party import Dropped, GearChanged, Taken
from tenfoot.model.events.places import RoomWritten
from tenfoot.model.orders import Drop, Take
from tenfoot.model.party import Character, Who, gear_name
from tenfoot.model.state import Loot
from tenfoot.procedures.core.actors import choose, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.referee import solo
from tenfoot.procedures.traps import firing
from tenfoot.words import definite, did_you_mean, find, listing

_METALS: dict[str, Metal] = {metal: metal for metal in COPPERS}
_METALS |= {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
_AMOUNT = rf"([0-9][0-9,]{{0,8}})\s*(?:({'|'.join(_METALS)})(?: pieces?| coins?)?|coins?|pence)?"
_COINS = re.compile(_AMOUNT, re.IGNORECASE)
_WORTH = re.compile(rf"(.+?)\s+worth\s+{_AMOUNT}\b.*", re.IGNORECASE)
# A new thing starts with a number or an article, so "cup and ball" is one.
_NEXT_THING = re.compile(r"(?:,? and|,) (?=[0-9]|an? |the |some )", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the|some) ", re.IGNORECASE)


def take(ctx: Context, order: Take) -> None:
    typed = order.target.removeprefix("the ")
    in_sight = ctx.atlas.items_in_sight(ctx.state, ctx.room)
    if typed.lower() in ("", "all", "everything"):
        if not in_sight:
            raise Refused('There is nothing here to take. To record treasure, say "take 300 coins".')
        wanted = list(in_sight.items())
    else:
        wanted = _named(ctx, typed, in_sight)
    choose(ctx, order.who)
    if ctx.rules.search.notice(ctx, arriving=False) or firing.cross(ctx):
        return
    for key, item in wanted:
        if not ctx.state.party.able():
            return
        who = choose(ctx, order.who, lambda one: -ctx.rules.sheet.load(ctx.state, one))
        if key and firing.on_opening(ctx, key, who):
            ctx.announce(f"The {item.name} is still there.")
            return
        _pocket(ctx, key, item, who, share=not order.who)


def drop(ctx: Context, order: Drop) -> None:
    state, typed = ctx.state, order.target.removeprefix("the ")
    holders = [member(ctx, order.who)] if order.who else state.party.members or [state.party.stand_in]
    coins = _COINS.fullmatch(typed)
    if coins or typed.lower() in ("coins", "treasure"):
        heap = item_from(typed) if coins else Item(LOOSE_COINS, coins=sum(one.coins for one in holders))
        shares = _from_purses(holders, heap.coins)
        metals = _metals_given_up(ctx, heap)
        if not shares or metals is None:
            held = sum(one.coins for one in holders)
            raise Refused(
                f"They are carrying {in_words(held, {} if order.who and not shares else state.party.metals)}."
            )
        ctx.emit(Dropped(in_words(heap.coins, metals), shares=shares, metals=metals))
        _leave(ctx, replace(heap, metals=metals))
        return
    carried = {loot.name: at for at, loot in enumerate(state.party.loot) if not loot.banked}
    if (at := find(typed, carried)) is not None:
        loot = state.party.loot[at]
        ctx.emit(Dropped(definite(loot.name), at))
        _leave(ctx, Item(loot.name, value=loot.value, key=loot.key, bulky=loot.bulky))
        return
    number, gear = amount_of(typed)
    holder = next((one for one in holders if one.gear.get(gear, 0) >= number > 0), None)
    if holder is None:
        names = [*carried, *(name for one in holders for name in one.gear)]
        raise Refused(f'Nobody is carrying "{typed}".{did_you_mean(gear, names)}')
    change_gear(ctx, holder, gear, -number)
    _leave(ctx, Item(gear, supplies={gear: number}))


def change_gear(ctx: Context, who: Character, gear: str, by: int) -> None:
    ctx.emit(GearChanged(who.who, gear, who.gear.get(gear, 0) + by, by))
    ctx.rules.sheet.after_loading(ctx, who)


def empty_purse(ctx: Context, who: Character) -> None:
    metals = cheapest(who.coins, ctx.state.party.metals, ctx.state.party.coins_carried())
    ctx.emit(Dropped(in_words(who.coins, metals), shares=((who.who, who.coins),), metals=metals))


def scatter(ctx: Context) -> bool:
    """Throw pursuers the fullest purse, or else the last thing taken. Says whether there was anything."""
    state = ctx.state
    richest = max(state.party.living(), key=lambda one: one.coins)
    things = [at for at, loot in enumerate(state.party.loot) if not (loot.banked or loot.key)]
    if richest.coins:
        empty_purse(ctx, richest)
    elif things:
        ctx.emit(Dropped(definite(state.party.loot[things[-1]].name), things[-1]))
    else:
        return not ctx.rules.sheet.holds(richest)
    return True


def item_from(words: str) -> Item:
    """Read "300 coins", "idol worth 500" or any other name as a thing."""
    if coins := _COINS.fullmatch(words):
        number = int(coins[1].replace(",", ""))
        return Item(LOOSE_COINS, coins=number, metals={_METALS[coins[2].lower()]: number} if coins[2] else {})
    worth = _WORTH.fullmatch(words)
    if not worth:
        return Item(words)
    several = amount_of(worth[1])[0] if words.lower().endswith("each") else 1
    coppers = max(several, 1) * int(worth[2].replace(",", "")) * COPPERS[_METALS[(worth[3] or "gp").lower()]]
    return Item(worth[1], value=-(-coppers // COPPERS["gp"]))


def amount_of(words: str) -> tuple[int, str]:
    """Read "3 torches" as a number and a piece of gear."""
    numbered = re.fullmatch(r"([+-]?[0-9]{1,6}|an?)\s+(.+)", words.strip())
    number = int(numbered[1]) if numbered and numbered[1][-1].isdigit() else 1
    return number, gear_name(numbered[2] if numbered else words)


def place(ctx: Context, item: Item, summary: str = "") -> None:
    """Put a thing in the party's room, under a name that nothing there has had."""
    room = ctx.room
    # Hidden things are named apart, so that what the party sees does not depend on them.
    names = {other.name.casefold() for other in room.items if other.hidden == item.hidden}
    choices = (item.name if n == 1 else f"{item.name} {n}" for n in range(1, len(names) + 2))
    name = next(name for name in choices if name.casefold() not in names)
    ctx.emit(RoomWritten(replace(room, items=(*room.items, replace(item, name=name))), summary))


def _named(ctx: Context, typed: str, in_sight: dict[str, Item]) -> list[tuple[str, Item]]:
    """Each thing in a list, with its key if it lies here."""
    keys = {item.name: key for key, item in in_sight.items()}
    if key := find(typed, keys):
        return [(key, in_sight[key])]
    wanted: list[tuple[str, Item]] = []
    names = [_ARTICLE.sub("", part) for part in _NEXT_THING.split(typed)]
    # Coins or a price show that the referee is listing treasure, and not mistyping something on the map.
    priced = any(item.coins or item.value for item in map(item_from, names))
    for name in names:
        key = find(name, keys)
        if key is None:
            wanted.append(("", _on_the_referees_word(ctx, name, in_sight, priced=priced)))
        elif key not in dict(wanted):
            wanted.append((key, in_sight[key]))
    return wanted


def _metals_given_up(ctx: Context, heap: Item) -> dict[Metal, int] | None:
    """The metal asked for, or else the cheapest. None if the party has too little of it."""
    held, carried = ctx.state.party.metals, ctx.state.party.coins_carried()
    for metal, number in heap.metals.items():
        unnamed = carried - sum(held.values()) if metal == "gp" else 0
        if number > held.get(metal, 0) + max(unnamed, 0):
            return None
        return {metal: min(number, held[metal])} if held.get(metal) else {}
    return cheapest(heap.coins, held, carried)


def _on_the_referees_word(ctx: Context, typed: str, in_sight: dict[str, Item], *, priced: bool) -> Item:
    item, room = item_from(typed), ctx.room
    hidden = {thing.name: thing for key, thing in ctx.atlas.items(ctx.state, room).items() if key not in in_sight}
    unfound = ctx.referee and any(typed.lower() in name.lower() for name in hidden)
    taken = any(typed.lower() in thing.name.lower() for thing in room.items)
    mention = f"mention/{room.id}/{typed.lower()}"
    noted = typed.lower() in f"{room.note} {room.text}".lower() and not (taken or ctx.marked(mention))
    if ctx.referee and not unfound and (not ctx.charted or noted or priced):
        if noted:
            ctx.mark(mention)
        return item
    names = [thing.name for thing in in_sight.values()]
    choices = did_you_mean(typed, names) or (f" In sight: {listing(names)}." if names else "")
    aside = f'It is hidden, and not yet found. Search, or say "reveal {typed}".' if unfound else ""
    raise Refused(f'There is no "{typed}" here to take.{choices}', aside)


def _pocket(ctx: Context, key: str, item: Item, who: Character, *, share: bool) -> None:
    takers = ctx.state.party.able() if share else [who]
    each, odd = divmod(item.coins, len(takers))
    shares = tuple((one.who, each + (at < odd)) for at, one in enumerate(takers) if each + (at < odd))
    kept = item.key or item.value or not (item.coins or item.supplies)
    loot = Loot(item.name, who.id, item.value, item.bulky, item.key) if kept else None
    ctx.emit(Taken(who.who, item.name, key, item.text, loot, shares, cheapest(item.coins, item.metals, item.coins)))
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
