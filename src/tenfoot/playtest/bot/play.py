"""One expedition. At each moment the party does the most pressing thing."""

from tenfoot.playtest.bot import doors, encounters, rooms
from tenfoot.playtest.bot.chart import way_home, way_onward
from tenfoot.playtest.bot.driver import Driver, Stuck

ENDINGS = {
    "explored": "had nothing left to try",
    "repulsed": "was barred by monsters",
    "time": "ran out of time",
    "light": "ran short of light",
    "hurt": "was too hurt to go on",
    "wiped": "never came out",
    "stuck": "got stuck",
}
_BADLY_HURT = 0.6
_TURNS_HELPLESS = 24
"""A party in which nobody can stand for this long is lost."""


def play(driver: Driver) -> str:
    """Play until the party is out or lost, and give the key of its ending."""
    memory = driver.memory
    try:
        if driver.style.careless:
            driver.say("pace careless")
        while not memory.over:
            if memory.outside:
                # A party that only fled this far goes back in, unless what it fled lives by the door.
                if ending := driver.homeward or _reason_to_leave(driver) or "repulsed" * bool(memory.home.flights):
                    return ending
                driver.say("return")
            elif not (memory.lit or "relight" in memory.used_up):
                if "refused" in driver.say("relight"):
                    memory.used_up.add("relight")
            elif memory.meeting:
                encounters.meet(driver, memory.meeting)
            elif not memory.able:
                if not memory.here.may_try("lie helpless", _TURNS_HELPLESS):
                    break
                driver.say("rest 1")
            elif not (_look_after_itself(driver) or rooms.lighten(driver)):
                _go_on(driver)
    except Stuck:
        return "stuck"
    return "wiped"


def _look_after_itself(driver: Driver) -> bool:
    """Hide, tend, heal or rest. Says whether the party did any."""
    memory = driver.memory
    if memory.dying:
        driver.say("tend")
    elif memory.something_coming and driver.style.wary:
        memory.something_coming = False
        driver.say("hide")
    elif _needs_rest(driver):
        driver.say("rest 1")  # A turn at a time, so that the light is kept burning.
    else:
        return _heal(driver)
    return True


def _needs_rest(driver: Driver) -> bool:
    memory, rule = driver.memory, driver.known_rules.rules.rest
    # A rest that takes longer than the walk home is better had outside.
    if driver.homeward and (driver.homeward == "light" or rule.turns >= memory.here.depth):
        return False
    if memory.turn >= driver.style.most_turns:
        return False
    due = memory.turn >= memory.rest_due + (not driver.style.wary)
    return memory.fatigue > rule.floor or (due and bool(memory.fatigue or not driver.style.careless))


def _heal(driver: Driver) -> bool:
    memory = driver.memory
    share, patient = memory.patient
    remedy = share < _BADLY_HURT and next(
        (line for line in driver.known_rules.remedies if line not in memory.used_up), ""
    )
    if not remedy:
        return False
    if not driver.say(remedy + patient if remedy.endswith(" ") else remedy) & {"healed", "encounter", "stopped"}:
        memory.used_up.add(remedy)
    return True


def _go_on(driver: Driver) -> None:
    memory = driver.memory
    memory.here.flights = 0  # Whoever drove the party off is here no longer, or lets it by.
    if not driver.homeward and (reason := _reason_to_leave(driver)):
        _turn_back(driver, reason)
    if driver.homeward:
        if way := way_home(memory.here, memory.home):
            doors.take_exit(driver, way)
        else:
            driver.say("go out")
    elif not (rooms.search(driver) or rooms.loot(driver)):
        if way := way_onward(memory.here):
            doors.take_exit(driver, way)
        else:
            _turn_back(driver, "repulsed" if memory.any_shunned() else "explored")


def _reason_to_leave(driver: Driver) -> str:
    memory, style = driver.memory, driver.style
    if encounters.beaten(driver):
        return "hurt"
    if not memory.lit or memory.dark_at - memory.turn <= style.reserve * memory.here.depth:
        return "light"
    return "time" if memory.turn >= style.most_turns else ""


def _turn_back(driver: Driver, reason: str) -> None:
    driver.homeward = reason
    driver.say(f"note The party turns for home: it {ENDINGS[reason]}.")
