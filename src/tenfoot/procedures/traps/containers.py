"""Opening a chest or the like, which risks any trap on it."""

from tenfoot.errors import Refused
from tenfoot.model.atlas import is_container
from tenfoot.model.events.notices.exploring import FiresIfThere
from tenfoot.model.events.places import ThingOpened
from tenfoot.model.orders import OpenDoor, Take
from tenfoot.model.party import Character
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.doors import opening
from tenfoot.procedures.doors.exits import SIDES, exit_named
from tenfoot.procedures.party import treasure
from tenfoot.procedures.search.hidden import thing_meant
from tenfoot.procedures.traps import firing
from tenfoot.words import find


def open_door_or_thing(ctx: Context, order: OpenDoor) -> None:
    typed = order.target.lower().removeprefix("the ").removeprefix("a ")
    if not typed or typed in SIDES or (ctx.charted and exit_named(ctx, typed)):
        opening.open_door(ctx, order)
        return
    things = {item.name: item for item in ctx.atlas.items_in_sight(ctx.state, ctx.room).values()}
    if "door" not in typed.split() and (item := find(typed, things)):
        treasure.take(ctx, Take(item.name, who=order.who))
    elif emptied := find(typed, _emptied(ctx)):
        raise Refused(f"The {emptied} has been opened already, and holds nothing more.", code="already_so")
    elif not ctx.charted and is_container(typed):
        _open_from_the_book(ctx, typed, choose(ctx, order.who))
    else:
        opening.open_door(ctx, order)


def _emptied(ctx: Context) -> dict[str, str]:
    """With no map, another thing may have the same name."""
    things = ctx.atlas.items_ever(ctx.state, ctx.room) if ctx.charted else ()
    return {item.name: item.name for key, item in things if key in ctx.state.site.gone}


def _open_from_the_book(ctx: Context, name: str, who: Character) -> None:
    """Only the referee knows whether it is trapped, so the roll is made and they are told what it means."""
    searched = ctx.marked(firing.SEARCHED_FOR_TRAPS, thing_meant(ctx, name)[0])
    ctx.emit(ThingOpened(who.who, name))
    fires = firing.sets_off(ctx, ctx.rules.traps.treasure_odds[searched], searched=searched, subject="thing")
    result = firing.FIRES if fires else firing.STAYS_QUIET
    ctx.mark(firing.ROLLED_ON_OPENING, ctx.state.site.room, ctx.state.turn, to=result)
    ctx.tell_referee(FiresIfThere(name, fires))
