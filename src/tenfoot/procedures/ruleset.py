"""A whole game: a mechanic and its settings for each procedure."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec.structs import astuple

from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Name, Text, about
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
from tenfoot.procedures.moments import MOMENTS
from tenfoot.procedures.movement.rates import Movement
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


class Ruleset(Settings, frozen=True, kw_only=True):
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
    tables: dict[str, Table] = {}
    monsters: dict[str, Monster] = {}
    cites: dict[str, Name] = {}
    """This game's own id for a rule, where it differs from the mechanic's."""

    # Procedures reach these through their ruleset, and so need not import one another.
    moments: ClassVar = MOMENTS
    effects: ClassVar = EFFECTS

    def penalties(self, state: State, who: Character, roll_kind: RollKind) -> list[Modifier]:
        penalties = self.light.penalties(state, who, roll_kind) if self.light.dark_penalty else []
        if who.fatigue:
            penalties += self.rest.penalties(who, roll_kind)
        return penalties + self.sheet.penalties(state, who)

    def procedures(self) -> Iterator[tuple[str, Settings]]:
        parts = zip(self.__struct_fields__, astuple(self), strict=True)
        return ((name, part) for name, part in parts if isinstance(part, Settings))

    def texts_of(self, part: Settings) -> RuleTexts:
        """The rules that one of its parts makes. Those of experience depend on what the sheets have."""
        return self.experience.explain_for(self.sheet) if part is self.experience else part.explain()

    def explain(self) -> RuleTexts:
        for name in dict.fromkeys(name.lower() for _, part in self.procedures() for name in part.tables_called()):
            yield "tables", f"{self.tables[name].name or name}: roll {self.tables[name].dice}."
        yield (
            "referee.last-word",
            "The referee may correct anything and override any roll. It is logged, and can be undone.",
        )
        yield "effects", "A feature, a power or a table's row does what its effects say, in order."
        yield "referee.secret-rolls", "Players see neither encounter checks nor the result of a secret roll."
