"""The library's functions for a crawl that has gone wrong: its copies, and recovery."""

from pathlib import Path

from tenfoot.crawl import Source
from tenfoot.errors import Refused
from tenfoot.store.copies import Copies, KeptCopy
from tenfoot.store.copies_restoring import restore
from tenfoot.store.naming import is_free, numbered
from tenfoot.store.recovery.saving import Recovery, recover


def list_copies(crawl: Source, *, data: Source | None = None) -> list[KeptCopy]:
    """The copies that have been kept of a crawl, the latest first. Its file may be damaged or gone."""
    return _copies(data).of(Path(crawl))


def restore_copy(
    crawl: Source, copy: KeptCopy | None = None, *, to: Source | None = None, data: Source | None = None
) -> Path:
    """Make a new crawl of one of its copies, or of the latest, and give its path. No file is written over.

    Without `to`, it goes beside the crawl, or in its place if that is gone.
    """
    path = Path(crawl)
    if not (copy := copy or next(iter(list_copies(path, data=data)), None)):
        raise Refused(f"No copy of {path} has been kept.", code="nothing_there")
    target = Path(to) if to is not None else path if is_free(path) else _beside(path, "restored")
    restore(copy, target, keeps_name=not path.exists())
    return target


def recover_crawl(crawl: Source, *, to: Source | None = None, data: Source | None = None) -> Recovery:
    """Save all that can be read of a damaged crawl, and of its copies, in a new crawl. Its own file is only read.

    Without `to`, the new crawl goes beside it.
    """
    target = _beside(Path(crawl), "recovered") if to is None else Path(to)
    return recover(Path(crawl), target, target.parent / f"{target.stem}.txt", _copies(data))


def _copies(data: Source | None) -> Copies:
    return Copies(None if data is None else Path(data))


def _beside(crawl: Path, ending: str) -> Path:
    return next(filter(is_free, numbered(crawl.parent, f"{crawl.stem}-{ending}", ".tenfoot")))
