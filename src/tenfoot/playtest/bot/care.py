"""Resting and healing."""

from msgspec.structs import replace

from tenfoot.model.orders import Cast, Duration, Rest
from tenfoot.playtest.bot.driver import Driver

REST_A_TURN = Rest(Duration(1))

_BADLY_HURT = 0.6
_TRIES_AT_RESTING = 3
"""In one room, where something keeps breaking in on a rest or spoiling it."""


def needs_rest(driver: Driver) -> bool:
    memory = driver.memory
    if memory.turn == memory.rest_or_suffer_on:
        return not driver.style.careless or memory.health < _BADLY_HURT
    if memory.turn < memory.rest_due and not memory.fatigue:
        return False
    style, rule = driver.style, driver.known_rules.rules.rest
    due = memory.turn >= (memory.rest_due if style.wary else memory.rest_due + 1)
    tired = memory.fatigue > rule.floor and rule.eases_fatigue
    if not (tired or (due and (memory.fatigue or not style.careless))) or memory.turn >= driver.home_at:
        return False
    # A rest that takes longer than the walk home is better had outside.
    if driver.homeward and (driver.homeward == "light" or rule.turns >= memory.here.depth):
        return False
    return _can_rest(driver)


def heal(driver: Driver) -> bool:
    """Give one order towards healing whoever is badly hurt. Says whether there was any."""
    memory = driver.memory
    share, patient = memory.patient
    if share >= _BADLY_HURT:
        return False
    for remedy in driver.known_rules.remedies:
        if remedy in memory.used_up:
            continue
        if not isinstance(remedy, Rest):
            aimed = replace(remedy, target=patient) if isinstance(remedy, Cast) else remedy
            if not driver.do(aimed) & {"healed", "encounter", "stopped"}:
                memory.used_up.add(remedy)
            return True
        if _has_time_to_rest(driver) and _can_rest(driver) and memory.here.may_try("rest", _TRIES_AT_RESTING):
            if "healed" in driver.do(remedy):
                memory.here.tries["rest"] = 0
            return True
    return False


def _can_rest(driver: Driver) -> bool:
    """Whether a rest would do any good here, and the party has the food for it."""
    memory, rule = driver.memory, driver.known_rules.rules.rest
    if ("hazard" in rule.unless and memory.here.hazardous) or ("dark" in rule.unless and not memory.lit):
        return False
    if not rule.needs_food:
        return True
    memory.take_stock()
    return memory.gear.get("provision", 0) >= len(memory.able)


def _has_time_to_rest(driver: Driver) -> bool:
    """A long rest must leave light for the way home, and end before the party would have gone there anyway."""
    memory, turns = driver.memory, driver.known_rules.rules.rest.turns
    ends = memory.turn + turns
    return turns == 1 or (ends <= driver.home_at and ends + memory.here.depth < memory.dark_at)
