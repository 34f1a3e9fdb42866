"""Solo play, where the engine stands in for the referee."""

from datetime import timedelta

import pytest
from support import BUILT_IN
from support.offered import lines, offers
from support.players import EVENING
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused
from tenfoot.generator import generate

every_ruleset = pytest.mark.parametrize("rules", BUILT_IN)
PIT = 'trap = [{ name = "pit", stock = "pit" }]'
STOCK = '{ roll = "1-2", monster = "newt", number = "3" }'
HEAD = 'item = [{ name = "brass head", lore = "It answers one question."%s }]'


def solo(rules="old-school", *, party=None, table=None, house=None, **rooms):
    at = Scripted(rules, dungeon=two_rooms(**{"door": "open = true"} | rooms), party=party, table=table, house=house)
    at.do("solo on")
    return at


def play(table, *said, **totals):
    return table.do(*said, role="player", **totals)


def facing(rules, temper, keys="", **options):
    table = solo(rules, beyond=f'occupants = {{ monster = "orc", temper = "{temper}"{keys} }}', **options)
    play(table, "go north", surprise=6)
    return table


@pytest.mark.parametrize(("leaning", "chance"), [("", 3), ("likely", 5), ("unlikely", 1)])
def test_a_question_gets_a_yes_or_a_no_and_takes_no_time(leaning, chance):
    table = solo()
    assert play(table, f"ask {leaning} is it deep?", ask=chance)[-1].text == "Is it deep? Yes."
    assert play(table, f"ask {leaning} is it deep", ask=chance + 1)[-1].text == "Is it deep? No."
    assert table.view.turn == 0


@pytest.mark.parametrize("line", ["ask", "ask ?", "ask likely"])
def test_asking_needs_a_question(line):
    assert "is the water safe" in solo().refused(line, role="player")


def test_solo_play_needs_a_dungeon():
    assert "needs a dungeon" in Scripted().refused("solo on")
    with pytest.raises(Refused, match="needs a dungeon"):
        Crawl.new(solo=True)


def test_solo_play_is_kept_in_the_file_and_only_the_referee_ends_it(tmp_path):
    Crawl.new(dungeon="sample", solo=True, path=tmp_path / "night.tenfoot").close()
    with Crawl.open(tmp_path / "night.tenfoot") as crawl:
        assert crawl.view("player").solo
        with pytest.raises(Refused, match="Only the referee"):
            crawl.do("solo off", role="player")
        crawl.do("solo off")
        assert not crawl.view("player").solo


def test_a_solo_player_may_undo_their_own_lines_and_buys_no_new_roll():
    crawl = Crawl.new(dungeon="sample", seed=1, solo=True)
    first = crawl.do("roll d1000", role="player")
    crawl.do("undo", role="player")
    assert crawl.do("roll d1000", role="player") == first
    crawl.do("note the referee's own")
    for line in ("undo", "override roll=1", "wait --roll encounter=6"):
        with pytest.raises(Refused, match=r"[Oo]nly the referee"):
            crawl.do(line, role="player")


@pytest.mark.parametrize(
    ("rules", "purpose", "good", "bad"),
    [
        ("old-school", "reaction", 12, 6),
        ("minimal", "reaction", 12, 6),
        ("classic", "reaction", 12, 6),
        ("brighter-worlds", "talk", 4, 3),
        ("dan-rulez", "talk", 2, 12),
    ],
)
def test_talking_is_a_roll(rules, purpose, good, bad):
    for total, goes_on in ((good, False), (bad, True)):
        table = facing(rules, "unsure")
        assert next(offer.roll for offer in offers(table.crawl, "player") if offer.line == "talk")
        play(table, "talk", **{purpose: total})
        assert (bool(table.view.encounter), table.view.asking) == (goes_on, None)


