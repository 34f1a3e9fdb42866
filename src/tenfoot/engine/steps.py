"""Runs a line's orders a step at a time. A step is at most one turn, or one round of a fight."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tenfoot.engine.handlers import HANDLERS
from tenfoot.engine.one_player import as_their_own
from tenfoot.errors import BadRoll, Refused
from tenfoot.knowledge import title_of
from tenfoot.model.events.notices.table import LineCutShort
from tenfoot.model.events.sessions import SessionsCounted
from tenfoot.model.events.table import Stopped
from tenfoot.model.orders import CallEncounter, Duration, Follow, Go, Leave, Order, Return
from tenfoot.model.orders.base import When
from tenfoot.model.party import Character
from tenfoot.model.progress import Interruption
from tenfoot.model.state import Sessions
from tenfoot.procedures.core.actors import EVERYONE, member
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.fights import foes
from tenfoot.procedures.movement import outside
from tenfoot.procedures.movement.arrival import follow_moves
from tenfoot.procedures.time import clock, rest, session
from tenfoot.procedures.town.rules import on_the_road


def run(ctx: Context, orders: Sequence[Order], *, answered: bool = False) -> None:
    orders, begun = begin(ctx, orders), answered
    while orders:
        orders, begun = finish(ctx, act(ctx, orders, begun=begun)), True
    if ctx.now:
        session.warn(ctx)


def begin_crawl(ctx: Context, party: Iterable[Character], *, solo: bool = False) -> None:
    ctx.emit(SessionsCounted(Sessions(last_played=ctx.now)))
    outside.set_out(ctx, party, solo=solo)


def begin(ctx: Context, orders: Sequence[Order]) -> Sequence[Order]:
    """Admit a line, and give the orders of its first step."""
    if ctx.viewer.character is not None:
        return _begin_for_one_player(ctx, orders)
    named = False
    for order in orders:
        admit(ctx, order)
        if order.who:
            named = True
    if not session.before_line(ctx, orders):
        return ()
    return [each for order in orders for each in _for_everyone(ctx, order)] if named else orders


def _begin_for_one_player(ctx: Context, orders: Sequence[Order]) -> Sequence[Order]:
    """The real time is left alone, since no one player starts the lights again or ends a session."""
    own = [as_their_own(ctx, order) for order in orders]
    for order in own:
        admit(ctx, order)
    return own


def run_privately(ctx: Context, order: Order) -> None:
    """Run a note or a whisper with nothing else that a line sets off, since the other players would see that."""
    order = order if ctx.viewer.character is None else as_their_own(ctx, order)
    admit(ctx, order)
    HANDLERS[type(order)](ctx, order)


def act(ctx: Context, orders: Sequence[Order], *, begun: bool) -> Sequence[Order]:
    """The first half of a step: everyone acts. Gives what is left of the orders.

    A refusal refuses the whole line only while nothing has been done or answered. Later, it ends the line.
    """
    if begun:
        ctx.begin_step()
    try:
        if len(orders) == 1:  # As most lines are.
            more = HANDLERS[type(orders[0])](ctx, orders[0])
            left: Sequence[Order] = (more,) if more else ()
        else:
            left = _act_together(ctx, orders)
    except Refused as refusal:
        if not (begun or ctx.asked) or isinstance(refusal, BadRoll):
            raise
        # The refusal of a referee's line may name a secret.
        (ctx.tell_referee if ctx.referee else ctx.announce)(LineCutShort(refusal.code, refusal.reason))
        ctx.spent = ctx.spent if len(orders) > 1 else None
        left = ()
    _follow_effects(ctx)
    return left


def _follow_effects(ctx: Context) -> None:
    """Effects leave the party's moving, and the end of an encounter, until what set them off is done."""
    if ctx.moving_to:
        follow_moves(ctx)
    if ctx.state.encounter and not ctx.state.encounter.number:
        spent, ctx.spent = ctx.spent, None  # The turn may be used already, and this is no second action.
        foes.end_if_none_stand(ctx)
        ctx.spent = spent or ctx.spent
        follow_moves(ctx)


