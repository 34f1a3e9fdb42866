"""What is said of a monster becomes effects only when they say all of it."""

import pytest

from tenfoot.formats.bestiaries import parse_bestiary
from tenfoot.model.effects import AlarmEffect, FleeEffect, HarmEffect, ParalyseEffect, SummonEffect, SurpriseEffect

BITE = "1 × bite (1d6)"
DEADLY = HarmEffect(kind="poison", defence="avoids", deadly=True)


def newt(words, attacks=BITE):
    return parse_bestiary("newt.md", f"# Newt\n\nAC 7, HD 2, Att {attacks}\n\n{words}".encode()).monsters[0]


@pytest.mark.parametrize(
    ("words", "on", "chance", "effect"),
    [
        ("**Poison:** Causes death (save vs poison).", "hit", 6, DEADLY),
        ("**Venom:** DC 12 CON or take 2d4 damage.", "hit", 6, HarmEffect("2d4", kind="poison", defence="avoids")),
        ("**Paralysis:** For 2d4 turns (save). Elves are immune.", "hit", 6, ParalyseEffect("2d4", spares="elf")),
        ("Those bitten must save vs. Paralysis or be paralyzed for 3 turns.", "hit", 6, ParalyseEffect("3")),
        ("**Surprise:** On a 1–4, being so flat.", "encounter", 4, SurpriseEffect()),
        ("They are quiet, surprising on 1-3 on 1d6.", "encounter", 3, SurpriseEffect()),
        ("A newt's bite causes paralysis for 3 turns.", "hit", 6, ParalyseEffect("3")),
        ("Those bitten by a newt must save vs. Poison or die.", "hit", 6, DEADLY),
        ("**Flat:** Newts surprise others on a 1-3.", "encounter", 3, SurpriseEffect()),
        ("The newt flees when wounded.", "hurt", 6, FleeEffect()),
        ("**Timid:** Flees when wounded.", "hurt", 6, FleeEffect()),
        ("It calls for help on sight.", "encounter", 6, AlarmEffect()),
        ("**Brood:** Summons 1d4 young newts when first hurt.", "hurt", 6, SummonEffect("young newt", "1d4")),
    ],
)
def test_a_power_that_effects_can_say(words, on, chance, effect):
    [power] = newt(words).powers
    assert (power.on, power.chance, power.effects) == (on, chance, (effect,))


@pytest.mark.parametrize(
    "words",
    [
        "Poison: Causes death in 1d4 turns (save versus poison).",
        "Poison: Causes death (save versus poison with a +2 bonus).",
        "Poison: Whoever eats it must save or die.",
        "Poison Breath: DC 15 CON or 3d8 damage.",
        "Paralysis: DC 12 CON or paralyzed 1d4 rounds.",
        "Surprise: On a 1–4, in woodland.",
        "Alert: It is surprised only on a 1-2.",
        "Timid: Its prey flees when wounded.",
        "Timid: The victim flees when wounded.",
        "Minions: They flee when wounded.",
        "Bold: Never calls for help on sight.",
        "Surprise: Is surprised on a 1-4.",
        "Surprise: 3-in-6 chance of being surprised.",
        "Surprise: Never surprises on a 1-4.",
        "Deaf: The party surprises it on a 1-4.",
        "Poison: It must save or die.",
        "Poison: Those bitten by its pet snake must save or die.",
        "Paralysis: Sunlight paralyses it for 2 turns.",
        "Paralysis: The newt is paralysed for 2 turns by a bell.",
        "Paralysis: Its bite does not cause paralysis for 2 turns.",
    ],
)
def test_any_doubt_leaves_a_power_as_its_words(words):
    [power] = newt(words).powers
    assert (f"{power.name}: {power.text}", power.effects) == (words, ())


