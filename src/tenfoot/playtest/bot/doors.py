"""Getting through an exit: the quiet ways first, and brute force only when nowhere else is left."""

from tenfoot.playtest.bot import rooms
from tenfoot.playtest.bot.chart import HOPELESS, OMINOUS, STUBBORN, KnownExit
from tenfoot.playtest.bot.driver import Driver

_PICKS, _SHOVES = 2, 3


def take_exit(driver: Driver, way: KnownExit) -> None:
    """Give one line towards getting through, or else think less of this way."""
    known = bool(way.to or way.out)
    if way.held:
        _work_at(driver, way)
    elif way.shut and driver.style.wary and not (known or way.listened):
        way.listened = True
        driver.say(f"listen {way.name}")
        if "hears:" in driver.heard("listened"):
            way.appeal = OMINOUS
    elif known or _safe_to_open(driver, way):
        _go(driver, way)


def _safe_to_open(driver: Driver, way: KnownExit) -> bool:
    snares = driver.memory.here.snares
    door = next((door for door in snares if _is_title_of(way, door)), None)
    if door is None:
        return True
    if rooms.disarm(driver, door):
        return False
    if driver.style.wary:
        way.appeal = HOPELESS
    return not driver.style.wary


def _is_title_of(way: KnownExit, title: str) -> bool:
    """Titles run "north door", "north secret door (north 2)" and "portcullis down"."""
    if title.endswith(")"):
        return title.endswith(f"({way.name})")
    words = title.split()
    return title == way.name or (way.name in words and words[-1] in ("door", "portcullis", way.name))


def _go(driver: Driver, way: KnownExit) -> None:
    driver.memory.heading = way
    kinds = driver.say(f"go {way.name}")
    if "refused" in kinds or "door_held" in kinds:
        obstacle = driver.heard("door_held") or driver.refusal
        way.held, way.locked = True, " is locked." in obstacle
        way.wants = "key" if way.locked else ""
        way.ploys = ["pick"] * _PICKS if way.locked else ["force"] * _SHOVES


def _work_at(driver: Driver, way: KnownExit) -> None:
    if not way.ploys:
        _think_again(driver, way)
        return
    verb = way.ploys.pop(0)
    line = _line_for(driver, verb, way)
    kinds = driver.say(line) if line else {"refused"}
    if kinds & {"door_opened", "door_unlocked"}:
        way.held = False
    elif "refused" in kinds:
        way.ploys = [other for other in way.ploys if other != verb]
        if line and (tool := driver.refusal.partition("It takes a tool: ")[2]):
            way.wants = way.wants or tool.removesuffix(".")
    elif verb == "bash":  # It always works in the end, so this was only an interruption.
        way.ploys.insert(0, verb)


def _think_again(driver: Driver, way: KnownExit) -> None:
    if way.appeal >= STUBBORN:
        way.appeal = HOPELESS
        return
    doors = driver.known_rules.rules.doors
    way.appeal = STUBBORN
    if way.locked:
        way.ploys = ["force"] * _SHOVES * doors.force_locked + ["break"] * bool(doors.break_damage)
    if driver.style.bashes or driver.homeward:
        way.ploys.append("bash")


def _line_for(driver: Driver, verb: str, way: KnownExit) -> str:
    """The line, naming someone who can take the blow if there may be one. Empty if nobody should try."""
    known_rules, memory = driver.known_rules, driver.memory
    if verb == "pick" and not driver.able_among(known_rules.pickers):
        return ""
    harm = {"force": known_rules.force_harm, "break": known_rules.break_harm}.get(verb)
    if not harm:
        return f"{verb} {way.name}"
    sturdy = {one.name for one in memory.able if memory.health_of(one) > harm}
    return next((f"{name}: {verb} {way.name}" for name in known_rules.forcers if name in sturdy), "")
