"""Each effect does what its description says, wherever the sheets are."""

from typing import get_args

import pytest
from support import BUILT_IN, EFFECTS_DUNGEON
from support.effects import OPENS, SAYS, VAULT, door_of, feature, groups, lever, notices, table_of
from support.scripted import Scripted, two_rooms

from tenfoot.formats.dungeons import read_dungeon
from tenfoot.formats.effect_check import effects_in
from tenfoot.model.effects import Effect

TAGS = {kind.__struct_config__.tag for kind in get_args(Effect)}
OPEN_VAULT = 'id = "vault"\nopen = true'
PIT_AND_RUNE = """trap = [
    { name = "pit", stock = "pit" }, { name = "rune", effect = { harm = "magical", damage = "1" } },
    { name = "hex", stock = "curse" },
]"""
WANDERERS = table_of("rats", *['monster = "rat", number = "2"'] * 2)


def found(table):
    return [thing.name for thing in table.players_view.place.things if thing.name != "lever"]


def timers(view):
    return [(timer.name, timer.turns) for timer in view.timers]


def test_every_effect_has_a_test_here_and_a_place_in_the_conformance_dungeon():
    assert {tag for tag in TAGS if f"test_{tag.replace(' ', '_')}" not in globals()} == set()
    assert {type(effect) for _, effect in effects_in(read_dungeon(EFFECTS_DUNGEON))} == set(get_args(Effect))


def test_say():
    told = lever('{ do = "say", text = "2d6 bats fly up" }, { do = "say", text = "Psst", secret = true }').do(
        "use lever", amount=7
    )
    assert [(entry.text, entry.secret) for entry in told[-2:]] == [("7 bats fly up.", False), ("Psst.", True)]


@pytest.mark.parametrize(
    "held", ["locked = true", "stuck = true", 'barred = "2"', 'kind = "portcullis"', "secret = true"]
)
def test_open(held):
    table = lever('{ do = "open", passage = "Great Door" }', door=f'name = "great door"\n{held}')
    table.do("use lever")
    assert door_of(table.players_view).door == "open"
    assert not table.do("use lever").of("door_moved")


@pytest.mark.parametrize(("locked", "held"), [("false", []), ("true", ["locked"])])
def test_shut(locked, held):
    table = lever(f'{{ do = "shut", passage = "vault", locked = {locked} }}', door=OPEN_VAULT)
    table.do("use lever")
    assert (door_of(table.view).door, door_of(table.view).held) == ("shut", held)
    assert (door_of(table.players_view).door, door_of(table.players_view).held) == ("shut", [])


@pytest.mark.parametrize(("door", "line"), [(OPEN_VAULT, "spike north"), (VAULT, "bash north")])
def test_a_spiked_or_broken_door_does_not_shut(door, line):
    table = lever('{ do = "shut", passage = "vault" }', door=door)
    table.do(line, "use lever")
    assert door_of(table.view).door != "shut"


@pytest.mark.parametrize(("what", "shown"), [("", ["gem", "ring"]), ("Ring", ["ring"]), ("g", ["gem"])])
def test_reveal(what, shown):
    things = 'item = [{ name = "gem", id = "g", hidden = true }, { name = "ring", hidden = true }]'
    table = lever(f'{{ do = "reveal", what = "{what}" }}', here=things)
    table.do("use lever")
    assert found(table) == shown


def test_move():
    table = lever(f'{{ do = "move", room = "2" }}, {{ do = "summon", monster = "rat" }}, {SAYS}')
    told = table.do("use lever")
    assert (table.view.room, table.view.encounter) == ("2", None)
    assert told.text.index("Click.") < told.text.index("room 2")


def test_noise():
    assert lever('{ do = "noise" }').do("use lever").of("noise")
    assert not lever('{ do = "noise" }', here="silenced = true").do("use lever").of("noise")


def test_roll():
    rows = table_of("omens", 'text = "Nothing"', f'text = "A grinding", effects = [{OPENS}]')
    table = lever('{ do = "roll", table = "Omens" }', more=rows)
    assert table.do("use lever", table=1).public[-1].text == "Nothing."
    assert door_of(table.view).door == "shut"
    assert "A grinding." in [entry.text for entry in table.do("use lever", table=2).public]
    assert door_of(table.view).door == "open"


