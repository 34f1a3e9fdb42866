"""The figures and classes of a declared sheet."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from tenfoot.model.fields import Amount, DiceText, Figure, Name, Positive, about
from tenfoot.procedures.core.settings import Settings

Respite = Literal["rest", "sleep", "meal", "day"]
"""When a figure may come back. A day is one spent in safety."""

RESPITES: dict[Respite, str] = {
    "rest": "a rest",
    "sleep": "a night's sleep",
    "meal": "a meal",
    "day": "a day of safety",
}

_SAME = (
    ("strength", "str"), ("dexterity", "dex"), ("constitution", "con"), ("intelligence", "int"), ("wisdom", "wis"),
    ("charisma", "cha"), ("will", "wil", "willpower"), ("armour", "armor"), ("hp", "hit_points"),
)  # fmt: skip


class DeclaredFigure(Settings, frozen=True):
    label: Annotated[Name, about("What the game calls it, if not its name.")] = ""
    start: Annotated[DiceText, about("The dice or the number for a new character.")] = ""
    plus: Annotated[Name, about("A score whose modifier is added to that, and to what each level gives.")] = ""
    worn: Annotated[dict[str, Figure], about("What it starts at in each armour. Give it like { light = 12 }.")] = {}
    score: Annotated[bool, about("Whether it is a score, which can be tested and has a modifier.")] = False
    maximum: Annotated[bool, about("Whether it has a maximum. One that is harmed or restored always has.")] = False
    full_after: Annotated[tuple[Respite, ...], about("What restores all of it.")] = ()
    regains: Annotated[dict[Respite, DiceText], about('What restores some. Give it like { day = "1d3" }.')] = {}
    at_zero: Annotated[
        Literal["nothing", "down", "dead"],
        about("What comes of its reaching 0. The last figure that harm falls on kills, unless this is down."),
    ] = "nothing"
    per_level: Annotated[DiceText, about("What each level after the first adds.")] = ""
    at_levels: Annotated[tuple[Positive, ...], about("The only levels that add it. With none, all do.")] = ()


class DeclaredClass(Settings, frozen=True):
    start: Annotated[dict[str, DiceText], about('Its own starting dice. Give them like { hp = "d8" }.')] = {}
    per_level: Annotated[dict[str, DiceText], about("What each level adds, where that is its own.")] = {}
    armour: Annotated[Name, about("The armour that a new character wears.")] = ""
    damage: Annotated[DiceText, about("The damage of a new character's weapon.")] = ""
    kit: Annotated[dict[str, Amount], about("The gear that it has besides everyone's.")] = {}


def spellings_of(figures: Mapping[str, DeclaredFigure]) -> Iterator[tuple[str, str]]:
    """Each other way to write a figure, with its name."""
    for name, figure in figures.items():
        own = {name, "_".join(re.findall(r"\w+", figure.label.lower()))} - {""}
        others = own.union(*(words for words in _SAME if own.intersection(words)))
        yield from ((spelling, name) for spelling in sorted(others - figures.keys()))
