"""Triggers, counters, decks, choices, paces and memories, as any house rule can use them."""

from fractions import Fraction

import pytest
from support import rule
from support.effects import SAYS, notices
from support.offered import offers
from support.scripted import Scripted, two_rooms

from tenfoot import BadFile, odds

QUIET = "[encounters]\nevery = 0\n[rest]\nevery = 0\n"
CLOCK = f"""{QUIET}
[counters.clock]
start = 10
limit = -1
secret = true
effects = [{{ do = "summon" }}]
stages = [
  {{ at = 3, effects = [{{ do = "say", text = "An omen." }}] }},
  {{ at = 0, effects = [{{ do = "count", counter = "clock", to = 3 }}] }},
]
[triggers.tick]
effects = [{{ do = "count", counter = "clock", by = "-d6" }}]
"""
CHOICE = """
[encounters]
mechanic = "die"
every = 1
[[encounters.faces]]
choice = "A fork."
ways = [
  { name = "Rest here", effects = [{ do = "say", text = "First." }] },
  { name = "Grope on", when = "dark", effects = [{ do = "say", text = "Second." }] },
  { name = "Go on", effects = [{ do = "say", text = "Third." }] },
]
[[encounters.faces]]
"""


def crawl(house, **options):
    return Scripted("classic", house=house, **options)


@rule("every/trigger")
@pytest.mark.parametrize(
    ("on", "lines"),
    [
        ("turn", ["wait"]), ("arrive", ["force north", "go north"]), ("noise", ["noise", "noise"]), ("dark", ["douse"]),
        ("light", ["light torch"]), ("rest", ["rest"]), ("encounter", ["encounter 1 rat"]),
        ("round", ["encounter 1 rat", "fight"]), ("encounter end", ["encounter 1 rat", "end encounter"]),
        ("go in", ["leave", "return"]), ("come out", ["leave"]), ("bash", ["bash north"]), ("eat", ["eat"]),
        ("cast", ["cast knock on north"]), ("force", ["force north"]), ("listen", ["listen north"]),
        ("pick", ["set north locked", "pick north"]), ("search", ["search"]),
    ],
)  # fmt: skip
def test_a_trigger_happens_once_at_its_moment(on, lines):
    house = f'{QUIET}[triggers.it]\non = "{on}"\neffects = [{SAYS}]'
    table = crawl(house, dungeon=two_rooms(door="stuck = true\nbash_turns = 1"))
    assert table.do(*lines, force=1).text.count("Click.") == 1


@rule("every/trigger")
def test_a_trigger_can_wait_for_every_fourth_and_pass_over_what_its_guards_rule_out():
    table = crawl(f'{QUIET}[triggers.grind]\nevery = 4\nunless = "resting"\neffects = [{SAYS}]')
    assert "Click." not in table.do("wait 3", "rest").text
    assert "Click." in table.do("wait").text
    assert table.do("wait 8").text.count("Click.") == 2
    assert "Click." not in crawl(f"[triggers.it]\nchance = 2\neffects = [{SAYS}]").do("wait", trigger=3).text


@rule("every/trigger")
def test_a_turn_that_was_loud_is_so_as_it_ends():
    table = crawl(f'[triggers.it]\nwhen = "loud"\neffects = [{SAYS}]')
    assert table.do("noise", "wait", "wait").text.count("Click.") == 1


def test_triggers_that_set_each_other_off_are_cut_short():
    table = crawl('[triggers.it]\non = "light"\neffects = [{ do = "light" }]')
    assert notices(table.log(), "effects_cut_short")


@rule("every/counter")
def test_a_counter_counts_down_through_its_stages_to_its_limit():
    table = crawl(CLOCK)
    assert "An omen." in table.do("wait 2", amount=[6, 1]).text
    assert "An omen." in table.do("wait", amount=3).text
    assert table.view.counters[0].value == 3
    assert table.do("wait", amount=5).of("encounter")
    assert table.view.counters[0].value == 10


