"""Reads a monster's figures from the stat block in a table's row, as in "AC 2 [17], HD 1, hp 4, MV 60'"."""

import re

from msgspec.structs import replace

from tenfoot.dice.inline import DICE, notation, stat_block
from tenfoot.model.amounts.armour import ARMOUR_CLASS, UNARMOURED, armour_class_in
from tenfoot.model.monsters import Monster
from tenfoot.model.party import ascending

_MOST_LEVELS = 40

_GAP = r"[:.=]? ?"
_LEVEL = re.compile(rf"(?i)\b(?:hd|hit dice){_GAP}([0-9]{{1,3}}|[½¼])")
_ARMOUR = re.compile(rf"(?i)\b(?:ac|armou?r class){_GAP}({ARMOUR_CLASS})")
_MOVE = re.compile(rf"(?i)\b(mv|move(?:ment)?|speed){_GAP}([0-9]{{1,3}}) ?(['’′]|f(?:ee)?t)?")
_DAMAGE = re.compile(
    rf"(?i)\b(?:d(?:mg|am|amage)?{_GAP}(?<!\bd)|(?:att?|atk|attacks?)\b[^;]{{0,60}}?(?<!\w))(?P<dice>{DICE})"
)
_FIGURES = {
    "hp": re.compile(rf"(?i)\b(?:hp|hit points){_GAP}([1-9][0-9]{{0,2}})\b|\b([1-9][0-9]{{0,2}}) ?hp\b(?!:? ?[0-9])"),
    "morale": re.compile(rf"(?i)\b(?:ml|morale){_GAP}(1[0-2]|[2-9])\b"),
}


def as_printed(monster: Monster, text: str) -> Monster:
    """The monster, with whatever a stat block in the text says of it."""
    block = text[stat_block(text)]
    if not block:
        return monster
    figures = {name: int(found[1] or found[2]) for name, label in _FIGURES.items() if (found := label.search(block))}
    if (printed := _ARMOUR.search(block)) and (armour := armour_class_in(printed[1])):
        figures["ac"] = armour.figure if armour.sure or armour.figure > UNARMOURED else ascending(armour.figure)
    damage = _DAMAGE.search(block)
    return replace(
        monster,
        level=_level(block) or monster.level,
        figures=monster.figures | figures,
        damage=(notation(damage["dice"]) if damage else "") or monster.damage,
        speed=_speed(block, monster.speed),
    )


def _level(block: str) -> int:
    found = _LEVEL.search(block)
    if not found:
        return 0
    return min(max(int(found[1]), 1), _MOST_LEVELS) if found[1].isdigit() else 1


def _speed(block: str, usual: int) -> int:
    """Feet a turn. A "speed" is feet a round, where 30 is a human's 120, and a small bare move is in tens of feet."""
    found = _MOVE.search(block)
    if not found:
        return usual
    rate = int(found[2])
    if found[1].lower() == "speed":
        return 4 * rate
    return rate if found[3] or rate >= 30 else 10 * rate
