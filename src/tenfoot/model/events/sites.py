"""Events of a campaign: its dungeons, the journeys between them, and restocking."""

from tenfoot.model.events.base import Event
from tenfoot.model.marks import is_of_a_site
from tenfoot.model.state import FIRST_SITE, IdleSite, Journey, Restocking, Site, State
from tenfoot.model.state.site import group_key


class SiteAdded(Event, frozen=True, tag="site_added"):
    site: str
    entry: Site
    dungeon: str
    """As JSON, which is read only when the party is there."""
    first_title: str
    """That of the crawl's first dungeon, which is listed only once there is a second."""

    def apply(self, state: State) -> None:
        state.sites = (state.sites or {FIRST_SITE: Site(self.first_title)}) | {self.site: self.entry}


class SiteChosen(Event, frozen=True, tag="site_chosen"):
    """Remembers which dungeon a line meant, in case it is run again after its file has changed."""

    site: str


class _AboutSite(Event, frozen=True):
    site: str
    title: str
    title_known: bool
    """Whether players are told the title, which may give a secret away."""


class JourneyBegun(_AboutSite, frozen=True, kw_only=True, tag="journey_begun"):
    journey: Journey

    def apply(self, state: State) -> None:
        state.journey = self.journey


class JourneyChanged(Event, frozen=True, tag="journey_changed"):
    journey: Journey | None

    def apply(self, state: State) -> None:
        state.journey = self.journey


class SiteReached(_AboutSite, frozen=True, kw_only=True, tag="site_reached"):
    """The party is now outside this dungeon. The procedure starts its timers again."""

    start: str
    """Its first room, where a party that has never been in is taken to stand."""
    resumed: bytes = b""
    """Its packed `IdleSite`, if the party has been here before."""
    left: bytes = b""
    """That of the dungeon which the party has come from. It is read only when they go back."""
    left_entry: Site | None = None
    """How that dungeon is now listed. None if the party has turned back to where it was."""

    def apply(self, state: State) -> None:
        state.journey = state.party.sign = None
        if self.left_entry is None:
            return
        idle = IdleSite.unpacked(self.resumed)
        idle.site.room = idle.site.room or self.start
        idle.site.turns_elsewhere += state.turn - state.sites[self.site].left_on
        state.sites = state.sites | {state.site_id: self.left_entry}
        state.marks = {key: value for key, value in state.marks.items() if not is_of_a_site(key)} | idle.marks
        state.party.timers = [timer for timer in state.party.timers if not timer.is_the_dungeons]
        state.site_id, state.site, state.table.rolls = self.site, idle.site, idle.rolls


class RestockingProposed(Event, frozen=True, tag="restocking_proposed"):
    """The whole proposal as it now stands."""

    restocking: Restocking
    minutes: int = 0
    """The time away that has just been rolled for. 0 when the referee has changed the proposal."""

    def apply(self, state: State) -> None:
        state.site.restocking = self.restocking or None


class Restocked(Event, frozen=True, tag="restocked"):
    done: Restocking
    waiting: Restocking
    """What is held back, since the party is there."""

    def apply(self, state: State) -> None:
        state.site.restocking = self.waiting or None


class RoomRefilled(Event, frozen=True, tag="room_refilled"):
    """Those who lived in a room are forgotten, so that its new occupants are met as any others are."""

    room: str
    old_groups: int
    marks: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.site.occupants.pop(self.room, None)
        for nth in range(self.old_groups):
            state.site.losses.pop(group_key(self.room, nth), None)
            state.site.woken.discard(group_key(self.room, nth))
        for key in self.marks:
            state.marks.pop(key, None)
