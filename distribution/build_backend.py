"""Builds with hatchling. On an old Python it says so plainly, where pip would list every release that it cannot use."""

import tenfoot  # noqa: F401  Importing it refuses an old Python.

# isort: split
from hatchling.build import *  # noqa: F403
