"""A campaign's dungeons, the journey in hand and the proposed restocking, as far as a viewer may know them."""

from msgspec import Struct

from tenfoot.errors import Refused
from tenfoot.knowledge.sites import restocking_facts
from tenfoot.model.state import FIRST_SITE, site_number
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.sites import restocking
from tenfoot.procedures.sites.journeys import hours_to, title_of_site
from tenfoot.views.phrasing import duration
from tenfoot.views.wording.sites import groups_in_words, restocking_lines
from tenfoot.words import capital, count


class SiteView(Struct, frozen=True):
    number: int
    title: str
    """Players get only "dungeon 2", unless the crawl is solo."""
    present: bool
    """Whether the party is in it or outside it, or has set out from it."""
    explored: int
    """How many of its rooms are on the party's map."""
    hours: int
    """The journey to it from the present one."""


class JourneyView(Struct, frozen=True):
    to: SiteView
    hours_left: int
    hours_gone: int
    turned_back: bool


class RefillView(Struct, frozen=True):
    room: str
    title: str
    monsters: str


class ShuttingView(Struct, frozen=True):
    passage: str
    between: str


class RestockingView(Struct, frozen=True):
    rooms: list[RefillView]
    doors: list[ShuttingView]


def site_views(now: Situation) -> list[SiteView]:
    return [site_view(now, site) for site in now.state.sites or [FIRST_SITE]]


def site_view(now: Situation, site: str) -> SiteView:
    state, number = now.state, site_number(site)
    title = title_of_site(now, site) if now.referee or now.solo else f"dungeon {number}"
    if site == state.site_id:
        return SiteView(number, title, present=True, explored=state.site.mapped, hours=0)
    return SiteView(number, title, present=False, explored=state.sites[site].mapped, hours=hours_to(now, site))


def journey_view(now: Situation) -> JourneyView | None:
    if (journey := now.state.journey) is None:
        return None
    return JourneyView(site_view(now, journey.to), journey.hours_left, journey.hours_gone, journey.turned_back)


def restocking_view(now: Situation) -> RestockingView | None:
    """Only the referee has one."""
    if not (now.referee and (due := restocking.due(now))):
        return None
    rooms = restocking_facts(due)["rooms"]
    return RestockingView(
        [RefillView(row["room"], row["title"], groups_in_words(row["groups"])) for row in rooms],
        [ShuttingView(row.passage, row.between) for row in due.doors],
    )


def sites_text(now: Situation) -> str:
    return "\n".join(f"Dungeon {one.number}: {_about(one, now)}" for one in site_views(now))


def journey_text(journey: JourneyView) -> str:
    way = "On the road back to" if journey.turned_back else "On the road to"
    left = f"{duration(60 * journey.hours_left)} to go" if journey.hours_left else "nearly there"
    return f"{way} {journey.to.title}, {left}"


def restocking_text(now: Situation) -> str:
    if not now.referee:
        raise Refused("Only the referee can see that.", code="referee_only")
    lines = restocking_lines(restocking_facts(restocking.due(now)))
    return "\n".join(["This restocking is proposed:", *lines]) if lines else "No restocking is due."


def restocking_in_brief(proposed: RestockingView) -> str:
    rooms = [f"{capital(row.title)}: {row.monsters}." for row in proposed.rooms]
    return " ".join([*rooms, f"{count(len(proposed.doors), 'door')} shut."] if proposed.doors else rooms)


def _about(site: SiteView, now: Situation) -> str:
    distance = f"{duration(60 * site.hours)} away" if site.hours else ""
    where = ("the party has set out from here" if now.state.journey else "the party is here") if site.present else ""
    title = site.title if now.referee or now.solo else ""
    return capital(", ".join(filter(None, (title, f"{count(site.explored, 'room')} mapped", where or distance)))) + "."
