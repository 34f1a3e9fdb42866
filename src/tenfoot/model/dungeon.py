"""A dungeon as written: a graph of rooms and passages. These classes are also its file format."""

import re
from functools import cached_property
from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from tenfoot.model.causes import Cause
from tenfoot.model.coins import Metal
from tenfoot.model.effects import Defence, Effects, HarmEffect, HarmKind, Temper, Trigger
from tenfoot.model.fields import (
    Amount,
    DiceText,
    Figure,
    InSix,
    LongText,
    Name,
    Positive,
    Text,
    Turns,
    Written,
    about,
    limits,
)
from tenfoot.model.monsters import MAX_GROUPS, Group, Monster
from tenfoot.model.pictures import MAX_CORNERS, MapPicture, Pixel
from tenfoot.model.tables import Table

OUTSIDE = "outside"
IN_PLAY = "+"
"""Starts the id of a room or passage that is made up during play. No author's id may."""
LOOSE_COINS = "heap of coins"
"""What an item that is only coins is called."""
MAX_ROOMS = 10_000
MAX_SPAN = 200

Side = Literal["", "north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest", "up", "down"]
WALLS: tuple[Side, ...] = ("north", "east", "south", "west")
_FACING: tuple[tuple[Side, Side], ...] = (
    ("north", "south"), ("east", "west"), ("northeast", "southwest"), ("southeast", "northwest"), ("up", "down"),
)  # fmt: skip
OPPOSITE: dict[Side, Side] = {"": "", **dict(_FACING), **{b: a for a, b in _FACING}}

Squares = Annotated[int, limits(ge=1, le=MAX_SPAN)]
Feet = Annotated[int, limits(ge=10, le=10 * MAX_SPAN)]
Cell = tuple[Figure, Figure]
Rect = tuple[Figure, Figure, Squares, Squares]


class TrapEffect(Written, frozen=True):
    text: Annotated[Text, about("What happens when it fires.")] = ""
    harm: Annotated[HarmKind, about("Its kind, which decides the defence.")] = "physical"
    damage: Annotated[DiceText, about("The damage of each hit.")] = ""
    hits: Annotated[DiceText, about("How many hits, as for darts.")] = "1"
    attack: Annotated[Figure, about("Its attack bonus, where traps roll to hit.")] = 0
    defence: Annotated[Defence, about("What a successful defence does, or none if there is none.")] = "halves"
    deadly: Annotated[bool, about("Whether a failed defence kills.")] = False
    condition: Annotated[Name, about("A lasting condition that a failed defence leaves.")] = ""
    everyone: Annotated[bool, about("Whether it strikes the whole party.")] = False
    curse: Annotated[bool, about("Whether it is a curse, which only magic finds.")] = False
    spares: Annotated[Name, about("An alignment that it leaves alone.")] = ""
    on_opening: Annotated[bool, about("With no map, whether it guards a thing rather than a room.")] = False
    underfoot: Annotated[bool, about("With no map, whether it can only be a room's, as a pit is.")] = False

    @property
    def magical(self) -> bool:
        return self.curse or self.harm == "magical"

    @property
    def as_effect(self) -> HarmEffect:
        return HarmEffect(
            damage=self.damage,
            hits=self.hits,
            kind=self.harm,
            defence=self.defence,
            attack=self.attack,
            deadly=self.deadly,
            condition=self.condition,
            everyone=self.everyone,
            spares=self.spares,
        )


class Trap(Written, frozen=True):
    name: Annotated[Name, about("What the party calls it once it is found.")]
    stock: Annotated[Name, about("One of the ruleset's stock traps, such as darts or blade.")] = ""
    effect: Annotated[TrapEffect | None, about("Its own harm, in place of a stock one.")] = None
    where: Annotated[Text, about("Roughly where it is.")] = ""
    square: Annotated[Amount, about("Which 10-foot square holds it, in reading order. 0 is the middle.")] = 0
    tell: Annotated[Text, about("A hint that something is there.")] = ""
    maker: Annotated[Amount, about("Its maker's skill, in games that ask.")] = 0
    resets: Annotated[bool, about("Whether it can fire again.")] = False

    effects: Annotated[Effects, about("What else happens when it fires.")] = ()
    id: Annotated[Name, about("What it is known by in its room, if its name may change.")] = ""
    chance: Annotated[InSix | None, about("Its own chance in 6 to fire, in place of the rules'.")] = None


