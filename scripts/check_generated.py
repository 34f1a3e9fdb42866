"""Generates many dungeons, and checks that none has a flaw or a warning and that each reads back equal from TOML.

Run: python scripts/check_generated.py [HOW_MANY]
"""

import sys
import time

from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.generator import MOST_ROOMS, generate


def size(seed: int) -> int:
    """Mostly from 3 to 61, with a large one in each hundred and the largest in each thousand."""
    return MOST_ROOMS if seed % 1000 == 999 else 200 if seed % 100 == 99 else 3 + seed % 59


def problems(seed: int) -> list[str]:
    dungeon = generate(seed, size(seed))
    found = [str(flaw) for flaw in flaws(dungeon)]
    if parse_dungeon("generated", dungeon_toml(dungeon)) != dungeon:
        found.append("it does not read back equal.")
    return found


def main(dungeons: int) -> int:
    began, failed = time.process_time(), 0
    for seed in range(dungeons):
        if found := problems(seed):
            failed += 1
            print(f"--seed {seed} --rooms {size(seed)}", *found, sep="\n  ")
    rooms, seconds = sum(map(size, range(dungeons))), time.process_time() - began
    print(f"{dungeons - failed:,} of {dungeons:,} dungeons are sound ({rooms:,} rooms, {seconds:.0f} s of CPU).")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
