"""Pictures of every state of the web table, to look at after a change.

Usage: python scripts/screenshots.py FOLDER [PATTERN]
"""

import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.scenes import SCENES
from support.serving import Server, chromium

SIZES = {390: 844, 1280: 720, 1920: 1080}


def main(folder: Path, pattern: str = "") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "data")) as server, chromium() as browser:
        for scene in SCENES:
            for width, height in SIZES.items():
                for theme in ("dark", "light"):
                    name = f"{scene.__name__}-{width}-{theme}"
                    if not re.search(pattern, name):
                        continue
                    size = {"width": width, "height": height}
                    page = browser.new_page(
                        viewport=size, color_scheme=theme, has_touch=width < 500, is_mobile=width < 500
                    )
                    page.on("console", lambda message, name=name: print(name, message.text))
                    page.on("pageerror", lambda error, name=name: print(name, error))
                    scene(server, page)
                    page.wait_for_timeout(900)
                    page.screenshot(path=folder / f"{name}.png")
                    page.close()
        print(server.errors)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
