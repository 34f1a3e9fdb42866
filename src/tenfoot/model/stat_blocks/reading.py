"""Makes a monster of a stat block's fields."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.model.monsters import MAX_ATTACKS, Attack, Monster
from tenfoot.model.stat_blocks.armour_class_games import Habits, armour_class_monster
from tenfoot.model.stat_blocks.attacks import Blow, Routine, routine_of, unlabelled_attacks
from tenfoot.model.stat_blocks.finding import Fields, blocks_in
from tenfoot.model.stat_blocks.natures import nature_of
from tenfoot.model.stat_blocks.numbers import AMOUNT, number_appearing
from tenfoot.model.stat_blocks.other_games import kind_of, moods_in, other_monster
from tenfoot.model.stat_blocks.powers import Trait, powers_of, traits_listed
from tenfoot.model.stat_blocks.remarks import remarks_in

MAX_TEXT = 10_000
_LONGEST_FIELD = 400
_NO_HABITS = Habits()
_ACTION = rf"([-+][0-9]{{1,2}}) to hit\b.{{0,80}}?Hit:? [0-9]+ \(({AMOUNT})\)"


def read_block(text: str, habits: Habits = _NO_HABITS) -> Monster | None:
    """The monster of the first stat block in the text, or None if there is no block."""
    block = next(blocks_in(text), None)
    if not block:
        return None
    later_lines = text[block.place.stop :].partition("\n")[2].strip()
    monster = monster_from(block.fields, text[block.place], later_lines[:MAX_TEXT], habits=habits)
    if monster.block == "skill":  # Its moods may be on the same line.
        return replace(monster, moods=moods_in(text[block.place.start :][:MAX_TEXT]))
    return monster


def monster_from(
    fields: Fields,
    printed: str,
    text: str = "",
    traits: Sequence[Trait] = (),
    habits: Habits = _NO_HABITS,
    doubts: list[str] | None = None,
    *,
    name: str = "",
) -> Monster:
    """The monster that has these fields, this description and these named traits. It adds to `doubts`."""
    doubts = [] if doubts is None else doubts
    fields = {field: value[:_LONGEST_FIELD] for field, value in fields.items()}
    kind = kind_of(fields)
    routine = _routine(fields, traits) if kind != "skill" else Routine((), "")
    if kind == "armour class":
        monster = armour_class_monster(fields, habits, routine.blows[0].bonus if routine.blows else None, doubts)
    else:
        monster, routine = other_monster(fields, kind), _one_blow(routine)
    if "special" in fields:
        traits = [*traits_listed(fields["special"]), *traits]
    traits = [*traits, *remarks_in(fields, routine)]
    nature = nature_of(name, fields, traits, text)
    return replace(
        monster,
        damage=_damage(routine.blows),
        attacks=_attacks(routine.blows, doubts),
        number=number_appearing(fields.get("number", "")),
        moods=moods_in(f"{printed}\n{text}") if kind == "skill" else (),
        powers=powers_of(name, routine, traits, text),
        undead=nature.undead,
        silent=nature.silent,
        immune=nature.immune,
        printed=printed[:MAX_TEXT],
        text=text,
    )


def _routine(fields: Fields, traits: Sequence[Trait]) -> Routine:
    attacks, damage = fields.get("attacks") or fields.get("number of attacks", ""), fields.get("damage", "")
    if not attacks and not damage:
        attacks = unlabelled_attacks(fields) or _first_action(traits)
    return routine_of(attacks, damage)


def _first_action(traits: Sequence[Trait]) -> str:
    """The first attack among traits that are written as the fifth edition writes them."""
    for name, words in traits:
        if action := re.search(_ACTION, words):
            return f"{name} {action[1]} ({action[2]})"
    return ""


def _one_blow(routine: Routine) -> Routine:
    """In the games of three scores a monster strikes once with one of its attacks, and d6+d6 keeps the higher die."""
    if not routine.blows:
        return routine
    first, *rest = routine.blows
    damage = re.sub(r"^1?(d[0-9]+)\+1?\1$", r"2\1kh1", first.damage)
    others = [f"or {blow.words.removeprefix('or ')}" for blow in rest] + [routine.others]
    return Routine((first._replace(times=1, damage=damage),), " ".join(others).strip())


def _damage(blows: Sequence[Blow]) -> str:
    if not blows:
        return ""
    return blows[0].damage or ("" if blows[0].times else "0")


def _attacks(blows: Sequence[Blow], doubts: list[str]) -> tuple[Attack, ...]:
    """The attacks, if they come to more than one blow. Each says only how it differs from the first."""
    total = sum(blow.times for blow in blows)
    if total < 2:
        return ()
    if total > MAX_ATTACKS:
        doubts.append(f"only {MAX_ATTACKS} of its {total} attacks are made")
    attacks: list[Attack] = []
    left, first = MAX_ATTACKS, blows[0]
    for blow in blows:
        times = min(blow.times, left)
        left -= times
        damage = "" if blow.damage == first.damage else blow.damage
        attack = Attack(blow.name, times, damage, None if blow.bonus == first.bonus else blow.bonus)
        if attacks and replace(attacks[-1], times=times) == attack:
            attacks[-1] = replace(attack, times=attacks[-1].times + times)
        elif times:
            attacks.append(attack)
    return tuple(attacks)