class Item(Trigger, frozen=True):
    name: Annotated[Name, about("What the party sees, such as 'iron chest'.")]
    text: Annotated[Text, about("What they learn on taking or opening it.")] = ""
    hidden: Annotated[bool, about("Whether it must be found first.")] = False
    tell: Annotated[Text, about("A hint that it is there.")] = ""
    coins: Annotated[Amount, about("Coins that it holds. Taking it takes them and leaves the container.")] = 0
    value: Annotated[Amount, about("What it is worth, in coins.")] = 0
    key: Annotated[Name, about("The lock that it is a key to.")] = ""
    supplies: Annotated[dict[str, Amount], about("Gear that it holds, such as { torch = 3 }.")] = {}
    bulky: Annotated[bool, about("Whether it is bulky to carry.")] = False
    trap: Annotated[Trap | None, about("A trap that taking or opening it sets off.")] = None
    lore: Annotated[
        Text, about("What it does, for the referee. A solo player learns it by examining or taking it.")
    ] = ""
    metals: Annotated[
        dict[Metal, Amount], about("How many of its coins are cp, sp, ep, gp or pp. The rest count as gold.")
    ] = {}

    id: Annotated[Name, about("What it is known by in its room, if its name may change.")] = ""
    loose: Annotated[bool, about("Whether it is only coins, with no container.")] = False
    prize: Annotated[bool, about("Whether it is what the party came for. Bringing it out wins a solo delve.")] = False
    magical: Annotated[bool, about("Whether it is a magic item, whose worth gives no experience.")] = False
    on: Annotated[
        Literal["open", "use", "examine", "search"], about("The moment of its effects. Taking it is opening it.")
    ] = "open"
    fixed: Annotated[bool, about("Whether it stays where it is when opened, even if it holds nothing.")] = False

    @property
    def only_opens(self) -> bool:
        """Whether it stays where it is, and nothing is listed in it."""
        return self.fixed and not (self.coins or self.supplies or self.text or self.key or self.value or self.prize)

    @property
    def only_coins(self) -> bool:
        """Format 1 had no `loose`, and said so with one name."""
        return self.loose or (self.name == LOOSE_COINS and bool(self.coins) and not self.value)


class Feature(Trigger, frozen=True):
    """A part of a room that does something: a lever, a slide, a coffin."""

    name: Annotated[Name, about("What the party calls it.")]
    text: Annotated[Text, about("What they notice on examining, searching or using it.")] = ""
    on: Annotated[
        Literal[
            "use", "examine", "search", "open", "pass", "arrive", "cross", "noise", "turn", "encounter",
            "encounter end", "leave",
        ],
        about("The moment of its effects, which comes only while the party is in its room."),
    ] = "use"  # fmt: skip
    of: Annotated[Name, about("The id or name of the door, thing or feature whose moment it waits for.")] = ""
    hidden: Annotated[bool, about("Whether the party does not see it. A hidden thing to handle can be found.")] = False
    id: Annotated[Name, about("What it is known by in its room, if its name may change.")] = ""
    tell: Annotated[Text, about("A hint that a hidden one is there.")] = ""

    @property
    def is_handled(self) -> bool:
        """Whether it waits for someone to do something to it, and so is there to be found."""
        return self.on in ("use", "examine", "search") and not self.of


class Occupants(Group, frozen=True):
    doing: Annotated[Text, about("What they can be heard doing, without naming them.")] = ""
    noisy: Annotated[bool, about("Whether they are easy to hear.")] = False
    ambush: Annotated[bool, about("Whether they lie silent in wait.")] = False
    temper: Annotated[Temper | None, about("How they react, in place of a roll.")] = None
    wants: Annotated[Text, about("What would win them over, for the referee. A solo player learns it by talking.")] = ""
    asleep: Annotated[bool, about("Whether they are not met, or heard, until an effect wakes them.")] = False
    noise_wakes: Annotated[bool, about("Whether a loud noise in their room wakes them too.")] = False
    on: Annotated[Literal["encounter", "defeat", "peace"], about("The moment of their effects.")] = "defeat"
    effects: Effects = ()
    once: Annotated[bool, about("Whether they happen only the first time.")] = False
    hidden: Annotated[bool, about("Whether they are not met, or heard, until the referee reveals them.")] = False
    disguise: Annotated[Name, about("What players are told that one is, until the referee reveals them.")] = ""
    solo_wakes: Annotated[bool, about("Whether a solo or simulated party wakes them by entering.")] = False


