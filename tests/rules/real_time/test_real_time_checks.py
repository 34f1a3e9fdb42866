"""Checks against a difficulty, advantage, the dark, and what a rest restores."""

from fractions import Fraction

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

from tenfoot import Refused, odds
from tenfoot.crawl import do_line
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import Viewer

PARTY = """
[[character]]
name = "Ada"
class = "magic-user"
hp = 9
strength = 5
dexterity = 16
constitution = 13
wisdom = 10
gear = { torch = 9, provision = 2 }

[[character]]
name = "Bo"
hp = 9
constitution = 8
gear = { provision = 2 }
"""


def crawl(**options):
    return Scripted("real-time", party=PARTY, **options)


def chance(table, line):
    return odds(line, crawl=table.crawl).outcomes["success"]


def rest_through(table, **rolls):
    while "The party is rested." not in table.do("rest", **rolls).text:
        pass


@rule("real-time/check.difficulty", "real-time/check.modifier")
@pytest.mark.parametrize(
    ("line", "least"), [("dex", 10), ("strength", 14), ("wisdom against 15", 15), ("dex dc 18 +1", 15)]
)
def test_a_check_is_a_d20_plus_a_modifier_at_or_over_a_difficulty(line, least):
    table = crawl()
    for total, passed in ((least, True), (least - 1, False)):
        (roll,) = table.do(f"test Ada {line}", check=total).rolls("check")
        assert (roll.details["dice"], roll.details["passed"]) == ("d20", passed)


@rule("real-time/check.advantage")
@pytest.mark.parametrize(
    ("how", "kept", "expected"),
    [("advantage", max, 1 - Fraction(9, 20) ** 2), ("disadvantage", min, Fraction(11, 20) ** 2)],
)
def test_advantage_and_disadvantage_roll_twice(how, kept, expected):
    table, line = crawl(), f"test Ada dex with {how}"
    for roll in table.do(*[line] * 8).rolls("check"):
        one, other = roll.details["faces"]
        assert roll.details["total"] == kept(one, other)
    assert chance(table, line) == expected


@rule("real-time/light.dark", "real-time/check.advantage")
def test_total_darkness_gives_disadvantage_which_advantage_cancels():
    table = crawl()
    table.do("douse")
    assert chance(table, "test Ada dex") == chance(table, "test Ada dex with disadvantage") == Fraction(11, 20) ** 2
    assert chance(table, "test Ada dex with advantage") == Fraction(11, 20)
    assert table.sheet("Ada")["penalties"] == ["disadvantage from darkness"]


@rule("real-time/light.dark")
def test_the_dark_hinders_most_checks_but_not_listening_or_the_monsters():
    table = crawl(dungeon=two_rooms(door="stuck = true"))
    told = table.do("douse", "Ada: listen north", "Ada: force north", "Ada: search", force=1)
    told += table.do("encounter 1 goblin", "fight", surprise=6, reaction=7, attack=1)
    dice = {(roll.details["who"], roll.details["for"]): len(roll.details["faces"]) for roll in told.of("roll")}
    assert (dice["Ada", "listen"], dice["Ada", "search"]) == (1, 2)
    named = {(roll.details["who"], roll.details["for"]): roll.details["dice"] for roll in told.of("roll")}
    assert (named["Ada", "force"], named["Ada", "attack"], named["the goblin", "attack"]) == (
        "2d20kl1",
        "2d20kl1",
        "d20",
    )


@rule("real-time/check.advantage")
@pytest.mark.parametrize("words", ["with advantage", "against 2"])
def test_a_player_cannot_make_their_own_check_easier(words):
    table, ada = crawl(), Viewer(referee=False, character=1)
    with pytest.raises(Refused, match="Only the referee can make a test easier"):
        do_line(table.crawl, read_line(f"test dex {words}"), ada)
    assert do_line(table.crawl, read_line("test dex"), ada)[-1].details["who"] == "Ada"


@rule("real-time/fight.round", "real-time/harm.order", "real-time/harm.zero")
def test_an_attack_is_a_d20_against_armour_class():
    table = crawl()
    table.do("remove Bo", "encounter 1 bandit", surprise=6, reaction=7)
    table.do("fight", initiative=[1, 6], attack=[11, 1])
    assert table.sheet("Ada")["hp"] == 9
    table.do("fight", "fight", initiative=[1, 6, 1, 6], attack=[12, 1, 12], damage=[5, 4])
    assert table.sheet("Ada")["status"] == "dead"


@rule("real-time/party.recover", "real-time/rest.food")
def test_a_rest_restores_the_character():
    table = crawl()
    table.do("harm Ada 8", "cast light")
    assert table.sheet("Ada")["slots"] == 0
    rest_through(table)
    assert [table.sheet("Ada")[name] for name in ("hp", "slots")] == [9, 1]


@rule("real-time/rest.interrupted")
@pytest.mark.parametrize(("rolls", "hp"), [([11, 12], [9, 1]), ([10, 13], [1, 9])])
def test_an_interruption_needs_a_constitution_check_against_12(rolls, hp):
    table = crawl()
    table.do("harm everyone 8", "rest 2", "encounter 1 goblin", "end encounter", surprise=6, reaction=9, check=rolls)
    rest_through(table)
    assert [one.figures["hp"] for one in table.view.characters] == hp


@rule("real-time/create.stats", "real-time/xp.level")
def test_a_new_character_has_the_dice_of_their_class_and_a_level_adds_more():
    table = crawl()
    table.do("create Edda class=fighter", create=[10, 10, 10, 13, 16, 10, 8])
    assert [table.sheet("Edda")[name] for name in ("hp", "ac", "attack")] == [10, 17, 0]
    table.do("award Edda 16000", hp=7)
    assert [table.sheet("Edda")[name] for name in ("level", "max_hp", "attack")] == [5, 46, 3]
