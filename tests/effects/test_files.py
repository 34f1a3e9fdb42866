"""Effects in files: their mistakes, writing them out, and checking a dungeon that leans on them."""

import pytest
from click.testing import CliRunner
from support import EFFECTS_DUNGEON
from support.effects import ARCH, OPENS, SAYS, VAULT, feature, lever, monster, power, table_of, third_room
from support.scripted import Scripted, two_rooms

from tenfoot import BadFile, check_dungeon, turn_sheet
from tenfoot.cli.main import main
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.effects import MAX_EFFECT_DEPTH
from tenfoot.rulesets.loading import load_rules
from tenfoot.rulesets.writing import rules_toml

cases = pytest.mark.parametrize
TO_ROOM_3 = '{ do = "move", room = "3" }'
HOUSE = f"""
extends = "brighter-worlds"
[encounters]
faces = ["encounter", {{ effects = [{{ do = "timer", turns = 2, effects = [{{ do = "alarm" }}] }}] }}]
[magic.spells.bolt]
effects = [{{ do = "harm", damage = "2d6" }}, {{ do = "roll", table = "omens" }}]
{monster("imp", power(SAYS, more="chance = 2,"))}
{table_of("omens", 'text = "Calm"', 'text = "Ill", effects = [{ do = "raise", figure = "will", by = -1 }]')}
"""