class Faction(Written, frozen=True):
    temper: Annotated[Temper | None, about("Its attitude at first. With none, its first meeting is rolled.")] = None
    text: Annotated[Text, about("What the referee knows of it.")] = ""


class Hazard(Written, frozen=True):
    text: Annotated[Text, about("What makes the ground hazardous.")] = "hazardous ground"
    damage: Annotated[DiceText, about("The damage for a failed save, in place of the ruleset's.")] = ""
    harm: Annotated[HarmKind | None, about("Defend as against a trap of this kind, not with the usual save.")] = None

    @property
    def cause(self) -> Cause:
        """Its text serves as its name, if the author wrote a short phrase and not a sentence."""
        short = re.fullmatch(r"(\w)([\w' -]{0,30})\.?", self.text)
        if short and not re.search(r"\b(is|are|has|have)\b", self.text):
            return Cause("hazard", short[1].lower() + short[2])
        return Cause("hazard", "the hazardous ground")


class Passage(Trigger, frozen=True, dict=True):
    start: Annotated[Name, about("The room at one end.")] = field(name="from")
    end: Annotated[Name, about("The room at the other, or outside.")] = field(name="to")
    side: Annotated[Side, about("Which way it leaves the first room.")] = ""
    back: Annotated[Side, about("Which way it leaves the second, if not the opposite.")] = ""
    kind: Annotated[Literal["opening", "archway", "door", "portcullis", "stairs", "steps"], about("What it is.")] = (
        "door"
    )
    id: Annotated[Name, about("A unique label. Tenfoot makes one up if there is none.")] = ""
    name: Annotated[Name, about("Another name for it in play.")] = ""
    text: Annotated[Text, about("What it looks like.")] = ""
    at: Annotated[Cell | None, about("The square that it fills, between the two floors.")] = None
    feet: Annotated[Amount, about("The walk from room to room. 0 measures it from the map.")] = 0
    secret: Annotated[bool, about("Whether it must be found first.")] = False
    stretch: Annotated[
        Amount, about("With no floor, which 10 feet of wall hide it, from the west or north. 0 is the middle.")
    ] = 0
    tell: Annotated[Text, about("A hint that a secret door is there.")] = ""
    draught: Annotated[bool, about("Whether a draught comes through it while it is secret.")] = False
    open: Annotated[bool, about("Whether it stands open.")] = False
    stuck: Annotated[bool | None, about("Whether it is stuck. Leave it out to let the rules decide.")] = None
    locked: Annotated[bool, about("Whether it is locked.")] = False
    key: Annotated[Name, about("The lock's name, which its keys share.")] = ""
    keys: Annotated[Positive, about("How many keys the lock needs.")] = 1
    wear: Annotated[Text, about("What the lock shows of its use.")] = ""
    maker: Annotated[Amount, about("The locksmith's skill, in games that ask.")] = 0
    barred: Annotated[Name, about("The room from which its bar or portcullis lifts.")] = ""
    material: Annotated[Name, about("What it is made of, such as iron-bound.")] = ""
    bash_turns: Annotated[Turns, about("Turns to break it down, in place of the ruleset's.")] = 0
    tool: Annotated[Name, about("A tool without which it cannot be forced or broken.")] = ""
    thick: Annotated[bool, about("Whether it is thick stone, through which nothing is heard.")] = False
    trap: Annotated[Trap | None, about("A trap that opening it sets off.")] = None
    pick: Annotated[int, limits(ge=-100, le=100), about("What its lock adds to the chance of picking it, in 100.")] = 0
    one_way: Annotated[bool, about("Whether it is no exit at all from its second room, like a slide.")] = False
    on: Annotated[Literal["open", "pass"], about("The moment of its effects: it is opened, or gone through.")] = "pass"

    @cached_property
    def shuts(self) -> bool:
        """Whether there is something here to open and close."""
        return self.kind in ("door", "portcullis")

    @cached_property
    def stands_open(self) -> bool:
        """Before play has changed it."""
        return self.open or not self.shuts

    @cached_property
    def leads_outside(self) -> bool:
        return OUTSIDE in (self.start, self.end)

    def leaves(self, room: str) -> bool:
        """Whether it can be taken from this end."""
        return not self.one_way or room == self.start

    def beyond(self, room: str) -> str:
        return self.end if room == self.start else self.start

    def side_from(self, room: str) -> Side:
        return self.side if room == self.start else self.back or OPPOSITE[self.side]


