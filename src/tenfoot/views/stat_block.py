"""A monster's stat block under the rules in force, for the referee."""

import re

from msgspec import Struct

from tenfoot.model.amounts.armour import ARMOUR_CLASS, ArmourClass, armour_class_in
from tenfoot.model.effects import name_of
from tenfoot.model.monsters import Attack, Monster, Power
from tenfoot.model.party import ascending
from tenfoot.model.state import MonsterGroup
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.party.armour_class import descending
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.views.phrasing import figure_name
from tenfoot.words import listing, sentence


class AttackView(Struct, frozen=True):
    name: str
    times: int
    damage: str
    bonus: int | None


class PowerView(Struct, frozen=True):
    name: str
    text: str
    automatic: bool
    """Whether Tenfoot applies it. If not, it is the referee's to run."""


class StatBlock(Struct, frozen=True):
    summary: str
    """Its figures, attacks and speed in one line. The level is left out."""
    converted: bool
    """Whether its figures were worked out from those of another kind of game."""
    attacks: list[AttackView]
    powers: list[PowerView]
    undead: bool
    immune: list[str]
    text: str
    printed: str

    @property
    def warnings(self) -> list[str]:
        """A few words on each thing that the referee should know before a fight."""
        return [*([f"immune to {listing(self.immune)}"] if self.immune else []), *(one.name for one in self.powers)]

    @property
    def notes(self) -> list[str]:
        """Sentences on what it is, and what it does."""
        kinds = ["undead"] if self.undead else []
        kinds += [f"immune to {listing(self.immune)}"] if self.immune else []
        powers = (f"{power.name}: {power.text}" if power.text else power.name for power in self.powers)
        return [sentence(words) for words in (", ".join(kinds), *powers, self.text) if words]


def stat_block_in_play(now: Situation, group: MonsterGroup) -> StatBlock:
    """Its armour class is given both ways if the table, or its own book, counts downwards."""
    upwards = now.rules.fight.figures_for(group).get("ac")
    if upwards is not None and _is_written_downwards(group.monster, ascending(upwards)):
        return stat_block(now.rules, group, ascending(upwards))
    return stat_block(now.rules, group, descending(now, upwards))


def _is_written_downwards(monster: Monster, figure: int) -> bool:
    """A stat block's lone figure is turned upwards as it is read, so only its own words still show it."""
    found = re.search(rf"(?i)\b(?:AC|armou?r class)\W{{0,3}}?({ARMOUR_CLASS})", monster.printed)
    printed = armour_class_in(found[1]) if found else None
    return monster.figures.get("dac") == figure or printed == ArmourClass(figure, sure=False)


def stat_block(rules: Ruleset, group: MonsterGroup, descending_ac: int | None = None) -> StatBlock:
    rule, monster = rules.fight, group.monster
    # A monster may carry figures for other games too.
    wanted = {name for row in rule.levels for name in row.figures} | {rules.sheet.health}
    figures = [_figure(name, value, descending_ac) for name, value in rule.figures_for(group).items() if name in wanted]
    attacks = rule.attacks_of(group)
    return StatBlock(
        summary=", ".join([*figures, *filter(None, map(attack_text, attacks)), f"{monster.speed} feet a turn"]),
        converted=rule.converts(monster),
        attacks=[AttackView(one.name, one.times, one.damage, one.bonus) for one in attacks],
        powers=list(map(power_view, monster.powers)),
        undead=monster.undead,
        immune=list(monster.immune),
        text=monster.text,
        printed=monster.printed,
    )


def attack_text(attack: Attack) -> str:
    times = f"{attack.times} ×" if attack.times > 1 else ""
    bonus = "" if attack.bonus is None else f"{attack.bonus:+}"
    damage = "" if attack.damage == "0" else attack.damage
    return " ".join(filter(None, (times, attack.name or (damage and "damage"), bonus, damage)))


def power_view(power: Power) -> PowerView:
    return PowerView(power.name, _power_text(power), bool(power.effects))


def _figure(name: str, value: int, descending_ac: int | None) -> str:
    if name == "ac" and descending_ac is not None:
        return f"AC {descending_ac} [{value}]"
    return f"{figure_name(name)} {value:+}" if name == "attack" else f"{figure_name(name)} {value}"


def _power_text(power: Power) -> str:
    if power.text or not power.effects:
        return power.text
    chance = f", {power.chance}-in-6" if power.chance < 6 else ""
    return f"{listing(map(name_of, power.effects))}, on {power.on}{chance}"
