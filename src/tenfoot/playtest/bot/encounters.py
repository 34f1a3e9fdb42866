"""Talking, fighting and running away."""

from tenfoot.model.orders import Bait, Fight, Flee, Talk
from tenfoot.playtest.bot.chart import way_home
from tenfoot.playtest.bot.driver import Driver
from tenfoot.playtest.bot.memory import KnownEncounter

_MOST_FLIGHTS = 2
"""A party that has been caught this often turns and fights. Outnumbered, it tries twice as long."""


def meet(driver: Driver, meeting: KnownEncounter) -> None:
    """Give one order of an encounter."""
    if not driver.memory.able:
        driver.do(Fight(to_the_end=True))
    elif not meeting.fighting and meeting.temper != "attacks" and meeting.talks < driver.style.talks:
        meeting.talks += 1
        if "refused" in driver.do(Talk()):
            meeting.temper = "attacks"
    elif _worth_fighting(driver, meeting) or not _flee(driver, meeting):
        driver.do(Fight())


def beaten(driver: Driver) -> bool:
    return driver.memory.health < driver.style.retreat or driver.memory.losses >= driver.style.losses


def _worth_fighting(driver: Driver, meeting: KnownEncounter) -> bool:
    memory = driver.memory
    if beaten(driver) or meeting.flights or not memory.lit:
        return False
    # Wanderers who mean no harm are not in the way, and there is nothing to win from anyone on the way home.
    cause = meeting.temper in ("attacks", "hostile") or (meeting.at_home and not driver.homeward)
    return meeting.fighting or (cause and meeting.number <= driver.style.odds * len(memory.able))


def _flee(driver: Driver, meeting: KnownEncounter) -> bool:
    """Run for it, if there is any hope in that. Says whether the party tried."""
    memory, here = driver.memory, driver.memory.here
    way = way_home(here, memory.home)
    most = _MOST_FLIGHTS * (2 if meeting.number > len(memory.able) else 1)
    if way is None or way.held or meeting.flights >= most:
        return False
    bait: Bait = ""
    if not driver.known_rules.can_outrun and (
        meeting.fighting or meeting.temper in driver.known_rules.rules.meeting.chase
    ):
        if not driver.known_rules.rules.meeting.bait:
            return False
        # Nobody can tell which bait will tempt them, so try the cheaper first.
        bait = "treasure" if meeting.flights or not memory.gear.get("provision") else "food"
    meeting.flights += 1
    memory.heading = way
    if "encounter_ended" in driver.do(Flee(way.name, bait)) and meeting.at_home:
        here.shun(for_good=meeting.fighting or meeting.temper == "attacks")
    return True
