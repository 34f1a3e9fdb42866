"""Makes a history that can be played out of lines with gaps in them.

A line's events can be applied only to the state before it. So past a gap, the history goes on only from a snapshot.
That is stored for good in a `LinesLost` event, and the lines up to the snapshot are told but not applied.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tenfoot.engine.history import Record
from tenfoot.model.events import Event
from tenfoot.model.events.table import LinesLost
from tenfoot.model.state import State
from tenfoot.store.crawl_file import SNAPSHOT_SHAPE

Snapshots = Mapping[int, tuple[int, bytes]]

_LONGEST_GAP = 100_000
"""A snapshot that claims to be further on has a spoiled number."""


def playable(records: Mapping[int, Record], snapshots: Snapshots, head: int) -> list[Record]:
    """From the first, as far as they can be taken. A record with no text stands in for each that is lost."""
    history: list[Record] = []
    while True:
        if len(history) in records:
            history.append(records[len(history)])
        elif bridge := next(_bridges(history, records, snapshots, head), None):
            history += bridge
        else:
            return history


def _bridges(
    history: list[Record], records: Mapping[int, Record], snapshots: Snapshots, head: int
) -> Iterator[list[Record]]:
    first = len(history)
    for last, (shape, body) in sorted(snapshots.items()):
        if first <= last <= min(head, first + _LONGEST_GAP) and shape == SNAPSHOT_SHAPE:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                if _can_go_on_from(msgspec.json.decode(body, type=State), last, records):
                    yield list(_told_only(range(first, last + 1), records, history[-1].turn if history else 0, body))


def _can_go_on_from(state: State, number: int, records: Mapping[int, Record]) -> bool:
    """An answer or an override would play a line again from a state before this one, and there is none."""
    sites = state.sites.values()
    holders = {*state.table.bestiaries, *(site.record for site in sites), *(site.left_in for site in sites)} - {0, None}
    reaches_back = any(record.overrides and later - record.back <= number < later for later, record in records.items())
    fits = number + 1 not in records or records[number + 1].turn == state.turn
    return fits and not state.table.pending and not reaches_back and holders <= records.keys()


def _told_only(numbers: range, records: Mapping[int, Record], turn: int, state: bytes) -> Iterator[Record]:
    for number in numbers:
        if number in records:
            turn = records[number].turn
            yield replace(records[number], told_only=True, overrides={})
            continue
        events: list[Event] = []
        if number == numbers[0] or number - 1 in records:
            lost = next((later for later in range(number, numbers.stop) if later in records), numbers.stop) - number
            events.append(LinesLost(lost, state.decode() if number == numbers[0] else ""))
        yield Record("", turn, events, told_only=True)
