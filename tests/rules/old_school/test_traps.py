import pytest
from support import rule
from support.scripted import Scripted

DARTS, BLADE, CURSE = 'stock = "darts"', 'stock = "blade"', 'stock = "curse"'
GLYPH = 'effect = { harm = "magical", damage = "2d6" }'
HARSH = "traps.treasure_odds = [2, 2, 1]"


def alone(calling="fighter", level=1, alignment="neutral"):
    return f"""
        [[character]]
        name = "Edda"
        class = "{calling}"
        level = {level}
        alignment = "{alignment}"
        hp = 30
        ac = 14
        slots = 3
        gear.torch = 2
    """


def room(contents, *who, house=None):
    """The party has come from the west into a room with these contents, and a way on to the east."""
    dungeon = f"""
        start = "1"
        room = [{{ id = "1" }}, {{ id = "2", {contents} }}, {{ id = "3" }}]
        passage = [
            {{ from = "1", to = "2", side = "east", kind = "opening", feet = 10 }},
            {{ from = "2", to = "3", side = "east", kind = "opening", feet = 10 }},
        ]
    """
    table = Scripted(dungeon=dungeon, party=alone(*who), house=house)
    table.do("go east")
    return table


def floor(trap, *who):
    return room(f'trap = [{{ name = "snare", where = "by the east arch", {trap} }}]', *who)


def chest(trap, *who, house=None):
    item = f'item = [{{ name = "chest", coins = 10, trap = {{ name = "snare", {trap} }} }}]'
    return room(item, *who, house=house)


def fires(table, line, trigger):
    return bool(table.do(line, trigger=trigger).of("trap_fired"))


def fires_on(make, before, line, search=6):
    """The faces of a d6 on which the line sets the trap off."""
    tables = {face: make() for face in range(1, 7)}
    for table in tables.values():
        table.do(*before, search=search)
    return [face for face, table in tables.items() if fires(table, line, face)]


def sprung(trap, *who, **dice):
    table = chest(trap, *who)
    table.do("take chest", trigger=1, **dice)
    return table.sheet("Edda")


def dice_of(told, purpose):
    return [roll.details["dice"].removeprefix("1") for roll in told.rolls(purpose)]


@rule("old-school/traps.room.search")
@pytest.mark.parametrize(("calling", "chance"), [("fighter", 1), ("dwarf", 1), ("elf", 1), ("thief", 2)])
@pytest.mark.parametrize(("over", "found"), [(0, True), (1, False)])
def test_a_turn_finds_a_room_trap_on_one_in_six_or_two_for_a_thief(calling, chance, over, found):
    table = floor(DARTS, calling)
    told = table.do("search traps", role="player", search=chance + over)
    assert (table.players_view.place.traps, table.view.turn) == (["snare"] * found, 1)
    assert ("by the east arch" in told.text) == found


@rule("old-school/traps.room.search")
@pytest.mark.parametrize(("search", "fired"), [(1, False), (2, True)])
def test_the_party_steps_round_a_room_trap_only_if_it_found_it(search, fired):
    table = floor(DARTS)
    table.do("search traps", search=search)
    assert fires(table, "go east", 1) == fired


@rule("old-school/traps.room.search")
def test_a_fleeing_party_does_not_step_round_a_known_trap():
    table = floor(DARTS)
    table.do("search traps", "encounter goblin", search=1, reaction=7)
    assert fires(table, "flee east", 2)


@rule("old-school/traps.trigger")
@pytest.mark.parametrize(("place", "line"), [(floor, "go east"), (chest, "take chest")])
def test_a_trap_fires_on_two_in_six(place, line):
    assert fires_on(lambda: place(DARTS), [], line) == [1, 2]


@rule("old-school/traps.trigger")
def test_a_trap_is_not_tested_until_someone_does_what_would_set_it_off():
    assert not floor(DARTS).do("wait", "go west", trigger=1).rolls("trigger")
    assert not chest(BLADE).do("wait", "go east", trigger=1).rolls("trigger")


@rule("old-school/traps.trigger")
@pytest.mark.parametrize(("misfires", "fired"), [(2, True), (3, False)])
def test_the_third_misfire_wears_the_trigger_out(misfires, fired):
    table = floor(DARTS)
    assert len(table.do(*["spring snare"] * misfires, trigger=3).of("trap_misfired")) == misfires
    assert fires(table, "go east", 1) == fired


