"""The settings for meeting monsters: distance, surprise, reaction, talk and flight."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from tenfoot.model.effects import Temper
from tenfoot.model.fields import Amount, DiceText, Figure, InSix, Name, Turns, about
from tenfoot.procedures.core.checks import NEVER, Check, Step
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.encounters.tables import STOCK_TABLE
from tenfoot.words import count, listing


class Reaction(Settings, frozen=True, cache_hash=True):
    at_least: Annotated[Figure, about("The lowest roll that gives this reaction.")]
    stance: Annotated[Name, about("The words for it.")]
    temper: Annotated[Temper, about("What it means for talk and flight.")]


class Range(Settings, frozen=True):
    at_least: Annotated[Figure, about("The lowest roll that gives this distance.")]
    name: Annotated[Name, about("The game's word for it.")] = ""
    feet: Annotated[Amount, about("How many feet that is. 0 leaves it unsaid.")] = 0


class Meeting(Settings, frozen=True):
    table: Annotated[
        Literal["stock", "prompt", "own"],
        about(
            "The table for a place with none. With prompt, the referee is asked. With own, the referee always rolls."
        ),
    ] = "stock"
    distance: Annotated[DiceText, about("How many feet away a wandering monster is met.")] = ""
    distances: Annotated[tuple[Range, ...], about("What each distance roll means, where it is not the feet.")] = ()
    surprise: Annotated[InSix, about("Each unaware side's chance in 6 to be surprised.")] = 0
    light_gives_away: Annotated[bool, about("Whether a party with a light cannot surprise anyone.")] = False
    noise_alerts: Annotated[bool, ruling("Whether noise alerts those in the adjoining rooms.")] = False
    lair_advantage: Annotated[bool, ruling("Whether those in their lair are never surprised, and act first.")] = True
    reaction: Annotated[DiceText, about("The dice for a reaction.")] = ""
    reactions: Annotated[tuple[Reaction, ...], about("What each reaction roll means.")] = ()
    own_moods: Annotated[bool, about("Whether a monster with a list of moods rolls on that instead.")] = False
    charisma: Annotated[tuple[Step, ...], about("What a speaker adds for each band of Charisma.")] = ()
    talk: Annotated[Check, ruling("The roll to talk a way out. With none, talk rolls the reaction again.")] = NEVER
    takes_turn: Annotated[bool, ruling("Whether an encounter uses a turn.")] = False
    sign_turns: Annotated[Turns, ruling("Turns until signs are too old to follow. 0 is never.")] = 0
    chase: Annotated[tuple[Temper, ...], ruling("The tempers that give chase.")] = ("attacks", "hostile")
    bait: Annotated[InSix, about("The chance in 6 that the right thing dropped stops a chase.")] = 0
    escape: Annotated[Check, about("The roll to get away from a chase.")] = NEVER
    pursuit: Annotated[Turns, ruling("Turns that a party is pursued if it fails to get away. 0: it is caught.")] = 0

    @property
    def talks_by_reaction(self) -> bool:
        """Whether talk rolls the reaction again, for want of a roll of its own."""
        return not self.talk.possible

    @property
    def escapes_by_speed(self) -> bool:
        """Whether the faster side wins a chase, for want of a roll."""
        return not self.escape.possible

    def range_for(self, total: int) -> Range:
        rows = sorted(self.distances, key=lambda row: row.at_least) or [Range(0, feet=total)]
        return next((row for row in reversed(rows) if row.at_least <= total), rows[0])

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.distances and not self.distance:
            yield ("distances",), 'nothing is rolled for them. Give "distance" some dice, such as "d6".'

    def stance_for(self, temper: Temper) -> str:
        return next((row.stance for row in self.reactions if row.temper == temper), temper)

    def tables_called(self) -> tuple[str, ...]:
        return (STOCK_TABLE,) if self.table == "stock" else ()

    def explain(self) -> RuleTexts:
        fallback = {"stock": "the stock table", "prompt": "a prompt from the surroundings"}.get(self.table)
        rolled = f"Roll on the place's own table. With none, there is {fallback}."
        yield "encounter.table", rolled if fallback else "The referee rolls on their own table."
        if self.distances:
            rows = "; ".join(f"{row.name or f'{row.feet} feet'} from {row.at_least}" for row in self.distances)
            yield "wandering.meet", f"Roll what is met and how many. For their distance, roll {self.distance}: {rows}."
        elif self.distance:
            yield "wandering.meet", f"Roll what is met and how many. They are {self.distance} feet away."
        yield "encounter.keyed", "Entering an occupied room starts an encounter. Survivors keep wounds and attitude."
        yield "wandering.lair", "Those killed abroad are missing from their lair, and an empty lair sends nobody out."
        if self.lair_advantage:
            yield "wandering.lair", "There, they are never surprised and they act first."
        if self.sign_turns:
            yield "encounter.signs", f"Signs lapse after {count(self.sign_turns, 'turn')}, or on another level."
        if self.surprise:
            yield "encounter.surprise", f"Each unaware side is surprised on {self.surprise}-in-6, and loses a round."
        if self.light_gives_away:
            yield "encounter.surprise", "A party with a light surprises nobody."
        if self.noise_alerts:
            yield "noise", "Noise alerts whoever is in the adjoining rooms."
        if self.reaction:
            rows = "; ".join(f"{row.stance} from {row.at_least}" for row in self.reactions)
            own = "Roll on the monster's own list of moods, or else" if self.own_moods else "Roll"
            yield "encounter.reaction", f"{own} {self.reaction}: {rows}."
        talk = "a new reaction roll, with Charisma" if self.talks_by_reaction else self.talk
        yield "encounter.talk", f"Talking is {talk}."
        yield "encounter.flee", "The party flees by the exit named, or by the way that it came in."
        escapes = ["it is not chased", "it is faster" if self.escapes_by_speed else f"it makes {self.escape}"]
        escapes += [f"the right bait works, on {self.bait}-in-6"] if self.bait else []
        failure = f"pursued for {count(self.pursuit, 'turn')}" if self.pursuit else "caught"
        yield "encounter.evade", f"It gets away if {listing(escapes, 'or')}. Otherwise it is {failure}."
        yield (
            "encounter.end",
            f"It ends by talk, flight or a fight, and uses {'a' if self.takes_turn else 'no'} turn.",
        )
