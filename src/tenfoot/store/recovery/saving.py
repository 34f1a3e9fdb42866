"""Writes what has been gathered of a damaged crawl: a new crawl, and the text of any lines that it cannot hold."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from tenfoot.engine.game import SNAPSHOT_EVERY
from tenfoot.engine.history import Record, Setup, replay
from tenfoot.errors import BadFile
from tenfoot.formats.text import reason
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE
from tenfoot.store.copies import Copies
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.creating import new_file_from
from tenfoot.store.naming import numbered, with_remark
from tenfoot.store.opening import FORMAT, sighting
from tenfoot.store.recovery.bridging import Snapshots, playable
from tenfoot.store.recovery.gathering import Gathered
from tenfoot.store.recovery.standing_lines import ReadLine, StandingLines
from tenfoot.store.writing import make_folder, write_whole
from tenfoot.views.entries import entries_of
from tenfoot.words import count, harmless, listing

_MOST_GAPS_TOLD = 5


class Recovery(Struct, frozen=True):
    """What was saved of a damaged crawl, and what was not. Lines are numbered from 0, which sets the crawl up."""

    crawl: Path | None
    """The new crawl. None if too little is left to play."""
    turn: int
    """Where it stands."""
    lines: int
    """How many lines of play it has."""
    from_copies: int
    """How many of those only a copy had."""
    lost: list[tuple[int, int]]
    """The first and last number of each run of lines that could not be read."""
    text: Path | None
    """A file of the lines that could be read, but are not in the new crawl. It has the referee's secrets."""
    pictures: list[Path]
    """With no new crawl, its pictures are saved as files."""
    report: list[str]
    """All this and the rest in sentences, which name no file."""


def recover(path: Path, target: Path, text: Path, copies: Copies) -> Recovery:
    """`target` must be free. `text` is numbered if it is not, and any loose pictures go beside it."""
    if not sighting(path, path):
        raise BadFile(f"{path}: there is no such crawl. Restore a copy of it, if one was kept.")
    try:
        return _save(path, Gathered(path, copies), target, text)
    except msgspec.DecodeError:
        mend = "It is untouched. Upgrade Tenfoot to open it."
        raise BadFile(f"{path}: it holds something that this Tenfoot does not know. {mend}") from None
    except OSError as error:
        mend = "See that the crawl can be read, and that there is room where the new one goes."
        raise BadFile(f"{error.filename or path}: {reason(error)}. {mend}") from None


def _save(path: Path, found: Gathered, target: Path, text: Path) -> Recovery:
    lines, position = found.standing.lines, found.standing.position
    snapshots, tip = found.remains.snapshots, found.standing.tip
    head = position.head if position else max(tip, *snapshots, 0)
    history = _history(found.standing, snapshots, head) if found.setup else []
    left_over = [line for number, line in sorted(lines.items()) if number >= len(history)]
    unsure = [line for line in found.standing.unsure if line.found.number not in lines]
    if not (history or left_over or unsure or found.remains.pictures):
        raise BadFile(f"{path}: nothing of a crawl can be read in it, and no copy of it was kept. It is untouched.")
    turn = _write_crawl(target, found.setup, found, history, head) if found.setup and history else 0
    readable = {*lines, *(line.found.number for line in unsure)}
    recovery = Recovery(
        target if history else None,
        turn,
        lines=sum(0 < number < len(history) for number in lines),
        from_copies=sum(0 < number < len(history) for number in found.from_copies),
        lost=list(_gaps(readable, max(tip, len(history) - 1))),
        text=_write_text(text, left_over, unsure) if left_over or unsure else None,
        pictures=[] if history else _write_pictures(text, found),
        report=[],
    )
    recovery.report.extend(_report(recovery, found, history, head, as_text=len(left_over) + len(unsure)))
    return recovery


def _history(standing: StandingLines, snapshots: Snapshots, head: int) -> list[Record]:
    """It either ends with a copy's unconfirmed lines, or goes on without them, whichever gets further."""
    records = {number: line.record for number, line in standing.lines.items()}
    if not standing.unconfirmed:
        return playable(records, snapshots, head)
    end = max(standing.unconfirmed)
    with_them = playable({number: record for number, record in records.items() if number <= end}, {}, head)
    without = playable({number: records[number] for number in records.keys() - standing.unconfirmed}, snapshots, head)
    if len(without) <= len(with_them):
        return with_them
    standing.set_aside_unconfirmed()
    return without


