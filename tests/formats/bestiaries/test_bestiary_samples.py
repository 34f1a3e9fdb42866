"""Real bestiaries, read where they lie. The figures below were model-labelled from the sources' own text."""

import re
from functools import cache

import pytest
from msgspec import to_builtins
from support import SHARED, needs_shared

from tenfoot.formats.bestiaries import read_bestiary
from tenfoot.formats.schema import Checker, shape_of
from tenfoot.model.monsters import Monster

pytestmark = needs_shared

FOLDER = SHARED / "samples" / "bestiaries"
ONE_FOR_EACH = {
    "basic-fantasy.txt": r"^Armor Class:",
    "cairn-goblin.md": r"^# ",
    "fvtt-ose-monsters.db": r'^\{"_id"',
    "obsidian-statblock.md": r"^```statblock",
    "odnd.csv": r"^(?!Monster,)\w",
    "ose-ghoul.md": r"^# ",
    "shadowdark.md": r"^## ",
}
# Name, level, ascending armour class, hit points, morale, attack bonus, feet a turn, first damage, blows a round.
FIGURES = {
    "basic-fantasy.txt": [
        ("Falcon", 1, 11, None, 8, 0, 30, "1d4", 3),
        ("Fish, Giant Barracuda", 5, 16, None, 8, 4, 180, "2d6", 1),
        ("Fish, Huge Barracuda", 9, 15, None, 10, 8, 180, "2d8+1", 1),
        ("Fish, Giant Bass", 2, 13, None, 8, 1, 120, "1d6", 1),
        ("Fish, Giant Catfish", 8, 16, None, 8, 7, 90, "2d8", 3),
        ("Fish, Giant Piranha", 4, 15, None, 7, 3, 150, "1d8", 1),
        ("Fly, Giant", 2, 14, None, 8, 1, 90, "1d8", 1),
        ("Frog, Giant (and Toad, Giant)", 2, 13, None, 6, 1, 90, "1d4+1", 1),
        ("Gargoyle", 4, 15, None, 11, 3, 90, "1d4", 4),
        ("Ghost", 10, 20, None, 10, 9, 90, "1d8", 1),
        ("Ghoul", 2, 14, None, 9, 1, 90, "1d4", 3),
        ("Ghast", 2, 15, None, 9, 1, 90, "1d4", 3),
        ("Giant, Cloud", 12, 19, None, 10, 10, 60, "6d6", 1),
        ("Golem, Bone", 8, 19, None, 12, 7, 120, "1d6", 4),
        ("Golem, Bronze", 20, 20, None, 12, 13, 240, "3d10", 1),
    ],
    "cairn-goblin.md": [("Goblin", 1, None, 4, None, None, 120, "d6", 1)],
    "obsidian-statblock.md": [("Ghoul", 2, 14, 9, 9, 2, 90, "1d4", 3)],
    "ose-ghoul.md": [("Ghoul", 2, 13, 9, 9, 1, 90, "1d3", 3)],
    "odnd.csv": [
        ("Rat", 1, 12, None, None, 0, 150, "1", 1),
        ("Giant Centipede", 1, 10, None, None, 0, 150, "0", 1),
        ("Giant Fire Beetle", 1, 15, None, None, 0, 90, "1d6", 1),
        ("Giant Eel", 1, 12, None, None, 1, 0, "1d6+2", 1),
        ("Giant Octopus", 4, 12, None, None, 3, 30, "1d3", 8),
        ("Giant Slug", 12, 11, None, None, 9, 60, "1d6+1", 1),
        ("Large Sea Monster", 40, 15, None, None, 14, 30, "5d6", 1),
        ("Piercer", 2, 16, None, None, 1, 10, "2d6", 1),
        ("Carrion Crawler", 3, 12, None, None, 3, 120, "0", 8),
        ("Shambling Mound", 8, 19, None, None, 7, 60, "1d6+2", 2),
        ("Rakshasa", 7, 23, None, None, 6, 120, "1d6", 2),
        ("Pegasus", 2, 13, None, None, 2, 240, "1d6", 2),
        ("Troll", 6, 15, None, None, 6, 120, "1d6", 2),
        ("Djinni", 7, 14, None, None, 7, 90, "2d6-1", 1),
        ("Small Air Elemental", 8, 17, None, None, 7, 360, "1d6", 1),
        ("Will-O-Wisp", 9, 27, None, None, 7, 180, "2d6", 1),
    ],
    "shadowdark.md": [
        ("Aboleth", 8, 16, 39, None, 5, 120, "1d8", 2),
        ("Angel, Principi", 11, 16, 53, None, 9, 240, "1d10", 3),
        ("Angel, Seraph", 3, 14, 14, None, 3, 120, "1d8", 2),
        ("Apprentice", 1, 11, 3, None, 1, 120, "1d4", 1),
        ("Archdevil", 16, 19, 76, None, 10, 360, "3d10", 4),
        ("Archmage", 10, 12, 44, None, 7, 120, "", 2),
        ("Azer", 3, 15, 15, None, 3, 120, "1d10", 2),
        ("Beastman", 1, 12, 5, None, 2, 120, "1d6+1", 1),
        ("Black Pudding", 6, 9, 30, None, 4, 120, "2d6", 3),
        ("Chimera", 10, 16, 49, None, 7, 240, "2d8", 4),
        ("Dragon, Sea", 16, 17, 76, None, 10, 240, "2d10", 4),
        ("Frog, Giant", 2, 12, 10, None, 2, 120, "1d6", 1),
        ("Gibbering Mouther", 4, 8, 21, None, 3, 120, "1d8", 2),
        ("Hydra", 10, 15, 55, None, 6, 120, "1d8", 1),
        ("Obe-Ixx of Azarumme", 16, 18, 76, None, 11, 120, "1d12+2", 5),
        ("Spider", 1, 11, 1, None, 1, 120, "1", 2),
        ("Wyvern", 8, 15, 37, None, 6, 240, "1d8", 3),
    ],
    "fvtt-ose-monsters.db": [
        ("Basilisk", 6, 15, 28, 9, 6, 60, "1d10", 1),
        ("Lycanthrope, Wererat", 3, 12, 13, 8, 2, 120, "1d4", 1),
        ("Whale, Sperm Whale", 36, 13, 162, 7, 14, 180, "3d20", 1),
        ("Snake, Spitting Cobra", 1, 12, 4, 7, 0, 90, "1d3", 1),
        ("Vampire (9HD)", 9, 17, 40, 11, 7, 120, "1d10", 1),
        ("Normal Human", 1, 10, 2, 6, -1, 120, "1d6", 1),
        ("Weasel, Giant", 4, 12, 22, 8, 4, 150, "2d4", 1),
        ("Bear, Polar", 6, 13, 27, 8, 5, 120, "1d6", 3),
        ("Green Slime", 2, None, 9, 12, 0, 3, "", 1),
        ("Giant, Cloud", 12, 15, 57, 10, 9, 120, "6d6", 1),
        ("Dragon, Black", 7, 17, 31, 8, 6, 90, "1d4+1", 3),
        ("Elemental, Earth (Intermediate)", 12, 19, 54, 10, 9, 60, "2d8", 1),
        ("Scorpion, Giant", 4, 17, 18, 11, 3, 150, "1d10", 3),
        ("Hydra (12 Heads)", 12, 14, 96, 9, 9, 120, "1d10", 12),
        ("Elephant", 9, 14, 40, 8, 7, 120, "2d4", 2),
        ("Killer Bee", 1, 12, 2, 9, 0, 150, "1d3", 1),
        ("Ghoul", 2, 13, 9, 9, 1, 90, "1d3", 3),
    ],
}


