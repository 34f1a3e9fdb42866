"""A bestiary as it was read, for `tenfoot monsters show`."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tenfoot.model.monsters import Monster
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.phrasing import figure_name
from tenfoot.views.stat_block import attack_text, power_view, stat_block
from tenfoot.words import capital, count


def monster_data(monster: Monster, rules: Ruleset | None) -> dict[str, Any]:
    """With no rules, its figures are as printed."""
    group, fight = _one(monster), rules.fight if rules else None
    return {
        "name": monster.name,
        "level": group.level if rules else monster.level or monster.challenge or None,
        "speed": monster.speed,
        "damage": (fight.damage_of(group) if fight else monster.damage) or None,
        "figures": fight.figures_for(group) if fight else monster.figures,
        "converted": bool(fight and fight.converts(monster)),
        "weapon": (fight.weapon_of(group) if fight else monster.weapon) or None,
        "hit_dice": monster.hit_dice or None,
        "number": monster.number or None,
        "attacks": [msgspec.structs.asdict(attack) for attack in monster.attacks],
        "powers": [msgspec.structs.asdict(power_view(power)) for power in monster.powers],
        "undead": monster.undead,
        "immune": list(monster.immune),
        "text": monster.text,
        "printed": monster.printed,
    }


def bestiary_text(monsters: Sequence[Monster], rules: Ruleset | None) -> str:
    return "\n".join([*(_line(monster, rules) for monster in monsters), f"{count(len(monsters), 'monster')}."])


def _line(monster: Monster, rules: Ruleset | None) -> str:
    group = _one(monster)
    if rules:
        block = stat_block(rules, group)
        summary = block.summary + (" (converted)" if block.converted else "")
    else:
        figures = (f"{figure_name(name)} {value}" for name, value in monster.figures.items())
        attacks = [*map(attack_text, monster.attacks)] or [monster.damage and f"damage {monster.damage}"]
        summary = ", ".join(filter(None, (*figures, *attacks, monster.weapon, f"{monster.speed} feet a turn")))
    powers = "; ".join(power.name + (" (automatic)" if power.effects else "") for power in monster.powers)
    level = f"level {group.level}{' (a guess)' if group.guessed else ''}"
    return f"{capital(monster.name)}: {level}, {summary}" + (f"\n  {powers}" if powers else "")


def _one(monster: Monster) -> MonsterGroup:
    return MonsterGroup(monster.name, monster, 1, monster.level or monster.challenge or 1, guessed=not monster.level)
