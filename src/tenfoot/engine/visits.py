"""Finds the dungeon that a visit names, and makes ready any that is new to the campaign."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import chain, count
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from tenfoot.engine.stored_sites import StoredSites
from tenfoot.errors import Refused
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events import Event
from tenfoot.model.events.sites import SiteAdded, SiteChosen
from tenfoot.model.orders import HeadFor, Visit, VisitGiven
from tenfoot.model.standing import claim
from tenfoot.model.state import FIRST_SITE, Site, site_number
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.referee.solo import must_need_no_referee
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.sites.journeys import title_of_site
from tenfoot.words import did_you_mean, find

SAMPLE = "sample"
_LONGEST_TITLE = 190
"""It leaves room for a number, within the limit on a name."""


class FoundDungeon(NamedTuple):
    dungeon: Dungeon
    source: str = ""
    name: str = ""
    """What to call it, if it has no title."""


class DungeonFinder(Protocol):
    """Reads and makes dungeons, which the engine may not do for itself. It keeps their pictures with the crawl."""

    def source_of(self, name: str) -> str:
        """What a file of this name is known by, whether or not it is still there."""

    def is_file(self, name: str) -> bool: ...

    def from_file(self, name: str) -> FoundDungeon: ...

    def library_names(self) -> Mapping[str, str]:
        """The name of each of the library's dungeons, by its title and by that name."""

    def from_library(self, name: str) -> FoundDungeon: ...

    def generated(self, seed: int, rooms: int, level: int) -> Dungeon: ...

    def stocked(self, dungeon: Dungeon, seed: int) -> Dungeon: ...

    def check(self, rules: Ruleset, dungeon: Dungeon, called: str) -> None:
        """Refuse a dungeon that these rules cannot play."""


class VisitReader:
    """Serves one line."""

    def __init__(self, now: Situation, finder: DungeonFinder, stored: StoredSites, seed: int) -> None:
        self._now, self._finder, self._stored = now, finder, stored
        self._sites = now.state.sites or {FIRST_SITE: Site("")}
        self._next_id = str(len(self._sites) + 1)
        self._seed = int.from_bytes(blake2b(f"{seed}/site/{self._next_id}".encode(), digest_size=7).digest())

    def read(self, order: Visit, record: int, earlier: Iterable[Event]) -> HeadFor:
        """`earlier` has the line's events, if it is being run again. It then reads no file."""
        added = None
        for event in earlier:
            if isinstance(event, SiteAdded):
                added = replace(event, entry=replace(event.entry, record=record))
            elif isinstance(event, SiteChosen):
                return self._heading(order, event.site, added)
        found = self._found(order)
        if isinstance(found, str):
            return self._heading(order, found)
        # A generated dungeon is always new, even if its title has come up before.
        if order.kind != "generated" and (site := self._same_as(found)) is not None:
            return self._heading(order, site)
        return self._heading(order, self._next_id, self._addition(found, record))

    def _heading(self, order: Visit, site: str, added: SiteAdded | None = None) -> HeadFor:
        if self._now.solo and not added:
            must_need_no_referee(self._stored.atlas_of(self._now.state, site).dungeon)
        if added:
            self._stored.hold(added)
        return HeadFor(site, added, hours=order.hours)

    def _found(self, order: Visit) -> str | FoundDungeon:
        """The id of one of the campaign's dungeons, or one that may be new to it."""
        if isinstance(order, VisitGiven):
            return FoundDungeon(order.dungeon)
        if order.kind == "generated":
            return FoundDungeon(self._finder.generated(self._seed, order.rooms, order.level or self._party_level()))
        if order.kind == "library":
            return self._finder.from_library(order.name)
        known = self._campaign_names()
        if (site := _exactly(order.name, known)) is not None:
            return site
        if order.kind == "unmapped":
            return FoundDungeon(Dungeon(title=order.name))
        return self._elsewhere(order.name, known)

    def _elsewhere(self, name: str, known: Mapping[str, str]) -> str | FoundDungeon:
        finder, may_read = self._finder, self._now.referee or name == SAMPLE
        if may_read:
            if (site := self._from_source(finder.source_of(name))) is not None:
                return site
            if finder.is_file(name):
                return finder.from_file(name)
        library = finder.library_names()
        in_library = _exactly(name, library)
        if not in_library and (site := find(name, known)) is not None:
            return site
        if in_library := in_library or find(name, library):
            return finder.from_library(in_library)
        if may_read and {".", "/", "\\"} & set(name):
            return finder.from_file(name)  # Its reader says what is wrong.
        raise Refused(
            f'There is no dungeon "{name}".{did_you_mean(name, [*known, *library, SAMPLE, "generated"])}',
            code="unknown_name",
            typing='Say "visit" for a list, or "visit generated". For one in your book, say "visit unmapped NAME".',
        )

    def _campaign_names(self) -> dict[str, str]:
        titles = {title_of_site(self._now, site): site for site in self._sites}
        return titles | {f"dungeon {site_number(site)}": site for site in self._sites}

    def _from_source(self, source: str) -> str | None:
        return next((site for site, entry in self._sites.items() if source and entry.source == source), None)

    def _same_as(self, found: FoundDungeon) -> str | None:
        """The first dungeon's file is not known, so a file with its title and most of its plan is taken for it."""
        first, digest = self._stored.as_written(self._now.state, FIRST_SITE).dungeon, _digest(found.dungeon)
        if found.dungeon == first or (found.source and _is_a_version_of(first, found.dungeon)):
            return FIRST_SITE
        alike = (site for site, entry in self._sites.items() if entry.digest == digest)
        return next(alike, self._from_source(found.source))

    def _addition(self, found: FoundDungeon, record: int) -> SiteAdded:
        dungeon = found.dungeon
        if self._now.solo:
            must_need_no_referee(dungeon)
            # With no referee to make things up, a bare map would be an empty walk.
            if not any(room.occupants or room.traps for room in dungeon.rooms):
                dungeon = self._finder.stocked(dungeon, self._seed)
        stem = (dungeon.title or found.name or dungeon.shown_title)[:_LONGEST_TITLE]
        self._finder.check(self._now.rules, dungeon, found.name or stem)
        taken = {name.casefold() for name in self._campaign_names()}
        title = claim(chain([stem], (f"{stem} {number}" for number in count(2))), taken)
        return SiteAdded(
            self._next_id,
            Site(title, record, _digest(found.dungeon), found.source),
            msgspec.json.encode(replace(dungeon, title=title)).decode(),
            title_of_site(self._now, FIRST_SITE),
        )

    def _party_level(self) -> int:
        levels = [one.figures.get("level", 1) for one in self._now.state.party.living() if not one.hireling]
        return max(1, sum(levels) // max(1, len(levels)))


def _exactly(typed: str, named: Mapping[str, str]) -> str | None:
    return {name.casefold(): meant for name, meant in named.items()}.get(typed.casefold())


def _is_a_version_of(dungeon: Dungeon, other: Dungeon) -> bool:
    """A title alone will not do, since two generated dungeons or two parts of a book may share one."""
    plan, others = _plan(dungeon), _plan(other)
    return dungeon.title == other.title != "" and 2 * len(plan & others) > max(len(plan), len(others))


def _plan(dungeon: Dungeon) -> set[object]:
    rooms = ((room.id, room.heading, room.floor) for room in dungeon.rooms)
    return {*rooms, *((way.start, way.end, way.side) for way in dungeon.passages)}


def _digest(dungeon: Dungeon) -> str:
    return blake2b(msgspec.json.encode(dungeon), digest_size=12).hexdigest()
