"""Doors: opening, forcing, picking, breaking, closing and spiking them."""

from functools import partial

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.knowledge.facts import plain
from tenfoot.model.atlas import Exit
from tenfoot.model.causes import Cause
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.events.notices.exploring import DoorCouldKill, DoorLookedAt, SpikeLoosened, WearIfThere
from tenfoot.model.events.places import DoorClosed, DoorHeld, DoorOpened, DoorSpiked, DoorUnlocked, Opening
from tenfoot.model.marks import Mark
from tenfoot.model.orders import (
    BashDoor,
    BreakLock,
    CloseDoor,
    ForceDoor,
    Go,
    Inspect,
    OpenDoor,
    PickLock,
    SetDoor,
    SpikeDoor,
    UnlockDoor,
)
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import Door, Obstacle
from tenfoot.procedures.core import costs
from tenfoot.procedures.core.actors import choose, has, lacking, use_up
from tenfoot.procedures.core.checks import CheckRequest
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import Doing, Leaving, OpeningThing
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.core.tries import note_try, tried, unskilled
from tenfoot.procedures.doors.exits import door_meant, exit_by_id, must_shut, remember
from tenfoot.procedures.doors.obstacles import (
    advice_at_a_lock,
    keys_missing,
    missing_tool,
    obstacle_advice,
    obstacle_at,
    obstacle_words,
    orders_past,
    ways_past_a_lock,
)
from tenfoot.procedures.senses.noise import alert, make_noise
from tenfoot.words import capital

_FORCE_TRIED = Mark("force", known_to="party")
_PICK_TRIED = Mark("pick", known_to="party")
_BASHED_ON = Mark("bashed", known_to="party")
"""One more than the turn on which a door was last worked on."""
CHANGES = Mark("changes", known_to="referee")
"""How often a door has changed, in any way."""
SEEN_CHANGES = Mark("seen changes", known_to="party")
"""How many of those changes the party saw."""


def open_door(ctx: Context, order: OpenDoor) -> None:
    way = _shut(ctx, door_meant(ctx, order))
    try_handle(ctx, way, choose(ctx, order.who))


def try_handle(ctx: Context, way: Exit, who: Character) -> bool:
    """Open a door the ordinary way. The first try teaches the party what holds it; later ones are refused."""
    remember(ctx, way)
    door = ctx.state.site.door(way.passage)
    if door.locked and not keys_missing(ctx, way):
        ctx.emit(DoorUnlocked(way.passage.id, way.title, replace(door, locked=False), way.name, who=who.who))
    door = _settled(ctx, way)
    if obstacle := obstacle_at(ctx, way, door):
        if door.tried:
            raise _held(way, obstacle)
        ctx.emit(
            DoorHeld(way.passage.id, way.title, replace(door, tried=True), way.name, who=who.who, obstacle=obstacle)
        )
        if ctx.describes:
            _warn_of_harm(ctx, choose(ctx, "", partial(fitness_to_force, ctx)), ctx.rules.doors.force_damage)
        return False
    swing_open(ctx, way, who, _by_hand(way, door))
    return True


