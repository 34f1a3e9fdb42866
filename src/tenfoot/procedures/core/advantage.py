"""Rolls against a target that may have advantage or disadvantage."""

from collections.abc import Sequence

from tenfoot.dice.notation import parse
from tenfoot.model.advantage import Advantage, Sway
from tenfoot.model.events.table import Modifier
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import Context, RollReason


def on_balance(sways: Sequence[Sway]) -> Advantage:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    given = {advantage for _, advantage in sways}
    return given.pop() if len(given) == 1 else "neither"


def sways_in_words(sways: Sequence[Sway]) -> list[str]:
    return [f"{advantage} from {cause}" if cause else advantage for cause, advantage in sways]


def with_sways(modifiers: Sequence[Modifier], sways: Sequence[Sway]) -> list[Modifier]:
    """For the log, in which they stand as modifiers that add nothing."""
    return [*modifiers, *((words, 0) for words in sways_in_words(sways))]


def kept_die(sides: int, sways: Sequence[Sway], *, over: bool) -> str:
    """A single die is rolled twice as one throw, so that a table which rolls its own is asked once."""
    advantage = on_balance(sways)
    if advantage == "neither":
        return f"d{sides}"
    return f"2d{sides}kh1" if over == (advantage == "advantage") else f"2d{sides}kl1"


def reaches(
    ctx: Context,
    dice: str,
    target: int,
    reason: RollReason,
    who: Character,
    modifiers: Sequence[Modifier],
    sways: Sequence[Sway],
    *,
    over: bool,
) -> bool:
    """Whether the dice come at or over the target, or else at or under it."""
    roll = ctx.over if over else ctx.under
    if not sways:
        return roll(dice, target, reason, who, modifiers)
    advantage, sides, modifiers = on_balance(sways), parse(dice).one_die, with_sways(modifiers, sways)
    if sides or advantage == "neither":
        return roll(kept_die(sides, sways, over=over) if sides else dice, target, reason, who, modifiers)
    both = [roll(dice, target, reason, who, modifiers) for _ in range(2)]
    return any(both) if advantage == "advantage" else all(both)
