"""The atlas of each of a campaign's dungeons. One that was added in play is read from its record when it is wanted."""

import msgspec

from tenfoot.engine.history import Journal, Setup
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.events.sites import SiteAdded
from tenfoot.model.state import FIRST_SITE, IdleSite, Site, State

_KEPT = 4


class Atlases:
    def __init__(self, setup: Setup, journal: Journal, first: Atlas | None = None) -> None:
        self._journal = journal
        self._first = first or Atlas(setup.dungeon, setup.own_table)
        self._added: dict[tuple[int, str], Atlas] = {}
        """The latest few. After an undo a record's number may come to mean another dungeon, so the digest is used."""
        self._edited: tuple[Atlas, DungeonChange, Atlas] | None = None

    def present(self, state: State) -> Atlas:
        """With any edits. It is another object after each."""
        written = self.as_written(state, state.site_id) if state.site_id else self._first
        if (change := state.site.edited) is None:
            return written
        last = self._edited
        if last and last[0] is written and (last[1] is change or last[1] == change):
            edited = last[2]
        else:
            edited = Atlas(change.applied_to(written.dungeon), written.table)
        self._edited = written, change, edited  # A state that was rebuilt is then compared only once.
        return edited

    def of_site(self, state: State, site: str) -> Atlas:
        if site == state.site_id:
            return self.present(state)
        return self.present(State(site=IdleSite.of(state.sites[site]).site, site_id=site, sites=state.sites))

    def as_written(self, state: State, site: str) -> Atlas:
        if site == FIRST_SITE:
            return self._first
        entry = state.sites[site]
        return self._added.get((entry.record, entry.digest)) or self.hold(self._event_of(entry))

    def all_as_written(self, state: State) -> list[Dungeon]:
        return [self.as_written(state, site).dungeon for site in state.sites or [FIRST_SITE]]

    def hold(self, added: SiteAdded) -> Atlas:
        """Keep a dungeon to hand. The line that adds one needs it before its record is stored."""
        if len(self._added) >= _KEPT:
            del self._added[next(iter(self._added))]
        atlas = Atlas(msgspec.json.decode(added.dungeon, type=Dungeon))
        self._added[added.entry.record, added.entry.digest] = atlas
        return atlas

    def _event_of(self, site: Site) -> SiteAdded:
        (record,) = self._journal.records(site.record, site.record)
        return next(event for event in record.events if isinstance(event, SiteAdded))
