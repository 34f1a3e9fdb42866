"""Setting out for another dungeon, turning back, and getting there."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.events.notices.sites import HowToGoOn
from tenfoot.model.events.sites import JourneyBegun, JourneyChanged, SiteChosen, SiteReached
from tenfoot.model.marks import Mark, is_of_a_site
from tenfoot.model.orders import HeadFor, Leave, Travel, TravelOn, TurnBack
from tenfoot.model.state import IdleSite, Journey, Site, State, Timer
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.movement import outside
from tenfoot.procedures.movement.travel import travel_to_next_check
from tenfoot.procedures.sites import proposals
from tenfoot.procedures.time import clock
from tenfoot.procedures.town.rules import on_the_road

_HOURS_BETWEEN = Mark("hours between", known_to="party", scope="crawl")


def hours_to(now: Situation, site: str) -> int:
    """The length that was last given between the present dungeon and another, either way."""
    return now.marked(_HOURS_BETWEEN, *sorted((now.state.site_id, site)))


def title_of_site(now: Situation, site: str) -> str:
    return now.atlas.dungeon.shown_title if site == now.state.site_id else now.state.sites[site].title


def head_for(ctx: Context, order: HeadFor) -> TravelOn | None:
    """A referee's party that is inside leaves first, as it does for `leave`."""
    state = ctx.state
    if state.journey and order.site not in (state.journey.to, state.site_id):
        raise on_the_road()
    if order.added:
        ctx.emit(order.added)
    ctx.emit(SiteChosen(order.site))
    if not state.party.outside:
        outside.leave(ctx, Leave())
    if order.hours is not None and order.site != state.site_id:
        ctx.mark(_HOURS_BETWEEN, *sorted((state.site_id, order.site)), to=order.hours)
    if state.journey is None:
        _begin(ctx, Journey(order.site, 0 if order.site == state.site_id else hours_to(ctx, order.site)))
    elif order.site != state.journey.to:
        _begin(ctx, _homeward(ctx, state.journey))
    elif order.hours is not None:
        ctx.emit(JourneyChanged(replace(state.journey, hours_left=max(0, order.hours - state.journey.hours_gone))))
    return travel_on(ctx, TravelOn())


def turn_back(ctx: Context, order: TurnBack) -> TravelOn | None:
    if (journey := _in_hand(ctx)).turned_back:
        raise Refused("The party has turned back already.", code="already_so", remedies=[TravelOn()])
    _begin(ctx, _homeward(ctx, journey))
    return travel_on(ctx, TravelOn())


def travel_on(ctx: Context, order: TravelOn) -> TravelOn | None:
    _travel(ctx, _in_hand(ctx).hours_left)
    ctx.asked = False  # The party has said where it is going, so an answer need not stop it.
    journey = ctx.state.journey
    return TravelOn(journey.hours_left) if journey and journey.hours_left else None


def travel(ctx: Context, order: Travel) -> Travel | None:
    """So many hours, which count towards any journey in hand."""
    journey = ctx.state.journey
    hours = min(order.hours, journey.hours_left) if journey else order.hours
    left = hours - _travel(ctx, hours)
    return Travel(left) if left else None


def _in_hand(now: Situation) -> Journey:
    if now.state.journey is None:
        typing = 'To begin one, say "visit" and a dungeon. To travel for a while, give the hours, as in "travel 12".'
        raise Refused("The party is on no journey.", code="nothing_there", typing=typing)
    return now.state.journey


def _homeward(now: Situation, journey: Journey) -> Journey:
    return Journey(now.state.site_id, journey.hours_gone, turned_back=True)


def _begin(ctx: Context, journey: Journey) -> None:
    title = title_of_site(ctx, journey.to)
    ctx.emit(JourneyBegun(journey.to, title, ctx.solo, journey=journey))


def _travel(ctx: Context, most_hours: int) -> int:
    """Go as far as the next check, and arrive if that ends the journey. Gives the hours taken."""
    hours = travel_to_next_check(ctx, most_hours) if most_hours else 0
    if (journey := ctx.state.journey) is None:
        return hours
    journey = replace(journey, hours_left=journey.hours_left - hours, hours_gone=journey.hours_gone + hours)
    ctx.emit(JourneyChanged(journey))
    if ctx.state.encounter:
        ctx.hint(HowToGoOn(), "journey")
    elif not journey.hours_left and ctx.state.party.anyone_alive():
        _arrive(ctx, journey.to)
    return hours


def _arrive(ctx: Context, site: str) -> None:
    state, others = ctx.state, ctx.other_sites
    atlas = others.atlas_of(state, site)
    reached = SiteReached(site, title_of_site(ctx, site), ctx.solo, start=atlas.start)
    if site == state.site_id:
        ctx.emit(reached)
        proposals.after_time_away(ctx, 0)
        return
    resumed, away = others.packed(state, site), max(0, ctx.minutes_passed - state.sites[site].left_at)
    ctx.emit(replace(reached, resumed=resumed, left=_as_left(state).packed(), left_entry=_entry_on_leaving(ctx)))
    ctx.atlas = atlas
    if resumed:
        _catch_up(ctx, IdleSite.unpacked(resumed).timers, away // ctx.rules.turn.minutes)
        proposals.after_time_away(ctx, away)
    else:
        outside.introduce(ctx)


def _as_left(state: State) -> IdleSite:
    marks = {key: value for key, value in state.marks.items() if is_of_a_site(key)}
    timers = [timer for timer in state.party.timers if timer.is_the_dungeons]
    return IdleSite(state.site, marks, state.table.rolls, timers)


def _entry_on_leaving(ctx: Context) -> Site:
    state = ctx.state
    return replace(
        state.sites[state.site_id],
        title=title_of_site(ctx, state.site_id),
        left_at=ctx.minutes_passed,
        left_on=state.turn,
        mapped=state.site.mapped,
        left_in=ctx.other_sites.next_record(),
    )


def _catch_up(ctx: Context, timers: list[Timer], turns: int) -> None:
    """A dungeon's timers ran on while the party was elsewhere."""
    for timer in timers:
        if timer.left <= turns:
            clock.run_out(ctx, timer, inside=False, turns_ago=turns - timer.left)
        elif clock.has_room_for_timer(ctx, secret=timer.secret):
            clock.restart_timer(ctx, replace(timer, left=timer.left - turns))
