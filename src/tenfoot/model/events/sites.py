"""Events of a campaign: its dungeons, the journeys between them, and restocking."""

from msgspec.structs import replace

from tenfoot.model.events.base import Event
from tenfoot.model.marks import mark_of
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
    left_title: str
    """What the dungeon that is left is called, after any edits."""
    minute: int

    def apply(self, state: State) -> None:
        state.journey = state.party.sign = None
        if self.site == state.site_id:
            return
        left, reached = state.sites[state.site_id], state.sites[self.site]
        left = replace(left, title=self.left_title, left_at=self.minute, left_on=state.turn)
        left = replace(left, mapped=state.site.mapped, packed=_set_aside(state).packed())
        state.sites = state.sites | {state.site_id: left, self.site: replace(reached, packed=b"")}
        idle = IdleSite.of(reached)
        state.site_id, state.site, state.table.rolls = self.site, idle.site, idle.rolls
        state.site.room = state.site.room or self.start
        state.site.turns_elsewhere += state.turn - reached.left_on
        state.marks |= idle.marks


def _set_aside(state: State) -> IdleSite:
    """Take out of the state all that belongs to the present dungeon."""
    own = {key: value for key, value in state.marks.items() if (mark := mark_of(key)) and mark.scope == "site"}
    timers = state.party.timers
    state.marks = {key: value for key, value in state.marks.items() if key not in own}
    state.party.timers = [timer for timer in timers if not timer.is_the_dungeons]
    return IdleSite(state.site, own, state.table.rolls, [timer for timer in timers if timer.is_the_dungeons])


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