@every_ruleset
def test_hiding_is_a_roll(rules):
    good, bad = (2, 12) if rules == "dan-rulez" else (4, 5)
    assert "The party hides." in play(solo(rules), "hide", hide=good).text
    assert "nowhere to hide" in play(solo(rules), "hide", hide=bad).text


@pytest.mark.parametrize(
    ("rules", "stated", "good", "bad"),
    [
        ("old-school", "20%", 20, 21),
        ("minimal", "1-in-6", 1, 2),
        ("classic", "20%", 20, 21),
        ("brighter-worlds", "d8 ≥ 4", 4, 3),
        ("dan-rulez", "opposed", 12, 2),
    ],
)
def test_disabling_a_trap_is_a_stated_roll(rules, stated, good, bad):
    for total, left in ((good, []), (bad, ["pit"])):
        table = solo(rules, here=PIT)
        table.do("reveal pit")
        assert stated in next(offer.roll for offer in offers(table.crawl, "player") if offer.line == "disarm pit")
        play(table, "disarm pit", disarm=total, oppose=7)
        assert table.players_view.place.traps == left


@pytest.mark.parametrize("rules", ["old-school", "classic"])
def test_a_party_with_no_thief_disables_a_trap_on_1_in_6(rules):
    table = solo(rules, here=PIT)
    table.do("remove Ada", "reveal pit")
    assert not play(table, "disarm pit", disarm=2, trigger=6).of("trap_disarmed")
    assert play(table, "disarm pit", disarm=1).of("trap_disarmed")


@every_ruleset
@pytest.mark.parametrize("setting", ["prompt", "own"])
def test_a_missing_table_falls_back_to_the_stock_one(rules, setting):
    table = solo(rules, house=f'meeting.table = "{setting}"\ntables.wandering = {{ dice = "d2", rows = [{STOCK}] }}')
    table.do("encounter")
    assert (table.players_view.encounter.number, table.players_view.encounter.monster) == (3, "newt")


def test_a_row_with_no_number_is_told_to_the_player():
    table = solo(table="d2\n1 Nothing\n2 A raft of burning rubbish")
    table.do("encounter", monster=2)
    assert "A raft of burning rubbish." in table.log("player").text


@every_ruleset
def test_entering_a_room_tells_its_description_less_what_is_hidden(rules):
    things = 'item = [{ name = "stool" }, { name = "ruby", hidden = true }]'
    told = play(solo(rules, beyond=f'text = "A bare cell."\nnote = "A spy watches."\n{things}\n{PIT}'), "go north").text
    assert "A bare cell.\nIn sight: stool." in told
    assert not any(secret in told for secret in ("spy", "ruby", "pit"))


def test_a_draught_that_a_referee_would_be_offered_is_told():
    rooms = {"beyond": 'air = "a bitter cold"', "door": "open = true"}
    assert "a bitter cold" in play(solo(**rooms), "go north").text
    assert "a bitter cold" not in play(Scripted(dungeon=two_rooms(**rooms)), "go north").text


@every_ruleset
@pytest.mark.parametrize("line", ["examine the brass head", "take brass head"])
def test_a_curio_tells_what_it_does_only_in_solo_play(rules, line):
    table = solo(rules, here=HEAD % "")
    assert "one question" not in table.log("player").text + str(table.players_view)
    assert "It answers one question." in play(table, line).text
    refereed = Scripted(rules, dungeon=two_rooms(here=HEAD % ""))
    assert "one question" in refereed.view.place.note
    assert "one question" not in play(refereed, line).text


def test_a_hidden_curio_tells_nothing():
    assert 'no "brass head"' in solo(here=HEAD % ", hidden = true").refused("examine brass head", role="player")


@every_ruleset
def test_talking_brings_out_what_a_keeper_wants(rules):
    table = facing(rules, "unsure", ', wants = "He wants a nap."')
    assert "nap" not in table.log("player").text
    assert "He wants a nap." in play(table, "talk").text


