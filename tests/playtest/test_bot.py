"""The simulated party plays sensibly, by what players know, and always finishes."""

import pytest
from support import BUILT_IN, EXAMPLES, SHARED, needs_shared
from support.small_dungeons import HALL, QUIET, beyond, chain

from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.generator import generate
from tenfoot.playtest.bot import driver
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.delve import delve
from tenfoot.playtest.metrics import score
from tenfoot.playtest.simulation import compare, read_plan, simulate
from tenfoot.rulesets.loading import load_rules


@pytest.fixture
def play(tmp_path):
    def play(dungeon, rules="old-school", style="careful", house="", run=1):
        (tmp_path / "dungeon.toml").write_text(f"format = 1\n{dungeon}", encoding="utf-8")
        (tmp_path / "house.toml").write_text(f'extends = "{rules}"\n{QUIET}{house}', encoding="utf-8")
        plan = read_plan(
            tmp_path / "house.toml", dungeon=tmp_path / "dungeon.toml", seed=0, style=style, party=None, sweep=None
        )
        played = delve(plan, plan.variants[0], run)
        lines = [record.text for record in played.journal.records(1, played.journal.head)]
        return lines, score(played, plan.variants[0]).figures | {"ending": played.ending}

    return play


def test_it_takes_what_it_sees_and_brings_it_out(play):
    lines, figures = play(
        beyond('item = [{ name = "purse", coins = 30 }, { name = "idol", value = 70 }]'), style="hasty"
    )
    assert lines[1:4] == ["go north", "take purse", "take idol"]
    assert (figures["treasure"], figures["rooms"], figures["ending"]) == (100, 2, "explored")


def test_it_sees_what_is_in_a_room_that_it_entered_as_the_torch_failed(play):
    room = beyond('item = [{ name = "idol", value = 70 }]', 'kind = "archway"\nfeet = 60')
    gust = '[triggers.gust]\neffects = [{ do = "darken" }]\n[triggers.fear]\non = "dark"\neffects = [{ do = "noise" }]'
    house = f'{gust}\n[light]\nlasts = "event"\n[movement]\nrate = 60\narmour = {{ light = 0, heavy = 0 }}'
    lines, _ = play(room, style="hasty", house=house)
    assert lines[1:4] == ["go north", "relight", "take idol"]


def test_it_searches_a_wall_that_has_no_exit(play):
    lines, _ = play(beyond() + beyond(number=3, side="east"))
    assert lines[0] == "search; search west wall; search; search west wall"


def test_a_careful_party_hides_from_what_it_hears_coming_as_it_enters_a_room():
    plan = read_plan("brighter-worlds", dungeon="sample", seed=0, style="careful", party=None, sweep=None)
    journal = delve(plan, plan.variants[0], 8).journal
    records = list(journal.records(0, journal.head))
    kinds = [{type(event).__name__: event for event in record.events} for record in records]
    warned = [at for at, one in enumerate(kinds) if {"SignNoticed", "TurnPassed", "Entered"} <= one.keys()]
    coming = [at for at in warned if kinds[at]["SignNoticed"].sign.kind == "coming"]
    # An occupied room has its roll too, and then there is no hiding.
    assert {records[at + 1].text for at in coming if "EncounterBegan" not in kinds[at]} == {"hide"}


def test_it_fetches_the_key_before_it_uses_force(play):
    vault = beyond('item = [{ name = "idol", value = 70 }]', 'locked = true\nkey = "vault"')
    keyroom = beyond('item = [{ name = "iron key", key = "vault" }]', number=3, side="east")
    lines, figures = play(vault + keyroom, house='pick = { mechanic = "never" }')
    assert lines.index("go north") < lines.index("take iron key")
    assert not [line for line in lines if "force" in line or "bash" in line or "break" in line]
    assert figures["treasure"] == 70


def test_it_comes_back_with_the_tool_that_a_door_wants(play):
    vault = beyond('item = [{ name = "idol", value = 70 }]', 'stuck = true\ntool = "mallet"')
    _, figures = play(vault + beyond('item = [{ name = "mallet" }]', number=3, side="east"))
    assert figures["treasure"] == 70


