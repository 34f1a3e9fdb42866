"""Who is met: rolling on the place's table, and for the number of each group."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from tenfoot.model.atlas import room_title
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import Room
from tenfoot.model.events.notices.encounters import (
    FoundAbroad,
    LairSendsNobody,
    NoTableHere,
    RollOwnTable,
    SomethingHappened,
)
from tenfoot.model.events.notices.table import Said
from tenfoot.model.marks import is_overland
from tenfoot.model.monsters import Group, Monster, as_disguise, overlaid
from tenfoot.model.row_words import with_numbers
from tenfoot.model.stat_blocks import read_block
from tenfoot.model.state import MonsterGroup
from tenfoot.model.state.site import group_key
from tenfoot.model.tables import Row, rows_met
from tenfoot.procedures.core.context import Context, Origin, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.lairs import is_wiped_out, left_in, place_in, rooms_near_party
from tenfoot.procedures.encounters.tables import stock_table_here, table_here
from tenfoot.words import listing, sentence

MAX_GROUP = 200
_MEETING = RollReason("monster", "wandering.meet", secret=True)


def draw(ctx: Context, *, from_stock: bool = False) -> list[MonsterGroup]:
    """Who is abroad here. Nobody if the table gave a happening or an empty lair, which the referee is told of."""
    here = stock_table_here(ctx) if from_stock else table_here(ctx)
    if here is None:
        ctx.tell_referee(RollOwnTable() if ctx.rules.meeting.table == "own" else NoTableHere(_nearby(ctx)))
        return [MonsterGroup("something", Monster(), 0)]
    rows = ctx.consult(here.table, _MEETING, bucket=lambda row: _sort_of(ctx, row), calls=here.calls)
    groups = _read(ctx, rows)
    for row in rows:
        if row.all_effects:
            ctx.apply_effects(row.all_effects, Origin(Cause("table")))
    return groups if ctx.state.party.anyone_alive() else []


def roll_group(ctx: Context, written: Group, *, level: int = 0, home: str = "", nth: int = 0) -> MonsterGroup:
    """So many of a monster. For a room's own, `nth` is their place among its groups."""
    depth = 1 if is_overland(ctx.state) else ctx.room.level
    group, key = unrolled(ctx, written, depth, level=level), group_key(home, nth)
    lost, reason = ctx.state.site.losses.get(key, 0), RollReason("number", "wandering.meet", secret=True, subject=key)
    rolled = ctx.roll(written.number or "1", reason, None, [(group.name, 0)], bucket=lambda total: max(total, 1) > lost)
    return replace(group, number=min(max(rolled, 1), MAX_GROUP) - lost, home=home, nth=nth)


def unrolled(now: Situation, written: Group, depth: int, *, level: int = 0) -> MonsterGroup:
    """One of a group, before its number is rolled. With nothing else to go by, its level is the dungeon's `depth`."""
    kind = look_up(now, written.monster)
    monster = overlaid(kind.monster, written.stats)
    level = level or monster.level
    return MonsterGroup(
        name=kind.name,
        monster=monster,
        number=1,
        level=level or monster.challenge or depth,
        guessed=not level,
        id=kind.id,
        leader=written.leader,
        faction=written.faction,
        hp=written.hp,
    )


def from_lair(ctx: Context, group: MonsterGroup, lair: str, *, first: bool = True) -> MonsterGroup:
    """The group as sent out from a lair. Once the party has counted them there, no more can come than are left.

    The `first` of those who come is always the lair's. Any others are only if it has some of their kind.
    """
    nth = place_in(ctx, lair, group.name) if lair else None
    if not lair or (nth is None and not first):
        return group
    if nth is not None:
        group = replace(group, disguise=_disguise_in(ctx, lair, nth))
    nth, written = nth or 0, ctx.atlas.room(ctx.state, lair).groups
    left = left_in(ctx, lair, nth) if lair in ctx.state.site.occupants else None
    faction = group.faction or (written[nth].faction if written else "")
    return replace(group, lair=lair, nth=nth, faction=faction, number=min(group.number, left or group.number))


