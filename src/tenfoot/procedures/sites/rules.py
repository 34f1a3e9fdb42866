"""The settings for journeys and for restocking."""

from typing import Annotated

from tenfoot.model.fields import InSix, Positive, Sides, Turns, about
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.words import count


class Journeys(Settings, frozen=True):
    hours: Annotated[Positive, ruling("Hours between checks on the road, where encounters.travel_hours is 0.")] = 24
    chance: Annotated[InSix, ruling("The chance in 6 that such a check brings an encounter.")] = 1

    def explain(self) -> RuleTexts:
        yield "site.visit", "A campaign holds any number of dungeons, and each stays as it was left."
        yield "travel.journey", "A journey has a length and its own encounter table. No dungeon rule applies on it."
        check = f"an encounter comes on {self.chance}-in-6 every {count(self.hours, 'hour')}"
        yield "travel.journey", f"Where the game has no check of its own for travel, {check}."


class Refilling(Settings, frozen=True):
    days: Annotated[Turns, about("The days away for each round of restocking. 0 is no restocking.")] = 7
    chance: Annotated[Turns, about("The highest roll that refills a cleared room.")] = 1
    doors: Annotated[Turns, ruling("The highest roll that shuts a door that was left open.")] = 2
    die: Annotated[Sides, about("The die for each room and door.")] = 6

    def explain(self) -> RuleTexts:
        if not self.days:
            yield "site.restock", "Time away changes nothing in a dungeon."
            return
        each = f"For each {count(self.days, 'day')} away"
        yield (
            "site.restock",
            f"{each}, a cleared room is refilled on {self.chance}-in-{self.die}, from its level's table.",
        )
        yield (
            "site.restock",
            f"A door that was left open, and not spiked or broken, shuts on {self.doors}-in-{self.die}.",
        )
        yield "site.restock", "A lair that was wiped out sends no patrols until it is refilled."
        yield "site.restock", "The referee sees the proposal first, and may change it. In solo play it simply happens."
