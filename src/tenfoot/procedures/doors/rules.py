"""The settings for doors."""

import re
from typing import Annotated

from tenfoot.model.dungeon import Passage
from tenfoot.model.fields import DiceText, Figure, InSix, Name, Positive, Turns, about
from tenfoot.model.state import Door
from tenfoot.procedures.core.checks import NEVER, Check
from tenfoot.procedures.core.costs import cost_in_words
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling, time_taken
from tenfoot.procedures.core.tries import Tries, describe_tries
from tenfoot.words import count, listing


class Doors(Settings, frozen=True):
    stuck: Annotated[InSix, about("The chance in 6 that a door of which nothing is said is stuck.")] = 0
    force: Annotated[Check, about("The roll to force a door.")] = NEVER
    force_takes_turn: Annotated[bool, ruling("Whether a try at forcing takes a turn.")] = False
    force_loud: Annotated[bool, ruling("Whether forcing a door is loud even when it works.")] = True
    force_tries: Annotated[Tries, ruling("How often one character may try to force one door.")] = "any"
    force_damage: Annotated[DiceText, about("The damage for failing to force a door.")] = ""
    force_din: Annotated[bool, about("Whether failing to force a door calls an extra encounter check.")] = False
    force_alerts: Annotated[bool, about("Whether failing to force a door warns whoever is behind it.")] = False
    force_locked: Annotated[bool, about("Whether a locked door can be forced.")] = True
    spare_lives: Annotated[bool, ruling("Whether damage from a door stops at 1 hit point.")] = False
    strong: Annotated[Figure, ruling("The change to the roll for a barred door or a portcullis.")] = -1
    break_damage: Annotated[DiceText, about("The damage from breaking a lock. Empty if it cannot be done.")] = ""
    bash: Annotated[dict[str, Positive], ruling("Turns to break a door down, by what it is made of.")] = {}
    bash_barred: Annotated[Turns, ruling("The same for a barred door or a portcullis. 0 is the longest of those.")] = 0
    pick: Annotated[Check, about("The roll to pick a lock.")] = NEVER
    pick_takes_turn: Annotated[bool, ruling("Whether a try at picking takes a turn.")] = True
    pick_tries: Annotated[Tries, ruling("How often one character may try one lock.")] = "any"
    pick_tool: Annotated[Name, about("Gear without which no lock can be picked.")] = ""
    swing_shut: Annotated[bool, ruling("Whether doors that are not spiked shut when the party moves on.")] = False
    bash_costs: Annotated[
        dict[str, Positive], about("What each turn of bashing takes off the sheet. Give it like { stamina = 1 }.")
    ] = {}

    def needs(self) -> tuple[str, ...]:
        return tuple(self.bash_costs)

    def turns_to_bash(self, passage: Passage, door: Door) -> int:
        if passage.bash_turns:
            return passage.bash_turns
        made_of, turns = material_words(passage.material), []
        # The longest names go first, so that "iron-bound" is not also read as "iron".
        for name in sorted(self.bash, key=len, reverse=True):
            if (words := material_words(name)) in made_of:
                made_of = made_of.replace(words, " ")
                turns.append(self.bash[name])
        usual = self.bash_barred or max(self.bash.values()) if door.barred else min(self.bash.values())
        return max(*turns, usual) if door.barred and turns else max(turns, default=usual)

    def explain(self) -> RuleTexts:
        yield "doors.kinds", "A lock needs all its keys. A bar lifts from its own side."
        yield "doors.kinds", f"A portcullis, or a door barred on the far side, is forced at {self.strong:+}."
        if self.stuck:
            yield "doors.stuck", f"A door of which nothing is said is stuck on {self.stuck}-in-6, at the first try."
        cost = f"takes {time_taken(self.force_takes_turn)}, and {'is' if self.force_loud else 'a failure is'} loud"
        yield "doors.force", f"Forcing is {self.force}. It {cost}.{describe_tries(self.force_tries)}"
        failure = [f"deals {self.force_damage}"] if self.force_damage else []
        failure += ["calls an extra check"] if self.force_din else []
        failure += ["warns whoever is beyond"] if self.force_alerts else []
        if failure:
            yield "doors.force", f"A failure {listing(failure)}." + (" It never kills." if self.spare_lives else "")
        cost = time_taken(self.pick_takes_turn) + (f" with {self.pick_tool}" if self.pick_tool else "")
        yield "doors.pick", f"Picking a lock takes {cost}, and {self.pick}.{describe_tries(self.pick_tries)}"
        yield "doors.locked", f"A locked door {'can' if self.force_locked else 'cannot'} be forced."
        if self.break_damage:
            yield "doors.locked", f"Breaking the lock always works, deals {self.break_damage} and calls a check."
        if self.bash:
            materials = {
                turns: [name for name in self.bash if self.bash[name] == turns] for turns in self.bash.values()
            }
            times = "; ".join(f"{count(turns, 'turn')} if {listing(names, 'or')}" for turns, names in materials.items())
            yield "doors.bash", f"Breaking a door down is loud and always works, in {times}. More hands are no quicker."
        if self.bash and self.bash_costs:
            yield "doors.bash", f"Each turn of it costs {listing(cost_in_words(self.bash_costs, {}))}."
        yield "doors.wear", "A look at a lock shows how lately it was used."
        if self.swing_shut:
            yield "doors.shut", "A door that is not spiked swings shut once the party has left it."


def material_words(material: str) -> str:
    """Its words with a space round each, however they were joined, as in "iron-bound" and "ironbound"."""
    words = re.findall(r"\w+", re.sub(r"(?i)(bound|banded|shod)\b", " bound", material).lower())
    return f" {' '.join(words)} "
