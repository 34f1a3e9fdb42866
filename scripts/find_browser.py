"""Makes sure that there is a Chromium for the tests, and installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.serving import installed_browser


def debians() -> bool:
    """A bare container has none of the libraries that Playwright's own build needs, and Debian's brings them."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    steps = (["update"], ["install", "--no-install-recommends", "chromium-headless-shell", "fonts-liberation"])
    return all(subprocess.run(["apt-get", "-qq", *step], stdout=subprocess.DEVNULL).returncode == 0 for step in steps)


def playwrights() -> bool:
    return subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]).returncode == 0


if __name__ == "__main__" and not (installed_browser() or debians() or playwrights()):
    sys.exit("The tests need Chromium or Chrome. Install one, and set CHROMIUM to its path if it is not on the PATH.")
