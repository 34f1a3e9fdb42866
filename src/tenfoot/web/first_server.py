"""Says which server came first to a data folder, so that a second double-click can open that one's table."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from tenfoot.errors import BadFile
from tenfoot.web.folder import Folder


@contextmanager
def earlier_servers_port(folder: Folder, own_port: int) -> Iterator[int | None]:
    """The port of the first server that is still running. If there is none, this one is the first within the block.

    The system lets go of a lock when its process ends, however it ends, so a port that is left behind is never used.
    """
    note, earlier = folder.path / "first-server.port", None
    with ExitStack() as first:
        # A folder that cannot be written to can still be served.
        with suppress(BadFile, ValueError), folder.locked():
            try:
                first.enter_context(FileLock(note.with_suffix(".lock"), timeout=0))
            except Timeout:
                earlier = int(note.read_bytes())
            else:
                note.write_bytes(b"%d" % own_port)
        yield earlier
