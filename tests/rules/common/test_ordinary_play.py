"""Things that any table does in an evening, under every ruleset."""

import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from support import BUILT_IN, rule
from support.offered import lines
from support.players import EVENING
from support.scripted import Scripted, two_rooms

from tenfoot import map_svg

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
TRIANGLE = """
start = "1"
room = [{ id = "1" }, { id = "2" }, { id = "3" }]
passage = [
  { from = "1", to = "2", side = "east", kind = "opening", feet = 10 },
  { from = "2", to = "3", side = "north", kind = "opening", feet = 10 },
  { from = "3", to = "1", side = "southwest", feet = 10, %s },
]
"""
LAIR = two_rooms(door='kind = "opening"', beyond='occupants = { monster = "ogre", temper = "attacks" }')


def rooms(told):
    return [entry.details["room"] for entry in told.of("entered")]


@rule("every/rooms.names")
@every
@cases(("last", "walk"), [('kind = "archway"', ["1"]), ("locked = true", ["2", "1"]), ("secret = true", ["2", "1"])])
def test_a_route_takes_an_open_way_between_mapped_rooms(rules, last, walk):
    table = Scripted(rules, dungeon=TRIANGLE % last)
    table.do("go 2", "go 3")
    assert rooms(table.do("go 1")) == walk


def wiped_out(rules):
    table = Scripted(rules, dungeon=LAIR)
    table.do("take 80 gp and a ruby worth 50", "go north", "harm ogre 1")
    for one in table.view.characters:
        table.do(f"set {one.name} dead")
    assert table.view.over
    return table


def settled(table, line):
    table.do(line)
    while table.view.asking:
        table.do("no")


@rule("every/encounter.end")
@every
@cases(("line", "living"), [("create Edda", 1), ("create party", 4)])
def test_after_a_wipe_newcomers_start_at_the_entrance_and_the_goods_lie_where_they_fell(rules, line, living):
    table = wiped_out(rules)
    settled(table, line)
    view = table.view
    assert (view.room, view.coins, view.treasure, view.over, view.lit) == ("1", 0, [], False, True)
    assert sum(one.status == "well" for one in view.characters) == living
    assert not any(one.gear for one in view.characters if one.status == "dead")
    table.do("go north")
    assert table.view.encounter.title == "1 ogre"
    table.do("cancel encounter", "take heap", "take ruby")
    assert (table.view.carried.metals, table.view.treasure) == ({"gp": 80}, ["ruby"])
    assert any(thing.startswith("pack of") for thing in table.view.place.items)


@every
def test_coins_and_treasure_change_hands(rules):
    table = Scripted(rules)
    giver, taker = (one.name for one in table.view.characters[:2])
    table.do(f"{giver}: take 75 coins", f"{giver}: take a ruby worth 50")
    told = table.do(f"{giver}: give {taker} 20 coins", f"{giver}: give {taker} ruby")
    assert [table.sheet(name)["coins"] for name in (giver, taker)] == [55, 20]
    assert (table.sheet(taker)["carrying"], told[0].text) == (["ruby"], f"{giver} gives {taker} 20 coins.")
    assert "has only 55 coins" in table.refused(f"{giver}: give {taker} 56 coins")


@rule("every/referee.no-sheets")
@cases("party", ["none", 'character = [{ name = "Al" }]'], ids=["nobody", "names"])
@cases("newcomer", ["add character Wat hp=9", "add hireling Wat hp=9 torch=1"])
def test_one_sheet_does_not_take_the_rest_of_the_party_off_paper(party, newcomer):
    table = Scripted(party=party)
    table.do(newcomer)
    for _ in range(3):
        table.do("wait 6")
        assert "light torch" in lines(table.crawl)
        table.do("relight")
    told = table.do("harm Wat 9", "wait")
    assert (told.of("crawl_ended"), table.view.over, table.view.turn) == ([], False, 19)


