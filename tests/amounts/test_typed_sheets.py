"""A sheet reads the same whether it is typed, filled into the page's field, or brought in a file."""

import csv
import io
import random

import pytest
from msgspec.structs import replace
from support import BUILT_IN
from support.scripted import Scripted

from tenfoot import BadFile, Crawl, Refused
from tenfoot.crawl import do_line
from tenfoot.engine.language.sent import read_sent
from tenfoot.formats.party import party_in
from tenfoot.formats.party_writer import party_csv, party_toml
from tenfoot.model.viewer import REFEREE
from tenfoot.rulesets.loading import load_rules

cases = pytest.mark.parametrize
CLASSED = ("classic", "old-school", "minimal")


def members(crawl):
    return [replace(one, id=0, kit={}) for one in crawl._game.state.party.members]


def typed(words, rules="classic", verb="add character"):
    table = Scripted(rules, party="none")
    table.do(f"{verb} {words}")
    return members(table.crawl)[0]


def read(text, rules="classic"):
    return party_in("party", text, load_rules(rules).sheet)


@cases("rules", CLASSED)
@cases(
    ("words", "headings", "cells"),
    [
        ("hp 8, 3 torches", "hp,gear", "8,3 torches"),
        ("AC: 2 [17]", "AC", "2 [17]"),
        ("hp 5/8", "hp", "5/8"),
        ("hp=4 armour=plate", "hp,armour", "4,plate"),
        ("thac0=17", "thac0", "17"),
        ("class=torchbearer hp=3", "class,hp", "torchbearer,3"),
        ("class torchbearer, HP 3", "class,hp", "torchbearer,3"),
        ("Hit Points 5 of 8, STR 16 (+2), Lvl: 2nd", "hp,str,level", "5/8,16,2"),
        ("HP 8 AC 17 [2] THAC0 18 [+1]", "hp,aac,attack", "8,17,1"),
        (", Thief 3, 8 hp, leather, lawful", "class,level,hp,armour,alignment", "thief,3,8,leather,lawful"),
        (", dwarf level 2 hp 9 armour chain mail", "class,level,hp,armour", "dwarf,2,9,chain mail"),
        (", 2nd level wizard, max hp 6, hp 2", "class,level,hp", "magic-user,2,2/6"),
        ("3 torches 2 flasks of oil 50 feet of rope", "gear", "3 torches; oil x2; 50 feet of rope"),
        ("gear=rope, sword +1, six spikes and a lantern, hp 4", "gear,hp", "rope; sword +1; 6 spikes; lantern,4"),
        ("hp 4, 1,200 gp, damage 1d8+1", "hp,gold,dmg", "4,1200,1d8+1"),
    ],
)
def test_a_sheet_is_typed_as_a_spreadsheet_has_it(rules, words, headings, cells):
    (expected,) = read(f"name,{headings}\nOld Tom,{cells}", rules)
    assert typed(f"Old Tom {words}", rules) == expected
    crawl = Crawl.new(rules, party="none")
    do_line(crawl, read_sent([{"do": "newcomer", "name": "Old Tom", "figures": words.lstrip(", ")}]), REFEREE)
    assert members(crawl) == [expected]
    again = Crawl.new(rules, party="none")
    again.do(crawl.history()[0])
    assert members(again) == [expected]


def test_what_is_read_is_what_was_meant():
    one = typed("Edda class=torchbearer hp 5/8, AC: 2 [17], thac0=19, armour=plate, 3 torches")
    assert (one.name, one.calling, one.armour, one.gear) == ("Edda", "torchbearer", "heavy", {"torch": 3})
    assert one.figures == {"hp": 5, "max_hp": 8, "ac": 17, "attack": 0, "level": 1}
    assert read('[[character]]\nname="Edda"\nclass="torchbearer"\nhp="5/8"\nac="2 [17]"\nthac0=19\narmour="plate"\n'
                'gear="3 torches"') == [one]  # fmt: skip


def test_words_in_quotes_are_one_value():
    one = typed('Edda notes="owes 5 gp, hp 3" hp 4')
    assert (one.notes, one.figures["hp"], one.coins) == (("owes 5 gp, hp 3",), 4, 0)


