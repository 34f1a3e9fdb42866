"""Takes the pictures of the guide and the README from the real pages.

Usage: python scripts/take_pictures.py [PAGE]...

A page is one of the guide's, such as town.md, or README.md for the project's own.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import ROOT
from support.guide.reader import LAPTOP, Reader
from support.guide.tasks import TASKS
from support.guide.tomb import traced_tomb
from support.pictured import QUIET
from support.serving import Server, chromium

from tenfoot.web.guide import FOLDER


def readme(reader: Reader) -> None:
    crawl = traced_tomb(reader.server)
    reader.server.do(crawl, "pace careful", "go 2", "wait", "go 5", "end encounter peace", "go 6", **QUIET)
    reader.open(crawl, LAPTOP)
    reader.tap("Show the whole map")
    reader.picture("referee")


def main(pages: list[str]) -> None:
    tasks = {page: (steps, FOLDER) for page, steps in TASKS.items()} | {"README.md": (readme, ROOT / "docs")}
    with chromium() as browser:
        for page in pages or tasks:
            steps, folder = tasks[page]
            with (
                tempfile.TemporaryDirectory() as scratch,
                Server(Path(scratch, "data")) as server,
                Reader(server, browser) as reader,
            ):
                steps(reader)
            for path, picture in reader.pictures.items():
                picture.save(folder / path, quality=70, method=6)
                print(f"{path}: {(folder / path).stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