def force(ctx: Context, order: ForceDoor) -> None:
    """Shoulder a door open. A failure may hurt, and the din may bring company."""
    rule = ctx.rules.doors
    way = _breakable(ctx, door_meant(ctx, order, stuck=True))
    fitness = partial(fitness_to_force, ctx)
    who = choose(
        ctx, order.who, fitness, lambda one: tried(ctx, _FORCE_TRIED, way.passage.id, one, rule.force_tries, way.title)
    )
    door = _settled(ctx, way)
    if not obstacle_at(ctx, way, door):
        swing_open(ctx, way, who, _by_hand(way, door))
        return
    if door.locked and not rule.force_locked:
        raise Refused(
            f"{capital(way.title)} is locked, and cannot be forced.",
            code="not_in_rules",
            typing=advice_at_a_lock(ways_past_a_lock(ctx)),
            remedies=orders_past(way, ways_past_a_lock(ctx)),
        )
    if rule.force_takes_turn:
        ctx.spend(who)
    _warn_of_harm(ctx, who, rule.force_damage)
    strong = (("a strong door", rule.strong),) if door.barred else ()
    forced = rule.force.attempt(ctx, who, CheckRequest("force", "doors.force", modifiers=strong, skill=order.skill))
    note_try(ctx, _FORCE_TRIED, way.passage.id, who, rule.force_tries)
    ctx.happen(Doing("force", who))
    if forced:
        swing_open(ctx, way, who, "forces")
        if rule.force_loud:
            make_noise(ctx)
        return
    ctx.emit(DoorHeld(way.passage.id, way.title, replace(door, tried=True), way.name, who=who.who, tried="force"))
    _bruise(ctx, who, rule.force_damage, "doors.force")
    if rule.force_alerts and (beyond := way.passage.beyond(ctx.state.site.room)) != OUTSIDE:
        alert(ctx, ctx.atlas.room(ctx.state, beyond))
    make_noise(ctx, din=rule.force_din)


def fitness_to_force(now: Situation, who: Character) -> int:
    """The strongest tries, unless a failure could kill them and would not kill someone nearly as strong."""
    rule = now.rules.doors
    fitness = 2 * rule.force.rating(who)
    return fitness - 2 * rule.force.margin() - 1 if _could_kill(now, who, rule.force_damage) else fitness


def break_lock(ctx: Context, order: BreakLock) -> None:
    rule = ctx.rules.doors
    if not rule.break_damage:
        raise Refused(
            "These rules have no breaking of locks.",
            code="not_in_rules",
            typing=advice_at_a_lock(ways_past_a_lock(ctx)),
        )
    way = _locked(ctx, _breakable(ctx, door_meant(ctx, order, locked=True)))
    who = choose(ctx, order.who, lambda one: ctx.rules.sheet.health_left(ctx.state, one) or 0)
    _warn_of_harm(ctx, who, rule.break_damage)
    swing_open(ctx, way, who, "breaks")
    _bruise(ctx, ctx.state.someone(who.who), rule.break_damage, "doors.locked")
    make_noise(ctx, din=True)


def bash(ctx: Context, order: BashDoor) -> BashDoor | None:
    """One turn of breaking a door down."""
    if not ctx.rules.doors.bash:
        raise Refused("These rules have no slow way through a door.", code="not_in_rules", typing="Try force.")
    way = exit_by_id(ctx, order.passage) or door_meant(ctx, order, stuck=True)
    door, passage = ctx.state.site.door(way.passage), way.passage
    if door.open and (order.passage or ctx.marked(_BASHED_ON, passage.id) == ctx.state.turn + 1):
        return None
    _breakable(ctx, way)
    cost = ctx.rules.doors.bash_costs
    who = _basher(ctx, order.who, cost) if cost else choose(ctx, order.who)
    ctx.spend(who)
    costs.pay(ctx, who, cost, {}, Cause("door", "the door"))
    ctx.happen(Doing("bash", who))
    # Those who help in the same turn add nothing to the work.
    work = door.work + (ctx.marked(_BASHED_ON, passage.id) != ctx.state.turn + 1)
    ctx.mark(_BASHED_ON, passage.id, to=ctx.state.turn + 1)
    left = ctx.rules.doors.turns_to_bash(passage, door) - work
    if left > 0:
        ctx.emit(DoorHeld(passage.id, way.title, replace(door, work=work), way.name, who=who.who, tried="bash"))
    else:
        swing_open(ctx, way, who, "bashes")
    make_noise(ctx)
    return BashDoor(passage=passage.id, turns=left, who=order.who) if left > 0 else None


