"""Gaining a level."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tenfoot.model.events.advancement import LevelGained
from tenfoot.model.party import Character
from tenfoot.model.state.advancement import Rise
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import settings_within
from tenfoot.procedures.core.situation import Rules

_HIT_DIE = RollReason("hp", "xp.level", scenery=True)


def is_due(rules: Rules, who: Character) -> bool:
    needed = rules.experience.needed(who, who.level + 1)
    return needed is not None and rules.experience.xp_of(who) >= needed


def gain_those_due(ctx: Context, who: Character, most: int | None = None) -> None:
    began_at = who.level
    while is_due(ctx.rules, who) and (most is None or who.level < began_at + most):
        _gain(ctx, who)


def bring_to(ctx: Context, who: Character, level: int) -> None:
    """Up a level at a time, as far as their class goes, or down with their health in proportion to their hit dice."""
    rule, before = ctx.rules.experience, who.copy()
    while who.level < level and rule.needed(who, who.level + 1) is not None:
        _gain(ctx, who)
    if level < who.level:
        sheet, most, lost = ctx.rules.sheet, max(rule.hit_dice_to, 1), Counter[str]()
        for each in range(level + 1, who.level + 1):
            lost.subtract(sheet.gains_for_a_level(ctx, who, each, _HIT_DIE))
        full = who.figures[f"max_{sheet.health}"]
        lost[sheet.health] = max(1, round(full * min(level, most) / min(who.level, most))) - full
        _move(ctx, who, level, lost)
    rule.follow_level(before, who)


def _gain(ctx: Context, who: Character) -> None:
    _move(ctx, who, who.level + 1, ctx.rules.sheet.gains_for_a_level(ctx, who, who.level + 1, _HIT_DIE))


def _move(ctx: Context, who: Character, level: int, gains: Mapping[str, int]) -> None:
    """A figure that is written on the sheet moves as far as the class's own does, and so keeps any bonus."""
    rises = [Rise("level", who.level, level)]
    for name, gain in gains.items():
        whole = f"max_{name}" if ctx.rules.sheet.knows(f"max_{name}") else name
        was = who.figures.get(whole, 0)
        rises.append(Rise(whole, was, was + gain))
    had, has = usual_figures(ctx.rules, who, who.level), usual_figures(ctx.rules, who, level)
    for name, usual in has.items():
        was = who.figures.get(name, had[name])
        # A sheet that leaves out its attack bonus is given 0, whatever its level.
        rises.append(Rise(name, was, usual if name == "attack" and not was else was + usual - had[name]))
    rises = [rise for rise in rises if rise.now != rise.was]
    ctx.emit(LevelGained(who.who, level, _written(ctx.rules, who, rises), tuple(rises)))


def usual_figures(rules: Rules, who: Character, level: int) -> dict[str, int]:
    """What their class has at a level. Where two sections give a figure, the earlier one counts."""
    if not rules.sheet.levels_by_class:
        return {}
    plain = replace(who, figures={"level": level})
    figures: dict[str, int] = {}
    for _, section in rules.procedures():
        for _, part in settings_within(section):
            figures |= {name: value for name, value in part.by_level(plain).items() if name not in figures}
    return figures


def _written(rules: Rules, who: Character, rises: list[Rise]) -> dict[str, int]:
    """The figures to write on the sheet. What is left of a whole, such as hit points, rises with it."""
    figures: dict[str, int] = {}
    for rise in rises:
        part = rise.figure.removeprefix("max_")
        if part != rise.figure:
            figures |= {rise.figure: rise.now, part: max(0, who.figures.get(part, rise.was) + rise.now - rise.was)}
        elif rise.figure in who.figures or not rules.sheet.levels_by_class:
            figures[rise.figure] = rise.now
    return figures