def test_a_character_who_is_rolled_up_keeps_what_was_typed():
    one = typed("Edda class=torchbearer hp 5/8, armour=plate, 9 torches", verb="create")
    assert (one.calling, one.figures["hp"], one.figures["max_hp"]) == ("torchbearer", 5, 8)
    assert (one.armour, one.gear["torch"], one.gear["provision"]) == ("heavy", 9, 3)


@cases("name", ["Town Guard 2", "Guard 2", "Will", "Al Gear", "Weapon Master", "Sir O'Neil of Bree", "Луна"])
@cases("after", ["", " hp 4", " hp=4", " class=thief"])
def test_a_name_is_not_taken_for_an_entry(name, after):
    assert typed(name + after).name == name


@cases(
    ("words", "mend"),
    [
        ("Edda, hp 4, torchbearer", "class=thief"),
        ("Edda 8 hp 12 ac", "Give each entry its name"),
        ("Edda hp 8 9", "Give each entry its name"),
        ("Edda hp 8 (5)", "like 5/8"),
        ("Edda hp=", "not a whole number"),
        ("Edda class=figther", "Did you mean fighter"),
        ("Edda hp 4, 1d6 torches", "like 3 torches"),
        ("Edda hp 4, 1.200 sp", "Give whole numbers"),
        ("Edda armour=velvet", "light or heavy"),
        ("Edda wings 2, AC 5", 'no "wings"'),
    ],
)
def test_what_cannot_be_read_surely_is_refused_with_the_mend(words, mend):
    assert mend in Scripted("classic").refused(f"add character {words}")


def test_a_count_before_a_word_could_be_a_skill():
    assert "Write Locks 2 for a skill" in Scripted("dan-rulez").refused("add character Edda, 2 Locks")
    one = typed("Edda, 18 Stamina, Strength 2, 9 pence, 3 torches, armour=chain", "dan-rulez")
    assert one.figures == {"stamina": 18, "max_stamina": 18, "pence": 9, "armour": 2}
    assert (one.skills, one.gear) == ({"strength": 2}, {"torch": 3})


def test_an_unknown_class_has_the_plain_saves_and_the_referee_is_told():
    table = Scripted("classic")
    told = table.do("add hireling Wat class=torchbearer hp=3")
    assert [entry.secret for entry in told if "torchbearer" in entry.text] == [True]
    assert table.do("Wat: test death").rolls("save")[0].details["at_least"] == 14


@cases("rules", BUILT_IN)
def test_money_among_the_gear_is_money(rules):
    table = Scripted(rules, party="none")
    table.do("add character Edda, 200 gp 300 sp, 3 gems (50 gp each), a 500 gp ruby, 6 torches (1 gp)")
    edda = table.sheet("Edda")
    assert (edda["coins"], edda["carrying"], edda["gear"]) == (500, ["3 gems", "ruby"], {"torch": 6})
    assert table.view.worth == 880


def test_what_a_container_can_hold_is_not_its_worth():
    table = Scripted(party="Name,Gear\nEdda,backpack (400 coins); sack (holds 600 coins)")
    assert (list(table.sheet("Edda")["gear"]), table.view.worth) == (
        ["backpack (400 coins)", "sack (holds 600 coins)"],
        0,
    )


# Which way armour counts


@cases("rules", CLASSED)
@cases(("answer", "figures"), [("yes", [14, 12, 16]), ("no", [5, 7, 3])])
def test_the_table_is_asked_once_which_way_armour_counts(rules, answer, figures):
    table = Scripted(rules)
    table.do("add character Edda class=cleric hp=6 AC 5")
    assert "count downwards" in table.view.asking.text
    table.do(answer, "create Finn ac=7", "set Ada ac 3")
    assert table.view.asking is None
    assert [table.sheet(name)["ac"] for name in ("Edda", "Finn", "Ada")] == figures
    assert "ac is now 12" in table.do("set Ada aac 12").text.lower()


@cases(
    ("words", "ac"),
    [("AC 3, armour=plate", 16), ("AC 5 thac0 19", 14), ("AC 9, DEX 11", 10), ("AC 9, DEX 7", 9), ("AC 14", 14),
     ("dac 5", 14), ("aac 5", 5), ("AC 5 [14]", 14), ("AC 14 (12)", 14)],
)  # fmt: skip
def test_a_sheet_that_settles_it_is_not_asked_about(words, ac):
    assert typed(f"Edda hp 4, {words}").figures["ac"] == ac


