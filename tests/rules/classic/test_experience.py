"""Experience and levels, under the three games that have them."""

import shutil

import pytest
from support import ROOT, rule
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl

cases = pytest.mark.parametrize
GAMES = ("classic", "old-school", "minimal")
treasure = rule("classic/xp.treasure", "old-school/xp.treasure", "minimal/xp.treasure")
monsters = rule("classic/xp.monsters", "old-school/xp.monsters", "minimal/xp.monsters")
level = rule("classic/xp.level", "old-school/xp.level", "minimal/xp.level")

THOUSANDS = {
    "cleric": "1.5 3 6 12 25 50 100 200 300 400 500 600 700",
    "dwarf": "2.2 4.4 8.8 17 35 70 140 270 400 530 660",
    "elf": "4 8 16 32 64 120 250 400 600",
    "fighter": "2 4 8 16 32 64 120 240 360 480 600 720 840",
    "halfling": "2 4 8 16 32 64 120",
    "magic-user": "2.5 5 10 20 40 80 150 300 450 600 750 900 1050",
    "thief": "1.2 2.4 4.8 9.6 20 40 80 160 280 400 520 640 760",
}
ATTACK_FROM = {
    "cleric": (5, 9, 13), "dwarf": (4, 7, 10), "elf": (4, 7, 10), "fighter": (4, 7, 10, 13), "halfling": (4, 7),
    "magic-user": (6, 11), "thief": (5, 9, 13),
}  # fmt: skip
SLOTS = {"cleric": (0, 1, 2, 3, 4, 6, 8, 11, 13, 16), "elf": (1, 2, 3, 4, 5, 6, 8, 10, 12, 14)}
SLOTS["magic-user"] = SLOTS["elf"]
BY_HIT_DICE = {
    "1/2": 5, "1-1": 5, "1": 10, "1+1": 15, "2-1": 20, "2": 20, "2+2": 25, "3": 35, "3+1": 50, "4": 75, "4+1": 125,
    "5": 175, "5+1": 225, "6": 275, "6+3": 350, "7": 450, "7+1": 450, "8": 650, "9": 900, "10": 900, "11": 1100,
    "12": 1100, "13": 1350, "16": 1350, "17": 2000, "20": 2000, "25": 2000,
}  # fmt: skip


def member(name="Edda", calling="fighter", more="", hp=8):
    return f'[[character]]\nname = "{name}"\nclass = "{calling}"\nhp = {hp}\ngear = {{ torch = 9 }}\n{more}\n'


def alone(calling="fighter", more="", **options):
    return Scripted("classic", party=member(calling=calling, more=more), **options)


def xp(table):
    return [one.figures.get("xp") for one in table.view.characters]


@treasure
@cases("rules", GAMES)
def test_survivors_share_the_gold_and_hirelings_lose_half(rules):
    party = member() + member("Finch", "thief") + member("Gorse") + member("Pod", more="hireling = true")
    table = Scripted(rules, party=party)
    table.do("take 500 gp", "take 1030 sp", "take ruby worth 300", "set Gorse dead")
    assert xp(table) == [0, 0, 0, 0]
    told = table.do("leave")
    assert xp(table) == [301, 301, 0, 150]
    assert "The expedition earns 903 XP for treasure. Edda and Finch gain 301 XP each. Pod gains 150 XP." in told.text


@treasure
def test_magic_items_and_what_was_carried_in_give_nothing():
    here = 'item = [{ name = "wand", value = 900, magical = true }, { name = "cup", value = 40 }]'
    table = alone(more="coins = 70", dungeon=two_rooms(here=here))
    table.do("take wand", "take cup", "leave")
    assert xp(table) == [40]
    assert not table.do("return", "leave").of("experience")
    assert xp(table) == [40]


@treasure
def test_nobody_gains_more_than_a_level_from_one_expedition():
    table = alone()
    told = table.do("take ruby worth 50000", "leave")
    assert (table.sheet("Edda")["level"], xp(table)) == (2, [3999])
    assert told.of("experience")[0].details["gains"] == [{"who": "Edda", "amount": 3999, "now": 3999, "capped": True}]
    table.do("return", "take 1 gp", "leave")
    assert (table.sheet("Edda")["level"], xp(table)) == (3, [4000])


