"""Searching a room, dealing with its traps, and taking what is in it."""

from tenfoot.playtest.bot.driver import Seat

_DRAUGHT_TURNS = 3
_MOST_DISARMS = 2
_MOST_GRABS = 3
_SPARE = ("spike", "provision")
"""Gear that is dropped before any treasure is."""


def search(seat: Seat) -> bool:
    """Spend a turn looking for what is hidden, if there is more to do. Says whether there was."""
    here, lore, style = seat.notes.here, seat.lore, seat.style
    if here.tells:
        here.tells -= 1
        seat.say("examine")
        return True
    if not lore.searches:
        return False
    if here.draught and here.may_try("draught", _DRAUGHT_TURNS):
        _together(seat, [f"search {here.draught} wall"] * seat.hands())
        return True
    turns = style.corridor_turns if here.corridor else style.room_turns
    if not here.may_try("search", turns):
        return False
    hands, aims = seat.hands(), lore.searches
    done = hands * (here.tries["search"] - 1)
    wall = here.blank_wall(seat.notes.turn)
    _together(seat, [aims[(done + hand) % len(aims)].format(wall=wall) for hand in range(hands)])
    return True


def loot(seat: Seat) -> bool:
    """Give one line towards taking what is in sight. Says whether there was anything to do."""
    here = seat.notes.here
    if not here.items:
        return False
    checkers = seat.able_among(seat.lore.checkers)[: seat.hands()] if seat.style.wary else []
    if checks := list(zip(checkers, (item for item in here.items if item not in here.checked), strict=False)):
        here.checked.update(item for _, item in checks)
        seat.say("; ".join(f"{name}: search the {item}" for name, item in checks))
        return True
    item = here.items[0]
    if item in here.snares and disarm(seat, item):
        return True
    if not _grab(seat, item):
        here.passed_over.add(item)
        here.items = [other for other in here.items if other != item]
    return True


def _grab(seat: Seat, item: str) -> bool:
    """Reach for a thing, unless its trap is too much to face. Says whether it is still there and still wanted."""
    here = seat.notes.here
    if item in here.snares and (seat.style.wary or not here.may_try(f"risk {item}", 1)):
        return False
    if not here.may_try(f"take {item}", _MOST_GRABS) or seat.say(f"take the {item}") & {"taken", "refused"}:
        return False
    fired = seat.heard("trap_fired") if "is still there" in seat.heard("announced") else ""
    if reset := next((trap for trap in here.traps if fired.startswith(f"A trap fires: {trap}.")), None):
        here.snares[item] = reset
    return True


def disarm(seat: Seat, thing: str) -> bool:
    """Try to disarm the trap on a thing or a door. Says whether anyone could try."""
    here = seat.notes.here
    if not seat.able_among(seat.lore.disarmers) or not here.may_try(f"disarm {thing}", _MOST_DISARMS):
        return False
    if "trap_disarmed" in seat.say(f"disarm {here.snares[thing]} on the {thing}"):
        here.snares.pop(thing, None)
    return True


def lighten(seat: Seat) -> bool:
    """Have someone who is weighed down drop the thing that they can best spare. Says whether they did."""
    one, notes = seat.notes.laden, seat.notes
    if one is None:
        return False
    spare = [f"{one.gear[gear]} {gear}" for gear in _SPARE if gear in one.gear]
    things = [name for name in reversed(one.carrying) if "key" not in name.lower()]
    lines = (f"{one.name}: drop {what}" for what in (*spare, *things, *["coins"] * bool(one.figures["coins"])))
    line = next((line for line in lines if line not in notes.used_up), None)
    if line is None:
        return False
    wanted = notes.here.items
    if "refused" in seat.say(line):
        notes.used_up.add(line)
    notes.here.passed_over.update(set(notes.here.items) - set(wanted))
    notes.here.items = wanted
    return True


def _together(seat: Seat, searches: list[str]) -> None:
    hurried = seat.lore.haste_spoils and seat.notes.here.hurried
    if hurried:
        seat.notes.here.hurried = False
        seat.say("pace careful")
        seat.say("pace normal")
    seat.say("; ".join(searches))