@rule("every/counter")
def test_players_learn_nothing_of_a_secret_counter_or_deck():
    deck = '[decks.fate]\nsecret = true\ncards = [{ name = "a" }, { name = "b" }]\n'
    house = CLOCK + deck + '[triggers.draw]\neffects = [{ do = "draw", deck = "fate" }]'
    one, other = crawl(house), crawl(house)
    one.do("wait", amount=1, draw=1)
    other.do("wait", "set clock 1", amount=6, draw=2)
    assert one.view.counters != other.view.counters
    assert one.view.decks != other.view.decks
    assert (one.players_view, one.log("player")) == (other.players_view, other.log("player"))
    chances = [odds("wait", crawl=table.crawl, role="player").outcomes for table in (one, other)]
    assert chances[0] == chances[1]
    assert odds("wait", crawl=other.crawl).outcomes["encounter"] > Fraction(1, 2)


@rule("every/counter")
def test_a_counter_can_guard_a_face_and_raise_the_chance_of_an_encounter():
    table = crawl('[counters.alarm]\nhighest = 2\n[encounters]\nevery = 1\ncounter = "alarm"')
    assert not table.do("wait", encounter=2).of("encounter")
    table.do("set alarm 9")
    assert odds("wait", crawl=table.crawl).outcomes["encounter"] == Fraction(1, 2)
    assert table.do("wait", encounter=3).of("encounter")
    faces = 'faces = [{ effect = "encounter", counter = "alarm" }, "nothing"]'
    guarded = crawl(f"[counters.alarm]\nstart = 0\n[encounters]\nmechanic = 'die'\nevery = 1\n{faces}")
    assert not guarded.do("wait", encounter=1).of("encounter")
    assert guarded.do("set alarm 1", "wait", encounter=1).of("encounter")


@rule("every/deck")
def test_the_odds_of_a_draw_follow_what_is_left():
    orc = '{ name = "orc", effects = [{ do = "summon", monster = "orc" }] }'
    cards = f'[decks.d]\ncards = [{{ name = "quiet", number = 3 }}, {orc}]'
    table = crawl(f'{QUIET}{cards}\n[triggers.draw]\neffects = [{{ do = "draw", deck = "d" }}]')
    assert odds("wait", crawl=table.crawl).outcomes["encounter"] == Fraction(1, 4)
    table.do("wait 2", draw=1)
    assert odds("wait", crawl=table.crawl, role="player").outcomes["encounter"] == Fraction(1, 2)
    table.do("dice all", "wait")
    assert "(1 quiet, 2 orc" in table.view.asking.text
    table.do("undo", "undo", "undo")
    assert table.view.decks[0].left == {"quiet": 3, "orc": 1}


@rule("every/encounter.roll")
@pytest.mark.parametrize(
    ("line", "said"),
    [("1", "First."), ("rest", "First."), ("choose go", "Third."), ("Go on", "Third."), ("2", "Third."),
     ("yes", "First."), ("no", "Third.")],
)  # fmt: skip
def test_a_way_is_chosen_by_its_number_or_its_name(line, said):
    table = crawl(CHOICE)
    assert table.do("wait", encounter=1)[-1].text == "A fork. (1: Rest here, 2: Go on)"
    assert [offer.line for offer in offers(table.crawl)] == ["choose Rest here", "choose Go on"]
    assert table.do(line, role="player", encounter=1).text.endswith(said)
    assert table.view.turn == 1


@rule("every/encounter.roll")
def test_only_the_ways_whose_guards_hold_are_offered_and_no_other_answer_is_taken():
    table = crawl(CHOICE)
    table.do("douse", "wait", encounter=1)
    assert table.view.asking.ways == ["Rest here", "Grope on", "Go on"]
    assert "1 (Rest here), 2 (Grope on) or 3 (Go on)" in table.refused("4")
    assert "A question is waiting" in table.refused("search")
    assert 'There is no way "fly"' in table.refused("choose fly")


@rule("every/move.pace")
def test_a_game_that_counts_rooms_can_have_paces_too():
    paces = "[movement.paces.slow]\n[movement.paces.brisk]\nrooms = 2\nloud = true"
    table = Scripted("brighter-worlds", house=paces)
    assert len(table.do("go", "go").of("turn")) == 2
    told = table.do("pace brisk", "go", "go")
    assert len(told.of("turn")) == 1
    assert told.of("noise")
    assert [offer.label for offer in offers(table.crawl) if offer.label.endswith("pace")] == ["Slow pace"]