@pytest.mark.parametrize(("style", "rooms"), [("careful", 2), ("hasty", 1)])
def test_nobody_forces_a_door_that_could_kill_them_and_only_the_patient_bash_it(play, style, rooms):
    lines, figures = play(beyond(door="stuck = true"), style=style, house='force_damage = "20d6"')
    assert not [line for line in lines if "force" in line]
    assert (figures["harm"], figures["rooms"]) == (0, rooms)


def test_it_examines_a_tell_and_takes_what_it_shows(play):
    lines, figures = play(HALL.format('item = [{ name = "ring", hidden = true, value = 5 }]'), "brighter-worlds")
    assert lines[:2] == ["examine", "take ring"]
    assert (figures["secrets"], figures["treasure"]) == (1, 5)


def test_it_takes_what_it_found_as_the_light_failed(play):
    ring = HALL.format('item = [{ name = "ring", hidden = true, value = 5 }]')
    _, figures = play(ring, house='[light]\ntorch = 1\n[search]\nroom = "6-in-6"')
    assert figures["treasure"] == 5


def test_even_a_hasty_party_searches_the_wall_that_a_draught_comes_from(play):
    _, figures = play(beyond(door="secret = true\ndraught = true"), style="hasty", house='[search]\ndoors = "6-in-6"')
    assert (figures["secrets"], figures["rooms"]) == (1, 2)


@pytest.mark.parametrize(("style", "fired"), [("careful", 0), ("greedy", 2)])
def test_only_the_wary_leave_a_trap_be_and_nobody_keeps_springing_one(play, style, fired):
    trap = 'trap = { name = "needle", resets = true, effect = { damage = "1", defence = "none" } }'
    house = '[traps]\ndisarm = { mechanic = "never" }\ntreasure_odds = [6, 6, 6]'
    _, figures = play(HALL.format(f'item = [{{ name = "idol", value = 70, {trap} }}]'), style=style, house=house)
    assert (figures["traps_fired"], figures["harm_traps"], figures["harm"], figures["treasure"]) == (*[fired] * 3, 0)


def test_it_flees_a_horde_once_and_fights_a_few(play):
    def lair(number):
        return beyond(f'occupants = {{ monster = "rat", number = "{number}", temper = "attacks" }}')

    (_, horde), (_, few) = play(lair(30)), play(lair(1))
    assert (horde["encounters"], horde["flights"], horde["fights"], horde["ending"]) == (1, 1, 0, "repulsed")
    assert (few["flights"], few["fights"], few["ending"]) == (0, 1, "explored")


