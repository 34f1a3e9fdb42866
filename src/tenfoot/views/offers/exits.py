"""What can be done at each way out of the room."""

from functools import partial
from typing import Any

from tenfoot.knowledge import Knowledge
from tenfoot.model import orders as o
from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.state import Door
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors.opening import fitness_to_force
from tenfoot.views.offers.offer import Offer, OfferGroup, Offers, possible, roll_of, turns


def ways_on(now: Situation) -> Offers:
    known, speed = now.knowledge, now.rules.movement.speed(now)
    if not now.charted:
        yield from _off_the_map(now, speed)
    for way in known.exits(now.state.site.room):
        if way.known:
            yield Offer("exit", o.Go(way.name), "Go", _walk(now, known, way, speed), subject=way.name)
            if now.rules.movement.rooms_rushed():
                yield Offer("exit", o.Go(way.name, running=True), "Run", subject=way.name, likely=False)
            yield from _at_door(now, way, known.door(way.passage))
        else:
            yield Offer("exit", o.Reveal(way.name), "Reveal", subject=way.name)


def _off_the_map(now: Situation, speed: int | None) -> Offers:
    """The referee's book says what is here, so every kind of door is on offer."""
    rules = now.rules
    yield Offer("move", o.Go(), "Move on", turns(1), f"{speed} ft" if speed else "")
    if rooms := rules.movement.rooms_rushed():
        yield Offer("move", o.Stride(running=True, rooms=rooms), "Run", turns(1), f"{rooms} rooms", likely=False)
    yield _listen(now, "door", o.Listen())
    if rules.doors.stuck:
        yield Offer("door", o.OpenDoor(), "Try it", turns(0), f"stuck on {rules.doors.stuck}-in-6")
    yield from _breaking_in(now, "door", {}, Door(stuck=True, locked=True), forcible=True)


def _at_door(now: Situation, way: Exit, door: Door) -> Offers:
    state, name, passage = now.state, way.name, way.passage
    if not passage.shuts or door.broken:
        return
    # Off the map, a bare "door" would mean a new one.
    it: dict[str, Any] = {"again": True} if not now.charted and passage.id == state.site.last_door else {"target": name}
    if door.open:
        yield Offer("exit", o.CloseDoor(**it), "Close", turns(0), subject=name, likely=False)
    else:
        held = bool(door.locked or door.stuck or (door.barred and passage.barred != state.site.room))
        yield _listen(now, "exit", o.Listen(**it), name, likely=not held)
        if held:
            yield from _breaking_in(
                now, "exit", it, door, name, forcible=not door.locked or now.rules.doors.force_locked
            )
        yield Offer("exit", o.OpenDoor(**it), "Open", turns(0), subject=name, likely=False)
    yield Offer("exit", o.SpikeDoor(**it), "Spike", turns(0), subject=name, likely=False)
    if now.charted:
        check, takes_turn = now.rules.search.of_things()
        if possible(now, check):
            order, cost, roll = o.Search(target=f"{name} door"), turns(takes_turn), roll_of(now, check)
            yield Offer("exit", order, "Check for traps", cost, roll, name, likely=False, shared=True)
        yield Offer("exit", o.Inspect(name), "Look closely", turns(0), subject=name, likely=False)
    if now.referee:
        yield from _corrections(name, door)


def _corrections(name: str, door: Door) -> Offers:
    changes: dict[o.DoorState, object] = {
        "open": not door.open,
        "locked": not door.locked,
        "stuck": not door.stuck,
        "unlocked": door.locked,
        "unstuck": door.stuck,
    }
    for state, is_change in changes.items():
        if is_change:
            yield Offer("exit", o.SetDoor(name, state), f"Make it {state}", "a correction", subject=name, likely=False)


def _listen(now: Situation, group: OfferGroup, order: o.Listen, subject: str = "", *, likely: bool = True) -> Offer:
    rule = now.rules.listening
    return Offer(
        group, order, "Listen", turns(rule.takes_turn), roll_of(now, rule.check, "listen"), subject, likely, shared=True
    )


def _breaking_in(
    now: Situation, group: OfferGroup, it: dict[str, Any], door: Door, subject: str = "", *, forcible: bool
) -> Offers:
    rule = now.rules.doors

    def offer(order: type[o.AtDoor], label: str, cost: str, roll: str, *, likely: bool = True) -> Offer:
        return Offer(group, order(**it), label, cost, roll, subject, likely, shared=True)

    forcible = forcible and possible(now, rule.force)
    if forcible:
        roll = roll_of(now, rule.force, change=rule.strong if door.barred else 0, rating=partial(fitness_to_force, now))
        yield offer(o.ForceDoor, "Force", turns(rule.force_takes_turn), roll)
    if door.locked and possible(now, rule.pick):
        yield offer(o.PickLock, "Pick lock", turns(rule.pick_takes_turn), roll_of(now, rule.pick))
    if door.locked and rule.break_damage:
        yield offer(o.BreakLock, "Break lock", turns(0), f"{rule.break_damage} damage", likely=False)
    if rule.bash:
        quickest, slowest = min(rule.bash.values()), max(rule.bash.values())
        cost = turns(slowest) if quickest == slowest else f"{quickest}–{slowest} turns"
        yield offer(o.BashDoor, "Bash it down", cost, "loud", likely=not forcible)


def _walk(now: Situation, known: Knowledge, way: Exit, speed: int | None) -> str:
    """How far it is, if the viewer knows."""
    state, passage = now.state, way.passage
    if (beyond := passage.beyond(state.site.room)) == OUTSIDE:
        return turns(0)
    walked = passage.id in state.site.walked
    if not (known.length_known(passage) and (walked or now.atlas.charted(beyond))):
        return "new ground" if speed and now.charted else turns(1)
    if speed:
        return f"{now.atlas.length(state, passage)} ft{', known' if walked else ''}"
    there = now.atlas.room(state, beyond)
    return turns(now.rules.movement.takes_turn(counts=there.kind == "room", familiar=walked))
