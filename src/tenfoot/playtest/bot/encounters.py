"""Talking, fighting and running away."""

from tenfoot.playtest.bot.chart import way_home
from tenfoot.playtest.bot.driver import Seat
from tenfoot.playtest.bot.memory import Meeting

_MOST_FLIGHTS = 2
"""A party that has been caught this often turns and fights. Outnumbered, it tries twice as long."""


def meet(seat: Seat, meeting: Meeting) -> None:
    """Give one line of an encounter."""
    if not seat.notes.able:
        seat.say("fight on")
    elif not meeting.fighting and meeting.temper != "attacks" and meeting.talks < seat.style.talks:
        meeting.talks += 1
        if "refused" in seat.say("talk"):
            meeting.temper = "attacks"
    elif _worth_fighting(seat, meeting) or not _flee(seat, meeting):
        seat.say("fight")


def beaten(seat: Seat) -> bool:
    return seat.notes.health < seat.style.retreat or seat.notes.losses >= seat.style.losses


def _worth_fighting(seat: Seat, meeting: Meeting) -> bool:
    notes = seat.notes
    if beaten(seat) or meeting.flights or not notes.lit:
        return False
    # Wanderers who mean no harm are not in the way, and there is nothing to win from anyone on the way home.
    cause = meeting.temper in ("attacks", "hostile") or (meeting.at_home and not seat.homeward)
    return meeting.fighting or (cause and meeting.number <= seat.style.odds * len(notes.able))


def _flee(seat: Seat, meeting: Meeting) -> bool:
    """Run for it, if there is any hope in that. Says whether the party tried."""
    notes, here = seat.notes, seat.notes.here
    way = way_home(here, notes.home)
    most = _MOST_FLIGHTS * (2 if meeting.number > len(notes.able) else 1)
    if way is None or way.held or meeting.flights >= most:
        return False
    line = f"flee {way.name}"
    if not seat.lore.can_outrun and (meeting.fighting or meeting.temper in seat.lore.rules.meeting.chase):
        if not seat.lore.rules.meeting.bait:
            return False
        # Nobody can tell which bait will tempt them, so try the cheaper first.
        line += " dropping treasure" if meeting.flights or not notes.gear.get("provision") else " dropping food"
    meeting.flights += 1
    notes.heading = way
    if "encounter_ended" in seat.say(line) and meeting.at_home:
        here.shun(for_good=meeting.fighting or meeting.temper == "attacks")
    return True
