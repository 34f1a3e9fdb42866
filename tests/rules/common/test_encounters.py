"""Meeting monsters under every ruleset."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
ROLLED = ("old-school", "minimal", "classic")
HEALTH = dict.fromkeys(ROLLED, "hp") | {"brighter-worlds": "grit", "dan-rulez": "stamina"}
TOUGH = "figures = { hp = 90, grit = 90, stamina = 90, skill = 7 }"


def den(rules, temper="hostile", ogre=f"level = 2\nspeed = 10\n{TOUGH}", number=1, level=1):
    """The party has just walked in on the ogres of room 2."""
    dungeon = f"""
        [[room]]
        id = "1"
        [[room]]
        id = "2"
        level = {level}
        occupants = {{ monster = "ogre", number = "{number}", temper = "{temper}" }}
        [[room]]
        id = "3"
        [[passage]]
        from = "1"
        to = "2"
        side = "north"
        kind = "opening"
        feet = 10
        [[passage]]
        from = "2"
        to = "3"
        side = "east"
        kind = "opening"
        feet = 10
        [monsters.ogre]
        {ogre}
    """
    table = Scripted(rules, dungeon=dungeon)
    assert table.view.encounter is None
    table.do("go north", surprise=6)
    return table


def escape(table, rules, line="flee"):
    return table.do(line, escape=4 if rules == "brighter-worlds" else 12, oppose=2)


def figures(table):
    table.do("harm ogre 0")
    return table.view.encounter.foes["the ogre"]


@rule("every/encounter.keyed")
@every
def test_entering_an_occupied_room_starts_an_encounter_that_must_be_dealt_with(rules):
    table = den(rules, number=3)
    assert (table.view.room, table.view.encounter.monster, table.view.encounter.number) == ("2", "ogre", 3)
    table.refused("search traps")
    table.refused("go east")


@rule("every/encounter.keyed", "every/party.recover")
@every
@cases("away", [[], ["leave", "return after 3 days"]], ids=["at once", "days later"])
def test_survivors_keep_their_wounds_and_their_attitude(rules, away):
    table = den(rules, "unsure", number=2)
    table.do("harm ogre 1 7", "set stance hostile")
    before = table.view.encounter
    assert before.foes["ogre 1"][HEALTH[rules]] == 83
    escape(table, rules)
    told = table.do(*away, "go north")
    assert (table.view.encounter.foes, table.view.encounter.stance) == (before.foes, before.stance)
    assert not told.rolls("reaction")


@rule("every/encounter.keyed")
@every
def test_the_slain_stay_slain(rules):
    table = den(rules, number=2, ogre="level = 1\nspeed = 10")
    table.do("harm ogre 1 99")
    escape(table, rules)
    table.do("go north")
    assert (table.view.encounter.number, list(table.view.encounter.foes)) == (1, ["ogre 2"])
    assert not table.do("end encounter won", "go south", "go north").of("encounter")


@rule("every/encounter.keyed", "every/encounter.end")
@every
def test_talk_ends_an_encounter_and_the_peace_holds(rules):
    table = den(rules, "open")
    table.do("talk", reaction=9, talk=4)
    assert table.view.encounter is None
    table.do("go south", "go north")
    assert (table.view.room, table.view.encounter) == ("2", None)


@rule("every/encounter.end")
@every
def test_talk_that_goes_badly_ends_nothing(rules):
    table = den(rules, "unsure")
    table.do("talk", reaction=3, talk=1 if rules == "brighter-worlds" else 12)
    assert table.view.encounter


@rule("every/encounter.flee", "every/encounter.end")
@every
@cases(("line", "room"), [("flee", "1"), ("flee east", "3")])
def test_flight_takes_the_named_exit_or_the_way_in(rules, line, room):
    table = den(rules)
    table.refused("flee west")
    escape(table, rules, line)
    assert (table.view.room, table.view.encounter) == (room, None)


@rule("every/encounter.flee", "every/referee.no-map")
@every
def test_with_no_map_flight_goes_back_the_way_the_party_came(rules):
    table = Scripted(rules)
    start = table.view.room
    table.do("go", "encounter 2 goblins", "set stance friendly", "flee")
    assert (table.view.room, table.view.encounter) == (start, None)


@rule("every/encounter.flee")
@cases("rules", ROLLED)
@cases(("roll", "away"), [(3, True), (4, False)])
def test_the_old_school_roll_to_get_away_is_for_bait(rules, roll, away):
    table = den(rules, ogre="speed = 200")
    table.do("flee dropping food", bait=roll, attack=1)
    assert (table.view.encounter is None and not table.view.pursued) is away


@rule("every/encounter.flee")
@cases(("roll", "away"), [(4, True), (3, False)])
def test_in_brighter_worlds_getting_away_is_a_dexterity_save(roll, away):
    table = den("brighter-worlds")
    (save,) = table.do("Ada: flee", escape=roll, oppose=4).rolls("escape")
    assert save.details["dice"].endswith("d8")
    assert (table.view.room == "1") is away


@rule("every/encounter.flee")
@cases(("roll", "away"), [(8, True), (6, False)])
def test_in_dan_rulez_getting_away_is_run_versus_skill(roll, away):
    table = den("dan-rulez")  # Ada's Skill and Run come to 7, as does the ogre's Skill.
    table.do("Ada: flee", escape=roll, oppose=7)
    assert (table.view.room == "1") is away


@rule("every/encounter.end")
@every
def test_a_fight_can_be_played_to_its_end(rules):
    table = den(rules, ogre="figures = { hp = 1, grit = 0, stamina = 1, skill = 1, strength = 4 }")
    told = table.do("fight on")
    assert told.of("round")
    assert told.of("encounter_ended")
    assert (table.view.encounter, table.view.room, table.view.over) == (None, "2", False)


@rule("every/encounter.end")
@every
def test_a_fight_on_paper_ends_in_one_step_and_harm_is_entered(rules):
    table = den(rules)
    before = table.sheet("Bran")[HEALTH[rules]]
    assert not table.do("end encounter").of("round")
    assert table.view.encounter is None
    table.do("harm Bran 2")
    assert table.sheet("Bran")[HEALTH[rules]] < before


@rule("every/encounter.end")
@every
def test_spells_and_powers_are_applied_in_a_fight_as_harm_conditions_and_timers(rules):
    table = den(rules)
    table.do("harm ogre 12", "condition Ada paralysed", "timer paralysis 4")
    assert table.view.encounter.foes["the ogre"][HEALTH[rules]] == 78
    assert (table.sheet("Ada")["conditions"], table.view.timers[0].turns) == (["paralysed"], 4)
    table.do("harm ogre 999")
    assert table.view.encounter is None


@rule("every/encounter.end")
@every
def test_only_the_last_death_ends_the_crawl_with_a_summary(rules):
    table = den(rules)
    assert not table.do("set Bran dead", "set Ada dead", "set Cora dead").of("crawl_ended")
    (summary,) = table.do("harm Dov 99").of("crawl_ended")
    assert table.view.over
    assert not summary.secret
    assert all(words in summary.text for words in ("2 rooms", "1 encounter"))
    table.refused("wait")
    table.do("undo")
    assert not table.view.over


@rule("every/monster.level")
@every
def test_a_monster_uses_its_own_numbers_for_the_game_in_play(rules):
    table = den(rules, ogre="level = 1\nfigures = { hp = 31, grit = 32, stamina = 33 }")
    assert figures(table)[HEALTH[rules]] == {"hp": 31, "grit": 32, "stamina": 33}[HEALTH[rules]]


@rule("every/monster.level")
@every
def test_a_level_alone_gives_figures_that_grow_with_it(rules):
    weak, strong = (den(rules, ogre=f"level = {level}") for level in (1, 9))
    assert "guess" not in weak.view.encounter.text + strong.view.encounter.text
    assert 0 < figures(weak)[HEALTH[rules]] < figures(strong)[HEALTH[rules]]
    assert strong.do("fight").of("round")


@rule("every/monster.level")
@every
def test_a_monster_with_no_figures_takes_the_dungeons_level_as_a_guess(rules):
    guessed, known = den(rules, ogre="", level=5), den(rules, ogre="level = 5")
    assert "guess" in guessed.view.encounter.text
    assert "guess" not in guessed.players_view.encounter.text
    assert figures(guessed) == figures(known)


@rule("every/monster.level")
@every
def test_the_sample_dungeon_and_the_stock_monsters_run_under_any_ruleset(rules):
    table = Scripted(rules, dungeon="sample")
    assert table.do("encounter", "encounter 2 goblins", "fight", monster=6).of("round")


@rule("every/monster.level")
def test_a_challenge_rating_stands_in_for_a_level_and_is_marked_as_a_guess():
    table = Scripted(house="[monsters.owlbear]\nchallenge = 3")
    assert "level 3, a guess" in table.do("encounter 1 owlbear").text
