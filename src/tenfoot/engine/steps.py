"""Runs a line's orders a step at a time. A step is at most one turn, or one round of a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.engine.handlers import HANDLERS
from tenfoot.errors import BadRoll, Refused
from tenfoot.model.events.table import Stopped
from tenfoot.model.orders import Order
from tenfoot.procedures.core.actors import member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.party.roster import EVERYONE
from tenfoot.procedures.time import clock, light, session


def run(ctx: Context, orders: Sequence[Order], *, answered: bool = False) -> None:
    orders, begun = begin(ctx, orders), answered
    while orders:
        orders, begun = finish(ctx, act(ctx, orders, begun=begun)), True
    if ctx.now:
        session.warn(ctx)


def begin(ctx: Context, orders: Sequence[Order]) -> Sequence[Order]:
    """Admit a line, and give the orders of its first step."""
    named = False
    for order in orders:
        admit(ctx, order)
        named = named or bool(order.who)
    if ctx.now:
        light.burn_by_the_clock(ctx, ctx.now)
        # Once time is up the party cannot act first, but the referee may still set a new time or end it.
        if not orders[0].referee_only and session.call_time(ctx):
            return ()
    if named:
        return [each for order in orders for each in _for_everyone(ctx, order)]
    return orders


def act(ctx: Context, orders: Sequence[Order], *, begun: bool) -> Sequence[Order]:
    """The first half of a step: everyone acts. Gives what is left of the orders.

    A refusal refuses the whole line only while nothing has been done or answered. Later, it ends the line.
    """
    ctx.begin_step()
    try:
        if len(orders) == 1:  # As most lines are.
            left = HANDLERS[type(orders[0])](ctx, orders[0])
            return (left,) if left else ()
        ctx.spoken_for = [member(ctx, order.who).id for order in orders if order.who]
        # An earlier order of the line may have killed everyone.
        possible = (order for order in orders if order.when == "always" or ctx.state.party.anyone_alive())
        return [left for order in possible if (left := HANDLERS[type(order)](ctx, order))]
    except Refused as refusal:
        if not begun or isinstance(refusal, BadRoll):
            raise
        # The refusal of a referee's line may name a secret.
        (ctx.tell_referee if ctx.referee else ctx.announce)(str(refusal))
        ctx.spent = ctx.spent if len(orders) > 1 else None
        return ()


def finish(ctx: Context, orders: Sequence[Order]) -> Sequence[Order]:
    """The second half: close the turn, if it was used. Gives the orders that go on to another step."""
    activity, ctx.spent = ctx.spent, None
    if activity and ctx.state.party.anyone_alive():
        clock.close_turn(ctx, activity)
    clock.end_if_wiped(ctx)
    if orders and (reason := _reason_to_stop(ctx, orders)):
        ctx.emit(Stopped(reason, orders[-1].left()))
        return ()
    return orders


def admit(ctx: Context, order: Order) -> None:
    """Refuse an order that cannot be given by this person, or at this moment."""
    state, when = ctx.state, order.when
    if order.referee_only and not ctx.referee:
        raise Refused("Only the referee can do that.")
    if when == "always":
        return
    if state.party.over:
        raise Refused('The whole party is dead. Say "undo", or "create NAME" to send someone new.')
    if state.encounter and when in ("exploring", "at leisure", "outside"):
        band = state.encounter.band
        others = band.title if ctx.referee else band.players_title
        raise Refused(f'There is an encounter to deal with first: {others}. Say talk, fight, flee or "end encounter".')
    if when == "encounter" and not state.encounter:
        raise Refused("There is no encounter.", 'To start one, say "encounter".')
    if when == "exploring" and state.party.outside:
        raise Refused('The party is outside. Say "return", or "return after 3 days".')
    if when == "outside" and not state.party.outside:
        raise Refused('The party is in the dungeon. Say "go out" or "leave" first.')
    if not state.party.anyone_alive():
        raise Refused('Nobody in the party is alive. Say "undo", or add a character.')


def _for_everyone(ctx: Context, order: Order) -> list[Order]:
    if not order.who or order.who.lower() not in EVERYONE:
        return [order]
    names = [one.name for one in ctx.state.party.able() if one.id] if not order.alone else []
    return [replace(order, who=name) for name in names or [""]]


def _reason_to_stop(ctx: Context, orders: Sequence[Order]) -> str:
    dark = ctx.darkened and any(order.needs_light for order in orders)
    return ctx.interruption or ("the dark" if dark else "a question" if ctx.asked else "")
