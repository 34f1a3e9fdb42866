"""How things stand: all that a rule may read."""

from typing import TYPE_CHECKING, TypeAlias

from tenfoot.knowledge import Knowledge
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Room
from tenfoot.model.marks import Mark
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE, Viewer

if TYPE_CHECKING:
    # A ruleset is made of procedures, and each can call the others through it. Only its type is needed here.
    from tenfoot.procedures.ruleset import Ruleset


Rules: TypeAlias = "Ruleset"


class Situation:
    def __init__(self, state: State, atlas: Atlas, rules: Rules, viewer: Viewer = REFEREE) -> None:
        self.state = state
        self.atlas = atlas
        self.rules = rules
        self.viewer = viewer
        """Who is asking, or has given the line."""

    @property
    def room(self) -> Room:
        site = self.state.site
        return (not site.rooms and self.atlas.rooms.get(site.room)) or self.atlas.room(self.state, site.room)

    @property
    def charted(self) -> bool:
        """Whether the party's room is in a loaded dungeon that has all of it."""
        return self.state.site.room in self.atlas.charted_rooms

    @property
    def referee(self) -> bool:
        return self.viewer.referee

    @property
    def solo(self) -> bool:
        return self.state.table.solo

    @property
    def keeps_sheets(self) -> bool:
        """Whether the viewer may correct any sheet and name a price: the referee, or with none the solo player."""
        return self.referee or (self.solo and self.viewer.character is None)

    @property
    def minutes_passed(self) -> int:
        """Since the crawl began, inside and out."""
        return self.state.turn * self.rules.turn.minutes + self.state.minutes_away

    @property
    def exploring(self) -> bool:
        """Whether the party is alive, inside and alone."""
        state = self.state
        return not (state.encounter or state.party.outside) and state.party.anyone_alive()

    @property
    def knowledge(self) -> Knowledge:
        """What the viewer may know."""
        return Knowledge(self.state, self.atlas, self.viewer, lit=self.rules.light.shows(self.state, self.room))

    def marked(self, mark: Mark, *about: object) -> int:
        """A number that has been remembered, or 0."""
        state = self.state
        if mark.scope != "encounter":
            return state.marks.get(mark.key(state, about), 0)
        return mark.in_encounter(state.encounter, *about) if state.encounter else 0

    def supposing(self, state: State) -> "Situation":
        return Situation(state, self.atlas, self.rules, self.viewer)