@cases("figures", ["7 9 7", "9", "5 14", "10 9"])
def test_a_column_that_could_count_either_way_is_refused(figures):
    with pytest.raises(BadFile, match="Head the column DAC if so, and AAC if not"):
        read("Name,AC\n" + "\n".join(f"N{at},{ac}" for at, ac in enumerate(figures.split())))


@cases(
    ("text", "figures"),
    [
        ("Name,AC\nAda,9\nBran,12\nCora,16", [9, 12, 16]),
        ("Name,AC\nAda,10\nBran,11", [10, 11]),
        ("Name,AC,Dex\nAda,9,7\nBran,10,10", [9, 10]),
        ("Name,AC,Armour\nAda,7,leather\nBran,9,\nCora,10,", [12, 10, 9]),
        ("Name,AC,THAC0\nAda,7,19\nBran,2,19", [12, 17]),
        ("Name,DAC\nAda,7\nBran,9", [12, 10]),
        ('character = [{ name = "Ada", ac = 7 }, { name = "Bran", ac = 4 }]', [7, 4]),
    ],
)
def test_a_party_that_settles_it_is_read_and_reads_back(text, figures):
    party, sheet = read(text), load_rules("classic").sheet
    assert [one.figures["ac"] for one in party] == figures
    assert read(party_csv(party, sheet)) == read(party_toml(party, sheet)) == party


# Editing


@cases("rules", CLASSED)
def test_the_log_says_when_the_maximum_rises_too(rules):
    table = Scripted(rules)

    def edits(line):
        (entry,) = table.do(line).of("sheet_edited")
        return [(edit["name"], edit["value"]) for edit in entry.details["edits"]]

    assert edits("set Ada hp 15") == [("hp", "15"), ("max_hp", "15")]
    assert edits("set Ada hp 9") == [("hp", "9")]
    assert edits("set Ada hp 5/8") == [("hp", "5"), ("max_hp", "8")]
    assert edits("set Ada max hp 3") == [("max_hp", "3"), ("hp", "3")]
    assert edits("set Ada thac0=17") == [("attack", "2")]


# Spell slots


@cases("rules", CLASSED)
@cases(
    ("calling", "slots"),
    [
        ("cleric", "0 1 2 3 4 6 8 11 13 16 16"),
        ("magic-user", "1 2 3 4 5 6 8 10 12 14 14"),
        ("elf", "1 2 3 4 5 6 8 10 12 14"),
    ],
)
def test_a_caster_has_the_slots_of_their_level(rules, calling, slots):
    table = Scripted(rules, party="none")
    for level, expected in enumerate(map(int, slots.split()), start=1):
        table.do(
            f"add character A{level} class={calling} level={level} hp=4",
            f"create B{level} class={calling} level={level}",
        )
        assert [table.sheet(f"{name}{level}")[key] for name in "AB" for key in ("slots", "max_slots")] == [expected] * 4


def test_slots_follow_the_level_unless_the_sheet_gave_its_own():
    table = Scripted("classic", party="Name,Class,HP,Slots\nMag,magic-user,3,\nOdd,magic-user,3,5\nBran,fighter,8,")
    table.do("Mag: cast light", "set Mag level 3", "set Odd level 3")
    assert [(table.sheet(name)["slots"], table.sheet(name)["max_slots"]) for name in ("Mag", "Odd")] == [(2, 3), (5, 5)]
    assert "slots" not in table.sheet("Bran")


def test_rules_with_no_slots_by_level_give_slots_only_to_those_rolled_up():
    table = Scripted("classic", house="[sheet.classes.magic-user]\nslots = 1\nslots_by_level = []")
    table.do("add character Mag class=magic-user hp=3", "create Nim class=magic-user level=3")
    assert ("slots" in table.sheet("Mag"), table.sheet("Nim")["slots"]) == (False, 1)


# Weapons


@cases(("weapon", "row"), [("maul", "maul"), ("Spear", "spear"), ("long sword", "longsword"), ("rusty axe", "axe")])
def test_a_weapon_has_its_row_and_keeps_its_skill(weapon, row):
    one = typed(f"Edda weapon={weapon}, {weapon} fighting 2", "dan-rulez")
    assert (one.weapon, one.skills) == (row, {f"{row} fighting": 2})