@pytest.mark.parametrize(("secret", "seen"), [("false", [("sand", 2)]), ("true", [])])
def test_timer(secret, seen):
    table = lever(f'{{ do = "timer", name = "sand", turns = 2, secret = {secret}, effects = [{OPENS}] }}')
    table.do("use lever")
    assert timers(table.players_view) == seen
    table.do("wait")
    assert door_of(table.view).door == "shut"
    table.do("wait")
    assert (door_of(table.view).door, table.view.timers) == ("open", [])


def test_a_timers_effects_befall_whoever_started_it():
    table = lever('{ do = "timer", effects = [{ do = "harm", damage = "3" }] }')
    told = table.do("Cora: use lever", "wait")
    assert [entry.details["who"] for entry in told.of("harmed")] == ["Cora"]


def test_a_timer_that_runs_out_while_the_party_is_away_only_moves_doors():
    table = lever(f'{{ do = "timer", turns = 3, effects = [{{ do = "kill" }}, {OPENS}] }}')
    told = table.do("use lever", "leave", "return after 1 day")
    assert (told.of("died"), door_of(table.players_view).door) == ([], "open")


def test_summon():
    table = lever(
        '{ do = "summon", monster = "imp", number = "1d4" }, { do = "summon" }', here='table = "rats"', more=WANDERERS
    )
    table.do("use lever", number=3)
    assert groups(table) == [(3, "imp"), (2, "rat")]


def test_signs():
    table = lever('{ do = "signs" }', here='table = "rats"', more=WANDERERS)
    assert table.do("use lever").of("signs")
    assert table.view.encounter is None
    table.do("seek")
    assert groups(table) == [(2, "rat")]


def test_alarm():
    table = lever('{ do = "alarm" }')
    assert not table.view.hunted
    table.do("use lever")
    assert table.view.hunted


@pytest.mark.parametrize(
    ("keys", "save", "hp", "conditions"),
    [
        ("", 20, 14, []),
        ('hits = "2",', 20, 8, []),
        ('defence = "halves", condition = "Sick",', 20, 17, []),
        ('defence = "halves", condition = "Sick",', 1, 14, ["sick"]),
        ('defence = "avoids",', 20, 20, []),
        ('spares = "Lawful",', 1, 20, []),
    ],
)
def test_harm(keys, save, hp, conditions):
    table = lever(f'{{ do = "harm", {keys} kind = "poison", damage = "1d6" }}')
    table.do("use lever", save=save, damage=6)
    assert (table.sheet("Bran")["hp"], table.sheet("Bran")["conditions"]) == (hp, conditions)


def test_harm_that_is_deadly_and_strikes_everyone():
    table = lever('{ do = "harm", kind = "poison", defence = "avoids", deadly = true, everyone = true }')
    table.do("use lever", save=[20, 1, 20, 1])
    assert [one.status for one in table.view.characters] == ["well", "dead", "well", "dead"]


def test_heal():
    table = lever('{ do = "heal", amount = "1d6" }')
    table.do("harm Ada 7", "Ada: use lever", heal=4)
    assert table.sheet("Ada")["hp"] == 10 - 7 + 4


def test_kill():
    table = lever('{ do = "kill" }')
    table.do("Ada: take 50 coins", "Ada: use lever")
    assert (table.sheet("Ada")["status"], table.view.coins) == ("dead", 0)
    assert not any("tools" in one.gear for one in table.view.characters)


def test_give():
    table = lever('{ do = "give", gear = "2 provisions" }')
    table.do("Dov: use lever")
    assert table.sheet("Dov")["gear"] == {"oil": 1, "provision": 5}


@pytest.mark.parametrize(
    ("gear", "left", "coins"), [("provisions", ["oil"], 9), ("money", ["oil", "provision"], 0), ("everything", [], 0)]
)
def test_lose(gear, left, coins):
    table = lever(f'{{ do = "lose", gear = "{gear}" }}')
    table.do("Dov: take 9 coins", "Dov: use lever")
    assert (list(table.sheet("Dov")["gear"]), table.view.coins) == (left, coins)