def _act_together(ctx: Context, orders: Sequence[Order]) -> list[Order]:
    ctx.spoken_for = [member(ctx, order.who).id for order in orders if order.who]
    left = []
    for order in orders:
        # An earlier order of the line may have killed everyone.
        if (ctx.state.party.anyone_alive() or order.when == "always") and (more := HANDLERS[type(order)](ctx, order)):
            left.append(more)
    return left


def finish(ctx: Context, orders: Sequence[Order]) -> Sequence[Order]:
    """The second half: close the turn, if it was used. Gives the orders that go on to another step."""
    activity, ctx.spent = ctx.spent, None
    if activity and ctx.state.party.anyone_alive():
        clock.close_turn(ctx, activity)
        _follow_effects(ctx)
        ctx.spent = None
    if ctx.interruption:  # An effect that calls for a rest is one.
        rest.take_what_is_owed(ctx)
        _follow_effects(ctx)
        ctx.spent = None
    if not ctx.state.party.anyone_alive():
        clock.end_in_a_wipe(ctx)
    if orders and (interruption := _interruption(ctx, orders)):
        last = orders[-1]
        unwalked = isinstance(last, Follow) and bool(last.feet) and last.route[0] not in ctx.state.site.walked
        ctx.emit(Stopped(interruption=interruption, remainder=last.left(), unwalked=unwalked))
        return ()
    return orders


def admit(ctx: Context, order: Order) -> None:
    """Refuse an order that cannot be given by this person, or at this moment."""
    when = order.when
    if order.referee_only and not (ctx.referee or (order.solo_too and ctx.solo)):
        raise Refused("Only the referee can do that.", code="referee_only")
    if when == "always":
        return
    state = ctx.state
    party = state.party
    if when != "exploring" or party.over or state.encounter or state.journey or party.outside:
        _must_be_the_time(ctx, when)
    if not party.anyone_alive():
        raise Refused("Nobody in the party is alive.", code="party_dead", typing='Say "undo", or add a character.')


def _must_be_the_time(ctx: Context, when: When) -> None:
    state, party = ctx.state, ctx.state.party
    if party.over:
        raise Refused(
            "The whole party is dead.", code="party_dead", typing='Say "undo", or "create NAME" to send someone new.'
        )
    if state.encounter and when in ("exploring", "at leisure", "outside", "in town"):
        others = title_of(state.encounter.groups, ctx.viewer)
        raise Refused(
            f"There is an encounter to deal with first: {others}.",
            code="in_encounter",
            typing='Say talk, fight, flee or "end encounter".',
        )
    if when == "encounter" and not state.encounter:
        raise Refused("There is no encounter.", code="no_encounter", remedies=[CallEncounter()])
    if when in ("exploring", "in town") and state.journey:
        raise on_the_road()
    if when == "exploring" and party.outside:
        raise Refused(
            "The party is outside.",
            code="outside",
            typing='Say "return", or "return after 3 days".',
            remedies=[Return(Duration())],
        )
    if when in ("outside", "in town") and not party.outside:
        raise Refused("The party is in the dungeon.", code="inside", remedies=[Go("out"), Leave()])


def _for_everyone(ctx: Context, order: Order) -> list[Order]:
    if not order.who or order.who.lower() not in EVERYONE:
        return [order]
    names = [one.name for one in ctx.state.party.able() if one.id] if not order.alone else []
    return [replace(order, who=name) for name in names or [""]]


def _interruption(ctx: Context, orders: Sequence[Order]) -> Interruption | None:
    if ctx.interruption:
        return ctx.interruption
    if ctx.darkened and any(order.needs_light for order in orders):
        return Interruption("dark")
    return Interruption("question") if ctx.asked else None
