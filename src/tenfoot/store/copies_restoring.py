"""Makes a crawl to play out of a copy. It is always a new file, so the present state and the copy both stay."""

from contextlib import closing
from pathlib import Path

from tenfoot.errors import BadFile
from tenfoot.store.copies import KeptCopy
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.creating import new_file_from
from tenfoot.store.errors import DamagedFile
from tenfoot.store.naming import with_remark
from tenfoot.store.opening import CRAWL
from tenfoot.store.soundness import history_if_sound
from tenfoot.store.stepwise_copy import copy_stepwise


def restore(copy: KeptCopy, target: Path, *, keeps_name: bool) -> None:
    """Unless it takes the place of a crawl that is gone, its name says which copy it is."""
    try:
        with new_file_from(target) as draft:
            copy_stepwise(copy.path, draft)
            if not history_if_sound(draft, CRAWL.tables):
                raise DamagedFile("")
            if not keeps_name:
                with closing(CrawlFile(draft)) as file:
                    remark = f"turn {copy.turn}, {copy.made.day} {copy.made:%b}"
                    file.set_display_name(with_remark(file.title(), remark))
    except DamagedFile:
        raise BadFile(f"{copy.path}: this copy is damaged. Restore another.") from None