def test_raise():
    raises = [("strength", -2), ("hp", 3), ("grit", 1)]
    table = lever(", ".join(f'{{ do = "raise", figure = "{figure}", by = {by} }}' for figure, by in raises))
    before = table.sheet("Bran")
    table.do("use lever")
    assert table.sheet("Bran") == before | {"strength": 14, "hp": 23, "max_hp": 23}


def test_dark_sight():
    table = lever('{ do = "dark sight" }', "dan-rulez")
    table.do("Ada: use lever", "douse")
    assert "dark" in table.refused("Bran: search traps")
    assert table.do("Ada: search traps").of("searched")


def test_tire():
    table = lever('{ do = "tire" }')
    table.do("use lever", "use lever")
    assert {one.figures["fatigue"] for one in table.view.characters} == {2}


def test_hunger():
    table = lever(
        '{ do = "hunger" }', party='[[character]]\nname = "Edda"\nhp = 5\ngear = { provision = 1, torch = 2 }'
    )
    table.do("use lever")
    assert (table.sheet("Edda")["gear"].get("provision", 0), table.sheet("Edda")["fatigue"]) == (0, 0)
    table.do("use lever")
    assert table.sheet("Edda")["fatigue"] == 1


@pytest.mark.parametrize(("turns", "lit"), [(2, False), (0, True)])
def test_light(turns, lit):
    table = lever(f'{{ do = "light", turns = {turns} }}')
    table.do("use lever", "douse torch", "wait")
    assert table.view.lit
    table.do("wait")
    assert table.view.lit == lit


def test_darken():
    table = lever('{ do = "darken" }')
    table.do("light lantern", "cast light")
    assert sum(light.lit for light in table.view.lights) == 3
    table.do("use lever")
    assert sum(light.lit for light in table.view.lights) == 2
    table.do("use lever", "use lever")
    assert [light.kind for light in table.view.lights if light.lit] == ["light spell"]


@pytest.mark.parametrize(("finds", "shown"), [("magic", ["rune", "hex"]), ("traps", ["pit", "rune"])])
def test_detect(finds, shown):
    table = lever(f'{{ do = "detect", finds = "{finds}", turns = 5 }}', beyond=PIT_AND_RUNE, door='kind = "archway"')
    table.do("use lever", "go north")
    assert found(table) == shown


def test_silence():
    table = lever('{ do = "silence", turns = 2 }')
    assert not table.do("use lever", "noise", "wait", "noise", "wait").of("noise")
    assert table.do("noise").of("noise")


def test_dispel():
    poisons = feature('{ do = "harm", kind = "poison", condition = "sick" }', name="cup")
    table = lever('{ do = "dispel", ends = ["poison"] }', here=poisons + feature('{ do = "dispel" }', name="bell"))
    table.do("Ada: use cup", "Dov: use cup", "use bell", "use lever")
    assert [one.conditions for one in table.view.characters] == [[], [], [], ["sick"]]


def test_end_spell():
    table = lever('{ do = "end spell" }')
    table.do("timer song 9", "cast web for 5 turns", "cast fly for 3 turns", "use lever")
    assert timers(table.view) == [("song", 9), ("Fly", 3)]


def test_a_timer_that_another_has_just_ended_does_not_end_again():
    table = lever('{ do = "timer", effects = [{ do = "end spell" }] }')
    told = table.do("use lever", "cast web for 1 turn", "wait")
    assert [entry.details["timer"] for entry in told.of("timer_ended")].count("Web") == 1


def test_what_is_left_of_a_list_does_not_pass_to_the_next_in_line():
    doom = feature('{ do = "harm", damage = "99" }, { do = "harm", damage = "99" }', "arrive")
    table = Scripted(dungeon=two_rooms(beyond=doom, door='kind = "archway"'))
    table.do("go north")
    assert [one.status for one in table.view.characters] == ["dead", "well", "well", "well"]


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("party", ["none", '[[character]]\nname = "Edda"'], ids=["nobody", "names"])
@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ('do = "harm", damage = "3"', "3"),
        ('do = "heal", amount = "4"', "4"),
        ('do = "kill"', "the lever"),
        ('do = "give", gear = "2 provisions"', "2 provisions"),
        ('do = "lose", gear = "money"', "money"),
        ('do = "raise", figure = "strength", by = -2', "2"),
    ],
)
def test_with_sheets_on_paper_the_table_is_told_what_to_write(rules, party, effect, words):
    table = lever(f"{{ {effect} }}", rules, party=party)
    before = table.view.characters
    assert words in table.do("use lever").public[-1].text
    assert table.view.characters == before


