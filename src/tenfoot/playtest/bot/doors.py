"""Getting through an exit: the quiet ways first, and brute force only when nowhere else is left."""

from tenfoot.playtest.bot import rooms
from tenfoot.playtest.bot.chart import HOPELESS, OMINOUS, STUBBORN, Way
from tenfoot.playtest.bot.driver import Seat

_PICKS, _SHOVES = 2, 3


def take_exit(seat: Seat, way: Way) -> None:
    """Give one line towards getting through, or else think less of this way."""
    known = bool(way.to or way.out)
    if way.held:
        _work_at(seat, way)
    elif way.shut and seat.style.wary and not (known or way.listened):
        way.listened = True
        seat.say(f"listen {way.name}")
        if "hears:" in seat.heard("listened"):
            way.appeal = OMINOUS
    elif known or _safe_to_open(seat, way):
        _go(seat, way)


def _safe_to_open(seat: Seat, way: Way) -> bool:
    snares = seat.notes.here.snares
    door = next((door for door in snares if _is_title_of(way, door)), None)
    if door is None:
        return True
    if rooms.disarm(seat, door):
        return False
    if seat.style.wary:
        way.appeal = HOPELESS
    return not seat.style.wary


def _is_title_of(way: Way, title: str) -> bool:
    """Titles run "north door", "north secret door (north 2)" and "portcullis down"."""
    if title.endswith(")"):
        return title.endswith(f"({way.name})")
    words = title.split()
    return title == way.name or (way.name in words and words[-1] in ("door", "portcullis", way.name))


def _go(seat: Seat, way: Way) -> None:
    seat.notes.heading = way
    kinds = seat.say(f"go {way.name}")
    if "refused" in kinds or "door_held" in kinds:
        obstacle = seat.heard("door_held") or seat.refusal
        way.held, way.locked = True, " is locked." in obstacle
        way.wants = "key" if way.locked else ""
        way.ploys = ["pick"] * _PICKS if way.locked else ["force"] * _SHOVES


def _work_at(seat: Seat, way: Way) -> None:
    if not way.ploys:
        _think_again(seat, way)
        return
    verb = way.ploys.pop(0)
    line = _line_for(seat, verb, way)
    kinds = seat.say(line) if line else {"refused"}
    if kinds & {"door_opened", "door_unlocked"}:
        way.held = False
    elif "refused" in kinds:
        way.ploys = [other for other in way.ploys if other != verb]
        if line and (tool := seat.refusal.partition("It takes a tool: ")[2]):
            way.wants = way.wants or tool.removesuffix(".")
    elif verb == "bash":  # It always works in the end, so this was only an interruption.
        way.ploys.insert(0, verb)


def _think_again(seat: Seat, way: Way) -> None:
    if way.appeal >= STUBBORN:
        way.appeal = HOPELESS
        return
    doors = seat.lore.rules.doors
    way.appeal = STUBBORN
    if way.locked:
        way.ploys = ["force"] * _SHOVES * doors.force_locked + ["break"] * bool(doors.break_damage)
    if seat.style.bashes or seat.homeward:
        way.ploys.append("bash")


def _line_for(seat: Seat, verb: str, way: Way) -> str:
    """The line, naming someone who can take the blow if there may be one. Empty if nobody should try."""
    lore, notes = seat.lore, seat.notes
    if verb == "pick" and not seat.able_among(lore.pickers):
        return ""
    harm = {"force": lore.force_harm, "break": lore.break_harm}.get(verb)
    if not harm:
        return f"{verb} {way.name}"
    sturdy = {one.name for one in notes.able if notes.health_of(one) > harm}
    return next((f"{name}: {verb} {way.name}" for name in lore.forcers if name in sturdy), "")
