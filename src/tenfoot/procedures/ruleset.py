"""A whole game: a mechanic and its settings for each procedure. A new mechanic is added to its union here."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import astuple

from tenfoot.model.events.table import Modifier
from tenfoot.model.fields import Name, Text, about
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.tables import Monster, Table
from tenfoot.procedures.clock import Timekeeping
from tenfoot.procedures.cues import Cues
from tenfoot.procedures.doors import Doors
from tenfoot.procedures.encounters.die import EncounterDie
from tenfoot.procedures.encounters.luck import ByLuck
from tenfoot.procedures.encounters.wandering import Wandering
from tenfoot.procedures.evening import Evening
from tenfoot.procedures.fights.grit import ByGrit
from tenfoot.procedures.fights.sides import BySides
from tenfoot.procedures.fights.stack import ByStack
from tenfoot.procedures.light import Lighting
from tenfoot.procedures.listening import Listening
from tenfoot.procedures.magic import Magic
from tenfoot.procedures.meeting import Meeting
from tenfoot.procedures.movement import ByFeet, ByRooms
from tenfoot.procedures.rest import Resting
from tenfoot.procedures.searches.aimed import Aimed
from tenfoot.procedures.searches.rolled import Rolled
from tenfoot.procedures.searches.tells import Tells
from tenfoot.procedures.settings import Rules, Settings
from tenfoot.procedures.sheets.attributes import Attributes
from tenfoot.procedures.sheets.classes import Classes
from tenfoot.procedures.sheets.skills import Skills
from tenfoot.procedures.solo import Solo
from tenfoot.procedures.traps import Traps
from tenfoot.procedures.turn import Strain


class Ruleset(Settings, frozen=True, kw_only=True):
    name: Annotated[Name, about("What the rules are called.")] = ""
    summary: Annotated[Text, about("What they are like, in a sentence.")] = ""
    turn: Timekeeping = Timekeeping()
    sheet: Classes | Attributes | Skills
    light: Lighting = Lighting()
    movement: ByFeet | ByRooms
    rest: Resting = Resting()
    doors: Doors = Doors()
    listening: Listening = Listening()
    search: Rolled | Tells | Aimed
    traps: Traps = Traps()
    encounters: Wandering | EncounterDie | ByLuck
    meeting: Meeting = Meeting()
    fight: BySides | ByGrit | ByStack
    cues: Cues = Cues()
    magic: Magic = Magic()
    session: Evening = Evening()
    solo: Solo = Solo()
    tables: dict[str, Table] = {}
    monsters: dict[str, Monster] = {}
    cites: dict[str, Name] = {}
    """This game's own id for a rule, where it differs from the mechanic's."""

    def penalties(self, state: State, who: Character, strain: Strain) -> list[Modifier]:
        return (
            self.light.penalties(state, who, strain)
            + self.rest.penalties(who, strain)
            + self.sheet.penalties(state, who)
        )

    def procedures(self) -> Iterator[tuple[str, Settings]]:
        parts = zip(self.__struct_fields__, astuple(self), strict=True)
        return ((name, part) for name, part in parts if isinstance(part, Settings))

    def explain(self) -> Rules:
        for name in dict.fromkeys(name.lower() for _, part in self.procedures() for name in part.tables_called()):
            yield "tables", f"{self.tables[name].name or name}: roll {self.tables[name].dice}."
        yield (
            "referee.last-word",
            "The referee may correct anything and override any roll. It is logged, and can be undone.",
        )
        yield "referee.secret-rolls", "Players see neither encounter checks nor the result of a secret roll."