@pytest.mark.parametrize("rules", BUILT_IN)
def test_a_solo_player_sets_effects_off_and_takes_them_back(rules):
    table = lever(f'{OPENS}, {{ do = "summon", monster = "rat" }}', rules)
    table.do("solo on")
    before = table.players_view
    table.do("use lever", role="player")
    assert (door_of(table.players_view).door, table.players_view.encounter.monster) == ("open", "rat")
    table.do("undo", role="player")
    assert table.players_view == before


def test_an_effect_of_the_rules_that_names_what_this_dungeon_lacks_is_left_out():
    house = (
        f'[magic.spells.recall]\neffects = [{{ do = "move", room = "9" }}, {{ do = "shut", passage = "x" }}, {SAYS}]'
    )
    told = Scripted(dungeon=two_rooms(), house=house).do("cast recall")
    assert [(entry.details["name"], entry.secret) for entry in notices(told, "effect_misnamed")] == [
        ("9", True),
        ("x", True),
    ]
    assert "Click." in told.text


def test_change_table():
    eels = table_of("eels", *['monster = "eel"'] * 2)
    table = lever('{ do = "change table", table = "eels", room = "1" }', more=WANDERERS + eels, door=OPEN_VAULT)
    assert not any("eels" in entry.text for entry in table.do("use lever").public)
    table.do("encounter")
    assert groups(table) == [(1, "eel")]
    table.do("cancel encounter", "set room 2", "encounter", monster=1)
    assert groups(table)[0][1] != "eel"


def test_stop():
    flood = f'{{ do = "timer", name = "Flood", turns = 2, secret = true, effects = [{SAYS}] }}'
    table = lever(flood, here=feature('{ do = "stop", timer = "flood" }', name="plug"))
    table.do("use lever", "use lever", "timer flood 9")
    assert not any("lood" in entry.text for entry in table.do("use plug").public)
    assert timers(table.view) == [("flood", 9)]
    assert "Click" not in table.do("wait 3").text


def test_wake():
    sleepers = 'occupants = [{ monster = "skeleton", number = "2", asleep = true }, { monster = "rat", asleep = true }]'
    table = lever('{ do = "wake", monster = "skeletons" }', here=sleepers)
    assert table.view.encounter is None
    table.do("use lever")
    assert groups(table) == [(2, "skeleton")]
    table.do("end encounter won", "use lever")
    assert table.view.encounter is None


def test_attitude():
    orcs = 'occupants = { monster = "orc", faction = "Red Hand", temper = "attacks" }'
    table = lever('{ do = "attitude", faction = "red hand", temper = "friendly" }', beyond=orcs, door=OPEN_VAULT)
    assert not any("hand" in entry.text.lower() for entry in table.do("use lever").public)
    assert not table.do("go north").rolls("reaction")
    assert table.view.encounter.temper == "friendly"


def test_surprise():
    table = lever('{ do = "summon", monster = "rat" }, { do = "surprise" }')
    table.do("use lever", surprise=6)
    assert table.view.encounter.party_surprised


@pytest.mark.parametrize("rules", BUILT_IN)
def test_flee(rules):
    table = lever('{ do = "summon", monster = "rat", number = "2" }, { do = "flee" }', rules)
    told = table.do("use lever")
    assert len(told.of("foe_fled")) == 2
    assert told.of("encounter_ended")[0].details["outcome"] == "routed"
    assert table.view.encounter is None


@pytest.mark.parametrize("rules", BUILT_IN)
def test_paralyse(rules):
    table = lever('{ do = "paralyse", turns = "2", condition = "asleep", save = false }', rules)
    first = table.view.characters[0].name
    table.do("use lever")
    assert table.players_view.characters[0].status == "asleep"
    assert f"{first} is asleep" in table.refused(f"{first}: use lever")
    table.do("wait", encounter=6)
    assert table.sheet(first)["status"] == "asleep"
    table.do("wait", encounter=6)
    assert table.sheet(first)["status"] == "well"