def _basher(ctx: Context, named: str, cost: dict[str, int]) -> Character:
    """Whoever can best spare what it costs."""
    return choose(
        ctx,
        named,
        lambda one: min(one.figures.get(figure, 0) for figure in cost),
        lambda one: costs.short_of(ctx, one, cost),
    )


def pick(ctx: Context, order: PickLock) -> None:
    rule = ctx.rules.doors
    way = _locked(ctx, door_meant(ctx, order, locked=True))

    def objection(one: Character) -> Refused | None:
        if not rule.pick.open_to(one):
            return unskilled(one, "with locks", "doors.pick")
        return tried(ctx, _PICK_TRIED, way.passage.id, one, rule.pick_tries, "this lock")

    no_thief = not any(map(rule.pick.open_to, ctx.state.party.members))
    who = choose(ctx, order.who, rule.pick.rating, objection, or_on_paper=no_thief)
    if rule.pick_tool and not has(ctx, gear_name(rule.pick_tool)):
        raise lacking(f"That takes {rule.pick_tool}, which the party lacks.", who, gear_name(rule.pick_tool))
    if rule.pick_takes_turn:
        ctx.spend(who)
    note_try(ctx, _PICK_TRIED, way.passage.id, who, rule.pick_tries)
    door, passage = ctx.state.site.door(way.passage), way.passage
    points = rule.pick.points(passage.pick)
    quality = (("the lock", points),) if points else ()
    request = CheckRequest("pick", "doors.pick", modifiers=quality, against=passage.maker, skill=order.skill)
    if rule.pick.attempt(ctx, who, request):
        ctx.emit(DoorUnlocked(passage.id, way.title, replace(door, locked=False), way.name, who=who.who, picked=True))
    else:
        ctx.emit(DoorHeld(passage.id, way.title, replace(door, tried=True), way.name, who=who.who, tried="pick"))
    ctx.happen(Doing("pick", who))


def unlock(ctx: Context, order: UnlockDoor) -> None:
    way = _locked(ctx, door_meant(ctx, order, locked=True))
    door = ctx.state.site.door(way.passage)
    if ctx.charted and keys_missing(ctx, way) and (obstacle := obstacle_at(ctx, way, door)):
        raise _held(way, obstacle)
    ctx.emit(
        DoorUnlocked(way.passage.id, way.title, replace(door, locked=False), way.name, who=choose(ctx, order.who).who)
    )


def close(ctx: Context, order: CloseDoor) -> None:
    way = must_shut(door_meant(ctx, order, open=True))
    door = ctx.state.site.door(way.passage)
    if not door.open or door.broken:
        raise Refused(f"{capital(way.title)} is {'in pieces' if door.broken else 'shut already'}.", code="already_so")
    ctx.emit(DoorClosed(way.passage.id, way.title, replace(door, open=False, spiked=False), way.name))
    note_change(ctx, way.passage.id)


def spike(ctx: Context, order: SpikeDoor) -> None:
    way = must_shut(door_meant(ctx, order, open=True))
    door = ctx.state.site.door(way.passage)
    if door.spiked or door.broken:
        raise Refused(f"{capital(way.title)} is {'in pieces' if door.broken else 'spiked already'}.", code="already_so")
    use_up(ctx, "spike")
    ctx.emit(DoorSpiked(way.passage.id, way.title, replace(door, spiked=True), way.name))


def inspect(ctx: Context, order: Inspect) -> None:
    way = door_meant(ctx, order)
    passage = way.passage
    keys = passage.keys if passage.locked else 0
    if ctx.charted or passage.text or passage.material or passage.wear or keys:
        ctx.announce(DoorLookedAt(way.title, passage.text, passage.material, passage.wear, keys))
    else:
        ctx.tell_referee(WearIfThere())


