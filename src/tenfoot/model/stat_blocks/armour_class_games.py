"""Reads the figures of the games that have an armour class: B/X, Basic Fantasy, OD&D, Shadowdark and their kin."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tenfoot.model.amounts.armour import ARMOUR_CLASS, LOWEST_ASCENDING, UNARMOURED, armour_class_in
from tenfoot.model.monsters import MAX_LEVEL, Monster
from tenfoot.model.party import ascending
from tenfoot.model.stat_blocks.finding import Fields
from tenfoot.model.stat_blocks.hit_dice import HitDice, attack_bonus, hit_dice_in
from tenfoot.model.stat_blocks.movement import Rate, feet_a_turn, in_bands
from tenfoot.model.stat_blocks.numbers import AMOUNT, dice_of, whole_number

_WORN = {"plate": 16, "chain|mail": 14, "leather": 12, "unarmou?red|none|no armou?r": 10}
_BELIEVABLE = {"ac": range(1, 41), "hp": range(1, 10_000), "morale": range(2, 13), "attack": range(-10, 41)}
_BESIDE_HIT_DICE = r"(?i)(?<![\w/-])([0-9]{1,4})(?: ?/ ?[0-9]{1,4}){0,12} ?(?:hp|hit points?)\b( per h)?"
_USUAL_DICE = r"(?:1d[1-7]|[0-9]*d(?:4|6|8|10|12|20))(?:[-+][0-9]+)?|"
_CALLED = {"ac": "armour class", "morale": "morale", "hd": "level", "move": "movement"}
_IN_ANY_GAME = {"hp", "attacks", "damage"}
"""A block with no more than these does not show its game, so every game uses it as printed."""
_USUAL_SPEED = Monster().speed


class Habits(NamedTuple):
    """What a whole book shows of its figures, which one block may not."""

    counts_up: bool = False
    rate: Rate = ""


def armour_class_monster(fields: Fields, habits: Habits, bonus: int | None, doubts: list[str]) -> Monster:
    """`bonus` is that of its first attack, if one is printed there."""
    hit_dice = hit_dice_in(fields.get("hd", ""))
    level = hit_dice.level if hit_dice else whole_number(fields.get("level", ""))
    armour, only_up = _armour_class(fields, habits)
    figures = {
        "ac": armour,
        "hp": _hit_points(fields, level or 1),
        "morale": whole_number(fields.get("morale", "")),
        "attack": _attack(fields, bonus, hit_dice, level),
        "xp": whole_number(fields.get("xp") or fields.get("challenge and xp", "").partition("/")[2]),
    }
    move = fields.get("move") or fields.get("speed", "")
    rate = habits.rate or ("feet a round" if is_basic_fantasy(fields, only_up) else "")
    speed = feet_a_turn(move, rate, speed="move" not in fields, ascending=only_up)
    for name, figure in figures.items():
        if figure is not None and name in _BELIEVABLE and figure not in _BELIEVABLE[name]:
            figures[name] = None
    read = {"ac": figures["ac"], "morale": figures["morale"], "hd": hit_dice, "move": speed}
    for field, called in _CALLED.items():
        if read[field] is None and fields.get(field):
            doubts.append(f'its {called} "{fields[field][:40]}" was not understood')
    doubts += _doubts_of_level(level or 0, hit_dice)
    return Monster(
        block="" if fields.keys() <= _IN_ANY_GAME else "armour class",
        level=0 if level is None else min(max(level, 1), MAX_LEVEL),
        challenge=_challenge(fields.get("challenge", "")),
        figures={name: figure for name, figure in figures.items() if figure is not None},
        speed=_USUAL_SPEED if speed is None else speed,
        speed_stated=speed == _USUAL_SPEED,
        hit_dice=_dice_for_hit_points(fields, hit_dice),
        special=bool(hit_dice and hit_dice.starred),
    )


def _doubts_of_level(level: int, hit_dice: HitDice | None) -> Iterator[str]:
    if hit_dice and hit_dice.has_sizes:
        yield "it comes in several sizes, and only the first was read"
    if hit_dice and not re.fullmatch(_USUAL_DICE, hit_dice.dice):
        yield f"its hit dice of {hit_dice.dice} may be a slip"
    if level > MAX_LEVEL:
        yield f"its level of {level} is taken as {MAX_LEVEL}, the highest"


def _armour_class(fields: Fields, habits: Habits) -> tuple[int | None, bool]:
    """It, counted upwards, and whether it was printed only that way."""
    if "aac" in fields:
        return whole_number(fields["aac"]), "ac" not in fields
    value = fields.get("ac") or fields.get("armour", "")
    printed = re.match(ARMOUR_CLASS, value.replace("–", "-"))
    armour = armour_class_in(printed[0]) if printed else None
    if not armour:
        return _worn(value.partition(",")[0].lower()), False
    if armour.sure:
        return armour.figure, False
    newer_game = "hd" not in fields and ("level" in fields or "challenge" in fields or in_bands(fields.get("move", "")))
    if armour.figure > UNARMOURED or newer_game or (habits.counts_up and armour.figure >= LOWEST_ASCENDING):
        return armour.figure, True
    return ascending(armour.figure), False


def _worn(words: str) -> int | None:
    figure = next((figure for kind, figure in _WORN.items() if re.search(kind, words)), None)
    return figure + 1 if figure and "shield" in words else figure


def is_basic_fantasy(fields: Fields, only_up: bool) -> bool:
    if re.search(r"(?i)bfrpg|basic fantasy", fields.get("game", "")):
        return True
    return only_up and ("number of attacks" in fields or "save as" in fields)


def moves_by_the_round(blocks: list[Fields]) -> Literal["yes", "perhaps", "no"]:
    """Whether a table's blocks, taken together, show that movement is in feet a round, as in Basic Fantasy."""
    moving = [fields for fields in blocks if feet_a_turn(fields.get("move", ""))]
    speeds = [feet_a_turn(fields["move"], "feet a round") or 0 for fields in moving]
    for fields, speed in zip(moving, speeds, strict=True):
        if "hd" not in fields or not _armour_class(fields, Habits())[1] or speed == feet_a_turn(fields["move"]):
            return "no"
    if all(is_basic_fantasy(fields, only_up=True) for fields in moving):
        return "no"  # Each block shows it for itself.
    # Rates for a turn go up in thirties, and most are over 60.
    if any(speed % (3 * 30) for speed in speeds) or any(is_basic_fantasy(fields, only_up=True) for fields in moving):
        return "yes"
    return "perhaps" if max(speeds) <= 3 * 60 else "no"