@rule("every/referee.no-sheets")
def test_a_party_that_is_rolled_up_in_play_is_not_on_paper():
    table = Scripted(party="none")
    table.do("create Edda", "set Edda torch 1", "douse", "light torch", "cancel torch", "relight", "cancel torch")
    assert "nothing left to burn" in table.refused("relight")
    assert table.do("harm Edda 99").of("crawl_ended")


@rule("every/party.recover")
def test_what_the_referee_gives_is_part_of_the_kit():
    table = Scripted()
    table.do("add hireling Wat hp=4", "give Wat 3 flasks of oil", "Wat: drop 2 oil", "leave", "resupply")
    assert table.sheet("Wat")["gear"] == {"oil": 3}


@rule("every/referee.last-word")
@cases("name", ["reaction#1", "reaction"])
def test_a_total_that_was_typed_can_be_overridden(name):
    table = Scripted("classic")
    table.do("dice all", "encounter 2 orcs", "7", "6", "10")
    table.do(f"override {name}=3")
    assert (table.view.encounter.stance, [roll.details["total"] for roll in table.log().rolls("reaction")]) == (
        "hostile",
        [3],
    )
    assert table.do("undo").text == "Undone: the override"
    assert table.view.encounter.stance == "open to talk"
    assert table.do("undo")[0].text == 'Undone: the answer "10"'


@rule("every/referee.last-word")
def test_an_override_reaches_back_over_later_answers_which_are_asked_again():
    table = Scripted("classic")
    table.do("dice all", "encounter 2 orcs", "7", "6", "10")
    table.do("override distance=2")
    assert "surprise" in table.view.asking.text
    table.do("6", "10")
    assert (table.view.encounter.distance, len(table.log().of("encounter"))) == (20, 1)
    table.do("undo 3")
    assert (table.view.encounter.distance, table.view.asking) == (70, None)


@rule("old-school/doors.secret")
def test_a_search_can_name_its_stretch():
    table = Scripted(dungeon=two_rooms(here="size = [60, 30]"))
    told = table.do("search south wall 5", "search south wall")
    assert [entry.details["area"]["nth"] for entry in told.of("searched")] == [5, 1]
    assert "has 6 stretches" in table.refused("search south wall 7")


@every
@cases("line", ["search down", "search the floor for secrets"])
def test_a_secret_door_in_the_floor_is_found_by_searching_down(rules, line):
    dungeon = 'room = [{ id = "1" }, { id = "2" }]\npassage = [{ from = "1", to = "2", side = "down", secret = true }]'
    table = Scripted(rules, dungeon=f'start = "1"\n{dungeon}')
    assert len(table.do(line, search=2 if rules == "dan-rulez" else 1).of("found")) == 1


def test_turning_undead_is_not_taken_for_waiting():
    assert "no encounter" in Scripted().refused("Cora: turn undead")


@cases("rules", ["classic", "old-school", "minimal", "dan-rulez"])
def test_the_referee_is_given_a_tell_to_read_out_where_the_rules_show_none(rules):
    pit = 'trap = [{ name = "pit", stock = "pit", tell = "The flagstones sag" }]'
    table = Scripted(rules, dungeon=two_rooms(door='kind = "opening"', beyond=pit))
    assert "The flagstones sag." in table.do("go north").text
    assert "sag" not in table.log("player").text


def test_a_ruby_in_town_stays_there_when_another_is_taken():
    table = Scripted()
    table.do("take 2000 cp, 100 gp and a ruby worth 50", "leave", "return after 1 day", "take a ruby worth 50")
    town, carried = table.view.in_town, table.view.carried
    assert (town.things, town.metals, town.worth, carried.things) == (["ruby"], {"cp": 2000, "gp": 100}, 170, ["ruby"])