def test_generated_curios_and_keepers_carry_their_outcomes():
    rooms = generate(1, rooms=30).rooms
    assert any(item.lore for room in rooms for item in room.items)
    assert any(room.occupants.wants for room in rooms if room.occupants)


@every_ruleset
def test_a_fight_on_paper_is_the_solo_players_to_settle(rules):
    table = facing(rules, "attacks", party="none")
    assert "fight" in lines(table.crawl, "player")
    assert "The fight is won." in play(table, "fight", "yes").text


@every_ruleset
def test_after_a_wipe_a_solo_player_sends_someone_new(rules):
    table = solo(rules)
    table.do(*(f"set {one.name} dead" for one in table.view.characters))
    assert table.view.over
    while "wait" not in (offered := lines(table.crawl, "player")):
        play(table, offered[-1])
    assert not table.view.over


def test_the_end_of_the_session_is_the_solo_players_to_call():
    table = solo("dan-rulez")
    table.do("session 5 minutes", now=EVENING)
    play(table, "wait", now=EVENING + timedelta(minutes=6))
    while table.players_view.asking:
        play(table, "yes")
    assert "return" in lines(table.crawl, "player")


def test_a_solo_player_is_told_the_hook_and_a_referees_players_are_not():
    dungeon = generate(3, rooms=5)
    told = [[e.text for e in Crawl.new(dungeon=dungeon, solo=alone).log("player")] for alone in (True, False)]
    assert dungeon.hook
    assert [dungeon.hook in texts for texts in told] == [True, False]
    assert "in room" not in dungeon.hook


def test_monsters_hear_no_more_after_two_failed_talks():
    table = facing("classic", "unsure")
    assert len(play(table, "talk", "talk", reaction=7).rolls("reaction")) == 2
    assert "no more" in table.refused("talk", role="player")
    assert "talk" not in lines(table.crawl, "player")


def test_the_best_at_the_roll_that_stands_in_is_the_one_who_disarms():
    table = solo("brighter-worlds", here=PIT)
    table.do("reveal pit", "set Dov dexterity 12")
    (roll,) = play(table, "disarm pit").rolls("disarm")
    assert (roll.details["who"], roll.details["dice"]) == ("Dov", "d12")


def test_each_tell_has_a_button_that_reveals_its_own_secret_and_names_none():
    traps = 'trap = [{ name = "pit", stock = "pit", tell = "A slab tilts." }]'
    purse = 'item = [{ name = "purse", hidden = true, tell = "One brick; no mortar." }]'
    table = solo("brighter-worlds", here=f"{traps}\n{purse}")
    leads = {offer.roll: offer.line for offer in offers(table.crawl, "player") if offer.label == "Examine the tell"}
    assert list(leads) == ["A slab tilts.", "One brick; no mortar."]
    assert [entry.text for entry in play(table, leads["One brick; no mortar."]).of("found")] == ["Found: purse."]


def test_leaving_counts_the_haul():
    told = Scripted().do("take 80 coins", "take idol worth 500", "leave")
    assert "It brings out 80 coins and the idol, worth 580 gp in all." in told.text


def test_the_rest_of_a_line_is_dropped_once_everyone_is_dead():
    table = facing("classic", "attacks", party='[[character]]\nname = "Ann"\nclass = "fighter"\nhp = 1\nac = 10')
    play(table, "fight; fight", initiative=[1, 6], attack=[20, 1], damage=3)
    assert table.view.over


def test_time_runs_out_quietly_when_nobody_on_paper_is_alive():
    table = solo("dan-rulez", party='[[character]]\nname = "Ann"')
    table.do("session 5 minutes", "set Ann dead", now=EVENING)
    assert "The session is over." in table.do("roll d6", now=EVENING + timedelta(minutes=6)).text


