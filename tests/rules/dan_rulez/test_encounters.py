"""Dan Rulez: the Luck check, moods, the stack, melee and withdrawing."""

import pytest
from support import rule
from support.scripted import Scripted

DEN = """
start = "1"
[[room]]
id = "1"
[monsters.ogre]
weapon = "%s"
figures = { skill = 7, stamina = 90, initiative = 3, armour = %d }
moods = ["smug", "peckish", "weepy", "bored", "devout", "livid"]
"""
ROWS = {
    "unarmed": [1, 1, 1, 2, 2, 3, 4],
    "knife": [2, 2, 2, 2, 4, 8, 10],
    "sword": [4, 6, 6, 6, 6, 8, 10],
    "axe": [2, 2, 6, 6, 8, 10, 12],
    "small beast": [2, 2, 3, 3, 4, 5, 6],
    "modest beast": [4, 6, 6, 8, 8, 10, 12],
    "large beast": [4, 6, 8, 10, 12, 14, 16],
}
# Draws list the party's tokens, then the enemies', then End of Round. These are for Ada alone and one ogre.
ADA_ACTS, OGRE_ACTS = [1, 5], [3, 5]


def sheet(name="Ada", more='weapon = "sword"'):
    skills = 'skills = { "sword fighting" = 2, run = 1 }\ngear = { lantern = 1, oil = 4, provision = 3 }'
    return f'[[character]]\nname = "{name}"\nskill = 5\nstamina = 40\nluck = 8\n{skills}\n{more}\n'


def crawl(party=None, **options):
    return Scripted("dan-rulez", party=party or sheet(), table="d6\n1-3 2 goblins\n4-6 3 wolves", **options)


def fight(party=None, *, ogres=1, weapon="modest beast", armour=0):
    """With a sword, Ada's total of 7 equals the ogre's Skill."""
    t = crawl(party, dungeon=DEN % (weapon, armour))
    t.do(f"encounter {ogres} ogre")
    return t


def lost(t):
    """The Stamina that Ada and the ogre have lost."""
    return 40 - t.sheet("Ada")["stamina"], 90 - next(iter(t.view.encounter.foes.values()))["stamina"]


def dice(told, purpose):
    return [roll.details["dice"] for roll in told.rolls(purpose)]


@rule("dan-rulez/encounter.luck")
@pytest.mark.parametrize("dungeon", [None, DEN % ("axe", 0)])
def test_the_question_comes_once_every_six_turns(dungeon):
    t = crawl(dungeon=dungeon)
    for turn in (6, 12):
        t.do("wait 5")
        assert t.view.asking is None
        t.do("wait")
        assert (t.view.turn, t.view.asking.who) == (turn, "Ada")
        t.do("yes", luck=2)


@rule("dan-rulez/encounter.luck")
@pytest.mark.parametrize(("draw", "name", "other"), [(1, "Ada", "Bran"), (2, "Bran", "Ada")])
@pytest.mark.parametrize(
    ("answer", "roll", "met", "luck"), [("yes", 8, False, 7), ("yes", 9, True, 7), ("no", 2, True, 8)]
)
def test_a_failure_or_a_refusal_by_the_one_drawn_is_an_encounter(draw, name, other, answer, roll, met, luck):
    t = crawl(sheet() + sheet("Bran"))
    t.do("wait 6", draw=draw)
    assert t.players_view.asking.who == name
    t.do(answer, draw=draw, luck=roll, role="player")
    assert (bool(t.view.encounter), t.sheet(name)["luck"], t.sheet(other)["luck"]) == (met, luck, 8)


@rule("dan-rulez/encounter.luck")
def test_travel_asks_once_every_six_hours():
    t = crawl()
    t.do("travel 5")
    assert t.view.asking is None
    t.do("travel 1", "yes", luck=2)
    assert t.view.encounter is None
    t.do("travel 6", "no")
    assert (t.view.time, bool(t.view.encounter)) == ("12:00", True)


@rule("dan-rulez/encounter.luck", "dan-rulez/turn.interrupt")
def test_a_long_journey_stops_at_the_question_and_says_what_is_left():
    t = crawl()
    (stop,) = t.do("travel 12", "yes", luck=2).of("stopped")
    assert (t.view.time, "6 hours" in stop.text) == ("6:00", True)


@rule("dan-rulez/encounter.mien")
@pytest.mark.parametrize(("roll", "mood"), [(1, "smug"), (4, "bored"), (6, "livid")])
def test_an_enemy_rolls_on_its_own_moods_with_no_surprise(roll, mood):
    t = crawl(dungeon=DEN % ("axe", 0))
    told = t.do("encounter 1 ogre", reaction=roll)
    assert [(r.details["for"], r.details["dice"]) for r in told.of("roll")] == [("reaction", "d6")]
    assert t.view.encounter.stance == mood


