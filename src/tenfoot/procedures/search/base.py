"""What is hidden in the party's room, and what every kind of search shares."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit, SetTrap
from tenfoot.model.dungeon import WALLS
from tenfoot.model.events.places import Found, NothingFound
from tenfoot.model.orders import Aim, Examine, Inspect, Search
from tenfoot.model.party import Character
from tenfoot.procedures.core.checks import ALWAYS, Check
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.settings import Mechanic
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import exit_named
from tenfoot.procedures.referee import solo
from tenfoot.words import did_you_mean, find, listing, sentence

HiddenKind = Literal["door", "trap", "item"]
KINDS: dict[Aim, tuple[HiddenKind, ...]] = {
    "": ("door", "trap", "item"), "secrets": ("door",), "traps": ("trap",), "treasure": ("item",),
}  # fmt: skip
_NOUNS = {"door": "a secret door", "trap": "a trap", "item": "hidden treasure"}


class Hidden(NamedTuple):
    id: str
    kind: HiddenKind
    name: str
    text: str
    tell: str
    trap: SetTrap | None = None
    way: Exit | None = None


class Searching(Mechanic, frozen=True):
    def search(self, ctx: Context, order: Search) -> Search | None:
        raise AssertionError("Each mechanic has its own")

    def of_room(self) -> Iterable[tuple[str, str, Check]]:
        """The ways to search a room: the words after "search", a title, and the roll."""
        return [("", "Look closely", ALWAYS)]

    def of_things(self) -> tuple[Check, bool]:
        """The roll to search a chest or a door, and whether it takes a turn."""
        return ALWAYS, True

    def of_walls(self) -> tuple[Check, bool]:
        """The roll to search a wall, and whether it covers only 10 feet."""
        return ALWAYS, False

    def examine(self, ctx: Context, order: Examine) -> Search | None:
        """Looking at a lock is free, and so is a curio in solo play. Anything else is a search."""
        if solo.study(ctx, order.target):
            return None
        if "lock" not in order.target.lower().split():
            return self.search(ctx, order)
        opening.inspect(ctx, Inspect(order.target))
        return None

    def when_pursued(self) -> str:
        """What pursuit does to a search, if anything."""
        return ""

    def leads(self, ctx: Context) -> list[str]:
        """What the party has noticed here, and not yet looked into."""
        return []

    def notice(self, ctx: Context, *, arriving: bool, hurried: bool = False) -> bool:
        """What the party sees without searching. Says whether it should stop and think."""
        return False


def hidden_here(ctx: Context) -> list[Hidden]:
    state = ctx.state
    if not (ctx.charted or state.site.room in state.site.rooms or state.site.room in state.site.ways):
        return []
    room = ctx.room
    items, exits = ctx.atlas.items(state, room), ctx.atlas.exits(state, room.id)
    hidden = []
    for trap in ctx.atlas.traps(state, room):
        guarded = [f"on the {item.name}" for key, item in items.items() if key == trap.guards]
        guarded += [f"on {way.title}" for way in exits if way.passage.id == trap.guards]
        text = ", ".join(filter(None, (trap.trap.name, *guarded, trap.trap.where)))
        magic = " It is magical." * ctx.rules.traps.resists(trap.trap)
        hidden.append(Hidden(trap.id, "trap", trap.trap.name, f"{text}.{magic}", trap.trap.tell, trap=trap))
    for way in exits:
        if not way.known:
            side = way.passage.side_from(room.id)
            where = f"in the {side} wall" if side in WALLS else f"leading {side or 'on'}"
            # Its text may lean on its tell, which not every game shows.
            untold = way.passage.text and not ctx.marked(f"tell/{room.id}/{way.passage.id}")
            looks = (way.passage.tell if untold else "", way.passage.text)
            text = " ".join([f"{where}.", *map(sentence, filter(None, looks))])
            hidden.append(Hidden(way.passage.id, "door", way.name, text, way.passage.tell, way=way))
    hidden += [Hidden(key, "item", it.name, f"{it.name}.", it.tell) for key, it in items.items() if it.hidden]
    return [thing for thing in hidden if thing.id not in state.site.found]


def findable(ctx: Context, kinds: Iterable[HiddenKind]) -> list[Hidden]:
    """What is hidden here of these kinds, less any curse that only magic shows."""
    rule = ctx.rules.traps
    return [
        thing
        for thing in hidden_here(ctx)
        if thing.kind in kinds and not (thing.trap and rule.magic_resists and rule.effect(thing.trap.trap).curse)
    ]


def reveal(ctx: Context, thing: Hidden) -> None:
    ctx.emit(Found(thing.id, thing.kind, thing.text))
    ctx.interrupt("a find")


def conclude(
    ctx: Context, found: list[Hidden], kinds: Iterable[HiddenKind], *, passed: bool, searched: str = ""
) -> None:
    """Report a search, so that a failure and an empty room read the same to players."""
    ctx.verdict("found", passed)
    for thing in found if passed else ():
        reveal(ctx, thing)
    if passed and found:
        return
    if recall_trap(ctx, searched):
        return
    if ctx.charted:
        ctx.emit(NothingFound())
    elif passed:
        ctx.tell_referee(f"If there is {listing((_NOUNS[kind] for kind in kinds), 'or')} here, it is found.")
    else:
        ctx.tell_referee("Nothing is found, whatever is here.")


def recall_trap(ctx: Context, thing: str) -> bool:
    """A thing that is known to be trapped must never read as safe. Says whether this is one."""
    for trap in ctx.atlas.traps(ctx.state, ctx.room) if thing else ():
        if trap.guards == thing and trap.id in ctx.state.site.found:
            ctx.announce(f"Nothing new is found. The {trap.trap.name} on it is still set.")
            return True
    return False


def thing_meant(ctx: Context, typed: str) -> tuple[str, str]:
    """The id and title of an item or exit to be searched."""
    items = ctx.atlas.items_in_sight(ctx.state, ctx.room)
    typed = typed.removeprefix("the ")
    if key := find(typed, {item.name: key for key, item in items.items()}):
        return key, f"the {items[key].name}"
    if way := exit_named(ctx, typed):
        return way.passage.id, way.title
    if not ctx.charted:
        return f"{ctx.state.site.room}/item", f"the {typed}"
    names = ["traps", "treasure", "walls", *(item.name for item in items.values())]
    choices = f" Search for {listing(names, 'or')}, or name an exit."
    raise Refused(f'There is no "{typed}" here to search.{did_you_mean(typed, names) or choices}')


def too_dark(ctx: Context, who: Character) -> str:
    blind = ctx.rules.light.forbids(ctx.state, who, "search")
    return f'{who.name} cannot search in the dark. Say "relight".' if blind else ""
