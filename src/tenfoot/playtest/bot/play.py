"""One expedition. At each moment the party does the most pressing thing."""

from tenfoot.playtest.bot import doors, encounters, rooms
from tenfoot.playtest.bot.chart import way_home, way_onward
from tenfoot.playtest.bot.driver import Seat, Stuck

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


def play(seat: Seat) -> str:
    """Play until the party is out or lost, and give the key of its ending."""
    notes = seat.notes
    try:
        if seat.style.careless:
            seat.say("pace careless")
        while not notes.over:
            if notes.outside:
                # A party that only fled this far goes back in, unless what it fled lives by the door.
                if ending := seat.homeward or _reason_to_leave(seat) or "repulsed" * bool(notes.home.flights):
                    return ending
                seat.say("return")
            elif not (notes.lit or "relight" in notes.used_up):
                if "refused" in seat.say("relight"):
                    notes.used_up.add("relight")
            elif notes.meeting:
                encounters.meet(seat, notes.meeting)
            elif not notes.able:
                if not notes.here.may_try("lie helpless", _TURNS_HELPLESS):
                    break
                seat.say("rest 1")
            elif not (_look_after_itself(seat) or rooms.lighten(seat)):
                _go_on(seat)
    except Stuck:
        return "stuck"
    return "wiped"


def _look_after_itself(seat: Seat) -> bool:
    """Hide, tend, heal or rest. Says whether the party did any."""
    notes = seat.notes
    if notes.dying:
        seat.say("tend")
    elif notes.something_coming and seat.style.wary:
        notes.something_coming = False
        seat.say("hide")
    elif _needs_rest(seat):
        seat.say("rest 1")  # A turn at a time, so that the light is kept burning.
    else:
        return _heal(seat)
    return True


def _needs_rest(seat: Seat) -> bool:
    notes, rule = seat.notes, seat.lore.rules.rest
    # A rest that takes longer than the walk home is better had outside.
    if seat.homeward and (seat.homeward == "light" or rule.turns >= notes.here.depth):
        return False
    if notes.turn >= seat.style.most_turns:
        return False
    due = notes.turn >= notes.rest_due + (not seat.style.wary)
    return notes.fatigue > rule.floor or (due and bool(notes.fatigue or not seat.style.careless))


def _heal(seat: Seat) -> bool:
    notes = seat.notes
    share, patient = notes.patient
    remedy = share < _BADLY_HURT and next((line for line in seat.lore.remedies if line not in notes.used_up), "")
    if not remedy:
        return False
    if not seat.say(remedy + patient if remedy.endswith(" ") else remedy) & {"healed", "encounter", "stopped"}:
        notes.used_up.add(remedy)
    return True


def _go_on(seat: Seat) -> None:
    notes = seat.notes
    notes.here.flights = 0  # Whoever drove the party off is here no longer, or lets it by.
    if not seat.homeward and (reason := _reason_to_leave(seat)):
        _turn_back(seat, reason)
    if seat.homeward:
        if way := way_home(notes.here, notes.home):
            doors.take_exit(seat, way)
        else:
            seat.say("go out")
    elif not (rooms.search(seat) or rooms.loot(seat)):
        if way := way_onward(notes.here):
            doors.take_exit(seat, way)
        else:
            _turn_back(seat, "repulsed" if notes.any_shunned() else "explored")


def _reason_to_leave(seat: Seat) -> str:
    notes, style = seat.notes, seat.style
    if encounters.beaten(seat):
        return "hurt"
    if not notes.lit or notes.dark_at - notes.turn <= style.reserve * notes.here.depth:
        return "light"
    return "time" if notes.turn >= style.most_turns else ""


def _turn_back(seat: Seat, reason: str) -> None:
    seat.homeward = reason
    seat.say(f"note The party turns for home: it {ENDINGS[reason]}.")