@rule("dan-rulez/encounter.mien")
def test_an_enemy_with_no_list_uses_a_stock_one_of_six():
    moods = set()
    for roll in range(1, 7):
        t = crawl()
        assert dice(t.do("encounter 1 goblin", reaction=roll), "reaction") == ["d6"]
        moods.add(t.view.encounter.stance)
    assert len(moods) == 6


@rule("dan-rulez/encounter.mien")
def test_enemies_have_their_figures_and_no_morale():
    t = fight(ogres=2, armour=1)
    told = t.do("harm ogre 1 90", "fight", initiative=ADA_ACTS, attack=[8, 7], damage=2)
    figures = {"skill": 7, "stamina": 86, "initiative": 3, "armour": 1}
    assert (t.view.encounter.foes, told.rolls("morale")) == ({"ogre 2": figures}, [])


@rule("dan-rulez/encounter.flee")
@pytest.mark.parametrize(("roll", "away"), [(9, True), (8, False)])
def test_getting_away_is_run_versus_skill(roll, away):
    t = crawl(dungeon=DEN % ("axe", 0) + '[[passage]]\nfrom = "1"\nto = "outside"\nkind = "opening"')
    t.do("encounter 1 ogre", "flee", escape=roll, oppose=7, initiative=4)
    assert (t.view.encounter is None) is away


@rule("dan-rulez/fight.stack")
@pytest.mark.parametrize(
    ("party", "ogres", "tokens"),
    [
        (sheet(), 1, 6),
        (sheet(), 2, 9),
        (sheet() + sheet("Bran"), 1, 8),
        (sheet() + sheet("Pip", "hireling = true"), 1, 7),
    ],
    ids=["alone", "two ogres", "two characters", "a henchman"],
)
def test_the_stack_holds_everyones_tokens_and_one_end_of_round(party, ogres, tokens):
    told = fight(party, ogres=ogres).do("fight", initiative=[tokens])
    assert (dice(told, "initiative"), told.rolls("attack")) == ([f"d{tokens}"], [])


@rule("dan-rulez/fight.stack")
def test_tokens_stay_out_until_end_of_round_puts_them_back():
    t = fight()
    told = t.do("fight", initiative=1, attack=7)
    attackers = [roll.details["who"] == "Ada" for roll in told.rolls("attack")[::2]]
    assert (dice(told, "initiative"), attackers) == (["d6", "d5", "d4", "d3", "d2"], [True] * 2 + [False] * 3)
    assert dice(t.do("fight", initiative=6), "initiative") == ["d6"]


@rule("dan-rulez/fight.melee", "dan-rulez/check.versus")
@pytest.mark.parametrize(
    ("draws", "rolls", "harm"),
    [
        (ADA_ACTS, [8, 7], (0, 6)),
        (ADA_ACTS, [7, 7], (0, 0)),
        (ADA_ACTS, [7, 8], (8, 0)),
        (OGRE_ACTS, [8, 7], (8, 0)),
        (OGRE_ACTS, [7, 8], (0, 6)),
    ],
)
def test_the_winner_deals_damage_whoever_began_it(draws, rolls, harm):
    t = fight()
    t.do("fight", initiative=draws, attack=rolls, damage=4)
    assert lost(t) == harm


@rule("dan-rulez/fight.melee")
@pytest.mark.parametrize(
    ("skill", "rolls", "harm"),
    [(1, [12, 11], (0, 12)), (1, [11, 11], (8, 0)), (12, [2, 3], (10, 0)), (12, [3, 3], (0, 6))],
)
def test_a_double_six_wins_and_doubles_and_a_double_one_loses_and_adds_one(skill, rolls, harm):
    t = fight()
    t.do(f"set Ada skill {skill}", "fight", initiative=ADA_ACTS, attack=rolls, damage=5)
    assert lost(t) == harm


@rule("dan-rulez/fight.melee")
@pytest.mark.parametrize(("roll", "harm"), [(8, 8), (9, 6)])
def test_a_luck_test_adds_two_to_the_damage_die(roll, harm):
    t = fight()
    t.do("fight with luck", initiative=ADA_ACTS, attack=[8, 7], damage=4, luck=roll)
    assert (lost(t), t.sheet("Ada")["luck"]) == ((0, harm), 7)


