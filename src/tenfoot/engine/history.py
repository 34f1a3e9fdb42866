"""The lines played so far. The log is the save: a state is whatever its events make of an empty one."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cached_property
from threading import RLock
from typing import Protocol

import msgspec
from msgspec import Raw, Struct, field

from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events import Event
from tenfoot.model.events.table import Answered, LinesLost
from tenfoot.model.state import State
from tenfoot.model.tables import Linked, Table
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.procedures.registry import ruleset_from_json
from tenfoot.procedures.ruleset import Ruleset


class Setup(Struct, frozen=True, dict=True):
    """What a crawl began with, as it was loaded."""

    seed: int
    stored_rules: Raw = field(name="rules")
    """Left as JSON until it is needed, so that the log can be read without the rules' mechanics."""
    stored_dungeon: Raw = field(name="dungeon")
    """Likewise, since a campaign may have moved on to another."""
    table: Table | None = None
    calls: dict[str, Table] = {}
    """The tables that `table` calls. Use `own_table`, which keeps them together."""

    @classmethod
    def of(cls, seed: int, stored_rules: Raw, dungeon: Dungeon, own_table: Linked | None) -> "Setup":
        table, calls = (own_table.table, own_table.calls) if own_table else (None, {})
        setup = cls(seed, stored_rules, Raw(msgspec.json.encode(dungeon)), table, calls)
        vars(setup)["dungeon"] = dungeon  # It need not be read back.
        return setup

    @cached_property
    def dungeon(self) -> Dungeon:
        return msgspec.json.decode(self.stored_dungeon, type=Dungeon)

    @cached_property
    def rules(self) -> Ruleset:
        return ruleset_from_json(bytes(self.stored_rules))

    @property
    def own_table(self) -> Linked | None:
        """The referee's own encounter table."""
        return Linked(self.table, self.calls) if self.table else None


def stored(rules: Ruleset) -> Raw:
    return Raw(msgspec.json.encode(rules))


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """One line: what was said, and what came of it."""

    text: str
    turn: int
    """The clock as the line began."""
    events: list[Event]
    referee: bool = True
    rolls: dict[str, int] = {}
    now: datetime | None = None
    overrides: dict[str, int] = {}
    """The rolls with which the referee played an earlier record again. This replaces that, and any since."""

    orders: str = ""
    """The orders as JSON, if they were sent and not typed."""
    character: int | None = None
    """The id of the one character whose player gave the line."""
    back: int = 1
    """For an override, how many records back is the one that was played again."""
    told_only: bool = False
    """Whether recovery lost it, or a line shortly before it. A `LinesLost` event then has the state that it led to."""

    @property
    def changes(self) -> list[Event]:
        """The events that are to be applied."""
        return [event for event in self.events if isinstance(event, LinesLost)] if self.told_only else self.events

    @property
    def viewer(self) -> Viewer:
        """Who gave the line."""
        return REFEREE if self.referee else PLAYERS if self.character is None else Viewer(False, self.character)

    @property
    def is_answer(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Answered)


class Journal(Protocol):
    """Holds records numbered from 0, which sets the crawl up. Those after `head` have been undone."""

    head: int
    tip: int
    revision: int
    """Changes with every new line, undo and redo."""
    now: datetime | None
    """The latest real time given. Undo leaves it alone."""

    def transaction(self, *, write: bool) -> AbstractContextManager[object]:
        """Bring the fields above up to date and hold them still. Writes are durable once the outermost ends."""

    def records(self, first: int, last: int) -> Iterable[Record]: ...

    def append(self, record: Record, snapshot: State | None) -> None:
        """Add a record after `head`, and discard whatever could have been redone. A snapshot is the state after it."""

    def move(self, head: int) -> None: ...

    def snapshot(self, at_most: int) -> tuple[int, State] | None:
        """A copy of the latest stored state from no later than this record, with the record's number."""

    def close(self) -> None: ...


class MemoryJournal:
    def __init__(self) -> None:
        self.head = self.tip = -1
        self.revision = 0
        self.now: datetime | None = None
        self._records: list[Record] = []
        self._snapshots: list[tuple[int, State]] = []
        self._lock = RLock()

    def transaction(self, *, write: bool) -> AbstractContextManager[object]:
        return self._lock

    def records(self, first: int, last: int) -> Iterable[Record]:
        return self._records[first : last + 1]

    def append(self, record: Record, snapshot: State | None) -> None:
        if self.head < self.tip:
            del self._records[self.head + 1 :]
            self._snapshots = [kept for kept in self._snapshots if kept[0] <= self.head]
        self._records.append(record)
        self.head = self.tip = self.head + 1
        self.revision += 1
        if snapshot:
            self._snapshots.append((self.head, snapshot.copy()))

    def move(self, head: int) -> None:
        self.head = head
        self.revision += 1

    def snapshot(self, at_most: int) -> tuple[int, State] | None:
        return next(((number, state.copy()) for number, state in reversed(self._snapshots) if number <= at_most), None)

    def close(self) -> None:
        pass


def standing(records: Iterable[Record]) -> list[Record]:
    """Of a run of records, those that no override has replaced."""
    return [record for _, record in standing_by_number(records, 0)]


def standing_by_number(records: Iterable[Record], first: int) -> list[tuple[int, Record]]:
    """As `standing`, each with its number."""
    kept: list[tuple[int, Record]] = []
    for number, record in enumerate(records, first):
        while record.overrides and kept and kept[-1][0] >= number - record.back:
            kept.pop()
        kept.append((number, record))
    return kept


def predecessor(journal: Journal, number: int) -> int:
    """The record whose state this one started from."""
    while (record := next(iter(journal.records(number, number)))).overrides:
        number -= record.back
    return number - 1


def last_line(journal: Journal) -> dict[int, Record]:
    """The last line and the answers to its questions, in order and by their numbers."""
    line, number = {}, journal.head
    while number > 0:
        (line[number],) = journal.records(number, number)
        if not line[number].is_answer:
            break
        number = predecessor(journal, number)
    return dict(reversed(line.items()))


def replay(journal: Journal, last: int) -> tuple[State, int]:
    """The state after a record, and how many events it took to get there from a snapshot."""
    at_most = last
    while True:
        number, state = journal.snapshot(at_most) or (-1, State())
        records = list(journal.records(number + 1, last))
        # A snapshot is of no use if an override has replaced a record that went into it.
        replaced = (its_number - one.back for its_number, one in enumerate(records, number + 1) if one.overrides)
        at_most = min(replaced, default=last + 1) - 1
        if at_most >= number:
            break
    applied = 0
    for record in standing(records):
        for event in record.changes:
            event.apply(state)
        applied += len(record.events)
    return state, applied