def _hit_points(fields: Fields, level: int) -> int | None:
    """From "hp 9" or "HP 2d8 (9)", or else from "HD 2 (9hp)"."""
    if "hp" in fields:
        average = re.match(rf"{AMOUNT} ?\(([0-9]{{1,4}})\)", fields["hp"])
        return int(average[1]) if average else whole_number(fields["hp"])
    found = re.search(_BESIDE_HIT_DICE, fields.get("hd", ""))
    return int(found[1]) * (level if found[2] else 1) if found else None


def _dice_for_hit_points(fields: Fields, hit_dice: HitDice | None) -> str:
    if hit_dice:
        aside = re.search(rf"(?i)\(({AMOUNT}) ?h", fields["hd"])
        return dice_of(aside[1]) if aside else hit_dice.dice
    dice = re.match(rf"(?:[0-9]{{1,4}} ?\()?({AMOUNT})", fields.get("hp", ""))
    return dice_of(dice[1]) if dice else ""


def _attack(fields: Fields, bonus: int | None, hit_dice: HitDice | None, level: int | None) -> int | None:
    thac0 = fields.get("thac0", "")
    if given := re.match(r"[0-9]{1,2} ?[\[(]([-−–+]?[0-9]{1,2})[\])]", thac0):
        return whole_number(given[1])
    if (needed := whole_number(thac0)) is not None:
        return ascending(needed)
    if (stated := whole_number(fields.get("bonus", ""))) is not None:
        return stated
    if beside_hit_dice := re.search(r"\(\+([0-9]{1,2})\)", fields.get("hd", "")):
        return int(beside_hit_dice[1])
    if bonus is not None:
        return bonus
    if hit_dice:
        return hit_dice.attack
    return attack_bonus(level) if level else None


def _challenge(value: str) -> int:
    rating = whole_number(value)
    return 0 if rating is None else min(max(rating, 1), MAX_LEVEL)
