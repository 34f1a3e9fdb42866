"""Times the reading of a dense two-column PDF as a dungeon, at 48 pages and at 480, and measures its memory.

Give it numbers of pages to try others. Each is read in a fresh process, so that imports are counted.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.pdfs import Placed, column, pdf_of

PLACES = ["Guard Room", "Shrine", "Flooded Cave", "Store", "Crypt", "Kitchen", "Gallery", "Cell", "Library"]
CREATURES = ["goblins", "skeletons", "giant rats", "bandits", "ghouls", "stirges", "orcs", "zombies"]
SENTENCES = [
    "The walls are hung with *{thing}s* that have rotted to the colour of tea, and the floor slopes to a drain.",
    "A draught from the north door carries the smell of wet ash to anyone who waits here for {count} turns.",
    "Under a loose flagstone is a *{thing}* worth {worth} gp, wrapped in a child's coat.",
    "Whoever lifts the {thing} sets off a *pit trap*, {count}0 feet deep, and must save or take 1d6 damage.",
    "A secret door behind the {thing} leads to area {other}, and has not been opened for {worth} years.",
    "Carvings of {creature} at a feast run round the ceiling, and somebody has chipped away {count} of the faces.",
    "Any loud noise here brings the {creature} from room {other} in {count} rounds, with a {thing} for a shield.",
]
THINGS = ["tapestry", "mirror", "silver bowl", "lantern", "chest", "banner", "statuette", "cauldron"]
ROWS_IN_A_COLUMN = 58


def entry(number: int, chance: random.Random) -> list[str]:
    def sentence() -> str:
        return chance.choice(SENTENCES).format(
            thing=chance.choice(THINGS),
            count=chance.randint(2, 9),
            worth=chance.randint(10, 900),
            other=chance.randint(1, number + 3),
            creature=chance.choice(CREATURES),
        )

    paragraphs = [" ".join(sentence() for _ in range(chance.randint(2, 5))) for _ in range(2)]
    paragraphs[0] = f"*{number}. {chance.choice(PLACES).upper()}:* {paragraphs[0]}"
    if chance.random() < 0.6:
        group = f"{chance.randint(2, 9)} {chance.choice(CREATURES)}"
        figures = f"AC {chance.randint(11, 16)}, HD {chance.randint(1, 4)}, #At 1, Dam 1d6, Mv 30', Sv F1, ML 8"
        paragraphs += [f"There are {group} here, quarrelling over supper.", f"*{group.title()}:* {figures}"]
    return paragraphs


def book(pages: int) -> bytes:
    chance = random.Random(1)
    rows = column(0, 0, [words for number in range(1, pages * 9) for words in entry(number, chance)], 64, 9)
    made = []
    for page in range(pages):
        placed = [Placed(50, 35, "The Long Delve", 8), Placed(300, 775, str(page + 1), 8)]
        for side, x in enumerate((50, 315)):
            start = (page * 2 + side) * ROWS_IN_A_COLUMN
            placed += [
                row._replace(x=x, y=60 + row.y - rows[start].y) for row in rows[start : start + ROWS_IN_A_COLUMN]
            ]
        made.append(placed)
    return pdf_of(made)


def report(path: Path) -> None:
    began = time.perf_counter()
    from tenfoot.formats.dungeons import read_dungeon

    dungeon = read_dungeon(path)
    spent = time.perf_counter() - began
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    working = [use.ru_utime + use.ru_stime for use in both]
    # The system tells only of the larger of the two processes that read the pages, so that is counted twice.
    megabytes = (both[0].ru_maxrss + 2 * both[1].ru_maxrss) / (1e6 if sys.platform == "darwin" else 1e3)
    words = sum(len(room.note.split()) for room in dungeon.rooms)
    print(
        f"{path.stem} pages, {len(dungeon.rooms)} rooms, {words} words: {spent:.1f} s, of CPU {sum(working):.1f} s "
        f"({working[1]:.1f} s in the separate processes), {megabytes:.0f} MB in all"
    )


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].endswith(".pdf"):
        report(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            for pages in sys.argv[1:] or ["48", "480"]:
                path = Path(folder, f"{pages}.pdf")
                path.write_bytes(book(int(pages)))
                subprocess.run([sys.executable, __file__, path], check=True)