class TrapPlace(Written, frozen=True):
    """The thing that a suggested trap is set on, or with no thing, the door."""

    thing: Annotated[Name, about("The thing's name or kind. It is added if the room has none.")] = ""
    side: Annotated[Side, about("Which way the door leaves the room, if that is known.")] = ""
    secret: Annotated[bool, about("Whether the door is a secret one.")] = False
    room: Annotated[Name, about("Where the door leads, if that is known.")] = ""
    hidden: Annotated[bool, about("Whether a thing that is added must be found first.")] = False


class Suggestion(Written, frozen=True):
    """What a room's words seem to say is there. It does nothing until the referee accepts it."""

    words: Annotated[Text, about("The words that suggest it.")]
    trap: Annotated[Trap | None, about("A trap.")] = None
    passage: Annotated[Passage | None, about('A way out. Where the words do not say where it leads, to = "".')] = None
    occupants: Annotated[Occupants | None, about("Monsters that may or may not be here.")] = None
    item: Annotated[Item | None, about("A thing.")] = None
    on: Annotated[TrapPlace | None, about("What its trap is set on, if not the room.")] = None


class Room(Written, frozen=True, dict=True):
    id: Annotated[Name, about("Its number on the map.")]
    name: Annotated[Name, about("Its name. Players see this.")] = ""
    kind: Annotated[Literal["room", "corridor"], about("A room or a corridor.")] = "room"
    level: Annotated[Positive, about("The level that it is on.")] = 1
    text: Annotated[Text, about("What the party sees on entering.")] = ""
    note: Annotated[LongText, about("What only the referee knows, such as its whole entry in a book.")] = ""
    floor: Annotated[
        tuple[Rect, ...], about("Its shape: rectangles [x, y, width, height] in 10-foot squares, y growing south.")
    ] = ()
    size: Annotated[tuple[Feet, Feet], about("With no floor, its feet from west to east and north to south.")] = (
        30,
        30,
    )
    round: Annotated[bool, about("Whether it is drawn round.")] = False
    columns: Annotated[tuple[Cell, ...], about("The grid corners where columns stand.")] = ()
    water: Annotated[tuple[Cell, ...], about("The squares under water.")] = ()
    items: Annotated[tuple[Item, ...], about("Things to take or open.")] = field(default=(), name="item")
    traps: Annotated[tuple[Trap, ...], about("Traps that crossing it sets off.")] = field(default=(), name="trap")
    occupants: Annotated[
        Occupants | tuple[Occupants, ...] | None,
        limits(max_length=MAX_GROUPS),
        about("Who is here: one group, or a list of them."),
    ] = None
    lair: Annotated[bool, about("Whether it is its occupants' lair.")] = False
    hazard: Annotated[Hazard | None, about("Narrow, unstable or magical ground.")] = None
    silenced: Annotated[bool, about("Whether magic deadens all sound in it.")] = False
    sound: Annotated[Text, about("A sound that carries two rooms.")] = ""
    smell: Annotated[Text, about("A smell noticed on entering.")] = ""
    glow: Annotated[Text, about("A glow or reflection seen from afar.")] = ""
    air: Annotated[Text, about("A draught or warmth that the referee may mention.")] = ""
    table: Annotated[Name, about("Its own encounter table.")] = ""
    danger: Annotated[Name, about("Its danger level, for rules that check by danger.")] = ""

    features: Annotated[tuple[Feature, ...], about("Parts of it that do something.")] = field(
        default=(), name="feature"
    )
    heading: Annotated[Name, about("Its name for the referee alone, as a book's may give a secret away.")] = ""
    printed: Annotated[Name, about("The end of its id, where its book's numbers start again and print only that.")] = ""
    section: Annotated[Name, about("The name of the section that it is in.")] = ""
    suggestions: Annotated[tuple[Suggestion, ...], about("What its words seem to say, for the referee to accept.")] = (
        field(default=(), name="suggestion")
    )
    pin: Annotated[Pixel | None, about("Its place on its level's picture, as [x, y] in pixels.")] = None
    outline: Annotated[
        tuple[Pixel, ...], limits(max_length=MAX_CORNERS), about("Its corners on its level's picture, in order.")
    ] = ()

    @property
    def series(self) -> str:
        """What its id has before its printed number, which it shares with the rooms that are numbered along with it."""
        return self.id.removesuffix(self.printed) if self.printed else ""

    @property
    def referees_name(self) -> str:
        return self.heading or self.name

    @cached_property
    def groups(self) -> tuple[Occupants, ...]:
        return (self.occupants,) if isinstance(self.occupants, Occupants) else self.occupants or ()

    @cached_property
    def plain_features(self) -> tuple[str, ...]:
        """The names of those that need no finding."""
        return tuple(feature.name for feature in self.features if not feature.hidden)

    def with_groups(self, *groups: Occupants) -> "Room":
        return replace(self, occupants=groups[0] if len(groups) == 1 else groups or None)

    @cached_property
    def notes(self) -> str:
        """Its note, with what the referee knows of its things and its occupants."""
        lore, wants = (item.lore for item in self.items), (group.wants for group in self.groups)
        return "\n".join(filter(None, (self.note, *lore, *wants)))


