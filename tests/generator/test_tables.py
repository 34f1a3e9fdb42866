"""The rules that the generator's tables are written by."""

import re
import tomllib

import msgspec
import pytest

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.scenery import suits
from tenfoot.generator.themes import TABLES, common, themes
from tenfoot.model.dungeon import Room
from tenfoot.rulesets.loading import load_rules

every_theme = pytest.mark.parametrize("theme", themes(), ids=lambda theme: theme.hints[0])


def scenes(theme):
    return [*theme.rooms, *theme.entrances, *(plot.room for plot in theme.plots), *common().rooms]


@every_theme
def test_there_are_enough_rooms_for_thirty_of_any_one_kind(theme):
    for size, water in [(size, water) for size in ((20, 20), (40, 30), (70, 50)) for water in ((), ((0, 0),))]:
        room = Room("1", size=size, water=water)
        assert sum(suits(scene, room) for scene in theme.rooms + common().rooms) >= 28  # And the entrance and heart.
    assert len({scene.name for scene in scenes(theme)}) == len(scenes(theme))


@every_theme
def test_a_description_is_short_and_claims_nothing_that_the_map_may_deny(theme):
    for scene in scenes(theme):
        assert re.fullmatch(r"[A-Z\[].{40,210}[.]", scene.text), scene.name
        assert not re.search(r"(?i)\b(north|east|south|west|stairs?|columns?|secret|hidden|trap)\b", scene.text)
        assert scene.fit == "wet" or not re.search(r"\b(the water|pool)\b", scene.text), scene.name


@every_theme
def test_what_players_hear_of_a_monster_does_not_name_it(theme):
    for name, kin in (theme.kin | common().kin).items():
        assert not re.search(rf"\b{name.split()[-1]}s?\b", " ".join((kin.sound, kin.traces, *kin.doing))), name
        assert len(kin.moods) == 6
        assert kin.weapon in ("", *load_rules("dan-rulez").fight.weapons)
    assert sum(kin.level <= 2 for kin in theme.kin.values()) >= 4


def test_no_key_in_a_table_is_misspelt():
    """The model's own classes pass over a key that they do not know."""

    def keys(data):
        if isinstance(data, dict):
            return {*data, *(key for inner in data.values() for key in keys(inner))}
        return {key for inner in data for key in keys(inner)} if isinstance(data, list | tuple) else set()

    written = [tomllib.loads(path.read_text(encoding="utf-8")) for path in TABLES.rglob("*.toml")]
    assert keys(written) <= keys(msgspec.to_builtins([common(), *themes()]))


def test_a_deck_deals_all_that_suit_before_any_again():
    deck = Deck(GeneratorDice(1, "test"), range(6), range(6, 10))
    assert sorted(deck.deal(lambda card: card % 2) for _ in range(10)) == [1, 1, 3, 3, 5, 5, 7, 7, 9, 9]
    assert sorted(deck.deal() for _ in range(3)) == [0, 2, 4]
