"""Doors: opening, forcing, picking, breaking, closing and spiking them."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.errors import Refused
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.events.places import DoorClosed, DoorHeld, DoorOpened, DoorSpiked, DoorUnlocked
from tenfoot.model.fields import DiceText, Figure, InSix, Name, Positive, about
from tenfoot.model.orders import (
    BashDoor,
    BreakLock,
    CloseDoor,
    ForceDoor,
    Inspect,
    OpenDoor,
    PickLock,
    SpikeDoor,
    UnlockDoor,
)
from tenfoot.model.party import Character, gear_name
from tenfoot.model.state import Door
from tenfoot.procedures.core.actors import choose, has, use_up
from tenfoot.procedures.core.checks import NEVER, Check, CheckRequest, Never
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries, note_try, tried
from tenfoot.procedures.doors.exits import door_meant, exit_by_id, must_shut, remember
from tenfoot.procedures.senses.noise import alert, make_noise
from tenfoot.procedures.traps import firing
from tenfoot.words import capital, count, listing, sentence

if TYPE_CHECKING:
    from tenfoot.procedures.ruleset import Ruleset

THE_DOOR = "the door"
"""The cause of the harm that comes of forcing one."""

Opening = Literal["opens", "forces", "breaks", "bashes", "lifts", "knocks"]


class Doors(Settings, frozen=True):
    stuck: Annotated[InSix, about("The chance in 6 that a door of which nothing is said is stuck.")] = 0
    force: Annotated[Check, about("The roll to force a door.")] = NEVER
    force_takes_turn: Annotated[bool, ruling("Whether a try at forcing takes a turn.")] = False
    force_loud: Annotated[bool, ruling("Whether a try that succeeds is loud, as a failure is.")] = True
    force_tries: Annotated[Tries, ruling("How often one character may try to force one door.")] = "any"
    force_damage: Annotated[DiceText, about("The damage that a failure deals.")] = ""
    force_din: Annotated[bool, about("Whether a failure calls an extra encounter check.")] = False
    force_alerts: Annotated[bool, about("Whether a failure warns whoever is behind the door.")] = False
    force_locked: Annotated[bool, about("Whether a locked door can be forced.")] = True
    spare_lives: Annotated[bool, ruling("Whether damage from a door stops at 1 hit point.")] = False
    strong: Annotated[Figure, ruling("The change to the roll for a barred door or a portcullis.")] = -1
    break_damage: Annotated[DiceText, about("The damage from breaking a lock. Empty if it cannot be done.")] = ""
    bash: Annotated[dict[str, Positive], ruling("Turns to break a door down, by what it is made of.")] = {}
    pick: Annotated[Check, about("The roll to pick a lock.")] = NEVER
    pick_takes_turn: Annotated[bool, ruling("Whether a try at picking takes a turn.")] = True
    pick_tries: Annotated[Tries, ruling("How often one character may try one lock.")] = "any"
    pick_tool: Annotated[Name, about("Gear without which no lock can be picked.")] = ""
    swing_shut: Annotated[bool, ruling("Whether doors that are not spiked shut when the party moves on.")] = False

    def explain(self) -> RuleTexts:
        yield "doors.kinds", "A lock needs all its keys. A bar lifts from its own side."
        yield "doors.kinds", f"A portcullis, or a door barred on the far side, is forced at {self.strong:+}."
        if self.stuck:
            yield "doors.stuck", f"A door of which nothing is said is stuck on {self.stuck}-in-6, at the first try."
        cost = f"takes {time_taken(self.force_takes_turn)}, and {'is' if self.force_loud else 'a failure is'} loud"
        yield "doors.force", f"Forcing is {self.force}. It {cost}.{describe_tries(self.force_tries)}"
        failure = [f"deals {self.force_damage}"] if self.force_damage else []
        failure += ["calls an extra check"] if self.force_din else []
        failure += ["warns whoever is beyond"] if self.force_alerts else []
        if failure:
            yield "doors.force", f"A failure {listing(failure)}." + (" It never kills." if self.spare_lives else "")
        cost = time_taken(self.pick_takes_turn) + (f" with {self.pick_tool}" if self.pick_tool else "")
        yield "doors.pick", f"Picking a lock takes {cost}, and {self.pick}.{describe_tries(self.pick_tries)}"
        yield "doors.locked", f"A locked door {'can' if self.force_locked else 'cannot'} be forced."
        if self.break_damage:
            yield "doors.locked", f"Breaking the lock always works, deals {self.break_damage} and calls a check."
        if self.bash:
            times = listing(f"{count(turns, 'turn')} if {name}" for name, turns in self.bash.items())
            yield "doors.bash", f"Breaking a door down is loud and always works, in {times}."
        yield "doors.wear", "A look at a lock shows how lately it was used."
        if self.swing_shut:
            yield "doors.shut", "A door that is not spiked swings shut once the party has left it."


def open_door(ctx: Context, order: OpenDoor) -> None:
    way = _shut(ctx, door_meant(ctx, order))
    try_handle(ctx, way, choose(ctx, order.who))


def try_handle(ctx: Context, way: Exit, who: Character) -> bool:
    """Open a door the ordinary way. The first try teaches the party what holds it; later ones are refused."""
    remember(ctx, way)
    door = ctx.state.site.door(way.passage)
    if door.locked and not _keys_missing(ctx, way):
        ctx.emit(DoorUnlocked(way.passage.id, way.title, replace(door, locked=False), who.who))
    door = _settled(ctx, way)
    if obstacle := _obstacle(ctx, way, door):
        if door.tried:
            raise Refused(obstacle)
        ctx.emit(DoorHeld(way.passage.id, way.title, replace(door, tried=True), obstacle))
        _warn_of_harm(ctx, choose(ctx, "", partial(fitness_to_force, ctx.rules)), ctx.rules.doors.force_damage)
        return False
    swing_open(ctx, way, who, "lifts" if door.barred else "opens")
    return True


def force(ctx: Context, order: ForceDoor) -> None:
    """Shoulder a door open. A failure may hurt, and the din may bring company."""
    rule = ctx.rules.doors
    way = _breakable(ctx, door_meant(ctx, order, stuck=True))
    key = f"force/{way.passage.id}"
    fitness = partial(fitness_to_force, ctx.rules)
    who = choose(ctx, order.who, fitness, lambda one: tried(ctx, key, one, rule.force_tries, way.title))
    door = _settled(ctx, way)
    if not _obstacle(ctx, way, door):
        swing_open(ctx, way, who, "lifts" if door.barred else "opens")
        return
    if door.locked and not rule.force_locked:
        raise Refused(f"{capital(way.title)} is locked, and cannot be forced. {_ways_past_a_lock(rule)}")
    if rule.force_takes_turn:
        ctx.spend(who)
    _warn_of_harm(ctx, who, rule.force_damage)
    strong = (("a strong door", rule.strong),) if door.barred else ()
    forced = rule.force.attempt(ctx, who, CheckRequest("force", "doors.force", modifiers=strong, skill=order.skill))
    note_try(ctx, key, who, rule.force_tries)
    if forced:
        swing_open(ctx, way, who, "forces")
        if rule.force_loud:
            make_noise(ctx)
        return
    text = f"{who.name} fails to force {way.title}."
    ctx.emit(DoorHeld(way.passage.id, way.title, replace(door, tried=True), text))
    _bruise(ctx, who, rule.force_damage, "doors.force")
    if rule.force_alerts and (beyond := way.passage.beyond(ctx.state.site.room)) != OUTSIDE:
        alert(ctx, ctx.atlas.room(ctx.state, beyond))
    make_noise(ctx, din=rule.force_din)


def fitness_to_force(rules: "Ruleset", who: Character) -> int:
    """The strongest tries, unless a failure could kill them and would not kill someone nearly as strong."""
    rule = rules.doors
    at_risk = _could_kill(rules, who, rule.force_damage)
    return 2 * rule.force.rating(who) - (2 * rule.force.margin() + 1) * at_risk


def break_lock(ctx: Context, order: BreakLock) -> None:
    rule = ctx.rules.doors
    if not rule.break_damage:
        raise Refused(f"These rules have no breaking of locks. {_ways_past_a_lock(rule)}")
    way = _locked(ctx, _breakable(ctx, door_meant(ctx, order, locked=True)))
    who = choose(ctx, order.who, lambda one: one.figures.get(ctx.rules.sheet.health, 0))
    _warn_of_harm(ctx, who, rule.break_damage)
    swing_open(ctx, way, who, "breaks")
    _bruise(ctx, who, rule.break_damage, "doors.locked")
    make_noise(ctx, din=True)


def bash(ctx: Context, order: BashDoor) -> BashDoor | None:
    """One turn of breaking a door down."""
    times = ctx.rules.doors.bash
    if not times:
        raise Refused("These rules have no slow way through a door. Try force.")
    way = exit_by_id(ctx, order.passage) or _breakable(ctx, door_meant(ctx, order, stuck=True))
    door, passage = ctx.state.site.door(way.passage), way.passage
    if door.open:
        return None
    who = choose(ctx, order.who)
    ctx.spend(who)
    usual = max(times.values()) if door.barred else min(times.values())
    by_material = (turns for name, turns in times.items() if name in passage.material.lower())
    left = (passage.bash_turns or max(by_material, default=usual)) - door.work - 1
    if left > 0:
        text = f"{who.name} batters at {way.title}."
        ctx.emit(DoorHeld(passage.id, way.title, replace(door, work=door.work + 1), text))
    else:
        swing_open(ctx, way, who, "bashes")
    make_noise(ctx)
    return BashDoor(passage=passage.id, turns=left, who=order.who) if left > 0 else None


def pick(ctx: Context, order: PickLock) -> None:
    rule = ctx.rules.doors
    way = _locked(ctx, door_meant(ctx, order, locked=True))
    key = f"pick/{way.passage.id}"

    def objection(one: Character) -> str:
        if not rule.pick.open_to(one):
            return f'{one.name} has no skill with locks. See "rule doors.pick".'
        return tried(ctx, key, one, rule.pick_tries, "this lock")

    who = choose(ctx, order.who, rule.pick.rating, objection)
    if rule.pick_tool and not has(ctx, gear_name(rule.pick_tool)):
        raise Refused(f'That takes {rule.pick_tool}. If the party has them, say "give {who.name} {rule.pick_tool}".')
    if rule.pick_takes_turn:
        ctx.spend(who)
    note_try(ctx, key, who, rule.pick_tries)
    door, passage = ctx.state.site.door(way.passage), way.passage
    points = rule.pick.points(passage.pick)
    quality = (("the lock", points),) if points else ()
    request = CheckRequest("pick", "doors.pick", modifiers=quality, against=passage.maker, skill=order.skill)
    if rule.pick.attempt(ctx, who, request):
        ctx.emit(DoorUnlocked(passage.id, way.title, replace(door, locked=False), who.who, picked=True))
    else:
        text = f"{who.name} cannot work the lock of {way.title}."
        ctx.emit(DoorHeld(passage.id, way.title, replace(door, tried=True), text))


def unlock(ctx: Context, order: UnlockDoor) -> None:
    way = _locked(ctx, door_meant(ctx, order, locked=True))
    door = ctx.state.site.door(way.passage)
    if ctx.charted and _keys_missing(ctx, way):
        raise Refused(_obstacle(ctx, way, door))
    ctx.emit(DoorUnlocked(way.passage.id, way.title, replace(door, locked=False), choose(ctx, order.who).who))


def close(ctx: Context, order: CloseDoor) -> None:
    way = must_shut(door_meant(ctx, order, open=True))
    door = ctx.state.site.door(way.passage)
    if not door.open or door.broken:
        raise Refused(f"{capital(way.title)} is {'in pieces' if door.broken else 'shut already'}.")
    ctx.emit(DoorClosed(way.passage.id, way.title, replace(door, open=False, spiked=False)))
    note_change(ctx, way)


def spike(ctx: Context, order: SpikeDoor) -> None:
    way = must_shut(door_meant(ctx, order, open=True))
    door = ctx.state.site.door(way.passage)
    if door.spiked or door.broken:
        raise Refused(f"{capital(way.title)} is {'in pieces' if door.broken else 'spiked already'}.")
    use_up(ctx, "spike")
    ctx.emit(DoorSpiked(way.passage.id, way.title, replace(door, spiked=True)))


def inspect(ctx: Context, order: Inspect) -> None:
    way = door_meant(ctx, order)
    passage = way.passage
    seen = [passage.text, passage.material and f"it is {passage.material}", passage.wear]
    if passage.locked:
        seen.append(f"its lock takes {count(passage.keys, 'key')}")
    if any(seen) or ctx.charted:
        ctx.announce(f"{capital(way.title)}: {' '.join(map(sentence, filter(None, seen))) or 'nothing of note.'}")
    else:
        ctx.tell_referee("If the lock shows rust or wear, they see how lately it was used.")


def swing_open(ctx: Context, way: Exit, who: Character, how: Opening) -> None:
    if ctx.state.site.door(way.passage).spiked:
        ctx.announce(f"{who.name} works the spike loose.")
    ctx.emit(DoorOpened(way.passage.id, way.title, Door(open=True, broken=how == "bashes"), who.who, how))
    note_change(ctx, way)
    firing.on_opening(ctx, way.passage.id, who)


def leave_behind(ctx: Context) -> None:
    """As the party leaves a room, the doors that it opened there may swing shut."""
    for way in ctx.atlas.exits(ctx.state, ctx.state.site.room) if ctx.rules.doors.swing_shut else ():
        door = ctx.state.site.door(way.passage)
        if way.passage.shuts and door.open and not (way.passage.open or door.spiked or door.broken):
            ctx.emit(DoorClosed(way.passage.id, way.title, replace(door, open=False), swung=True))


def note_change(ctx: Context, way: Exit) -> None:
    """Something has changed at this door, so it is worth listening at again."""
    key = f"changes/{way.passage.id}"
    ctx.mark(key, ctx.marked(key) + 1)


def _settled(ctx: Context, way: Exit) -> Door:
    """The door, with a roll for whether it is stuck if that is still open. The caller's event keeps it."""
    door = ctx.state.site.door(way.passage)
    if door.stuck is not None:
        return door
    chance = ctx.rules.doors.stuck
    return replace(
        door, stuck=bool(chance) and ctx.under("d6", chance, RollReason("stuck", "doors.stuck", secret=True))
    )