@pytest.mark.parametrize(
    ("attacks", "followed"),
    [
        ("2 × claw (1d4), 1 × sting (1d4 + poison)", ["sting"]),
        ("1 × bite (1d4 + poison), 1 × sting (1d4 + poison)", [""]),
        ("2 × claw (1d4), 1 × sting (1d4)", []),
        ("1 × sword (1d8) or 1 × dart (1d3 + poison)", []),
    ],
)
def test_a_power_follows_only_the_attack_that_has_it(attacks, followed):
    powers = newt("Poison: Save or die.", attacks).powers
    assert [power.attack for power in powers if power.effects == (DEADLY,)] == followed


def test_what_an_attack_does_besides_damage_is_kept():
    assert [(power.name, power.effects) for power in newt("", "1 × bite (1d6 + poison)").powers] == [("Poison", ())]


@pytest.mark.parametrize(
    ("words", "undead", "immune"),
    [
        ("**Undead:** Makes no noise. Immune to poison.", True, ("poison",)),
        ("A damp, undead amphibian. Only harmed by silver or magic.", True, ("ordinary weapons",)),
        ("It hunts undead. It can only be hit by magical weapons.", False, ("ordinary weapons", "silver weapons")),
        ("Though bony, they are not undead and cannot be turned.", False, ("turning",)),
        ("Newts are undead, and as such are immune to sleep and poison.", True, ("poison",)),
        ("Like all undead, they are cold.", True, ()),
        ("**Greater Undead:** Needs magic weapons to hit.", True, ("ordinary weapons", "silver weapons")),
        ("Special: swims, only hit by silver", False, ("ordinary weapons",)),
        ("**Turn Undead:** As a cleric. Immune to most poisons.", False, ()),
    ],
)
def test_undead_and_immunities(words, undead, immune):
    monster = newt(words)
    assert (monster.undead, monster.silent, monster.immune) == (undead, undead, immune)


@pytest.mark.parametrize(
    "words",
    [
        "Hunts undead. Carries silver weapons, since its prey can only be harmed by silver or magic.",
        "**Not undead:** Despite appearances, it is not undead and can be harmed by normal weapons.",
        "**Undead:** No.",
        "**Sense Undead:** Within 60 feet.",
        "Undead fear it.",
        "An undead horse carries it.",
        "A priest who destroys undead.",
        "It is an undead hunter.",
        "Its servants are undead, and are immune to poison. Like all undead, its servants are cold.",
        "Wolves can only be harmed by silver. Newt hunters are immune to poison.",
        "It keeps wights, which can only be harmed by silver.",
        "It is not immune to poison. Immune to fire and spits poison.",
        "Immune to poison while it sleeps.",
        "Only harmed by non-magical weapons. Uses magic to hit distant foes.",
        "**Minions:** Immune to poison.",
        "Its prey makes no noise.",
    ],
)
def test_what_is_denied_or_said_of_others_is_not_its_nature(words):
    monster = newt(words)
    assert (monster.undead, monster.silent, monster.immune) == (False, False, ())


@pytest.mark.parametrize(
    ("block", "remark", "immune"),
    [
        ("HD3 AC6 1d8 (needs silver to hit)", "needs silver to hit", ("ordinary weapons",)),
        ("AC 6 (only harmed by magic), HD 3, Dmg 1d8", "only harmed by magic", ("ordinary weapons", "silver weapons")),
        ("AC 6, HD 3, Att 1 × bite (1d8) (locks its jaws), ML 8", "locks its jaws", ()),
        ("AC 6, HD 3, Dmg 1d8, regenerates 2 a round", "regenerates 2 a round", ()),
        ("AC 6 (ring mail), HD 3d8 (tough), Dmg 1d8 (long sword)", "", ()),
        ("AC 6, HD 3, Dmg 1d6 (or by weapon)", "", ()),
    ],
)
def test_a_remark_among_the_figures_is_kept(block, remark, immune):
    monster = parse_bestiary("newt.md", f"# Newt\n\n{block}".encode()).monsters[0]
    assert ([power.text for power in monster.powers], monster.immune) == ([remark] if remark else [], immune)
