"""Says whether a dungeon suits a party, and which level of party to try next."""

from collections.abc import Mapping

from msgspec import Struct

from tenfoot.playtest.barriers import MUCH_UNSEEN
from tenfoot.playtest.delve import Plan, Variant
from tenfoot.playtest.tallies import Tally, Totals

MOST_LOST = 0.25
"""The share of its members that a party may lose on average, for each so many rooms."""
ROOMS_FOR_A_LOSS = 30
MOST_BEATEN = 0.25
TOP_LEVEL = 12


class Verdict(Struct, frozen=True):
    """How one party fared in trying to clear the dungeon."""

    level: int | None
    """None for a party as it was given."""
    runs: int
    deaths: float
    beaten: float
    """The share of parties that were lost, or still too hurt to go on at their last try, or kept out of much of it."""
    suits: bool
    sure: bool
    """Whether the verdict is beyond noise."""


def verdict_on(plan: Plan, variant: Variant, totals: Totals) -> Verdict:
    rooms, deaths = len(plan.dungeon.rooms), totals.measures["deaths"].tally
    endings = ["wiped", "hurt"]
    # One lair that nobody dares to enter is no fault in a dungeon.
    if totals.measures["rooms"].tally.mean < (1 - MUCH_UNSEEN) * rooms:
        endings.append("repulsed")
    times = sum(totals.marks["ending", ending] for ending in endings)
    beaten = Tally(totals.runs, times, times)
    most_deaths = MOST_LOST * len(variant.party) * max(1, rooms / ROOMS_FOR_A_LOSS)
    suits = deaths.mean <= most_deaths and beaten.mean <= MOST_BEATEN
    of_deaths, of_beaten = deaths.interval(), beaten.rate_interval()
    if of_deaths is None:
        sure = False
    elif suits:
        sure = of_deaths.high <= most_deaths and of_beaten.high <= MOST_BEATEN
    else:
        sure = of_deaths.low > most_deaths or of_beaten.low > MOST_BEATEN
    return Verdict(variant.level, totals.runs, deaths.mean, beaten.mean, suits, sure)


def lowest_suited(verdicts: Mapping[int, Verdict]) -> int | None:
    return min((level for level, verdict in verdicts.items() if verdict.suits), default=None)


def next_level(verdicts: Mapping[int, Verdict]) -> int | None:
    """Double the level until one is suited, and then halve the gap below it. None when there is no gap left."""
    suited = lowest_suited(verdicts)
    if suited is None:
        highest = max(verdicts, default=0)
        return None if highest == TOP_LEVEL else min(max(1, 2 * highest), TOP_LEVEL)
    below = max((level for level in verdicts if level < suited), default=0)
    return None if suited == below + 1 else (below + suited) // 2
