import re
from datetime import timedelta

import pytest
from support import GAMES, ROOT, SHARED, needs_shared
from support.players import EVENING
from support.scripted import Scripted

from tenfoot import BadFile, Refused
from tenfoot.rulesets.changes import differences
from tenfoot.rulesets.describe import reference_sheet, starting_file
from tenfoot.rulesets.loading import load_rules


@pytest.fixture
def write(tmp_path):
    def write(text, name="house.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def complaints(path):
    with pytest.raises(BadFile) as error:
        load_rules(path)
    return str(error.value).replace(str(path.parent), "").splitlines()


@needs_shared
def test_the_file_in_the_design_works_as_written(write):
    design = (SHARED / "design.md").read_text(encoding="utf-8")
    table = Scripted(write(re.search(r"```toml\n(.*?)```", design, re.DOTALL)[1]))
    table.do("light lantern")
    assert table.view.lights[-1].turns == 24
    told = table.do("wait", encounter=2)
    assert told.of("signs")
    assert told.rolls("encounter")[0].details["rule"] == "encounter.roll"


def test_every_mistake_is_reported_at_once_with_its_line(write):
    lines = complaints(
        write(
            'extends = "old-school"\n[light]\nlantren = 24\ntorch = "six"\n\n[encounter]\nevery = 3\n'
            '[doors]\nforce_damage = "1d"\nstuck = 9\n[search]\nfrom = "clasic"\n[fight]\nmechanic = "stak"\n'
        )
    )
    expected = [
        ("line 3", "Did you mean lantern?"),
        ("line 4", "whole number"),
        ("line 6", "Did you mean encounters or counters?"),
        ("line 9", "not dice"),
        ("line 10", "from 0 to 6"),
        ("line 12", "Did you mean classic?"),
        ("line 14", "Did you mean stack?"),
    ]
    assert len(lines) == len(expected)
    for line, (place, advice) in zip(lines, expected, strict=True):
        assert f"house.toml, {place}:" in line
        assert advice in line


@pytest.mark.parametrize(
    ("base", "change", "reason"),
    [
        ("old-school", '[encounters]\nfrom = "dan-rulez"', "needs Luck"),
        ("brighter-worlds", '[fight]\nfrom = "classic"', "do not have"),
        ("brighter-worlds", '[doors]\nfrom = "old-school"', "do not have"),
        ("classic", "[doors.pick]\nclasses.theif = 20", "Did you mean thief?"),
        ("dan-rulez", '[encounters]\nmechanic = "die"\nfaces = ["fatigue", "nothing"]', "no levels"),
        ("classic", '[encounters]\nmechanic = "die"\nfaces = [{table = "omens"}, "nothing"]', 'no table "omens"'),
        ("classic", '[tables]\na.rows = [{table = "b"}]\nb.rows = [{table = "a"}]', "a calls b calls a"),
        ("classic", '[tables.a]\ndice = "d6"\nrows = [{roll = "1-3"}, {roll = "3-5"}]', "also has 3"),
        ("classic", "[light]\ntorch = six", 'in "quotes"'),
        ("classic", "format = 2", "Upgrade"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(write, base, change, reason):
    assert reason in "\n".join(complaints(write(f'extends = "{base}"\n{change}')))


def test_a_mix_that_cannot_work_is_reported_along_with_a_misspelling(write):
    first, second = complaints(write('extends = "classic"\n[light]\ntroch = 3\n[encounters]\nfrom = "dan-rulez"'))
    assert "Did you mean torch?" in first
    assert "line 4" in second
    assert "needs Luck" in second


def test_files_that_extend_each_other_in_a_circle_are_refused(write):
    write('extends = "house.toml"', "other.toml")
    assert "circle" in complaints(write('extends = "other.toml"'))[0]


def test_a_file_can_extend_another_and_take_a_table_from_a_third(write):
    write("d4 Rumours\n1-3 The well is dry\n4 The well is not a well", "rumours.txt")
    write('extends = "classic"\n[light]\ntorch = 9\n[tables]\nrumours = "rumours.txt"', "base.toml")
    table = Scripted(write('extends = "base.toml"\n[light]\nlantern = 7'))
    assert table.view.lights[0].turns == 9
    assert "not a well" in table.do("roll rumours", roll=4).text


def test_letter_case_hyphens_and_curly_quotes_read_like_a_clean_file(write):
    sloppy = load_rules(write('Extends = “Old School”\r\n[Doors]\r\nSpare-Lives = "Yes"\r\n'))
    assert sloppy == load_rules(write('extends = "old-school"\n[doors]\nspare_lives = true'))
    assert sloppy.doors.spare_lives


def test_a_plain_chance_replaces_any_check():
    table = Scripted(house='[doors]\nforce = "2-in-6"')
    assert table.do("force", force=2).of("door_opened")
    assert table.do("force", force=3).of("door_held")


@pytest.mark.parametrize(("asked", "meant"), [("ose", "old-school or classic"), ("Troika!", "dan-rulez")])
def test_a_games_own_name_points_to_the_ruleset(asked, meant):
    with pytest.raises(Refused, match=meant):
        load_rules(asked)


@pytest.mark.parametrize("name", GAMES)
def test_the_starting_file_changes_nothing_even_with_every_setting_switched_on(write, name):
    text = starting_file(load_rules(name), name)
    switched_on = re.sub(r"(?m)^# (\w+ = )", r"\1", text)
    assert switched_on != text
    for version in (text, switched_on):
        assert differences(load_rules(name), load_rules(write(version))) == []


def test_a_diff_and_the_reference_sheet_give_the_numbers_in_force(write):
    house = load_rules(write('extends = "old-school"\n[light]\nlantern = 30'))
    (change,) = differences(load_rules("old-school"), house)
    assert change.text == "Light: how long a lantern burns on a flask of oil changed from 12 to 30."
    assert "a lantern for 30 turns" in " ".join(reference_sheet(house).split())


def test_rules_change_in_mid_crawl_and_leave_the_past_alone(write):
    table = Scripted()
    table.do("light lantern", "wait 2")
    past = table.log()
    house = write('extends = "classic"')
    assert table.do(f"rules {house}").of("rules_changed")
    table.do("light torch", "set light.torch 2", "light torch")
    assert [light.turns for light in table.view.lights] == [4, 10, 6, 2]
    assert table.log()[: len(past)] == past
    assert table.view.rules == "house"
    table.do("undo 4")
    assert (table.view.rules, table.log()) == ("old-school", past)


def test_a_change_is_refused_in_a_fight_or_when_the_sheets_lack_its_figures():
    table = Scripted()
    assert "stamina" in table.refused("rules dan-rulez")
    assert "Did you mean lantern?" in table.refused("set light.lantren 3")
    table.do("encounter 9 ogres", "fight", attack=1)
    assert "fight" in table.refused("set light.torch 3")
    assert Scripted(party="none").do("rules dan-rulez").of("rules_changed")


def test_each_face_of_the_hazard_die_has_its_effect():
    table = Scripted(ROOT / "examples/hazard-die.toml")
    assert len(table.do("wait 20", encounter=6).rolls("encounter")) == 20
    assert table.view.lit
    assert table.sheet("Ada")["fatigue"] == 0
    table.do("wait", "no", encounter=2)
    assert table.sheet("Ada")["fatigue"] == 1
    table.do("wait", encounter=3)
    assert not table.view.lit
    assert "a door bangs" in table.do("wait", encounter=4, table=3).text
    assert table.do("wait", encounter=5, sign=3).of("signs")
    assert table.do("wait", encounter=1).of("encounter")


def test_a_torch_can_burn_by_the_real_clock_which_undo_does_not_rewind():
    table = Scripted(ROOT / "examples/real-time-torches.toml", now=EVENING)
    table.do("wait 20", now=EVENING + timedelta(minutes=5))
    assert table.view.lights[0].minutes == 55
    table.do("undo")
    assert table.view.lights[0].minutes == 55
    assert table.do("wait", now=EVENING + timedelta(minutes=50)).of("light_low")
    assert table.do("wait", now=EVENING + timedelta(minutes=60)).of("light_out")


@pytest.mark.parametrize(
    ("line", "checks"), [("note calm", 2), ("set danger risky", 3), ("set danger deadly", 6), ("douse", 6)]
)
def test_the_interval_can_follow_danger_and_darkness(line, checks):
    table = Scripted(ROOT / "examples/real-time-torches.toml", now=EVENING)
    assert len(table.do(line, "wait 6").rolls("encounter")) == checks


def test_checks_can_fall_on_events_alone():
    table = Scripted(ROOT / "examples/noise-and-haste.toml")
    assert not table.do("wait 5", "go").rolls("encounter")
    assert len(table.do("noise", "run 3 rooms").rolls("encounter")) == 2
