"""What donjon and Watabou say of doors, sounds, smells and light reaches the rules."""

import json

import pytest
from support.scripted import Scripted

from tenfoot.formats.dungeons import dungeon_in


def donjon(desc="Unlocked Simple Wooden Door", secret="", features="", monster=()):
    """The way in is to room 1, and the door leads east to room 2, which has the features and the monster."""
    door = {"row": 0, "col": 1, "desc": desc, "secret": secret}
    detail = {"room_features": features, "monster": monster}
    rooms = [None, {"id": 1, "doors": {"east": [door]}}, {"id": 2, "contents": {"detail": detail}}]
    stairs = [{"row": 0, "col": 0, "key": "up"}]
    return json.dumps({"cells": [[2 | 1 << 6, 4, 2 | 2 << 6]], "settings": {}, "rooms": rooms, "stairs": stairs})


def watabou(note):
    """Two rooms with a locked door between, and the note in the first."""
    rects = [{"x": 0, "y": 0, "w": 3, "h": 3}, {"x": 4, "y": 0, "w": 3, "h": 3}, {"x": 3, "y": 1, "w": 1, "h": 1}]
    doors = [{"x": 3, "y": 1, "dir": {"x": 1, "y": 0}, "type": 5}]
    return json.dumps({"rects": rects, "doors": doors, "notes": [{"ref": "1", "pos": {"x": 1, "y": 1}, "text": note}]})


@pytest.mark.parametrize(
    ("export", "material", "thick"),
    [
        (donjon("Stuck Stone Door (DC 20 to break; 60 hp)"), "stone", True),
        (donjon("Secret (DC 15 to find) Unlocked Stone Door"), "stone", True),
        (donjon("Locked Iron Door (good lock)"), "iron", False),
        (donjon("Stuck Strong Wooden Door"), "iron-bound wood", False),
        (donjon("Unlocked Good Wooden Door (stone frame)"), "wood", False),
        (donjon("Stone Portcullis"), "stone", False),
        (donjon("Locked Door"), "", False),
        (watabou("A round stone double door with a keyhole on the eastern wall."), "stone", True),
        (watabou("A massive ironbound gate with a keyhole to the east."), "iron-bound wood", False),
        (watabou("A mouth-shaped wooden door with a keyhole to the east."), "wood", False),
        (watabou("A battered door with a keyhole in a stone face to the east."), "", False),
    ],
)
def test_a_door_is_of_the_material_that_is_named_and_a_stone_one_is_thick(export, material, thick):
    door = dungeon_in("map.json", export).passages[-1]
    assert (door.material, door.thick) == (material, thick)


@pytest.mark.parametrize(("material", "heard"), [("Stone", False), ("Iron", True)])
def test_nothing_is_heard_through_a_donjon_stone_door(material, heard):
    table = Scripted(dungeon=donjon(f"Unlocked {material} Door", monster=["3 x Goblin"]))
    (listened,) = table.do("listen east", listen=1).of("listened")
    assert bool(listened.details["heard"]) == heard


def test_a_donjon_secret_door_has_a_draught_that_points_to_its_wall():
    (cue,) = Scripted(dungeon=donjon("Secret Unlocked Iron Door")).do("tell").of("cue")
    assert (cue.details["sense"], cue.details["bearing"]) == ("draught", "east")


@pytest.mark.parametrize(
    ("secret", "loud"),
    [
        ("The door is located above a small stone dais and designed to make noise when opened", True),
        ("A bookcase and section of wall makes a loud grinding noise as it pivots open", True),
        ("A section of wall pivots smoothly", False),
    ],
)
def test_a_donjon_door_that_is_said_to_be_loud_is(secret, loud):
    table = Scripted(dungeon=donjon("Secret Unlocked Iron Door", secret))
    assert table.do("search east wall", search=1).of("found")
    assert bool(table.do("open east").of("noise")) == loud


@pytest.mark.parametrize(
    ("features", "cues"),
    [
        ("A mouldy odor fills the room", {"smell": "a mouldy odor"}),
        ("The scent of smoke fills the east side of the room", {"smell": "the scent of smoke in the east side"}),
        ("The sound of dripping water fills the room", {"sound": "dripping water"}),
        ("Screaming can be heard in the center of the room", {"sound": "screaming"}),
        ("A hissing noise fills the room, and laughter fills the room", {"sound": "a hissing noise and laughter"}),
        ("Burning torches in iron sconces line the east wall", {"glow": "torchlight"}),
        ("The east and west walls have been engraved with glowing glyphs", {"glow": "a glow on the walls"}),
        ("Knocking fills the room, and lit candles stand here", {"sound": "knocking", "glow": "candlelight"}),
        ("A rustling noise can be faintly heard near the west wall", {}),
        ("A pile of candles lies here, and rubble fills the room", {}),
        ("A simple fireplace sits against the north wall", {}),
        ('Someone has scrawled "Laughter fills the room" on the east wall', {}),
        ("Lit candles conceal a trap", {}),
    ],
)
def test_a_donjon_feature_is_a_cue_only_where_it_surely_is_one(features, cues):
    room = dungeon_in("map.json", donjon(features=features)).rooms[1]
    assert {cue: words for cue in ("sound", "smell", "glow") if (words := getattr(room, cue))} == cues


def test_a_donjon_smell_is_told_once_and_even_in_the_dark():
    export = donjon(features="A well lies here, and a sour odor fills the room")
    for lines in (["go east"], ["douse", "go east"]):
        told = Scripted(dungeon=export).do(*lines).public
        assert [entry.type for entry in told if "sour odor" in entry.text] == ["cue"]


@pytest.mark.parametrize(
    ("note", "glow"),
    [
        ("A burning fire in a fireplace, turns green when touched.", "firelight"),
        ("A pedlar, cooking over a campfire.", "firelight"),
        ("A banner, totally destroyed by fire.", ""),
    ],
)
def test_a_watabou_fire_glows_if_it_is_burning(note, glow):
    assert dungeon_in("map.json", watabou(note)).rooms[0].glow == glow
