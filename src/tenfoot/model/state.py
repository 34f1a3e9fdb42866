"""All that has happened to the dungeon and the party. Only applying an event changes it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.dice.sources import Answer, DiceMode, Question
from tenfoot.model.coins import Metal, worth
from tenfoot.model.dungeon import Passage, Room, Temper
from tenfoot.model.party import Character, Who
from tenfoot.model.tables import Linked, Monster
from tenfoot.words import plural

MINUTES_A_DAY = 24 * 60

Activity = Literal["lingering", "resting", "moving", "rushing", "meeting"]
Pace = Literal["normal", "careful", "careless", "rushing"]
SignKind = Literal["coming", "nearby", "passed"]


class Light(Struct, omit_defaults=True):
    name: str
    kind: str
    left: int | None = None
    """Turns left, or None if it does not burn down by turns."""
    until: datetime | None = None
    """The real time at which it fails, under rules that burn lights by the clock."""
    seconds: int = 0
    """What a doused light of that sort has left."""
    lit: bool = True
    magical: bool = False


class Timer(Struct, omit_defaults=True):
    name: str
    left: int
    secret: bool = False
    effect: Literal["", "spell", "detect", "find traps", "silence", "dying"] = ""
    owner: int = 0
    room: str = ""


class Door(Struct, frozen=True, omit_defaults=True):
    open: bool = False
    locked: bool = False
    stuck: bool | None = False
    """None until the first try decides it."""
    barred: bool = False
    spiked: bool = False
    broken: bool = False
    tried: bool = False
    """Whether the party knows what holds it."""
    work: int = 0
    """Turns spent so far on breaking it down."""


class Loot(Struct, omit_defaults=True):
    name: str
    carrier: int
    value: int = 0
    bulky: bool = False
    key: str = ""
    banked: bool = False

    @property
    def is_treasure(self) -> bool:
        """Whether it is carried for its worth. Keys and tools go back into the dungeon with the party."""
        return bool(self.value or self.bulky) and not (self.key or self.banked)


class MonsterGroup(Struct, omit_defaults=True):
    """Some monsters of one kind."""

    name: str
    monster: Monster
    number: int
    """How many stand. 0 while the referee has yet to say what they are."""
    level: int = 1
    guessed: bool = False
    untold: bool = False
    """Whether the name is a table's own words, which may say more than the party can see."""
    unseen: bool = False
    """Whether they were met in the dark, and the party has yet to learn what they are."""
    doing: str = ""
    home: str = ""
    """The room that they occupy, if they were met there."""
    lair: str = ""
    stance: str = ""
    temper: Temper | None = None
    at_peace: bool = False
    foes: list[Character] = []
    """Their sheets, which are rolled only once somebody fights them."""

    @property
    def title(self) -> str:
        if self.untold or not self.number:
            return self.name
        return f"{self.number} {self.name if self.number == 1 else self.monster.plural or plural(self.name)}"

    @property
    def players_title(self) -> str:
        return "something in the dark" if self.unseen else "something" if self.untold else self.title

    def copy(self) -> "MonsterGroup":
        return replace(self, foes=[foe.copy() for foe in self.foes])


class Encounter(Struct, omit_defaults=True):
    band: MonsterGroup
    distance: int | None = None
    party_surprised: bool = False
    foes_surprised: bool = False
    in_lair: bool = False
    round: int = 0
    tallies: dict[str, int] = {}
    """What the fight's mechanic must remember, such as morale checks passed."""


class Sign(Struct, omit_defaults=True):
    kind: SignKind
    band: MonsterGroup
    room: str
    turn: int
    hidden: bool = False


class Pending(Struct, frozen=True, omit_defaults=True):
    """A line that stopped at a question. An answer runs it again, and skips the events already logged."""

    question: Question
    line: int
    answers: tuple[Answer, ...] = ()


