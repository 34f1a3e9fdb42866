"""Talking, fighting and running away."""

from tenfoot.model.orders import Bait, Fight, Flee, Talk, TurnUndead
from tenfoot.playtest.bot.chart import KnownExit
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.memory import KnownEncounter

_MOST_FLIGHTS = 2
"""A party that has been caught this often turns and fights. Outnumbered, it tries twice as long."""


def meet(driver: Driver, meeting: KnownEncounter) -> None:
    """Give one order of an encounter."""
    if not driver.memory.able:
        driver.do(Fight(to_the_end=True))
    elif _worth_talking(driver, meeting):
        meeting.talks += 1
        if "refused" in driver.do(Talk()):
            meeting.temper = "attacks"
    elif cleric := _turner(driver, meeting):
        meeting.have_turned.add(cleric)
        driver.do(TurnUndead(who=cleric))
        if driver.refusal or driver.facts("none_turned"):
            meeting.turners = [name for name in meeting.turners if name != cleric]
    elif _worth_fighting(driver, meeting) or not _flee(driver, meeting):
        driver.do(Fight())


def beaten(driver: Driver) -> bool:
    return driver.memory.health < driver.style.retreat or driver.memory.losses >= driver.style.losses


def _worth_talking(driver: Driver, meeting: KnownEncounter) -> bool:
    if meeting.fighting or meeting.temper == "attacks" or meeting.talks >= driver.style.talks:
        return False
    return driver.they_can_talk()


def _turner(driver: Driver, meeting: KnownEncounter) -> str:
    """Who is to turn undead now, if anyone. Those that mean no harm and are not in the way are left alone."""
    if not (meeting.turners and (meeting.fighting or _has_cause(driver, meeting))):
        return ""
    return next((name for name in driver.able_among(meeting.turners) if name not in meeting.have_turned), "")


def _has_cause(driver: Driver, meeting: KnownEncounter) -> bool:
    """Wanderers who mean no harm are not in the way, and there is nothing to win from anyone on the way home."""
    return meeting.temper in ("attacks", "hostile") or (meeting.at_home and not driver.homeward)


def _worth_fighting(driver: Driver, meeting: KnownEncounter) -> bool:
    memory = driver.memory
    if beaten(driver) or meeting.flights or not memory.lit:
        return False
    if meeting.fighting or (driver.resolute and meeting.at_home and not driver.homeward):
        return True
    return _has_cause(driver, meeting) and meeting.number <= driver.style.odds * len(memory.able)


def _any_way(driver: Driver) -> KnownExit | None:
    """With no way home, as at the foot of a slide, an exit that has not been found to hold. A known one is best."""
    if driver.memory.here is driver.memory.home:
        return None
    ways = [way for way in driver.memory.here.ways.values() if not (way.held or way.trap)]
    return min(ways, key=lambda way: (way.to is None, way.shut), default=None)


def _flee(driver: Driver, meeting: KnownEncounter) -> bool:
    """Run for it, if there is any hope in that. Says whether the party tried."""
    memory, here = driver.memory, driver.memory.here
    way = memory.way_home() or _any_way(driver)
    most = _MOST_FLIGHTS * (2 if meeting.number > len(memory.able) else 1)
    if way is None or way.held or meeting.flights >= most:
        return False
    bait: Bait = ""
    if not driver.known_rules.can_outrun and (
        meeting.fighting or meeting.temper in driver.known_rules.rules.meeting.chase
    ):
        if not driver.known_rules.rules.meeting.bait:
            return False
        bait = "treasure" if driver.they_can_talk() else "food"
    meeting.flights += 1
    memory.heading, here.fled_from = way, meeting.groups
    if "encounter_ended" in driver.do(Flee(way.name, bait)) and meeting.at_home:
        here.shun(for_good=meeting.fighting or meeting.temper == "attacks")
    return True
