"""Skills as people write them, and what the three tables do to whoever rolls."""

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize


@pytest.fixture
def table():
    return Scripted("dan-rulez", dungeon=two_rooms())


@cases(
    "words",
    [
        "class=X Awareness 2, Locks 2, Axe Fighting 1",
        "Awareness 2, Locks 2, Axe Fighting 1, class=X",
        "class=X awareness=2 locks 2 axe fighting 1",
        "class=X, Awareness: 2, Locks +2 Axe Fighting 1",
    ],
)
def test_skills_are_read_as_written(table, words):
    table.do(f"create Mote {words}", "no")
    mote = table.sheet("Mote")
    assert (mote["calling"], mote["skills"]) == ("x", {"awareness": 2, "locks": 2, "axe fighting": 1})


@cases(
    ("line", "advice"),
    [
        ("create Mote stamna=12", "Did you mean stamina"),
        ("create Mote awareness=lots", "not a whole number"),
        ("create Mote class=X (Locks) 2", "cannot be read"),
        ("set Ada juggling 2", "set Ada rank juggling 2"),
        ("give Ada Strength 2", "set Ada rank strength 2"),
        ("give Ada 2 luck", "set Ada luck N"),
        ("give Ada rope 2", "give Ada 2 rope"),
    ],
)
def test_a_figure_that_cannot_be_read_is_refused(table, line, advice):
    assert advice in table.refused(line)


def test_help_leads_to_ranks(table):
    assert "set NAME rank SKILL N" in table.do("help skill").text


@rule("dan-rulez/create.peculiarities")
def test_a_peculiarity_is_named_applied_and_not_offered_twice(table):
    told = table.do("create Mote luck=7", "yes", "no", table=62)
    assert "Mote rolls on Peculiarities" in told.text
    assert told.text.count("goose will kill you") == 1
    assert (table.sheet("Mote")["luck"], table.sheet("Mote")["max_luck"]) == (8, 8)


def test_sight_in_the_dark_lets_one_search(table):
    table.do("create Mote", "yes", "no", "douse", table=46)
    assert "Mote searches" in table.do("search traps").text


@rule("dan-rulez/search.lucky-find")
def test_a_lucky_find_is_carried_and_noted(table):
    table.do("Ada: search with luck", luck=2, table=11)
    assert table.sheet("Ada")["gear"]["stub of chalk"] == 1
    assert "marks only your friends" in table.sheet("Ada")["notes"][-1]


def escape(table, total):
    table.do("Bran: take 40 coins", "end session", "no", "yes", "yes", "yes", table=total, luck=2)
    return table.sheet("Bran")


@rule("dan-rulez/session.end")
def test_the_toll_keeper_takes_everything(table):
    bran = escape(table, 5)
    assert (bran["gear"], bran["coins"], bran["pence"], bran["armour"]) == ({}, 0, 0, 0)


def test_wandering_eats_only_the_provisions_and_the_bag(table):
    assert set(escape(table, 8)["gear"]) == {"axe", "oil", "spike"}


def test_one_who_never_comes_out_leaves_no_treasure(table):
    assert escape(table, 2)["status"] == "dead"
    assert table.view.coins == 0


def test_what_cannot_be_applied_is_noted_for_the_referee(table):
    assert "polite horror" in escape(table, 9)["notes"][-1]
    assert "for the referee to apply" in table.log().text


@rule("dan-rulez/fight.melee", "dan-rulez/harm.stamina")
def test_totals_and_a_killing_figure_are_shown(table):
    assert (
        "Bran attacks the rat, and scores 15 against 12."
        in table.do("encounter 1 rat", "fight", attack=7, initiative=1).text
    )
    assert "(Stamina falls to -2)" in table.do("set Ada stamina 4", "harm Ada 6").text
