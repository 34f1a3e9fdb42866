"""The experience for defeated monsters, which is tallied until the party comes out."""

from tenfoot.dice.notation import parse
from tenfoot.model.events.advancement import MonstersDefeated
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.advancement.rules import MonsterExperience
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import EncounterEnding
from tenfoot.procedures.fights.foes import ROUTED

_WHOLE_HIT_DIE = 8


def tally(ctx: Context, moment: EncounterEnding) -> None:
    encounter, xp = moment.encounter, 0
    for place, group in enumerate(encounter.groups):
        defeated = sum(foe.dead for foe in group.foes) + ROUTED.in_encounter(encounter, place)
        if moment.outcome in ("won", "routed"):
            defeated += group.number
        if defeated:
            xp += defeated * worth(ctx.rules.experience.monsters, group)
    # Characters may be entered before the party comes out, so it is tallied even while all are on paper.
    if xp and ctx.rules.experience.gives_xp(ctx.rules.sheet):
        ctx.emit(MonstersDefeated(xp))


def worth(rule: MonsterExperience, group: MonsterGroup) -> int:
    """The experience for one of them."""
    monster, level = group.monster, max(group.level, 1)
    plain = rule.by_hit_dice[:level][-1]
    if monster.level not in (0, level):  # The referee has changed it, so the stat block no longer speaks for them.
        return plain
    if "xp" in monster.figures:
        return max(0, monster.figures["xp"])
    if not monster.hit_dice:
        return rule.under_one if level == 1 and group.id in rule.small and not monster.block else plain
    dice = parse(monster.hit_dice)
    if level == 1 and dice.bonus <= 0 and dice.bounds()[1] < _WHOLE_HIT_DIE:
        return rule.under_one
    return rule.with_a_plus[level - 1] if dice.bonus > 0 and level <= len(rule.with_a_plus) else plain
