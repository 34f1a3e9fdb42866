"""What is hidden in the party's room, and how it comes to be found."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas, Exit, SetTrap
from tenfoot.model.dungeon import Item, Passage
from tenfoot.model.events.notices.exploring import FoundIfThere, SearchFailed, TrapStillSet
from tenfoot.model.events.places import Find, Found, HiddenKind, NothingFound
from tenfoot.model.marks import Mark
from tenfoot.model.orders import Aim, Kindle
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import Arriving
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors.exits import exit_by_id, exit_named
from tenfoot.words import did_you_mean, find, listing

KINDS: dict[Aim, tuple[HiddenKind, ...]] = {
    "": ("door", "trap", "item"), "secrets": ("door",), "traps": ("trap",), "treasure": ("item",),
}  # fmt: skip

TELL_SEEN = Mark("tell", known_to="referee")
"""Its key names what the tell points to, which the party does not know."""


class Hidden(Struct, frozen=True):
    id: str
    kind: HiddenKind
    find: Find
    tell: str
    trap: SetTrap | None = None
    way: Exit | None = None
    known_as: tuple[str, ...] = ()
    """The id and the name that its author gave it."""

    @property
    def name(self) -> str:
        return self.find.name


def unfound_here(now: Situation) -> Collection[str]:
    """The ids of all that was ever hidden here and has not been found. It is far quicker than `hidden_here`."""
    site = now.state.site
    if not (site.room in now.atlas.rooms_with_secrets or site.room in site.rooms or site.room in site.ways):
        return ()
    return now.atlas.cached(_secrets, now.state, site.room).difference(site.found)


def hidden_here(now: Situation) -> list[Hidden]:
    if not unfound_here(now):
        return []
    state, site, room = now.state, now.state.site, now.room
    items, exits = now.atlas.items(state, room), now.atlas.exits(state, room.id)
    hidden = [_trap(now, trap, items, exits) for trap in now.atlas.traps(state, room) if trap.id not in site.found]
    hidden += [_door(now, way) for way in exits if not way.known]
    hidden += [
        Hidden(key, "item", Find(item.name), item.tell, known_as=(item.id, item.name))
        for key, item in items.items()
        if item.hidden
    ]
    for key, feature in now.atlas.features(room).items():
        if feature.hidden and feature.is_handled:
            hidden.append(Hidden(key, "item", Find(feature.name), feature.tell, known_as=(feature.id, feature.name)))
    return [thing for thing in hidden if thing.id not in site.found]


def _secrets(atlas: Atlas, state: State, room_id: str) -> frozenset[str]:
    """The ids of all that has ever been hidden in a room."""
    room = atlas.room(state, room_id)
    ids = [key for key, item in atlas.items_ever(state, room) if item.hidden]
    ids += [way.id for way in atlas.ways_out(state, room_id) if way.secret]
    ids += [key for key, feature in atlas.features(room).items() if feature.hidden]
    return frozenset((*ids, *(trap.id for trap, _ in atlas.traps_ever(state, room))))


def _trap(now: Situation, trap: SetTrap, items: Mapping[str, Item], exits: Sequence[Exit]) -> Hidden:
    find = Find(trap.trap.name, where=trap.trap.where, magical=now.rules.traps.resists(trap.trap))
    if item := items.get(trap.guards):
        find = replace(find, on=item.name, on_title=f"the {item.name}")
    elif way := next((way for way in exits if way.passage.id == trap.guards), None):
        find = replace(find, on_exit=way.name, on_title=way.title)
    return Hidden(trap.id, "trap", find, trap.trap.tell, trap=trap, known_as=(trap.trap.id, trap.trap.name))


def _door(now: Situation, way: Exit) -> Hidden:
    passage, room = way.passage, now.state.site.room
    # Its text may lean on its tell, which not every game shows.
    untold = passage.text and not now.marked(TELL_SEEN, room, passage.id)
    looks = tuple(filter(None, (passage.tell if untold else "", passage.text)))
    find = Find(way.name, where=passage.side_from(room), looks=looks)
    return Hidden(passage.id, "door", find, passage.tell, way=way, known_as=(passage.id, passage.name))


def findable(ctx: Context, kinds: Iterable[HiddenKind]) -> list[Hidden]:
    """What is hidden here of these kinds, less any curse that only magic shows."""
    if not unfound_here(ctx):
        return []
    rule = ctx.rules.traps
    return [
        thing
        for thing in hidden_here(ctx)
        if thing.kind in kinds and not (thing.trap and rule.magic_resists and rule.effect(thing.trap.trap).curse)
    ]


def reveal(ctx: Context, thing: Hidden) -> None:
    find = thing.find
    if thing.way:
        # Its name may hold a number that counts other secret doors, which are still unfound.
        find = replace(find, name="secret door")
    ctx.emit(Found(thing.id, thing.kind, find=find))
    ctx.interrupt("find")


def reveal_door(ctx: Context, passage: Passage) -> None:
    if way := exit_by_id(ctx, passage.id):
        reveal(ctx, _door(ctx, way))


def see_open_doors(ctx: Context, moment: Arriving) -> None:
    """A secret door that was opened while the party was elsewhere is secret no longer."""
    site = ctx.state.site
    if not (site.doors and (site.room in ctx.atlas.by_secret_ways or site.passages)):
        return
    for way in ctx.atlas.exits(ctx.state, site.room):
        if not way.known and way.passage.shuts and not way.passage.open and site.door(way.passage).open:
            reveal(ctx, _door(ctx, way))


def conclude(
    ctx: Context, found: list[Hidden], kinds: Iterable[HiddenKind], *, passed: bool, searched: str = ""
) -> None:
    """Report a search, so that a failure and an empty room read the same to players."""
    ctx.verdict("found", passed)
    if passed and found:
        for thing in found:
            reveal(ctx, thing)
        return
    if (searched and recall_trap(ctx, searched)) or not ctx.describes:
        return
    if ctx.charted:
        find_nothing(ctx)
    elif passed:
        ctx.tell_referee(FoundIfThere(tuple(kinds)))
    else:
        ctx.tell_referee(SearchFailed())


def find_nothing(ctx: Context) -> None:
    if ctx.describes and not ctx.searching_thing:
        ctx.emit(NothingFound())


def recall_trap(ctx: Context, thing: str) -> bool:
    """A thing that is known to be trapped must never read as safe. Says whether this is one."""
    for trap in ctx.atlas.traps(ctx.state, ctx.room):
        if trap.guards == thing and trap.id in ctx.state.site.found:
            ctx.announce(TrapStillSet(trap.trap.name))
            return True
    return False


def thing_meant(ctx: Context, typed: str) -> tuple[str, str]:
    """The id and title of an item or exit to be searched."""
    items = ctx.atlas.items_in_sight(ctx.state, ctx.room)
    keys = {item.name: key for key, item in items.items()}
    typed = typed if typed in keys else typed.removeprefix("the ")
    if key := find(typed, keys):
        return key, f"the {items[key].name}"
    if way := exit_named(ctx, typed):
        return way.passage.id, way.title
    features = {one.name: key for key, one in ctx.knowledge.features(ctx.room).items()}
    if name := find(typed, {name: name for name in features}):
        return features[name], f"the {name}"
    if not ctx.charted:
        return f"{ctx.state.site.room}/item", f"the {typed}"
    names = ["traps", "treasure", "walls", *(item.name for item in items.values())]
    choices = f" Search for {listing(names, 'or')}, or name an exit."
    raise Refused(f'There is no "{typed}" here to search.{did_you_mean(typed, names) or choices}', code="unknown_name")


def too_dark(ctx: Context, who: Character) -> Refused | None:
    if not ctx.rules.light.forbids(ctx.state, who, "search"):
        return None
    return Refused(f"{who.name} cannot search in the dark.", code="cannot_act", remedies=[Kindle()])