def test_an_unknown_weapon_is_refused_unless_the_sheet_has_a_row_for_it():
    table = Scripted("dan-rulez")
    for line in ("add character Edda weapon=ladle", "create Edda weapon=ladle", "set Ada weapon ladle"):
        assert 'no damage for a "ladle"' in table.refused(line)
    one = typed("Edda weapon=ladle damage_row=1 1 2 2 3 3 4", "dan-rulez")
    assert (one.weapon, one.damage_row) == ("ladle", (1, 1, 2, 2, 3, 3, 4))
    assert typed("Edda weapon=ladle").weapon == "ladle"


# Typed and imported sheets agree

GEAR = ["3 torches", "six spikes", "oil (2 flasks)", "a lantern", "rope x2", "sword +1", "10 foot pole", "1,200 gp"]
ENTRIES = {
    "hp": {
        "Class": ["Thief", "magic user", "Cleric", "torchbearer"], "Lvl": ["2", "3rd"], "HP": ["8", "5/8", "3 of 9"],
        "AC": ["2 [17]", "15", "7 (12)"], "THAC0": ["19", "17 [+2]"], "STR": ["9", "16 (+2)"], "Dex": ["7", "13"],
        "Armour": ["plate", "Leather", "chain mail", "none"], "Spell Slots": ["2", "1/3"], "Dmg": ["d8", "1d6+1"],
    },
    "grit": {"Background": ["pilgrim", "rat catcher"], "STR": ["d8", "d4/d6"], "DEX": ["D6", "1d4"], "Armor": ["1"]},
    "stamina": {
        "Background": ["tinker"], "Skill": ["4", "6"], "Stamina": ["18", "9/20"], "Luck": ["7", "5 of 9"],
        "Armour": ["1", "heavy", "leather"], "Pence": ["9", "1,500"], "Weapon": ["maul", "spear"],
        "Skills": ["Locks 2", "Climb 1, Axe Fighting 3"],
    },
}  # fmt: skip


@cases("rules", BUILT_IN)
def test_any_sheet_typed_is_the_same_sheet_imported(rules):
    chance = random.Random(rules)
    choices = ENTRIES[load_rules(rules).sheet.health] | {"Gold": ["40", "1,200"]}
    for _ in range(60):
        entries = {key: chance.choice(choices[key]) for key in chance.sample(list(choices), chance.randint(1, 5))}
        entries["Gear"] = ", ".join(chance.sample(GEAR, chance.randint(1, 3)))
        text = io.StringIO()
        csv.writer(text).writerows([["Name", *entries], ["Old Tom", *entries.values()]])
        joint, label = chance.choice([", ", " "]), chance.choice(["=", ": ", " = "])
        words = joint.join(f"{key}{label}{value}" for key, value in entries.items())
        assert [typed(f"Old Tom{joint}{words}", rules)] == read(text.getvalue(), rules), words


@cases("rules", BUILT_IN)
def test_any_words_give_a_sheet_or_a_refusal(rules):
    chance, crawl = random.Random(rules), Crawl.new(rules)
    pieces = [*'=:,"()[]/', "hp", "ac", "class", "gear", "with", "armour", "rank", "3", "-1", "d6", "5 gp", "a", "x"]
    played = 0
    for _ in range(300):
        words = "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randint(1, 6)))
        for line in (f"add character Zed {words}", f"set Ada {words}"):
            try:
                crawl.do(line)
            except Refused:
                continue
            crawl.undo()
            played += 1
    assert played > 20


@pytest.mark.parametrize(
    ("figures", "gear", "armour_class", "left"),
    [
        ("", "plate mail, shield", 16, {"shield"}),
        ("", "a sword and leather armour", 12, {"sword"}),
        ("", "leather bag, silver plate, chain", 10, {"leather bag", "silver plate", "chain"}),
        ("ac=17", "plate mail, shield", 17, {"shield"}),
        ("armour=none", "chain mail", 10, {"chain mail"}),
    ],
)
def test_armour_among_a_newcomers_gear_is_worn(figures, gear, armour_class, left):
    crawl = Crawl.new("classic", seed=1)
    form = {"do": "newcomer", "name": "Wat", "figures": f"hp=5 dex=10 {figures}", "gear": gear}
    do_line(crawl, read_sent([form]), REFEREE)
    wat = crawl.view().characters[-1]
    assert (wat.figures["ac"], set(wat.gear)) == (armour_class, left)
