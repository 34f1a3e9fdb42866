"""The words of a row that names monsters, once they have been counted."""

import re
from collections.abc import Iterable

from tenfoot.dice.inline import DICE, has_dice, notation
from tenfoot.model.stat_blocks import find_blocks


def with_numbers(text: str, rolled: Iterable[tuple[str, int]]) -> str:
    """The text with each total in place of the first mention of its dice. All other dice stay as printed."""
    if not has_dice(text):
        return text
    waiting, blocks = [(notation(dice or "1"), total) for dice, total in rolled], find_blocks(text)

    def total_or_dice(found: re.Match[str]) -> str:
        if not any(block.start <= found.start() < block.stop for block in blocks):
            for at, (dice, _) in enumerate(waiting):
                if dice == notation(found[0]):
                    return str(waiting.pop(at)[1])
        return found[0]

    return re.sub(rf"(?<!\w){DICE}", total_or_dice, text)