class State(Struct, omit_defaults=True):
    turn: int = 0
    minutes_away: int = 0
    rules: str = ""
    """The ruleset in force as JSON, once it differs from the one that the crawl began with."""
    dice: DiceMode = "engine"
    rolls: dict[str, int] = {}
    """How often each key has been rolled."""
    marks: dict[str, int] = {}
    """What procedures must remember: tries made, stretches searched, hints given."""
    pending: Pending | None = None
    session_ends: datetime | None = None
    over: bool = False
    solo: bool = False
    """Whether the engine stands in for the referee."""

    party: list[Character] = []
    """In marching order."""
    stand_in: Character = field(default_factory=lambda: Character("The party"))
    last_id: int = 0
    lights: list[Light] = []
    fuel_used: dict[str, int] = {}
    last_light: str = ""
    timers: list[Timer] = []
    loot: list[Loot] = []
    metals: dict[Metal, int] = {}
    """How many of the coins that the party carries are of each stated metal."""
    banked: int = 0
    banked_metals: dict[Metal, int] = {}
    eating: list[int] = []
    since_rest: int = 0
    rested: int = 0

    room: str = ""
    came_by: str = ""
    outside: bool = False
    pace: Pace = "normal"
    stealth: bool = False
    stride: tuple[int, int] = (0, 1)
    """The fraction of a turn already spent on the move."""
    trek: tuple[str, int] = ("", 0)
    """A passage part way along, and the feet covered."""
    hasty: bool = False
    """Whether the party came into this room too fast to search it for doors."""
    crossed: bool = False
    """Whether the party has gone further into this room than its threshold."""
    visited: dict[str, str] = {}
    """Each room that the party has been in, with the label on the players' map, if it is on it."""
    mapped: int = 0
    called: dict[str, tuple[str, str]] = {}
    """The number and name that the referee's book has for a room off the map. Either may be empty."""
    walked: set[str] = set()
    found: dict[str, int] = {}
    """Each secret that the party knows, in the order found."""
    gone: set[str] = set()
    """Items taken, and traps that will never fire again."""
    doors: dict[str, Door] = {}
    last_door: str = ""
    rooms: dict[str, Room] = {}
    """Rooms added or altered during play."""
    passages: dict[str, Passage] = {}
    ways: dict[str, list[str]] = {}
    """The ids of the added passages, by room."""
    passages_added: int = 0

    since_check: int = 0
    loud: bool = False
    hunted_until: int = 0
    pursued_until: int = 0
    danger: str = ""
    tables: dict[str, Linked] = {}
    """The encounter tables chosen in play, for "room 7", "level 2", or "" for anywhere."""
    encounter: Encounter | None = None
    encounters: int = 0
    sign: Sign | None = None
    bands: dict[str, MonsterGroup] = {}
    """What is left of the occupants of each room where they have been met."""
    losses: dict[str, int] = {}
    """For a lair not yet entered, how many of its people were killed abroad."""

    def someone(self, who: Who) -> Character:
        return self.by_id(who.id) or self.stand_in

    def by_id(self, number: int) -> Character | None:
        among = self.encounter.band.foes if number < 0 and self.encounter else self.party
        return next((one for one in among if one.id == number), None)

    def coins_carried(self) -> int:
        return sum(one.coins for one in self.living())

    def haul(self) -> int:
        """The worth of all the party's treasure, carried or left in town."""
        coins = sum(one.coins for one in (*self.party, self.stand_in))
        things = sum(loot.value for loot in self.loot)
        return worth(self.banked, self.banked_metals) + worth(coins, self.metals) + things

    def living(self) -> list[Character]:
        """The living members, or the stand-in for a party that has no names."""
        return [one for one in self.party if not one.dead] if self.party else [self.stand_in]

    def anyone_alive(self) -> bool:
        for one in self.party:
            if not one.dead:
                return True
        return not self.party

    def able(self) -> list[Character]:
        return [one for one in self.party or [self.stand_in] if not (one.dead or one.down)]

    def door(self, passage: Passage) -> Door:
        return self.doors.get(passage.id) or door_as_written(passage)

    @property
    def hunted(self) -> bool:
        return self.turn < self.hunted_until

    @property
    def pursued(self) -> bool:
        return self.turn < self.pursued_until


def door_as_written(passage: Passage) -> Door:
    if passage.open or not passage.shuts:
        return Door(open=True)
    barred = bool(passage.barred) or passage.kind == "portcullis"
    # Chance decides only for a door of which nothing else is said.
    settled = passage.secret or passage.locked or barred
    return Door(locked=passage.locked, barred=barred, stuck=bool(passage.stuck) if settled else passage.stuck)