@rule("old-school/traps.advanced")
@pytest.mark.parametrize(
    ("who", "before", "faces"),
    [
        (("thief", 4), [], [1]),
        (("thief", 5), [], []),
        (("fighter", 9), [], [1]),
        (("magic-user", 9), [], [1]),
        (("magic-user", 1), ["cast detect magic"], []),
        (("magic-user", 1), ["cast detect magic", "wait"], []),
        (("magic-user", 1), ["cast detect magic", "wait 2"], [1]),
        (("cleric", 1), ["cast detect magic"], [1]),
    ],
)
def test_a_search_is_advanced_for_a_fifth_level_thief_or_a_magic_user_detecting_magic(who, before, faces):
    assert fires_on(lambda: chest(BLADE, *who), [*before, "search chest"], "take chest") == faces


@rule("old-school/traps.odds")
@pytest.mark.parametrize(("level", "faces"), [(4, [1, 2]), (5, [1])])
def test_a_room_trap_that_a_search_missed_is_less_likely_only_after_an_advanced_search(level, faces):
    assert fires_on(lambda: floor(DARTS, "thief", level), ["search traps"], "go east", search=3) == faces


@rule("old-school/traps.odds")
def test_searching_an_item_takes_a_turn_and_finds_its_trap_for_anyone():
    table = chest(BLADE)
    table.do("search chest", search=6)
    assert (table.players_view.place.traps, table.view.turn) == (["snare"], 1)


@rule("old-school/traps.odds")
@pytest.mark.parametrize(
    ("house", "level", "before", "faces"),
    [
        (None, 5, [], [1, 2]),
        (None, 5, ["search traps"], [1, 2]),
        (None, 4, ["search chest"], [1]),
        (None, 5, ["search chest"], []),
        (HARSH, 5, [], [1, 2]),
        (HARSH, 4, ["search chest"], [1, 2]),
        (HARSH, 5, ["search chest"], [1]),
    ],
)
def test_searching_an_item_lowers_the_chance_that_its_trap_fires(house, level, before, faces):
    assert fires_on(lambda: chest(BLADE, "thief", level, house=house), before, "take chest") == faces


@rule("old-school/traps.odds")
@pytest.mark.parametrize(
    ("who", "before"),
    [((), []), (("thief", 9), ["search chest"]), (("magic-user",), ["cast detect magic", "search chest"])],
)
def test_a_curse_always_fires_however_it_was_searched(who, before):
    assert fires_on(lambda: chest(CURSE, *who), before, "take chest") == [1, 2, 3, 4, 5, 6]


@rule("old-school/traps.odds")
def test_only_detect_magic_finds_a_curse():
    table = chest(CURSE, "thief", 9)
    table.do("search chest", "search traps", "Edda: cast find traps", search=1)
    assert not table.players_view.place.traps
    table.do("Edda: cast detect magic")
    assert table.players_view.place.traps == ["snare"]


@rule("old-school/traps.harm")
@pytest.mark.parametrize(
    ("bonus", "roll", "hp"), [("", 14, 22), ("", 13, 26), (", attack = 3", 11, 22), (", attack = 3", 10, 26)]
)
def test_a_physical_trap_attacks_armour_class_and_a_miss_halves_the_damage(bonus, roll, hp):
    assert sprung(f'effect = {{ damage = "2d6"{bonus} }}', attack=roll, damage=8)["hp"] == hp


@rule("old-school/traps.harm")
@pytest.mark.parametrize(("harm", "save"), [("poison", 12), ("magical", 16), ("environmental", 15)])
@pytest.mark.parametrize(("under", "hp"), [(0, 26), (1, 22)])
def test_other_harm_allows_its_own_save_for_half(harm, save, under, hp):
    assert sprung(f'effect = {{ harm = "{harm}", damage = "2d6" }}', save=save - under, damage=8)["hp"] == hp


@rule("old-school/traps.harm")
@pytest.mark.parametrize(
    ("defence", "save", "left"),
    [
        ("avoids", 12, (30, [])),
        ("avoids", 11, (22, ["sick"])),
        ("halves", 12, (26, [])),
        ("none", 20, (22, ["sick"])),
    ],
)
def test_a_trap_says_what_a_defence_does_and_a_failed_one_takes_the_full_effect(defence, save, left):
    effect = f'effect = {{ harm = "poison", damage = "2d6", condition = "sick", defence = "{defence}" }}'
    edda = sprung(effect, save=save, damage=8)
    assert (edda["hp"], edda["conditions"]) == left


@rule("old-school/traps.stock")
@pytest.mark.parametrize(("save", "status"), [(12, "well"), (11, "dead")])
def test_the_deadly_gas_kills_on_a_failed_save(save, status):
    assert sprung('stock = "death gas"', save=save)["status"] == status


