"""All that happens as the party comes into a room."""

import re

from tenfoot.model.atlas import Exit, players_label, players_title
from tenfoot.model.dungeon import OUTSIDE, Hazard, Room
from tenfoot.model.events.places import Described, Entered
from tenfoot.model.state import State
from tenfoot.procedures.core.checks import NEVER, CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.effects import spells
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.rates import Leg
from tenfoot.procedures.senses import cues
from tenfoot.words import listing, sentence


def enter(ctx: Context, room_id: str, way: Exit | None, leg: Leg | None = None, *, passing: bool = False) -> None:
    """With no leg, the party is simply there: at the start, on a return, or by the referee's word."""
    state, rule = ctx.state, ctx.rules.movement
    room = ctx.atlas.room(state, room_id)
    mapping = not (leg and leg.rushing and rule.rush_blind)
    known = state.site.visited.get(room_id, "")
    label = known or (players_label(state.site.mapped) if mapping else "")
    title = players_title(room.kind, label, room.name if label else "")
    passage, through = (way.passage.id, way.name if way.passage.side else "") if way else ("", "")
    hasty = bool(leg and rule.hurries(state, leg))
    ctx.emit(
        Entered(
            room_id, ctx.atlas.title(state, room, label), label, title, passage, through if leg else "", hasty, mapping
        )
    )
    if not known and (mapping or not passing):
        describe(ctx, room, vaguely=not mapping)
    if leg and leg.hazardous:
        _cross_hazard(ctx, room.hazard or Hazard())
    if not state.party.living():
        return
    spells.detect(ctx)
    if mapping:
        cues.on_entering(ctx, room)
    ctx.rules.search.notice(ctx, arriving=True, hurried=bool(leg and leg.rushing))
    running.meet_occupants(ctx, room)
    if leg and room.kind == "room" and not state.encounter:
        ctx.rules.encounters.entered(ctx, rushing=leg.rushing)


def describe(ctx: Context, room: Room, *, vaguely: bool = False) -> None:
    state = ctx.state
    exits = [
        way for way in ctx.atlas.known_exits(state, room.id) if ctx.charted or way.passage.id != state.site.came_by
    ]
    ways = tuple(f"{way.name} ({exit_state(state, way)})" for way in exits)
    items = tuple(item.name for item in ctx.atlas.items_in_sight(state, room).values())
    if (vaguely or not ctx.rules.light.shows(state, room)) and ctx.charted:
        ctx.emit(Described("It goes by in a blur." if vaguely else "It is too dark to see.", ways))
        if room.text or items:
            ctx.tell_referee(" ".join([sentence(room.text), *[f"Here: {listing(items)}."] * bool(items)]).strip())
    elif room.text or ways or items:
        ctx.emit(Described(room.text, ways, items))
    if notes := room.notes:
        ctx.tell_referee(notes)


def exit_state(state: State, way: Exit, *, referee: bool = False) -> str:
    """An exit in a few words, such as "locked door". Players learn what holds a door by trying it."""
    passage, door = way.passage, state.site.door(way.passage)
    words = []
    if referee or door.tried:
        held = {"locked": door.locked, "barred": door.barred and passage.kind == "door", "stuck": door.stuck}
        words = [word for word, true in held.items() if true]
    if door.spiked:
        words.append("spiked")
    if door.open and passage.shuts:
        words.append("broken" if door.broken else "open")
    if passage.secret:
        words.append("secret" if way.known else "unfound secret")
    return " ".join([*words, passage.kind]) + (", the way out" if OUTSIDE in (passage.start, passage.end) else "")


def _cross_hazard(ctx: Context, hazard: Hazard) -> None:
    rule = ctx.rules.movement
    ctx.announce(f"The going is hazardous: {sentence(hazard.text)}")
    save = ctx.rules.traps.defences.get(hazard.harm, NEVER) if hazard.harm else rule.hazard_save
    dice = hazard.damage or rule.hazard_damage or "0"
    short = re.fullmatch(r"(\w)([\w' -]{0,30})\.?", hazard.text)
    is_name = short and not re.search(r"\b(is|are|has|have)\b", hazard.text)
    cause = short[1].lower() + short[2] if short and is_name else "the hazardous ground"
    for one in ctx.state.party.able():
        if not save.attempt(ctx, one, CheckRequest("save", "move.hazard", roll_kind="save")):
            ctx.rules.sheet.harm(ctx, one, ctx.damage(dice, RollReason("damage", "move.hazard"), one), cause)
