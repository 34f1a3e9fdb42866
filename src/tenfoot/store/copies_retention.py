"""Which copies of crawls are kept. Old ones go only once a sound new one is on the disk."""

import shutil
from contextlib import suppress
from datetime import timedelta
from itertools import groupby
from pathlib import Path
from time import time

from tenfoot.store.copies import Copies, KeptCopy, copies_in

LATEST = 3
SESSIONS = 10
MONTHS = 12
BYTES_A_CRAWL = 500_000_000
BYTES_IN_ALL = 2_000_000_000
GONE_CRAWLS = 50
"""Of the crawls whose files are gone, so many keep their copies."""

_LARGE_BYTES = 1_000_000
_BETWEEN_SWEEPS = timedelta(hours=1)


def thin_out(copies: Copies, new: KeptCopy) -> None:
    """Going through every crawl's copies is slow, so after small ones that is done only now and then."""
    of_this_crawl = copies_in(new.path.parent)
    for copy in set(of_this_crawl) - set(worth_keeping(of_this_crawl)):
        _remove(copy.path)
    swept = copies.folder / ".swept"
    with suppress(OSError):
        is_due = not swept.exists() or abs(time() - swept.stat().st_mtime) > _BETWEEN_SWEEPS.total_seconds()
        if is_due or new.size > _LARGE_BYTES:
            _sweep(copies)
            swept.touch()


def worth_keeping(copies: list[KeptCopy]) -> list[KeptCopy]:
    """Of one crawl's, which are given the latest first. The most wanted come first, and two stay however large."""
    of_sessions = [next(run) for _, run in groupby(copies, lambda copy: copy.session)][:SESSIONS]
    of_months = [next(run) for _, run in groupby(copies, lambda copy: (copy.made.year, copy.made.month))][:MONTHS]
    upgrades = [copy for copy in copies if copy.before_upgrade][:1]
    kept: list[KeptCopy] = []
    for copy in dict.fromkeys([*of_sessions[:2], *upgrades, *copies[:LATEST], *of_sessions, *of_months]):
        if len(kept) < 2 or copy.size + sum(one.size for one in kept) <= BYTES_A_CRAWL:
            kept.append(copy)
    return kept


def _sweep(copies: Copies) -> None:
    """The oldest go first. A crawl's last copy goes only if its file is gone, and after all the others."""
    crawls = sorted(copies.every(), key=lambda one: one.copies[0].made)
    gone = [one for one in crawls if copies.is_gone(one.original)]
    while len(gone) > GONE_CRAWLS:
        crawls.remove(oldest := gone.pop(0))
        shutil.rmtree(oldest.folder, ignore_errors=True)
    excess = sum(copy.size for one in crawls for copy in one.copies) - BYTES_IN_ALL
    earlier = sorted((copy for one in crawls for copy in one.copies[1:]), key=lambda copy: copy.made)
    for copy in (*earlier, *(one.copies[0] for one in gone)):
        if excess > 0:
            _remove(copy.path)
            excess -= copy.size


def _remove(path: Path) -> None:
    with suppress(OSError):  # It is being read, or another program has seen to it.
        path.unlink()
