"""What the web table does with a crawl's copies, and with a damaged crawl. Whatever it makes joins the list."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tenfoot.errors import BadFile
from tenfoot.store.copies import Copies, CopiesOfOne, KeptCopy
from tenfoot.store.copies_restoring import restore
from tenfoot.store.naming import is_free
from tenfoot.store.recovery.saving import Recovery, recover
from tenfoot.web.folder import SUFFIX, Folder
from tenfoot.web.work_process import WorkProcess, lower_priority


class CrawlWithCopies(NamedTuple):
    path: Path
    """Where its file is, or was."""
    title: str
    copies: list[KeptCopy]
    is_gone: bool


def gone_crawls(folder: Folder) -> dict[str, CopiesOfOne]:
    """Those that have copies and no file, by the name of their copies' folder. The last copied come first."""
    copies = Copies(folder.path)
    gone = (one for one in copies.every() if copies.is_gone(one.original))
    return {one.folder.name: one for one in sorted(gone, key=lambda one: one.copies[0].made, reverse=True)}


def with_copies(folder: Folder, path: Path) -> CrawlWithCopies:
    copies = Copies(folder.path)
    return CrawlWithCopies(path, copies.title_of(path), copies.of(path), is_gone=not path.exists())


def gone_with_copies(folder: Folder, gone: CopiesOfOne) -> CrawlWithCopies:
    return CrawlWithCopies(folder.crawls / gone.original.place, gone.original.title, gone.copies, is_gone=True)


def restore_copy(folder: Folder, crawl: CrawlWithCopies, copy: KeptCopy) -> str:
    """Gives its name in links. A crawl that has gone from the list comes back in its place, so its links work again."""
    if crawl.is_gone and crawl.path.parent == folder.crawls and crawl.path.suffix == SUFFIX and is_free(crawl.path):
        restore(copy, crawl.path, keeps_name=True)
        return next(name for name, path in folder.crawl_paths().items() if path == crawl.path)
    with folder.fresh_crawl(crawl.title) as (_, target):
        restore(copy, target, keeps_name=crawl.is_gone)
    return target.stem


def recover_crawl(folder: Folder, path: Path) -> Recovery:
    """In another process: it is long work, and reading the file here would let go of SQLite's locks on it."""
    process = WorkProcess(lower_priority)
    try:
        with folder.fresh_crawl(f"{path.stem[:40]} recovered") as (_, target):
            text = recovered_folder(folder) / f"{target.stem}.txt"
            return process.submit(recover, path, target, text, Copies(folder.path)).result()
    except BrokenExecutor:
        raise BadFile(f"{path}: the process that was recovering it was stopped. It is untouched. Try again.") from None
    finally:
        process.stop()


def recovered_folder(folder: Folder) -> Path:
    """For what recovery saves outside a crawl."""
    return folder.path / "recovered"


def recovered_files(folder: Folder) -> dict[str, Path]:
    with suppress(FileNotFoundError):
        return {path.name: path for path in recovered_folder(folder).iterdir()}
    return {}