@rule("dan-rulez/session.end")
@cases(
    ("words", "said"),
    [
        ("ends at 11", "23:00, in 4 hours"),
        ("10:30", "22:30, in 3 hours and 30 minutes"),
        ("until 1", "01:00, in 6 hours"),
        ("09:30", "09:30, in 14 hours and 30 minutes"),
        ("11 am", "11:00, in 16 hours"),
        ("90", "20:30, in 1 hour and 30 minutes"),
    ],
)
def test_a_time_to_stop_is_the_next_that_it_could_mean(words, said):
    assert Scripted().do(f"session {words}", now=EVENING).text == f"The session ends at {said}."


@pytest.fixture
def in_new_york(monkeypatch):
    monkeypatch.setenv("TZ", "America/New_York")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@rule("dan-rulez/session.end")
@pytest.mark.usefixtures("in_new_york")
@cases("zone", [None, ZoneInfo("America/New_York")], ids=["this computer's", "named"])
@cases(("words", "said"), [("3:30 am", "03:30, in 3 hours and 30 minutes"), ("4 hours", "04:00, in 4 hours")])
def test_a_deadline_across_a_change_of_daylight_saving_goes_by_the_wall(zone, words, said):
    table, eve = Scripted(), datetime(2026, 3, 7, 23, 0, tzinfo=zone)
    assert table.do(f"session {words}", now=eve).text == f"The session ends at {said}."


@cases("evening", [["end session"], ["end session", "note good game"], []], ids=["ended", "noted", "walked away"])
def test_a_light_that_burns_by_the_clock_is_paused_between_sessions(evening):
    table = Scripted(house='light = { lasts = "minutes", torch = 60 }', now=EVENING)
    table.do("session 20 minutes", now=EVENING)
    table.do(*evening, now=EVENING + timedelta(minutes=20))
    next_week = datetime(2026, 1, 9, 19, 0, tzinfo=UTC)
    table.do("wait", now=next_week)
    assert table.view.lights[0].minutes == 40
    assert table.do("wait", now=next_week + timedelta(minutes=41)).of("light_out")


@rule("old-school/light.dark")
@cases("light", [["relight"], ["cast light"], ["go south", "relight", "go north"]])
def test_players_learn_a_rooms_name_only_once_they_can_see_it(light):
    table = Scripted(dungeon=two_rooms(door='kind = "opening"', beyond='name = "Treasury"\ntext = "Gold everywhere"'))
    table.do("douse", "go north")
    assert "Treasury" not in f"{table.log('player').text} {table.players_view.as_dict()} {table.players_map}"
    assert "Gold everywhere." in table.do(*light).text
    assert table.players_view.place.title == "room B, Treasury"
    assert "Treasury" in table.players_map


@every
def test_a_nights_sleep_says_once_that_the_party_is_rested(rules):
    assert len(Scripted(rules, house="encounters.every = 0").do("sleep").of("rested")) == 1


@cases(
    ("rules", "line", "totals", "sentence"),
    [
        ("old-school", "go 30 feet hazardous", {"save": 20}, "The going is hazardous."),
        ("brighter-worlds", "wait", {"encounter": 2, "sign": 1}, "Something is coming: the party hears movement."),
    ],
)
def test_stock_words_make_a_sentence(rules, line, totals, sentence):
    assert sentence in Scripted(rules).do(line, **totals).text.splitlines()


def test_stock_traps_are_listed_by_their_own_names():
    assert "Choose from death gas, poison gas, darts, blade, pit, curse or retribution." in Scripted().refused(
        "spring x"
    )


def test_a_level_can_be_corrected_with_nothing_else_changed_and_nothing_told():
    table = Scripted("classic", table="d2\n1-2 2 wolves (AC 7, HD 2, MV 180')")
    table.do("encounter")
    told, (wolves,) = table.do("set level 4"), table.view.encounter.groups
    assert (told.public, wolves.level, wolves.speed) == ([], 4, 180)


