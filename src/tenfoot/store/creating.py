"""Makes a new SQLite file under another name, so that it is either whole or absent."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.formats.text import reason
from tenfoot.store.connections import locking
from tenfoot.store.drafts import clear_drafts, draft_in
from tenfoot.store.errors import is_one_of
from tenfoot.store.opening import FileKind
from tenfoot.store.writing import sync_file, sync_folder


class NameTaken(BadFile):
    """There is already a file where a new one was to go."""


@contextmanager
def new_file(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """An empty database, which takes its place at `path` once the block has filled it."""
    with new_file_from(path) as draft, closing(locking(draft, "rwc")) as db:
        # Nobody reads a draft, so it needs no journal, and only the one sync before it gets its name.
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        db.executescript(f"PRAGMA application_id = {kind.application_id}; PRAGMA user_version = {kind.format};")
        yield db
        db.commit()


@contextmanager
def new_file_from(path: Path) -> Iterator[Path]:
    """A draft's name. The file that the block makes there takes its place at `path`, which must be free."""
    clear_drafts(path.parent)
    try:
        if os.path.lexists(path) or Path(f"{path}-journal").exists():
            raise FileExistsError
        with draft_in(path.parent) as draft:
            try:
                yield draft
            except BadFile as error:
                error.args = (str(error).replace(str(draft), str(path)),)
                raise
            sync_file(draft)
            _claim(draft, path)
        sync_folder(path.parent)
    except FileExistsError:
        raise NameTaken(f"{path}: there is already a file of that name. Choose another, or play that one.") from None
    except (OSError, sqlite3.Error) as error:
        mend = "Make room on the disk, or choose" if is_one_of(error, "FULL", "IOERR") else "Choose"
        raise BadFile(f"{path}: it cannot be made ({reason(error)}). {mend} a folder that you can write to.") from None


def _claim(draft: Path, path: Path) -> None:
    """Give the draft its name, failing if another file has taken it meanwhile."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # Some file systems have no links.
        path.touch(exist_ok=False)
        draft.replace(path)