@pytest.mark.parametrize(
    ("house", "message"),
    [
        (f"[counters.a]\neffects = [{SAYS}]", 'Give the counter a "limit"'),
        ("[counters.a]\nlimit = 0", "where the counter starts"),
        ("[counters.a]\nlimit = 9\nhighest = 5", "can never be that"),
        ('[decks.a]\ncards = [{ name = "x" }, { name = "X" }]', "listed twice"),
        ('[decks.a]\ncards = [{ name = "x", effects = [{ do = "add card", deck = "a", card = "y" }] }]', 'no "y"'),
        ('[triggers.a]\non = "tun"', "Did you mean turn?"),
        ("[light]\nuses = { candle = 2 }", 'there is no light "candle"'),
        ('[meeting]\ndistance = ""\ndistances = [{ at_least = 1 }]', "nothing is rolled"),
        ("".join(f"[counters.c{n}]\nstart = 1\n" for n in range(51)), "the limit is 50"),
    ],
)
def test_a_mistake_is_named(house, message):
    with pytest.raises(BadFile, match=r"house\.toml") as error:
        crawl(house)
    assert message in str(error.value)


@rule("every/trigger")
def test_a_day_has_its_moment_inside_and_out_and_a_week_in_town_can_be_told_apart():
    daily = '[triggers.day]\non = "day"\neffects = [{ do = "count", counter = "days" }]\n[counters.days]\nstart = 0\n'
    weekly = f'[triggers.week]\non = "day"\nwhen = "outside"\nevery = 7\neffects = [{SAYS}]'
    table = crawl(QUIET + daily + weekly)
    table.do("wait 100", "wait 43")
    assert table.view.counters[0].value == 0
    table.do("wait")
    assert table.view.counters[0].value == 1
    assert table.do("leave", "return after 15 days").text.count("Click.") == 2
    assert table.view.counters[0].value == 16


@rule("every/trigger")
def test_whoever_goes_down_is_the_actor_and_can_be_named():
    house = '[triggers.injury]\non = "down"\neffects = [{ do = "say", text = "{name} is injured." }]'
    table = Scripted("cairn", house=house)
    last = table.view.characters[-1]
    assert f"{last.name} is injured." in table.do(f"harm {last.name} {last.figures['hp'] + 1}", save=20).text


@rule("every/trigger")
def test_a_trigger_can_keep_to_new_ground():
    house = f'{QUIET}[triggers.it]\non = "arrive"\nwhen = "new ground"\neffects = [{SAYS}]'
    table = crawl(house, dungeon=two_rooms(door='kind = "archway"'))
    assert ["Click." in table.do(f"go {way}").text for way in ("north", "south", "north")] == [True, False, False]


@rule("every/counter")
@pytest.mark.parametrize(
    ("bounds", "values"),
    [("", [1, 2]), ("at_most = 0", [-1, 0]), ("at_least = 0\nat_most = 1", [0, 1]), ("at_least = 0", [0, 1, 2])],
)
def test_a_counter_guards_by_a_range(bounds, values):
    table = crawl(f'{QUIET}[counters.n]\nstart = 0\n[triggers.it]\ncounter = "n"\n{bounds}\neffects = [{SAYS}]')
    assert [n for n in range(-1, 3) if "Click." in table.do(f"set n {n}", "wait").text] == values


@rule("every/trigger")
def test_no_condition_changes_a_plain_chance_and_one_may_keep_to_some_figures():
    house = f"""{QUIET}
        [conditions.lame]
        with = "disadvantage"
        [conditions.weak]
        modifier = -2
        figures = ["strength"]
        [triggers.wear]
        everyone = true
        check = "3-in-6"
        failure = [{SAYS}]
    """
    table = crawl(house)
    table.do("condition Ada lame", "condition Bran weak")
    assert {roll.details["dice"] for roll in table.do("wait").of("roll")} == {"d6"}
    targets = [table.do(f"test Bran {score}").of("roll")[0].details["at_most"] for score in ("strength", "wisdom")]
    assert targets == [table.sheet("Bran")["strength"] - 2, table.sheet("Bran")["wisdom"]]