COUNTER = '[counters.alarm]\nlimit = 3\neffects = [{ do = "say", text = "Bells." }]\n'
DECK = '[decks.omens]\ncards = [{ name = "crow", number = 2 }, { name = "skull", text = "Doom." }]\n'
TWO_WAYS = f'{{ name = "Push", effects = [{SAYS}] }}, {{ name = "Pull", effects = [{OPENS}] }}'


def test_choose():
    table = lever(f'{{ do = "choose", text = "Which way?", ways = [{TWO_WAYS}] }}')
    table.do("use lever")
    assert table.players_view.asking.ways == ["Push", "Pull"]
    assert "Click." not in table.do("pull", role="player").text
    assert door_of(table.view).door == "open"


def test_count():
    table = lever('{ do = "count", counter = "Alarm", by = "d2" }', house=COUNTER)
    assert "Alarm: 2 of 3." in table.do("use lever", amount=2).text
    assert "Bells." in table.do("use lever", amount=2).text
    assert table.view.counters[0].value == 0
    assert 'there is no counter "alarm"' in lever('{ do = "count", counter = "alarm" }').do("use lever").text


def test_draw():
    table = lever('{ do = "draw", deck = "omens" }', house=DECK)
    assert table.do("use lever", draw=3).text.endswith("From the omens: skull, with 2 left.\nDoom.")
    assert table.players_view.decks[0].left == {"crow": 2, "skull": 0}


def test_add_card():
    table = lever('{ do = "add card", deck = "omens", card = "Skull", number = 2 }', house=DECK)
    assert "The omens gains 2 skulls." in table.do("use lever").text
    assert table.view.decks[0].left == {"crow": 2, "skull": 3}


def test_reset():
    table = lever('{ do = "reset", name = "alarm" }', house=COUNTER)
    table.do("set alarm 2", "use lever")
    assert table.view.counters[0].value == 0


def test_encounter_check():
    table = lever('{ do = "encounter check" }')
    assert len(table.do("use lever").rolls("encounter")) == 1
    assert table.do("use lever", encounter=1).of("encounter")


def test_rest():
    table = lever('{ do = "rest" }', "classic")
    told = table.do("use lever")
    assert [entry.details["activity"] for entry in told.of("turn")] == ["resting"]
    assert told.of("rested")
    assert not told.rolls("encounter")
    assert lever('{ do = "rest", check = true }', "classic").do("use lever").rolls("encounter")


def test_spend():
    table = lever('{ do = "spend", figure = "Luck", amount = 2, everyone = true }', "dan-rulez")
    before = [one.figures["luck"] for one in table.view.characters if "luck" in one.figures]
    table.do("use lever")
    assert [one.figures["luck"] + 2 for one in table.view.characters if "luck" in one.figures] == before
    paper = lever('{ do = "spend", figure = "luck" }', "dan-rulez", party="none")
    assert "loses 1 Luck. Mark it on the sheet." in paper.do("use lever").text


def test_restore():
    table = lever('{ do = "restore", figure = "hp", amount = 1 }, { do = "restore", figure = "fatigue" }')
    first = table.view.characters[0]
    table.do(f"harm {first.name} 2", f"set {first.name} fatigue 2", "use lever")
    assert (table.sheet(first.name)["hp"], table.sheet(first.name)["fatigue"]) == (first.figures["hp"] - 1, 0)


def test_condition():
    table = lever(
        '{ do = "condition", name = "Hungry", everyone = true }, { do = "condition", name = "hungry", ends = true }'
    )
    table.do("use lever")
    first, *others = (one.conditions for one in table.view.characters)
    assert (first, others) == ([], [["hungry"]] * len(others))


def test_burn():
    table = lever('{ do = "burn" }', house='[light]\nuses = { torch = 2 }\nused_by = "effects"')
    assert "The torch burns lower, and has 1 use left." in table.do("use lever").text
    assert table.do("use lever").of("light_out")
    assert not table.view.lights
