"""Which keys a form shows first, and what a referee calls them. Every other key is folded away under its own name."""

from tenfoot.model import effects as e
from tenfoot.model.dungeon import (
    Dungeon,
    Faction,
    Feature,
    Hazard,
    Item,
    KeySection,
    Level,
    Occupants,
    Passage,
    Room,
    Trap,
    TrapEffect,
)
from tenfoot.model.effects import ChoiceWay
from tenfoot.model.monsters import Attack, Group, Monster, Power
from tenfoot.model.tables import Row, Table

COMMON: dict[type, dict[str, str]] = {
    Dungeon: {
        "title": "Title", "hook": "Why the party has come", "story": "Background, for you alone",
        "partial": "The book has more than is entered here", "start": "First room", "table": "Encounter table",
    },
    Level: {"name": "Name", "table": "Encounter table"},
    KeySection: {"name": "Heading"},
    Room: {
        "heading": "Name, for you alone", "name": "Name for the players", "text": "Told to the players on entering",
        "level": "Level", "table": "Encounter table",
    },
    Occupants: {
        "monster": "Monster", "number": "How many", "disguise": "Name for the players", "hidden": "Hidden",
        "doing": "Heard doing", "stats": "Stat block",
    },
    Group: {"monster": "Monster", "number": "How many", "stats": "Stat block"},
    Item: {
        "name": "Name", "value": "Worth, in coins", "coins": "Coins in it", "hidden": "Hidden",
        "text": "Learned on taking it", "trap": "Trap",
    },
    Trap: {"name": "Name", "stock": "Kind", "tell": "Tell, a hint that it is there", "effect": "Its harm"},
    TrapEffect: {"damage": "Damage", "harm": "Kind of harm", "defence": "A save", "text": "What happens"},
    Feature: {"name": "Name", "on": "Works on", "text": "What the party notices", "effects": "Effects"},
    Passage: {
        "from": "From", "to": "To", "side": "Leaves the first room by", "kind": "Kind", "secret": "Secret",
        "locked": "Locked", "stuck": "Stuck", "trap": "Trap",
    },
    Monster: {
        "level": "Level or hit dice", "damage": "Damage", "figures": "Figures", "speed": "Feet a turn",
        "attacks": "Attacks", "powers": "Powers",
    },
    Power: {"name": "Name", "on": "Works on", "text": "What it does", "effects": "Effects"},
    Table: {"name": "Title", "dice": "Dice"},
    Row: {"text": "Words", "monster": "Monster met", "number": "How many", "event": "Nobody is met"},
    e.HarmEffect: {"damage": "Damage", "kind": "Kind of harm", "defence": "A save"},
}  # fmt: skip
"""A class that is not here shows all its keys at once."""

FIRST_ASKED: dict[tuple[type, str], str] = {
    (Room, "id"): "Number",
    (Room, "note"): "Its entry, for you alone",
    (KeySection, "text"): "Its words",
}
"""The labels of keys that a form has only while it adds the part."""

EXPLAINED: dict[tuple[type, str], str] = {
    (Dungeon, "partial"): "You may then send the party to any room, with or without a door to it.",
    (Occupants, "disguise"): "Such as “a human”. They get it until you reveal the truth.",
    (Occupants, "hidden"): "Entering starts no encounter until you reveal them.",
}
"""Common keys need no note beyond their label, but for these."""

ELSEWHERE: dict[type, frozenset[str]] = {
    Dungeon: frozenset(("level", "room", "passage", "monsters", "tables", "factions", "section")),
    Level: frozenset(("number", "picture")),
    KeySection: frozenset(("text",)),
    Room: frozenset((
        "id", "note", "item", "trap", "occupants", "feature", "suggestion", "floor", "columns", "water", "pin",
        "outline",
    )),
    Passage: frozenset(("id", "at")),
    Monster: frozenset(("printed", "speed_stated")),
    Row: frozenset(("min", "max")),
}  # fmt: skip
"""The keys that the map, or another part of the page, looks after."""

NOUNS: dict[type, str] = {
    Occupants: "monsters", Group: "monsters", Item: "a thing", Trap: "a trap", Feature: "a feature",
    Passage: "a door", Hazard: "a hazard", Monster: "figures", Attack: "an attack", Power: "a power",
    Level: "a level", KeySection: "a section", Room: "a room", Faction: "a faction", ChoiceWay: "a way",
}  # fmt: skip
"""What follows "Add"."""

NAMES = {
    "from": "rooms", "to": "rooms", "start": "rooms", "room": "rooms", "lair": "rooms", "barred": "rooms",
    "monster": "monsters", "table": "tables", "passage": "passages", "faction": "factions",
}  # fmt: skip
"""What the keys that name something choose among."""