@rule("dan-rulez/fight.melee")
@pytest.mark.parametrize(("armour", "die", "harm"), [(1, 6, 6), (1, 2, 4), (2, 4, 6), (3, 4, 4), (3, 1, 4)])
def test_armour_comes_off_the_die_down_to_one(armour, die, harm):
    t = fight(armour=armour)
    t.do("fight", initiative=ADA_ACTS, attack=[8, 7], damage=die)
    assert lost(t) == (0, harm)


@rule("dan-rulez/fight.melee")
@pytest.mark.parametrize("weapon", ROWS)
def test_damage_is_read_from_the_weapons_row(weapon):
    row = []
    for attack, die in [*((3, die) for die in range(1, 7)), (2, 6)]:
        t = fight(weapon=weapon)
        t.do("fight", initiative=ADA_ACTS, attack=[attack, 7], damage=die)
        row.append(lost(t)[0])
    assert row == ROWS[weapon]


@rule("dan-rulez/fight.melee")
@pytest.mark.parametrize(("more", "harm"), [("damage_row = [3, 5, 7, 9, 11, 13, 15]", 15), ("", 4)])
def test_a_sheet_may_supply_its_row_and_eight_reads_as_seven(more, harm):
    t = fight(sheet(more=more))
    t.do("fight with luck", initiative=ADA_ACTS, attack=[11, 3], damage=6, luck=2)
    assert lost(t) == (0, harm)


@rule("dan-rulez/harm.stamina")
@pytest.mark.parametrize(("healed", "status"), [("yes", "well"), ("no", "dead")])
def test_the_dying_last_until_the_end_of_the_round(healed, status):
    t = fight(sheet() + sheet("Bran"))
    script = {"initiative": [5, 3, 6], "attack": [8, 7, 7, 7], "damage": 4}
    told = t.do("set Ada stamina 8", "fight", **script)
    assert (t.sheet("Ada")["status"], len(told.rolls("attack"))) == ("dying", 4)
    t.do(healed, **script)
    assert t.sheet("Ada")["status"] == status


@rule("dan-rulez/fight.withdraw")
def test_two_turns_of_only_withdrawing_leave_the_fight():
    t = fight()
    told = t.do("Ada: withdraw", "fight", initiative=ADA_ACTS)
    assert (bool(t.view.encounter), told.rolls("attack")) == (True, [])
    t.do("fight", initiative=ADA_ACTS)
    assert t.view.encounter is None


@rule("dan-rulez/fight.withdraw")
@pytest.mark.parametrize(("rolls", "spoiled"), [([8, 7], True), ([7, 7], False), ([7, 8], False)])
def test_losing_a_roll_in_between_means_starting_again(rolls, spoiled):
    t = fight()
    t.do("Ada: withdraw", "fight", initiative=[1, 2, 1, 3], attack=rolls, damage=1)
    assert bool(t.view.encounter) is spoiled
    if spoiled:
        t.do("fight", initiative=ADA_ACTS)
        assert t.view.encounter is None


@rule("dan-rulez/fight.withdraw")
def test_being_blocked_in_between_means_starting_again():
    t = fight()
    t.do("Ada: withdraw", "fight", initiative=ADA_ACTS)
    t.do("block Ada", "fight", initiative=ADA_ACTS)
    assert t.view.encounter
    t.do("fight", initiative=ADA_ACTS)
    assert t.view.encounter is None


@rule("dan-rulez/fight.withdraw")
def test_one_who_has_left_is_out_until_the_fight_ends():
    t = fight(sheet() + sheet("Bran"))
    t.do("Ada: withdraw", "fight", initiative=[1, 1, 6])
    t.refused("block Ada")
    told = t.do("fight", initiative=1, attack=7)
    assert {roll.details["who"] for roll in told.rolls("attack")} == {"Bran", "the ogre"}
    told = t.do("end encounter won", "encounter 1 ogre", "fight", initiative=1, attack=7)
    assert told.rolls("attack")[0].details["who"] == "Ada"


@rule("dan-rulez/eat", "dan-rulez/fight.withdraw")
def test_an_eater_who_withdraws_loses_the_meal_though_the_others_win():
    t = crawl(sheet() + sheet("Bran"), dungeon=DEN % ("axe", 0))
    t.do("harm Ada 10", "wait 5", "Ada: eat", "no", "encounter 1 ogre")
    t.do("Ada: withdraw", "fight", initiative=[1, 1, 6])
    t.do("end encounter won", heal=4)
    assert (t.sheet("Ada")["stamina"], t.sheet("Ada")["gear"]["provision"]) == (30, 2)