def _obstacle(ctx: Context, way: Exit, door: Door) -> str:
    """What holds the door and what to try, or nothing if it will open."""
    rule, title = ctx.rules.doors, capital(way.title)
    brute_force = _wants_a_tool(ctx, way) or ("Try force or bash." if rule.bash else "Try force.")
    if door.locked and (missing := _keys_missing(ctx, way)):
        keys = way.passage.keys
        needs = f" It needs {keys} keys, and {missing} {'is' if missing == 1 else 'are'} missing." if keys > 1 else ""
        if missing == keys and any(loot.key for loot in ctx.state.party.loot):
            needs += " No key that the party has fits it."
        return f"{title} is locked.{needs} {_ways_past_a_lock(rule)} {_wants_a_tool(ctx, way)}".strip()
    if door.barred and way.passage.barred != ctx.state.site.room:
        return f"{title} is {'down' if way.passage.kind == 'portcullis' else 'barred from the far side'}. {brute_force}"
    return f"{title} is stuck. {brute_force}" if door.stuck else ""


def _ways_past_a_lock(rule: Doors) -> str:
    ways = {
        "pick": not isinstance(rule.pick, Never),
        "force": rule.force_locked,
        "break": rule.break_damage,
        "bash": rule.bash,
    }
    return f"Try {listing([*(name for name, allowed in ways.items() if allowed), 'a key'], 'or')}."


