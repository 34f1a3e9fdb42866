"""A sheet that a house rule declares, with names that no built-in game has."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from support import ROOT
from support.scripted import Scripted, two_rooms

from tenfoot import BadFile, Refused, odds, simulate
from tenfoot.formats.party import party_in
from tenfoot.formats.party_writer import party_csv, party_toml
from tenfoot.rulesets.loading import load_party, load_rules
from tenfoot.rulesets.writing import rules_toml
from tenfoot.views.view import CharacterView

MANUAL = (ROOT / "docs/house-rules.md").read_text(encoding="utf-8")
GUIDE = re.search(r'### A sheet of your own.*?```toml\nextends = "classic"\n(.*?)```', MANUAL, re.DOTALL)[1]


def rules_file(folder, house, extends="classic"):
    path = folder / "house.toml"
    path.write_text(f'extends = "{extends}"\n{house}', encoding="utf-8")
    return path


def figures(table, *names, of="Bran"):
    return tuple(table.sheet(of)[name] for name in names)


def test_the_sheet_of_the_manual_has_an_average_party_that_can_be_playtested(tmp_path):
    path = rules_file(tmp_path, GUIDE)
    expected = {"level": 1, "guard": 4, "max_guard": 4, "armour": 0, "brawn": 11, "max_brawn": 11, "wits": 11}
    assert [one.figures for one in load_party(load_rules(path))] == [expected] * 4
    (result,) = simulate(rules=path, runs=3).as_dict()["results"]
    assert result["metrics"]["harm"]["mean"] > 0


def test_a_pasted_party_may_use_names_or_labels_and_is_written_to_read_back(tmp_path):
    sheet = load_rules(rules_file(tmp_path, GUIDE)).sheet
    party = party_in("pasted", "Name\tGuard\tBRN\tMax BRN\tWits\tArmor\nEdda\t2/5\t9\t12\t14\tplate mail\n", sheet)
    expected = {"level": 1, "guard": 2, "max_guard": 5, "armour": 2, "brawn": 9, "max_brawn": 12, "wits": 14}
    assert party[0].figures == expected
    for write in (party_csv, party_toml):
        assert party_in("written", write(party, sheet), sheet) == party


def test_its_figures_can_be_typed_corrected_and_undone():
    table = Scripted("classic", house=GUIDE)
    table.do("add hireling Hob guard 3, 9 BRN, wits=8", "set Hob BRN 7", "set Hob max guard 5", "set Hob armor 1")
    assert figures(table, "guard", "max_guard", "brawn", "max_brawn", "armour", of="Hob") == (3, 5, 7, 9, 1)
    table.do("undo")
    assert figures(table, "armour", of="Hob") == (0,)
    assert table.refused("add character Kit guard 3") == "A sheet with Guard needs BRN too."
    assert "Did you mean wits?" in table.refused("set Hob witz 3")


def test_monsters_take_its_names_and_a_level_adds_what_it_says():
    table = Scripted("classic", house=GUIDE)
    table.do("encounter 1 acolyte", "harm acolyte 1", surprise=6, reaction=7)
    assert table.view.encounter.foes == {
        "the acolyte": {"guard": 2, "max_guard": 3, "brawn": 10, "morale": 7, "armour": 2}
    }
    table.do("end encounter", "award Bran 2000", hp=3)
    assert figures(table, "level", "guard", "max_guard") == (2, 7, 7)


def test_a_figure_may_put_someone_down_at_0_and_further_harm_then_kills():
    table = Scripted("real-time", house='[sheet.figures.hp]\nat_zero = "down"')
    table.do("harm Bran 25")
    assert table.sheet("Bran")["status"] == "down"
    table.do("heal Bran 2")
    assert (table.sheet("Bran")["status"], table.view.timers) == ("well", [])
    table.do("harm Bran 2", "harm Bran 1")
    assert table.sheet("Bran")["status"] == "dead"


def test_armour_may_stop_damage_in_a_fight_against_armour_class():
    house = '[sheet.figures.soak]\nstart = 2\n[sheet.harm]\narmour = "soak"'
    table = Scripted("real-time", house=house)
    table.do(
        "encounter 1 bandit", "fight", surprise=6, reaction=7, initiative=[1, 6], attack=[20, 1, 1, 1, 1], damage=5
    )
    assert figures(table, "hp") == (17,)


def test_a_figure_may_give_the_slots_and_carrying_more_may_hinder():
    table = Scripted("real-time", house='[sheet.slots]\nnumber = 10\nfigure = "strength"\npenalty = -2')
    assert [one.slots_in_all for one in table.view.characters] == [16, 10, 12, 10]
    table.do("give Dov 6 candles")
    assert table.sheet("Dov")["modifiers"] == {}
    table.do("give Dov 1 candle")
    assert table.sheet("Dov")["modifiers"] == {"load": -2}


def test_a_meal_may_restore_a_figure_and_an_empty_one_is_taken_out(tmp_path):
    house = '[sheet.figures]\nslots = {}\nhp = { regains = { meal = "d4" } }'
    assert "slots" not in load_rules(rules_file(tmp_path, house, "cairn")).sheet.figures
    table = Scripted("cairn", house=f'[sheet]\nparty = "average"\n{house}')
    table.do("harm Bran 3", "Bran: eat", heal=2)
    assert figures(table, "hp") == (3,)


def test_rules_that_are_kept_as_a_file_have_the_same_sheet(tmp_path):
    rules = load_rules(rules_file(tmp_path, GUIDE + '[conditions.dazed]\nwith = "disadvantage"'))
    (tmp_path / "kept.toml").write_text(rules_toml(rules), encoding="utf-8")
    kept = load_rules(tmp_path / "kept.toml")
    assert (kept.sheet, kept.doors, kept.fight, kept.conditions) == (
        rules.sheet,
        rules.doors,
        rules.fight,
        rules.conditions,
    )


def test_rules_whose_sheet_lacks_a_figure_of_the_party_are_refused_in_play():
    assert "Sheets under those rules have no " in Scripted("classic").refused("rules cairn")


@pytest.mark.parametrize(
    ("house", "complaint"),
    [
        ('[sheet.harm]\norder = ["hp", "strenth"]', '"strenth" under [sheet.figures]. Did you mean strength?'),
        ('[sheet.harm]\ntraps = "DEX"', 'Did you mean dexterity?'),
        ('[sheet.harm]\norder = ["hp", "hp"]', "listed twice"),
        ('[sheet.harm]\norder = ["hp"]', "List a second in the order."),
        ('[sheet.harm]\narmour = "hp"', "harm comes off that figure too"),
        ('[sheet.harm.save]\nfigure = "wil"', 'sheet.harm.save: this needs Wil, which'),
        ('[sheet.harm.save]\nfigure = "wil"', "Did you mean will?"),
        ('[doors.pick]\nfigure = "luck"', "will or slots, or add it under [sheet.figures]."),
        ('[sheet.slots]\nwhen_full = "vigour"', 'sheet.slots.when_full: there is no figure "vigour"'),
        ("[sheet.slots]\nnumber = 0", "there are none to fill"),
        ("[sheet.slots]\nsizes = { torches = 2 }", 'counted as "torch"'),
        ("[sheet.figures]\ncoins = { start = 1 }", "means something else"),
        ('[sheet.figures]\n"hit die" = { start = 1 }', "a name is letters"),
        ('[sheet.figures]\nluck = { label = "STR" }', "another figure is called that"),
        ('[sheet.figures]\nluck = { plus = "hp" }', "with score = true"),
        ("[sheet.figures]\nluck = { at_levels = [2] }", "those levels add nothing"),
        ('[sheet.figures]\nhp = { start = "" }', "a new character needs it"),
        ('[sheet.figures]\nhp = { regains = { week = "d6" } }', '"rest"'),
        ("[sheet]\nfigures = {}", "it declares no figures"),
        ('[sheet.classes.thief]\nstart = { luck = "d6" }', 'there is no figure "luck"'),
        ('[fight]\nfrom = "classic"', "this needs Ac"),
        ('[doors]\nforce = { mechanic = "difficulty", dice = "4" }', "a check needs dice"),
        ('[conditions.dazed]\non = ["save"]', "it changes no roll"),
    ],
)  # fmt: skip
def test_a_bad_declaration_is_told_with_its_place_and_mend(tmp_path, house, complaint):
    with pytest.raises(BadFile, match=re.escape(complaint)):
        load_rules(rules_file(tmp_path, house, "cairn"))


def test_no_figure_can_take_the_place_of_another_key_in_a_view(tmp_path):
    for key in CharacterView.__struct_fields__:
        with pytest.raises(BadFile, match="means something else"):
            load_rules(rules_file(tmp_path, f"[sheet.figures]\n{key} = {{ start = 1 }}", "cairn"))


@pytest.mark.parametrize("seed", range(4))
def test_however_it_is_played_figures_stay_in_bounds_and_agree_with_who_stands(seed):
    table, chooser = Scripted("cairn"), random.Random(seed)
    lines = ["harm {} 1d8", "heal {} 1d4", "give {} 3 candles", "{}: drop candle", "tend {}", "set {} alive", "rest"]
    for _ in range(60):
        with suppress(Refused):
            table.do(chooser.choice(lines).format(chooser.choice(["Bran", "Dov"])))
        for one in table.view.characters:
            assert all(0 <= one.figures[name] <= one.figures[f"max_{name}"] for name in ("hp", "strength"))
            assert one.figures["strength"] or one.status == "dead"
            assert not one.figures["hp"] or (one.status != "down" and one.slots_filled < 10)


@pytest.mark.parametrize(
    ("rules", "line"),
    [("classic", "wisdom"), ("classic", "breath"), ("brighter-worlds", "will"),
     ("dan-rulez", "skill"), ("dan-rulez", "luck")],
)  # fmt: skip
def test_any_test_can_be_rolled_twice(rules, line):
    crawl = Scripted(rules).crawl
    name = crawl.view().characters[0].name
    once, better, worse = (
        odds(f"{name}: test {line} {how}", crawl=crawl).outcomes["success"] for how in ("", "advantage", "disadvantage")
    )
    assert 0 < once < 1
    assert (better, worse) == (1 - (1 - once) ** 2, once**2)


def test_a_file_can_give_a_check_advantage():
    house = '[doors]\nforce = { mechanic = "chance", chance = 2, ability = "", with = "advantage" }'
    table = Scripted("classic", house=house, dungeon=two_rooms(door="stuck = true"))
    assert odds("force north", crawl=table.crawl).outcomes["opened"] == Fraction(5, 9)


def test_a_condition_changes_only_the_rolls_that_it_names():
    table = Scripted("classic", house='[conditions.dazed]\nwith = "disadvantage"\nmodifier = -1\non = ["check"]')
    table.do("condition Ada dazed")
    chances = [odds(f"test Ada {name}", crawl=table.crawl).outcomes["success"] for name in ("dexterity", "breath")]
    assert chances == [Fraction(15, 20) ** 2, Fraction(5, 20)]
    assert table.sheet("Ada")["penalties"] == ["dazed -1", "disadvantage from being dazed"]


def test_a_test_on_paper_is_told_of_its_disadvantage():
    table = Scripted("real-time", party="none")
    told = table.do("add character Edda", "douse", "test Edda dex")
    assert "at or over 12, with disadvantage from darkness. Did it succeed?" in told.text