def _disguise_in(ctx: Context, lair: str, nth: int) -> str:
    """A lair's group goes abroad as the party would find it at home."""
    counted = (group.disguise for group in ctx.state.site.occupants.get(lair, ()) if group.nth == nth)
    return next(counted, as_disguise(ctx.atlas.room(ctx.state, lair).groups[nth].disguise))


def _read(ctx: Context, rows: list[Row]) -> list[MonsterGroup]:
    met = rows_met(rows)
    if not met:
        return _nobody_named(ctx, rows)
    groups: list[MonsterGroup] = []
    words = []
    for row in rows:
        if not any(row is one for one in met):
            words.append(filled_in(ctx, text_of([row]), _MEETING))
        elif is_wiped_out(ctx, row.lair, row.monster):
            ctx.tell_referee(LairSendsNobody(row.lair))
        else:
            rolled = list(_groups_of(ctx, row))
            groups += (group for _, group in rolled)
            if ctx.describes:
                words.append(with_numbers(text_of([row]), [(dice, group.number) for dice, group in rolled]))
    if ctx.describes and groups and any(row.text for row in rows):
        ctx.tell_referee(Said(sentence(" ".join(filter(None, words)))))
    return groups


def _nobody_named(ctx: Context, rows: list[Row]) -> list[MonsterGroup]:
    words = filled_in(ctx, text_of(rows), _MEETING)
    if rows[-1].event:
        ctx.read_out(SomethingHappened(words))
        ctx.interrupt("happening")
        return []
    stats = rows[-1].stats or _block_in(words)
    name = words.rstrip(".") or "something"
    known = next((opening for opening in (name, *rows[0].openings) if look_up(ctx, opening).id), name)
    return [replace(roll_group(ctx, Group(known, stats=stats)), name=name, untold=True)]


def _groups_of(ctx: Context, row: Row) -> Iterator[tuple[str, MonsterGroup]]:
    """Each group that comes, with the dice that were rolled for it."""
    for place, written in enumerate(row.groups):
        if place and row.lair and place_in(ctx, row.lair, written.monster) is not None:
            if is_wiped_out(ctx, row.lair, written.monster):
                continue
        elif not (row.others or written.stats):
            written = replace(written, stats=_block_in(row.text))
        group = from_lair(ctx, roll_group(ctx, written), row.lair, first=not place)
        if row.abroad and not place:
            ctx.tell_referee(FoundAbroad(group.title, group.number, row.abroad, row.lair))
        yield written.number, replace(group, doing=row.doing)


@lru_cache(maxsize=256)
def _block_in(text: str) -> Monster | None:
    """Format 1 stored a row's stat block only in its words."""
    return read_block(text) if text else None


def _sort_of(ctx: Context, row: Row) -> Hashable:
    """All that a row decides before the party acts: whether anyone is met, their reaction's roll, and their powers."""
    monsters = [overlaid(look_up(ctx, group.monster).monster, group.stats) for group in row.groups]
    own_moods = ctx.rules.meeting.own_moods and bool(monsters and monsters[0].moods)
    powers = tuple(power for one in monsters for power in one.powers if power.on == "encounter" and power.effects)
    nobody = row.event or is_wiped_out(ctx, row.lair, row.monster)
    return nobody, bool(row.monster and row.calls), own_moods, powers, row.faction


def _nearby(ctx: Context) -> tuple[tuple[str, str], ...]:
    """With no table, what is near may give the referee an idea."""
    ideas = []
    for room in () if is_overland(ctx.state) else rooms_near_party(ctx):
        dwellers = listing(group.monster for group in room.groups) if ctx.atlas.occupied(ctx.state, room) else ""
        if contents := "; ".join(filter(None, (dwellers, _opening_words(room).rstrip(".")))):
            ideas.append((room_title(room), contents))
    return tuple(ideas[:4])


def _opening_words(room: Room) -> str:
    """A book's entry may run for pages."""
    return (room.notes or room.text).partition("\n\n")[0]
