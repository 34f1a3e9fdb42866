"""Getting through an exit: the quiet ways first, and brute force only when nowhere else is left."""

from tenfoot.model.orders import AtDoor, BashDoor, BreakLock, Disarm, ForceDoor, Go, Listen, PickLock
from tenfoot.playtest.bot import rooms
from tenfoot.playtest.bot.chart import HOPELESS, OMINOUS, STUBBORN, KnownExit
from tenfoot.playtest.bot.driver import Driver

_PICKS, _SHOVES = 2, 3
_SLAMS = 5
"""How often a door may shut in the party's face before it is given up."""


def take_exit(driver: Driver, way: KnownExit) -> None:
    """Give one order towards getting through, or else think less of this way."""
    known = bool(way.to or way.out)
    if way.held:
        _work_at(driver, way)
    elif way.shut and driver.style.wary and not (known or way.listened):
        way.listened = True
        driver.do(Listen(way.name))
        if any(listened["heard"] for listened in driver.facts("listened")):
            way.appeal = OMINOUS
    elif known or _safe_to_open(driver, way):
        _go(driver, way)


def _safe_to_open(driver: Driver, way: KnownExit) -> bool:
    if not way.trap:
        return True
    if rooms.can_disarm(driver, way.name):
        if "trap_disarmed" in driver.do(Disarm(way.trap, on=way.name)):
            way.trap = ""
        return False
    if driver.style.wary:
        way.appeal = HOPELESS
    return not driver.style.wary


def _go(driver: Driver, way: KnownExit) -> None:
    here, driver.memory.heading = driver.memory.here, way
    kinds = driver.do(Go(way.name))
    if "entered" not in kinds and _was_slammed(driver, way) and not here.may_try(("slammed", way.name), _SLAMS):
        way.appeal = HOPELESS
    elif "refused" in kinds or "door_held" in kinds:
        facts = driver.refusal.facts if driver.refusal else driver.facts("door_held")[0]
        way.held, way.locked = True, facts.get("obstacle", {}).get("kind") == "locked"
        way.tool = ""
        way.ploys = [PickLock] * _PICKS if way.locked else [ForceDoor] * _SHOVES


def _was_slammed(driver: Driver, way: KnownExit) -> bool:
    return any(door["exit"] == way.name and not door["open"] for door in driver.facts("door_moved"))


def _work_at(driver: Driver, way: KnownExit) -> None:
    if not way.ploys:
        _think_again(driver, way)
        return
    ploy = way.ploys.pop(0)
    order = _order_for(driver, ploy, way)
    kinds = driver.do(order) if order else {"refused"}
    if kinds & {"door_opened", "door_unlocked"}:
        way.held = False
    elif "refused" in kinds:
        way.ploys = [other for other in way.ploys if other is not ploy]
        if order and driver.refusal and driver.refusal.code == "needs_tool":
            way.tool, driver.memory.wants_a_tool = driver.refusal.facts["tool"], True
    elif ploy is BashDoor:  # It always works in the end, so this was only an interruption.
        way.ploys.insert(0, ploy)


def _think_again(driver: Driver, way: KnownExit) -> None:
    if way.appeal >= STUBBORN:
        way.appeal = HOPELESS
        return
    doors = driver.known_rules.rules.doors
    way.appeal = STUBBORN
    if way.locked and doors.force_locked:
        way.ploys += [ForceDoor] * _SHOVES
    if way.locked and doors.break_damage:
        way.ploys.append(BreakLock)
    if driver.style.bashes or driver.homeward:
        way.ploys.append(BashDoor)


def _order_for(driver: Driver, ploy: type[AtDoor], way: KnownExit) -> AtDoor | None:
    """It names someone who can take the blow, if there may be one. None if nobody should try."""
    known_rules, memory = driver.known_rules, driver.memory
    if ploy is PickLock and not driver.able_among(known_rules.pickers):
        return None
    if ploy is BashDoor and known_rules.bash_costs:
        return _bash_at_a_cost(driver, way)
    harm = known_rules.force_harm if ploy is ForceDoor else known_rules.break_harm if ploy is BreakLock else 0
    if not harm:
        return ploy(way.name)
    sturdy = {one.name for one in memory.able if memory.health_of(one) > harm}
    return next((ploy(way.name, who=name) for name in known_rules.forcers if name in sturdy), None)


def _bash_at_a_cost(driver: Driver, way: KnownExit) -> BashDoor | None:
    """By someone who could see the stoutest door through, and still stand."""
    costs = driver.known_rules.bash_costs
    fit = [one for one in driver.memory.able if all(one.figures.get(name, 0) > cost for name, cost in costs.items())]
    basher = max(fit, key=lambda one: min(one.figures[name] for name in costs), default=None)
    return BashDoor(way.name, who=basher.name) if basher else None
