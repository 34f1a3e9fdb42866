"""A campaign's dungeons, as written and as left. Each is read from the record that holds it, when it is wanted."""

from typing import TypeVar

import msgspec

from tenfoot.engine.history import Journal, Setup
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.events import Event
from tenfoot.model.events.sites import SiteAdded, SiteReached
from tenfoot.model.state import FIRST_SITE, IdleSite, SiteState, State
from tenfoot.procedures.core.other_sites import OtherSites

_KEPT = 4

E = TypeVar("E", bound=Event)


class StoredSites(OtherSites):
    def __init__(self, setup: Setup, journal: Journal, first: Atlas | None = None) -> None:
        self._setup, self._journal, self._first = setup, journal, first
        self._added: dict[tuple[int, str], Atlas] = {}
        """The latest few. After an undo a record's number may come to mean another dungeon, so the digest is used."""
        self._edited: tuple[Atlas, DungeonChange, Atlas] | None = None

    def present(self, state: State) -> Atlas:
        """With any edits. It is another object after each."""
        written, change = self.as_written(state, state.site_id), state.site.edited
        return written if change is None else self._with_edits(written, change)

    def atlas_of(self, state: State, site: str) -> Atlas:
        written, change = self.as_written(state, site), self.state_of(state, site).edited
        return written if change is None else self._with_edits(written, change)

    def state_of(self, state: State, site: str) -> SiteState:
        return state.site if site == state.site_id else IdleSite.unpacked(self.packed(state, site)).site

    def packed(self, state: State, site: str) -> bytes:
        record = state.sites[site].left_in
        return b"" if record is None else self._event_in(record, SiteReached).left

    def next_record(self) -> int:
        return self._journal.head + 1

    def as_written(self, state: State, site: str) -> Atlas:
        if site == FIRST_SITE:
            self._first = self._first or Atlas(self._setup.dungeon, self._setup.own_table)
            return self._first
        entry = state.sites[site]
        return self._added.get((entry.record, entry.digest)) or self.hold(self._event_in(entry.record, SiteAdded))

    def hold(self, added: SiteAdded) -> Atlas:
        """Keep a dungeon to hand. The line that adds one needs it before its record is stored."""
        if len(self._added) >= _KEPT:
            del self._added[next(iter(self._added))]
        atlas = Atlas(msgspec.json.decode(added.dungeon, type=Dungeon))
        self._added[added.entry.record, added.entry.digest] = atlas
        return atlas

    def _with_edits(self, written: Atlas, change: DungeonChange) -> Atlas:
        last = self._edited
        if last and last[0] is written and (last[1] is change or last[1] == change):
            edited = last[2]
        else:
            edited = Atlas(change.applied_to(written.dungeon), written.table)
        self._edited = written, change, edited  # A state that was rebuilt is then compared only once.
        return edited

    def _event_in(self, number: int, kind: type[E]) -> E:
        (record,) = self._journal.records(number, number)
        return next(event for event in record.events if isinstance(event, kind))
