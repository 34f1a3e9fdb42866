"""Searching a room, dealing with its traps, and taking what is in it."""

from tenfoot.playtest.bot.driver import Driver

_DRAUGHT_TURNS = 3
_MOST_DISARMS = 2
_MOST_GRABS = 3
_SPARE = ("spike", "provision")
"""Gear that is dropped before any treasure is."""


def search(driver: Driver) -> bool:
    """Spend a turn looking for what is hidden, if there is more to do. Says whether there was."""
    here, known_rules, style = driver.memory.here, driver.known_rules, driver.style
    if here.tells:
        here.tells -= 1
        driver.say("examine")
        return True
    if not known_rules.searches:
        return False
    if here.draught and here.may_try("draught", _DRAUGHT_TURNS):
        _together(driver, [f"search {here.draught} wall"] * driver.hands())
        return True
    turns = style.corridor_turns if here.corridor else style.room_turns
    if not here.may_try("search", turns):
        return False
    hands, aims = driver.hands(), known_rules.searches
    done = hands * (here.tries["search"] - 1)
    wall = here.blank_wall(driver.memory.turn)
    _together(driver, [aims[(done + hand) % len(aims)].format(wall=wall) for hand in range(hands)])
    return True


def loot(driver: Driver) -> bool:
    """Give one line towards taking what is in sight. Says whether there was anything to do."""
    here = driver.memory.here
    if not here.items:
        return False
    checkers = driver.able_among(driver.known_rules.checkers)[: driver.hands()] if driver.style.wary else []
    if checks := list(zip(checkers, (item for item in here.items if item not in here.checked), strict=False)):
        here.checked.update(item for _, item in checks)
        driver.say("; ".join(f"{name}: search the {item}" for name, item in checks))
        return True
    item = here.items[0]
    if item in here.snares and disarm(driver, item):
        return True
    if not _grab(driver, item):
        here.passed_over.add(item)
        here.items = [other for other in here.items if other != item]
    return True


def _grab(driver: Driver, item: str) -> bool:
    """Reach for a thing, unless its trap is too much to face. Says whether it is still there and still wanted."""
    here = driver.memory.here
    if item in here.snares and (driver.style.wary or not here.may_try(f"risk {item}", 1)):
        return False
    if not here.may_try(f"take {item}", _MOST_GRABS) or driver.say(f"take the {item}") & {"taken", "refused"}:
        return False
    fired = driver.heard("trap_fired") if "is still there" in driver.heard("announced") else ""
    if reset := next((trap for trap in here.traps if fired.startswith(f"A trap fires: {trap}.")), None):
        here.snares[item] = reset
    return True


def disarm(driver: Driver, thing: str) -> bool:
    """Try to disarm the trap on a thing or a door. Says whether anyone could try."""
    here = driver.memory.here
    if not driver.able_among(driver.known_rules.disarmers) or not here.may_try(f"disarm {thing}", _MOST_DISARMS):
        return False
    if "trap_disarmed" in driver.say(f"disarm {here.snares[thing]} on the {thing}"):
        here.snares.pop(thing, None)
    return True


def lighten(driver: Driver) -> bool:
    """Have someone who is weighed down drop the thing that they can best spare. Says whether they did."""
    one, memory = driver.memory.laden, driver.memory
    if one is None:
        return False
    spare = [f"{one.gear[gear]} {gear}" for gear in _SPARE if gear in one.gear]
    things = [name for name in reversed(one.carrying) if "key" not in name.lower()]
    lines = (f"{one.name}: drop {what}" for what in (*spare, *things, *["coins"] * bool(one.figures["coins"])))
    line = next((line for line in lines if line not in memory.used_up), None)
    if line is None:
        return False
    wanted = memory.here.items
    if "refused" in driver.say(line):
        memory.used_up.add(line)
    memory.here.passed_over.update(set(memory.here.items) - set(wanted))
    memory.here.items = wanted
    return True


def _together(driver: Driver, searches: list[str]) -> None:
    hurried = driver.known_rules.haste_spoils and driver.memory.here.hurried
    if hurried:
        driver.memory.here.hurried = False
        driver.say("pace careful")
        driver.say("pace normal")
    driver.say("; ".join(searches))
