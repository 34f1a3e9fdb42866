"""Decides which dice a table is rolled with."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tenfoot.dice.inline import notation
from tenfoot.dice.notation import MAX_SIDES, one_of, parse
from tenfoot.formats.tables.draft import Draft, Unreadable
from tenfoot.formats.tables.ranges import OPEN, RollRange

REAL_DICE = (4, 6, 8, 10, 12, 20, 30, 100)
MAX_TOTALS = 10_000


@lru_cache(maxsize=64)
def totals_of(dice: str) -> Sequence[int]:
    """Every roll in order, or none if these are not dice for a table."""
    if not notation(dice):
        return ()
    parsed = parse(notation(dice))
    low, high = parsed.bounds()
    return sorted(parsed.totals()) if parsed.terms and -MAX_TOTALS <= low <= high <= MAX_TOTALS else ()


def dice_between(low: int, high: int) -> str:
    if (low, high) == (11, 66):
        return "d66"
    # Only real dice are guessed at: rows that start 2, 3 and 4 are more likely numbers of monsters than 2d2.
    return f"{low}d{high // low}" if low > 1 and high / low in (4, 6, 8, 10, 12, 20) else one_of(high)


def dice_for_list(draft: Draft) -> str:
    """For rows with no numbers: the stated dice if they have a roll for each row, or else an even chance."""
    rows = len(draft.entries)
    if fitting := next((dice for dice in (draft.dice, *draft.hints) if len(totals_of(dice)) == rows), ""):
        return notation(fitting)
    cause = f"{draft.dice} does not have one roll for each row" if draft.dice else "the rows have no numbers"
    draft.note(draft.place, f"{cause}, so each of the {rows} is equally likely.")
    return one_of(rows)


def dice_for_ranges(draft: Draft) -> str:
    spans = [span for entry in draft.entries for span in entry.spans]
    ends = sorted({end for span in spans for end in span if abs(end) != OPEN})
    if stated := next((dice for dice in (draft.dice, *draft.hints) if _fits(dice, spans, ends)), ""):
        return notation(stated)
    guess, runs = _guess(spans, ends), f"the rows run from {ends[0]} to {ends[-1]}"
    if totals := totals_of(draft.dice):
        by_digits = "x10" in guess and ends[-1] == totals[-1]  # A d666 is three dice, as a d66 is two.
        if not ((by_digits or _is_for_another_die(draft, spans, ends)) and _fits(guess, spans, ends)):
            return notation(draft.dice)
    if not totals_of(guess):
        raise Unreadable(draft.place, f"{runs}, which no die of up to {MAX_SIDES:,} sides rolls. Name the dice.")
    cause = f"the dice are given as {draft.dice[:50]}, but" if draft.dice else "no dice are named, and"
    draft.note(draft.place, f"{cause} {runs}, so it is rolled with {guess}.")
    return guess


def _is_for_another_die(draft: Draft, spans: list[RollRange], ends: list[int]) -> bool:
    """Whether the rows past the die's ends show that it is wrongly named, and are not there for a modifier."""
    totals = totals_of(draft.dice)
    low, high = totals[0], totals[-1]
    if draft.modified or (low <= ends[0] and ends[-1] <= high) or any(OPEN in (-a, b) for a, b in spans):
        return False
    whole = any(span.low == low for span in spans) and any(span.high == high for span in spans)
    if whole and max(low - ends[0], ends[-1] - high) <= max(len(totals) // 2, 2):
        return False
    return ends[0] != low or ends[-1] in REAL_DICE


def _fits(dice: str, spans: list[RollRange], ends: list[int]) -> bool:
    totals = totals_of(dice)
    if not totals or not set(ends) <= set(totals):
        return False
    return min(span.low for span in spans) <= totals[0] and max(span.high for span in spans) >= totals[-1]


def _guess(spans: list[RollRange], ends: list[int]) -> str:
    low, high = ends[0], ends[-1]
    digits = re.fullmatch(r"([3468])\1\1?", str(high))
    if digits and set(str(low)) == {"1"} and all(_on_digit_dice(end, high) for end in ends):
        places = reversed(range(len(str(high))))
        return "d66" if high == 66 else "+".join(f"d{digits[1]}x{10**at}" if at else f"d{digits[1]}" for at in places)
    if low == 0 and high + 1 in (*REAL_DICE, MAX_SIDES):
        return f"d{high + 1}-1"
    below, above = any(span.low == -OPEN for span in spans), any(span.high == OPEN for span in spans)
    if below and above and low + high in (14, 21):  # The ends mirror each other on a curve.
        return "2d6" if low + high == 14 else "3d6"
    if above and low in (2, 3) and not below:
        return f"{low}d{next((sides for sides in REAL_DICE if low * sides >= high), high)}"
    if above:
        return f"d{next((sides for sides in REAL_DICE if sides >= high), high)}"
    return dice_between(1 if below and (low, high) not in ((2, 12), (3, 18)) else low, high)


def _on_digit_dice(roll: int, top: int) -> bool:
    return len(str(roll)) == len(str(top)) and all("1" <= digit <= str(top)[0] for digit in str(roll))