@treasure
def test_a_sheet_that_is_ahead_of_its_level_loses_nothing_and_catches_up_a_level_at_a_time():
    table = alone(more="xp = 9000")
    table.do("take 100 gp", "leave")
    assert (table.sheet("Edda")["level"], xp(table)) == (2, [9000])


@monsters
@cases("rules", GAMES)
def test_a_monster_gives_its_stat_blocks_own_figure(rules):
    table = Scripted(rules, party=member())
    table.do("encounter 2 brutes (AC 6 [13], HD 2*, XP 33) and 1 orc and 3 kobolds", "end encounter won")
    assert xp(table) == [0]
    assert table.do("leave").of("experience")[0].details["monsters"] == 66 + 10 + 15


@monsters
def test_any_other_goes_by_hit_dice():
    table, given = alone(), {}
    for hit_dice in BY_HIT_DICE:
        told = table.do(f"encounter 1 brute (AC 6 [13], HD {hit_dice})", "end encounter won", "leave")
        given[hit_dice] = told.of("experience")[0].details["monsters"]
        table.do("undo 3")
    assert given == BY_HIT_DICE


@monsters
@cases(("ending", "expected"), [("end encounter", 20), ("end encounter peace", 20), ("end encounter won", 50)])
def test_the_killed_and_the_routed_count_however_it_ends(ending, expected):
    table = alone()
    table.do("encounter 5 orcs", "remove orc 1", "remove orc 2 fled", ending, "leave")
    assert xp(table) == [expected]


@monsters
def test_a_group_that_breaks_counts_whole():
    table = alone()
    table.do("encounter 3 orcs", surprise=6, reaction=7)
    told = table.do("fight", initiative=[6, 1], attack=20, damage=6, hp=1, morale=12)
    assert told.of("encounter_ended")[0].details["outcome"] == "routed"
    table.do("leave")
    assert xp(table) == [30]


@monsters
def test_a_party_that_is_wiped_out_loses_its_tally():
    table = alone()
    table.do("encounter 5 orcs", "end encounter won", "harm Edda 99", "create Finch class=thief")
    assert not table.do("leave").of("experience")


@level
@cases("calling", THOUSANDS)
def test_each_level_of_each_class(calling):
    table, needs = alone(calling), [round(1000 * float(number)) for number in THOUSANDS[calling].split()]
    for reached, needed in enumerate(needs, start=2):
        assert table.sheet("Edda")["next_level_at"] == needed
        assert not table.do(f"award {needed - 1 - xp(table)[0]}").of("level_gained")
        told, sheet = table.do("award 1", hp=3), table.sheet("Edda")
        assert (sheet["level"], sheet["max_hp"]) == (reached, 8 + 3 * (min(reached, 9) - 1))
        assert len(told.rolls("hp")) == (reached <= 9)
        assert sheet["attack"] == (0, 2, 5, 7, 9)[sum(reached >= first for first in ATTACK_FROM[calling])]
        assert sheet.get("max_slots") == (SLOTS[calling][:reached][-1] if calling in SLOTS else None)
    table.do("take ruby worth 900000", "leave")
    sheet = table.sheet("Edda")
    assert (sheet["level"], sheet["xp"], sheet["next_level_at"]) == (len(needs) + 1, needs[-1] + 900_000, None)


@level
@cases("rules", GAMES)
@cases(("constitution", "die", "gain"), [(16, 5, 7), (3, 2, 1)])
def test_the_hit_die_takes_constitution_and_gives_at_least_1(rules, constitution, die, gain):
    table = Scripted(rules, party=member(more=f"constitution = {constitution}"))
    told = table.do("harm Edda 3", "take ruby worth 2000", "leave", hp=die)
    assert told.rolls("hp")[0].details["dice"] == "d8"
    assert (table.sheet("Edda")["hp"], table.sheet("Edda")["max_hp"]) == (5 + gain, 8 + gain)


