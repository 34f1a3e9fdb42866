"""Reading a table's result aloud, with the dice in its words rolled."""

from tenfoot.dice.inline import has_dice, with_dice_rolled
from tenfoot.model.party import Character
from tenfoot.model.stat_blocks import find_blocks
from tenfoot.procedures.core.context import Context, RollReason, text_of


def words_from(ctx: Context, table: str, reason: RollReason) -> str:
    """Roll on one of the ruleset's tables, and give what it says."""
    return filled_in(ctx, text_of(ctx.consult(ctx.rules.tables[table.lower()], reason)), reason)


def filled_in(ctx: Context, text: str, reason: RollReason, who: Character | None = None) -> str:
    """The text with totals for its dice, except those of a stat block."""
    if not has_dice(text):  # As most texts do not.
        return text
    inside = RollReason("amount", reason.rule, reason.secret)
    # The total changes only words, so to exact odds every one is alike.
    return with_dice_rolled(text, lambda dice: ctx.roll(dice, inside, who, bucket=lambda _: None), find_blocks(text))
