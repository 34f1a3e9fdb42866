"""The words for other dungeons, journeys and restocking."""

from collections.abc import Iterable
from typing import Any

from tenfoot.knowledge.facts import Facts
from tenfoot.views.phrasing import duration
from tenfoot.views.wording.templates import Wording, joined
from tenfoot.words import capital, count, listing, plural


def groups_in_words(groups: Iterable[Facts]) -> str:
    return listing(
        f"{one['number']} {one['monster'] if one['number'] == '1' else plural(one['monster'])}" for one in groups
    )


def restocking_lines(facts: Facts) -> list[str]:
    lines = [f"{capital(row['title'])}: {groups_in_words(row['groups'])}." for row in facts["rooms"]]
    doors = listing(row["between"] for row in facts["doors"])
    return [*lines, f"Doors that shut, from room to room: {doors}."] if doors else lines


def site_title(f: Any) -> str:
    return str(f.title or f"dungeon {f.site}")


def _journey_begun(f: Any) -> str:
    doing = "turns back to" if f.turned_back else "sets out for"
    return f"The party {doing} {site_title(f)}, {duration(60 * f.hours)} away."


def _proposed(f: Any) -> str:
    lines = restocking_lines(vars(f))
    if f.minutes and not lines:
        return "Nothing has changed in the dungeon meanwhile."
    if not lines:
        return "Nothing is to be restocked."
    opening = f"This restocking is proposed, for {duration(f.minutes)}:" if f.minutes else "The proposal is now:"
    return "\n".join([opening, *lines])


def _restocked(f: Any) -> str:
    rooms = f"{count(len(f.rooms), 'room')} refilled" if f.rooms else ""
    doors = f"{count(len(f.doors), 'door')} shut" if f.doors else ""
    done = f"The dungeon is restocked: {listing(filter(None, (rooms, doors)))}." if rooms or doors else ""
    return joined(done, "What is proposed for the party's own room waits until it has moved on." if f.waiting else "")


WORDING: dict[str, Wording] = {
    "site_added": "{title} is now dungeon {site} of this campaign.",
    "journey_begun": _journey_begun,
    "site_reached": lambda f: f"The party is outside {site_title(f)}.",
    "restocking_proposed": _proposed,
    "restocked": _restocked,
    "nothing_to_restock": "No restocking is due.",
    "how_to_go_on": "",
}
