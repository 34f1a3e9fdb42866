"""Time away from a dungeon, and the restocking that it proposes."""

from msgspec.structs import replace

from tenfoot.model.dungeon import Occupants, Passage, Room
from tenfoot.model.events.sites import RestockingProposed
from tenfoot.model.marks import Mark
from tenfoot.model.state import MINUTES_A_DAY, Refill, Restocking, Shutting
from tenfoot.model.tables import Linked, Row, Table, rows_met, rows_reached
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import TimePassedOutside
from tenfoot.procedures.encounters.bestiary import look_up
from tenfoot.procedures.encounters.lairs import is_wiped_out
from tenfoot.procedures.encounters.tables import stock_table, table_of_level
from tenfoot.procedures.sites import restocking

_MINUTES_AWAY = Mark("minutes away", known_to="referee")
"""The time away that has not been rolled for yet. Short absences add up."""
_TRIES = 10
"""How often a table is rolled again, when it gives nobody who could move in."""


def on_time_passed(ctx: Context, moment: TimePassedOutside) -> None:
    after_time_away(ctx, moment.minutes)


def after_time_away(ctx: Context, minutes: int) -> None:
    """During a journey the time is only counted, since the party may not be back for long."""
    if not (period := ctx.rules.restocking.days * MINUTES_A_DAY):
        return
    away = ctx.marked(_MINUTES_AWAY) + minutes
    rounds = 0 if ctx.state.journey else away // period
    ctx.mark(_MINUTES_AWAY, to=away - rounds * period)
    if rounds:
        _propose(ctx, rounds, rounds * period)
    if rounds and ctx.solo and (due := restocking.due(ctx)):
        restocking.carry_out(ctx, due)


def _propose(ctx: Context, rounds: int, minutes: int) -> None:
    """Whatever was proposed before, and has been neither accepted nor declined, stays in the proposal."""
    rule, state, before = ctx.rules.restocking, ctx.state, restocking.due(ctx)
    listed_rooms, listed_doors = {row.room for row in before.rooms}, {row.passage for row in before.doors}
    rooms = [room for room in restocking.cleared_rooms(ctx) if rule.chance and room.id not in listed_rooms]
    ways = (ctx.atlas.passage(state, way) for way in state.site.doors if rule.doors and way not in listed_doors)
    doors = [way for way in ways if way and restocking.could_shut(ctx, way)]
    if not (rooms or doors):
        return
    refills = [
        Refill(room.id, ctx.atlas.title(state, room), groups)
        for room in rooms
        if _comes_up(ctx, rule.chance, rounds, _reason(room.id, ctx.atlas.title(state, room)))
        and (groups := _newcomers(ctx, room))
    ]
    shuttings = [
        Shutting(way.id, _rooms_joined(ctx, way))
        for way in doors
        if _comes_up(ctx, rule.doors, rounds, _reason(f"door/{way.id}", f"the door from {_rooms_joined(ctx, way)}"))
    ]
    ctx.emit(RestockingProposed(Restocking((*before.rooms, *refills), (*before.doors, *shuttings)), minutes))


def _reason(subject: str, label: str) -> RollReason:
    """Real dice are never asked for, since there may be dozens of rolls and the referee can change any row."""
    return RollReason("restock", "site.restock", secret=True, subject=subject, label=label, scenery=True, unasked=True)


def _comes_up(ctx: Context, chance: int, rounds: int, reason: RollReason) -> bool:
    return any(ctx.under(f"d{ctx.rules.restocking.die}", chance, reason) for _ in range(rounds))


def _rooms_joined(ctx: Context, way: Passage) -> str:
    state = ctx.state
    ends = (ctx.atlas.number(state, end) or state.site.visited.get(end) or "beyond" for end in (way.start, way.end))
    return " to ".join(ends)


def _newcomers(ctx: Context, room: Room) -> tuple[Occupants, ...]:
    """A lair that the table knows is refilled by its own people, since they are who it sends out."""
    linked = table_of_level(ctx, room.level) or stock_table(ctx)
    if own := next((row for row in linked.table.rows if row.lair == room.id and row.monster), None):
        return _groups_of(ctx, own)
    for _ in range(_TRIES):
        rows = _rolled_on(ctx, linked, replace(_reason(f"restock/{room.id}", ""), purpose="monster"))
        for row in rows_met(rows) or rows[:1]:
            if not is_wiped_out(ctx, row.lair, row.monster) and (groups := _groups_of(ctx, row)):
                return groups
    return ()


def _rolled_on(ctx: Context, linked: Linked, reason: RollReason) -> list[Row]:
    """Every roll is of the room's own sequence, so that a restocking cannot shift any roll of the party's."""

    def roll(table: Table, modifier: int) -> Row:
        return table.modified_row(ctx.roll(table.dice, reason), modifier)

    return rows_reached(linked.table, roll, lambda name: (ctx.rules.tables | linked.calls).get(name.lower()))


def _groups_of(ctx: Context, row: Row) -> tuple[Occupants, ...]:
    if row.groups and not row.event:
        return tuple(
            Occupants(one.monster, one.number, one.leader, one.faction, one.hp, one.stats, doing=row.doing)
            for one in row.groups
        )
    known = next((name for name in row.openings if look_up(ctx, name).id), "")
    return (Occupants(look_up(ctx, known).id, stats=row.stats),) if known else ()