class Level(Written, frozen=True):
    number: Annotated[Positive, about("Its depth.")]
    name: Annotated[Name, about("Its name.")] = ""
    table: Annotated[Name, about("Its encounter table.")] = ""
    danger: Annotated[Name, about("Its danger level, for rules that check by danger.")] = ""
    sound: Annotated[Text, about("A distant sound heard anywhere on it.")] = ""
    picture: Annotated[MapPicture | None, about("A picture of its map, for the referee.")] = None


class KeySection(Written, frozen=True):
    """A part of a book, such as a lair or an appendix, with the words that belong to no room."""

    name: Annotated[Name, about("Its heading, which no other section has.")]
    text: Annotated[LongText, about("Its own words, for the referee.")] = ""


class Dungeon(Written, frozen=True):
    title: Annotated[Name, about("Its name.")] = ""
    story: Annotated[Text, about("Its background, for the referee.")] = ""
    start: Annotated[Name, about("The first room. By default, the first with a way outside.")] = ""
    table: Annotated[Name, about("The encounter table where no level or room has its own.")] = ""
    levels: Annotated[tuple[Level, ...], about("Its levels.")] = field(default=(), name="level")
    rooms: Annotated[tuple[Room, ...], limits(max_length=MAX_ROOMS), about("Its rooms and corridors.")] = field(
        default=(), name="room"
    )
    passages: Annotated[tuple[Passage, ...], limits(max_length=3 * MAX_ROOMS), about("The ways between them.")] = field(
        default=(), name="passage"
    )
    monsters: Annotated[dict[str, Monster], about("Its monsters, by name.")] = {}
    tables: Annotated[dict[str, Table], about("Its tables, by name.")] = {}
    hook: Annotated[Text, about("Why the party has come, for the referee to read out. A solo player is told it.")] = ""
    factions: Annotated[dict[str, Faction], about("Its factions, by name. One need not be listed to be used.")] = {}
    sections: Annotated[tuple[KeySection, ...], about("The parts of its book, in order.")] = field(
        default=(), name="section"
    )
    partial: Annotated[
        bool, about("Whether the referee's book has exits, traps or treasure that are not entered here.")
    ] = False

    @property
    def shown_title(self) -> str:
        return self.title or ("A nameless dungeon" if self.rooms else "From the book")

    def picture_of(self, level: int) -> MapPicture | None:
        return next((one.picture for one in self.levels if one.number == level), None)

    @property
    def picture_files(self) -> list[str]:
        return list(dict.fromkeys(file for level in self.levels if level.picture for file in level.picture.files))


Describable = Room | Passage | Trap | Item | Occupants
"""The parts of a dungeon that the referee can describe during play."""


def passage_named(dungeon: Dungeon, name: str) -> Passage | None:
    """The passage with this id, or else the only one with this name, in any case."""
    key = name.lower()
    named = [way for way in dungeon.passages if way.id.lower() == key]
    named = named or [way for way in dungeon.passages if key and way.name.lower() == key]
    return named[0] if len(named) == 1 else None
