"""Searching a room, dealing with its traps, and taking what is in it."""

from msgspec.structs import replace

from tenfoot.model.orders import Disarm, Drop, DropCoins, Examine, Order, Search, SetPace, Take, Use
from tenfoot.playtest.bot.driver import Driver

_DRAUGHT_TURNS = 3
_TRAPPED_TURNS = 36
_MOST_DISARMS = 2
_MOST_GRABS = 3
_SPARE = ("spike", "provision")
"""Gear that is dropped before any treasure is."""


def search(driver: Driver) -> bool:
    """Spend a turn looking for what is hidden, if there is more to do. Says whether there was."""
    here, known_rules, style = driver.memory.here, driver.known_rules, driver.style
    if here.tells:
        here.tells -= 1
        driver.do(Examine())
        return True
    if not known_rules.searches:
        return False
    if here.draught and here.may_try("draught", _DRAUGHT_TURNS):
        _together(driver, [Search("secrets", here.draught)] * driver.hands())
        return True
    turns = style.corridor_turns if here.corridor else style.room_turns
    if not (turns and here.may_try("search", turns)):
        return False
    hands, aims = driver.hands(), known_rules.searches
    done = hands * (here.tries["search"] - 1)
    wall = here.blank_wall(driver.memory.turn)
    searches = [aims[(done + hand) % len(aims)] for hand in range(hands)]
    _together(driver, [replace(one, wall=wall) if one.wall else one for one in searches])
    return True


def search_for_a_door(driver: Driver) -> bool:
    """Spend a turn looking for a way out of a room that shows none. Says whether there was any hope in that."""
    here = driver.memory.here
    if here.tells:
        return search(driver)
    if not (driver.known_rules.searches and here.may_try("way out", _TRAPPED_TURNS)):
        return False
    _together(driver, [Search("secrets", here.blank_wall(here.tries["way out"]))] * driver.hands())
    return True


def loot(driver: Driver) -> bool:
    """Give one order towards taking what is in sight. Says whether there was anything to do."""
    here = driver.memory.here
    if not here.items:
        return False
    if driver.style.wary and not here.checked.issuperset(here.items) and _check_for_traps(driver):
        return True
    item = here.items[0]
    if item in here.snares and can_disarm(driver, item):
        if "trap_disarmed" in driver.do(Disarm(here.snares[item], on=item)):
            here.snares.pop(item, None)
        return True
    if not _grab(driver, item):
        here.passed_over.add(item)
        here.items = [other for other in here.items if other != item]
    return True


def _check_for_traps(driver: Driver) -> bool:
    """Have each who can search one of the things in sight. Says whether anyone could."""
    here = driver.memory.here
    checkers = driver.able_among(driver.known_rules.checkers)[: driver.hands()]
    unchecked = [item for item in here.items if item not in here.checked][: len(checkers)]
    if unchecked:
        here.checked.update(unchecked)
        driver.do(*[Search(target=item, who=name) for name, item in zip(checkers, unchecked, strict=False)])
    return bool(unchecked)


def _grab(driver: Driver, item: str) -> bool:
    """Reach for a thing, unless its trap is too much to face. Says whether it is still there and still wanted."""
    here = driver.memory.here
    if item in here.snares and (driver.style.wary or not here.may_try(("risk", item), 1)):
        return False
    if not here.may_try(("take", item), _MOST_GRABS) or driver.do(Take(item)) & {"taken", "thing_opened", "refused"}:
        return False
    for fired in driver.facts("trap_fired"):
        if fired["on"] == item and fired["trap"] in here.traps:  # It has reset.
            here.snares[item] = fired["trap"]
    return True


def can_disarm(driver: Driver, guarded: str) -> bool:
    """Whether anyone can have one more try at the trap on a thing or an exit."""
    disarmers = driver.able_among(driver.known_rules.disarmers)
    return bool(disarmers) and driver.memory.here.may_try(("disarm", guarded), _MOST_DISARMS)


def handle_features(driver: Driver, *, pressed: bool = False) -> bool:
    """Examine or use something in the room, if there is anything left to try. Says whether there was.

    A search takes a turn, so it comes last, and a party that searches no rooms makes it only when `pressed`.
    """
    here = driver.memory.here
    for feature in here.features:
        if here.may_try(("examine", feature), 1):
            driver.do(Examine(target=feature))
            return True
        if here.may_try(("use", feature), _MOST_GRABS):
            if not driver.do(Use(feature)).isdisjoint(("used", "refused")):
                here.tries["use", feature] = _MOST_GRABS
            return True
    for feature in here.features if pressed or driver.style.room_turns else ():
        if here.may_try(("search", feature), 1):
            driver.do(Search(target=feature))
            return True
    return False


def stop_the_timer(driver: Driver) -> bool:
    """A timer has begun, as when a room floods, so its features come before all else. Says whether one was tried."""
    here = driver.memory.here
    here.urgent = here.urgent and handle_features(driver, pressed=True)
    return here.urgent


def lighten(driver: Driver) -> bool:
    """Have someone who is weighed down drop the thing that they can best spare. Says whether they did."""
    one, memory = driver.memory.laden, driver.memory
    if one is None:
        return False
    drops: list[Order] = [Drop(gear, number=one.gear[gear], who=one.name) for gear in _SPARE if gear in one.gear]
    drops += [Drop(name, who=one.name) for name in reversed(one.carrying) if name not in memory.keys]
    if one.coins:
        drops.append(DropCoins(who=one.name))
    drop = next((drop for drop in drops if drop not in memory.used_up), None)
    if drop is None:
        return False
    wanted = memory.here.items
    if "refused" in driver.do(drop):
        memory.used_up.add(drop)
    memory.here.passed_over.update(set(memory.here.items) - set(wanted))
    memory.here.items = wanted
    return True


def _together(driver: Driver, searches: list[Search]) -> None:
    hurried = driver.memory.here.hurried and driver.known_rules.rules.search.spoiled_by_haste()
    if hurried:
        driver.memory.here.hurried = False
        driver.do(SetPace("careful"))
        driver.do(SetPace(driver.known_rules.pace_for(driver.style) or "normal"))
    driver.do(*searches)