@rule("every/light.uses")
def test_each_light_can_spend_its_uses_by_its_own_turns():
    table = crawl(f'{QUIET}[light]\nuses = {{ torch = 3 }}\nused_by = "turns"')
    assert not table.do("wait 5", "light torch", "wait").of("light_low")
    assert [(light.uses, light.turns) for light in table.view.lights] == [(2, 6), (3, 5)]
    assert [entry.turn for entry in table.do("wait 12").of("light_out")] == [18]


@rule("every/rest.recover")
def test_a_night_that_does_no_good_says_so_once():
    told = crawl('[encounters]\nevery = 0\n[rest]\nunless = "dark"').do("douse", "sleep")
    assert (len(notices(told, "rest_spoiled")), told.of("rest_broken")) == (1, [])


@rule("every/fight.round")
@pytest.mark.parametrize(("kept", "rolls"), [("true", 4), ("false", 8)])
def test_each_of_the_party_can_roll_to_act_before_the_monsters(kept, rolls):
    table = crawl(f'[fight]\ninitiative = {{ mechanic = "ability", figure = "dexterity" }}\ninitiative_kept = {kept}')
    table.do("encounter 1 ogre", surprise=6)
    told = table.do("fight", "fight", initiative=[20, 1, 20, 1] * 2, attack=1)
    assert [roll.details["who"] for roll in told.rolls("attack")] == ["Ada", "Dov", "the ogre", "Bran", "Cora"] * 2
    assert len(told.rolls("initiative")) == rolls


@rule("every/fight.morale")
@pytest.mark.parametrize(("roll", "stays"), [(1, True), (20, False)])
def test_morale_can_be_a_check_on_a_monsters_figure(roll, stays):
    table = Scripted("cairn", house='[fight]\nmorale = { mechanic = "ability", figure = "strength" }')
    table.do("encounter 9 orcs", surprise=6)
    told = table.do("fight", initiative=[6, 1], damage=[6] * 4 + [1] * 20, save=20, morale=roll)
    assert told.rolls("morale")[0].details["dice"] == "d20"
    assert (table.view.encounter is not None) is stays


@rule("every/trigger")
def test_conditions_can_worsen_by_steps_for_each_character():
    steps = [('having = ["hungry", "weak"]', '"kill"'), ('having = "hungry"', '"condition", name = "weak"')]
    steps.append(('lacking = "hungry"', '"condition", name = "hungry"'))
    house = "".join(
        f"[triggers.step{nth}]\neveryone = true\n{guard}\neffects = [{{ do = {effect} }}]\n"
        for nth, (guard, effect) in enumerate(steps)
    )
    table = crawl(QUIET + house)
    table.do("wait", "cure Ada", "wait")
    assert (table.sheet("Ada")["conditions"], table.sheet("Bran")["conditions"]) == (["hungry"], ["hungry", "weak"])
    table.do("wait")
    assert [one.name for one in table.view.characters if one.status != "dead"] == ["Ada"]


@rule("every/action")
def test_an_action_says_which_counter_or_condition_is_in_its_way():
    table = crawl('[counters.luck]\nstart = 0\n[actions.brood]\ncounter = "luck"\nhaving = "angry"')
    assert "The count of luck is 0." in table.refused("brood")
    table.do("set luck 1", "condition Cora angry")
    assert "for someone who is angry, and so not for Ada" in table.refused("Ada: brood")
    assert "Cora" in table.do("brood").text


@rule("every/trigger")
@pytest.mark.parametrize(("ending", "fought"), [("end encounter won", True), ("end encounter peace", False)])
def test_the_end_of_a_fight_is_a_moment_that_talk_does_not_bring(ending, fought):
    table = crawl(f'{QUIET}[triggers.it]\non = "fight end"\neffects = [{SAYS}]')
    assert ("Click." in table.do("encounter 1 rat", ending).text) is fought


def test_a_mistake_in_one_counter_does_not_make_the_others_unknown():
    house = '[counters.a]\nlimt = 2\n[counters.b]\nstart = 1\n[triggers.t]\neffects = [{ do = "count", counter = "b" }]'
    with pytest.raises(BadFile, match="limt") as refusal:
        crawl(house)
    assert "there is no counter" not in str(refusal.value)
