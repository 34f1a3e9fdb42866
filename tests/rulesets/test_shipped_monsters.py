"""The monsters that every ruleset knows by name."""

import re

from tenfoot.rulesets.loading import load_rules


def test_each_is_described_and_its_signs_do_not_name_it():
    rules = load_rules("dan-rulez")
    assert len(rules.monsters) >= 60
    for name, monster in rules.monsters.items():
        assert all([monster.level, monster.text, monster.number, not monster.block]), name
        assert not re.search(rf"\b{name.split()[-1]}", f"{monster.sound} {monster.traces}"), name
        assert not monster.weapon or monster.weapon in rules.fight.weapons, name
        assert {power.attack for power in monster.powers} <= {"", *(attack.name for attack in monster.attacks)}, name


def test_a_house_rules_own_monster_gains_nothing_from_one_of_the_same_name(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('extends = "classic"\nmonsters = { Troll.level = 2, wight.speed = 30, goblin.level = 2 }')
    monsters = load_rules(house).monsters
    assert (monsters["troll"].level, monsters["troll"].figures, monsters["troll"].attacks) == (2, {}, ())
    assert (monsters["wight"].speed, monsters["wight"].undead) == (30, True)
    assert monsters["goblin"].figures == load_rules("classic").monsters["goblin"].figures
