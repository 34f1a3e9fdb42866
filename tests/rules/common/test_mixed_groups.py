"""Encounters with several groups of monsters."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from support import BUILT_IN
from support.effects import ARCH, groups, monster, power, table_of
from support.offered import offers
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, odds
from tenfoot.cli.main import main

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
MIXED = "encounter 3 goblins and 1 ogre"
HEALTH = dict.fromkeys(BUILT_IN, "hp") | {"brighter-worlds": "grit", "dan-rulez": "stamina"}
BESTIARY = """
    [monsters.goblin]
    level = 1
    speed = 30
    damage = "1"
    weapon = "unarmed"
    figures = { hp = 30, grit = 30, stamina = 30, ac = 11, morale = 6, will = 4, skill = 20, armour = 0 }
    [monsters.ogre]
    level = 4
    speed = 40
    damage = "3"
    weapon = "large beast"
    figures = { hp = 70, grit = 70, stamina = 70, ac = 15, morale = 10, will = 12, skill = 21, armour = 0 }
    [monsters.wolf]
    level = 2
    speed = 180
    clever = true
"""
STURDY = {
    "hp": "hp = 50\nac = 10",
    "grit": 'grit = 50\nstrength = "d6"\ndexterity = "d6"\nwill = "d6"',
    "stamina": "stamina = 50\nskill = 4\nluck = 7",
}


def met(rules, line=MIXED, *, more="", **options):
    table = Scripted(rules, dungeon=two_rooms(door=ARCH) + BESTIARY + more, **options)
    table.do(line, "set stance hostile", surprise=6)
    return table


def edda(rules):
    return f'[[character]]\nname = "Edda"\n{STURDY[HEALTH[rules]]}\ngear = {{ torch = 2, lantern = 1, oil = 2 }}'


def health(table, rules):
    return {name: figures[HEALTH[rules]] for name, figures in table.view.encounter.foes.items()}


def slay(table, *names):
    for name in names:
        while table.view.encounter and name in (table.view.encounter.foes or [name]):
            table.do(f"harm {name} 99", save=1)


def outcomes(told):
    return [entry.details["outcome"] for entry in told.of("encounter_ended")]


@every
def test_show_gives_each_group(rules, tmp_path):
    (tmp_path / "dungeon.toml").write_text(two_rooms() + BESTIARY, encoding="utf-8")
    with Crawl.new(rules, dungeon=tmp_path / "dungeon.toml", seed=1, path=tmp_path / "crawl") as crawl:
        crawl.do(MIXED)
    shown = json.loads(CliRunner().invoke(main, ["show", str(tmp_path / "crawl"), "--json"]).output)["encounter"]
    assert (shown["monster"], shown["number"]) == ("goblin", 3)
    assert [
        (group["monster"], group["number"], group["level"], group["speed"], group["figures"][HEALTH[rules]])
        for group in shown["groups"]
    ] == [("goblin", 3, 1, 30, 30), ("ogre", 1, 4, 40, 70)]


@every
def test_players_see_the_groups_and_not_their_figures(rules):
    seen = met(rules).players_view.encounter
    assert seen.title == "3 goblins and 1 ogre"
    assert [(group.level, group.speed, group.figures) for group in seen.groups] == [(None, None, {})] * 2


@every
def test_each_group_deals_its_own_damage(rules):
    table = met(rules, party=edda(rules))
    # Under dan-rulez the tokens are drawn from the top of the stack: Edda's two, the goblins' three, the ogre's two.
    stack = {"initiative": [3, 3, 3, 3, 4], "attack": 7} if rules == "dan-rulez" else {"attack": 19}
    told = table.do("fight", damage=1, **stack)
    blows = [(hit.details["cause"], hit.details["amount"]) for hit in told.of("harmed") if hit.details["who"] == "Edda"]
    assert blows == [("goblin 1", 1), ("goblin 2", 1), ("goblin 3", 1), ("the ogre", 4 if rules == "dan-rulez" else 3)]


@cases("rules", ["old-school", "minimal", "classic"])
def test_each_group_has_its_own_armour(rules):
    table = met(rules, party=edda(rules))
    table.do("fight", attack=14, damage=2)
    assert health(table, rules) == {"goblin 1": 28, "goblin 2": 30, "goblin 3": 30, "the ogre": 70}
    slay(table, "goblin 1", "goblin 2", "goblin 3")
    table.do("fight", attack=14, damage=2, morale=2)
    assert health(table, rules) == {"the ogre": 70}


@cases(("rules", "roll"), [("old-school", 7), ("minimal", 7), ("classic", 7), ("brighter-worlds", [1, 1, 9])])
def test_each_group_has_its_own_morale(rules, roll):
    table = met(rules)
    slay(table, "goblin 1")
    told = table.do("fight", attack=1, damage=1, morale=roll if isinstance(roll, list) else [roll, roll, 2])
    assert [entry.details["who"] for entry in told.of("foe_fled")] == ["goblin 2", "goblin 3"]
    assert list(table.view.encounter.foes) == ["the ogre"]


def test_it_is_a_rout_only_when_every_group_breaks():
    table = met("classic")
    slay(table, "goblin 1")
    assert outcomes(table.do("fight", attack=1, morale=11)) == ["routed"]


@every
def test_one_foe_is_harmed_by_name_and_the_fight_is_won_with_the_last(rules):
    table = met(rules)
    table.do("harm ogre 5", "harm goblin 2 3")
    assert health(table, rules) == {"goblin 1": 30, "goblin 2": 27, "goblin 3": 30, "the ogre": 65}
    slay(table, "goblin 1", "goblin 2", "goblin 3")
    assert table.view.encounter.title == table.players_view.encounter.title == "1 ogre"
    assert "first: 1 ogre." in table.refused("go north")
    slay(table, "the ogre")
    assert outcomes(table.log()) == ["won"]


@every
def test_a_fight_is_undone_and_buys_no_new_roll(rules):
    table = met(rules)
    before, told = table.view, table.do("fight")
    table.do("undo")
    assert table.view == before
    assert table.do("fight") == told


def test_the_odds_of_a_round_use_each_groups_figures():
    table = met("classic", party=edda("classic").replace("hp = 50", "hp = 6"))
    chances = odds("fight", crawl=table.crawl)
    attacks = [group.figures.get("attack", 0) for group in table.view.encounter.groups]
    goblin, ogre = (Fraction(11 + bonus, 20) for bonus in attacks)  # A d20 and the bonus must make 10.
    assert chances.exact
    assert chances.outcomes["death"] == goblin**3 * ogre  # It takes all of 1, 1, 1 and 3.
    assert chances.outcomes["harmed"] == 1 - (1 - goblin) ** 3 * (1 - ogre)


@every
def test_odds_leave_the_encounter_as_it_was(rules):
    table = met(rules)
    before = table.view
    assert 0 < odds("talk", crawl=table.crawl).outcomes["peace"] < 1
    assert table.view == before


@cases(("line", "escapes"), [(MIXED, 1), ("encounter 3 goblins and 1 wolf", 0), ("encounter 1 wolf and 3 goblins", 0)])
def test_the_party_must_outrun_the_fastest(line, escapes):
    assert odds("flee north", crawl=met("classic", line).crawl).outcomes["escaped"] == escapes


def test_the_dead_do_not_give_chase():
    table = met("classic", "encounter 1 wolf and 3 goblins")
    slay(table, "the wolf")
    assert outcomes(table.do("flee north")) == ["fled"]


def test_bait_must_tempt_them_all():
    alone, mixed = (met("classic", line) for line in ("encounter 1 wolf", "encounter 1 wolf and 3 goblins"))
    for table in (alone, mixed):
        table.do("set Bran coins 40")
    assert odds("flee north dropping treasure", crawl=alone.crawl).outcomes["escaped"] > 0
    assert odds("flee north dropping treasure", crawl=mixed.crawl).outcomes["escaped"] == 0


@every
def test_occupants_renamed_as_two_groups_are_both_there_on_coming_back(rules):
    dungeon = two_rooms(beyond='occupants = { monster = "thing" }', door=ARCH) + BESTIARY
    table = Scripted(rules, dungeon=dungeon, house="[encounters]\nevery = 0")
    table.do("go north", MIXED, "harm ogre 5")
    slay(table, "goblin 1")
    table.do("set stance open", "flee")
    assert (table.view.room, table.view.encounter) == ("1", None)
    table.do("go north")
    assert groups(table) == [(2, "goblin"), (1, "ogre")]
    slay(table, "goblin 2", "goblin 3")
    table.do("flee", "go north", "harm ogre 1")
    assert (groups(table), health(table, rules)) == ([(1, "ogre")], {"the ogre": 64})
    slay(table, "the ogre")
    table.do("go south", "go north")
    assert table.view.encounter is None


@every
def test_two_groups_of_one_monster_keep_their_own_levels_and_names(rules):
    table = met(rules, "encounter 2 thugs level 1 and 1 thug level 5")
    assert [(group.number, group.level) for group in table.view.encounter.groups] == [(2, 1), (1, 5)]
    table.do("harm thug 1 0")
    assert list(table.view.encounter.foes) == ["thug 1", "thug 2", "thug 3"]
    slay(table, "thug 3")
    assert table.view.encounter.groups[0].number == 2


def test_two_nameless_monsters_are_told_apart():
    rows = table_of("odd", 'text = "A hiss"', 'text = "A thud"')
    here = 'table = "odd"\n[[room.feature]]\nname = "bell"\neffects = [{ do = "summon" }, { do = "summon" }]'
    table = Scripted(dungeon=two_rooms(here=here) + rows)
    table.do("use bell", "fight", monster=[1, 2], attack=1)
    assert len(table.view.encounter.foes) == 2


@every
def test_a_group_that_joins_in_mid_fight_is_fought_too(rules):
    call = power('{ do = "summon", monster = "ogre" }', more="once = true,")
    figures = "figures = { hp = 99, grit = 99, stamina = 99, skill = 20, attack = 20, initiative = 9 }"
    table = met(rules, "encounter 1 imp", more=monster("imp", call, keys=figures), party=edda(rules))
    told = table.do("fight on", attack=7, damage=1)
    assert (len(told.of("group_joined")), groups(table)) == (1, [(1, "imp"), (1, "ogre")])
    slay(table, "the imp")
    table.do("fight", attack=7, damage=1, morale=4)
    assert (list(table.view.encounter.foes), table.view.encounter.temper) == (["the ogre"], "attacks")


@cases("rules", ["old-school", "minimal", "classic", "dan-rulez"])
def test_in_the_dark_players_cannot_count_the_groups(rules):
    one, three = tables = [Scripted(rules, dungeon=two_rooms() + BESTIARY) for _ in range(2)]
    one.do("douse", "encounter 1 ogre")
    three.do("douse", "encounter 1d4 goblins and 1 ogre and 2 wolves")
    first, second = (
        (
            table.players_view,
            table.log("player"),
            offers(table.crawl, "player"),
            table.crawl.complete("harm ", "player"),
            odds("talk", crawl=table.crawl, role="player"),
            table.refused("go north", role="player"),
        )
        for table in tables
    )
    assert first == second
    three.do("relight")
    assert [group.monster for group in three.players_view.encounter.groups] == ["goblin", "ogre", "wolf"]


def test_a_monster_keeps_its_id_under_another_name():
    table = met("classic", "encounter 2 bog hags and 1 ogre", more='[monsters.hag]\nname = "bog hag"\nlevel = 3')
    assert [(group.id, group.monster, group.level) for group in table.view.encounter.groups] == [
        ("hag", "bog hag", 3),
        ("ogre", "ogre", 4),
    ]


def test_a_renamed_thing_or_trap_keeps_its_id():
    def ids(thing, trap):
        here = f'item = [{{ name = "{thing}", id = "a" }}]\ntrap = [{{ name = "{trap}", id = "b", stock = "pit" }}]'
        return [one.id for one in Scripted(dungeon=two_rooms(here=here)).view.place.things]

    assert ids("chest", "pit") == ids("coffer", "shaft") == ["1/item/a", "1/trap/b"]