@level
def test_saves_and_skills_rise_whether_or_not_they_are_written_in():
    written = "level = 4\nsave_death = 11\nopen_locks = 40\nattack = 1"
    table = Scripted("classic", party=member("Edda", "thief", written) + member("Finch", "thief", "level = 4"))
    told = table.do("award 20800", hp=2)
    assert [table.sheet("Edda")[name] for name in ("save_death", "open_locks", "attack")] == [10, 45, 3]
    assert told.of("level_gained")[1].text == (
        "Finch reaches level 5: hit points 8 to 10; saves now death 12, wands 13, paralysis 11, breath 14, spells 13; "
        "open locks 30 to 35; find traps 25 to 30; remove traps 25 to 30; attack +0 to +2."
    )
    assert table.do("Finch: test death").rolls("save")[0].details["at_least"] == 12
    assert "open_locks" not in table.sheet("Finch")


@level
def test_a_class_that_the_rules_lack_advances_as_a_fighter_with_a_d6():
    told = alone("paladin").do("award 2000")
    assert (told.rolls("hp")[0].details["dice"], told.of("level_gained")[0].details["level"]) == ("d6", 2)
    table = alone("paladin", house="[experience.classes.paladin]\nneeds_xp = [2750]")
    assert not table.do("award 2749").of("level_gained")
    assert table.do("award 1").of("level_gained")


def test_the_referee_awards_and_corrects():
    table = Scripted("classic")
    assert xp(table) == [4000, 2400, 3000, 5000]
    table.do(
        "award 400", "award Ada 1,000 xp", "award 10 each", "award 5 to Dov", "award Cora -110", "set Bran xp 4500"
    )
    assert xp(table) == [4500, 3510, 3000, 5115]
    table.do("award Ada 20000")
    assert table.sheet("Ada")["level"] == 6
    table.do("set Ada level 2", "set Dov level 5")
    assert xp(table) == [4500, 2399, 3000, 20_000]
    assert "Only the referee" in table.refused("award 5", role="player")
    assert "at most" in table.refused("award 999999999999")
    assert "less than 0" in table.refused("set Ada xp -1")


@cases(
    "options",
    [
        {"rules": "classic", "house": "experience.counted = false"},
        {"rules": "classic", "party": "none"},
        {"rules": "classic", "party": '[[character]]\nname = "Edda"\nclass = "thief"'},
        {"rules": "brighter-worlds"},
        {"rules": "dan-rulez"},
    ],
)
def test_it_is_out_of_sight_where_it_is_not_kept(options):
    table = Scripted(**options)
    told = table.do("encounter 2 orcs", "end encounter won", "take ruby worth 90000", "leave")
    assert "XP" not in told.text
    assert set(xp(table)) <= {None}
    assert table.refused("award 200")


@level
def test_a_crawl_of_the_first_release_gains_levels(tmp_path):
    with Crawl.open(shutil.copy(ROOT / "tests/store/format-1/classic-cellar.tenfoot", tmp_path)) as crawl:
        while crawl.view().asking or crawl.view().encounter or crawl.view().over or crawl.view().room is None:
            crawl.do("undo")
        crawl.do("add character Zed class=magic-user level=1 hp=3 slots=1 xp=2499")
        crawl.do("take ruby worth 100")
        crawl.do("leave")
        figures = crawl.view().characters[-1].figures
    assert (figures["level"], figures["max_slots"]) == (2, 2)
    assert figures["max_hp"] > 3


def test_monsters_beaten_before_anyone_is_entered_count_for_that_expedition_and_no_later_one():
    table = Scripted("classic", party="none")
    table.do("encounter 4 skeletons", "end encounter won", "leave", "return")
    table.do("encounter 3 skeletons", "end encounter won", "create Brand class=fighter")
    (award,) = table.do("leave").of("experience")
    assert award.details["monsters"] == 30


def test_a_stat_block_gives_the_bonus_for_an_asterisk_by_stating_its_experience():
    table = Scripted("classic")
    table.do("encounter 1 wight (AC 6, HD 2*, XP 25)", "end encounter won")
    (award,) = table.do("leave").of("experience")
    assert award.details["monsters"] == 25
