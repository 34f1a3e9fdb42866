"""Installs what the trials in tests/computers need, on Debian or Ubuntu. Whatever it cannot install, they skip.

Run it as `make trial-tools`. System packages need root, and the Pythons and an old Firefox need micromamba.
"""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support import ROOT
from support.computers import GECKODRIVER, OLD_PYTHON, OLDEST_FIREFOX, WINDOWS_PYTHON

DEBIAN_PACKAGES = {
    "wine": ["wine", "wine64"],
    "ip": ["iproute2"],
    "firefox-esr": ["firefox-esr"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "Xvfb": ["xvfb"],
}
"""By the program that shows them to be there."""


def system_packages() -> None:
    missing = [name for program, names in DEBIAN_PACKAGES.items() if not shutil.which(program) for name in names]
    if not find_library("dbus-glib-1"):  # The oldest Firefox needs it.
        missing.append("libdbus-glib-1-2")
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "-qq", "update"], check=True)
        subprocess.run(["apt-get", "-qq", "install", "--no-install-recommends", *missing], check=True)
    elif missing:
        print(f"As root, install these or your system's like: {' '.join(missing)}")


def from_conda_forge(folder: Path, *wanted: str) -> None:
    if not folder.exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", *wanted], check=True)


def windows_python() -> None:
    """It is 3.11, since under 3.13 the server calls something that Wine 8 lacks."""
    from_conda_forge(WINDOWS_PYTHON.parent, "--platform", "win-64", "python=3.11")
    packages = WINDOWS_PYTHON.parent / "Lib/site-packages"
    for_windows = ["--python-platform", "windows", "--python-version", "3.11", "--target", packages]
    wanted = ["-c", "constraints.txt", "-r", "pyproject.toml", "httpx", "hypothesis", "pytest", "pytest-xdist"]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", "-q", *for_windows, *wanted], check=True, cwd=ROOT)


if __name__ == "__main__":
    system_packages()
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba and run this again, for Windows' Python, an old Python and Firefox's driver.")
    from_conda_forge(OLD_PYTHON.parents[1], "python=3.9", "pip")
    from_conda_forge(GECKODRIVER.parents[1], "geckodriver")
    from_conda_forge(OLDEST_FIREFOX.parents[2], "firefox=105", "geckodriver=0.32")
    windows_python()