def _write_crawl(target: Path, setup: Setup, found: Gathered, history: list[Record], head: int) -> int:
    """Gives the turn at which it stands."""
    remains = found.remains
    with (
        new_file_from(target) as draft,
        closing(CrawlFile.create(draft, setup, history[0], remains.pictures.values())) as file,
        file.transaction(write=True),
    ):
        _append(file, history[1:])
        if head < file.head:
            file.move(head)
        file.now = (remains.position and remains.position.now) or history[-1].now
        file.set_display_name(with_remark(remains.name or file.title(), "recovered"))
        if remains.library_dungeon:
            file.set_library_dungeon(remains.library_dungeon)
        return replay(file, file.head)[0].turn


def _append(file: CrawlFile, records: Iterable[Record]) -> None:
    """With fresh snapshots, as play would have left them."""
    state, since_snapshot = replay(file, 0)
    for record in records:
        if record.overrides:
            file.append(record, None)
            state, since_snapshot = replay(file, file.head)
            continue
        for event in record.changes:
            event.apply(state)
        since_snapshot += len(record.events) + 1
        snapshot: State | None = None
        if since_snapshot >= SNAPSHOT_EVERY:
            snapshot, since_snapshot = state, 0
        file.append(record, snapshot)


def _write_text(wanted: Path, left_over: list[ReadLine], unsure: list[ReadLine]) -> Path:
    parts = ["These lines could be read, but are not in the recovered crawl. They have the referee's secrets."]
    parts += map(_in_words, left_over)
    if unsure:
        parts += ["The lines below may have been undone.", *map(_in_words, sorted(unsure, key=lambda one: one.found))]
    make_folder(wanted.parent)
    path = next(path for path in numbered(wanted.parent, wanted.stem, wanted.suffix) if not path.exists())
    write_whole(path, ("\n\n".join(parts) + "\n").encode(errors="replace"))
    return path


def _in_words(line: ReadLine) -> str:
    heading = f"Line {line.found.number}, turn {line.record.turn}: {line.record.text}"
    return harmless("\n  ".join([heading, *(entry.text for entry in entries_of(line.record, REFEREE))]))


def _write_pictures(text: Path, found: Gathered) -> list[Path]:
    paths = {text.with_name(f"{text.stem}-{name}"): picture for name, picture in found.remains.pictures.items()}
    for path, picture in paths.items():
        make_folder(path.parent)
        write_whole(path, picture.data)
    return list(paths)


def _gaps(numbers: set[int], last: int) -> Iterator[tuple[int, int]]:
    expected = 0
    for number in (*sorted(number for number in numbers if number <= last), last + 1):
        if number > expected:
            yield expected, number - 1
        expected = number + 1


def _report(done: Recovery, found: Gathered, history: list[Record], head: int, as_text: int) -> Iterator[str]:
    if done.crawl:
        yield f"The recovered crawl has {count(done.lines, 'line')} of play, and stands at turn {done.turn}."
    else:
        part = "first line" if found.setup else "rules and dungeon"
        yield f"No crawl could be made, because its {part} could not be read, and no copy has them."
    if done.from_copies:
        yield f"{count(done.from_copies, 'line')} came from the copies that had been kept."
    if done.lost:
        total = sum(last - first + 1 for first, last in done.lost)
        places = [_place_of(gap, found) for gap in done.lost[:_MOST_GAPS_TOLD]]
        others = ["elsewhere"] if len(done.lost) > _MOST_GAPS_TOLD else []
        yield f"{count(total, 'line')} could not be read: {listing([*dict.fromkeys(places), *others])}."
    if bridged := [number for number, record in enumerate(history) if record.told_only]:
        yield "The party and the dungeon are as those lines left them, so only their story is missing from the log."
        yield f"Undo goes back no further than turn {history[min(bridged[-1] + 1, len(history) - 1)].turn}."
    if as_text:
        yield f"{count(as_text, 'line')} that could be read but not joined to the rest went into a text file."
    if missing := found.missing_pictures():
        yield f"{count(len(missing), 'picture')} could not be read."
    if not found.standing.position:
        yield "Where play stopped could not be read. So the last lines may be missing, or undone ones may be back."
    elif done.crawl and not (done.lost or as_text or missing):
        yield "No play was lost."
    if head < len(history) - 1:
        yield f"Redo brings back {count(len(history) - 1 - head, 'line')} that had been undone."
    if found.remains.format == FORMAT + 1:
        yield "The file may be from a newer Tenfoot. If it is, upgrade, and use the original."
    yield "The original file is untouched."


def _place_of(gap: tuple[int, int], found: Gathered) -> str:
    before, after = (found.standing.lines.get(number) for number in (gap[0] - 1, gap[1] + 1))
    if before and after:
        first, last = before.record.turn, after.record.turn
        return f"in turn {last}" if first == last else f"between turns {first} and {last}"
    if before or after:
        return f"from turn {before.record.turn} on" if before else f"up to turn {after and after.record.turn}"
    return "at an unknown turn"