def swing_open(ctx: Context, way: Exit, who: Character, how: Opening) -> None:
    passage = way.passage
    if ctx.state.site.door(passage).spiked:
        ctx.announce(SpikeLoosened(who.who))
    ctx.emit(DoorOpened(passage.id, way.title, Door(open=True, broken=how == "bashes"), way.name, who=who.who, how=how))
    note_change(ctx, passage.id)
    ctx.happen(OpeningThing(passage.id, (passage.id, passage.name), who))


def swing_shut(ctx: Context, moment: Leaving) -> None:
    """As the party leaves a room, the doors that it opened there may swing shut."""
    for way in ctx.atlas.known_exits(ctx.state, ctx.state.site.room):
        door = ctx.state.site.door(way.passage)
        if way.passage.shuts and door.open and not (way.passage.open or door.spiked or door.broken):
            ctx.emit(DoorClosed(way.passage.id, way.title, replace(door, open=False), way.name, swung=True))


def note_change(ctx: Context, passage: str, *, seen: bool = True) -> None:
    """Something has changed at this door, so it is worth listening at again."""
    ctx.count_up(CHANGES, passage)
    if seen and ctx.rules.listening.again_after:
        ctx.count_up(SEEN_CHANGES, passage)


def _settled(ctx: Context, way: Exit) -> Door:
    """The door, with a roll for whether it is stuck if that is still open. The caller's event keeps it."""
    door = ctx.state.site.door(way.passage)
    if door.stuck is not None:
        return door
    chance = ctx.rules.doors.stuck
    return replace(
        door, stuck=bool(chance) and ctx.under("d6", chance, RollReason("stuck", "doors.stuck", secret=True))
    )


def _shut(ctx: Context, way: Exit) -> Exit:
    if ctx.state.site.door(must_shut(way).passage).open:
        raise Refused(f"{capital(way.title)} is open already.", code="already_so", remedies=[Go(way.name)])
    return way


def _locked(ctx: Context, way: Exit) -> Exit:
    if not ctx.state.site.door(_shut(ctx, way).passage).locked:
        raise Refused(f"{capital(way.title)} is not locked.", code="already_so", remedies=[OpenDoor(way.name)])
    return way


def _breakable(ctx: Context, way: Exit) -> Exit:
    if tool := missing_tool(ctx, _shut(ctx, way)):
        message = f"{capital(way.title)} will not give to bare strength. It takes a tool: {tool}."
        raise Refused(
            message,
            code="needs_tool",
            facts={"exit": way.name, "tool": tool},
            remedies=[SetDoor(way.name, "breakable")],
        )
    return way


def _held(way: Exit, obstacle: Obstacle) -> Refused:
    facts = {"exit": way.name, "obstacle": plain(obstacle)}
    return Refused(
        obstacle_words(way.title, obstacle),
        code="door_held",
        facts=facts,
        typing=obstacle_advice(obstacle),
        remedies=() if obstacle.tool else orders_past(way, obstacle.ways_past),
    )


def _by_hand(way: Exit, door: Door) -> Opening:
    if not door.barred:
        return "opens"
    return "raises" if way.passage.kind == "portcullis" else "lifts"


def _could_kill(now: Situation, who: Character, damage: str) -> bool:
    health = now.rules.sheet.health_left(now.state, who)
    return bool(damage and health and not now.rules.doors.spare_lives and health <= parse(damage).bounds()[1])


def _warn_of_harm(ctx: Context, who: Character, damage: str) -> None:
    if ctx.describes and _could_kill(ctx, who, damage):
        ctx.hint(DoorCouldKill(who.who, damage), "door damage", who.id)


def _bruise(ctx: Context, who: Character, damage: str, rule: str) -> None:
    if damage and not who.dead:
        sheet, amount = ctx.rules.sheet, ctx.damage(damage, RollReason("damage", rule), who, who)
        if ctx.rules.doors.spare_lives and sheet.holds(who):
            amount = max(0, min(amount, (sheet.health_left(ctx.state, who) or 0) - 1))
        sheet.harm(ctx, who, amount, Cause("door", "the door"))
