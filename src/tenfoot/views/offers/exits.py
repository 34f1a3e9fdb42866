"""What can be done at each way out of the room."""

from functools import partial

from tenfoot.model.atlas import Exit
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.state import Door
from tenfoot.procedures.core.actors import stock
from tenfoot.procedures.doors.opening import fitness_to_force
from tenfoot.views.offers.offer import Offer, OfferGroup, Offers, Situation, turns


def ways_on(now: Situation) -> Offers:
    state = now.state
    if not now.view.charted:
        yield from _off_the_map(now)
    for way in now.atlas.exits(state, state.site.room):
        if way.known:
            yield from _at_exit(now, way)
        elif now.referee:
            yield Offer("exit", f"reveal {way.name}", "Reveal", about=way.name)


def _off_the_map(now: Situation) -> Offers:
    """The referee's book says what is here, so every kind of door is on offer."""
    rules = now.rules
    yield Offer("move", "go", "Move on", turns(1), f"{now.view.speed} ft" if now.view.speed else "")
    if rooms := rules.movement.rooms_rushed():
        yield Offer("move", f"run {rooms} rooms", "Run", turns(1), f"{rooms} rooms", likely=False)
    yield _listen(now, "door", "listen")
    if rules.doors.stuck:
        yield Offer("door", "open", "Try it", turns(0), f"stuck on {rules.doors.stuck}-in-6")
    yield from _breaking_in(now, "door", "", Door(stuck=True, locked=True), forcible=True)


def _at_exit(now: Situation, way: Exit) -> Offers:
    state, name, passage = now.state, way.name, way.passage
    door = state.site.door(passage)
    # Players learn what holds a door only by trying it.
    known = door if now.referee or door.tried else Door(open=door.open, spiked=door.spiked, broken=door.broken)
    # Off the map, a bare "door" would mean a new one.
    target = "again" if not now.view.charted and passage.id == state.site.last_door else name
    yield Offer("exit", f"go {name}", "Go", _walk(now, way), about=name)
    if now.rules.movement.rooms_rushed():
        yield Offer("exit", f"run {name}", "Run", about=name, likely=False)
    if not passage.shuts or door.broken:
        return
    if door.open:
        yield Offer("exit", f"close {target}", "Close", turns(0), about=name, likely=False)
    else:
        held = bool(known.locked or known.stuck or (known.barred and passage.barred != state.site.room))
        yield _listen(now, "exit", f"listen {target}", name, likely=not held)
        if held:
            forcible = not known.locked or now.rules.doors.force_locked
            yield from _breaking_in(now, "exit", target, known, name, forcible=forcible)
        yield Offer("exit", f"open {target}", "Open", turns(0), about=name, likely=False)
    if not door.spiked and (stock(state.party.members, "spike") or not state.party.members):
        yield Offer("exit", f"spike {target}", "Spike", turns(0), about=name, likely=False)
    if now.view.charted:
        check, takes_turn = now.rules.search.of_things()
        if now.possible(check):
            cost, roll = turns(takes_turn), now.roll(check)
            yield Offer("exit", f"search {name} door", "Check for traps", cost, roll, name, likely=False, shared=True)
        yield Offer("exit", f"look at {name}", "Look closely", turns(0), about=name, likely=False)
    for how in ("open", "locked", "stuck", "unlocked", "unstuck") if now.referee else ():
        if bool(getattr(door, how.removeprefix("un"))) == how.startswith("un"):
            yield Offer("exit", f"set {name} {how}", f"Make it {how}", "a correction", about=name, likely=False)


def _listen(now: Situation, group: OfferGroup, line: str, about: str = "", *, likely: bool = True) -> Offer:
    rule = now.rules.listening
    return Offer(
        group, line, "Listen", turns(rule.takes_turn), now.roll(rule.check, "listen"), about, likely, shared=True
    )


def _breaking_in(
    now: Situation, group: OfferGroup, target: str, door: Door, about: str = "", *, forcible: bool
) -> Offers:
    rule = now.rules.doors

    def offer(verb: str, label: str, cost: str, roll: str, *, likely: bool = True) -> Offer:
        return Offer(group, f"{verb} {target}".strip(), label, cost, roll, about, likely, shared=True)

    forcible = forcible and now.possible(rule.force)
    if forcible:
        roll = now.roll(rule.force, change=rule.strong * door.barred, rating=partial(fitness_to_force, now.rules))
        yield offer("force", "Force", turns(rule.force_takes_turn), roll)
    if door.locked and now.possible(rule.pick):
        yield offer("pick", "Pick lock", turns(rule.pick_takes_turn), now.roll(rule.pick))
    if door.locked and rule.break_damage:
        yield offer("break", "Break lock", turns(0), f"{rule.break_damage} damage", likely=False)
    if rule.bash:
        quickest, slowest = min(rule.bash.values()), max(rule.bash.values())
        cost = turns(slowest) if quickest == slowest else f"{quickest}–{slowest} turns"
        yield offer("bash", "Bash it down", cost, "loud", likely=not forcible)


def _walk(now: Situation, way: Exit) -> str:
    """How far it is, if this audience knows."""
    state, passage = now.state, way.passage
    if (beyond := passage.beyond(state.site.room)) == OUTSIDE:
        return turns(0)
    walked = passage.id in state.site.walked
    if not (walked or (now.referee and now.atlas.charted(beyond))):
        return "new ground" if now.view.speed and now.view.charted else turns(1)
    if now.view.speed:
        return f"{now.atlas.length(state, passage)} ft{', known' * walked}"
    there = now.atlas.room(state, beyond)
    return turns(now.rules.movement.takes_turn(counts=there.kind == "room", familiar=walked))
