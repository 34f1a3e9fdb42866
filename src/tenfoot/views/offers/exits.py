"""What can be done at each way out of the room."""

from typing import Any

from msgspec.structs import replace

from tenfoot.model import orders as o
from tenfoot.model.atlas import Exit
from tenfoot.model.state import Door
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.doors.exits import is_untold
from tenfoot.procedures.doors.obstacles import obstacle_at
from tenfoot.views.offers import own_actions
from tenfoot.views.offers.offer import Offer, OfferGroup, Offers, possible


def ways_on(now: Situation) -> Offers:
    known = now.knowledge
    if not now.charted:
        yield from _off_the_map(now)
    for way in known.exits(now.state.site.room):
        if way.known:
            yield Offer("exit", o.Go(way.name), "Go", subject=way.name)
            if now.rules.movement.can_rush:
                yield Offer("exit", o.Go(way.name, running=True), "Run", subject=way.name, likely=False)
            yield from _at_door(now, way, known.door(way.passage))
        else:
            yield Offer("exit", o.Reveal(way.name), "Reveal", subject=way.name)


def _off_the_map(now: Situation) -> Offers:
    """The referee's book says what is here, so every kind of door is on offer."""
    # With a key, the next room is chosen from that.
    yield Offer("move", o.Go(), "Move on", likely=not (now.referee and now.atlas.dungeon.partial))
    if rooms := now.rules.movement.rooms_rushed():
        yield Offer("move", o.Stride(running=True, rooms=rooms), "Run", roll=f"{rooms} rooms", likely=False)
    elif now.rules.movement.can_rush:
        yield Offer("move", o.Go(running=True), "Run", likely=False)
    yield from own_actions.at_door(now, "door")
    yield Offer("door", o.Listen(), "Listen", shared=True)
    if now.rules.doors.stuck:
        yield Offer("door", o.OpenDoor(), "Try it")
    yield from _breaking_in(now, "door", {}, Door(stuck=True, locked=True), forcible=True)


def _at_door(now: Situation, way: Exit, door: Door) -> Offers:
    state, name, passage = now.state, way.name, way.passage
    if not passage.shuts or door.broken:
        return
    # Off the map, a bare "door" would mean a new one.
    it: dict[str, Any] = {"again": True} if not now.charted and passage.id == state.site.last_door else {"target": name}
    if door.open:
        yield Offer("exit", o.CloseDoor(**it), "Close", subject=name, likely=False)
    else:
        held = bool(door.locked or door.stuck or (door.barred and door.lifts_from(passage) != state.site.room))
        # Only the referee knows whether the party's key fits.
        held = held and not (now.referee and obstacle_at(now, way, door) is None)
        yield Offer("exit", o.Listen(**it), "Listen", subject=name, likely=not held, shared=True)
        if held:
            yield from _breaking_in(
                now, "exit", it, door, name, forcible=not door.locked or now.rules.doors.force_locked
            )
        elif now.referee and not now.charted and is_untold(state, passage):
            ways_in = _breaking_in(now, "exit", it, Door(stuck=True, locked=True), name, forcible=True)
            yield from (replace(offer, likely=False) for offer in ways_in)
        yield Offer("exit", o.OpenDoor(**it), "Open", subject=name, likely=False)
    yield Offer("exit", o.SpikeDoor(**it), "Spike", subject=name, likely=False)
    yield from own_actions.at_door(now, "exit", name, **it)
    if now.charted:
        if possible(now, now.rules.search.of_things()):
            order = o.Search(target=f"{name} door")
            yield Offer("exit", order, "Check for traps", subject=name, likely=False, shared=True)
        yield Offer("exit", o.Inspect(name), "Look closely", subject=name, likely=False)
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


def _breaking_in(
    now: Situation, group: OfferGroup, it: dict[str, Any], door: Door, subject: str = "", *, forcible: bool
) -> Offers:
    rule = now.rules.doors

    def offer(order: type[o.AtDoor], label: str, words: str = "", *, likely: bool = True) -> Offer:
        return Offer(group, order(**it), label, roll=words, subject=subject, likely=likely, shared=True)

    forcible = forcible and possible(now, rule.force)
    if forcible:
        yield offer(o.ForceDoor, "Force")
    if door.locked and possible(now, rule.pick, or_on_paper=True):
        yield offer(o.PickLock, "Pick lock")
    if door.locked and rule.break_damage:
        yield offer(o.BreakLock, "Break lock", likely=False)
    if rule.bash:
        yield offer(o.BashDoor, "Bash it down", "loud", likely=not forcible)