@cache
def monsters(file):
    return read_bestiary(FOLDER / file).monsters


def named(file, name):
    return next(one for one in monsters(file) if one.name == name)


@pytest.mark.parametrize("file", ONE_FOR_EACH)
def test_every_monster_is_read_and_is_sound(file):
    source = (FOLDER / file).read_text(encoding="utf-8")
    assert len(monsters(file)) == len(re.findall(ONE_FOR_EACH[file], source, re.MULTILINE))
    checker = Checker({})
    for one in monsters(file):
        checker.clean(shape_of(Monster), to_builtins(one), (one.name,))
        assert all([one.level, one.printed, one.block, not one.name.isupper()])
        assert 7 <= one.figures.get("ac", 10) <= 27
        assert one.speed <= 480
        assert one.figures.get("hp", 1) <= 9 * one.level
    assert checker.mistakes == []


@pytest.mark.parametrize("file", FIGURES)
def test_figures_agree_with_the_source(file):
    for name, *figures in FIGURES[file]:
        one = named(file, name)
        printed = map(one.figures.get, ("ac", "hp", "morale", "attack"))
        blows = sum(attack.times for attack in one.attacks) or 1
        assert [name, one.level, *printed, one.speed, one.damage, blows] == [name, *figures]


@pytest.mark.parametrize(
    ("file", "turns"),
    [
        ("basic-fantasy.txt", "2d8"),
        ("obsidian-statblock.md", "2d8"),
        ("ose-ghoul.md", "2d4"),
        ("fvtt-ose-monsters.db", "2d4"),
    ],
)
def test_a_ghoul_is_a_ghoul_in_any_format(file, turns):
    ghoul = named(file, "Ghoul")
    assert (ghoul.undead, ghoul.number) == (True, "1d6")
    assert [(effect.turns, effect.spares) for power in ghoul.powers for effect in power.effects] == [(turns, "elf")]


@pytest.mark.parametrize("file", ["basic-fantasy.txt", "ose-ghoul.md", "shadowdark.md"])
def test_no_word_is_lost(file):
    def words(text):
        return set(re.findall(r"[^\W_]+", text.lower()))

    kept = (
        f"{one.name} {one.printed} {one.text} {' '.join(f'{power.name} {power.text}' for power in one.powers)}"
        for one in monsters(file)
    )
    assert words((FOLDER / file).read_text(encoding="utf-8")) - words(" ".join(kept)) <= {"bestiary"}
