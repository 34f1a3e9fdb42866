"""How things stand. Every field is put in by name, from what the viewer may know."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from tenfoot.model.coins import Metal
from tenfoot.views.own_rules import CounterView, DeckView
from tenfoot.views.sites import (
    JourneyView,
    RestockingView,
    SiteView,
)
from tenfoot.views.stat_block import StatBlock


class PrivateNoteView(Struct, frozen=True):
    number: int
    text: str
    whispered: bool
    """Whether the referee said it. If not, the character's player wrote it."""


class CharacterView(Struct, frozen=True):
    name: str
    calling: str
    hireling: bool
    status: str
    """well, down, dying, collapsed or dead, or what holds them, such as paralysed."""
    figures: dict[str, int]
    skills: dict[str, int]
    gear: dict[str, int]
    carrying: list[str]
    conditions: list[str]
    penalties: list[str]
    notes: list[str]

    modifiers: dict[str, int] = {}
    """What is added to their checks, by cause. `penalties` has these in words."""
    withdrawing: str = ""
    """In a fight that they are backing out of: withdrawing, or withdrawn."""
    own_figures: dict[str, int] = {}
    """The referee's own, such as renown."""
    next_level_at: int | None = None
    """The experience that their next level takes."""
    ticks: dict[str, bool] = {}
    """Each ticked skill, and whether the next sleep will try to raise it."""
    private_notes: list[PrivateNoteView] = []
    """For the referee, and for this character's own player."""
    purse: int = 0
    """Their own money in town, in gold."""
    health_figure: str = ""
    """The figure that harm comes off first."""
    figure_labels: dict[str, str] = {}
    """What the game calls a figure, where that is not its name."""
    slots_filled: int | None = None
    """The slots that they have filled, on a declared sheet that counts them."""
    slots_in_all: int | None = None
    """How many such slots they have."""
    descending_ac: int | None = None
    """Their armour class counted downwards, at a table that does so. The one in `figures` always counts upwards."""
    wearable: list[str] = []
    """The suits of armour among their gear that they could change into."""


class LightView(Struct, frozen=True):
    name: str
    lit: bool
    turns: int | None
    minutes: int | None
    gauge: str
    """How it looks: bright, steady or low. Empty if the players are not to know."""

    kind: str = ""
    full: int | None = None
    """How long a fresh one of its kind burns."""
    uses: int | None = None
    """What it has left, under rules that count a light's uses."""


class TimerView(Struct, frozen=True):
    name: str
    turns: int

    dying: str | None = None
    """The name of whoever dies when it ends."""
    minutes: int | None = None
    """What it has left, if that is long enough to be told in days and hours."""


class ExitView(Struct, frozen=True):
    name: str
    state: str
    """The fields after `to`, in words."""
    to: str | None
    kind: str
    side: str
    held: list[str]
    spiked: bool
    door: str
    secret: bool
    found: bool
    way_out: bool


class ThingView(Struct, frozen=True):
    kind: Literal["item", "feature", "trap"]
    name: str
    found: bool
    """False for what only the referee knows to be there."""
    id: str | None
    """For the referee."""
    opened: bool = False
    """Whether it stays where it is, has been opened, and has nothing listed in it."""
    lore: str = ""
    """What it is or does, for the referee."""


class PlaceView(Struct, frozen=True):
    title: str
    label: str
    """What the players' map calls it."""
    text: str
    exits: list[ExitView]
    items: list[str]
    traps: list[str]
    note: str

    kind: str
    things: list[ThingView]
    """`items` and `traps` have these in words."""
    hidden_monsters: list[str] = []


class GroupView(Struct, frozen=True):
    """Players are told only the first three."""

    title: str
    monster: str
    number: int | None
    id: str | None
    level: int | None
    guessed: bool | None
    speed: int | None
    figures: dict[str, int]

    block: StatBlock | None = None
    faction: str | None = None
    foes: list[str] = []
    """The names of those who stand, which they have even before their sheets are rolled."""
    disguise: str | None = None
    """What the players are told that one of them is."""


class EncounterView(Struct, frozen=True):
    text: str
    monster: str
    number: int | None
    distance: int | None
    party_surprised: bool
    monsters_surprised: bool
    stance: str
    round: int
    foes: dict[str, dict[str, int]]

    title: str
    temper: str | None
    groups: list[GroupView]
    range: str | None = None
    """The game's own word for the distance."""


class QuestionView(Struct, frozen=True):
    text: str
    who: str | None
    dice: str | None
    ways: list[str] = []
    """Those to choose from, if it is a choice of several."""


class TreasureView(Struct, frozen=True):
    coins: int = 0
    metals: dict[Metal, int] = {}
    """How many of the coins are of each stated metal."""
    things: list[str] = []
    worth: int = 0
    """In gold."""
    lore: list[str] = []
    """What each of `things` is or does, for the referee."""


class View(Struct, frozen=True):
    rules: str
    turn: int
    """How many have been finished."""
    time: str
    lit: bool
    speed: int | None
    """In feet a turn, on new ground."""
    feet_left: int | None
    pace: str
    room: str | None
    """Its id, or for players its letter. There is none outside."""
    place: PlaceView | None
    charted: bool
    """Whether the party is in a room of a dungeon that the engine holds."""
    explored: list[str]
    """The ids of the rooms on the party's map."""
    encounter: EncounterView | None
    asking: QuestionView | None
    characters: list[CharacterView]
    lights: list[LightView]
    fuel_used: dict[str, int]
    timers: list[TimerView]
    rest_due: int | None
    """Turns until rest must begin. It is negative once that is past."""
    next_check: int | None
    """Turns until the next encounter check. Players are not told."""
    hunted: bool | None
    pursued: bool
    coins: int
    treasure: list[str]
    session_minutes: int | None
    """The real minutes left, if the session is timed."""
    dice: str
    over: bool
    """Whether the whole party is dead."""
    solo: bool
    """Whether the engine stands in for the referee."""
    worth: int = 0
    """What all the treasure is worth, in gold."""

    minutes: int = 0
    """`time` as a number."""
    stealth: bool = False
    game: str = ""
    """The title of the rules."""
    carried: TreasureView = field(default_factory=TreasureView)
    in_town: TreasureView = field(default_factory=TreasureView)
    prize: str = ""
    """What the party came for, once it has been brought out."""
    day: int = 1
    """By the calendar, counted from 1."""
    hour: str = ""
    """By the calendar, such as 14:30."""
    session: int | None = None
    """The latest session's number. None in a crawl from a release that did not count them, until its next line."""
    paused: bool = False
    between_sessions: bool = False
    """Whether the latest session is over."""

    site: SiteView | None = None
    """The dungeon that the party is in or outside, or has set out from."""
    sites: list[SiteView] = []
    """All of the campaign's dungeons."""
    journey: JourneyView | None = None
    """The one that the party is on."""
    restocking: RestockingView | None = None
    """What time away has proposed. Only the referee is told."""
    counters: list[CounterView] = []
    decks: list[DeckView] = []

    def as_dict(self) -> dict[str, Any]:
        """As JSON, with each character's figures beside their name."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        data["characters"] = [one | one.pop("figures") for one in data["characters"]]
        return data