@rule("old-school/traps.stock")
@pytest.mark.parametrize(
    ("stock", "dice", "hp"),
    [("poison gas", {"save": 11}, 20), ("poison gas", {"save": 12}, 25), ("blade", {"attack": 14}, 20)],
)
def test_the_lesser_gas_and_the_blade_deal_2d6(stock, dice, hp):
    table = chest(f'stock = "{stock}"')
    told = table.do("take chest", trigger=1, damage=10, **dice)
    assert (dice_of(told, "damage"), table.sheet("Edda")["hp"]) == (["2d6"], hp)


@rule("old-school/traps.stock")
def test_there_are_1d3_darts_of_1d6_each():
    table = floor(DARTS)
    told = table.do("go east", trigger=1, attack=14, hits=3, damage=[1, 2, 6])
    assert (dice_of(told, "hits"), dice_of(told, "damage")) == (["d3"], ["d6"] * 3)
    assert table.sheet("Edda")["hp"] == 21


@rule("old-school/traps.stock")
@pytest.mark.parametrize(
    ("stock", "alignment", "save", "cursed"),
    [
        ("curse", "lawful", 15, True),
        ("curse", "lawful", 16, False),
        ("retribution", "lawful", 1, False),
        ("retribution", "neutral", 15, True),
        ("retribution", "chaotic", 15, True),
        ("retribution", "chaotic", 16, False),
    ],
)
def test_a_curse_takes_a_save_against_spells_and_retribution_spares_the_lawful(stock, alignment, save, cursed):
    assert bool(sprung(f'stock = "{stock}"', "fighter", 1, alignment, save=save)["conditions"]) == cursed


@rule("old-school/traps.disarm")
@pytest.mark.parametrize(
    ("level", "chance"), list(enumerate([10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 95, 97, 99], start=1))
)
@pytest.mark.parametrize(("over", "live"), [(0, False), (1, True)])
def test_a_thief_removes_a_trap_in_a_turn_by_level_and_a_failure_sets_nothing_off(level, chance, over, live):
    table = chest(BLADE, "thief", level)
    told = table.do("reveal snare", "disarm snare", disarm=chance + over, trigger=1)
    assert (told.rolls("trigger"), table.view.turn) == ([], 1)
    assert fires(table, "take chest", 1) == live


@rule("old-school/traps.disarm")
def test_a_thief_has_one_try_at_a_trap_for_each_level():
    table = chest(BLADE, "thief")
    table.do("search chest", "disarm snare", disarm=100)
    table.refused("disarm snare")
    assert table.do("set Edda level 2", "disarm snare", disarm=15).of("trap_disarmed")


@rule("old-school/traps.disarm")
def test_anyone_else_fails_and_disturbs_the_trigger_on_its_two_in_six():
    assert fires_on(lambda: floor(DARTS), ["search traps"], "Edda: disarm snare", search=1) == [1, 2]
    table = floor(DARTS)
    table.do("search traps", "Edda: disarm snare", search=1, disarm=1, trigger=6)
    assert (table.players_view.place.traps, table.view.turn) == (["snare"], 2)


@rule("old-school/traps.disarm")
def test_only_the_referee_may_allow_another_character_an_extraordinary_roll():
    table = chest(BLADE)
    table.do("search chest")
    table.refused("Edda: disarm snare allowed", role="player")
    assert table.do("Edda: disarm snare allowed", disarm=1).of("trap_disarmed")


@rule("old-school/traps.magical")
@pytest.mark.parametrize("trap", [CURSE, GLYPH])
def test_no_thief_can_disarm_a_magical_trap(trap):
    table = chest(trap, "thief", 14)
    table.do("reveal snare")
    assert "magical" in table.refused("disarm snare", disarm=1)


@rule("old-school/traps.magical")
@pytest.mark.parametrize("trap", [CURSE, GLYPH])
@pytest.mark.parametrize(
    ("spell", "live"),
    [("dispel magic", False), ("neutralize poison", False), ("remove curse", False), ("light", True)],
)
def test_a_magical_trap_yields_to_the_right_spell(trap, spell, live):
    table = chest(trap, "cleric")
    table.do("cast detect magic", f"cast {spell}")
    assert fires(table, "take chest", 1) == live


@rule("old-school/traps.magical")
@pytest.mark.parametrize(("trap", "left"), [(CURSE, (30, ["cursed"])), (GLYPH, (22, []))])
def test_paying_the_cost_takes_the_whole_effect_and_spends_the_trap(trap, left):
    table = chest(f"{trap}, resets = true", "cleric")
    table.do("cast detect magic", "Edda: pay snare", save=20, damage=8)
    assert (table.sheet("Edda")["hp"], table.sheet("Edda")["conditions"]) == left
    assert not fires(table, "take chest", 1)