def tenfoot(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def timers_within_timers(depth):
    return SAYS if depth == 1 else f'{{ do = "timer", effects = [{timers_within_timers(depth - 1)}] }}'


@cases(
    ("effect", "words"),
    [
        ('{ do = "opne", passage = "vault" }', ['"open"']),
        ('{ passage = "vault" }', ['needs "do"', "say"]),
        ('"open"', ['"do"']),
        ('{ do = "open", pasage = "vault" }', ["Did you mean passage?"]),
        ('{ do = "open", passage = "valt" }', ['"valt"', "Did you mean vault?"]),
        ('{ do = "open" }', ["Give the door an id"]),
        ('{ do = "move" }', ['needs "room"']),
        ('{ do = "move", room = "9" }', ['no room "9"', "Give the id"]),
        ('{ do = "timer", effects = [{ do = "silence", room = "9" }] }', ['no room "9"']),
        ('{ do = "reveal", what = "gem" }', ['no "gem"', "Give the id or name"]),
        ('{ do = "harm", damage = "lots" }', ["lots"]),
        (timers_within_timers(MAX_EFFECT_DEPTH + 1), ["deep", "Flatten"]),
        (", ".join([SAYS] * 21), ["20"]),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_its_mend(effect, words):
    with pytest.raises(BadFile) as error:
        lever(effect)
    for word in ("dungeon.toml", "feature", "effects", *words):
        assert word in str(error.value)


def test_the_deepest_timer_that_is_allowed_still_has_its_effects():
    assert "Click." in lever(timers_within_timers(MAX_EFFECT_DEPTH)).do("use lever", f"wait {MAX_EFFECT_DEPTH}").text


@cases(
    ("parts", "words"),
    [
        ({"here": feature(OPENS), "door": f'id = "vault"\n{ARCH}'}, "nothing to open or shut"),
        ({"here": feature(SAYS, "open", more='of = "lever"')}, "a door or an item"),
        ({"here": feature(SAYS, more='of = "vault"'), "door": VAULT}, 'Add on = "open"'),
        ({"door": f'trap = {{ name = "pin", effects = [{TO_ROOM_3}] }}'}, 'no room "3"'),
    ],
)
def test_what_could_never_work_is_refused(parts, words):
    with pytest.raises(BadFile, match=words):
        Scripted(dungeon=two_rooms(**parts))


@cases("part", ["[magic.spells.omen]\neffects = [{}]", "[encounters]\nfaces = ['signs', {{ effects = [{}] }}]"])
def test_rules_that_roll_on_a_table_which_they_lack_are_refused(part):
    with pytest.raises(BadFile, match='there is no table "omens"'):
        Scripted("brighter-worlds", house=part.format('{ do = "roll", table = "omens" }'))


def test_a_converted_dungeon_reads_back_the_same(tmp_path):
    tenfoot("dungeon", "convert", EFFECTS_DUNGEON, tmp_path / "out.toml")
    assert read_dungeon(tmp_path / "out.toml") == read_dungeon(EFFECTS_DUNGEON)


def test_rules_with_effects_are_shown_compared_and_written_out(tmp_path):
    house, copy = tmp_path / "house.toml", tmp_path / "copy.toml"
    house.write_text(HOUSE, encoding="utf-8")
    shown = " ".join(tenfoot("rules", "show", house).split())
    assert "harm and roll" in shown
    assert "2 after 2 turns the alarm is raised" in shown
    differences = tenfoot("rules", "diff", "brighter-worlds", house)
    assert "bolt" in differences.lower()
    assert 'say, with text "Click."' in differences
    copy.write_text(rules_toml(load_rules(house)), encoding="utf-8")
    for part in ("encounters", "magic", "monsters", "tables"):
        assert getattr(load_rules(copy), part) == getattr(load_rules(house), part)
    assert "timer" in turn_sheet(house)


def test_rules_that_differ_only_inside_an_effect_differ(tmp_path):
    for name, text in (("a", HOUSE), ("b", HOUSE.replace("2d6", "3d8"))):
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    assert "magic.spells.bolt" in tenfoot("rules", "diff", tmp_path / "a.toml", tmp_path / "b.toml")


@pytest.fixture
def flaws(tmp_path):
    def flaws(dungeon):
        (tmp_path / "dungeon.toml").write_text(dungeon, encoding="utf-8")
        return [flaw.kind for flaw in check_dungeon(tmp_path / "dungeon.toml")]

    return flaws


@cases(
    ("held", "kind"),
    [
        ("locked = true", "no_key"),
        ('locked = true\nkey = "brass"', "no_key"),
        ('barred = "2"', "barred"),
        ('kind = "portcullis"', "no_lever"),
        ("secret = true", "no_tell"),
    ],
)
def test_the_check_follows_a_lever_through_a_door(flaws, held, kind):
    door = f'id = "vault"\n{held}'
    assert flaws(two_rooms(here=feature(SAYS), door=door)) == [kind]
    assert flaws(two_rooms(here=feature(OPENS), door=door)) == []


def test_a_lever_behind_its_own_door_is_no_help(flaws):
    assert flaws(two_rooms(beyond=feature(OPENS), door='id = "vault"\nbarred = "2"')) == ["barred"]


def test_a_lever_may_be_reached_before_its_door_or_after_it(flaws):
    assert flaws(two_rooms(here=feature(OPENS)) + third_room(door='id = "vault"\nbarred = "3"')) == []
    further = '[[passage]]\nfrom = "1"\nto = "3"\nside = "east"'
    assert flaws(two_rooms(door='id = "vault"\nbarred = "2"') + third_room(feature(OPENS)) + further) == []


MOVING_ROW = f'text = "Whoosh", effects = [{TO_ROOM_3}]'
IMP = monster("imp", power(TO_ROOM_3))


@cases(
    ("keys", "more"),
    [
        (feature(TO_ROOM_3, "cross"), ""),
        (feature(f'{{ do = "timer", effects = [{TO_ROOM_3}] }}'), ""),
        (f'trap = [{{ name = "chute", tell = "A seam", effects = [{TO_ROOM_3}] }}]', ""),
        (
            feature('{ do = "roll", table = "odd" }'),
            table_of("odd", MOVING_ROW, 'effects = [{ do = "roll", table = "odd" }], text = "Again"'),
        ),
        ('table = "odd"', table_of("odd", 'monster = "imp"', 'monster = "rat"') + IMP),
        ('occupants = { monster = "imp" }', IMP),
        (feature('{ do = "summon", monster = "imps" }'), IMP),
    ],
)
def test_the_check_follows_a_move_from_a_room_that_can_be_reached(flaws, keys, more):
    assert flaws(two_rooms(beyond=keys) + third_room() + more) == ["no_way_out"]
    assert flaws(two_rooms() + third_room(keys) + more) == ["unreachable"]


def test_a_thing_that_an_effect_reveals_needs_no_tell(flaws):
    things = 'item = [{ name = "gem", hidden = true }, { name = "ring", hidden = true }]'
    assert flaws(two_rooms(here=things + feature('{ do = "reveal", what = "gem" }'))) == ["no_tell"]
    assert flaws(two_rooms(here=things + feature('{ do = "reveal" }'), door="secret = true")) == []


def test_the_check_finds_a_roll_on_a_table_that_neither_the_dungeon_nor_the_rules_have(flaws):
    assert flaws(two_rooms(here=feature('{ do = "roll", table = "wandering" }'))) == []
    assert flaws(two_rooms(here=feature('{ do = "roll", table = "omens" }'))) == ["reference"]
