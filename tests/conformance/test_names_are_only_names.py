"""What an author calls a thing never changes how it is played or told."""

import pytest
from support import GAMES, GRANARY
from support.scripted import Scripted, two_rooms

from tenfoot import simulate

TRAPPED_CHEST = """
[[room]]
id = "1"
item = [{{ id = "chest", name = "{name}", coins = 100, trap = {{ name = "needle", stock = "darts" }} }}]
"""
"""A thing's id keys its trap's dice, so with one id every name meets the same rolls."""


def metrics(tmp_path, rules, name):
    (path := tmp_path / "chest.toml").write_text(TRAPPED_CHEST.format(name=name), encoding="utf-8")
    return simulate(rules, dungeon=path, runs=30, seed=1).results[0].metrics


@pytest.mark.parametrize("name", ["chest, iron", "chest and stand", "chest (trapped)", "chest. It is locked"])
@pytest.mark.parametrize("rules", GAMES)
def test_a_things_name_does_not_change_the_simulated_figures(rules, name, tmp_path):
    plain = metrics(tmp_path, rules, "iron chest")
    assert plain["turns"].mean > 0
    assert metrics(tmp_path, rules, name) == plain


RENAMED = {
    "Mother Chaff": "Chaff, and 2 others",
    "gleaners": "the (other) party",
    "mill wheel": "wheel; north door",
    "rising water": "Ada dying",
    "drain chain": "chain, with luck",
}


@pytest.mark.parametrize("rules", GAMES)
def test_nor_do_the_names_of_leaders_factions_features_and_timers(rules, tmp_path):
    text = GRANARY.read_text(encoding="utf-8").replace("factions.gleaners", 'factions."gleaners"')
    for old, new in RENAMED.items():
        text = text.replace(old, new)
    (path := tmp_path / "renamed.toml").write_text(text, encoding="utf-8")
    first, second = (simulate(rules, dungeon=file, runs=3, seed=1).results[0] for file in (GRANARY, path))
    assert first.metrics == second.metrics


def test_a_thing_with_coins_in_its_name_is_taken_as_a_thing():
    table = Scripted(dungeon=two_rooms(here='item = [{ name = "heap of coins on a silver tray", value = 500 }]'))
    (taken,) = table.do("take heap").of("taken")
    assert "heap of coins on a silver tray" in taken.text
    assert taken.text.endswith(("worth 500 gp.", "worth 500 pence."))
    assert (table.view.worth, table.view.coins) == (500, 0)


@pytest.mark.parametrize("name", ["Room floods", "Ada dying", "Portcullis"])
def test_a_timers_name_is_only_a_name(name):
    table = Scripted()
    assert name in table.do(f"timer {name} 2").text
    assert [(timer.name, timer.turns, timer.dying) for timer in table.players_view.timers] == [(name, 2, None)]
    assert name in table.do("wait 2").of("timer_ended")[0].text


@pytest.mark.parametrize(
    ("monster", "keys", "typed", "title"),
    [
        ("werewolf", "", "werewolves", "3 werewolves"),
        ("werewolf", "", "werewolf", "3 werewolves"),
        ("lizardman", "", "lizardmen", "3 lizardmen"),
        ("pixie", "", "pixies", "3 pixies"),
        ("homunculus", 'plural = "homunculi"', "homunculi", "3 homunculi"),
        ("homunculus", 'plural = "homunculi"', "homunculus", "3 homunculi"),
    ],
)
def test_a_monster_is_found_by_its_name_or_its_plural(monster, keys, typed, title):
    table = Scripted(dungeon=two_rooms() + f"\n[monsters.{monster}]\nlevel = 4\n{keys}")
    table.do(f"encounter 3 {typed}")
    (group,) = table.view.encounter.groups
    assert (group.id, group.level, group.guessed, group.number) == (monster, 4, False, 3)
    assert table.view.encounter.title == title
