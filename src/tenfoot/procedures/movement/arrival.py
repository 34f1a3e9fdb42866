"""Coming into a room."""

from tenfoot.knowledge import Knowledge
from tenfoot.model.atlas import Exit, players_label, players_title
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import Hazard, Room
from tenfoot.model.effects import MAX_EFFECT_DEPTH
from tenfoot.model.events.notices.exploring import HazardMet, NoWayBack, RoomNoted, RoomUnseen
from tenfoot.model.events.places import Described, Entered, RoomSeen, RoomWritten
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.core.checks import NEVER, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import Arriving, Leaving, LightComing, Passing
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.rates import Leg


def enter(ctx: Context, room_id: str, way: Exit | None, leg: Leg | None = None, *, passing: bool = False) -> None:
    """With no leg, the party is simply there: at the start, on a return, by an effect or by the referee's word."""
    state, rule = ctx.state, ctx.rules.movement
    room, rushing = ctx.atlas.room(state, room_id), bool(leg and leg.rushing)
    mapping = not (rushing and rule.rush_blind) and (leg is None or rule.pace(state, rushing=rushing).maps)
    known = state.site.visited.get(room_id, "")
    label = known or (players_label(state.site.mapped) if mapping else "")
    lit = ctx.rules.light.shows(state, room)
    seen = lit or (bool(known) and room_id not in state.site.unseen)
    ctx.emit(
        Entered(
            room=room_id,
            title=ctx.atlas.title(state, room, label),
            label=label,
            players_title=players_title(room.kind, label, room.name if label and seen else ""),
            passage=way.passage.id if way else "",
            way=way.name if way and way.passage.side and leg else "",
            hasty=bool(leg and rule.hurries(state, leg)),
            mapping=mapping,
            unseen=not seen,
        )
    )
    if ctx.describes and not known and (mapping or not passing):
        _describe(ctx, room, blurred=not mapping)
    if lit and room_id in state.site.unseen:
        _first_sight(ctx, describe=bool(known))
    ctx.happen(Arriving(room, leg is not None, bool(leg and leg.hazardous), rushing, mapping))


def walk_through(ctx: Context, way: Exit, leg: Leg, *, passing: bool = False) -> None:
    """Leave the room by an exit, unless leaving it kills the party or sends it somewhere else."""
    pass_through(ctx, way)
    ctx.happen(Leaving())
    if not ctx.state.party.anyone_alive():
        return
    room, ctx.moving_to = ctx.moving_to, ""
    if room:
        running.leave_behind(ctx, left=True)
        enter(ctx, room, None)
        return
    beyond = way.passage.beyond(ctx.state.site.room)
    if beyond not in ctx.atlas.rooms:
        _keep_depth(ctx, way, beyond)
    if way.passage.one_way:
        ctx.announce(NoWayBack())
    enter(ctx, beyond, way, leg, passing=passing)


def pass_through(ctx: Context, way: Exit) -> None:
    party, passage = ctx.state.party, way.passage
    if (passage.effects or ctx.room.features) and party.anyone_alive():
        ctx.happen(Passing(passage.id, (passage.id, passage.name), (party.able() or party.living())[0]))


def _keep_depth(ctx: Context, way: Exit, beyond: str) -> None:
    """New ground off the map is on the party's level, or on the next if the way leads up or down."""
    site = ctx.state.site
    if beyond in site.visited or beyond in site.rooms:
        return
    level = ctx.room.level + {"down": 1, "up": -1}.get(way.passage.side_from(site.room), 0)
    if level > 1:
        ctx.emit(RoomWritten(Room(beyond, level=level)))


def follow_moves(ctx: Context) -> None:
    """Put the party where effects have sent it. Arriving there may send it on, but only so many times."""
    for _ in range(MAX_EFFECT_DEPTH):
        room, ctx.moving_to = ctx.moving_to, ""
        if not (room and ctx.state.party.anyone_alive()) or ctx.state.party.outside:
            return
        running.leave_behind(ctx)
        if ctx.state.party.anyone_alive():
            enter(ctx, room, None)
    if ctx.moving_to:
        ctx.moving_to = ""
        ctx.cut_effects_short(Cause("feature", "this room"))


def see_room(ctx: Context, moment: LightComing) -> None:
    if ctx.state.site.room in ctx.state.site.unseen and not ctx.state.party.outside:
        _first_sight(ctx, describe=True)


def _first_sight(ctx: Context, *, describe: bool) -> None:
    ctx.emit(RoomSeen(ctx.state.site.room))
    if describe and ctx.describes and ctx.room.id in ctx.atlas.rooms:
        _describe(ctx, ctx.room, blurred=False, with_notes=False)


def _describe(ctx: Context, room: Room, *, blurred: bool, with_notes: bool = True) -> None:
    state, lit = ctx.state, ctx.rules.light.shows(ctx.state, room)
    party = Knowledge(state, ctx.atlas, PLAYERS, lit=lit)
    exits = party.exits(room.id)
    if not ctx.charted:
        exits = [way for way in exits if way.passage.id != state.site.came_by]
    ways = tuple(map(party.exit, exits))
    things = tuple([item.name for item in ctx.atlas.items_in_sight(state, room).values()]) if room.items else ()
    features = room.plain_features
    if room.id in ctx.atlas.rooms and (blurred or not lit):
        ctx.emit(Described(ways=ways, sight="blur" if blurred else "dark"))
        if room.text or things or features:
            ctx.tell_referee(RoomUnseen(room.text, (*things, *features)))
    elif room.text or ways or things or features:
        ctx.emit(Described(room.text, items=things, ways=ways, features=features))
    if with_notes and (notes := room.notes):
        ctx.tell_referee(RoomNoted(notes))


def cross_hazard(ctx: Context, moment: Arriving) -> None:
    if not moment.hazardous:
        return
    rule, hazard = ctx.rules.movement, moment.room.hazard or Hazard()
    ctx.announce(HazardMet("" if hazard.text == Hazard().text else hazard.text))
    save = ctx.rules.traps.defences.get(hazard.harm, NEVER) if hazard.harm else rule.hazard_save
    dice = hazard.damage or rule.hazard_damage or "0"
    for one in ctx.state.party.able():
        if not save.attempt(ctx, one, CheckRequest("save", "move.hazard", aim="cross safely", roll_kind="save")):
            ctx.rules.sheet.harm(ctx, one, ctx.damage(dice, RollReason("damage", "move.hazard"), one), hazard.cause)