def test_a_solo_player_can_stop_for_the_night_bury_the_dead_and_undo_a_house_rule():
    table = Scripted("dan-rulez", dungeon="sample")
    table.do("solo on", "set Dov dead", "set light.lantern 9")
    assert table.do("undo", role="player").text == "Undone: a change of rules"
    assert "referee" in table.refused("undo", role="player")
    table.do("session 30 minutes", "remove Dov", role="player", now=EVENING)
    assert (table.view.session_minutes, len(table.view.characters)) == (30, 3)
    table.do("solo off")
    assert "Only the referee" in table.refused("remove Ada", role="player")


def test_bringing_out_the_prize_is_an_ending():
    table = Scripted(dungeon=two_rooms(here='item = [{ name = "crown", prize = true }]'))
    table.do("solo on")
    table.do("take crown", role="player")
    assert table.players_view.prize == ""
    assert "The party has what it came for: the crown" in table.do("go out", role="player").text
    assert table.players_view.prize == "crown"


def test_characters_join_from_a_spreadsheet(tmp_path):
    (sheet := tmp_path / "late.csv").write_text("Name,Class,HP,Gear\nEdda,dwarf,7,2 torches\n", encoding="utf-8")
    table = Scripted()
    assert "referee" in table.refused(f"add party {sheet}", role="player")
    table.do(f"add party {sheet}")
    assert (table.sheet("Edda")["hp"], table.sheet("Edda")["gear"]) == (7, {"torch": 2})
    assert "already someone called Edda" in table.refused(f"add party {sheet}")


@cases(
    ("line", "words"),
    [
        ("describe room smel=x", "Did you mean smell?"),
        ("describe room lair=perhaps", "true or false"),
        ("describe room hazard.damage=lots", "hazard.damage"),
        ("describe room id=7", 'no "id"'),
        ("describe room level=3", "The map gives"),
        ("describe room feature=lever", "[brackets]"),
        ("describe trap tell=x", "no trap"),
    ],
)
def test_a_detail_that_cannot_be_so_is_refused_with_the_mend(line, words):
    assert words in Scripted(dungeon=two_rooms()).refused(line)


@cases(("trap", "told"), [("darts", "The darts misfire."), ("poison gas", "The poison gas misfires.")])
def test_a_misfire_agrees_in_number_with_its_trap(trap, told):
    table = Scripted()
    table.do(f"add trap {trap} on casket")
    assert told in table.do("open casket", trigger=6).text


def test_a_name_that_ends_in_s_is_not_taken_for_a_plural():
    table = Scripted()
    table.do("encounter 1 giant mantis")
    assert table.view.encounter.title == "1 giant mantis"


def test_the_monsters_in_hand_can_be_said_to_be_in_their_lair():
    table = Scripted()
    table.do("encounter 2 orcs", surprise=6)
    assert table.do("encounter in lair").text.endswith("away, in their lair.")


def test_a_refusal_names_what_is_really_lacking():
    table = Scripted()
    table.do("add door west stuck")
    assert table.refused("Ada: give Bran idol") == "Ada has no idol."
    assert "describe door west" in table.refused("set west unbreakable")
    assert '"add room 7" first' in table.refused("add monster 2 goblins in 7")


def test_gear_that_was_dropped_is_taken_again_and_treasure_of_a_like_name_stays():
    table = Scripted(dungeon=two_rooms(here="item = [{ name = 'golden candle', value = 50 }]"))
    table.do("take golden candle", "give Ada 1 candle", "Ada: drop candle")
    assert table.view.treasure == ["golden candle"]
    assert "takes the candle." in table.do("take candle").text


def test_the_referees_map_of_a_book_has_the_books_numbers_and_the_players_map_does_not():
    table = Scripted()
    table.do("go")
    assert "Crypt" not in map_svg(table.crawl, role="referee")
    table.do("name 712 Crypt")
    for role in ("referee", "player"):
        drawn = map_svg(table.crawl, role=role)
        assert (">712<" in drawn, "Crypt" in drawn) == (role == "referee",) * 2


