"""Gear and money whose amount is dice: "1d3 rations", "2d6 x 10 gp", "torches (1d4)"."""

import re
from collections.abc import Callable

from tenfoot.dice.inline import DICE
from tenfoot.model.amounts.counts import ROLLED, count_after, count_before, dice_for
from tenfoot.model.amounts.gear import amount_of, is_counted
from tenfoot.model.amounts.money import UNIT, item_from, things_in
from tenfoot.model.amounts.numbers import WHOLE, split_at
from tenfoot.model.party import SUPPLIES

_SUM = rf"(?i)(?<!\w)({ROLLED})(?= ?{UNIT})"
_BEFORE_DICE = rf"(?:,? and|,| &) (?={DICE})"


def things_rolled(words: str, roll: Callable[[str], int]) -> list[str]:
    """Each thing that the words list, with a total in place of any dice that say how many or how much."""

    def total(written: str) -> str:
        dice = "" if re.fullmatch(WHOLE, written) else dice_for(written)
        return str(max(0, roll(dice))) if dice else written

    words = re.sub(_SUM, lambda found: total(found[0]), words)
    parts = [thing for part in split_at(_BEFORE_DICE, words) for thing in things_in(part)]
    # Coins are one heap, and "a cup and a ball" may be one thing.
    if item_from(words).loose or not all(count_before(part) or item_from(part).loose for part in parts[1:]):
        parts = [words]
    return [_counted(part, total) for part in parts]


def _counted(words: str, total: Callable[[str], str]) -> str:
    """A die that belongs to the thing stays, as in "d8 sword" or "dagger (1d4)"."""
    if before := count_before(words):
        if _is_one_die(before.number) and not is_counted(before.name):
            return words
        return total(before.number) + words.removeprefix(before.number)
    if (after := count_after(words)) and not re.fullmatch(WHOLE, after.number):
        is_marked = re.search(rf"[x×] ?{re.escape(after.number)}\)?$", words)
        is_plural = is_counted(after.name) and not _is_one_die(after.number)
        if is_marked or is_plural or amount_of(after.name)[1] in SUPPLIES:
            return f"{total(after.number)} {after.name}"
    return words


def _is_one_die(dice: str) -> bool:
    """Whether it is written as a weapon's die is, with no number before it."""
    return dice[0] in "dD" and dice[1].isdigit()
