"""The facts of a campaign's events."""

from tenfoot.knowledge.facts import Facts
from tenfoot.model.events.sites import JourneyBegun, SiteReached
from tenfoot.model.state import Restocking, site_number


def site_facts(event: JourneyBegun | SiteReached) -> Facts:
    return {"site": site_number(event.site), "title": event.title if event.title_known else None}


def journey_facts(event: JourneyBegun) -> Facts:
    return site_facts(event) | {"hours": event.journey.hours_left, "turned_back": event.journey.turned_back}


def restocking_facts(restocking: Restocking) -> Facts:
    rooms = [
        {
            "room": row.room,
            "title": row.title,
            "groups": [{"monster": group.monster, "number": group.number} for group in row.groups],
        }
        for row in restocking.rooms
    ]
    return {"rooms": rooms, "doors": [{"passage": row.passage, "between": row.between} for row in restocking.doors]}