def _keys_missing(ctx: Context, way: Exit) -> int:
    lock = way.passage.key.casefold()
    return max(0, way.passage.keys - sum(bool(lock) and loot.key.casefold() == lock for loot in ctx.state.party.loot))


def _shut(ctx: Context, way: Exit) -> Exit:
    if ctx.state.site.door(must_shut(way).passage).open:
        raise Refused(f'{capital(way.title)} is open already. Say "go {way.name}".')
    return way


def _locked(ctx: Context, way: Exit) -> Exit:
    if not ctx.state.site.door(_shut(ctx, way).passage).locked:
        raise Refused(f"{capital(way.title)} is not locked. Try open.")
    return way


def _breakable(ctx: Context, way: Exit) -> Exit:
    if want := _wants_a_tool(ctx, _shut(ctx, way)):
        raise Refused(f"{capital(way.title)} will not give to bare strength. {want}")
    return way


def _wants_a_tool(ctx: Context, way: Exit) -> str:
    tool = way.passage.tool.lower()
    carried = any(tool in loot.name.lower() and not loot.banked for loot in ctx.state.party.loot)
    return f"It takes a tool: {tool}." if tool and not carried and not has(ctx, gear_name(tool)) else ""


def _could_kill(rules: "Ruleset", who: Character, damage: str) -> bool:
    health = who.figures.get(rules.sheet.health)
    return bool(damage and health and not rules.doors.spare_lives and health <= parse(damage).bounds()[1])


def _warn_of_harm(ctx: Context, who: Character, damage: str) -> None:
    if _could_kill(ctx.rules, who, damage):
        advice = 'To stop such damage at 1, say "set doors.spare_lives true".'
        ctx.hint(f"door damage/{who.id}", f"A door's {damage} damage could kill {who.name}. {advice}")


def _bruise(ctx: Context, who: Character, damage: str, rule: str) -> None:
    if damage and not who.dead:
        sheet, amount = ctx.rules.sheet, ctx.damage(damage, RollReason("damage", rule), who, who)
        if ctx.rules.doors.spare_lives and sheet.holds(who):
            amount = max(0, min(amount, who.figures[sheet.health] - 1))
        sheet.harm(ctx, who, amount, THE_DOOR)
