"""Leaving the room of an encounter, by flight or by withdrawing."""

from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE, Passage
from tenfoot.model.events.encounters import Hunted, Pursued
from tenfoot.model.marks import Mark, is_overland
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import add_exit, labelled
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.arrival import walk_through
from tenfoot.procedures.movement.crossing import cross_room
from tenfoot.procedures.movement.outside import walk_outside
from tenfoot.procedures.movement.rates import Leg
from tenfoot.words import count, listing

_WAY_CHOSEN = Mark("retreat", known_to="party", scope="encounter")
"""Whether the party means to withdraw by a passage."""


def get_away(ctx: Context, way: Exit | None, *, pursued_for: int = 0) -> None:
    """End the encounter and go through an open exit. Overland there is none."""
    state = ctx.state
    running.end(ctx, "fled", pursued=bool(pursued_for))
    if way is None:
        return
    ctx.spent = ctx.spent or "moving"
    if pursued_for:
        _pursue(ctx, pursued_for)
    if way.passage.id != state.site.came_by:
        cross_room(ctx, heedless=True, afresh=True)
    if ctx.moving_to:
        return
    beyond = way.passage.beyond(state.site.room)
    if beyond == OUTSIDE:
        walk_outside(ctx, way)
    elif state.party.living():
        walk_through(ctx, way, Leg(hazardous=bool(ctx.atlas.room(state, beyond).hazard)))


def choose_way(ctx: Context, way: Exit | None) -> None:
    for one in ctx.atlas.known_exits(ctx.state, ctx.state.site.room):
        ctx.mark(_WAY_CHOSEN, one.passage.id, to=int(way is not None and one.passage.id == way.passage.id))


def all_withdrawn(ctx: Context) -> bool:
    """Take the party out of the room, now that nobody is left in the fight. Says whether it could go."""
    if is_overland(ctx.state):
        get_away(ctx, None)
        return True
    way = _way_to_withdraw(ctx) or (None if ctx.charted else new_way(ctx, ""))
    if way is None:
        # With no way out the party can still shake off wanderers, but not those whose room this is.
        if any(group.home for group in running.current(ctx).groups):
            return False
        get_away(ctx, None)
        return True
    if not ctx.state.site.door(way.passage).open:
        opening.swing_open(ctx, way, (ctx.state.party.able() or ctx.state.party.living())[0], "opens")
    if ctx.state.party.anyone_alive() and not ctx.moving_to:
        get_away(ctx, way)
    return True


def new_way(ctx: Context, typed: str) -> Exit:
    """Off the map there is always somewhere to run to."""
    return add_exit(ctx, Passage(ctx.state.site.room, "", kind="opening", **(labelled(typed.lower()) if typed else {})))


def _way_to_withdraw(ctx: Context) -> Exit | None:
    """The exit chosen, or else the way in, or else any that stands open."""
    site = ctx.state.site

    def is_clear(way: Exit) -> bool:
        door = site.door(way.passage)
        known_to_open = way.passage.id == site.came_by and not (door.locked or door.stuck or door.barred)
        return door.open or known_to_open

    clear = filter(is_clear, ctx.atlas.known_exits(ctx.state, site.room))
    return max(
        clear, key=lambda way: (ctx.marked(_WAY_CHOSEN, way.passage.id), way.passage.id == site.came_by), default=None
    )


def _pursue(ctx: Context, turns: int) -> None:
    every, until = ctx.rules.encounters.loud_every, ctx.state.turn + 1 + turns
    checks = f"encounters are checked every {'turn' if every == 1 else count(every, 'turn')}" if every else ""
    ctx.emit(Pursued(until, turns, listing(filter(None, (checks, ctx.rules.search.when_pursued())))))
    ctx.emit(Hunted(until, turns, by_pursuers=True))
