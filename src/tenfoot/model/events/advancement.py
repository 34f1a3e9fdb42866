"""Events of experience, levels and ticks."""

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.events.base import Event
from tenfoot.model.party import Who
from tenfoot.model.state import State
from tenfoot.model.state.advancement import Earnings, Rise


class MonstersDefeated(Event, frozen=True, tag="monsters_defeated"):
    xp: int
    """With a minus, it comes off the tally."""

    def apply(self, state: State) -> None:
        earnings = state.party.earnings
        state.party.earnings = replace(earnings, defeated=earnings.defeated + self.xp)


class EarningsCleared(Event, frozen=True, tag="earnings_cleared"):
    """A new expedition begins. Monsters that were defeated on the way to it count towards it."""

    def apply(self, state: State) -> None:
        state.party.earnings = Earnings(state.party.earnings.defeated)


class ExperienceGain(Struct, frozen=True, omit_defaults=True):
    who: Who
    amount: int
    now: int
    capped: bool = False
    """Whether they were stopped one short of a further level."""


class ExperienceAwarded(Event, frozen=True, tag="experience"):
    """An expedition's, or with neither treasure nor monsters, the referee's."""

    gains: tuple[ExperienceGain, ...]
    treasure: int = 0
    monsters: int = 0

    def apply(self, state: State) -> None:
        earnings = state.party.earnings
        for gain in self.gains:
            state.someone(gain.who).figures["xp"] = gain.now
            earnings = earnings.with_more(gain.who.id, xp=gain.amount, capped=gain.capped)
        state.party.earnings = replace(
            earnings,
            defeated=earnings.defeated - self.monsters,
            for_treasure=earnings.for_treasure + self.treasure,
            for_monsters=earnings.for_monsters + self.monsters,
        )


class LevelGained(Event, frozen=True, tag="level_gained"):
    who: Who
    level: int
    figures: dict[str, int]
    """The figures that are written on the sheet, as they now stand."""
    rises: tuple[Rise, ...]
    """All that has changed, with the figures that are worked out."""

    def apply(self, state: State) -> None:
        state.someone(self.who).figures.update(self.figures)
        state.party.earnings = state.party.earnings.with_more(self.who.id, rises=self.rises)


class Ticked(Event, frozen=True, tag="ticked"):
    who: Who
    skill: str
    awarded: bool = False
    """Whether the referee gave it. One that a roll earned is not told, since the roll was."""

    def apply(self, state: State) -> None:
        state.someone(self.who).ticks += (self.skill,)


class TicksChosen(Event, frozen=True, tag="ticks_chosen"):
    who: Who
    chosen: tuple[str, ...]
    skills: tuple[str, ...]
    """All that will be tried, as things stand."""

    def apply(self, state: State) -> None:
        state.someone(self.who).chosen_ticks = self.chosen


class TicksSpent(Event, frozen=True, tag="ticks_spent"):
    who: Who
    tried: tuple[str, ...]
    raised: dict[str, int]
    """The new rank of each skill that rose."""

    def apply(self, state: State) -> None:
        one = state.someone(self.who)
        rises = [Rise(skill, one.skills[skill], rank) for skill, rank in self.raised.items()]
        state.party.earnings = state.party.earnings.with_more(one.id, rises=rises)
        one.skills.update(self.raised)
        one.ticks = one.chosen_ticks = ()
