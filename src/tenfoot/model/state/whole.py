"""The whole state of a crawl."""

from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.model.party import Character, Who
from tenfoot.model.state.campaign import Journey, Site
from tenfoot.model.state.encounter import Encounter
from tenfoot.model.state.party import PartyState
from tenfoot.model.state.site import SiteState
from tenfoot.model.state.table import TableState

MINUTES_A_DAY = 24 * 60


class State(Struct, omit_defaults=True, gc=False):
    turn: int = 0
    minutes_away: int = 0
    calendar_shift: int = 0
    """The minutes by which the referee has set the calendar on, or back."""
    party: PartyState = field(default_factory=PartyState)
    site: SiteState = field(default_factory=SiteState)
    """The dungeon that the party is in, or outside. Every event about a place applies to this one."""
    site_id: str = ""
    """Empty for the crawl's first dungeon."""
    sites: dict[str, Site] = {}
    """Every dungeon by its id, once there are two. Events replace it, so a copy can share it."""
    journey: Journey | None = None
    table: TableState = field(default_factory=TableState)
    encounter: Encounter | None = None
    marks: dict[str, int] = {}
    """What procedures remember, each under the key of a declared `Mark`."""

    @property
    def turns_here(self) -> int:
        """Those spent in the present dungeon."""
        return max(0, self.turn - self.site.turns_elsewhere)

    @property
    def hunted(self) -> bool:
        return self.turn < self.party.hunted_until

    @property
    def pursued(self) -> bool:
        return self.turn < self.party.pursued_until

    def someone(self, who: Who) -> Character:
        return self.by_id(who.id) or self.party.stand_in

    def by_id(self, number: int) -> Character | None:
        among = self.encounter.foes if number < 0 and self.encounter else self.party.members
        for one in among:
            if one.id == number:
                return one
        return None

    def copy(self) -> "State":
        """A state for events to change, which leaves this one as it is."""
        return replace(
            self,
            party=self.party.copy(),
            site=self.site.copy(),
            table=self.table.copy(),
            encounter=self.encounter and self.encounter.copy(),
            marks=self.marks.copy(),
        )