@cases(
    ("typed", "lowest", "highest"),
    [("4d6dl1", 3, 18), ("2d20kh", 1, 20), ("1d6/2", 1, 3), ("(1d4+1)*10", 20, 50), ("1W6", 1, 6), ("W6", 1, 6)],
)
def test_dice_are_rolled_as_books_write_them(typed, lowest, highest):
    (roll,) = Scripted().do(f"roll {typed}")
    assert lowest <= roll.details["total"] <= highest


@cases("line", ["timer gas 1d6", "timer gas for 1d6 turns", "cast gas for 1d6"])
def test_a_timer_or_a_spell_lasts_for_a_roll(line):
    table = Scripted()
    table.do(line, amount=4)
    assert [(timer.name.lower(), timer.turns) for timer in table.view.timers] == [("gas", 4)]


def test_the_roll_for_a_secret_timer_is_secret_until_the_timer_is_revealed():
    table = Scripted()
    assert table.do("timer ritual 2d6 secret", amount=12).public == []
    assert "Ritual (secret): the players are told." in table.do("wait", "reveal ritual").text
    for role in ("referee", "player"):
        assert [(timer.name, timer.turns) for timer in table.crawl.view(role).timers] == [("ritual", 11)]


@cases(
    ("modifier", "rolled", "said"), [("+1", 1, "Cold."), ("+ 5", 2, "Wet."), ("-1", 1, "Dry."), ("at -1", 3, "Cold.")]
)
def test_a_table_is_rolled_with_a_modifier(modifier, rolled, said):
    table = Scripted(house='[tables]\nweather = ["dry", "cold", "wet"]')
    assert table.do(f"roll weather {modifier}", roll=rolled)[-1].text == said


def test_a_name_that_begins_with_a_verb_can_act():
    table = Scripted()
    table.do("add character Light Fingers class=thief hp=4")
    assert "Light Fingers listens" in table.do("Light Fingers: listen").text


@cases("words", ["in lair", "(lair)", "at home", "in their lair"])
def test_a_lair_is_not_part_of_a_monsters_name(words):
    told = Scripted().do(f"encounter 3 orcs {words}").of("encounter")[0].text
    assert ("3 orcs (level" in told, "in their lair" in told) == (True, True)


def test_an_override_of_every_roll_replaces_an_override_of_one():
    table = Scripted()
    table.do("encounter 2 orcs")
    table.crawl.do("override reaction#1=3")
    rolls = [entry.details for entry in table.crawl.do("override reaction=12") if entry.type == "roll"]
    assert [roll["total"] for roll in rolls if roll["for"] == "reaction"] == [12]


def test_a_chests_trap_that_stayed_quiet_is_not_rolled_for_again():
    table = Scripted()
    table.do("open chest", trigger=6)
    told = table.do("spring darts", trigger=1)
    assert (told.of("trap"), told.of("roll")) == ([], [])


def test_a_characters_own_pence_can_be_handed_over_and_dropped():
    table = Scripted("dan-rulez")
    table.do("Bran: give Ada 3 pence", "Bran: drop 2p")
    assert [one.figures["pence"] for one in table.view.characters[:2]] == [1, 12]
    assert table.refused("Bran: give Ada 3 pence") == "Bran has only 1 coin."


@cases(("answer", "held"), [("yes", [12, 10, 12]), ("no", [7, 9, 7])])
def test_a_spreadsheet_whose_armour_could_count_either_way_is_asked_about_once(answer, held, tmp_path):
    (tmp_path / "late.csv").write_text("Name,HP,AC\nAl,4,7\nBo,4,9\nCy,4,7")
    table = Scripted("classic")
    table.do(f"add party {tmp_path / 'late.csv'}")
    assert "count downwards" in table.view.asking.text
    table.do(answer)
    assert ([one.figures["ac"] for one in table.view.characters[-3:]], table.view.asking) == (held, None)
