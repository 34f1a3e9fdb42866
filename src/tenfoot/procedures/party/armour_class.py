"""Which way a lone armour class counts. Older games count down from 9, and Tenfoot counts up from 10."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.model.amounts.armour import LOWEST_ASCENDING, UNARMOURED, WORST_DESCENDING, Counting
from tenfoot.model.marks import Mark
from tenfoot.model.party import Character, ascending
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.sheets.base import Sheet

_ANSWERED = Mark("armour counts", known_to="party", scope="crawl")
"""Whether the table has been asked."""
_DOWNWARDS = Mark("armour counts down", known_to="party", scope="crawl")
_GIVEN_DOWNWARDS = Mark("armour given downwards", known_to="party", scope="crawl")
"""Whether a sheet has been typed so. It settles how figures are shown, and not how the next is read."""


def descending(now: Situation, armour_class: int | None) -> int | None:
    """An ascending armour class as the table would write it, if it counts downwards."""
    counts_down = now.marked(_DOWNWARDS) or now.marked(_GIVEN_DOWNWARDS)
    return ascending(armour_class) if counts_down and armour_class is not None else None  # It is its own inverse.


def note_counting(ctx: Context, written: Character) -> None:
    if "dac" in written.figures:
        ctx.mark(_GIVEN_DOWNWARDS)


def counting_at_the_table(ctx: Context, figure: int) -> Counting:
    """Which way a typed armour class counts. The table is asked once, at the first that could be either."""
    if figure <= UNARMOURED and not ctx.marked(_ANSWERED):
        downwards = ctx.ask(f"Does your armour class count downwards, so that AC {figure} is better than AC 10?")
        ctx.mark(_ANSWERED)
        ctx.mark(_DOWNWARDS, to=int(downwards))
    return "down" if figure <= WORST_DESCENDING and ctx.marked(_DOWNWARDS) else "up"


def counting_in_a_file(sheet: Sheet, party: Sequence[Character]) -> Counting | None:
    """Which way a party's armour classes count, if their sheets settle it. They all count the same way."""
    figures = [one.figures["ac"] for one in party if "ac" in one.figures]
    if not figures:
        return "up"
    # The best is then further above unarmoured than the worst is below it, as 9 and 12 are.
    if min(figures) >= LOWEST_ASCENDING and max(figures) > ascending(min(figures)):
        return "up"
    shown = {sheet.armour_counts(one) for one in party} - {None}
    if shown == {"up"} and min(figures) < LOWEST_ASCENDING:
        return None
    return shown.pop() if len(shown) == 1 else None


def counted(who: Character, way: Counting) -> Character:
    """The sheet with its lone armour class under the key that says which way it counts."""
    key = "dac" if way == "down" else "aac"
    return replace(who, figures={key if name == "ac" else name: value for name, value in who.figures.items()})
