"""Who is met: rolling on the place's table, and for the number of each group."""

from collections.abc import Hashable

from msgspec.structs import replace

from tenfoot.dice.inline import notation
from tenfoot.model.atlas import room_title
from tenfoot.model.causes import Cause
from tenfoot.model.events.notices.encounters import (
    FoundAbroad,
    LairSendsNobody,
    NoTableHere,
    RollOwnTable,
    SomethingHappened,
)
from tenfoot.model.events.notices.table import Said
from tenfoot.model.monsters import Monster
from tenfoot.model.state import MonsterGroup
from tenfoot.model.tables import Row
from tenfoot.procedures.core.context import Context, Origin, RollReason, text_of
from tenfoot.procedures.core.inline_dice import filled_in
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.lairs import is_wiped_out, left_in, rooms_near_party
from tenfoot.procedures.encounters.stat_blocks import as_printed
from tenfoot.procedures.encounters.tables import stock_table, table_here
from tenfoot.words import sentence

MAX_GROUP = 200
_MEETING = RollReason("monster", "wandering.meet", secret=True)


def draw(ctx: Context, *, from_stock: bool = False) -> MonsterGroup | None:
    """Who is abroad here. None if the table gave a happening or an empty lair, which the referee is told of."""
    here = stock_table(ctx) if from_stock else table_here(ctx)
    if here is None:
        ctx.tell_referee(RollOwnTable() if ctx.rules.meeting.table == "own" else NoTableHere(_nearby(ctx)))
        return MonsterGroup("something", Monster(), 0)
    rows = ctx.consult(here.table, _MEETING, bucket=lambda row: _sort_of(ctx, row), calls=here.calls)
    group = _read(ctx, rows)
    for row in rows:
        if row.all_effects:
            ctx.apply_effects(row.all_effects, Origin(Cause("table")))
    return group if ctx.state.party.anyone_alive() else None


def roll_group(
    ctx: Context, name: str, number: str, *, level: int = 0, home: str = "", printed: str = ""
) -> MonsterGroup:
    """So many of a monster. `printed` is a table row's text, which may hold its stat block."""
    kind = look_up(ctx, name)
    monster, lost = as_printed(kind.monster, printed), ctx.state.site.losses.get(home, 0)
    reason = RollReason("number", "wandering.meet", secret=True, subject=home)
    rolled = ctx.roll(number or "1", reason, None, [(kind.name, 0)], bucket=lambda total: max(total, 1) > lost)
    level = level or monster.level
    return MonsterGroup(
        name=kind.name,
        monster=monster,
        number=min(max(rolled, 1), MAX_GROUP) - lost,
        level=level or monster.challenge or ctx.room.level,
        guessed=not level,
        home=home,
        id=kind.id,
    )


def from_lair(ctx: Context, group: MonsterGroup, lair: str) -> MonsterGroup:
    """The group as sent out from a lair. Once the party has counted them there, no more can come than are left."""
    left = left_in(ctx, lair) if lair in ctx.state.site.occupants else None
    return replace(group, lair=lair, number=min(group.number, left or group.number))


def _read(ctx: Context, rows: list[Row]) -> MonsterGroup | None:
    # A monster's row may call another table for what it is doing, so the last row need not name it.
    row = next((row for row in reversed(rows) if row.monster and not row.event), rows[-1])
    if row.event:
        ctx.read_out(SomethingHappened(filled_in(ctx, text_of(rows), _MEETING)))
        ctx.interrupt("happening")
        return None
    if not row.monster:
        words = filled_in(ctx, text_of(rows), _MEETING)
        return replace(roll_group(ctx, words.rstrip(".") or "something", "1", printed=words), untold=True)
    if is_wiped_out(ctx, row.lair):
        ctx.tell_referee(LairSendsNobody(row.lair))
        return None
    group = from_lair(ctx, roll_group(ctx, row.monster, row.number, printed=row.text), row.lair)
    if row.abroad:
        ctx.tell_referee(FoundAbroad(group.title, group.number, row.abroad, row.lair))
    if any(row.text for row in rows):
        number = {notation(row.number): group.number}
        texts = (filled_in(ctx, text_of([one]), _MEETING, rolled=number if one is row else None) for one in rows)
        ctx.tell_referee(Said(sentence(" ".join(filter(None, texts)))))
    return replace(group, doing=row.doing)


def _sort_of(ctx: Context, row: Row) -> Hashable:
    """All that a row decides before the party acts: whether anyone is met, their reaction's roll, and their powers."""
    monster = look_up(ctx, row.monster).monster
    own_moods = ctx.rules.meeting.own_moods and bool(monster.moods)
    powers = tuple(power for power in monster.powers if power.on == "encounter")
    return row.event or is_wiped_out(ctx, row.lair), bool(row.monster and row.table), own_moods, powers


def _nearby(ctx: Context) -> tuple[tuple[str, str], ...]:
    """With no table, what is near may give the referee an idea."""
    ideas = []
    for room in rooms_near_party(ctx):
        dwellers = room.occupants.monster if room.occupants and ctx.atlas.occupied(ctx.state, room) else ""
        if contents := "; ".join(filter(None, (dwellers, (room.notes or room.text).rstrip(".")))):
            ideas.append((room_title(room), contents))
    return tuple(ideas[:4])
