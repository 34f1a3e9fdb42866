"""A whole game: a mechanic and its settings for each procedure."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from msgspec.structs import astuple

from tenfoot.model.advantage import Sway
from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Name, Text, about, limits
from tenfoot.model.monsters import Monster
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Table
from tenfoot.procedures.advancement.rules import Experience
from tenfoot.procedures.core.context import RollKind
from tenfoot.procedures.core.settings import RuleTexts, Settings
from tenfoot.procedures.doors.listening import Listening
from tenfoot.procedures.doors.rules import Doors
from tenfoot.procedures.effects.handlers import EFFECTS
from tenfoot.procedures.effects.spells import Magic
from tenfoot.procedures.encounters.rules import Meeting
from tenfoot.procedures.fights.base import Fighting
from tenfoot.procedures.fights.turning import Turning
from tenfoot.procedures.moments import MomentsUnder
from tenfoot.procedures.movement.rates import Movement
from tenfoot.procedures.own_rules.actions import OwnAction
from tenfoot.procedures.own_rules.conditions import NamedCondition
from tenfoot.procedures.own_rules.counters import NamedCounter
from tenfoot.procedures.own_rules.decks import CardDeck
from tenfoot.procedures.own_rules.triggers import RuleTrigger
from tenfoot.procedures.party.loyalty import Loyalty
from tenfoot.procedures.referee.solo import Solo
from tenfoot.procedures.schedules.base import Schedule
from tenfoot.procedures.search.base import Searching
from tenfoot.procedures.senses.cues import Cues
from tenfoot.procedures.sheets.base import Sheet
from tenfoot.procedures.sites.rules import Journeys, Refilling
from tenfoot.procedures.time.clock import Timekeeping
from tenfoot.procedures.time.light import Lighting
from tenfoot.procedures.time.rest import Resting
from tenfoot.procedures.time.session import Session
from tenfoot.procedures.town.rules import Town
from tenfoot.procedures.traps.firing import Traps
from tenfoot.words import capital

OWN_SECTIONS = ("actions", "triggers", "counters", "decks", "conditions")
"""Those in which a file names rules of its own."""
_FEW = limits(max_length=50)


class Ruleset(Settings, frozen=True, kw_only=True, dict=True):
    name: Annotated[Name, about("What the rules are called.")] = ""
    title: Annotated[Name, about("The game's title, where its name is only a short form.")] = ""
    summary: Annotated[Text, about("What they are like, in a sentence.")] = ""
    turn: Timekeeping = Timekeeping()
    sheet: Sheet
    light: Lighting = Lighting()
    movement: Movement
    rest: Resting = Resting()
    doors: Doors = Doors()
    listening: Listening = Listening()
    search: Searching
    traps: Traps = Traps()
    encounters: Schedule
    meeting: Meeting = Meeting()
    fight: Fighting
    turning: Turning = Turning()
    loyalty: Loyalty = Loyalty()
    town: Town = Town()
    experience: Experience = Experience()
    journeys: Journeys = Journeys()
    restocking: Refilling = Refilling()
    cues: Cues = Cues()
    magic: Magic = Magic()
    session: Session = Session()
    solo: Solo = Solo()
    actions: Annotated[dict[Name, OwnAction], _FEW, about("The actions that these rules add.")] = {}
    triggers: Annotated[dict[Name, RuleTrigger], _FEW, about("What happens by itself, at some moment.")] = {}
    counters: Annotated[dict[Name, NamedCounter], _FEW, about("The counters that effects change.")] = {}
    decks: Annotated[dict[Name, CardDeck], _FEW, about("The decks that effects draw from.")] = {}
    conditions: Annotated[dict[Name, NamedCondition], _FEW, about("What each condition does to rolls.")] = {}
    tables: dict[str, Table] = {}
    monsters: dict[str, Monster] = {}
    cites: dict[str, Name] = {}
    """This game's own id for a rule, where it differs from the mechanic's."""

    # Procedures reach these through their ruleset, and so need not import one another.
    effects: ClassVar = EFFECTS

    @cached_property
    def moments(self) -> MomentsUnder:
        return MomentsUnder(self)

    @cached_property
    def can_sway(self) -> bool:
        """Whether anything in these rules could give advantage or disadvantage as things stand."""
        return bool(self.light.dark_disadvantage or self.conditions)

    def penalties(
        self, state: State, who: Character, roll_kind: RollKind, figures: Sequence[str] = ()
    ) -> list[Modifier]:
        """What changes someone's roll, which may go by some `figures` of their sheet."""
        light = self.light
        penalties = light.penalties(state, who, roll_kind) if light.dark_penalty and not light.lit(state) else []
        if who.fatigue:
            penalties += self.rest.penalties(who, roll_kind)
        if who.conditions:
            named = self._bearing_on(who, roll_kind, figures)
            penalties += [(name, its.modifier) for name, its in named if its.modifier]
        return penalties + self.sheet.penalties(state, who)

    def sways(self, state: State, who: Character, roll_kind: RollKind, figures: Sequence[str] = ()) -> list[Sway]:
        """What gives someone advantage or disadvantage as things stand."""
        sways: list[Sway] = []
        if self.light.dark_disadvantage and not who.is_foe and self.light.hinders(state, who, roll_kind):
            sways.append(("darkness", "disadvantage"))
        if who.conditions:
            named = self._bearing_on(who, roll_kind, figures)
            sways += [(f"being {name}", its.advantage) for name, its in named if its.advantage != "neither"]
        return sways

    def _bearing_on(
        self, who: Character, roll_kind: RollKind, figures: Sequence[str]
    ) -> list[tuple[str, NamedCondition]]:
        held = ((name, its) for name, its in self.conditions.items() if name in who.conditions)
        return [(name, its) for name, its in held if its.changes(roll_kind, figures)]

    def procedures(self) -> Iterator[tuple[str, Settings]]:
        parts = zip(self.__struct_fields__, astuple(self), strict=True)
        return ((name, part) for name, part in parts if isinstance(part, Settings))

    def texts_under(self, section: str) -> RuleTexts:
        """The rules that one of its sections makes. Those of experience depend on what the sheets have."""
        match section:
            case "experience":
                return self.experience.explain_for(self.sheet)
            case "actions":
                return ((f"action.{name}", f"{capital(name)}: {one.text()}") for name, one in self.actions.items())
            case "triggers":
                return ((f"trigger.{name}", f"{capital(name)}: {one}.") for name, one in self.triggers.items())
            case "counters":
                return ((f"counter.{name}", f"The count of {name} {one}.") for name, one in self.counters.items())
            case "decks":
                return ((f"deck.{name}", f"The {name} {one}.") for name, one in self.decks.items())
            case "conditions":
                return ((f"condition.{name}", f"Being {name} gives {one}.") for name, one in self.conditions.items())
        part: Settings = getattr(self, section)
        return part.explain()

    def all_tables_called(self) -> list[str]:
        """By their keys."""
        parts = [part for _, part in self.procedures()]
        parts += (part for section in OWN_SECTIONS for part in getattr(self, section).values())
        return list(dict.fromkeys(name.lower() for part in parts for name in part.tables_called()))

    def explain(self) -> RuleTexts:
        for name in self.all_tables_called():
            yield "tables", f"{self.tables[name].name or name}: roll {self.tables[name].dice}."
        yield (
            "tables.memory",
            "A table with a memory changes each roll after the first by a little more, until it is reset.",
        )
        yield (
            "referee.last-word",
            "The referee may correct anything and override any roll. It is logged, and can be undone.",
        )
        yield "effects", "A feature, a power or a table's row does what its effects say, in order."
        yield "referee.secret-rolls", "Players see neither encounter checks nor the result of a secret roll."
