"""What can be known of the events of format 1, which stored some sentences in place of facts.

The phrases here are the ones in those files. They are fixed for good, however the log is worded now.
"""

from tenfoot.model.dungeon import LOOSE_COINS
from tenfoot.model.events import clock, party, places, table


def stopped_secretly(event: table.Stopped) -> bool:
    return event.reason == "something happening"


def raised_a_portcullis(event: places.DoorOpened) -> bool:
    return not event.exit and event.how == "lifts" and "portcullis" in event.title


def patient(event: clock.TimerSet) -> str:
    return event.timer.name.removesuffix(" dying")


def healed_a_die(event: party.Healed) -> bool:
    return event.figure in ("strength", "dexterity", "will")


def took_loose_coins(event: party.Taken) -> bool:
    return event.name.startswith(LOOSE_COINS) and not event.loot
