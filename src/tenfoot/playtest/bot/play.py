"""A delve of one or more expeditions. At each moment the party does the most pressing thing."""

from tenfoot.model.orders import Duration, Go, Hide, Kindle, Note, Return, SetPace, Stay, Tend, Wait
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.playtest.bot import care, doors, encounters, rooms
from tenfoot.playtest.bot.chart import KnownExit, way_up
from tenfoot.playtest.bot.driver import Driver, Stuck

ENDINGS = {
    "explored": "had nothing left to try",
    "blocked": "found no way into much of the dungeon",
    "repulsed": "was barred by monsters",
    "time": "ran out of time",
    "light": "ran short of light",
    "hurt": "was too hurt to go on",
    "left": "chose to go home",
    "wiped": "never came out",
    "stuck": "got stuck",
}
_RELIGHT, _WAIT_A_TURN = Kindle(), Wait(Duration(1))
_TURNS_HELPLESS = 24
"""A party in which nobody can stand for this long is lost."""
_TURNS_HELD = 8
"""How long the party waits for someone who is paralysed, before it carries them home."""
_TRIES_AT_GOING_OUT = 20
"""From one room, by a way that has turned the party back before."""
_A_WEEK_IN_TOWN = Stay(Duration(minutes=7 * MINUTES_A_DAY), resupply=True)
_MOST_WEEKS = 8
"""Between two expeditions, while anyone is still healing."""


def play(driver: Driver, turns: int | None = None, expeditions: int = 1) -> str:
    """Play until the party is done or lost, and give the key of its last ending."""
    try:
        if pace := driver.known_rules.pace_for(driver.style):
            driver.do(SetPace(pace))
        for left in reversed(range(expeditions)):
            driver.home_at = driver.memory.turn + (turns or driver.style.most_turns)
            ending = _expedition(driver, stops_in_place=bool(turns) and expeditions == 1)
            if not left or ending in ("explored", "wiped"):
                break
            driver.resolute |= ending == "repulsed"
            _recover(driver)
    except Stuck:
        return "stuck"
    return ending


def _recover(driver: Driver) -> None:
    """Rest in town, buy what was used up, and go back in."""
    for _ in range(_MOST_WEEKS):
        if "healed" not in driver.do(_A_WEEK_IN_TOWN) or driver.memory.health == 1:
            break
    driver.set_out_afresh()
    driver.do(Return(Duration()))


def _expedition(driver: Driver, *, stops_in_place: bool) -> str:
    memory = driver.memory
    while not memory.over:
        if memory.outside:
            # A party that only fled this far goes back in, unless what it fled lives by the door.
            if ending := driver.homeward or _reason_to_leave(driver) or ("repulsed" if memory.home.flights else ""):
                return ending
            driver.do(Return(Duration()))
        elif stops_in_place and _evening_is_over(driver):
            return driver.homeward or "time"
        elif driver.own_move():
            continue
        elif not (memory.lit or _RELIGHT in memory.used_up):
            if "refused" in driver.do(_RELIGHT):
                memory.used_up.add(_RELIGHT)
        elif memory.meeting:
            encounters.meet(driver, memory.meeting)
        elif not memory.able:
            if not memory.here.may_try("lie helpless", _TURNS_HELPLESS):
                break
            driver.do(care.REST_A_TURN)
        elif not (_look_after_itself(driver) or rooms.lighten(driver) or _go_on(driver)):
            break
    return "wiped"


def _evening_is_over(driver: Driver) -> bool:
    """An encounter of the last turn is played out, and a party that cannot stand is left to its fate."""
    memory = driver.memory
    return bool(memory.able) and memory.turn >= driver.home_at + (1 if memory.meeting else 0)


def _look_after_itself(driver: Driver) -> bool:
    """Tend, stop a timer, hide, wait, rest or heal. Says whether the party did any."""
    memory = driver.memory
    if memory.dying:
        driver.do(Tend(""))
    elif memory.here.urgent and rooms.stop_the_timer(driver):
        return True
    elif memory.something_coming and driver.style.wary:
        memory.something_coming = False
        driver.do(Hide())
    elif memory.held and memory.turns_waited < _TURNS_HELD and not (driver.homeward or _reason_to_leave(driver)):
        memory.turns_waited += 1
        driver.do(_WAIT_A_TURN)
    elif care.needs_rest(driver):
        driver.do(care.REST_A_TURN)
    else:
        return care.heal(driver)
    return True


def _go_on(driver: Driver) -> bool:
    """Explore, or make for home. Says whether there was anything left to try."""
    memory = driver.memory
    memory.here.find_clear()
    if not driver.homeward and (reason := _reason_to_leave(driver)):
        _turn_back(driver, reason)
    if driver.homeward:
        if not (way := memory.way_home()):
            return _find_a_way_out(driver)
        doors.take_exit(driver, way)
    elif not (rooms.search(driver) or rooms.loot(driver) or rooms.handle_features(driver)):
        if way := _way_back(driver) or memory.wayfinder.way_onward(memory.here, resolute=driver.resolute):
            doors.take_exit(driver, way)
        else:
            _turn_back(driver, "repulsed" if memory.any_shunned() else "explored")
    return True


def _way_back(driver: Driver) -> KnownExit | None:
    """A party that has come down a slide tries each way up that it passes, until it knows a way home again."""
    memory = driver.memory
    if memory.cut_off and (memory.here is memory.home or memory.way_home()):
        memory.cut_off = False
    return way_up(memory.here) if memory.cut_off else None


def _find_a_way_out(driver: Driver) -> bool:
    """The party's own map shows no way home, as after a slide. Says whether there was anything left to try."""
    here = driver.memory.here
    if here.may_try("go out", _TRIES_AT_GOING_OUT) and "refused" not in driver.do(Go("out")):
        return True
    if rooms.handle_features(driver, pressed=True):
        return True
    if way := way_up(here) or driver.memory.wayfinder.way_onward(here, desperate=True):
        doors.take_exit(driver, way)
        return True
    return rooms.search_for_a_door(driver)


def _reason_to_leave(driver: Driver) -> str:
    memory, style = driver.memory, driver.style
    if encounters.beaten(driver) or (memory.held and memory.turns_waited >= _TURNS_HELD):
        return "hurt"
    if not memory.lit or memory.dark_at - memory.turn <= style.reserve * memory.here.depth:
        return "light"
    return "time" if memory.turn >= driver.home_at else ""


def _turn_back(driver: Driver, reason: str) -> None:
    driver.homeward = reason
    driver.do(Note(f"The party turns for home: it {ENDINGS[reason]}."))