def test_it_rests_and_relights_and_keeps_light_for_the_way_home(play):
    lines, figures = play(chain(60), "minimal", house="[light]\ntorch = 2\nlantern = 2")
    assert "rest 1" in lines
    assert (figures["ending"], figures["dark_turns"], figures["fatigue"]) == ("light", 0, 0)
    assert figures["torches_needed"] == -(-figures["turns"] // 2)


def test_a_greedy_party_walks_home_in_the_dark(play):
    _, figures = play(chain(60), "minimal", "greedy", house="[light]\ntorch = 2\nlantern = 2")
    assert (figures["ending"], figures["torches"], figures["oil"]) == ("light", 6, 4)
    assert figures["dark_turns"] == figures["turns"] - 20 > 0


def test_it_tends_the_fallen_and_goes_home(play):
    blades = ", ".join(f'{{ name = "blade {n}", effect = {{ damage = "1", defence = "none" }} }}' for n in range(3))
    house = "[search]\ncareless = 0"
    lines, figures = play(beyond(f'trap = [{blades}]\nitem = [{{ name = "bait" }}]'), "brighter-worlds", "hasty", house)
    assert "tend" in lines
    assert (figures["deaths"], figures["harm_traps"], figures["ending"]) == (0, 6, "hurt")


def test_it_drops_spare_gear_sooner_than_treasure(play):
    hoard = ", ".join(f'{{ name = "bar {n}", value = 10 }}' for n in range(22))
    lines, figures = play(HALL.format(f"item = [{hoard}]"), "dan-rulez", "hasty")
    assert next(line for line in lines if "drop" in line).endswith(("spike", "provision"))
    assert figures["treasure"] > 100


def test_a_wiped_party_brings_nothing_out(play):
    gas = 'trap = [{ name = "gas", effect = { deadly = true, everyone = true, defence = "none" } }]'
    dungeon = beyond(f'{gas}\nitem = [{{ name = "bait" }}]', hall='item = [{ name = "purse", coins = 30 }]')
    _, figures = play(dungeon, style="hasty", house="[traps]\nroom_odds = [6, 6, 6]")
    assert (figures["ending"], figures["wipes"], figures["deaths"], figures["treasure"]) == ("wiped", 1, 4, 0)


@pytest.mark.parametrize("style", STYLES)
def test_what_it_cannot_see_does_not_change_what_it_does(play, style):
    blind = '[search]\ndoors = "0-in-6"\nroom = "0-in-6"'
    plain = beyond('occupants = { monster = "rat", number = "2" }')
    secretive = beyond(
        'occupants = { monster = "rat", number = "2" }\nitem = [{ name = "ring", hidden = true, value = 5 }]'
    ) + beyond('item = [{ name = "idol", value = 70 }]', "secret = true", number=3, side="east")
    (lines, figures), (same_lines, its_figures) = (play(one, style=style, house=blind) for one in (plain, secretive))
    assert (lines, figures) == (same_lines, its_figures | {"cleared": 1})  # Only the referee knows what it missed.


def test_the_referee_says_nothing_but_yes_and_no():
    plan = read_plan("brighter-worlds", dungeon="sample", seed=0, style="careful", party=None, sweep=None)
    journal = delve(plan, plan.variants[0], 1).journal
    assert {record.text for record in journal.records(1, journal.head) if record.referee} == {"yes", "no"}


@pytest.mark.parametrize("limit", ["MOST_LINES", "MOST_IDLE_LINES"])
def test_a_run_past_a_cap_is_reported_as_stuck(monkeypatch, limit):
    monkeypatch.setattr(driver, limit, 1)
    report = simulate(runs=2)
    assert report.results[0].metrics["stuck"].mean == 1
    assert report.results[0].worth_reading["stuck"] == 1
    assert "got stuck in 2" in report.text()


def test_it_does_not_go_back_in_past_monsters_that_drove_it_out(play):
    _, figures = play(HALL.format('occupants = { monster = "rat", number = "40", temper = "attacks" }'))
    assert (figures["encounters"], figures["ending"]) == (1, "repulsed")


AWKWARD = {
    "no way out on the map": '[[room]]\nid = "1"\noccupants = { monster = "rat", number = "9", temper = "hostile" }',
    "a locked way out": HALL.format("").replace('kind = "archway"', "locked = true"),
    "names that a line cannot hold": beyond(
        'item = [{ name = "a; b: with luck", value = 1 }, { name = "all" }]', 'name = "odd; door, 2"', side=""
    ),
    "monsters at the door": HALL.format('occupants = { monster = "rat", number = "40", temper = "attacks" }'),
}


@pytest.mark.parametrize("dungeon", AWKWARD.values(), ids=AWKWARD)
def test_no_party_gets_stuck_in_an_awkward_dungeon(dungeon):
    rulesets = {name: load_rules(name) for name in BUILT_IN}
    report = compare(rulesets, parse_dungeon("awkward", f"format = 1\n{dungeon}"), runs=1, style=list(STYLES))
    assert [result.label for result in report.results if result.endings["stuck"]] == []


@pytest.mark.parametrize(("seed", "rules"), list(enumerate((*BUILT_IN, *EXAMPLES))))
def test_no_party_gets_stuck_in_a_generated_dungeon(seed, rules):
    report = compare({"rules": load_rules(rules)}, generate(seed, 6), runs=1, style=list(STYLES))
    assert [result.label for result in report.results if result.endings["stuck"]] == []


@needs_shared
def test_no_party_gets_stuck_in_an_imported_dungeon():
    files = sorted((SHARED / "samples").glob("[wd]*/*.json"))
    assert files
    for nth, file in enumerate(files):
        (result,) = simulate(BUILT_IN[nth % 5], dungeon=file, runs=1, style=list(STYLES)[nth % 3]).results
        assert not result.endings["stuck"], file
