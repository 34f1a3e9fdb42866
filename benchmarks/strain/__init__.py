"""The trials behind docs/reliability.md. Run one from the root, as in `python -m benchmarks.strain.kills`.

Each prints its figures, and exits with 1 if a promise was broken. They need Linux.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# The real server, the browser and the random player are those of the tests.
sys.path.insert(0, str(ROOT / "tests"))