def test_a_solo_player_corrects_their_own_sheets():
    table = solo("classic")
    play(table, "set Ada ac 17", "give Ada 2 mirrors", "condition Ada cursed", "remove Dov")
    _, ada, *others = table.players_view.characters
    assert (ada.figures["ac"], ada.gear["mirror"], ada.conditions, len(others)) == (17, 2, ["cursed"], 1)
    table.do("solo off")
    for line in ("set Ada ac 18", "give Ada rope", "cure Ada", "set Ada dead"):
        with pytest.raises(Refused) as refusal:
            table.crawl.do(line, role="player")
        assert refusal.value.code == "referee_only"


def test_a_solo_player_sets_nothing_else_and_learns_no_secret_by_trying():
    table = solo(door="secret = true")
    refusals = {table.refused(f"set {words}", role="player") for words in ("north open", "south open", "room 2")}
    assert refusals == {"Only the referee can set anything but a character's sheet."}


def test_only_with_no_referee_does_a_player_name_a_price():
    table = solo("classic")
    table.do("take 100 gp", "leave")
    assert "60 gp" in play(table, "buy plate mail for 60 gp").text
    assert "30 gp" in play(table, "sell plate mail for 30 gp").text
    table.do("solo off")
    assert "Only the referee" in table.refused("buy plate mail for 1 gp", role="player")


@pytest.mark.parametrize("rules", ["cairn", "classic", "dan-rulez"])
@pytest.mark.parametrize("line", ["end encounter peace", "talk"])
def test_those_who_are_well_disposed_part_in_peace_with_no_roll(rules, line):
    table = facing(rules, "open")
    for role in ("player", "referee"):
        assert [offer.likely for offer in offers(table.crawl, role) if offer.label == "Part in peace"] == [True]
    told = play(table, line)
    assert (table.view.encounter, [*told.rolls("reaction"), *told.rolls("talk")]) == (None, [])


def test_a_solo_player_ends_no_other_encounter_by_saying_so():
    table = facing("classic", "unsure")
    assert "end encounter peace" not in lines(table.crawl, "player")
    assert "no mood" in table.refused("end encounter peace", role="player")
    table.do("set stance friendly")
    for line in ("end encounter", "end encounter won", "cancel encounter"):
        assert "Only the referee" in table.refused(line, role="player")
    table.do("solo off")
    assert "Only the referee" in table.refused("end encounter peace", role="player")


def test_a_one_way_passage_says_why_there_is_no_heading_out():
    table = solo(door="open = true\none_way = true")
    assert "one way only" in play(table, "go north").text
    (out,) = [offer for offer in offers(table.crawl, "player") if offer.label == "Head for the way out"]
    assert "knows no way out" in out.why_not


def test_generated_guardians_are_heard_to_wake_only_once():
    boxes = [item for seed in range(4) for room in generate(seed).rooms for item in room.items if item.effects]
    assert boxes
    assert all(box.once for box in boxes)


@pytest.mark.parametrize("rules", ["cairn", "classic", "old-school"])
def test_a_solo_player_may_meet_the_terms_that_they_have_heard(rules):
    house = "[solo]\npatience = 1"
    table = facing(rules, "hostile", ', wants = "He wants a nap."', house=house)
    assert "no mood" in table.refused("end encounter peace", role="player")
    play(table, "talk", reaction=4)
    assert "end encounter peace" in lines(table.crawl, "player")
    assert "peace" in play(table, "end encounter peace").text


def test_the_cost_of_flight_tells_nothing_of_an_untried_door():
    def flight(door):
        table = solo("cairn", door=door)
        table.do("encounter 1 orc")
        return [one.cost for one in offers(table.crawl, "player") if one.line == "flee north"]

    assert flight("stuck = true") == flight("locked = true") == flight("stuck = false")
    assert flight('kind = "portcullis"') == flight("open = true") != []


def test_a_party_with_only_the_prize_is_offered_its_sale():
    table = solo("classic", here='item = [{ name = "idol", value = 1200, prize = true }]')
    table.do("take idol", "leave")
    assert "sell idol" in lines(table.crawl, "player")
    play(table, "sell idol")
    assert "share" in lines(table.crawl, "player")
